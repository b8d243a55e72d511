//! The ways in which filling fails.

use crate::sudoku::{Cell, Clash};

/// Why a frame was not filled. It is exactly as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FrameError {
    /// A cell holds something other than `1` to `9` or `.`.
    #[error("{found:?} at {cell} is neither a digit from 1 to 9 nor '.'")]
    Character {
        /// The first such cell in reading order.
        cell: Cell,
        /// What it holds.
        found: char,
    },
    /// A cell of a board of integers holds something other than 0 to 9.
    #[error("{found} at {cell} is not a number from 0 to 9")]
    Number {
        /// The first such cell in reading order.
        cell: Cell,
        /// What it holds.
        found: i128,
    },
    /// Two givens clash.
    #[error(transparent)]
    Clash(#[from] Clash),
    /// The givens do not clash, yet nothing completes them.
    #[error("the frame has no solution")]
    NoSolution,
    /// More than one grid completes the givens.
    #[error("the frame has more than one solution")]
    MultipleSolutions,
    /// A board does not have nine rows.
    #[error("expected 9 rows, found {found}")]
    Rows {
        /// The rows that it has.
        found: usize,
    },
    /// A row of a board does not have nine cells.
    #[error("expected 9 cells in row {}, found {found}", row + 1)]
    RowLength {
        /// The first such row, from 0.
        row: usize,
        /// The cells that it has.
        found: usize,
    },
}
