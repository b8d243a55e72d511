//! `fill_frame`, and the other ways to fill a board in place.

use quadrille::sudoku::{Cell, Grid, SolveError, Solver};
use quadrille::{FrameError, fill_any, fill_board, fill_frame};

use crate::common::{corpus_lines, corpus_path, sample};

type Frame = [[char; 9]; 9];

fn frame(line: &str) -> Frame {
    let cells: Vec<char> = line.chars().collect();
    assert_eq!(cells.len(), 81);
    std::array::from_fn(|row| std::array::from_fn(|column| cells[row * 9 + column]))
}

/// Fills the frame of `line`, checking that it comes back itself or is left alone.
fn fill(line: &str) -> Result<String, FrameError> {
    let mut cells = frame(line);
    let address = &raw const cells;
    let filled = fill_frame(&mut cells).map(|filled| assert!(std::ptr::eq(filled, address)));
    let after = String::from_iter(cells.as_flattened());
    assert!(filled.is_ok() || after == line);
    filled.map(|()| after)
}

const PLANTED: &str =
    ".......62.26.189.4..52..8175...261..1...4...969.....48........1.6318.2..41.59...6";
const GROWN: &str =
    "871459362326718954945263817584926173137845629692371548259637481763184295418592736";

#[test]
fn a_part_planted_frame_is_filled() {
    assert_eq!(fill(PLANTED).unwrap(), GROWN);
}

#[test]
fn one_bare_cell_is_filled() {
    let full = "528319467467285931931674528892431756143567892756928143374856219219743685685192374";
    assert_eq!(
        fill(&format!("{}.{}", &full[..31], &full[32..])).unwrap(),
        full
    );
}

#[test]
fn a_complete_frame_comes_back_as_it_was() {
    let full = "697481523148235697523976148354627819762198354819543762431752986986314275275869431";
    assert_eq!(fill(full).unwrap(), full);
}

#[test]
fn the_four_errors_leave_the_frame_alone() {
    for found in ['0', ' ', 'x', '\u{131}', '５'] {
        let line = format!("{}{found}{}", &PLANTED[..12], &PLANTED[13..]);
        let cell = Cell::new(1, 3).unwrap();
        assert_eq!(fill(&line), Err(FrameError::Character { cell, found }));
    }
    let clash = fill(&format!("6{}", &PLANTED[1..])).unwrap_err();
    assert_eq!(
        clash.to_string(),
        "6 is given twice in row 1, at r1c1 and r1c8"
    );
    assert!(matches!(
        fill(&format!("7{}", &GROWN[1..])),
        Err(FrameError::Clash(_))
    ));
    assert_eq!(
        fill(&format!("3{}", &PLANTED[1..])),
        Err(FrameError::NoSolution)
    );
    assert_eq!(fill(&".".repeat(81)), Err(FrameError::MultipleSolutions));
    assert_eq!(fill(PLANTED).unwrap(), GROWN);
}

#[test]
fn a_board_must_be_nine_by_nine() {
    let board = |line| frame(line).map(Vec::from).to_vec();
    assert_eq!(fill_board(&mut board(PLANTED)), Ok(&mut board(GROWN)));

    let mut ragged = board(PLANTED);
    ragged[4].push('.');
    let before = ragged.clone();
    assert_eq!(
        fill_board(&mut ragged),
        Err(FrameError::RowLength { row: 4, found: 10 })
    );
    assert_eq!(ragged, before);
    assert_eq!(
        fill_board(&mut Vec::new()),
        Err(FrameError::Rows { found: 0 })
    );
}

fn numbers<T: From<u8>>(line: &str) -> [[T; 9]; 9] {
    frame(line).map(|row| row.map(|c| (c.to_digit(10).unwrap_or(0) as u8).into()))
}

#[test]
fn boards_of_integers_are_filled() {
    let mut bytes = numbers::<u8>(PLANTED);
    assert_eq!(quadrille::fill(&mut bytes), Ok(()));
    assert_eq!(bytes, numbers::<u8>(GROWN));

    let mut board = numbers::<i32>(PLANTED).map(Vec::from).to_vec();
    for found in [-1, 10, 256, 257, i32::MIN] {
        board[1][3] = found;
        let (before, cell) = (board.clone(), Cell::new(1, 3).unwrap());
        let found = found.into();
        assert_eq!(
            quadrille::fill(&mut board),
            Err(FrameError::Number { cell, found })
        );
        assert_eq!(board, before);
    }
    board[1][3] = 0;
    assert_eq!(quadrille::fill(&mut board), Ok(()));
    assert_eq!(board, numbers::<i32>(GROWN));
}

#[test]
fn any_solution_keeps_the_givens() {
    for kept in [0, 9, 30, 81] {
        let line = format!("{:.<81}", &PLANTED[..kept]);
        let mut cells = frame(&line);
        assert_eq!(fill_any(&mut cells), Ok(()));
        let filled = String::from_iter(cells.as_flattened());
        assert!(
            line.chars()
                .zip(filled.chars())
                .all(|(a, b)| a == '.' || a == b)
        );
        let grid: Grid = filled.parse().unwrap();
        assert_eq!((grid.given_count(), grid.clash()), (81, None));
    }
    let impossible = format!("3{}", &PLANTED[1..]);
    assert_eq!(
        fill_any(&mut frame(&impossible)),
        Err(FrameError::NoSolution)
    );
}

fn assert_agrees_with_the_solver(grids: impl IntoIterator<Item = Grid>) {
    let mut solver = Solver::new();
    for grid in grids {
        let expected = solver.solve(&grid).map_err(|error| match error {
            SolveError::Clash(clash) => FrameError::Clash(clash),
            SolveError::NoSolution => FrameError::NoSolution,
            _ => FrameError::MultipleSolutions,
        });
        assert_eq!(
            fill(&grid.to_string()),
            expected.map(|grid| grid.to_string())
        );
    }
}

#[test]
fn frames_agree_with_the_solver() {
    for name in ["ordinary", "hard", "stubborn"] {
        assert_agrees_with_the_solver(sample(name, 100));
    }
}

#[test]
#[ignore = "reads the corpora"]
fn the_examples_of_the_statement_are_filled() {
    let text = std::fs::read_to_string(corpus_path("reference/planting-frame.txt")).unwrap();
    let cells = |line: &str| {
        line.matches(|c: char| c == '.' || c.is_ascii_digit())
            .collect()
    };
    let frames: Vec<String> = text
        .lines()
        .filter(|line| line.contains("[["))
        .map(cells)
        .collect();
    assert_eq!(frames.len(), 6);
    for example in frames.chunks(2) {
        assert_eq!(fill(&example[0]).unwrap(), example[1]);
    }
}

#[test]
#[ignore = "reads the corpora"]
fn the_five_sets_are_filled() {
    for name in [
        "17-clue",
        "top1465",
        "hardest-11plus",
        "hardest-1106",
        "multi-solution",
    ] {
        let lines = corpus_lines(&format!("puzzles/{name}.txt"));
        std::thread::scope(|scope| {
            for half in lines.chunks(lines.len().div_ceil(2)) {
                scope.spawn(|| {
                    assert_agrees_with_the_solver(half.iter().map(|line| line.parse().unwrap()))
                });
            }
        });
    }
}
