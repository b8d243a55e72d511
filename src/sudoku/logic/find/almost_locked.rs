//! Sets of cells in one house that have few digits to spare: ALS-XZ and Sue de Coq.

use alloc::vec;
use alloc::vec::Vec;

use super::shortlist::Shortlist;
use crate::sudoku::logic::candidate::CandidateSet;
use crate::sudoku::logic::geometry::{CellSet, Unit, UnitSet};
use crate::sudoku::logic::marks::Marks;
use crate::sudoku::logic::players::Figure;
use crate::sudoku::logic::step::Pattern;
use crate::sudoku::logic::{Step, Technique};
use crate::sudoku::{Digit, DigitSet};

/// Every set of one or more of the undecided cells among `cells`, with its candidates.
fn subsets(marks: &Marks, cells: CellSet) -> Vec<Pattern> {
    let mut sets = vec![Pattern::default()];
    for cell in cells.filter(|&cell| marks.digits(cell).len() > 1) {
        for place in 0..sets.len() {
            let Pattern { cells, digits } = sets[place];
            sets.push(Pattern::new(
                cells | CellSet::of(cell),
                digits | marks.digits(cell),
            ));
        }
    }
    sets.remove(0);
    sets
}

/// Offers the step of two `sets`, unless it removes nothing. Fewer cells are better.
fn offer(
    list: &mut Shortlist<usize>,
    technique: Technique,
    [a, b]: [Pattern; 2],
    figure: Figure,
    removals: CandidateSet,
) {
    if !removals.is_empty() {
        let pattern = Pattern::new(a.cells | b.cells, a.digits | b.digits);
        let step = Step::new(technique, pattern, figure.into(), removals.into());
        list.offer(pattern.cells.count(), step);
    }
}

/// A set with one digit more than it has cells. If it loses one, it is locked: it holds the rest.
#[derive(Clone)]
struct AlmostLocked {
    set: Pattern,
    /// For each of its digits, the candidates that see all its places for that digit.
    seen: CandidateSet,
}

impl AlmostLocked {
    /// All of them, smallest first.
    fn all(marks: &Marks) -> Vec<Self> {
        let mut found = Vec::new();
        for unit in Unit::all() {
            for set in subsets(marks, unit.cells()) {
                let is_new = || set.cells.common_units().iter().next() == Some(unit);
                if set.digits.len() == set.cells.count() + 1 && is_new() {
                    let mut seen = CandidateSet::EMPTY;
                    for digit in set.digits.iter() {
                        let places = marks.cells(digit);
                        seen[digit] = places & (places & set.cells).common_peers();
                    }
                    found.push(Self { set, seen });
                }
            }
        }
        found.sort_by_cached_key(|each| each.set.digits.len());
        found
    }
}

/// A common digit is *restricted* if at most one of two sets can hold it. With one such digit, one
/// set is locked, and has any other common digit. With two, both are.
pub(super) fn xz(marks: &Marks, mut list: Shortlist<usize>) -> Shortlist<usize> {
    let found = AlmostLocked::all(marks);
    for (place, a) in found.iter().enumerate() {
        for b in &found[place + 1..] {
            let sets = [a.set, b.set];
            if !list.admits(a.set.digits.len() + b.set.digits.len() - 2) {
                break;
            }
            let common = a.set.digits & b.set.digits;
            if common.len() < 2 || !(a.set.cells & b.set.cells).is_empty() {
                continue;
            }
            let is_restricted =
                |&digit: &Digit| ((marks.cells(digit) & b.set.cells) - a.seen[digit]).is_empty();
            let restricted: DigitSet = common.iter().filter(is_restricted).collect();
            let cells = a.set.cells | b.set.cells;
            // In one house the two would be a naked subset.
            if restricted.is_empty() || cells.common_units() != UnitSet::default() {
                continue;
            }
            let mut removals = CandidateSet::EMPTY;
            for digit in Digit::all() {
                removals[digit] = match (restricted.len() > 1, restricted.contains(digit)) {
                    (false, true) => CellSet::EMPTY,
                    (false, false) | (true, true) => a.seen[digit] & b.seen[digit],
                    (true, false) => (a.seen[digit] | b.seen[digit]) - cells,
                };
            }
            let figure = Figure::AlmostLocked { sets, restricted };
            offer(&mut list, Technique::AlsXz, sets, figure, removals);
        }
    }
    list
}

/// The *core* is cells of both a line and a box, with two digits or more to spare. Other cells of
/// the line and of the box take just so many away, and different ones, so every digit is used up.
pub(super) fn sue_de_coq(marks: &Marks, mut list: Shortlist<usize>) -> Shortlist<usize> {
    for block in Unit::BOXES.map(Unit::new) {
        for line in Unit::ROWS.chain(Unit::COLUMNS).map(Unit::new) {
            for core in subsets(marks, block.cells() & line.cells()) {
                let spare = core.digits.len().saturating_sub(core.cells.count());
                if core.cells.has_several() && spare >= 2 {
                    around_core(marks, core, spare, [line, block], &mut list);
                }
            }
        }
    }
    list
}

fn around_core(
    marks: &Marks,
    core: Pattern,
    spare: usize,
    units: [Unit; 2],
    list: &mut Shortlist<usize>,
) {
    // Each set of other cells, with how many of the core's digits it must take.
    let [in_line, in_box] = units.map(|unit| {
        let sets = subsets(marks, unit.cells() - core.cells).into_iter();
        let taken = |set: Pattern| {
            set.cells
                .count()
                .saturating_sub((set.digits - core.digits).len())
        };
        let sets = sets.map(|set| (set, taken(set)));
        Vec::from_iter(sets.filter(|(_, taken)| (1..spare).contains(taken)))
    });
    for &(a, taken) in &in_line {
        for &(b, _) in in_box.iter().filter(|&&(_, more)| taken + more == spare) {
            let twice = a.digits & b.digits;
            if !(twice & core.digits).is_empty() || !(a.cells & b.cells).is_empty() {
                continue;
            }
            let mut removals = CandidateSet::EMPTY;
            let parts = [(units[0], a, b), (units[1], b, a)].map(|(unit, own, other)| {
                let part = Pattern::new(
                    core.cells | own.cells,
                    own.digits | (core.digits - other.digits),
                );
                for digit in part.digits.iter() {
                    removals[digit] |= marks.cells(digit) & (unit.cells() - part.cells);
                }
                (unit, part)
            });
            let sets = parts.map(|(_, part)| part);
            offer(
                list,
                Technique::SueDeCoq,
                sets,
                Figure::SueDeCoq { parts, twice },
                removals,
            );
        }
    }
}
