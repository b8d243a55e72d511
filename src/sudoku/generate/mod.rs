//! New puzzles from a seed: any [`Shape`](super::Shape), with the level, symmetry or rating of your
//! choice, and [killers](Generator::killer).
//!
//! A [`Generator`] fills a grid at random, then *digs*: it visits the givens in random order and
//! removes each one that the others make redundant. Every puzzle has exactly one solution.
//!
//! ```
//! use quadrille::sudoku::generate::{Generator, Symmetry};
//! use quadrille::sudoku::logic::{Board, Rating};
//!
//! let week = Generator::new(2026)
//!     .symmetry(Symmetry::Rotational)
//!     .rating(Rating::from_tenths(26)..=Rating::from_tenths(44));
//! for day in week.grids(7) {
//!     let day = day?;
//!     let board = Board::new(&day.puzzle)?;
//!     println!("{} is rated {}", day.puzzle, board.rate());
//!     println!("To begin: {}", board.hint().unwrap());
//!     println!("Answer: {}", day.solution);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # What a seed promises
//!
//! The same seed, shape and options give the same puzzles in the same order, on every machine,
//! backend and number of threads. Asking for more only extends the list. A later release gives the
//! same puzzles too, unless its changelog says otherwise or one of these applies:
//!
//! - A rating or a technique is a filter on the puzzles that the seed would otherwise give. A
//!   release that corrects a rating may therefore keep different puzzles.
//! - Jigsaw regions with very few solutions are filled by the solver, whose choices may change.

mod attempt;
mod cages;
mod classic;
mod dig;
mod error;
mod fill;
mod generator;
mod impossible;
mod killer;
mod regions;
mod stream;
mod symmetry;
mod wanted;

pub use attempt::Generated;
pub use error::GenerateError;
pub use generator::Generator;
pub use symmetry::{ParseSymmetryError, Symmetry};
