//! One lane's grid as twelve words, for the scalar work between rounds.

use fearless_simd::{prelude::*, u8x16, u8x64};

use crate::sudoku::{Candidates, Cell, Digit, DigitSet, Grid};

pub(super) const WORDS: usize = 12;
/// The word with the lane's [`Event`] and next guess, and the candidates that fit nowhere else.
pub(super) const STATUS: usize = 10;
/// The bit of that word at which the nines of cells 64 to 80 begin.
pub(super) const LATE_NINES: usize = 8;
/// The bit of that word at which the index of the cell to guess at begins.
pub(super) const CHOICE: usize = 32;

/// How the rounds ended for a lane, as a bit of the [`STATUS`] word. With none, it needs more rounds.
#[derive(Clone, Copy)]
pub(super) enum Event {
    /// It has no solution.
    Dead = 40,
    Solved = 41,
    /// It needs a guess.
    Stuck = 42,
}

/// The candidates of a grid: a byte for the digits 1 to 8 of each cell, and a bit elsewhere
/// for its *nine*, the candidate 9.
///
/// ```text
/// words 0-9    cells 0 to 79, a byte each
/// word 10      cell 80 | nines of cells 64 to 80 | cell to guess at | events
/// word 11      nines of cells 0 to 63
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Packed(pub(super) [u64; WORDS]);

/// The word and bit that say whether `cell` may hold the digit at `digit`.
#[cfg_attr(optimized, inline(always))]
pub(super) const fn position(cell: usize, digit: usize) -> (usize, usize) {
    match digit {
        0..8 => (cell / 8, cell % 8 * 8 + digit),
        _ if cell < 64 => (WORDS - 1, cell),
        _ => (STATUS, cell - 64 + LATE_NINES),
    }
}

impl Packed {
    /// No candidate anywhere.
    pub(super) const DEAD: Self = Self([0; WORDS]);

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn from_grid<S: Simd>(simd: S, grid: &Grid) -> Self {
        // The byte for each value: all eight digits for a blank, and none for a 9.
        const BYTES: [u8; 16] = [0xff, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
        let table = u8x16::load_array(simd, BYTES);
        let early = u8x64::from_slice(simd, &grid.0[..64]);
        let late = u8x16::from_slice(simd, &grid.0[64..80]);
        let last = grid.0[80];

        let mut words = [0; WORDS];
        let early_bytes = u8x64::block_splat(table).swizzle_dyn_within_blocks(early);
        let late_bytes = table.swizzle_dyn_within_blocks(late);
        let bytes = early_bytes
            .as_chunks()
            .0
            .iter()
            .chain(late_bytes.as_chunks().0);
        for (word, bytes) in words.iter_mut().zip(bytes) {
            *word = u64::from_le_bytes(*bytes);
        }
        // A blank and a 9 are the two values that are 8 or more once 1 is taken off.
        let late_nines =
            (late - 1).simd_ge(8).to_bitmask() | u64::from(last.wrapping_sub(1) >= 8) << 16;
        words[STATUS] = u64::from(BYTES[usize::from(last & 15)]) | late_nines << LATE_NINES;
        words[WORDS - 1] = (early - 1).simd_ge(8).to_bitmask();
        Self(words)
    }

    /// The grid, if each cell has one candidate.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn to_grid<S: Simd>(self, simd: S) -> Grid {
        let mut grid = Grid::EMPTY;
        for (bytes, word) in grid.0.as_chunks_mut().0.iter_mut().zip(self.0) {
            *bytes = word.to_le_bytes();
        }
        // The digit is the byte's trailing zeros plus one. The empty byte of a 9 has eight.
        for values in grid.0.as_chunks_mut::<16>().0 {
            ((u8x16::load_array(simd, *values) - 1).count_ones() + 1).store_array(values);
        }
        grid.0[80] = (self.0[STATUS] as u8).trailing_zeros() as u8 + 1;
        grid
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn remove(&mut self, cell: Cell, digit: Digit) {
        let (word, bit) = position(cell.index(), digit.index());
        self.0[word] &= !(1 << bit);
    }
}

impl From<&Packed> for Candidates {
    fn from(packed: &Packed) -> Self {
        let mut candidates = Self::ALL;
        for cell in Cell::all() {
            let [low, nine] = [0, 8].map(|digit| {
                let (word, bit) = position(cell.index(), digit);
                (packed.0[word] >> bit) as u16
            });
            candidates[cell] = DigitSet::from_bits(low & 0xff | nine << 8);
        }
        candidates
    }
}
