//! Sixteen lanes of a cube in three 64-bit words, for a target without vector instructions.
//!
//! `fearless_simd` would emulate a vector one lane at a time. This type has those of its methods that a
//! cube calls, and works on the four lanes of a band at once. A lane has 15 bits, and wraps there. The
//! bit above it, its *guard*, is clear between operations, and keeps a carry or borrow from the next lane.

use core::ops::{Add, BitAnd, BitOr, BitXor, Shl, Sub};

use fearless_simd::Simd;

use crate::sudoku::solver::kernel::three;

const ONES: u64 = 0x0001_0001_0001_0001;
const GUARDS: u64 = ONES << 15;

/// A lane for each band and stack. The spare fourth band is not kept. As the result of a comparison,
/// each lane is all ones or zero.
#[derive(Clone, Copy)]
pub(super) struct Line<S> {
    bands: [u64; 3],
    pub(super) simd: S,
}

/// Gives each lane the value that lies `BAND` or `STACK` steps further on, modulo 3.
pub(super) fn rotate<S: Simd, const BAND: usize, const STACK: usize>(mut line: Line<S>) -> Line<S> {
    line.bands = three!(|band| line.bands[(band + BAND) % 3]);
    // The spare fourth lane repeats the first.
    line.map(|word| word >> (16 * STACK) | word << (48 - 16 * STACK))
}

/// All ones in the lanes whose guard is set.
fn guarded(word: u64) -> u64 {
    (word & GUARDS) - (word >> 15 & ONES)
}

impl<S: Simd> Line<S> {
    fn map(self, change: impl Fn(u64) -> u64) -> Self {
        self.zip(self, |word, _| change(word))
    }

    fn zip(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        self.bands = three!(|band| combine(self.bands[band], other.bands[band]));
        self
    }

    pub(super) fn splat(simd: S, value: u16) -> Self {
        let bands = [(u64::from(value) * ONES) & !GUARDS; 3];
        Self { bands, simd }
    }

    pub(super) fn from_slice(simd: S, lanes: &[u16]) -> Self {
        let append = |word, &lane: &u16| word << 16 | u64::from(lane);
        let bands = three!(|band| lanes[4 * band..][..4].iter().rfold(0, append));
        Self { bands, simd }
    }

    pub(super) fn store_slice(self, lanes: &mut [u16]) {
        for (nth, lane) in lanes[..12].iter_mut().enumerate() {
            *lane = (self.bands[nth / 4] >> (nth % 4 * 16)) as u16;
        }
    }

    pub(super) fn count_ones(self) -> Self {
        let count = |word: u64, shift| u64::from(((word >> shift) as u16).count_ones()) << shift;
        self.map(|word| count(word, 0) | count(word, 16) | count(word, 32) | count(word, 48))
    }

    pub(super) fn saturating_sub(self, other: Self) -> Self {
        // A lane keeps its guard unless it borrows.
        let difference = self.zip(other, |a, b| (a | GUARDS) - b);
        difference.map(|word| word & guarded(word))
    }

    pub(super) fn max(self, other: Self) -> Self {
        other + self.saturating_sub(other)
    }

    pub(super) fn min(self, other: Self) -> Self {
        self - self.saturating_sub(other)
    }

    pub(super) fn simd_eq(self, other: Self) -> Self {
        self.zip(other, |a, b| guarded(GUARDS - (a ^ b)))
    }

    pub(super) fn select(self, then: Self, otherwise: Self) -> Self {
        otherwise ^ self & (then ^ otherwise)
    }

    pub(super) fn all_true(self) -> bool {
        self.bands[0] & self.bands[1] & self.bands[2] == !GUARDS
    }

    pub(super) fn any_true(self) -> bool {
        self.bands[0] | self.bands[1] | self.bands[2] != 0
    }
}

macro_rules! operator {
    ($Op:ident $op:ident, $words:expr) => {
        impl<S: Simd> $Op for Line<S> {
            type Output = Self;

            fn $op(self, other: Self) -> Self {
                self.zip(other, $words)
            }
        }
    };
}

operator!(BitAnd bitand, |a, b| a & b);
operator!(BitOr bitor, |a, b| a | b);
operator!(BitXor bitxor, |a, b| a ^ b);
operator!(Add add, |a, b| (a + b) & !GUARDS);
operator!(Sub sub, |a, b| ((a | GUARDS) - b) & !GUARDS);

impl<S: Simd> Shl<u32> for Line<S> {
    type Output = Self;

    fn shl(self, bits: u32) -> Self {
        self.map(|word| (word & (ONES * (0x7fff >> bits))) << bits)
    }
}
