//! The arithmetic of cages, which the matrix and the techniques share: the sets of values that have
//! a sum, and the sums that cages imply.
//!
//! Houses that share no cell have a known total: 45 each in a 9x9. Take some cages from it. What is
//! left is the sum of the houses' other cells, the *innies*, less that of the cells of those cages
//! that stick out, the *outies*.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use smallvec::SmallVec;

use crate::ones::wide_ones;
use crate::sudoku::ValueSet;
use crate::sudoku::model::shape::Houses;

/// No more sets than this are listed. No cage has more, on a grid up to 16x16.
const MOST_SETS: usize = 600;

/// The sets of `size` of `values` that have one of `sums`, unless they are too many.
pub(crate) fn sets(
    values: ValueSet,
    size: usize,
    sums: RangeInclusive<i32>,
) -> Option<Vec<ValueSet>> {
    let values = Vec::from_iter(values.iter().map(i32::from));
    let (mut sets, mut stack) = (Vec::new(), vec![(ValueSet::EMPTY, &values[..], size)]);
    while let Some((set, rest, wanted)) = stack.pop() {
        let (Some(low), Some(high)) = (rest.get(..wanted), rest.len().checked_sub(wanted)) else {
            continue;
        };
        let [least, greatest] =
            [low, &rest[high..]].map(|more| total(set) + more.iter().sum::<i32>());
        if least > *sums.end() || greatest < *sums.start() {
            continue;
        }
        if wanted > 0 {
            stack.push((set, &rest[1..], wanted));
            stack.push((set | ValueSet::of(rest[0] as u8), &rest[1..], wanted - 1));
        } else if sets.len() == MOST_SETS {
            return None;
        } else {
            sets.push(set);
        }
    }
    Some(sets)
}

/// The sum of a set of values.
pub(crate) fn total(set: ValueSet) -> i32 {
    set.iter().map(i32::from).sum()
}

/// A sum that is too great for any cells stays so, with room to spare for arithmetic.
pub(crate) fn capped(sum: u32) -> i32 {
    i16::try_from(sum).unwrap_or(i16::MAX).into()
}

/// Cells whose values differ, and add up to a sum.
#[derive(Clone, Debug)]
pub(crate) struct Cage {
    /// Numbered in reading order.
    pub cells: SmallVec<[usize; 8]>,
    pub sum: i32,
}

/// The values in some cells, less those in others, come to a total.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Sum {
    pub plus: Vec<usize>,
    pub minus: Vec<usize>,
    pub total: i32,
}

impl Sum {
    /// How many cells it has.
    pub fn len(&self) -> usize {
        self.plus.len() + self.minus.len()
    }

    /// The one way to write it: the cells in order, and the first of them added.
    fn normalised(mut self) -> Self {
        self.plus.sort_unstable();
        self.minus.sort_unstable();
        let first = |cells: &[usize]| cells.first().copied().unwrap_or(usize::MAX);
        if first(&self.minus) < first(&self.plus) {
            (self.plus, self.minus, self.total) = (self.minus, self.plus, -self.total);
        }
        self
    }
}

/// Which cages are taken from the total of some houses.
#[derive(Clone, Copy)]
pub(crate) enum Taken {
    /// This leaves only innies.
    Inside,
    /// This leaves the fewest cells.
    MostlyInside,
    /// This leaves only outies, if the cages cover the houses.
    Touching,
}

/// Cages that share no cell, ready to be taken from the total of some houses.
pub(crate) struct DisjointCages<'a> {
    houses_of: &'a [Houses],
    cages: Vec<&'a Cage>,
    uncaged: Vec<usize>,
    /// For each house, how many of its cells are in each cage, and then how many are in none.
    shares: Vec<u8>,
}

impl<'a> DisjointCages<'a> {
    /// Each of `cages` that shares no cell with one taken before it.
    pub fn new(cages: &'a [Cage], houses_of: &'a [Houses]) -> Self {
        let (mut owners, mut disjoint) = (vec![None; houses_of.len()], Vec::new());
        for cage in cages {
            if cage.cells.iter().all(|&cell| owners[cell].is_none()) {
                (cage.cells.iter()).for_each(|&cell| owners[cell] = Some(disjoint.len()));
                disjoint.push(cage);
            }
        }
        let houses = houses_of.iter().fold(0, |all, houses| all | houses);
        let width = disjoint.len() + 1;
        let mut shares = vec![0; houses.count_ones() as usize * width];
        for (owner, &houses) in owners.iter().zip(houses_of) {
            for house in wide_ones(houses) {
                shares[house * width + owner.unwrap_or(disjoint.len())] += 1;
            }
        }
        Self {
            houses_of,
            cages: disjoint,
            uncaged: Vec::from_iter((0..owners.len()).filter(|&cell| owners[cell].is_none())),
            shares,
        }
    }

    /// The innies and outies of `area`, whose houses share no cell, if there are some and no more
    /// than `most`.
    pub fn remainder(&self, area: Houses, taken: Taken, most: usize) -> Option<Sum> {
        let width = self.cages.len() + 1;
        let mut inside = vec![0_u16; width];
        for house in wide_ones(area) {
            let shares = inside.iter_mut().zip(&self.shares[house * width..]);
            shares.for_each(|(inside, &share)| *inside += u16::from(share));
        }
        let parts = self.cages.iter().zip(&inside).map(|(cage, &inside)| {
            let (inside, outside) = (usize::from(inside), cage.cells.len() - usize::from(inside));
            let is_taken = match taken {
                Taken::Inside => outside == 0,
                Taken::MostlyInside => inside > outside,
                Taken::Touching => inside > 0,
            };
            (cage, is_taken, if is_taken { outside } else { inside })
        });
        let loose: usize = parts.clone().map(|(.., loose)| loose).sum();
        if !(1..=most).contains(&(loose + usize::from(inside[width - 1]))) {
            return None;
        }

        let is_inside = |cell: &usize| self.houses_of[*cell] & area != 0;
        let side = self.houses_of.len().isqrt();
        let mut sum = Sum {
            plus: self.uncaged.iter().copied().filter(is_inside).collect(),
            minus: Vec::new(),
            total: area.count_ones() as i32 * total(ValueSet::up_to(side)),
        };
        for (cage, is_taken, _) in parts {
            let cells = cage.cells.iter().copied();
            if is_taken {
                sum.minus.extend(cells.filter(|cell| !is_inside(cell)));
                sum.total -= cage.sum;
            } else {
                sum.plus.extend(cells.filter(is_inside));
            }
        }
        Some(sum.normalised())
    }
}
