//! Groups: cells whose values differ, and so are a set.
//!
//! A group has an item for each value, which a placement of that value in the group covers, and one
//! item more, whose options are the sets that it may hold. Each covers the values that it leaves out.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::{Encoder, Variable};
use crate::cover::{Item, ItemId};
use crate::sudoku::model::rules::sums;
use crate::sudoku::{Shape, ValueSet};

pub(super) struct Group {
    cells: Vec<usize>,
    sets: Vec<ValueSet>,
    /// The option for each set, with its sum.
    sum: Variable,
}

impl Group {
    /// Makes the option of each set that passes `test` cover `item`.
    fn cover(&self, encoder: &mut Encoder, item: ItemId, test: impl Fn(ValueSet) -> bool) {
        for (&(option, _), &set) in self.sum.iter().zip(&self.sets) {
            if test(set) {
                encoder.cover(option, item);
            }
        }
    }
}

/// Makes `cells` hold one of `sets`, and gives their sum. The items for the values are of `kind`:
/// primary ones cost a search more, and show it when a value has no place left.
pub fn add(encoder: &mut Encoder, cells: &[usize], sets: Vec<ValueSet>, kind: Item) -> Variable {
    let sum = encoder.variable(sets.iter().copied().map(sums::total));
    let group = Group {
        cells: cells.to_vec(),
        sets,
        sum: sum.clone(),
    };
    for value in values(&encoder.open, cells).iter() {
        let item = encoder.value_item(cells, value, kind);
        group.cover(encoder, item, |set| !set.contains(value));
    }
    encoder.set_apart(cells);
    encoder.groups.push(group);
    sum
}

/// The sum of `cells`, which are known to differ and to have one of `sums`, unless they have too
/// many sets.
pub(super) fn sum(
    encoder: &mut Encoder,
    cells: &[usize],
    sums: RangeInclusive<i32>,
) -> Option<Variable> {
    if let Some(known) = encoder.groups.iter().find(|group| group.cells == cells) {
        return Some(known.sum.clone());
    }
    let sets = sets(&encoder.open, cells, sums)?;
    Some(add(encoder, cells, sets, Item::SECONDARY))
}

/// Has each set keep its values from the rest of any house that its group lies in. That rules out
/// no solution, but it lets two sets clash before a cell is filled.
pub(super) fn share_houses(encoder: &mut Encoder, shape: &Shape) {
    let groups = core::mem::take(&mut encoder.groups);
    for house in shape.houses() {
        let house: Vec<_> = house.iter().map(|&cell| usize::from(cell)).collect();
        let lies_in =
            |group: &Group, cells: &[usize]| group.cells.iter().all(|own| cells.contains(own));
        let is_inside = |group: &&Group| group.cells.len() > 1 && lies_in(group, &house);
        let mut waiting: Vec<_> = groups.iter().filter(is_inside).collect();
        // Groups that overlap may share a value, so each layer of them has items of its own.
        while !waiting.is_empty() {
            let mut rest = house.clone();
            let fits = |group: &mut &Group| {
                let fits = lies_in(group, &rest);
                rest.retain(|cell| !(fits && group.cells.contains(cell)));
                fits
            };
            let layer: Vec<_> = waiting.extract_if(.., fits).collect();
            for value in 1..=encoder.side as u8 {
                let item = encoder.value_item(&rest, value, Item::SECONDARY);
                for group in &layer {
                    group.cover(encoder, item, |set| set.contains(value));
                }
            }
        }
    }
}

/// The sets of values that `cells` might hold with one of `sums`, unless they are too many.
pub(super) fn sets(
    open: &[ValueSet],
    cells: &[usize],
    sums: RangeInclusive<i32>,
) -> Option<Vec<ValueSet>> {
    let mut sets = sums::sets(values(open, cells), cells.len(), sums)?;
    sets.retain(|&set| cells.iter().all(|&cell| !(open[cell] & set).is_empty()));
    Some(sets)
}

/// The values that are `open` to any of `cells`.
pub(super) fn values(open: &[ValueSet], cells: &[usize]) -> ValueSet {
    (cells.iter()).fold(ValueSet::EMPTY, |values, &cell| values | open[cell])
}
