//! The strategy that gives up early and often, and starts again with other random choices.
//!
//! The time to a first solution has a heavy tail: one bad choice near the root can cost more than
//! all the short searches together (Gomes, Selman and Kautz, 1998). The failure weights carry over
//! from run to run, and the runs grow, so that one of them would search the whole tree in the end.

use alloc::vec::Vec;

use super::found::SolutionList;
use super::tree::{BranchOrder, Tree};
use super::turn::{Goal, Report, Turn};
use crate::cover::count::Access;
use crate::cover::engine::luby;
use crate::cover::model::{Matrix, Subproblem};
use crate::cover::tuning::scaled;
use crate::random::Random;

/// Decides when a tree starts over. That tree must have no use of the memo.
#[derive(Clone, Debug, Default)]
pub(crate) struct Restarts {
    roots: Vec<Subproblem>,
    seed: u64,
    runs: u64,
    /// The effort at which this run is given up, unless it meets another solution.
    deadline: u64,
}

impl Restarts {
    /// Starts the first run of `tree`.
    pub fn new(tree: &mut Tree, matrix: &Matrix, roots: &[Subproblem], seed: u64) -> Self {
        let mut restarts = Self {
            roots: roots.to_vec(),
            seed,
            ..Self::default()
        };
        restarts.restart(tree, matrix);
        restarts
    }

    fn restart(&mut self, tree: &mut Tree, matrix: &Matrix) {
        self.runs += 1;
        let mut random = Random::new(self.runs ^ self.seed.rotate_left(32));
        tree.workers[0].state.weights().shake(&mut random);
        // Each of these orders fails on problems that the other solves at once.
        let order = match self.runs % 2 {
            1 => BranchOrder::Shuffled(random),
            _ => BranchOrder::Greedy(random, tree.setup().tuning.restart_noise),
        };
        tree.start(&self.roots, order);
        self.extend(tree, matrix);
    }

    /// Sets the deadline one run ahead. The shortest run can go down the tree a few times, since that
    /// hides each entry about once.
    fn extend(&mut self, tree: &Tree, matrix: &Matrix) {
        let unit = scaled(tree.setup().tuning.restart_effort, matrix.entries.len());
        self.deadline = tree.report().work.effort + unit * luby(self.runs.div_ceil(2));
    }

    /// Has `tree` search for one turn, or to the end of its run.
    pub fn advance(&mut self, tree: &mut Tree, mut turn: Turn, found: &mut SolutionList) -> Report {
        let before = tree.report();
        // A restart forgets the count, so each solution must be listed to be kept.
        turn.goal = Goal::List;
        turn.threads = 1;
        let left = self.deadline.saturating_sub(before.work.effort);
        turn.work.updates = turn.work.updates.min(left / 2 + 1);
        turn.work.nodes = turn.work.nodes.min(left / 32 + 16);
        let after = tree.advance(turn, Access::none(), found);
        if after.met > before.met {
            self.extend(tree, turn.matrix);
        } else if after.work.effort >= self.deadline && !after.exhausted {
            self.restart(tree, turn.matrix);
        }
        tree.report()
    }
}
