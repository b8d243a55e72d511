//! Puzzles of any shape, with their pencil marks and rules.

mod alphabet;
mod placement;
mod puzzle;
#[cfg(feature = "formats")]
pub(super) mod record;
pub(super) mod rules;
pub(super) mod shape;
#[cfg(feature = "serde")]
mod stored;
mod values;

pub use alphabet::Alphabet;
pub use placement::Placement;
pub use puzzle::{Puzzle, PuzzleError};
#[cfg(feature = "formats")]
pub use record::Record;
pub use rules::{Rule, RuleError};
pub use shape::{Shape, ShapeError};
pub use values::ValueSet;
