//! `Solver::limits`: a limit stops every call, and changes no answer that is reached.

use std::time::Duration;

use quadrille::sudoku::{Candidates, Grid, SolveError};
use quadrille::{Cancel, Limits, Stop};

use crate::common::sample;
use crate::solvers;

#[test]
fn each_kind_of_limit_stops_an_endless_count() {
    for mut solver in solvers() {
        let mut count = |limits: Limits| {
            solver.set_limits(limits);
            solver.count_up_to(&Grid::EMPTY, u64::MAX)
        };
        let soon = Duration::from_millis(20);
        assert_eq!(count(Limits::new().steps(100_000)), Err(Stop::Steps));
        assert_eq!(count(Limits::new().timeout(soon)), Err(Stop::Deadline));
        let cancel = Cancel::new();
        std::thread::scope(|scope| {
            scope.spawn(|| {
                std::thread::sleep(soon);
                cancel.cancel();
            });
            assert_eq!(count(Limits::new().cancel(&cancel)), Err(Stop::Cancelled));
        });
        solver.set_limits(Limits::new());
        assert_eq!(solver.count_up_to(&Grid::EMPTY, 5000), Ok(5000));
    }
}

#[test]
fn a_limit_is_the_last_item_of_a_listing() {
    for solver in solvers() {
        let cancel = Cancel::new();
        let limited = solver.within(&Limits::new().cancel(&cancel));
        let mut solutions = limited.solutions(&Grid::EMPTY);
        assert!(solutions.next().unwrap().is_ok());
        cancel.cancel();
        assert_eq!(Vec::from_iter(solutions), [Err(Stop::Cancelled)]);
        let hurried = solver.within(&Limits::new().steps(0));
        assert_eq!(
            Vec::from_iter(hurried.solutions(&Grid::EMPTY)),
            [Err(Stop::Steps)]
        );
        assert!(
            solver
                .solutions(&Grid::EMPTY)
                .take(100)
                .all(|it| it.is_ok())
        );
    }
}

#[test]
fn a_batch_keeps_near_its_budget_on_any_number_of_threads() {
    for (solver, threads) in solvers().flat_map(|solver| [(solver.clone(), 1), (solver, 2)]) {
        let mut solver = solver.threads(threads).limits(Limits::new().steps(50_000));
        let counts = solver.count_up_to_batch(&[Grid::EMPTY; 100], u64::MAX);
        assert_eq!(counts, Err(Stop::Steps));
        assert!((50_000..52_000).contains(&solver.statistics().guesses));
    }
}

#[test]
fn a_budget_gives_the_right_answer_or_none() {
    let grids = [
        sample("hard", 100),
        sample("stubborn", 4),
        vec![Grid::EMPTY],
    ]
    .concat();
    for mut solver in solvers() {
        let (solved, any) = (solver.solve_batch(&grids), solver.solve_any_batch(&grids));
        for steps in [0, 1, 30, 1000, 3000, u64::MAX] {
            solver.set_limits(Limits::new().steps(steps));
            let mut pairs = Vec::from_iter(solver.solve_batch(&grids).into_iter().zip(&solved));
            pairs.extend(solver.solve_any_batch(&grids).into_iter().zip(&any));
            for (nth, grid) in grids.iter().enumerate() {
                let marked = solver.solve_candidates(&Candidates::from(grid));
                pairs.extend([marked, solver.solve(grid)].map(|answer| (answer, &solved[nth])));
                pairs.push((solver.solve_any(grid), &any[nth]));
            }
            let stopped = Err(SolveError::Stopped(Stop::Steps));
            let stops = pairs
                .extract_if(.., |(answer, _)| *answer == stopped)
                .count();
            assert!(
                pairs.iter().all(|(answer, right)| answer == *right),
                "{steps} steps"
            );
            match steps {
                ..=30 => assert!(stops > 0),
                u64::MAX => assert_eq!(stops, 0),
                _ => {}
            }
        }
    }
}

#[test]
fn each_call_has_the_whole_budget_even_after_one_was_stopped() {
    let grid = sample("hard", 1)[0];
    for solver in solvers() {
        let mut solver = solver.limits(Limits::new().steps(2000));
        assert_eq!(solver.count_up_to(&Grid::EMPTY, u64::MAX), Err(Stop::Steps));
        assert!((0..500).all(|_| solver.solve(&grid).is_ok()));
        assert!(solver.statistics().guesses > 4000);
    }
}
