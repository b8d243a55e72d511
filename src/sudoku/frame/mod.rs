//! Fills a 9x9 board in place, by way of the matrix and the dancing links.
//!
//! The kernel's rounds, which never guess, settle what the givens imply. If cells are left, the matrix
//! builder in `solver/single/links.rs` links an option for each candidate that survives, and the links
//! take and undo every branch from there.

mod board;
mod error;

use alloc::vec::Vec;

pub use self::board::FrameCell;
pub use self::error::FrameError;
use super::{Grid, SolveError, Solver};
use crate::small_links::with_kept;

/// Fills every `.` of `frame` so that each row, column and 3x3 box holds `1` to `9`, and returns
/// that same frame.
///
/// ```
/// let rows = [
///     ".......62", ".26.189.4", "..52..817",
///     "5...261..", "1...4...9", "69.....48",
///     "........1", ".6318.2..", "41.59...6",
/// ];
/// let mut frame = rows.map(|row| std::array::from_fn(|nth| row.as_bytes()[nth].into()));
/// quadrille::fill_frame(&mut frame)?;
/// assert_eq!(String::from_iter(frame[0]), "871459362");
/// # Ok::<(), quadrille::FrameError>(())
/// ```
///
/// # Errors
///
/// If the frame holds another character, its givens clash, or it does not have exactly one
/// solution. It is then left as it was.
pub fn fill_frame(frame: &mut [[char; 9]; 9]) -> Result<&mut [[char; 9]; 9], FrameError> {
    fill(frame).map(|()| frame)
}

/// [`fill_frame`] for a board of vectors, the form that LeetCode's "Sudoku Solver" uses.
///
/// ```
/// use quadrille::{FrameError, fill_board};
///
/// let mut board = vec![vec!['.'; 9]; 8];
/// assert_eq!(fill_board(&mut board), Err(FrameError::Rows { found: 8 }));
/// ```
///
/// # Errors
///
/// As for [`fill_frame`], and if the board is not 9 by 9.
pub fn fill_board(board: &mut Vec<Vec<char>>) -> Result<&mut Vec<Vec<char>>, FrameError> {
    fill(board).map(|()| board)
}

/// [`fill_frame`] for any nine rows of nine: arrays, vectors or slices, of characters or of
/// integers with 0 for a blank.
///
/// ```
/// let mut board: [[u8; 9]; 9] = [
///     [0, 0, 0, 0, 0, 0, 0, 6, 2], [0, 2, 6, 0, 1, 8, 9, 0, 4], [0, 0, 5, 2, 0, 0, 8, 1, 7],
///     [5, 0, 0, 0, 2, 6, 1, 0, 0], [1, 0, 0, 0, 4, 0, 0, 0, 9], [6, 9, 0, 0, 0, 0, 0, 4, 8],
///     [0, 0, 0, 0, 0, 0, 0, 0, 1], [0, 6, 3, 1, 8, 0, 2, 0, 0], [4, 1, 0, 5, 9, 0, 0, 0, 6],
/// ];
/// quadrille::fill(&mut board)?;
/// assert_eq!(board[0], [8, 7, 1, 4, 5, 9, 3, 6, 2]);
/// # Ok::<(), quadrille::FrameError>(())
/// ```
///
/// # Errors
///
/// As for [`fill_frame`], and if the board is not 9 by 9.
pub fn fill<T: FrameCell>(board: &mut [impl AsMut<[T]>]) -> Result<(), FrameError> {
    board::edit(board, |grid| solve(grid, Solver::solve))
}

/// [`fill`] with some solution, whether or not there are others.
///
/// ```
/// let mut board = vec![vec![0_i32; 9]; 9];
/// quadrille::fill_any(&mut board)?;
/// assert!(board.iter().all(|row| row.iter().sum::<i32>() == 45));
/// # Ok::<(), quadrille::FrameError>(())
/// ```
///
/// # Errors
///
/// As for [`fill`], but never [`FrameError::MultipleSolutions`].
pub fn fill_any<T: FrameCell>(board: &mut [impl AsMut<[T]>]) -> Result<(), FrameError> {
    board::edit(board, |grid| solve(grid, Solver::solve_any))
}

/// Checks that a partly filled board repeats no digit in a row, column or box, which is LeetCode's
/// "Valid Sudoku". It takes the same boards as [`fill`]. One that passes may still have no solution.
///
/// ```
/// let mut board = vec![vec!['.'; 9]; 9];
/// board[0][0] = '5';
/// assert!(quadrille::check_board(&board).is_ok());
/// board[2][2] = '5';
/// assert!(matches!(quadrille::check_board(&board), Err(quadrille::FrameError::Clash(_))));
/// ```
///
/// # Errors
///
/// [`FrameError::Clash`] names two cells with the same digit. A board that is not 9 by 9, or holds
/// something other than digits and blanks, gets the error that [`fill`] gives.
pub fn check_board<T: FrameCell>(board: &[impl AsRef<[T]>]) -> Result<(), FrameError> {
    let (_, grid) = board::read(board.iter().map(AsRef::as_ref))?;
    grid.clash().map_or(Ok(()), |clash| Err(clash.into()))
}

/// Puts `question` to a solver on the links, which this thread keeps from one frame to the next.
fn solve(
    grid: &Grid,
    question: fn(&mut Solver, &Grid) -> Result<Grid, SolveError>,
) -> Result<Grid, FrameError> {
    let answer = with_kept!(solver: Solver = Solver::new().on_links(true), question(solver, grid));
    answer.map_err(|error| match error {
        SolveError::Clash(clash) => FrameError::Clash(clash),
        SolveError::MultipleSolutions => FrameError::MultipleSolutions,
        // The solver has no limits, so nothing else can go wrong.
        _ => FrameError::NoSolution,
    })
}
