//! Clauses, given and learnt, each *watched* at two of its literals.
//!
//! A clause can force nothing while two of its literals are not false. So it is looked at only when
//! one of its first two becomes false, and nothing need be done on backtracking.

use alloc::borrow::ToOwned;
use alloc::vec::Vec;
use core::mem;

use super::literal::Literal;
use super::trail::{ClauseId, Conflict, Reason, Trail};
use crate::cover::engine::sorting::ascending;
use crate::cover::model::{Id, IdVec};

/// The words before a clause's literals. They are stored as literals, to share their cache line.
const HEADER: usize = 4;
const LENGTH: usize = 0;
/// Where the last search for a new watch ended. To go on from there keeps long clauses linear.
const CURSOR: usize = 1;
/// How many decision levels the clause spanned; 0 if it was not learnt.
const GLUE: usize = 2;
/// The conflict that it last took part in.
const USED: usize = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Watch {
    /// Another literal of the clause. If it is true, the clause need not be fetched.
    blocker: Literal,
    clause: ClauseId,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Clauses {
    arena: Vec<Literal>,
    all: Vec<ClauseId>,
    pub watches: IdVec<Literal, Vec<Watch>>,
}

impl Clauses {
    /// Adds a clause, watched at its first two literals, and gives it as a reason for the first.
    pub fn add(&mut self, literals: &[Literal], glue: usize, now: usize) -> Reason {
        let (&[one, other, ..], clause) = (literals, ClauseId::new(self.arena.len())) else {
            return Reason::None;
        };
        self.all.push(clause);
        (self.arena).extend([literals.len(), 2, glue, now].map(Literal::new));
        self.arena.extend(literals);
        for (watched, blocker) in [(one, other), (other, one)] {
            self.watches[watched].push(Watch { blocker, clause });
        }
        Reason::Clause(clause)
    }

    fn field(&self, clause: ClauseId, field: usize) -> usize {
        self.arena[clause.index() + field].index()
    }

    #[inline]
    pub fn literals(&self, clause: ClauseId) -> &[Literal] {
        &self.arena[clause.index() + HEADER..][..self.field(clause, LENGTH)]
    }

    /// Notes that `clause` took part in the conflict `now`.
    pub fn touch(&mut self, clause: ClauseId, now: u64) {
        self.arena[clause.index() + USED] = Literal::new(now as usize);
    }

    /// Visits the clauses that watch `falsified`: each finds another watch or forces a literal.
    #[inline]
    pub fn propagate(&mut self, falsified: Literal, trail: &mut Trail) -> Result<(), Conflict> {
        if self.watches[falsified].is_empty() {
            return Ok(());
        }
        let mut watches = mem::take(&mut self.watches[falsified]);
        let (mut kept, mut seen, mut outcome) = (0, 0, Ok(()));
        while let Some(&(mut watch)) = watches.get(seen)
            && outcome.is_ok()
        {
            seen += 1;
            if trail.values[watch.blocker] != Some(true) {
                if let Some(watched) = self.rewatch(&mut watch, falsified, trail) {
                    self.watches[watched].push(watch);
                    continue;
                }
                outcome = trail.imply(watch.blocker, Reason::Clause(watch.clause));
            }
            watches[kept] = watch;
            kept += 1;
        }
        trail.effort += 1 + seen as u64;
        watches.drain(kept..seen);
        self.watches[falsified] = watches;
        outcome
    }

    /// Makes the other watched literal the blocker. Unless that is true, puts a literal that is not
    /// false in the place of the `old` watch, which is false, if there is one, and returns it.
    #[cfg_attr(optimized, inline(always))]
    fn rewatch(&mut self, watch: &mut Watch, old: Literal, trail: &mut Trail) -> Option<Literal> {
        let (header, rest) = self.arena[watch.clause.index()..].split_at_mut(HEADER);
        trail.effort += 5;
        let literals = &mut rest[..header[LENGTH].index()];
        watch.blocker = Literal::new(literals[0].index() ^ literals[1].index() ^ old.index());
        if trail.values[watch.blocker] == Some(true) {
            return None;
        }
        let cursor = header[CURSOR].index();
        let is_open = |&literal: &Literal| trail.values[literal] != Some(false);
        let after = literals[cursor..].iter().position(is_open);
        trail.effort += after.unwrap_or(literals.len()) as u64 / 4;
        let found = match after {
            Some(nth) => cursor + nth,
            None => 2 + literals[2..cursor].iter().position(is_open)?,
        };
        header[CURSOR] = Literal::new(found);
        literals[0] = watch.blocker;
        literals[1] = mem::replace(&mut literals[found], old);
        Some(literals[1])
    }

    /// Drops half of the clauses with more than `lasting_glue`, and whatever the `trail` has settled for good.
    ///
    /// The trail must be fully propagated and hold no decision, so that no reason is needed again.
    pub fn reduce(&mut self, trail: &Trail, now: u64, lasting_glue: usize) {
        let is_lasting = |&clause: &ClauseId| self.field(clause, GLUE) <= lasting_glue;
        let (kept, learnt): (Vec<_>, Vec<_>) = self.all.iter().copied().partition(is_lasting);
        // The best have little glue and have been used lately.
        let learnt = ascending(&learnt, |&clause| {
            let idle = (now as u32).wrapping_sub(self.field(clause, USED) as u32);
            (f64::from(idle) + 200.0) * self.field(clause, GLUE) as f64
        });
        let (mut old, mut literals) = (mem::take(self), Vec::new());
        self.watches = mem::take(&mut old.watches);
        self.watches.iter_mut().for_each(Vec::clear);
        for &clause in kept.iter().chain(&learnt[..learnt.len() / 2]) {
            old.literals(clause).clone_into(&mut literals);
            literals.retain(|&literal| trail.values[literal] != Some(false));
            if literals.iter().all(|&own| trail.is_free(own.variable())) {
                self.add(&literals, old.field(clause, GLUE), old.field(clause, USED));
            }
        }
    }
}
