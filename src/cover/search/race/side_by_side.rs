//! Deals threads out to the contenders of a race.
//!
//! While the leader deserves most of the work, all the threads search its tree. Otherwise, as when
//! one solution is wanted and none has come, different strategies run side by side.

use alloc::vec::Vec;

use super::Race;
use crate::cover::count::Access;
use crate::cover::search::strategy::{SLICE, SolutionList, Turn};
use crate::cover::tuning::Role;
use crate::threads;

impl Race {
    /// Whether the search is long enough for other threads to join in. They wait longer if it depends
    /// on its memo, since they would mostly repeat its work.
    fn is_worth_threads(&self) -> bool {
        let wait = self.resources.tuning.turns_alone[usize::from(self.depends_on_memo())];
        // Where solutions are plentiful, every turn ends early with one, and none counts.
        let slices = self.work().statistics.nodes / SLICE.nodes;
        self.state.turns.max(slices) >= wait || self.trees().any(|tree| tree.workers.len() > 1)
    }

    /// The leader's role, and the contenders that are to work in the next round.
    fn choose_contenders(&mut self, turn: Turn) -> (Role, Vec<usize>) {
        let policy = self.policy(turn.goal);
        let leader = policy.leader.role;
        let shares: f64 = Role::ALL.into_iter().map(|role| policy.share(role)).sum();
        drop(policy);
        let mut busy = Vec::from([self.next_contender(turn, &[]).unwrap_or(0)]);
        let is_leader_due = self.contenders[busy[0]].record.role == leader;
        while (!is_leader_due || shares > self.resources.tuning.side_by_side_shares)
            && busy.len() < self.resources.threads
            && let Some(next) = self.next_contender(turn, &busy)
        {
            busy.push(next);
        }
        (leader, busy)
    }

    /// Runs one round: a thread for each contender that is due, and all the others for the leader.
    /// False if the turn is better taken on one thread.
    pub(super) fn advance_on_threads(&mut self, mut turn: Turn) -> bool {
        let (threads, tuning) = (self.resources.threads, self.resources.tuning);
        if threads == 1 || !self.is_worth_threads() {
            return false;
        }
        let (leader, busy) = self.choose_contenders(turn);
        turn.steps = turn.steps.div_ceil(busy.len() as u64);
        turn.slices = match (busy.len(), self.state.is_racing) {
            (1, false) => tuning.longest_round,
            (1, true) => tuning.racing_round,
            _ => tuning.short_round,
        };
        turn.work.nodes = turn.steps.min(SLICE.nodes * tuning.short_round as u64);
        turn.work.updates = SLICE.updates * tuning.short_round as u64;
        let contenders = self.contenders.iter_mut().enumerate();
        let due = contenders.filter(|(nth, _)| busy.contains(nth));
        let mut jobs: Vec<_> = due.map(|(_, contender)| Some(contender)).collect();
        if busy.len() > 1 {
            // Empty jobs make the pool large enough for the leader to use the spare threads.
            jobs.resize_with(threads, || None);
        }
        let lists = self.store.share(|segments| {
            threads::map(threads, jobs, |contender| {
                let (contender, mut found) = (contender?, SolutionList::default());
                let is_leader = contender.record.role == leader;
                let threads = 1 + usize::from(is_leader) * (threads - busy.len());
                let turn = Turn { threads, ..turn };
                contender.advance(turn, Access::Shared(segments), &mut found, tuning);
                Some(found)
            })
        });
        for found in lists.into_iter().flatten() {
            self.ready.append(found);
        }
        true
    }
}
