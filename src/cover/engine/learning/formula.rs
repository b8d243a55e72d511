//! The variables and the constraints on them, and what follows from the values that they have so far.

use alloc::vec::Vec;

use super::bounds::Bounds;
use super::clauses::Clauses;
use super::literal::{Literal, Variable};
use super::trail::{Conflict, Origin, Reason, Trail};
use crate::cover::model::Id;

#[derive(Clone, Debug, Default)]
pub(super) struct Formula {
    pub trail: Trail,
    pub bounds: Bounds,
    pub clauses: Clauses,
    /// Whether the constraints contradicted one another as they were added.
    pub is_refuted: bool,
}

impl Formula {
    /// Adds a variable, and gives the literal that says that it is true.
    pub fn variable(&mut self) -> Literal {
        self.clauses.watches.extend([Vec::new(), Vec::new()]);
        self.trail.values.extend([None; 2]);
        self.trail.origins.push(Origin::default());
        Variable::new(self.trail.origins.len() - 1).is(true)
    }

    /// Adds `clause`, which must not repeat a literal. Nothing may have been propagated yet.
    pub fn require(&mut self, clause: &[Literal]) {
        match *clause {
            [] => self.is_refuted = true,
            [unit] => self.is_refuted |= self.trail.imply(unit, Reason::None).is_err(),
            [one, other] if one == !other => {}
            [one, other] => self.bounds.add_binary(one, other),
            _ => _ = self.clauses.add(clause, 0, 0),
        }
    }

    /// Makes each of `parts` imply `whole`. If it `needs_part`, it is true only when one of them is.
    pub fn define(&mut self, whole: Literal, parts: &[Literal], needs_part: bool) {
        parts.iter().for_each(|&part| self.require(&[!part, whole]));
        if needs_part {
            self.require(&[parts, &[!whole]].concat());
        }
    }

    /// Lets no more than `most` of `members` be true.
    pub fn at_most(&mut self, members: &[Literal], most: usize) {
        match members.len().saturating_sub(most) {
            0 => {}
            1 => self.require(&Vec::from_iter(members.iter().map(|&member| !member))),
            _ if most == 0 => members.iter().for_each(|&member| self.require(&[!member])),
            _ => self.bounds.add(members, most),
        }
    }

    /// Makes every literal true that a constraint forces.
    pub fn propagate(&mut self) -> Result<(), Conflict> {
        let trail = &mut self.trail;
        loop {
            // Bounds are quicker than clauses and give shorter reasons, so they go first.
            if let Some(&literal) = trail.literals.get(trail.bounded) {
                trail.bounded += 1;
                self.bounds.propagate(literal, trail)?;
            } else if let Some(&literal) = trail.literals.get(trail.propagated) {
                trail.propagated += 1;
                self.clauses.propagate(!literal, trail)?;
            } else {
                return Ok(());
            }
        }
    }

    /// Appends the false literals for which `reason` made `literal` true.
    #[inline]
    pub fn explain(&mut self, literal: Literal, reason: Reason, causes: &mut Vec<Literal>) {
        let (before, trail) = (causes.len(), &self.trail);
        match reason {
            Reason::None => {}
            Reason::Binary(other) => causes.push(other),
            Reason::Clause(clause) => {
                let literals = self.clauses.literals(clause).iter();
                causes.extend(literals.filter(|&&other| other != literal));
            }
            // A bound is explained by its members that were true before.
            Reason::Bound(bound) => {
                let place = trail.origin(literal).place;
                for &member in &self.bounds.members[bound] {
                    if trail.values[member] == Some(true) && trail.origin(member).place < place {
                        causes.push(!member);
                    }
                }
            }
        }
        self.trail.effort += (causes.len() - before) as u64;
    }
}
