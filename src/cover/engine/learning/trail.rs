//! The literals that are true, in the order in which they became so, each with its reason.

use alloc::vec::Vec;

use super::bounds::BoundId;
use super::clauses::ClauseId;
use super::literal::{Literal, Variable};
use crate::cover::model::{Id, IdVec};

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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Value {
    #[default]
    Unknown,
    True,
    False,
}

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
    pub values: IdVec<Literal, Value>,
    pub origins: IdVec<Variable, Origin>,
}

impl Trail {
    pub fn add_variable(&mut self) -> Variable {
        self.values.extend([Value::Unknown; 2]);
        self.origins.push(Origin::default());
        Variable::new(self.origins.len() - 1)
    }

    #[inline]
    pub fn level(&self) -> u32 {
        self.decisions.len() as u32
    }

    #[inline]
    pub fn level_of(&self, literal: Literal) -> u32 {
        self.origins[literal.variable()].level
    }

    pub fn decide(&mut self, literal: Literal) {
        self.decisions.push(self.literals.len());
        self.assign(literal, Reason::None);
    }

    /// Makes `literal` true, which is a conflict if it is false.
    #[cfg_attr(optimized, inline(always))]
    pub fn imply(&mut self, literal: Literal, reason: Reason) -> Result<(), Conflict> {
        match self.values[literal] {
            Value::True => {}
            Value::Unknown => self.assign(literal, reason),
            Value::False => return Err(Conflict(literal, reason)),
        }
        Ok(())
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        (self.values[literal], self.values[!literal]) = (Value::True, Value::False);
        self.origins[literal.variable()] = Origin {
            level: self.level(),
            place: self.literals.len() as u32,
            reason,
        };
        self.literals.push(literal);
    }

    /// Takes back every decision after the first `level`, with all that followed from them.
    pub fn backtrack(&mut self, level: u32, mut freed: impl FnMut(Literal)) {
        let Some(&start) = self.decisions.get(level as usize) else {
            return;
        };
        for literal in self.literals.drain(start..) {
            (self.values[literal], self.values[!literal]) = (Value::Unknown, Value::Unknown);
            freed(literal);
        }
        self.decisions.truncate(level as usize);
        (self.bounded, self.propagated) = (start, start);
    }
}
