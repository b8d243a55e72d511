//! The strategy that goes through the whole search tree once, on any number of threads.
//!
//! Each thread is a [`worker`], which runs the loop in [`dfs`] on an engine of its own. [`order`] and
//! [`budget`] change what that loop tries, and `parallel.rs` shares the tree among the workers.

mod budget;
mod dfs;
mod order;
#[cfg(feature = "threads")]
mod parallel;
mod worker;

use alloc::vec::Vec;

pub(crate) use self::budget::Budget;
pub(crate) use self::order::BranchOrder;
use self::worker::Worker;
use super::{Report, SolutionList, Strategy, Turn};
use crate::cover::count::Access;
use crate::cover::engine::{EngineKind, EngineState, Setup};
use crate::cover::model::{Matrix, OptionId, Subproblem};
use crate::cover::tuning::Tuning;
use crate::random::Random;
use crate::{Count, Stop};

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    /// The first works alone until a turn brings more threads.
    pub workers: Vec<Worker>,
    /// The subproblems that no worker has begun. The last is next.
    pub waiting: Vec<Subproblem>,
    /// The memory that each worker has for the keys of the subproblems that it is in the middle of.
    pub pending_bytes: usize,
    /// If there is one, [`BranchOrder::Given`] becomes a shuffle by this seed.
    pub seed: Option<u64>,
}

impl Default for Tree {
    fn default() -> Self {
        Self {
            workers: alloc::vec![Worker::default()],
            waiting: Vec::new(),
            pending_bytes: 0,
            seed: None,
        }
    }
}

impl Tree {
    /// Sets up `matrix` in the memory of the last one, sharing what it can with the state `beside`.
    pub fn load(
        &mut self,
        matrix: &Matrix,
        setup: Setup,
        beside: Option<&EngineState>,
    ) -> Result<(), Stop> {
        self.workers.truncate(1);
        self.workers[0].state.load(matrix, setup, beside)
    }

    /// Starts over on the disjoint subproblems `roots`, the last first.
    pub fn start(&mut self, roots: &[Subproblem], order: BranchOrder) {
        let worker = &mut self.workers[0];
        worker
            .memo
            .reset(self.pending_bytes, worker.state.setup().tuning);
        worker.dfs.abandon();
        worker.order = match (order, self.seed) {
            (BranchOrder::Given, Some(seed)) => BranchOrder::Shuffled(Random::new(seed)),
            (order, _) => order,
        };
        self.waiting.clear();
        if let [others @ .., last] = roots {
            self.waiting.extend_from_slice(others);
            worker.dfs.start(last);
        }
    }

    /// The engine of the first worker.
    pub fn state(&self) -> &EngineState {
        &self.workers[0].state
    }

    pub fn tuning(&self) -> &'static Tuning {
        self.state().setup().tuning
    }

    /// How many solutions it has met.
    pub fn count(&self) -> Count {
        self.workers.iter().map(|worker| worker.memo.total()).sum()
    }

    /// Whether `solution`, which is sorted, lies in the part of the tree that is yet to be searched.
    pub fn will_meet(&self, solution: &[OptionId]) -> bool {
        let (mut workers, mut waiting) = (self.workers.iter(), self.waiting.iter());
        workers.any(|worker| worker.dfs.will_meet(solution))
            || waiting.any(|subproblem| subproblem.contains(solution))
    }
}

impl Strategy for Tree {
    fn advance(&mut self, turn: Turn, store: Access, found: &mut SolutionList) {
        #[cfg(feature = "threads")]
        if let Access::Shared(segments) = store
            && turn.threads.max(self.workers.len()) > 1
        {
            return self.advance_in_parallel(turn, segments, found);
        }
        let worker = &mut self.workers[0];
        if worker.dfs.is_idle()
            && let Some(subproblem) = self.waiting.pop()
        {
            worker.dfs.start(&subproblem);
        }
        let pause = worker.state.statistics().plus(turn.work);
        worker.run(turn.matrix, turn.goal, pause, store, found);
    }

    fn report(&self) -> Report {
        let mut report = Report {
            exhausted: self.waiting.is_empty(),
            is_consistent: self.state().setup().kind == EngineKind::Consistent,
            has_backtracked: self.workers[0].memo.has_backtracked(),
            saved: self.workers[0].memo.saved(),
            ..Report::default()
        };
        for worker in &self.workers {
            report.statistics = report.statistics.plus(worker.state.statistics());
            report.effort += worker.state.effort();
            report.met = report.met.saturating_add(worker.memo.found());
            report.exhausted &= worker.dfs.is_idle();
        }
        report
    }

    fn progress(&self) -> f64 {
        let begun = self.workers.iter().map(|worker| worker.dfs.remaining());
        let waiting = self.waiting.iter().map(|subproblem| subproblem.share);
        (1.0 - begun.chain(waiting).sum::<f64>()).clamp(0.0, 1.0)
    }
}
