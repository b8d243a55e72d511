//! Solves a puzzle with rules by the techniques of a level, as fast as it can: the generator grades
//! thousands of killers for each that it keeps.

use alloc::vec::Vec;

use super::cages;
use super::constraint::{Constraint, SetsBySum, Source};
use super::filter::{Filter, Support};
use crate::ones::ones;
use crate::sudoku::Shape;
use crate::sudoku::logic::basic::{Contradiction, Items, Mark};
use crate::sudoku::logic::steps::Level;
use crate::sudoku::model::rules::sums::Cage;

pub struct Grader<'a> {
    items: &'a mut Items,
    constraints: &'a [Constraint],
    /// What each constraint last left its cells. It has no more to say until they lose a candidate.
    supports: Vec<Support>,
}

impl<'a> Grader<'a> {
    pub fn new(items: &'a mut Items, constraints: &'a [Constraint]) -> Self {
        Self {
            items,
            constraints,
            supports: vec![Support::default(); constraints.len()],
        }
    }

    /// Solves as far as the techniques up to `most` go, and says what level that took.
    pub fn deduce(&mut self, most: Level) -> Result<Level, Contradiction> {
        let mut needed = Level::Easy;
        'stuck: loop {
            self.settle()?;
            for level in [Level::Medium, Level::Hard] {
                if level <= most && !self.items.is_full() && self.step(level)? {
                    needed = needed.max(level);
                    continue 'stuck;
                }
            }
            return Ok(needed);
        }
    }

    /// Removes one of two candidates of some cell, because the easy techniques lead from it to a
    /// contradiction. Those of the `solution` are spared the trial. False if there is none.
    fn probe(&mut self, solution: &[u8]) -> bool {
        for (cell, &right) in solution.iter().enumerate() {
            let wrong = self.items.candidates()[cell] & !(1 << (right - 1));
            if wrong.is_power_of_two() {
                let value = wrong.ilog2() as usize;
                let mut trial = Grader {
                    items: &mut self.items.clone(),
                    constraints: self.constraints,
                    supports: self.supports.clone(),
                };
                trial.items.place(Mark { cell, value });
                if trial.settle().is_err() {
                    self.items.remove(Mark { cell, value });
                    return true;
                }
            }
        }
        false
    }

    /// Uses the easy techniques until they have no step.
    fn settle(&mut self) -> Result<(), Contradiction> {
        self.items.place_singles()?;
        while self.narrow(Level::Easy)? {
            self.items.place_singles()?;
        }
        Ok(())
    }

    /// Uses the techniques that `level` adds. False if they remove nothing.
    fn step(&mut self, level: Level) -> Result<bool, Contradiction> {
        let before = self.items.clock();
        self.narrow(level)?;
        if level == Level::Medium {
            self.point();
        }
        let is_reduced = |items: &Items| items.clock() != before;
        Ok(self.items.deduce(level, is_reduced).is_some())
    }

    /// Uses each constraint of `level` once. False if none removes a candidate.
    fn narrow(&mut self, level: Level) -> Result<bool, Contradiction> {
        let before = self.items.clock();
        for (constraint, support) in self.constraints.iter().zip(&mut self.supports) {
            let left = support.values.iter().copied();
            if constraint.level() != level || constraint.open(self.items).eq(left) {
                continue;
            }
            *support = constraint.support(self.items);
            if support.values.contains(&0) {
                return Err(Contradiction);
            }
            for mark in constraint.removals(support, self.items) {
                self.items.remove(mark);
            }
        }
        Ok(self.items.clock() != before)
    }

    /// Takes each value that a cage must hold from the rest of any house that has all its places.
    fn point(&mut self) {
        let constraints = self.constraints.iter().zip(&self.supports);
        for (cage, support) in constraints.filter(|it| matches!(it.0.source, Source::Cage(_))) {
            for value in ones(support.certain) {
                for (_, rivals) in cages::pointing(&cage.cells, value, self.items) {
                    rivals.into_iter().for_each(|mark| self.items.remove(mark));
                }
            }
        }
    }
}

/// Grades one killer of a shape after another.
pub struct KillerGrader {
    items: Items,
    sets: SetsBySum,
}

impl KillerGrader {
    pub fn new(shape: &Shape) -> Self {
        Self {
            items: Items::new(shape),
            sets: SetsBySum::new(shape.side()),
        }
    }

    /// Solves a killer of `solution` as far as the techniques up to `most` go; `Expert` adds probing.
    /// Returns the level that this took, and the candidates that are left in each cell.
    pub fn grade(
        &mut self,
        givens: &[u8],
        cages: &[Cage],
        solution: &[u8],
        most: Level,
    ) -> (Level, &[u32]) {
        let mut constraints = Vec::from_iter(cages.iter().map(|cage| self.sets.cage(cage)));
        // Leaving out the values that are in no set of a cage is quicker than removing them.
        let mut allowed = vec![u32::MAX; givens.len()];
        for cage in &constraints {
            if let Filter::Sets(sets) = &cage.filter {
                let values = sets.iter().fold(0, |values, set| values | set);
                cage.cells.iter().for_each(|&cell| allowed[cell] = values);
            }
        }
        self.items.load(givens, &|cell| allowed[cell]);
        if most > Level::Easy {
            constraints.extend(self.sets.innies(cages, &self.items.shape));
        }
        let mut grader = Grader::new(&mut self.items, &constraints);
        // With a solution, there is no contradiction.
        let mut needed = grader.deduce(most).unwrap_or(most);
        while most == Level::Expert && grader.probe(solution) {
            let _ = grader.deduce(most);
            needed = most;
        }
        (needed, self.items.candidates())
    }
}
