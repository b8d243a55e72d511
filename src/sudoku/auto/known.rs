//! Short cuts to the first solutions of a puzzle with few givens, on which a plain search can stall.
//!
//! Values that are given nowhere are *interchangeable*: swapping two turns one solution into another.
//! So one solution stands for as many as those values have orders. And a plain search that finds none
//! repeats its proof for every order, which is 362,880 times on a blank 9x9 jigsaw.
//!
//! A listing begins with the solutions that are known in this way. Exact cover then lists all the
//! solutions, and the known ones are skipped.

use alloc::vec::Vec;
use core::ops::Range;

use super::{AutoSolver, interchangeable, is_plain};
use crate::random::Random;
use crate::sudoku::complete::{has_no_grid, local_search};
use crate::sudoku::{Puzzle, SolveError, ValueSet};

/// On a smaller side, backtracking completes a few givens sooner than local search.
const LARGE: usize = 16;
/// A large puzzle with at most one given in this many cells is nearly sure to have several solutions.
const SPARSE: usize = 5;
/// Local search and exact cover take turns, with these rounds and at most these steps. The first turn of
/// exact cover is short, and is there to notice givens that contradict each other.
const TURNS: [(Range<u32>, u64); 2] = [(0..2, 2_000), (2..6, u64::MAX)];

/// Some solutions of a puzzle: each of `grids`, with the `absent` values in every order.
#[derive(Debug, Default)]
pub(super) struct Known {
    grids: Vec<Puzzle>,
    absent: ValueSet,
    /// How many of them have been listed.
    pub listed: u64,
}

impl Known {
    /// The number of solutions, or `u64::MAX` if there are more.
    pub fn count(&self) -> u64 {
        (1..=self.absent.len() as u64).fold(self.grids.len() as u64, u64::saturating_mul)
    }

    /// The values of the first solution that has not been listed. There must be one.
    pub fn next_values(&mut self) -> Vec<u8> {
        let mut index = self.listed;
        self.listed += 1;
        // The index is a number in mixed radix, whose digits pick the grid and then each new name.
        let mut pick = |choices: usize| {
            let digit = index % choices as u64;
            index /= choices as u64;
            digit as usize
        };
        let grid = self.grids[pick(self.grids.len())].values().iter();
        let (mut names, mut left) = (Vec::from_iter(0..=25), Vec::from_iter(self.absent.iter()));
        for value in self.absent.iter() {
            names[usize::from(value)] = left.remove(pick(left.len()));
        }
        grid.map(|&value| names[usize::from(value)]).collect()
    }

    /// Whether `solution` is one of these.
    pub fn contains(&self, solution: &Puzzle) -> bool {
        self.grids.iter().any(|grid| {
            // Each value of the grid must have one name throughout. Givens keep their own.
            let mut names = [None; 26];
            let mut pairs = grid.values().iter().zip(solution.values());
            pairs.all(|(&old, &new)| *names[usize::from(old)].get_or_insert(new) == new)
        })
    }
}

impl AutoSolver {
    /// The solutions of `puzzle` that short cuts find, or `None` if they prove that it has none. Its
    /// givens must not clash. A limit that is reached is left for the next search to report.
    pub(super) fn known_solutions(&mut self, puzzle: &Puzzle) -> Option<Known> {
        let side = puzzle.shape().side();
        let (is_large, is_sparse) = (side >= LARGE, puzzle.given_count() * SPARSE <= side * side);
        let (mut known, absent) = (Known::default(), interchangeable(puzzle));
        known.absent = absent;
        let applies = is_plain(puzzle, self.engine) && (absent.len() > 1 || is_large && is_sparse);
        if !applies || self.limits.check().is_err() {
            return Some(known);
        } else if has_no_grid(puzzle.shape()) {
            return None;
        }
        // Local search counts no steps, so it is not used under a step budget.
        let (limits, random) = (self.limits.clone(), &mut Random::new(0));
        let is_local = (is_large || puzzle.given_count() == 0) && limits.step_budget() == u64::MAX;
        for (rounds, steps) in &TURNS[usize::from(!is_local)..] {
            while is_local
                && known.count() < 2
                && let Ok(Some(grid)) = local_search(puzzle, rounds.clone(), random, &limits)
                && !known.contains(&grid)
            {
                // A swap gives a second solution far sooner than another search does.
                let second = (absent.len() < 2).then(|| with_swap(&grid, puzzle));
                known.grids.push(grid);
                known.grids.extend(second.flatten());
            }
            if known.grids.is_empty() {
                let cover = self.cover_within(*steps, self.helpers + 1);
                match cover.solve_any(&in_one_order(puzzle, absent)) {
                    Err(SolveError::NoSolution) => return None,
                    found => known.grids.extend(found),
                }
            }
        }
        Some(known)
    }
}

/// Another solution of `puzzle`, made by swapping two values of `grid` in some cells that are not given.
/// The smallest example is a rectangle that holds 1 2 in one row and 2 1 in another.
fn with_swap(grid: &Puzzle, puzzle: &Puzzle) -> Option<Puzzle> {
    let (shape, values) = (grid.shape(), grid.values());
    let swap = |start: usize, other: u8| {
        // If one of the two values changes in a house, so must the other.
        let (mut swapped, mut pending) = (values.to_vec(), alloc::vec![(start, other)]);
        while let Some((cell, value)) = pending.pop() {
            if puzzle.values()[cell] != 0 {
                return None;
            } else if core::mem::replace(&mut swapped[cell], value) != value {
                let peers = shape.houses_at(cell).flat_map(|house| shape.house(house));
                let holders = peers.filter(|&&peer| values[usize::from(peer)] == value);
                pending.extend(holders.map(|&peer| (peer.into(), values[cell])));
            }
        }
        Some(Puzzle::bare(shape.clone(), swapped))
    };
    (0..values.len()).find_map(|cell| (1..values[cell]).find_map(|other| swap(cell, other)))
}

/// `puzzle`, with marks that still allow the `absent` values to ascend along its fullest house, and
/// rule out most other orders: each must leave room for those before it and after it.
fn in_one_order(puzzle: &Puzzle, absent: ValueSet) -> Puzzle {
    let (shape, values) = (puzzle.shape(), puzzle.values());
    let is_blank = |&cell: &usize| values[cell] == 0;
    let blanks = |house: &[u16]| Vec::from_iter(house.iter().map(|&it| it.into()).filter(is_blank));
    let blanks = shape.houses().map(blanks).min_by_key(Vec::len);
    let blanks = blanks.expect("every shape has houses");
    let mut marks = alloc::vec![ValueSet::up_to(shape.side()); values.len()];
    for (nth, value) in absent.iter().enumerate() {
        let too_late = &blanks[blanks.len() + 1 + nth - absent.len()..];
        for &cell in blanks[..nth].iter().chain(too_late) {
            marks[cell] -= ValueSet::of(value);
        }
    }
    puzzle.rebuilt(values.to_vec(), Some(marks), Vec::new())
}
