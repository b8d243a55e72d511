//! The pencil marks, kept in every form that a technique asks for.
//!
//! A candidate is a bit in three places: in its cell's digits, in its digit's cells, and in the
//! slots of its digit in each of its units. A filled cell has no candidates.

use super::candidate::{Candidate, CandidateSet};
use super::geometry::{CellSet, Unit, UnitSet};
use crate::sudoku::{Candidates, Cell, Digit, DigitSet, Grid};

#[derive(Clone)]
pub(super) struct Marks {
    grid: Grid,
    digits: Candidates,
    cells: CandidateSet,
    slots: [[u16; 9]; 27],
    /// For each digit, the units in which it has one slot left.
    lone: [UnitSet; 9],
    /// For each unit, its empty slots.
    empty: [u16; 27],
    /// The units with one empty slot.
    nearly_full: UnitSet,
    changes: Scope,
}

/// Some units and some digits: those in which candidates were erased, or that are to be searched.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub(super) units: UnitSet,
    pub(super) digits: DigitSet,
}

impl Scope {
    pub(super) const EMPTY: Self = Self {
        units: UnitSet(0),
        digits: DigitSet::EMPTY,
    };
    pub(super) const ALL: Self = Self {
        units: UnitSet::ALL,
        digits: DigitSet::ALL,
    };

    pub(super) fn include(&mut self, other: Self) {
        self.units |= other.units;
        self.digits |= other.digits;
    }
}

impl Marks {
    /// The marks of `grid`, which must not clash, as far as `allowed` has them too.
    pub(super) fn new(grid: &Grid, allowed: &Candidates) -> Self {
        let mut marks = Self {
            grid: *grid,
            digits: *allowed,
            cells: CandidateSet::EMPTY,
            slots: [[0; 9]; 27],
            lone: Default::default(),
            empty: [0x1ff; 27],
            nearly_full: UnitSet::default(),
            changes: Scope::EMPTY,
        };
        let mut placed = [DigitSet::EMPTY; 27];
        for (cell, digit) in grid.givens() {
            marks.digits[cell] = DigitSet::EMPTY;
            marks.fill_slots(cell);
            for unit in Unit::around(cell) {
                placed[unit.index()].insert(digit);
            }
        }
        for cell in Cell::all() {
            let [block, row, column] = Unit::around(cell).map(|unit| placed[unit.index()]);
            marks.digits[cell] -= block | row | column;
            for digit in marks.digits[cell].iter() {
                marks.cells[digit] |= CellSet::of(cell);
                for (unit, slot) in Unit::homes(cell) {
                    marks.slots[unit.index()][digit.index()] |= slot;
                }
            }
        }
        for (unit, slots) in marks.slots.iter().enumerate() {
            for (lone, &slots) in marks.lone.iter_mut().zip(slots) {
                lone.0 |= u32::from((slots != 0) & at_most_one(slots)) << unit;
            }
        }
        marks
    }

    pub(super) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(super) fn is_full(&self) -> bool {
        self.empty[Unit::BOXES].iter().all(|&slots| slots == 0)
    }

    /// How many candidates there are.
    pub(super) fn count(&self) -> usize {
        Cell::all().map(|cell| self.digits(cell).len()).sum()
    }

    /// The candidates of `cell`.
    pub(super) fn digits(&self, cell: Cell) -> DigitSet {
        self.digits[cell]
    }

    /// The digits that are a candidate in any of `cells`.
    pub(super) fn digits_among(&self, cells: CellSet) -> DigitSet {
        cells.fold(DigitSet::EMPTY, |all, cell| all | self.digits(cell))
    }

    /// The cells in which `digit` is a candidate.
    pub(super) fn cells(&self, digit: Digit) -> CellSet {
        self.cells[digit]
    }

    /// The slots of `unit` in which `digit` is a candidate.
    pub(super) fn slots(&self, unit: Unit, digit: Digit) -> u16 {
        self.slots[unit.index()][digit.index()]
    }

    /// For each digit, its slots in `unit`.
    pub(super) fn slots_by_digit(&self, unit: Unit) -> &[u16; 9] {
        &self.slots[unit.index()]
    }

    /// For each slot of `unit`, the bits of its digits.
    pub(super) fn digits_by_slot(&self, unit: Unit) -> [u16; 9] {
        core::array::from_fn(|slot| self.digits(unit.cell(slot)).bits())
    }

    pub(super) fn empty_slots(&self, unit: Unit) -> u16 {
        self.empty[unit.index()]
    }

    /// The units with one empty cell.
    pub(super) fn nearly_full(&self) -> UnitSet {
        self.nearly_full
    }

    /// The units in which some digit has one place left.
    pub(super) fn units_with_lone_digits(&self) -> UnitSet {
        let lone = self.lone.iter();
        lone.fold(UnitSet::default(), |all, &units| all | units)
    }

    /// The digits that have one place left in `unit`.
    pub(super) fn lone_digits(&self, unit: Unit) -> DigitSet {
        let lone = self
            .lone
            .iter()
            .rev()
            .map(|units| units.0 >> unit.index() & 1);
        DigitSet::from_bits(lone.fold(0, |bits, bit| bits << 1 | bit) as u16)
    }

    /// The cells with exactly one, exactly two and exactly three candidates.
    pub(super) fn cells_by_count(&self) -> [CellSet; 3] {
        let [mut one, mut two, mut three, mut four] = [CellSet::EMPTY; 4];
        for cells in Digit::all().map(|digit| self.cells(digit)) {
            four |= three & cells;
            three |= two & cells;
            two |= one & cells;
            one |= cells;
        }
        [one - two, two - three, three - four]
    }

    /// The candidates that `cells` have among `digits`.
    pub(super) fn select(&self, cells: CellSet, digits: DigitSet) -> CandidateSet {
        let mut selected = CandidateSet::EMPTY;
        for digit in digits.iter() {
            selected[digit] = self.cells(digit) & cells;
        }
        selected
    }

    /// Where candidates were erased since the last call.
    pub(super) fn take_changes(&mut self) -> Scope {
        core::mem::replace(&mut self.changes, Scope::EMPTY)
    }

    /// Erases those of `candidates` that are there.
    pub(super) fn remove(&mut self, candidates: impl Iterator<Item = Candidate>) {
        for Candidate { cell, digit } in candidates {
            if self.digits(cell).contains(digit) {
                self.erase(cell, digit);
            }
        }
    }

    /// Fills the cell and erases the digit from its peers, if it is a candidate.
    pub(super) fn place(&mut self, Candidate { cell, digit }: Candidate) {
        if !self.digits(cell).contains(digit) {
            return;
        }
        for digit in self.digits(cell).iter() {
            self.erase(cell, digit);
        }
        for peer in self.cells(digit) & CellSet::peers(cell) {
            self.erase(peer, digit);
        }
        self.grid.set(cell, Some(digit));
        self.fill_slots(cell);
    }

    // In both of these, a unit joins a set when one slot is left, and leaves it when none is.

    #[inline]
    fn erase(&mut self, cell: Cell, digit: Digit) {
        let (units, digits) = (UnitSet::around(cell), digit.into());
        self.changes.include(Scope { units, digits });
        self.digits[cell].remove(digit);
        self.cells[digit] -= CellSet::of(cell);
        for (unit, slot) in Unit::homes(cell) {
            let slots = &mut self.slots[unit.index()][digit.index()];
            *slots ^= slot;
            self.lone[digit.index()].0 ^= u32::from(at_most_one(*slots)) << unit.index();
        }
    }

    fn fill_slots(&mut self, cell: Cell) {
        for (unit, slot) in Unit::homes(cell) {
            let empty = &mut self.empty[unit.index()];
            *empty ^= slot;
            self.nearly_full.0 ^= u32::from(at_most_one(*empty)) << unit.index();
        }
    }
}

fn at_most_one(slots: u16) -> bool {
    slots & slots.wrapping_sub(1) == 0
}
