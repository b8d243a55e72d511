//! Every backend, single and batch, against the dancing links.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use quadrille::cover::Engine;
use quadrille::sudoku::AutoSolver;
use quadrille::sudoku::{Backend, Candidates, Cell, Digit, Grid, SolveError, Solver};

use crate::common::{seeded, symmetry};
use crate::{completes, solvers, solvers_on_links};

fn cell() -> impl Strategy<Value = Cell> {
    (0..9_usize, 0..9_usize).prop_map(|(row, column)| Cell::new(row, column).unwrap())
}

fn digit() -> impl Strategy<Value = Digit> {
    (1..=9_u8).prop_map(|value| Digit::new(value).unwrap())
}

fn full_grid() -> impl Strategy<Value = Grid> {
    (vec((cell(), digit()), 8), symmetry()).prop_map(|(seeds, symmetry)| {
        let mut solver = Solver::new();
        let mut grid = Grid::EMPTY;
        for (cell, digit) in seeds {
            grid.set(cell, Some(digit));
            if solver.solve_any(&grid).is_err() {
                grid.set(cell, None);
            }
        }
        symmetry.apply(&solver.solve_any(&grid).unwrap())
    })
}

/// Grids with no solution, one and many: part of a full grid, perhaps with a stray digit.
fn grid(givens: std::ops::Range<usize>) -> impl Strategy<Value = Grid> {
    let cells = Just(Cell::all().collect::<Vec<_>>()).prop_shuffle();
    (full_grid(), cells, givens, vec((cell(), digit()), 0..2)).prop_map(
        |(mut grid, cells, givens, strays)| {
            cells[givens..]
                .iter()
                .for_each(|&cell| grid.set(cell, None));
            strays
                .into_iter()
                .for_each(|(cell, digit)| grid.set(cell, Some(digit)));
            grid
        },
    )
}

fn links() -> AutoSolver {
    AutoSolver::new().engine(Engine::Links)
}

/// A count takes the general links, which share no code with the kernels.
fn count_by_links(grid: &Grid, limit: u64) -> u64 {
    match grid.clash() {
        Some(_) => 0,
        None => links().count_up_to(&(*grid).into(), limit).unwrap(),
    }
}

fn solve_by_links(grid: &Grid) -> Result<Grid, SolveError> {
    match count_by_links(grid, 2) {
        0 => Err(grid
            .clash()
            .map_or(SolveError::NoSolution, SolveError::Clash)),
        1 => {
            let solution = links().solve(&(*grid).into()).unwrap().to_grid().unwrap();
            assert!(completes(grid, &solution));
            Ok(solution)
        }
        _ => Err(SolveError::MultipleSolutions),
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn one_grid_gets_the_answer_of_the_links(grid in prop_oneof![grid(0..82), grid(22..45)], limit in 0..50_u64) {
        let (answer, count) = (solve_by_links(&grid), count_by_links(&grid, limit));
        for mut solver in solvers() {
            prop_assert_eq!(solver.solve(&grid), answer, "{}", solver.backend());
            prop_assert_eq!(solver.count_up_to(&grid, limit)?, count, "{}", solver.backend());
        }
    }

    #[test]
    fn solutions_are_distinct_valid_and_in_one_order(grid in grid(15..45)) {
        let solutions: Vec<Grid> = Solver::new().solutions(&grid).flatten().take(40).collect();
        prop_assert!(solutions.iter().all(|solution| completes(&grid, solution)));
        prop_assert_eq!(BTreeSet::from_iter(&solutions).len() as u64, count_by_links(&grid, 40));
        for mut solver in solvers() {
            prop_assert!(solver.solutions(&grid).flatten().take(40).eq(solutions.iter().copied()));
            prop_assert_eq!(solver.solve_any(&grid).ok(), solutions.first().copied());
        }
    }

    #[test]
    fn the_small_links_list_each_solution_once(grid in grid(20..45)) {
        let count = count_by_links(&grid, 300);
        let mut orders = BTreeSet::new();
        for mut solver in solvers_on_links() {
            let listed = solver.solutions(&grid.into()).into_iter().flatten().take(300);
            let listed = Vec::from_iter(listed.map(|found| found.unwrap().to_grid().unwrap()));
            prop_assert!(listed.iter().all(|solution| completes(&grid, solution)));
            prop_assert_eq!(BTreeSet::from_iter(&listed).len(), listed.len());
            prop_assert_eq!(listed.len() as u64, count);
            orders.insert(listed);
        }
        prop_assert_eq!(orders.len(), 1);
    }

    #[test]
    fn symmetries_do_not_change_a_count(grid in grid(26..40), symmetry in symmetry()) {
        let mut solver = Solver::new();
        prop_assert_eq!(solver.count_up_to(&grid, 5000), solver.count_up_to(&symmetry.apply(&grid), 5000));
    }

    #[test]
    fn struck_candidates_rule_out_solutions(grid in grid(32..50), struck in vec((cell(), digit()), 0..30)) {
        let mut candidates = Candidates::from(&grid);
        struck.iter().for_each(|&(cell, digit)| candidates[cell].remove(digit));
        let allowed = |solution: &Grid| solution.givens().all(|(cell, digit)| candidates[cell].contains(digit));
        let expected = match Solver::new().solutions(&grid).flatten().filter(allowed).take(2).collect::<Vec<_>>()[..] {
            [] => Err(SolveError::NoSolution),
            [solution] => Ok(solution),
            _ => Err(SolveError::MultipleSolutions),
        };
        for mut solver in solvers() {
            prop_assert_eq!(solver.solve_candidates(&candidates), expected);
        }
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn a_batch_gets_the_answers_of_the_links(
        grids in vec(prop_oneof![1 => grid(0..82), 4 => grid(22..45)], 0..1500),
        limit in 0..20_u64,
        threads in 1..4_usize,
    ) {
        let answers: Vec<_> = grids.iter().map(solve_by_links).collect();
        let counts: Vec<_> = grids.iter().map(|grid| count_by_links(grid, limit)).collect();
        let firsts: Vec<_> = grids.iter().map(|grid| Solver::new().solve_any(grid)).collect();
        for mut solver in solvers().map(|solver| solver.threads(threads)) {
            prop_assert_eq!(&solver.solve_batch(&grids), &answers, "{}", solver.backend());
            prop_assert_eq!(&solver.count_up_to_batch(&grids, limit)?, &counts, "{}", solver.backend());
            prop_assert_eq!(&solver.solve_any_batch(&grids), &firsts, "{}", solver.backend());
        }
    }

    #[test]
    fn large_counts_spread_over_the_lanes_and_stay_exact(grids in vec(grid(21..26), 4), limit in 3000..40_000_u64) {
        let counts: Vec<_> = grids.iter().map(|grid| count_by_links(grid, limit)).collect();
        for mut solver in solvers() {
            prop_assert_eq!(solver.count_up_to(&grids[0], limit)?, counts[0]);
            prop_assert_eq!(&solver.count_up_to_batch(&grids, limit)?, &counts);
        }
    }
}

#[test]
fn the_default_backend_is_the_first_and_portable_is_the_last() {
    let backends: Vec<_> = Backend::available().collect();
    println!("backends: {backends:?}");
    assert_eq!(Solver::new().backend(), backends[0]);
    assert_eq!(backends.last(), Some(&Backend::Portable));
}

#[test]
fn text_that_is_no_grid_says_where() {
    let error = |text: &str| text.parse::<Grid>().unwrap_err().to_string();
    assert_eq!(error("123"), "expected 81 cells, found 3");
    let accent = format!("{}é{}", ".".repeat(10), "0".repeat(70));
    assert_eq!(error(&accent), "'é' at r2c2 is not a digit or '.'");
    assert_eq!(error(&accent[..81]), "expected 81 cells, found 80");
    assert_eq!(format!("{}\r\n", "0".repeat(81)).parse(), Ok(Grid::EMPTY));
}
