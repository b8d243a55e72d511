//! The seven techniques of sudokut, in its order and in its words.

use itertools::Itertools;
use quadrille::sudoku::House;
use quadrille::sudoku::logic::{Board, Step, Technique};

use crate::console::Console;

/// A technique, with its codes and its name.
pub type Method = (Technique, &'static [&'static str], &'static str);

/// They are in the order in which they are tried.
const METHODS: [Method; 7] = [
    (Technique::NakedSingle, &["ns", "lc"], "naked single"),
    (Technique::HiddenSingle, &["hs", "uc"], "hidden single"),
    (Technique::NakedPair, &["np"], "naked pairs reduction"),
    (Technique::HiddenPair, &["hp"], "hidden pairs reduction"),
    (Technique::Pointing, &["br"], "block to range reduction"),
    (Technique::BlockToBlock, &["bb"], "block to block reduction"),
    (Technique::XWing, &["xw"], "x-wing reduction"),
];

pub fn by_code(code: &str) -> Result<Method, &'static str> {
    let known = METHODS.into_iter().find(|it| it.1.contains(&code));
    known.ok_or("unknown code: expected ns, lc, hs, uc, np, hp, br, bb or xw")
}

/// The help for `-p`.
pub fn help() -> String {
    let lines = METHODS.map(|(_, codes, name)| format!("\n  {:8} {name}", codes.join(", ")));
    format!("Probe the sudoku with one technique:{}", lines.concat())
}

/// Every step of `technique`: those in rows, then in columns, then in blocks.
pub fn probe(board: &Board, technique: Technique) -> impl ExactSizeIterator<Item = Step> {
    (board.instances(technique).into_iter()).sorted_by_key(|step| step.houses().next())
}

/// The first step of the first technique that has one.
pub fn suggest(board: &Board) -> Option<Step> {
    METHODS.iter().find_map(|it| probe(board, it.0).next())
}

pub fn describe(step: &Step, console: &mut Console) {
    let values = step.values().iter().join(", ");
    let cells = step.cells().into_iter().map(position).join(" and ");
    let houses: Vec<House> = step.houses().collect();
    // A single or a pair has one house, which comes out as the second half.
    let (bases, covers) = houses.split_at(houses.len() / 2);
    let (bases, house) = (places(bases), places(covers));
    let insertion = format!("insert value {values} at position {cells}");
    let sentence = match step.technique() {
        Technique::NakedSingle => format!("Naked single: {insertion}"),
        Technique::HiddenSingle => format!("Hidden single in {house}: {insertion}"),
        Technique::NakedPair => format!(
            "Cells {cells} have only the same two values {values}:\n\
             remove these candidates from the other cells in {house}"
        ),
        Technique::HiddenPair => format!(
            "Values {values} for {house} can only be in cells {cells}:\n\
             remove the other candidates from these cells"
        ),
        _ => format!("Value {values} for {bases} can only be in {house}"),
    };
    writeln!(console, "{sentence}");
    for gone in step.removals() {
        let (value, cell) = (gone.value, position(gone.cell()));
        writeln!(console, "remove candidate {value} from cell {cell}");
    }
}

/// A row and a column from 0, as sudokut writes them: `(3,4)`.
pub fn position((row, column): (usize, usize)) -> String {
    format!("({},{})", row + 1, column + 1)
}

/// One house or two of a kind, as `block 4` or `rows 1 and 3`.
pub fn places(houses: &[House]) -> String {
    let mut parts = houses.iter().map(|&house| match house {
        House::Row(index) => ("row", index + 1),
        House::Column(index) => ("column", index + 1),
        House::Box(index) => ("block", index + 1),
    });
    match (parts.next(), parts.next()) {
        (Some((kind, one)), Some((_, other))) => format!("{kind}s {one} and {other}"),
        (only, _) => String::from_iter(only.map(|(kind, one)| format!("{kind} {one}"))),
    }
}
