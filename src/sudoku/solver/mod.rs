//! The solver for classic grids. [`kernel`] explains the algorithm.

mod backend;
mod batch;
mod error;
mod kernel;
mod single;

use alloc::vec::Vec;
use core::iter::FusedIterator;

pub use self::backend::Backend;
use self::backend::Machine;
use self::batch::Jobs;
pub(crate) use self::error::HouseName;
pub use self::error::{Repeat, SolveError};
pub use self::kernel::KernelStatistics;
use self::single::Search;
use super::{Candidates, Cell, Digit, Grid};
use crate::{Limits, Stop, threads};

/// Solves classic 9x9 grids, one at a time or in batches, on the fastest [`Backend`] at hand.
///
/// A solver keeps its working memory, so reuse it. A batch is several times faster than the same
/// grids one by one.
///
/// ```
/// use quadrille::sudoku::{Grid, SolveError, Solver};
///
/// let line = "...3..8..64.8...5.875.....15...7.2.6....9....2.9.8...54.....769.2...8.13..7..5...";
/// let grid: Grid = line.parse()?;
/// let mut solver = Solver::new();
/// let solution = solver.solve(&grid)?;
/// assert!(solution.to_string().starts_with("192356847"));
///
/// let answers = solver.solve_batch(&[grid, Grid::EMPTY]);
/// assert_eq!(answers, [Ok(solution), Err(SolveError::MultipleSolutions)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    threads: usize,
    search: Search,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver that works on the calling thread.
    pub fn new() -> Self {
        let search = Search::default();
        Self { threads: 1, search }
    }

    /// A solver that uses `backend`, if this processor has it.
    #[must_use]
    pub fn with_backend(backend: Backend) -> Option<Self> {
        let mut solver = Self::new();
        solver.search.machine = Machine::with(backend)?;
        Some(solver)
    }

    /// Spreads batches over `threads` threads; 0 means one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads::resolve(threads);
        self
    }

    /// Keeps within `limits`. A step is a guess, and each call has the whole step budget. A batch
    /// is one call: if it reaches a limit, that is the answer for all its grids.
    ///
    /// ```
    /// use quadrille::sudoku::{Grid, Solver};
    /// use quadrille::{Limits, Stop};
    ///
    /// let mut solver = Solver::new().limits(Limits::new().steps(10_000));
    /// assert_eq!(solver.count_up_to(&Grid::EMPTY, 100), Ok(100));
    /// assert_eq!(solver.count_up_to(&Grid::EMPTY, u64::MAX), Err(Stop::Steps));
    /// ```
    pub fn limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// A new solver with the same backend and threads, and these [`limits`](Self::limits).
    pub fn within(&self, limits: &Limits) -> Self {
        let search = self.search.sibling(limits.clone());
        Self { search, ..*self }
    }

    /// Replaces the limits.
    pub fn set_limits(&mut self, limits: Limits) {
        self.search.limits = limits;
    }

    /// Has the dancing links take every branch of later searches, as they do for
    /// [`fill_frame`](crate::fill_frame), or gives that work back to the kernels.
    pub(crate) fn on_links(mut self, is_on_links: bool) -> Self {
        self.search.is_on_links = is_on_links;
        self
    }

    /// The vector instructions in use.
    #[must_use]
    pub fn backend(&self) -> Backend {
        self.search.machine.backend
    }

    /// The work done since the solver was made.
    #[must_use]
    pub fn statistics(&self) -> KernelStatistics {
        self.search.statistics
    }

    /// The one solution of `grid`.
    ///
    /// # Errors
    ///
    /// Unless it is found to have exactly one.
    pub fn solve(&mut self, grid: &Grid) -> Result<Grid, SolveError> {
        self.first(grid, 2).map_err(|error| error.or_clash(grid))
    }

    /// The one solution that keeps to `candidates`.
    ///
    /// # Errors
    ///
    /// Unless it is found to have exactly one.
    pub fn solve_candidates(&mut self, candidates: &Candidates) -> Result<Grid, SolveError> {
        self.first(*candidates, 2)
    }

    /// The first of the [`solutions`](Self::solutions) of `grid`, whether or not there are others.
    ///
    /// # Errors
    ///
    /// If none is found.
    pub fn solve_any(&mut self, grid: &Grid) -> Result<Grid, SolveError> {
        self.first(grid, 1).map_err(|error| error.or_clash(grid))
    }

    /// Every solution of `grid`, lazily, in an order that does not depend on the machine.
    ///
    /// The search for each solution has the whole step budget. A limit that is reached is the last item.
    pub fn solutions(
        &self,
        grid: &Grid,
    ) -> impl FusedIterator<Item = Result<Grid, Stop>> + Clone + use<> {
        let mut solver = self.within(&self.search.limits);
        solver.list(grid);
        core::iter::from_fn(move || match solver.search.stop {
            None => solver.next_listed().transpose(),
            Some(_) => None,
        })
        .fuse()
    }

    /// The number of solutions of `grid`, or `limit` if it has that many or more.
    ///
    /// This visits every solution. The module `census` counts billions without doing so.
    ///
    /// # Errors
    ///
    /// The limit on work or time that was reached.
    pub fn count_up_to(&mut self, grid: &Grid, limit: u64) -> Result<u64, Stop> {
        self.search.renew_budget();
        self.search.begin(grid);
        let found = self.search.advance(limit.min(batch::MANY_SOLUTIONS));
        if found < batch::MANY_SOLUTIONS || found == limit {
            return self.search.unless_stopped(found);
        }
        let counts = batch::run(Jobs::new(&[*grid], limit), &mut self.search);
        self.search.unless_stopped(counts).map(|counts| counts[0])
    }

    /// [`solve`](Self::solve) for each of `grids`, in order.
    pub fn solve_batch(&mut self, grids: &[Grid]) -> Vec<Result<Grid, SolveError>> {
        self.answer_batch(grids, false)
    }

    /// [`solve_any`](Self::solve_any) for each of `grids`, in order.
    pub fn solve_any_batch(&mut self, grids: &[Grid]) -> Vec<Result<Grid, SolveError>> {
        self.answer_batch(grids, true)
    }

    /// [`count_up_to`](Self::count_up_to) for each of `grids`, in order.
    ///
    /// # Errors
    ///
    /// The limit on work or time that was reached.
    pub fn count_up_to_batch(&mut self, grids: &[Grid], limit: u64) -> Result<Vec<u64>, Stop> {
        if let [grid] = grids {
            return Ok(vec![self.count_up_to(grid, limit)?]);
        }
        let parts = grids.chunks(self.share(grids.len()));
        let counts = self.spread(parts, |grids, search| {
            batch::run(Jobs::new(grids, limit), search)
        });
        self.search.unless_stopped(counts.concat())
    }

    /// Begins a listing for [`next_listed`](Self::next_listed), which any other call ends.
    pub(crate) fn list(&mut self, start: impl Into<Candidates>) {
        self.search.begin(start);
    }

    /// The next solution of the listing, or the limit that the search for it reached.
    #[inline]
    pub(crate) fn next_listed(&mut self) -> Result<Option<Grid>, Stop> {
        self.search.renew_budget();
        let solution = (self.search.advance(1) == 1).then(|| self.search.solution());
        self.search.unless_stopped(solution)
    }

    /// For each grid, whether it has a solution without that digit in that cell. This works on one
    /// thread, and is only for a solver without limits.
    pub(crate) fn solvable_without(&mut self, starts: &[(Grid, Cell, Digit)]) -> Vec<bool> {
        let split = |&(grid, cell, digit)| (grid, (cell, digit));
        let (grids, struck): (Vec<_>, Vec<_>) = starts.iter().map(split).unzip();
        let mut jobs = Jobs::new(&grids, 1);
        jobs.struck = &struck;
        let counts = batch::run(jobs, &mut self.search);
        debug_assert_eq!(self.search.stop, None);
        counts.into_iter().map(|count| count > 0).collect()
    }

    /// A call that looks for `limit` solutions, and succeeds if it finds one.
    fn first(&mut self, start: impl Into<Candidates>, limit: u64) -> Result<Grid, SolveError> {
        self.search.renew_budget();
        self.search.first(start, limit)
    }

    /// Solves each of `grids`. One with several solutions is an error, unless `any` will do.
    fn answer_batch(&mut self, grids: &[Grid], any: bool) -> Vec<Result<Grid, SolveError>> {
        let mut answers = vec![Err(SolveError::NoSolution); grids.len()];
        let size = self.share(grids.len());
        let parts = grids.chunks(size).zip(answers.chunks_mut(size));
        self.spread(parts, |(grids, answers), search| {
            let mut jobs = Jobs::new(grids, 2);
            jobs.answers = answers;
            batch::run(jobs, search);
            for (answer, grid) in answers.iter_mut().zip(grids) {
                match answer {
                    _ if search.stop.is_some() => break,
                    // Which solution the lanes meet first depends on the rest of the batch, so ask again.
                    Err(SolveError::MultipleSolutions) if any => *answer = search.first(grid, 1),
                    Err(error) => *error = error.or_clash(grid),
                    Ok(_) => {}
                }
            }
        });
        // A batch that was stopped does not know which of its answers are final, so none is kept.
        if let Some(stop) = self.search.stop {
            answers.fill(Err(stop.into()));
        }
        answers
    }

    /// How many of `grids` to hand a thread at a time: enough to fill the lanes many times over,
    /// yet few enough to even out the threads.
    fn share(&self, grids: usize) -> usize {
        let parts = match self.threads {
            1 => 1,
            threads => threads * grids.div_ceil(threads * 8192).max(1),
        };
        grids.div_ceil(parts).max(1)
    }

    /// A call that does `work` on each of `parts`, over the solver's threads. The parts share the step budget.
    fn spread<P: Send, R: Send>(
        &mut self,
        parts: impl Iterator<Item = P>,
        work: impl Fn(P, &mut Search) -> R + Send + Sync,
    ) -> Vec<R> {
        self.search.renew_budget();
        let parts = Vec::from_iter(parts);
        let limits = &self.search.limits;
        let steps = limits.step_budget().div_ceil(parts.len().max(1) as u64);
        let done = threads::map(self.threads, parts, |part| {
            let mut search = self.search.sibling(limits.clone().steps(steps));
            (work(part, &mut search), search.statistics, search.stop)
        });
        let results = done.into_iter().map(|(result, statistics, stop)| {
            self.search.stop = self.search.stop.or(stop);
            self.search.statistics.guesses += statistics.guesses;
            self.search.statistics.rounds += statistics.rounds;
            result
        });
        results.collect()
    }
}
