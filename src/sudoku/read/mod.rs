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
// puzzle or an error, and never by how the bytes arrive.
//
// source -> reader -+- text -+- plain: the short cut ----------------------> Grid
//                   |        +- table: rows under a header --+
//                   |        +- line, notation: one a line --+-> draft -> Record
//                   |        +- guess: free-form grids ------+
//                   +- json, xml: these find strings and rows, and hand them to text
//
// Whatever a parser does not read goes to `caveats`, which decides whether it can be passed over.
// A new notation goes in `notation`, and the name of a rule in `keys`.
mod batch;
mod caveats;
mod context;
mod draft;
mod error;
mod guess;
mod json;
mod keys;
mod ksudoku;
mod notation;
mod reader;
mod source;
mod text;
mod token;
mod xml;

use alloc::sync::Arc;
use alloc::vec::Vec;

pub use batch::Batch;
pub use error::{ErrorKind, ReadError};
pub use reader::Reader;
// For the programs of this crate.
#[doc(hidden)]
pub use source::lines;

use self::caveats::Caveats;
use self::context::Context;
use self::draft::Walls;
use self::error::{excerpt, json_cause};
use self::token::Token;
use super::{Alphabet, Record, Shape};

/// The most bytes in a line of text.
const LONGEST_LINE: usize = 1 << 20;
/// The most bytes in an XML document, or in one JSON value or element of the outermost list.
const LARGEST_DOCUMENT: usize = 16 << 20;
/// The most bytes in a title, and in the prose of a puzzle.
const LONGEST_TEXT: usize = 1 << 16;
/// The most records in such a document.
const MOST_RECORDS: usize = 250_000;
/// The most lines of a string in a document, or of a row in a table.
const MOST_LINES: usize = 200;
/// The deepest nesting of JSON or XML.
const DEEPEST: usize = 32;

/// A kind of input, for when the content should not decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum PuzzleFormat {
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
    format: Option<PuzzleFormat>,
    side: Option<usize>,
    shape: Option<Shape>,
    diagonal: bool,
    windoku: bool,
    alphabet: Option<Alphabet>,
    ignores_rules: bool,
}

impl Settings {
    fn side(&self) -> Option<usize> {
        self.shape.as_ref().map(Shape::side).or(self.side)
    }

    /// Whether every line of cells is a row of a grid.
    fn wants_rows(&self) -> bool {
        use PuzzleFormat::{Grid, Pencilmarks};
        matches!(self.format, Some(Grid | Pencilmarks))
    }

    /// Whether every line is a record.
    fn wants_lines(&self) -> bool {
        self.format == Some(PuzzleFormat::Line)
    }
}

/// A record as its parser found it.
struct Found {
    /// It gets its title and prose when it is handed out, as many records may share them.
    record: Record,
    title: Option<Arc<str>>,
    caveats: Caveats,
    /// Nothing but the number of its cells tells its size.
    may_be_cut: bool,
}

impl Found {
    fn side(&self) -> usize {
        self.record.puzzle.shape().side()
    }

    fn is_full(&self) -> bool {
        !self.record.puzzle.values().contains(&0)
    }

    /// Whether it has every given of `other`, as a solution or a game in progress has.
    fn extends(&self, other: &Self) -> bool {
        caveats::extends(&self.record.puzzle, &other.record.puzzle)
    }
}

type Item = Result<Found, ReadError>;

/// A [`Document`], or an error that ends the reading.
type Outcome = Result<Document, ReadError>;

/// What the parser of JSON or XML makes of what opened like it.
enum Document {
    Records(Vec<Item>),
    /// It is text after all, up to this line, and has been left unread.
    TextThrough(u64),
}
