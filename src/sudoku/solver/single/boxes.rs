//! A value for each of the nine boxes, in one vector.

use fearless_simd::{prelude::*, u8x32, u16x16};

/// A 16-bit lane for each box: a band in each 64-bit word, and a stack in each lane of the word.
/// The spare lanes repeat a real one, so nothing needs masking.
///
/// ```text
///   lane   0 1 2 3   4 5 6 7   8 9 10 11   12 13 14 15
///   box    0 1 2 0   3 4 5 3   6 7  8  6    6  7  8  6
/// ```
pub(super) type Boxes<S> = u16x16<S>;

/// The band and stack that `lane` holds.
pub(super) const fn box_of(lane: usize) -> (usize, usize) {
    ([0, 1, 2, 2][lane / 4], lane % 4 % 3)
}

/// The first lane that holds this box.
pub(super) const fn lane_of(band: usize, stack: usize) -> usize {
    4 * band + stack
}

/// For each box, the values of the other two in its band.
#[cfg_attr(optimized, inline(always))]
pub(super) fn across<S: Simd>(values: Boxes<S>) -> [Boxes<S>; 2] {
    let [next, last] = const { [shuffle(0, 1), shuffle(0, 2)] };
    [
        values.swizzle_dyn_within_blocks(u8x32::load_array(values.simd, next)),
        values.swizzle_dyn_within_blocks(u8x32::load_array(values.simd, last)),
    ]
}

/// For each box, the values of the other two in its stack.
#[cfg_attr(optimized, inline(always))]
pub(super) fn down<S: Simd>(values: Boxes<S>) -> [Boxes<S>; 2] {
    let [next, last] = const { [shuffle(1, 0), shuffle(2, 0)] };
    [
        values.swizzle_dyn(u8x32::load_array(values.simd, next)),
        values.swizzle_dyn(u8x32::load_array(values.simd, last)),
    ]
}

/// For each byte, its source in the box that lies so many `bands` or `stacks` on, modulo 3. Either
/// takes one instruction: a band moves as a whole word, and a stack stays within its 16 bytes.
const fn shuffle(bands: usize, stacks: usize) -> [u8; 32] {
    let mut bytes = [0; 32];
    let mut byte = 0;
    while byte < 32 {
        let (band, stack) = box_of(byte / 2);
        bytes[byte] = match stacks {
            0 => (band + bands) % 3 * 8 + byte % 8,
            _ => (2 * lane_of(band, (stack + stacks) % 3) + byte % 2) % 16,
        } as u8;
        byte += 1;
    }
    bytes
}
