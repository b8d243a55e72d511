//! The literals that are true, in the order in which they became so, each with its reason.

use alloc::vec::Vec;

use super::literal::{Literal, Variable};
use crate::cover::model::{IdVec, id_type};

/// A constraint that at most so many literals are true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BoundId(u32);
id_type!(BoundId);

/// Where a clause starts in the arena of clauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ClauseId(u32);
id_type!(ClauseId);

/// Why a literal is true. Each reason stands for a clause whose other literals were false before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Reason {
    /// It is a decision, or is true in every solution.
    #[default]
    None,
    /// This one literal is false.
    Binary(Literal),
    Clause(ClauseId),
    /// The bound has all the true literals that it allows.
    Bound(BoundId),
}

/// A literal that is false, with a reason why it must be true.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conflict(pub Literal, pub Reason);

/// How a variable got its value.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Origin {
    /// How many decisions had been made.
    pub level: u32,
    /// Its place on the trail.
    pub place: u32,
    pub reason: Reason,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    pub literals: Vec<Literal>,
    /// Where each decision is in `literals`.
    pub decisions: Vec<usize>,
    /// How many literals have had their consequences drawn from the bounds, and from the clauses too.
    pub bounded: usize,
    pub propagated: usize,
    /// `None` for the literals of a variable that is *free*.
    pub values: IdVec<Literal, Option<bool>>,
    pub origins: IdVec<Variable, Origin>,
    /// An estimate of the work so far.
    pub effort: u64,
}

impl Trail {
    pub fn is_free(&self, variable: Variable) -> bool {
        self.values[variable.is(true)].is_none()
    }

    #[inline]
    pub fn origin(&self, literal: Literal) -> Origin {
        self.origins[literal.variable()]
    }

    /// Makes `literal` true, which is a conflict if it is false.
    #[cfg_attr(optimized, inline(always))]
    pub fn imply(&mut self, literal: Literal, reason: Reason) -> Result<(), Conflict> {
        match self.values[literal] {
            Some(true) => {}
            None => self.assign(literal, reason),
            Some(false) => return Err(Conflict(literal, reason)),
        }
        Ok(())
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        (self.values[literal], self.values[!literal]) = (Some(true), Some(false));
        self.origins[literal.variable()] = Origin {
            level: self.decisions.len() as u32,
            place: self.literals.len() as u32,
            reason,
        };
        self.literals.push(literal);
    }

    /// Takes back every decision after the first `level`, with all that followed from them.
    pub fn backtrack(&mut self, level: usize, mut freed: impl FnMut(Literal)) {
        let Some(&start) = self.decisions.get(level) else {
            return;
        };
        for literal in self.literals.drain(start..) {
            (self.values[literal], self.values[!literal]) = (None, None);
            freed(literal);
        }
        self.decisions.truncate(level);
        self.bounded = start;
        self.propagated = start;
    }
}
