//! The steps that rest on a puzzle's rules.

use alloc::string::String;
use alloc::vec::Vec;

use super::cages;
use super::constraint::{Constraint, Source};
use super::grader::Grader;
use crate::ones::ones;
use crate::sudoku::logic::basic::{Items, Mark};
use crate::sudoku::logic::steps::Technique::{self, CagePointing, InniesAndOuties};
use crate::sudoku::logic::steps::{Found, Level, all};
use crate::sudoku::model::rules::CellName;
use crate::sudoku::{Puzzle, ValueSet};

/// A puzzle with its rules, if it has any, made ready for deductions.
pub struct Rules {
    pub puzzle: Puzzle,
    constraints: Vec<Constraint>,
}

impl Rules {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            puzzle: puzzle.clone(),
            constraints: Constraint::all(puzzle),
        }
    }

    /// Solves `items` as far as the techniques go, and says what level that takes.
    pub fn grade(&self, items: &mut Items) -> Level {
        match Grader::new(items, &self.constraints).deduce(Level::Hard) {
            Ok(needed) if items.is_full() => needed,
            _ => Level::Expert,
        }
    }

    /// Finds the steps of `technique`, if it is one of those for rules.
    pub fn search(&self, technique: Technique, items: &Items, found: &mut Found) {
        found.each(self.constraints.iter(), |constraint, found| {
            // Only cage pointing has a value and a house.
            let mut add = |value: ValueSet, house: Option<usize>, removals: Vec<Mark>| {
                if !removals.is_empty() {
                    let (cells, reason) = self.grounds(technique, constraint);
                    let pattern = cells.iter().map(|&cell| Mark { cell, value: 0 });
                    let mut step = items.step(technique, pattern, house).because(reason);
                    step.values = value;
                    found.add(step.removing(removals.into_iter().map(items.placement())));
                }
            };
            match (technique, constraint.source) {
                (Technique::Rule, Source::Rule(_) | Source::Cage(_))
                | (InniesAndOuties, Source::Innies(_)) => {
                    let removals = constraint.removals(&constraint.support(items), items);
                    add(ValueSet::EMPTY, None, removals);
                }
                (CagePointing, Source::Cage(_)) => {
                    for value in ones(constraint.support(items).certain) {
                        for (house, removals) in cages::pointing(&constraint.cells, value, items) {
                            add(ValueSet::from_bits(1 << value), Some(house), removals);
                        }
                    }
                }
                _ => {}
            }
        });
    }

    /// The cells that a step of `technique` on `constraint` rests on, and what it knows of them.
    fn grounds<'a>(
        &self,
        technique: Technique,
        constraint: &'a Constraint,
    ) -> (&'a [usize], String) {
        let (side, mut cells) = (self.puzzle.shape().side(), &constraint.cells[..]);
        let names = |cells: &[usize]| all(cells.iter().map(|at| CellName((at / side, at % side))));
        let (named, total) = (names(cells), side * (side + 1) / 2);
        let reason = match constraint.source {
            Source::Cage(sum) if technique == CagePointing => {
                format!("the cage of {named}, with a sum of {sum}")
            }
            Source::Cage(sum) => format!("the cage of {named} adds up to {sum}"),
            Source::Innies(sum) => {
                format!("as every house adds up to {total}, the cages leave {sum} for {named}")
            }
            Source::Rule(index) => {
                let rule = &self.puzzle.rules()[index];
                let mut own = Vec::from_iter(rule.numbered(side));
                if own.is_empty() {
                    // A rule for the whole grid speaks of one cell at a time.
                    cells = &cells[..1];
                    own.extend(cells);
                } else if own.len() > 1 && own.first() == own.last() {
                    // A loop names its first cell twice.
                    own.pop();
                }
                rule.in_words([&own[..], &own[..1], &own[1..]].map(names))
            }
        };
        (cells, reason)
    }
}
