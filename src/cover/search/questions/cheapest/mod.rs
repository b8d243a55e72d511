//! The cheapest solutions.
//!
//! Four searches take turns in a [`optimiser`], and share the *cutoff*: the most that a solution may cost
//! and still be wanted. [`bounding`](super::bounding) solves a linear relaxation at every node, [`deepening`] searches
//! fast under the prices of the first, and a plain listing finds solutions where they are hard to come
//! by at any cost. Each of these is complete, so the first to finish ends the race. The fourth only
//! searches the [`neighbourhood`] of the best solution.

mod best;
mod deepening;
mod neighbourhood;
mod optimiser;

use core::fmt;

use self::optimiser::Optimiser;
use super::inquiry::Inquiry;
use crate::cover::engine::Statistics;
use crate::cover::model::{Matrix, Solution, Subproblem};
use crate::cover::search::Search;
use crate::cover::search::strategy::Resources;
use crate::{Limits, Stop};

/// Whether `matrix` has a solution, if that can be told within `effort`, and the effort that it took.
///
/// Unlike a plain search, the relaxation sees at once where there is simply not enough to go round.
pub(super) fn has_solution(
    matrix: &Matrix,
    resources: Resources,
    inquiry: &mut Inquiry,
    effort: u64,
) -> Result<(Option<bool>, u64), Stop> {
    let costs = matrix.options().map(|_| 0).collect();
    let mut optimiser = Optimiser::new(matrix, costs, (Subproblem::whole(), resources), 1)?;
    let outcome = optimiser.pursue(matrix, inquiry, |optimiser| {
        optimiser.work().effort >= effort
    });
    let answer = optimiser
        .unseen()
        .is_none()
        .then(|| optimiser.best.is_full());
    outcome.map(|()| (answer, optimiser.work().effort))
}

/// A search for the cheapest solutions. See [`Search::cheapest`].
///
/// It can be stopped at any time. It then has the best [`solutions`](Self::solutions) so far and a
/// [`lower_bound`](Self::lower_bound), and the next call carries on.
#[must_use]
pub struct Cheapest<'p, O> {
    search: Search<'p, O>,
    /// The race counts costs in their greatest common divisor, so that its bounds round up further.
    unit: i128,
    optimiser: Optimiser,
}

impl<'p, O> Search<'p, O> {
    /// Turns to looking for the `count` cheapest solutions, of every shard. A solution costs what its
    /// options [cost](crate::cover::Builder::set_cost) together. Of equals, any may be chosen.
    /// A `count` of 0 is taken for 1.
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
    /// let mut cheapest = problem.search().cheapest(1)?;
    /// cheapest.finish()?;
    /// let best = cheapest.solutions().next().ok_or("no solution")?;
    /// assert_eq!((best.cost(), best.options().collect()), (12, vec![&"return"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Stop::Memory`], if the system refuses it.
    pub fn cheapest(self, count: usize) -> Result<Cheapest<'p, O>, Stop> {
        let unit = self
            .costs
            .iter()
            .map(|cost| cost.unsigned_abs())
            .fold(0, gcd);
        let unit = i128::from(unit.max(1));
        let costs = self
            .costs
            .iter()
            .map(|&cost| (i128::from(cost) / unit) as i64);
        let costs = costs.chain(core::iter::repeat(0)).take(self.options.len());
        let question = self.driver.question(self.matrix);
        Ok(Cheapest {
            optimiser: Optimiser::new(self.matrix, costs.collect(), question, count)?,
            unit,
            search: self,
        })
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if a == 0 { b } else { gcd(b % a, a) }
}

impl<'p, O> Cheapest<'p, O> {
    /// Searches until it has a solution that is cheaper than all before, and lends it. `None` means
    /// that the search is over: the [`solutions`](Self::solutions) are the cheapest that there are.
    ///
    /// # Errors
    ///
    /// The limit that was reached first.
    pub fn improve(&mut self) -> Result<Option<Solution<'_, 'p, O>>, Stop> {
        let before = self.optimiser.best.least();
        let has_improved = |optimiser: &Optimiser| optimiser.best.least() != before;
        self.search_until(has_improved)?;
        Ok(self
            .solutions()
            .next()
            .filter(|_| has_improved(&self.optimiser)))
    }

    /// Searches until the [`solutions`](Self::solutions) are proved to be the cheapest.
    ///
    /// # Errors
    ///
    /// The limit that was reached first.
    pub fn finish(&mut self) -> Result<(), Stop> {
        self.search_until(|_| false)
    }

    fn search_until(&mut self, is_enough: impl Fn(&Optimiser) -> bool) -> Result<(), Stop> {
        let limits = self.search.driver.limits();
        let outcome =
            self.optimiser
                .pursue(self.search.matrix, &mut Inquiry::new(limits), |optimiser| {
                    limits.report(optimiser.progress());
                    is_enough(optimiser)
                });
        outcome.inspect_err(|_| self.optimiser.settle_bound())
    }

    /// The best solutions so far, cheapest first.
    pub fn solutions(&self) -> impl ExactSizeIterator<Item = Solution<'_, 'p, O>> {
        let best = self.optimiser.best.solutions.iter();
        best.map(|(_, chosen)| self.search.solution(chosen))
    }

    /// A cost that no solution is below, or `None` once it is proved that there is no solution.
    #[must_use]
    pub fn lower_bound(&self) -> Option<i128> {
        let bounds = self
            .optimiser
            .unseen()
            .into_iter()
            .chain(self.optimiser.best.least());
        Some(bounds.min()? * self.unit)
    }

    /// Replaces the limits. Each call has the whole step budget.
    pub fn set_limits(&mut self, limits: Limits) {
        self.search.set_limits(limits);
    }

    /// The work done so far. A pivot of the simplex method counts as a node.
    #[must_use]
    pub fn statistics(&self) -> Statistics {
        self.optimiser.work().statistics
    }
}

impl<O> fmt::Debug for Cheapest<'_, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cheapest")
            .field("least", &self.solutions().next().map(|best| best.cost()))
            .field("lower_bound", &self.lower_bound())
            .finish_non_exhaustive()
    }
}
