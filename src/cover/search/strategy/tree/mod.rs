//! The strategy that goes through the whole search tree once, on any number of threads.
//!
//! Each thread is a worker, which runs the loop in [`dfs`] on an engine and a [`stack`] of its own.
//! [`order`] and [`budget`] change what that loop tries, and `parallel.rs` shares the tree among the
//! workers.

mod budget;
mod dfs;
mod order;
#[cfg(feature = "threads")]
mod parallel;
mod stack;
#[cfg(test)]
mod tests;

use alloc::borrow::ToOwned;
use alloc::vec::Vec;

pub(crate) use self::budget::Budget;
use self::dfs::{Dfs, Worker};
pub(crate) use self::order::BranchOrder;
use super::found::SolutionList;
use super::turn::{Report, Turn};
use crate::Stop;
use crate::cover::count::Access;
use crate::cover::engine::{EngineKind, Setup};
use crate::cover::model::{Matrix, OptionId, Subproblem};

/// It must be [loaded](Self::load) before anything else.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    /// The first works alone until a turn brings more threads.
    pub workers: Vec<Worker>,
    /// The subproblems that no worker has begun. The last is next.
    waiting: Vec<Subproblem>,
}

impl Tree {
    /// Sets up `matrix` in the memory of the last one, sharing what it can with the tree `beside`.
    pub fn load(
        &mut self,
        matrix: &Matrix,
        setup: Setup,
        beside: Option<&Self>,
    ) -> Result<(), Stop> {
        self.workers.resize_with(1, Worker::default);
        self.workers[0].dfs.memo.extra_effort = 0;
        let beside = beside.map(|tree| &tree.workers[0].state);
        self.workers[0].state.load(matrix, setup, beside)
    }

    /// Gives each worker so many `bytes` for the keys of the subproblems that it is in the middle of.
    /// Until then, it has no use of the memo.
    pub fn allow_memo(&mut self, bytes: usize) {
        for worker in &mut self.workers {
            worker.dfs.memo.pending_bytes = bytes;
        }
    }

    /// Starts over on the disjoint subproblems `roots`, the last first.
    pub fn start(&mut self, roots: &[Subproblem], order: BranchOrder) {
        let Worker { state, dfs } = &mut self.workers[0];
        dfs.memo.reset(state.setup.tuning);
        dfs.order = order;
        dfs.stack.start(roots.last());
        roots[..roots.len().saturating_sub(1)].clone_into(&mut self.waiting);
    }

    pub fn setup(&self) -> Setup {
        self.workers[0].state.setup
    }

    /// The depth-first search of each worker.
    pub fn searches(&self) -> impl Iterator<Item = &Dfs> {
        self.workers.iter().map(|worker| &worker.dfs)
    }

    /// Works for one turn, or until it reaches the goal. If that is to list, the solutions that it
    /// meets are added to `found`.
    pub fn advance(&mut self, turn: Turn, store: Access, found: &mut SolutionList) -> Report {
        #[cfg(feature = "threads")]
        if let Access::Shared(store) = store
            && turn.threads.max(self.workers.len()) > 1
        {
            self.run_round(turn, store, found);
            return self.report();
        }
        let worker = &mut self.workers[0];
        if worker.dfs.stack.is_idle() {
            worker.dfs.stack.start(self.waiting.pop().as_ref());
        }
        let pause = worker.state.statistics().plus(turn.work);
        worker.run(turn, pause, store, found);
        self.report()
    }

    pub fn report(&self) -> Report {
        let mut report = Report {
            exhausted: self.waiting.is_empty(),
            is_consistent: self.setup().kind == EngineKind::Consistent,
            has_backtracked: self.workers[0].dfs.memo.has_backtracked(),
            saved: self.workers[0].dfs.memo.saved,
            ..Report::default()
        };
        for Worker { state, dfs } in &self.workers {
            report.work.statistics = report.work.statistics.plus(state.statistics());
            report.work.effort += state.effort() + dfs.memo.extra_effort;
            report.met = report.met.saturating_add(dfs.memo.found);
            report.exhausted &= dfs.stack.is_idle();
        }
        report
    }

    /// Whether `solution`, which is sorted, lies in the part of the tree that is yet to be searched.
    pub fn will_meet(&self, solution: &[OptionId]) -> bool {
        self.searches().any(|dfs| dfs.stack.will_meet(solution))
            || self.waiting.iter().any(|root| root.contains(solution))
    }

    /// The share of the tree that has been searched, were all branches alike. This walks the whole
    /// stack, which is why it is not in the report.
    pub fn progress(&self) -> f64 {
        let begun = self.searches().map(|dfs| dfs.stack.remaining());
        let waiting = self.waiting.iter().map(|subproblem| subproblem.share);
        (1.0 - begun.chain(waiting).sum::<f64>()).clamp(0.0, 1.0)
    }
}
