//! The level and the number of givens to dig towards, and which of those no puzzle has.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::{Bound, RangeBounds, RangeInclusive};

use super::error::GenerateError;
use super::generated::puzzle;
use super::symmetry::Symmetry;
use crate::ones::ones;
use crate::sudoku::logic::{Items, Level};
use crate::sudoku::{Puzzle, Shape};

/// No classic puzzle has fewer, as McGuire, Tugemann and Civario proved.
const FEWEST_CLASSIC_GIVENS: usize = 17;

#[derive(Clone, Debug, Default)]
pub(super) struct Target {
    pub level: Option<Level>,
    givens: Option<RangeInclusive<usize>>,
}

impl Target {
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

    pub fn is_set(&self) -> bool {
        self.level.is_some() || self.givens.is_some()
    }

    /// How many of `cells` may be given.
    pub fn givens(&self, cells: usize) -> RangeInclusive<usize> {
        self.givens.clone().unwrap_or(match self.level {
            Some(Level::Easy) => (44 * cells).div_ceil(100)..=56 * cells / 100,
            _ => 0..=usize::MAX,
        })
    }

    /// The number of an attempt's random stream. Each level has streams of its own, so that a book
    /// made from one seed does not repeat its solutions.
    pub fn stream(&self, attempt: u64) -> u64 {
        attempt ^ self.level.map_or(0, |level| (level as u64 + 1) << 60)
    }

    /// Refuses what no amount of trying would find. The regions of `shape` count if they `stay`.
    pub fn check(
        &self,
        shape: &Shape,
        stay: bool,
        symmetry: Symmetry,
    ) -> Result<(), GenerateError> {
        if !self.is_set() {
            return Ok(());
        }
        let side = shape.side();
        // Two values that are never given could be exchanged.
        let fewest = if stay && shape.is_classic() {
            FEWEST_CLASSIC_GIVENS
        } else {
            side - 1
        };
        let mut sums = vec![false; side * side + 1];
        sums[0] = true;
        for orbit in symmetry.orbits(side) {
            for sum in (orbit.len()..sums.len()).rev() {
                sums[sum] |= sums[sum - orbit.len()];
            }
        }
        let givens = self.givens(side * side);
        if !(fewest..sums.len()).any(|sum| sums[sum] && givens.contains(&sum)) {
            return Err(GenerateError::NoSuchGivens);
        }
        match self.level {
            Some(level) if stay && side == 4 && level > Level::Easy && lacks(shape, level) => {
                Err(GenerateError::NoSuchLevel(level))
            }
            _ => Ok(()),
        }
    }
}

/// Whether a `shape` of 16 cells has grids, but no puzzle of `level`. It tries them all.
fn lacks(shape: &Shape, level: Level) -> bool {
    let grids: Vec<Puzzle> = puzzle(shape, vec![0; 16]).solutions().collect();
    let mut items = Items::new(shape);
    let mut has_level = |solution: &[u8]| {
        let differences = |other: &Puzzle| -> u16 {
            (0..16)
                .map(|cell| u16::from(other.values()[cell] != solution[cell]) << cell)
                .sum()
        };
        let rivals: Vec<u16> = grids
            .iter()
            .map(differences)
            .filter(|&cells| cells != 0)
            .collect();
        // For each set of givens so far, whether it makes an easier puzzle. More givens then do too.
        let mut is_easier = vec![false; 1 << 16];
        (0..=u16::MAX).any(|given| {
            let at = usize::from(given);
            is_easier[at] = ones(given).any(|cell| is_easier[at ^ 1 << cell]);
            if is_easier[at] || rivals.iter().any(|cells| cells & given == 0) {
                return false;
            }
            let values: [u8; 16] =
                core::array::from_fn(|cell| solution[cell] * (given >> cell & 1) as u8);
            items.load(&values, |_| u32::MAX);
            let found = items.grade();
            is_easier[at] = found < level;
            found == level
        })
    };
    // The other grids are these, relabelled.
    let mut in_order = grids
        .iter()
        .filter(|grid| grid.values().starts_with(&[1, 2, 3, 4]));
    !grids.is_empty() && !in_order.any(|grid| has_level(grid.values()))
}
