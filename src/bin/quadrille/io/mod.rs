//! Reading and printing. A command answers puzzles through a [`pipeline::Pipeline`], and prints
//! only through [`output`].

pub mod answers;
mod batches;
mod drawing;
mod fonts;
pub mod input;
#[cfg(unix)]
pub mod interrupt;
mod order;
pub mod output;
pub mod pipeline;
pub mod printer;
pub mod progress;
pub mod watchdog;
