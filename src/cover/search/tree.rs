//! The strategy that goes through the whole search tree once, on as many threads as it has use for.

use alloc::vec::Vec;

use super::dfs::Event;
use super::strategy::{Goal, Resources, Status, Strategy, Turn};
use super::worker::Worker;
use crate::Count;
use crate::cover::count::Store;
use crate::cover::engine::{Engine, Statistics};
use crate::cover::model::{Matrix, OptionId, Subproblem};

/// A search that ends within this many turns is not worth waking other threads for.
const TURNS_ALONE: u64 = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    resources: Resources,
    /// The first works alone until the search proves long.
    pub workers: Vec<Worker>,
    /// The subproblems that no worker has begun. The last is next.
    pub waiting: Vec<Subproblem>,
    pub store: Store,
    turns: u64,
}

impl Tree {
    /// Starts on the disjoint subproblems `roots`, the last first, in the memory of the last search.
    pub fn start(&mut self, matrix: &Matrix, roots: &[Subproblem], with: Resources, goal: Goal) {
        (self.resources, self.turns) = (with, 0);
        self.store.forget();
        self.waiting.clear();
        self.workers.resize_with(1, Worker::default);
        let (pending_bytes, worker) = (self.pending_bytes(), &mut self.workers[0]);
        worker.empty_outbox();
        worker.memo.reset(pending_bytes);
        worker.dfs.abandon();
        let counting = goal == Goal::COUNT_ALL;
        worker.state.load(matrix, with.engine, counting);
        if let [others @ .., last] = roots {
            self.waiting.extend_from_slice(others);
            worker.dfs.start(last);
        }
    }

    /// Moves a solution that has been reached to `solution`.
    pub fn take_solution(&mut self, solution: &mut Vec<OptionId>) -> bool {
        let mut workers = self.workers.iter_mut();
        workers.any(|worker| worker.take_solution(solution))
    }

    /// The solutions that the workers have met, or `u64::MAX` if that is less.
    pub fn met(&self) -> u64 {
        let each = self.workers.iter().map(|worker| worker.memo.found());
        each.fold(0, u64::saturating_add)
    }

    /// Adds the other threads' workers. They start with the weights that the first has learnt.
    fn add_workers(&mut self) {
        for _ in 1..self.resources.threads {
            let mut worker = Worker {
                state: self.workers[0].state.fork(),
                ..Worker::default()
            };
            worker.memo.reset(self.pending_bytes());
            self.workers.push(worker);
        }
    }

    fn store_bytes(&self) -> usize {
        match self.resources.engine {
            Engine::Auto => self.resources.memo_bytes / 8 * 7,
            Engine::Links => 0,
        }
    }

    /// The rest of the memo is for the subproblems that each thread is in the middle of.
    fn pending_bytes(&self) -> usize {
        self.store_bytes() / 7 / self.resources.threads
    }
}

impl Strategy for Tree {
    fn status(&mut self, goal: Goal) -> Status {
        let reached = match goal {
            Goal::List => self.workers.iter().any(|worker| !worker.starts.is_empty()),
            Goal::Count { limit } => {
                // Solutions that were found ahead of a listing are now counted instead.
                self.workers.iter_mut().for_each(Worker::empty_outbox);
                limit.is_some_and(|limit| self.met() >= limit)
            }
        };
        if reached {
            Status::Reached
        } else if self.waiting.is_empty() && self.workers.iter().all(|w| w.dfs.is_idle()) {
            Status::Exhausted
        } else {
            Status::Searching
        }
    }

    fn advance(&mut self, turn: Turn) {
        if turn.goal.has_use_for_memo() {
            self.store.prepare(self.store_bytes());
        }
        #[cfg(feature = "std")]
        if self.workers.len() > 1 {
            return self.advance_in_parallel(turn);
        }
        let worker = &mut self.workers[0];
        if worker.dfs.is_idle()
            && let Some(subproblem) = self.waiting.pop()
        {
            worker.dfs.start(&subproblem);
        }
        let pause = worker.state.statistics().plus(turn.work);
        if worker.run(turn.matrix, self.store.own(), turn.goal, pause) == Event::Paused {
            self.turns += 1;
            if self.turns == TURNS_ALONE {
                self.add_workers();
            }
        }
    }

    fn found(&self) -> Count {
        let found = |worker: &Worker| Count(worker.memo.total().0 - worker.starts.len());
        self.workers.iter().map(found).sum()
    }

    fn statistics(&self) -> Statistics {
        let each = self.workers.iter().map(|worker| worker.state.statistics());
        each.fold(Statistics::default(), Statistics::plus)
    }

    fn progress(&self) -> f64 {
        let begun = self.workers.iter().map(|worker| worker.dfs.remaining());
        let waiting = self.waiting.iter().map(|subproblem| subproblem.share);
        (1.0 - begun.chain(waiting).sum::<f64>()).clamp(0.0, 1.0)
    }
}
