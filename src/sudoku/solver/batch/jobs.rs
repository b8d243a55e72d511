//! The grids of a batch, and what has been found for each.

use alloc::vec::Vec;

use fearless_simd::Simd;

use super::MANY_SOLUTIONS;
use super::packed::Packed;
use crate::sudoku::solver::backend::on_backend;
use crate::sudoku::solver::single::Search;
use crate::sudoku::{Candidates, Cell, Digit, Grid, SolveError};

/// The search of one grid, named by its index in the batch. Several lanes may share it.
#[derive(Clone, Copy, Default)]
pub(super) struct Job(usize);

/// Lanes guess by a fixed rule, which on a rare sparse grid meets millions of dead ends. After this
/// many, plus [`DEAD_ENDS_PER_SOLUTION`] for each solution, the grid starts over in the single
/// kernel, and so comes to the links, which learn from them.
const DEAD_ENDS: i32 = 4096;
const DEAD_ENDS_PER_SOLUTION: i32 = 16;
/// Caps the allowance, so that it cannot overflow.
const MOST_CREDIT: i32 = 1 << 20;

#[derive(Clone, Copy)]
struct JobProgress {
    solutions: u64,
    /// The dead ends that the lanes may still meet; below zero once they have given up.
    credit: i32,
}

/// A batch in progress.
#[derive(Default)]
pub(crate) struct Jobs<'a> {
    grids: &'a [Grid],
    /// Empty, or for each grid a digit that one of its cells may not hold.
    pub(crate) struck: &'a [(Cell, Digit)],
    /// The most solutions to look for in each job.
    pub(super) limit: u64,
    /// For each job that has begun.
    progress: Vec<JobProgress>,
    /// Empty when only counts are wanted. Otherwise it must begin as `NoSolution` for each grid.
    pub(crate) answers: &'a mut [Result<Grid, SolveError>],
}

impl<'a> Jobs<'a> {
    /// Searches that each count up to `limit` solutions.
    pub(crate) fn new(grids: &'a [Grid], limit: u64) -> Self {
        Self {
            grids,
            limit,
            progress: Vec::with_capacity(grids.len()),
            ..Self::default()
        }
    }

    /// The solutions found for each grid, up to the limit.
    pub(super) fn counts(self) -> Vec<u64> {
        let count = |job: &JobProgress| job.solutions.min(self.limit);
        self.progress.iter().map(count).collect()
    }

    /// Whether there is enough work to beat the single kernel: a round costs the same however few
    /// lanes are busy.
    pub(super) fn would_fill_lanes(&self) -> bool {
        // A search with a digit struck out ends at its first solution, so it is less work.
        let enough = if self.struck.is_empty() { 64 } else { 256 };
        self.limit > MANY_SOLUTIONS || self.grids.len() >= enough
    }

    /// Begins the next job, if there is one.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn next(&mut self) -> Option<Job> {
        let job = (self.progress.len() < self.grids.len()).then_some(Job(self.progress.len()))?;
        self.progress.push(JobProgress {
            solutions: 0,
            credit: DEAD_ENDS,
        });
        Some(job)
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn start<S: Simd>(&self, simd: S, Job(job): Job) -> Packed {
        let mut packed = Packed::from_grid(simd, &self.grids[job]);
        if let Some(&(cell, digit)) = self.struck.get(job) {
            packed.remove(cell, digit);
        }
        packed
    }

    /// Whether lanes should go on with `job`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn is_open(&self, Job(job): Job) -> bool {
        let progress = self.progress[job];
        (progress.solutions < self.limit) & (progress.credit >= 0)
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn note_dead_end(&mut self, Job(job): Job) {
        self.progress[job].credit -= 1;
    }

    /// Counts more solutions of `job`. Returns the place to write the solution, if it is the first.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn note_solutions(&mut self, Job(job): Job, more: u64) -> Option<&mut Grid> {
        let progress = &mut self.progress[job];
        progress.solutions += more;
        if progress.credit >= 0 {
            progress.credit = MOST_CREDIT.min(progress.credit + DEAD_ENDS_PER_SOLUTION);
        }
        let answer = self.answers.get_mut(job)?;
        match (progress.solutions, more) {
            (2.., _) => *answer = Err(SolveError::MultipleSolutions),
            (1, 1) => *answer = Ok(Grid::EMPTY),
            _ => return None,
        }
        answer.as_mut().ok()
    }

    /// Adds to `job` what `search`, already begun, finds.
    pub(super) fn finish(&mut self, job: Job, search: &mut Search) {
        let more = search.advance(self.limit.saturating_sub(self.progress[job.0].solutions));
        if let Some(grid) = self.note_solutions(job, more) {
            *grid = search.solution();
        }
    }

    /// Solves with `search` every job that the lanes gave up or never began.
    pub(super) fn finish_rest(&mut self, search: &mut Search) {
        let given_up = JobProgress {
            solutions: 0,
            credit: -1,
        };
        self.progress.resize(self.grids.len(), given_up);
        for job in 0..self.progress.len() {
            if search.stop.is_some() {
                return;
            }
            let progress = &mut self.progress[job];
            if progress.credit >= 0 || progress.solutions >= self.limit {
                continue;
            }
            *progress = given_up;
            let grid = &self.grids[job];
            let mut start = on_backend!(search.machine, |_simd| Candidates::from(grid));
            if let Some(&(cell, digit)) = self.struck.get(job) {
                start[cell].remove(digit);
            }
            search.begin(start);
            self.finish(Job(job), search);
        }
    }
}
