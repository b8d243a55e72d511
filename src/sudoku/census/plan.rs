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

use super::boxes::factorial;
use super::deals::{Chute, Deal, Deals};
use super::split::Split;
use super::tables::{Band, LANES};
use crate::sudoku::{Digit, DigitSet, Grid};

/// A deal of the outer stack.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outer {
    pub(super) splits: [Split; 3],
    /// How many deals, this one among them, differ from it only by renaming unused digits.
    pub(super) weight: u32,
}

/// The sum for one grid.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) outer: Vec<Outer>,
    pub(super) middle: Vec<[u16; 3]>,
    pub(super) inner: Vec<[u16; 3]>,
    pub(super) bands: [Band; 3],
    /// The orders of the empty rows and columns, which the deals leave out.
    pub(super) multiplicity: u32,
    /// The work that the sum takes, in vector operations.
    pub(super) cost: u64,
}

const ORDERS: [[usize; 3]; 6] = [
    [0, 1, 2],
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 0, 1],
    [2, 1, 0],
];

impl Plan {
    pub(super) fn new(grid: &Grid) -> Self {
        let chutes = Chute::all(grid);
        let (anchor, unused) = anchor_and_unused(grid);
        let unused: Vec<usize> = unused.iter().map(Digit::index).collect();
        let dealt = chutes.map(|three| three.map(|chute| Dealt::new(chute, anchor, &unused)));

        let layout = |transposed: usize, order: [usize; 3]| Layout {
            stacks: order.map(|stack| &dealt[transposed][stack]),
            bands: &dealt[1 - transposed],
            order,
        };
        let layouts = ORDERS
            .into_iter()
            .flat_map(|o| [layout(0, o), layout(1, o)]);
        let best = layouts.min_by_key(Layout::cost).expect("there are twelve");

        let [outer, middle, inner] = best.stacks;
        Self {
            outer: outer.representatives.clone(),
            middle: middle.deals.list.clone(),
            inner: inner.deals.list.clone(),
            bands: core::array::from_fn(|band| {
                let columns = [middle, inner].map(|stack| &stack.deals.splits[band][..]);
                Band::new(&best.bands[band].deals, best.order, columns)
            }),
            multiplicity: chutes.iter().flatten().map(Chute::multiplicity).product(),
            cost: best.cost(),
        }
    }
}

/// A digit to fix the order of the empty lines, and the others that `grid` does not use.
fn anchor_and_unused(grid: &Grid) -> (usize, DigitSet) {
    let used: DigitSet = grid.givens().map(|(_, digit)| digit).collect();
    let anchor = used.iter().next().unwrap_or(Digit::from_index(0));
    (anchor.index(), !used - anchor.into())
}

/// The size of the task, guessed from the givens in much less time than a [`Plan`] takes.
pub(super) struct Forecast {
    /// The terms of the sum.
    pub(super) terms: f64,
    /// The completions, if the six chutes were independent.
    pub(super) completions: f64,
}

impl Forecast {
    pub(super) fn new(grid: &Grid) -> Self {
        let chutes = Chute::all(grid);
        let deals = |chute: &Chute| Chute::DEALS * chute.share();
        let [stacks, bands] = chutes.map(|three| {
            let visited = three.iter().map(|c| deals(c) / f64::from(c.multiplicity()));
            visited.product::<f64>()
        });
        // In each of the nine boxes, 36 of the 280 splits by rows cross the split by columns.
        let crossing: f64 = [36.0 / 280.0; 9].iter().product();
        Self {
            terms: stacks.min(bands) / factorial(anchor_and_unused(grid).1.len()) as f64,
            completions: chutes.iter().flatten().map(deals).product::<f64>() * crossing,
        }
    }
}

/// The deals of a chute, in full and up to the names of the unused digits.
struct Dealt {
    deals: Deals,
    representatives: Vec<Outer>,
}

impl Dealt {
    fn new(chute: Chute, anchor: usize, unused: &[usize]) -> Self {
        let mut deals = Deals::default();
        let mut representatives = Vec::new();
        chute.for_each_deal(anchor, |deal| {
            deals.push(deal);
            if let Some(weight) = renamings(deal, unused) {
                let splits = deals.get(deals.list.len() - 1);
                representatives.push(Outer { splits, weight });
            }
        });
        Self {
            deals,
            representatives,
        }
    }
}

/// If the routes of the `unused` digits ascend, the number of ways to rearrange them.
fn renamings(deal: &Deal, unused: &[usize]) -> Option<u32> {
    let (mut ways, mut run, mut previous) = (1, 0, 0);
    for (count, &digit) in (1..).zip(unused) {
        let route = deal.route(digit);
        if route < previous {
            return None;
        }
        run = if route == previous { run + 1 } else { 1 };
        ways = ways * count / run;
        previous = route;
    }
    Some(ways)
}

/// One of the twelve ways to nest the sums.
#[derive(Clone, Copy)]
struct Layout<'a> {
    /// Outer, middle and inner.
    stacks: [&'a Dealt; 3],
    /// Where those three stand in the grid.
    order: [usize; 3],
    bands: &'a [Dealt; 3],
}

impl Layout<'_> {
    fn cost(&self) -> u64 {
        let [outer, middle, inner] = self.stacks;
        let count = |stack: &Dealt| stack.deals.list.len() as u64;
        let mut batch = count(middle) * (count(inner) + 16) * 3;
        for (nth, band) in self.bands.iter().enumerate() {
            let [height, width] = [middle, inner].map(|s| s.deals.splits[nth].len() as u64);
            let groups = band.deals.splits[self.order[1]].len() as u64;
            // About one split in eight crosses any other.
            batch += (count(band) + groups * height) * width / 8;
            batch += (2 * height + count(middle)) * width;
        }
        outer.representatives.len().div_ceil(LANES) as u64 * batch
    }
}
