//! Searches the matrix of one puzzle after another, all in the same memory.

use super::{MatrixBuilder, with_hidden_windows};
use crate::cover::{Driver, Engine, Statistics};
use crate::sudoku::{Puzzle, Repeat, SolveError};
use crate::{Count, Estimate, Limits, Stop};

/// The exact-cover method of an `AutoSolver`: a matrix builder and the search of what it built.
#[derive(Clone, Debug)]
pub(crate) struct PuzzleSolver {
    builder: MatrixBuilder,
    driver: Driver,
}

impl PuzzleSolver {
    /// A solver that picks its own engine and works on the calling thread.
    pub fn new(limits: Limits) -> Self {
        let mut driver = Driver::default();
        driver.set_limits(limits);
        Self {
            builder: MatrixBuilder::new(),
            driver,
        }
    }

    /// Sets what the searches from here on may use. `threads` is at least 1.
    pub fn configure(&mut self, engine: Engine, threads: usize, limits: Limits) -> &mut Self {
        let settings = self.driver.restart();
        settings.resources.engine = engine;
        settings.resources.threads = threads;
        settings.may_be_quick = true;
        self.set_limits(limits);
        self
    }

    /// Replaces the limits of a search that may be under way.
    pub fn set_limits(&mut self, limits: Limits) {
        self.driver.set_limits(limits);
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

    /// Loads `puzzle` and finds its first solution.
    pub fn solve_any(&mut self, puzzle: &Puzzle) -> Result<Puzzle, SolveError> {
        let mut grid = puzzle.givens_alone();
        let is_solved = self.load(puzzle)?.next_solution(&mut grid)?;
        is_solved.then_some(grid).ok_or(SolveError::NoSolution)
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
        let mut estimate = self.driver.estimate(matrix, samples, seed)?.solutions;
        if estimate.mean == 0.0 {
            estimate.standard_error = f64::INFINITY;
        }
        Ok(estimate)
    }

    /// How many solutions the latest search had found when it ended or was stopped.
    pub fn found(&self) -> Count {
        self.driver.found()
    }

    /// The work that the latest search did.
    pub fn statistics(&self) -> Statistics {
        self.driver.statistics()
    }
}
