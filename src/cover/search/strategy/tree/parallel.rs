//! Shares the search of one tree among threads.
//!
//! The threads work in rounds. A round ends when one of them finds no subproblem waiting; the
//! others then give up the untried branches nearest their roots, and the next round begins. Between
//! rounds nothing is running, which is why a search on many threads can stop and resume.

use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::Mutex;

use super::dfs::Event;
use super::worker::Worker;
use crate::cover::count::{Access, Segment};
use crate::cover::model::{Matrix, Subproblem};
use crate::cover::search::strategy::{Goal, SLICE, SolutionList, Strategy, Tree, Turn};
use crate::threads;

/// A worker ends the round once the solutions that it has found take this many words.
const MOST_FOUND: usize = 1 << 18;

impl Tree {
    /// Has all the workers search for one round.
    pub fn advance_in_parallel(
        &mut self,
        turn: Turn,
        segments: &[Mutex<Segment>],
        found: &mut SolutionList,
    ) {
        self.add_workers(turn);
        self.split_off_work(turn.matrix);
        let (workers, met) = (self.workers.len() as u64, self.report().met);
        let round = Round {
            turn,
            segments,
            solutions: match turn.goal {
                // The more a caller has asked for, the more it is likely to want.
                Goal::List => Some(met.max(1)),
                Goal::Count { limit } => limit.map(|limit| (limit - met).div_ceil(workers)),
            },
            nodes: turn.steps.div_ceil(workers),
            waiting: &self.waiting,
            claimed: AtomicUsize::new(0),
            over: AtomicBool::new(false),
        };
        let lists = threads::map(turn.threads, self.workers.iter_mut().collect(), |worker| {
            let mut found = SolutionList::default();
            round.work(worker, &mut found);
            round.over.store(true, Relaxed);
            found
        });
        for mut list in lists {
            found.append(&mut list);
        }
        let claimed = round.claimed.into_inner().min(self.waiting.len());
        self.waiting.truncate(self.waiting.len() - claimed);
    }

    /// Adds a worker for each thread, as memory allows. They start with the weights of the first.
    fn add_workers(&mut self, turn: Turn) {
        while self.workers.len() < turn.threads
            && let Ok(state) = self.state().fork(turn.matrix)
        {
            let mut worker = Worker {
                state,
                order: self.workers[0].order.clone(),
                budget: self.workers[0].budget.clone(),
                ..Worker::default()
            };
            worker.memo.reset(self.pending_bytes, self.tuning());
            self.workers.push(worker);
        }
    }

    /// Takes the largest untried branches from the workers, until each has two waiting.
    fn split_off_work(&mut self, matrix: &Matrix) {
        let exclusive = !matrix.has_multiplicities();
        let wanted = 2 * self.workers.len();
        while self.waiting.len() < wanted {
            let workers = self.workers.iter_mut();
            let offers = workers.filter_map(|worker| Some((worker.dfs.offer()?, worker)));
            let Some(((height, _), worker)) = offers.max_by(|(a, _), (b, _)| a.1.total_cmp(&b.1))
            else {
                return;
            };
            worker
                .dfs
                .give(exclusive, height, 4 * wanted, &mut self.waiting);
            worker.memo.mark_partial(height);
        }
    }
}

/// What the workers of a round share.
struct Round<'a> {
    turn: Turn<'a>,
    segments: &'a [Mutex<Segment>],
    /// A worker ends the round once it has found this many more solutions,
    solutions: Option<u64>,
    /// or searched this many more nodes.
    nodes: u64,
    waiting: &'a [Subproblem],
    /// How many of those have been asked for, from the last.
    claimed: AtomicUsize,
    over: AtomicBool,
}

impl Round<'_> {
    /// Has `worker` search, and claim subproblems as it runs dry, until the round is over for it.
    fn work(&self, worker: &mut Worker, found: &mut SolutionList) {
        let Turn { matrix, limits, .. } = self.turn;
        let last_node = worker.state.statistics().nodes.saturating_add(self.nodes);
        let limit = self
            .solutions
            .map(|more| worker.memo.found().saturating_add(more));
        let goal = match self.turn.goal {
            Goal::List => Goal::List,
            Goal::Count { .. } => Goal::Count { limit },
        };
        let store = || Access::Shared(self.segments);
        for _ in 0..self.turn.slices {
            if worker.dfs.is_idle() {
                let nth = self.claimed.fetch_add(1, Relaxed);
                match self.waiting.iter().rev().nth(nth) {
                    Some(subproblem) => worker.dfs.start(subproblem),
                    None => return,
                }
            }
            let mut pause = worker.state.statistics().plus(SLICE);
            pause.nodes = pause.nodes.min(last_node);
            while worker.run(matrix, goal, pause, store(), found) == Event::Satisfied {
                let has_enough = limit.is_some_and(|limit| worker.memo.found() >= limit);
                if has_enough || found.words() >= MOST_FOUND {
                    return;
                }
            }
            let spent = worker.state.statistics().nodes >= last_node;
            if spent || self.over.load(Relaxed) || limits.check().is_err() {
                return;
            }
        }
    }
}
