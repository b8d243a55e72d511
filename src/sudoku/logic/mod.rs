//! Solving as a person does: hints, explanations, and ratings on the scale of Sudoku Explainer.
//!
//! A board is a puzzle with its pencil marks: a [`Board`] of a classic grid, or a [`PuzzleBoard`] of
//! any shape. Both are a [`BoardOf`], which has the methods. A [`Step`] is one deduction by one
//! [`Technique`]. The [`Rating`] of a classic puzzle is that of its hardest step, if the easiest step
//! is always taken, and a puzzle of any shape has a [`Level`]. A board that is allowed
//! [`Techniques::PLAYERS`] also gives hints such as the skyscraper, in the order in which players learn.
//!
//! Ratings run from 1.0 to 11.9. Most puzzles are rated in under a millisecond, and the hardest take
//! seconds: [`BoardOf::ceiling`] and [`BoardOf::limits`] bound the work.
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

// The parts, each of which uses only those before it:
//
// | part | holds |
// |---|---|
// | `steps`, `geometry`, `meter` | steps and their words; sets of classic cells; limits |
// | `basic` | the pencil marks of any shape, and singles, intersections, subsets and fish |
// | `rules` | the techniques for cages and other rules |
// | `classic` | the other techniques up to 7.5, and those of players |
// | `forcing` | the techniques past 7.5 |
// | `position`, `ladder`, `board` | what a board holds; the order of techniques; the public methods |
mod basic;
mod board;
mod classic;
mod forcing;
pub(crate) mod geometry;
mod ladder;
mod meter;
mod position;
mod rules;
mod steps;

pub(crate) use basic::Items;
pub use board::{Board, BoardOf, PuzzleBoard};
pub use meter::MaybeLimits;
pub(crate) use rules::KillerGrader;
pub use steps::{Candidate, Cause, Difficulty, Inference, Level, Rating, Statement, Step};
pub use steps::{ParseLevelError, ParseRatingError, ParseTechniqueError, Technique, Techniques};
