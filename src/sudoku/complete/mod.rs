//! A random full grid of any shape, or the news that there is none.

mod leftovers;
mod repair;

use alloc::vec::Vec;

use self::repair::Repair;
use crate::random::Random;
use crate::sudoku::matrix::PuzzleSolver;
use crate::sudoku::{Puzzle, Shape, SolveError};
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
        let repair = Repair(match shape.is_windoku() {
            true => shape.with_implied(&hidden_windows(shape.side())),
            false => shape.clone(),
        });
        Self { shape, repair }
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

/// The cells of each house that Windoku implies in turn. The
/// cells between the windows fall into groups that must also
/// hold each value once. Knowing them makes a large grid ten times easier to fill.
fn hidden_windows(side: usize) -> Vec<u16> {
    let width = side.isqrt();
    // The lines that cross no window make group 0, and each run of the others makes one more.
    let group = move |line: usize| match line % (width + 1) {
        0 => 0,
        _ => 1 + line / (width + 1),
    };
    let pairs = (0..width).flat_map(move |rows| (0..width).map(move |columns| (rows, columns)));
    let hidden = pairs.filter(|&(rows, columns)| rows == 0 || columns == 0);
    let cells = |pair| {
        (0..side * side).filter(move |cell| (group(cell / side), group(cell % side)) == pair)
    };
    hidden.flat_map(cells).map(|cell| cell as u16).collect()
}

/// An exhaustive search from a random first row. It suits shapes with so few grids that local
/// search misses them, and can prove that there is none.
fn search(shape: &Shape, random: &mut Random, limits: &Limits) -> Result<Vec<u8>, Unfilled> {
    let cells = shape.side().pow(2);
    let mut values: Vec<u8> = (1..=shape.side() as u8).collect();
    random.shuffle(&mut values);
    values.resize(cells, 0);
    let mut solver = PuzzleSolver::new(limits.clone().steps(EFFORT / cells as u64));
    match solver.solve_any(&Puzzle::bare(shape.clone(), values)) {
        Ok(grid) => Ok(grid.values().to_vec()),
        Err(SolveError::Stopped(Stop::Steps)) => Err(Unfilled::NoGridFound),
        Err(SolveError::Stopped(stop)) => Err(stop.into()),
        Err(_) => Err(Unfilled::NoGrid),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exhaustive_search_fills_a_grid_or_proves_that_there_is_none() {
        let search = |shape: &Shape| search(shape, &mut Random::new(1), &Limits::new());
        let shape = Shape::with_side(4).unwrap().diagonal();
        let grid = Puzzle::new(shape.clone(), search(&shape).unwrap()).unwrap();
        assert!(grid.check().is_ok() && !grid.values().contains(&0));
        let impossible = "jigsaw:1112222133334444".parse().unwrap();
        assert!(matches!(search(&impossible), Err(Unfilled::NoGrid)));
    }
}
