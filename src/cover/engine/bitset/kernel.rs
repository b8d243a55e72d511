//! The vector work on one state: take an option, count the options of every item, list them.

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u32x16};

use super::block::{Block, LANES, Words, nonzero};
use super::table::{BATCH, LANE_BITS, Table};
use crate::ones::ones;

/// With no more words than this, it is quicker to count the empty ones than to skip them.
const FEW_WORDS: usize = 8;

/// An item's number of branches, above its lane. The item with the lowest score is branched on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Score(u32);

impl Score {
    /// No item is open.
    pub const SOLVED: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn lane(self) -> usize {
        (self.0 & ((1 << LANE_BITS) - 1)) as usize
    }

    #[inline(always)]
    pub fn branches(self) -> usize {
        (self.0 >> LANE_BITS) as usize
    }
}

/// Adds the option at `bit` to the solution that `state` holds.
#[inline(always)]
pub(super) fn take<S: Simd>(simd: S, table: &Table, state: &mut [Block], bit: usize) {
    let (live, capacities) = state.split_at_mut(table.width);
    if let Some(row) = table.merged(bit) {
        subtract(simd, live, row);
    } else {
        live.clear_bit(bit);
        for &row in table.clashes(bit) {
            subtract(simd, live, table.row(row as usize));
        }
    }
    if capacities.is_empty() {
        return;
    }
    for (group, (capacities, &touched)) in capacities.iter_mut().zip(table.touches(bit)).enumerate()
    {
        let (touched, before) = (u64::from(touched), capacities.load(simd));
        capacities.store(mask32x16::from_bitmask(simd, touched).select(before - 1, before));
        for lane in ones(touched & before.simd_eq(1).to_bitmask()) {
            subtract(simd, live, table.row((table.exact + group) * LANES + lane));
        }
    }
}

#[inline(always)]
fn subtract<S: Simd>(simd: S, live: &mut [Block], row: &[Block]) {
    for (live, row) in live.iter_mut().zip(row) {
        live.store(live.load(simd) & !row.load(simd));
    }
}

/// Finds the lowest score of any open item. `updates` gains the words that were counted.
#[inline(always)]
pub(super) fn choose<S: Simd>(simd: S, table: &Table, state: &[Block], updates: &mut u64) -> Score {
    let mut scorer = Scorer {
        simd,
        table,
        state,
        lowest: u32x16::splat(simd, u32::MAX),
        updates: 0,
    };
    let mut group = 0;
    while group < table.groups {
        group += match table.groups - group {
            1 => scorer.score::<1>(group),
            2 => scorer.score::<2>(group),
            3 => scorer.score::<3>(group),
            4 => scorer.score::<4>(group),
            5 => scorer.score::<5>(group),
            _ => scorer.score::<BATCH>(group),
        };
    }
    *updates += scorer.updates;
    Score(scorer.lowest.reduce_min())
}

struct Scorer<'a, S: Simd> {
    simd: S,
    table: &'a Table,
    state: &'a [Block],
    lowest: u32x16<S>,
    updates: u64,
}

impl<S: Simd> Scorer<'_, S> {
    /// Scores the `N` groups from `first`, and returns `N`.
    #[inline(always)]
    fn score<const N: usize>(&mut self, first: usize) -> usize {
        let Self {
            simd, table, state, ..
        } = *self;
        let counts = self.count::<N>(first);
        let lanes = u32x16::from_fn(simd, |lane| lane as u32);
        for (nth, count) in counts.into_iter().enumerate() {
            let group = first + nth;
            let (open, branches) = match group.checked_sub(table.exact) {
                None => (
                    mask32x16::from_bitmask(simd, state.word(table.words + group).into()),
                    count,
                ),
                Some(multiple) => {
                    let capacity = state[table.width + multiple].load(simd);
                    let need = capacity.saturating_sub(table.slack[multiple].load(simd));
                    ((count | need).simd_ne(0), (count + 1).saturating_sub(need))
                }
            };
            let score = (branches << LANE_BITS) | (lanes + (group * LANES) as u32);
            self.lowest = open.select(self.lowest.min(score), self.lowest);
        }
        N
    }

    /// How many live options each item of the `N` groups from `first` has.
    #[inline(always)]
    fn count<const N: usize>(&mut self, first: usize) -> [u32x16<S>; N] {
        let Self {
            simd, table, state, ..
        } = *self;
        // Words are visited 64 to a span, and skipped if these items have no live option there.
        let mut counts = [u32x16::splat(simd, 0); N];
        let (spans, groups) = (table.words.div_ceil(64), table.groups);
        for (span, &reach) in table.reach[first / BATCH * spans..][..spans]
            .iter()
            .enumerate()
        {
            let blocks = &state[span * 4..table.width.min(span * 4 + 4)];
            let columns = &table.columns[span * 64 * groups + first..];
            let mut busy = reach;
            if table.words > FEW_WORDS {
                let mut any = 0;
                for (nth, block) in blocks.iter().enumerate() {
                    any |= nonzero(block.load(simd)) << (nth * LANES);
                }
                busy &= any;
            }
            self.updates += u64::from(busy.count_ones()) * N as u64;
            for word in ones(busy) {
                let live = u32x16::splat(simd, blocks.word(word));
                for (count, column) in counts
                    .iter_mut()
                    .zip(&columns[word * groups..word * groups + N])
                {
                    *count += (column.load(simd) & live).count_ones();
                }
            }
        }
        counts
    }
}

/// Calls `found` with the bit of each live option of the item in `lane`, up to `most` of them.
#[inline(always)]
pub(super) fn each_option<S: Simd>(
    simd: S,
    table: &Table,
    state: &[Block],
    (lane, mut most): (usize, usize),
    mut found: impl FnMut(usize),
) {
    let row = table.row(lane);
    for start in (0..table.words).step_by(64) {
        let words = (table.words - start).min(64);
        let mut busy = 0;
        for nth in 0..words.div_ceil(LANES) {
            let block = start / LANES + nth;
            busy |= nonzero(state[block].load(simd) & row[block].load(simd)) << (nth * LANES);
        }
        busy &= u64::MAX >> (64 - words);
        // A loop over words around a loop over bits would mispredict at the end of every word.
        // This one loop moves to the next word, or masks the bits that are `done`, without a jump.
        let mut done = 0;
        while busy != 0 {
            let word = start + busy.trailing_zeros() as usize;
            let bits = state.word(word) & row.word(word) & !done;
            found(word * 32 + bits.trailing_zeros() as usize);
            most -= 1;
            if most == 0 {
                return;
            }
            let last = bits & (bits - 1) == 0;
            done = core::hint::select_unpredictable(last, 0, bits ^ (bits - 1));
            busy &= busy - u64::from(last);
        }
    }
}
