//! The vector work on one state: take an option, and find the live options of an item.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, mask32x16, u32x16};

use super::table::Table;
use crate::cover::engine::block::{Block, LANES, Words, nonzero};
use crate::cover::model::Branch;
use crate::ones::ones;

/// A state, with the table that it refers to and the vector instructions to work on it.
pub(super) struct Kernel<'a, S> {
    pub simd: S,
    pub table: &'a Table,
    pub state: &'a mut [Block],
}

impl<S: Simd> Kernel<'_, S> {
    /// Adds the option at `bit` to the solution.
    #[cfg_attr(optimized, inline(always))]
    pub fn take(&mut self, bit: usize) {
        let (simd, table) = (self.simd, self.table);
        let (live, capacities) = self.state.split_at_mut(table.width);
        if let Some(row) = table.merged(bit) {
            subtract(simd, live, row);
        } else {
            live.clear_bit(bit);
            for &row in &table.clashes[bit] {
                subtract(simd, live, table.row(row as usize));
            }
        }
        for (group, capacities) in capacities.iter_mut().enumerate() {
            let touched = u64::from(table.touches[bit * table.slack.len() + group]);
            let before = capacities.load(simd);
            capacities.store(mask32x16::from_bitmask(simd, touched).select(before - 1, before));
            for lane in ones(touched & before.simd_eq(1).to_bitmask()) {
                subtract(simd, live, table.row((table.exact + group) * LANES + lane));
            }
        }
    }

    /// Makes the state what `parent` becomes with the option at `bit`.
    #[cfg_attr(optimized, inline(always))]
    pub fn take_from(&mut self, parent: &[Block], bit: usize) {
        let (simd, blocks) = (self.simd, self.state.iter_mut().zip(parent));
        let merged = self.table.merged(bit);
        if let Some(row) = merged.filter(|row| row.len() == parent.len()) {
            for ((own, parent), row) in blocks.zip(row) {
                own.store(parent.load(simd) & !row.load(simd));
            }
        } else {
            for (own, parent) in blocks {
                own.store(parent.load(simd));
            }
            self.take(bit);
        }
    }

    /// Whether the item in `lane`, which is exact, is open and has no option.
    #[cfg_attr(optimized, inline(always))]
    pub fn is_starved(&self, lane: u16) -> bool {
        let (simd, table, lane) = (self.simd, self.table, usize::from(lane));
        let mut live = u32x16::splat(simd, 0);
        for ((own, row), options) in self.state.iter().zip(table.row(lane)).zip(&table.options) {
            live |= own.load(simd) & row.load(simd) & options.load(simd);
        }
        // Neither test is predictable by itself, so there must be no jump between them.
        (nonzero(live) == 0) & self.state.has_bit(table.open_bit(lane))
    }

    /// The lane of an exact item, in the groups from `first`, that is open and had no `surplus`.
    #[cfg_attr(optimized, inline(always))]
    pub fn next_forced(&self, surplus: &[i32], first: usize) -> Option<usize> {
        for group in first..self.table.exact {
            let surplus = i32x16::from_slice(self.simd, &surplus[group * LANES..][..LANES]);
            let open = self.state.word(self.table.words + group);
            if let forced @ 1.. = surplus.simd_eq(0).to_bitmask() as u32 & open {
                return Some(group * LANES + forced.trailing_zeros() as usize);
            }
        }
        None
    }

    /// The bit of the first live option of the item in `lane`.
    #[cfg_attr(optimized, inline(always))]
    pub fn first_option(&self, lane: usize) -> Option<usize> {
        for (nth, (live, row)) in self.state.iter().zip(self.table.row(lane)).enumerate() {
            if let busy @ 1.. = nonzero(live.load(self.simd) & row.load(self.simd)) {
                let word = busy.trailing_zeros() as usize % LANES;
                let within = (live.0[word] & row.0[word]).trailing_zeros() as usize;
                let bit = (nth * LANES + word) * 32 + within;
                // The bits past the options are those of the open items.
                return (bit < self.table.words * 32).then_some(bit);
            }
        }
        None
    }

    /// Appends a branch for each live option of the item in `lane`, up to `most` of them.
    #[cfg_attr(optimized, inline(always))]
    pub fn list(&self, lane: usize, mut most: usize, branches: &mut Vec<Branch>) {
        let (simd, table, state, row) = (self.simd, self.table, &*self.state, self.table.row(lane));
        for start in (0..table.words).step_by(64) {
            let (words, mut busy) = ((table.words - start).min(64), 0);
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
                let option = table.option_at[word * 32 + bits.trailing_zeros() as usize];
                branches.push(Branch::Take(option));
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
}

/// Clears the bits of `row` from `live`.
#[cfg_attr(optimized, inline(always))]
fn subtract<S: Simd>(simd: S, live: &mut [Block], row: &[Block]) {
    for (live, row) in live.iter_mut().zip(row) {
        live.store(live.load(simd) & !row.load(simd));
    }
}
