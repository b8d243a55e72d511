//! Vector passes over the surpluses of all the items: the options that each has, less those
//! that it needs.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};

use crate::cover::model::MAX_SIZE;

/// Added to the surplus of an item that needs no more options, so that the passes skip it.
pub(super) const SATISFIED: i32 = 4 * MAX_SIZE as i32;
/// The surplus of every *needy* item is below this, and that of no other.
pub(super) const NEEDY_BELOW: i32 = SATISFIED / 2;
/// Satisfied items pad the surpluses to a multiple of this, so that they fill whole vectors.
pub(super) const PADDING: usize = 32;
/// The most items that are scored at a time.
pub(super) const CHUNK: usize = 1024;

/// The branches of an item with this `surplus`, or 1 if it needs no option.
pub(super) fn ways(surplus: i32) -> u32 {
    match surplus {
        ..NEEDY_BELOW => surplus.max(0) as u32 + 1,
        _ => 1,
    }
}

/// The lowest product of branches and inverse weight of any needy item, and where that item is.
///
/// Positive floats are ordered as their bits are, so a score is compared as an integer, with the
/// place of its item in the low bits.
#[cfg_attr(optimized, inline(always))]
pub(super) fn lowest_score<S: Simd>(
    simd: S,
    surplus: &[i32],
    inverse: &[f32],
) -> Option<(u32, usize)> {
    const PLACE: u32 = CHUNK as u32 - 1;
    let mut lowest = u32x16::splat(simd, u32::MAX);
    let mut places = u32x16::from_fn(simd, |lane| lane as u32);
    let (surplus, inverse) = (surplus.as_chunks().0, inverse.as_chunks().0);
    for (surplus, inverse) in surplus.iter().zip(inverse) {
        let surplus = i32x16::load_array_ref(simd, surplus);
        let score = (surplus + 1).to_float::<f32x16<S>>() * f32x16::load_array_ref(simd, inverse);
        let score = (score.to_bits() & !PLACE) | places;
        let is_needy = surplus.simd_lt(NEEDY_BELOW);
        lowest = is_needy.select(lowest.min(score), lowest);
        places += 16;
    }
    let lowest = lowest.reduce_min();
    (lowest != u32::MAX).then_some((lowest & !PLACE, (lowest & PLACE) as usize))
}

/// Appends a bit for each item, set if it is needy.
#[cfg_attr(optimized, inline(always))]
pub(super) fn needy_items<S: Simd>(simd: S, surplus: &[i32], words: &mut Vec<u32>) {
    for pair in surplus.as_chunks::<PADDING>().0 {
        let low = i32x16::from_slice(simd, &pair[..16]).simd_lt(NEEDY_BELOW);
        let high = i32x16::from_slice(simd, &pair[16..]).simd_lt(NEEDY_BELOW);
        words.push((low.to_bitmask() | high.to_bitmask() << 16) as u32);
    }
}
