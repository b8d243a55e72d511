//! Seeded random choices that come out the same on every machine.

use num_bigint::BigUint;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

#[derive(Clone, Debug)]
pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// The `index`th of many independent streams, so that work can be dealt out in any order.
    pub(crate) fn stream(seed: u64, index: u64) -> Self {
        Self::new(SplitMix64::seed_from_u64(seed).next_u64() ^ index)
    }

    /// A number in `0..bound`.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(bound);
            // The few draws that would make some numbers likelier are made again (Lemire, 2019).
            if product as u64 >= bound || product as u64 >= bound.wrapping_neg() % bound {
                return (product >> 64) as usize;
            }
        }
    }

    /// A number in `0..bound`, which must not be empty.
    pub(crate) fn below_big(&mut self, bound: &BigUint) -> BigUint {
        let words = bound.bits().div_ceil(32);
        loop {
            let digits = (0..words).map(|_| self.0.next_u32()).collect();
            let number = BigUint::new(digits) >> (32 * words - bound.bits());
            if number < *bound {
                return number;
            }
        }
    }

    /// One of `items`, if there are any.
    pub(crate) fn choose<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// A number from 0 up to 1.
    pub(crate) fn fraction(&mut self) -> f32 {
        self.below(1 << 24) as f32 / (1 << 24) as f32
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// Scrambles `value` one to one, with the constants of Steele, Lea and Flood's SplitMix64.
#[inline]
pub(crate) fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
