//! The ratings and the technique that a puzzle must have.

use alloc::string::String;
use core::ops::{Bound, RangeBounds, RangeInclusive};

use crate::sudoku::Grid;
use crate::sudoku::logic::{Board, Level, Rating, Technique, Techniques};
use crate::{Limits, Stop};

/// A rating just past the top of the scale, in tenths. It stands for any puzzle that is harder than
/// the ceiling. A requested range includes it only if the range has no upper end.
const UNRATED: u8 = Rating::MAX.tenths() + 1;

/// The most blanks that a classic puzzle can have if each step fills the last blank of a house.
///
/// Such a step solves the equation "this house adds up to 45" for one unknown. Each step needs an
/// equation that is linearly independent of those before it, and only 21 of the 27 are.
pub(super) const MOST_FULL_HOUSES: usize = 21;

/// A filter on classic puzzles, by rating and technique.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wanted {
    /// The ratings that were not asked for: bit 34 stands for 3.4, and so on up to [`UNRATED`].
    unwanted: u128,
    pub technique: Option<Technique>,
    /// Puzzles that are harder than this count as [`UNRATED`].
    pub ceiling: Option<Rating>,
}

/// Whether any puzzle has this rating. The scale has gaps.
fn exists(tenths: u8) -> bool {
    matches!(tenths, 10 | 12 | 15 | 17 | 20 | 23 | 25 | 44..=54 | 56..=62 | 65..UNRATED)
        || (26..44).contains(&tenths) && tenths.is_multiple_of(2)
}

/// The ratings, in tenths, that a puzzle of `level` can have. The highest is that of the level's
/// hardest technique. The lowest is that of the easiest technique that can make progress where the
/// level below is stuck.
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
        // Players' techniques are tried only after all those that are rated below the XY-wing, so
        // a puzzle that needs one is rated at least that.
        true => Technique::XyWing.rating().tenths()..=UNRATED,
        false => technique.rating().tenths()..=Rating::MAX.tenths(),
    }
}

/// Describes a range of ratings for an error message.
pub(super) fn in_words(ratings: RangeInclusive<u8>) -> String {
    let [least, most] = [ratings.start(), ratings.end()].map(|&it| Rating::from_tenths(it));
    match ratings.contains(&UNRATED) {
        true => format!("{least} or more"),
        false => format!("from {least} to {most}"),
    }
}

impl Wanted {
    pub fn is_anything(self) -> bool {
        self.unwanted == 0 && self.technique.is_none()
    }

    pub fn set_ratings(&mut self, range: impl RangeBounds<Rating>) {
        let is_outside = |&tenths: &u8| {
            !range.contains(&Rating::from_tenths(tenths))
                || tenths == UNRATED && range.end_bound() != Bound::Unbounded
        };
        self.unwanted = (0..=UNRATED).filter(is_outside).map(|it| 1 << it).sum();
    }

    pub fn ceiling(self) -> Rating {
        self.ceiling.unwrap_or(Rating::MAX)
    }

    /// The wanted ratings, in tenths, that a puzzle which needs `technique` can have.
    pub fn possible(self, technique: Option<Technique>) -> impl Iterator<Item = u8> + Clone {
        let ratings = match technique.map_or(0..=UNRATED, ratings_with).into_inner() {
            (least, UNRATED) => least..=UNRATED,
            (least, _) => least..=self.ceiling().tenths(),
        };
        ratings.filter(move |&tenths| self.has(tenths) && exists(tenths))
    }

    /// Whether no rating above 1.0 is wanted. Every minimal puzzle is rated at least 1.2.
    pub fn is_below_minimal(self) -> bool {
        let least = Technique::HiddenSingle.rating().tenths();
        (self.unwanted >> least).trailing_ones() > u32::from(UNRATED - least)
    }

    /// Whether the classic `puzzle`, which has one solution, is wanted.
    pub fn accepts(self, puzzle: &Grid, limits: &Limits) -> Result<bool, Stop> {
        if self.is_anything() {
            return Ok(true);
        }
        // To save time, stop rating once every higher rating would give the same verdict: for the
        // range 3.0..=4.4, stop above 4.4, and for 7.6.., stop above 7.5. The second short cut is
        // not possible if a technique is wanted too, since that needs the whole path to the
        // solution, however hard its steps are.
        let is_open = self.has(UNRATED);
        let last = (0..UNRATED).rfind(|&tenths| self.has(tenths) != is_open);
        let last = last.filter(|_| !is_open || self.technique.is_none());
        let last = last.map_or(self.ceiling(), Rating::from_tenths);
        let board = Board::known_unique(puzzle).ceiling(last);
        let difficulty = board.within(limits).rate()?;
        Ok(match self.technique {
            _ if !self.has(difficulty.rating().map_or(UNRATED, Rating::tenths)) => false,
            None => true,
            Some(technique) if Techniques::PLAYERS.contains(technique) => {
                let board = board.ceiling(self.ceiling());
                board.within(limits).used_by_players()?.contains(technique)
            }
            Some(technique) => difficulty.used().contains(technique),
        })
    }

    /// Whether this rating is wanted. Ratings above the ceiling cannot be told apart, so they are
    /// wanted only if the range includes them all.
    pub fn has(self, tenths: u8) -> bool {
        let asked = |tenths: u8| self.unwanted >> tenths & 1 == 0;
        match self.ceiling().tenths() + 1 {
            above if tenths >= above => asked(above) && asked(UNRATED),
            _ => asked(tenths),
        }
    }
}
