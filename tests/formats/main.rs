//! Shapes, and reading and writing puzzles.

#![cfg(feature = "formats")]

#[path = "../common/mod.rs"]
mod common;

mod boxes;
mod caveats;
mod damage;
mod documents;
mod grids;
mod limits;
mod lines;
mod notations;
#[cfg(feature = "serde")]
mod released;
mod round_trip;
mod rules;
mod samples;
mod shapes;
mod sheets;
mod streaming;

use std::io::Read;

use quadrille::sudoku::read::{ErrorKind, Reader};

const EASY: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
/// Its first, fourth and last rows are blank, as are its first and last columns.
const SPARSE: &str =
    "...........2195....98....6...........2.8.3.9..1..2..5..6....28....419.3..........";

/// A 16x16 puzzle in `symbols`, with `blank` in a third of its cells.
fn large(symbols: &str, blank: char) -> String {
    let symbols: Vec<char> = symbols.chars().collect();
    let cell = |cell: usize| match (cell / 16, cell % 16) {
        _ if cell % 3 == 1 => blank,
        (row, column) => symbols[(row % 4 * 4 + row / 4 + column) % 16],
    };
    (0..256).map(cell).collect()
}

/// `puzzle` with a line for each row, on which `_` in `pattern` stands for the next cell.
fn rows(puzzle: &str, pattern: &str) -> Vec<String> {
    let mut cells = puzzle.chars();
    let mut fill = |c| if c == '_' { cells.next().unwrap() } else { c };
    (0..puzzle.len().isqrt())
        .map(|_| pattern.chars().map(&mut fill).collect())
        .collect()
}

fn grid(puzzle: &str, pattern: &str) -> String {
    rows(puzzle, pattern).join("\n") + "\n"
}

/// Each record as its givens in its own symbols, or as its error.
fn outcomes(reader: Reader<impl Read>) -> Vec<String> {
    let spell = |record: quadrille::sudoku::Record| {
        record
            .puzzle
            .values()
            .iter()
            .map(|&value| record.alphabet.symbol(value))
            .collect()
    };
    reader
        .map(|item| item.map_or_else(|error| error.to_string(), spell))
        .collect()
}

fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    outcomes(Reader::new(text.as_ref()))
}

/// The kind of each error, and `None` for each puzzle.
fn kinds(text: impl AsRef<[u8]>) -> Vec<Option<ErrorKind>> {
    Reader::new(text.as_ref())
        .map(|item| item.err().map(|error| error.kind()))
        .collect()
}

/// Checks that each text reads as `expected`, and reports all that do not.
#[track_caller]
fn all_read_as(expected: &[&str], texts: impl IntoIterator<Item = String>) {
    let wrong = texts.into_iter().filter(|text| read(text) != expected);
    let report: String = wrong
        .map(|text| format!("{text}\n=> {:#?}\n", read(&text)))
        .collect();
    assert!(report.is_empty(), "expected {expected:#?}\n{report}");
}
