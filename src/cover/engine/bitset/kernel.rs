//! The vector work on one state: take an option, count the options of every item, list them.

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, mask32x16, u8x64, u32x16};

use super::block::{Block, LANES, Words, nonzero};
use super::table::{BATCH, LANE_BITS, Table};
use crate::cover::engine::scan::SATISFIED;
use crate::cover::model::OptionId;
use crate::ones::ones;

/// With no more words than this, it is quicker to count the empty ones than to skip them.
const FEW_WORDS: usize = 8;

/// An item's number of branches, above its lane. The item with the lowest score is branched on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Score(u32);

impl Score {
    /// No item is open.
    pub const SOLVED: Self = Self(u32::MAX);
    /// Puts an item that needs no more options after all those that do.
    const OPTIONAL: u32 = 1 << 31;

    pub fn new(lane: usize, branches: usize) -> Self {
        Self((branches << LANE_BITS | lane) as u32)
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn is_needy(self) -> bool {
        self.0 < Self::OPTIONAL
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn lane(self) -> usize {
        (self.0 & ((1 << LANE_BITS) - 1)) as usize
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn branches(self) -> usize {
        ((self.0 & !Self::OPTIONAL) >> LANE_BITS) as usize
    }
}

/// Adds the option at `bit` to the solution that `state` holds.
#[cfg_attr(optimized, inline(always))]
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

/// Takes the first live option of the item in `lane`, if it has one.
#[cfg_attr(optimized, inline(always))]
pub(super) fn force<S: Simd>(
    simd: S,
    table: &Table,
    state: &mut [Block],
    lane: usize,
) -> Option<OptionId> {
    let mut first = None;
    each_option(simd, table, state, (lane, 1), |bit| first = Some(bit));
    take(simd, table, state, first?);
    Some(table.option_at[first?])
}

#[cfg_attr(optimized, inline(always))]
fn subtract<S: Simd>(simd: S, live: &mut [Block], row: &[Block]) {
    for (live, row) in live.iter_mut().zip(row) {
        live.store(live.load(simd) & !row.load(simd));
    }
}

/// Finds the lowest score of any item that can take an option or needs one.
///
/// It notes the `surplus` of each lane, as the links would, and adds the words counted to `updates`.
#[cfg_attr(optimized, inline(always))]
pub(super) fn choose<S: Simd>(
    simd: S,
    table: &Table,
    state: &[Block],
    surplus: &mut [i32],
    updates: &mut u64,
) -> Score {
    let mut scorer = Scorer {
        simd,
        table,
        state,
        surplus: surplus.as_chunks_mut().0,
        lowest: u32x16::splat(simd, u32::MAX),
        updates: 0,
    };
    let (mut group, mut end) = (0, table.needy);
    loop {
        group += match end - group {
            0 => {
                // The items that never need an option are counted only when no other does.
                let lowest = Score(scorer.lowest.reduce_min());
                if lowest.is_needy() || end == table.groups {
                    *updates += scorer.updates;
                    return lowest;
                }
                end = table.groups;
                0
            }
            1 => scorer.score::<1>(group),
            2 => scorer.score::<2>(group),
            3 => scorer.score::<3>(group),
            4 => scorer.score::<4>(group),
            5 => scorer.score::<5>(group),
            _ => scorer.score::<BATCH>(group),
        };
    }
}

struct Scorer<'a, S: Simd> {
    simd: S,
    table: &'a Table,
    state: &'a [Block],
    surplus: &'a mut [[i32; LANES]],
    lowest: u32x16<S>,
    updates: u64,
}

impl<S: Simd> Scorer<'_, S> {
    /// Scores the `N` groups from `first`, and returns `N`.
    #[cfg_attr(optimized, inline(always))]
    fn score<const N: usize>(&mut self, first: usize) -> usize {
        let Self {
            simd, table, state, ..
        } = *self;
        let counts = self.count::<N>(first);
        let lanes = u32x16::from_fn(simd, |lane| lane as u32);
        for (nth, count) in counts.into_iter().enumerate() {
            let group = first + nth;
            let lanes = lanes + (group * LANES) as u32;
            let (needy, branches) = match group.checked_sub(table.exact) {
                None => {
                    let open = state.word(table.words + group);
                    (mask32x16::from_bitmask(simd, open.into()), count)
                }
                Some(multiple) => {
                    let capacity = state[table.width + multiple].load(simd);
                    let need = capacity.saturating_sub(table.slack[multiple].load(simd));
                    let branches = (count + 1).saturating_sub(need);
                    let score = (branches << LANE_BITS) | lanes | Score::OPTIONAL;
                    self.lowest = count.simd_ne(0).select(self.lowest.min(score), self.lowest);
                    (need.simd_ne(0), branches)
                }
            };
            let score = (branches << LANE_BITS) | lanes;
            self.lowest = needy.select(self.lowest.min(score), self.lowest);
            let surplus = needy.select(branches - 1, u32x16::splat(simd, SATISFIED as u32));
            surplus
                .bitcast::<i32x16<S>>()
                .store_array(&mut self.surplus[group]);
        }
        N
    }

    /// How many live options each item of the `N` groups from `first` has.
    #[cfg_attr(optimized, inline(always))]
    fn count<const N: usize>(&mut self, first: usize) -> [u32x16<S>; N] {
        let Self {
            simd, table, state, ..
        } = *self;
        // Words are visited 64 to a span, and skipped if these items have no live option there.
        let mut counts = [u32x16::splat(simd, 0); N];
        let (spans, groups) = (table.words.div_ceil(64), table.groups);
        for (span, &reach) in table.reach[table.batch_of(first) * spans..][..spans]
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
            // Bytes are quicker to count than words, and can hold the counts of 31 words.
            while busy != 0 {
                let mut bytes = [u8x64::splat(simd, 0); N];
                for _ in 0..busy.count_ones().min(31) {
                    let word = busy.trailing_zeros() as usize;
                    busy &= busy - 1;
                    let live = u32x16::splat(simd, blocks.word(word));
                    let columns = &columns[word * groups..word * groups + N];
                    for (bytes, column) in bytes.iter_mut().zip(columns) {
                        *bytes += (column.load(simd) & live)
                            .bitcast::<u8x64<S>>()
                            .count_ones();
                    }
                }
                for (count, bytes) in counts.iter_mut().zip(bytes) {
                    let bytes = bytes.bitcast::<u32x16<S>>();
                    let pairs = (bytes & 0x00ff_00ff) + ((bytes >> 8) & 0x00ff_00ff);
                    *count += (pairs & 0xffff) + (pairs >> 16);
                }
            }
        }
        counts
    }
}

/// Calls `found` with the bit of each live option of the item in `lane`, up to `most` of them.
#[cfg_attr(optimized, inline(always))]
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
