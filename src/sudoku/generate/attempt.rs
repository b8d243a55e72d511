//! One attempt at a puzzle of any shape: fill a grid, then dig it or cut it into cages.

use alloc::vec::Vec;

use super::error::GenerateError;
use super::generated::{Attempt, Generated, grid, puzzle};
use super::request::Request;
use super::{dig, killer, regions};
use crate::Limits;
use crate::random::Random;
use crate::sudoku::Shape;
use crate::sudoku::complete::Filler;

/// Makes one attempt from each of `streams`, and appends its result to `made`.
pub(super) fn make(
    streams: impl Iterator<Item = Random>,
    request: &Request,
    shape: &Shape,
    limits: &Limits,
    made: &mut Vec<Attempt>,
) -> Result<(), GenerateError> {
    let filler = Filler::new(shape);
    // The work for each orbit grows with the cube of the side, but hardly shrinks below 9x9.
    let orbits = request.symmetry.orbits(shape.side()).count();
    let cost = (orbits * shape.side().max(9).pow(3) / 1000).min(1000) as u64;
    for mut random in streams {
        let (shape, solution) = match request.has_random_regions {
            true => regions::random(shape, &mut random, limits)?,
            false => (shape.clone(), filler.fill(&mut random, limits)?),
        };
        let found = match request.is_killer {
            true => killer::make(&shape, &solution, request, &mut random, limits)?,
            false => dig::dig(&shape, &solution, request, &mut random, limits)?
                .map(|givens| puzzle(&shape, givens)),
        };
        made.push(match found {
            // An attempt that finds nothing has gone through all its rounds.
            None => Attempt::Miss { cost: 100 * cost },
            Some(found)
                if shape.is_classic()
                    && !request.wanted.accepts(&grid(found.values()), limits)? =>
            {
                Attempt::Miss { cost }
            }
            Some(found) => Attempt::Hit(Generated {
                puzzle: found,
                solution: puzzle(&shape, solution),
            }),
        });
    }
    Ok(())
}
