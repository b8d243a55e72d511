//! A classic puzzle being dug, with two quick tests that spare most cells a search.
//!
//! - A given can go if it is a naked or hidden single of the others.
//! - It must stay if it is the last given on a chain of cells in which two digits could swap.
//!
//! Both are exact, so they change the time taken and never the puzzle.

use super::houses::{ALL_HOUSES, Houses, NUMBERS, houses_of};
use crate::ones::ones;
use crate::sudoku::generate::dig::Dig;

/// A dig that pauses at each doubtful cell, so that many can share a batch of searches.
pub(super) struct Digger {
    pub dig: Dig,
    /// For each digit, the houses of each of its cells in the solution.
    places: [[Houses; 9]; 9],
    /// For each digit, the houses in which it is given.
    given_in: [Houses; 9],
    /// For each house, its blank cells, as bits in reading order.
    blanks: [u16; 27],
}

impl Digger {
    pub fn new(dig: Dig) -> Self {
        let mut places = [[0; 9]; 9];
        for (cell, &value) in dig.solution().iter().enumerate() {
            places[usize::from(value - 1)][cell / 9] = houses_of(cell);
        }
        Self {
            dig,
            places,
            given_in: [ALL_HOUSES; 9],
            blanks: [0; 27],
        }
    }

    /// Digs on until it has blanked a cell that only a search can settle.
    pub fn next_doubt(&mut self) -> Option<usize> {
        loop {
            let cell = self.dig.blank_next()?;
            let (digit, houses) = (self.digit(cell), houses_of(cell));
            self.given_in[digit] &= !houses;
            // One branch for both singles: neither is predictable.
            let rivals = self.digits_allowed(houses) & !(1 << digit);
            let single = (rivals == 0) | self.has_no_other_place(digit, cell);
            for (house, bit) in bits_of(cell) {
                self.blanks[house] |= bit;
            }
            if single {
                continue;
            }
            if !self.can_swap(digit, houses, rivals) {
                return Some(cell);
            }
            self.restore(cell);
        }
    }

    /// Gives for good the cell that was blanked last, with the rest of its orbit.
    pub fn restore(&mut self, cell: usize) {
        for &cell in &self.dig.restore(cell) {
            self.given_in[self.digit(cell)] |= houses_of(cell);
            for (house, bit) in bits_of(cell) {
                self.blanks[house] &= !bit;
            }
        }
    }

    /// The digit of `cell` in the solution, from 0.
    pub fn digit(&self, cell: usize) -> usize {
        usize::from(self.dig.solution()[cell] - 1)
    }

    /// The digits that are given in none of `houses`, a bit for each.
    fn digits_allowed(&self, houses: Houses) -> u32 {
        let digits = self.given_in.iter().rev();
        digits.fold(0, |open, given| open << 1 | u32::from(given & houses == 0))
    }

    /// Whether the givens bar `digit` from every blank in some house of `cell`, which is not yet
    /// counted as one.
    fn has_no_other_place(&self, digit: usize, cell: usize) -> bool {
        /// Three bits, each made three wide.
        const WIDE: [u32; 8] = [0o0, 0o7, 0o70, 0o77, 0o700, 0o707, 0o770, 0o777];
        let wide = |bits: u32| WIDE[bits as usize & 7];
        let rows = self.given_in[digit];
        let (columns, boxes) = (rows >> 9, rows >> 18);
        let (band, stack) = (cell / 27, cell % 9 / 3);
        let barred = [
            columns | wide(boxes >> (3 * band)),
            rows | ((boxes >> stack & 0o111) * 0o7),
            wide(rows >> (3 * band)) | ((columns >> (3 * stack) & 0o7) * 0o111),
        ];
        let houses = NUMBERS[cell].iter().zip(barred);
        houses.fold(false, |full, (&house, barred)| {
            full | (u32::from(self.blanks[usize::from(house)]) & !barred == 0)
        })
    }

    /// Whether `digit`, in the cell of `houses`, can swap with one of `rivals` and move no given.
    fn can_swap(&self, digit: usize, houses: Houses, rivals: u32) -> bool {
        // A swap in one cell of a house is a swap in two, and so spreads to their other houses.
        let spread = |reach: Houses, digit: usize| {
            let met = |&place: &Houses| if place & reach != 0 { place } else { 0 };
            self.places[digit]
                .iter()
                .map(met)
                .fold(reach, |all, place| all | place)
        };
        for rival in ones(rivals) {
            let fixed = self.given_in[digit] | self.given_in[rival];
            let mut reach = houses;
            while reach & fixed == 0 {
                let half = spread(reach, rival);
                reach = spread(half, digit);
                if reach == half && reach & fixed == 0 {
                    return true;
                }
            }
        }
        false
    }
}

/// The three houses of `cell`, each with the bit that stands for the cell in it.
fn bits_of(cell: usize) -> [(usize, u16); 3] {
    let [row, column, block] = NUMBERS[cell].map(usize::from);
    [
        (row, 1 << (column - 9)),
        (column, 1 << row),
        (block, 1 << (row % 3 * 3 + column % 3)),
    ]
}
