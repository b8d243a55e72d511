//! Sixteen words that fill a cache line and load as one vector.
//!
//! The engines' sets are raw words and not `bitvec`'s: masking and counting 2,048 bits takes some
//! 45 times as long in a `BitSlice` (AVX2, Zen 3), and the engines do little else.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

pub(super) const LANES: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Block(pub [u32; LANES]);

impl Block {
    pub const ZERO: Self = Self([0; LANES]);

    #[cfg_attr(optimized, inline(always))]
    pub fn load<S: Simd>(&self, simd: S) -> u32x16<S> {
        u32x16::load_array_ref(simd, &self.0)
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn store<S: Simd>(&mut self, vector: u32x16<S>) {
        vector.store_array(&mut self.0);
    }
}

/// A run of blocks, seen as one run of words and of bits.
pub(super) trait Words {
    fn word(&self, nth: usize) -> u32;
    fn word_mut(&mut self, nth: usize) -> &mut u32;

    /// Sets the bits that `other` has.
    fn unite(&mut self, other: &Self);

    #[cfg_attr(optimized, inline(always))]
    fn has_bit(&self, bit: usize) -> bool {
        self.word(bit / 32) >> (bit % 32) & 1 != 0
    }

    #[cfg_attr(optimized, inline(always))]
    fn set_bit(&mut self, bit: usize) {
        *self.word_mut(bit / 32) |= 1 << (bit % 32);
    }

    #[cfg_attr(optimized, inline(always))]
    fn clear_bit(&mut self, bit: usize) {
        *self.word_mut(bit / 32) &= !(1 << (bit % 32));
    }
}

impl Words for [Block] {
    #[cfg_attr(optimized, inline(always))]
    fn word(&self, nth: usize) -> u32 {
        self[nth / LANES].0[nth % LANES]
    }

    #[cfg_attr(optimized, inline(always))]
    fn word_mut(&mut self, nth: usize) -> &mut u32 {
        &mut self[nth / LANES].0[nth % LANES]
    }

    #[inline]
    fn unite(&mut self, other: &Self) {
        for (own, other) in self.iter_mut().zip(other) {
            own.0 = core::array::from_fn(|lane| own.0[lane] | other.0[lane]);
        }
    }
}

/// A bit for each lane of `vector` that is not zero.
#[cfg_attr(optimized, inline(always))]
pub(super) fn nonzero<S: Simd>(vector: u32x16<S>) -> u64 {
    vector.simd_ne(0).to_bitmask()
}
