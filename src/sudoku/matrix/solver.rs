//! Searches the matrix of one puzzle after another, all in the same memory.

use super::{MatrixBuilder, with_hidden_windows};
use crate::cover::{Driver, Engine};
use crate::sudoku::{Puzzle, Repeat};
use crate::{Count, Estimate, Limits, Stop};

/// The exact-cover method of an `AutoSolver`: a matrix builder and the search of what it built.
#[derive(Clone, Debug, Default)]
pub(crate) struct PuzzleSolver {
    builder: MatrixBuilder,
    pub driver: Driver,
}

impl PuzzleSolver {
    /// Sets what the searches from here on may use. `threads` is at least 1.
    pub fn configure(&mut self, engine: Engine, threads: usize, limits: Limits) -> &mut Self {
        let resources = &mut self.driver.restart().resources;
        resources.engine = engine;
        resources.threads = threads;
        self.driver.meter.set_limits(limits);
        self
    }

    /// Builds the matrix of `puzzle`, which the questions below are then about.
    pub fn load(&mut self, puzzle: &Puzzle) -> Result<&mut Self, Repeat> {
        self.driver.restart();
        self.builder
            .load(puzzle, &with_hidden_windows(puzzle.shape()))?;
        Ok(self)
    }

    /// Writes the next solution over `grid`, which has the givens. False if there is no other.
    pub fn next_solution(&mut self, grid: &mut Puzzle) -> Result<bool, Stop> {
        let solution = self.driver.next_solution(&self.builder.problem.matrix)?;
        for option in solution.unwrap_or_default() {
            grid.place(self.builder.problem.options[option.index()]);
        }
        Ok(solution.is_some())
    }

    /// Counts all the solutions, or with a `limit` at most that many.
    pub fn count(&mut self, limit: Option<u64>) -> Result<Count, Stop> {
        let matrix = &self.builder.problem.matrix;
        match limit {
            Some(limit) => self.driver.count_up_to(matrix, limit).map(Count::from),
            None => self.driver.count(matrix),
        }
    }

    /// Estimates the number of solutions from random paths of the search. If no path found a
    /// solution, that proves nothing, so the error is infinite.
    pub fn estimate(&mut self, samples: u64, seed: u64) -> Result<Estimate, Stop> {
        let matrix = &self.builder.problem.matrix;
        Ok(self.driver.estimate(matrix, samples, seed)?.solutions)
    }
}
