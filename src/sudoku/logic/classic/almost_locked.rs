//! Sets of cells in one house that have few digits to spare: ALS-XZ and Sue de Coq.

use alloc::string::String;
use alloc::vec::Vec;

use super::marks::{CandidateSet, Marks, Pattern};
use crate::sudoku::logic::geometry::{CellSet, Unit, UnitSet};
use crate::sudoku::logic::steps::Technique::{AlsXz, SueDeCoq};
use crate::sudoku::logic::steps::{Found, all};
use crate::sudoku::{Digit, DigitSet};

/// Every set of one or more of the undecided cells among `cells`, with its candidates.
fn subsets(marks: &Marks, cells: CellSet) -> Vec<Pattern> {
    let mut sets = vec![Pattern::default()];
    for cell in cells.filter(|&cell| marks.digits(cell).len() > 1) {
        for place in 0..sets.len() {
            sets.push(sets[place].with(CellSet::of(cell), marks.digits(cell)));
        }
    }
    sets.split_off(1)
}

/// The sets with one digit more than they have cells, smallest first. Such a set is *almost locked*:
/// if it loses one digit, it holds all the rest.
///
/// Each comes with the candidates that see all its places for their digit.
fn almost_locked(marks: &Marks) -> Vec<(Pattern, CandidateSet)> {
    let mut sets = Vec::new();
    for unit in Unit::all() {
        for set in subsets(marks, unit.cells()) {
            let is_new = || set.cells.common_units().iter().next() == Some(unit);
            if set.digits.len() == set.cells.count() + 1 && is_new() {
                let mut seen = marks.select(CellSet::ALL, set.digits);
                for digit in set.digits.iter() {
                    seen[digit] &= (marks.cells(digit) & set.cells).common_peers();
                }
                sets.push((set, seen));
            }
        }
    }
    sets.sort_by_cached_key(|(set, _)| set.digits.len());
    sets
}

/// A common digit is *restricted* if at most one of two sets can hold it. With one such digit, one
/// set is locked, and holds any other common digit. With two, both are locked. Fewer cells are better.
pub fn xz(marks: &Marks, found: &mut Found) {
    let sets = almost_locked(marks);
    for (place, (a, sees_a)) in sets.iter().enumerate() {
        for (b, sees_b) in &sets[place + 1..] {
            let rank = (AlsXz.rating(), a.digits.len() + b.digits.len(), 0);
            if !found.admits(rank) {
                break;
            }
            let (common, both) = (a.digits & b.digits, a.with(b.cells, b.digits));
            if common.len() < 2 || !(a.cells & b.cells).is_empty() {
                continue;
            }
            let is_restricted =
                |&digit: &Digit| ((marks.cells(digit) & b.cells) - sees_a[digit]).is_empty();
            let restricted: DigitSet = common.iter().filter(is_restricted).collect();
            // In one house the two would be a naked subset.
            if restricted.is_empty() || both.cells.common_units() != UnitSet(0) {
                continue;
            }
            let removals = CandidateSet::from_fn(|digit| {
                match (restricted.len() > 1, restricted.contains(digit)) {
                    (false, true) => CellSet::EMPTY,
                    (false, false) | (true, true) => sees_a[digit] & sees_b[digit],
                    (true, false) => (sees_a[digit] | sees_b[digit]) - both.cells,
                }
            });
            if let Some(step) = both.step(AlsXz, removals) {
                let removed = removals.iter().map(|gone| gone.digit).collect();
                found.offer(rank, step.because(xz_reason([a, b], restricted, removed)));
            }
        }
    }
}

fn xz_reason(sets: [&Pattern; 2], restricted: DigitSet, removed: DigitSet) -> String {
    let sets =
        all(sets.map(|set| format!("({}, with {})", all(set.cells), all(set.digits.iter()))));
    let (common, removed) = (all(restricted.iter()), all(removed.iter()));
    match restricted.len() {
        1 => format!(
            "the almost locked sets {sets} cannot both hold {common}, their restricted common \
             digit, so one is locked and holds {removed}"
        ),
        _ => format!(
            "the almost locked sets {sets} are doubly linked by {common}, so each holds one of \
             those and all its other digits"
        ),
    }
}

/// The *core* is some cells where a line meets a box, with two digits or more to spare. Other cells of
/// the line and of the box take just so many away, and different ones, so every digit is used up.
pub fn sue_de_coq(marks: &Marks, found: &mut Found) {
    for block in Unit::BOXES.map(Unit::new) {
        for line in Unit::ROWS.chain(Unit::COLUMNS).map(Unit::new) {
            for core in subsets(marks, block.cells() & line.cells()) {
                if core.cells.has_several() && core.digits.len() >= core.cells.count() + 2 {
                    around_core(marks, core, [line, block], found);
                }
            }
        }
    }
}

fn around_core(marks: &Marks, core: Pattern, [line, block]: [Unit; 2], found: &mut Found) {
    let spare = core.digits.len() - core.cells.count();
    // How many of the core's digits a set of other cells must take.
    let taken =
        |set: &Pattern| (set.cells.count()).saturating_sub((set.digits - core.digits).len());
    let [in_line, in_box] = [line, block].map(|unit| {
        let sets = subsets(marks, unit.cells() - core.cells).into_iter();
        Vec::from_iter(sets.filter(|set| (1..spare).contains(&taken(set))))
    });
    for a in &in_line {
        for b in in_box.iter().filter(|b| taken(a) + taken(b) == spare) {
            let twice = a.digits & b.digits;
            if !(twice & core.digits).is_empty() || !(a.cells & b.cells).is_empty() {
                continue;
            }
            // For the line and for the box, the other cells and the digits that are used up there.
            let parts = [(line, a, b), (block, b, a)].map(|(unit, own, other)| {
                (unit, own.cells, own.digits | (core.digits - other.digits))
            });
            let mut removals = CandidateSet::default();
            for (unit, cells, digits) in parts {
                let rest = unit.cells() - cells - core.cells;
                (digits.iter()).for_each(|digit| removals[digit] |= marks.cells(digit) & rest);
            }
            let whole = core.with(a.cells | b.cells, a.digits | b.digits);
            let Some(step) = whole.step(SueDeCoq, removals) else {
                continue;
            };
            let (shared, size) = (all(core.cells), whole.cells.count());
            let [one, two] = parts.map(|(unit, cells, digits)| {
                format!("{} in {unit} with {}", all(digits.iter()), all(cells))
            });
            let note = match twice.is_empty() {
                true => String::new(),
                false => format!(" (counting {} in both houses)", all(twice.iter())),
            };
            let step = step.within([line, block]).because(format!(
                "{shared} share {one}, and {two}, which makes {size} cells for {size} digits{note}, \
                 and none can repeat, so each is used"
            ));
            found.offer((step.rating, size, 0), step);
        }
    }
}
