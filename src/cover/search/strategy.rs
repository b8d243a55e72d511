//! What the driver asks of a way of searching. A new one is a new file that implements [`Strategy`].

use crate::cover::engine::{Engine, Statistics};
use crate::cover::model::Matrix;
use crate::{Count, Limits};

/// What a call of a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// The next solution.
    List,
    /// The number of solutions, or just to know that it reaches `limit`.
    Count { limit: Option<u64> },
}

impl Goal {
    pub const COUNT_ALL: Self = Self::Count { limit: None };

    /// Whether the memo may help. It cannot list, and two solutions are found as soon without it.
    #[inline]
    pub fn has_use_for_memo(self) -> bool {
        matches!(self, Self::Count { limit } if limit.is_none_or(|limit| limit > 2))
    }
}

/// What a search may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Resources {
    pub engine: Engine,
    /// At least 1.
    pub threads: usize,
    pub memo_bytes: usize,
}

impl Default for Resources {
    fn default() -> Self {
        Self {
            engine: Engine::Auto,
            threads: 1,
            memo_bytes: 256 << 20,
        }
    }
}

/// A stretch of work between two looks at the limits.
#[derive(Clone, Copy)]
pub(super) struct Turn<'a> {
    pub matrix: &'a Matrix,
    pub goal: Goal,
    /// How much one thread may do.
    pub work: Statistics,
    /// Several threads take a longer turn. They share out these steps, and watch `limits` themselves.
    #[cfg_attr(not(feature = "std"), expect(dead_code))]
    pub steps: u64,
    #[cfg_attr(not(feature = "std"), expect(dead_code))]
    pub limits: &'a Limits,
}

/// Where a strategy stands with a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Searching,
    /// A solution is ready, or the count has come to its limit.
    Reached,
    /// Every solution has been handed out or counted.
    Exhausted,
}

/// A way of searching that works in turns, and can be left for any time between them.
pub(super) trait Strategy {
    fn status(&mut self, goal: Goal) -> Status;

    /// Works for one turn, or less if its status changes.
    fn advance(&mut self, turn: Turn);

    /// The solutions that have been handed out or counted.
    fn found(&self) -> Count;

    fn statistics(&self) -> Statistics;

    /// The estimated share of the search that is done.
    fn progress(&self) -> f64;
}
