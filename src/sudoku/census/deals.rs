//! The ways to deal the digits to the lines of a chute.
//!
//! A *chute* is a band or a stack: three boxes and the three lines that run through them. Each
//! digit takes a *route* through it, a different line in each box. A *deal* gives every digit a
//! route, so that each line has three digits in each box, and thereby gives each box a [`Split`].
//! An empty chute has 94,080 deals, and each given leaves about a third of them.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::split::{Split, Triples};
use crate::ones::ones;
use crate::sudoku::Grid;

/// The line taken in each box. The first three routes, like the last three, meet every line of
/// every box once, so a deal uses each of the first `k` times and each of the last `3 - k` times.
const ROUTES: [[u8; 3]; 6] = [
    [0, 1, 2],
    [1, 2, 0],
    [2, 0, 1],
    [0, 2, 1],
    [1, 0, 2],
    [2, 1, 0],
];

/// The digits of each line of each box.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Deal([u64; 3]);

impl Deal {
    /// The digits of each line in the box `nth`.
    pub(super) fn triples(&self, nth: usize) -> Triples {
        [0, 16, 32].map(|line| (self.0[nth] >> line) as u16)
    }

    /// A number that tells the route of `digit` from the other five.
    pub(super) fn route(&self, digit: usize) -> u64 {
        let lines = |nth: usize| self.0[nth] >> digit & 0x1_0001_0001;
        lines(0) << 1 | lines(1)
    }

    fn with(self, digit: usize, route: [u8; 3]) -> Self {
        let bit = |nth: usize| 1 << (16 * usize::from(route[nth]) + digit);
        Self([0, 1, 2].map(|nth| self.0[nth] | bit(nth)))
    }
}

/// What the givens of a chute ask of its deals.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Chute {
    /// For each digit, the routes that are closed to it, as four bits each.
    closed: [u32; 9],
    /// The lines that hold a given.
    occupied: [bool; 3],
}

impl Chute {
    /// The deals of an empty chute.
    pub(super) const DEALS: f64 = 94_080.0;

    /// The three stacks of `grid`, and its three bands.
    pub(super) fn all(grid: &Grid) -> [[Self; 3]; 2] {
        let mut chutes = [[Self::default(); 3]; 2];
        for (cell, digit) in grid.givens() {
            let (row, column, digit) = (cell.row(), cell.column(), digit.index());
            chutes[0][column / 3].give(digit, row / 3, column % 3);
            chutes[1][row / 3].give(digit, column / 3, row % 3);
        }
        chutes
    }

    /// Roughly the share of all deals that the givens leave.
    pub(super) fn share(&self) -> f64 {
        let closed = self.closed.iter().map(|closed| closed.count_ones() / 4);
        f64::from(closed.map(|closed| 6 - closed).product::<u32>()) / f64::from(6_u32.pow(9))
    }

    /// Sends `digit` along `line` in the box `nth`.
    fn give(&mut self, digit: usize, nth: usize, line: usize) {
        self.close(digit, |route| usize::from(route[nth]) != line);
        self.occupied[line] = true;
    }

    fn close(&mut self, digit: usize, is_closed: impl Fn([u8; 3]) -> bool) {
        for (nth, route) in ROUTES.into_iter().enumerate() {
            self.closed[digit] |= u32::from(is_closed(route)) * (0xf << (nth * 4));
        }
    }

    /// How many deals each one that [`for_each_deal`](Self::for_each_deal) visits stands for.
    pub(super) fn multiplicity(&self) -> u32 {
        let empty = self.occupied.iter().filter(|&&occupied| !occupied);
        (1..=empty.count() as u32).product()
    }

    /// Visits the deals up to the order of the empty lines, which changes no split: only those in
    /// which the digit `anchor` meets the empty lines in ascending order.
    pub(super) fn for_each_deal(mut self, anchor: usize, mut visit: impl FnMut(&Deal)) {
        let occupied = self.occupied;
        self.close(anchor, |route| {
            let empty = route.iter().filter(|&&line| !occupied[usize::from(line)]);
            !empty.is_sorted()
        });
        // The digits with the fewest open routes go first, which prunes soonest.
        let mut digits: [usize; 9] = core::array::from_fn(|digit| digit);
        digits.sort_by_key(|&digit| self.closed[digit].count_zeros());
        for k in 0..=3 {
            let stock = [k, k, k, 3 - k, 3 - k, 3 - k];
            let left = (0..6)
                .map(|route| ((1 << stock[route]) - 1) << (route * 4))
                .sum();
            self.extend(&digits, left, Deal::default(), &mut visit);
        }
    }

    /// Routes `digits`. Each route has four bits in `left`, one set for each time it may be used.
    fn extend(&self, digits: &[usize], left: u32, deal: Deal, visit: &mut impl FnMut(&Deal)) {
        let Some((&digit, rest)) = digits.split_first() else {
            return visit(&deal);
        };
        let last_uses = left & !(left >> 1);
        for bit in ones(last_uses & !self.closed[digit]) {
            let deal = deal.with(digit, ROUTES[bit / 4]);
            self.extend(rest, left ^ 1 << bit, deal, visit);
        }
    }
}

/// A list of deals, with the splits of each box numbered as they appear.
#[derive(Clone, Debug, Default)]
pub(super) struct Deals {
    /// The different splits of each box.
    pub(super) splits: [Vec<Split>; 3],
    /// Each deal as an index into each of `splits`.
    pub(super) list: Vec<[u16; 3]>,
    numbers: [HashMap<Split, u16>; 3],
}

impl Deals {
    pub(super) fn push(&mut self, deal: &Deal) {
        self.list.push(core::array::from_fn(|nth| {
            let (split, splits) = (Split::new(deal.triples(nth)), &mut self.splits[nth]);
            *self.numbers[nth].entry(split).or_insert_with(|| {
                splits.push(split);
                splits.len() as u16 - 1
            })
        }));
    }

    /// The splits that the `index`th deal gives the three boxes.
    pub(super) fn get(&self, index: usize) -> [Split; 3] {
        core::array::from_fn(|nth| self.splits[nth][usize::from(self.list[index][nth])])
    }
}
