//! The errors of parsing a grid, and of solving one.

use quadrille::sudoku::AutoSolver;
use quadrille::sudoku::{Clash, Grid, SolveError, Solver};
use quadrille::{FrameError, fill_frame};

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

        let errors = (
            Solver::new().solve(&grid).unwrap_err(),
            fill_frame(&mut frame).unwrap_err(),
            AutoSolver::new().solve(&grid.into()).unwrap_err(),
        );
        match errors {
            (SolveError::Clash(clash), FrameError::Clash(same), SolveError::Invalid(repeat)) => {
                assert_eq!((clash, repeat.value), (same, 5));
                let Clash {
                    cells: [first, second],
                    house,
                    ..
                } = clash;
                let message = format!("{first} and {second} hold the same given, in {house}");
                assert_eq!(repeat.to_string(), message);
            }
            (error @ SolveError::NoSolution, FrameError::NoSolution, same)
            | (error @ SolveError::MultipleSolutions, FrameError::MultipleSolutions, same) => {
                assert_eq!(error, same);
            }
            _ => panic!("{start}: {errors:?}"),
        }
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
