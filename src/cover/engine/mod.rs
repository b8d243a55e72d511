//! The engines.
//!
//! An engine is a [`SearchState`]: it holds a partial solution and knows its branches, but does not
//! search. [`links`] takes any problem and is the reference; [`bitset`] is faster on dense ones,
//! and [`consistent`] where looking ahead pays. [`EngineState`] is whichever of them a [`Setup`]
//! asks for. They share the choice of item in [`weights`], and the vectors of [`scan`] and [`block`].
//!
//! Two more stand apart. [`learning`] has no tree of branches, and so does its own searching.
//! [`simplex`] holds a fractional solution, and bounds the cost of a whole one.

mod bitset;
mod block;
mod consistent;
mod learning;
mod links;
mod scan;
mod setup;
mod simplex;
mod state;
mod weights;

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch};

use self::bitset::Bitsets;
use self::consistent::Consistent;
pub(super) use self::learning::Learner;
use self::links::Links;
pub(super) use self::setup::{EngineKind, Setup, width};
pub(super) use self::simplex::{
    Basic, Cut, LARGEST_COEFFICIENT, Lines, Origin, Outcome, POINT, Prices, Relaxation, RowId,
    Simplex,
};
use self::state::KeyKind;
pub use self::state::Statistics;
pub(super) use self::state::{Position, SearchState};
use self::weights::Weights;
use super::model::{Footprint, Matrix, OptionId};
use crate::Stop;

/// How a search works. Every engine finds the same solutions, each in an order of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Engine {
    /// Whatever suits the problem, as short trials show: bitsets or links, a memo of subproblems,
    /// restarts, or clause learning.
    #[default]
    Auto,
    /// Dancing links alone, which visit every solution.
    Links,
}

/// A closure that is generic over the engine, which Rust's own closures cannot be.
///
/// `call` must force its inlining, so that it is compiled for each set of vector instructions.
pub(super) trait StateFn {
    type Output;

    fn call(self, state: &mut impl SearchState) -> Self::Output;
}

/// The state of whichever engine is in use. Each keeps its memory for the next matrix.
#[derive(Clone, Debug)]
pub(super) struct EngineState {
    links: Links,
    bitsets: Bitsets,
    consistent: Consistent,
    setup: Setup,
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
            consistent: Consistent::on(level),
            setup: Setup::default(),
            level,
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
        let mut fork = Self::on(self.level);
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
            EngineKind::Bitsets => {
                dispatch!(self.level, simd => function.call(&mut self.bitsets.with(simd)))
            }
            EngineKind::Consistent => function.call(&mut self.consistent),
        }
    }

    /// Appends the options taken so far to `options`.
    pub fn chosen(&self, options: &mut Vec<OptionId>) {
        match self.setup.kind {
            EngineKind::Links => options.extend(self.links.taken()),
            EngineKind::Bitsets => options.extend(&self.bitsets.taken),
            EngineKind::Consistent => options.extend(&self.consistent.taken),
        }
    }

    pub fn statistics(&self) -> Statistics {
        match self.setup.kind {
            EngineKind::Links => self.links.statistics(),
            EngineKind::Bitsets => self.bitsets.statistics,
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

/// The `nth` term, from 1, of 1, 1, 2, 1, 1, 2, 4, ...: the lengths of runs between restarts that are
/// best when nothing is known of the problem (Luby, Sinclair and Zuckerman, 1993).
pub(super) fn luby(mut nth: u64) -> u64 {
    while !(nth + 1).is_power_of_two() {
        nth -= (1 << nth.ilog2()) - 1;
    }
    nth.div_ceil(2)
}
