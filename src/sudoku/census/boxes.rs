//! The shapes whose grids can be counted.

use super::error::CensusError;
use crate::sudoku::Shape;

/// The boxes of a grid that has no other houses than its rows, columns and boxes.
///
/// The grid has `height` stacks and `width` bands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Boxes {
    pub height: usize,
    pub width: usize,
}

impl Boxes {
    pub fn of(shape: &Shape) -> Result<Self, CensusError> {
        let is_plain = !shape.is_diagonal() && !shape.is_windoku();
        match shape.boxes() {
            Some((height, width)) if is_plain => Ok(Self { height, width }),
            _ => Err(CensusError::Variant),
        }
    }

    pub fn side(self) -> usize {
        self.height * self.width
    }

    /// These boxes or their transpose, whichever is taller. Both have the same number of grids.
    pub fn upright(self) -> Self {
        let (height, width) = (self.height.max(self.width), self.height.min(self.width));
        Self { height, width }
    }
}

/// The number of ways to order `n` things, for `n` up to 34.
pub(super) fn factorial(n: usize) -> u128 {
    (1..=n as u128).product()
}
