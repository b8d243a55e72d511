//! Fills a grid by local search.
//!
//! The grid never holds a clash. A *need* is a blank cell, or a value that a house lacks. Each move
//! picks a random need, and meets it with the placement that loses the least ground by evicting others.
//! A move that loses none is always made. One that does is made now and then, to leave a dead end.
//!
//! Givens make dead ends far more common, so a grid with givens is searched more boldly than a blank one:
//!
//! | | blank | with givens |
//! |---|---|---|
//! | ground is measured in | filled cells | needs met, so a cell on a diagonal is worth more |
//! | the chance of a move, for each unit that it loses | 1 in 24 | 2 in 3 |
//! | of equally good placements, it takes | any | the one that was evicted longest ago |
//!
//! The generator's grids come from here, so any change to the moves on a blank grid changes the puzzles of a seed.

use alloc::vec::Vec;
use core::ops::Range;

use crate::random::Random;
use crate::sudoku::matrix::with_hidden_windows;
use crate::sudoku::{Puzzle, Shape};
use crate::{Limits, Stop};

/// The moves between two checks of the limits.
const STRIDE: u64 = 4096;

/// A cell, and a value from 0.
type Placement = (usize, usize);

/// A full grid with the shape and the givens of `puzzle`, which must not clash. The search starts
/// afresh in each of `rounds`, with twice the moves of the round before. If it fails, that proves nothing.
pub(crate) fn local_search(
    puzzle: &Puzzle,
    rounds: Range<u32>,
    random: &mut Random,
    limits: &Limits,
) -> Result<Option<Puzzle>, Stop> {
    let (shape, side) = (&with_hidden_windows(puzzle.shape()), puzzle.shape().side());
    let has_givens = puzzle.given_count() > 0;
    // This is the chance of a move, for each unit of ground that it loses.
    let (chances, out_of) = if has_givens { (2, 3) } else { (1, 24) };
    let cells = 0..side * side;
    let needs_of = |cell| 1 + shape.homes(cell).len() as i32;
    let worth = Vec::from_iter(cells.map(|cell| if has_givens { needs_of(cell) } else { 1 }));
    for round in rounds {
        let mut state = State::new((side + shape.houses().len()) * side);
        let (mut values, mut best) = (puzzle.values().to_vec(), Vec::new());
        // The move until which each placement is barred, so that an eviction is not undone at once.
        let mut barred = vec![0; side.pow(3)];
        for (cell, &given) in values.iter().enumerate().filter(|&(_, &given)| given != 0) {
            for need in needs(shape, (cell, usize::from(given) - 1)) {
                if state.met_by[need].is_some() {
                    return Ok(None);
                }
                state.meet(need, cell);
                // Nothing may ever evict a given.
                placements(shape, need)
                    .for_each(|(at, value)| barred[at * side + value] = u64::MAX);
            }
        }
        for now in 0..moves_in_round(side, round) {
            if state.unmet.is_empty() {
                return Ok(Some(Puzzle::bare(puzzle.shape().clone(), values)));
            } else if now % STRIDE == 0 {
                limits.check()?;
            }
            best.clear();
            let mut lowest = (i32::MAX, 0);
            let need = state.unmet[random.below(state.unmet.len())];
            for option @ (cell, value) in placements(shape, need) {
                let barred_until = barred[cell * side + value];
                if barred_until > now {
                    continue;
                }
                let recency = if has_givens { barred_until } else { 0 };
                let rank = (state.loss(shape, &worth, option), recency);
                if rank < lowest {
                    lowest = rank;
                    best.clear();
                }
                if rank == lowest {
                    best.push(option);
                }
            }
            let (loss, _) = lowest;
            if best.is_empty() || (0..loss).any(|_| random.below(out_of) >= chances) {
                continue;
            }
            let (cell, value) = best[random.below(best.len())];
            for need in needs(shape, (cell, value)) {
                if let Some(other) = state.met_by[need].map(usize::from) {
                    let evicted = usize::from(values[other]) - 1;
                    barred[other * side + evicted] = now + 2 + random.below(3) as u64;
                    needs(shape, (other, evicted)).for_each(|need| state.reopen(need));
                }
                state.meet(need, cell);
            }
            values[cell] = value as u8 + 1;
        }
    }
    Ok(None)
}

/// The most moves that [`local_search`] makes in `round` on a grid of `side`.
pub(crate) fn moves_in_round(side: usize, round: u32) -> u64 {
    (8 * side.pow(3) as u64) << round
}

/// The needs that a placement meets. The cells are numbered first, then the values of each house.
fn needs(shape: &Shape, (cell, value): Placement) -> impl Iterator<Item = usize> {
    let in_house = move |house| (shape.side() + house) * shape.side() + value;
    shape.houses_at(cell).map(in_house).chain([cell])
}

/// The placements that would meet `need`.
fn placements(shape: &Shape, need: usize) -> impl Iterator<Item = Placement> {
    let side = shape.side();
    let house = (need / side).checked_sub(side).map(|at| shape.house(at));
    (0..side).map(move |nth| house.map_or((need, nth), |cells| (cells[nth].into(), need % side)))
}

/// Which needs are met, with the others in a list to pick from.
struct State {
    /// The cell whose value meets each need.
    met_by: Vec<Option<u16>>,
    unmet: Vec<usize>,
    /// The place of each unmet need in that list.
    place: Vec<usize>,
}

impl State {
    fn new(needs: usize) -> Self {
        Self {
            met_by: vec![None; needs],
            unmet: (0..needs).collect(),
            place: (0..needs).collect(),
        }
    }

    fn meet(&mut self, need: usize, cell: usize) {
        self.met_by[need] = Some(cell as u16);
        // The last of the list takes its place.
        self.place[self.unmet[self.unmet.len() - 1]] = self.place[need];
        self.unmet.swap_remove(self.place[need]);
    }

    fn reopen(&mut self, need: usize) {
        (self.met_by[need], self.place[need]) = (None, self.unmet.len());
        self.unmet.push(need);
    }

    /// The `worth` of the cells that a placement would evict, less that of the cell that it fills.
    #[inline]
    fn loss(&self, shape: &Shape, worth: &[i32], (cell, value): Placement) -> i32 {
        let (side, houses) = (shape.side(), shape.houses_of());
        let mut loss = -worth[cell] * i32::from(self.met_by[cell].is_none());
        for house in shape.houses_at(cell) {
            if let Some(other) = self.met_by[(side + house) * side + value].map(usize::from) {
                // A cell that shares several houses with this one counts only in the first.
                let first_shared = (houses[cell] & houses[other]).trailing_zeros() as usize;
                loss += worth[other] * i32::from(first_shared == house);
            }
        }
        loss
    }
}
