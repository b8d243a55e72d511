//! Short cuts to the first solutions of a puzzle with few givens, on which a plain search can stall.
//!
//! Values that are given nowhere are *interchangeable*: swapping two turns one solution into another.
//! So one solution stands for as many as those values have orders. And a plain search that finds none
//! repeats its proof for every order, which is 362,880 times on a blank 9x9 jigsaw.
//!
//! A large grid with few givens is also given to a local search, which takes turns with exact cover.
//!
//! A listing begins with the solutions that are known in these ways. Exact cover then lists all the
//! solutions, and the known ones are skipped.

use alloc::vec::Vec;

use super::{AutoSolver, interchangeable, is_plain};
use crate::Stop;
use crate::random::Random;
use crate::sudoku::complete::{has_no_grid, local_search, moves_in_round};
use crate::sudoku::{Puzzle, Repeat, ValueSet};

/// On a smaller side, backtracking completes a few givens sooner than local search.
const LARGE: usize = 16;
/// A large puzzle with at most one given in this many cells may well have many solutions, which local search
/// finds sooner. It may also be a proper puzzle, so exact cover goes first, and has half of the time.
const SPARSE: usize = 3;
/// With at most one given in this many cells, it is nearly sure to have many. Local search then goes first,
/// and exact cover has short turns, which notice givens that contradict each other.
const NEARLY_BLANK: usize = 5;
/// The rounds of local search, after which exact cover goes on alone.
const ROUNDS: u32 = 6;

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
    /// Begins the exact-cover search of `puzzle`, whose givens must not clash. Returns the solutions that
    /// short cuts find, which include any that the search has passed, or `None` if they prove that there
    /// is none. A limit that is reached is left for the search to report when it goes on.
    pub(super) fn begin_search(&mut self, puzzle: &Puzzle) -> Result<Option<Known>, Repeat> {
        let (side, givens) = (puzzle.shape().side(), puzzle.given_count());
        let absent = interchangeable(puzzle);
        let mut known = Known {
            absent,
            ..Known::default()
        };
        let is_sparse = givens == 0 || side >= LARGE && givens * SPARSE <= side * side;
        // Local search counts no steps, so it is not used under a step budget.
        let is_local = is_sparse && self.limits.step_budget() == u64::MAX;
        let applies = is_plain(puzzle, self.engine) && (is_local || absent.len() > 1);
        if !applies || self.limits.check().is_err() {
            self.cover().load(puzzle)?;
            return Ok(Some(known));
        }
        if has_no_grid(puzzle.shape()) {
            return Ok(None);
        }
        self.cover().load(&in_one_order(puzzle, absent))?;
        let rounds = if is_local { ROUNDS } else { 0 };
        if self.take_turns(puzzle, rounds, &mut known) == Ok(false) {
            return Ok(None);
        }
        if absent.len() > 1 {
            // That search left out most orders of the absent values, so the listing needs another.
            self.cover().load(puzzle)?;
        }
        Ok(Some(known))
    }

    /// Lets the exact-cover search take turns with so many `rounds` of local search, and adds what they
    /// find to `known`. Says whether `puzzle` has a solution.
    fn take_turns(
        &mut self,
        puzzle: &Puzzle,
        rounds: u32,
        known: &mut Known,
    ) -> Result<bool, Stop> {
        let side = puzzle.shape().side();
        let is_nearly_blank = puzzle.given_count() * NEARLY_BLANK <= side * side;
        let random = &mut Random::new(0);
        for round in 0..rounds {
            let moves = moves_in_round(side, round);
            // A step of exact cover takes about as long as two moves of local search.
            let steps = match (is_nearly_blank, round) {
                (true, 0) => 0,
                (true, _) => moves / 16,
                (false, _) => moves / 2,
            };
            match self.cover_turn(puzzle, steps, known) {
                Err(Stop::Steps) => {}
                verdict => return verdict,
            }
            if let Some(grid) = local_search(puzzle, round..round + 1, random, &self.limits)?
                && !known.contains(&grid)
            {
                // A swap gives a second solution far sooner than another search does.
                let second = (known.absent.len() < 2).then(|| with_swap(&grid, puzzle));
                known.grids.push(grid);
                known.grids.extend(second.flatten());
            }
            if known.count() > 1 {
                break;
            }
        }
        Ok(known.count() > 0 || self.cover_turn(puzzle, u64::MAX, known)?)
    }

    /// Gives the exact-cover search up to `steps` more steps to find its first solution, and adds that to
    /// `known`. Says whether there is one.
    fn cover_turn(&mut self, puzzle: &Puzzle, steps: u64, known: &mut Known) -> Result<bool, Stop> {
        let cover = self.cover.as_mut().expect("the search has begun");
        let mut grid = puzzle.givens_alone();
        let steps = steps.min(self.limits.step_budget());
        let turn_limits = self.limits.clone().steps(steps);
        cover.driver.meter.set_limits(turn_limits);
        let is_found = cover.next_solution(&mut grid);
        cover.driver.meter.set_limits(self.limits.clone());
        if is_found == Ok(true) && !known.contains(&grid) {
            known.grids.push(grid);
        }
        is_found
    }
}

/// Another solution of `puzzle`, made by swapping two values of `grid` in some cells that are not given.
/// The smallest example is a rectangle that holds 1 2 in one row and 2 1 in another.
fn with_swap(grid: &Puzzle, puzzle: &Puzzle) -> Option<Puzzle> {
    let (shape, values) = (grid.shape(), grid.values());
    let swap = |start: usize, other: u8| {
        // If one of the two values changes in a house, so must the other.
        let (mut swapped, mut pending) = (values.to_vec(), vec![(start, other)]);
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
    let mut marks = vec![ValueSet::up_to(shape.side()); values.len()];
    for (nth, value) in absent.iter().enumerate() {
        let too_late = &blanks[blanks.len() + 1 + nth - absent.len()..];
        for &cell in blanks[..nth].iter().chain(too_late) {
            marks[cell] -= ValueSet::of(value);
        }
    }
    puzzle.rebuilt(values.to_vec(), Some(marks), Vec::new())
}
