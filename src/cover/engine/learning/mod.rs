//! Conflict-driven clause learning, as in a SAT solver (Knuth's 7.2.2.2, Algorithm C).
//!
//! ```text
//! loop:
//!     propagate: make every literal true that a constraint forces
//!     if a constraint is broken:
//!         if no decision has been made: there is no solution
//!         learn a clause that names the few decisions to blame
//!         jump back to where that clause forces a literal
//!     else if every variable has a value: that is a solution
//!     else: decide to take the option that has been most active in recent conflicts
//! ```
//!
//! Depth-first search meets the same small contradiction under every choice made elsewhere. A learnt
//! clause rules it out everywhere at once. That wins where items are many and each option touches
//! few, as in colouring a graph, and loses in a packing, where every choice is to blame.
//!
//! [`encode`] says what the variables and constraints are. Two things differ from most SAT solvers,
//! and both were measured to pay on exact cover. A decision always takes an option, since to refuse
//! one says little. And a learnt clause names the option that was taken, not the many that it ruled out.

mod activity;
mod analyse;
mod bounds;
mod clauses;
mod encode;
mod literal;
mod trail;

use alloc::vec::Vec;

use self::activity::Activity;
use self::analyse::Analysis;
use self::bounds::Bounds;
use self::clauses::Clauses;
use self::encode::Encoding;
use self::literal::Variable;
use self::trail::{Conflict, Trail, Value};
use super::{Position, Statistics, luby};
use crate::cover::model::{Id, Matrix, OptionId, Subproblem};
use crate::cover::tuning::Tuning;

#[derive(Clone, Debug, Default)]
pub(crate) struct Learner {
    trail: Trail,
    bounds: Bounds,
    clauses: Clauses,
    activity: Activity,
    analysis: Analysis,
    tuning: &'static Tuning,
    options: usize,
    conflicts: u64,
    restarts: u64,
    reductions: u64,
    /// The number of conflicts at which the next of each is due.
    next_restart: u64,
    next_reduction: u64,
    /// Over all the conflicts: the literals that they were traced to, and the decisions before them.
    blamed: u64,
    decided: u64,
    pub solutions: u64,
    pub exhausted: bool,
    /// A node is a decision or a conflict, and the updates are an estimate of effort.
    pub statistics: Statistics,
}

impl Learner {
    pub fn new(
        matrix: &Matrix,
        subproblem: &Subproblem,
        seed: Option<u64>,
        tuning: &'static Tuning,
    ) -> Self {
        let (encoding, options) = (Encoding::new(matrix), matrix.option_count());
        let variables = options + encoding.colours();
        let mut learner = Self {
            trail: Trail::new(variables),
            bounds: Bounds::new(variables),
            clauses: Clauses::new(variables),
            activity: Activity::new(variables, seed),
            tuning,
            options,
            ..Self::default()
        };
        encoding.add_to(&mut learner, matrix, subproblem);
        learner
    }

    /// Searches until it has a solution, knows that there is no other, or its statistics reach `pause`.
    pub fn run(&mut self, pause: Statistics) -> Position {
        while !self.exhausted {
            self.statistics.nodes += 1;
            if let Err(conflict) = self.propagate() {
                self.learn(conflict);
            } else if self.trail.literals.len() == self.trail.origins.len() {
                return Position::Solved;
            } else if self.conflicts >= self.next_restart {
                self.restart();
            } else {
                self.decide();
            }
            if self.statistics.reaches(pause) {
                return Position::Open;
            }
        }
        Position::Dead
    }

    /// Appends the options of the solution that it has found to `options`, and rules it out.
    ///
    /// That takes a clause for good, so the policy stops learning once solutions are plentiful.
    pub fn take_solution(&mut self, options: &mut Vec<OptionId>) {
        let is_taken = |option: &OptionId| {
            self.trail.values[Variable::new(option.index()).is(true)] == Value::True
        };
        options.extend(OptionId::all(self.options).filter(is_taken));
        self.solutions += 1;
        // The decisions force all the rest, so any other solution departs from one of them.
        let decisions = self.trail.decisions.iter().rev();
        self.analysis.clause = decisions.map(|&at| !self.trail.literals[at]).collect();
        self.assert_clause(0);
    }

    /// How many literals its conflicts are traced to for each decision that led to them, once there
    /// have been enough to tell. The fewer, the more a clause says beyond "not these decisions".
    pub fn literals_per_decision(&self) -> Option<f64> {
        (self.conflicts >= self.tuning.telling_conflicts)
            .then(|| self.blamed as f64 / self.decided as f64)
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        let (trail, updates) = (&mut self.trail, &mut self.statistics.updates);
        while let Some(&literal) = trail.literals.get(trail.propagated) {
            trail.propagated += 1;
            *updates += 4;
            self.bounds.propagate(literal, trail, updates)?;
            self.clauses.propagate(!literal, trail, updates)?;
        }
        Ok(())
    }

    fn decide(&mut self) {
        while let Some(variable) = self.activity.pop() {
            self.statistics.updates += 8;
            if self.trail.values[variable.is(true)] == Value::Unknown {
                return self.trail.decide(variable.is(true));
            }
        }
    }

    fn learn(&mut self, conflict: Conflict) {
        if self.trail.level() == 0 {
            self.exhausted = true;
        } else {
            self.conflicts += 1;
            self.decided += u64::from(self.trail.level());
            let glue = self.analyse(conflict);
            self.activity.fade(self.tuning.activity_growth);
            self.assert_clause(glue.max(1));
        }
    }

    /// Adds the clause in `analysis`, and jumps back to where it forces its first literal.
    fn assert_clause(&mut self, glue: u32) {
        let Some((&mut forced, others)) = self.analysis.clause.split_first_mut() else {
            self.exhausted = true;
            return;
        };
        // The second watch goes on the literal that backtracking will free first.
        if let Some(latest) = (0..others.len()).max_by_key(|&at| self.trail.level_of(others[at])) {
            others.swap(0, latest);
        }
        let level = others
            .first()
            .map_or(0, |&second| self.trail.level_of(second));
        let reason = self
            .clauses
            .add(&self.analysis.clause, glue, self.conflicts);
        self.backtrack(level);
        self.trail.assign(forced, reason);
    }

    fn restart(&mut self) {
        self.backtrack(0);
        self.restarts += 1;
        self.next_restart = self.conflicts + self.tuning.learning_run * luby(self.restarts);
        if self.conflicts >= self.next_reduction {
            self.clauses
                .reduce(&self.trail, self.conflicts, self.tuning.lasting_glue);
            let interval = self.tuning.reduction_interval;
            self.next_reduction = self.conflicts + interval + self.reductions * interval / 10;
            self.reductions += 1;
        }
    }

    fn backtrack(&mut self, level: u32) {
        self.trail
            .backtrack(level, |variable| self.activity.insert(variable));
        self.bounds.backtrack(&self.trail);
    }
}
