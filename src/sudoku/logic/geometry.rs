//! Sets of the cells and houses of the classic grid, as bits.
//!
//! The tables here are computed from the rows, columns and boxes that [`Cell`] defines.

use core::fmt;
use core::ops::{BitAnd, BitOr, Range};

use crate::ones::{ones, set_operators};
use crate::sudoku::{Cell, House};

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

/// How many of the lowest nine bits are set. This is a table, as baseline x86-64 has no instruction for it.
pub fn count(bits: u16) -> usize {
    static COUNTS: [u8; 512] = table!(0, |bits| bits.count_ones() as u8);
    COUNTS[usize::from(bits) % 512].into()
}

/// A set of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellSet(pub u128);

impl CellSet {
    pub const EMPTY: Self = Self(0);
    pub const ALL: Self = Self((1 << 81) - 1);

    pub fn of(cell: Cell) -> Self {
        static SINGLETONS: [CellSet; 81] = table!(CellSet::EMPTY, |cell| CellSet(1 << cell));
        SINGLETONS[cell.index()]
    }

    /// The twenty other cells that share a house with `cell`.
    pub fn peers(cell: Cell) -> Self {
        static PEERS: [CellSet; 81] = table!(CellSet::EMPTY, |cell| {
            let [(a, _), (b, _), (c, _)] = Unit::homes(Cell::from_index(cell));
            CellSet((a.cells().0 | b.cells().0 | c.cells().0) ^ 1 << cell)
        });
        PEERS[cell.index()]
    }

    /// The cells that are peers of every cell of the set.
    pub fn common_peers(self) -> Self {
        self.fold(Self::ALL, |common, cell| common & Self::peers(cell))
    }

    /// The units that hold every cell of the set.
    pub fn common_units(self) -> UnitSet {
        let units = self.map(|cell| UnitSet::around(cell).0);
        UnitSet(units.fold(UnitSet::ALL.0, BitAnd::bitand))
    }

    /// The members that are peers of `cell`: those in its box, then its row, then its column.
    pub fn seen_from(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let [block, row, column] = Unit::around(cell).map(|unit| unit.cells() & self);
        let lines = (row - block).chain(column - block);
        (block - Self::of(cell)).chain(lines)
    }

    pub fn contains(self, cell: Cell) -> bool {
        !(self & Self::of(cell)).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The cell, if there is exactly one.
    pub fn single(mut self) -> Option<Cell> {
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
/// The places of its cells, in reading order, are its nine *slots*. A set of slots is a word of bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Unit(u8);

/// The cells of each unit, by slot and as a set. This is the inverse of [`HOMES`].
static MEMBERS: [([Cell; 9], CellSet); 27] =
    table!(([Cell::from_index(0); 9], CellSet(0)), |unit| {
        let (mut slots, mut cells, mut index) = ([Cell::from_index(0); 9], 0, 0);
        while index < 81 {
            let (home, slot) = HOMES[index][unit / 9];
            if home.index() == unit {
                slots[slot.ilog2() as usize] = Cell::from_index(index);
                cells |= 1 << index;
            }
            index += 1;
        }
        (slots, CellSet(cells))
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
    pub const BOXES: Range<usize> = 0..9;
    pub const ROWS: Range<usize> = 9..18;
    pub const COLUMNS: Range<usize> = 18..27;

    pub const fn new(index: usize) -> Self {
        Self(index as u8)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..27).map(Self)
    }

    /// The box, row and column of `cell`.
    pub fn around(cell: Cell) -> [Self; 3] {
        Self::homes(cell).map(|(unit, _)| unit)
    }

    /// The box, row and column of `cell`, each with the slot that it has there.
    pub const fn homes(cell: Cell) -> [(Self, u16); 3] {
        HOMES[cell.index()]
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub fn cell(self, slot: usize) -> Cell {
        MEMBERS[self.index()].0[slot]
    }

    /// The cell in the lowest of `slots`, which must not be empty.
    pub fn first(self, slots: u16) -> Cell {
        self.cell(slots.trailing_zeros() as usize)
    }

    pub const fn cells(self) -> CellSet {
        MEMBERS[self.index()].1
    }

    /// The cells in `slots`.
    pub fn select(self, slots: u32) -> CellSet {
        ones(slots).map(|slot| self.cell(slot)).collect()
    }

    pub fn house(self) -> House {
        [House::Box, House::Row, House::Column][self.index() / 9](self.0 % 9)
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.house().fmt(f)
    }
}

/// A set of units, as bits by their numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct UnitSet(pub u32);

impl UnitSet {
    pub const ALL: Self = Self((1 << 27) - 1);

    /// The box, row and column of `cell`.
    pub fn around(cell: Cell) -> Self {
        static AROUND: [u32; 81] = table!(0, |cell| {
            let [(a, _), (b, _), (c, _)] = HOMES[cell];
            1 << a.0 | 1 << b.0 | 1 << c.0
        });
        Self(AROUND[cell.index()])
    }

    pub fn iter(self) -> impl Iterator<Item = Unit> + Clone {
        ones(self.0).map(Unit::new)
    }

    /// The cells of all the units.
    pub fn cells(self) -> CellSet {
        let cells = self.iter().map(Unit::cells);
        cells.fold(CellSet::EMPTY, BitOr::bitor)
    }
}
