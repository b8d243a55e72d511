//! Exact cover, the Sudoku matrix and `fill_frame`.

#[path = "../common/mod.rs"]
mod common;

mod agreement;
mod allocation;
mod building;
mod checks;
#[cfg(feature = "cli")]
mod command;
mod cuts;
#[cfg(feature = "formats")]
mod format;
mod frames;
mod hard;
#[cfg(feature = "cli")]
mod inputs;
mod mixing;
mod model;
mod problems;
mod puzzles;
#[cfg(feature = "cli")]
mod questions;
mod quick;
mod random;
mod searching;
mod stages;
mod strategies;
mod structure;
#[cfg(feature = "cli")]
mod suite;
mod symmetry;
#[cfg(feature = "cli")]
mod tiling;
mod work;
