//! The one place that decides which methods a puzzle may be given to.

use crate::cover::Engine;
use crate::sudoku::{Candidates, Grid, Puzzle};

/// A puzzle in the form that its fastest method takes.
pub(super) enum Method {
    /// Classic givens, for the vector kernels and the census.
    Grid(Grid),
    /// Classic pencil marks, for the single vector kernel.
    Candidates(Candidates),
    /// Anything, as an exact-cover problem.
    Cover,
}

impl Method {
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let classic = match puzzle.marks() {
            _ if !puzzle.rules().is_empty() => None,
            None => puzzle.to_grid().map(Self::Grid),
            Some(_) => puzzle.to_candidates().map(Self::Candidates),
        };
        classic.unwrap_or(Self::Cover)
    }
}

/// Whether the census may count `puzzle` as all the grids of its shape.
pub(super) fn is_blank(puzzle: &Puzzle, engine: Engine) -> bool {
    let has_givens = puzzle.values().iter().any(|&value| value != 0);
    !has_givens && puzzle.marks().is_none() && !needs_cover(puzzle, engine)
}

/// Whether the census and the local search are ruled out, whatever the shape. They know of houses,
/// givens and pencil marks alone.
pub(super) fn needs_cover(puzzle: &Puzzle, engine: Engine) -> bool {
    engine != Engine::Auto || !puzzle.rules().is_empty()
}
