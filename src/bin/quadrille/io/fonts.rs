//! Finds the fonts for a PDF: the one that `--font` names, and those that the system has.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use fontdb::{Database, FaceInfo, Stretch, Style, Weight};
use itertools::Itertools;
use quadrille::sudoku::book::{Font, PdfError, Sheet};

/// The largest font file, in MiB. It leaves room for a collection for all of Chinese, Japanese and Korean.
const LARGEST: u64 = 200;

/// Scanning them is slow, so it happens only for a title that the built-in font cannot show.
static SYSTEM: LazyLock<Database> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
});

/// The font in the file that `--font` names.
pub fn read(path: &Path) -> Result<Font> {
    let mut bytes = Vec::new();
    let mut file = File::open(path)?.take((LARGEST << 20) + 1);
    file.read_to_end(&mut bytes)?;
    ensure!(file.limit() > 0, "it is past the limit of {LARGEST} MiB");
    let font = Font::new(bytes)?;
    // Some damage shows only on embedding, which would otherwise come after all the work.
    let trial = Sheet::new().font(font.clone()).title("123456789");
    Ok(trial.to_pdf().map(|_| font)?)
}

/// Adds to `sheet` those of the system's fonts that it needs in order to show `title`.
pub fn provide(sheet: &mut Sheet, title: &str) -> Result<(), PdfError> {
    while let Err(ref error @ PdfError::NoFont { ref word, .. }) = sheet.check_title(title) {
        sheet.add_fallback_font(find(word).ok_or_else(|| error.clone())?);
    }
    Ok(())
}

/// The plainest of the system's fonts that can show `word`.
fn find(word: &str) -> Option<Font> {
    let load = |bytes: &[u8], index| Font::from_collection(bytes.into(), index).ok();
    (SYSTEM.faces())
        // The LastResort font of macOS claims every character, and shows a box for each.
        .filter(|face| !face.post_script_name.contains("LastResort"))
        .sorted_by_key(|face| rank(face))
        .filter_map(|face| SYSTEM.with_face_data(face.id, load)?)
        .find(|font| font.covers(word))
}

/// Upright, regular and sans-serif faces come first. Names break ties, so that the choice does not
/// depend on the order in which the system lists its files.
fn rank(face: &FaceInfo) -> impl Ord + use<'_> {
    (
        face.style != Style::Normal,
        face.weight.0.abs_diff(Weight::NORMAL.0),
        face.stretch != Stretch::Normal,
        face.monospaced,
        !face.post_script_name.contains("Sans"),
        &face.post_script_name,
    )
}
