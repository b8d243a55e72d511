//! Quick ways to fill a nearly blank grid, or to show that its shape has no grid at all.
//!
//! Backtracking is bad at both on a large grid, because an early mistake shows only much later.

mod leftovers;
mod repair;

pub(super) use leftovers::has_no_grid;
pub(super) use repair::{local_search, moves_in_round};
