//! One search from start to finish: it picks a strategy, and gives it turns within the limits.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::slice;

use super::estimate::{Prober, TreeEstimate};
use super::meter::Meter;
use super::product::Product;
use super::shard::Shard;
use super::strategy::{Goal, Resources, Status, Strategy};
use super::tree::Tree;
use crate::cover::engine::{Engine, Statistics};
use crate::cover::model::{IdSet, Matrix, OptionId, Subproblem};
use crate::{Count, Limits, Stop};

/// The nodes that a count searches before it looks for factors. They settle small problems, and
/// those that plainly have no solution.
const NODES_UNFACTORED: u64 = 256;

/// All that a search must start over for, if it changes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub resources: Resources,
    pub shard: Shard,
    pub assumed: IdSet<OptionId>,
    pub forbidden: IdSet<OptionId>,
}

impl Settings {
    /// Makes `whole` the subproblem that the assumptions leave.
    fn describe(&self, matrix: &Matrix, whole: &mut Subproblem) {
        whole.assumed.clear();
        whole.assumed.extend(self.assumed.iter());
        whole.forbidden.clear();
        whole.forbidden.extend(self.forbidden.iter());
        whole.share = 1.0;
        // The engines cover an item as its capacity runs out, which never happens if it has none.
        if matrix.items.iter().any(|item| item.most == 0) {
            for (option, entries) in matrix.options() {
                if entries.iter().any(|e| matrix.items[e.item].most == 0) {
                    whole.forbidden.push(option);
                }
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
struct Strategies {
    tree: Tree,
    product: Option<Box<Product>>,
}

impl Strategies {
    /// The one that answers for `goal`.
    fn choose(&mut self, goal: Goal) -> &mut dyn Strategy {
        match &mut self.product {
            Some(product) if goal == Goal::COUNT_ALL || product.is_known() => &mut **product,
            _ => &mut self.tree,
        }
    }
}

/// The state of a search. Each call must bring the same matrix, until the next restart.
#[derive(Clone, Debug, Default)]
pub(crate) struct Driver {
    settings: Settings,
    meter: Meter,
    started: bool,
    whole: Subproblem,
    strategies: Strategies,
    /// Whether the problem is yet to be looked at for factors.
    may_factor: bool,
    solution: Vec<OptionId>,
}

impl Driver {
    /// Forgets what has been found, and gives the settings for the search to come.
    pub fn restart(&mut self) -> &mut Settings {
        (self.started, self.strategies.product) = (false, None);
        &mut self.settings
    }

    /// Becomes a new driver in all but its memory.
    pub fn forget_settings(&mut self) {
        *self.restart() = Settings::default();
        self.set_limits(Limits::new());
    }

    pub fn set_limits(&mut self, limits: Limits) {
        self.meter.limits = limits;
        self.meter.end_slice();
    }

    /// The options of the next solution, in no order.
    pub fn next_solution(&mut self, matrix: &Matrix) -> Result<Option<&mut [OptionId]>, Stop> {
        let reached = self.pursue(matrix, Goal::List)? == Status::Reached;
        let taken = reached && self.strategies.tree.take_solution(&mut self.solution);
        Ok(taken.then_some(&mut self.solution))
    }

    pub fn count(&mut self, matrix: &Matrix) -> Result<Count, Stop> {
        self.pursue(matrix, Goal::COUNT_ALL)?;
        Ok(self.found())
    }

    pub fn count_up_to(&mut self, matrix: &Matrix, limit: u64) -> Result<u64, Stop> {
        Ok(
            match self.pursue(matrix, Goal::Count { limit: Some(limit) })? {
                Status::Reached => limit,
                _ => self.found().to_u64().unwrap_or(limit).min(limit),
            },
        )
    }

    pub fn estimate(&self, matrix: &Matrix, samples: u64, seed: u64) -> Result<TreeEstimate, Stop> {
        let mut whole = Subproblem::default();
        self.settings.describe(matrix, &mut whole);
        let mut prober = Prober::new(matrix, self.settings.resources.engine, seed);
        prober.estimate(&whole, samples, &self.meter.limits)
    }

    /// The solutions that have been counted or handed out.
    pub fn found(&self) -> Count {
        let each = self.at_work().map(Strategy::found);
        each.max().unwrap_or_default()
    }

    pub fn statistics(&self) -> Statistics {
        let each = self.at_work().map(Strategy::statistics);
        each.fold(Statistics::default(), Statistics::plus)
    }

    pub fn progress(&self) -> f64 {
        let each = self.at_work().map(Strategy::progress);
        each.fold(0.0, f64::max)
    }

    /// The strategies that have been at work.
    fn at_work(&self) -> impl Iterator<Item = &dyn Strategy> {
        let tree = self.started.then_some(&self.strategies.tree as _);
        let product = self
            .strategies
            .product
            .as_deref()
            .map(|product| product as _);
        tree.into_iter().chain(product)
    }

    /// Searches until `goal` is reached or the problem is exhausted.
    fn pursue(&mut self, matrix: &Matrix, goal: Goal) -> Result<Status, Stop> {
        if !self.started {
            self.start(matrix, goal)?;
        }
        let first_node = self.statistics().nodes;
        loop {
            match self.strategies.choose(goal).status(goal) {
                Status::Searching => self.take_turn(matrix, goal, first_node)?,
                Status::Reached => return Ok(Status::Reached),
                Status::Exhausted => {
                    self.meter.limits.report(1.0);
                    return Ok(Status::Exhausted);
                }
            }
        }
    }

    fn start(&mut self, matrix: &Matrix, goal: Goal) -> Result<(), Stop> {
        let Settings {
            resources, shard, ..
        } = self.settings;
        self.settings.describe(matrix, &mut self.whole);
        let roots = match shard {
            Shard::WHOLE => slice::from_ref(&self.whole),
            _ => &shard.plan(matrix, &self.whole, &self.meter.limits)?,
        };
        self.strategies.tree.start(matrix, roots, resources, goal);
        self.may_factor = resources.engine == Engine::Auto && shard == Shard::WHOLE;
        self.started = true;
        self.meter.end_slice();
        Ok(())
    }

    /// Gives a strategy one turn, in a call that began at `first_node`.
    fn take_turn(&mut self, matrix: &Matrix, goal: Goal, first_node: u64) -> Result<(), Stop> {
        let done = self.statistics();
        let steps = done.nodes - first_node;
        if self.meter.is_due(done, steps) {
            self.meter.limits.report(self.progress());
            self.meter.start_slice(done, steps)?;
        }
        let mut turn = self.meter.turn(matrix, goal, done, steps);
        if self.may_factor && goal == Goal::COUNT_ALL {
            if done.nodes < NODES_UNFACTORED {
                turn.work.nodes = turn.work.nodes.min(NODES_UNFACTORED - done.nodes);
            } else {
                let product = Product::new(matrix, &self.whole, self.settings.resources);
                (self.may_factor, self.strategies.product) = (false, product.map(Box::new));
            }
        }
        self.strategies.choose(goal).advance(turn);
        Ok(())
    }
}
