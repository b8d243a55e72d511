//! The library as a caller meets it.

use quadrille::sudoku::logic::{Board, Difficulty, Rating, Technique, Techniques};
use quadrille::sudoku::{Candidates, Cell, House, SolveError, Solver};

use crate::classic::{Walk, with_marks};
use crate::puzzles::{AMBIGUOUS, BEFORE_TREES, BEYOND, INKALA, POINTING, RECTANGLE, board, grid};

#[test]
fn only_a_grid_with_one_solution_makes_a_board() {
    let error = |line| Board::new(&grid(line)).unwrap_err();
    assert_eq!(error(AMBIGUOUS), SolveError::MultipleSolutions);
    assert_eq!(error("12345678.........9"), SolveError::NoSolution);
    assert!(matches!(error("11"), SolveError::Clash(_)));
    assert_eq!(
        Board::unproved(&grid("11")).unwrap_err().house,
        House::Row(0)
    );
}

#[test]
fn pencil_marks_constrain_hints() {
    let mut board = board(RECTANGLE);
    let first = board.hint().unwrap();
    board.apply(&first);
    let resumed = with_marks(&board.grid(), &board.candidates()).unwrap();
    assert_ne!(resumed.hint().unwrap(), first);
    assert_eq!(resumed.path(), board.path());
}

#[test]
fn pencil_marks_without_the_solution_have_none() {
    let (puzzle, corner) = (grid(POINTING), Cell::new(0, 0).unwrap());
    let mut marks = Candidates::ALL;
    marks[corner].remove(Solver::new().solve(&puzzle).unwrap().get(corner).unwrap());
    assert_eq!(
        with_marks(&puzzle, &marks).unwrap_err(),
        SolveError::NoSolution
    );
}

#[test]
fn each_way_to_end_is_told_apart() {
    let solution = Solver::new().solve(&grid(POINTING)).unwrap();
    let singles = [Technique::HiddenSingle, Technique::NakedSingle];
    for (board, text) in [
        (board(POINTING), "2.6 pointing"),
        (Board::new(&solution).unwrap(), "0.0"),
        (board(INKALA), "10.7 nested-forcing-chain"),
        (board(INKALA).ceiling(Rating::from_tenths(90)), ">9.0"),
        (board(BEYOND).ceiling(BEFORE_TREES), ">7.5"),
        (Board::unproved(&grid("")).unwrap(), "stuck"),
        (board(POINTING).ceiling(Rating::from_tenths(25)), ">2.5"),
        (board(POINTING).allow(singles), "stuck"),
        (Board::unproved(&grid(AMBIGUOUS)).unwrap(), "stuck"),
    ] {
        assert_eq!(board.rate().to_string(), text);
    }
    assert_eq!(
        board(BEYOND).ceiling(BEFORE_TREES).rate(),
        Difficulty::Above(BEFORE_TREES)
    );
    assert!(
        board(POINTING)
            .rate()
            .used()
            .contains(Technique::HiddenSingle)
    );
}

#[test]
fn a_step_taken_twice_or_on_another_board_breaks_no_rule() {
    let mut other = board(BEYOND).ceiling(BEFORE_TREES);
    for step in board(POINTING).path().steps {
        other.apply(&step);
        let once = other.candidates();
        other.apply(&step);
        assert_eq!(other.candidates(), once);
        assert_eq!(other.path().end.clash(), None);
    }
}

#[test]
fn names_parse_and_print() {
    for technique in Techniques::ALL.iter() {
        assert_eq!(technique.to_string().parse(), Ok(technique));
    }
    assert!(Techniques::SCALE.iter().is_sorted_by_key(Technique::rating));
    assert_eq!(
        Techniques::ALL,
        Techniques::SCALE | Techniques::PLAYERS | Techniques::RULES
    );
    assert_eq!(Techniques::ALL.to_string().parse(), Ok(Techniques::ALL));
    for name in ["X-Wing", "xwing", "x_wing", "X wing"] {
        assert_eq!(name.parse(), Ok(Technique::XWing));
    }
    let error = "x-wing,wing".parse::<Techniques>().unwrap_err().to_string();
    assert!(error.starts_with("\"wing\" is not a technique; they are full-house, "));
}

#[test]
fn synonyms_parse() {
    for technique in Techniques::PLAYERS.iter() {
        assert_eq!(technique.to_string().parse(), Ok(technique));
    }
    for (synonym, names) in [
        ("y-wing", "xy-wing"),
        ("Pointing Pairs", "pointing"),
        ("box/line reduction", "claiming"),
        ("locked-candidates", "pointing, claiming"),
        ("simple-coloring", "simple-colouring"),
        (
            "2-string-kite,sashimi-x-wing",
            "two-string-kite, finned-x-wing",
        ),
    ] {
        assert_eq!(synonym.parse::<Techniques>().unwrap().to_string(), names);
    }
}

#[test]
fn ratings_parse_and_print() {
    for rating in (0..=255).map(Rating::from_tenths) {
        assert_eq!(rating.to_string().parse(), Ok(rating));
    }
    assert_eq!("3".parse::<Rating>().map(f64::from), Ok(3.0));
    for text in [
        "", ".", "3.", ".5", "3.45", "-1", "+3", "3.+", "25.6", "1e9", "NaN", "999",
    ] {
        assert!(text.parse::<Rating>().is_err(), "{text:?}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_step_serialises_with_all_its_parts() {
    let step = board(RECTANGLE).hint().unwrap();
    let expected = serde_json::json!({
        "technique": "unique-rectangle",
        "variant": 1,
        "rating": "4.5",
        "text": step.to_string(),
        "digits": [5, 7],
        "cells": ["r1c4", "r1c6", "r7c4", "r7c6"],
        "houses": [],
        "chain": [],
        "placement": null,
        "removals": [{"cell": "r7c4", "digit": 5}, {"cell": "r7c4", "digit": 7}],
    });
    assert_eq!(serde_json::to_value(&step).unwrap(), expected);
    let difficulty = board(POINTING).rate();
    let text = serde_json::to_string(&difficulty).unwrap();
    assert_eq!(
        serde_json::from_str::<Difficulty>(&text).unwrap(),
        difficulty
    );
}
