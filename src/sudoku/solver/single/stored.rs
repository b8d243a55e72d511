//! A grid in memory, and which lane holds which cell.

use alloc::vec::Vec;

use super::cube::{LANES, StoredCube};
use super::lanes::{coordinates, lane};
use crate::sudoku::solver::kernel::Start;
use crate::sudoku::{Candidates, Cell, DigitSet, Grid};

/// [`Cubes`](super::cubes::Cubes) in memory.
#[derive(Clone, Copy, Debug)]
pub(super) struct StoredGrid(pub(super) [StoredCube; 3]);

/// The cube and lane that hold each cell of the first band.
const fn positions() -> [(usize, usize); 27] {
    let mut positions = [(0, 0); 27];
    let mut cell = 0;
    while cell < 27 {
        let (row, column) = (cell / 9, cell % 9);
        positions[cell] = ((9 + column - row) % 3, lane([0, column / 3, row]));
        cell += 1;
    }
    positions
}

impl StoredGrid {
    pub(super) const BLANK: Self = Self([StoredCube([0; LANES]); 3]);

    /// A new grid on `stack`, to fill in place: a copy of a grid just stored would wait on the stores.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn push_blank(stack: &mut Vec<Self>) -> &mut Self {
        let top = stack.len();
        stack.push(Self::BLANK);
        &mut stack[top]
    }

    /// The index of the cell that each lane holds.
    pub(super) const fn cells() -> Self {
        let mut stored = Self::BLANK;
        let mut at = 0;
        while at < 3 * LANES {
            let (cube, lane) = (at / LANES, at % LANES);
            let [band, stack, line] = coordinates(lane);
            stored.0[cube].0[lane] = ((band * 3 + line) * 9 + stack * 3 + (line + cube) % 3) as u16;
            at += 1;
        }
        stored
    }

    /// Puts the candidates of each cell of `start` in its lane.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn fill(&mut self, start: &impl Start) {
        let sets = start.sets();
        for (stored, cells) in self.0.iter_mut().zip(const { &Self::cells().0 }) {
            for lane in 0..LANES {
                stored.0[lane] = sets[usize::from(cells.0[lane])];
            }
        }
    }

    /// The lane of each cell, in reading order.
    #[cfg_attr(optimized, inline(always))]
    fn by_cell(&self) -> [u16; 81] {
        let mut values = [0; 81];
        // A band at a time, which is short enough for the compiler to unroll into shuffles.
        for (band, values) in values.chunks_exact_mut(27).enumerate() {
            for (value, &(cube, lane)) in values.iter_mut().zip(const { &positions() }) {
                *value = self.0[cube].0[lane + self::lane([band, 0, 0])];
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
