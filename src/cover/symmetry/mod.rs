//! The symmetries of a problem, found from its matrix alone.
//!
//! A *symmetry* permutes the options, the items and each item's colours, so that the matrix stays the
//! same. It keeps the bounds of each item and a *label* on each option, such as its cost. So it takes
//! solutions to solutions. Two symmetries count as one if they move the options alike, and options that
//! are copies of one another keep their order.
//!
//! | file | does |
//! |---|---|
//! | [`graph`] | colour refinement, and the check that a permutation is a symmetry |
//! | [`group`] | the search for generators |
//! | [`branching`] | cuts a problem into cases, of which each stands for several |
//!
//! `search/methods/cases.rs` counts those cases, and `questions/distinct` lists one solution
//! from each class.

mod branching;
mod graph;
mod group;

pub(super) use self::branching::{Case, WHOLE_CASE, break_symmetry, remainder};
pub(super) use self::group::Group;
