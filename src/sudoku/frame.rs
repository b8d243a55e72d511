//! Fills a 9x9 frame of characters in place, by way of the matrix and the dancing links.

use alloc::vec::Vec;

use super::matrix::MatrixBuilder;
use super::{Cell, Clash, Grid, Shape};
use crate::cover::{Driver, Engine};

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
    let mut grid = Grid::EMPTY;
    for (cell, &found) in Cell::all().zip(frame.as_flattened()) {
        grid.0[cell.index()] = match found {
            '.' => 0,
            '1'..='9' => found as u8 - b'0',
            _ => return Err(FrameError::Character { cell, found }),
        };
    }
    let solution = with_solver(|solver| solver.solve(&grid))?;
    for (cell, value) in frame.as_flattened_mut().iter_mut().zip(solution.0) {
        *cell = char::from(b'0' + value);
    }
    Ok(frame)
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
    if board.len() != 9 {
        return Err(FrameError::Rows { found: board.len() });
    }
    let mut frame = [['.'; 9]; 9];
    for (row, cells) in board.iter().enumerate() {
        let wrong = FrameError::RowLength {
            row,
            found: cells.len(),
        };
        frame[row] = cells.as_slice().try_into().map_err(|_| wrong)?;
    }
    for (cells, filled) in board.iter_mut().zip(fill_frame(&mut frame)?) {
        cells.copy_from_slice(filled);
    }
    Ok(board)
}

/// The matrix and the arena, which are kept from one frame to the next.
struct FrameSolver {
    builder: MatrixBuilder,
    driver: Driver,
}

impl FrameSolver {
    fn new() -> Self {
        Self {
            builder: MatrixBuilder::new(&Shape::classic()),
            driver: Driver::default(),
        }
    }

    fn solve(&mut self, grid: &Grid) -> Result<Grid, FrameError> {
        if !self.builder.load(&grid.0, |_| u32::MAX) {
            grid.clash().map_or(Ok(()), Err)?;
        }
        self.driver.restart().resources.engine = Engine::Links;
        let matrix = &self.builder.problem.matrix;
        // No limit is set, so nothing can stop the search.
        let Ok(Some(placements)) = self.driver.next_solution(matrix) else {
            return Err(FrameError::NoSolution);
        };
        let mut solution = *grid;
        self.builder.place(placements, &mut solution.0);
        match self.driver.next_solution(matrix) {
            Ok(None) => Ok(solution),
            _ => Err(FrameError::MultipleSolutions),
        }
    }
}

fn with_solver<T>(work: impl Fn(&mut FrameSolver) -> T) -> T {
    #[cfg(feature = "std")]
    {
        use core::cell::RefCell;
        std::thread_local!(static SOLVER: RefCell<FrameSolver> = RefCell::new(FrameSolver::new()));
        // A thread that is ending may have dropped its own already.
        if let Ok(done) = SOLVER.try_with(|solver| work(&mut solver.borrow_mut())) {
            return done;
        }
    }
    work(&mut FrameSolver::new())
}
