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
//! [`encode`] makes a [`formula`] of the matrix, [`analyse`] learns the clauses, and [`schedule`] says when
//! to restart. A decision on a colour or a group repeats the value that it last had (*phase saving*). Unlike
//! in most SAT solvers, a decision on an option always takes it, since to refuse one says little.
//!
//! Vivification of learnt clauses and target phases were measured, and did not pay.

mod activity;
mod analyse;
mod bounds;
mod clauses;
mod encode;
mod formula;
mod groups;
mod literal;
mod schedule;
mod trail;

use alloc::vec::Vec;

use self::analyse::Analysis;
use self::encode::Encoder;
use self::formula::Formula;
use self::literal::{Literal, Variable, taken};
use self::schedule::Schedule;
pub(crate) use self::schedule::luby;
use self::trail::{Conflict, Reason};
use super::state::{Position, Statistics};
use crate::Stop;
use crate::cover::model::{Id, IdVec, Matrix, OptionId, Subproblem};
use crate::cover::tuning::Tuning;

#[derive(Clone, Debug, Default)]
pub(crate) struct Learner {
    formula: Formula,
    analysis: Analysis,
    schedule: Schedule,
    tuning: &'static Tuning,
    options: usize,
    /// The value that each variable last had.
    phases: IdVec<Variable, bool>,
    /// The decisions that came before all the conflicts.
    decided: u64,
    pub solutions: u64,
    pub exhausted: bool,
    /// A node is a decision or a conflict, and the updates are an estimate of effort.
    pub statistics: Statistics,
}

impl Learner {
    /// A search of `subproblem`. Until the first conflicts, a `seed` chooses the order of the decisions.
    pub fn new(
        matrix: &Matrix,
        subproblem: &Subproblem,
        seed: Option<u64>,
        tuning: &'static Tuning,
    ) -> Result<Self, Stop> {
        let (mut formula, mut analysis) = (Encoder::encode(matrix, tuning)?, Analysis::default());
        (subproblem.assumed.iter()).for_each(|&option| formula.require(&[taken(option)]));
        (subproblem.forbidden.iter()).for_each(|&option| formula.require(&[!taken(option)]));
        analysis.activity.reset(&formula.trail, seed);
        Ok(Self {
            phases: IdVec::filled(formula.trail.origins.len(), true),
            exhausted: formula.is_refuted,
            options: matrix.option_count(),
            formula,
            analysis,
            tuning,
            ..Self::default()
        })
    }

    /// Searches until it has a solution, knows that there is no other, or its statistics reach `pause`.
    pub fn run(&mut self, pause: Statistics) -> Position {
        while !self.exhausted {
            let (outcome, trail) = (self.formula.propagate(), &mut self.formula.trail);
            self.statistics.nodes += 1;
            self.statistics.updates = trail.effort;
            if outcome.is_err() && trail.decisions.is_empty() {
                self.exhausted = true;
            } else if let Err(conflict) = outcome {
                self.learn(conflict);
            } else if trail.literals.len() == trail.origins.len() {
                return Position::Solved;
            } else if self.schedule.reduces(self.tuning) {
                self.backtrack(0);
                let Formula { clauses, trail, .. } = &mut self.formula;
                clauses.reduce(trail, self.schedule.conflicts, self.tuning.lasting_glue);
            } else if self.schedule.restarts(self.tuning) {
                self.restart();
            } else if let Some(next) = self.analysis.activity.best(trail) {
                let value = next.index() < self.options || self.phases[next];
                trail.decisions.push(trail.literals.len());
                trail.assign(next.is(value), Reason::None);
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
        let trail = &self.formula.trail;
        let is_taken = |&option: &OptionId| trail.values[taken(option)] == Some(true);
        options.extend(OptionId::all(self.options).filter(is_taken));
        self.solutions += 1;
        // The decisions force all the rest, so any other solution departs from one of them.
        let decisions = trail.decisions.iter().rev();
        self.assert_clause(decisions.map(|&at| !trail.literals[at]).collect(), 0);
    }

    /// How many literals its conflicts are traced to for each decision that led to them, once there
    /// have been enough to tell. The fewer, the more a clause says beyond "not these decisions".
    pub fn literals_per_decision(&self) -> Option<f64> {
        (self.schedule.conflicts >= self.tuning.telling_conflicts)
            .then(|| self.analysis.blamed as f64 / self.decided as f64)
    }

    /// The usual glue of its clauses.
    pub fn glue(&self) -> f64 {
        self.schedule.glue[1].into()
    }

    fn learn(&mut self, conflict: Conflict) {
        self.decided += self.formula.trail.decisions.len() as u64;
        let (mut clause, glue) = self.analysis.resolve(&mut self.formula, conflict);
        self.analysis.shorten(&mut self.formula, &mut clause);
        self.schedule.note_conflict(glue, self.tuning);
        let growth = self.tuning.activity_growth[usize::from(self.schedule.is_stable())];
        self.analysis.activity.fade(&self.formula.trail, growth);
        self.assert_clause(clause, glue.max(1));
    }

    /// Adds `clause`, which is false, and jumps back to where it forces its first literal.
    fn assert_clause(&mut self, mut clause: Vec<Literal>, glue: usize) {
        let Formula { clauses, trail, .. } = &mut self.formula;
        let Some(&forced) = clause.first() else {
            self.exhausted = true;
            return;
        };
        // The second watch goes on the literal that backtracking will free first.
        let levels = (1..clause.len()).map(|nth| (trail.origin(clause[nth]).level, nth));
        let (level, latest) = levels.max().unwrap_or_default();
        clause.swap(latest.min(1), latest);
        let reason = clauses.add(&clause, glue, self.schedule.conflicts as usize);
        self.backtrack(level as usize);
        self.formula.trail.assign(forced, reason);
    }

    /// Takes back the decisions, but for those that would be made again at once (van der Tak, Ramos
    /// and Heule, 2011).
    fn restart(&mut self) {
        if self.schedule.shuffles(self.tuning) {
            self.backtrack(0);
            let seed = Some(self.schedule.conflicts);
            self.analysis.activity.reset(&self.formula.trail, seed);
        }
        let (activity, trail) = (&mut self.analysis.activity, &mut self.formula.trail);
        let next = activity.best(trail).map(|next| activity.scores[next]);
        let leads = |&&at: &&usize| Some(activity.scores[trail.literals[at].variable()]) >= next;
        let level = trail.decisions.iter().take_while(leads).count();
        self.backtrack(level);
    }

    fn backtrack(&mut self, level: usize) {
        self.formula.trail.backtrack(level, |literal| {
            self.phases[literal.variable()] = literal.is_positive();
            self.analysis.activity.insert(literal.variable());
        });
        self.formula.bounds.backtrack(&self.formula.trail);
    }
}
