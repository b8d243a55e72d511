//! Constraints of the form "at most so many of these literals are true", and the given binary clauses.
//!
//! An item of `n` options is one bound, where clauses would need `n²/2` to say "at most one". A
//! bound makes no clause until conflict analysis asks it to [`explain`](Bounds::explain) itself.

use alloc::vec::Vec;
use core::ops::Range;

use super::lists::Lists;
use super::literal::Literal;
use super::trail::{Conflict, Reason, Trail, Value};
use crate::cover::model::{Id, IdVec, id_type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BoundId(u32);
id_type!(BoundId);

#[derive(Clone, Debug)]
struct Bound {
    members: Range<usize>,
    most: u32,
    /// How many members are true and have been propagated. It is not kept up if `most` is 1.
    count: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Bounds {
    bounds: IdVec<BoundId, Bound>,
    members: Vec<Literal>,
    /// Two lists for each literal: the literals that it implies, and the bounds that it is a member of.
    effects: Lists,
    /// The same as pairs, until all the constraints are in.
    pending: Vec<[u32; 2]>,
    /// The counts that have gone up, each with the place on the trail of the literal that did it.
    counted: Vec<(usize, BoundId)>,
}

impl Bounds {
    /// Adds a clause of two literals.
    pub fn add_binary(&mut self, one: Literal, other: Literal) {
        for (cause, effect) in [(!one, other), (!other, one)] {
            self.pending
                .push([2 * cause.index() as u32, effect.index() as u32]);
        }
    }

    /// Gets ready to propagate, once all the constraints on so many `variables` are in.
    pub fn finish(&mut self, variables: usize) {
        self.effects = Lists::new(4 * variables, &core::mem::take(&mut self.pending));
    }

    /// Adds a bound, with `most` at least 1.
    pub fn add(&mut self, members: &[Literal], most: u32) {
        for &member in members {
            self.pending
                .push([2 * member.index() as u32 + 1, self.bounds.len() as u32]);
        }
        let start = self.members.len();
        self.members.extend(members);
        let (members, count) = (start..self.members.len(), 0);
        self.bounds.push(Bound {
            members,
            most,
            count,
        });
    }

    /// Assigns what `literal` implies, and falsifies the other members of each bound that it fills.
    #[inline]
    pub fn propagate(
        &mut self,
        literal: Literal,
        trail: &mut Trail,
        updates: &mut u64,
    ) -> Result<(), Conflict> {
        if self.effects.is_pair_empty(2 * literal.index()) {
            return Ok(());
        }
        let implied = self.effects.get(2 * literal.index());
        *updates += 1 + implied.len() as u64 / 2;
        for &other in implied {
            trail.imply(Literal::new(other as usize), Reason::Binary(!literal))?;
        }
        for id in self
            .effects
            .get(2 * literal.index() + 1)
            .iter()
            .map(|&id| BoundId(id))
        {
            let bound = &mut self.bounds[id];
            let members = &self.members[bound.members.clone()];
            if bound.most == 1 {
                *updates += members.len() as u64 / 2;
                for &member in members.iter().filter(|&&member| member != literal) {
                    trail.imply(!member, Reason::Binary(!literal))?;
                }
                continue;
            }
            *updates += 1;
            self.counted.push((trail.bounded - 1, id));
            bound.count += 1;
            if bound.count > bound.most {
                return Err(Conflict(!literal, Reason::Bound(id)));
            }
            if bound.count == bound.most {
                *updates += members.len() as u64 / 2;
                for &member in members {
                    if trail.values[member] == Value::Unknown {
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
            self.bounds[id].count -= 1;
        }
    }

    /// The false literals for which the bound made `literal` true: its members that were true before.
    pub fn explain(
        &self,
        id: BoundId,
        literal: Literal,
        trail: &Trail,
    ) -> impl Iterator<Item = Literal> {
        let bound = &self.bounds[id];
        let place = |literal: Literal| trail.origins[literal.variable()].place;
        let members = self.members[bound.members.clone()].iter().copied();
        let earlier = move |&member: &Literal| {
            trail.values[member] == Value::True && place(member) < place(literal)
        };
        members.filter(earlier).map(|member| !member)
    }
}
