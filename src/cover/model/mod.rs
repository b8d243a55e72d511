//! What a problem is: the user's values above, and a matrix of typed indices below.

mod allowance;
mod builder;
mod copies;
mod coverage;
mod footprint;
mod index;
mod lists;
mod matrix;
mod order;
mod palette;
mod partition;
mod problem;
mod subproblem;
mod supports;
#[cfg(test)]
pub(super) mod testing;

pub use builder::{BuildError, Builder, UnknownOption};
pub use index::OptionId;
pub use problem::{Problem, Solution};

pub(crate) use allowance::{Allowance, Retry};
pub(crate) use copies::earlier_copies;
pub(crate) use coverage::Coverage;
pub(crate) use footprint::Footprint;
pub(crate) use index::{Colour, Id, IdSet, IdVec, ItemId, id_type, refill, reserve};
pub(crate) use lists::{Lists, ranked};
pub(crate) use matrix::{Columns, Entry, Item, MAX_SIZE, Matrix};
pub(crate) use order::{BreadthFirst, ItemOrder};
pub(crate) use palette::Palette;
pub(crate) use partition::Partition;
pub(crate) use subproblem::{Branch, Subproblem};
pub(crate) use supports::Supports;
