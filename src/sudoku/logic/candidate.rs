//! A digit in a cell, and sets of those.

use core::fmt;

use super::geometry::CellSet;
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
    /// The same as `placed`, if that fits the classic grid.
    #[inline]
    pub(super) fn of(placed: Placement) -> Option<Self> {
        let cell = Cell::new(placed.row.into(), placed.column.into())?;
        Digit::new(placed.value).map(|digit| Self { cell, digit })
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

/// A set of candidates, as the cells of each digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct CandidateSet([CellSet; 9]);

impl CandidateSet {
    pub(super) const EMPTY: Self = Self([CellSet::EMPTY; 9]);

    pub(super) fn is_empty(&self) -> bool {
        let union = self
            .0
            .iter()
            .fold(CellSet::EMPTY, |all, &cells| all | cells);
        union.is_empty()
    }

    /// By digit, then in reading order.
    pub(super) fn iter(&self) -> impl Iterator<Item = Candidate> + Clone {
        Digit::all().flat_map(|digit| self[digit].map(move |cell| Candidate { cell, digit }))
    }
}

impl core::ops::Index<Digit> for CandidateSet {
    type Output = CellSet;

    fn index(&self, digit: Digit) -> &CellSet {
        &self.0[digit.index()]
    }
}

impl core::ops::IndexMut<Digit> for CandidateSet {
    fn index_mut(&mut self, digit: Digit) -> &mut CellSet {
        &mut self.0[digit.index()]
    }
}

impl FromIterator<Candidate> for CandidateSet {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Self {
        let mut set = Self::EMPTY;
        for Candidate { cell, digit } in candidates {
            set[digit] |= CellSet::of(cell);
        }
        set
    }
}
