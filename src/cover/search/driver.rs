//! One search from start to finish, without the user's types: its settings, its meter and its methods.

use alloc::boxed::Box;

use super::estimate::{Prober, TreeEstimate};
use super::meter::Meter;
use super::methods::Methods;
use super::quick::Quick;
use super::shards::{Planner, Shard};
use super::strategy::{Goal, Resources, Status, Work};
use crate::cover::engine::{Engine, Statistics};
use crate::cover::model::{Entry, Id, IdSet, Matrix, OptionId, Subproblem};
use crate::cover::tuning::scaled;
use crate::{Count, Stop};

/// All that a search must start over for, if it changes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub resources: Resources,
    pub shard: Shard,
    pub assumed: IdSet<OptionId>,
    pub forbidden: IdSet<OptionId>,
    /// Whether to skip the [quick attempt](super::quick), which changes the order of solutions.
    pub skips_quick: bool,
}

impl Settings {
    /// Makes `whole` the subproblem that the assumptions leave.
    fn describe(&self, matrix: &Matrix, whole: &mut Subproblem) {
        whole.copy(&Subproblem::whole());
        whole.assumed.extend(self.assumed.iter());
        whole.forbidden.extend(self.forbidden.iter());
        // The engines cover an item as its capacity runs out, which never happens if it has none.
        if matrix.items.iter().any(|item| item.most == 0) {
            let is_closed = |entry: &Entry| matrix.items[entry.item].most == 0;
            let is_useless = |&option: &OptionId| matrix.option(option).iter().any(is_closed);
            let options = OptionId::all(matrix.option_count());
            whole.forbidden.extend(options.filter(is_useless));
        }
    }
}

/// Each call must bring the same matrix, until the next restart.
#[derive(Clone, Debug, Default)]
pub(crate) struct Driver {
    settings: Settings,
    pub meter: Meter,
    pub methods: Methods,
    /// What has been found before the methods were started.
    quick: Quick,
    /// Whether the methods have been started on these settings.
    is_started: bool,
    /// What the assumptions leave of the problem. It is kept for its memory.
    whole: Subproblem,
    /// The plan of the shards, while a limit has it paused.
    planner: Option<Box<Planner>>,
}

impl Driver {
    /// Forgets what has been found, and gives the settings for the search to come.
    pub fn restart(&mut self) -> &mut Settings {
        if core::mem::take(&mut self.is_started) {
            self.methods.forget();
        }
        self.planner = None;
        self.quick.forget();
        self.meter.restart();
        &mut self.settings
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

    /// The options of the next solution, ascending.
    pub fn next_solution(&mut self, matrix: &Matrix) -> Result<Option<&[OptionId]>, Stop> {
        self.meter.begin_call();
        self.list_on(matrix)
    }

    /// The same within a call that has begun, and whose step budget goes on.
    pub fn list_on(&mut self, matrix: &Matrix) -> Result<Option<&[OptionId]>, Stop> {
        let is_reached = self.pursue(matrix, Goal::List)? == Status::Reached;
        Ok(match self.is_started {
            _ if !is_reached => None,
            true => self.methods.race.take_solution(),
            false => self.quick.passed().next_back(),
        })
    }

    pub fn count(&mut self, matrix: &Matrix) -> Result<Count, Stop> {
        self.meter.begin_call();
        self.pursue(matrix, Goal::COUNT_ALL)?;
        Ok(self.found())
    }

    pub fn count_up_to(&mut self, matrix: &Matrix, limit: u64) -> Result<u64, Stop> {
        self.meter.begin_call();
        match self.pursue(matrix, Goal::Count { limit: Some(limit) })? {
            Status::Reached => Ok(limit),
            _ => Ok(self.found().to_u64().unwrap_or(limit).min(limit)),
        }
    }

    pub fn estimate(&self, matrix: &Matrix, samples: u64, seed: u64) -> Result<TreeEstimate, Stop> {
        let mut prober = Prober::new(matrix, self.resources().engine, seed)?;
        let whole = self.subproblem(matrix);
        prober.estimate(matrix, &whole, samples, self.meter.limits())
    }

    /// The solutions that have been counted or handed out.
    pub fn found(&self) -> Count {
        self.methods.found().max(self.quick.found.into())
    }

    /// The share of the search that is done.
    pub fn progress(&self) -> f64 {
        match self.quick.total {
            Some(total) => (self.quick.found + 1) as f64 / (total + 1) as f64,
            None => self.methods.progress(),
        }
    }

    fn pursue(&mut self, matrix: &Matrix, goal: Goal) -> Result<Status, Stop> {
        if !self.is_started {
            if let Some(status) = self.pursue_quickly(matrix, goal)? {
                return Ok(status);
            }
            self.start(matrix)?;
            self.methods.race.skip(self.quick.passed());
            self.meter.summary.algorithm = None;
        }
        self.methods.pursue(matrix, goal, &mut self.meter)
    }

    /// Goes on to `goal` by a [quick attempt](super::quick), unless it takes the full search.
    fn pursue_quickly(&mut self, matrix: &Matrix, goal: Goal) -> Result<Option<Status>, Stop> {
        let (resources, meter) = (self.resources(), &mut self.meter);
        let is_default = resources.engine == Engine::Auto && resources.seed.is_none();
        if !is_default || self.settings.shard != Shard::WHOLE || self.settings.skips_quick {
            return Ok(None);
        }
        if self.quick.is_due(matrix, goal) {
            meter.check()?;
            self.settings.describe(matrix, &mut self.whole);
            let mut steps = scaled(resources.tuning.quick_steps, matrix.entries.len());
            // The order of a listing must not depend on its limits, so it may overdraw the budget.
            if goal != Goal::List {
                steps = steps.min(meter.limits().step_budget());
            }
            let (algorithm, nodes) = self.quick.attempt(matrix, &self.whole, goal, steps);
            meter.spend(Work::of_updates(Statistics {
                nodes,
                updates: nodes,
            }));
            meter.credit(Some(algorithm), 0);
        } else if matrix.entries.len() > resources.tuning.most_unchecked_entries {
            self.quick.look_for_uncoverable_item(matrix);
        }
        if goal == Goal::List {
            meter.check()?;
        }
        let status = self.quick.pursue(goal);
        self.meter.limits().report(self.progress());
        Ok(status)
    }

    /// Starts the methods on what the assumptions leave, or on the part of that which the shard has.
    fn start(&mut self, matrix: &Matrix) -> Result<(), Stop> {
        let (shard, resources) = (self.settings.shard, self.resources());
        self.settings.describe(matrix, &mut self.whole);
        if shard == Shard::WHOLE {
            self.methods
                .start(core::slice::from_ref(&self.whole), resources);
        } else {
            let planner = match &mut self.planner {
                Some(planner) => planner,
                unstarted => unstarted.insert(Box::new(Planner::new(matrix, &self.whole, shard)?)),
            };
            let roots = planner.plan(matrix, &self.whole, self.meter.limits())?;
            self.methods.start(&roots, resources);
        }
        self.is_started = true;
        self.planner = None;
        Ok(())
    }
}
