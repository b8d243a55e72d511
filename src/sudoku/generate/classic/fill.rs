//! A random classic grid.

use alloc::vec::Vec;

use super::houses::NUMBERS;
use crate::random::Random;
use crate::sudoku::{DigitSet, Grid};

/// A random full grid. It asks no solver, whose choices may change from release to release.
pub(super) fn full_grid(random: &mut Random) -> Vec<u8> {
    let filled = Grid(backtrack(random).map(|bit| bit.trailing_zeros() as u8 + 1));
    // Early rows have a freer choice than late ones. Shuffling leaves no place special.
    filled.rearranged(random).values().to_vec()
}

/// Fills the cells in reading order, each with a random digit that fits, as a bit.
fn backtrack(random: &mut Random) -> [u16; 81] {
    let houses = |cell: usize| NUMBERS[cell].map(usize::from);
    let (mut filled, mut tried, mut used) = ([0; 81], [0; 81], [0; 27]);
    let mut cell = 0;
    while cell < 81 {
        let barred = houses(cell)
            .iter()
            .fold(tried[cell], |all, &house| all | used[house]);
        let mut open = DigitSet::ALL.bits() & !barred;
        if open == 0 {
            tried[cell] = 0;
            cell -= 1;
            houses(cell)
                .iter()
                .for_each(|&house| used[house] ^= filled[cell]);
            continue;
        }
        for _ in 0..random.below(open.count_ones() as usize) {
            open &= open - 1;
        }
        filled[cell] = open & open.wrapping_neg();
        tried[cell] |= filled[cell];
        houses(cell)
            .iter()
            .for_each(|&house| used[house] ^= filled[cell]);
        cell += 1;
    }
    filled
}
