//! The solver for puzzles of any shape.

use super::MatrixBuilder;
use crate::cover::{Driver, Engine, Statistics, TreeEstimate};
use crate::sudoku::{Puzzle, PuzzleError, Shape};
use crate::{Count, Limits, Stop, threads};

/// Why a search of a [`Puzzle`] has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolvePuzzleError {
    /// The puzzle is faulty: two givens clash.
    #[error(transparent)]
    Invalid(#[from] PuzzleError),
    /// The givens do not clash, yet nothing completes them.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// More than one grid completes the givens.
    #[error("the puzzle has more than one solution")]
    MultipleSolutions,
    /// A limit was reached before the answer was known.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// Solves and counts puzzles of any shape, pencil marks included, by exact cover.
///
/// Keep one for many puzzles: it reuses its memory, and nothing else carries over. An
/// [`AutoSolver`](crate::sudoku::AutoSolver) has the same calls, and is much faster on classic grids.
///
/// ```
/// use quadrille::sudoku::matrix::PuzzleSolver;
/// use quadrille::sudoku::{Puzzle, Shape};
///
/// let empty = Puzzle::new(Shape::with_side(4)?, vec![0; 16])?;
/// assert_eq!(PuzzleSolver::new().count(&empty)?, 288);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct PuzzleSolver {
    builder: MatrixBuilder,
    driver: Driver,
}

impl Default for PuzzleSolver {
    fn default() -> Self {
        Self::new()
    }
}

impl PuzzleSolver {
    /// A solver that picks its own engine and works on the calling thread, without limits.
    pub fn new() -> Self {
        Self {
            builder: MatrixBuilder::new(&Shape::classic()),
            driver: Driver::default(),
        }
    }

    /// Uses `engine`.
    pub fn engine(mut self, engine: Engine) -> Self {
        self.driver.restart().resources.engine = engine;
        self
    }

    /// Spreads the search of one hard puzzle over `threads` threads; 0 means one for each core.
    ///
    /// Only on one thread, the default, are the order of solutions and the steps taken the same
    /// each time.
    pub fn threads(mut self, threads: usize) -> Self {
        self.driver.restart().resources.threads = threads::resolve(threads);
        self
    }

    /// Keeps within `limits`. The search for each solution, or count, has the whole step budget.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Replaces the limits.
    pub fn set_limits(&mut self, limits: Limits) {
        self.driver.set_limits(limits);
    }

    /// The one solution of `puzzle`.
    ///
    /// # Errors
    ///
    /// Unless it is found to have exactly one.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Puzzle, SolvePuzzleError> {
        let solution = self.solve_any(puzzle)?;
        match self.driver.next_solution(&self.builder.problem.matrix)? {
            None => Ok(solution),
            Some(_) => Err(SolvePuzzleError::MultipleSolutions),
        }
    }

    /// Some solution of `puzzle`, whether or not there are others.
    ///
    /// # Errors
    ///
    /// If none is found.
    pub fn solve_any(&mut self, puzzle: &Puzzle) -> Result<Puzzle, SolvePuzzleError> {
        self.load(puzzle)?;
        self.next_solution(puzzle)?
            .ok_or(SolvePuzzleError::NoSolution)
    }

    /// Every solution of `puzzle`, lazily. A limit that is reached is the last element.
    ///
    /// # Errors
    ///
    /// If two givens clash.
    pub fn solutions(
        &mut self,
        puzzle: &Puzzle,
    ) -> Result<impl Iterator<Item = Result<Puzzle, Stop>>, PuzzleError> {
        self.load(puzzle)?;
        Ok(crate::cover::until_stopped(move || {
            self.next_solution(puzzle)
        }))
    }

    /// [`solutions`](Self::solutions), as an iterator that owns the solver and the puzzle.
    pub(crate) fn into_solutions(
        mut self,
        puzzle: Puzzle,
    ) -> Result<impl Iterator<Item = Result<Puzzle, Stop>>, PuzzleError> {
        self.load(&puzzle)?;
        Ok(crate::cover::until_stopped(move || {
            self.next_solution(&puzzle)
        }))
    }

    /// The number of solutions of `puzzle`.
    ///
    /// # Errors
    ///
    /// If two givens clash, or a limit is reached.
    pub fn count(&mut self, puzzle: &Puzzle) -> Result<Count, SolvePuzzleError> {
        self.load(puzzle)?;
        Ok(self.driver.count(&self.builder.problem.matrix)?)
    }

    /// The number of solutions of `puzzle`, or `limit` if it has that many or more.
    ///
    /// # Errors
    ///
    /// If two givens clash, or a limit on work or time is reached.
    pub fn count_up_to(&mut self, puzzle: &Puzzle, limit: u64) -> Result<u64, SolvePuzzleError> {
        self.load(puzzle)?;
        Ok(self
            .driver
            .count_up_to(&self.builder.problem.matrix, limit)?)
    }

    /// Estimates the solutions of `puzzle` as [`Search::estimate`](crate::cover::Search::estimate)
    /// does.
    ///
    /// # Errors
    ///
    /// If two givens clash, or a limit is reached.
    pub fn estimate(
        &mut self,
        puzzle: &Puzzle,
        samples: u64,
        seed: u64,
    ) -> Result<TreeEstimate, SolvePuzzleError> {
        self.load(puzzle)?;
        Ok(self
            .driver
            .estimate(&self.builder.problem.matrix, samples, seed)?)
    }

    /// How many solutions the latest search had found when it ended or was stopped.
    #[must_use]
    pub fn found(&self) -> Count {
        self.driver.found()
    }

    /// The work that the latest search did.
    #[must_use]
    pub fn statistics(&self) -> Statistics {
        self.driver.statistics()
    }

    fn load(&mut self, puzzle: &Puzzle) -> Result<(), PuzzleError> {
        self.driver.restart();
        if self.builder.shape != *puzzle.shape() {
            self.builder = MatrixBuilder::new(puzzle.shape());
        }
        self.builder.load(puzzle)
    }

    fn next_solution(&mut self, puzzle: &Puzzle) -> Result<Option<Puzzle>, Stop> {
        let solution = self.driver.next_solution(&self.builder.problem.matrix)?;
        Ok(solution.map(|solution| {
            let mut values = puzzle.values().to_vec();
            self.builder.place(solution, &mut values);
            Puzzle::new(puzzle.shape().clone(), values).expect("placements are in range")
        }))
    }
}
