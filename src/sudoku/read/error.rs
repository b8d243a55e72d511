//! What can go wrong in reading.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::Display;

use super::token::is_rounded;
use super::{DEEPEST, MOST_RECORDS};
use crate::lines::LineError;

/// A record that is not a puzzle, or an input that cannot be read any further.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    line: u64,
    kind: ErrorKind,
    cause: String,
}

/// The kinds of [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The record is not a puzzle, or not one of the shape asked for.
    Malformed,
    /// The record could have either of two sizes. [`side`](super::Reader::side) settles it.
    AmbiguousSize,
    /// `0` could be a blank or a value. [`alphabet`](super::Reader::alphabet) settles it.
    AmbiguousSymbols,
    /// A cell could be pencil marks or a slip. [`Pencilmarks`](super::PuzzleFormat::Pencilmarks) settles it.
    AmbiguousMarks,
    /// A line could hold either of two puzzles. [`Line`](super::PuzzleFormat::Line) takes the first.
    AmbiguousField,
    /// The record names boxes, diagonals, windows or regions in words of its own. Giving it that
    /// [`shape`](super::Reader::shape) settles it.
    AmbiguousShape,
    /// The side is prime, or the frame is that of a jigsaw, and no regions came with it.
    /// [`shape`](super::Reader::shape) gives them.
    MissingRegions,
    /// A line or document is too long, or is nested too deeply. Reading ends here.
    Limit,
    /// The input is not text, or is in an [`Encoding`](crate::Encoding) that was not named. Reading ends here.
    NotText,
    /// The input failed. Reading ends here.
    Io(std::io::ErrorKind),
    /// The record has a rule that is not supported, or a key, column or prose that may be one.
    /// [`ignore_rules`](super::Reader::ignore_rules) reads it without.
    UnknownRule,
    /// Lines of constraints could be one puzzle or several. [`Line`](super::PuzzleFormat::Line) keeps
    /// them apart.
    AmbiguousLines,
}

impl ReadError {
    pub(super) fn new(line: u64, kind: ErrorKind, cause: impl Display) -> Self {
        // Another parser's message may quote the input, which must not reach a terminal raw.
        let cause = cause.to_string().replace(char::is_control, " ");
        Self { line, kind, cause }
    }

    pub(super) fn malformed(line: u64, cause: impl Display) -> Self {
        Self::new(line, ErrorKind::Malformed, cause)
    }

    /// `text` stands where a puzzle belongs.
    pub(super) fn not_a_puzzle(line: u64, text: &str) -> Self {
        let cause = match text.trim() {
            "" | "\"\"" => "the puzzle's field is empty".into(),
            text if is_rounded(text) => {
                format!("a spreadsheet has rounded the puzzle to {text}; import its column as text")
            }
            text => format!("{} is not a puzzle", excerpt(text)),
        };
        Self::malformed(line, cause)
    }

    pub(super) fn wrong_length(line: u64, cells: usize) -> Self {
        let make = ["cells make", "cell makes"][usize::from(cells == 1)];
        Self::malformed(line, format_args!("{cells} {make} no grid; a 9x9 has 81"))
    }

    /// `what` has more than `bytes`, a whole number of MiB.
    pub(super) fn too_long(line: u64, what: &str, bytes: usize) -> Self {
        let cause = format_args!("{what} is longer than the limit of {} MiB", bytes >> 20);
        Self::new(line, ErrorKind::Limit, cause)
    }

    pub(super) fn too_deep(line: u64) -> Self {
        let cause = format_args!("the nesting is deeper than the limit of {DEEPEST}");
        Self::new(line, ErrorKind::Limit, cause)
    }

    pub(super) fn too_many(line: u64) -> Self {
        let cause = format_args!("a document may hold at most {MOST_RECORDS} records");
        Self::new(line, ErrorKind::Limit, cause)
    }

    /// The line at fault, from 1.
    #[must_use]
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The kind of fault.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What is wrong, in words, without the line.
    #[must_use]
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Whether reading ends here. After any other error it goes on with the next record.
    #[must_use]
    pub fn is_fatal(&self) -> bool {
        use ErrorKind::{Io, Limit, NotText};
        matches!(self.kind, Limit | NotText | Io(_))
    }
}

impl From<LineError> for ReadError {
    fn from(LineError(line, error): LineError) -> Self {
        Self::new(line, ErrorKind::Io(error.kind()), error)
    }
}

/// The start of `text`, quoted for a message.
pub(super) fn excerpt(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(30) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// What `error` says, without its place in a text that may be only a part of the input.
pub(super) fn json_cause(error: &serde_json::Error) -> String {
    let words = error.to_string();
    let (cause, _) = words.rsplit_once(" at line ").unwrap_or((&words, ""));
    cause.into()
}
