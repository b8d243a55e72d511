//! The public face of the census, and the choice of method.

use alloc::vec::Vec;

use super::boxes::{Boxes, factorial};
use super::error::{CensusError, Unfinished};
use super::plan::Plan;
use super::sampling::{self, Sampler};
use super::scaled::ScaledEstimate;
use super::{bands, burnside};
use crate::cover::Engine;
use crate::estimate::Samples;
use crate::random::Random;
use crate::sudoku::matrix::PuzzleSolver;
use crate::sudoku::{Grid, Puzzle, Shape, Solver};
use crate::{Count, Estimate, Limits, Stop, threads};

/// About this many completions can be enumerated in the time that the smallest band tables take.
const ENUMERATED: u64 = 60_000;
/// The samples that are shared among the threads at a time.
const ROUND: u64 = 64;
/// A plan that costs less than this, about a fifth of a second, is not worth estimating.
const WORTH_ESTIMATING: u64 = 1_000_000_000;
/// A float holds every digit of a count below this, even once it is scaled.
const EXACT_IN_A_FLOAT: u128 = 10_u128.pow(14);

/// The number of ways to complete `grid`: 0 if its givens clash.
///
/// It takes milliseconds for most grids, and tens of seconds for the hardest, which have five to
/// eight givens. [`Census`] adds threads and limits.
///
/// ```
/// use quadrille::sudoku::{Grid, census};
///
/// let band: Grid = format!("{:.<81}", "123456789456789123789123456").parse()?;
/// assert_eq!(census::completions(&band), 7_802_998_272);
/// # Ok::<(), quadrille::sudoku::ParseGridError>(())
/// ```
pub fn completions(grid: &Grid) -> Count {
    let count = Census::new().completions(grid);
    count.expect("there are no limits")
}

/// How many samples take a second or less, if each fills one grid of `shape`.
// The program's default, which is not promised to anyone else.
#[doc(hidden)]
pub fn quick_samples(shape: &Shape) -> u64 {
    1_500_000_000 / (shape.side().max(9) as u64).pow(5)
}

/// The completions of `grid` by band tables alone, on each kind of vector instructions that the
/// processor has. It is for tests, since the other calls would enumerate a small count.
#[doc(hidden)]
pub fn completions_by_tables(grid: &Grid) -> Vec<u128> {
    let mut plan = Plan::new(grid);
    let levels = [
        Some(plan.level),
        Some(fearless_simd::Level::baseline()),
        #[cfg(target_arch = "x86_64")]
        plan.level.as_avx2().map(fearless_simd::Level::Avx2),
    ];
    Vec::from_iter(levels.into_iter().flatten().map(|level| {
        plan.level = level;
        plan.sum(u128::MAX, 1, &Limits::new()).0
    }))
}

/// For each class of top band of the classic grid, the number of its bands and the completions of each.
/// The tests compare these with the published table.
#[doc(hidden)]
pub fn band_classes() -> Vec<(u128, u128)> {
    bands::classes(Boxes::of(&Shape::classic()).expect("it is no variant"))
}

/// Counts grids, on some threads and within some limits.
///
/// ```
/// use std::time::Duration;
///
/// use quadrille::Limits;
/// use quadrille::sudoku::Grid;
/// use quadrille::sudoku::census::Census;
///
/// let grid: Grid = format!("{:.<81}", "1...2...3.4...5...6").parse()?;
/// let limits = Limits::new().timeout(Duration::from_millis(50));
/// match Census::new().threads(0).limits(limits).completions(&grid) {
///     Ok(count) => println!("exactly {count}"),
///     Err(unfinished) => println!("at least {}", unfinished.at_least),
/// }
/// # Ok::<(), quadrille::sudoku::ParseGridError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Census {
    /// The threads beside the calling one.
    helpers: usize,
    limits: Limits,
}

impl Census {
    /// A census on the calling thread, with no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Spreads long counts over `threads` threads; 0 means one for each core.
    pub fn threads(self, threads: usize) -> Self {
        let helpers = threads::resolve(threads) - 1;
        Self { helpers, ..self }
    }

    /// Holds each call to `limits`, which are checked every few milliseconds as a rule.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The number of ways to complete `grid`: 0 if its givens clash.
    ///
    /// A few completions are enumerated; many are counted with band tables.
    ///
    /// # Errors
    ///
    /// If a limit is reached, with the completions counted until then.
    pub fn completions(&self, grid: &Grid) -> Result<Count, Unfinished> {
        self.count(grid, u128::MAX).map(Count::from)
    }

    /// The number of ways to complete `grid`, or `limit` if there are that many or more.
    ///
    /// # Errors
    ///
    /// If a limit is reached, with the completions counted until then.
    pub fn completions_up_to(&self, grid: &Grid, limit: u64) -> Result<u64, Unfinished> {
        self.count(grid, limit.into()).map(|count| count as u64)
    }

    /// Estimates the completions of `grid` from `samples` samples of a few milliseconds each.
    ///
    /// Where counting is as quick, the result is the count, with no samples and no error.
    ///
    /// # Errors
    ///
    /// The limit that was reached.
    pub fn estimate_completions(
        &self,
        grid: &Grid,
        samples: u64,
        seed: u64,
    ) -> Result<Estimate, Stop> {
        let exactly = |count| Estimate {
            mean: count as f64,
            standard_error: 0.0,
            samples: 0,
        };
        self.limits.check()?;
        let (count, plan) = enumerate(grid, u128::MAX);
        let Some(plan) = plan else {
            return Ok(exactly(count));
        };
        if plan.cost < WORTH_ESTIMATING {
            match plan.sum(EXACT_IN_A_FLOAT, self.helpers + 1, &self.limits) {
                (_, Some(stop)) => return Err(stop),
                (count @ ..EXACT_IN_A_FLOAT, None) => return Ok(exactly(count)),
                _ => {}
            }
        }
        self.mean(plan.sampler(), samples, seed)
    }

    /// The number of complete grids of `shape`, in a fraction of a second.
    ///
    /// # Errors
    ///
    /// If the side is above 9, or above 6 for a variant, or if a limit is reached.
    pub fn grids(&self, shape: &Shape) -> Result<Count, CensusError> {
        self.limits.check()?;
        match (Boxes::of(shape), shape.side()) {
            (Ok(boxes), ..=9) => Ok(bands::grids(boxes).into()),
            (Err(_), side @ ..=6) => Ok(self.search(shape).count(None)? * factorial(side).into()),
            (_, side) => Err(CensusError::TooLarge { side }),
        }
    }

    /// The number of complete grids of `shape` that are essentially different: that no renaming of
    /// digits, shuffle of rows, columns, bands and stacks, or transposition makes alike. It takes
    /// about a second for the classic shape.
    ///
    /// # Errors
    ///
    /// If the shape is a variant or its side is above 9, or if a limit is reached.
    pub fn distinct_grids(&self, shape: &Shape) -> Result<Count, CensusError> {
        let classes = self.symmetry_classes(shape)?;
        let order: u128 = classes.iter().map(|(size, _)| size).sum();
        let fixed: u128 = classes.iter().map(|(size, fixed)| size * fixed).sum();
        Ok((fixed / order).into())
    }

    /// The table behind [`distinct_grids`](Self::distinct_grids): the size of each class of symmetries,
    /// and the grids that one of them fixes. The tests compare it with the published table.
    #[doc(hidden)]
    pub fn symmetry_classes(&self, shape: &Shape) -> Result<Vec<(u128, u128)>, CensusError> {
        match (Boxes::of(shape)?, shape.side()) {
            (boxes, ..=9) => Ok(burnside::classes(boxes, self.helpers + 1, &self.limits)?),
            (_, side) => Err(CensusError::TooLarge { side }),
        }
    }

    /// Estimates the number of complete grids of `shape`, whatever its size, from `samples`
    /// samples. Those of a variant are random paths of a search, and a large one may defeat them all.
    /// That proves nothing, so the mean is then 0 and its error infinite.
    ///
    /// # Errors
    ///
    /// The limit that was reached.
    pub fn estimate_grids(
        &self,
        shape: &Shape,
        samples: u64,
        seed: u64,
    ) -> Result<ScaledEstimate, Stop> {
        let unnamed = match Boxes::of(shape) {
            Ok(boxes) => self.mean(sampling::sampler(boxes), samples, seed)?,
            Err(_) => self.search(shape).estimate(samples, seed)?,
        };
        let names = factorial(shape.side()) as f64;
        Ok(ScaledEstimate::product(unnamed, names))
    }

    /// An exact-cover search of the grids whose first row is in order.
    fn search(&self, shape: &Shape) -> PuzzleSolver {
        let mut start = Puzzle::blank(shape);
        start.set_values(&Vec::from_iter(1..=shape.side() as u8));
        let mut solver = PuzzleSolver::default();
        solver.configure(Engine::Auto, self.helpers + 1, self.limits.clone());
        solver.load(&start).expect("different values cannot clash");
        solver
    }

    /// The mean of `samples` calls of `draw`, each of which counts as so many `steps`. Each call has
    /// random numbers of its own, so the result is the same on any number of threads.
    fn mean(&self, (draw, steps): Sampler, samples: u64, seed: u64) -> Result<Estimate, Stop> {
        let sample = |index: u64| {
            self.limits.report(index as f64 / samples as f64);
            let is_allowed = self.limits.check_after((index + 1).saturating_mul(steps));
            is_allowed.map(|()| draw(&mut Random::stream(seed, index)))
        };
        let mut mean = Samples::default();
        for first in (0..samples).step_by(ROUND as usize) {
            let round = (first..samples.min(first + ROUND)).collect();
            for sample in threads::map(self.helpers + 1, round, sample) {
                mean.add(sample?);
            }
        }
        let mut estimate = mean.estimate();
        // Samples that found nothing prove nothing.
        if estimate.mean == 0.0 {
            estimate.standard_error = f64::INFINITY;
        }
        Ok(estimate)
    }

    /// The completions of `grid`, or `enough` if there are that many or more.
    pub(crate) fn count(&self, grid: &Grid, enough: u128) -> Result<u128, Unfinished> {
        let unfinished = |stop, at_least| Unfinished { stop, at_least };
        (self.limits.check()).map_err(|stop| unfinished(stop, Count::ZERO))?;
        let (enumerated, plan) = enumerate(grid, enough);
        let sum = plan.map(|plan| plan.sum(enough, self.helpers + 1, &self.limits));
        let (summed, stop) = sum.unwrap_or_default();
        match (summed.max(enumerated), stop) {
            (count, Some(stop)) if count < enough => Err(unfinished(stop, count.into())),
            (count, _) => Ok(count.min(enough)),
        }
    }
}

/// Enumerates up to `enough` completions of `grid`, unless they are so many that band tables are quicker.
///
/// Returns the number that were found and, unless that is the answer, the plan for the tables.
fn enumerate(grid: &Grid, enough: u128) -> (u128, Option<Plan>) {
    let count = Solver::new().count_up_to(grid, enough.min(ENUMERATED.into()) as u64);
    let count = count.expect("the solver has no limits");
    let has_more = count == ENUMERATED && u128::from(count) < enough;
    (count.into(), has_more.then(|| Plan::new(grid)))
}
