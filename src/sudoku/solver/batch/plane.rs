//! Bit planes, and arithmetic on them.

use fearless_simd::prelude::*;

use crate::sudoku::solver::kernel::three;

/// One bit for each lane: the widest vector that the backend has.
pub(super) type Plane<S> = <S as Simd>::u64s;

/// The function of three planes whose truth table is `TABLE`, as one AVX-512 instruction; `None` on
/// other backends. The compiler seldom finds that instruction by itself.
#[cfg_attr(optimized, inline(always))]
fn ternary<S: Simd, const TABLE: i32>(planes: [Plane<S>; 3]) -> Option<Plane<S>> {
    #[cfg(target_arch = "x86_64")]
    if const { Plane::<S>::LEN == 8 } {
        use core::arch::x86_64::_mm512_ternarylogic_epi64;
        use fearless_simd::u64x8;

        fearless_simd::kernel!(
            #[cfg_attr(optimized, inline(always))]
            fn apply<const TABLE: i32>(
                avx: Avx512,
                of: [u64x8<fearless_simd::Avx512>; 3],
            ) -> u64x8<fearless_simd::Avx512> {
                _mm512_ternarylogic_epi64::<TABLE>(of[0].into(), of[1].into(), of[2].into())
                    .simd_into(avx)
            }
        );
        let simd = planes[0].token();
        let avx = simd.level().as_avx512()?;
        let wide = three!(|i| u64x8::from_slice(avx, planes[i].as_slice()));
        let result = apply::<TABLE>(avx, wide);
        return Some(Plane::<S>::from_slice(simd, result.as_slice()));
    }
    let _ = planes;
    None
}

/// Defines functions of three planes, each by a formula. Applied to the three columns of a truth table
/// (`0xf0`, `0xcc`, `0xaa`), the same formula gives the table for AVX-512.
macro_rules! ternary {
    ($($(#[$doc:meta])* $name:ident($a:ident, $b:ident, $c:ident) = $formula:expr;)*) => {$(
        $(#[$doc])*
        #[cfg_attr(optimized, inline(always))]
        pub(super) fn $name<S: Simd>([$a, $b, $c]: [Plane<S>; 3]) -> Plane<S> {
            const TABLE: i32 = {
                let ($a, $b, $c) = (0xf0, 0xcc, 0xaa);
                $formula & 0xff
            };
            ternary::<S, TABLE>([$a, $b, $c]).unwrap_or($formula)
        }
    )*};
}

ternary! {
    /// The lanes that are set in at least one of the three.
    any(a, b, c) = a | b | c;
    /// The lanes that are set in at least two of the three.
    most(a, b, c) = a & b | c & (a | b);
    /// The lanes that are set in one of the three, or in all.
    odd(a, b, c) = a ^ b ^ c;
    /// The second plane in the lanes of the first, and the third in the rest.
    select(mask, then, otherwise) = otherwise ^ mask & (then ^ otherwise);
    /// One bit of a comparison: whether `a` is greater than `b`, or `tie` where they are equal.
    decide(a, b, tie) = a & !b | tie & (a | !b);
    /// The first plane, and the lanes that are set in both the others.
    or_both(a, b, c) = a | b & c;
}

/// The lanes that are set in both `a[i]` and `b[i]`, for some `i`.
#[cfg_attr(optimized, inline(always))]
pub(super) fn overlap<S: Simd>(a: [Plane<S>; 3], b: [Plane<S>; 3]) -> Plane<S> {
    or_both::<S>([or_both::<S>([a[0] & b[0], a[1], b[1]]), a[2], b[2]])
}

/// The lanes that are set in at least one of nine planes, and those set in at least two.
#[cfg_attr(optimized, inline(always))]
pub(super) fn some_and_several<S: Simd>(nine: [[Plane<S>; 3]; 3]) -> (Plane<S>, Plane<S>) {
    let ones = three!(|i| any::<S>(nine[i]));
    let twos = three!(|i| most::<S>(nine[i]));
    (any::<S>(ones), most::<S>(ones) | any::<S>(twos))
}

/// How many lanes are set.
#[cfg_attr(optimized, inline(always))]
pub(super) fn population<S: Simd>(plane: Plane<S>) -> usize {
    plane.count_ones().reduce_sum() as usize
}

/// A number in each lane, with a plane for each of its bits, lowest first.
pub(super) type Number<S, const BITS: usize> = [Plane<S>; BITS];

/// How many of the three are set, in each lane.
#[cfg_attr(optimized, inline(always))]
pub(super) fn count<S: Simd>(bits: [Plane<S>; 3]) -> Number<S, 2> {
    [odd::<S>(bits), most::<S>(bits)]
}

/// How many of the nine are set, in each lane.
#[cfg_attr(optimized, inline(always))]
pub(super) fn count_nine<S: Simd>(nine: [[Plane<S>; 3]; 3]) -> Number<S, 4> {
    let counts = three!(|i| count::<S>(nine[i]));
    let [one, carry] = count::<S>(three!(|i| counts[i][0]));
    let [two, four] = count::<S>(three!(|i| counts[i][1]));
    [one, two ^ carry, four ^ two & carry, four & two & carry]
}

/// The sum of two numbers, which must fit `BITS` bits.
#[cfg_attr(optimized, inline(always))]
pub(super) fn sum<S: Simd, const BITS: usize>(
    simd: S,
    a: &[Plane<S>],
    b: &[Plane<S>],
) -> Number<S, BITS> {
    let zero = Plane::<S>::splat(simd, 0);
    let (mut sum, mut carry) = ([zero; BITS], zero);
    for (i, bit) in sum.iter_mut().enumerate() {
        let (a, b) = (a.get(i).unwrap_or(&zero), b.get(i).unwrap_or(&zero));
        [*bit, carry] = count::<S>([*a, *b, carry]);
    }
    sum
}

/// The lanes in which `a` is greater than `b`.
#[cfg_attr(optimized, inline(always))]
pub(super) fn greater<S: Simd, const BITS: usize>(
    a: &Number<S, BITS>,
    b: &Number<S, BITS>,
) -> Plane<S> {
    let mut greater = a[0] & !b[0];
    for i in 1..BITS {
        greater = decide::<S>([a[i], b[i], greater]);
    }
    greater
}
