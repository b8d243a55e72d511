//! One solution from each class, under all the symmetries of a problem.
//!
//! A listing keeps the solutions that are least in their class. A count uses Burnside's lemma where it
//! can: the number of classes is the mean number of solutions that a symmetry leaves as they are. Each of
//! those is an ordinary count, so there may be far more classes than could be listed.

mod classes;

use alloc::borrow::ToOwned;
use alloc::vec::Vec;
use core::fmt;

use self::classes::Classes;
use crate::cover::engine::Statistics;
use crate::cover::model::{Coverage, Matrix, OptionId, Solution, Subproblem};
use crate::cover::search::methods::Methods;
use crate::cover::search::strategy::{Goal, Work};
use crate::cover::search::{Search, Shard, Summary, until_stopped};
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
    solution: Vec<OptionId>,
    listed: u64,
    /// Whether the classes can be counted by Burnside's lemma, and need not be listed.
    can_count: bool,
    burnside: Burnside,
}

/// The counts of the solutions that each symmetry fixes.
#[derive(Default)]
struct Burnside {
    /// How many of them are finished, and their sum.
    finished: usize,
    sum: Count,
    /// The summary of the first, which counts all the solutions.
    summary: Option<Summary>,
    /// The problem of the count that is under way, and its search.
    matrix: Option<Matrix>,
    search: Methods,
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
        let whole = self.driver.subproblem(self.matrix);
        let limits = self.driver.meter.limits();
        let classes = Classes::new((self.matrix, &whole), self.costs, limits)?;
        let settings = self.driver.restart();
        settings.forbidden.extend(classes.skipped.iter());
        // `Classes::fixed_by` needs assumptions that fit together, and items that take one option at most.
        let free = || Coverage::default().free_options(self.matrix, &whole);
        let can_count = settings.shard == Shard::WHOLE
            && classes.symmetries.len() <= MOST_COUNTS
            && self.matrix.items.iter().all(|item| item.most <= 1)
            && free().is_some();
        Ok(Distinct {
            search: self,
            whole,
            classes,
            solution: Vec::new(),
            listed: 0,
            can_count,
            burnside: Burnside::default(),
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
        self.search.driver.meter.begin_call();
        let is_found = self.list_one()?;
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
        if !self.can_count {
            return self.count_up_to(u64::MAX).map(Count::from);
        }
        let (resources, burnside) = (self.search.driver.resources(), &mut self.burnside);
        let problem = (self.search.matrix, &self.whole);
        let meter = &mut self.search.driver.meter;
        meter.begin_call();
        while burnside.finished < self.classes.symmetries.len() {
            let matrix = match &mut burnside.matrix {
                Some(matrix) => matrix,
                unstarted => {
                    let (matrix, root) = self.classes.fixed_by(burnside.finished, problem)?;
                    meter.spend(Work::of_effort(problem.0.entries.len() as u64));
                    burnside.search.start(&[root], resources);
                    unstarted.insert(matrix)
                }
            };
            burnside.search.pursue(matrix, Goal::COUNT_ALL, meter)?;
            burnside.sum += burnside.search.found();
            burnside.summary.get_or_insert(meter.summary);
            burnside.finished += 1;
            burnside.matrix = None;
        }
        Ok(self.found())
    }

    /// The number of classes, or `limit` if there are that many or more. This goes through them one by one.
    ///
    /// # Errors
    ///
    /// The limit on work or time that was reached first.
    pub fn count_up_to(&mut self, limit: u64) -> Result<u64, Stop> {
        self.search.driver.meter.begin_call();
        while self.listed < limit && self.list_one()? {}
        Ok(self.found().to_u64().unwrap_or(limit).min(limit))
    }

    /// Moves on to the next class. False if there is none, or a count has taken them all.
    fn list_one(&mut self) -> Result<bool, Stop> {
        let (is_counted, driver) = (self.total().is_some(), &mut self.search.driver);
        while !is_counted && let Some(solution) = driver.list_on(self.search.matrix)? {
            // Until a class is found, the vector of its solution serves for the images.
            if self.classes.is_first(solution, &mut self.solution) {
                solution.clone_into(&mut self.solution);
                self.listed += 1;
                return Ok(true);
            }
            // The search would look at the clock too seldom if it knew nothing of this work.
            let images = self.classes.symmetries.len() as u64;
            driver.meter.spend(Work::of_effort(images));
            driver.meter.check()?;
        }
        Ok(false)
    }

    /// The number of classes, if Burnside's lemma has given it.
    fn total(&self) -> Option<Count> {
        let Burnside { finished, sum, .. } = &self.burnside;
        (*finished as u64 == self.symmetries()).then(|| Count(&sum.0 / self.symmetries()))
    }

    /// How many classes have been handed out or counted. A count may show nothing here until it ends.
    #[must_use]
    pub fn found(&self) -> Count {
        self.total().unwrap_or(self.listed.into())
    }

    /// Replaces the limits. Each call has the whole step budget.
    pub fn set_limits(&mut self, limits: Limits) {
        self.search.set_limits(limits);
    }

    /// The work done so far.
    #[must_use]
    pub fn statistics(&self) -> Statistics {
        self.search.statistics()
    }

    /// See [`Search::summary`].
    #[must_use]
    pub fn summary(&self) -> Summary {
        let mut summary = self.burnside.summary.unwrap_or(self.search.summary());
        summary.symmetries = Some(self.symmetries());
        summary
    }

    /// See [`Search::progress`].
    #[must_use]
    pub fn progress(&self) -> f64 {
        // The first count is nearly all of the work.
        let counted = self.burnside.finished as f64 + self.burnside.search.progress();
        counted.min(1.0).max(self.search.progress())
    }

    /// See [`Search::has_outgrown_memo`].
    #[must_use]
    pub fn has_outgrown_memo(&self) -> bool {
        self.burnside.search.has_outgrown_memo() || self.search.has_outgrown_memo()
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
