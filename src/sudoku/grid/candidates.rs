//! Pencil marks for a classic grid.

use core::ops::{Index, IndexMut};

use super::{Cell, DigitSet, Grid};

/// The digits that each cell of a classic grid may hold. Index it by [`Cell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Candidates(pub(crate) [DigitSet; 81]);

impl Candidates {
    /// Every digit in every cell.
    pub const ALL: Self = Self([DigitSet::ALL; 81]);

    /// The grid of the cells that have one candidate.
    pub(crate) fn singles(&self) -> Grid {
        let digit =
            |bits: u16| (bits.trailing_zeros() as u8 + 1) * u8::from(bits.is_power_of_two());
        Grid(self.0.map(|digits| digit(digits.bits())))
    }
}

impl Default for Candidates {
    fn default() -> Self {
        Self::ALL
    }
}

impl From<&Grid> for Candidates {
    /// A given is its cell's only candidate. Blanks keep all nine: nothing is deduced.
    #[cfg_attr(optimized, inline(always))]
    fn from(grid: &Grid) -> Self {
        // The kernels inline this loop, and it becomes a few vector instructions.
        let mut candidates = Self::ALL;
        for (digits, &value) in candidates.0.iter_mut().zip(&grid.0) {
            *digits = DigitSet::from_bits(if value == 0 { !0 } else { 1 << (value - 1) });
        }
        candidates
    }
}

impl Index<Cell> for Candidates {
    type Output = DigitSet;

    fn index(&self, cell: Cell) -> &DigitSet {
        &self.0[cell.index()]
    }
}

impl IndexMut<Cell> for Candidates {
    fn index_mut(&mut self, cell: Cell) -> &mut DigitSet {
        &mut self.0[cell.index()]
    }
}
