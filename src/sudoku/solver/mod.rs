//! The solver for classic grids. [`kernel`] explains the algorithm.

mod backend;
mod batch;
mod error;
mod kernel;
mod limited;
mod links;
mod single;

use alloc::vec;
use alloc::vec::Vec;
use core::iter::FusedIterator;

pub use self::backend::Backend;
use self::backend::Machine;
use self::batch::{Jobs, Starts};
pub use self::error::SolveError;
use self::kernel::Start;
pub use self::kernel::Statistics;
pub use self::limited::LimitedSolver;
pub(crate) use self::links::ClassicLinks;
use self::single::Search;
pub(super) use self::single::{Deduction, deduce};
use super::{Candidates, Cell, Digit, Grid};
use crate::threads;

/// Solves classic 9x9 grids, one at a time or in batches, on the fastest [`Backend`] at hand.
///
/// A solver keeps its working memory, so reuse it. A batch is several times faster than the same
/// grids one by one. [`within`](Self::within) holds a call to [`Limits`](crate::Limits).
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
    #[must_use]
    pub fn new() -> Self {
        Self::on(Machine::best())
    }

    /// A solver that uses `backend`, if this processor has it.
    #[must_use]
    pub fn with_backend(backend: Backend) -> Option<Self> {
        Machine::with(backend).map(Self::on)
    }

    fn on(machine: Machine) -> Self {
        Self {
            threads: 1,
            search: Search::new(machine),
        }
    }

    /// Spreads batches over `threads` threads; 0 means one for each core.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads::resolve(threads);
        self
    }

    /// The vector instructions in use.
    #[must_use]
    pub fn backend(&self) -> Backend {
        self.search.machine().backend()
    }

    /// The work done since the solver was made.
    #[must_use]
    pub fn statistics(&self) -> Statistics {
        self.search.statistics
    }

    /// The one solution of `grid`.
    ///
    /// # Errors
    ///
    /// Unless there is exactly one.
    pub fn solve(&mut self, grid: &Grid) -> Result<Grid, SolveError> {
        first(grid, 2, &mut self.search).map_err(|error| error.or_clash(grid))
    }

    /// The one solution that keeps to `candidates`.
    ///
    /// # Errors
    ///
    /// Unless there is exactly one.
    pub fn solve_candidates(&mut self, candidates: &Candidates) -> Result<Grid, SolveError> {
        first(candidates, 2, &mut self.search)
    }

    /// The first of the [`solutions`](Self::solutions) of `grid`, whether or not there are others.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn solve_any(&mut self, grid: &Grid) -> Result<Grid, SolveError> {
        first(grid, 1, &mut self.search).map_err(|error| error.or_clash(grid))
    }

    /// Every solution of `grid`, lazily, in an order that does not depend on the machine.
    #[must_use]
    pub fn solutions(&self, grid: &Grid) -> Solutions {
        let mut search = Search::new(self.search.machine());
        search.begin(grid);
        Solutions(search)
    }

    /// The number of solutions of `grid`, or `limit` if it has that many or more.
    ///
    /// This visits every solution. [`census`](super::census) counts billions without doing so.
    pub fn count_up_to(&mut self, grid: &Grid, limit: u64) -> u64 {
        self.search.begin(grid);
        let found = self.search.advance(limit.min(batch::MANY_SOLUTIONS));
        if found < batch::MANY_SOLUTIONS || found == limit {
            return found;
        }
        count(Starts::Grids(&[*grid]), limit, &mut self.search)[0]
    }

    /// [`solve`](Self::solve) for each of `grids`, in order.
    pub fn solve_batch(&mut self, grids: &[Grid]) -> Vec<Result<Grid, SolveError>> {
        let mut answers = vec![Err(SolveError::NoSolution); grids.len()];
        let size = self.share(grids.len());
        let parts = grids.chunks(size).zip(answers.chunks_mut(size));
        self.spread(parts, |(grids, answers), search| {
            batch::run(&mut Jobs::new(Starts::Grids(grids), 2, answers), search);
            for (answer, grid) in answers.iter_mut().zip(grids) {
                if let (Err(error), None) = (answer, search.stop) {
                    *error = error.or_clash(grid);
                }
            }
        });
        answers
    }

    /// [`solve_any`](Self::solve_any) for each of `grids`, in order.
    pub fn solve_any_batch(&mut self, grids: &[Grid]) -> Vec<Result<Grid, SolveError>> {
        let mut answers = self.solve_batch(grids);
        let size = self.share(grids.len());
        let parts = grids.chunks(size).zip(answers.chunks_mut(size));
        // Which solution the lanes meet first depends on the rest of the batch, so ask again.
        self.spread(parts, |(grids, answers), search| {
            for (answer, grid) in answers.iter_mut().zip(grids) {
                if *answer == Err(SolveError::MultipleSolutions) {
                    *answer = first(grid, 1, search);
                }
            }
        });
        answers
    }

    /// [`count_up_to`](Self::count_up_to) for each of `grids`, in order.
    pub fn count_up_to_batch(&mut self, grids: &[Grid], limit: u64) -> Vec<u64> {
        if let [grid] = grids {
            return vec![self.count_up_to(grid, limit)];
        }
        let parts = grids.chunks(self.share(grids.len()));
        self.spread(parts, |grids, search| {
            count(Starts::Grids(grids), limit, search)
        })
        .concat()
    }

    /// For each grid, whether it has a solution without that digit in that cell. On one thread.
    pub(crate) fn solvable_without(&mut self, starts: &[(Grid, Cell, Digit)]) -> Vec<bool> {
        let counts = count(Starts::Without(starts), 1, &mut self.search);
        counts.into_iter().map(|count| count > 0).collect()
    }

    /// How many of `grids` to hand a thread at a time: enough to fill the lanes many times over,
    /// yet few enough to even out the threads.
    fn share(&self, grids: usize) -> usize {
        match self.threads {
            1 => grids.max(1),
            threads => grids
                .div_ceil(threads * grids.div_ceil(threads * 8192).max(1))
                .max(1),
        }
    }

    /// Does `work` on each of `parts`, over the solver's threads. The parts share the step budget.
    fn spread<P: Send, R: Send>(
        &mut self,
        parts: impl Iterator<Item = P>,
        work: impl Fn(P, &mut Search) -> R + Send + Sync,
    ) -> Vec<R> {
        let machine = self.search.machine();
        let (parts, limits) = (Vec::from_iter(parts), &self.search.limits);
        let steps = limits.step_budget().div_ceil(parts.len().max(1) as u64);
        let done = threads::map(self.threads, parts, |part| {
            let mut search = Search::new(machine);
            search.replace_limits(limits.clone().steps(steps));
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

/// Looks for `limit` solutions, and succeeds if it finds one.
fn first(start: &impl Start, limit: u64, search: &mut Search) -> Result<Grid, SolveError> {
    search.begin(start);
    match search.advance(limit) {
        0 => Err(SolveError::NoSolution),
        1 => Ok(search.solution()),
        _ => Err(SolveError::MultipleSolutions),
    }
}

fn count(starts: Starts<'_>, limit: u64, search: &mut Search) -> Vec<u64> {
    let mut jobs = Jobs::new(starts, limit, &mut []);
    batch::run(&mut jobs, search);
    jobs.counts().collect()
}

/// The solutions of a grid, from [`Solver::solutions`].
#[derive(Clone, Debug)]
pub struct Solutions(Search);

impl Iterator for Solutions {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        (self.0.advance(1) == 1).then(|| self.0.solution())
    }
}

impl FusedIterator for Solutions {}
