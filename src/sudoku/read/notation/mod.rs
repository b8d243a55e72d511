//! The notations of other programs.
//!
//! Each gives the cells of a puzzle, and adds its shape and rules to the context. One that is meant
//! for a line gives `None` if the line is not in it. `variant` has what they share.

pub mod fpuzzles;
mod hodoku;
mod iss;
mod killer_code;
pub mod ksudoku;
mod solo;
mod variant;

use super::common::{Context, Item};

/// The puzzle in `line`, if that is in one of the notations.
pub fn read(number: u64, line: &str, context: &mut Context) -> Option<Item> {
    let cells = hodoku::cells(line)
        .or_else(|| killer_code::cells(line, context))
        .or_else(|| solo::cells(line, context))
        .or_else(|| iss::cells(line, context))
        .or_else(|| fpuzzles::linked(line, context))?;
    if line.matches("://").count() > 1 || line.matches(fpuzzles::OPENING).count() > 1 {
        context.caveats.refuse("its line has two links, not one");
    }
    Some(puzzle(number, cells, context))
}

/// The outcome of the `cells` that a notation has found on `line`.
pub fn puzzle(line: u64, cells: variant::Cells, context: &Context) -> Item {
    let mut found = context.puzzle(line, cells.map_err(|error| error.on(line))?)?;
    found.may_be_cut = false;
    Ok(found)
}
