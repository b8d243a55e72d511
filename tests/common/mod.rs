//! Helpers for every test binary.

#![allow(dead_code, reason = "each test binary uses some of them")]

#[cfg(feature = "logic")]
pub mod plain_logic;
pub mod plain_rules;

use std::path::PathBuf;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};
use quadrille::sudoku::Grid;

/// Runs `cases` cases from a fixed seed, unless `PROPTEST_RNG_SEED` names another.
pub fn seeded(cases: u32) -> ProptestConfig {
    let mut config = ProptestConfig::with_cases(cases);
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(81);
    }
    config.failure_persistence = None;
    config
}

/// A path in the public corpora. Tests that use it are `#[ignore]`d, as a fresh clone has none.
pub fn corpus_path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "..", "shared", name]
        .iter()
        .collect()
}

/// The lines of a corpus file, without comments and empty lines.
pub fn corpus_lines(name: &str) -> Vec<String> {
    let path = corpus_path(name);
    let text = std::fs::read_to_string(&path).unwrap_or_else(|e| panic!("{}: {e}", path.display()));
    let lines = text
        .lines()
        .filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    lines.map(String::from).collect()
}

/// A rearrangement and relabelling that takes valid grids to valid grids.
#[derive(Clone, Debug)]
pub struct Symmetry {
    rows: Vec<usize>,
    columns: Vec<usize>,
    transpose: bool,
    labels: Vec<u8>,
}

impl Symmetry {
    pub fn apply(&self, grid: &Grid) -> Grid {
        let values = std::array::from_fn(|cell| {
            let (row, column) = (self.rows[cell / 9], self.columns[cell % 9]);
            let source = if self.transpose {
                column * 9 + row
            } else {
                row * 9 + column
            };
            match grid.values()[source] {
                0 => 0,
                value => self.labels[usize::from(value) - 1],
            }
        });
        Grid::try_from(values).unwrap()
    }
}

pub fn symmetry() -> impl Strategy<Value = Symmetry> {
    let three = || Just(vec![0, 1, 2]).prop_shuffle();
    let lines = move || {
        (three(), [three(), three(), three()]).prop_map(|(bands, within)| {
            (0..9)
                .map(|line| bands[line / 3] * 3 + within[line / 3][line % 3])
                .collect()
        })
    };
    let labels = Just((1..=9).collect::<Vec<u8>>()).prop_shuffle();
    (lines(), lines(), any::<bool>(), labels).prop_map(|(rows, columns, transpose, labels)| {
        Symmetry {
            rows,
            columns,
            transpose,
            labels,
        }
    })
}

/// `count` grids from a file in `tests/puzzles`: its own, then fixed rearrangements of them.
pub fn sample(name: &str, count: usize) -> Vec<Grid> {
    let path = format!("{}/tests/puzzles/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let grids: Vec<Grid> = lines.map(|line| line.parse().unwrap()).collect();
    let (mut runner, symmetry) = (TestRunner::deterministic(), symmetry());
    let turned = grids.iter().cycle().map(|grid| {
        symmetry
            .new_tree(&mut runner)
            .unwrap()
            .current()
            .apply(grid)
    });
    grids.iter().copied().chain(turned).take(count).collect()
}
