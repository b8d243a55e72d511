//! Knuth's estimate of a search tree, from random paths down it.

use alloc::vec::Vec;

use crate::cover::engine::{Engine, EngineState, Position, SearchState, Setup, StateFn};
use crate::cover::model::{Branch, Matrix, OptionId, Subproblem};
use crate::cover::tuning::Tuning;
use crate::estimate::Samples;
use crate::random::Random;
use crate::{Estimate, Limits, Stop};

/// How large a search is likely to be. See [`Search::estimate`](crate::cover::Search::estimate).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TreeEstimate {
    /// The nodes of a search that visits every solution.
    pub nodes: Estimate,
    /// The number of solutions. Samples that find none prove nothing, and the error is then infinite.
    pub solutions: Estimate,
}

/// What a subproblem would have if all its paths were like one of them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Probe {
    pub nodes: f64,
    solutions: f64,
}

/// Follows random paths down a search tree, on an engine of its own. Each call must bring the matrix
/// that it was made for.
#[derive(Clone, Debug)]
pub(crate) struct Prober {
    state: EngineState,
    branches: Vec<Branch>,
    random: Random,
}

impl Prober {
    pub fn new(matrix: &Matrix, engine: Engine, seed: u64) -> Result<Self, Stop> {
        let mut state = EngineState::default();
        // Shards are planned by probes, and must not depend on the tuning of one search.
        state.load(matrix, Setup::guess(matrix, engine, &Tuning::DEFAULT), None)?;
        Ok(Self {
            state,
            branches: Vec::new(),
            random: Random::new(seed),
        })
    }

    /// The branches at the top of `root`; none if there is no choice to make.
    pub fn branches(&mut self, matrix: &Matrix, root: &Subproblem) -> &[Branch] {
        self.branches.clear();
        self.state
            .with(Descent((matrix, root), &mut self.branches, None));
        &self.branches
    }

    /// The options that `root`, which has a solution, assumes or is at once forced to take.
    pub fn forced_moves(mut self, matrix: &Matrix, root: &Subproblem) -> Vec<OptionId> {
        let mut options = Vec::new();
        self.branches(matrix, root);
        self.state.chosen(&mut options);
        options
    }

    /// Follows a random path down `root`.
    pub fn probe(&mut self, matrix: &Matrix, root: &Subproblem) -> Probe {
        let descent = Descent((matrix, root), &mut self.branches, Some(&mut self.random));
        self.state.with(descent)
    }

    pub fn estimate(
        &mut self,
        matrix: &Matrix,
        root: &Subproblem,
        samples: u64,
        limits: &Limits,
    ) -> Result<TreeEstimate, Stop> {
        let (mut nodes, mut solutions) = (Samples::default(), Samples::default());
        for done in 0..samples {
            limits.check_after(self.state.statistics().nodes)?;
            limits.report(done as f64 / samples as f64);
            let probe = self.probe(matrix, root);
            nodes.add(probe.nodes);
            solutions.add(probe.solutions);
        }
        limits.report(1.0);
        let (nodes, mut solutions) = (summary(&nodes), summary(&solutions));
        if solutions.mean == 0.0 {
            solutions.standard_error = f64::INFINITY;
        }
        Ok(TreeEstimate { nodes, solutions })
    }
}

/// One path down from the root of a subproblem, with room for the branches of each position. It stops
/// at the first branching unless it has random numbers to choose by.
struct Descent<'a>(
    (&'a Matrix, &'a Subproblem),
    &'a mut Vec<Branch>,
    Option<&'a mut Random>,
);

impl StateFn for Descent<'_> {
    type Output = Probe;

    #[cfg_attr(optimized, inline(always))]
    fn call(self, state: &mut impl SearchState) -> Probe {
        let Self((matrix, root), branches, mut random) = self;
        // The number of paths that this one stands for.
        let (mut paths, mut probe) = (1.0, Probe::default());
        let mut seen = state.statistics().nodes;
        if !state.start(matrix, root) {
            return probe;
        }
        loop {
            let position = state.propagate();
            probe.nodes += paths * (state.statistics().nodes - seen) as f64;
            seen = state.statistics().nodes;
            if position == Position::Solved {
                probe.solutions = paths;
            }
            if position != Position::Open {
                return probe;
            }
            branches.clear();
            state.branch(branches);
            let Some(random) = &mut random else {
                return probe;
            };
            let nth = random.below(Branch::ways(branches)).min(branches.len() - 1);
            for earlier in branches[..nth].iter().filter_map(|branch| branch.option()) {
                state.exclude(matrix, earlier);
            }
            state.enter(matrix, branches[nth]);
            paths /= Branch::share(branches, nth..nth + 1);
        }
    }
}

/// A sample past the range of a float makes the mean infinite, not undefined.
fn summary(samples: &Samples) -> Estimate {
    let mut estimate = samples.estimate();
    if !estimate.mean.is_finite() {
        estimate.mean = f64::INFINITY;
        estimate.standard_error = f64::INFINITY;
    }
    estimate
}
