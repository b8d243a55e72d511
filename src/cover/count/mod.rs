//! What lets a count skip most of its solutions: subproblems that recur, and independent factors.

mod factors;
mod memo;
mod small_count;
mod store;

pub(super) use factors::Factors;
pub(super) use memo::Memo;
#[cfg(feature = "threads")]
pub(super) use store::Segment;
pub(super) use store::{Access, Store};
