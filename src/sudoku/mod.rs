//! Sudoku: solving, hints and ratings, counting, generating, reading and writing.
//!
//! A [`Puzzle`] has any [`Shape`] and may carry pencil marks and [`Rule`]s, such as the cages of a
//! killer. Start with [`Puzzle::solve`], [`Puzzle::count`] and [`Puzzle::solutions`], which choose the
//! best method; an [`AutoSolver`] adds threads, limits and batches. A [`Grid`] is a classic 9x9 grid,
//! and needs no allocation.
//!
//! | to | a `Grid` | a `Puzzle` |
//! |---|---|---|
//! | solve | [`Solver`] | [`Puzzle::solve`], [`AutoSolver`] |
//! | count solutions | [`census::completions`] | [`Puzzle::count`], [`AutoSolver`] |
//! | ask a setter's questions | | [`Puzzle::candidates`], [`Puzzle::redundant`], [`Puzzle::conflict`] |
//! | get hints and a level | [`logic::Board`] | [`logic::PuzzleBoard`] |
//! | play | | [`game::Game`] |
//! | generate | [`generate::Generator::grids`] | [`generate::Generator::puzzles`] |
//! | find duplicates | [`Grid::canonical`] | |
//! | read and write | `parse` and `to_string` | the modules `read` and `write` |
//! | draw as SVG or PDF | | the module `book` |
//!
//! A *house* is a set of cells that must hold each digit once: a row, a column or a box. A *given*
//! is a digit that the puzzle supplies, and a *candidate* one that a cell may still hold. Rows and
//! columns count from 0 in code, and from 1 in text such as `r1c1`.

#[cfg(feature = "puzzle")]
mod auto;
#[cfg(feature = "book")]
pub mod book;
#[cfg(feature = "puzzle")]
mod canonical;
#[cfg(feature = "puzzle")]
pub mod census;
#[cfg(feature = "puzzle")]
mod complete;
pub(crate) mod frame;
#[cfg(feature = "logic")]
pub mod game;
#[cfg(feature = "generate")]
pub mod generate;
mod grid;
#[cfg(feature = "logic")]
pub mod logic;
#[cfg(feature = "puzzle")]
pub mod matrix;
#[cfg(feature = "puzzle")]
mod model;
#[cfg(feature = "formats")]
pub mod read;
mod solver;
#[cfg(feature = "formats")]
mod symbols;
#[cfg(feature = "formats")]
pub mod write;

#[cfg(feature = "puzzle")]
pub use auto::{Approximation, AutoSolver, Clue, PuzzleSolutions};
pub use grid::*;
#[cfg(feature = "puzzle")]
pub use model::*;
pub use solver::{Backend, KernelStatistics, Repeat, SolveError, Solver};
