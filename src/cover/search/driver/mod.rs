//! One search from start to finish: its settings, and the turns that it takes within its limits.
//!
//! The driver turns the assumptions into a subproblem, or into those that a [`plan`] gives its shard,
//! and starts [`Methods`] on them. It then hands out turns, as its [`meter`] allows, until the goal is
//! reached. A search that proves not to be a short one is presolved and cut into parts. If those are
//! simpler, the turns go to them from then on: see [`simplified`]. If the problem is symmetric, most
//! turns of a count go to its [`cases`].

mod cases;
mod estimate;
mod meter;
mod plan;
mod shard;
mod simplified;

use alloc::boxed::Box;
use alloc::vec::Vec;

use self::cases::{Cases, Saving, Scout};
pub(super) use self::estimate::Prober;
pub use self::estimate::TreeEstimate;
use self::meter::Meter;
pub use self::shard::{Shard, ShardError};
use self::simplified::Simplified;
use crate::cover::engine::{Engine, Statistics};
use crate::cover::model::{IdSet, Matrix, OptionId, Retry, Subproblem};
use crate::cover::presolve::Purpose;
use crate::cover::search::method::{Methods, Outlook};
use crate::cover::search::parts::Parts;
use crate::cover::search::strategy::{Goal, Resources, Status, Turn, Work};
use crate::cover::search::summary::Summary;
use crate::cover::tuning::scaled;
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

/// What is known of the structure of the problem.
#[derive(Clone, Debug, Default)]
enum Structure {
    #[default]
    Unknown,
    /// Presolve has found too little to be worth starting over for, with this much work.
    Plain(Summary, Work),
    Simplified(Box<Simplified>),
}

/// The state of a search. Each call must bring the same matrix, until the next restart.
#[derive(Clone, Debug, Default)]
pub(crate) struct Driver {
    settings: Settings,
    meter: Meter,
    started: bool,
    /// What the assumptions leave of the problem.
    whole: Subproblem,
    /// The search of the problem as it was given.
    first: Methods,
    structure: Structure,
    simplifying: Retry,
    scout: Scout,
    cases: Option<Box<Cases>>,
    solution: Vec<OptionId>,
}

impl Driver {
    /// Forgets what has been found, and gives the settings for the search to come.
    pub fn restart(&mut self) -> &mut Settings {
        (self.started, self.structure) = (false, Structure::Unknown);
        self.simplifying = Retry::default();
        (self.scout, self.cases) = (Scout::default(), None);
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
        let is_reached = self.pursue(matrix, Goal::List)? == Status::Reached;
        Ok(is_reached.then_some(&mut self.solution))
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
        if let Some(total) = self.cases.as_ref().and_then(|cases| cases.total.as_ref()) {
            return total.clone();
        }
        match self.simplified() {
            Some(simplified) => simplified.found(&self.first),
            None => self.first().map(Methods::found).unwrap_or_default(),
        }
    }

    pub fn work(&self) -> Work {
        let work = self.plain_work() + self.scout.work;
        self.cases
            .as_ref()
            .map_or(work, |cases| work + cases.work())
    }

    /// The work of the *plain* search: all that makes no use of symmetry.
    fn plain_work(&self) -> Work {
        let first = self.first().map(Methods::work).unwrap_or_default();
        match &self.structure {
            Structure::Unknown => first,
            Structure::Plain(_, work) => first + *work,
            Structure::Simplified(simplified) => first + simplified.work(),
        }
    }

    pub fn statistics(&self) -> Statistics {
        self.work().statistics
    }

    pub fn summary(&self) -> Summary {
        let first = self.first().map(Methods::account).unwrap_or_default();
        let mut summary = match &self.structure {
            Structure::Unknown => first.complete(Summary::default()),
            Structure::Plain(summary, _) => first.complete(*summary),
            Structure::Simplified(simplified) => {
                simplified.account().complete(simplified.parts.summary)
            }
        };
        if let Some(cases) = &self.cases {
            summary.symmetries = Some(cases.order);
            summary.algorithm = (cases.total.as_ref().and(cases.algorithm())).or(summary.algorithm);
        }
        summary
    }

    pub fn progress(&self) -> f64 {
        match &self.cases {
            Some(cases) if cases.total.is_some() => 1.0,
            Some(cases) => cases.progress().max(self.plain_progress()),
            None => self.plain_progress(),
        }
    }

    /// How the plain search is getting on.
    fn outlook(&self, goal: Goal) -> Outlook {
        let effort = self.plain_work().effort;
        match goal {
            Goal::COUNT_ALL => Outlook::exhaustive(effort, self.plain_progress()),
            _ => Outlook::uncertain(effort, self.resources().tuning),
        }
    }

    fn saving(&mut self) -> Saving {
        let search = match &mut self.structure {
            Structure::Simplified(simplified) => simplified.only_count(),
            _ => Some(&mut self.first),
        };
        let Some(search) = search else {
            return Saving::Pieces;
        };
        if search.progress() > search.race.progress() {
            return Saving::Tables;
        }
        (search.race.remembering_tree()).map_or(Saving::Little, |_| Saving::Memo)
    }

    fn plain_progress(&self) -> f64 {
        let first = self.first().map_or(0.0, Methods::progress);
        first.max(self.simplified().map_or(0.0, Simplified::progress))
    }

    pub fn has_outgrown_memo(&self) -> bool {
        self.first()
            .is_some_and(|first| first.race.has_outgrown_memo())
            || self.simplified().is_some_and(Simplified::has_outgrown_memo)
            || self.cases.as_deref().is_some_and(Cases::has_outgrown_memo)
    }

    /// The first search, unless it is left over from before a restart.
    fn first(&self) -> Option<&Methods> {
        self.started.then_some(&self.first)
    }

    fn simplified(&self) -> Option<&Simplified> {
        match &self.structure {
            Structure::Simplified(simplified) => Some(simplified),
            _ => None,
        }
    }

    /// Searches until `goal` is reached or the problem is exhausted. A solution is left in `solution`.
    fn pursue(&mut self, matrix: &Matrix, goal: Goal) -> Result<Status, Stop> {
        if !self.started {
            self.start(matrix, goal)?;
        }
        let first_node = self.statistics().nodes;
        let status = loop {
            match self.status(matrix, goal) {
                Status::Searching => {}
                status => break Ok(status),
            }
            match self.take_turn(matrix, goal, first_node) {
                Ok(Status::Searching) => {}
                outcome => break outcome,
            }
        };
        if let (Err(_), Goal::Count { .. }, Structure::Simplified(simplified)) =
            (status, goal, &mut self.structure)
        {
            simplified.report_count();
        } else if status == Ok(Status::Exhausted) {
            self.meter.limits.report(1.0);
        }
        status
    }

    fn start(&mut self, matrix: &Matrix, goal: Goal) -> Result<(), Stop> {
        let Settings {
            resources, shard, ..
        } = self.settings;
        self.settings.describe(matrix, &mut self.whole);
        if shard == Shard::WHOLE {
            self.first
                .start(matrix, core::slice::from_ref(&self.whole), resources, goal)?;
        } else {
            let roots = shard.plan(matrix, &self.whole, &self.meter.limits)?;
            self.first.start(matrix, &roots, resources, goal)?;
        }
        self.started = true;
        self.meter.end_slice();
        Ok(())
    }

    /// Where the search stands with `goal`. A solution that is ready is moved to `solution`.
    fn status(&mut self, matrix: &Matrix, goal: Goal) -> Status {
        if self
            .simplified()
            .is_some_and(|simplified| simplified.is_counted_out)
            || self.cases.as_mut().is_some_and(|cases| cases.settle(goal))
        {
            return Status::Exhausted;
        }
        loop {
            let status = self.first.status(matrix, goal);
            match (goal, status, self.simplified()) {
                (Goal::Count { limit: Some(limit) }, Status::Searching, Some(simplified))
                    if simplified.has_found(&self.first, limit) =>
                {
                    return Status::Reached;
                }
                (Goal::List, Status::Reached, _) => {
                    self.first.take_solution(&mut self.solution);
                    if !self
                        .simplified()
                        .is_some_and(|simplified| simplified.has_counted_latest(&self.first))
                    {
                        return status;
                    }
                }
                _ => return status,
            }
        }
    }

    /// Takes one turn, in a call that began at `first_node`. It has `Reached` the goal if the parts
    /// have given a solution.
    fn take_turn(&mut self, matrix: &Matrix, goal: Goal, first_node: u64) -> Result<Status, Stop> {
        let done = self.statistics();
        let steps = done.nodes - first_node;
        let is_new_slice = self.meter.is_due(done, steps);
        if is_new_slice {
            self.meter.limits.report(self.progress());
            self.meter.start_slice(done, steps)?;
        }
        // The turn borrows the meter, which nothing below needs.
        let meter = core::mem::take(&mut self.meter);
        let turn = meter.turn(matrix, goal, done, steps);
        let status = match self.use_symmetry(turn, is_new_slice) {
            Ok(true) => Ok(Status::Searching),
            Ok(false) => self.advance(turn, is_new_slice),
            Err(stop) => Err(stop),
        };
        self.meter = meter;
        status
    }

    /// Spends the turn on the cases, or on finding them if it `may_look`. False if neither is due.
    fn use_symmetry(&mut self, turn: Turn, may_look: bool) -> Result<bool, Stop> {
        let resources = self.resources();
        let outcome = if let Some(mut cases) = self.cases.take() {
            let is_due = cases.is_due(self, turn.goal, resources.tuning);
            let outcome = if is_due { cases.advance(turn) } else { Ok(()) };
            self.cases = Some(cases);
            outcome.map(|()| is_due)
        } else if may_look && self.may_use_symmetry(turn) {
            let mut scout = self.scout;
            let split = scout.look(self, turn, true);
            self.scout = scout;
            split.map(|split| {
                self.cases = split.map(|split| Box::new(Cases::new(split, resources)));
                self.cases.is_some()
            })
        } else {
            Ok(false)
        };
        if outcome == Err(Stop::Memory) {
            // Without the memory for it, the plain search goes on alone.
            self.scout.give_up(self.cases.take().as_deref());
            return Ok(true);
        }
        outcome
    }

    /// A shard is not symmetric, and a matrix that comes with advice would lose it.
    fn may_use_symmetry(&self, turn: Turn) -> bool {
        let Resources { engine, tuning, .. } = self.resources();
        tuning.symmetry
            && engine == Engine::Auto
            && self.settings.shard == Shard::WHOLE
            && turn.matrix.leading.is_none()
            && self.first.race.effort() > 0
            && (turn.goal != Goal::List || self.found() == 0)
    }

    /// Gives the plain search a turn, or spends that on presolve if it `may_simplify`.
    fn advance(&mut self, turn: Turn, may_simplify: bool) -> Result<Status, Stop> {
        let Turn { matrix, goal, .. } = turn;
        if may_simplify && self.is_time_to_simplify(matrix, goal) {
            let limits = self.simplifying.begin(turn.limits)?;
            self.structure = self.simplify(matrix, &limits)?;
            return Ok(Status::Searching);
        }
        match (&mut self.structure, goal) {
            (Structure::Simplified(simplified), Goal::Count { limit }) => {
                simplified.count(&self.first, limit, turn)?
            }
            (Structure::Simplified(simplified), Goal::List)
                if self.settings.shard == Shard::WHOLE && simplified.can_list(&self.first) =>
            {
                if let Some(solution) = simplified.list(&self.first, turn)?
                    && !simplified.has_counted_latest(&self.first)
                {
                    self.solution = solution;
                    return Ok(Status::Reached);
                }
            }
            _ => self.first.advance(turn)?,
        }
        Ok(Status::Searching)
    }

    /// Whether the search has proved long enough for presolve to cost little beside it.
    fn is_time_to_simplify(&self, matrix: &Matrix, goal: Goal) -> bool {
        let Resources { engine, tuning, .. } = self.resources();
        let delay = scaled(tuning.presolve_delay, matrix.entries.len());
        matches!(self.structure, Structure::Unknown)
            && engine == Engine::Auto
            // Its maker has simplified it, and its pieces would lose the advice.
            && matrix.leading.is_none()
            && self.first.race.effort() as f64 * tuning.furthest_horizon > delay as f64
            && (goal != Goal::List || self.first.is_listing_slowly())
            && Outlook::of(&self.first.race, goal).horizon(tuning) > delay
    }

    fn simplify(&self, matrix: &Matrix, limits: &Limits) -> Result<Structure, Stop> {
        let (
            Settings {
                resources, shard, ..
            },
            purpose,
        ) = (&self.settings, Purpose::Solutions);
        // The subproblems of a shard name the original options, so a shard is not presolved.
        let parts = match *shard == Shard::WHOLE {
            true => Parts::new(matrix, &self.whole, purpose, *resources, limits),
            false => Parts::unpresolved(
                matrix,
                &self.whole,
                &self.first.race.roots,
                purpose,
                *resources,
            ),
        };
        match parts {
            Ok(parts) if parts.are_simpler_than(matrix, *resources) => {
                Ok(Structure::Simplified(Box::new(Simplified::new(parts))))
            }
            Ok(parts) => {
                let summary = Summary {
                    pieces: parts.summary.pieces,
                    ..Summary::default()
                };
                Ok(Structure::Plain(summary, parts.work))
            }
            // Without the memory for it, the first search goes on alone.
            Err(Stop::Memory) => Ok(Structure::Plain(Summary::default(), Work::default())),
            Err(stop) => Err(stop),
        }
    }
}
