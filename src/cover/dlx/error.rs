//! Why a problem could not be read.

use alloc::string::String;

use crate::cover::BuildError;
use crate::memory::has_room;

/// The greatest multiplicity: far more than the options that a text may have.
pub(super) const MAX_MULTIPLICITY: u32 = 1_000_000_000;
/// How many characters of a word an error quotes.
const QUOTED: usize = 40;

/// Where and why a text could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {kind}")]
pub struct DlxError {
    line: u64,
    kind: DlxErrorKind,
}

impl DlxError {
    /// The line at fault, from 1.
    #[must_use]
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What is wrong with it.
    #[must_use]
    pub fn kind(&self) -> &DlxErrorKind {
        &self.kind
    }
}

/// What is wrong with a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DlxErrorKind {
    /// The words are well formed, but do not make a problem.
    #[error(transparent)]
    Problem(#[from] BuildError<String>),
    /// A word is not a name, with or without a colour.
    #[error("{0:?} is not a name: names and colours have no '|', ':' or control character")]
    Name(String),
    /// What stands before the bar in a word is not a multiplicity.
    #[error("{0:?} needs a multiplicity such as 2| or 0:3|, of at most {MAX_MULTIPLICITY}")]
    Multiplicity(String),
    /// What stands after the bar in an option is not a cost.
    #[error("{0:?} is not a cost: that is a bar and a whole number, such as |7 or |-7, of 64 bits")]
    Cost(String),
    /// A secondary item has a multiplicity.
    #[error("{0:?} is secondary, so it cannot have a multiplicity")]
    SecondaryMultiplicity(String),
    /// The line of items has two bars.
    #[error("a second '|' among the items")]
    SecondBar,
    /// The text ends before its line of items.
    #[error("the input ends before any items are named")]
    NoItems,
    /// The text has no options, as any line of words has none, so it may be no problem at all.
    #[error("the input has no options, so it may not be an exact-cover problem")]
    NoOptions,
    /// The text can be read in two ways, which the words describe.
    #[error("this could be {0}")]
    Ambiguous(&'static str),
    /// An item that no option has is unlike the others, as a label or the start of a comment is.
    #[error("{0:?} is in no option, and may not be meant as an item")]
    StrayItem(String),
    /// The text is not JSON, or not a list or object of lists.
    #[error("not a JSON list or object of lists: {0}")]
    Json(String),
    /// A value in a JSON list of items is neither a string nor a whole number.
    #[error("{0:?} is not an item: that is a string or a whole number")]
    Item(String),
    /// Two options have the same name.
    #[error("two options are named {0:?}")]
    SameName(String),
    /// An entry of a matrix is neither 0 nor 1.
    #[error("{0:?} is not an entry of a matrix: that is 0 or 1")]
    MatrixEntry(String),
    /// A row of a matrix does not have this many entries, as others do.
    #[error("this row does not have the {0} entries that others have")]
    MatrixRow(usize),
    /// The line is in another encoding than UTF-8.
    #[error("the text is not UTF-8")]
    NotUtf8,
    /// The input has zero bytes, as a binary file has, or UTF-16 with no byte-order mark.
    #[error("the input is not text, or is UTF-16 with no byte-order mark")]
    NotText,
    /// The text is past one of the limits on its size.
    #[error("more than {most} {what}")]
    #[non_exhaustive]
    TooLarge {
        /// The limit.
        most: usize,
        /// What it limits, in words.
        what: &'static str,
    },
    /// The input failed.
    #[cfg(feature = "std")]
    #[error("{message}")]
    #[non_exhaustive]
    Io {
        /// The kind of failure.
        kind: std::io::ErrorKind,
        /// What the system said of it.
        message: String,
    },
}

impl DlxErrorKind {
    pub(super) fn at(self, line: u64) -> DlxError {
        DlxError { line, kind: self }
    }
}

/// The outcome of a step of reading, before the line of any error is known.
pub(super) type Checked<T = ()> = Result<T, DlxErrorKind>;

pub(super) fn within(size: usize, most: usize, what: &'static str) -> Checked {
    ((size <= most).then_some(())).ok_or(DlxErrorKind::TooLarge { most, what })
}

/// Checks that the system would grant so many more `bytes`.
pub(super) fn need(bytes: usize) -> Checked {
    Ok(has_room(bytes).then_some(()).ok_or(BuildError::Memory)?)
}

pub(super) fn quote(word: &str) -> String {
    match word.char_indices().nth(QUOTED) {
        Some((end, _)) => String::from(&word[..end]) + "...",
        None => word.into(),
    }
}

pub(super) fn shorten(mut error: BuildError<String>) -> DlxErrorKind {
    use BuildError::{ColouredPrimary, DuplicateItem, EmptyRange, RepeatedItem, UnknownItem};
    if let DuplicateItem(item)
    | EmptyRange(item)
    | UnknownItem(item)
    | RepeatedItem(item)
    | ColouredPrimary(item) = &mut error
    {
        *item = quote(item);
    }
    error.into()
}
