//! A renban is a [group] whose sets are the runs of values.

use super::{Encoder, group};
use crate::cover::Item;
use crate::sudoku::model::rules::sums;

pub(super) fn add(encoder: &mut Encoder, cells: &[usize]) {
    let values = group::values(&encoder.open, cells);
    let runs = sums::runs(encoder.side, cells.len());
    let runs = runs.filter(|&run| run & values == run).collect();
    group::add(encoder, cells, runs, Item::ONCE);
}
