//! The ways of searching. Each is complete by itself, and works in turns, so that it can race the others.
//!
//! | strategy | does |
//! |---|---|
//! | [`Tree`] | goes through the whole search tree once, depth first |
//! | [`Restarts`] | starts a tree over and over |
//! | [`Learner`] | learns clauses from its dead ends |
//! | [`Relaxed`] | branches and bounds on the linear relaxation, as [`Bounding`] does for least cost |
//!
//! A new one is a file here, a variant of [`Strategy`], and a [`Role`](crate::cover::tuning::Role) that
//! `race/contender.rs` starts and `race/policy.rs` gives a share.

mod bounding;
mod found;
mod relaxed;
mod restarts;
mod tree;
mod turn;

use alloc::boxed::Box;

pub(crate) use self::bounding::{Bounding, Context};
pub(crate) use self::found::{SolutionList, SolutionSet};
pub(crate) use self::relaxed::Relaxed;
pub(crate) use self::restarts::Restarts;
pub(crate) use self::tree::{BranchOrder, Budget, Tree};
pub(crate) use self::turn::{Goal, Report, Resources, SLICE, Status, Turn, Work};
use super::summary::Algorithm;
use crate::cover::count::Access;
use crate::cover::engine::{EngineKind, Learner, Position};

/// A complete search of a problem, which works in turns and can be left for any time between them.
#[derive(Clone, Debug)]
pub(crate) enum Strategy {
    Tree(Tree),
    Restarts(Tree, Restarts),
    Learning(Box<Learner>),
    Relaxed(Box<Relaxed>),
}

impl Strategy {
    /// Works for one turn, or until it reaches the goal. Only a tree can count solutions without
    /// listing them. The others add each one to `found`, whatever the goal.
    pub fn advance(&mut self, turn: Turn, store: Access, found: &mut SolutionList) -> Report {
        match self {
            Self::Tree(tree) => tree.advance(turn, store, found),
            Self::Restarts(tree, restarts) => {
                let report = restarts.advance(tree, turn, found);
                // A run that has met many solutions is never given up.
                if report.met >= tree.setup().tuning.settled_solutions {
                    *self = Self::Tree(core::mem::take(tree));
                }
                report
            }
            Self::Learning(learner) => {
                if learner.run(learner.statistics.plus(turn.work)) == Position::Solved {
                    found.push(|solution| learner.take_solution(solution));
                }
                Report {
                    work: Work::of_updates(learner.statistics),
                    met: learner.solutions,
                    exhausted: learner.exhausted,
                    literals_per_decision: learner.literals_per_decision(),
                    glue: learner.glue(),
                    ..Report::default()
                }
            }
            Self::Relaxed(relaxed) => relaxed.advance(turn, found),
        }
    }

    /// Its tree, if it goes through one once, and so can be left to finish the search alone.
    pub fn tree(&self) -> Option<&Tree> {
        match self {
            Self::Tree(tree) => Some(tree),
            _ => None,
        }
    }

    pub fn algorithm(&self) -> Algorithm {
        match self {
            Self::Learning(_) => Algorithm::ClauseLearning,
            Self::Relaxed(_) => Algorithm::BranchAndBound,
            Self::Tree(tree) | Self::Restarts(tree, _) => match tree.setup().kind {
                EngineKind::Links => Algorithm::DancingLinks,
                EngineKind::Bitsets => Algorithm::Bitsets,
                EngineKind::Consistent => Algorithm::DomainConsistency,
            },
        }
    }
}
