//! Subsets: as many cells as digits in one house, with room for nothing else.

use super::{Continue, Flow, Sink};
use crate::ones::ones;
use crate::sudoku::logic::geometry::{Unit, UnitSet, count};
use crate::sudoku::logic::marks::Marks;
use crate::sudoku::logic::step::{Effect, Pattern, Reason};
use crate::sudoku::logic::{Candidate, Step, Technique};
use crate::sudoku::{Digit, DigitSet};

pub(super) fn naked(
    marks: &Marks,
    units: UnitSet,
    technique: Technique,
    sink: &mut dyn Sink,
) -> Flow {
    let size = technique.size();
    for unit in roomy_units(marks, units, size) {
        let sets = marks.digits_by_slot(unit);
        tight(&sets, size, |slots, digits| {
            let pattern = Pattern::new(unit.select(slots), DigitSet::from_bits(digits));
            let removals = marks.select(unit.cells() - pattern.cells, pattern.digits);
            sink.removal(technique, pattern, Reason::Subset(Some(unit)), removals)
        })?;
    }
    Continue(())
}

pub(super) fn hidden(
    marks: &Marks,
    units: UnitSet,
    technique: Technique,
    sink: &mut dyn Sink,
) -> Flow {
    hidden_subsets(marks, units, technique.size(), |unit, pattern, _| {
        let removals = marks.select(pattern.cells, !pattern.digits);
        sink.removal(technique, pattern, Reason::Subset(Some(unit)), removals)
    })
}

/// Hidden subsets that leave another digit one place in their house.
pub(super) fn direct(
    marks: &Marks,
    units: UnitSet,
    technique: Technique,
    sink: &mut dyn Sink,
) -> Flow {
    hidden_subsets(marks, units, technique.size(), |unit, pattern, taken| {
        for digit in Digit::all() {
            let slots = marks.slots(unit, digit);
            if slots & taken != 0 && count(slots & !taken) == 1 {
                let cell = unit.first(slots & !taken);
                let effect = Effect::Place(Candidate { cell, digit }.into());
                sink(Step::new(
                    technique,
                    pattern,
                    Reason::Subset(Some(unit)),
                    effect,
                ))?;
            }
        }
        Continue(())
    })
}

/// Visits the hidden subsets whose cells have other candidates, each with its slots.
fn hidden_subsets(
    marks: &Marks,
    units: UnitSet,
    size: usize,
    mut visit: impl FnMut(Unit, Pattern, u16) -> Flow,
) -> Flow {
    for unit in roomy_units(marks, units, size) {
        let sets = marks.slots_by_digit(unit);
        tight(sets, size, |digits, slots| {
            let pattern = Pattern::new(unit.select(slots), DigitSet::from_bits(digits));
            visit(unit, pattern, slots)
        })?;
    }
    Continue(())
}

fn roomy_units(marks: &Marks, units: UnitSet, size: usize) -> impl Iterator<Item = Unit> {
    units
        .iter()
        .filter(move |&unit| count(marks.empty_slots(unit)) > size)
}

/// Whether any of `sets` that is not `chosen` meets `union`.
fn spills(sets: &[u16; 9], chosen: u16, union: u16) -> bool {
    let others = (0..9).map(|index| {
        if chosen >> index & 1 == 0 {
            sets[index]
        } else {
            0
        }
    });
    others.fold(0, |all, set| all | set) & union != 0
}

/// Visits each choice of `size` of `sets`, none of them a single, whose union has `size` members
/// and meets some other set.
///
/// Naked subsets, hidden subsets and fish are all this, in different views of the marks.
pub(super) fn tight(sets: &[u16; 9], size: usize, mut visit: impl FnMut(u16, u16) -> Flow) -> Flow {
    let mut small = 0;
    for (index, &set) in sets.iter().enumerate() {
        small |= u16::from((2..=size).contains(&count(set))) << index;
    }
    Choice { sets, size }.extend(small, size, 0, 0, &mut |chosen, union| match spills(
        sets, chosen, union,
    ) {
        true => visit(chosen, union),
        false => Continue(()),
    })
}

/// A search for some of `sets` that bring a union to `size` members.
pub(super) struct Choice<'a> {
    pub(super) sets: &'a [u16; 9],
    pub(super) size: usize,
}

impl Choice<'_> {
    /// Visits each way to add `more` of the sets `among` to those `chosen`, with its union.
    pub(super) fn extend(
        &self,
        among: u16,
        more: usize,
        chosen: u16,
        union: u16,
        visit: &mut impl FnMut(u16, u16) -> Flow,
    ) -> Flow {
        if more == 0 && count(union) == self.size {
            return visit(chosen, union);
        }
        if more == 0 || count(among) < more {
            return Continue(());
        }
        for index in ones(among).skip(more - 1) {
            let (bit, union) = (1 << index, union | self.sets[index]);
            if count(union) <= self.size {
                self.extend(among & (bit - 1), more - 1, chosen | bit, union, visit)?;
            }
        }
        Continue(())
    }
}
