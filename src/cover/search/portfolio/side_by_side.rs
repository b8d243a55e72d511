//! Deals threads out to the contenders of a race.
//!
//! While the leader deserves most of the work, all the threads search its tree. Otherwise, as when
//! one solution is wanted and none has come, different strategies run side by side.

use alloc::vec::Vec;

use super::Portfolio;
use super::contender::Role;
use super::schedule::Schedule;
use crate::cover::count::Access;
use crate::cover::engine::Statistics;
use crate::cover::search::strategy::{SLICE, SolutionList, Turn};
use crate::threads;

/// The slices in a round while the race is on, and after it. Only between rounds is progress
/// reported, and are solutions handed over.
const RACING_ROUND: usize = 16;
const LONGEST_ROUND: usize = 512;
/// The slices in a turn of contenders that run side by side. None can stop the others early.
const SHORT_ROUND: usize = 2;

impl Portfolio {
    /// The leader's role, and the contenders that are to work in the next round.
    fn choose_contenders(&mut self, turn: Turn) -> (Role, Vec<usize>) {
        let schedule = Schedule::new(&self.contenders, turn.goal);
        let leader = schedule.leader.role;
        let all: f64 = Role::ALL.into_iter().map(|role| schedule.share(role)).sum();
        let side_by_side = self.racing && all > 1.5 * schedule.share(leader);
        let mut busy = Vec::from([self.next_contender(turn, &[]).unwrap_or(0)]);
        if side_by_side || self.contenders[busy[0]].role != leader {
            while busy.len() < self.resources.threads
                && let Some(next) = self.next_contender(turn, &busy)
            {
                busy.push(next);
            }
        }
        (leader, busy)
    }

    /// Runs one round: a thread for each contender that is due, and all the others for the leader.
    pub fn advance_on_threads(&mut self, mut turn: Turn) {
        let threads = self.resources.threads;
        let (leader, busy) = self.choose_contenders(turn);
        turn.steps = turn.steps.div_ceil(busy.len() as u64);
        turn.slices = match (busy.len(), self.racing) {
            (1, false) => LONGEST_ROUND,
            (1, true) => RACING_ROUND,
            _ => SHORT_ROUND,
        };
        turn.work = Statistics {
            nodes: turn.steps.min(SLICE.nodes * SHORT_ROUND as u64),
            updates: SLICE.updates * SHORT_ROUND as u64,
        };
        let contenders = self.contenders.iter_mut().enumerate();
        let mut jobs: Vec<_> = contenders
            .filter(|(nth, _)| busy.contains(nth))
            .map(|(_, contender)| Some(contender))
            .collect();
        if busy.len() > 1 {
            // Empty jobs make the pool large enough for the leader to use the spare threads.
            jobs.resize_with(threads, || None);
        }
        let results = self.store.share(|segments| {
            threads::map(threads, jobs, |contender| {
                let (contender, mut found) = (contender?, SolutionList::default());
                let threads = match contender.role == leader {
                    true => threads + 1 - busy.len(),
                    false => 1,
                };
                let turn = Turn { threads, ..turn };
                contender.advance(turn, Access::Shared(segments), &mut found);
                Some(found)
            })
        });
        for mut found in results.into_iter().flatten() {
            self.ready.append(&mut found);
        }
    }
}
