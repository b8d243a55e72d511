//! The values of `--backend`.

use quadrille::sudoku::Backend;

/// The backend called `name`, if this processor has it.
pub fn backend(name: &str) -> Result<Backend, String> {
    let named = Backend::available().find(|backend| backend.to_string().eq_ignore_ascii_case(name));
    named.ok_or_else(|| {
        let names = Vec::from_iter(Backend::available().map(|backend| backend.to_string()));
        format!("this processor has only {}", names.join(", "))
    })
}
