//! What a strategy is given (a goal, resources, and a turn in which to work) and what it reports.

use core::ops::{Add, Sub};

use crate::Limits;
use crate::cover::engine::{Engine, Statistics};
use crate::cover::model::Matrix;
use crate::cover::tuning::Tuning;

/// The work between two looks at the limits, a *slice*: a tenth of a millisecond or so.
pub(crate) const SLICE: Statistics = Statistics {
    nodes: 1 << 12,
    updates: 1 << 17,
};

/// What a call of a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The next solution.
    List,
    /// The number of solutions, or just to know that it reaches `limit`.
    Count { limit: Option<u64> },
}

impl Goal {
    pub const COUNT_ALL: Self = Self::Count { limit: None };

    /// How many solutions reach it, unless it wants them all.
    pub fn limit(self) -> Option<u64> {
        match self {
            Self::List => Some(1),
            Self::Count { limit } => limit,
        }
    }
}

/// Where a search stands with a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Searching,
    /// A solution is ready, or the count has come to its limit.
    Reached,
    /// Every solution has been handed out or counted.
    Exhausted,
}

/// What a search may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Resources {
    pub engine: Engine,
    /// At least 1.
    pub threads: usize,
    pub memo_bytes: usize,
    /// If there is one, the options are tried in a random order.
    pub seed: Option<u64>,
    pub tuning: &'static Tuning,
}

impl Resources {
    pub fn allows_dynamic_programming(self) -> bool {
        self.engine == Engine::Auto && self.tuning.dynamic_programming
    }

    /// The resources of one of `sharers` searches that are in memory together.
    pub fn shared_by(mut self, sharers: usize) -> Self {
        self.memo_bytes /= sharers;
        self
    }

    /// The memory of one thread of one tree for the keys of the subproblems that it is in the middle
    /// of. Two trees use the memo, so this leaves seven eighths of the cap for the stored counts.
    pub fn pending_bytes(self) -> usize {
        match self.engine {
            Engine::Auto => self.memo_bytes / 16 / self.threads,
            Engine::Links => 0,
        }
    }
}

impl Default for Resources {
    fn default() -> Self {
        Self {
            engine: Engine::Auto,
            threads: 1,
            memo_bytes: 256 << 20,
            seed: None,
            tuning: &Tuning::DEFAULT,
        }
    }
}

/// A stretch of work between two looks at the limits.
#[derive(Clone, Copy)]
pub(crate) struct Turn<'a> {
    pub matrix: &'a Matrix,
    pub goal: Goal,
    /// How much one thread may do.
    pub work: Statistics,
    pub threads: usize,
    /// Several threads are slow to start, so they go on for this many slices,
    pub slices: usize,
    /// or this many steps in all,
    pub steps: u64,
    /// and watch the limits for themselves.
    pub limits: &'a Limits,
}

/// The work that a search has done.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Work {
    pub statistics: Statistics,
    /// The same in a unit that takes about as long in every strategy, so that they can be compared.
    pub effort: u64,
}

impl Work {
    /// The work of a method whose updates are units of effort.
    pub fn of_updates(statistics: Statistics) -> Self {
        let effort = statistics.updates;
        Self { statistics, effort }
    }

    /// One step that takes so much effort.
    pub fn of_one_step(updates: u64) -> Self {
        Self::of_updates(Statistics { nodes: 1, updates })
    }

    /// Effort that shows in no statistic, such as that of setting a search up.
    pub fn of_effort(effort: u64) -> Self {
        let statistics = Statistics::default();
        Self { statistics, effort }
    }
}

impl Add for Work {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.statistics = self.statistics.plus(other.statistics);
        self.effort += other.effort;
        self
    }
}

impl Sub for Work {
    type Output = Self;

    fn sub(mut self, earlier: Self) -> Self {
        self.statistics.nodes -= earlier.statistics.nodes;
        self.statistics.updates -= earlier.statistics.updates;
        self.effort = self.effort.saturating_sub(earlier.effort);
        self
    }
}

/// The signals by which a strategy is judged. They are cheap to gather, as that is done every turn.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Report {
    pub work: Work,
    /// How many different solutions it has met, saturating at `u64::MAX`.
    pub met: u64,
    /// Whether it has met them all.
    pub exhausted: bool,
    /// Whether it keeps domain consistency.
    pub is_consistent: bool,
    /// Whether it has finished any branching.
    pub has_backtracked: bool,
    /// The effort that hits in the memo have saved it.
    pub saved: u64,
    /// If it learns clauses, the literals that its conflicts are traced to for each decision.
    pub literals_per_decision: Option<f64>,
    /// And the number of decision levels that a learnt clause usually spans.
    pub glue: f64,
}
