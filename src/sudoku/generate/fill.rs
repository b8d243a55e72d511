//! Random full grids, from which puzzles are made.

use alloc::vec::Vec;

use super::error::GenerateError;
use crate::random::Random;
use crate::sudoku::complete::local_search;
use crate::sudoku::logic::geometry::Unit;
use crate::sudoku::matrix::PuzzleSolver;
use crate::sudoku::{Cell, DigitSet, Grid, Puzzle, Shape};
use crate::{Limits, Stop};

/// How many rounds local search gets to fill a grid, before an exhaustive search takes over.
const ROUNDS: u32 = 6;
/// The exhaustive search may take this many steps divided by the number of cells, since a step in a
/// larger grid costs more.
const EFFORT: u64 = 1_500_000_000;

/// A random full grid of any `shape`.
pub(super) fn grid(
    shape: &Shape,
    random: &mut Random,
    limits: &Limits,
) -> Result<Puzzle, GenerateError> {
    let mut start = Puzzle::blank(shape);
    if let Some(grid) = local_search(&start, 0..ROUNDS, random, limits)? {
        return Ok(grid);
    }
    // Some shapes have so few grids that local search misses them. An exhaustive search from a
    // random first row finds one, or proves that there is none.
    let mut row = Vec::from_iter(1..=shape.side() as u8);
    random.shuffle(&mut row);
    start.set_values(&row);
    let steps = EFFORT / row.len().pow(2) as u64;
    let mut solver = PuzzleSolver::default();
    solver.driver.meter.set_limits(limits.clone().steps(steps));
    // A quick attempt might find another grid first, and so change the puzzles of a seed.
    solver.driver.restart().skips_quick = true;
    solver.load(&start).expect("different values cannot clash");
    match solver.next_solution(&mut start) {
        Ok(is_found) => is_found.then_some(start).ok_or(GenerateError::NoGrid),
        Err(Stop::Steps) => Err(GenerateError::NoGridFound),
        Err(stop) => Err(stop.into()),
    }
}

/// A random full grid for a minimal classic puzzle. This fills the cells in reading order, each
/// with a random digit that fits, and backtracks when none does.
///
/// It does not call a solver, so that a change to a solver's heuristics cannot change the puzzles
/// that a seed gives.
pub(super) fn classic_grid(random: &mut Random) -> Grid {
    // All three hold sets of digits, as bits. `filled` has the digit in each cell, `tried` the
    // digits that have been tried in each cell, and `used` the digits in each house.
    let (mut filled, mut tried, mut used) = ([0_u16; 81], [0; 81], [0; 27]);
    let houses = |cell| Unit::homes(Cell::from_index(cell)).map(|(house, _)| house.index());
    let mut cell = 0;
    while cell < 81 {
        let [one, two, three] = houses(cell).map(|house| used[house]);
        let mut open = DigitSet::ALL.bits() & !(tried[cell] | one | two | three);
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
        // This adds the new digit to its houses. After a dead end, `cell` is the previous cell, and
        // this removes its digit instead.
        for house in houses(cell) {
            used[house] ^= filled[cell];
        }
        cell += usize::from(!is_dead_end);
    }
    // Early rows have a freer choice than late ones. Shuffling the lines removes that bias.
    Grid(filled.map(|bit| bit.trailing_zeros() as u8 + 1)).rearranged(random)
}
