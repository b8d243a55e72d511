//! Deals threads out to the contenders of a race.
//!
//! While the leader deserves most of the work, all the threads search its tree. Otherwise, as when
//! one solution is wanted and none has come, different strategies run side by side.

use alloc::vec::Vec;

use super::Portfolio;
use crate::cover::count::Access;
use crate::cover::engine::Statistics;
use crate::cover::search::strategy::{SLICE, SolutionList, Turn};
use crate::cover::tuning::Role;
use crate::threads;

impl Portfolio {
    /// The leader's role, and the contenders that are to work in the next round.
    fn choose_contenders(&mut self, turn: Turn) -> (Role, Vec<usize>) {
        let policy = self.policy(turn.goal);
        let leader = policy.leader.role;
        let all: f64 = Role::ALL.into_iter().map(|role| policy.share(role)).sum();
        let side_by_side =
            self.racing && all > self.resources.tuning.side_by_side_shares * policy.share(leader);
        drop(policy);
        let mut busy = Vec::from([self.next_contender(turn, &[]).unwrap_or(0)]);
        if side_by_side || self.contenders[busy[0]].record.role != leader {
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
        let (threads, tuning) = (self.resources.threads, self.resources.tuning);
        let (leader, busy) = self.choose_contenders(turn);
        turn.steps = turn.steps.div_ceil(busy.len() as u64);
        turn.slices = match (busy.len(), self.racing) {
            (1, false) => tuning.longest_round,
            (1, true) => tuning.racing_round,
            _ => tuning.short_round,
        };
        turn.work = Statistics {
            nodes: turn.steps.min(SLICE.nodes * tuning.short_round as u64),
            updates: SLICE.updates * tuning.short_round as u64,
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
                let threads = match contender.record.role == leader {
                    true => threads + 1 - busy.len(),
                    false => 1,
                };
                let turn = Turn { threads, ..turn };
                contender.advance(turn, Access::Shared(segments), &mut found, tuning);
                Some(found)
            })
        });
        for mut found in results.into_iter().flatten() {
            self.ready.append(&mut found);
        }
    }
}
