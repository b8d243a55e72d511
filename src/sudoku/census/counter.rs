//! The public face of the census, and the choice of method.

use alloc::vec::Vec;

use super::boxes::{Boxes, factorial};
use super::enumerate::{Enumerated, enumerate};
use super::plan::Plan;
use super::sum::Subtotal;
use super::{CensusError, ScaledEstimate, Unfinished, burnside, classes, sampling, two_bands};
use crate::cover::Engine;
use crate::sudoku::matrix::PuzzleSolver;
use crate::sudoku::{Grid, Puzzle, Shape};
use crate::{Count, Estimate, Limits, Stop, threads};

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
#[must_use]
pub fn completions(grid: &Grid) -> Count {
    Census::new().subtotal(grid, u128::MAX).0.into()
}

/// How many samples take a second or less, if each fills one grid of `shape`.
// The program's default, which is not promised to anyone else.
#[doc(hidden)]
#[must_use]
pub fn quick_samples(shape: &Shape) -> u64 {
    1_500_000_000 / (shape.side().max(9) as u64).pow(5)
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
#[derive(Clone, Debug)]
pub struct Census {
    threads: usize,
    limits: Limits,
}

impl Default for Census {
    fn default() -> Self {
        Self::new()
    }
}

impl Census {
    /// A census on the calling thread, with no limits.
    #[must_use]
    pub fn new() -> Self {
        Self {
            threads: 1,
            limits: Limits::new(),
        }
    }

    /// Spreads long counts over `threads` threads; 0 means one for each core.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Holds each call to `limits`, which are looked at every few milliseconds as a rule.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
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
        if let Enumerated::All(count) = enumerate(grid, u128::MAX) {
            return Ok(exactly(count));
        }
        let plan = Plan::new(grid);
        if plan.cost < WORTH_ESTIMATING {
            match plan.sum(EXACT_IN_A_FLOAT, self.threads, &self.limits) {
                (_, Some(stop)) => return Err(stop),
                (count @ ..EXACT_IN_A_FLOAT, None) => return Ok(exactly(count)),
                _ => {}
            }
        }
        plan.estimate(samples, seed, &self.limits)
    }

    /// The number of complete grids of `shape`, in a fraction of a second.
    ///
    /// # Errors
    ///
    /// If the side is above 9, or above 6 for a variant, or if a limit is reached.
    pub fn grids(&self, shape: &Shape) -> Result<Count, CensusError> {
        self.limits.check()?;
        match (Boxes::of(shape), shape.side()) {
            (Ok(boxes), ..=9) => Ok(grids(boxes).into()),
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
        let boxes = Boxes::of(shape)?;
        if let side @ 10.. = boxes.side() {
            return Err(CensusError::TooLarge { side });
        }
        Ok(burnside::distinct(boxes, grids(boxes), self.threads, &self.limits)?.into())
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
            Ok(boxes) => sampling::estimate(boxes, samples, seed, self.threads, &self.limits)?,
            Err(_) => self.search(shape).estimate(samples, seed)?,
        };
        Ok(ScaledEstimate::product(
            unnamed,
            factorial(shape.side()) as f64,
        ))
    }

    /// An exact-cover search of the grids whose first row is in order.
    fn search(&self, shape: &Shape) -> PuzzleSolver {
        let side = shape.side();
        let mut values: Vec<u8> = (1..=side as u8).collect();
        values.resize(side * side, 0);
        let mut solver = PuzzleSolver::new(Limits::new());
        solver.configure(
            Engine::Auto,
            threads::resolve(self.threads),
            self.limits.clone(),
        );
        let loaded = solver.load(&Puzzle::bare(shape.clone(), values));
        loaded.expect("different values cannot clash");
        solver
    }

    fn count(&self, grid: &Grid, limit: u128) -> Result<u128, Unfinished> {
        match self.subtotal(grid, limit) {
            (count, Some(stop)) if count < limit => Err(Unfinished {
                stop,
                at_least: count.into(),
            }),
            (count, _) => Ok(count.min(limit)),
        }
    }

    /// Counts until the end, a limit, or a total of `enough`.
    fn subtotal(&self, grid: &Grid, enough: u128) -> Subtotal {
        if let Err(stop) = self.limits.check() {
            return (0, Some(stop));
        }
        let found = match enumerate(grid, enough) {
            Enumerated::All(count) => return (count, None),
            Enumerated::AtLeast(count) => count,
        };
        let (count, stop) = Plan::new(grid).sum(enough, self.threads, &self.limits);
        (count.max(found), stop)
    }
}

fn grids(boxes: Boxes) -> u128 {
    match boxes.side() {
        9 => classes::grids(),
        side => two_bands::grids(side / 2),
    }
}
