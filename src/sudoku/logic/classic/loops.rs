//! Unique rectangles and loops.
//!
//! Colour some cells alternately, so that each house has one of each colour or none. If they held
//! two digits by colour, swapping the colours would give a second solution.

use super::deadly::{Deadly, Escape};
use super::marks::{Marks, Pattern};
use crate::sudoku::logic::geometry::{CellSet, Unit, UnitSet};
use crate::sudoku::logic::steps::Technique::{HiddenRectangle, UniqueLoop, UniqueRectangle};
use crate::sudoku::logic::steps::{Found, Techniques, all, any};
use crate::sudoku::{Cell, DigitSet};

/// With its two exits as one cell a house has eight, and a subset must leave one out.
const LARGEST_SUBSET: usize = 7;

/// Finds the loops in which every cell has both digits, and some cell has no others.
pub fn find(marks: &Marks, wanted: Techniques, found: &mut Found) {
    let mut unused = CellSet::ALL;
    for seed in marks.pairs {
        let digits = marks.digits(seed);
        let free = (digits.iter()).fold(unused, |both, digit| both & marks.cells(digit));
        let mut blank = Colouring::default();
        blank.free.fill(free);
        let mut visit = |cells| escapes(marks, Pattern::new(cells, digits), wanted, found);
        (blank.with(seed, 0, DigitSet::EMPTY)).balance(marks, digits, &mut visit);
        unused -= CellSet::of(seed);
    }
}

/// Visits the rectangles on the digits of a corner that has two, each with that and the opposite corner.
///
/// In a list of all instances, a corner may lack one of the digits. That is sound only if the digits
/// so far have one solution by themselves, since the swap then need not keep to the pencil marks.
fn each_rectangle(marks: &Marks, lists_all: bool, mut visit: impl FnMut(Pattern, [Cell; 2])) {
    let least = 2 - usize::from(lists_all && marks.is_unique_by_digits);
    for corner in marks.pairs {
        let digits = marks.digits(corner);
        let fits = |cell| (marks.digits(cell) & digits).len() >= least;
        let [block, row, column] =
            Unit::around(corner).map(|unit| unit.cells() - CellSet::of(corner));
        for (across, down) in row.flat_map(|across| column.map(move |down| (across, down))) {
            let opposite = Cell::from_index(down.row() * 9 + across.column());
            let corners = [corner, across, down, opposite].into_iter();
            if block.contains(across) != block.contains(down) && corners.clone().all(fits) {
                visit(Pattern::new(corners.collect(), digits), [corner, opposite]);
            }
        }
    }
}

/// Finds every unique rectangle.
pub fn rectangles(marks: &Marks, found: &mut Found) {
    let wanted = UniqueRectangle.into();
    each_rectangle(marks, true, |cells, _| escapes(marks, cells, wanted, found));
}

/// If both lines of the opposite corner confine one digit to the rectangle, then the other digit in
/// that corner would complete the swap.
pub fn hidden_rectangles(marks: &Marks, found: &mut Found) {
    each_rectangle(marks, found.keeps_all, |pattern, [pair, corner]| {
        let ([_, row, column], digits) = (Unit::around(corner), pattern.digits);
        let lines = row.cells() | column.cells();
        for locked in digits.iter() {
            let other = digits - locked.into();
            if marks.cells(locked) & lines == pattern.cells & lines
                && let Some(step) =
                    pattern.step(HiddenRectangle, marks.select(CellSet::of(corner), other))
            {
                let (either, both) = (any(digits.iter()), all(digits.iter()));
                let (cells, other) = (all(pattern.cells), all(other.iter()));
                found.add(step.within([row, column]).because(format!(
                    "{pair} can only be {either}, and in {row} and {column}, {locked} fits only in \
                     the rectangle {cells}, so if {corner} were {other}, the corners would hold only \
                     {both}, which could be swapped for a second solution"
                )));
            }
        }
    });
}

/// Part of a loop. Each array has an entry for either colour.
#[derive(Clone, Copy, Default)]
struct Colouring {
    cells: CellSet,
    /// The units that have a cell of the colour.
    units: [u32; 2],
    /// The cells that may yet take it.
    free: [CellSet; 2],
    exits: Pattern,
}

impl Colouring {
    /// Gives `colour` to a cell that has `extras` besides the digits of the loop.
    fn with(mut self, cell: Cell, colour: usize, extras: DigitSet) -> Self {
        self.cells |= CellSet::of(cell);
        self.units[colour] |= UnitSet::around(cell).0;
        self.free = self.free.map(|free| free - CellSet::of(cell));
        self.free[colour] -= CellSet::peers(cell);
        if !extras.is_empty() {
            self.exits = self.exits.with(CellSet::of(cell), extras);
        }
        self
    }

    /// Visits the loops on `digits` that this is part of, each once.
    ///
    /// It is an exact cover: a unit with one colour needs just one cell of the other. So the search
    /// branches on the unit that has the fewest cells to offer.
    fn balance(&self, marks: &Marks, digits: DigitSet, visit: &mut dyn FnMut(CellSet)) {
        let needs = (0..2).flat_map(|colour| {
            let lacking = UnitSet(self.units[1 - colour] & !self.units[colour]);
            (lacking.iter()).map(move |unit| (colour, self.free[colour] & unit.cells()))
        });
        let Some((colour, offers)) = needs.min_by_key(|(_, offers)| offers.count()) else {
            return visit(self.cells);
        };
        for cell in offers {
            let grown = self.with(cell, colour, marks.digits(cell) - digits);
            // With more than two exits, only type 2 can remove anything.
            let exits = grown.exits;
            let is_seen = |extra| !(marks.cells(extra) & exits.cells.common_peers()).is_empty();
            if exits.cells.count() <= 2 || exits.digits.single().is_some_and(is_seen) {
                grown.balance(marks, digits, visit);
            }
        }
    }
}

/// Finds the steps that follow from one loop, if its technique is `wanted`.
fn escapes(marks: &Marks, pattern: Pattern, wanted: Techniques, found: &mut Found) {
    let technique = match pattern.cells.count() {
        4 => UniqueRectangle,
        _ => UniqueLoop,
    };
    if !wanted.contains(technique) {
        return;
    }
    let cells = marks.select(pattern.cells, !pattern.digits).cells();
    let exits = Pattern::new(cells, marks.digits_among(cells) - pattern.digits);
    let mut deadly = Deadly {
        marks,
        technique,
        pattern,
        exits,
        found,
    };
    deadly.simple();
    if cells.count() != 2 {
        return;
    }
    let (units, extras) = (cells.common_units(), exits.digits.len());
    let blanks = marks.candidates.cells();
    for size in (extras..=LARGEST_SUBSET).filter(|_| extras > 1) {
        for unit in units.iter() {
            // A subset that is larger than its complement is found as the complement.
            let empty = (blanks & unit.cells()).count();
            if 2 * size <= empty || deadly.is_thorough() {
                deadly.naked(unit, size);
            }
            if 2 * size < empty {
                deadly.hidden(unit, size);
            }
        }
    }
    // Type 4: one of the two exits takes one digit of the loop, so neither takes the other.
    for digit in pattern.digits.iter() {
        let confines = |unit: &Unit| {
            let places = marks.cells(digit) & unit.cells();
            !places.is_empty() && (places - cells).is_empty()
        };
        if let Some(unit) = units.iter().find(confines) {
            let removals = marks.select(cells, pattern.digits - digit.into());
            deadly.offer(Escape::Locked(unit, digit), removals);
        }
    }
}
