//! Sharing a search among machines that never talk to one another.

mod plan;
mod shard;

pub(super) use self::plan::Planner;
pub use self::shard::{Shard, ShardError};
