//! The ways to deal the digits to the lines of a chute.
//!
//! A *chute* is a band or a stack: three boxes and the three lines that run through them. Each
//! digit takes a *route* through it, a different line in each box. A *deal* gives every digit a
//! route, so that each line has three digits in each box, and thereby gives each box a [`Split`].
//! An empty chute has 94,080 deals, and each given leaves about a third of them.

use alloc::vec::Vec;
use core::array;

use super::boxes::factorial;
use crate::ones::ones;
use crate::sudoku::ValueSet;

/// A list without repeats, which numbers its members in the order of their arrival.
pub(super) type IndexSet<T> = indexmap::IndexSet<T, hashbrown::DefaultHashBuilder>;

/// The line taken in each box. The first three routes, like the last three, meet every line of
/// every box once, so a deal uses each of the first `k` times and each of the last `3 - k` times.
pub(super) const ROUTES: [[usize; 3]; 6] = [
    [0, 1, 2],
    [1, 2, 0],
    [2, 0, 1],
    [0, 2, 1],
    [1, 0, 2],
    [2, 1, 0],
];

/// For each `k`, four bits for each route, of which one is set for each time that it is to be used.
const USES: [u32; 4] = [0x77_7000, 0x33_3111, 0x11_1333, 0x00_0777];

/// The digits that take each route.
type Routed = [ValueSet; 6];

/// A partition of the nine digits into three triples, in no particular order. There are 280.
///
/// It is held as a set of pairs: the nine, out of 36, whose two digits share a triple.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Split(u64);

impl Split {
    /// The split of the box `nth`.
    #[inline]
    fn new(routed: Routed, nth: usize) -> Self {
        let mut triples = [0; 3];
        for (route, digits) in ROUTES.iter().zip(routed) {
            triples[route[nth]] |= u64::from(digits.bits());
        }
        // With the digits in a circle, a pair is known by one of them and a gap of 1 to 4 to the other.
        let pairs = |set: u64| (1..=4).fold(0, |all, gap| all << 9 | set & (set << 9 | set) >> gap);
        Self(triples.into_iter().map(pairs).sum())
    }

    /// Whether a box can have these columns and those rows: no two digits may share both.
    #[cfg_attr(optimized, inline(always))]
    pub fn crosses(self, other: Self) -> bool {
        self.0 & other.0 == 0
    }
}

/// A deal, as an index into the [splits](Chute::splits) of each box.
pub(super) type Deal = [u16; 3];

/// A deal that stands for several, which differ from it only in the names of the unused digits.
#[derive(Clone, Copy)]
pub(super) struct Weighted {
    pub splits: [Split; 3],
    pub weight: u32,
}

/// The deals of a chute that keep its givens.
#[derive(Clone, Default)]
pub(super) struct Chute {
    /// The different splits of each box.
    pub splits: [IndexSet<Split>; 3],
    /// The deals up to the order of the empty lines, which changes no split.
    pub deals: Vec<Deal>,
    /// The number of those orders.
    pub multiplicity: u128,
    /// The same deals, up to the names of the unused digits as well.
    pub weighted: Vec<Weighted>,
}

impl Chute {
    /// Deals a chute with these three `lines`. The digit `anchor` is made to meet the empty lines in
    /// ascending order. The `unused` digits are other ones that the grid gives nowhere.
    pub fn new(lines: &[[u8; 9]], anchor: u8, unused: ValueSet) -> Self {
        let is_empty = |line: &usize| lines[*line] == [0; 9];
        let is_closed = |digit: u8, route: [usize; 3]| {
            let misses = |at: usize| lines[at / 9][at % 9] == digit && route[at % 9 / 3] != at / 9;
            (0..27).any(misses)
                || digit == anchor && !route.into_iter().filter(is_empty).is_sorted()
        };
        let mut digits = Vec::from_iter((1..=9).map(|digit| {
            let closed = (0..6).filter(|&route| is_closed(digit, ROUTES[route]));
            (digit, closed.map(|route| 0xf << (4 * route)).sum::<u32>())
        }));
        // The digits with the fewest open routes go first, which prunes soonest.
        digits.sort_by_key(|(_, closed)| closed.count_zeros());

        let mut chute = Self::default();
        for uses in USES {
            chute.deal(&digits, uses, Routed::default(), unused);
        }
        chute.multiplicity = factorial((0..3).filter(is_empty).count());
        chute
    }

    /// Adds every deal that extends `routed`. Each of the remaining `digits` comes with the routes that
    /// are closed to it, in the same bits as the `uses` that are left.
    fn deal(&mut self, digits: &[(u8, u32)], uses: u32, routed: Routed, unused: ValueSet) {
        let Some((&(digit, closed), rest)) = digits.split_first() else {
            return self.push(routed, unused);
        };
        for last_use in ones(uses & !(uses >> 1) & !closed) {
            let mut routed = routed;
            routed[last_use / 4] |= ValueSet::of(digit);
            self.deal(rest, uses ^ 1 << last_use, routed, unused);
        }
    }

    fn push(&mut self, routed: Routed, unused: ValueSet) {
        let splits: [Split; 3] = array::from_fn(|nth| Split::new(routed, nth));
        let deal = array::from_fn(|nth| self.splits[nth].insert_full(splits[nth]).0 as u16);
        self.deals.push(deal);
        // The deal in which the unused digits take their routes in order stands for all the others.
        let sets = routed.map(|digits| digits & unused);
        if sets.iter().flat_map(|set| set.iter()).is_sorted() {
            let alike: u128 = sets.iter().map(|set| factorial(set.len())).product();
            let weight = (factorial(unused.len()) / alike) as u32;
            self.weighted.push(Weighted { splits, weight });
        }
    }
}
