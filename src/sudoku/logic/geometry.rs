//! Cells and houses as bits.

use core::ops::{BitAnd, BitOr, Range};

use crate::ones::{ones, set_operators};
use crate::sudoku::{Cell, House};

/// How many of nine bits are set. A table, since baseline x86-64 has no instruction for it.
pub(super) fn count(mask: u16) -> usize {
    static COUNTS: [u8; 512] = table!(0, |mask| (mask as u16).count_ones() as u8);
    COUNTS[usize::from(mask) % 512].into()
}

/// An array filled at compile time, as `array::from_fn` would at run time.
macro_rules! table {
    ($blank:expr, |$index:ident| $entry:expr) => {{
        let mut table = [$blank; _];
        let mut $index = 0;
        while $index < table.len() {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}
pub(super) use table;

/// A set of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct CellSet(u128);

impl CellSet {
    pub(super) const EMPTY: Self = Self(0);
    pub(super) const ALL: Self = Self((1 << 81) - 1);

    pub(super) fn of(cell: Cell) -> Self {
        static SINGLETONS: [CellSet; 81] = table!(CellSet::EMPTY, |cell| CellSet(1 << cell));
        SINGLETONS[cell.index()]
    }

    /// The twenty other cells that share a house with `cell`.
    pub(super) fn peers(cell: Cell) -> Self {
        static PEERS: [CellSet; 81] = table!(CellSet::EMPTY, |cell| {
            let [(a, _), (b, _), (c, _)] = HOMES[cell];
            CellSet((CELLS[a.index()].0 | CELLS[b.index()].0 | CELLS[c.index()].0) ^ 1 << cell)
        });
        PEERS[cell.index()]
    }

    /// The cells that are peers of every cell of the set.
    pub(super) fn common_peers(self) -> Self {
        self.fold(Self::ALL, |common, cell| common & Self::peers(cell))
    }

    /// The units that hold every cell of the set.
    pub(super) fn common_units(self) -> UnitSet {
        let units = self.map(|cell| UnitSet::around(cell).0);
        UnitSet(units.fold(UnitSet::ALL.0, BitAnd::bitand))
    }

    /// The members that are peers of `cell`: those in its box, then its row, then its column.
    pub(super) fn seen_from(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let [block, row, column] = Unit::around(cell).map(|unit| unit.cells() & self);
        let lines = (row - block).chain(column - block);
        (block - Self::of(cell)).chain(lines)
    }

    pub(super) fn contains(self, cell: Cell) -> bool {
        !(self & Self::of(cell)).is_empty()
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The cell, if there is exactly one.
    pub(super) fn single(mut self) -> Option<Cell> {
        self.next().filter(|_| self.is_empty())
    }
}

/// Yields the cells in reading order.
impl Iterator for CellSet {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let lowest = (self.0 != 0).then(|| Cell::from_index(self.0.trailing_zeros() as usize));
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let singletons = cells.into_iter().map(Self::of);
        singletons.fold(Self::EMPTY, BitOr::bitor)
    }
}

set_operators!(CellSet);

/// A house by number: the boxes, then the rows, then the columns, as a player would scan them.
///
/// Its cells, in reading order, are its nine *slots*; a set of slots is a `u16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Unit(u8);

/// The cell in each slot of each unit.
static MEMBERS: [[Cell; 9]; 27] = table!([Cell::from_index(0); 9], |unit| {
    table!(Cell::from_index(0), |slot| Cell::from_index(match unit {
        0..9 => (unit / 3 * 3 + slot / 3) * 9 + unit % 3 * 3 + slot % 3,
        9..18 => (unit - 9) * 9 + slot,
        _ => slot * 9 + unit - 18,
    }))
});

static CELLS: [CellSet; 27] = table!(CellSet::EMPTY, |unit| {
    let (mut cells, mut slot) = (0, 0);
    while slot < 9 {
        cells |= 1 << MEMBERS[unit][slot].index();
        slot += 1;
    }
    CellSet(cells)
});

static HOMES: [[(Unit, u16); 3]; 81] = table!([(Unit(0), 0); 3], |index| {
    let cell = Cell::from_index(index);
    let (row, column) = (cell.row(), cell.column());
    [
        (Unit::new(cell.box_index()), 1 << (row % 3 * 3 + column % 3)),
        (Unit::new(Unit::ROWS.start + row), 1 << column),
        (Unit::new(Unit::COLUMNS.start + column), 1 << row),
    ]
});

impl Unit {
    pub(super) const BOXES: Range<usize> = 0..9;
    pub(super) const ROWS: Range<usize> = 9..18;
    pub(super) const COLUMNS: Range<usize> = 18..27;

    pub(super) const fn new(index: usize) -> Self {
        Self(index as u8)
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..27).map(Self)
    }

    /// The box, row and column of `cell`.
    pub(super) fn around(cell: Cell) -> [Self; 3] {
        let [(block, _), (row, _), (column, _)] = Self::homes(cell);
        [block, row, column]
    }

    /// The box, row and column of `cell`, each with the slot that it has there.
    pub(crate) fn homes(cell: Cell) -> [(Self, u16); 3] {
        HOMES[cell.index()]
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) fn is_box(self) -> bool {
        Self::BOXES.contains(&self.index())
    }

    pub(super) fn cell(self, slot: usize) -> Cell {
        MEMBERS[self.index()][slot]
    }

    /// The cell in the lowest of `slots`, which must not be empty.
    pub(super) fn first(self, slots: u16) -> Cell {
        self.cell(slots.trailing_zeros() as usize)
    }

    pub(super) fn cells(self) -> CellSet {
        CELLS[self.index()]
    }

    /// The cells in `slots`.
    pub(super) fn select(self, slots: u16) -> CellSet {
        ones(slots).map(|slot| self.cell(slot)).collect()
    }

    /// The slots that `cells` have in this unit.
    pub(super) fn slots_of(self, cells: CellSet) -> u16 {
        let slots = (cells & self.cells()).map(|cell| Self::homes(cell)[self.index() / 9].1);
        slots.fold(0, BitOr::bitor)
    }

    pub(super) fn house(self) -> House {
        [House::Box, House::Row, House::Column][self.index() / 9](self.0 % 9)
    }
}

/// A set of units, as bits by their numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct UnitSet(pub(crate) u32);

impl UnitSet {
    pub(crate) const ALL: Self = Self((1 << 27) - 1);

    pub(super) const fn of(unit: Unit) -> Self {
        Self(1 << unit.0)
    }

    /// The box, row and column of `cell`.
    pub(crate) fn around(cell: Cell) -> Self {
        static AROUND: [u32; 81] = table!(0, |cell| {
            let [(a, _), (b, _), (c, _)] = HOMES[cell];
            1 << a.0 | 1 << b.0 | 1 << c.0
        });
        Self(AROUND[cell.index()])
    }

    pub(super) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Unit> + Clone {
        ones(self.0).map(Unit::new)
    }

    /// The cells of all the units.
    pub(super) fn cells(self) -> CellSet {
        let cells = self.iter().map(Unit::cells);
        cells.fold(CellSet::EMPTY, BitOr::bitor)
    }
}

impl FromIterator<Unit> for UnitSet {
    fn from_iter<I: IntoIterator<Item = Unit>>(units: I) -> Self {
        (units.into_iter().map(Self::of)).fold(Self::default(), BitOr::bitor)
    }
}

set_operators!(UnitSet);
