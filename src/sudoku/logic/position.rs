//! What a board holds: its pencil marks and rules, and the steps that may be taken on them.

use alloc::sync::Arc;

use super::basic::Items;
use super::rules::Rules;
use super::steps::{Level, Rating, Technique, Techniques};
use crate::sudoku::{Grid, Puzzle, ValueSet};

#[derive(Clone)]
pub struct Position {
    pub items: Items,
    /// This is `None` just if the puzzle is classic. For another shape its list of rules may be empty.
    pub rules: Option<Arc<Rules>>,
    pub unique: Unique,
    pub allowed: Techniques,
    pub ceiling: Rating,
}

/// Whether a puzzle is known to have exactly one solution.
#[derive(Clone, Copy, PartialEq)]
pub enum Unique {
    Unproved,
    /// It has one that keeps to the pencil marks.
    WithMarks,
    /// Its digits have one by themselves.
    ByDigits,
}

impl Position {
    pub fn new(puzzle: &Puzzle, unique: Unique) -> Self {
        let (mut items, marks) = (Items::new(puzzle.shape()), puzzle.marks());
        let allowed = |cell: usize| marks.map_or(u32::MAX, |marks| marks[cell].bits());
        items.is_classic = puzzle.is_classic();
        items.load(puzzle.values(), &allowed);
        Self {
            items,
            rules: (!puzzle.is_classic()).then(|| Rules::new(puzzle).into()),
            unique,
            allowed: Techniques::SCALE | Techniques::RULES,
            ceiling: Rating::MAX,
        }
    }

    /// The puzzle with the values so far as its givens, and the candidates as its pencil marks.
    pub fn puzzle(&self) -> Puzzle {
        let mut puzzle = match &self.rules {
            Some(rules) => rules.puzzle.clone(),
            None => Grid::EMPTY.into(),
        };
        puzzle.set_values(self.items.values());
        let marks = self.items.candidates().iter().copied();
        let marked = puzzle.with_marks(marks.map(ValueSet::from_bits).collect());
        marked.expect("the marks fit the shape")
    }

    pub fn level(&self) -> Level {
        let mut items = self.items.clone();
        match &self.rules {
            Some(rules) if !rules.puzzle.rules().is_empty() => rules.grade(&mut items),
            _ => items.grade(),
        }
    }

    /// Those of `techniques` that assume no more than is proved.
    pub fn sound(&self, techniques: Techniques) -> Techniques {
        let is_sound = |it: &Technique| !it.assumes_uniqueness();
        match self.unique {
            Unique::Unproved => techniques.iter().filter(is_sound).collect(),
            _ => techniques,
        }
    }
}
