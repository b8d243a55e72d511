//! The pencil marks of a classic grid, as the sets of cells and digits that its techniques work on.

use core::array::from_fn;
use core::ops::{BitOr, Index, IndexMut};

use crate::sudoku::logic::basic::Items;
use crate::sudoku::logic::geometry::{CellSet, Unit};
use crate::sudoku::logic::steps::{Area, Candidate, Step, Technique};
use crate::sudoku::{Cell, Digit, DigitSet};

/// A snapshot of the [`Items`] of a classic grid. A filled cell has no candidates.
pub struct Marks {
    digits: [DigitSet; 81],
    pub candidates: CandidateSet,
    /// For each unit and digit, its slots there.
    pub slots: [[u32; 9]; 27],
    /// The cells with exactly two candidates.
    pub pairs: CellSet,
    /// The cells with exactly three.
    pub triples: CellSet,
    /// Whether the digits so far have only one solution, even without the pencil marks.
    pub is_unique_by_digits: bool,
}

impl Marks {
    pub fn new(items: &Items, is_unique_by_digits: bool) -> Self {
        // A shape numbers the boxes last, where they are the first units.
        let (houses, cells) = (&items.houses[..27], &items.candidates()[..81]);
        let slots = from_fn(|unit| from_fn(|digit| houses[(unit + 18) % 27].places[digit]));
        let candidates = CandidateSet::from_fn(|digit| {
            let rows = houses[..9].iter().map(|row| row.places[digit.index()]);
            CellSet(rows.rfold(0, |cells, row| cells << 9 | u128::from(row)))
        });
        let [pairs, triples] = candidates.pairs_and_triples();
        Self {
            digits: from_fn(|cell| DigitSet::from_bits(cells[cell] as u16)),
            candidates,
            slots,
            pairs,
            triples,
            is_unique_by_digits,
        }
    }

    /// The candidates of `cell`.
    pub fn digits(&self, cell: Cell) -> DigitSet {
        self.digits[cell.index()]
    }

    /// The digits that are a candidate in any of `cells`.
    pub fn digits_among(&self, cells: CellSet) -> DigitSet {
        cells.fold(DigitSet::EMPTY, |all, cell| all | self.digits(cell))
    }

    /// The cells in which `digit` is a candidate.
    pub fn cells(&self, digit: Digit) -> CellSet {
        self.candidates[digit]
    }

    /// The slots of `unit` in which `digit` is a candidate.
    pub fn slots(&self, unit: Unit, digit: Digit) -> u16 {
        self.slots[unit.index()][digit.index()] as u16
    }

    /// The candidates that `cells` have among `digits`.
    pub fn select(&self, cells: CellSet, digits: impl Into<DigitSet>) -> CandidateSet {
        let mut selected = CandidateSet::default();
        for digit in digits.into().iter() {
            selected[digit] = self.cells(digit) & cells;
        }
        selected
    }
}

/// A set of candidates, as the cells of each digit.
#[derive(Clone, Copy, Default)]
pub struct CandidateSet([CellSet; 9]);

impl CandidateSet {
    pub fn from_fn(mut cells: impl FnMut(Digit) -> CellSet) -> Self {
        Self(from_fn(|index| cells(Digit::from_index(index))))
    }

    /// The cells that have any of them.
    pub fn cells(&self) -> CellSet {
        self.0.into_iter().fold(CellSet::EMPTY, BitOr::bitor)
    }

    /// The cells that have exactly two of them, and those that have exactly three.
    pub fn pairs_and_triples(&self) -> [CellSet; 2] {
        let [mut one, mut two, mut three, mut four] = [CellSet::EMPTY; 4];
        for cells in self.0 {
            four |= three & cells;
            three |= two & cells;
            two |= one & cells;
            one |= cells;
        }
        [two - three, three - four]
    }

    /// By digit, then in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Candidate> {
        Digit::all().flat_map(|digit| self[digit].map(move |cell| Candidate { cell, digit }))
    }
}

impl Index<Digit> for CandidateSet {
    type Output = CellSet;

    fn index(&self, digit: Digit) -> &CellSet {
        &self.0[digit.index()]
    }
}

impl IndexMut<Digit> for CandidateSet {
    fn index_mut(&mut self, digit: Digit) -> &mut CellSet {
        &mut self.0[digit.index()]
    }
}

/// Some digits in some cells.
#[derive(Clone, Copy, Default)]
pub struct Pattern {
    pub cells: CellSet,
    pub digits: DigitSet,
}

impl Pattern {
    pub fn new(cells: CellSet, digits: impl Into<DigitSet>) -> Self {
        let digits = digits.into();
        Self { cells, digits }
    }

    /// The same with more `cells` and more `digits`.
    pub fn with(self, cells: CellSet, digits: DigitSet) -> Self {
        Self::new(self.cells | cells, self.digits | digits)
    }

    /// The step of `technique` that rests on this pattern and removes `removals`, if there are any.
    pub fn step(self, technique: Technique, removals: CandidateSet) -> Option<Step> {
        let in_cells = |digit| self.cells.map(move |cell| Candidate { cell, digit });
        let step = || Step::new(technique, self.digits.iter().flat_map(in_cells));
        (!removals.cells().is_empty()).then(|| step().removing(removals.iter()))
    }
}

impl From<Unit> for Area {
    fn from(unit: Unit) -> Self {
        Self::Numbered(unit.house())
    }
}
