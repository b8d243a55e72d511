//! A third of a grid in vector registers: 27 sets of digits, indexed as a 3x3x3 cube.

use core::ops::{Add, BitAnd, BitOr, Not, Sub};

use fearless_simd::prelude::*;

use super::line::{Line, rotate};
use crate::sudoku::solver::kernel::three;

/// A [`Cube`] in memory.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct StoredCube(pub(super) [[u16; 16]; 3]);

/// A 16-bit lane for each `[band, stack, line]`, each coordinate from 0 to 2.
///
/// Neighbouring triads are reached by [`rotate`](Self::rotate), which wraps around on each axis.
///
/// Each line has a 256-bit vector and each band 64 bits of it, so that whatever stays within a box
/// takes no shuffle. Spare lanes repeat a real one, so nothing needs masking. One 512-bit vector
/// would hold the cube, but on Zen 4 its chain of shuffles makes a search a fifth slower.
#[derive(Clone, Copy)]
pub(super) struct Cube<S: Simd>([Line<S>; 3]);

impl<S: Simd> Cube<S> {
    /// `value` in every lane.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn all(self, value: u16) -> Self {
        Self([Line::splat(self.0[0].simd, value); 3])
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn load(simd: S, from: &StoredCube) -> Self {
        Self(three!(|i| Line::from_slice(simd, &from.0[i])))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn store(self, to: &mut StoredCube) {
        three!(|i| self.0[i].store_slice(&mut to.0[i]));
    }

    /// Gives each lane the value that lies `BAND`, `STACK` and `LINE` steps further on, modulo 3.
    /// One of the first two must be 0.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn rotate<const BAND: usize, const STACK: usize, const LINE: usize>(self) -> Self {
        const { assert!(BAND == 0 || STACK == 0) };
        // Bands or stacks take a shuffle. Lines only change places among the vectors.
        Self(three!(|i| rotate::<S, BAND, STACK>(self.0[(i + LINE) % 3])))
    }

    /// The values in the other two boxes of a band (`<0, 1, _>`) or stack (`<1, 0, _>`), `LINE`
    /// lines further on.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn along<const BAND: usize, const STACK: usize, const LINE: usize>(
        self,
    ) -> (Self, Self) {
        let last = match BAND {
            0 => self.rotate::<0, 2, LINE>(),
            _ => self.rotate::<2, 0, LINE>(),
        };
        (self.rotate::<BAND, STACK, LINE>(), last)
    }

    /// The union of the other two triads of the line.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn further<const BAND: usize, const STACK: usize>(self) -> Self {
        let (next, last) = self.along::<BAND, STACK, 0>();
        next | last
    }

    /// The union of the other two triads of the box.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn beside(self) -> Self {
        self.rotate::<0, 0, 1>() | self.rotate::<0, 0, 2>()
    }

    /// The size of each set.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn len(self) -> Self {
        Self(three!(|i| self.0[i].count_ones()))
    }

    /// Each set without its lowest digit.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn without_lowest(self) -> Self {
        self & (self - self.all(1))
    }

    /// The sets of one digit; the others become empty.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn singles(self) -> Self {
        // The bits up to the lowest, less the set minus one: zero if there is any higher bit.
        let less = self - self.all(1);
        Self(three!(|i| (self.0[i] ^ less.0[i]).saturating_sub(less.0[i])))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn max(self, other: Self) -> Self {
        Self(three!(|i| self.0[i].max(other.0[i])))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn min(self, other: Self) -> Self {
        Self(three!(|i| self.0[i].min(other.0[i])))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn shl(self, bits: u32) -> Self {
        Self(three!(|i| self.0[i] << bits))
    }

    /// All ones, which is -1, in the lanes that equal `other`, and 0 in the rest.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn equals(self, other: Self) -> Self {
        self.if_equal(other, self.all(u16::MAX), self.all(0))
    }

    /// `then` in the lanes that equal `other`, and `otherwise` in the rest.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn if_equal(self, other: Self, then: Self, otherwise: Self) -> Self {
        Self(three!(|i| {
            let equal = self.0[i].simd_eq(other.0[i]);
            equal.select(then.0[i], otherwise.0[i])
        }))
    }

    /// Whether every lane is zero.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn is_zero(self) -> bool {
        let Self([a, b, c]) = self;
        (a | b | c).simd_eq(Line::splat(a.simd, 0)).all_true()
    }

    /// Whether some box lacks one of `bits`, or some lane of `other` is zero: two tests for the
    /// price of one.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn lacks_or_zero(self, bits: u16, other: Self) -> bool {
        let (Self([a, b, c]), Self([d, e, f])) = (self, other);
        // The difference is 1 for a box that has all the bits, and 0 for any other.
        let has_all = (a | b | c).saturating_sub(Line::splat(a.simd, bits - 1));
        (d.min(e).min(f).min(has_all).simd_eq(Line::splat(a.simd, 0))).any_true()
    }

    /// The sum of the vectors. If lanes only grow, or only shrink, it changes with any of them.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn checksum(self) -> Line<S> {
        self.0[0] + self.0[1] + self.0[2]
    }

    /// The greatest value, in every lane.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn greatest(self) -> Self {
        let Self([a, b, c]) = self;
        let boxes = Self([a.max(b).max(c); 3]);
        let (next, last) = boxes.along::<0, 1, 0>();
        let bands = boxes.max(next).max(last);
        let (next, last) = bands.along::<1, 0, 0>();
        bands.max(next).max(last)
    }
}

macro_rules! lanewise {
    ($($Op:ident $op:ident),*) => {$(
        impl<S: Simd> $Op for Cube<S> {
            type Output = Self;

            #[cfg_attr(optimized, inline(always))]
            fn $op(self, other: Self) -> Self {
                Self(three!(|i| $Op::$op(self.0[i], other.0[i])))
            }
        }
    )*};
}

lanewise!(BitAnd bitand, BitOr bitor, Add add, Sub sub);

impl<S: Simd> Not for Cube<S> {
    type Output = Self;

    #[cfg_attr(optimized, inline(always))]
    fn not(self) -> Self {
        Self(three!(|i| self.0[i] ^ Line::splat(self.0[i].simd, !0)))
    }
}
