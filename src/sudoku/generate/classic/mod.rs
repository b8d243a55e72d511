//! Classic puzzles, dug side by side so that their searches fill the lanes of the solver.

mod digger;
mod fill;
mod houses;

use alloc::vec::Vec;

use self::digger::Digger;
use super::dig::Dig;
use super::generated::{Attempt, Miss, grid};
use super::request::Request;
use super::symmetry::Symmetry;
use super::wanted::Wanted;
use crate::random::Random;
use crate::sudoku::logic::Board;
use crate::sudoku::{Cell, Digit, Solver};
use crate::{Limits, Stop};

/// Digs a puzzle from each of `streams`, and adds it to `made` if it is wanted, or else a miss.
pub(super) fn make(
    streams: impl Iterator<Item = Random>,
    request: &Request,
    limits: &Limits,
    made: &mut Vec<Attempt>,
) -> Result<(), Stop> {
    let (symmetry, wanted) = (request.symmetry, request.wanted);
    let mut diggers: Vec<_> = streams.map(|random| begin(random, symmetry)).collect();
    if !wanted.is_below_minimal() {
        dig_together(&mut diggers, &mut Solver::new(), limits)?;
    }
    for Digger { mut dig, .. } in diggers {
        if wanted.is_below_minimal() {
            dig_while_rated(&mut dig, wanted);
        }
        let is_wanted = wanted.accepts(&grid(dig.givens()), limits)?;
        made.push(is_wanted.then(|| dig.finish()).ok_or(Miss::Unwanted));
    }
    Ok(())
}

fn begin(mut random: Random, symmetry: Symmetry) -> Digger {
    Digger::new(Dig::new(
        fill::full_grid(&mut random),
        symmetry,
        &mut random,
    ))
}

/// Digs every puzzle until it is minimal, with one search for each in a batch.
fn dig_together(diggers: &mut [Digger], solver: &mut Solver, limits: &Limits) -> Result<(), Stop> {
    let mut unfinished: Vec<_> = diggers.iter_mut().collect();
    let mut doubts = Vec::with_capacity(unfinished.len());
    while !unfinished.is_empty() {
        limits.check()?;
        doubts.clear();
        unfinished.retain_mut(|digger| {
            let Some(cell) = digger.next_doubt() else {
                return false;
            };
            let digit = Digit::from_index(digger.digit(cell));
            doubts.push((grid(digger.dig.givens()), Cell::from_index(cell), digit));
            true
        });
        let answers = solver.solvable_without(&doubts);
        for ((digger, (_, cell, _)), needed) in unfinished.iter_mut().zip(&doubts).zip(answers) {
            if needed {
                digger.restore(cell.index());
            }
        }
    }
    Ok(())
}

/// Digs as long as the steps that are `wanted` solve the puzzle, which also proves it unique.
fn dig_while_rated(dig: &mut Dig, wanted: Wanted) {
    let hardest = wanted.last_to_tell_apart();
    while let Some(cell) = dig.blank_next() {
        let board = Board::known_unique(&grid(dig.givens())).ceiling(hardest);
        if board.rate().rating().is_none() {
            dig.restore(cell);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sudoku::Backend;

    /// The quick tests and the batches must give what a plain search of each cell gives.
    #[test]
    fn every_backend_digs_as_a_plain_solver_does() {
        // Enough of them that their searches go through the lanes.
        let diggers = || -> Vec<_> {
            let symmetries = [Symmetry::None, Symmetry::Mirror].into_iter().cycle();
            let begin = |(index, symmetry)| begin(Random::stream(5, index), symmetry);
            (0..400).zip(symmetries).map(begin).collect()
        };
        let (mut plain, mut solver) = (diggers(), Solver::new());
        for Digger { dig, .. } in &mut plain {
            while let Some(cell) = dig.blank_next() {
                if solver.solve(&grid(dig.givens())).is_err() {
                    dig.restore(cell);
                }
            }
        }
        for backend in Backend::available() {
            let (mut diggers, mut solver) = (diggers(), Solver::with_backend(backend).unwrap());
            dig_together(&mut diggers, &mut solver, &Limits::new()).unwrap();
            for (digger, plain) in diggers.iter().zip(&plain) {
                assert_eq!(digger.dig.givens(), plain.dig.givens(), "{backend}");
            }
        }
    }
}
