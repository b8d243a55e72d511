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
pub(super) struct Probe {
    pub nodes: f64,
    pub solutions: f64,
}

/// How far down a path goes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Until {
    FirstBranching,
    Leaf,
}

/// Follows random paths down a search tree, on an engine of its own.
pub(crate) struct Prober<'m> {
    matrix: &'m Matrix,
    state: EngineState,
    branches: Vec<Branch>,
    random: Random,
}

impl<'m> Prober<'m> {
    pub fn new(matrix: &'m Matrix, engine: Engine, seed: u64) -> Result<Self, Stop> {
        let mut state = EngineState::default();
        // Shards are planned by probes, and must not depend on the tuning of one search.
        state.load(matrix, Setup::guess(matrix, engine, &Tuning::DEFAULT), None)?;
        Ok(Self {
            matrix,
            state,
            branches: Vec::new(),
            random: Random::new(seed),
        })
    }

    /// The branches at the root of `subproblem`; none if there is no choice to make.
    pub fn branches(&mut self, subproblem: &Subproblem) -> &[Branch] {
        self.descend(subproblem, Until::FirstBranching);
        &self.branches
    }

    /// The options that `subproblem`, which has a solution, assumes or is at once forced to take.
    pub fn forced_moves(&mut self, subproblem: &Subproblem) -> Vec<OptionId> {
        let mut options = Vec::new();
        self.descend(subproblem, Until::FirstBranching);
        self.state.chosen(&mut options);
        options
    }

    /// Follows a random path down `subproblem`.
    pub(super) fn probe(&mut self, subproblem: &Subproblem) -> Probe {
        self.descend(subproblem, Until::Leaf)
    }

    fn descend(&mut self, subproblem: &Subproblem, until: Until) -> Probe {
        self.branches.clear();
        self.state.with(Descent {
            matrix: self.matrix,
            subproblem,
            branches: &mut self.branches,
            random: &mut self.random,
            until,
        })
    }

    pub fn estimate(
        &mut self,
        subproblem: &Subproblem,
        samples: u64,
        limits: &Limits,
    ) -> Result<TreeEstimate, Stop> {
        let (mut nodes, mut solutions) = (Samples::default(), Samples::default());
        for done in 0..samples {
            limits.check_after(self.state.statistics().nodes)?;
            limits.report(done as f64 / samples as f64);
            let probe = self.probe(subproblem);
            nodes.add(probe.nodes);
            solutions.add(probe.solutions);
        }
        limits.report(1.0);
        let mut solutions = summary(&solutions);
        if solutions.mean == 0.0 {
            solutions.standard_error = f64::INFINITY;
        }
        Ok(TreeEstimate {
            nodes: summary(&nodes),
            solutions,
        })
    }
}

/// One path down from the root of a subproblem.
struct Descent<'a> {
    matrix: &'a Matrix,
    subproblem: &'a Subproblem,
    branches: &'a mut Vec<Branch>,
    random: &'a mut Random,
    until: Until,
}

impl StateFn for Descent<'_> {
    type Output = Probe;

    #[cfg_attr(optimized, inline(always))]
    fn call(self, state: &mut impl SearchState) -> Probe {
        let Self {
            matrix,
            subproblem,
            branches,
            random,
            until,
        } = self;
        // The number of paths that this one stands for.
        let (mut paths, mut probe) = (1.0, Probe::default());
        let mut seen = state.statistics().nodes;
        if !state.start(matrix, subproblem) {
            return probe;
        }
        loop {
            let position = state.propagate();
            probe.nodes += paths * (state.statistics().nodes - seen) as f64;
            seen = state.statistics().nodes;
            match position {
                Position::Dead => return probe,
                Position::Solved => {
                    return Probe {
                        solutions: paths,
                        ..probe
                    };
                }
                Position::Open => branches.clear(),
            }
            state.branch(branches);
            if until == Until::FirstBranching {
                return probe;
            }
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
        (estimate.mean, estimate.standard_error) = (f64::INFINITY, f64::INFINITY);
    }
    estimate
}
