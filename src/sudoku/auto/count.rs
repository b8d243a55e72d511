//! Counts and estimates the solutions of a puzzle.

use super::method::{is_blank, needs_cover};
use super::{AutoSolver, Method};
use crate::sudoku::census::{self, Census, CensusError, ScaledEstimate};
use crate::sudoku::{Candidates, Cell, DigitSet, Grid, Puzzle, SolveError};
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
        self.count_to(puzzle, None)
    }

    /// The number of solutions of `puzzle`, or `limit` if it has that many or more.
    ///
    /// # Errors
    ///
    /// If two givens clash, or a limit on work or time is reached: see [`found`](Self::found).
    pub fn count_up_to(&mut self, puzzle: &Puzzle, limit: u64) -> Result<u64, SolveError> {
        let count = self.count_to(puzzle, Some(limit))?;
        Ok(count.to_u64().map_or(limit, |count| count.min(limit)))
    }

    /// How far the latest [`count`](Self::count) or [`count_up_to`](Self::count_up_to) came. If
    /// it reached a limit, this is a lower bound on the solutions.
    #[must_use]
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
            if let count @ ..FEW = self.kernels.count_up_to(&grid, FEW)? {
                return Ok(Approximation::Exact(count.into()));
            }
            let samples = samples.unwrap_or(GRID_SAMPLES);
            let estimate = self.census().estimate_completions(&grid, samples, seed)?;
            return Ok(match estimate.standard_error {
                0.0 if estimate.samples == 0 => Approximation::Exact((estimate.mean as u64).into()),
                _ => Approximation::Sampled(estimate.into()),
            });
        }
        if let Some(count) = self.count_blank(puzzle)? {
            return Ok(Approximation::Exact(count));
        }
        let samples = samples.unwrap_or(census::quick_samples(puzzle.shape()));
        if is_blank(puzzle, self.engine) {
            let estimate = self
                .census()
                .estimate_grids(puzzle.shape(), samples, seed)?;
            if estimate.significand.mean > 0.0 {
                return Ok(Approximation::Sampled(estimate));
            }
        }
        // Only on one thread does a step budget end in the same place each time.
        let steps = EXACT_STEPS.min(self.limits.step_budget());
        let (engine, limits) = (self.engine, self.limits.clone().steps(steps));
        match self
            .cover()
            .configure(engine, 1, limits)
            .load(puzzle)?
            .count(None)
        {
            Err(Stop::Steps) => {}
            count => return Ok(Approximation::Exact(count?)),
        }
        let estimate = self.cover().load(puzzle)?.estimate(samples, seed)?;
        Ok(Approximation::Sampled(estimate.into()))
    }

    /// Counts all the solutions, or with a `limit` perhaps only that many.
    fn count_to(&mut self, puzzle: &Puzzle, limit: Option<u64>) -> Result<Count, SolveError> {
        self.found = Count::ZERO;
        puzzle.check_houses()?;
        let wants_few = limit.is_some_and(|limit| limit <= FEW);
        let count = if let Some(grid) = self.census_grid(puzzle) {
            self.count_grid(&grid, limit)?
        } else if !wants_few && let Some(count) = self.count_blank(puzzle)? {
            count
        } else {
            self.count_by_cover(puzzle, limit)?
        };
        self.found.clone_from(&count);
        Ok(count)
    }

    fn count_by_cover(&mut self, puzzle: &Puzzle, limit: Option<u64>) -> Result<Count, SolveError> {
        let Some(known) = self.known_solutions(puzzle) else {
            return Ok(Count::ZERO);
        };
        if let Some(limit) = limit.filter(|&limit| limit <= known) {
            return Ok(limit.into());
        }
        let cover = self.cover().load(puzzle)?;
        let count = cover.count(limit);
        self.found = cover.found().max(known.into());
        Ok(count?)
    }

    fn count_grid(&mut self, grid: &Grid, limit: Option<u64>) -> Result<Count, Stop> {
        // Most grids are proper puzzles, which need none of the planning that the census does.
        let few = limit.filter(|&limit| limit <= FEW).unwrap_or(2);
        let count = self.kernels.count_up_to(grid, few)?;
        if count < few || limit == Some(count) {
            return Ok(count.into());
        }
        let count = match limit {
            Some(limit) => (self.census().completions_up_to(grid, limit)).map(Count::from),
            None => self.census().completions(grid),
        };
        count.map_err(|unfinished| {
            self.found = unfinished.at_least;
            unfinished.stop
        })
    }

    /// The number of grids of its shape, if `puzzle` is blank and the census can count them.
    fn count_blank(&self, puzzle: &Puzzle) -> Result<Option<Count>, Stop> {
        match is_blank(puzzle, self.engine).then(|| self.census().grids(puzzle.shape())) {
            Some(Err(CensusError::Stopped(stop))) => Err(stop),
            count => Ok(count.and_then(Result::ok)),
        }
    }

    /// A grid with the same solutions as `puzzle`, if there is one for the census to count.
    fn census_grid(&self, puzzle: &Puzzle) -> Option<Grid> {
        match Method::of(puzzle) {
            _ if needs_cover(puzzle, self.engine) => None,
            Method::Grid(grid) => Some(grid),
            Method::Candidates(candidates) => as_givens(&candidates),
            Method::Cover => None,
        }
    }

    fn census(&self) -> Census {
        let census = Census::new().threads(self.threads);
        census.limits(self.limits.clone())
    }
}

/// The cells that have one candidate, as givens, if those rule out all that `candidates` do.
fn as_givens(candidates: &Candidates) -> Option<Grid> {
    let grid = candidates.singles();
    let says_no_more = |cell: Cell| {
        let peers = cell.houses().into_iter().flat_map(|house| house.cells());
        let seen: DigitSet = peers.filter_map(|peer| grid.get(peer)).collect();
        seen | candidates[cell] == DigitSet::ALL
    };
    let mut blanks = Cell::all().filter(|&cell| grid.get(cell).is_none());
    blanks.all(says_no_more).then_some(grid)
}
