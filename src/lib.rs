//! Exact cover by dancing links, and Sudoku on top of it.
//!
//! - [`fill_frame`] solves a 9x9 frame of characters in place, and [`fill`] a board of integers.
//! - [`cover`] solves and counts exact-cover problems of your own, with colours and multiplicities.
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
//! | feature | default | adds |
//! |---|---|---|
//! | `std` | yes | threads, deadlines, and choosing vector instructions at run time |
//! | `formats` | yes | `sudoku::read` and `sudoku::write` |
//! | `serde` | no | `Serialize` and `Deserialize` for the data types |
//! | `fpuzzles` | no | reading f-puzzles from links, as well as from JSON |
//! | `pdf` | no | `Sheet::to_pdf`, for books of puzzles |
//! | `cli` | no | the programs `quadrille` and `sudokut` |
//!
//! Without `std` the crate needs only `alloc`.

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

#[cfg(feature = "serde")]
mod as_text;
mod count;
#[cfg(feature = "formats")]
mod encoding;
mod estimate;
mod limits;
mod memory;
mod ones;
mod random;
mod small_links;
mod threads;

pub mod cover;
pub mod sudoku;

pub use count::{Count, ParseCountError};
#[cfg(feature = "formats")]
pub use encoding::{Decoded, Encoding, UnknownEncoding};
pub use estimate::Estimate;
pub use limits::{Cancel, Limits, Progress, Stop};
// For the programs of this crate.
pub use sudoku::frame::{FrameCell, FrameError, fill, fill_any, fill_board, fill_frame};
#[doc(hidden)]
pub use threads::resolve as usable_threads;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
