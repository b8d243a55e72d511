//! What a step says of the rule that it rests on.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::constraint::Source;
use crate::sudoku::Rule;
use crate::sudoku::logic::Technique;
use crate::sudoku::logic::sentence::all;
use crate::sudoku::model::rules::CellName;

/// What a step of `technique` knows of `cells`, from their `source` among `rules`.
pub(super) fn premise(
    technique: Technique,
    source: Source,
    rules: &[Rule],
    cells: &[usize],
    side: usize,
) -> String {
    let (named, house) = (names(cells, side), side * (side + 1) / 2);
    match source {
        Source::Cage { sum } if technique == Technique::CagePointing => {
            format!("the cage of {named}, with a sum of {sum}")
        }
        Source::Cage { sum } => format!("the cage of {named} adds up to {sum}"),
        Source::Innies { sum } => {
            format!("as every house adds up to {house}, the cages leave {sum} for {named}")
        }
        Source::Rule(rule) => {
            let mut own = Vec::from_iter(rules[rule].numbered(side));
            // A loop names its first cell twice.
            if own.len() > 1 && own.first() == own.last() {
                own.pop();
            }
            let cells = if own.is_empty() { cells } else { &own };
            rules[rule].in_words([cells, &cells[..1], &cells[1..]].map(|it| names(it, side)))
        }
    }
}

fn names(cells: &[usize], side: usize) -> String {
    let names = cells
        .iter()
        .map(|cell| CellName((cell / side, cell % side)));
    all(names).to_string()
}
