//! Counts and estimates the solutions of a puzzle.

use super::{AutoSolver, as_grid, is_plain};
use crate::cover::Engine;
use crate::sudoku::census::{self, Census, CensusError, ScaledEstimate};
use crate::sudoku::{Grid, Puzzle, SolveError};
use crate::{Count, Stop};

/// Visiting this many solutions is quicker than preparing to count them in bulk.
const FEW: u64 = 1000;
/// The samples for a classic grid, each of which sums millions of terms.
const GRID_SAMPLES: u64 = 32;
/// The steps that an estimate spends on an exact count before it turns to sampling.
const EXACT_STEPS: u64 = 100_000;

/// A number of solutions, from [`AutoSolver::estimate`].
#[derive(Clone, Debug, PartialEq)]
pub enum Approximation {
    /// Counting was quick, so this is the count.
    Exact(Count),
    /// A mean of random samples. If none found a solution, its error is infinite.
    Sampled(ScaledEstimate),
}

impl AutoSolver {
    /// The number of solutions of `puzzle`.
    ///
    /// # Errors
    ///
    /// If two givens clash, or a limit is reached: see [`found`](Self::found).
    pub fn count(&mut self, puzzle: &Puzzle) -> Result<Count, SolveError> {
        self.count_to(puzzle, None)?;
        Ok(self.found())
    }

    /// The number of solutions of `puzzle`, or `limit` if it has that many or more.
    ///
    /// # Errors
    ///
    /// If two givens clash, or a limit on work or time is reached: see [`found`](Self::found).
    pub fn count_up_to(&mut self, puzzle: &Puzzle, limit: u64) -> Result<u64, SolveError> {
        self.count_to(puzzle, Some(limit))?;
        Ok((self.found.to_u64()).map_or(limit, |count| count.min(limit)))
    }

    /// How far the latest [`count`](Self::count) or [`count_up_to`](Self::count_up_to) came. If
    /// it reached a limit, this is a lower bound on the solutions.
    pub fn found(&self) -> Count {
        self.found.clone()
    }

    /// The number of solutions of `puzzle` if that is quick to count, or else an estimate from
    /// `samples` samples: by default, what takes a second or less. A seed gives the same figures
    /// on any number of threads.
    ///
    /// # Errors
    ///
    /// If two givens clash, or a limit is reached.
    pub fn estimate(
        &mut self,
        puzzle: &Puzzle,
        samples: Option<u64>,
        seed: u64,
    ) -> Result<Approximation, SolveError> {
        puzzle.check_houses()?;
        if let Some(grid) = self.census_grid(puzzle) {
            let samples = samples.unwrap_or(GRID_SAMPLES);
            let estimate = self.census().estimate_completions(&grid, samples, seed)?;
            return Ok(match (estimate.samples, estimate.standard_error) {
                (0, 0.0) => Approximation::Exact((estimate.mean as u64).into()),
                _ => Approximation::Sampled(estimate.into()),
            });
        } else if let Some(count) = self.count_blank(puzzle)? {
            return Ok(Approximation::Exact(count));
        }
        let samples = samples.unwrap_or(census::quick_samples(puzzle.shape()));
        if self.is_blank(puzzle) {
            let estimate = (self.census()).estimate_grids(puzzle.shape(), samples, seed)?;
            if estimate.significand.mean > 0.0 {
                return Ok(Approximation::Sampled(estimate));
            }
        }
        // Only on one thread does a step budget end in the same place each time.
        match self.cover_within(EXACT_STEPS, 1).load(puzzle)?.count(None) {
            Err(Stop::Steps) => {}
            count => return Ok(Approximation::Exact(count?)),
        }
        let estimate = self.cover().load(puzzle)?.estimate(samples, seed)?;
        Ok(Approximation::Sampled(estimate.into()))
    }

    /// Counts all the solutions, or with a `limit` perhaps only that many, into `self.found`.
    fn count_to(&mut self, puzzle: &Puzzle, limit: Option<u64>) -> Result<(), SolveError> {
        self.found = Count::ZERO;
        puzzle.check_houses()?;
        let few = limit.filter(|&limit| limit <= FEW);
        if let Some(grid) = self.census_grid(puzzle) {
            // Most grids are proper puzzles, which need none of the planning that the census does.
            self.found = self.kernels.count_up_to(&grid, few.unwrap_or(2))?.into();
            if few.is_none() && self.found == 2 {
                let count = (self.census()).count(&grid, limit.map_or(u128::MAX, u128::from));
                self.found = (count.clone()).map_or_else(|cut| cut.at_least, Count::from);
                count.map_err(|unfinished| unfinished.stop)?;
            }
        } else if few.is_none()
            && let Some(count) = self.count_blank(puzzle)?
        {
            self.found = count;
        } else if let Some(known) = self.begin_search(puzzle)?.map(|it| it.count()) {
            self.found = limit.map_or(known, |limit| limit.min(known)).into();
            if limit.is_none_or(|limit| limit > known) {
                let cover = self.cover.as_mut().expect("the search has begun");
                let count = cover.count(limit);
                // Even a search that was stopped gives a lower bound.
                self.found = cover.driver.found().max(known.into());
                self.found = count?;
            }
        }
        Ok(())
    }

    /// The number of grids of its shape, if `puzzle` is blank and the census can count them.
    fn count_blank(&self, puzzle: &Puzzle) -> Result<Option<Count>, Stop> {
        let grids = || self.census().grids(puzzle.shape());
        match self.is_blank(puzzle).then(grids) {
            Some(Err(CensusError::Stopped(stop))) => Err(stop),
            count => Ok(count.and_then(Result::ok)),
        }
    }

    /// A grid with the same solutions as `puzzle`, if there is one for the census to count.
    fn census_grid(&self, puzzle: &Puzzle) -> Option<Grid> {
        // With pencil marks, the cells with one candidate will do, if as givens they rule out as much.
        let says_as_much = |&singles: &Grid| {
            let mut open = Puzzle::from(singles).open_values().into_iter().enumerate();
            open.all(|(cell, open)| (open - puzzle.allowed(cell)).is_empty())
        };
        let singles = || Some(puzzle.to_candidates()?.singles()).filter(says_as_much);
        (as_grid(puzzle).or_else(singles)).filter(|_| self.engine == Engine::Auto)
    }

    /// Whether the solutions of `puzzle` may be taken to be all the grids of its shape.
    fn is_blank(&self, puzzle: &Puzzle) -> bool {
        is_plain(puzzle, self.engine) && puzzle.given_count() == 0
    }

    fn census(&self) -> Census {
        let census = Census::new().threads(self.helpers + 1);
        census.limits(self.limits.clone())
    }
}
