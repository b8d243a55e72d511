//! Places on a classic grid.
//!
//! Rows, columns and boxes are numbered from 0 in code and from 1 in text.

use core::fmt;

/// One of the 81 cells of a classic grid. It prints as `r1c1` to `r9c9`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The cell in `row` and `column`, if both are from 0 to 8.
    #[must_use]
    pub const fn new(row: usize, column: usize) -> Option<Self> {
        if row < 9 && column < 9 {
            Some(Self::from_index(row * 9 + column))
        } else {
            None
        }
    }

    /// Every cell, row by row.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..81).map(Self)
    }

    /// The place in reading order, from 0 to 80.
    #[must_use]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The row, from 0 to 8.
    #[must_use]
    pub const fn row(self) -> usize {
        self.index() / 9
    }

    /// The column, from 0 to 8.
    #[must_use]
    pub const fn column(self) -> usize {
        self.index() % 9
    }

    /// The box, from 0 to 8 in reading order.
    #[must_use]
    pub const fn box_index(self) -> usize {
        self.row() / 3 * 3 + self.column() / 3
    }

    /// Its row, column and box.
    #[must_use]
    pub const fn houses(self) -> [House; 3] {
        [
            House::Row(self.row() as u8),
            House::Column(self.column() as u8),
            House::Box(self.box_index() as u8),
        ]
    }

    /// The twenty other cells of its houses, in reading order.
    pub fn peers(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        let houses = self.houses();
        let shares = move |other: Self| other.houses().iter().any(|house| houses.contains(house));
        Self::all().filter(move |&other| other != self && shares(other))
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < 81);
        Self(index as u8)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Nine cells that must hold each digit once. Houses come from [`House::all`] and [`Cell::houses`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum House {
    /// A row, from 0 at the top.
    Row(u8),
    /// A column, from 0 at the left.
    Column(u8),
    /// A 3x3 box, from 0 in reading order.
    Box(u8),
}

impl House {
    /// The rows, then the columns, then the boxes.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        let kinds = [Self::Row, Self::Column, Self::Box];
        kinds.into_iter().flat_map(|kind| (0..9).map(kind))
    }

    /// Its cells in reading order; none if its number is past 8.
    pub fn cells(self) -> impl DoubleEndedIterator<Item = Cell> + Clone {
        (0..9).filter_map(move |nth| match self {
            Self::Row(row) => Cell::new(row.into(), nth),
            Self::Column(column) => Cell::new(nth, column.into()),
            Self::Box(index) => {
                let index = usize::from(index);
                Cell::new(index / 3 * 3 + nth / 3, index % 3 * 3 + nth % 3)
            }
        })
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, index) = match *self {
            Self::Row(index) => ("row", index),
            Self::Column(index) => ("column", index),
            Self::Box(index) => ("box", index),
        };
        write!(f, "{kind} {}", usize::from(index) + 1)
    }
}
