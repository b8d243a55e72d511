//! Searching: from the public [`Search`] down to the loop that moves an engine.
//!
//! A call goes down through these, and each imports only from those below it:
//!
//! ```text
//!   mod.rs           Search      the user's calls, in the user's types
//!   driver.rs        Driver      one search: its settings and assumptions, and its part of the shards/
//!   quick.rs         Quick       a short first attempt at a small problem, which often ends the search
//!   methods/         Methods     the race, the tables, the parts and the symmetric cases of one problem
//!   race/            Race        gives each turn to one of several strategies
//!   meter.rs         Meter       hands out turns within the limits, and adds up the work
//!   strategy/        Strategy    a complete search that works in turns. The usual one is
//!     tree/          Tree        the whole search tree, with a worker for each thread
//!       dfs.rs       Worker      the depth-first loop, which moves an engine
//! ```
//!
//! With [`Engine::Links`] on one thread the race is one tree with one worker, so a call goes straight
//! down to `dfs.rs`, and from there to the arena in `engine/links`. The other questions that a search
//! answers, such as the cheapest solution, are built from these parts in `cover/questions`.

mod driver;
pub(super) mod estimate;
pub(super) mod meter;
pub(super) mod methods;
pub(super) mod parts;
mod quick;
pub(super) mod race;
pub(super) mod scheduler;
mod shards;
pub(super) mod strategy;
mod summary;
pub(super) mod tables;
mod words;

use alloc::vec::Vec;
use core::fmt;

pub(crate) use self::driver::Driver;
use self::driver::Settings;
pub use self::estimate::TreeEstimate;
use self::meter::Meter;
pub use self::shards::{Shard, ShardError};
pub use self::summary::{Algorithm, Summary};
use super::engine::{Engine, Statistics};
use super::model::{Matrix, OptionId, Problem, Solution, UnknownOption};
use super::tuning::Tuning;
use crate::{Count, Limits, Stop, threads};

impl<I, O, C> Problem<I, O, C> {
    /// A search of this problem, with every choice of engine, threads, limits and assumptions.
    pub fn search(&self) -> Search<'_, O> {
        self.search_in(Workspace::default())
    }

    /// [`search`](Self::search) in the memory of an earlier one, of this problem or any other.
    pub fn search_in(&self, workspace: Workspace) -> Search<'_, O> {
        let Workspace(mut driver) = workspace;
        *driver.restart() = Settings::default();
        driver.meter.set_limits(Limits::new());
        Search {
            matrix: &self.matrix,
            options: &self.options,
            costs: &self.costs,
            driver,
        }
    }

    /// The options of some solution, if there is one.
    ///
    /// Like [`solutions`](Self::solutions) and [`count`](Self::count), it panics if the system
    /// refuses the memory for the search. The calls of a [`Search`] return that as an error.
    #[must_use]
    pub fn first_solution(&self) -> Option<Vec<&O>> {
        self.solutions().next()
    }

    /// The options of every solution, lazily, and in the same order each time.
    pub fn solutions(&self) -> impl Iterator<Item = Vec<&O>> {
        let mut search = self.search();
        core::iter::from_fn(move || search.solutions().next().map(unlimited))
    }

    /// The number of solutions.
    #[must_use]
    pub fn count(&self) -> Count {
        unlimited(self.search().count())
    }
}

/// The answer of a search that has no limits. Want of memory must not look like want of solutions.
fn unlimited<T>(answer: Result<T, Stop>) -> T {
    answer.unwrap_or_else(|stop| panic!("{stop}"))
}

/// The memory of a finished [`Search`], its arena included, for the next one to reuse.
///
/// Where problems are small and many, this saves most of the cost of starting a search. Nothing but
/// memory carries over.
///
/// ```
/// use quadrille::cover::{Builder, Workspace};
///
/// let mut workspace = Workspace::default();
/// for ways in 1..100 {
///     let mut builder = Builder::new();
///     builder.primary("item")?;
///     for way in 0..ways {
///         builder.option(way, ["item"])?;
///     }
///     let problem = builder.build();
///     let mut search = problem.search_in(workspace);
///     assert_eq!(search.count()?, ways);
///     workspace = search.into_workspace();
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Workspace(Driver);

/// A search for the solutions of a [`Problem`].
///
/// It goes through the solutions once, handing them out or counting them. A limit only pauses it:
/// the call returns the [`Stop`], [`found`](Self::found) keeps the count so far, and the next call
/// carries on. Changing anything but the limits starts it over.
///
/// ```
/// use quadrille::cover::Builder;
/// use quadrille::{Limits, Stop};
///
/// // Forty switches, each on or off.
/// let mut builder = Builder::new();
/// for switch in 0..40 {
///     builder.primary(switch)?;
///     builder.option("on", [switch])?;
///     builder.option("off", [switch])?;
/// }
/// let problem = builder.build();
///
/// let mut search = problem.search().limits(Limits::new().steps(50));
/// assert_eq!(search.count(), Err(Stop::Steps));
/// search.set_limits(Limits::new());
/// assert_eq!(search.count()?, 1 << 40);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Search<'p, O> {
    pub(super) matrix: &'p Matrix,
    pub(super) options: &'p [O],
    pub(super) costs: &'p [i64],
    pub(super) driver: Driver,
}

impl<'p, O> Search<'p, O> {
    /// Uses `engine`.
    pub fn engine(mut self, engine: Engine) -> Self {
        self.driver.restart().resources.engine = engine;
        self
    }

    /// Spreads a long search over `threads` threads; 0 means one for each core.
    ///
    /// Only on one thread, the default, are the order of solutions and the statistics the same
    /// each time.
    pub fn threads(mut self, threads: usize) -> Self {
        self.driver.restart().resources.threads = threads::resolve(threads);
        self
    }

    /// Searches only `shard`. Each solution is in exactly one of the shards.
    ///
    /// The first call plans the shards. That spends no steps, and a deadline only pauses it.
    pub fn shard(mut self, shard: Shard) -> Self {
        self.driver.restart().shard = shard;
        self
    }

    /// Tries the options in an order that `seed` chooses, so that different seeds tend to find
    /// different solutions first. They are not all equally likely, as those of
    /// [`sample`](Self::sample) are, but this needs no count.
    pub fn seed(mut self, seed: u64) -> Self {
        self.driver.restart().resources.seed = Some(seed);
        self
    }

    /// Lets the search remember subproblems in about `bytes` of memory. The default is 256 MiB.
    pub fn memo_bytes(mut self, bytes: usize) -> Self {
        self.driver.restart().resources.memo_bytes = bytes;
        self
    }

    /// Keeps within `limits`. Each call has the whole step budget.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Replaces the limits of a search that may be under way.
    pub fn set_limits(&mut self, limits: Limits) {
        self.driver.meter.set_limits(limits);
    }

    /// Starts over, looking only for solutions that have `option`.
    ///
    /// # Errors
    ///
    /// If the problem has no such option.
    pub fn assume(&mut self, option: OptionId) -> Result<(), UnknownOption> {
        let option = self.known(option)?;
        self.driver.restart().assumed.insert(option);
        Ok(())
    }

    /// Starts over, looking only for solutions that lack `option`.
    ///
    /// # Errors
    ///
    /// If the problem has no such option.
    pub fn forbid(&mut self, option: OptionId) -> Result<(), UnknownOption> {
        let option = self.known(option)?;
        self.driver.restart().forbidden.insert(option);
        Ok(())
    }

    fn known(&self, option: OptionId) -> Result<OptionId, UnknownOption> {
        let known = option.index() < self.options.len();
        known.then_some(option).ok_or(UnknownOption(option))
    }

    /// Starts over with nothing assumed or forbidden, in the memory that it already has.
    pub fn reset(&mut self) {
        let settings = self.driver.restart();
        settings.assumed.clear();
        settings.forbidden.clear();
    }

    /// Lends the next solution, or gives `None` when there are no more.
    ///
    /// # Errors
    ///
    /// The limit that was reached first.
    pub fn next_solution(&mut self) -> Result<Option<Solution<'_, 'p, O>>, Stop> {
        let Self { options, costs, .. } = *self;
        let chosen = self.driver.next_solution(self.matrix)?;
        Ok(chosen.map(|chosen| Solution {
            chosen,
            options,
            costs,
        }))
    }

    /// The solution that has the options `chosen`.
    pub(super) fn solution<'s>(&self, chosen: &'s [OptionId]) -> Solution<'s, 'p, O> {
        let Self { options, costs, .. } = *self;
        Solution {
            chosen,
            options,
            costs,
        }
    }

    /// A meter for a question that is answered within one call.
    pub(super) fn new_meter(&self) -> Meter {
        Meter::new(self.driver.meter.limits().clone())
    }

    /// The options of each solution yet to come. A limit that is reached is the last element.
    pub fn solutions(&mut self) -> impl Iterator<Item = Result<Vec<&'p O>, Stop>> {
        until_stopped(|| Ok(self.next_solution()?.map(|it| it.options().collect())))
    }

    /// [`solutions`](Self::solutions) with a copy of the problem, so that it borrows nothing and
    /// can be returned, stored or sent to another thread.
    ///
    /// ```
    /// use quadrille::cover::dlx;
    ///
    /// let solutions = dlx::parse("a b\na\nb\na b\n")?.problem.search().into_solutions();
    /// assert_eq!(std::thread::spawn(|| solutions.count()).join().unwrap(), 2);
    /// # Ok::<(), dlx::DlxError>(())
    /// ```
    pub fn into_solutions(self) -> impl Iterator<Item = Result<Vec<O>, Stop>> + use<O>
    where
        O: Clone,
    {
        let (matrix, options) = (self.matrix.clone(), self.options.to_vec());
        let mut driver = self.driver;
        until_stopped(move || {
            let copy = |option: &OptionId| options[option.index()].clone();
            let chosen = driver.next_solution(&matrix)?;
            Ok(chosen.map(|chosen| chosen.iter().map(copy).collect()))
        })
    }

    /// The number of solutions, those already found included.
    ///
    /// # Errors
    ///
    /// The limit that was reached first.
    pub fn count(&mut self) -> Result<Count, Stop> {
        self.driver.count(self.matrix)
    }

    /// The number of solutions, or `limit` if there are that many or more.
    ///
    /// It may go past more solutions than `limit`; [`found`](Self::found) tells how many. A later
    /// listing passes over that many one at a time, so after a huge limit, list from a new search.
    ///
    /// # Errors
    ///
    /// The limit on work or time that was reached first.
    pub fn count_up_to(&mut self, limit: u64) -> Result<u64, Stop> {
        self.driver.count_up_to(self.matrix, limit)
    }

    /// Estimates the whole search, every shard of it, from `samples` random paths down its tree.
    ///
    /// The estimate of the solutions is unbiased, but where they are rare a few paths carry all
    /// the weight, and too few samples understate both the mean and its error.
    ///
    /// # Errors
    ///
    /// The limit that was reached first.
    pub fn estimate(&self, samples: u64, seed: u64) -> Result<TreeEstimate, Stop> {
        self.driver.estimate(self.matrix, samples, seed)
    }

    /// How many solutions have been handed out or counted so far.
    ///
    /// A count by dynamic programming, by symmetry or of independent pieces may show little here until
    /// it ends.
    #[must_use]
    pub fn found(&self) -> Count {
        self.driver.found()
    }

    /// The work done so far.
    #[must_use]
    pub fn statistics(&self) -> Statistics {
        self.driver.meter.work.statistics
    }

    /// What the search has found out about the structure of the problem, and what solved it.
    #[must_use]
    pub fn summary(&self) -> Summary {
        let mut summary = self.driver.meter.summary;
        summary.algorithm = summary.algorithm.or(self.driver.methods.race.algorithm());
        summary
    }

    /// The share of the search that is done, from 0 to 1, as if all branches were equally long.
    #[must_use]
    pub fn progress(&self) -> f64 {
        self.driver.progress()
    }

    /// Replaces the tuned numbers of the search. This is for the fuzzer and benchmarks, and is not stable.
    #[doc(hidden)]
    pub fn tuning(mut self, tuning: &'static Tuning) -> Self {
        self.driver.restart().resources.tuning = tuning;
        self
    }

    /// The work so far, in the unit of [`tuning`](Self::tuning). This is not stable either.
    #[doc(hidden)]
    #[must_use]
    pub fn effort(&self) -> u64 {
        self.driver.meter.work.effort
    }

    /// Whether the search depends on its memo and has outgrown it, so that more
    /// [`memo_bytes`](Self::memo_bytes) would speed it up, perhaps by very much.
    #[must_use]
    pub fn has_outgrown_memo(&self) -> bool {
        self.driver.methods.has_outgrown_memo()
    }

    /// Ends the search, and keeps its memory for [`Problem::search_in`].
    #[must_use]
    pub fn into_workspace(self) -> Workspace {
        Workspace(self.driver)
    }
}

impl<O> Clone for Search<'_, O> {
    fn clone(&self) -> Self {
        let driver = self.driver.clone();
        Self { driver, ..*self }
    }
}

impl<O> fmt::Debug for Search<'_, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("found", &self.found())
            .field("statistics", &self.statistics())
            .finish_non_exhaustive()
    }
}

/// What `next` gives, up to its end or the first limit that it reaches.
pub(super) fn until_stopped<T>(
    mut next: impl FnMut() -> Result<Option<T>, Stop>,
) -> impl Iterator<Item = Result<T, Stop>> {
    let mut stopped = false;
    core::iter::from_fn(move || {
        let next = (!stopped).then(&mut next)?.transpose()?;
        stopped = next.is_err();
        Some(next)
    })
}
