//! The canonical form, and disguises.

use std::collections::HashSet;

use proptest::prelude::*;
use quadrille::sudoku::generate::Generator;
use quadrille::sudoku::{Grid, Solver};

use crate::common::{seeded, symmetry};

/// The least of all 3,359,232 arrangements, each labelled in order of appearance.
fn brute_force(grid: &Grid) -> Grid {
    const ORDERS: [[usize; 3]; 6] = [
        [0, 1, 2],
        [0, 2, 1],
        [1, 0, 2],
        [1, 2, 0],
        [2, 0, 1],
        [2, 1, 0],
    ];
    let order = |nth: usize| -> [usize; 9] {
        let within = |band: usize| ORDERS[nth / [6, 36, 216][band] % 6];
        std::array::from_fn(|line| 3 * ORDERS[nth % 6][line / 3] + within(line / 3)[line % 3])
    };
    let (orders, mut least) = (Vec::from_iter((0..1296).map(order)), [9; 81]);
    for (down, across) in [(9, 1), (1, 9)] {
        for (rows, columns) in orders
            .iter()
            .flat_map(|rows| orders.iter().map(move |columns| (rows, columns)))
        {
            let (mut labels, mut used, mut is_less) = ([0; 10], 0, false);
            for (cell, least) in least.iter_mut().enumerate() {
                let value =
                    usize::from(grid.values()[rows[cell / 9] * down + columns[cell % 9] * across]);
                if value != 0 && labels[value] == 0 {
                    used += 1;
                    labels[value] = used;
                }
                if !is_less && labels[value] > *least {
                    break;
                }
                is_less |= labels[value] < *least;
                *least = labels[value];
            }
        }
    }
    least.try_into().unwrap()
}

/// A minimal puzzle, its solution, or any part of that.
fn grids() -> impl Strategy<Value = Grid> {
    let cells = Just(Vec::from_iter(0..81)).prop_shuffle();
    (any::<u64>(), 0..4, cells, 0..81_usize).prop_map(|(seed, kind, cells, blanks)| {
        let made = Generator::new(seed).grid().unwrap();
        let mut part = *made.solution.values();
        cells[..blanks]
            .iter()
            .for_each(|&cell: &usize| part[cell] = 0);
        match kind {
            0 => made.puzzle,
            1 => made.solution,
            _ => part.try_into().unwrap(),
        }
    })
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn it_is_the_least_of_all_arrangements(grid in grids()) {
        prop_assert_eq!(grid.canonical(), Ok(brute_force(&grid)));
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn equivalent_grids_get_one_form(grid in grids(), symmetry in symmetry(), seed: u64) {
        let least = grid.canonical().unwrap();
        prop_assert!(least <= grid);
        prop_assert_eq!(symmetry.apply(&grid).canonical(), Ok(least));
        prop_assert_eq!(grid.disguise(seed).canonical(), Ok(least));
    }
}

#[test]
fn grids_with_many_ties_are_no_exception() {
    let shifted = |cell: usize| ((cell % 9 + cell / 9 * 3 + cell / 27) % 9 + 1) as u8;
    let keeps: [fn(usize) -> bool; 5] = [
        |_| true,
        |cell| cell > 0,
        |cell| cell < 27,
        |cell| cell % 10 == 0,
        |cell| cell == 40,
    ];
    for keep in keeps {
        let grid = Grid::try_from(std::array::from_fn(|cell| {
            shifted(cell) * u8::from(keep(cell))
        }))
        .unwrap();
        assert_eq!(grid.disguise(1).canonical(), Ok(brute_force(&grid)));
    }
    assert_eq!(Grid::EMPTY.canonical(), Ok(Grid::EMPTY));
}

#[test]
fn a_clash_in_any_house_is_an_error() {
    for other in [8, 72, 20] {
        let grid = Grid::try_from(std::array::from_fn(|cell| {
            u8::from(cell == 0 || cell == other)
        }))
        .unwrap();
        assert_eq!(grid.canonical(), Err(grid.clash().unwrap()));
    }
}

#[test]
fn a_disguise_depends_on_the_seed_alone() {
    let made = Generator::new(1).grid().unwrap();
    let disguises = HashSet::<Grid>::from_iter((0..100).map(|seed| made.puzzle.disguise(seed)));
    assert_eq!(disguises.len(), 100);
    assert_eq!(
        Solver::new().solve(&made.puzzle.disguise(5)),
        Ok(made.solution.disguise(5))
    );
    assert_eq!(
        made.puzzle.disguise(5).to_string(),
        "..13..........9.5.8.9...1.7......3.1....52......67..8.58..2.9...1......4....98..3"
    );
}

#[cfg(feature = "cli")]
#[test]
fn the_command_answers_each_record() {
    use snapbox::cmd::{Command, cargo_bin};

    let run = |arguments: &[&str], input: &str| {
        Command::new(cargo_bin!("quadrille"))
            .arg("canonical")
            .args(arguments)
            .stdin(input)
            .assert()
    };
    let puzzle = Generator::new(1).grid().unwrap().puzzle;
    let disguised = run(&["--disguise", "1"], &format!("{puzzle}\n{puzzle}\n")).success();
    let disguised = str::from_utf8(&disguised.get_output().stdout).unwrap();
    assert_ne!(disguised[..81], disguised[82..163]);
    let least = puzzle.canonical().unwrap();
    run(
        &[],
        &format!("{disguised}{:.<81}\n1234............ shape=2x2\n", "11"),
    )
    .code(1)
    .stdout_eq(format!("{least}\n{least}\ninvalid\nunsupported\n"))
    .stderr_eq("[..]line 3[..]row 1[..]\n[..]line 4[..]classic[..]\n");
}
