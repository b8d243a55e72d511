//! The errors of parsing a grid, and conversions among those of the three solvers.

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

#[test]
fn a_grid_parses_from_nine_lines() {
    let grid = crate::common::sample("ordinary", 1)[0];
    let line = grid.to_string();
    let rows: Vec<&str> = (0..9).map(|row| &line[row * 9..][..9]).collect();
    for ending in ["\n", "\r\n", "\r", " \n\n\t", "\n---+---+---\n"] {
        assert_eq!((rows.join(ending) + ending).parse(), Ok(grid));
    }
    let text = rows.join("\n");
    assert_eq!(
        format!("\u{feff}{}", text.replace('.', " 0,")).parse(),
        Ok(grid)
    );

    let refusal = |text: String| text.parse::<Grid>().unwrap_err().to_string();
    // A cell that slips to the next line leaves 81 in all.
    let slipped = format!("{}\n{}{}", &line[..8], &line[8..9], &text[10..]);
    assert_eq!(refusal(slipped), "expected 9 cells in row 1, found 8");
    assert_eq!(refusal(rows[..8].join("\n")), "expected 81 cells, found 72");
    let foreign = format!("{}x{}", &text[..12], &text[13..]);
    assert_eq!(refusal(foreign), "'x' at r2c3 is not a digit or '.'");
}
