//! A random full grid of any shape, or the news that there is none.

mod leftovers;
mod repair;

use alloc::vec::Vec;

use self::repair::Repair;
use crate::random::Random;
use crate::sudoku::matrix::{PuzzleSolver, SolvePuzzleError};
use crate::sudoku::{Puzzle, Shape};
use crate::{Limits, Stop};

/// How often local search starts afresh, each time with twice the moves.
const ROUNDS: u32 = 6;
/// The steps of exhaustive search when local search has failed, times the cells, as a step of a
/// larger grid costs more.
const EFFORT: u64 = 1_500_000_000;

/// Why no grid was filled.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Unfilled {
    /// The houses of the shape contradict each other.
    NoGrid,
    /// The search neither filled a grid nor proved that there is none.
    NoGridFound,
    Stopped(Stop),
}

impl From<Stop> for Unfilled {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

fn puzzle(shape: &Shape, values: Vec<u8>) -> Puzzle {
    Puzzle::new(shape.clone(), values).expect("the values were made for the shape")
}

/// A full grid of `shape` with the `givens`, 0 for a blank, and the same one each time. With any
/// given there is only a short local search, whose failure proves nothing.
pub(crate) fn any_grid(shape: &Shape, givens: &[u8], limits: &Limits) -> Result<Vec<u8>, Unfilled> {
    let (filler, random) = (Filler::new(shape), &mut Random::new(0));
    if givens.iter().all(|&value| value == 0) {
        return filler.fill(random, limits);
    }
    let grid = filler
        .repair
        .run(givens, 4 * filler.moves(), random, limits)?;
    grid.ok_or(Unfilled::NoGridFound)
}

/// Whether a quick argument shows that `shape` has no full grid.
pub(crate) fn has_no_grid(shape: &Shape) -> bool {
    shape.boxes().is_none() && leftovers::contradict(shape)
}

pub(super) struct Filler<'a> {
    shape: &'a Shape,
    repair: Repair,
}

impl<'a> Filler<'a> {
    pub fn new(shape: &'a Shape) -> Self {
        let houses = shape.houses().map(<[u16]>::to_vec);
        let houses = houses.chain(hidden_windows(shape)).collect();
        Self {
            shape,
            repair: Repair::new(shape.side(), houses),
        }
    }

    pub fn fill(&self, random: &mut Random, limits: &Limits) -> Result<Vec<u8>, Unfilled> {
        for round in 0..ROUNDS {
            if let Some(grid) = self
                .repair
                .run(&[], self.moves() << round, random, limits)?
            {
                return Ok(grid);
            }
            if round == 0 && leftovers::contradict(self.shape) {
                return Err(Unfilled::NoGrid);
            }
        }
        search(self.shape, random, limits)
    }

    /// A grid, if one round of local search from `seed` finds it.
    pub fn try_briefly(&self, seed: u64, limits: &Limits) -> Result<Option<Vec<u8>>, Stop> {
        let random = &mut Random::new(seed);
        match leftovers::contradict(self.shape) {
            true => Ok(None),
            false => self.repair.run(&[], self.moves(), random, limits),
        }
    }

    fn moves(&self) -> u64 {
        8 * (self.shape.side() as u64).pow(3)
    }
}

/// The houses that Windoku implies: the cells between the windows fall into groups that must also
/// hold each value once. Knowing them makes a large grid ten times easier to fill.
fn hidden_windows(shape: &Shape) -> impl Iterator<Item = Vec<u16>> {
    let (side, width) = (shape.side(), shape.side().isqrt());
    // The lines that cross no window make group 0, and each run of the others makes one more.
    let group = move |line: usize| match line % (width + 1) {
        0 => 0,
        _ => 1 + line / (width + 1),
    };
    let width = if shape.is_windoku() { width } else { 0 };
    let pairs = (0..width).flat_map(move |rows| (0..width).map(move |columns| (rows, columns)));
    let hidden = pairs.filter(|&(rows, columns)| rows == 0 || columns == 0);
    hidden.map(move |pair| {
        let cells =
            (0..side * side).filter(|cell| (group(cell / side), group(cell % side)) == pair);
        cells.map(|cell| cell as u16).collect()
    })
}

/// Completes a random first row by exhaustive search. This suits shapes that have very few grids,
/// and can prove that a shape has none, because relabelling turns any first row into any other.
fn search(shape: &Shape, random: &mut Random, limits: &Limits) -> Result<Vec<u8>, Unfilled> {
    let side = shape.side();
    let mut values = Vec::from_iter(1..=side as u8);
    random.shuffle(&mut values);
    values.resize(side * side, 0);
    let limits = limits.clone().steps(EFFORT / (side * side) as u64);
    match (PuzzleSolver::new().limits(limits)).solve_any(&puzzle(shape, values)) {
        Ok(grid) => Ok(grid.values().to_vec()),
        Err(SolvePuzzleError::Stopped(Stop::Steps)) => Err(Unfilled::NoGridFound),
        Err(SolvePuzzleError::Stopped(stop)) => Err(stop.into()),
        Err(_) => Err(Unfilled::NoGrid),
    }
}
