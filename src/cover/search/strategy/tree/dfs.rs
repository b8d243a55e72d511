//! Depth-first search: the loop that moves an engine.
//!
//! ```text
//! loop:
//!     make the forced moves
//!     if that solves the problem: count the solution
//!     if it leaves it open, and the memo does not know it: push its branches
//!     enter the next branch, popping the branchings that have none left
//! ```

use super::budget::Budget;
use super::order::BranchOrder;
use super::stack::{Next, Stack};
use crate::cover::count::{Access, Memo};
use crate::cover::engine::{EngineState, Position, SearchState, StateFn, Statistics};
use crate::cover::model::Matrix;
use crate::cover::search::strategy::found::SolutionList;
use crate::cover::search::strategy::turn::{Goal, Turn};

/// One thread's part in a search.
#[derive(Clone, Debug, Default)]
#[repr(align(128))] // No two threads share a cache line.
pub(crate) struct Worker {
    pub(in crate::cover) state: EngineState,
    pub dfs: Dfs,
}

/// All that a worker has besides its engine.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dfs {
    pub stack: Stack,
    pub memo: Memo,
    pub order: BranchOrder,
    /// With a budget, the memo must not be used.
    pub budget: Option<Budget>,
}

impl Worker {
    /// Searches on until it reaches the goal of `turn`, and then returns true. It also returns when
    /// its subproblem is finished, or its statistics reach `pause`. A solution that is to be listed is
    /// added to `found`.
    pub fn run(
        &mut self,
        turn: Turn,
        pause: Statistics,
        store: Access,
        found: &mut SolutionList,
    ) -> bool {
        let needs_memo = self.dfs.memo.is_vital(self.state.effort());
        self.state.allow_weights(!needs_memo);
        let is_reached = self.state.with(Run {
            dfs: &mut self.dfs,
            matrix: turn.matrix,
            goal: turn.goal,
            store,
            pause,
        });
        if is_reached && turn.goal == Goal::List {
            found.push(|solution| self.state.chosen(solution));
        }
        is_reached
    }
}

/// One call of [`Worker::run`], on whichever engine is in use.
struct Run<'a, 's> {
    dfs: &'a mut Dfs,
    matrix: &'a Matrix,
    goal: Goal,
    store: Access<'s>,
    pause: Statistics,
}

impl StateFn for Run<'_, '_> {
    type Output = bool;

    #[cfg_attr(optimized, inline(always))]
    fn call(mut self, state: &mut impl SearchState) -> bool {
        let mut is_unvisited = match core::mem::take(&mut self.dfs.stack.next) {
            Next::Start => state.start(self.matrix, &self.dfs.stack.root),
            next => next == Next::Visit,
        };
        loop {
            if is_unvisited && self.visit(state) {
                return true;
            }
            let Dfs { stack, memo, .. } = self.dfs;
            is_unvisited = match stack.enter_next(self.matrix, state) {
                Some(has_entered) => has_entered,
                None => return false,
            };
            if !is_unvisited {
                memo.finish(&mut self.store, state, stack.height());
            } else if state.statistics().reaches(self.pause) {
                stack.next = Next::Visit;
                return false;
            }
        }
    }
}

impl Run<'_, '_> {
    /// Deals with the position in `state`, and says whether that has reached the goal.
    #[cfg_attr(optimized, inline(always))]
    fn visit(&mut self, state: &mut impl SearchState) -> bool {
        let (stack, memo, matrix) = (&mut self.dfs.stack, &mut self.dfs.memo, self.matrix);
        let position = match &self.dfs.budget {
            Some(budget) => budget.propagate(state),
            None => state.propagate(),
        };
        let (store, is_listing) = (&mut self.store, self.goal == Goal::List);
        match position {
            Position::Dead => return false,
            Position::Solved => memo.add_solution(matrix, state),
            Position::Open if memo.recall(store, (matrix, state), stack.height(), is_listing) => {}
            Position::Open => {
                let (takes, order) = (stack.push(state), &mut self.dfs.order);
                if !matches!(order, BranchOrder::Given) {
                    order.apply(matrix, |item| state.ways(item), takes);
                }
                return false;
            }
        }
        match self.goal {
            Goal::List => position == Position::Solved && memo.wants_solution(),
            Goal::Count { limit } => limit.is_some_and(|limit| memo.found >= limit),
        }
    }
}
