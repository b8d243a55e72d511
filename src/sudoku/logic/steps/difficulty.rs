//! The result of rating a puzzle.

use core::fmt;

use super::rating::Rating;
use super::technique::{Technique, Techniques};

/// How hard a puzzle is. It prints as `3.4 hidden-pair`, `0.0`, `>7.5` or `stuck`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Difficulty {
    /// The grid was full from the start.
    Full,
    /// Taking the easiest step each time solves it.
    #[non_exhaustive]
    Rated {
        /// The rating of the hardest step.
        rating: Rating,
        /// The technique of the first step that is so hard.
        hardest: Technique,
        /// The techniques of all the steps.
        used: Techniques,
    },
    /// It needs a step above this ceiling.
    Above(Rating),
    /// The allowed techniques do not solve it, though others under the ceiling might.
    Stuck,
}

impl Difficulty {
    /// The rating, if the puzzle was solved. That of a full grid is 0.0.
    #[must_use]
    pub const fn rating(self) -> Option<Rating> {
        match self {
            Self::Full => Some(Rating::from_tenths(0)),
            Self::Rated { rating, .. } => Some(rating),
            Self::Above(_) | Self::Stuck => None,
        }
    }

    /// The technique of the hardest step, if the puzzle was solved by some.
    #[must_use]
    pub const fn hardest(self) -> Option<Technique> {
        match self {
            Self::Rated { hardest, .. } => Some(hardest),
            _ => None,
        }
    }

    /// The techniques that solved the puzzle; none if it was not solved.
    #[must_use]
    pub const fn used(self) -> Techniques {
        match self {
            Self::Rated { used, .. } => used,
            _ => Techniques::EMPTY,
        }
    }

    /// The difficulty of this path with one more step, of `technique` and `rating`.
    pub(crate) fn with(self, technique: Technique, rating: Rating) -> Self {
        let earlier = self.rating().zip(self.hardest());
        let as_hard = earlier.filter(|&(earlier, _)| earlier >= rating);
        let (rating, hardest) = as_hard.unwrap_or((rating, technique));
        Self::Rated {
            rating,
            hardest,
            used: self.used() | technique.into(),
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Full => f.write_str("0.0"),
            Self::Rated {
                rating, hardest, ..
            } => write!(f, "{rating} {hardest}"),
            Self::Above(ceiling) => write!(f, ">{ceiling}"),
            Self::Stuck => f.write_str("stuck"),
        }
    }
}
