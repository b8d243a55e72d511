//! Reading and printing. A command answers puzzles through a [`pipeline::Pipeline`], and prints
//! only through [`output`].

pub mod answers;
pub mod input;
pub mod interrupt;
pub mod output;
pub mod pipeline;
pub mod printer;
pub mod progress;
