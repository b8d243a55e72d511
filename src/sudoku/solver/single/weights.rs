//! Slower guessing that learns from dead ends, for searches that are getting nowhere.
//!
//! A sparse grid can hide a small contradiction among cells with many candidates. Guessing at
//! two-candidate cells elsewhere meets it again under every combination, millions of times. So this
//! guesser weighs every constraint by the dead ends that guesses at it have met, and picks the one
//! with the fewest candidates for its weight: the dom/wdeg rule of constraint solvers.

use crate::sudoku::{Candidates, Cell, Digit};

/// Each cell needs a digit; then each row, column and box needs each digit.
const CONSTRAINTS: usize = 4 * 81;

/// How often a guess at each constraint has led straight to a dead end.
#[derive(Clone, Debug)]
pub(super) struct Weights {
    /// In eighths, so that halving keeps some precision.
    failures: [u16; CONSTRAINTS],
    /// The constraint of the latest guess.
    latest: usize,
}

/// The four constraints that putting `digit` in `cell` satisfies.
fn constraints(cell: Cell, digit: Digit) -> [usize; 4] {
    let of_house = |house: usize| 81 + house * 9 + digit.index();
    [
        cell.index(),
        of_house(cell.row()),
        of_house(9 + cell.column()),
        of_house(18 + cell.box_index()),
    ]
}

impl Weights {
    pub(super) fn new() -> Self {
        Self {
            failures: [0; CONSTRAINTS],
            latest: 0,
        }
    }

    /// Adds weight to the constraint of the latest guess.
    pub(super) fn note_dead_end(&mut self) {
        self.failures[self.latest] += 8;
        if self.failures[self.latest] >= 256 {
            // Old failures fade, as the search has moved on from them.
            self.failures = self.failures.map(|failures| failures / 2);
        }
    }

    /// A candidate of the constraint with the fewest for its weight. Some cell must be unsolved.
    pub(super) fn guess(&mut self, candidates: &Candidates) -> (Cell, Digit) {
        let fallback = (Cell::from_index(0), Digit::from_index(0));
        // For each constraint, how many candidates it has, and one of them.
        let mut ways = [(0_u32, fallback); CONSTRAINTS];
        for cell in Cell::all().filter(|&cell| candidates[cell].len() > 1) {
            for digit in candidates[cell].iter() {
                for constraint in constraints(cell, digit) {
                    ways[constraint] = (ways[constraint].0 + 1, (cell, digit));
                }
            }
        }
        let (mut best, mut best_weight) = ((u32::MAX >> 9, fallback), 1);
        for (constraint, (count, guess)) in ways.into_iter().enumerate() {
            let weight = u32::from(self.failures[constraint]) + 8;
            if count > 0 && count * best_weight < best.0 * weight {
                (best, best_weight, self.latest) = ((count, guess), weight, constraint);
            }
        }
        best.1
    }
}
