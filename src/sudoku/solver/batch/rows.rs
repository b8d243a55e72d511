//! The packed grids of all lanes, and their transposition to and from planes.

use fearless_simd::prelude::*;

use super::guess::{CHOSEN_CELL, Choice};
use super::packed::{CHOICE, Event, LATE_NINES, Packed, STATUS, WORDS, position};
use super::plane::{Plane, select};
use super::rules::{Findings, Planes};

/// A [`Packed`] grid for each lane, side by side in 64 rows of vectors.
///
/// Lane `row * width + element` has its words in that element of that row, and its bit of a plane
/// is bit `row` of that element. So going from one form to the other is a transposition of 64x64
/// bits within each element, and no data crosses a vector.
pub(super) struct Rows<S: Simd>([[Plane<S>; WORDS]; 64]);

/// `[f(0), ..., f(7)]`, written out.
macro_rules! eight {
    (|$i:ident| $element:expr) => {
        eight!(|$i| $element; 0 1 2 3 4 5 6 7)
    };
    (|$i:ident| $element:expr; $($index:literal)*) => {
        [$({ let $i: usize = $index; $element }),*]
    };
}

/// One step of a transposition: rows `i` and `i + APART` swap the blocks of `APART` entries that
/// lie off the diagonal.
#[cfg_attr(optimized, inline(always))]
fn exchange<S: Simd, const APART: usize>(rows: [Plane<S>; 8], entry_bits: u32) -> [Plane<S>; 8] {
    let shift = entry_bits * APART as u32;
    let lower = Plane::<S>::splat(rows[0].token(), u64::MAX / ((1 << shift) + 1));
    // With three-input logic, or whole bytes to blend, a selection is one instruction.
    if Plane::<S>::LEN == 8 || entry_bits == 8 {
        return eight!(|i| match i & APART {
            0 => select::<S>([lower, rows[i], rows[i ^ APART] << shift]),
            _ => select::<S>([lower, rows[i ^ APART] >> shift, rows[i]]),
        });
    }
    eight!(|i| {
        let differ = (rows[i & !APART] >> shift ^ rows[i | APART]) & lower;
        rows[i]
            ^ if i & APART == 0 {
                differ << shift
            } else {
                differ
            }
    })
}

/// Transposes matrices of 8x8 entries. Doing so for bytes and then for bits transposes 64x64 bits.
#[cfg_attr(optimized, inline(always))]
fn transpose<S: Simd, const ENTRY_BITS: u32>(rows: [Plane<S>; 8]) -> [Plane<S>; 8] {
    let rows = exchange::<S, 1>(rows, ENTRY_BITS);
    let rows = exchange::<S, 2>(rows, ENTRY_BITS);
    exchange::<S, 4>(rows, ENTRY_BITS)
}

impl<S: Simd> Rows<S> {
    const WIDTH: usize = Plane::<S>::LEN;
    pub(super) const LANES: usize = 64 * Self::WIDTH;

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new(simd: S) -> Self {
        Self([[Plane::<S>::splat(simd, 0); WORDS]; 64])
    }

    #[cfg_attr(optimized, inline(always))]
    fn word(&mut self, lane: usize, word: usize) -> &mut u64 {
        &mut self.0[lane / Self::WIDTH % 64][word][lane % Self::WIDTH]
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn get(&mut self, lane: usize) -> Packed {
        let mut packed = Packed::DEAD;
        for word in 0..WORDS {
            packed.0[word] = *self.word(lane, word);
        }
        packed
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn set(&mut self, lane: usize, packed: &Packed) {
        for word in 0..WORDS {
            *self.word(lane, word) = packed.0[word];
        }
    }

    /// Guesses the lowest candidate of the cell that `lane` chose, and writes to `other` the grid
    /// without that candidate.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn split(&mut self, lane: usize, other: &mut Packed) {
        *other = self.get(lane);
        let choice = (*self.word(lane, STATUS) >> CHOICE) as u8;
        let cell = usize::from(CHOSEN_CELL[usize::from(choice)]).min(80);
        let (word, shift) = position(cell, 0);
        let digits = *self.word(lane, word) & 0xff << shift;
        let lowest = digits & digits.wrapping_neg();
        other.0[word] ^= lowest;
        *self.word(lane, word) ^= digits ^ lowest;
        let (word, bit) = position(cell, 8);
        *self.word(lane, word) &= !(1 << bit);
    }

    /// Which of the 64 lanes of `group` had `event`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn lanes_with(&self, group: usize, event: Event) -> u64 {
        let rows = 64 / Self::WIDTH;
        let mut lanes = 0;
        for (i, row) in self.0[group * rows..][..rows].iter().enumerate() {
            let had = (row[STATUS] & 1 << event as u32).simd_ne(0);
            lanes |= had.to_bitmask() << (i * Self::WIDTH);
        }
        lanes
    }

    /// Writes every lane's grid to `planes`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn unpack(&self, planes: &mut Planes<S>) {
        let mut half = [[self.0[0][0]; 8]; 8];
        for word in 0..WORDS {
            for i in 0..8 {
                let bytes = transpose::<S, 8>(eight!(|j| self.0[8 * j + i][word]));
                for (half, byte) in half.iter_mut().zip(&bytes) {
                    half[i] = *byte;
                }
            }
            for (byte, bits) in half.iter().enumerate() {
                let bits = transpose::<S, 1>(eight!(|i| bits[i]));
                match Byte::at(word, byte) {
                    Byte::Cell(cell) => {
                        for (places, bit) in planes.candidates.iter_mut().zip(&bits) {
                            places[cell] = *bit;
                        }
                    }
                    Byte::Nines(80) => planes.candidates[8][80] = bits[0],
                    Byte::Nines(from) => {
                        planes.candidates[8][from..from + 8].copy_from_slice(&bits)
                    }
                    Byte::Choice | Byte::Events | Byte::Spare => {}
                }
            }
        }
    }

    /// Reads every lane's grid back from `planes`, with its event and the cell to guess at.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn pack(
        &mut self,
        simd: S,
        planes: &Planes<S>,
        found: Findings<S>,
        choice: &Choice<S>,
    ) {
        let zero = Plane::<S>::splat(simd, 0);
        let settled = !(found.dead | found.changed);
        let mut events = [zero; 8];
        events[Event::Dead as usize % 8] = found.dead;
        events[Event::Solved as usize % 8] = settled & !choice.exists;
        events[Event::Stuck as usize % 8] = settled & choice.exists;

        let mut half = [[zero; 8]; 8];
        for word in 0..WORDS {
            for byte in 0..8 {
                let bits = transpose::<S, 1>(match Byte::at(word, byte) {
                    Byte::Cell(cell) => eight!(|digit| planes.candidates[digit][cell]),
                    Byte::Nines(80) => [planes.candidates[8][80]; 8],
                    Byte::Nines(from) => eight!(|i| planes.candidates[8][from + i]),
                    Byte::Choice => choice.cell,
                    Byte::Events => events,
                    Byte::Spare => [zero; 8],
                });
                for (half, bit) in half.iter_mut().zip(&bits) {
                    half[byte] = *bit;
                }
            }
            for (i, bytes) in half.iter().enumerate() {
                let words = transpose::<S, 8>(eight!(|j| bytes[j]));
                for (rows, packed) in self.0.chunks_exact_mut(8).zip(&words) {
                    rows[i][word] = *packed;
                }
            }
        }
    }
}

/// What a byte of a [`Packed`] grid holds.
enum Byte {
    /// The digits 1 to 8 of this cell.
    Cell(usize),
    /// The nines of up to eight cells, from this one on.
    Nines(usize),
    Choice,
    Events,
    Spare,
}

impl Byte {
    #[cfg_attr(optimized, inline(always))]
    fn at(word: usize, byte: usize) -> Self {
        match (word, byte * 8) {
            (..STATUS, _) | (STATUS, 0) => Self::Cell(word * 8 + byte),
            (STATUS, bit @ ..CHOICE) => Self::Nines(64 + bit - LATE_NINES),
            (STATUS, CHOICE) => Self::Choice,
            (STATUS, bit) if bit == Event::Dead as usize => Self::Events,
            (STATUS, _) => Self::Spare,
            (_, bit) => Self::Nines(bit),
        }
    }
}
