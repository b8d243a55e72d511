//! The classic 9x9 grid, with its cells, digits and pencil marks.

mod candidates;
mod cell;
mod digit;
mod givens;
#[cfg(feature = "serde")]
mod serialize;

pub use candidates::Candidates;
pub use cell::{Cell, House};
pub use digit::{Digit, DigitSet};
pub(super) use givens::first_above_nine;
pub use givens::{Clash, Grid, ParseGridError};
