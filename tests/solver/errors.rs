//! Conversions among the errors of the three solvers.

use quadrille::sudoku::matrix::PuzzleSolver;
use quadrille::sudoku::{Grid, Puzzle, Shape, SolveError, SolvePuzzleError, Solver};
use quadrille::{FrameError, Stop, fill_frame};

#[test]
fn each_solver_fails_as_the_others_do() {
    // Clashes in a row, a column and a box; no solution; many.
    for start in ["55", "5........5", "5.........5", "12345678.........9", ""] {
        let line = format!("{start:.<81}");
        let grid: Grid = line.parse().unwrap();
        let mut frame = [['.'; 9]; 9];
        frame
            .as_flattened_mut()
            .copy_from_slice(&Vec::from_iter(line.chars()));

        let error = Solver::new().solve(&grid).unwrap_err();
        let of_frame = fill_frame(&mut frame).unwrap_err();
        let of_puzzle = PuzzleSolver::new().solve(&grid.into()).unwrap_err();
        assert_eq!(FrameError::from(error), of_frame);
        assert_eq!(SolvePuzzleError::from(error), of_puzzle);
        assert_eq!(SolveError::try_from(of_frame), Ok(error));
        assert_eq!(SolveError::try_from(of_puzzle), Ok(error));
    }
}

#[test]
fn what_a_solve_error_cannot_say_comes_back() {
    let rows = FrameError::Rows { found: 8 };
    assert_eq!(SolveError::try_from(rows), Err(rows));

    let mut values = vec![0; 81];
    (values[0], values[80]) = (1, 1);
    let diagonal = Puzzle::new(Shape::classic().diagonal(), values).unwrap();
    for error in [diagonal.solve().unwrap_err(), Stop::Deadline.into()] {
        assert_eq!(SolveError::try_from(error.clone()), Err(error));
    }
}
