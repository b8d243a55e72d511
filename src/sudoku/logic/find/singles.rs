//! Singles: a cell or a digit with no choice left.

use super::{Continue, Flow, Sink};
use crate::sudoku::Digit;
use crate::sudoku::logic::geometry::{CellSet, Unit};
use crate::sudoku::logic::marks::Marks;
use crate::sudoku::logic::step::{Effect, Pattern, Reason};
use crate::sudoku::logic::{Candidate, Step, Technique, Techniques};

/// A hidden single rates 1.2 in a box and 1.5 in a line.
const IN_A_LINE: usize = 3;

/// A single, small enough for a register. Most steps are these.
#[derive(Clone, Copy)]
pub(in crate::sudoku::logic) struct Single(Technique, Candidate, Option<Unit>);

impl Single {
    #[inline]
    pub(in crate::sudoku::logic) fn step(self) -> Step {
        let Self(technique, placed, unit) = self;
        let in_a_line = technique == Technique::HiddenSingle && !unit.is_some_and(Unit::is_box);
        let pattern = Pattern::new(CellSet::of(placed.cell), placed.digit);
        let (reason, effect) = (Reason::Subset(unit), Effect::Place(placed.into()));
        Step::new(technique, pattern, reason, effect).harder_by(IN_A_LINE * usize::from(in_a_line))
    }
}

/// The first full house or hidden single that is `allowed`. The marks keep track of where they are.
#[inline]
pub(in crate::sudoku::logic) fn obvious(marks: &Marks, allowed: Techniques) -> Option<Single> {
    if allowed.contains(Technique::FullHouse)
        && let Some(single) = marks
            .nearly_full()
            .iter()
            .find_map(|unit| last(marks, unit))
    {
        return Some(single);
    }
    let unit = marks.units_with_lone_digits().iter().next()?;
    let digit = marks.lone_digits(unit).iter().next()?;
    (allowed.contains(Technique::HiddenSingle)).then(|| lone(marks, unit, digit))
}

pub(super) fn full_house(marks: &Marks, sink: &mut dyn Sink) -> Flow {
    for unit in marks.nearly_full().iter() {
        if let Some(single) = last(marks, unit) {
            sink(single.step())?;
        }
    }
    Continue(())
}

pub(super) fn hidden(marks: &Marks, sink: &mut dyn Sink) -> Flow {
    for unit in marks.units_with_lone_digits().iter() {
        for digit in marks.lone_digits(unit).iter() {
            sink(lone(marks, unit, digit).step())?;
        }
    }
    Continue(())
}

pub(super) fn naked(marks: &Marks, sink: &mut dyn Sink) -> Flow {
    let [singles, ..] = marks.cells_by_count();
    for cell in singles {
        for digit in marks.digits(cell).iter() {
            sink(Single(Technique::NakedSingle, Candidate { cell, digit }, None).step())?;
        }
    }
    Continue(())
}

/// The full house of a unit with one empty cell, unless that has no candidate.
#[inline]
fn last(marks: &Marks, unit: Unit) -> Option<Single> {
    let cell = unit.first(marks.empty_slots(unit));
    let digit = marks.digits(cell).single()?;
    let placed = Candidate { cell, digit };
    Some(Single(Technique::FullHouse, placed, Some(unit)))
}

/// The hidden single of a digit with one place in `unit`.
#[inline]
fn lone(marks: &Marks, unit: Unit, digit: Digit) -> Single {
    let cell = unit.first(marks.slots(unit, digit));
    let placed = Candidate { cell, digit };
    Single(Technique::HiddenSingle, placed, Some(unit))
}
