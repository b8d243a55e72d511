//! One thread's part in a search: what it does with the solutions and subtrees that it meets.

use super::dfs::{Dfs, Event, Visitor};
use crate::cover::count::{Access, Memo};
use crate::cover::engine::{EngineState, Position, SearchState, Statistics};
use crate::cover::model::{Branch, Matrix};
use crate::cover::search::strategy::{BranchOrder, Budget, Goal, SolutionList};

#[derive(Clone, Debug, Default)]
#[repr(align(128))] // No two threads share a cache line.
pub(crate) struct Worker {
    pub dfs: Dfs,
    pub state: EngineState,
    pub memo: Memo,
    pub order: BranchOrder,
    /// With a budget, the memo must not be used.
    pub budget: Option<Budget>,
}

impl Worker {
    /// [`Dfs::run`] towards `goal`. A solution that is to be listed is added to `found`.
    pub fn run(
        &mut self,
        matrix: &Matrix,
        goal: Goal,
        pause: Statistics,
        store: Access,
        found: &mut SolutionList,
    ) -> Event {
        let needs_memo = self.memo.is_vital(self.state.effort());
        self.state.allow_weights(!needs_memo);
        let counter = Counter {
            matrix,
            goal,
            memo: &mut self.memo,
            store,
            order: &mut self.order,
            budget: self.budget.as_ref(),
        };
        let event = self.dfs.run(matrix, &mut self.state, counter, pause);
        if event == Event::Satisfied && goal == Goal::List {
            found.push(|solution| self.state.chosen(solution));
        }
        event
    }
}

/// Counts the solutions, with the help of the memo.
struct Counter<'a, 's> {
    matrix: &'a Matrix,
    goal: Goal,
    memo: &'a mut Memo,
    store: Access<'s>,
    order: &'a mut BranchOrder,
    budget: Option<&'a Budget>,
}

impl Visitor for Counter<'_, '_> {
    #[cfg_attr(optimized, inline(always))]
    fn propagate(&mut self, state: &mut impl SearchState) -> Position {
        match self.budget {
            Some(budget) => budget.propagate(state),
            None => state.propagate(),
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn solution(&mut self, state: &impl SearchState) {
        self.memo.add_solution(self.matrix, state);
    }

    #[cfg_attr(optimized, inline(always))]
    fn skips(&mut self, state: &impl SearchState, height: usize) -> bool {
        let listing = self.goal == Goal::List;
        self.store.is_ready()
            && self
                .memo
                .recall(&mut self.store, (self.matrix, state), height, listing)
    }

    #[cfg_attr(optimized, inline(always))]
    fn reorder(&mut self, state: &impl SearchState, options: &mut [Branch]) {
        if !matches!(self.order, BranchOrder::Given) {
            self.order
                .apply(self.matrix, |item| state.ways(item), options);
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn finished(&mut self, state: &impl SearchState, height: usize) {
        self.memo.finish(&mut self.store, state, height);
    }

    #[cfg_attr(optimized, inline(always))]
    fn is_satisfied(&mut self, solved: bool) -> bool {
        match self.goal {
            Goal::List => solved && self.memo.wants_solution(),
            Goal::Count { limit } => limit.is_some_and(|limit| self.memo.found() >= limit),
        }
    }
}
