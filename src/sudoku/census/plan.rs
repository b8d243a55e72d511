//! The completions of a grid, laid out as a sum over the deals of its stacks.
//!
//! A complete grid is a deal for each of the six chutes, such that in each box the split by
//! columns crosses the split by rows. Once the stacks are dealt, the bands no longer affect one
//! another, so the completions number
//!
//! ```text
//!   Σ      Σ       Σ     fillings(top band) × fillings(middle band) × fillings(bottom band)
//! outer  middle  inner
//! ```
//!
//! where the sums run over the deals of the three stacks. Which stack goes where, and whether the
//! grid is transposed first, is chosen by the work that it would take.

use alloc::vec::Vec;

use fearless_simd::Level;

use super::deals::{Chute, Deal, ROUTES, Weighted};
use super::tables::{Band, LANES};
use crate::sudoku::{Grid, ValueSet};

/// The sum for one grid.
pub(super) struct Plan {
    pub outer: Vec<Weighted>,
    pub middle: Vec<Deal>,
    pub inner: Vec<Deal>,
    pub bands: [Band; 3],
    /// The orders of the empty rows and columns, which the deals leave out.
    pub multiplicity: u128,
    /// The work that the sum takes, in vector operations.
    pub cost: u64,
    /// The vector instructions to use.
    pub level: Level,
}

impl Plan {
    pub fn new(grid: &Grid) -> Self {
        let used = ValueSet::from_iter(grid.0);
        let anchor = used.lowest().unwrap_or(1);
        let unused = ValueSet::up_to(9) - used - ValueSet::of(anchor);
        let lines = grid.lines();
        let mut chutes: Vec<Chute> = Vec::new();
        for (nth, three) in lines.chunks(3).enumerate() {
            // A sparse grid often has several empty chutes, which are the slowest to deal. So a chute
            // that equals an earlier one is copied.
            let alike = lines.chunks(3).take(nth).position(|other| other == three);
            let copy = alike.map(|earlier| chutes[earlier].clone());
            chutes.push(copy.unwrap_or_else(|| Chute::new(three, anchor, unused)));
        }

        // The six routes are also the six orders of the stacks.
        let (bands, stacks) = chutes.split_at(3);
        let layouts = ROUTES.map(|order| [(stacks, order, bands), (bands, order, stacks)]);
        let best = layouts.as_flattened().iter().min_by_key(|&it| cost(it));
        let best @ &(stacks, order, bands) = best.expect("there are twelve");

        let [outer, middle, inner] = order.map(|nth| &stacks[nth]);
        let columns = |band: usize| [&middle.splits[band], &inner.splits[band]];
        Self {
            outer: outer.weighted.clone(),
            middle: middle.deals.clone(),
            inner: inner.deals.clone(),
            bands: [0, 1, 2].map(|band| Band::new(&bands[band], order, columns(band))),
            multiplicity: chutes.iter().map(|chute| chute.multiplicity).product(),
            cost: cost(best),
            level: Level::try_detect().unwrap_or(Level::baseline()),
        }
    }
}

/// The vector operations that it takes to sum over `stacks`, nested in this `order`.
fn cost(&(stacks, order, bands): &(&[Chute], [usize; 3], &[Chute])) -> u64 {
    let [outer, middle, inner] = order.map(|nth| &stacks[nth]);
    let count = |chute: &Chute| chute.deals.len() as u64;
    let mut batch = count(middle) * (count(inner) + 16) * 3;
    for (nth, band) in bands.iter().enumerate() {
        let [height, width] = [middle, inner].map(|stack| stack.splits[nth].len() as u64);
        let groups = band.splits[order[1]].len() as u64;
        // About one split in eight crosses any other.
        batch += (count(band) + groups * height) * width / 8;
        batch += (2 * height + count(middle)) * width;
    }
    outer.weighted.len().div_ceil(LANES) as u64 * batch
}
