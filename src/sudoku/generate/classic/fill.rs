//! A random classic grid.

use crate::random::Random;
use crate::sudoku::logic::geometry::Unit;
use crate::sudoku::{Cell, DigitSet, Grid};

/// Fills the cells in reading order by backtracking, each with a random digit that fits.
///
/// It does not call a solver, because a seed must not depend on a solver's heuristics.
pub(super) fn full_grid(random: &mut Random) -> Grid {
    // These are sets of digits: the one in each cell, those tried in it, and those in each house.
    let (mut filled, mut tried, mut used) = ([0_u16; 81], [0; 81], [0; 27]);
    let houses = |cell| Unit::homes(Cell::from_index(cell));
    let mut cell = 0;
    while cell < 81 {
        let taken = houses(cell)
            .iter()
            .fold(tried[cell], |all, (house, _)| all | used[house.index()]);
        let mut open = DigitSet::ALL.bits() & !taken;
        let is_dead_end = open == 0;
        if is_dead_end {
            tried[cell] = 0;
            cell -= 1;
        } else {
            for _ in 0..random.below(open.count_ones() as usize) {
                open &= open - 1;
            }
            filled[cell] = open & open.wrapping_neg();
            tried[cell] |= filled[cell];
        }
        // This adds the new digit to its houses, or takes back that of the previous cell.
        for (house, _) in houses(cell) {
            used[house.index()] ^= filled[cell];
        }
        cell += usize::from(!is_dead_end);
    }
    // Early rows have a freer choice than late ones. Shuffling the lines removes that bias.
    Grid(filled.map(|bit| bit.trailing_zeros() as u8 + 1)).rearranged(random)
}
