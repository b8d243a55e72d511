//! Logic for every shape. [`items`] holds the pencil marks, and [`find`] has the techniques;
//! [`rules`] has those for a puzzle's rules.

mod find;
mod items;
mod rules;
mod step;

use alloc::sync::Arc;
use alloc::vec::Vec;

pub(crate) use self::items::Items;
use self::items::Mark;
pub(crate) use self::rules::KillerGrader;
use self::rules::Rules;
use super::find::{Flow, Sink, first};
use super::{Level, Step, Technique, Techniques, players};
use crate::sudoku::{Placement, Puzzle};

/// The pencil marks and the rules of a puzzle that is not classic.
#[derive(Clone)]
pub(super) struct Shaped {
    pub(super) items: Items,
    rules: Arc<Rules>,
}

impl Shaped {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let mut items = Items::new(puzzle.shape());
        items.load(puzzle.values(), &|cell| puzzle.allowed(cell).bits());
        let rules = Arc::new(Rules::new(puzzle, &items.layout));
        Self { items, rules }
    }

    /// The puzzle with the values so far as its givens.
    pub(super) fn filled(&self) -> Puzzle {
        let mut filled = self.rules.puzzle.clone();
        filled.set_values(self.items.values());
        filled
    }

    pub(super) fn level(&self) -> Level {
        let mut items = self.items.clone();
        match self.rules.puzzle.rules() {
            [] => items.grade(),
            _ => self.rules.grade(&mut items),
        }
    }

    /// The first step of the easiest technique that has one.
    pub(super) fn hint(&self, allowed: Techniques) -> Option<Step> {
        let mut order = Vec::from_iter(players::preferred(allowed).chain(allowed.iter()));
        if !self.rules.puzzle.rules().is_empty() {
            order.push(Technique::Rule);
            // Within each level, the houses come before the rules.
            order.sort_by_key(|&technique| match technique {
                Technique::Rule => (Level::Easy, true),
                Technique::CagePointing | Technique::InniesAndOuties => (Level::Medium, true),
                _ => (technique.level().min(Level::Hard), false),
            });
        }
        first(|sink| (order.iter()).try_for_each(|&technique| self.search(technique, sink)))
    }

    /// Gives `sink` each step of `technique`.
    pub(super) fn search(&self, technique: Technique, sink: &mut dyn Sink) -> Flow {
        let Self { items, rules } = self;
        match Techniques::RULES.contains(technique) {
            true => rules.search(technique, items, &mut |found| {
                sink(step::by_rule(technique, found, &items.layout))
            }),
            false => items.search(technique, &mut |pattern| {
                sink(step::by_pattern(technique, &pattern, items))
            }),
        }
    }

    pub(super) fn apply(&mut self, step: &Step) {
        let side = self.items.layout.side;
        let mark = |&Placement { row, column, value }: &Placement| {
            let [row, column, value] = [row, column, value - 1].map(usize::from);
            let cell = row * side + column;
            (row.max(column).max(value) < side).then_some(Mark { cell, value })
        };
        if let Some(placed) = step.placement().as_ref().and_then(mark) {
            self.items.place(placed);
        }
        for removed in step.removals().iter().filter_map(mark) {
            self.items.remove(removed);
        }
    }
}
