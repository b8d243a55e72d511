//! Divides the turns of dynamic programming between planning and passes, and says how it is getting on.

use super::forecast::{Forecast, density, growth};
use super::pass::{Finding, Pass, Wanted};
use crate::cover::engine::Statistics;
use crate::cover::model::{Matrix, Subproblem};
use crate::cover::structure::{Decomposition, Planner};
use crate::cover::tuning::Tuning;
use crate::memory::Grant;
use crate::{Count, Limits, Stop};

/// The decompositions that are tried before any is judged: two sweeps and a tree.
const FIRST_ATTEMPTS: u64 = 3;
/// About the memory that a row takes while it is being joined, and that a unit of effort adds to a circuit.
const ROW_BYTES: f64 = 80.0;
const CIRCUIT_BYTES: f64 = 4.0;
/// Rows and edges are numbered in 32 bits and take eight bytes or more, which bounds the memory at 16 GiB.
const MOST_BYTES: usize = 4_usize.saturating_mul(u32::MAX as usize);

/// How dynamic programming is getting on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Prospect {
    /// It is too early to say.
    #[default]
    Unknown,
    /// It expects to finish after this much more effort, which is infinite if it expects to run out of
    /// memory unless a better decomposition turns up.
    Effort(f64),
    /// It has given up, or has finished.
    Over,
}

/// Looks for a decomposition and runs along it, in turns.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dynamic {
    pub wanted: Wanted,
    tuning: &'static Tuning,
    planner: Planner,
    pass: Option<Pass>,
    /// Which subproblem the pass is for, and the solutions of those before it.
    root: usize,
    counted: Count,
    /// The latest forecast, and the effort that the pass had taken by then.
    forecast: Forecast,
    forecast_at: u64,
    /// The greatest [`density`] that any pass has had, since tables get denser as they grow.
    density: Option<f32>,
    grant: Grant,
    pub prospect: Prospect,
    /// An update is a unit of effort.
    pub statistics: Statistics,
    /// The width of the latest decomposition.
    pub width: Option<usize>,
}

impl Dynamic {
    pub fn new(wanted: Wanted, tuning: &'static Tuning) -> Self {
        Self {
            wanted,
            tuning,
            ..Self::default()
        }
    }

    /// The part of the effort that has gone on passes, and not on planning.
    fn passes_effort(&self) -> f64 {
        (self.statistics.updates - self.planner.effort) as f64
    }

    /// The share of its work that is done, by its forecast.
    pub fn progress(&self) -> f64 {
        match self.prospect {
            Prospect::Effort(left) => self.passes_effort() / (self.passes_effort() + left).max(1.0),
            _ => 0.0,
        }
    }

    /// The memory that its tables hold.
    pub fn bytes(&self) -> usize {
        self.pass.as_ref().map_or(0, Pass::bytes)
    }

    /// Does about so much `work`, within `bytes` of memory, on the disjoint subproblems `roots`. Only a
    /// count may have more than one. After a result, it must not be called again.
    pub fn advance(
        &mut self,
        (matrix, roots): (&Matrix, &[Subproblem]),
        work: Statistics,
        bytes: usize,
        limits: &Limits,
    ) -> Result<Option<Finding>, Stop> {
        let outcome = match self.should_plan() {
            true => self.plan(matrix, &roots[self.root], limits).map(|()| None),
            false => self.run((matrix, roots), work, bytes),
        };
        self.prospect = match outcome {
            Ok(None) => self.judge(roots.len(), bytes),
            // Without memory it gives up, and the search that runs beside it goes on alone.
            Ok(Some(_)) | Err(Stop::Memory) => Prospect::Over,
            Err(stop) => return Err(stop),
        };
        if self.prospect == Prospect::Over {
            (self.planner, self.pass) = Default::default();
        }
        Ok(outcome.unwrap_or(None))
    }

    fn should_plan(&self) -> bool {
        let (spent, left) = (self.planner.effort as f64, self.forecast.effort);
        match self.planner.attempts {
            _ if self.pass.is_none() => true,
            ..FIRST_ATTEMPTS => spent < left,
            // A forecast can be far too high, so the passes get at least as much effort as the planning.
            attempts => {
                attempts < self.tuning.most_attempts
                    && spent * self.tuning.planning_ratio < left
                    && spent < self.passes_effort()
            }
        }
    }

    /// Makes one more decomposition, and takes it up if it is the best.
    fn plan(&mut self, matrix: &Matrix, root: &Subproblem, limits: &Limits) -> Result<(), Stop> {
        let before = self.planner.effort;
        let plan = self.planner.attempt(matrix, self.tuning, limits);
        // The planner's effort counts even if a limit stops the attempt.
        self.statistics.nodes += 1;
        self.statistics.updates += self.planner.effort - before;
        if let Some(plan) = plan?.filter(|plan| self.is_better(plan)) {
            self.start(plan, root);
        }
        Ok(())
    }

    /// Whether `plan` should replace that of the pass, and all the work that has gone into that.
    fn is_better(&self, plan: &Decomposition) -> bool {
        let effort = |plan, made| Forecast::new(plan, made, self.density).effort;
        self.pass.as_ref().is_none_or(|pass| match pass.effort {
            0 => effort(plan, &[]) < self.forecast.effort,
            _ => effort(plan, &[]) < self.tuning.better_forecast * effort(&pass.plan, &pass.rows),
        })
    }

    fn start(&mut self, plan: Decomposition, root: &Subproblem) {
        (self.forecast, self.forecast_at) = (Forecast::new(&plan, &[], self.density), 0);
        self.width = Some(plan.width());
        self.pass = Some(Pass::new(plan, root, self.wanted));
    }

    /// Works on the pass until the turn is over, or there is a new forecast to act on.
    fn run(
        &mut self,
        (matrix, roots): (&Matrix, &[Subproblem]),
        work: Statistics,
        bytes: usize,
    ) -> Result<Option<Finding>, Stop> {
        let pause = self.statistics.plus(work);
        while let Some(pass) = (self.pass.as_mut()).filter(|_| !self.statistics.reaches(pause)) {
            match pass.take_finding() {
                Some(Finding::Count(count)) => {
                    let plan = core::mem::take(&mut pass.plan);
                    (self.root, self.counted) = (self.root + 1, count + self.counted.clone());
                    match roots.get(self.root) {
                        Some(next) => self.start(plan, next),
                        None => return Ok(Some(Finding::Count(self.counted.clone()))),
                    }
                    self.statistics.nodes += 1;
                    continue;
                }
                Some(circuit) => return Ok(Some(circuit)),
                None => {}
            }
            let done = pass.step(matrix, pause.nodes - self.statistics.nodes);
            self.statistics = self.statistics.plus(done);
            self.grant.check(pass.bytes(), bytes.min(MOST_BYTES))?;
            let due = self.forecast_at * 3 / 2 + 8 * pass.plan.nodes.len() as u64;
            if pass.effort > due.max(self.tuning.first_forecast) {
                let known = self.density.unwrap_or(0.0);
                self.density = Some(density(&pass.plan, &pass.rows).max(known));
                self.forecast = Forecast::new(&pass.plan, &pass.rows, self.density);
                self.forecast_at = pass.effort;
                let growth = growth(&pass.plan, &pass.rows).min(self.tuning.growth_forecast);
                self.forecast.effort = self.forecast.effort.max(self.passes_effort() * growth);
                break;
            }
        }
        Ok(None)
    }

    fn judge(&self, roots: usize, bytes: usize) -> Prospect {
        let pass = match &self.pass {
            None if self.planner.attempts < FIRST_ATTEMPTS => return Prospect::Unknown,
            None => return Prospect::Over,
            Some(pass) => pass,
        };
        let Forecast { effort, rows } = self.forecast;
        let kept = f64::from(self.wanted == Wanted::Circuit) * effort * CIRCUIT_BYTES;
        let left = (effort - (pass.effort - self.forecast_at) as f64).max(effort / 2.0);
        // Each subproblem is taken to cost the same.
        let each = (self.passes_effort() + left) / (self.root + 1) as f64;
        let left = left + each * (roots - self.root - 1) as f64;
        if self.forecast_at == 0 && self.root == 0 && left > self.statistics.updates as f64 {
            Prospect::Unknown
        } else if rows * ROW_BYTES + kept > 4.0 * bytes as f64 {
            Prospect::Effort(f64::INFINITY)
        } else {
            Prospect::Effort(left)
        }
    }
}
