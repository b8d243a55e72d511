//! Vector passes over the surpluses of all the items.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};

use super::arena::{OPEN_BELOW, PADDING};

/// The most items that are scored at a time.
pub(super) const CHUNK: usize = 1024;

/// The lowest product of branches and inverse weight of any open item, and where that item is.
///
/// Positive floats are ordered as their bits are, so a score is compared as an integer, with the
/// place of its item in the low bits.
#[inline(always)]
pub(super) fn lowest_score<S: Simd>(
    simd: S,
    surplus: &[i32],
    inverse: &[f32],
) -> Option<(u32, usize)> {
    const PLACE: u32 = CHUNK as u32 - 1;
    let mut lowest = u32x16::splat(simd, u32::MAX);
    let mut places = u32x16::from_fn(simd, |lane| lane as u32);
    for (surplus, inverse) in surplus
        .as_chunks::<16>()
        .0
        .iter()
        .zip(inverse.as_chunks::<16>().0)
    {
        let surplus = i32x16::load_array_ref(simd, surplus);
        let score = (surplus + 1).to_float::<f32x16<S>>() * f32x16::load_array_ref(simd, inverse);
        let score = (score.to_bits() & !PLACE) | places;
        lowest = surplus
            .simd_lt(OPEN_BELOW)
            .select(lowest.min(score), lowest);
        places += 16;
    }
    let lowest = lowest.reduce_min();
    (lowest != u32::MAX).then_some((lowest & !PLACE, (lowest & PLACE) as usize))
}

/// Appends a bit for each item, set if it is open.
#[inline(always)]
pub(super) fn open_items<S: Simd>(simd: S, surplus: &[i32], words: &mut Vec<u32>) {
    for pair in surplus.as_chunks::<PADDING>().0 {
        let low = i32x16::from_slice(simd, &pair[..16]).simd_lt(OPEN_BELOW);
        let high = i32x16::from_slice(simd, &pair[16..]).simd_lt(OPEN_BELOW);
        words.push((low.to_bitmask() | high.to_bitmask() << 16) as u32);
    }
}
