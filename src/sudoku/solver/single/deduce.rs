//! The rounds alone, for a caller that does its own guessing.

use fearless_simd::prelude::*;

use super::cubes::Cubes;
use super::stored::StoredGrid;
use crate::sudoku::solver::backend::{Kernel, Machine};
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
        let mut stored = StoredGrid::BLANK;
        stored.fill(self.0);
        let mut cubes = Cubes::<S>::load(simd, &stored);
        loop {
            let before = cubes.union().checksum();
            if !cubes.settle(&mut 0) {
                return Deduction::Dead;
            } else if cubes.is_full() {
                return Deduction::Solved(cubes.grid());
            }
            // Linking costs as much as a hundred rounds, so go on while any triad loses a digit.
            if cubes.union().checksum().simd_eq(before).all_true() {
                cubes.store(&mut stored);
                return Deduction::Open(stored.candidates());
            }
        }
    }
}
