//! The engines, and the choice between them.
//!
//! An engine is a [`SearchState`]: it holds a partial solution and knows its branches, but does not
//! search. [`links`] takes any problem and is the reference; [`bitset`] is faster on dense ones.

mod bitset;
mod links;
mod state;

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch};

use self::bitset::Bitsets;
use self::links::Links;
pub use self::state::Statistics;
pub(super) use self::state::{Position, SearchState};
use super::model::{Matrix, OptionId};

/// How a search works. Every engine finds the same solutions, each in an order of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Engine {
    /// Whatever suits the problem: bitsets or links, and a memo of counts where it pays.
    #[default]
    Auto,
    /// Dancing links alone, which visit every solution.
    Links,
}

/// A closure that is generic over the engine, which Rust's own closures cannot be.
///
/// `call` must be `#[inline(always)]`, so that it is compiled for each set of vector instructions.
pub(super) trait StateFn {
    type Output;

    fn call(self, state: &mut impl SearchState) -> Self::Output;
}

/// The state of whichever engine is in use. Both keep their memory for the next matrix.
#[derive(Clone, Debug)]
pub(super) struct EngineState {
    links: Links,
    bitsets: Bitsets,
    on_bitsets: bool,
    /// Whether failure weights suit the problem.
    wants_weights: bool,
    level: Level,
}

impl Default for EngineState {
    fn default() -> Self {
        Self::on(Level::try_detect().unwrap_or(Level::baseline()))
    }
}

impl EngineState {
    /// An empty state that uses the vector instructions of `level`.
    pub fn on(level: Level) -> Self {
        Self {
            links: Links::on(level),
            bitsets: Bitsets::default(),
            on_bitsets: false,
            wants_weights: false,
            level,
        }
    }

    /// Sets up `matrix`. For `counting`, the links order its items to suit the memo.
    pub fn load(&mut self, matrix: &Matrix, engine: Engine, counting: bool) {
        let (dense, auto) = (is_dense(matrix), engine == Engine::Auto);
        self.on_bitsets = auto && dense && self.bitsets.load(matrix);
        if !self.on_bitsets {
            self.links.load(matrix, auto && counting);
        }
        // In a dense problem every move bears on every item, and failures point nowhere.
        self.wants_weights = !dense;
        self.allow_weights(true);
    }

    /// A clone whose statistics start at zero, for another thread.
    pub fn fork(&self) -> Self {
        let mut clone = self.clone();
        clone.links.reset_statistics();
        clone.bitsets.statistics = Statistics::default();
        clone
    }

    /// Without weights, equal positions branch alike, and so recur more often in the memo.
    pub fn allow_weights(&mut self, allowed: bool) {
        self.links.weights.enable(allowed && self.wants_weights);
    }

    /// Calls `function` on the engine in use.
    pub fn with<F: StateFn>(&mut self, function: F) -> F::Output {
        if self.on_bitsets {
            dispatch!(self.level, simd => function.call(&mut self.bitsets.with(simd)))
        } else {
            function.call(&mut self.links)
        }
    }

    /// Appends the options taken so far to `options`.
    pub fn chosen(&self, options: &mut Vec<OptionId>) {
        if self.on_bitsets {
            options.extend(&self.bitsets.taken);
        } else {
            options.extend(self.links.chosen());
        }
    }

    pub fn statistics(&self) -> Statistics {
        if self.on_bitsets {
            self.bitsets.statistics
        } else {
            self.links.statistics()
        }
    }
}

/// Whether a move is likely to cost less on bitsets than on links.
///
/// With `p` primary items and `n` options of `k` items, the bitsets count `p/16 * n/32` vectors,
/// and the links hide `k` lists of `nk/p` options of `k` nodes.
fn is_dense(matrix: &Matrix) -> bool {
    let p = matrix.items.iter().filter(|item| item.primary).count() as f64;
    let k = matrix.entries.len() as f64 / matrix.option_count().max(1) as f64;
    p * p <= 512.0 * k * k * k
}
