//! The calls of [`Solver`], held to limits.

use alloc::vec::Vec;

use super::{SolveError, Solver, Start};
use crate::sudoku::{Candidates, Grid};
use crate::{Limits, Stop};

impl Solver {
    /// This solver, for calls that keep within `limits`. A step is a guess.
    ///
    /// ```
    /// use quadrille::sudoku::{Grid, Solver};
    /// use quadrille::{Limits, Stop};
    ///
    /// let (mut solver, limits) = (Solver::new(), Limits::new().steps(10_000));
    /// assert_eq!(solver.within(&limits).count_up_to(&Grid::EMPTY, 100), Ok(100));
    /// assert_eq!(solver.within(&limits).count_up_to(&Grid::EMPTY, u64::MAX), Err(Stop::Steps));
    /// ```
    pub fn within<'a>(&'a mut self, limits: &'a Limits) -> LimitedSolver<'a> {
        LimitedSolver {
            solver: self,
            limits,
        }
    }

    /// Begins a listing, which lasts until the next call through [`within`](Self::within).
    pub(crate) fn list(&mut self, start: &impl Start, limits: &Limits) {
        self.search.replace_limits(limits.clone());
        self.search.begin(start);
    }

    /// The next solution of the listing, or the limit that the search for it reached.
    #[inline]
    pub(crate) fn next_listed(&mut self) -> Result<Option<Grid>, Stop> {
        self.search.renew_budget();
        match self.search.advance(1) {
            0 => self.search.stop.map_or(Ok(None), Err),
            _ => Ok(Some(self.search.solution())),
        }
    }
}

/// A [`Solver`] and its [`Limits`], from [`Solver::within`].
///
/// Each call gives what the solver's own gives, or else the limit that it reached. Each has the
/// whole step budget, and a batch is one call.
#[derive(Debug)]
#[must_use]
pub struct LimitedSolver<'a> {
    solver: &'a mut Solver,
    limits: &'a Limits,
}

type Solved = Result<Grid, SolveError>;

#[expect(clippy::missing_errors_doc, reason = "the type says it once for all")]
impl LimitedSolver<'_> {
    /// [`Solver::solve`], within the limits.
    pub fn solve(&mut self, grid: &Grid) -> Result<Solved, Stop> {
        self.run(|solver| solver.solve(grid))
    }

    /// [`Solver::solve_candidates`], within the limits.
    pub fn solve_candidates(&mut self, candidates: &Candidates) -> Result<Solved, Stop> {
        self.run(|solver| solver.solve_candidates(candidates))
    }

    /// [`Solver::solve_any`], within the limits.
    pub fn solve_any(&mut self, grid: &Grid) -> Result<Solved, Stop> {
        self.run(|solver| solver.solve_any(grid))
    }

    /// [`Solver::count_up_to`], within the limits.
    pub fn count_up_to(&mut self, grid: &Grid, limit: u64) -> Result<u64, Stop> {
        self.run(|solver| solver.count_up_to(grid, limit))
    }

    /// [`Solver::solve_batch`], within the limits.
    pub fn solve_batch(&mut self, grids: &[Grid]) -> Result<Vec<Solved>, Stop> {
        self.run(|solver| solver.solve_batch(grids))
    }

    /// [`Solver::solve_any_batch`], within the limits.
    pub fn solve_any_batch(&mut self, grids: &[Grid]) -> Result<Vec<Solved>, Stop> {
        self.run(|solver| solver.solve_any_batch(grids))
    }

    /// [`Solver::count_up_to_batch`], within the limits.
    pub fn count_up_to_batch(&mut self, grids: &[Grid], limit: u64) -> Result<Vec<u64>, Stop> {
        self.run(|solver| solver.count_up_to_batch(grids, limit))
    }

    /// A search that is stopped returns as if it had finished, so its result is thrown away here.
    fn run<T>(&mut self, call: impl FnOnce(&mut Solver) -> T) -> Result<T, Stop> {
        self.solver.search.replace_limits(self.limits.clone());
        let result = call(self.solver);
        let stop = self.solver.search.replace_limits(Limits::new());
        stop.map_or(Ok(result), Err)
    }
}
