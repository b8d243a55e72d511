//! The ways in which solving fails.

use crate::Stop;
use crate::sudoku::{Clash, Grid};

/// Why a grid or a puzzle was not solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum SolveError {
    /// Two givens of a [`Grid`] clash. A puzzle, which may have any shape and any symbols, gives
    /// [`Invalid`](Self::Invalid) instead.
    #[error(transparent)]
    Clash(#[from] Clash),
    /// The givens do not clash, yet nothing completes them.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// More than one grid completes the givens.
    #[error("the puzzle has more than one solution")]
    MultipleSolutions,
    /// Two givens of a puzzle clash.
    #[error(transparent)]
    Invalid(#[from] Repeat),
    /// A limit was reached before the answer was known.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

// Batches fill long lists of answers, so an error must fit in the room of a grid.
const _: () = assert!(size_of::<Result<Grid, SolveError>>() == 82);

impl SolveError {
    /// Names the clash, if that is why `grid` has no solution. Only failed grids pay for the check.
    pub(crate) fn or_clash(self, grid: &Grid) -> Self {
        match self {
            Self::NoSolution => grid.clash().map_or(self, Self::Clash),
            _ => self,
        }
    }
}

/// A value that is given twice in one house of a puzzle of any shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[error(
    "r{}c{} and r{}c{} hold the same given, in {house}",
    u16::from(cells[0].0) + 1, u16::from(cells[0].1) + 1,
    u16::from(cells[1].0) + 1, u16::from(cells[1].1) + 1
)]
pub struct Repeat {
    /// The repeated value.
    pub value: u8,
    /// The row and column, from 0, of each of the two cells.
    pub cells: [(u8, u8); 2],
    pub(crate) house: HouseName,
}

/// What a message calls a house of any shape. The numbers count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum HouseName {
    #[error("row {0}")]
    Row(u8),
    #[error("column {0}")]
    Column(u8),
    #[error("box {0}")]
    Box(u8),
    #[error("region {0}")]
    Region(u8),
    #[error("a diagonal")]
    Diagonal,
    #[error("a window")]
    Window,
}
