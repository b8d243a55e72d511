//! Sixteen lanes of a cube in a 256-bit vector, or in two halves where vectors are narrower.

use fearless_simd::{prelude::*, u8x32, u16x16};

use super::lanes::coordinates;

/// A lane for each band and stack.
pub(super) type Line<S> = u16x16<S>;

/// Gives each lane the value that lies `BAND` or `STACK` steps further on, modulo 3.
#[cfg_attr(optimized, inline(always))]
pub(super) fn rotate<S: Simd, const BAND: usize, const STACK: usize>(line: Line<S>) -> Line<S> {
    let bands = u8x32::load_array(line.simd, const { rotation_bytes(BAND, 0, 32) });
    let stacks = u8x32::load_array(line.simd, const { rotation_bytes(0, STACK, 16) });
    match (BAND, STACK) {
        (0, 0) => line,
        (0, _) => line.swizzle_dyn_within_blocks(stacks),
        _ => line.swizzle_dyn(bands),
    }
}

/// The shuffle that rotates by `bands` or `stacks`: for each byte of a vector, the index of its
/// source. Indices count within blocks of `reach` bytes, the span of the shuffle instruction.
const fn rotation_bytes(bands: usize, stacks: usize, reach: usize) -> [u8; 32] {
    let mut bytes = [0; 32];
    let mut byte = 0;
    while byte < 32 {
        let [band, stack] = coordinates(byte / 2);
        let mut from = (band + bands) % 3 * 4 + (stack + stacks) % 3;
        // A band that keeps its spare lane moves as one 64-bit word, in a single instruction.
        if stacks == 0 && byte / 2 % 4 == 3 {
            from += 3;
        }
        bytes[byte] = ((from * 2 + byte % 2) % reach) as u8;
        byte += 1;
    }
    bytes
}
