//! Dynamic programming along a decomposition, for problems of small width.
//!
//! A search meets the same subproblem over and over. This meets each only once. For every node of a
//! [`Decomposition`] it makes a *table*, with a row for each *state*: a way in which the options below
//! the node can leave its open items. For dominoes on a board that is swept cell by cell, a state says
//! which cells just ahead of the frontier are already covered.
//!
//! ```text
//! for each node, children first:
//!     a leaf has a row for each of its options, and one for taking none
//!     a join has an *edge* for each pair of its children's rows that fit together:
//!         check the items that have no option left outside, and forget them
//!         add the edge to the row of the state that remains
//! ```
//!
//! A count needs only a number for each row. Every other question is answered from the edges, which
//! make up a [`Circuit`]. The tables hold only states that occur, so the width gives a bound on the
//! cost that is often far too high. The forecast is therefore corrected by the tables made so far.

mod circuit;
mod counts;
mod join;
mod pass;
mod walk;

pub(super) use self::circuit::Circuit;
pub(super) use self::pass::Wanted;
use self::pass::{EDGE_EFFORT, Pass};
pub(super) use self::walk::Walk;
use super::engine::Statistics;
use super::model::{Matrix, Subproblem};
use super::structure::{Decomposition, Forecast, Planner};
use super::tuning::Tuning;
use crate::memory::has_room;
use crate::{Count, Limits, Stop};

/// The decompositions that are tried before any is judged: two sweeps and a tree.
const FIRST_ATTEMPTS: u64 = 3;
/// About the memory that a row takes while it is being joined, and an edge that is kept.
const ROW_BYTES: f64 = 80.0;
const EDGE_BYTES: f64 = 16.0;

/// What dynamic programming has found.
#[derive(Clone, Debug)]
pub(crate) enum Finding {
    Count(Count),
    /// `None` if there is no solution.
    Circuit(Option<Circuit>),
}

/// How dynamic programming is getting on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Prospect {
    /// It is too early to say.
    Unknown,
    /// It expects to finish after this much more effort.
    Effort(f64),
    /// It expects to run out of memory, unless a better decomposition turns up.
    Poor,
    /// It has given up, or has finished.
    Over,
}

/// A decomposition, and the pass that is on its way up it.
#[derive(Clone, Debug)]
struct Course {
    plan: Decomposition,
    pass: Pass,
    /// Which subproblem the pass is for, and the solutions of those before it.
    root: usize,
    counted: Count,
    /// The effort of the passes, and what it was at the latest forecast.
    effort: u64,
    forecast_at: u64,
    forecast: Forecast,
    /// The memory that the system is known to have room for.
    granted: usize,
}

/// Looks for a decomposition and runs along it, in turns.
#[derive(Clone, Debug)]
pub(crate) struct Dynamic {
    pub wanted: Wanted,
    tuning: &'static Tuning,
    planner: Option<Planner>,
    course: Option<Course>,
    /// See [`Decomposition::forecast`]. It is the greatest that any table has had, since tables get
    /// denser as they grow.
    density: Option<f32>,
    /// The forecast of the rows for the best decomposition that has run out of memory.
    too_many_rows: f64,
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
            planner: None,
            course: None,
            density: None,
            too_many_rows: f64::INFINITY,
            prospect: Prospect::Unknown,
            statistics: Statistics::default(),
            width: None,
        }
    }

    pub fn effort(&self) -> u64 {
        self.statistics.updates
    }

    pub fn prospect(&self) -> Prospect {
        self.prospect
    }

    /// The share of its work that is done, by its forecast.
    pub fn progress(&self) -> f64 {
        match (self.prospect, &self.course) {
            (Prospect::Effort(left), Some(course)) => {
                course.effort as f64 / (course.effort as f64 + left)
            }
            _ => 0.0,
        }
    }

    /// The memory that its tables hold.
    pub fn bytes(&self) -> usize {
        self.course.as_ref().map_or(0, |course| course.pass.bytes())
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
        let mut result = None;
        if self.should_plan() {
            match self.plan(matrix, &roots[0], limits) {
                // The search that runs beside it can go on without it.
                Err(Stop::Memory) => self.prospect = Prospect::Over,
                outcome => outcome?,
            }
        } else {
            result = self.run(matrix, roots, work, bytes);
        }
        if result.is_some() {
            self.prospect = Prospect::Over;
        } else if self.prospect != Prospect::Over {
            self.prospect = self.judge(roots.len(), bytes);
        }
        if self.prospect == Prospect::Over {
            (self.planner, self.course) = (None, None);
        }
        Ok(result)
    }

    fn should_plan(&self) -> bool {
        let (Some(planner), Some(course)) = (&self.planner, &self.course) else {
            return true;
        };
        let (spent, left) = (
            planner.effort as f64,
            course.forecast.pairs * EDGE_EFFORT as f64,
        );
        match planner.attempts {
            ..FIRST_ATTEMPTS => spent < left,
            // A forecast can be far too high, so the pass gets at least as much effort as the planning.
            attempts => {
                attempts < self.tuning.most_attempts
                    && spent * self.tuning.planning_ratio < left
                    && 2 * planner.effort < self.effort()
            }
        }
    }

    /// Makes one more decomposition, and takes it up if it is the best.
    fn plan(&mut self, matrix: &Matrix, first: &Subproblem, limits: &Limits) -> Result<(), Stop> {
        let before = self.planner.as_ref().map_or(0, |planner| planner.effort);
        let planner = match &mut self.planner {
            Some(planner) => planner,
            unstarted => unstarted.insert(Planner::new(matrix)?),
        };
        // The planner's effort counts even if a limit stops the attempt.
        let plan = planner.attempt(matrix, self.tuning, limits);
        self.statistics = self.statistics.plus(Statistics {
            nodes: 1,
            updates: planner.effort - before,
        });
        let Some(plan) = plan? else {
            return Ok(());
        };
        let density = self.density.unwrap_or(1.0);
        let forecast = plan.forecast(&[], density);
        let is_better = match &self.course {
            Some(course) if course.effort == 0 => forecast.pairs < course.forecast.pairs,
            Some(course) => {
                let left = course.plan.forecast(&course.pass.rows, density);
                course.root == 0 && forecast.pairs < self.tuning.better_forecast * left.pairs
            }
            None => plan.forecast(&[], 1.0).rows < self.tuning.better_forecast * self.too_many_rows,
        };
        if is_better {
            self.width = Some(plan.width());
            self.course = Some(Course {
                pass: Pass::new(&plan, first, self.wanted),
                plan,
                root: 0,
                counted: Count::ZERO,
                effort: 0,
                forecast_at: 0,
                forecast,
                granted: 0,
            });
        }
        Ok(())
    }

    fn run(
        &mut self,
        matrix: &Matrix,
        roots: &[Subproblem],
        work: Statistics,
        bytes: usize,
    ) -> Option<Finding> {
        let (course, pause) = (self.course.as_mut()?, self.statistics.plus(work));
        while !self.statistics.reaches(pause) {
            if course.pass.is_finished(&course.plan) {
                if self.wanted == Wanted::Circuit {
                    return Some(Finding::Circuit(self.course.take()?.pass.into_circuit()));
                }
                (course.root, course.counted) = (
                    course.root + 1,
                    course.counted.clone() + course.pass.count(),
                );
                let Some(next) = roots.get(course.root) else {
                    return Some(Finding::Count(course.counted.clone()));
                };
                course.pass = Pass::new(&course.plan, next, self.wanted);
                self.statistics.nodes += 1;
                continue;
            }
            let done = course
                .pass
                .step(matrix, &course.plan, pause.nodes - self.statistics.nodes);
            (self.statistics, course.effort) =
                (self.statistics.plus(done), course.effort + done.updates);
            if !course.has_room(bytes) {
                self.too_many_rows = course.plan.forecast(&[], 1.0).rows;
                self.course = None;
                return None;
            }
            if course.effort
                > self.tuning.first_forecast.max(
                    course.forecast_at
                        + course.forecast_at / 2
                        + 8 * course.plan.nodes.len() as u64,
                )
            {
                let passes = self.statistics.updates - self.planner.as_ref()?.effort;
                self.density = Some(course.update_forecast(self.density, passes, self.tuning));
                return None;
            }
        }
        None
    }

    fn judge(&self, roots: usize, bytes: usize) -> Prospect {
        let attempts = self.planner.as_ref().map_or(0, |planner| planner.attempts);
        let Some(course) = &self.course else {
            return match (attempts, self.width) {
                (..FIRST_ATTEMPTS, _) => Prospect::Unknown,
                (_, Some(_)) if attempts < self.tuning.most_attempts => Prospect::Poor,
                _ => Prospect::Over,
            };
        };
        let Forecast { pairs, rows } = course.forecast;
        let kept = if self.wanted == Wanted::Circuit {
            pairs
        } else {
            0.0
        };
        let (left, since) = (
            pairs * EDGE_EFFORT as f64,
            (course.effort - course.forecast_at) as f64,
        );
        // Each subproblem is taken to cost the same.
        let each = (course.effort as f64 + left - since) / (course.root + 1) as f64;
        let left = (left - since).max(left / 2.0) + each * (roots - course.root - 1) as f64;
        if course.forecast_at == 0 && left > self.effort() as f64 {
            Prospect::Unknown
        } else if rows * ROW_BYTES + kept * EDGE_BYTES > 4.0 * bytes as f64 {
            Prospect::Poor
        } else {
            Prospect::Effort(left)
        }
    }
}

impl Course {
    /// Whether the pass is within `bytes`, and the system would let its tables double.
    fn has_room(&mut self, bytes: usize) -> bool {
        let held = self.pass.bytes();
        if held > self.granted && has_room(2 * held) {
            self.granted = held + held / 4;
        }
        held <= bytes.min(self.granted)
    }

    /// Forecasts the rest of the pass from its tables so far, and gives their density. All the passes
    /// together have taken so much `effort`, and their tables had the `earlier` density.
    fn update_forecast(&mut self, earlier: Option<f32>, effort: u64, tuning: &Tuning) -> f32 {
        let made = self.plan.sizes.iter().zip(&self.pass.rows);
        let (entropy, rows) = made.fold((1.0, 2), |(entropy, most), (size, &rows)| {
            (size.entropy.max(entropy), rows.max(most))
        });
        let density = (libm::log2f(rows as f32) / entropy).max(earlier.unwrap_or(0.0));
        // While the tables are getting denser, they are expected to go on doing so for a while.
        let trend = density - earlier.unwrap_or(density);
        self.forecast = self
            .plan
            .forecast(&self.pass.rows, density + tuning.density_trend * trend);
        // Nothing shows where tables that are still growing fast will level off.
        let (older, newer) = self.pass.rows.split_at(3 * self.pass.rows.len() / 4);
        if newer.iter().max().map(|rows| rows / 2) >= older.iter().max().copied() {
            let joins = (self.plan.nodes.len() - self.pass.rows.len()) / 2;
            let least = (effort / EDGE_EFFORT) as f64 * tuning.growth_forecast.min(joins as f64);
            self.forecast.pairs = self.forecast.pairs.max(least);
        }
        self.forecast_at = self.effort;
        density
    }
}
