//! Learns a clause from a conflict.
//!
//! The conflict is a clause whose literals are all false. Replace its latest literal by the reason
//! for that literal, again and again, until just one is left from the latest decision level: the
//! *first unique implication point*. The result follows from the constraints, and forces that one
//! literal at the highest level of the others, however far back that is.

use alloc::vec::Vec;
use core::mem;

use super::activity::Activity;
use super::formula::Formula;
use super::literal::{Literal, Variable};
use super::trail::{Conflict, Reason};
use crate::cover::model::IdVec;

/// How long a chain of reasons may be followed to show that a literal is redundant.
const DEEPEST: u32 = 32;
/// Nor is it followed through a bound of more members. To read them for each literal would take quadratic time.
const WIDEST: usize = 1024;

/// What is known of a variable during one analysis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    None,
    /// It alone implies one literal of the clause.
    Cause,
    /// It is in the clause, or follows from those that are.
    Implied,
    /// It does not follow from them.
    Needed,
}

/// The scratch space of analysis, and the activities that it raises.
#[derive(Clone, Debug, Default)]
pub(super) struct Analysis {
    pub activity: Activity,
    /// The literals that all the conflicts have been traced to.
    pub blamed: u64,
    marks: IdVec<Variable, Mark>,
    marked: Vec<Variable>,
    /// For each level, the last conflict whose clause had a literal from it.
    levels: Vec<u64>,
    /// The number of this conflict.
    conflicts: u64,
    /// A stack of the literals of the reasons that are being read.
    causes: Vec<Literal>,
}

impl Analysis {
    /// The clause that `conflict` teaches, with the literal that it forces first, and its *glue*: the
    /// number of levels among the others. It must then be [shortened](Self::shorten).
    pub fn resolve(&mut self, formula: &mut Formula, conflict: Conflict) -> (Vec<Literal>, usize) {
        let (Conflict(mut literal, mut reason), latest) = (conflict, formula.trail.decisions.len());
        self.marks.resize(formula.trail.origins.len(), Mark::None);
        self.levels.resize(latest + 1, 0);
        self.conflicts += 1;
        self.causes.push(literal);
        let (mut clause, mut glue) = (Vec::from([literal]), 0);
        let (mut place, mut unresolved) = (formula.trail.literals.len(), 0);
        let mut explained = Reason::None;
        loop {
            if let Reason::Clause(clause) = reason {
                formula.clauses.touch(clause, self.conflicts - 1);
            }
            // A bound forces a whole run of the trail, and the causes of the last are those of them all.
            if reason != explained || !matches!(reason, Reason::Bound(_)) {
                formula.explain(literal, reason, &mut self.causes);
            }
            explained = reason;
            while let Some(cause) = self.causes.pop() {
                let level = formula.trail.origin(cause).level as usize;
                if level == 0 || self.marks[cause.variable()] != Mark::None {
                    continue;
                }
                self.mark(cause, Mark::Implied);
                self.activity.bump(cause.variable());
                formula.trail.effort += 5;
                if level == latest {
                    unresolved += 1;
                } else {
                    clause.push(cause);
                    let last = mem::replace(&mut self.levels[level], self.conflicts);
                    glue += usize::from(last != self.conflicts);
                }
            }
            let is_marked = |literal: &Literal| self.marks[literal.variable()] != Mark::None;
            let last = formula.trail.literals[..place].iter().rposition(is_marked);
            place = last.expect("a marked literal is unresolved");
            literal = formula.trail.literals[place];
            reason = formula.trail.origin(literal).reason;
            unresolved -= 1;
            if unresolved == 0 {
                clause[0] = !literal;
                self.blamed += clause.len() as u64 - 1;
                return (clause, glue);
            }
        }
    }

    /// Drops the literals of a new `clause` that follow from the others, and ends the analysis.
    ///
    /// First it adds the literals that alone imply two or more of the clause, which makes those redundant.
    /// One option that is taken rules out many, so the clause can get much shorter.
    pub fn shorten(&mut self, formula: &mut Formula, clause: &mut Vec<Literal>) {
        let (forced, mut nth) = (clause[0], 1);
        while let Some(&own) = clause.get(nth) {
            nth += 1;
            if let Reason::Binary(cause) = formula.trail.origin(own).reason {
                match self.marks[cause.variable()] {
                    Mark::None => self.mark(cause, Mark::Cause),
                    Mark::Cause => {
                        self.mark(cause, Mark::Implied);
                        clause.push(cause);
                    }
                    Mark::Implied | Mark::Needed => {}
                }
            }
        }
        clause.retain(|&own| own == forced || !self.is_redundant(formula, own, 0));
        for variable in self.marked.drain(..) {
            self.marks[variable] = Mark::None;
        }
    }

    /// Whether the rest of the clause being false makes `literal` false too.
    fn is_redundant(&mut self, formula: &mut Formula, literal: Literal, depth: u32) -> bool {
        let (reason, start) = (formula.trail.origin(literal).reason, self.causes.len());
        let is_wide =
            matches!(reason, Reason::Bound(id) if formula.bounds.members[id].len() > WIDEST);
        if reason == Reason::None || depth == DEEPEST || is_wide {
            return false;
        }
        formula.explain(!literal, reason, &mut self.causes);
        let is_redundant = (start..self.causes.len()).all(|nth| {
            let cause = self.causes[nth];
            let level = formula.trail.origin(cause).level as usize;
            match self.marks[cause.variable()] {
                Mark::Implied => true,
                Mark::Needed => false,
                // A literal can follow only from others of its own level.
                Mark::None | Mark::Cause if self.levels[level] != self.conflicts => level == 0,
                Mark::None | Mark::Cause => {
                    let follows = self.is_redundant(formula, cause, depth + 1);
                    self.mark(cause, if follows { Mark::Implied } else { Mark::Needed });
                    follows
                }
            }
        });
        self.causes.truncate(start);
        is_redundant
    }

    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.variable()] = mark;
        self.marked.push(literal.variable());
    }
}
