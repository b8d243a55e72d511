use proptest::prelude::*;
use quadrille::sudoku::census::{Census, completions, completions_by_tables};
use quadrille::sudoku::{Cell, Digit, Grid, Solver};
use quadrille::{Cancel, Count, Limits, Progress, Stop};

use crate::common::{corpus_lines, seeded, symmetry};
use crate::{ALL_GRIDS, HARD, SPARSE, grid};

/// Some `givens` of a random solution: anywhere, or in as few digits, rows or boxes as can be.
fn sparse(givens: std::ops::Range<usize>) -> impl Strategy<Value = Grid> {
    let cells = Just(Vec::from_iter(Cell::all())).prop_shuffle();
    (cells, givens, 0..7, symmetry()).prop_map(|(mut cells, givens, bunching, symmetry)| {
        let mut seed = Grid::EMPTY;
        for (&cell, digit) in cells.iter().rev().zip(Digit::all().take(4)) {
            seed.set(cell, Some(digit));
        }
        let mut grid = Solver::new().solve_any(&seed).unwrap();
        cells.sort_by_key(|&cell| match bunching {
            0 => grid.values()[cell.index()].into(),
            1 => cell.row() / 3,
            2 => cell.row().min(cell.column()),
            3 => cell.row().max(cell.column()) / 3,
            _ => 0,
        });
        cells[givens..]
            .iter()
            .for_each(|&cell| grid.set(cell, None));
        symmetry.apply(&grid)
    })
}

/// The completions of `grid`, summed over the digits in its `nth` blank.
fn sum_over_candidates(grid: &Grid, nth: usize) -> Count {
    let mut blanks = Cell::all().filter(|&cell| grid.get(cell).is_none());
    let cell = blanks.nth(nth).unwrap();
    let with = |digit| {
        let mut grid = *grid;
        grid.set(cell, Some(digit));
        completions(&grid)
    };
    Digit::all().map(with).sum()
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_count_is_the_sum_over_the_candidates_of_a_cell(grid in sparse(16..21), nth in 0..60_usize) {
        prop_assert_eq!(completions(&grid), sum_over_candidates(&grid, nth));
    }

    #[test]
    #[ignore = "slow"]
    fn so_is_the_count_of_a_very_sparse_grid(grid in sparse(10..15), nth in 0..60_usize) {
        prop_assert_eq!(completions(&grid), sum_over_candidates(&grid, nth));
    }

    #[test]
    fn symmetry_and_threads_change_nothing(grid in sparse(16..19), symmetry in symmetry()) {
        let threaded = Census::new().threads(3).completions(&symmetry.apply(&grid));
        prop_assert_eq!(threaded, Ok(completions(&grid)));
    }

    #[test]
    fn a_full_band_or_stack_may_be_anywhere(symmetry in symmetry()) {
        let band = symmetry.apply(&grid("123456789456789123789123456"));
        prop_assert_eq!(completions(&band), 7_802_998_272);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    /// Most of these grids would be enumerated. Now and then one has a wrong digit.
    #[test]
    fn band_tables_agree_with_enumeration_on_every_backend(
        mut grid in sparse(22..45),
        stray in 0..30_u8,
    ) {
        const MOST: u64 = 200_000;
        let (first, _) = grid.givens().next().unwrap();
        grid.set(first, Digit::new(stray).or(grid.get(first)));
        let enumerated = Solver::new().count_up_to(&grid, MOST)?;
        for count in completions_by_tables(&grid) {
            prop_assert_eq!(count.min(MOST.into()), enumerated.into());
        }
    }
}

#[test]
fn the_count_agrees_with_enumeration_on_either_side_of_the_switch() {
    let mut grid = grid(SPARSE);
    let solution = Solver::new().solve_any(&grid).unwrap();
    for (cell, digit) in solution.givens().step_by(7) {
        grid.set(cell, Some(digit));
        let enumerated = Solver::new().count_up_to(&grid, 500_000).unwrap();
        let counted = completions(&grid).to_u64().unwrap();
        assert_eq!(counted.min(500_000), enumerated, "{grid}");
    }
}

#[test]
#[ignore = "slow"]
fn givens_that_only_name_digits_divide_the_total() {
    let shares = [("", 1), ("....7", 9), ("1.2", 72), ("123456789", 362_880)];
    for (start, share) in shares {
        assert_eq!(completions(&grid(start)), Count::from(ALL_GRIDS / share));
    }
    let mut one_digit = Grid::EMPTY;
    for row in 0..9 {
        one_digit.set(
            Cell::new(row, row % 3 * 3 + row / 3).unwrap(),
            Digit::new(5),
        );
    }
    assert_eq!(completions(&one_digit), Count::from(ALL_GRIDS / 46_656));
}

#[test]
fn a_grid_that_cannot_be_completed_has_no_completions() {
    for start in ["11", "1........1", "1.........1", "12345678.........9"] {
        assert_eq!(completions(&grid(start)), 0, "{start}");
    }
}

#[test]
fn a_ceiling_is_met_exactly() {
    let up_to = |line, most| Census::new().completions_up_to(&grid(line), most).unwrap();
    for most in [0, 1, 1000, 14_501_270, 14_501_271, 14_501_272, u64::MAX] {
        assert_eq!(up_to(SPARSE, most), most.min(14_501_271));
    }
    assert_eq!(up_to(HARD, 1 << 32), 1 << 32);
}

#[test]
fn a_limit_leaves_a_lower_bound() {
    let progress = Progress::new();
    let census = Census::new().limits(Limits::new().steps(30_000).progress(&progress));
    let unfinished = census.completions(&grid(SPARSE)).unwrap_err();
    assert_eq!(unfinished.stop, Stop::Steps);
    assert!((1_000_000..14_501_271).contains(&unfinished.at_least.to_u64().unwrap()));
    assert!((0.1..1.0).contains(&progress.fraction()));

    let cancel = Cancel::new();
    cancel.cancel();
    let census = Census::new().limits(Limits::new().cancel(&cancel));
    // The second grid has so few completions that they would be enumerated.
    for grid in [grid(HARD), Solver::new().solve_any(&Grid::EMPTY).unwrap()] {
        assert_eq!(census.completions(&grid).unwrap_err().stop, Stop::Cancelled);
        assert_eq!(
            census.estimate_completions(&grid, 9, 0),
            Err(Stop::Cancelled)
        );
    }
}

#[test]
fn an_estimate_is_exact_if_that_is_quick_and_close_if_not() {
    let estimate = |start, seed| {
        Census::new()
            .estimate_completions(&grid(start), 12, seed)
            .unwrap()
    };
    let exact = estimate(SPARSE, 0);
    assert_eq!((exact.mean, exact.standard_error), (14_501_271.0, 0.0));

    let sampled = estimate("1..2..3", 1);
    let truth = (ALL_GRIDS / 504) as f64;
    assert!((sampled.mean - truth).abs() < 4.0 * sampled.standard_error);
    assert!(sampled.standard_error < truth / 20.0);
    assert_eq!(sampled, estimate("1..2..3", 1));
}

#[test]
#[ignore = "reads the corpora"]
fn the_published_counts_are_reproduced() {
    let rows = ["counts/sparse-grids.txt", "counts/bands-44.txt"].map(corpus_lines);
    assert_eq!(rows[1].len(), 44);
    for row in rows.concat() {
        let words: Vec<&str> = row.split_whitespace().collect();
        let &[line, count] = words.last_chunk().unwrap();
        assert_eq!(completions(&grid(line)).to_string(), count, "{line}");
    }
}
