use std::collections::HashSet;

use quadrille::sudoku::generate::Generator;
use quadrille::sudoku::{Backend, Grid, SolveError, Solver};

use crate::puzzles;

fn solutions(seed: u64, count: u64) -> impl Iterator<Item = Grid> {
    Generator::new(seed)
        .grids(count)
        .map(|made| made.unwrap().solution)
}

/// The rectangles of four cells in which two digits could swap, within bands and within stacks.
/// No relabelling or shuffling of lines changes their total.
fn rectangles(grid: &Grid) -> [usize; 2] {
    let at = |row: usize, column: usize| grid.values()[row * 9 + column];
    let pairs = || (0..9).flat_map(|second| (0..second).map(move |first| (first, second)));
    let mut counts = [0; 2];
    for (top, bottom) in pairs() {
        for (left, right) in pairs() {
            if at(top, left) == at(bottom, right) && at(top, right) == at(bottom, left) {
                counts[0] += usize::from(top / 3 == bottom / 3);
                counts[1] += usize::from(left / 3 == right / 3);
            }
        }
    }
    counts
}

#[test]
fn a_long_run_is_unique_and_minimal() {
    let mut solver = Solver::new();
    for made in Generator::new(7).grids(5000).map(Result::unwrap) {
        assert_eq!(solver.solve(&made.puzzle), Ok(made.solution));
        for (cell, _) in made.puzzle.givens() {
            let mut without = made.puzzle;
            without.set(cell, None);
            assert_eq!(solver.solve(&without), Err(SolveError::MultipleSolutions));
        }
    }
}

#[test]
fn every_backend_digs_the_same_puzzles() {
    // There must be enough puzzles for their searches to go through the SIMD lanes.
    let mut generator = Generator::new(7);
    let expected = puzzles(&generator, 400);
    for backend in Backend::available() {
        generator.backend = Some(backend);
        assert_eq!(puzzles(&generator, 400), expected, "{backend}");
    }
}

#[test]
fn grids_have_as_many_rectangles_as_uniform_ones_nearly() {
    // Exchanging digits along chains at random, which favours no grid, leads to a mean of 11.5.
    let counts: Vec<_> = solutions(1, 4000).map(|grid| rectangles(&grid)).collect();
    for direction in 0..2 {
        let mean = counts.iter().map(|count| count[direction]).sum::<usize>() as f64 / 4000.0;
        assert!((5.3..6.0).contains(&mean), "{mean}");
    }
    let totals: HashSet<_> = counts
        .iter()
        .map(|[bands, stacks]| bands + stacks)
        .collect();
    assert!((4..=20).all(|total| totals.contains(&total)));
}

#[test]
fn no_cell_or_digit_is_favoured() {
    let mut given = [[0_u32; 9]; 81];
    for puzzle in puzzles(&Generator::new(2), 10_000) {
        for (cell, digit) in puzzle.givens() {
            given[cell.index()][usize::from(digit.get() - 1)] += 1;
        }
    }
    // The mean is 335, and the standard deviation 18.
    assert!(
        given
            .as_flattened()
            .iter()
            .all(|count| (255..415).contains(count))
    );
}

#[test]
fn neighbouring_seeds_share_no_grid() {
    let grids: HashSet<_> = (0..100).flat_map(|seed| solutions(seed, 20)).collect();
    assert_eq!(grids.len(), 2000);
}

#[test]
#[ignore = "slow"]
fn a_million_have_no_repeat() {
    let run = Generator::new(1).threads(0).grids(1_000_000);
    let (puzzles, grids): (HashSet<_>, HashSet<_>) = run
        .map(Result::unwrap)
        .map(|made| (made.puzzle, made.solution))
        .unzip();
    assert_eq!((puzzles.len(), grids.len()), (1_000_000, 1_000_000));
}
