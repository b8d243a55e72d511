//! What a step says of the rule that it rests on.

use alloc::format;
use alloc::string::{String, ToString};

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
        Source::Rule(rule) => demand(&rules[rule], cells, side),
    }
}

/// What `rule`, but for the sum of a cage, asks of `cells`: its own, or one around which it applies.
fn demand(rule: &Rule, cells: &[usize], side: usize) -> String {
    let (cells, first, rest) = (
        names(cells, side),
        names(&cells[..1], side),
        names(&cells[1..], side),
    );
    match *rule {
        Rule::Cage { .. } => format!("the cage of {cells} repeats no value"),
        Rule::Thermo { .. } => format!("the thermometer rises through {cells}"),
        Rule::Arrow { .. } => format!("the circle in {first} is the sum of {rest}"),
        Rule::Renban { .. } => format!("the renban through {cells} holds a run of values"),
        Rule::Whisper { difference, .. } => {
            format!("neighbours along {cells} differ by {difference} or more")
        }
        Rule::WhiteDot { .. } => format!("{cells} differ by 1"),
        Rule::BlackDot { .. } => format!("one of {cells} is twice the other"),
        Rule::X { .. } => format!("{cells} add up to 10"),
        Rule::V { .. } => format!("{cells} add up to 5"),
        Rule::AllDotsGiven => {
            format!(
                "with no dot, a cell beside {first} neither differs from it by 1 nor is its half or double"
            )
        }
        Rule::AntiKnight => format!("a cell a knight's move from {first} differs from it"),
        Rule::AntiKing => format!("a cell a king's move from {first} differs from it"),
        Rule::NonConsecutive => format!("no cell beside {first} differs from it by 1"),
        Rule::Table { .. } => format!("{cells} must match a combination in their table"),
    }
}

fn names(cells: &[usize], side: usize) -> String {
    let names = cells
        .iter()
        .map(|cell| CellName((cell / side, cell % side)));
    all(names).to_string()
}
