//! A grid in memory, and which lane holds which cell.

use super::boxes::{box_of, lane_of};
use crate::sudoku::solver::kernel::{Start, three};
use crate::sudoku::{Candidates, Cell, DigitSet, Grid};

/// [`Cells`](super::cells::Cells) in memory.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct StoredGrid(pub(super) [[[u16; 16]; 3]; 3]);

impl StoredGrid {
    pub(super) const BLANK: Self = Self([[[0; 16]; 3]; 3]);

    /// The index of the cell that each lane holds.
    pub(super) const CELLS: Self = Self(three!(|row| three!(|column| {
        let (mut cells, mut lane) = ([0; 16], 0);
        while lane < 16 {
            let (band, stack) = box_of(lane);
            cells[lane] = ((band * 3 + row) * 9 + stack * 3 + column) as u16;
            lane += 1;
        }
        cells
    })));

    /// Puts the candidates of each cell of `start` in its lanes.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new(start: &impl Start) -> Self {
        let (sets, mut stored) = (start.sets(), Self::CELLS);
        three!(|r| three!(|c| for lane in &mut stored.0[r][c] {
            *lane = sets[usize::from(*lane)];
        }));
        stored
    }

    /// The value of each cell, in reading order.
    #[cfg_attr(optimized, inline(always))]
    fn by_cell(&self) -> [u16; 81] {
        let mut values = [0; 81];
        // A band at a time, which is short enough for the compiler to unroll into shuffles.
        for (band, values) in values.chunks_exact_mut(27).enumerate() {
            for (nth, value) in values.iter_mut().enumerate() {
                *value = self.0[nth / 9][nth % 3][lane_of(band, nth / 3 % 3)];
            }
        }
        values
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn candidates(&self) -> Candidates {
        let mut candidates = Candidates::ALL;
        for (cell, bits) in Cell::all().zip(self.by_cell()) {
            candidates[cell] = DigitSet::from_bits(bits);
        }
        candidates
    }

    /// The grid, if each lane holds a digit rather than a set.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn grid(&self) -> Grid {
        let mut grid = Grid::EMPTY;
        for (value, digit) in grid.0.iter_mut().zip(&self.by_cell()) {
            *value = *digit as u8;
        }
        grid
    }
}
