//! The one account of a search: its limits, its work, and what it has found out about its problem.
//!
//! Every method that a search uses is handed the same meter. It asks the meter for a turn, which fails
//! once a limit is reached, and then tells the meter what it has done. So no layer has to add up the
//! work of those below it. One that shares work among several methods reads the meter before and after
//! each of their turns.

use super::strategy::{Goal, SLICE, Turn, Work};
use super::summary::{Algorithm, Summary};
use crate::cover::engine::Statistics;
use crate::cover::model::{Matrix, Retry};
use crate::{Limits, Stop};

#[derive(Clone, Debug, Default)]
pub(crate) struct Meter {
    limits: Limits,
    /// All the work since the search began.
    pub work: Work,
    /// The steps of the current call, which the step budget applies to.
    steps: u64,
    /// The effort that may go by before the limits are looked at again. It outlasts a call, so that a
    /// listing does not read the clock for every solution.
    slack: u64,
    stage: Retry,
    pub summary: Summary,
    /// The effort of the search whose algorithm the summary names.
    longest: u64,
}

impl Meter {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            ..Self::default()
        }
    }

    /// Forgets everything but the limits.
    pub fn restart(&mut self) {
        *self = Self::new(core::mem::take(&mut self.limits));
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Replaces the limits, which the next turn looks at before it does anything.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
        self.slack = 0;
    }

    /// Notes that the user has made another call, which has the whole step budget.
    pub fn begin_call(&mut self) {
        self.steps = 0;
    }

    /// Whether it is time to look at the limits.
    pub fn is_due(&self) -> bool {
        self.slack == 0 || self.steps >= self.limits.step_budget()
    }

    /// Looks at the limits if it is time to.
    pub fn check(&mut self) -> Result<(), Stop> {
        if self.is_due() {
            self.limits.check_after(self.steps)?;
            self.slack = SLICE.updates;
        }
        Ok(())
    }

    /// A turn of one slice on one thread, unless a limit has been reached.
    pub fn turn<'a>(&'a mut self, matrix: &'a Matrix, goal: Goal) -> Result<Turn<'a>, Stop> {
        self.check()?;
        let steps = self.limits.step_budget() - self.steps;
        let nodes = steps.min(SLICE.nodes);
        Ok(Turn {
            matrix,
            goal,
            work: Statistics { nodes, ..SLICE },
            threads: 1,
            slices: 1,
            steps,
            limits: &self.limits,
        })
    }

    pub fn spend(&mut self, work: Work) {
        let Statistics { nodes, .. } = work.statistics;
        self.work = self.work + work;
        self.steps += nodes;
        // A slice ends by its steps as well as by its effort, and even an empty turn counts as a step.
        let by_steps = nodes.max(1) * (SLICE.updates / SLICE.nodes);
        self.slack = self.slack.saturating_sub(work.effort.max(by_steps));
    }

    /// Takes one step of so much `effort`, unless a limit has been reached.
    pub fn step(&mut self, effort: u64) -> Result<(), Stop> {
        self.check().map(|()| self.spend(Work::of_one_step(effort)))
    }

    /// Begins a stage that cannot pause, such as presolve, and gives the limits that it must heed. If
    /// a deadline stopped the last one, this is its [second try](Retry).
    pub fn begin_stage(&mut self) -> Result<Limits, Stop> {
        self.check()?;
        self.stage.begin(&self.limits)
    }

    /// Ends that stage, which counts as one step of so much `effort`.
    pub fn end_stage(&mut self, effort: u64) {
        self.stage = Retry::default();
        self.spend(Work::of_one_step(effort));
    }

    /// Names `algorithm` in the summary, unless an earlier search took more than this one's `effort`.
    pub fn credit(&mut self, algorithm: Option<Algorithm>, effort: u64) {
        if effort >= self.longest {
            self.summary.algorithm = algorithm;
            self.longest = effort;
        }
    }
}
