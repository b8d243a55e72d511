//! Dynamic programming along a decomposition, for problems of small width.
//!
//! A search meets the same subproblem over and over. This meets each only once. For every node of a
//! [`Decomposition`] it makes a *table*, with a row for each *state*: a way in which the options below
//! the node can leave its open items. For dominoes on a board that is swept cell by cell, a state says
//! which cells just ahead of the frontier are already covered.
//!
//! ```text
//! for each node, children first:
//!     a leaf has a row for each of its options, and one for taking none
//!     a join has an *edge* for each pair of its children's rows that fit together:
//!         check the items that have no option left outside, and forget them
//!         add the edge to the row of the state that remains
//! ```
//!
//! A count needs only a number for each row. Every other question is answered from the edges, which
//! make up a [`Circuit`]. The tables hold only states that occur, so the width gives a bound on the
//! cost that is often far too high. The forecast is therefore corrected by the tables made so far.

mod circuit;
mod forecast;
mod join;
mod partners;
mod pass;
mod table;
mod turns;
mod walk;

pub(super) use self::circuit::Circuit;
pub(super) use self::pass::{Finding, Wanted};
pub(super) use self::turns::{Dynamic, Prospect};
pub(super) use self::walk::Walk;
