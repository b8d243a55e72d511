//! The kind of puzzle to make.

use core::ops::{Bound, RangeBounds, RangeInclusive};

use super::symmetry::Symmetry;
use super::wanted::{MOST_FULL_HOUSES, Wanted};
use crate::Limits;
use crate::random::Random;
use crate::sudoku::Shape;
use crate::sudoku::logic::Level;

/// The options of a [`Generator`](super::Generator).
#[derive(Clone, Debug)]
pub(super) struct Request {
    pub seed: u64,
    pub symmetry: Symmetry,
    pub wanted: Wanted,
    pub level: Option<Level>,
    pub givens: Option<RangeInclusive<usize>>,
    pub is_killer: bool,
    /// Whether each puzzle gets regions of its own, in place of those of the shape.
    pub has_random_regions: bool,
    pub attempts: Option<u64>,
    pub threads: usize,
    pub limits: Limits,
}

impl Request {
    pub fn set_givens(&mut self, range: impl RangeBounds<usize>) {
        let fewest = match range.start_bound() {
            Bound::Included(&fewest) => fewest,
            Bound::Excluded(below) => below.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let most = match range.end_bound() {
            Bound::Included(&most) => most,
            Bound::Excluded(above) => above.saturating_sub(1),
            Bound::Unbounded => usize::MAX,
        };
        self.givens = Some(fewest..=most);
    }

    /// Whether an attempt steers towards a target: a level, a number of givens, a killer, or the
    /// rating 1.0. Without a target, it removes every given that it can.
    pub fn has_target(&self) -> bool {
        let is_very_easy = self.wanted.is_below_minimal();
        self.level.is_some() || self.givens.is_some() || self.is_killer || is_very_easy
    }

    /// Whether the puzzles that it makes of `shape` are classic ones.
    pub fn is_classic(&self, shape: &Shape) -> bool {
        shape.is_classic() && !self.has_random_regions && !self.is_killer
    }

    /// The numbers of givens that are acceptable in a grid of that many `cells`.
    pub fn givens(&self, cells: usize) -> RangeInclusive<usize> {
        self.givens.clone().unwrap_or(match self.level {
            _ if self.is_killer => 0..=0,
            Some(Level::Easy) => (44 * cells).div_ceil(100)..=56 * cells / 100,
            _ if self.wanted.is_below_minimal() => cells - MOST_FULL_HOUSES..=usize::MAX,
            _ => 0..=usize::MAX,
        })
    }

    /// The number of givens to aim at: a random one in their range, or its start if it has no end.
    pub fn aim(&self, cells: usize, random: &mut Random) -> usize {
        match self.givens(cells).into_inner() {
            (fewest, usize::MAX) => fewest,
            (fewest, most) => fewest + random.below(most.min(cells) - fewest + 1),
        }
    }

    /// The random numbers for the attempt with this index. Each level has different ones, and so do
    /// killers, so that a book made from one seed does not repeat its solutions.
    pub fn random(&self, attempt: u64) -> Random {
        let level = self.level.map_or(0, |level| level as u64 + 1);
        let kind = level << 60 | u64::from(self.is_killer) << 63;
        Random::stream(self.seed, attempt ^ kind)
    }
}
