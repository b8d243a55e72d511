//! Unique rectangles and loops.
//!
//! Colour some cells alternately, so that each house has one of each colour or none. If they held
//! two digits by colour, swapping the colours would give a second solution.

use super::deadly::Deadly;
use super::shortlist::Shortlist;
use super::subsets::Choice;
use super::{Continue, Flow, Sink};
use crate::sudoku::logic::geometry::{CellSet, Unit, UnitSet, count};
use crate::sudoku::logic::marks::Marks;
use crate::sudoku::logic::players::Figure;
use crate::sudoku::logic::position::Unique;
use crate::sudoku::logic::step::{Escape, Pattern};
use crate::sudoku::logic::{Rating, Step, Technique, Techniques};
use crate::sudoku::{Cell, DigitSet};

/// With its two exits as one cell a house has eight, and a subset must leave one out.
const LARGEST_SUBSET: usize = 7;

/// The rating, then the type.
type Rank = (Rating, Option<u8>);

/// The loops in which every cell has both digits, and some cell no others.
pub(super) fn find(
    marks: &Marks,
    wanted: Techniques,
    mut list: Shortlist<Rank>,
) -> Shortlist<Rank> {
    let mut keep = |step: Step| {
        if wanted.contains(step.technique) {
            list.offer((step.rating, step.variant()), step);
        }
        Continue(())
    };
    let [_, pairs, _] = marks.cells_by_count();
    let mut done = CellSet::EMPTY;
    for seed in pairs {
        let digits = marks.digits(seed);
        let places = digits.iter().map(|digit| marks.cells(digit));
        let free = places.fold(CellSet::ALL, |both, places| both & places) - done;
        let colouring = Colouring {
            free: [free; 2],
            ..Colouring::default()
        };
        let mut visit = |cells| escapes(marks, Pattern::new(cells, digits), false, &mut keep);
        let _ = (colouring.with(seed, 0, DigitSet::EMPTY)).balance(marks, digits, &mut visit);
        done |= CellSet::of(seed);
    }
    list
}

/// Visits the rectangles on the digits of a corner that has two, each with the opposite corner.
///
/// A corner may lack one of them if the digits placed are unique by themselves, since the swap
/// then need not keep to the marks.
fn each_rectangle(
    marks: &Marks,
    unique: Unique,
    mut visit: impl FnMut(Pattern, Cell) -> Flow,
) -> Flow {
    let [_, pairs, _] = marks.cells_by_count();
    let least = if unique == Unique::ByDigits { 1 } else { 2 };
    for corner in pairs {
        let digits = marks.digits(corner);
        let fits = |cell| (marks.digits(cell) & digits).len() >= least;
        let [block, row, column] = Unit::around(corner).map(Unit::cells);
        for across in row - CellSet::of(corner) {
            for down in column - CellSet::of(corner) {
                let opposite = Cell::from_index(down.row() * 9 + across.column());
                let corners = [corner, across, down, opposite];
                if block.contains(across) != block.contains(down) && corners.into_iter().all(fits) {
                    visit(
                        Pattern::new(corners.into_iter().collect(), digits),
                        opposite,
                    )?;
                }
            }
        }
    }
    Continue(())
}

/// Every unique rectangle.
pub(super) fn rectangles(marks: &Marks, unique: Unique, sink: &mut dyn Sink) -> Flow {
    each_rectangle(marks, unique, |pattern, _| {
        escapes(marks, pattern, true, sink)
    })
}

/// If both lines of the opposite corner confine one digit to the rectangle, the other digit in that
/// corner would complete the swap.
pub(super) fn hidden_rectangles(marks: &Marks, unique: Unique, sink: &mut dyn Sink) -> Flow {
    each_rectangle(marks, unique, |pattern, corner| {
        let [_, row, column] = Unit::around(corner).map(Unit::cells);
        for locked in pattern.digits.iter() {
            if marks.cells(locked) & (row | column) == pattern.cells & (row | column) {
                let removals = marks.select(CellSet::of(corner), pattern.digits - locked.into());
                let figure = Figure::HiddenRectangle { corner, locked };
                sink.removal(Technique::HiddenRectangle, pattern, figure.into(), removals)?;
            }
        }
        Continue(())
    })
}

/// Part of a loop. Each array has an entry for either colour.
#[derive(Clone, Copy, Default)]
struct Colouring {
    cells: CellSet,
    /// The units that have a cell of the colour.
    units: [UnitSet; 2],
    /// The cells that may yet take it.
    free: [CellSet; 2],
    exits: Pattern,
}

impl Colouring {
    /// Gives `colour` to a cell that has `extras` besides the digits of the loop.
    fn with(mut self, cell: Cell, colour: usize, extras: DigitSet) -> Self {
        self.cells |= CellSet::of(cell);
        self.units[colour] |= UnitSet::around(cell);
        self.free = self.free.map(|free| free - CellSet::of(cell));
        self.free[colour] -= CellSet::peers(cell);
        if !extras.is_empty() {
            let Pattern { cells, digits } = self.exits;
            self.exits = Pattern::new(cells | CellSet::of(cell), digits | extras);
        }
        self
    }

    /// Visits the loops on `digits` that this is part of, each once.
    ///
    /// It is an exact cover: a unit with one colour needs just one cell of the other. So the search
    /// branches on the unit that has the fewest to offer.
    fn balance(
        &self,
        marks: &Marks,
        digits: DigitSet,
        visit: &mut impl FnMut(CellSet) -> Flow,
    ) -> Flow {
        let needs = (0..2).flat_map(|colour| {
            let lacking = UnitSet(self.units[1 - colour].0 & !self.units[colour].0);
            (lacking.iter()).map(move |unit| (colour, self.free[colour] & unit.cells()))
        });
        let Some((colour, offers)) = needs.min_by_key(|(_, offers)| offers.count()) else {
            return visit(self.cells);
        };
        for cell in offers {
            let grown = self.with(cell, colour, marks.digits(cell) - digits);
            if may_escape(marks, grown.exits) {
                grown.balance(marks, digits, visit)?;
            }
        }
        Continue(())
    }
}

/// Whether anything can follow from these exits, or from more. Past two, only type 2 is left.
fn may_escape(marks: &Marks, exits: Pattern) -> bool {
    let removable = |extra| !(marks.cells(extra) & exits.cells.common_peers()).is_empty();
    exits.cells.count() <= 2 || exits.digits.single().is_some_and(removable)
}

/// The steps that follow from one loop. Unless `thorough`, subsets are no larger than their
/// complements, which are found instead.
fn escapes(marks: &Marks, pattern: Pattern, thorough: bool, sink: &mut dyn Sink) -> Flow {
    let has_extras = |&cell: &Cell| !(marks.digits(cell) - pattern.digits).is_empty();
    let cells: CellSet = pattern.cells.filter(has_extras).collect();
    let exits = Pattern::new(cells, marks.digits_among(cells) - pattern.digits);
    let (technique, surcharge) = match pattern.cells.count() {
        4 => (Technique::UniqueRectangle, 0),
        6 => (Technique::UniqueLoop, 0),
        8 => (Technique::UniqueLoop, 1),
        _ => (Technique::UniqueLoop, 4),
    };
    let deadly = Deadly {
        marks,
        technique,
        pattern,
        exits,
        surcharge,
        thorough,
    };
    let (exit_count, extras) = (cells.count(), exits.digits.len());
    if exit_count == 1 {
        return deadly.one_cell(sink);
    }
    if extras == 1 {
        deadly.one_digit(sink)?;
    }
    if exit_count != 2 {
        return Continue(());
    }
    let units = cells.common_units();
    for size in (extras..=LARGEST_SUBSET).filter(|_| extras > 1) {
        for unit in units.iter() {
            let empty = count(marks.empty_slots(unit));
            if thorough || 2 * size <= empty {
                deadly.naked(unit, size, sink)?;
            }
            if 2 * size < empty {
                hidden(&deadly, unit, size, sink)?;
            }
        }
    }
    locked(&deadly, units, sink)
}

/// Type 3, the other way round: the two exits, as one cell with the digits of the loop, are in a
/// hidden subset of `size`.
fn hidden(deadly: &Deadly<'_>, unit: Unit, size: usize, sink: &mut dyn Sink) -> Flow {
    let &Deadly {
        marks,
        pattern,
        exits,
        ..
    } = deadly;
    let exit_slots = unit.slots_of(exits.cells);
    let sets = &marks.slots_by_digit(unit).map(|slots| slots & !exit_slots);
    let missing = marks.digits_among(unit.cells());
    if !(pattern.digits - missing).is_empty() {
        return Continue(());
    }
    let others = (missing - pattern.digits - exits.digits).bits();
    let union = pattern
        .digits
        .iter()
        .fold(0, |union, digit| union | sets[digit.index()]);
    let choice = Choice {
        sets,
        size: size - 1,
    };
    choice.extend(
        others,
        size - 2,
        pattern.digits.bits(),
        union,
        &mut |digits, slots| {
            let subset = Pattern::new(unit.select(slots), DigitSet::from_bits(digits));
            let removals = marks.select(subset.cells, !subset.digits);
            deadly.offer(Escape::Hidden(unit, subset), size - 2, removals, sink)
        },
    )
}

/// Type 4: one of the two exits takes one digit of the loop, so neither takes the other.
fn locked(deadly: &Deadly<'_>, units: UnitSet, sink: &mut dyn Sink) -> Flow {
    let &Deadly {
        marks,
        pattern,
        exits,
        ..
    } = deadly;
    for digit in pattern.digits.iter() {
        let confines = |unit: &Unit| {
            let places = marks.cells(digit) & unit.cells();
            !places.is_empty() && (places - exits.cells).is_empty()
        };
        if let Some(unit) = units.iter().find(confines) {
            let removals = marks.select(exits.cells, pattern.digits - digit.into());
            deadly.offer(Escape::Locked(unit, digit.into()), 0, removals, sink)?;
        }
    }
    Continue(())
}
