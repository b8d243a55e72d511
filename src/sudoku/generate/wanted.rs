//! The ratings and the technique that a puzzle must have.

use core::ops::{Bound, RangeBounds};

use super::error::GenerateError;
use crate::sudoku::Grid;
use crate::sudoku::logic::{Board, Difficulty, Rating, Technique};

/// Stands for every rating above the ceiling, which cannot be told apart.
const UNRATED: u8 = Rating::CEILING.tenths() + 1;

/// Which puzzles to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Wanted {
    /// A bit for each rating in tenths, up to [`UNRATED`].
    ratings: u128,
    pub technique: Option<Technique>,
}

/// Whether some puzzle has the rating of `tenths`.
fn exists(tenths: u8) -> bool {
    matches!(tenths, 10 | 12 | 15 | 17 | 20 | 23 | 25 | 44..=54 | 56..=62 | 65..=UNRATED)
        || (26..44).contains(&tenths) && tenths.is_multiple_of(2)
}

impl Wanted {
    pub const ANYTHING: Self = Self {
        ratings: (2 << UNRATED) - 1,
        technique: None,
    };

    pub fn set_ratings(&mut self, range: impl RangeBounds<Rating>) {
        let within = |&tenths: &u8| {
            range.contains(&Rating::from_tenths(tenths))
                && (tenths < UNRATED || range.end_bound() == Bound::Unbounded)
        };
        self.ratings = (0..=UNRATED).filter(within).map(|tenths| 1 << tenths).sum();
    }

    /// Refuses what no amount of trying would find.
    pub fn check(self, is_classic: bool) -> Result<(), GenerateError> {
        let some = |from, to| (from..=to).any(|tenths| self.has(tenths) && exists(tenths));
        match self.technique {
            _ if self != Self::ANYTHING && !is_classic => Err(GenerateError::NotClassic),
            _ if !some(0, UNRATED) => Err(GenerateError::NoSuchRating),
            Some(never @ (Technique::DirectClaiming | Technique::BlockToBlock)) => {
                Err(GenerateError::TechniqueNeverNeeded(never))
            }
            Some(technique) if !some(technique.rating().tenths(), Rating::CEILING.tenths()) => {
                Err(GenerateError::TechniqueOutOfRange(technique))
            }
            _ => Ok(()),
        }
    }

    /// Whether only puzzles will do that are easier than any minimal one.
    pub fn is_below_minimal(self) -> bool {
        self.ratings >> Technique::HiddenSingle.rating().tenths() == 0
    }

    /// Whether `puzzle`, which has one solution, is wanted.
    pub fn accepts(self, puzzle: &Grid) -> bool {
        if self == Self::ANYTHING {
            return true;
        }
        let difficulty = self.rate(puzzle);
        let rated = match difficulty.rating() {
            Some(rating) => self.has(rating.tenths()),
            None => self.has(UNRATED),
        };
        let used = |technique| difficulty.used().contains(technique);
        rated && self.technique.is_none_or(used)
    }

    /// Rates `puzzle`, but spends nothing on steps harder than the hardest wanted.
    pub fn rate(self, puzzle: &Grid) -> Difficulty {
        let hardest = Rating::from_tenths(self.ratings.max(1).ilog2() as u8);
        Board::known_unique(puzzle).ceiling(hardest).rate()
    }

    fn has(self, tenths: u8) -> bool {
        self.ratings >> tenths & 1 != 0
    }
}
