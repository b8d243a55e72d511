//! Pencil marks for a classic grid.

use core::ops::{Index, IndexMut};

use super::{Cell, DigitSet, Grid};

/// The digits that each cell of a classic grid may hold. Index it by [`Cell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Candidates([DigitSet; 81]);

impl Candidates {
    /// Every digit in every cell.
    pub const ALL: Self = Self([DigitSet::ALL; 81]);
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
