//! No step ever removes a digit of the solution, and every step does something.

use proptest::prelude::*;
use quadrille::sudoku::logic::{Board, Step, Technique, Techniques};
use quadrille::sudoku::{Candidates, Cell, Digit, DigitSet, Grid, Solver};

use crate::classic::{ClassicStep, Walk, with_marks};
use crate::common::{corpus_lines, seeded};
use crate::puzzles::{AMBIGUOUS, BEFORE_TREES, grid, minimal, quick, rated};

/// Those of the scale up to 7.5, and those of players.
fn with_players() -> Techniques {
    quick() | Techniques::PLAYERS
}

pub fn check(step: &Step, board: &Board, solution: &Grid) {
    let (candidates, digits) = (board.candidates(), board.grid());
    assert_ne!(
        step.placed().is_some(),
        step.removed().next().is_some(),
        "{step}"
    );
    for touched in step.placed().into_iter().chain(step.removed()) {
        let (cell, digit) = (touched.cell, touched.digit);
        assert!(
            digits.get(cell).is_none() && candidates[cell].contains(digit),
            "{digits}: {step}"
        );
        let right = solution.get(cell) == Some(digit);
        assert_eq!(right, step.placed().is_some(), "{digits}: {step}");
    }
}

/// Checks the path and, wherever that needs more than a single, every instance of `techniques`.
/// Gives the techniques that it met.
fn check_all(mut board: Board, solution: &Grid, techniques: Techniques) -> Techniques {
    let mut met = Techniques::EMPTY;
    let path = board.path();
    for step in &path.steps {
        check(step, &board, solution);
        if step.technique() > Technique::HiddenSingle {
            for instance in techniques
                .iter()
                .flat_map(|technique| board.instances(technique))
            {
                check(&instance, &board, solution);
                met |= instance.technique().into();
            }
        }
        met |= step.technique().into();
        board.apply(step);
    }
    assert_eq!(board.grid(), path.end);
    met
}

fn check_grid(grid: &Grid, techniques: Techniques) -> Techniques {
    let solution = Solver::new().solve(grid).unwrap();
    check_all(
        Board::new(grid).unwrap().ceiling(BEFORE_TREES),
        &solution,
        techniques,
    )
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn on_random_puzzles(grid in minimal()) {
        check_grid(&grid, with_players());
    }

    #[test]
    fn with_any_techniques_allowed(grid in minimal(), bits: u64) {
        let all = with_players().iter().enumerate();
        let allowed: Techniques = all.filter_map(|(nth, t)| (bits >> nth & 1 == 1).then_some(t)).collect();
        let solution = Solver::new().solve(&grid).unwrap();
        let board = Board::new(&grid).unwrap();
        let met = check_all(board.clone().allow(allowed), &solution, Techniques::EMPTY);
        prop_assert_eq!(met - allowed, Techniques::EMPTY);
        // A players' path may spoil a unique rectangle, and stop short of a puzzle that has a rating.
        let path = board.allow(allowed & Techniques::SCALE).path();
        prop_assert_eq!(path.difficulty.rating().is_some(), path.end == solution);
    }

    /// Here the digits alone have many solutions, which a unique rectangle must not overlook.
    #[test]
    fn on_pencil_marks_that_make_the_solution_unique(
        grid in minimal(),
        erasures in prop::collection::vec((0..81usize, 1..=9u8), 3000),
    ) {
        let mut solver = Solver::new();
        let solution = solver.solve(&grid).unwrap();
        let mut digits = grid;
        grid.givens().step_by(5).for_each(|(cell, _)| digits.set(cell, None));
        let mut marks = Candidates::ALL;
        for (index, value) in erasures {
            let (cell, digit) = (Cell::all().nth(index).unwrap(), Digit::new(value).unwrap());
            if solution.get(cell) != Some(digit) {
                marks[cell] -= DigitSet::from(digit);
            }
            if let Ok(board) = with_marks(&digits, &marks) {
                check_all(board.ceiling(BEFORE_TREES), &solution, with_players());
                return Ok(());
            }
        }
        prop_assume!(false, "the marks never became unique");
    }

    #[test]
    fn in_every_solution_of_an_ambiguous_grid(mut grid in minimal(), nth in 0..17usize) {
        let (cell, _) = grid.givens().nth(nth).unwrap();
        grid.set(cell, None);
        let solutions: Vec<Grid> = Solver::new().solutions(&grid).flatten().take(50).collect();
        for allowed in [quick(), with_players()] {
            let mut board = Board::unproved(&grid).unwrap().allow(allowed);
            for step in board.path().steps {
                solutions.iter().for_each(|solution| check(&step, &board, solution));
                board.apply(&step);
            }
        }
    }
}

#[test]
fn of_every_technique() {
    let met = rated().map(|(grid, _)| check_grid(&grid, with_players()));
    assert_eq!(
        met.fold(Techniques::EMPTY, |all, met| all | met),
        with_players()
    );
}

#[test]
fn uniqueness_is_not_assumed_without_proof() {
    let mut board = Board::unproved(&grid(AMBIGUOUS)).unwrap();
    for step in board.path().steps {
        for technique in with_players().iter().filter(|t| t.assumes_uniqueness()) {
            assert_eq!(board.instances(technique), []);
        }
        assert!(!step.technique().assumes_uniqueness());
        board.apply(&step);
    }
}

#[test]
#[ignore = "reads the corpora"]
fn on_the_rated_corpus() {
    let unique: Techniques = quick().iter().filter(|t| t.assumes_uniqueness()).collect();
    for (nth, row) in corpus_lines("puzzles/rated.tsv").iter().enumerate() {
        check_grid(
            &grid(&row[..81]),
            if nth % 8 == 0 { quick() } else { unique },
        );
    }
}
