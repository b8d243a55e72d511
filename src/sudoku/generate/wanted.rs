//! The ratings and the technique that a puzzle must have.

use alloc::format;
use alloc::string::String;
use core::ops::{Bound, RangeBounds, RangeInclusive};

use super::error::GenerateError;
use crate::sudoku::Grid;
use crate::sudoku::logic::{Board, Level, Rating, Technique, Techniques};
use crate::{Limits, Stop};

/// A rating just past the scale. It stands for a puzzle that is harder than the ceiling, and only a
/// range without an end contains it.
const UNRATED: u8 = Rating::MAX.tenths() + 1;

/// The fewest blanks that a puzzle of any shape must have to need more than singles.
///
/// When singles are stuck, every blank has at least two candidates. Some blank has three, or else
/// there would be a second solution. Its row then has three blanks. Each of those has another blank
/// in its column, and the one with three candidates has two: 3 + 1 + 1 + 2 = 7.
pub(super) const BLANKS_PAST_SINGLES: usize = 7;

/// The most blanks that full houses alone can fill in a classic puzzle. Each such step uses a house
/// whose sum is linearly independent of those used before, and the 27 houses have rank 21.
pub(super) const MOST_FULL_HOUSES: usize = 21;

/// A filter on classic puzzles, by rating and technique.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Wanted {
    /// The ratings that were asked for: bit 34 stands for 3.4, and so on up to [`UNRATED`].
    ratings: u128,
    pub technique: Option<Technique>,
    /// Puzzles that are harder than this count as [`UNRATED`].
    pub ceiling: Rating,
}

/// Whether any puzzle has this rating. The scale has gaps.
fn exists(tenths: u8) -> bool {
    matches!(tenths, 10 | 12 | 15 | 17 | 20 | 23 | 25 | 44..=54 | 56..=62 | 65..UNRATED)
        || (26..44).contains(&tenths) && tenths.is_multiple_of(2)
}

/// The ratings, in tenths, that a puzzle of `level` can have. The top is the level's hardest
/// technique. The bottom is the easiest technique that can do something that the level below cannot.
pub(super) fn ratings_of(level: Level) -> RangeInclusive<u8> {
    use Technique::*;
    let tenths = |technique: Technique| technique.rating().tenths();
    match level {
        Level::Easy => tenths(FullHouse)..=tenths(NakedSingle),
        Level::Medium => tenths(DirectPointing)..=tenths(Claiming),
        Level::Hard => tenths(DirectHiddenPair)..=tenths(HiddenQuad),
        Level::Expert => tenths(XyWing)..=UNRATED,
    }
}

/// The ratings, in tenths, that a puzzle which needs `technique` can have.
pub(super) fn ratings_with(technique: Technique) -> RangeInclusive<u8> {
    match Techniques::PLAYERS.contains(technique) {
        // A player's path tries these only after every technique that is easier than the XY-wing.
        true => Technique::XyWing.rating().tenths()..=UNRATED,
        false => technique.rating().tenths()..=Rating::MAX.tenths(),
    }
}

/// Describes a range of ratings for an error message.
pub(super) fn in_words(ratings: RangeInclusive<u8>) -> String {
    match ratings.into_inner() {
        (least, UNRATED) => format!("{} or more", Rating::from_tenths(least)),
        (least, most) => format!(
            "from {} to {}",
            Rating::from_tenths(least),
            Rating::from_tenths(most)
        ),
    }
}

impl Wanted {
    pub const ANYTHING: Self = Self {
        ratings: (2 << UNRATED) - 1,
        technique: None,
        ceiling: Rating::MAX,
    };

    pub fn is_anything(self) -> bool {
        self.ratings == Self::ANYTHING.ratings && self.technique.is_none()
    }

    pub fn set_ratings(&mut self, range: impl RangeBounds<Rating>) {
        let within = |&tenths: &u8| {
            range.contains(&Rating::from_tenths(tenths))
                && (tenths < UNRATED || range.end_bound() == Bound::Unbounded)
        };
        self.ratings = (0..=UNRATED).filter(within).map(|tenths| 1 << tenths).sum();
    }

    /// Returns an error if no puzzle, or no puzzle of `level`, can pass this filter.
    pub fn check(self, is_classic: bool, level: Option<Level>) -> Result<(), GenerateError> {
        let is_of_level = |tenths| level.is_none_or(|level| ratings_of(level).contains(&tenths));
        let is_above = |technique, level| ratings_with(technique).start() > ratings_of(level).end();
        match (self.technique, level) {
            _ if !self.is_anything() && !is_classic => Err(GenerateError::NotClassic),
            _ if self.tenths(0..=UNRATED).next().is_none() => Err(GenerateError::NoSuchRating),
            (Some(never @ (Technique::DirectClaiming | Technique::BlockToBlock)), _) => {
                Err(GenerateError::TechniqueNeverNeeded(never))
            }
            (Some(technique), _) if Techniques::RULES.contains(technique) => {
                Err(GenerateError::TechniqueOfRules(technique))
            }
            (Some(technique), _) if technique.rating() > self.ceiling => {
                Err(GenerateError::TechniqueAboveCeiling(technique))
            }
            (Some(technique), _) if self.possible().next().is_none() => {
                Err(GenerateError::TechniqueOutOfRange(technique))
            }
            (Some(technique), Some(level)) if is_above(technique, level) => {
                Err(GenerateError::TechniqueAboveLevel(technique, level))
            }
            (_, Some(level)) if !self.possible().any(is_of_level) => {
                Err(GenerateError::RatingOutOfLevel(level))
            }
            _ => Ok(()),
        }
    }

    /// Proved bounds on the number of blanks in a puzzle that passes this filter.
    pub fn blanks(self) -> RangeInclusive<usize> {
        let fewest = match self.possible().next() {
            _ if self.has(0) && self.technique.is_none() => 0,
            Some(least) if !ratings_of(Level::Easy).contains(&least) => BLANKS_PAST_SINGLES,
            // To have no full house, it takes two blanks in each of two rows.
            Some(11..) => 4,
            _ => 1,
        };
        match self.is_below_minimal() {
            true => fewest..=MOST_FULL_HOUSES,
            false => fewest..=usize::MAX,
        }
    }

    /// The ratings of the scale, among `ratings`, that are wanted.
    fn tenths(self, ratings: RangeInclusive<u8>) -> impl Iterator<Item = u8> {
        ratings.filter(move |&tenths| self.has(tenths) && exists(tenths))
    }

    /// The wanted ratings that a puzzle which needs the technique can have.
    fn possible(self) -> impl Iterator<Item = u8> {
        let ratings = self.technique.map_or(0..=UNRATED, ratings_with);
        match ratings.into_inner() {
            (least, UNRATED) => self.tenths(least..=UNRATED),
            (least, _) => self.tenths(least..=self.ceiling.tenths()),
        }
    }

    /// Whether no rating above 1.0 is wanted. Every minimal puzzle is rated at least 1.2.
    pub fn is_below_minimal(self) -> bool {
        self.ratings >> Technique::HiddenSingle.rating().tenths() == 0
    }

    /// Whether `puzzle`, which has one solution, is wanted.
    pub fn accepts(self, puzzle: &Grid, limits: &Limits) -> Result<bool, Stop> {
        if self.is_anything() {
            return Ok(true);
        }
        let board = Board::known_unique(puzzle).ceiling(self.last_to_tell_apart());
        let difficulty = board.within(limits).rate()?;
        if !self.has(difficulty.rating().map_or(UNRATED, Rating::tenths)) {
            return Ok(false);
        }
        Ok(match self.technique {
            None => true,
            Some(technique) if Techniques::PLAYERS.contains(technique) => {
                let board = board.ceiling(self.ceiling);
                board.within(limits).used_by_players()?.contains(technique)
            }
            Some(technique) => difficulty.used().contains(technique),
        })
    }

    /// The rating above which puzzles are either all wanted or all unwanted, so that rating can stop
    /// there. A technique counts only if the path reaches the solution, which may take any step.
    fn last_to_tell_apart(self) -> Rating {
        let is_open = self.has(UNRATED);
        let last = match self.technique {
            Some(_) if is_open => None,
            _ => (0..UNRATED).rfind(|&tenths| self.has(tenths) != is_open),
        };
        last.map_or(self.ceiling, Rating::from_tenths)
    }

    /// Whether this rating is wanted. One above the ceiling is wanted only if all of those are.
    fn has(self, tenths: u8) -> bool {
        let asked = |tenths: u8| self.ratings >> tenths & 1 != 0;
        match self.ceiling.tenths() + 1 {
            above if tenths >= above => asked(above) && asked(UNRATED),
            _ => asked(tenths),
        }
    }
}
