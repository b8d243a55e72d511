//! Why no puzzle was made.

use super::wanted::{in_words, ratings_of, ratings_with};
use crate::Stop;
use crate::sudoku::logic::{Level, Rating, Technique};

/// The largest side of a killer. On larger grids, the sum of a small cage rules out so few values
/// that the techniques cannot make a start.
pub(super) const LARGEST_KILLER: usize = 16;

/// Why a [`Generator`](super::Generator) has no more puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The request has a rating or a technique, or asks for a [`Grid`](crate::sudoku::Grid), but
    /// its puzzles are killers or are not classic 9x9.
    #[error("ratings, techniques and plain grids exist only for the classic 9x9, without cages")]
    NotClassic,
    /// The range is empty, falls in a gap of the scale, or lies above the
    /// [ceiling](super::Generator::ceiling).
    #[error(
        "no puzzle has a rating in that range: the scale runs from 1.0 to {}, or to the ceiling if one is set, with gaps",
        Rating::MAX
    )]
    NoSuchRating,
    /// Every puzzle that uses the technique is rated outside the range.
    #[error("a puzzle that needs {0} is rated {ratings}", ratings = in_words(ratings_with(*.0)))]
    TechniqueOutOfRange(Technique),
    /// Wherever the technique applies, an easier one does too.
    #[error("no puzzle needs {0}: wherever it applies, an easier technique does too")]
    TechniqueNeverNeeded(Technique),
    /// The technique needs extra rules such as cages, but only classic puzzles can be selected by
    /// technique.
    #[error(
        "no classic puzzle needs {0}, which is for puzzles with rules; ask for a killer by its level"
    )]
    TechniqueOfRules(Technique),
    /// The houses of the shape contradict each other.
    #[error("no grid of this shape can be filled in, so it has no puzzles")]
    NoGrid,
    /// A long search neither filled a grid of the shape nor proved that there is none.
    #[error("gave up on filling in a grid of this shape; it may have none")]
    NoGridFound,
    /// Too many [`attempts`](super::Generator::attempts) in a row gave no puzzle of the kind that
    /// was asked for.
    #[error(
        "gave up after {attempts} puzzles in a row were not of the kind asked for, which may not exist"
    )]
    #[non_exhaustive]
    TooRare {
        /// How many were tried.
        attempts: u64,
    },
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The shape has no puzzle of this level. It may be too small. Or it may have no two houses
    /// that share several cells, which the techniques of the medium level need.
    #[error("no puzzle of this shape is {0}")]
    NoSuchLevel(Level),
    /// The range of givens is empty, too low for one solution, too high for the grid, or holds no
    /// number that the symmetry allows.
    #[error("no puzzle of this shape and symmetry has a number of givens in that range")]
    NoSuchGivens,
    /// No rating in the range is one that a puzzle of the level has.
    #[error("every {0} puzzle is rated {ratings}", ratings = in_words(ratings_of(*.0)))]
    RatingOutOfLevel(Level),
    /// Every puzzle of the level is solved by techniques that are easier than this one.
    #[error("no {1} puzzle needs {0}: easier techniques solve it")]
    TechniqueAboveLevel(Technique, Level),
    /// The level, rating or technique needs more blanks than the range of givens leaves. The number
    /// is the most givens that such a puzzle can have.
    #[error("a puzzle as hard as that has at most {0} givens")]
    TooManyGivens(usize),
    /// The rating 1.0 was asked for, but the range of givens leaves too many blanks for that. The
    /// number is the fewest givens that such a puzzle can have.
    #[error("a puzzle as easy as that has at least {0} givens")]
    TooFewGivens(usize),
    /// A killer was asked for with a side above 16.
    #[error("killers are made up to size {}", LARGEST_KILLER)]
    KillerTooLarge,
    /// The technique is never tried under the [ceiling](super::Generator::ceiling).
    #[error("{0} starts at {rating}, which is above the ceiling", rating = .0.rating())]
    TechniqueAboveCeiling(Technique),
}
