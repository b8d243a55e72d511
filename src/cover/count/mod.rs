//! What lets a count skip most of its solutions: a memo of the subproblems that recur.

mod memo;
mod store;

pub(super) use memo::Memo;
#[cfg(feature = "threads")]
pub(super) use store::Segment;
pub(super) use store::{Access, Store};
