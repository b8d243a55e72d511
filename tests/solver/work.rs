//! Guards the kernels' speed by their counts of guesses and rounds, which no clock disturbs.

use quadrille::sudoku::{AutoSolver, KernelStatistics, Puzzle};

use crate::common::sample;
use crate::{solvers, solvers_on_links};

const GRIDS: usize = 2400;

#[track_caller]
fn assert_near(statistics: KernelStatistics, guesses: f64, rounds: f64) {
    for (total, expected) in [(statistics.guesses, guesses), (statistics.rounds, rounds)] {
        let mean = total as f64 / GRIDS as f64;
        assert!(
            (mean / expected - 1.0).abs() < 0.06,
            "{mean:.2} a grid, not {expected}: {statistics:?}"
        );
    }
}

#[test]
fn single_grids_take_the_known_work() {
    for (name, guesses, rounds) in [("ordinary", 0.71, 14.4), ("hard", 14.37, 92.8)] {
        let grids = sample(name, GRIDS);
        for mut solver in solvers() {
            assert!(grids.iter().all(|grid| solver.solve(grid).is_ok()));
            assert_near(solver.statistics(), guesses, rounds);
        }
    }
}

#[test]
fn batches_take_the_known_work() {
    for (name, guesses, rounds) in [("ordinary", 0.99, 21.7), ("hard", 16.23, 134.5)] {
        let grids = sample(name, GRIDS);
        for mut solver in solvers() {
            assert!(solver.solve_batch(&grids).iter().all(Result::is_ok));
            assert_near(solver.statistics(), guesses, rounds);
        }
    }
}

#[test]
fn the_links_guess_about_as_often_as_the_kernel() {
    let puzzles = Vec::from_iter(sample("hard", GRIDS).into_iter().map(Puzzle::from));
    for mut solver in solvers_on_links() {
        assert!(solver.solve_batch(&puzzles).all(|answer| answer.is_ok()));
        let mean = solver.guesses() as f64 / GRIDS as f64;
        assert!((13.0..17.0).contains(&mean), "{mean:.2} a grid");
        assert_eq!(solver.cover_steps(), 0);
    }
}

#[test]
fn stubborn_grids_have_no_long_tail() {
    let grids = sample("stubborn", 88);
    let by_cover = grids.iter().map(|&grid| {
        AutoSolver::new()
            .engine(quadrille::cover::Engine::Links)
            .count_up_to(&grid.into(), 2)
            .unwrap()
    });
    let counts: Vec<u64> = by_cover.collect();
    for mut solver in solvers_on_links() {
        for (&grid, &count) in grids.iter().zip(&counts) {
            let before = solver.guesses();
            let listed = solver.solutions(&grid.into()).unwrap().flatten().take(2);
            assert_eq!(listed.count() as u64, count);
            assert!(solver.guesses() - before < 5000, "{grid}");
        }
    }
    for mut solver in solvers() {
        for (grid, &count) in grids.iter().zip(&counts) {
            let before = solver.statistics().guesses;
            assert_eq!(solver.count_up_to(grid, 2), Ok(count));
            assert!(solver.statistics().guesses - before < 5000, "{grid}");
        }
        let before = solver.statistics().guesses;
        assert_eq!(solver.count_up_to_batch(&grids, 2).unwrap(), counts);
        assert!(solver.statistics().guesses - before < 10_000 * grids.len() as u64);
    }
}
