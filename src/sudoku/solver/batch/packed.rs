//! One lane's grid as twelve words, for the scalar work between rounds.

use fearless_simd::{prelude::*, u8x16, u64x2};

use crate::sudoku::{Candidates, Cell, Digit, DigitSet, Grid};

/// The bit of a band at which its spare byte begins.
pub(super) const SPARE: usize = 8 * 27;
/// The bit of a band at which its nines begin.
pub(super) const NINES: usize = SPARE + 8;

/// The candidates of a grid, in 256 bits for each band: a byte for the digits 1 to 8 of each cell,
/// and a bit further on for its *nine*, the candidate 9.
///
/// ```text
/// bytes 0 to 26     the cells
/// byte 27           spare: the rounds leave their findings here
/// bytes 28 to 31    the nines
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Packed(pub(super) [[u64; 4]; 3]);

/// The bit of a band that says whether its `nth` cell may hold the digit at `digit`.
#[cfg_attr(optimized, inline(always))]
pub(super) const fn position(nth: usize, digit: usize) -> usize {
    if digit < 8 {
        8 * nth + digit
    } else {
        NINES + nth
    }
}

impl Packed {
    /// No candidate anywhere.
    pub(super) const DEAD: Self = Self([[0; 4]; 3]);

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn from_grid<S: Simd>(simd: S, grid: &Grid) -> Self {
        // The byte for each value: all eight digits for a blank, and none for a 9.
        const BYTES: [u8; 16] = [0xff, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
        let table = u8x16::load_array(simd, BYTES);
        let mut packed = Self::DEAD;
        for (words, band) in packed.0.iter_mut().zip(grid.0.as_chunks::<27>().0) {
            // Two vectors that overlap by five cells.
            let early = u8x16::from_slice(simd, &band[..16]);
            let late = u8x16::from_slice(simd, &band[11..]);
            let low: u64x2<S> = table.swizzle_dyn_within_blocks(early).bitcast();
            let high: u64x2<S> = table
                .swizzle_dyn_within_blocks(late)
                .slide::<5>(0)
                .bitcast();
            // A blank and a 9 are the two values that are 8 or more once 1 is taken off.
            let nines =
                (early - 1).simd_ge(8).to_bitmask() | (late - 1).simd_ge(8).to_bitmask() << 11;
            *words = [low[0], low[1], high[0], high[1] | nines << (NINES % 64)];
        }
        packed
    }

    /// Writes the digits to `grid`, if each cell has one candidate.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn write<S: Simd>(self, simd: S, grid: &mut Grid) {
        for (band, words) in grid.0.as_chunks_mut::<27>().0.iter_mut().zip(self.0) {
            let bytes = [
                u64x2::from_slice(simd, &words[..2]).to_bytes(),
                u64x2::from_slice(simd, &words[2..]).to_bytes(),
            ];
            // The digit is the byte's trailing zeros plus one. The empty byte of a 9 has eight.
            let early = (bytes[0] - 1).count_ones() + 1;
            let late = (bytes[1] - 1).count_ones() + 1;
            early.store_slice(&mut band[..16]);
            early.slide::<11>(late).store_slice(&mut band[11..]);
        }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn remove(&mut self, cell: Cell, digit: Digit) {
        let bit = position(cell.index() % 27, digit.index());
        self.0[cell.index() / 27][bit / 64] &= !(1 << (bit % 64));
    }
}

impl From<&Packed> for Candidates {
    fn from(packed: &Packed) -> Self {
        let mut candidates = Self::ALL;
        for cell in Cell::all() {
            let [low, nine] = [0, 8].map(|digit| {
                let bit = position(cell.index() % 27, digit);
                (packed.0[cell.index() / 27][bit / 64] >> (bit % 64)) as u16
            });
            candidates[cell] = DigitSet::from_bits(low & 0xff | nine << 8);
        }
        candidates
    }
}
