//! Clauses, given and learnt, each *watched* at two of its literals.
//!
//! A clause can force nothing while two of its literals are not false. So it is looked at only when
//! one of its first two becomes false, and nothing need be done on backtracking.

use alloc::vec::Vec;
use core::mem;

use super::literal::Literal;
use super::trail::{Conflict, Reason, Trail, Value};
use crate::cover::model::{Id, IdVec, id_type};

/// Where a clause starts in the arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ClauseId(u32);
id_type!(ClauseId);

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
struct Watch {
    /// Another literal of the clause. If it is true, the clause need not be fetched.
    blocker: Literal,
    /// [`Self::BINARY`] if the blocker is all the rest of the clause.
    clause: ClauseId,
}

impl Watch {
    const BINARY: ClauseId = ClauseId(u32::MAX);
}

#[derive(Clone, Debug, Default)]
pub(super) struct Clauses {
    arena: Vec<Literal>,
    watches: IdVec<Literal, Vec<Watch>>,
}

impl Clauses {
    pub fn add_variable(&mut self) {
        self.watches.extend([Vec::new(), Vec::new()]);
    }

    /// Adds a clause, watched at its first two literals, and gives it as a reason for the first.
    pub fn add(&mut self, literals: &[Literal], glue: u32, now: u64) -> Reason {
        let (clause, reason) = match *literals {
            [] | [_] => return Reason::None,
            [_, other] => (Watch::BINARY, Reason::Binary(other)),
            _ => {
                let clause = ClauseId::new(self.arena.len());
                let header = [literals.len(), 2, glue as usize, now as usize];
                self.arena.extend(header.map(Literal::new));
                self.arena.extend(literals);
                (clause, Reason::Clause(clause))
            }
        };
        for (watched, blocker) in [(literals[0], literals[1]), (literals[1], literals[0])] {
            self.watches[watched].push(Watch { blocker, clause });
        }
        reason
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
    pub fn propagate(
        &mut self,
        falsified: Literal,
        trail: &mut Trail,
        updates: &mut u64,
    ) -> Result<(), Conflict> {
        if self.watches[falsified].is_empty() {
            return Ok(());
        }
        let mut watches = mem::take(&mut self.watches[falsified]);
        let (mut kept, mut seen, mut outcome) = (0, 0, Ok(()));
        while let Some(&(mut watch)) = watches.get(seen)
            && outcome.is_ok()
        {
            seen += 1;
            if trail.values[watch.blocker] != Value::True {
                let mut reason = Reason::Binary(falsified);
                if watch.clause != Watch::BINARY {
                    *updates += 5;
                    if let Some(watched) = self.rewatch(&mut watch, falsified, trail, updates) {
                        self.watches[watched].push(watch);
                        continue;
                    }
                    reason = Reason::Clause(watch.clause);
                }
                outcome = trail.imply(watch.blocker, reason);
            }
            watches[kept] = watch;
            kept += 1;
        }
        *updates += 1 + seen as u64;
        watches.drain(kept..seen);
        self.watches[falsified] = watches;
        outcome
    }

    /// Makes the other watched literal the blocker. Unless that is true, puts a literal that is not
    /// false in the place of `falsified`, if there is one, and returns it.
    #[cfg_attr(optimized, inline(always))]
    fn rewatch(
        &mut self,
        watch: &mut Watch,
        falsified: Literal,
        trail: &Trail,
        updates: &mut u64,
    ) -> Option<Literal> {
        let (header, rest) =
            self.arena[watch.clause.index()..].split_first_chunk_mut::<HEADER>()?;
        let literals = &mut rest[..header[LENGTH].index()];
        watch.blocker = Literal::new(literals[0].index() ^ literals[1].index() ^ falsified.index());
        if trail.values[watch.blocker] == Value::True {
            return None;
        }
        let cursor = header[CURSOR].index();
        let is_open = |&literal: &Literal| trail.values[literal] != Value::False;
        let after = literals[cursor..].iter().position(is_open);
        *updates += after.unwrap_or(literals.len()) as u64 / 4;
        let found = match after {
            Some(nth) => cursor + nth,
            None => 2 + literals[2..cursor].iter().position(is_open)?,
        };
        header[CURSOR] = Literal::new(found);
        literals[0] = watch.blocker;
        literals[1] = mem::replace(&mut literals[found], falsified);
        Some(literals[1])
    }

    /// Drops half of the clauses with more than `lasting_glue`, and whatever the `trail` has settled for good.
    ///
    /// The trail must be fully propagated and hold no decision, so that no reason is needed again.
    pub fn reduce(&mut self, trail: &Trail, now: u64, lasting_glue: usize) {
        let next = |&clause: &ClauseId| {
            Some(ClauseId::new(
                clause.index() + HEADER + self.field(clause, LENGTH),
            ))
            .filter(|next| next.index() < self.arena.len())
        };
        let first = (!self.arena.is_empty()).then_some(ClauseId(0));
        let (mut kept, mut learnt): (Vec<_>, Vec<_>) = core::iter::successors(first, next)
            .partition(|&clause| self.field(clause, GLUE) <= lasting_glue);
        // The best have little glue and have been used lately.
        learnt.sort_by_key(|&clause| {
            let idle = (now as u32).wrapping_sub(self.field(clause, USED) as u32);
            (u64::from(idle) + 200) * self.field(clause, GLUE) as u64
        });
        kept.extend(&learnt[..learnt.len() / 2]);
        for watches in self.watches.iter_mut() {
            watches.retain(|watch| watch.clause == Watch::BINARY);
        }
        let old = Self {
            arena: mem::take(&mut self.arena),
            watches: IdVec::default(),
        };
        let mut literals = Vec::new();
        for clause in kept {
            literals.clear();
            let all = old.literals(clause).iter().copied();
            literals.extend(all.filter(|&literal| trail.values[literal] != Value::False));
            if literals
                .iter()
                .all(|&literal| trail.values[literal] != Value::True)
            {
                let [glue, used] = [GLUE, USED].map(|field| old.field(clause, field));
                self.add(&literals, glue as u32, used as u64);
            }
        }
    }
}
