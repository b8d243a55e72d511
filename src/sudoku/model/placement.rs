//! A value in a cell of a puzzle of any shape.

/// A value in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Placement {
    /// The row, from 0.
    pub row: u8,
    /// The column, from 0.
    pub column: u8,
    /// The value, from 1.
    pub value: u8,
}

impl Placement {
    /// Stands for each option that a [rule](super::Puzzle::rules) adds, such as a set of values for a cage.
    /// Its value is 0, and its cell is in no grid.
    pub const NONE: Self = Self {
        row: u8::MAX,
        column: u8::MAX,
        value: 0,
    };

    /// `value` in the cell that is numbered `cell` in reading order.
    pub(crate) fn at(cell: usize, side: usize, value: u8) -> Self {
        let (row, column) = ((cell / side) as u8, (cell % side) as u8);
        Self { row, column, value }
    }

    /// The row and the column, as a game takes them.
    pub fn cell(self) -> (usize, usize) {
        (self.row.into(), self.column.into())
    }
}
