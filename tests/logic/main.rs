//! The logical solver, its three commands, and `sudokut`.

#[path = "../common/mod.rs"]
mod common;

mod board;
mod classic;
#[cfg(feature = "cli")]
mod commands;
mod completeness;
mod hodoku;
mod instances;
mod players;
mod puzzles;
mod ratings;
mod replay;
mod rules;
mod shapes;
mod soundness;
#[cfg(feature = "cli")]
mod sudokut;
#[cfg(feature = "cli")]
mod transcripts;
mod trees;
