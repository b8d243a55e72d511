//! One part of a search that is shared among machines that never talk to one another.

use core::fmt;
use core::str::FromStr;

const MOST_SHARDS: u32 = 65_536;

/// One of several disjoint parts that make up a search. In text it is `I/N`, with `I` from 1.
///
/// The parts depend on the problem, its assumptions and the version of this crate, and not on the
/// machine, the engine or the threads.
///
/// ```
/// use quadrille::cover::Shard;
///
/// assert_eq!("1/8".parse(), Shard::new(0, 8));
/// assert!("0/8".parse::<Shard>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    index: u32,
    count: u32,
}

/// There is no such [`Shard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a shard is I/N, the Ith of N parts, with 1 <= I <= N <= {MOST_SHARDS}")]
#[non_exhaustive]
pub struct ShardError;

impl Shard {
    /// The whole search.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// Shard `index`, from 0, of `count`.
    ///
    /// # Errors
    ///
    /// Unless `index` is below `count`, and `count` is at most 65,536.
    pub const fn new(index: u32, count: u32) -> Result<Self, ShardError> {
        if index < count && count <= MOST_SHARDS {
            Ok(Self { index, count })
        } else {
            Err(ShardError)
        }
    }

    /// Which one it is, from 0.
    #[must_use]
    pub const fn index(self) -> u32 {
        self.index
    }

    /// How many shards make up the search.
    #[must_use]
    pub const fn count(self) -> u32 {
        self.count
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (nth, count) = text.split_once('/').ok_or(ShardError)?;
        let number = |text: &str| text.parse::<u32>().map_err(|_| ShardError);
        let index = number(nth)?.checked_sub(1).ok_or(ShardError)?;
        Self::new(index, number(count)?)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index + 1, self.count)
    }
}

crate::as_text::serde_as_text!(Shard);
