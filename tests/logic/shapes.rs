//! Logic and levels for every shape.

use std::collections::BTreeSet;

use proptest::prelude::*;
use quadrille::sudoku::generate::Generator;
use quadrille::sudoku::logic::{Board, Level, PuzzleBoard, Rating, Step, Technique};
use quadrille::sudoku::matrix::Placement;
use quadrille::sudoku::{AutoSolver, Puzzle, Rule, Shape, SolveError};
use quadrille::{Limits, Stop};

use crate::common::{plain_logic, seeded};
use crate::puzzles::{AMBIGUOUS, JIGSAW, POINTING, RECTANGLE, grid, minimal};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_code_for_any_shape_finds_what_the_classic_code_does(grid in minimal()) {
        // A cage of one given says nothing, but a puzzle with a rule is not classic.
        let (cell, _) = grid.givens().next().unwrap();
        let cage = Rule::Cage { cells: vec![(cell.row(), cell.column())], sum: None };
        let mut general = PuzzleBoard::new(&Puzzle::from(grid).with_rules([cage]).unwrap()).unwrap();
        let mut tuned = Board::new(&grid).unwrap();
        prop_assert!(general.to_classic().is_none());
        prop_assert_eq!(general.level(), tuned.level());
        let effects = |steps: Vec<Step>| {
            BTreeSet::from_iter(steps.iter().map(|step| (step.cells(), step.placement(), step.removals().to_vec())))
        };
        while let Some(step) = tuned.clone().allow(Level::Hard.techniques()).hint() {
            let technique = step.technique();
            prop_assert_eq!(effects(general.instances(technique)), effects(tuned.instances(technique)));
            prop_assert_eq!(general.hint().unwrap().technique(), technique);
            tuned.apply(&step);
            general.apply(&step);
        }
        prop_assert_eq!(general.hint(), None);
    }
}

#[test]
fn the_board_of_a_classic_puzzle_has_the_whole_scale() {
    let board = PuzzleBoard::new(&grid(RECTANGLE).into()).unwrap();
    let classic = Board::new(&grid(RECTANGLE)).unwrap();
    assert_eq!(
        board.hint().unwrap().technique(),
        Technique::UniqueRectangle
    );
    assert_eq!(board.rate(), classic.rate());
    assert_eq!(board.to_classic().unwrap().grid(), grid(RECTANGLE));
    let lowered = classic.clone().ceiling(Rating::from_tenths(20));
    assert_eq!(lowered.rate().to_string(), ">2.0");
    assert_eq!(lowered.up_to(Rating::MAX).rate(), classic.rate());
}

#[test]
fn limits_hold_on_any_shape() {
    let made = Generator::new(1)
        .level(Level::Easy)
        .puzzle(&"2x3".parse().unwrap());
    let board = PuzzleBoard::new(&made.unwrap().puzzle).unwrap();
    let mut limited = board.clone().limits(Limits::new().steps(0));
    assert_eq!(limited.hint(), Err(Stop::Steps));
    assert_eq!(limited.walk(drop), Err(Stop::Steps));
    limited.set_limits(Limits::new());
    assert_eq!(limited.hint(), Ok(board.hint()));
    assert!(limited.rate().unwrap().rating().is_some());
}

#[test]
fn steps_are_sound_and_levels_are_as_defined() {
    let (mut levels, mut techniques) = (BTreeSet::new(), BTreeSet::new());
    for name in [
        "2x3",
        "3x2+diagonal",
        "2x4",
        "3x3",
        "3x3+diagonal",
        "3x3+windoku",
        JIGSAW,
    ] {
        let shape: Shape = name.parse().unwrap();
        for made in Generator::new(16).puzzles(&shape, 30) {
            let made = made.unwrap();
            let is_right = |&Placement { row, column, value }: &Placement| {
                made.solution.values()[usize::from(row) * shape.side() + usize::from(column)]
                    == value
            };
            let graded = |puzzle: &Puzzle| {
                PuzzleBoard::new(puzzle)
                    .unwrap()
                    .allow(Level::Hard.techniques())
            };
            let mut board = graded(&made.puzzle);
            let level = board.level();
            assert_eq!(
                level,
                plain_logic::level(&made.puzzle),
                "{name} {}",
                made.puzzle
            );
            while let Some(step) = board.hint() {
                assert!(level.techniques().contains(step.technique()), "{step}");
                assert!(step.placement().iter().all(is_right), "{step}");
                assert!(!step.removals().iter().any(is_right), "{step}");
                techniques.insert(step.technique());
                board.apply(&step);
            }
            assert_eq!(board.puzzle() == made.solution, level < Level::Expert);
            // The pencil marks carry all that was deduced.
            assert_eq!(graded(&board.puzzle()).hint(), None);
            levels.insert(level);
        }
    }
    assert_eq!(levels.len(), 4);
    assert!(techniques.len() >= 10, "{techniques:?}");
}

#[test]
fn a_board_needs_one_solution_found_within_its_limits() {
    let error = PuzzleBoard::new(&grid(AMBIGUOUS).into()).unwrap_err();
    assert_eq!(error, SolveError::MultipleSolutions);
    let empty = Puzzle::new("5x5".parse().unwrap(), vec![0; 625]).unwrap();
    let mut solver = AutoSolver::new().limits(Limits::new().steps(1));
    assert_eq!(
        PuzzleBoard::with_solver(&empty, &mut solver).unwrap_err(),
        Stop::Steps.into()
    );
}

#[test]
fn a_step_from_a_larger_grid_is_passed_over() {
    let small = Generator::new(1)
        .puzzle(&"2x2".parse().unwrap())
        .unwrap()
        .puzzle;
    let mut board = PuzzleBoard::new(&small).unwrap();
    let large = PuzzleBoard::new(&grid(POINTING).into()).unwrap();
    let steps = large.instances(Technique::HiddenSingle);
    let mut outside = steps.iter().filter(|step| step.cells()[0].0 > 3).peekable();
    assert!(outside.peek().is_some());
    outside.for_each(|step| board.apply(step));
    assert_eq!(board.puzzle(), small);
}

#[test]
fn levels_print_and_parse() {
    for level in [Level::Easy, Level::Medium, Level::Hard, Level::Expert] {
        assert_eq!(level.to_string().to_uppercase().parse(), Ok(level));
    }
    assert!("evil".parse::<Level>().is_err());
}
