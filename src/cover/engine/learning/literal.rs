//! Variables and literals.

use core::ops::Not;

use crate::cover::model::{OptionId, id_type};

/// A yes-or-no question. The first are the options of the matrix, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Variable(u32);
id_type!(Variable);

/// A variable or its negation, which is the next number up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Literal(u32);
id_type!(Literal);

/// The literal that says that `option` is in the solution.
pub(super) fn taken(option: OptionId) -> Literal {
    Variable(option.index() as u32).is(true)
}

impl Variable {
    /// The literal that is true when the variable has `value`.
    pub fn is(self, value: bool) -> Literal {
        Literal(2 * self.0 + u32::from(!value))
    }
}

impl Literal {
    pub fn variable(self) -> Variable {
        Variable(self.0 / 2)
    }

    pub fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
