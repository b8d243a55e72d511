//! The fast path for minimal classic puzzles.
//!
//! Digging one puzzle takes a few dozen searches, each of which depends on the one before. The batch
//! solver is fastest with many independent searches, one in each SIMD lane. So thousands of puzzles
//! are dug at the same time, and each contributes one search to every batch.

mod digger;
mod fill;

use alloc::vec::Vec;

use self::digger::Digger;
use super::generated::{Attempt, Generated};
use super::request::Request;
use crate::random::Random;
use crate::sudoku::{Digit, Solver};
use crate::{Limits, Stop};

/// Makes one attempt from each of `streams`, and appends its result to `made`.
pub(super) fn make(
    streams: impl Iterator<Item = Random>,
    request: &Request,
    limits: &Limits,
    made: &mut Vec<Attempt>,
) -> Result<(), Stop> {
    let orbits = Vec::from_iter(request.symmetry.orbits(9));
    let mut diggers = Vec::from_iter(streams.map(|random| Digger::new(&orbits, random)));
    dig_together(&mut diggers, &mut Solver::new(), limits)?;
    for digger in diggers {
        made.push(match request.wanted.accepts(&digger.givens, limits)? {
            true => Attempt::Hit(Generated {
                puzzle: digger.givens.into(),
                solution: digger.solution.into(),
            }),
            false => Attempt::Miss { cost: 1 },
        });
    }
    Ok(())
}

/// Digs every puzzle until it is minimal.
fn dig_together(diggers: &mut [Digger], solver: &mut Solver, limits: &Limits) -> Result<(), Stop> {
    let mut unfinished: Vec<_> = diggers.iter_mut().collect();
    let mut searches = Vec::with_capacity(unfinished.len());
    while !unfinished.is_empty() {
        limits.check()?;
        searches.clear();
        unfinished.retain_mut(|digger| {
            let Some(cell) = digger.dig_until_search() else {
                return false;
            };
            let digit = Digit::from_index(digger.digit(cell));
            searches.push((digger.givens, cell, digit));
            true
        });
        let answers = solver.solvable_without(&searches);
        for (digger, has_other_solution) in unfinished.iter_mut().zip(answers) {
            if has_other_solution {
                digger.restore_orbit();
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sudoku::Backend;
    use crate::sudoku::generate::Symmetry;

    /// The quick tests and the batches must give what a plain search of each cell gives.
    #[test]
    fn every_backend_digs_as_a_plain_solver_does() {
        let orbits = [Symmetry::None, Symmetry::Mirror].map(|each| Vec::from_iter(each.orbits(9)));
        // There must be enough puzzles for their searches to go through the SIMD lanes.
        let diggers = || -> Vec<_> {
            let begin = |index| Digger::new(&orbits[index as usize % 2], Random::stream(5, index));
            (0..400).map(begin).collect()
        };
        let (mut plain, mut solver) = (diggers(), Solver::new());
        for digger in &mut plain {
            while digger.blank_next().is_some() {
                if solver.solve(&digger.givens).is_err() {
                    digger.restore_orbit();
                }
            }
        }
        for backend in Backend::available() {
            let (mut diggers, mut solver) = (diggers(), Solver::with_backend(backend).unwrap());
            dig_together(&mut diggers, &mut solver, &Limits::new()).unwrap();
            for (digger, plain) in diggers.iter().zip(&plain) {
                assert_eq!(digger.givens, plain.givens, "{backend}");
            }
        }
    }
}
