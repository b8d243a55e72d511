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
//! frame; CSV; pencil marks; JSON; XML; and the files and notations of several programs, with the
//! [rules](super::Rule) of Killer Sudoku and other variants.
//! `docs/formats.md` describes each, and the limits.
//!
//! A rule is never dropped unless [`Reader::ignore_rules`] asks for that. A record with a rule that
//! cannot be read is an error, and so is one whose prose or unknown keys could change its answer.

// One rule holds throughout: whatever stands where a record belongs gives exactly one outcome, its
// puzzle or an error, however the bytes arrive.
//
// Each module imports only from those below it in this list.
//
//   reader    chooses a parser by how the input opens, and hands out the records
//   document  JSON and XML: finds the strings and lists that hold puzzles
//   text      decides what each line is: a comment, a title, a row of a table or a puzzle
//   grid      gathers rows of cells into grids
//   notation  the notations of other programs
//   common    what all the parsers share, from the meaning of a key to the making of a puzzle
mod batch;
mod common;
mod document;
mod grid;
mod notation;
mod reader;
mod text;

pub use batch::Batch;
pub use common::{ErrorKind, PuzzleFormat, ReadError};
pub use reader::Reader;
// For the programs of this crate.
#[doc(hidden)]
pub use common::source::lines;
