//! A cage is a [group] whose sets have its sum.

use alloc::vec::Vec;

use super::{Encoder, group, sum};
use crate::cover::Item;
use crate::sudoku::ValueSet;
use crate::sudoku::model::rules::sums::Cage;

/// Takes from the `open` values of a cage's cells those that are in none of its sets.
pub(super) fn narrow(open: &mut [ValueSet], Cage { cells, sum }: &Cage) {
    if let Some(sets) = group::sets(open, cells, *sum..=*sum) {
        let values = sets.into_iter().fold(ValueSet::EMPTY, |all, set| all | set);
        cells.iter().for_each(|&cell| open[cell] &= values);
    }
}

pub(super) fn add(encoder: &mut Encoder, Cage { cells, sum }: &Cage) {
    match group::sets(&encoder.open, cells, *sum..=*sum) {
        Some(sets) => {
            let sets = group::add(encoder, cells, sets, Item::ONCE);
            encoder.favour(&sets);
        }
        None => add_up_values(encoder, cells, *sum),
    }
}

/// Without a sum it is a house, or part of one.
pub(super) fn add_without_sum(encoder: &mut Encoder, cells: &[usize]) {
    let kind = match cells.len() == encoder.side {
        true => Item::ONCE,
        false => Item::SECONDARY,
    };
    for value in 1..=encoder.side as u8 {
        encoder.value_item(cells, value, kind);
    }
    encoder.set_apart(cells);
}

/// Where the sets are too many to list, each value is a term: itself, or 0 if the cage lacks it.
fn add_up_values(encoder: &mut Encoder, cells: &[usize], sum: i32) {
    let mut terms = Vec::new();
    for value in group::values(&encoder.open, cells).iter() {
        let item = encoder.value_item(cells, value, Item::ONCE);
        let term = encoder.variable([0, value.into()]);
        encoder.cover(term[0].0, item);
        terms.push(term);
    }
    encoder.set_apart(cells);
    sum::add_up(encoder, &terms, sum);
}
