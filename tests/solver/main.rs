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
mod variant_work;
mod work;

use quadrille::cover::Engine;
use quadrille::sudoku::{AutoSolver, Backend, Grid, Solver};

fn solvers() -> impl Iterator<Item = Solver> {
    Backend::available().map(|backend| Solver::with_backend(backend).unwrap())
}

/// The solver that `fill_frame` uses, on each backend: the small links, with the rounds looking ahead.
fn solvers_on_links() -> impl Iterator<Item = AutoSolver> {
    let solvers = Backend::available().filter_map(AutoSolver::with_backend);
    solvers.map(|solver| solver.engine(Engine::Links))
}

/// Whether `solution` is a full, valid grid that keeps every given of `puzzle`.
fn completes(puzzle: &Grid, solution: &Grid) -> bool {
    let kept = puzzle
        .givens()
        .all(|(cell, digit)| solution.get(cell) == Some(digit));
    kept && solution.given_count() == 81 && solution.clash().is_none()
}
