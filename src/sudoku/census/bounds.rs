//! Upper bounds on the number of grids, from the choices that each cell leaves.

use super::boxes::Boxes;
use super::error::CensusError;
use crate::Count;
use crate::sudoku::Shape;

/// Which rule is heeded while a grid is filled in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Choices {
    /// None: any value may go anywhere.
    Any,
    /// No value twice in a row.
    ByRow,
    /// No value twice in a column.
    ByColumn,
    /// No value twice in a box.
    ByBox,
    /// In each cell, whichever of the three leaves the fewest values.
    Fewest,
}

/// Upper bounds on the number of complete grids: the product of the choices in every cell.
///
/// ```
/// use quadrille::sudoku::Shape;
/// use quadrille::sudoku::census::{Bounds, Choices};
///
/// let bounds = Bounds::new(&Shape::with_boxes(2, 2)?)?;
/// let table: Vec<u8> = bounds.table(Choices::Fewest).collect();
/// assert_eq!(table, [4, 3, 2, 1, 2, 1, 2, 1, 2, 2, 2, 1, 1, 1, 1, 1]);
/// assert_eq!(bounds.product(Choices::Fewest), 768);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds(Boxes);

impl Bounds {
    /// The bounds for grids of `shape`.
    ///
    /// # Errors
    ///
    /// [`CensusError::Variant`] unless its houses are the rows, columns and boxes.
    pub fn new(shape: &Shape) -> Result<Self, CensusError> {
        Boxes::of(shape).map(Self)
    }

    /// For each cell in reading order, the most values that the cells before it can leave open.
    pub fn table(self, choices: Choices) -> impl ExactSizeIterator<Item = u8> + Clone {
        let (side, Boxes { height, width }) = (self.0.side(), self.0);
        (0..side * side).map(move |cell| {
            let (row, column) = (cell / side, cell % side);
            let in_box = row % height * width + column % width;
            let taken = match choices {
                Choices::Any => 0,
                Choices::ByRow => column,
                Choices::ByColumn => row,
                Choices::ByBox => in_box,
                Choices::Fewest => column.max(row).max(in_box),
            };
            (side - taken) as u8
        })
    }

    /// The product of the [`table`](Self::table): there are no more grids than this.
    pub fn product(self, choices: Choices) -> Count {
        let factors = self.table(choices).map(u64::from);
        factors.map(Count::from).product()
    }
}
