//! The way from the input to the answers, for the commands that read or print Sudoku puzzles.
//!
//! The [`pipeline`] cuts the [`input`] into [`batches`] and deals them out to threads. A command
//! adds to the [`answers`] of its batch, which are printed in the [`order`] of the input.

mod answers;
mod batches;
mod input;
mod order;
mod pipeline;
mod printer;

pub use answers::Answers;
pub use batches::{Grids, record};
pub use input::{InputArgs, spells_puzzle};
pub use pipeline::each_batch;
pub use printer::{Printer, Which};
