//! The implications between candidates that chains follow.
//!
//! Two candidates *conflict* (a weak link) if they are in one cell, or are one digit in one house:
//! if one holds, the other does not. They have a *strong link* if they are the only two there: if
//! one does not hold, the other does. A *hop* is a conflict and then a strong link, from a
//! candidate that holds to another.

use alloc::vec::Vec;

use super::marks::{CandidateSet, Marks};
use crate::sudoku::logic::geometry::{CellSet, Unit, UnitSet, count};
use crate::sudoku::logic::steps::Candidate;
use crate::sudoku::{Digit, DigitSet};

/// Which links a chain may use.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// One digit throughout.
    X,
    /// Strong links lie within a cell.
    Y,
    /// Any.
    Xy,
}

/// The number of possible candidates.
pub const CANDIDATES: usize = 729;

/// A number below [`CANDIDATES`], in the order of cells and then digits.
pub fn number(candidate: Candidate) -> usize {
    candidate.cell.index() * 9 + candidate.digit.index()
}

/// Whether two different candidates conflict.
pub fn conflict(a: Candidate, b: Candidate) -> bool {
    a.cell == b.cell || a.digit == b.digit && CellSet::peers(a.cell).contains(b.cell)
}

pub struct Implications<'a> {
    pub marks: &'a Marks,
    pub style: Style,
    /// The candidates that have a strong link, and then those that have none.
    pub candidates: Vec<Candidate>,
    /// The strong links, as indices in `candidates`.
    pub pairs: Vec<[usize; 2]>,
    /// How many candidates have a strong link.
    pub linked: usize,
    strongly_linked: CandidateSet,
}

impl<'a> Implications<'a> {
    /// The links among the candidates for `digits`.
    pub fn new(marks: &'a Marks, style: Style, digits: DigitSet) -> Self {
        let mut links = Self {
            marks,
            style,
            candidates: Vec::with_capacity(256),
            pairs: Vec::with_capacity(128),
            linked: 0,
            strongly_linked: CandidateSet::default(),
        };
        let mut places = [u16::MAX; CANDIDATES];
        let mut join = |pair: [Candidate; 2]| {
            links.pairs.push(pair.map(|candidate| {
                let place = &mut places[number(candidate)];
                if *place == u16::MAX {
                    *place = links.candidates.len() as u16;
                    links.candidates.push(candidate);
                    links.strongly_linked[candidate.digit] |= CellSet::of(candidate.cell);
                }
                usize::from(*place)
            }));
        };
        for cell in marks.pairs.filter(|_| style != Style::X) {
            let bits = marks.digits(cell).bits();
            let digits =
                [bits.trailing_zeros() as usize, bits.ilog2() as usize].map(Digit::from_index);
            join(digits.map(|digit| Candidate { cell, digit }));
        }
        for digit in digits.iter().filter(|_| style != Style::Y) {
            let twice =
                |unit: Unit| u32::from(count(marks.slots(unit, digit)) == 2) << unit.index();
            for unit in UnitSet(Unit::all().map(twice).sum()).iter() {
                let slots = marks.slots(unit, digit);
                let cells = [unit.first(slots), unit.first(slots & (slots - 1))];
                join(cells.map(|cell| Candidate { cell, digit }));
            }
        }
        links.linked = links.candidates.len();
        for digit in digits.iter() {
            let cells = marks.cells(digit) - links.strongly_linked[digit];
            let others = cells.map(|cell| Candidate { cell, digit });
            links.candidates.extend(others);
        }
        links
    }

    /// Visits the strong link of each hop from `from`: through its cell, box, row and column, in that
    /// order. The first end does not hold, and so the second does.
    pub fn hops(&self, from: Candidate, mut visit: impl FnMut(Candidate, Candidate)) {
        let Candidate { cell, digit } = from;
        let mut through = |via| {
            self.strong_links(via, |to| {
                if to != from {
                    visit(via, to);
                }
            });
        };
        if self.style != Style::X {
            let others = (self.marks.digits(cell) - digit.into()).iter();
            let linked = others.filter(|&digit| self.strongly_linked[digit].contains(cell));
            linked.for_each(|digit| through(Candidate { cell, digit }));
        }
        let peers = self.strongly_linked[digit].seen_from(cell);
        peers.for_each(|cell| through(Candidate { cell, digit }));
    }

    /// Visits what a candidate is strongly linked to: in its cell, box, row and column, in that order.
    pub fn strong_links(&self, of: Candidate, mut visit: impl FnMut(Candidate)) {
        let Candidate { cell, digit } = of;
        if self.style != Style::X
            && let Some(digit) = (self.marks.digits(cell) - digit.into()).single()
        {
            visit(Candidate { cell, digit });
        }
        for (unit, slot) in Unit::homes(cell) {
            let others = self.marks.slots(unit, digit) ^ slot;
            if self.style != Style::Y && count(others) == 1 {
                let cell = unit.first(others);
                visit(Candidate { cell, digit });
            }
        }
    }
}
