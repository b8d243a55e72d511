//! Makes a [`Step`] of what the techniques for any shape have found.

use alloc::vec::Vec;

use super::find::Pattern;
use super::items::{Items, Layout, Mark};
use super::rules::Deduction;
use crate::sudoku::logic::step::{Area, Effect, Grounds, Reason};
use crate::sudoku::logic::{Step, Technique};
use crate::sudoku::{House, Placement};

pub(super) fn by_pattern(technique: Technique, pattern: &Pattern, items: &Items) -> Step {
    let layout = &*items.layout;
    let marks = Vec::from_iter(pattern.bases.iter().flat_map(|&base| items.marks(base)));
    let involved = pattern.bases.iter().chain(&pattern.covers);
    let mut houses = Vec::from_iter(involved.filter_map(|&item| layout.house(item)));
    houses.dedup();
    let grounds = Grounds {
        values: marks.iter().map(|mark| mark.value as u8 + 1).collect(),
        cells: cells(marks.iter().map(|mark| mark.cell).collect(), layout),
        areas: houses.iter().map(|&house| area(house, layout)).collect(),
        ..Grounds::default()
    };
    let effect = match pattern.covers.is_empty() {
        true => Effect::Place(placement(marks[0], layout)),
        false => removal(items.removals(pattern).collect(), layout),
    };
    step(technique, grounds, effect)
}

pub(super) fn by_rule(technique: Technique, found: Deduction, layout: &Layout) -> Step {
    let confined = found.confined.into_iter();
    let grounds = Grounds {
        values: confined.clone().map(|(value, _)| value as u8 + 1).collect(),
        cells: cells(found.cells, layout),
        areas: confined.map(|(_, house)| area(house, layout)).collect(),
        premise: found.premise,
        ..Grounds::default()
    };
    step(technique, grounds, removal(found.removals, layout))
}

fn step(technique: Technique, grounds: Grounds, effect: Effect) -> Step {
    let reason = Reason::Shaped(grounds.into());
    Step::new(technique, Default::default(), reason, effect)
}

/// The row and column of each of the cells with these `numbers`, once and in reading order.
fn cells(mut numbers: Vec<usize>, &Layout { side, .. }: &Layout) -> Vec<(usize, usize)> {
    numbers.sort_unstable();
    numbers.dedup();
    numbers.iter().map(|at| (at / side, at % side)).collect()
}

fn removal(mut marks: Vec<Mark>, layout: &Layout) -> Effect {
    marks.sort_unstable();
    marks.dedup();
    Effect::Remove(marks.iter().map(|&mark| placement(mark, layout)).collect())
}

fn placement(mark: Mark, layout: &Layout) -> Placement {
    Placement::at(mark.cell, layout.side, mark.value as u8 + 1)
}

fn area(house: usize, Layout { shape, side, .. }: &Layout) -> Area {
    let (number, first) = ((house % side) as u8, usize::from(shape.house(house)[0]));
    let first = (first / side, first % side);
    match house / side {
        0 => Area::Numbered(House::Row(number)),
        1 => Area::Numbered(House::Column(number)),
        2 if shape.boxes().is_some() => Area::Numbered(House::Box(number)),
        2 => Area::Region(first),
        _ if shape.is_line(house) => Area::Diagonal(first),
        _ => Area::Window(first),
    }
}
