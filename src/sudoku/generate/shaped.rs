//! Puzzles that are dug one at a time: those of any shape, and those with a target.

use alloc::vec;
use alloc::vec::Vec;

use super::dig::Dig;
use super::error::GenerateError;
use super::generated::{Attempt, Miss, Values, grid, puzzle};
use super::request::Request;
use super::{killer, regions, singles, steer};
use crate::random::Random;
use crate::sudoku::Shape;
use crate::sudoku::complete::Filler;
use crate::sudoku::matrix::{PuzzleSolver, SolvePuzzleError};
use crate::{Limits, Stop};

/// The largest side at which a given is worth a search. Past it the searches have a long tail, and
/// so would the solving of the puzzle.
const LARGEST_MINIMAL: usize = 9;

/// Digs a puzzle from each of `streams`, and adds it to `made`, or a miss if it is not as requested.
pub(super) fn make(
    streams: impl Iterator<Item = Random>,
    request: &Request,
    shape: &Shape,
    limits: &Limits,
    made: &mut Vec<Attempt>,
) -> Result<(), GenerateError> {
    let filler = Filler::new(shape);
    let mut solver = PuzzleSolver::new().limits(limits.clone());
    for mut random in streams {
        let (shape, solution) = match request.has_random_regions {
            true => regions::random(shape, &mut random, limits)?,
            false => (shape.clone(), filler.fill(&mut random, limits)?),
        };
        let (givens, cages) = if request.is_killer {
            killer::make(&shape, &solution, request, &mut random, limits)?.unzip()
        } else if request.has_target() {
            let givens = steer::dig(&shape, &solution, request, &mut random, limits)?;
            (givens, None)
        } else {
            let dig = Dig::new(solution.clone(), request.symmetry, &mut random);
            (Some(dig_out(dig, &shape, &mut solver, limits)?), None)
        };
        made.push(match givens {
            None => Err(Miss::OffTarget),
            Some(givens)
                if shape.is_classic() && !request.wanted.accepts(&grid(&givens), limits)? =>
            {
                Err(Miss::Unwanted)
            }
            Some(givens) => Ok(Values {
                givens,
                solution,
                regions: request.has_random_regions.then_some(shape),
                cages: cages.unwrap_or_default(),
            }),
        });
    }
    Ok(())
}

/// The givens that are left when every redundant one has gone.
fn dig_out(
    mut dig: Dig,
    shape: &Shape,
    solver: &mut PuzzleSolver,
    limits: &Limits,
) -> Result<Vec<u8>, Stop> {
    while let Some(cell) = dig.blank_next() {
        limits.check()?;
        let redundant = singles::reach(shape, dig.givens(), cell)
            || shape.side() <= LARGEST_MINIMAL && is_forced(shape, &dig, cell, solver)?;
        if !redundant {
            dig.restore(cell);
        }
    }
    Ok(dig.finish().givens)
}

/// Whether a search finds no solution with another value in `cell`.
fn is_forced(
    shape: &Shape,
    dig: &Dig,
    cell: usize,
    solver: &mut PuzzleSolver,
) -> Result<bool, Stop> {
    let mut marks = vec![(1 << shape.side()) - 1; dig.givens().len()];
    marks[cell] ^= 1 << (dig.solution()[cell] - 1);
    let other = puzzle(shape, dig.givens().to_vec()).with_marks(marks);
    match solver.solve_any(&other.expect("the marks were made for the shape")) {
        Err(SolvePuzzleError::Stopped(stop)) => Err(stop),
        found => Ok(found == Err(SolvePuzzleError::NoSolution)),
    }
}
