//! What can be wrong with a tiling.

use alloc::string::String;

/// A mistake in a [`Tiling`](super::Tiling), and where it is if that was read from a picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{kind}", .line.map_or(String::new(), |line| format!("line {line}: ")))]
#[non_exhaustive]
pub struct TilingError {
    /// The line of the picture, from 1.
    pub line: Option<usize>,
    /// What is wrong.
    pub kind: TilingErrorKind,
}

/// The cause of a [`TilingError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TilingErrorKind {
    /// The text has nothing but white space.
    #[error("there is no board")]
    NoBoard,
    /// No block follows the board.
    #[error("the board has no pieces after it: each follows an empty line")]
    NoPieces,
    /// A board or a piece has no cell.
    #[error("the picture has no cell")]
    NoCells,
    /// The board has this character.
    #[error("{0:?} cannot be in a board, which is drawn with #, ? and . and ends at an empty line")]
    BoardCharacter(char),
    /// The picture of a piece has this character.
    #[error("{0:?} cannot be in a piece, which is drawn with # and . and ends at an empty line")]
    PieceCharacter(char),
    /// Spaces may have been meant as gaps, or a row of a solid is too short or too long.
    #[error(
        "the row does not line up with the first of its picture: write . where there is no cell, \
         and spaces only between layers"
    )]
    Misaligned,
    /// A piece begins with its picture.
    #[error("a piece needs a line with its name above its picture")]
    NoName,
    /// A block has only this name, which is not that of a set.
    #[error(
        "{0:?} has no picture below it and is not tetrominoes, pentominoes, hexominoes or soma"
    )]
    NoPicture(String),
    /// This follows the name of a piece, and is no count or an empty range.
    #[error("{0:?} is not a count such as 2, 0..3 or any; a name is one word")]
    Count(String),
    /// A limit has been passed.
    #[error("there are more than {most} {what}")]
    TooLarge {
        /// What there is too much of.
        what: &'static str,
        /// The limit.
        most: usize,
    },
    /// The system refused the memory for the placements.
    #[error("there is not enough memory for the placements")]
    Memory,
}

impl TilingErrorKind {
    pub(super) fn at(self, line: usize) -> TilingError {
        let (line, kind) = (Some(line), self);
        TilingError { line, kind }
    }
}

impl From<TilingErrorKind> for TilingError {
    fn from(kind: TilingErrorKind) -> Self {
        Self { line: None, kind }
    }
}

pub(super) fn within(count: usize, most: usize, what: &'static str) -> Result<(), TilingErrorKind> {
    ((count <= most).then_some(())).ok_or(TilingErrorKind::TooLarge { what, most })
}
