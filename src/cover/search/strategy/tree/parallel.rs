//! Shares the search of one tree among threads.
//!
//! The threads work in rounds. A round ends when one of them finds no subproblem waiting; the
//! others then give up the untried branches nearest their roots, and the next round begins. Between
//! rounds nothing is running, which is why a search on many threads can stop and resume.

use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::Mutex;

use super::Tree;
use super::dfs::{Dfs, Worker};
use crate::cover::count::{Access, Segment};
use crate::cover::model::Matrix;
use crate::cover::search::strategy::found::SolutionList;
use crate::cover::search::strategy::turn::{Goal, SLICE, Turn};
use crate::threads;

/// A worker ends the round once the solutions that it has found take this many words.
const MOST_FOUND: usize = 1 << 18;

impl Tree {
    /// Has all the workers search for one round.
    pub(super) fn run_round(
        &mut self,
        turn: Turn,
        store: &[Mutex<Segment>],
        found: &mut SolutionList,
    ) {
        self.add_workers(turn);
        self.split_off_work(turn.matrix);
        let (workers, met) = (self.workers.len() as u64, self.report().met);
        // A worker ends the round once it has found this many more solutions.
        let wanted = match turn.goal {
            // The more a caller has asked for, the more it is likely to want.
            Goal::List => Some(met.max(1)),
            Goal::Count { limit } => limit.map(|limit| (limit - met).div_ceil(workers)),
        };
        // How many of the waiting subproblems have been asked for, from the last.
        let (claimed, is_over) = (AtomicUsize::new(0), AtomicBool::new(false));
        let work = |worker: &mut Worker, found: &mut SolutionList| {
            let nodes = worker.state.statistics().nodes;
            let last_node = nodes.saturating_add(turn.steps.div_ceil(workers));
            let limit = wanted.map(|more| worker.dfs.memo.found.saturating_add(more));
            let mut turn = turn;
            if turn.goal != Goal::List {
                turn.goal = Goal::Count { limit };
            }
            for _ in 0..turn.slices {
                if worker.dfs.stack.is_idle() {
                    let next = self.waiting.iter().rev().nth(claimed.fetch_add(1, Relaxed));
                    if next.is_none() {
                        return;
                    }
                    worker.dfs.stack.start(next);
                }
                let mut pause = worker.state.statistics().plus(SLICE);
                pause.nodes = pause.nodes.min(last_node);
                while worker.run(turn, pause, Access::Shared(store), found) {
                    let has_enough = limit.is_some_and(|limit| worker.dfs.memo.found >= limit);
                    if has_enough || found.words() + 4 * found.len() >= MOST_FOUND {
                        return;
                    }
                }
                let is_spent = worker.state.statistics().nodes >= last_node;
                if is_spent || is_over.load(Relaxed) || turn.limits.check().is_err() {
                    return;
                }
            }
        };
        let lists = threads::map(turn.threads, self.workers.iter_mut().collect(), |worker| {
            let mut found = SolutionList::default();
            work(worker, &mut found);
            is_over.store(true, Relaxed);
            found
        });
        lists.into_iter().for_each(|list| found.append(list));
        let left = self.waiting.len().saturating_sub(claimed.into_inner());
        self.waiting.truncate(left);
    }

    /// Adds a worker for each thread, as memory allows. They start with the weights of the first.
    fn add_workers(&mut self, turn: Turn) {
        while self.workers.len() < turn.threads
            && let Ok(state) = self.workers[0].state.fork(turn.matrix)
        {
            let (first, mut dfs) = (&self.workers[0].dfs, Dfs::default());
            dfs.order = first.order.clone();
            dfs.budget = first.budget.clone();
            dfs.memo.pending_bytes = first.memo.pending_bytes;
            dfs.memo.reset(state.setup.tuning);
            self.workers.push(Worker { state, dfs });
        }
    }

    /// Takes the largest untried branches from the workers, until each has two waiting.
    fn split_off_work(&mut self, matrix: &Matrix) {
        let exclusive = !matrix.has_multiplicities();
        let (wanted, waiting) = (2 * self.workers.len(), &mut self.waiting);
        while waiting.len() < wanted {
            let searches = self.workers.iter_mut().map(|worker| &mut worker.dfs);
            let offers = searches.filter_map(|dfs| Some((dfs.stack.offer()?, dfs)));
            let largest = offers.max_by(|(a, _), (b, _)| a.1.total_cmp(&b.1));
            let Some(((height, _), dfs)) = largest else {
                return;
            };
            dfs.stack.give(exclusive, height, 4 * wanted, waiting);
            dfs.memo.mark_partial(height);
        }
    }
}
