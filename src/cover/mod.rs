//! Exact cover: choose *options* so that every *item* is covered once.
//!
//! A *primary* item must be covered exactly once, or some number of times in a range. A
//! *secondary* item may be covered at most once, or by any number of options that give it the same
//! *colour*. A *solution* is a set of options that satisfies every item. If this is new to you,
//! begin with the [guide](crate::guide).
//!
//! A [`Builder`] makes a [`Problem`] from your own values. The problem answers the plain
//! questions itself, and a [`Search`] adds limits, assumptions, threads and shards. It also finds
//! the [cheapest](Search::cheapest) solution or a [random](Search::sample) one, what is
//! [forced](Search::forced), [why](Search::why) there is no solution, and the solutions that are
//! [distinct](Search::distinct) under the problem's symmetries.
//!
//! ```
//! use quadrille::cover::Builder;
//!
//! let mut builder = Builder::new();
//! for item in 'a'..='g' {
//!     builder.primary(item)?;
//! }
//! for option in ["ce", "adg", "bcf", "adf", "bg", "deg"] {
//!     builder.option(option, option.chars())?;
//! }
//! let problem = builder.build();
//! assert_eq!(problem.first_solution(), Some(vec![&"ce", &"adf", &"bg"]));
//! assert_eq!(problem.count(), 1);
//! # Ok::<(), quadrille::cover::BuildError<char>>(())
//! ```
//!
//! # Reading the source
//!
//! Start with `engine/links`, which is Algorithm X on dancing links, and go on to
//! `search/strategy/tree/dfs.rs`, the loop that drives it. `search/mod.rs` shows the way there from a
//! [`Search`]. Each folder imports only from those below it here:
//!
//! | folder | holds |
//! |---|---|
//! | `tiling` | the matrix of a board and its pieces |
//! | `dlx` | the text format |
//! | `questions` | the cheapest solutions, samples, forced options, cores and distinct solutions |
//! | `search` | [`Search`]: counts and listings, the race of strategies, limits, threads and shards |
//! | `dynamic` | dynamic programming along a decomposition |
//! | `symmetry` | the symmetries of a matrix, and branching on their orbits |
//! | `structure` | independent pieces, and decompositions of small width |
//! | `presolve` | a smaller problem with the same solutions, and the map back |
//! | `count` | the memo of subproblems |
//! | `engine` | partial solutions: links, bitsets, consistency, learning, simplex |
//! | `model` | [`Builder`] and [`Problem`], and the matrix of numbers beneath them |
//! | `tuning.rs` | the tuned numbers of the search, and a switch for each strategy |

mod count;
pub mod dlx;
mod dynamic;
mod engine;
mod model;
mod presolve;
mod questions;
mod search;
mod structure;
mod symmetry;
#[cfg(feature = "tiling")]
pub mod tiling;
#[doc(hidden)]
pub mod tuning;

pub use engine::{Engine, Statistics};
pub use model::{BuildError, Builder, OptionId, Problem, Solution, UnknownOption};
pub use questions::{Cheapest, Core, Distinct, DistinctError, Forced};
pub use search::{Algorithm, Search, Shard, ShardError, Summary, TreeEstimate, Workspace};

pub(crate) use model::{Entry, Item, ItemId};
pub(crate) use search::Driver;
