//! A grid in memory, and which lane holds which cell.

use alloc::vec::Vec;

use super::cube::StoredCube;
use super::lanes::coordinates;
use crate::sudoku::solver::kernel::three;
use crate::sudoku::{Candidates, DigitSet, Grid};

/// [`Cubes`](super::cubes::Cubes) in memory.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct StoredGrid(pub(super) [StoredCube; 3]);

impl StoredGrid {
    pub(super) const BLANK: Self = Self([StoredCube([[0; 16]; 3]); 3]);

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
        while at < 9 * 16 {
            let (cube, line, [band, stack]) = (at / 48, at / 16 % 3, coordinates(at % 16));
            let cell = (band * 3 + line) * 9 + stack * 3 + (line + cube) % 3;
            stored.0[cube].0[line][at % 16] = cell as u16;
            at += 1;
        }
        stored
    }

    /// Puts the candidates of each cell in its lane.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn fill(&mut self, Candidates(sets): &Candidates) {
        // A vector at a time, which is short enough for the compiler to unroll into shuffles.
        three!(|cube| three!(|line| {
            let cells = const { &Self::cells() }.0[cube].0[line];
            for (lane, cell) in self.0[cube].0[line].iter_mut().zip(cells) {
                *lane = sets[usize::from(cell)].bits();
            }
        }));
    }

    /// The lane of each cell, in reading order.
    #[cfg_attr(optimized, inline(always))]
    fn by_cell(&self) -> [u16; 81] {
        let mut values = [0; 81];
        // A band at a time, which is short enough for the compiler to unroll into shuffles.
        for (band, values) in values.chunks_exact_mut(27).enumerate() {
            three!(|row| three!(|stack| three!(|column| {
                let cube = &self.0[(3 + column - row) % 3];
                values[row * 9 + stack * 3 + column] = cube.0[row][band * 4 + stack];
            })));
        }
        values
    }

    pub(super) fn candidates(&self) -> Candidates {
        Candidates(self.by_cell().map(DigitSet::from_bits))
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
