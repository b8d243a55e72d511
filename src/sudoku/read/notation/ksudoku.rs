//! KSudoku's saved games. Its cells are numbered down the columns.
//!
//! A `graph` that lists its own groups of cells, each as a `clique`, is refused by that name.

use super::variant::{Cells, unsupported};
use crate::json::{Entry, entries, scalar};
use crate::sudoku::read::common::{Context, Token};

/// The cells of `values`, in which `b` is 1 and `_` is a blank. `elements` are those beside it.
pub fn cells(values: &str, elements: &[Entry], context: &mut Context) -> Cells {
    let side = values.len().isqrt();
    let graph = elements.iter().filter(|it| it.0 == "graph");
    for (name, json) in graph.flat_map(|it| entries(it.1).unwrap_or_default()) {
        match (&*name, &*scalar(json)) {
            ("order", order) if order.parse() != Ok(side) => return Err(unsupported("graph")),
            ("clique" | "cage", _) => context.set_rules(Err(unsupported(&name))),
            ("type", "custom") => {}
            ("sudokugroups", groups) if groups.contains(r#""withblocks":"1""#) => {}
            _ => context.caveats.json_field(&name, json),
        }
    }
    let token = |cell: usize| match values.as_bytes()[cell % side * side + cell / side % side] {
        letter @ b'a'..=b'z' => Token::Symbol(letter - b'a'),
        other => Token::of_char(other.into()),
    };
    Ok((0..values.len()).map(token).collect())
}
