//! What a strategy is given: a goal, resources, and a turn in which to work.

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

    /// The memo's memory for the counts that have been stored.
    pub fn store_bytes(self) -> usize {
        self.memo_bytes / 8 * 7
    }

    /// The rest is for the keys of pending subproblems, in two trees. This is the part of one thread.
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

impl<'a> Turn<'a> {
    /// A turn of one slice on one thread, or of `steps` if they are fewer.
    pub fn of(matrix: &'a Matrix, goal: Goal, limits: &'a Limits, steps: u64) -> Self {
        let nodes = steps.min(SLICE.nodes);
        Self {
            matrix,
            goal,
            work: Statistics { nodes, ..SLICE },
            threads: 1,
            slices: 1,
            steps,
            limits,
        }
    }
}
