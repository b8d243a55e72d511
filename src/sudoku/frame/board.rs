//! The caller's rows and cells, read as a [`Grid`] and written back.

use self::sealed::Sealed;
use super::FrameError;
use crate::sudoku::grid::first_above_nine;
use crate::sudoku::{Cell, Grid};

/// What a board for [`fill`](super::fill) may hold: `char`, with `.` for a blank, or an integer of
/// up to 64 bits, with 0.
pub trait FrameCell: Sealed {}

mod sealed {
    use super::{Cell, FrameError};

    pub trait Sealed: Copy {
        /// The digit, 0 for a blank, or above 9 for anything else.
        fn value(self) -> u8;

        fn from_digit(digit: u8) -> Self;

        /// The error for finding this in `cell`.
        fn refusal(self, cell: Cell) -> FrameError;
    }
}

impl FrameCell for char {}

impl Sealed for char {
    #[inline]
    fn value(self) -> u8 {
        // This has no branch, because no processor can predict where the blanks are. Any character but
        // `1` to `9` comes to 10, and the product then makes a blank 0.
        let digit = u32::from(self).wrapping_sub('1'.into()).min(9) as u8 + 1;
        digit * u8::from(self != '.')
    }

    #[inline]
    fn from_digit(digit: u8) -> Self {
        Self::from(b'0' + digit)
    }

    fn refusal(self, cell: Cell) -> FrameError {
        FrameError::Character { cell, found: self }
    }
}

macro_rules! integer_cells {
    ($($Integer:ty)*) => {$(
        impl FrameCell for $Integer {}

        impl Sealed for $Integer {
            #[inline]
            fn value(self) -> u8 {
                u8::try_from(self).unwrap_or(u8::MAX)
            }

            #[inline]
            fn from_digit(digit: u8) -> Self {
                digit as Self
            }

            fn refusal(self, cell: Cell) -> FrameError {
                FrameError::Number { cell, found: self as i128 }
            }
        }
    )*};
}

integer_cells!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

/// The cells of `rows`, and the grid that they spell.
#[inline]
pub(super) fn read<'a, T: FrameCell + 'a>(
    rows: impl ExactSizeIterator<Item = &'a [T]>,
) -> Result<([[T; 9]; 9], Grid), FrameError> {
    if rows.len() != 9 {
        return Err(FrameError::Rows { found: rows.len() });
    }
    let mut frame = [[T::from_digit(0); 9]; 9];
    for (row, cells) in rows.enumerate() {
        let found = cells.len();
        frame[row] = cells
            .try_into()
            .or(Err(FrameError::RowLength { row, found }))?;
    }
    let cells = frame.as_flattened();
    let values: [u8; 81] = core::array::from_fn(|cell| cells[cell].value());
    match first_above_nine(&values) {
        Some(cell) => Err(cells[cell.index()].refusal(cell)),
        None => Ok((frame, Grid(values))),
    }
}

/// Overwrites `board` with what `solve` makes of it, unless either fails.
pub(super) fn edit<T: FrameCell>(
    board: &mut [impl AsMut<[T]>],
    solve: impl FnOnce(&Grid) -> Result<Grid, FrameError>,
) -> Result<(), FrameError> {
    let (mut frame, grid) = read(board.iter_mut().map(|row| &*row.as_mut()))?;
    let solution = solve(&grid)?;
    for (cell, digit) in frame.as_flattened_mut().iter_mut().zip(solution.0) {
        *cell = T::from_digit(digit);
    }
    for (cells, filled) in board.iter_mut().zip(&frame) {
        cells.as_mut().copy_from_slice(filled);
    }
    Ok(())
}
