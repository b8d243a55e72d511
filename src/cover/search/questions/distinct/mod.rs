//! One solution from each class, under all the symmetries of a problem.
//!
//! A listing keeps the solutions that are least in their class. A count uses Burnside's lemma where it
//! can: the number of classes is the mean number of solutions that a symmetry leaves as they are. Each of
//! those is an ordinary count, so there may be far more classes than could be listed.

mod classes;

use alloc::borrow::ToOwned;
use alloc::vec::Vec;
use core::fmt;

use self::classes::{Classes, has_cycle_problems};
use crate::cover::engine::Statistics;
use crate::cover::model::{Matrix, OptionId, Solution, Subproblem};
use crate::cover::search::solutions::until_stopped;
use crate::cover::search::{Driver, Search, Shard, Summary};
use crate::{Count, Limits, Stop};

/// Burnside's lemma takes a count for each symmetry, so the classes of a larger group are listed.
const MOST_COUNTS: usize = 1024;

/// Why [`Search::distinct`] cannot tell solutions apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DistinctError {
    /// The symmetries times the options come to more than 2<sup>25</sup>.
    #[error(
        "the problem has too many symmetries to find its distinct solutions: \
         with this many options, the limit is {most}"
    )]
    TooManySymmetries {
        /// The most symmetries that a problem with so many options may have.
        most: u64,
    },
    /// A limit was reached while looking for the symmetries.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// A search for one solution from each class. See [`Search::distinct`].
///
/// As with a [`Search`], a limit only pauses it, and the next call carries on.
#[must_use]
pub struct Distinct<'p, O> {
    /// The listing. It skips some options that `whole` allows.
    search: Search<'p, O>,
    whole: Subproblem,
    classes: Classes,
    limits: Limits,
    solution: Vec<OptionId>,
    image: Vec<OptionId>,
    listed: u64,
    /// `None` if the classes must be counted by listing them.
    burnside: Option<Burnside>,
}

/// The counts of the solutions that each symmetry fixes.
#[derive(Default)]
struct Burnside {
    /// How many of them are finished, their sum, and their work.
    finished: usize,
    sum: Count,
    statistics: Statistics,
    /// The summary of the first, which counts all the solutions.
    summary: Option<Summary>,
    /// The problem of the count that is under way, and its search.
    matrix: Option<Matrix>,
    driver: Driver,
}

impl<'p, O> Search<'p, O> {
    /// Finds all the symmetries of the problem, and starts over as a search for *distinct* solutions:
    /// one from each class of solutions that the symmetries turn into one another.
    ///
    /// A symmetry permutes the options, items and colours so that the problem stays the same, with its
    /// multiplicities, costs and assumptions. Solutions that differ only in which of two equal options
    /// they use are in one class too. All the settings carry over; each class is in exactly one shard.
    ///
    /// ```
    /// use quadrille::cover::Builder;
    ///
    /// let mut queens = Builder::new();
    /// for line in 0..15 {
    ///     if line < 8 {
    ///         queens.primary(('-', line))?;
    ///         queens.primary(('|', line))?;
    ///     }
    ///     queens.secondary(('/', line))?;
    ///     queens.secondary(('\\', line))?;
    /// }
    /// for (r, c) in (0..64).map(|cell| (cell / 8, cell % 8)) {
    ///     queens.option((r, c), [('-', r), ('|', c), ('/', r + c), ('\\', 7 + r - c)])?;
    /// }
    /// let queens = queens.build();
    /// let mut distinct = queens.search().distinct()?;
    /// assert_eq!(distinct.symmetries(), 8);
    /// assert_eq!(distinct.count()?, 12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the symmetries times the options are more than 2<sup>25</sup>, or a limit is reached. Finding
    /// the symmetries spends no steps.
    pub fn distinct(mut self) -> Result<Distinct<'p, O>, DistinctError> {
        let (whole, limits) = (
            self.driver.subproblem(self.matrix),
            self.driver.limits().clone(),
        );
        let classes = Classes::new((self.matrix, &whole), self.costs, &limits)?;
        let settings = self.driver.restart();
        settings.forbidden.extend(classes.skipped.iter());
        let can_count = settings.shard == Shard::WHOLE
            && classes.symmetries.len() <= MOST_COUNTS
            && has_cycle_problems(self.matrix, &whole);
        Ok(Distinct {
            search: self,
            whole,
            classes,
            limits,
            solution: Vec::new(),
            image: Vec::new(),
            listed: 0,
            burnside: can_count.then(Burnside::default),
        })
    }
}

impl<'p, O> Distinct<'p, O> {
    /// The order of the group: the number of symmetries, the identity included.
    ///
    /// It counts the ways to move the options. Swapping two equal options adds nothing to it, nor does
    /// swapping two items that have the same options.
    #[must_use]
    pub fn symmetries(&self) -> u64 {
        self.classes.symmetries.len() as u64
    }

    /// Lends a solution from the next class, or gives `None` when there are no more.
    ///
    /// # Errors
    ///
    /// The limit that was reached first.
    pub fn next_solution(&mut self) -> Result<Option<Solution<'_, 'p, O>>, Stop> {
        let is_found = self.total().is_none() && self.list_one(self.statistics().nodes)?;
        Ok(is_found.then(|| self.search.solution(&self.solution)))
    }

    /// The options of a solution from each class yet to come. A limit that is reached is the last element.
    pub fn solutions(&mut self) -> impl Iterator<Item = Result<Vec<&'p O>, Stop>> {
        until_stopped(|| Ok(self.next_solution()?.map(|it| it.options().collect())))
    }

    /// The number of classes, those already found included.
    ///
    /// # Errors
    ///
    /// The limit that was reached first.
    pub fn count(&mut self) -> Result<Count, Stop> {
        let first_node = self.statistics().nodes;
        while self.total().is_none() {
            let limits = self.limits_left(first_node)?;
            let Some(burnside) = &mut self.burnside else {
                return self.count_up_to(u64::MAX).map(Count::from);
            };
            let matrix = match &mut burnside.matrix {
                Some(matrix) => matrix,
                unstarted => {
                    let problem = (self.search.matrix, &self.whole);
                    let (matrix, root) = self.classes.fixed_by(burnside.finished, problem)?;
                    let settings = burnside.driver.restart();
                    settings.resources = self.search.driver.resources();
                    settings.assumed = root.assumed.into_iter().collect();
                    unstarted.insert(matrix)
                }
            };
            burnside.driver.set_limits(limits);
            burnside.sum += burnside.driver.count(matrix)?;
            burnside.statistics = burnside.statistics.plus(burnside.driver.statistics());
            burnside.summary.get_or_insert(burnside.driver.summary());
            burnside.driver.restart();
            (burnside.finished, burnside.matrix) = (burnside.finished + 1, None);
        }
        Ok(self.found())
    }

    /// The number of classes, or `limit` if there are that many or more. This goes through them one by one.
    ///
    /// # Errors
    ///
    /// The limit on work or time that was reached first.
    pub fn count_up_to(&mut self, limit: u64) -> Result<u64, Stop> {
        let first_node = self.statistics().nodes;
        while self.total().is_none() && self.listed < limit && self.list_one(first_node)? {}
        Ok(self.found().to_u64().unwrap_or(limit).min(limit))
    }

    /// Moves on to the next class, in a call that began at `first_node`. False if there is none.
    fn list_one(&mut self, first_node: u64) -> Result<bool, Stop> {
        loop {
            if self.limits.step_budget() < u64::MAX {
                self.search.set_limits(self.limits_left(first_node)?);
            }
            let Some(solution) = self.search.next_solution()? else {
                return Ok(false);
            };
            if self.classes.is_first(solution.chosen, &mut self.image) {
                solution.chosen.clone_into(&mut self.solution);
                self.listed += 1;
                return Ok(true);
            }
            // The search looks at the clock too seldom if each solution is compared with so many images.
            if self.classes.symmetries.len() > MOST_COUNTS {
                self.limits.check()?;
            }
        }
    }

    /// The limits for the rest of a call that began at `first_node`.
    fn limits_left(&self, first_node: u64) -> Result<Limits, Stop> {
        let left = self
            .limits
            .left_after(self.statistics().nodes - first_node)?;
        Ok(self.limits.clone().steps(left))
    }

    /// The number of classes, if Burnside's lemma has given it.
    fn total(&self) -> Option<Count> {
        let Burnside { finished, sum, .. } = self.burnside.as_ref()?;
        (*finished as u64 == self.symmetries()).then(|| Count(&sum.0 / self.symmetries()))
    }

    /// The search that a count is using, or else that of the listing.
    fn driver(&self) -> &Driver {
        let counting = self.burnside.as_ref().filter(|it| it.matrix.is_some());
        counting.map_or(&self.search.driver, |burnside| &burnside.driver)
    }

    /// How many classes have been handed out or counted. A count may show nothing here until it ends.
    #[must_use]
    pub fn found(&self) -> Count {
        self.total().unwrap_or(self.listed.into())
    }

    /// Replaces the limits. Each call has the whole step budget.
    pub fn set_limits(&mut self, limits: Limits) {
        self.search.set_limits(limits.clone());
        self.limits = limits;
    }

    /// The work done so far.
    #[must_use]
    pub fn statistics(&self) -> Statistics {
        let counts = (self.burnside.iter()).map(|it| it.statistics.plus(it.driver.statistics()));
        counts.fold(self.search.statistics(), Statistics::plus)
    }

    /// See [`Search::summary`].
    #[must_use]
    pub fn summary(&self) -> Summary {
        let counted = self.burnside.as_ref().and_then(|it| it.summary);
        Summary {
            symmetries: Some(self.symmetries()),
            ..counted.unwrap_or_else(|| self.driver().summary())
        }
    }

    /// See [`Search::progress`].
    #[must_use]
    pub fn progress(&self) -> f64 {
        let counted = self.burnside.as_ref().and_then(|it| it.summary);
        counted.map_or_else(|| self.driver().progress(), |_| 1.0)
    }

    /// See [`Search::has_outgrown_memo`].
    #[must_use]
    pub fn has_outgrown_memo(&self) -> bool {
        self.driver().has_outgrown_memo()
    }
}

impl<O> fmt::Debug for Distinct<'_, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Distinct")
            .field("symmetries", &self.symmetries())
            .field("found", &self.found())
            .finish_non_exhaustive()
    }
}
