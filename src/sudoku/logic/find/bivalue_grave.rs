//! The bivalue universal grave, or BUG.
//!
//! If every empty cell has two candidates and every missing digit has two places in each house,
//! the candidates that one solution leaves unused are a second solution.

use super::deadly::Deadly;
use super::{Continue, Flow, Sink};
use crate::sudoku::logic::candidate::CandidateSet;
use crate::sudoku::logic::geometry::{CellSet, Unit, count};
use crate::sudoku::logic::marks::Marks;
use crate::sudoku::logic::step::{Escape, Pattern};
use crate::sudoku::logic::{Candidate, Technique};
use crate::sudoku::{Digit, DigitSet};

/// Subsets of type 3 go no further on the scale.
const LARGEST_SUBSET: usize = 6;

pub(super) fn find(marks: &Marks, sink: &mut dyn Sink) -> Flow {
    let Some(extras) = extras(marks) else {
        return Continue(());
    };
    let cells: CellSet = extras.iter().map(|extra| extra.cell).collect();
    let exits = Pattern::new(
        cells,
        extras.iter().map(|extra| extra.digit).collect::<DigitSet>(),
    );
    let technique = Technique::Bug;
    let mut deadly = Deadly {
        marks,
        technique,
        pattern: exits,
        exits,
        surcharge: 0,
        thorough: false,
    };
    if !cells.has_several() {
        return deadly.one_cell(sink);
    }
    deadly.surcharge = 1;
    if exits.digits.len() == 1 {
        deadly.one_digit(sink)?;
    }
    if cells.count() == 2 {
        locked(&deadly, &extras, sink)?;
    }
    for unit in cells.common_units().iter() {
        (2..=LARGEST_SUBSET)
            .filter(|_| exits.digits.len() > 1)
            .try_for_each(|size| deadly.naked(unit, size, sink))?;
    }
    Continue(())
}

/// Type 4: two exits in one house share a digit of the grave, so each takes that or an extra.
fn locked(deadly: &Deadly<'_>, extras: &CandidateSet, sink: &mut dyn Sink) -> Flow {
    let &Deadly { marks, exits, .. } = deadly;
    let shared = exits
        .cells
        .fold(!exits.digits, |shared, cell| shared & marks.digits(cell));
    let (Some(unit), 1) = (exits.cells.common_units().iter().next(), shared.len()) else {
        return Continue(());
    };
    let is_extra = |candidate: &Candidate| extras[candidate.digit].contains(candidate.cell);
    let others = marks.select(exits.cells, !shared);
    let removals = others.iter().filter(|other| !is_extra(other)).collect();
    deadly.offer(Escape::Locked(unit, shared), 0, removals, sink)
}

/// The candidates without which the marks would be a grave, if they are plain to see: each is in
/// the only crowded cell of some house that has its digit more than twice.
fn extras(marks: &Marks) -> Option<CandidateSet> {
    let [singles, pairs, _] = marks.cells_by_count();
    let mut extras = CandidateSet::EMPTY;
    for digit in Digit::all() {
        let crowded = marks.cells(digit) - singles - pairs;
        for unit in Unit::all().filter(|&unit| count(marks.slots(unit, digit)) > 2) {
            if !(crowded & unit.cells()).has_several() {
                extras[digit] |= crowded & unit.cells();
            }
        }
        let rest = marks.cells(digit) - extras[digit];
        let twice_or_never = |unit: Unit| matches!((rest & unit.cells()).count(), 0 | 2);
        if !Unit::all().all(twice_or_never) {
            return None;
        }
    }
    let mut grave = marks.clone();
    grave.remove(extras.iter());
    let [_, pairs, _] = grave.cells_by_count();
    (pairs.count() + marks.grid().given_count() == 81 && !extras.is_empty()).then_some(extras)
}
