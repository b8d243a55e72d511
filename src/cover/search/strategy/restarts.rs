//! The strategy that gives up early and often, and starts again with other random choices.
//!
//! The time to a first solution has a heavy tail: one bad choice near the root can cost more than
//! all the short searches together (Gomes, Selman and Kautz, 1998). The failure weights carry over
//! from run to run, and the runs grow, so that one of them would search the whole tree in the end.

use alloc::vec::Vec;

use super::{BranchOrder, Goal, Report, SolutionList, Strategy, Tree, Turn};
use crate::cover::count::Access;
use crate::cover::engine::luby;
use crate::cover::model::{Matrix, Subproblem};
use crate::random::Random;

#[derive(Clone, Debug)]
pub(crate) struct Restarts {
    pub tree: Tree,
    roots: Vec<Subproblem>,
    runs: u64,
    /// The effort at which this run is given up, unless it meets another solution.
    deadline: u64,
}

impl Restarts {
    /// `tree` is loaded, and has no use of the memo.
    pub fn new(tree: Tree, matrix: &Matrix, roots: &[Subproblem]) -> Self {
        let mut restarts = Self {
            tree,
            roots: roots.to_vec(),
            runs: 0,
            deadline: 0,
        };
        restarts.restart(matrix);
        restarts
    }

    /// Whether it has stopped restarting, and is now a tree like any other.
    pub fn is_settled(&self) -> bool {
        self.tree.report().met >= self.tree.tuning().settled_solutions
    }

    fn restart(&mut self, matrix: &Matrix) {
        self.runs += 1;
        let mut random = Random::new(self.runs ^ self.tree.seed.unwrap_or(0).rotate_left(32));
        self.tree.workers[0].state.weights().shake(&mut random);
        // Each of these orders fails on problems that the other solves at once.
        let order = match self.runs % 2 {
            1 => BranchOrder::Shuffled(random),
            _ => BranchOrder::Greedy {
                random,
                noise: self.tree.tuning().restart_noise,
            },
        };
        self.tree.start(&self.roots, order);
        self.extend(matrix);
    }

    /// Sets the deadline one run ahead. The shortest run can go down the tree a few times, since that
    /// hides each entry about once.
    fn extend(&mut self, matrix: &Matrix) {
        let [least, per_entry] = self.tree.tuning().restart_effort;
        let unit = least + per_entry * matrix.entries.len() as u64;
        self.deadline = self.tree.report().effort + unit * luby(self.runs.div_ceil(2));
    }
}

impl Strategy for Restarts {
    fn advance(&mut self, mut turn: Turn, store: Access, found: &mut SolutionList) {
        let before = self.tree.report();
        if !self.is_settled() {
            // A restart forgets the count, so each solution must be listed to be kept.
            (turn.goal, turn.threads) = (Goal::List, 1);
            let left = self.deadline.saturating_sub(before.effort);
            turn.work.updates = turn.work.updates.min(left / 2 + 1);
            turn.work.nodes = turn.work.nodes.min(left / 32 + 16);
        }
        self.tree.advance(turn, store, found);
        let after = self.tree.report();
        if after.met > before.met {
            self.extend(turn.matrix);
        } else if after.effort >= self.deadline && !after.exhausted && !self.is_settled() {
            self.restart(turn.matrix);
        }
    }

    fn report(&self) -> Report {
        self.tree.report()
    }
}
