//! The ways in which solving fails.

use crate::sudoku::{Clash, Grid};

/// Why a grid was not solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum SolveError {
    /// Two givens clash.
    #[error(transparent)]
    Clash(#[from] Clash),
    /// The givens do not clash, yet nothing completes them.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// More than one grid completes the givens.
    #[error("the puzzle has more than one solution")]
    MultipleSolutions,
}

impl SolveError {
    /// Names the clash, if that is why `grid` has no solution. Only failed grids pay for the check.
    pub(crate) fn or_clash(self, grid: &Grid) -> Self {
        match self {
            Self::NoSolution => grid.clash().map_or(self, Self::Clash),
            _ => self,
        }
    }
}
