//! The grids of all lanes, as planes or as rows, and the transposition between the two.

use fearless_simd::prelude::*;

use super::guess::{CHOSEN_CELL, Choice};
use super::packed::{NINES, Packed, SPARE, position};
use super::plane::{Plane, select};
use super::rules::Findings;

/// The bands whose spare bytes hold the cell to guess at, and the [`Event`].
const CHOICE: usize = 0;
const EVENTS: usize = 1;

/// How the rounds ended for a lane, as a bit of a byte. With none, it needs more rounds.
#[derive(Clone, Copy)]
pub(super) enum Event {
    /// It has no solution.
    Dead,
    Solved,
    /// It needs a guess.
    Stuck,
}

/// The vectors from one square to the next. With 64, all the words of a lane would compete for one
/// set of the cache.
const SQUARE: usize = 65;

/// The vector of a band that is the plane of `bit`.
#[cfg_attr(optimized, inline(always))]
const fn slot(bit: usize) -> usize {
    bit + bit / 64 * (SQUARE - 64)
}

/// The vector of a band that is the plane of `digit` in its `nth` cell.
#[cfg_attr(optimized, inline(always))]
pub(super) const fn plane(nth: usize, digit: usize) -> usize {
    match digit {
        ..8 => slot(position(nth, 0)) + digit,
        _ => slot(NINES) + nth,
    }
}

/// A [`Packed`] grid for each lane, in one of two forms.
///
/// A band has a *square* of 64 vectors for each of its words. As *planes*, each vector of a square
/// has one bit of that word, for every lane. As *rows*, vector `lane / width` has the whole word of
/// the lane, in element `lane % width`. So going from either form to the other is a transposition of
/// 64x64 bits within each element. Both take the same memory, as two copies would not fit the
/// first-level cache.
pub(super) struct Rows<S: Simd>(pub(super) [[Plane<S>; 4 * SQUARE]; 3]);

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
        rows[i] ^ differ << if i & APART == 0 { shift } else { 0 }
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
        Self([[Plane::<S>::splat(simd, 0); _]; 3])
    }

    /// Turns rows into planes, or planes into rows.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn transpose(&mut self) {
        for band in self.0.iter_mut().rev() {
            for square in band.as_chunks_mut::<SQUARE>().0 {
                for i in 0..8 {
                    let bytes = transpose::<S, 8>(eight!(|j| square[8 * j + i]));
                    eight!(|j| square[8 * j + i] = bytes[j]);
                }
                for bits in square.as_chunks_mut::<8>().0 {
                    *bits = transpose::<S, 1>(*bits);
                }
            }
        }
    }

    /// Writes each lane's event, and the cell to guess at, to the spare planes.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn report(&mut self, found: Findings<S>, choice: &Choice<S>) {
        let events = &mut self.0[EVENTS][slot(SPARE)..];
        events[Event::Dead as usize] = found.dead;
        // A guess is sound at any time, but the cells that a round solves are checked by the next.
        events[Event::Solved as usize] = !(found.dead | found.changed | choice.exists);
        events[Event::Stuck as usize] = !(found.dead | found.lively) & choice.exists;
        self.0[CHOICE][slot(SPARE)..][..8].copy_from_slice(&choice.cell);
    }

    /// The word of `lane` that holds a `bit` of a `band`. From here on, all is for rows.
    #[cfg_attr(optimized, inline(always))]
    fn word(&mut self, lane: usize, band: usize, bit: usize) -> &mut u64 {
        &mut self.0[band][bit / 64 * SQUARE + lane / Self::WIDTH % 64][lane % Self::WIDTH]
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn get(&mut self, lane: usize) -> Packed {
        let mut packed = Packed::DEAD;
        for (nth, word) in packed.0.as_flattened_mut().iter_mut().enumerate() {
            *word = *self.word(lane, nth / 4, nth % 4 * 64);
        }
        packed
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn set(&mut self, lane: usize, packed: &Packed) {
        for (nth, word) in packed.0.as_flattened().iter().enumerate() {
            *self.word(lane, nth / 4, nth % 4 * 64) = *word;
        }
    }

    /// Guesses the lowest candidate of the cell that `lane` chose, and writes to `other` the grid
    /// without that candidate.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn split(&mut self, lane: usize, other: &mut Packed) {
        *other = self.get(lane);
        let choice = (*self.word(lane, CHOICE, SPARE) >> (SPARE % 64)) as u8;
        let cell = usize::from(CHOSEN_CELL[usize::from(choice)]);
        let (band, nth) = ((cell / 32).min(2), cell % 32);
        let (ones, nine) = (position(nth, 0), position(nth, 8));
        let digits = *self.word(lane, band, ones) & 0xff << (ones % 64);
        let lowest = digits & digits.wrapping_neg();
        other.0[band][ones / 64] ^= lowest;
        *self.word(lane, band, ones) ^= digits ^ lowest;
        *self.word(lane, band, nine) &= !(1 << (nine % 64));
    }

    /// Which of the 64 lanes of `group` had `event`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn lanes_with(&self, group: usize, event: Event) -> u64 {
        let (rows, bit) = (64 / Self::WIDTH, SPARE + event as usize);
        let words = &self.0[EVENTS][bit / 64 * SQUARE + group * rows..][..rows];
        let mut lanes = 0;
        for (i, &words) in words.iter().enumerate() {
            lanes |= (words & 1 << (bit % 64)).simd_ne(0).to_bitmask() << (i * Self::WIDTH);
        }
        lanes
    }
}
