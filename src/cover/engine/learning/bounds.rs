//! Constraints of the form "at most so many of these literals are true", and the given binary clauses.
//!
//! An item of `n` options is one bound, where clauses would need `n²/2` to say "at most one". A
//! bound makes no clause until conflict analysis asks it to explain itself.

use alloc::vec::Vec;

use super::literal::Literal;
use super::trail::{BoundId, Conflict, Reason, Trail};
use crate::cover::model::{Id, IdVec, Lists};

#[derive(Clone, Debug, Default)]
pub(super) struct Bounds {
    pub members: Lists<BoundId, Literal>,
    /// How many more members of each bound may be true. A bound of one needs no such count.
    rooms: IdVec<BoundId, Option<i32>>,
    /// Two lists for each literal: the literals that it implies, and the bounds that it is a member of.
    effects: Lists<usize, u32>,
    /// The same as pairs, until all the constraints are in.
    pending: Vec<[u32; 2]>,
    /// The rooms that have shrunk, each after the place on the trail of the literal that took some.
    counted: Vec<(usize, BoundId)>,
}

impl Bounds {
    /// Adds a clause of two literals.
    pub fn add_binary(&mut self, one: Literal, other: Literal) {
        let pair =
            |cause: Literal, effect: Literal| [2 * cause.index() as u32, effect.index() as u32];
        self.pending.extend([pair(!one, other), pair(!other, one)]);
    }

    /// Adds a bound, with `most` at least 1.
    pub fn add(&mut self, members: &[Literal], most: usize) {
        let pair = |member: &Literal| [2 * member.index() as u32 + 1, self.rooms.len() as u32];
        self.pending.extend(members.iter().map(pair));
        self.members.push(members.iter().copied());
        self.rooms.push((most > 1).then_some(most as i32));
    }

    /// Gets ready to propagate, once all the constraints on so many `variables` are in.
    pub fn finish(&mut self, variables: usize) {
        let pending = core::mem::take(&mut self.pending);
        let pairs = pending.iter().map(|&[list, value]| (list as usize, value));
        self.effects = Lists::grouped(4 * variables, pairs);
    }

    /// Assigns what `literal` implies, and falsifies the other members of each bound that it fills.
    #[inline]
    pub fn propagate(&mut self, literal: Literal, trail: &mut Trail) -> Result<(), Conflict> {
        let implied = &self.effects[2 * literal.index()];
        let bounds = &self.effects[2 * literal.index() + 1];
        trail.effort += 4 + u64::from(implied.len() + bounds.len() > 0) + implied.len() as u64 / 2;
        for &other in implied {
            trail.imply(Literal::new(other as usize), Reason::Binary(!literal))?;
        }
        for id in bounds.iter().map(|&id| BoundId::new(id as usize)) {
            let members = &self.members[id];
            let Some(room) = &mut self.rooms[id] else {
                trail.effort += members.len() as u64 / 2;
                for &member in members.iter().filter(|&&member| member != literal) {
                    trail.imply(!member, Reason::Binary(!literal))?;
                }
                continue;
            };
            trail.effort += 1;
            self.counted.push((trail.bounded - 1, id));
            *room -= 1;
            if *room < 0 {
                return Err(Conflict(!literal, Reason::Bound(id)));
            } else if *room == 0 {
                trail.effort += members.len() as u64 / 2;
                for &member in members {
                    if trail.values[member].is_none() {
                        trail.assign(!member, Reason::Bound(id));
                    }
                }
            }
        }
        Ok(())
    }

    /// Forgets the literals that are past the end of `trail`.
    pub fn backtrack(&mut self, trail: &Trail) {
        while let Some((_, id)) = self.counted.pop_if(|last| last.0 >= trail.literals.len()) {
            self.rooms[id] = self.rooms[id].map(|room| room + 1);
        }
    }
}
