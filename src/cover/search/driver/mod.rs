//! One search from start to finish: its settings, and the turns that it takes within its limits.
//!
//! The driver turns the assumptions into a subproblem, or into those that a [`plan`] gives its shard,
//! and starts a [`Portfolio`] on them. It then hands out turns, as its [`meter`] allows, until the goal
//! is reached. A count may give its turns to a [`product`] of independent factors instead.

mod estimate;
mod meter;
mod plan;
mod product;
mod shard;

use alloc::boxed::Box;
use alloc::vec::Vec;

pub(super) use self::estimate::Prober;
pub use self::estimate::TreeEstimate;
use self::meter::Meter;
use self::product::Product;
pub use self::shard::{Shard, ShardError};
use crate::cover::engine::{Engine, Statistics};
use crate::cover::model::{IdSet, Matrix, OptionId, Subproblem};
use crate::cover::search::portfolio::Portfolio;
use crate::cover::search::scheduler::{Claim, furthest_behind};
use crate::cover::search::strategy::{Goal, Resources, Status, Work};
use crate::{Count, Limits, Stop};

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
                if entries
                    .iter()
                    .any(|entry| matrix.items[entry.item].most == 0)
                {
                    whole.forbidden.push(option);
                }
            }
        }
    }
}

/// The state of a search. Each call must bring the same matrix, until the next restart.
#[derive(Clone, Debug, Default)]
pub(crate) struct Driver {
    settings: Settings,
    meter: Meter,
    started: bool,
    /// What the assumptions leave of the problem.
    whole: Subproblem,
    portfolio: Portfolio,
    /// Whether the problem is yet to be looked at for factors, and their product if it has many.
    may_factor: bool,
    product: Option<Box<Product>>,
    solution: Vec<OptionId>,
}

impl Driver {
    /// Forgets what has been found, and gives the settings for the search to come.
    pub fn restart(&mut self) -> &mut Settings {
        (self.started, self.product) = (false, None);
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

    pub fn limits(&self) -> &Limits {
        &self.meter.limits
    }

    pub fn resources(&self) -> Resources {
        self.settings.resources
    }

    /// What the assumptions leave of the problem, whatever the shard.
    pub fn subproblem(&self, matrix: &Matrix) -> Subproblem {
        let mut whole = Subproblem::default();
        self.settings.describe(matrix, &mut whole);
        whole
    }

    /// The options of the next solution, in no order.
    pub fn next_solution(&mut self, matrix: &Matrix) -> Result<Option<&mut [OptionId]>, Stop> {
        let reached = self.pursue(matrix, Goal::List)? == Status::Reached;
        let taken = reached && self.portfolio.take_solution(&mut self.solution);
        Ok(taken.then_some(&mut self.solution))
    }

    pub fn count(&mut self, matrix: &Matrix) -> Result<Count, Stop> {
        self.pursue(matrix, Goal::COUNT_ALL)?;
        Ok(self.found())
    }

    pub fn count_up_to(&mut self, matrix: &Matrix, limit: u64) -> Result<u64, Stop> {
        match self.pursue(matrix, Goal::Count { limit: Some(limit) })? {
            Status::Reached => Ok(limit),
            _ => Ok(self.found().to_u64().unwrap_or(limit).min(limit)),
        }
    }

    pub fn estimate(&self, matrix: &Matrix, samples: u64, seed: u64) -> Result<TreeEstimate, Stop> {
        let mut prober = Prober::new(matrix, self.resources().engine, seed)?;
        prober.estimate(&self.subproblem(matrix), samples, self.limits())
    }

    /// The solutions that have been counted or handed out.
    pub fn found(&self) -> Count {
        match self.total() {
            Some(total) => total.clone(),
            None => self.search().map(Portfolio::found).unwrap_or_default(),
        }
    }

    pub fn work(&self) -> Work {
        let searched = self.search().map(Portfolio::work).unwrap_or_default();
        searched
            + self
                .product
                .as_deref()
                .map(Product::work)
                .unwrap_or_default()
    }

    pub fn statistics(&self) -> Statistics {
        self.work().statistics
    }

    pub fn progress(&self) -> f64 {
        let searched = self.search().map_or(0.0, Portfolio::progress);
        let factored = self.product.as_ref().map(|product| product.progress);
        searched.max(factored.unwrap_or(0.0))
    }

    pub fn has_outgrown_memo(&self) -> bool {
        match &self.product {
            Some(product) => product.has_outgrown_memo(),
            None => self.search().is_some_and(Portfolio::has_outgrown_memo),
        }
    }

    /// The portfolio, unless it is left over from before a restart.
    fn search(&self) -> Option<&Portfolio> {
        self.started.then_some(&self.portfolio)
    }

    /// The count, if it has come out as a product.
    fn total(&self) -> Option<&Count> {
        self.product.as_ref()?.total.as_ref()
    }

    /// Searches until `goal` is reached or the problem is exhausted.
    fn pursue(&mut self, matrix: &Matrix, goal: Goal) -> Result<Status, Stop> {
        if !self.started {
            self.start(matrix, goal)?;
        }
        let first_node = self.statistics().nodes;
        while self.total().is_none() {
            match self.portfolio.status(goal) {
                Status::Searching => self.take_turn(matrix, goal, first_node)?,
                Status::Reached => return Ok(Status::Reached),
                Status::Exhausted => break,
            }
        }
        self.meter.limits.report(1.0);
        Ok(Status::Exhausted)
    }

    fn start(&mut self, matrix: &Matrix, goal: Goal) -> Result<(), Stop> {
        let (settings, portfolio) = (&self.settings, &mut self.portfolio);
        settings.describe(matrix, &mut self.whole);
        if settings.shard == Shard::WHOLE {
            portfolio.start_on(matrix, &self.whole, settings.resources, goal)?;
        } else {
            portfolio.roots = settings
                .shard
                .plan(matrix, &self.whole, &self.meter.limits)?;
            portfolio.start(matrix, settings.resources, goal)?;
        }
        (self.started, self.may_factor) = (true, settings.resources.engine == Engine::Auto);
        self.meter.end_slice();
        Ok(())
    }

    /// Takes one turn, in a call that began at `first_node`.
    fn take_turn(&mut self, matrix: &Matrix, goal: Goal, first_node: u64) -> Result<(), Stop> {
        let done = self.statistics();
        let steps = done.nodes - first_node;
        if self.meter.is_due(done, steps) {
            self.meter.limits.report(self.progress());
            self.meter.start_slice(done, steps)?;
        }
        let mut turn = self.meter.turn(matrix, goal, done, steps);
        if let Goal::Count { limit } = goal {
            let tuning = self.resources().tuning;
            let unfactored =
                limit.map_or(tuning.nodes_unfactored, |_| tuning.nodes_unfactored_up_to);
            if done.nodes < unfactored {
                turn.work.nodes = turn.work.nodes.min(unfactored - done.nodes);
            } else if self.may_factor {
                // Without the memory for factors, the ordinary search goes on alone.
                let product = Product::new(matrix, &self.whole, &self.portfolio);
                self.product = product.ok().flatten().map(Box::new);
                self.may_factor = false;
            }
            if let Some(product) = &mut self.product {
                // A limit may be reached long before every factor is counted, so then both go on.
                let whole = Claim::new(
                    self.portfolio.statistics().nodes,
                    f64::from(limit.is_some()),
                );
                let factored = Claim::new(product.work().statistics.nodes, 1.0);
                if furthest_behind([(false, whole), (true, factored)]) == Some(true) {
                    return product.advance(turn);
                }
            }
        }
        self.portfolio.advance(turn)
    }
}
