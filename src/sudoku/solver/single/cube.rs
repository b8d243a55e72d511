//! A third of a grid in vector registers: 27 sets of digits, indexed as a 3x3x3 cube.

use core::ops::{Add, BitAnd, BitOr, Not, Sub};

use fearless_simd::prelude::*;

/// The lanes of the larger of the two layouts of a [`Cube`].
pub(super) const LANES: usize = 48;

/// A [`Cube`] in memory, in the layout of the backend that stored it.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct StoredCube(pub(super) [u16; LANES]);

/// A 16-bit lane for each `[band, stack, line]`, each coordinate from 0 to 2.
///
/// Neighbouring triads are reached by [`rotate`](Self::rotate), which wraps around on each axis.
///
/// With `N` = 1 the cube fills 27 lanes of one 512-bit vector. With `N` = 3 each line has a 256-bit
/// vector and each band 64 bits of it, so that whatever stays within a box takes no shuffle. Spare
/// lanes repeat a real one, so nothing needs masking.
#[derive(Clone, Copy)]
pub(super) struct Cube<S, V, const N: usize> {
    simd: S,
    parts: [V; N],
}

/// The coordinates that `lane` holds, counting through all `N` vectors.
pub(super) const fn coordinates<const N: usize>(lane: usize) -> [usize; 3] {
    match N {
        1 => [lane / 9 % 3, lane / 3 % 3, lane % 3],
        _ => [[0, 1, 2, 2][lane / 4 % 4], lane % 4 % 3, lane / 16],
    }
}

/// The first lane that holds these coordinates.
pub(super) const fn lane<const N: usize>([band, stack, line]: [usize; 3]) -> usize {
    match N {
        1 => band * 9 + stack * 3 + line,
        _ => line * 16 + band * 4 + stack,
    }
}

/// The shuffle that rotates by `by`: for each byte of a vector, the index of its source. Indices
/// count within blocks of `reach` bytes, the span of the shuffle instruction.
const fn rotation_bytes<const N: usize>(by: [usize; 3], reach: usize) -> [u8; 64] {
    let width = if N == 1 { 32 } else { 16 };
    let mut bytes = [0; 64];
    let mut byte = 0;
    while byte < 2 * width {
        let [band, stack, line] = coordinates::<N>(byte / 2);
        let mut from = lane::<N>([(band + by[0]) % 3, (stack + by[1]) % 3, (line + by[2]) % 3]);
        // A band that keeps its spare lane moves as one 64-bit word, in a single instruction.
        if N == 3 && by[1] == 0 && byte / 2 % 4 == 3 {
            from += 3;
        }
        bytes[byte] = ((from % width * 2 + byte % 2) % reach) as u8;
        byte += 1;
    }
    bytes
}

/// Builds a cube from an expression for its vector `$i`. A closure would risk not being inlined.
macro_rules! each_part {
    ($cube:expr, |$i:ident| $part:expr) => {{
        let mut out = $cube;
        for $i in 0..N {
            out.parts[$i] = $part;
        }
        out
    }};
}

/// Combines the vectors of a cube into one, by their method `$op`.
macro_rules! fold {
    ($cube:expr, $op:ident) => {{
        let mut all = $cube.parts[0];
        for i in 1..N {
            all = all.$op($cube.parts[i]);
        }
        all
    }};
}

impl<S: Simd, V: SimdInt<S, Element = u16>, const N: usize> Cube<S, V, N> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn splat(simd: S, value: u16) -> Self {
        let parts = [V::splat(simd, value); N];
        Self { simd, parts }
    }

    /// `value` in every lane.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn all(self, value: u16) -> Self {
        Self::splat(self.simd, value)
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn load(simd: S, from: &StoredCube) -> Self {
        each_part!(Self::splat(simd, 0), |i| V::from_slice(
            simd,
            &from.0[i * V::LEN..][..V::LEN]
        ))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn store(self, to: &mut StoredCube) {
        for i in 0..N {
            self.parts[i].store_slice(&mut to.0[i * V::LEN..][..V::LEN]);
        }
    }

    /// Gives each lane the value that lies `BAND`, `STACK` and `LINE` steps further on, modulo 3.
    /// One of the first two must be 0.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn rotate<const BAND: usize, const STACK: usize, const LINE: usize>(self) -> Self {
        const { assert!(BAND == 0 || STACK == 0) };
        if N == 1 {
            let bytes = self.bytes(const { &rotation_bytes::<N>([BAND, STACK, LINE], 64) });
            return each_part!(self, |i| self.parts[i].swizzle_dyn(bytes));
        }
        // Bands or stacks take a shuffle. Lines only change places among the vectors.
        let bands = self.bytes(const { &rotation_bytes::<N>([BAND, 0, 0], 32) });
        let stacks = self.bytes(const { &rotation_bytes::<N>([0, STACK, 0], 16) });
        each_part!(self, |i| {
            let part = self.parts[(i + LINE) % N];
            match (BAND, STACK) {
                (0, 0) => part,
                (0, _) => part.swizzle_dyn_within_blocks(stacks),
                _ => part.swizzle_dyn(bands),
            }
        })
    }

    #[cfg_attr(optimized, inline(always))]
    fn bytes(self, bytes: &[u8; 64]) -> V::ByteVector {
        V::ByteVector::from_slice(self.simd, &bytes[..2 * V::LEN])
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
        each_part!(self, |i| self.parts[i].count_ones())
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
        each_part!(self, |i| (self.parts[i] ^ less.parts[i])
            .saturating_sub(less.parts[i]))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn max(self, other: Self) -> Self {
        each_part!(self, |i| self.parts[i].max(other.parts[i]))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn min(self, other: Self) -> Self {
        each_part!(self, |i| self.parts[i].min(other.parts[i]))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn shl(self, bits: u32) -> Self {
        each_part!(self, |i| self.parts[i] << bits)
    }

    /// All ones, which is -1, in the lanes that equal `other`, and 0 in the rest.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn equals(self, other: Self) -> Self {
        self.if_equal(other, self.all(u16::MAX), self.all(0))
    }

    /// `then` in the lanes that equal `other`, and `otherwise` in the rest.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn if_equal(self, other: Self, then: Self, otherwise: Self) -> Self {
        each_part!(self, |i| {
            let equal = self.parts[i].simd_eq(other.parts[i]);
            equal.select(then.parts[i], otherwise.parts[i])
        })
    }

    /// Whether every lane is zero.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn is_zero(self) -> bool {
        fold!(self, bitor).simd_eq(0).all_true()
    }

    /// Whether some lane lacks one of `bits`, or some lane of `other` is zero: two tests for the
    /// price of one.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn lacks_or_zero(self, bits: u16, other: Self) -> bool {
        (fold!(self, bitand).simd_ne(bits) | fold!(other, min).simd_eq(0)).any_true()
    }

    /// The sum of the vectors. If lanes only grow, or only shrink, it changes with any of them.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn checksum(self) -> V {
        fold!(self, add)
    }

    /// The greatest value, in every lane.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn greatest(self) -> Self {
        self.all(fold!(self, max).reduce_max())
    }
}

macro_rules! lanewise {
    ($($Op:ident $op:ident),*) => {$(
        impl<S: Simd, V: SimdInt<S, Element = u16>, const N: usize> $Op for Cube<S, V, N> {
            type Output = Self;

            #[cfg_attr(optimized, inline(always))]
            fn $op(self, other: Self) -> Self {
                each_part!(self, |i| $Op::$op(self.parts[i], other.parts[i]))
            }
        }
    )*};
}

lanewise!(BitAnd bitand, BitOr bitor, Add add, Sub sub);

impl<S: Simd, V: SimdInt<S, Element = u16>, const N: usize> Not for Cube<S, V, N> {
    type Output = Self;

    #[cfg_attr(optimized, inline(always))]
    fn not(self) -> Self {
        each_part!(self, |i| !self.parts[i])
    }
}
