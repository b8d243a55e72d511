//! A count that costs one word until it outgrows one.

use alloc::boxed::Box;
use core::mem;

use num_bigint::BigUint;

use crate::Count;

/// The sum of its two parts.
#[derive(Clone, Debug, Default)]
pub(super) struct SmallCount {
    small: u64,
    large: Option<Box<BigUint>>,
}

impl SmallCount {
    pub const ONE: Self = Self {
        small: 1,
        large: None,
    };

    /// This cannot overflow: `add` keeps `small` below 2^62, and no machine visits that many more.
    #[inline]
    pub fn increment(&mut self) {
        self.small += 1;
    }

    #[inline]
    pub fn add(&mut self, other: &Self) {
        self.small += other.small;
        if self.small >= 1 << 62 || other.large.is_some() {
            let large = self.large.get_or_insert_default();
            **large += mem::take(&mut self.small);
            if let Some(other) = &other.large {
                **large += &**other;
            }
        }
    }

    /// The product of `weights`.
    pub fn product(weights: impl Iterator<Item = u32>) -> Self {
        // Weights are gathered into words first, as each multiplication of a long number is slow.
        let (mut product, mut word) = (Self::ONE, Self::ONE);
        for weight in weights {
            word.small *= u64::from(weight);
            if word.small >= 1 << 30 {
                product = product.times(&mem::replace(&mut word, Self::ONE));
            }
        }
        product.times(&word)
    }

    #[inline]
    pub fn times(&self, other: &Self) -> Self {
        match (
            &self.large,
            &other.large,
            self.small.checked_mul(other.small),
        ) {
            (None, None, Some(small @ ..0x4000_0000_0000_0000)) => Self { small, large: None },
            _ => Self {
                small: 0,
                large: Some(Box::new(
                    (Count::from(self.clone()) * Count::from(other.clone())).0,
                )),
            },
        }
    }

    /// Subtracts it from `total` unless it is more than that, and says whether it did.
    pub fn take_from(&self, total: &mut BigUint) -> bool {
        let Count(count) = self.clone().into();
        let fits = count <= *total;
        if fits {
            *total -= count;
        }
        fits
    }

    /// The count, saturating at `u64::MAX`.
    pub fn saturated(&self) -> u64 {
        let large = self.large.as_deref().map_or(Ok(0), u64::try_from);
        large.map_or(u64::MAX, |large| large.saturating_add(self.small))
    }

    pub fn heap_bytes(&self) -> usize {
        self.large
            .as_ref()
            .map_or(0, |large| 64 + (large.bits() / 8) as usize)
    }
}

impl From<SmallCount> for Count {
    fn from(count: SmallCount) -> Self {
        Self(count.large.map_or(BigUint::ZERO, |large| *large) + count.small)
    }
}
