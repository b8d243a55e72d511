//! Divides the turns of dynamic programming between planning and passes, and says how it is getting on.

use super::forecast::{Forecast, density, is_growing_fast};
use super::pass::{Finding, Pass, Wanted};
use crate::cover::engine::Statistics;
use crate::cover::model::{Matrix, Subproblem};
use crate::cover::structure::{Decomposition, Planner};
use crate::cover::tuning::Tuning;
use crate::{Count, Limits, Stop};

/// The decompositions that are tried before any is judged: two sweeps and a tree.
const FIRST_ATTEMPTS: u64 = 3;
/// About the memory that a row takes while it is being joined, and that a unit of effort adds to a circuit.
const ROW_BYTES: f64 = 80.0;
const CIRCUIT_BYTES: f64 = 4.0;

/// How dynamic programming is getting on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Prospect {
    /// It is too early to say.
    #[default]
    Unknown,
    /// It expects to finish after this much more effort.
    Effort(f64),
    /// It expects to run out of memory, unless a better decomposition turns up.
    Poor,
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
    /// The forecast of the rows for the best decomposition that has run out of memory.
    too_many_rows: Option<f64>,
    prospect: Prospect,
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

    pub fn effort(&self) -> u64 {
        self.statistics.updates
    }

    /// The part of the effort that has gone on passes, and not on planning.
    fn passes_effort(&self) -> f64 {
        (self.effort() - self.planner.effort) as f64
    }

    pub fn prospect(&self) -> Prospect {
        self.prospect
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
            false => Ok(self.run(matrix, roots, work, bytes)),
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
        let Some(plan) = plan? else {
            return Ok(());
        };
        let is_better = match &self.pass {
            Some(pass) => {
                let margin = if pass.effort > 0 {
                    self.tuning.better_forecast
                } else {
                    1.0
                };
                self.forecast(&plan, &[]).effort
                    < margin * self.forecast(&pass.plan, &pass.rows).effort
            }
            None => self.too_many_rows.is_none_or(|rows| {
                Forecast::new(&plan, &[], 1.0).rows < self.tuning.better_forecast * rows
            }),
        };
        if is_better {
            self.start(plan, root);
        }
        Ok(())
    }

    fn forecast(&self, plan: &Decomposition, made: &[u32]) -> Forecast {
        Forecast::new(plan, made, self.density.unwrap_or(1.0))
    }

    fn start(&mut self, plan: Decomposition, root: &Subproblem) {
        (self.forecast, self.forecast_at) = (self.forecast(&plan, &[]), 0);
        self.width = Some(plan.width());
        self.pass = Some(Pass::new(plan, root, self.wanted));
    }

    /// Works on the passes until the turn is over, or there is a new forecast to act on.
    fn run(
        &mut self,
        matrix: &Matrix,
        roots: &[Subproblem],
        work: Statistics,
        bytes: usize,
    ) -> Option<Finding> {
        let pause = self.statistics.plus(work);
        while !self.statistics.reaches(pause) {
            let pass = self.pass.as_mut()?;
            if let Some(finding) = pass.take_finding() {
                let Finding::Count(count) = finding else {
                    return Some(finding);
                };
                self.counted += count;
                self.root += 1;
                let Some(next) = roots.get(self.root) else {
                    return Some(Finding::Count(self.counted.clone()));
                };
                let plan = self.pass.take()?.plan;
                self.start(plan, next);
                self.statistics.nodes += 1;
                continue;
            }
            let done = pass.step(matrix, pause.nodes - self.statistics.nodes);
            self.statistics = self.statistics.plus(done);
            let due = self.forecast_at * 3 / 2 + 8 * pass.plan.nodes.len() as u64;
            if !pass.has_room(bytes) {
                self.too_many_rows = Some(Forecast::new(&self.pass.take()?.plan, &[], 1.0).rows);
            } else if pass.effort > due.max(self.tuning.first_forecast) {
                self.correct_forecast();
                break;
            }
        }
        None
    }

    /// Forecasts the rest of the pass from its tables so far.
    fn correct_forecast(&mut self) {
        let Some(pass) = &self.pass else { return };
        self.density = Some(density(&pass.plan, &pass.rows).max(self.density.unwrap_or(0.0)));
        (self.forecast, self.forecast_at) = (self.forecast(&pass.plan, &pass.rows), pass.effort);
        // Nothing shows where tables that are still growing fast will level off.
        if is_growing_fast(&pass.rows) {
            let joins = (pass.plan.nodes.len() - pass.rows.len()) / 2;
            let least = self.passes_effort() * self.tuning.growth_forecast.min(joins as f64);
            self.forecast.effort = self.forecast.effort.max(least);
        }
    }

    fn judge(&self, roots: usize, bytes: usize) -> Prospect {
        let Some(pass) = &self.pass else {
            return match (self.planner.attempts, self.width) {
                (..FIRST_ATTEMPTS, _) => Prospect::Unknown,
                (attempts, Some(_)) if attempts < self.tuning.most_attempts => Prospect::Poor,
                _ => Prospect::Over,
            };
        };
        let Forecast { effort, rows } = self.forecast;
        let kept = if self.wanted == Wanted::Circuit {
            effort
        } else {
            0.0
        };
        let left = (effort - (pass.effort - self.forecast_at) as f64).max(effort / 2.0);
        // Each subproblem is taken to cost the same.
        let each = (self.passes_effort() + left) / (self.root + 1) as f64;
        let left = left + each * (roots - self.root - 1) as f64;
        if self.forecast_at == 0 && self.root == 0 && left > self.effort() as f64 {
            Prospect::Unknown
        } else if rows * ROW_BYTES + kept * CIRCUIT_BYTES > 4.0 * bytes as f64 {
            Prospect::Poor
        } else {
            Prospect::Effort(left)
        }
    }
}
