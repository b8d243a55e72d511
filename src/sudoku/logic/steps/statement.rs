//! A digit in a cell of the classic grid, and what a chain says about it.

use core::fmt;

use crate::sudoku::{Cell, Digit, Placement};

/// A digit in a cell of the classic grid. It prints as `4 in r3c7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Candidate {
    /// Where.
    pub cell: Cell,
    /// What.
    pub digit: Digit,
}

impl Candidate {
    /// The statement that the cell holds the digit, or that it does not.
    pub(crate) fn is(self, holds: bool) -> Statement {
        let candidate = self;
        Statement { candidate, holds }
    }
}

impl From<Candidate> for Placement {
    #[inline]
    fn from(Candidate { cell, digit }: Candidate) -> Self {
        Self::at(cell.index(), 9, digit.get())
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {}", self.digit, self.cell)
    }
}

/// A statement in a chain. It prints as `r3c7 is 4` or `r3c7 is not 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Statement {
    /// The digit and the cell that it speaks of.
    pub candidate: Candidate,
    /// Whether it says that the cell holds the digit, or that it does not.
    pub holds: bool,
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Candidate { cell, digit } = self.candidate;
        let not = if self.holds { "" } else { "not " };
        write!(f, "{cell} is {not}{digit}")
    }
}
