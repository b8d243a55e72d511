//! The engines.
//!
//! An engine is a [`SearchState`]: it holds a partial solution and knows its branches, but does not
//! search. [`links`] takes any problem and is the reference; [`bitset`] is faster on dense ones,
//! and [`consistent`] where looking ahead pays. [`EngineState`] is whichever of them a [`Setup`]
//! asks for. They share the choice of item in [`weights`], and the vectors of [`scan`], [`block`]
//! and [`backend`].
//!
//! Two more stand apart. [`learning`] has no tree of branches, and so does its own searching.
//! [`simplex`] holds a fractional solution, and bounds the cost of a whole one.

mod backend;
mod bitset;
mod block;
mod consistent;
mod learning;
mod links;
mod lists;
mod scan;
mod setup;
mod simplex;
mod sorting;
mod state;
mod weights;

use alloc::vec::Vec;

use self::backend::Backend;
use self::bitset::Bitsets;
use self::consistent::Consistent;
pub(super) use self::learning::{Learner, luby};
use self::links::Links;
pub(super) use self::lists::Lines;
pub use self::setup::Engine;
pub(super) use self::setup::{EngineKind, Setup, width};
pub(super) use self::simplex::{
    Cut, LARGEST_COEFFICIENT, Origin, Outcome, POINT, PricedNode, Prices, Relaxation, Simplex,
    SolvedNode,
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
    setup: Setup,
    backend: Backend,
}

impl EngineState {
    /// An empty state that uses the vector instructions of `level`.
    #[cfg(any(test, feature = "threads"))]
    pub fn on(level: fearless_simd::Level) -> Self {
        let backend = Backend(level);
        Self {
            backend,
            ..Self::default()
        }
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
        (self.links.backend, self.bitsets.backend) = (self.backend, self.backend);
        self.consistent.backend = self.backend;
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

    pub fn setup(&self) -> Setup {
        self.setup
    }

    pub fn weights(&mut self) -> &mut Weights {
        match self.setup.kind {
            EngineKind::Links => &mut self.links.weights,
            EngineKind::Bitsets => &mut self.bitsets.weights,
            EngineKind::Consistent => &mut self.consistent.weights,
        }
    }

    /// A new state with the same setup and weights, for another thread.
    #[cfg(feature = "threads")]
    pub fn fork(&self, matrix: &Matrix) -> Result<Self, Stop> {
        let mut fork = Self::on(self.backend.0);
        fork.load(matrix, self.setup, Some(self))?;
        fork.links.weights.clone_from(&self.links.weights);
        fork.consistent.weights.clone_from(&self.consistent.weights);
        fork.bitsets.weights.clone_from(&self.bitsets.weights);
        Ok(fork)
    }

    /// Without weights, equal positions branch alike, and so recur more often in the memo.
    pub fn allow_weights(&mut self, allowed: bool) {
        let enabled = allowed && self.setup.weighted;
        self.weights().enable(enabled);
    }

    /// Calls `function` on the engine in use.
    pub fn with<F: StateFn>(&mut self, function: F) -> F::Output {
        match self.setup.kind {
            EngineKind::Links => function.call(&mut self.links),
            EngineKind::Bitsets => function.call(&mut self.bitsets),
            EngineKind::Consistent => function.call(&mut self.consistent),
        }
    }

    /// Appends the options taken so far to `options`.
    pub fn chosen(&self, options: &mut Vec<OptionId>) {
        match self.setup.kind {
            EngineKind::Links => options.extend(self.links.taken()),
            EngineKind::Bitsets => options.extend(self.bitsets.taken()),
            EngineKind::Consistent => options.extend(&self.consistent.taken),
        }
    }

    pub fn statistics(&self) -> Statistics {
        match self.setup.kind {
            EngineKind::Links => self.links.statistics(),
            EngineKind::Bitsets => self.bitsets.statistics(),
            EngineKind::Consistent => self.consistent.statistics,
        }
    }

    /// See [`SearchState::effort`].
    pub fn effort(&self) -> u64 {
        match self.setup.kind {
            EngineKind::Links => self.links.effort(),
            EngineKind::Bitsets => self.bitsets.effort(),
            EngineKind::Consistent => self.consistent.effort(),
        }
    }
}
