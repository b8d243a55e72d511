//! What a generator makes.

use alloc::vec::Vec;

use crate::sudoku::{Grid, Puzzle, Shape};

/// A puzzle and its one solution, as [`Grid`]s or as [`Puzzle`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Generated<T> {
    /// The givens.
    pub puzzle: T,
    /// The full grid.
    pub solution: T,
}

/// The result of one attempt, which starts from a random full grid of its own.
#[derive(Clone, Debug)]
pub(super) enum Attempt {
    /// It made a puzzle of the kind that was asked for.
    Hit(Generated<Puzzle>),
    /// It did not. `cost` estimates the work that was wasted, where digging one minimal classic
    /// puzzle costs 1.
    Miss { cost: u64 },
}

pub(super) fn grid(values: &[u8]) -> Grid {
    Grid(values.try_into().expect("a classic grid has 81 values"))
}

pub(super) fn puzzle(shape: &Shape, values: Vec<u8>) -> Puzzle {
    Puzzle::new(shape.clone(), values).expect("the values were made for the shape")
}
