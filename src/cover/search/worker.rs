//! One thread's part in a search: what it does with the solutions and subtrees that it meets.

use alloc::vec::Vec;

use super::dfs::{Dfs, Event, Visitor};
use super::strategy::Goal;
use crate::cover::count::{Access, Memo};
use crate::cover::engine::{EngineState, SearchState, Statistics};
use crate::cover::model::{Matrix, OptionId};

#[derive(Clone, Debug, Default)]
#[repr(align(128))] // No two threads share a cache line.
pub(super) struct Worker {
    pub dfs: Dfs,
    pub state: EngineState,
    pub memo: Memo,
    /// The solutions that have yet to be handed out, end to end, and where each starts.
    pub outbox: Vec<OptionId>,
    pub starts: Vec<usize>,
}

impl Worker {
    /// [`Dfs::run`] towards `goal`. A solution that is to be listed goes to the outbox.
    pub fn run(&mut self, matrix: &Matrix, store: Access, goal: Goal, pause: Statistics) -> Event {
        let nodes = self.state.statistics().nodes;
        self.state.allow_weights(!self.memo.is_vital(nodes));
        let memo = &mut self.memo;
        let counter = Counter { memo, store, goal };
        let event = self.dfs.run(matrix, &mut self.state, counter, pause);
        if event == Event::Satisfied && goal == Goal::List {
            self.starts.push(self.outbox.len());
            self.state.chosen(&mut self.outbox);
        }
        event
    }

    /// Moves a solution from the outbox to `solution`. False if there is none.
    pub fn take_solution(&mut self, solution: &mut Vec<OptionId>) -> bool {
        let Some(start) = self.starts.pop() else {
            return false;
        };
        solution.clear();
        solution.extend_from_slice(&self.outbox[start..]);
        self.outbox.truncate(start);
        true
    }

    pub fn empty_outbox(&mut self) {
        self.outbox.clear();
        self.starts.clear();
    }
}

/// Counts the solutions, with the help of the memo if the goal allows.
struct Counter<'a, 's> {
    memo: &'a mut Memo,
    store: Access<'s>,
    goal: Goal,
}

impl Visitor for Counter<'_, '_> {
    #[inline(always)]
    fn solution(&mut self) {
        self.memo.add_solution();
    }

    #[inline(always)]
    fn skips(&mut self, state: &impl SearchState, height: usize) -> bool {
        self.goal.has_use_for_memo() && self.memo.recall(&mut self.store, state, height)
    }

    #[inline(always)]
    fn finished(&mut self, state: &impl SearchState, height: usize) {
        let nodes = state.statistics().nodes;
        self.memo.finish(&mut self.store, height, nodes);
    }

    #[inline(always)]
    fn is_satisfied(&self) -> bool {
        match self.goal {
            Goal::List => true,
            Goal::Count { limit } => limit.is_some_and(|limit| self.memo.found() >= limit),
        }
    }
}
