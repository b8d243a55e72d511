//! Questions about all the solutions at once, which a [`Search`](super::Search) answers with several
//! searches of its own. They heed its assumptions and its limits, and all but [`distinct`] ignore its shard.

mod cheapest;
mod distinct;
mod forced;
mod sample;
mod why;

pub use self::cheapest::Cheapest;
pub use self::distinct::{Distinct, DistinctError};
pub use self::forced::Forced;
pub use self::why::Core;

/// The solutions of one answer may take this many words (128 MiB): one for each of their options,
const MOST_WORDS: usize = 1 << 25;
/// and this many more for each solution.
const SOLUTION_WORDS: usize = 8;
