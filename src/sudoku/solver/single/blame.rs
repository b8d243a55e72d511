//! Slower guessing that learns from failure, for searches that are getting nowhere.
//!
//! A sparse grid can hide a small contradiction among cells with many candidates. Guessing at
//! pairs elsewhere meets it again under every combination, millions of times. So this guesser looks
//! at the places of each digit in each house as well as at cells, and goes back to where guesses
//! have failed before.

use crate::sudoku::{Candidates, Cell, Digit};

/// The cells, then each digit in each row, column and box.
const CHOICES: usize = 4 * 81;

/// How often a guess at each choice has led straight to a dead end.
#[derive(Clone, Debug)]
pub(super) struct Blame {
    failures: [u16; CHOICES],
    latest: usize,
}

/// The four choices that putting `digit` in `cell` settles.
fn choices(cell: Cell, digit: Digit) -> [usize; 4] {
    let of_house = |house: usize| 81 + house * 9 + digit.index();
    [
        cell.index(),
        of_house(cell.row()),
        of_house(9 + cell.column()),
        of_house(18 + cell.box_index()),
    ]
}

impl Blame {
    pub(super) fn new() -> Self {
        Self {
            failures: [0; CHOICES],
            latest: 0,
        }
    }

    /// Holds a dead end against the latest guess.
    pub(super) fn note_dead_end(&mut self) {
        self.failures[self.latest] += 8;
        if self.failures[self.latest] >= 256 {
            // Old failures fade, as the search has moved on from them.
            self.failures = self.failures.map(|failures| failures / 2);
        }
    }

    /// A candidate of the choice with the fewest ways for its failures. Some cell must be unsolved.
    pub(super) fn guess(&mut self, candidates: &Candidates) -> (Cell, Digit) {
        let fallback = (Cell::from_index(0), Digit::from_index(0));
        let mut ways = [(0_u32, fallback); CHOICES];
        for cell in Cell::all().filter(|&cell| candidates[cell].len() > 1) {
            for digit in candidates[cell].iter() {
                for choice in choices(cell, digit) {
                    ways[choice] = (ways[choice].0 + 1, (cell, digit));
                }
            }
        }
        let (mut best, mut best_weight) = ((u32::MAX >> 9, fallback), 1);
        for (choice, (count, guess)) in ways.into_iter().enumerate() {
            let weight = u32::from(self.failures[choice]) + 8;
            if count > 0 && count * best_weight < best.0 * weight {
                (best, best_weight, self.latest) = ((count, guess), weight, choice);
            }
        }
        best.1
    }
}
