//! Rules between two cells: thermometers, whispers, dots, X and V, and those for the whole grid.
//!
//! A value in the first cell shares a secondary item with the values that it forbids in the second.

use super::Encoder;
use crate::cover::Item;
use crate::sudoku::ValueSet;
use crate::sudoku::model::rules::Pair;

/// Takes from the `open` values of each cell those that have no partner in some pair.
pub(super) fn narrow(open: &mut [ValueSet], pairs: &[Pair]) {
    for pair in pairs.iter().chain(pairs.iter().rev()) {
        let [first, second] = pair.cells;
        let mut reached = ValueSet::EMPTY;
        for value in open[first].iter() {
            let partners = pair.partners(first, value) & open[second];
            if partners.is_empty() {
                open[first] -= ValueSet::of(value);
            }
            reached |= partners;
        }
        open[second] = reached;
    }
}

pub(super) fn add(encoder: &mut Encoder, pairs: &[Pair]) {
    for pair in pairs {
        let [first, second] = pair.cells;
        let are_apart = encoder.are_apart(pair.cells);
        for value in encoder.open[first].iter() {
            let mut forbidden = encoder.open[second] - pair.partners(first, value);
            if are_apart {
                forbidden -= ValueSet::of(value);
            }
            if !forbidden.is_empty() {
                let item = encoder.value_item(&[first], value, Item::SECONDARY);
                encoder.cover_placements(&[second], forbidden, item);
            }
        }
        let may_repeat = |value| pair.partners(first, value).contains(value);
        if !are_apart && !encoder.open[first].iter().any(may_repeat) {
            encoder.set_apart(&pair.cells);
        }
    }
}
