//! Exact cover by dancing links, and Sudoku on top of it.
//!
//! - [`fill_frame`] solves a 9x9 frame of characters in place, and [`fill`] a board of integers.
//! - [`cover`] solves and counts exact-cover problems of your own, with colours, multiplicities and
//!   costs. The [`guide`] teaches it from the start.
//! - [`sudoku`] solves and counts a [`Puzzle`](sudoku::Puzzle) of any shape by the best method. It
//!   also has the vectorised 9x9 solver, hints and ratings, a generator, and puzzle files.
//!
//! ```
//! use quadrille::sudoku::{Grid, Solver};
//!
//! let line = "...3..8..64.8...5.875.....15...7.2.6....9....2.9.8...54.....769.2...8.13..7..5...";
//! let grid: Grid = line.parse()?;
//! let solution = Solver::new().solve(&grid)?;
//! println!("{solution}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Work that can take long accepts [`Limits`], and reaching one is an outcome of its own, a [`Stop`].
//! Everything runs on the calling thread unless you ask for more with a `threads` method. No input
//! makes the library panic, and it never prints.
//!
//! # Features
//!
//! Each area of the crate is a feature, so that a program compiles only what it uses:
//!
//! ```toml
//! quadrille = { version = "0.2", default-features = false, features = ["std", "classic"] }
//! ```
//!
//! | feature | default | adds | needs |
//! |---|---|---|---|
//! | `classic` | yes | `fill_frame`, `fill`, and the 9x9 `sudoku::Grid` and `sudoku::Solver` | |
//! | `cover` | yes | `cover`: exact cover, and DLX text | |
//! | `tiling` | yes | `cover::tiling`: pieces on a board, from pictures | `cover` |
//! | `puzzle` | yes | `sudoku::Puzzle`: any shape and rules; counting; canonical form | `classic`, `cover` |
//! | `logic` | yes | `sudoku::logic` and `sudoku::game`: hints, ratings and play | `puzzle` |
//! | `generate` | yes | `sudoku::generate` | `logic` |
//! | `formats` | yes | `sudoku::read` and `sudoku::write`; exact cover as matrices and JSON | `std`, `puzzle` |
//! | `book` | yes | `sudoku::book`: pages of puzzles in SVG | `formats`, `logic` |
//! | `std` | yes | deadlines, and choosing vector instructions at run time | |
//! | `threads` | yes | several threads. Without it, a `threads` method has no effect | `std` |
//! | `serde` | no | `Serialize` and `Deserialize` for the data types | |
//! | `fpuzzles` | no | reading f-puzzles from links, as well as from JSON | `formats` |
//! | `pdf` | no | `Sheet::to_pdf` | `book` |
//! | `cli` | no | the programs `quadrille` and `sudokut` | all the others |
//!
//! Without `std` the crate needs only `alloc`. No feature changes an answer, the order of solutions
//! on one thread, or a count of steps.

#![no_std]
// Each area has a few internal items for the areas above it. A build with them all finds dead code.
#![cfg_attr(
    not(all(
        feature = "tiling",
        feature = "generate",
        feature = "book",
        feature = "threads"
    )),
    allow(dead_code, unused_imports, unused_macros)
)]

// For `vec!` and `format!`, which a crate without `std` does not have in scope.
#[macro_use]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod as_text;
#[cfg(feature = "cover")]
mod count;
#[cfg(feature = "formats")]
mod encoding;
#[cfg(feature = "cover")]
mod estimate;
#[cfg(feature = "formats")]
mod json;
mod limits;
#[cfg(feature = "cover")]
mod lines;
mod memory;
mod ones;
#[cfg(feature = "cover")]
mod random;
#[cfg(any(feature = "classic", feature = "cover"))]
mod small_links;
mod threads;

#[cfg(feature = "cover")]
pub mod cover;
#[cfg(all(any(doc, doctest), feature = "cover"))]
#[doc = include_str!("../docs/guide.md")]
pub mod guide {}
#[cfg(feature = "classic")]
pub mod sudoku;

#[cfg(feature = "cover")]
pub use count::{Count, ParseCountError};
#[cfg(feature = "formats")]
pub use encoding::{Encoding, UnknownEncoding};
#[cfg(feature = "cover")]
pub use estimate::Estimate;
pub use limits::{Cancel, Limits, Progress, Stop};
#[cfg(feature = "classic")]
pub use sudoku::frame::{
    FrameCell, FrameError, check_board, fill, fill_any, fill_board, fill_frame,
};
// For the programs of this crate.
#[doc(hidden)]
pub use threads::resolve as usable_threads;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
