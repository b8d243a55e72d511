//! The rounds alone, for a caller that does its own guessing.

use fearless_simd::prelude::*;

use super::cells::{Cells, any};
use super::stored::StoredGrid;
use crate::sudoku::solver::backend::{Kernel, Machine};
use crate::sudoku::solver::kernel::three;
use crate::sudoku::{Candidates, Grid};

/// What the rules make of a grid.
pub(crate) enum Deduction {
    Solved(Grid),
    /// There is no solution.
    Dead,
    /// These candidates survive, and it takes a guess to go further.
    Open(Candidates),
}

/// Runs rounds on `grid` until they settle. It never guesses.
pub(crate) fn deduce(grid: &Grid) -> Deduction {
    Machine::best().run(Deduce(grid))
}

struct Deduce<'a>(&'a Grid);

impl Kernel for Deduce<'_> {
    type Output = Deduction;

    #[cfg_attr(optimized, inline(always))]
    fn run<S: Simd>(self, simd: S) -> Deduction {
        let mut cells = Cells::load(simd, &StoredGrid::new(self.0));
        loop {
            let before = cells.rows();
            if !cells.settle(&mut 0) {
                return Deduction::Dead;
            } else if cells.is_full() {
                return Deduction::Solved(cells.grid());
            }
            // Linking costs as much as a hundred rounds, so go on while any triad loses a digit.
            let after = cells.rows();
            if any(three!(|r| after[r] ^ before[r])).simd_eq(0).all_true() {
                return Deduction::Open(cells.store().candidates());
            }
        }
    }
}
