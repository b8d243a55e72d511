//! The public benchmark sets and regression files.

use proptest::prelude::*;
use quadrille::sudoku::{Grid, SolveError, Solver};

use crate::common::{corpus_lines, seeded, symmetry};
use crate::{completes, solvers, solvers_on_links};

#[test]
#[ignore = "reads the corpora"]
fn the_five_sets_are_solved_singly_and_in_batches() {
    for name in [
        "17-clue",
        "top1465",
        "hardest-11plus",
        "hardest-1106",
        "multi-solution",
    ] {
        let lines = corpus_lines(&format!("puzzles/{name}.txt"));
        let grids: Vec<Grid> = lines.iter().map(|line| line.parse().unwrap()).collect();
        for mut solver in solvers() {
            let answers = solver.solve_batch(&grids);
            // One by one, the slower backends take only a sample of the largest hard set.
            let is_sampled =
                name == "hardest-11plus" && solver.backend() != Solver::new().backend();
            for (nth, (grid, &answer)) in grids.iter().zip(&answers).enumerate() {
                if !is_sampled || nth % 16 == 0 {
                    assert_eq!(solver.solve(grid), answer, "{grid}");
                }
                match name {
                    "multi-solution" => assert_eq!(answer, Err(SolveError::MultipleSolutions)),
                    _ => assert!(completes(grid, &answer.unwrap()), "{grid}"),
                }
            }
        }
    }
}

#[test]
#[ignore = "reads the corpora"]
fn the_tests_of_tdoku_pass() {
    for line in corpus_lines("puzzles/tdoku-tests.txt") {
        let fields: Vec<&str> = line.split(':').collect();
        let (grid, count): (Grid, u64) = (fields[0].parse().unwrap(), fields[1].parse().unwrap());
        let solution = (count == 1).then(|| fields[2].parse().unwrap());
        for mut solver in solvers() {
            assert_eq!(
                solver.count_up_to(&grid, u64::MAX).unwrap(),
                count,
                "{grid}"
            );
            assert_eq!(
                solver.count_up_to_batch(&[grid; 2], u64::MAX).unwrap(),
                [count; 2],
                "{grid}"
            );
            assert_eq!(solver.solve(&grid).ok(), solution, "{grid}");
        }
    }
}

fn verdict(answer: Result<Grid, SolveError>) -> &'static str {
    match answer {
        Ok(_) => "solved",
        Err(SolveError::NoSolution) => "none",
        Err(SolveError::MultipleSolutions) => "multiple",
        Err(_) => "invalid",
    }
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    #[ignore = "reads the corpora"]
    fn verdicts_come_quickly_however_the_grid_is_turned(symmetries in prop::collection::vec(symmetry(), 100)) {
        for line in corpus_lines("puzzles/verdicts.txt") {
            let (grid, expected) = line.split_once(' ').unwrap();
            let expected = if expected.len() == 81 { "solved" } else { expected };
            let grid: Grid = grid.parse().unwrap();
            let turned: Vec<Grid> = symmetries.iter().map(|symmetry| symmetry.apply(&grid)).collect();
            for mut solver in solvers_on_links().take(1) {
                for &grid in &turned {
                    let before = solver.guesses();
                    let answer = solver.solve(&grid.into()).map(|solution| solution.to_grid().unwrap());
                    prop_assert_eq!(verdict(answer), expected);
                    prop_assert!(solver.guesses() - before < 5000, "{}", grid);
                }
            }
            for mut solver in solvers() {
                for grid in &turned {
                    let before = solver.statistics().guesses;
                    prop_assert_eq!(verdict(solver.solve(grid)), expected);
                    prop_assert!(solver.statistics().guesses - before < 5000, "{}", grid);
                }
                for answer in solver.solve_batch(&turned) {
                    prop_assert_eq!(verdict(answer), expected);
                }
            }
        }
    }
}
