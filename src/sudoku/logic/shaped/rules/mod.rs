//! The techniques for a puzzle's rules, and what they add to each level.
//!
//! | level | adds |
//! |---|---|
//! | easy | a candidate goes if no way to keep one rule has it |
//! | medium | a value that a cage must hold goes from the rest of a house that has all its places; one innie or outie |
//! | hard | up to four innies or outies that share a house, as a cage of their own |
//!
//! Fewer candidates spoil none of these, so they too reach the same state in any order. The killers
//! of a seed depend on that state: this table is fixed, though the way to reach it is not.
//!
//! Each rule, and each sum that cages imply, is a [`Constraint`] on a few cells. Hints take their
//! steps one at a time and put them into [`words`]; the [`grader`] takes them all, without a word.

mod cages;
mod constraint;
mod filter;
mod grader;
mod words;

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::ControlFlow::Continue;

use self::constraint::{Constraint, Source};
use self::grader::Grader;
pub(crate) use self::grader::KillerGrader;
use super::items::{Items, Layout, Mark};
use crate::ones::ones;
use crate::sudoku::Puzzle;
use crate::sudoku::logic::find::Flow;
use crate::sudoku::logic::{Level, Technique};

/// Some candidates that a rule, or a sum that rules imply, takes away.
pub(super) struct Deduction {
    /// The cells that it rests on.
    pub cells: Vec<usize>,
    /// What is known of them, in words.
    pub premise: String,
    /// A value, from 0, that they must hold, and a house that has all its places.
    pub confined: Option<(usize, usize)>,
    pub removals: Vec<Mark>,
}

/// The rules of a puzzle, made ready for deductions.
pub(super) struct Rules {
    pub puzzle: Puzzle,
    constraints: Vec<Constraint>,
}

impl Rules {
    pub fn new(puzzle: &Puzzle, layout: &Layout) -> Self {
        Self {
            puzzle: puzzle.clone(),
            constraints: Constraint::all(puzzle, layout),
        }
    }

    /// Solves `items` as far as the techniques go, and says what level that takes.
    pub fn grade(&self, items: &mut Items) -> Level {
        match Grader::new(items, &self.constraints).deduce(Level::Hard) {
            Ok(needed) if items.is_full() => needed,
            _ => Level::Expert,
        }
    }

    /// Visits each deduction of `technique` that removes something.
    pub fn search(
        &self,
        technique: Technique,
        items: &Items,
        visit: &mut dyn FnMut(Deduction) -> Flow,
    ) -> Flow {
        let (rules, side) = (self.puzzle.rules(), items.layout.side);
        for constraint in &self.constraints {
            let mut offer = |confined, removals: Vec<Mark>| {
                if removals.is_empty() {
                    return Continue(());
                }
                let cells = match constraint.source {
                    Source::Rule(rule) if rules[rule].cells().is_empty() => &constraint.cells[..1],
                    _ => &constraint.cells,
                };
                visit(Deduction {
                    premise: words::premise(technique, constraint.source, rules, cells, side),
                    cells: cells.to_vec(),
                    confined,
                    removals,
                })
            };
            match (technique, constraint.source) {
                (Technique::Rule, Source::Rule(_) | Source::Cage { .. })
                | (Technique::InniesAndOuties, Source::Innies { .. }) => {
                    offer(None, constraint.removals(&constraint.support(items), items))?;
                }
                (Technique::CagePointing, Source::Cage { .. }) => {
                    for value in ones(constraint.support(items).certain) {
                        for (house, removals) in cages::pointing(&constraint.cells, value, items) {
                            offer(Some((value, house)), removals)?;
                        }
                    }
                }
                _ => {}
            }
        }
        Continue(())
    }
}
