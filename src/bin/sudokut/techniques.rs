//! The seven techniques of sudokut, in its order and in its words.

use std::io;

use quadrille::sudoku::House;
use quadrille::sudoku::logic::{Board, Step, Technique};

use crate::console::Console;

/// Each technique with its codes and its name, in the order in which they are tried.
const TECHNIQUES: [(Technique, &[&str], &str); 7] = [
    (Technique::NakedSingle, &["ns", "lc"], "naked single"),
    (Technique::HiddenSingle, &["hs", "uc"], "hidden single"),
    (Technique::NakedPair, &["np"], "naked pairs reduction"),
    (Technique::HiddenPair, &["hp"], "hidden pairs reduction"),
    (Technique::Pointing, &["br"], "block to range reduction"),
    (Technique::BlockToBlock, &["bb"], "block to block reduction"),
    (Technique::XWing, &["xw"], "x-wing reduction"),
];

pub fn by_code(code: &str) -> Option<Technique> {
    let known = TECHNIQUES
        .iter()
        .find(|(_, codes, _)| codes.contains(&code));
    known.map(|&(technique, ..)| technique)
}

pub fn name(technique: Technique) -> &'static str {
    let known = TECHNIQUES.iter().find(|(known, ..)| *known == technique);
    known.map_or(technique.name(), |&(.., name)| name)
}

/// Every step of `technique`: those in rows, then in columns, then in blocks.
pub fn probe(board: &Board, technique: Technique) -> Vec<Step> {
    let mut steps = board.instances(technique);
    steps.sort_by_key(|step| step.houses().next());
    steps
}

/// The first step of the first technique that has one.
pub fn suggest(board: &Board) -> Option<Step> {
    let mut techniques = TECHNIQUES.iter();
    techniques.find_map(|&(technique, ..)| probe(board, technique).into_iter().next())
}

pub fn describe(step: &Step, console: &mut Console) -> io::Result<()> {
    let values = list(step.values().iter().map(|value| value.to_string()), ", ");
    let cells = list(step.cells().into_iter().map(position), " and ");
    let houses: Vec<House> = step.houses().collect();
    let (bases, covers) = houses.split_at(houses.len() / 2);
    let (bases, covers) = (places(bases), places(covers));
    console.line(match (step.technique(), &covers) {
        (Technique::NakedSingle, _) => {
            format!("Naked single: insert value {values} at position {cells}")
        }
        (Technique::HiddenSingle, house) => {
            format!("Hidden single in {house}: insert value {values} at position {cells}")
        }
        (Technique::NakedPair, house) => format!(
            "Cells {cells} have only the same two values {values}:\n\
             remove these candidates from the other cells in {house}"
        ),
        (Technique::HiddenPair, house) => format!(
            "Values {values} for {house} can only be in cells {cells}:\n\
             remove the other candidates from these cells"
        ),
        _ => format!("Value {values} for {bases} can only be in {covers}"),
    })?;
    step.removals().iter().try_for_each(|gone| {
        let (value, cell) = (gone.value, position(gone.cell()));
        console.line(format_args!("remove candidate {value} from cell {cell}"))
    })
}

/// A row and a column from 0, as sudokut writes them: `(3,4)`.
pub fn position((row, column): (usize, usize)) -> String {
    format!("({},{})", row + 1, column + 1)
}

/// Houses of one kind, as `block 4` or `rows 1 and 3`.
pub fn places(houses: &[House]) -> String {
    let parts = houses.iter().map(|&house| match house {
        House::Row(index) => ("row", index + 1),
        House::Column(index) => ("column", index + 1),
        House::Box(index) => ("block", index + 1),
    });
    let kind = parts.clone().next().map_or("", |(kind, _)| kind);
    let plural = if houses.len() > 1 { "s" } else { "" };
    let numbers = list(parts.map(|(_, number)| number.to_string()), " and ");
    format!("{kind}{plural} {numbers}")
}

fn list(items: impl Iterator<Item = String>, separator: &str) -> String {
    items.collect::<Vec<_>>().join(separator)
}
