//! Attempts at a puzzle. Each fills a grid at random, and then either removes givens from it (which
//! is called digging) or cuts it into cages.

use alloc::vec::Vec;
use core::ops::Range;

use super::dig::Digger;
use super::error::GenerateError::{self, NoGridFound};
use super::generator::Generator;
use super::{classic, fill, killer, regions};
use crate::sudoku::{Puzzle, Shape};
use crate::{Progress, Stop};

/// A puzzle and its one solution, as [`Grid`](crate::sudoku::Grid)s or as [`Puzzle`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Generated<T> {
    /// The givens.
    pub puzzle: T,
    /// The full grid.
    pub solution: T,
}

/// The result of one attempt.
pub(super) enum Attempt {
    /// It made a puzzle of the kind that was asked for.
    Hit(Generated<Puzzle>),
    /// It did not. `cost` estimates the work that was wasted, where digging one minimal classic
    /// puzzle costs 1.
    Miss { cost: u64 },
}

/// Makes the attempts with these `indices`, and appends their results to `made`.
pub(super) fn make(
    request: &Generator,
    shape: &Shape,
    indices: Range<u64>,
    made: &mut Vec<Attempt>,
) -> Result<(), GenerateError> {
    // The user's step budget counts attempts, and the user's `Progress` counts puzzles. So the
    // searches within an attempt get no step limit, and a `Progress` that nobody reads.
    let limits = &(request.limits.clone().steps(u64::MAX)).progress(&Progress::new());
    let request = &request.clone().limits(limits.clone());
    let judge = |puzzle: Puzzle, solution, cost| match puzzle.to_grid() {
        Some(grid) if !request.wanted.accepts(&grid, limits)? => Ok(Attempt::Miss { cost }),
        _ => Ok::<_, Stop>(Attempt::Hit(Generated { puzzle, solution })),
    };
    let streams = indices.map(|index| request.random(index));
    if request.is_minimal_classic(shape) {
        for [puzzle, solution] in classic::make(request, streams.collect())? {
            made.push(judge(puzzle.into(), solution.into(), 1)?);
        }
        return Ok(());
    }
    // Estimate the cost of one round of digging, which tries each orbit of cells once. The work for
    // an orbit grows with the cube of the side, but is hardly less on grids smaller than 9x9.
    let orbits = request.symmetry.orbits(shape.side()).count();
    let cost = (orbits * shape.side().max(9).pow(3) / 1000).min(1000) as u64;
    for mut random in streams {
        let solution = match request.has_random_regions {
            true => regions::grid(request, shape, &mut random)?.ok_or(NoGridFound)?,
            false => fill::grid(shape, &mut random, limits)?,
        };
        let found = match request.is_killer {
            true => killer::make(request, &solution, &mut random)?,
            false => Digger::new(request, &solution, &mut random).dig(&mut random)?,
        };
        // An attempt that finds nothing has usually gone through all its rounds, so it costs far
        // more than one whose puzzle merely has the wrong rating.
        let miss = Ok(Attempt::Miss { cost: 100 * cost });
        made.push(found.map_or(miss, |puzzle| judge(puzzle, solution, cost))?);
    }
    Ok(())
}
