//! What can go wrong in reading.

use alloc::string::{String, ToString};
use core::fmt::Display;

use super::words::{has_link, is_rounded};
use crate::lines::LineError;

pub type Result<T> = core::result::Result<T, ReadError>;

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
    /// The record could have either of two sizes. [`side`](crate::sudoku::read::Reader::side) settles it.
    AmbiguousSize,
    /// `0` could be a blank or a value. [`alphabet`](crate::sudoku::read::Reader::alphabet) settles it.
    AmbiguousSymbols,
    /// A cell could be pencil marks or a slip. [`Pencilmarks`](super::PuzzleFormat::Pencilmarks) settles it.
    AmbiguousMarks,
    /// A line could hold either of two puzzles. [`Line`](super::PuzzleFormat::Line) takes the first.
    AmbiguousField,
    /// The record names boxes, diagonals, windows or regions in words of its own. Giving it that
    /// [`shape`](crate::sudoku::read::Reader::shape) settles it.
    AmbiguousShape,
    /// The side is prime, or the frame is that of a jigsaw, and no regions came with it.
    /// [`shape`](crate::sudoku::read::Reader::shape) gives them.
    MissingRegions,
    /// A line or document is too long, or is nested too deeply. Reading ends here.
    Limit,
    /// The input is not text, or is in an [`Encoding`](crate::Encoding) that was not named. Reading ends here.
    NotText,
    /// The input failed. Reading ends here.
    Io(std::io::ErrorKind),
    /// The record has a rule that is not supported, or a key, column or prose that may be one.
    /// [`ignore_rules`](crate::sudoku::read::Reader::ignore_rules) reads it without.
    UnknownRule,
    /// Lines of constraints could be one puzzle or several. [`Line`](super::PuzzleFormat::Line) keeps
    /// them apart.
    AmbiguousLines,
}

impl ReadError {
    pub(crate) fn new(line: u64, kind: ErrorKind, cause: impl Display) -> Self {
        // Another parser's message may quote the input, which must not reach a terminal raw.
        let cause = cause.to_string().replace(char::is_control, " ");
        Self { line, kind, cause }
    }

    pub(crate) fn malformed(line: u64, cause: impl Display) -> Self {
        Self::new(line, ErrorKind::Malformed, cause)
    }

    /// The same error on `line`, for one that was made where the line was not known.
    pub(crate) fn on(self, line: u64) -> Self {
        Self { line, ..self }
    }

    /// `text` stands where a puzzle belongs.
    pub(crate) fn not_a_puzzle(line: u64, text: &str) -> Self {
        let shown = excerpt(text);
        let cause = match text.trim() {
            "" | "\"\"" => "the puzzle's field is empty".into(),
            _ if has_link(text) => format!("the link in {shown} is in no form that is read"),
            _ if is_rounded(text) => format!("a spreadsheet has rounded {shown}; keep it as text"),
            _ => format!("{shown} is not a puzzle"),
        };
        Self::malformed(line, cause)
    }

    /// The input goes past a limit, such as `"the line is longer"` than `"1 MiB"`.
    pub(crate) fn limit(line: u64, excess: &str, limit: impl Display) -> Self {
        let cause = format_args!("{excess} than the limit of {limit}");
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
pub fn excerpt(text: &str) -> String {
    let start = String::from_iter(text.trim().chars().take(40));
    let more = if start == text.trim() { "" } else { "..." };
    format!("{start:?}{more}")
}

/// What `error` says, without its place in a text that may be only a part of the input.
pub fn json_cause(error: &serde_json::Error) -> String {
    let words = error.to_string();
    let (cause, _) = words.rsplit_once(" at line ").unwrap_or((&words, ""));
    cause.into()
}
