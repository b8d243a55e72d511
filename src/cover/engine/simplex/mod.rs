//! The dual simplex method, which finds the prices that give the best bound on a solution's cost.
//!
//! ```text
//! A basis is one variable for each row, and the prices make their reduced costs zero.
//! Every other variable rests on a bound: the lower if its reduced cost is positive, else the upper.
//! The rows then fix the values of the basic ones.
//!
//! while some basic variable lies outside its bounds:
//!     let the worst one leave the basis, for the bound that it breaks
//!     move the prices in the direction that this opens, for as long as the bound rises
//!     let the variable whose reduced cost has then come to zero enter
//! ```
//!
//! Every variable has two bounds, so any basis will do as a start, that of another subproblem too,
//! and the prices give a bound at every step. The leaving row is chosen by steepest edge (Forrest
//! and Goldfarb, 1992), and the entering variable with long steps and Harris's tolerance (see
//! Koberstein, *The Dual Simplex Method*, 2005).
//!
//! All of this is in floating point, and is only advice: [`Relaxation::bound`] is exact.
//!
//! The method is our own because a search needs it to stop after a count of work and not by the clock, to
//! change many bounds at once, and to give prices that prove a node infeasible. The `microlp` crate (0.9)
//! offers none of these. Nothing here checks for memory: each turn of a search first checks that there is
//! room for [`Footprint::RELAXATION`](crate::cover::model::Footprint::RELAXATION).

mod elimination;
mod inverse;
mod load;
mod method;
mod node;
mod pivot;
mod relaxation;
#[cfg(test)]
mod tests;
mod vector;

pub(crate) use self::method::{Outcome, Simplex};
pub(crate) use self::node::{POINT, PricedNode, Prices, RowId, SolvedNode};
pub(crate) use self::relaxation::{Cut, LARGEST_COEFFICIENT, Relaxation, RowKind};
