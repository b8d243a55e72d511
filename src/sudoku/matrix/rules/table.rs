//! A user's own rule is an item with an option for each combination, which the cells must match.

use alloc::vec::Vec;

use super::{Encoder, Variable};
use crate::cover::Item;

pub(super) fn add(encoder: &mut Encoder, cells: &[usize], allowed: &[Vec<u8>]) {
    let is_open = |(&cell, &value): (&usize, &u8)| encoder.open[cell].contains(value);
    let is_possible = |row: &&Vec<u8>| cells.iter().zip(*row).all(is_open);
    let mut rows: Vec<_> = allowed.iter().filter(is_possible).collect();
    // A combination that is listed twice would make each of its solutions count twice.
    rows.sort_unstable();
    rows.dedup();
    let item = encoder.item(Item::ONCE);
    let options: Vec<_> = rows.iter().map(|_| encoder.option(item)).collect();
    for (nth, &cell) in cells.iter().enumerate() {
        let values = rows.iter().map(|row| i32::from(row[nth]));
        let column: Variable = options.iter().copied().zip(values).collect();
        encoder.equate(&column, &encoder.cell(cell));
    }
}
