//! Fills a grid by local search.
//!
//! The grid never holds a clash. A *need* is a blank cell, or a value that a house lacks. Each move
//! picks a random need, and meets it with the placement that evicts the fewest others. Evicting one
//! loses no ground, and is always allowed. Evicting more is allowed now and then, to leave a dead end.
//!
//! The generator's grids come from here, so any change to the moves changes the puzzles of a seed.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use crate::random::Random;
use crate::sudoku::{Puzzle, Shape};
use crate::{Limits, Stop};

/// Each eviction past the first makes a move this many times less likely.
const RELUCTANCE: usize = 24;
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
        for now in 0..(8 * side.pow(3) as u64) << round {
            if state.unmet.is_empty() {
                return Ok(Some(Puzzle::bare(puzzle.shape().clone(), values)));
            } else if now % STRIDE == 0 {
                limits.check()?;
            }
            best.clear();
            let need = state.unmet[random.below(state.unmet.len())];
            for option @ (cell, value) in placements(shape, need) {
                if barred[cell * side + value] <= now {
                    best.push((state.evictions(shape, option), option));
                }
            }
            let fewest = best.iter().map(|&(evictions, _)| evictions).min();
            if fewest.is_none_or(|fewest| (1..fewest).any(|_| random.below(RELUCTANCE) != 0)) {
                continue;
            }
            best.retain(|&(evictions, _)| Some(evictions) == fewest);
            let (_, (cell, value)) = best[random.below(best.len())];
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

/// `shape` with the houses that Windoku implies. The cells between the windows fall into groups that
/// must also hold each value once, and knowing them makes a large grid ten times easier to fill.
fn with_hidden_windows(shape: &Shape) -> Shape {
    if !shape.is_windoku() {
        return shape.clone();
    }
    let (side, period) = (shape.side() as u16, shape.side().isqrt() as u16 + 1);
    // The lines that cross no window make group 0, and each run of the others makes one more.
    let group = |line: u16| (line % period).min(1) * (1 + line / period);
    let groups = |&cell: &u16| [cell / side, cell % side].map(group);
    let mut cells = Vec::from_iter((0..side * side).filter(|cell| groups(cell).contains(&0)));
    cells.sort_by_key(groups);
    shape.with_implied(&cells)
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

    /// The number of cells that `placement` would evict.
    #[inline]
    fn evictions(&self, shape: &Shape, (cell, value): Placement) -> usize {
        let (side, houses) = (shape.side(), shape.houses_of());
        let mut count = usize::from(self.met_by[cell].is_some());
        for house in shape.houses_at(cell) {
            // A cell that shares several houses with this one counts only in the first.
            let other = self.met_by[(side + house) * side + value];
            let shared = other.map_or(0, |other| houses[cell] & houses[usize::from(other)]);
            count += usize::from(shared.trailing_zeros() as usize == house);
        }
        count
    }
}
