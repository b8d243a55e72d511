//! The ways out of a deadly pattern, which unique loops and the BUG have in common.
//!
//! A pattern is deadly if it cannot be part of a puzzle's only solution. Its *exits* are the cells
//! that have *extra* candidates besides those of the pattern, and one of them must take one.

use super::subsets::Choice;
use super::{Continue, Flow, Sink};
use crate::sudoku::DigitSet;
use crate::sudoku::logic::candidate::CandidateSet;
use crate::sudoku::logic::geometry::{Unit, UnitSet, count};
use crate::sudoku::logic::marks::Marks;
use crate::sudoku::logic::step::{Escape, Pattern, Reason};
use crate::sudoku::logic::{Step, Technique};

pub(super) struct Deadly<'a> {
    pub(super) marks: &'a Marks,
    pub(super) technique: Technique,
    pub(super) pattern: Pattern,
    /// The exits and all their extra digits.
    pub(super) exits: Pattern,
    /// Tenths to add to the technique's rating, whatever the way out.
    pub(super) surcharge: usize,
    /// Whether to find all that follows, rather than one step at a time as Sudoku Explainer does.
    pub(super) thorough: bool,
}

impl Deadly<'_> {
    /// Type 1: the only exit takes an extra digit.
    pub(super) fn one_cell(&self, sink: &mut dyn Sink) -> Flow {
        let removals = self.marks.select(self.exits.cells, !self.exits.digits);
        self.offer(Escape::OneCell, 0, removals, sink)
    }

    /// Type 2: the only extra digit is in one of the exits, so in no cell that sees them all.
    pub(super) fn one_digit(&self, sink: &mut dyn Sink) -> Flow {
        let removals = self
            .marks
            .select(self.exits.cells.common_peers(), self.exits.digits);
        self.offer(Escape::OneDigit, 0, removals, sink)
    }

    /// Type 3: the exits, as one cell with the extra digits, are in a naked subset of `size`.
    pub(super) fn naked(&self, unit: Unit, size: usize, sink: &mut dyn Sink) -> Flow {
        let Self { marks, exits, .. } = self;
        let sets = &marks.digits_by_slot(unit);
        let open = (0..9).filter(|&slot| count(sets[slot]) > 1);
        let others = open.map(|slot| 1 << slot).sum::<u16>() & !unit.slots_of(exits.cells);
        let extras = exits.digits.bits();
        Choice { sets, size }.extend(others, size - 1, 0, extras, &mut |slots, digits| {
            let subset = Pattern::new(unit.select(slots), DigitSet::from_bits(digits));
            let cells = subset.cells | exits.cells;
            let units = if self.thorough {
                cells.common_units()
            } else {
                UnitSet::of(unit)
            };
            let removals = marks.select(units.cells() - cells, subset.digits);
            self.offer(Escape::Naked(units, subset), size - 1, removals, sink)
        })
    }

    /// Gives `sink` a step that rates `tenths` more than the easiest way out.
    pub(super) fn offer(
        &self,
        escape: Escape,
        tenths: usize,
        removals: CandidateSet,
        sink: &mut dyn Sink,
    ) -> Flow {
        if removals.is_empty() {
            return Continue(());
        }
        let reason = Reason::Deadly(self.exits.into(), escape);
        let mut harder = |step: Step| sink(step.harder_by(self.surcharge + tenths));
        harder.removal(self.technique, self.pattern, reason, removals)
    }
}
