//! `Solver::within`: a limit stops every call, and changes no answer that is reached.

use std::time::Duration;

use quadrille::sudoku::{Candidates, Grid};
use quadrille::{Cancel, Limits, Stop};

use crate::common::sample;
use crate::solvers;

#[test]
fn each_kind_of_limit_stops_an_endless_count() {
    for mut solver in solvers() {
        let mut count = |limits: Limits| solver.within(&limits).count_up_to(&Grid::EMPTY, u64::MAX);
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
        assert_eq!(solver.count_up_to(&Grid::EMPTY, 5000), 5000);
    }
}

#[test]
fn a_batch_keeps_near_its_budget_on_any_number_of_threads() {
    for (solver, threads) in solvers().flat_map(|solver| [(solver.clone(), 1), (solver, 2)]) {
        let (mut solver, limits) = (solver.threads(threads), Limits::new().steps(50_000));
        let counts = solver
            .within(&limits)
            .count_up_to_batch(&[Grid::EMPTY; 100], u64::MAX);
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
            let limits = Limits::new().steps(steps);
            let mut limited = solver.within(&limits);
            let mut right = vec![
                limited.solve_batch(&grids).map(|answers| answers == solved),
                limited
                    .solve_any_batch(&grids)
                    .map(|answers| answers == any),
            ];
            for (nth, grid) in grids.iter().enumerate() {
                let marked = limited.solve_candidates(&Candidates::from(grid));
                right.push(marked.map(|answer| answer.ok() == solved[nth].ok()));
                right.push(limited.solve(grid).map(|answer| answer == solved[nth]));
                right.push(limited.solve_any(grid).map(|answer| answer == any[nth]));
            }
            assert!(!right.contains(&Ok(false)), "{steps} steps");
            match steps {
                ..=30 => assert!(right.contains(&Err(Stop::Steps))),
                u64::MAX => assert!(right.iter().all(Result::is_ok)),
                _ => {}
            }
        }
    }
}
