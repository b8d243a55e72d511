//! The implications between candidates that chains follow.
//!
//! Two candidates *conflict* (a weak link) if they are in one cell, or are one digit in one house:
//! if one holds, the other does not. They have a *strong link* if they are the only two there: if
//! one does not hold, the other does. A *hop* is a conflict and then a strong link, from a
//! candidate that holds to another.

use alloc::vec::Vec;

use crate::sudoku::DigitSet;
use crate::sudoku::logic::Candidate;
use crate::sudoku::logic::candidate::CandidateSet;
use crate::sudoku::logic::geometry::{CellSet, Unit, UnitSet, count};
use crate::sudoku::logic::marks::Marks;

/// Which links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Style {
    /// One digit throughout.
    X,
    /// Strong links lie within a cell.
    Y,
    /// Any.
    Xy,
}

#[derive(Clone, Copy)]
pub(super) struct Hop {
    /// The candidate that does not hold.
    pub(super) via: Candidate,
    /// The other end of its strong link, which then does.
    pub(super) to: Candidate,
}

/// The number of possible candidates.
pub(super) const CANDIDATES: usize = 729;

/// A number below [`CANDIDATES`], in the order of cells and then digits.
pub(super) fn number(candidate: Candidate) -> usize {
    candidate.cell.index() * 9 + candidate.digit.index()
}

/// Whether two different candidates conflict.
pub(super) fn conflict(a: Candidate, b: Candidate) -> bool {
    let aligned = UnitSet::around(a.cell).meets(UnitSet::around(b.cell));
    (a.cell == b.cell) | ((a.digit == b.digit) & aligned)
}

pub(super) struct Implications<'a> {
    pub(super) marks: &'a Marks,
    pub(super) style: Style,
    /// The candidates that have a strong link, and then those that have none.
    pub(super) candidates: Vec<Candidate>,
    /// The strong links, as indices in `candidates`.
    pub(super) pairs: Vec<[usize; 2]>,
    /// How many candidates have a strong link.
    pub(super) linked: usize,
    strongly_linked: CandidateSet,
}

impl<'a> Implications<'a> {
    /// The links among the candidates for `digits`.
    pub(super) fn new(marks: &'a Marks, style: Style, digits: DigitSet) -> Self {
        let mut links = Self {
            marks,
            style,
            candidates: Vec::with_capacity(256),
            pairs: Vec::with_capacity(128),
            linked: 0,
            strongly_linked: CandidateSet::EMPTY,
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
        if style != Style::X {
            for cell in marks.cells_by_count()[1] {
                let mut both = marks
                    .digits(cell)
                    .iter()
                    .map(|digit| Candidate { cell, digit });
                if let (Some(a), Some(b)) = (both.next(), both.next()) {
                    join([a, b]);
                }
            }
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
            let others = marks.cells(digit) - links.strongly_linked[digit];
            links
                .candidates
                .extend(others.map(|cell| Candidate { cell, digit }));
        }
        links
    }

    /// Visits the hops from `from`: through its cell, box, row and column, in that order.
    pub(super) fn hops(&self, from: Candidate, mut visit: impl FnMut(Hop)) {
        let Candidate { cell, digit } = from;
        let mut through = |via| {
            self.strong_links(via, |to| {
                if to != from {
                    visit(Hop { via, to });
                }
            });
        };
        if self.style != Style::X {
            let others = (self.marks.digits(cell) - digit.into()).iter();
            others.for_each(|digit| through(Candidate { cell, digit }));
        }
        let peers = self.strongly_linked[digit].seen_from(cell);
        peers.for_each(|cell| through(Candidate { cell, digit }));
    }

    /// The least number among `candidate` and those strongly linked to it.
    pub(super) fn least_strongly_linked(&self, candidate: Candidate) -> usize {
        let mut least = number(candidate);
        self.strong_links(candidate, |other| least = least.min(number(other)));
        least
    }

    /// Visits what a candidate is strongly linked to: in its cell, box, row and column, in that order.
    pub(super) fn strong_links(
        &self,
        Candidate { cell, digit }: Candidate,
        mut visit: impl FnMut(Candidate),
    ) {
        if self.style != Style::X
            && let Some(digit) = (self.marks.digits(cell) - digit.into()).single()
        {
            visit(Candidate { cell, digit });
        }
        if self.style == Style::Y {
            return;
        }
        for (unit, slot) in Unit::homes(cell) {
            let others = self.marks.slots(unit, digit) ^ slot;
            if count(others) == 1 {
                let cell = unit.first(others);
                visit(Candidate { cell, digit });
            }
        }
    }
}
