//! The vector kernels, on every backend that this processor has, and the choice among all methods.

#[path = "../common/mod.rs"]
mod common;

mod agreement;
mod auto;
mod corpora;
mod errors;
mod limits;
mod questions;
mod rules;
#[cfg(feature = "serde")]
mod serde;
mod work;

use quadrille::sudoku::{Backend, Grid, Solver};

fn solvers() -> impl Iterator<Item = Solver> {
    Backend::available().map(|backend| Solver::with_backend(backend).unwrap())
}

/// Whether `solution` is a full, valid grid that keeps every given of `puzzle`.
fn completes(puzzle: &Grid, solution: &Grid) -> bool {
    let kept = puzzle
        .givens()
        .all(|(cell, digit)| solution.get(cell) == Some(digit));
    kept && solution.given_count() == 81 && solution.clash().is_none()
}
