//! The bivalue universal grave, or BUG.
//!
//! If every empty cell has two candidates and every missing digit has two places in each house,
//! the candidates that one solution leaves unused are a second solution.

use super::deadly::{Deadly, Escape};
use super::marks::{CandidateSet, Marks, Pattern};
use crate::sudoku::logic::geometry::{Unit, count};
use crate::sudoku::logic::steps::{Found, Technique};
use crate::sudoku::{Digit, DigitSet};

/// Subsets of type 3 go no further on the scale.
const LARGEST_SUBSET: usize = 6;

pub fn find(marks: &Marks, found: &mut Found) {
    let Some(extras) = extras(marks) else { return };
    let (cells, digits) = (extras.cells(), extras.iter().map(|extra| extra.digit));
    let exits = Pattern::new(cells, DigitSet::from_iter(digits));
    let mut deadly = Deadly {
        marks,
        technique: Technique::Bug,
        pattern: exits,
        exits,
        found,
    };
    deadly.simple();
    // Type 4: two exits in one house share a digit of the grave, so each takes that or an extra.
    let shared = cells.fold(!exits.digits, |shared, cell| shared & marks.digits(cell));
    let units = cells.common_units().iter();
    if let (2, Some(unit), Some(shared)) = (cells.count(), units.clone().next(), shared.single()) {
        let others = marks.select(cells, DigitSet::ALL - shared.into());
        let removals = CandidateSet::from_fn(|digit| others[digit] - extras[digit]);
        deadly.offer(Escape::Locked(unit, shared), removals);
    }
    if cells.has_several() && exits.digits.len() > 1 {
        units.for_each(|unit| (2..=LARGEST_SUBSET).for_each(|size| deadly.naked(unit, size)));
    }
}

/// The candidates without which the marks would be a grave, if they are plain to see. Each is in the
/// only cell with more than two candidates of some house that has its digit more than twice.
fn extras(marks: &Marks) -> Option<CandidateSet> {
    let (mut extras, mut grave) = (CandidateSet::default(), marks.candidates);
    for digit in Digit::all() {
        let crowded = marks.cells(digit) - marks.pairs;
        for unit in Unit::all().filter(|&unit| count(marks.slots(unit, digit)) > 2) {
            if !(crowded & unit.cells()).has_several() {
                extras[digit] |= crowded & unit.cells();
            }
        }
        grave[digit] -= extras[digit];
        if !Unit::all().all(|unit| matches!((grave[digit] & unit.cells()).count(), 0 | 2)) {
            return None;
        }
    }
    let is_grave = grave.pairs_and_triples()[0] == marks.candidates.cells();
    (is_grave && !extras.cells().is_empty()).then_some(extras)
}
