//! Sums with a given total, such as little killers, and the sums that several of them imply together.
//!
//! Diagonals that run side by side share boxes. The cells of all of them in one box differ, so their
//! joint total can be far harder to reach than each total is alone. Adding it rules out no solution,
//! but can shorten a search many times over. The idea is from Interactive Sudoku Solver.

use alloc::vec::Vec;

use super::Encoder;
use super::sum::add_parts;
use crate::ones::ones;
use crate::sudoku::model::rules::sums::{self, Sum};
use crate::sudoku::{Shape, ValueSet};

/// Only so many sums are combined, so that a set of them is one word.
const MOST_SUMS: usize = 32;
/// No more families than this are judged.
const MOST_FAMILIES: usize = 4_000;
/// So many joint sums are added. More cost a search more than they save.
const MOST_ADDED: usize = 2;
/// A joint total lies at most this far from the least or the most that its cells can hold.
const MOST_SLACK: i32 = 15;
/// On a larger grid, the cells in one box could hold too many sets of values to list.
const LARGEST_SIDE: usize = 16;

/// Some sums that share no cell.
#[derive(Clone, Copy, Default)]
struct Family {
    /// A bit for each of them, and one for each sum that shares a cell with them.
    members: u32,
    excluded: u32,
    /// How many of their cells each region has.
    shares: [u8; LARGEST_SIDE],
    /// Twice the distance from the mean to their total.
    excess: i32,
    /// The sum of the ranges that they have alone.
    own_ranges: i32,
}

impl Family {
    /// The most that its cells can add up to, less the least.
    fn range(&self, side: usize) -> i32 {
        let range = |&share: &u8| i32::from(share) * (side as i32 - i32::from(share));
        self.shares.iter().map(range).sum()
    }

    /// How much a search gains from its joint sum, unless that is too little.
    fn worth(&self, side: usize) -> Option<i32> {
        let range = self.range(side);
        let slack = (range - self.excess.abs()) / 2;
        // The variance of the total is range * (side + 1) / 12. This asks for two standard deviations.
        let is_unusual =
            3 * i64::from(self.excess).pow(2) >= 4 * (side as i64 + 1) * i64::from(range);
        let is_tighter = 5 * range <= 4 * self.own_ranges;
        (slack <= MOST_SLACK && is_unusual && is_tighter).then_some(self.own_ranges - 8 * slack)
    }

    fn with(mut self, other: &Self) -> Self {
        (self.shares.iter_mut().zip(other.shares)).for_each(|(own, more)| *own += more);
        self.members |= other.members;
        self.excluded |= other.excluded;
        self.excess += other.excess;
        self.own_ranges += other.own_ranges;
        self
    }
}

/// Adds `sums`, none of which subtracts a cell.
pub(super) fn add(encoder: &mut Encoder, shape: &Shape, sums: Vec<Sum>) {
    let mut is_summed = vec![false; encoder.open.len()];
    for sum in &sums {
        let parts = sum.parts(encoder);
        add_parts(encoder, &parts, sum.total);
        // Long sums have many sets, and a search does better to branch where two of them cross.
        for &cell in &sum.plus {
            if core::mem::replace(&mut is_summed[cell], true) {
                encoder.favour(&encoder.cell(cell));
            }
        }
    }
    if sums.len() > 1 && shape.side() <= LARGEST_SIDE {
        add_joint_sums(encoder, shape, sums);
    }
}

/// Adds the most telling combinations of `sums` and the diagonals and windows of `shape`.
fn add_joint_sums(encoder: &mut Encoder, shape: &Shape, mut sums: Vec<Sum>) {
    let (side, regions) = (shape.side(), shape.regions());
    for house in shape.houses().skip(3 * side) {
        sums.push(Sum {
            plus: house.iter().map(|&cell| cell.into()).collect(),
            minus: Vec::new(),
            total: sums::total(ValueSet::up_to(side)),
        });
    }
    sums.sort_by_key(|sum| usize::MAX - sum.len());
    sums.truncate(MOST_SUMS);
    let mut sums_at = vec![0_u32; side * side];
    for (nth, sum) in sums.iter().enumerate() {
        sum.plus.iter().for_each(|&cell| sums_at[cell] |= 1 << nth);
    }
    let alone = |(nth, sum): (usize, &Sum)| {
        let mut family = Family::default();
        for &cell in &sum.plus {
            family.shares[usize::from(regions[cell])] += 1;
            family.excluded |= sums_at[cell];
        }
        family.members = 1 << nth;
        family.excess = 2 * sum.total - (sum.len() * (side + 1)) as i32;
        family.own_ranges = family.range(side);
        family
    };
    // Breadth first, so that the smallest families are all judged.
    let (mut families, mut next) = (Vec::from_iter(sums.iter().enumerate().map(alone)), 0);
    while next < families.len() && families.len() < MOST_FAMILIES {
        let family = families[next];
        for later in family.members.ilog2() as usize + 1..sums.len() {
            if family.excluded >> later & 1 == 0 {
                families.push(family.with(&families[later]));
            }
        }
        next += 1;
    }
    families.retain(|family| family.worth(side).is_some());
    for _ in 0..MOST_ADDED {
        let Some(&best) = families.iter().max_by_key(|family| family.worth(side)) else {
            break;
        };
        let (mut parts, mut total) = (vec![(Vec::new(), 1); side], 0);
        for sum in ones(best.members).map(|nth| &sums[nth]) {
            (sum.plus.iter()).for_each(|&cell| parts[usize::from(regions[cell])].0.push(cell));
            total += sum.total;
        }
        parts.retain(|part| !part.0.is_empty());
        parts.iter_mut().for_each(|part| part.0.sort_unstable());
        add_parts(encoder, &parts, total);
        // Much the same sums would say much the same.
        families.retain(|it| {
            2 * (it.members & best.members).count_ones()
                <= it.members.count_ones().min(best.members.count_ones())
        });
    }
}
