//! The ways out of a deadly pattern, which unique loops and the BUG have in common.
//!
//! A pattern is deadly if it cannot be part of a puzzle's only solution. Its *exits* are the cells
//! that have *extra* candidates besides those of the pattern, and one of them must take an extra.

use alloc::string::String;
use core::array::from_fn;

use super::marks::{CandidateSet, Marks, Pattern};
use crate::ones::ones;
use crate::sudoku::logic::basic::{Choice, select};
use crate::sudoku::logic::geometry::{CellSet, Unit, UnitSet};
use crate::sudoku::logic::steps::{Found, Technique, all, any};
use crate::sudoku::{Digit, DigitSet};

pub struct Deadly<'a> {
    pub marks: &'a Marks,
    pub technique: Technique,
    pub pattern: Pattern,
    /// The exits and all their extra digits.
    pub exits: Pattern,
    pub found: &'a mut Found,
}

/// What follows from the exits: the four types of the literature.
#[derive(Clone, Copy)]
pub enum Escape {
    /// Type 1: there is one exit.
    OneCell,
    /// Type 2: there is one extra digit.
    OneDigit,
    /// Type 3: the exits act as one cell, and make a naked subset with these cells.
    Naked(UnitSet, Pattern),
    /// Type 3: the exits act as one cell, and make a hidden subset with these cells.
    Hidden(Unit, Pattern),
    /// Type 4: one of the two exits must take this digit, which has no other place in the unit.
    Locked(Unit, Digit),
}

impl Deadly<'_> {
    /// Types 1 and 2: the only exit takes an extra digit, or the only extra digit is in some exit.
    pub fn simple(&mut self) {
        let (marks, Pattern { cells, digits }) = (self.marks, self.exits);
        if cells.single().is_some() {
            self.offer(Escape::OneCell, marks.select(cells, !digits));
        } else if digits.len() == 1 {
            self.offer(Escape::OneDigit, marks.select(cells.common_peers(), digits));
        }
    }

    /// Whether to find all that follows from a rectangle, and not only what Sudoku Explainer does.
    pub fn is_thorough(&self) -> bool {
        self.found.keeps_all && self.technique == Technique::UniqueRectangle
    }

    /// The exits, as one cell with the extra digits, are in a naked subset of `size`.
    pub fn naked(&mut self, unit: Unit, size: usize) {
        let (marks, exits) = (self.marks, self.exits);
        let sets: &[u32; 9] = &from_fn(|slot| marks.digits(unit.cell(slot)).bits().into());
        let others = select(sets, |digits| !digits.is_power_of_two() && digits != 0);
        let (others, extras) = (others & !self.exit_slots(unit), exits.digits.bits().into());
        Choice { sets, size }.each(others, size - 1, (0, extras), &mut |(slots, digits)| {
            let subset = Pattern::new(unit.select(slots), DigitSet::from_bits(digits as u16));
            let cells = subset.cells | exits.cells;
            let units = match self.is_thorough() {
                true => cells.common_units(),
                false => UnitSet(1 << unit.index()),
            };
            let removals = marks.select(units.cells() - cells, subset.digits);
            self.offer(Escape::Naked(units, subset), removals);
        });
    }

    /// Two exits, as one cell with the digits of the pattern, are in a hidden subset of `size`.
    pub fn hidden(&mut self, unit: Unit, size: usize) {
        let (marks, own, size) = (self.marks, self.pattern.digits, size - 1);
        let missing = marks.digits_among(unit.cells());
        if !(own - missing).is_empty() {
            return;
        }
        let sets = &marks.slots[unit.index()].map(|slots| slots & !self.exit_slots(unit));
        let union = ones(own.bits()).fold(0, |union, digit| union | sets[digit]);
        let others = (missing - own - self.exits.digits).bits().into();
        let start = (own.bits().into(), union);
        Choice { sets, size }.each(others, size - 1, start, &mut |(digits, slots)| {
            let subset = Pattern::new(unit.select(slots), DigitSet::from_bits(digits as u16));
            let removals = marks.select(subset.cells, !subset.digits);
            self.offer(Escape::Hidden(unit, subset), removals);
        });
    }

    fn exit_slots(&self, unit: Unit) -> u32 {
        let is_exit = |&slot: &usize| self.exits.cells.contains(unit.cell(slot));
        (0..9).filter(is_exit).map(|slot| 1 << slot).sum()
    }

    /// Offers the step of `escape`, unless it removes nothing.
    pub fn offer(&mut self, escape: Escape, removals: CandidateSet) {
        // The type, the cells and houses that it adds, and the tenths for the size of a subset.
        let (variant, cells, units, tenths) = match escape {
            Escape::OneCell => (1, CellSet::EMPTY, 0, 0),
            Escape::OneDigit => (2, CellSet::EMPTY, 0, 0),
            Escape::Naked(units, set) => (3, set.cells, units.0, set.cells.count()),
            Escape::Hidden(unit, set) => (3, set.cells, 1 << unit.index(), set.cells.count() - 1),
            Escape::Locked(unit, _) => (4, CellSet::EMPTY, 1 << unit.index(), 0),
        };
        let whole = self.pattern.with(cells, DigitSet::EMPTY);
        let Some(step) = whole.step(self.technique, removals) else {
            return;
        };
        let mut step = step
            .within(UnitSet(units).iter())
            .because(self.reason(escape));
        step.variant = Some(variant);
        let surcharge = match (self.technique, self.pattern.cells.count()) {
            (Technique::Bug, 1) => 0,
            (Technique::Bug, _) | (_, 8) => 1,
            (_, 9..) => 4,
            _ => 0,
        };
        step.rating = step.rating.plus(surcharge + tenths);
        // Explainer takes the first BUG that it finds, but the easiest loop.
        match self.technique {
            Technique::Bug => self.found.add(step),
            _ => self.found.offer((step.rating, variant.into(), 0), step),
        }
    }

    fn reason(&self, escape: Escape) -> String {
        let (cells, digits) = (all(self.pattern.cells), all(self.pattern.digits.iter()));
        let danger = match self.technique {
            Technique::Bug => String::from(
                "two candidates in each cell and two places for each digit never give just one solution",
            ),
            _ => format!(
                "if {cells} held only {digits}, those could be swapped for a second solution"
            ),
        };
        let more = match escape {
            Escape::OneCell | Escape::OneDigit => String::new(),
            Escape::Naked(units, Pattern { cells, digits }) => {
                let (cells, digits, houses) = (all(cells), all(digits.iter()), all(units.iter()));
                format!(", and with {cells} it uses up {digits} in {houses}")
            }
            Escape::Hidden(unit, Pattern { cells, digits }) => {
                let (cells, digits) = (all(cells), all(digits.iter()));
                format!(", and in {unit}, {digits} need the other one and {cells}")
            }
            Escape::Locked(unit, digit) => {
                format!(", and the other is {digit}, which fits nowhere else in {unit}")
            }
        };
        let (exits, extras) = (any(self.exits.cells), any(self.exits.digits.iter()));
        format!("{danger}, so {exits} is {extras}{more}")
    }
}
