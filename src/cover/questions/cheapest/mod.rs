//! The cheapest solutions.
//!
//! The problem is presolved, and the [`optimum`] is put together from those of its independent parts.
//!
//! Each part has an [`optimiser`], which gives turns to dynamic programming and to four searches. They
//! share the [`best`] solutions so far, and so the *cutoff*: the most that a solution may cost and still
//! be wanted.
//!
//! - [`Bounding`](crate::cover::search::strategy::Bounding) solves a linear relaxation at every node.
//! - [`deepening`] searches fast, under the prices of the first relaxation.
//! - A plain listing finds solutions where they are hard to come by at any cost.
//! - The [`neighbourhood`] search improves the best solution so far.
//!
//! Each of the first three is complete, so the search is over when any of them finishes.

mod best;
mod deepening;
mod neighbourhood;
mod optimiser;
mod optimum;

use alloc::vec::Vec;
use core::fmt;

pub(super) use self::optimum::Optimum;
use crate::cover::engine::Statistics;
use crate::cover::model::{OptionId, Solution};
use crate::cover::search::{Search, Summary};
use crate::{Limits, Stop};

/// A search for the cheapest solutions. See [`Search::cheapest`].
///
/// A limit only pauses it. It then has the [`best`](Self::best) solution so far and a
/// [`lower_bound`](Self::lower_bound), and the next call carries on. So under a deadline, a [`Stop`] is
/// not an error to pass on:
///
/// ```
/// use std::time::Duration;
///
/// use quadrille::Limits;
/// use quadrille::cover::dlx;
///
/// let problem = dlx::parse("out back\nout |7\nback |7\nout back |12\n")?.problem;
/// let deadline = Limits::new().timeout(Duration::from_secs(10));
/// let mut cheapest = problem.search().limits(deadline).cheapest(1);
/// let outcome = cheapest.finish();
/// match (outcome, cheapest.best()) {
///     (Ok(()), Some(best)) => println!("the least cost is {}", best.cost()),
///     (Ok(()), None) => println!("there is no solution"),
///     (Err(stop), Some(best)) => println!("{stop}: the best so far costs {}", best.cost()),
///     (Err(stop), None) => println!("{stop} before any solution was found"),
/// }
/// # assert_eq!(cheapest.lower_bound(), Some(12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Cheapest<'p, O> {
    search: Search<'p, O>,
    count: usize,
    /// `None` until the first call that searches.
    optimum: Option<Optimum>,
    /// The best solutions, as of the end of the latest call.
    solutions: Vec<Vec<OptionId>>,
}

impl<'p, O> Search<'p, O> {
    /// Makes it a search for the `count` cheapest solutions, which [`Cheapest::finish`] then runs.
    ///
    /// A solution costs what its options [cost](crate::cover::Builder::set_cost) together, and of equals
    /// any may be chosen. The limits, threads and assumptions carry over, and a shard is ignored.
    ///
    /// ```
    /// use quadrille::cover::Builder;
    ///
    /// let mut builder = Builder::new();
    /// for leg in ["out", "back"] {
    ///     builder.primary(leg)?;
    ///     let single = builder.option("single", [leg])?;
    ///     builder.set_cost(single, 7)?;
    /// }
    /// let both = builder.option("return", ["out", "back"])?;
    /// builder.set_cost(both, 12)?;
    /// let problem = builder.build();
    ///
    /// let mut cheapest = problem.search().cheapest(1);
    /// cheapest.finish()?;
    /// let best = cheapest.best().ok_or("no solution")?;
    /// assert_eq!((best.cost(), best.options().collect()), (12, vec![&"return"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cheapest(mut self, count: usize) -> Cheapest<'p, O> {
        self.driver.restart();
        Cheapest {
            search: self,
            count,
            optimum: None,
            solutions: Vec::new(),
        }
    }
}

impl<'p, O> Cheapest<'p, O> {
    /// Searches until it has a solution that is cheaper than all before, and lends it. `None` means
    /// that the search is over: the [`solutions`](Self::solutions) are the cheapest that there are.
    ///
    /// # Errors
    ///
    /// Those of [`finish`](Self::finish).
    pub fn improve(&mut self) -> Result<Option<Solution<'_, 'p, O>>, Stop> {
        let before = self.optimum.as_ref().and_then(Optimum::least);
        self.search_until(&|optimum| optimum.least() != before)?;
        Ok(self.best().filter(|best| Some(best.cost()) != before))
    }

    /// Searches until the [`solutions`](Self::solutions) are proved to be the cheapest.
    ///
    /// # Errors
    ///
    /// The limit that was reached first. [`Stop::Memory`] also once the solutions take 128 MiB.
    pub fn finish(&mut self) -> Result<(), Stop> {
        self.search_until(&|_| false)
    }

    fn search_until(&mut self, is_enough: &dyn Fn(&Optimum) -> bool) -> Result<(), Stop> {
        let (matrix, driver) = (self.search.matrix, &mut self.search.driver);
        driver.meter.begin_call();
        let optimum = match &mut self.optimum {
            _ if self.count == 0 => return Ok(()),
            Some(optimum) => optimum,
            unstarted => {
                let (problem, resources) =
                    ((matrix, driver.subproblem(matrix)), driver.resources());
                let (costs, meter) = (self.search.costs, &mut driver.meter);
                unstarted.insert(Optimum::new(problem, costs, self.count, resources, meter)?)
            }
        };
        let mut outcome = Ok(());
        while outcome.is_ok() && !optimum.is_over() && !is_enough(optimum) {
            outcome = optimum.advance(&mut driver.meter);
            driver.meter.limits().report(optimum.progress());
        }
        if outcome.is_err() {
            optimum.tighten_bound();
        }
        outcome.and(optimum.write_solutions(&mut self.solutions))
    }

    /// The cheapest solution so far.
    #[must_use]
    pub fn best(&self) -> Option<Solution<'_, 'p, O>> {
        self.solutions().next()
    }

    /// The best solutions so far, cheapest first, and no more than were asked for.
    pub fn solutions(&self) -> impl ExactSizeIterator<Item = Solution<'_, 'p, O>> {
        self.solutions.iter().map(|it| self.search.solution(it))
    }

    /// A cost that no solution is below, or `None` once it is proved that there is no solution.
    ///
    /// When the search is over, it is the cost of the [`best`](Self::best).
    #[must_use]
    pub fn lower_bound(&self) -> Option<i128> {
        let gains = self.search.costs.iter().map(|&it| i128::from(it.min(0)));
        let bound = self.optimum.as_ref().map(Optimum::lower_bound);
        Some(bound.unwrap_or(Some(i128::MIN))?.max(gains.sum()))
    }

    /// What the search has found out about the structure of the problem, and what solved it.
    #[must_use]
    pub fn summary(&self) -> Summary {
        self.search.summary()
    }

    /// Replaces the limits. Each call has the whole step budget.
    pub fn set_limits(&mut self, limits: Limits) {
        self.search.set_limits(limits);
    }

    /// The work done so far. A pivot of the simplex method counts as a node.
    #[must_use]
    pub fn statistics(&self) -> Statistics {
        self.search.statistics()
    }

    /// See [`Search::effort`].
    #[doc(hidden)]
    #[must_use]
    pub fn effort(&self) -> u64 {
        self.search.effort()
    }
}

impl<O> Clone for Cheapest<'_, O> {
    fn clone(&self) -> Self {
        Self {
            search: self.search.clone(),
            optimum: self.optimum.clone(),
            solutions: self.solutions.clone(),
            count: self.count,
        }
    }
}

impl<O> fmt::Debug for Cheapest<'_, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cheapest")
            .field("least", &self.best().map(|best| best.cost()))
            .field("lower_bound", &self.lower_bound())
            .finish_non_exhaustive()
    }
}
