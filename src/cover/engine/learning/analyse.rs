//! Learns a clause from a conflict.
//!
//! The conflict is a clause whose literals are all false. Replace its latest literal by the reason
//! for that literal, again and again, until just one is left from the latest decision level: the
//! *first unique implication point*. The result follows from the constraints, and forces that one
//! literal at the highest level of the others, however far back that is.

use alloc::vec::Vec;
use core::mem;

use super::Learner;
use super::literal::{Literal, Variable};
use super::trail::{Conflict, Reason};
use crate::cover::model::IdVec;

/// How long a chain of reasons may be followed to show that a literal is redundant.
const DEEPEST: u32 = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Mark {
    #[default]
    None,
    /// It alone implies one literal of the clause.
    Cause,
    /// It is in the clause, or follows from those that are.
    Implied,
    /// It does not follow from them.
    Needed,
}

/// The clause that is being learnt, and scratch space.
#[derive(Clone, Debug, Default)]
pub(super) struct Analysis {
    pub clause: Vec<Literal>,
    marks: IdVec<Variable, Mark>,
    marked: Vec<Variable>,
    /// For each level, the last conflict whose clause had a literal from it.
    levels: Vec<u64>,
    /// The number of this conflict.
    stamp: u64,
    /// A stack of the literals of the reasons that are being read.
    causes: Vec<Literal>,
}

impl Analysis {
    fn mark(&mut self, variable: Variable, mark: Mark) {
        self.marks[variable] = mark;
        self.marked.push(variable);
    }
}

impl Learner {
    /// Leaves the clause in `self.analysis`, with the literal that it forces first, and gives its
    /// *glue*: the number of levels among the others.
    pub(super) fn analyse(&mut self, Conflict(mut literal, mut reason): Conflict) -> u32 {
        let mut work = mem::take(&mut self.analysis);
        work.marks.resize(self.trail.origins.len(), Mark::None);
        work.levels.resize(self.trail.level() as usize + 1, 0);
        work.clause.clear();
        work.stamp += 1;
        work.clause.push(literal);
        work.causes.push(literal);
        let (mut place, mut unresolved, mut glue) = (self.trail.literals.len(), 0, 0);
        loop {
            if let Reason::Clause(clause) = reason {
                self.clauses.touch(clause, self.schedule.conflicts);
            }
            self.explain(literal, reason, &mut work.causes);
            while let Some(cause) = work.causes.pop() {
                let (variable, level) = (cause.variable(), self.trail.level_of(cause));
                if level == 0 || work.marks[variable] != Mark::None {
                    continue;
                }
                work.mark(variable, Mark::Implied);
                self.activity.bump(variable);
                self.statistics.updates += 5;
                if level == self.trail.level() {
                    unresolved += 1;
                    continue;
                }
                self.blamed += 1;
                work.clause.push(cause);
                let last = mem::replace(&mut work.levels[level as usize], work.stamp);
                glue += u32::from(last != work.stamp);
            }
            let is_marked = |literal: &Literal| work.marks[literal.variable()] != Mark::None;
            place = self.trail.literals[..place]
                .iter()
                .rposition(is_marked)
                .expect("a marked literal is unresolved");
            literal = self.trail.literals[place];
            reason = self.trail.origins[literal.variable()].reason;
            unresolved -= 1;
            if unresolved == 0 {
                break;
            }
        }
        let mut clause = mem::take(&mut work.clause);
        clause[0] = !literal;
        self.add_causes(&mut clause, &mut work);
        clause.retain(|&own| own == !literal || !self.is_redundant(own, &mut work, 0));
        work.clause = clause;
        for variable in work.marked.drain(..) {
            work.marks[variable] = Mark::None;
        }
        self.analysis = work;
        glue
    }

    /// Adds to `clause` the literals that alone imply others of it, which makes those redundant.
    ///
    /// One option that is taken rules out many, so the clause can get much shorter. Where there are no colours
    /// or groups to stand for many options, it pays to name a taken option even for one literal, and to
    /// decide it sooner. If the glue is high, though, that keeps the search among the same few options.
    fn add_causes(&mut self, clause: &mut Vec<Literal>, work: &mut Analysis) {
        let names_options = self.options == self.trail.origins.len()
            && self.schedule.glue() < self.tuning.high_glue;
        let mut nth = 1;
        while let Some(&own) = clause.get(nth) {
            nth += 1;
            let Reason::Binary(cause) = self.trail.origins[own.variable()].reason else {
                continue;
            };
            let variable = cause.variable();
            match work.marks[variable] {
                Mark::None if names_options && own.is_positive() => {
                    self.activity.bump(variable);
                }
                Mark::None => {
                    work.mark(variable, Mark::Cause);
                    continue;
                }
                Mark::Cause => {}
                Mark::Implied | Mark::Needed => continue,
            }
            work.mark(variable, Mark::Implied);
            clause.push(cause);
        }
    }

    /// Appends the false literals for which `reason` made `literal` true.
    #[inline]
    fn explain(&mut self, literal: Literal, reason: Reason, causes: &mut Vec<Literal>) {
        let before = causes.len();
        match reason {
            Reason::None => {}
            Reason::Binary(other) => causes.push(other),
            Reason::Clause(clause) => {
                let literals = self.clauses.literals(clause).iter();
                causes.extend(literals.filter(|&&other| other != literal));
            }
            Reason::Bound(bound) => causes.extend(self.bounds.explain(bound, literal, &self.trail)),
        }
        self.statistics.updates += (causes.len() - before) as u64;
    }

    /// Whether the rest of the clause being false makes `literal` false too.
    fn is_redundant(&mut self, literal: Literal, work: &mut Analysis, depth: u32) -> bool {
        let reason = self.trail.origins[literal.variable()].reason;
        if reason == Reason::None || depth == DEEPEST {
            return false;
        }
        let start = work.causes.len();
        self.explain(!literal, reason, &mut work.causes);
        let redundant = (start..work.causes.len()).all(|nth| {
            let cause = work.causes[nth];
            let level = self.trail.level_of(cause) as usize;
            match work.marks[cause.variable()] {
                Mark::Implied => true,
                Mark::Needed => false,
                // A literal can follow only from others of its own level.
                Mark::None | Mark::Cause if work.levels[level] != work.stamp => level == 0,
                Mark::None | Mark::Cause => {
                    let follows = self.is_redundant(cause, work, depth + 1);
                    work.mark(
                        cause.variable(),
                        if follows { Mark::Implied } else { Mark::Needed },
                    );
                    follows
                }
            }
        });
        work.causes.truncate(start);
        redundant
    }
}
