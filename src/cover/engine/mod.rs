//! The engines.
//!
//! An engine is a [`SearchState`]: it holds a partial solution and knows its branches, but does not
//! search. [`links`] takes any problem and is the reference; [`bitset`] is faster on dense ones,
//! and [`consistent`] where looking ahead pays. [`EngineState`] is whichever of them a [`Setup`]
//! asks for. They share the choice of item in [`weights`], and the vectors of [`scan`], [`block`]
//! and [`backend`].
//!
//! Two more stand apart. [`learning`] has no tree of branches, and so does its own searching.
//! [`simplex`] holds a fractional solution, and bounds the cost of a whole one. Both rank things with
//! [`sorting`].

mod backend;
mod bitset;
mod block;
mod consistent;
mod learning;
mod links;
mod scan;
mod setup;
mod simplex;
mod sorting;
mod state;
mod weights;

use alloc::vec::Vec;

use self::bitset::Bitsets;
use self::consistent::Consistent;
pub(super) use self::learning::{Learner, luby};
use self::links::Links;
pub use self::setup::Engine;
pub(super) use self::setup::{EngineKind, Setup, width};
pub(crate) use self::simplex::{
    Cut, LARGEST_COEFFICIENT, Outcome, POINT, PricedNode, Prices, Relaxation, RowId, RowKind,
    Simplex, SolvedNode,
};
pub(super) use self::sorting::ascending;
pub use self::state::Statistics;
pub(super) use self::state::{Position, SearchState};
use self::weights::Weights;
use super::model::{Footprint, Matrix, OptionId};
use crate::Stop;

/// A closure that is generic over the engine, which Rust's own closures cannot be.
pub(super) trait StateFn {
    type Output;

    fn call(self, state: &mut impl SearchState) -> Self::Output;
}

/// The state of whichever engine is in use. Each keeps its memory for the next matrix.
#[derive(Clone, Debug, Default)]
pub(super) struct EngineState {
    links: Links,
    bitsets: Bitsets,
    consistent: Consistent,
    /// The setup that is in use. Only [`load`](Self::load) may change it.
    pub setup: Setup,
}

/// Evaluates `$work` with `$e` as the engine that `$state` has in use.
macro_rules! in_use {
    ($state:ident, $e:ident => $work:expr) => {
        match ($state.setup.kind, $state) {
            (EngineKind::Links, EngineState { links: $e, .. }) => $work,
            (EngineKind::Bitsets, EngineState { bitsets: $e, .. }) => $work,
            (EngineKind::Consistent, EngineState { consistent: $e, .. }) => $work,
        }
    };
}

impl EngineState {
    /// An empty state that uses the vector instructions of `level`, and not the best that there are.
    #[cfg(test)]
    pub fn on(level: fearless_simd::Level) -> Self {
        let mut state = Self::default();
        state.links.backend.0 = level;
        state.bitsets.backend.0 = level;
        state.consistent.backend.0 = level;
        state
    }

    /// Sets up `matrix`. If the engine that `setup` asks for cannot take it, a plainer one does.
    ///
    /// A state `beside` it that has the same matrix shares what never changes.
    pub fn load(
        &mut self,
        matrix: &Matrix,
        mut setup: Setup,
        beside: Option<&Self>,
    ) -> Result<(), Stop> {
        Footprint::TREE.check(matrix)?;
        let alike = |kind| beside.filter(|beside| beside.setup.kind == kind);
        if setup.kind == EngineKind::Consistent {
            let beside = alike(setup.kind).map(|beside| &beside.consistent);
            if !self.consistent.load(matrix, setup, beside)? {
                setup.kind = EngineKind::by_width(matrix, setup.tuning);
            }
        }
        if setup.kind == EngineKind::Bitsets {
            let beside = alike(setup.kind).map(|beside| &beside.bitsets);
            if !self.bitsets.load(matrix, setup, beside)? {
                setup.kind = EngineKind::Links;
            }
        }
        if setup.kind == EngineKind::Links {
            self.links.load(matrix, setup)?;
        }
        self.setup = setup;
        self.allow_weights(true);
        Ok(())
    }

    pub fn weights(&mut self) -> &mut Weights {
        in_use!(self, engine => &mut engine.weights)
    }

    /// A new state with the same setup and weights, for another thread.
    #[cfg(feature = "threads")]
    pub fn fork(&self, matrix: &Matrix) -> Result<Self, Stop> {
        let mut fork = Self::default();
        fork.load(matrix, self.setup, Some(self))?;
        *fork.weights() = in_use!(self, engine => engine.weights.clone());
        Ok(fork)
    }

    /// Without weights, equal positions branch alike, and so recur more often in the memo.
    pub fn allow_weights(&mut self, allowed: bool) {
        let enabled = allowed && self.setup.weighted;
        self.weights().enable(enabled);
    }

    /// Calls `function` on the engine in use.
    pub fn with<F: StateFn>(&mut self, function: F) -> F::Output {
        in_use!(self, engine => function.call(engine))
    }

    /// Appends the options taken so far to `options`.
    pub fn chosen(&self, options: &mut Vec<OptionId>) {
        in_use!(self, engine => options.extend(engine.taken()));
    }

    pub fn statistics(&self) -> Statistics {
        in_use!(self, engine => engine.statistics())
    }

    /// See [`SearchState::effort`].
    pub fn effort(&self) -> u64 {
        in_use!(self, engine => engine.effort())
    }
}
