//! Reads puzzles as people and programs write them, and tells the format by the content.
//!
//! ```
//! use quadrille::sudoku::read::Reader;
//!
//! let text = "
//!     A small one
//!     1 . | . 4
//!     . . | 1 .
//!     ----+----
//!     . 1 | . .
//!     4 . | . 1
//! ";
//! let record = Reader::new(text.as_bytes()).next().unwrap()?;
//! assert_eq!(record.puzzle.to_string(), "1..4..1..1..4..1");
//! assert_eq!(record.title.as_deref(), Some("A small one"));
//! # Ok::<(), quadrille::sudoku::read::ReadError>(())
//! ```
//!
//! The formats are one puzzle a line, among other fields or alone; grids with any spacing and
//! frame; CSV; pencil marks; JSON; and the files of SadMan, SudoCue, Simple Sudoku and OpenSudoku.
//! `docs/formats.md` describes each, and the limits.

// bytes -> source -+- plain (the short cut) -------------------> Grid
//                  +- text -+- fields (one line) ----+-> draft -> Record
//                  |        +- row -> block, layout -+
//                  +- json_split -> json, and xml: both hand their strings to text
mod batch;
mod block;
mod draft;
mod error;
mod fields;
mod header;
mod json;
mod json_split;
mod layout;
mod line;
mod plain;
mod reader;
mod row;
mod sink;
mod source;
mod text;
mod tidy;
mod token;
mod words;
mod xml;

pub use batch::Batch;
pub use error::{ErrorKind, ReadError};
pub use reader::Reader;

use super::{Alphabet, Record, Shape};

/// The most bytes in a line of text.
const LONGEST_LINE: usize = 1 << 20;
/// The most bytes in an XML document, or in one JSON value or element of the outermost list.
const LARGEST_DOCUMENT: usize = 16 << 20;
/// The most records in such a document.
const MOST_RECORDS: usize = 250_000;
/// The deepest nesting of JSON or XML.
const DEEPEST: usize = 32;

/// What a column, key, element or attribute that holds puzzles is called, the likeliest first.
const PUZZLE_NAMES: [&str; 18] = [
    "puzzle", "puzzles", "quiz", "quizzes", "question", "givens", "mission", "problem", "unsolved",
    "sudoku", "board", "grid", "grids", "clues", "cells", "rows", "value", "data",
];

/// Where `name` stands among the [`PUZZLE_NAMES`].
fn puzzle_name_rank(name: &str) -> Option<usize> {
    PUZZLE_NAMES
        .iter()
        .position(|known| known.eq_ignore_ascii_case(name.trim()))
}

/// A kind of input, for when the content should not decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Format {
    /// A puzzle on every line but comments and empty ones; of several on a line, the first.
    Line,
    /// Grids with a row on each line, and no pencil marks.
    Grid,
    /// Grids in which a cell of several symbols lists its pencil marks.
    Pencilmarks,
    /// Fields between commas, semicolons or tabs: a puzzle or a row of a grid on each line.
    Csv,
    /// JSON values, one after another.
    Json,
    /// An XML document.
    Xml,
}

/// What the caller has said about the input.
#[derive(Clone, Debug, Default)]
struct Settings {
    format: Option<Format>,
    side: Option<usize>,
    shape: Option<Shape>,
    diagonal: bool,
    windoku: bool,
    alphabet: Option<Alphabet>,
}

impl Settings {
    fn side(&self) -> Option<usize> {
        self.shape.as_ref().map(Shape::side).or(self.side)
    }

    /// Whether every line of cells is a row of a grid.
    fn wants_rows(&self) -> bool {
        matches!(self.format, Some(Format::Grid | Format::Pencilmarks))
    }

    /// Whether 81 digits and dots on a line are a classic grid and nothing else.
    fn allow_plain(&self) -> bool {
        matches!(self.format, None | Some(Format::Line | Format::Csv))
            && self.side().is_none_or(|side| side == 9)
            && self.shape.as_ref().is_none_or(Shape::is_classic)
            && self
                .alphabet
                .is_none_or(|alphabet| alphabet == Alphabet::FromOne)
            && !(self.diagonal || self.windoku)
    }
}

type Item = Result<Record, ReadError>;
