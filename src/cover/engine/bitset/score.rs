//! Counts the options of every item, and so finds the one to branch on.

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u32x16};

use super::kernel::Kernel;
use super::table::{BATCH, Batch, LANE_BITS, Table};
use crate::cover::engine::block::{Block, LANES, Words, nonzero};
use crate::cover::engine::scan::SATISFIED;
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

    pub fn is_needy(self) -> bool {
        self.0 < Self::OPTIONAL
    }

    pub fn lane(self) -> usize {
        (self.0 & ((1 << LANE_BITS) - 1)) as usize
    }

    pub fn branches(self) -> usize {
        ((self.0 & !Self::OPTIONAL) >> LANE_BITS) as usize
    }
}

impl<S: Simd> Kernel<'_, S> {
    /// Finds the lowest score of any item that can take an option or needs one.
    ///
    /// It notes the `surplus` of each lane, as the links would, and adds the words counted to `updates`.
    #[cfg_attr(optimized, inline(always))]
    pub fn lowest_score(&self, surplus: &mut [i32], updates: &mut u64) -> Score {
        let (table, surplus) = (self.table, surplus.as_chunks_mut().0);
        let mut scorer = Scorer {
            simd: self.simd,
            table,
            state: self.state,
            lanes: u32x16::from_fn(self.simd, |lane| lane as u32),
            lowest: u32x16::splat(self.simd, u32::MAX),
        };
        for batch in &table.batches {
            // The items that never need an option are counted only when no other does.
            if batch.groups.start == table.needy && Score(scorer.lowest.reduce_min()).is_needy() {
                break;
            }
            *updates += match batch.groups.end - batch.groups.start {
                1 => scorer.score::<1>(batch, surplus),
                2 => scorer.score::<2>(batch, surplus),
                3 => scorer.score::<3>(batch, surplus),
                4 => scorer.score::<4>(batch, surplus),
                5 => scorer.score::<5>(batch, surplus),
                _ => scorer.score::<BATCH>(batch, surplus),
            };
            if batch.groups.end > table.exact {
                for group in batch.groups.clone() {
                    let count = i32x16::load_array_ref(self.simd, &surplus[group]).bitcast();
                    match group.checked_sub(table.exact) {
                        None => scorer.score_exact(group, count, &mut surplus[group]),
                        Some(nth) => scorer.score_multiple(nth, count, &mut surplus[group]),
                    }
                }
            }
        }
        Score(scorer.lowest.reduce_min())
    }
}

/// Scores the groups in order. `score` is compiled for each size of batch, so that the counts stay in
/// registers.
struct Scorer<'a, S: Simd> {
    simd: S,
    table: &'a Table,
    state: &'a [Block],
    /// The lanes of the next group, and the lowest scores of the groups before it.
    lanes: u32x16<S>,
    lowest: u32x16<S>,
}

impl<S: Simd> Scorer<'_, S> {
    /// Scores the `N` groups of `batch`, and says how many words it counted. If some of its items have
    /// multiplicities, it only leaves the counts in `surplus`, so that their scoring is compiled once.
    #[cfg_attr(optimized, inline(always))]
    fn score<const N: usize>(&mut self, batch: &Batch, surplus: &mut [[i32; LANES]]) -> u64 {
        let (counts, words) = self.count::<N>(batch);
        let (first, surplus) = (batch.groups.start, &mut surplus[batch.groups.start..][..N]);
        // The usual case has a loop of its own, with no jump in it. Under callgrind (AVX2), a whole
        // count takes 1 to 3% fewer instructions than if all batches were scored alike.
        if first + N <= self.table.exact {
            for nth in 0..N {
                self.score_exact(first + nth, counts[nth], &mut surplus[nth]);
            }
            return words;
        }
        for nth in 0..N {
            i32x16::store_array(counts[nth].bitcast(), &mut surplus[nth]);
        }
        words
    }

    /// Scores a `group` of exact items, given the `count` of live options of each.
    #[cfg_attr(optimized, inline(always))]
    fn score_exact(&mut self, group: usize, count: u32x16<S>, surplus: &mut [i32; LANES]) {
        let (simd, open) = (self.simd, self.state.word(self.table.words + group));
        let bits = u32x16::from_fn(simd, |lane| 1 << lane);
        let (none, all) = (u32x16::splat(simd, 0), u32x16::splat(simd, u32::MAX));
        let closed = (bits & open).simd_eq(0).select(all, none);
        self.lowest = self.lowest.min((count << LANE_BITS) | self.lanes | closed);
        let own = ((count - 1) | closed).min(u32x16::splat(simd, SATISFIED as u32));
        own.bitcast::<i32x16<S>>().store_array(surplus);
        self.lanes += LANES as u32;
    }

    /// The same for the `nth` group of items that have multiplicities.
    #[cfg_attr(optimized, inline(always))]
    fn score_multiple(&mut self, nth: usize, count: u32x16<S>, surplus: &mut [i32; LANES]) {
        let (simd, table) = (self.simd, self.table);
        let capacity = self.state[table.width + nth].load(simd);
        let need = capacity.saturating_sub(table.slack[nth].load(simd));
        let (needy, branches) = (need.simd_ne(0), (count + 1).saturating_sub(need));
        let score = (branches << LANE_BITS) | self.lanes;
        let optional = self.lowest.min(score | Score::OPTIONAL);
        self.lowest = count.simd_ne(0).select(optional, self.lowest);
        self.lowest = needy.select(self.lowest.min(score), self.lowest);
        let own = needy.select(branches - 1, u32x16::splat(simd, SATISFIED as u32));
        own.bitcast::<i32x16<S>>().store_array(surplus);
        self.lanes += LANES as u32;
    }

    /// How many live options each item of the `N` groups of `batch` has, and the words counted.
    #[cfg_attr(optimized, inline(always))]
    fn count<const N: usize>(&self, batch: &Batch) -> ([u32x16<S>; N], u64) {
        let start = batch.groups.start * self.table.words;
        let columns = self.table.columns[start..].as_chunks::<N>().0;
        let (mut counts, mut words) = ([u32x16::splat(self.simd, 0); N], 0);
        // Words are visited 64 to a span, and skipped if these items have no live option there.
        for (span, blocks) in self.state[..self.table.width].chunks(4).enumerate() {
            let busy = batch.reach[span] & self.live_words(blocks);
            words += u64::from(busy.count_ones()) * N as u64;
            for word in ones(busy) {
                let columns = &columns[span * 64 + word];
                let live = u32x16::splat(self.simd, blocks.word(word));
                for nth in 0..N {
                    counts[nth] += (columns[nth].load(self.simd) & live).count_ones();
                }
            }
        }
        (counts, words)
    }

    /// A bit for each word of `blocks` that may have a live option.
    #[cfg_attr(optimized, inline(always))]
    fn live_words(&self, blocks: &[Block]) -> u64 {
        if self.table.words <= FEW_WORDS {
            return u64::MAX;
        }
        let mut live = 0;
        for (nth, block) in blocks.iter().enumerate() {
            live |= nonzero(block.load(self.simd)) << (nth * LANES);
        }
        live
    }
}
