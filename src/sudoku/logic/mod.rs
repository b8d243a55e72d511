//! Solving as a person does: hints, explanations, and ratings on the scale of Sudoku Explainer.
//!
//! A [`Board`] is a classic 9x9 grid with its pencil marks. A [`Step`] is one deduction by one
//! [`Technique`]. Always taking the easiest step gives a [`Path`], and the [`Rating`] of a puzzle is
//! that of the hardest step on it. A board that is allowed [`Techniques::PLAYERS`] also gives hints
//! such as the skyscraper, in the order in which players learn them.
//!
//! Ratings run from 1.0 to 11.9. Most puzzles are rated in under a millisecond, and the hardest take
//! seconds: [`Board::ceiling`] and [`Board::within`] bound the work.
//!
//! A [`PuzzleBoard`] has any shape, and the techniques up to subsets and fish. Both boards give a
//! puzzle the same [`Level`].
//!
//! ```
//! use quadrille::sudoku::logic::Board;
//!
//! let grid = "...1..754.45..........65...1....698.5.......2.798....6...57..........23.387..1...";
//! let board = Board::new(&grid.parse()?)?;
//! let hint = board.hint().unwrap();
//! assert_eq!(hint.to_string(), "Hidden single: in box 2, 4 fits only in r3c4; place 4 in r3c4.");
//! assert_eq!(board.rate().to_string(), "2.6 pointing");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod candidate;
mod difficulty;
mod find;
mod forcing;
pub(crate) mod geometry;
mod inference;
mod ladder;
mod level;
mod limited;
mod marks;
mod meter;
mod names;
mod outline;
mod players;
mod rating;
mod sentence;
#[cfg(feature = "serde")]
mod serialize;
mod shaped;
mod step;
mod technique;
mod walk;

pub use board::{Board, Path};
pub use candidate::{Candidate, Statement};
pub use difficulty::Difficulty;
pub use inference::{Cause, Inference};
pub use level::{Level, ParseLevelError};
pub use limited::LimitedBoard;
pub use names::ParseTechniqueError;
pub use rating::{ParseRatingError, Rating};
pub(crate) use shaped::{Items, KillerGrader};
pub use shaped::{PuzzleBoard, PuzzleStep};
pub use step::Step;
pub use technique::{Technique, Techniques};
