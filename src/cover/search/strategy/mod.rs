//! The ways of searching. Each is complete by itself, and works in turns, so that it can race the others.
//!
//! | strategy | does |
//! |---|---|
//! | [`Tree`] | goes through the whole search tree once, depth first |
//! | [`Restarts`] | starts a tree over and over |
//! | [`Learner`](crate::cover::engine::Learner) | learns clauses from its dead ends |
//! | [`Relaxed`] | branches and bounds on the linear relaxation, as [`Bounding`] does for least cost |
//!
//! A new one is a file here that implements [`Strategy`], and a [`Role`](crate::cover::tuning::Role)
//! that `portfolio/contender.rs` starts and `portfolio/policy` gives a share.

mod bounding;
mod found;
mod learning;
mod relaxed;
mod restarts;
mod tree;
mod turn;

use core::iter::Sum;
use core::ops::Add;

pub(super) use self::bounding::{Bounding, Context, PricedNode, SolvedNode};
pub(super) use self::found::{SolutionList, SolutionSet};
pub(super) use self::relaxed::Relaxed;
pub(super) use self::restarts::Restarts;
pub(super) use self::tree::{BranchOrder, Budget, Tree};
pub(super) use self::turn::{Goal, Resources, SLICE, Status, Turn};
use crate::cover::count::Access;
use crate::cover::engine::Statistics;

/// The signals by which a strategy is judged. They are cheap to gather, as that is done every turn.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Report {
    pub statistics: Statistics,
    /// Its work, in a unit that takes about as long in every strategy.
    pub effort: u64,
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

/// The work that a search has done, and the same in the unit by which the searches are compared.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Work {
    pub statistics: Statistics,
    pub effort: u64,
}

impl Work {
    /// The work of a stage whose updates are units of effort.
    pub fn of_updates(statistics: Statistics) -> Self {
        let effort = statistics.updates;
        Self { statistics, effort }
    }

    /// One step that takes so much `effort`.
    pub fn of_one_step(effort: u64) -> Self {
        Self::of_updates(Statistics {
            nodes: 1,
            updates: effort,
        })
    }

    /// What has been added since it was `before`.
    pub fn since(self, before: Self) -> Self {
        let (now, then) = (self.statistics, before.statistics);
        Self {
            statistics: Statistics {
                nodes: now.nodes - then.nodes,
                updates: now.updates - then.updates,
            },
            effort: self.effort.saturating_sub(before.effort),
        }
    }
}

impl From<Report> for Work {
    fn from(report: Report) -> Self {
        Self {
            statistics: report.statistics,
            effort: report.effort,
        }
    }
}

impl Add for Work {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            statistics: self.statistics.plus(other.statistics),
            effort: self.effort + other.effort,
        }
    }
}

impl Sum for Work {
    fn sum<W: Iterator<Item = Self>>(each: W) -> Self {
        each.fold(Self::default(), Add::add)
    }
}

/// A complete search of a problem, which works in turns and can be left for any time between them.
pub(crate) trait Strategy {
    /// Works for one turn, or until it reaches the goal. If that is to list, the solutions that it
    /// meets are added to `found`.
    fn advance(&mut self, turn: Turn, store: Access, found: &mut SolutionList);

    fn report(&self) -> Report;

    /// The share of its tree that has been searched, were all branches alike. This walks the whole
    /// stack, which is why it is not in the report.
    fn progress(&self) -> f64 {
        0.0
    }
}
