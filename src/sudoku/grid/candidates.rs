//! Pencil marks for a classic grid.

use core::ops::{Index, IndexMut};

use super::{Cell, DigitSet, Grid};

/// The digits that each cell of a classic grid may hold. Index it by [`Cell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Candidates([DigitSet; 81]);

impl Candidates {
    /// Every digit in every cell.
    pub const ALL: Self = Self([DigitSet::ALL; 81]);

    /// The grid of the cells that have one candidate.
    pub(crate) fn singles(&self) -> Grid {
        let digit =
            |bits: u16| (bits.trailing_zeros() as u8 + 1) * u8::from(bits.is_power_of_two());
        Grid(self.0.map(|digits| digit(digits.bits())))
    }

    /// The bits of the [`DigitSet`] of the cell at `index`.
    pub(crate) fn bits(&self, index: usize) -> u16 {
        self.0[index].bits()
    }
}

impl Default for Candidates {
    fn default() -> Self {
        Self::ALL
    }
}

impl From<&Grid> for Candidates {
    /// A given is its cell's only candidate. Blanks keep all nine: nothing is deduced.
    fn from(grid: &Grid) -> Self {
        let mut candidates = Self::ALL;
        for (cell, digit) in grid.givens() {
            candidates[cell] = digit.into();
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
