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
//!     else: decide the variable that has been most active in recent conflicts
//! ```
//!
//! Depth-first search meets the same small contradiction under every choice made elsewhere. A learnt
//! clause rules it out everywhere at once. That wins where items are many and each option touches
//! few, as in colouring a graph, and loses in a packing, where every choice is to blame.
//!
//! [`encode`] says what the variables and constraints are, and [`schedule`] when to restart. A decision
//! on a colour or a group repeats the value that it last had (*phase saving*), or in the stable mode the
//! one that it had on the longest recent trail (the *target*). Unlike in most SAT solvers, a decision on
//! an option always takes it, since to refuse one says little.

mod activity;
mod analyse;
mod bounds;
mod clauses;
mod encode;
mod groups;
mod lists;
mod literal;
mod schedule;
mod trail;

use alloc::vec::Vec;

use self::activity::Activity;
use self::analyse::Analysis;
use self::bounds::Bounds;
use self::clauses::Clauses;
use self::literal::Variable;
use self::schedule::Schedule;
use self::trail::{Conflict, Trail, Value};
use super::{Position, Statistics};
use crate::Stop;
use crate::cover::model::{Id, IdVec, Matrix, OptionId, Subproblem};
use crate::cover::tuning::Tuning;
use crate::random::Random;

#[derive(Clone, Debug, Default)]
pub(crate) struct Learner {
    trail: Trail,
    bounds: Bounds,
    clauses: Clauses,
    activity: Activity,
    analysis: Analysis,
    tuning: &'static Tuning,
    options: usize,
    schedule: Schedule,
    /// The value that each variable last had, and the one that it had in the target.
    phases: IdVec<Variable, bool>,
    targets: IdVec<Variable, Option<bool>>,
    /// How many variables the target has: the longest trail without a conflict since the last restart.
    target_length: usize,
    reductions: u64,
    /// The number of conflicts at which the learnt clauses are next halved.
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
    ) -> Result<Self, Stop> {
        let mut learner = Self {
            tuning,
            options: matrix.option_count(),
            next_reduction: tuning.reduction_interval,
            ..Self::default()
        };
        encode::encode(&mut learner, matrix, subproblem)?;
        let variables = learner.trail.origins.len();
        learner.bounds.finish(variables);
        learner.activity = Activity::new(variables, seed);
        learner.phases.resize(variables, true);
        learner.targets.resize(variables, None);
        Ok(learner)
    }

    /// Searches until it has a solution, knows that there is no other, or its statistics reach `pause`.
    pub fn run(&mut self, pause: Statistics) -> Position {
        while !self.exhausted {
            self.statistics.nodes += 1;
            if let Err(conflict) = self.propagate() {
                self.learn(conflict);
            } else if self.trail.literals.len() == self.trail.origins.len() {
                return Position::Solved;
            } else if self.schedule.conflicts >= self.next_reduction {
                self.reduce();
            } else if self.schedule.restarts(self.tuning) {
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
        (self.schedule.conflicts >= self.tuning.telling_conflicts)
            .then(|| self.blamed as f64 / self.decided as f64)
    }

    /// The usual glue of its clauses.
    pub fn glue(&self) -> f64 {
        self.schedule.glue()
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        let (trail, updates) = (&mut self.trail, &mut self.statistics.updates);
        loop {
            // Bounds are quicker than clauses and give shorter reasons, so they go first.
            while let Some(&literal) = trail.literals.get(trail.bounded) {
                trail.bounded += 1;
                *updates += 4;
                self.bounds.propagate(literal, trail, updates)?;
            }
            while trail.bounded == trail.literals.len() {
                let Some(&literal) = trail.literals.get(trail.propagated) else {
                    return Ok(());
                };
                trail.propagated += 1;
                self.clauses.propagate(!literal, trail, updates)?;
            }
        }
    }

    fn decide(&mut self) {
        while let Some(variable) = self.activity.pop() {
            self.statistics.updates += 8;
            if self.trail.values[variable.is(true)] == Value::Unknown {
                let target = self.targets[variable].filter(|_| self.schedule.is_stable());
                let value =
                    variable.index() < self.options || target.unwrap_or(self.phases[variable]);
                return self.trail.decide(variable.is(value));
            }
        }
    }

    fn learn(&mut self, conflict: Conflict) {
        let Some(&consistent) = self.trail.decisions.last() else {
            self.exhausted = true;
            return;
        };
        let is_stable = self.schedule.is_stable();
        if is_stable && consistent > self.target_length {
            self.target_length = consistent;
            for literal in &self.trail.literals[self.trail.decisions[0]..consistent] {
                self.targets[literal.variable()] = Some(literal.is_positive());
            }
        }
        self.decided += u64::from(self.trail.level());
        let glue = self.analyse(conflict);
        self.schedule.note_conflict(glue, self.tuning);
        self.activity
            .fade(self.tuning.activity_growth[usize::from(is_stable)]);
        self.assert_clause(glue.max(1));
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
            .add(&self.analysis.clause, glue, self.schedule.conflicts);
        self.backtrack(level);
        self.trail.assign(forced, reason);
    }

    /// Takes back the decisions, but for those that would be made again at once (van der Tak, Ramos
    /// and Heule, 2011).
    fn restart(&mut self) {
        self.target_length = 0;
        if self.schedule.shuffles(self.tuning) {
            self.backtrack(0);
            self.activity
                .shuffle(&mut Random::new(self.schedule.conflicts));
        }
        let trail = &self.trail;
        let mut unassigned = core::iter::from_fn(|| self.activity.pop());
        if let Some(next) = unassigned.find(|&next| trail.values[next.is(true)] == Value::Unknown) {
            self.activity.insert(next);
        }
        let leads = |&&at: &&usize| self.activity.leads(trail.literals[at].variable());
        self.backtrack(trail.decisions.iter().take_while(leads).count() as u32);
    }

    fn reduce(&mut self) {
        let (now, interval) = (self.schedule.conflicts, self.tuning.reduction_interval);
        self.backtrack(0);
        self.clauses
            .reduce(&self.trail, now, self.tuning.lasting_glue);
        self.reductions += 1;
        self.next_reduction = now + interval + self.reductions * interval / 10;
    }

    fn backtrack(&mut self, level: u32) {
        self.trail.backtrack(level, |literal| {
            self.phases[literal.variable()] = literal.is_positive();
            self.activity.insert(literal.variable());
        });
        self.bounds.backtrack(&self.trail);
    }
}
