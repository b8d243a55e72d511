//! The data that the rest works on: cells, digits, grids, shapes, rules and puzzles.

mod alphabet;
mod candidates;
mod cell;
mod digit;
pub(super) mod grid;
mod puzzle;
#[cfg(feature = "formats")]
mod record;
pub(super) mod rules;
#[cfg(feature = "serde")]
mod serialize;
pub(super) mod shape;
#[cfg(feature = "serde")]
mod stored;
mod values;

pub use alphabet::Alphabet;
pub use candidates::Candidates;
pub use cell::{Cell, House};
pub use digit::{Digit, DigitSet};
pub use grid::{Clash, Grid, ParseGridError};
pub use puzzle::{Puzzle, PuzzleError};
#[cfg(feature = "formats")]
pub use record::Record;
pub use rules::{Rule, RuleError};
pub use shape::{Shape, ShapeError};
pub use values::ValueSet;
