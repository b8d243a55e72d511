//! [Sums](crate::sudoku::model::rules::sums) that the cages imply. They rule out no solution, but
//! they shorten a search many times over.
//!
//! A search gains from far more of them than a player sees: those of any set of regions, and those
//! that have both innies and outies.

use alloc::vec::Vec;

use super::Encoder;
use crate::sudoku::Shape;
use crate::sudoku::model::rules::sums::{Cage, DisjointCages, Taken};
use crate::sudoku::model::shape::Houses;

/// A longer sum costs a search more than it saves.
const MOST_CELLS: usize = 4;

/// Adds the cheapest of the sums that `cages` imply, for as long as they leave the matrix small.
pub(super) fn add(encoder: &mut Encoder, shape: &Shape, cages: &[Cage]) {
    if cages.is_empty() {
        return;
    }
    let (cages, mut sums) = (DisjointCages::new(cages, shape.houses_of()), Vec::new());
    for area in areas(shape) {
        if let Some(sum) = cages.remainder(area, Taken::MostlyInside, MOST_CELLS) {
            let cost = sum.len() + sum.parts(encoder).len();
            sums.push((cost, sum.len(), sum));
        }
    }
    sums.sort_unstable();
    sums.dedup();
    let budget = encoder.option_count() + encoder.side.pow(3) * 2 / 5;
    for (.., sum) in sums {
        if encoder.option_count() < budget {
            sum.add(encoder);
        }
    }
}

/// Each run of rows or columns, sets of regions, and each other house.
fn areas(shape: &Shape) -> Vec<Houses> {
    let (side, mut areas) = (shape.side(), shape.runs_of_lines());
    let regions = |set: Houses| set << (2 * side);
    if side <= 9 {
        areas.extend((1..1 << side).map(regions));
    } else {
        // There are too many sets to try them all: runs and pairs must do.
        for last in 0..side {
            areas.extend((0..=last).map(|first| regions((2 << last) - (1 << first))));
            areas.extend((0..last).map(|first| regions(1 << last | 1 << first)));
        }
    }
    areas.extend((3 * side..shape.houses().len()).map(|house| 1 << house));
    areas
}
