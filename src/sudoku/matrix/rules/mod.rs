//! The matrix of a puzzle that has rules: that of its shape, with more items and more options.
//!
//! A rule adds nothing to the engine. It speaks of [`Variable`]s, sets of options of which every
//! solution has one, and an [`Encoder`] turns what it says into items. The values in the cells fix
//! each added option, so the matrix has as many solutions as the puzzle.

mod automaton;
mod cage;
mod derived;
mod encoder;
mod group;
mod little_killers;
mod pairs;
mod sum;

use alloc::vec::Vec;

use self::encoder::{Encoder, Variable, renumber};
use super::{Constraint, Placement};
use crate::cover::{Item, Problem};
use crate::sudoku::Puzzle;
use crate::sudoku::model::rules::{Demand, Meaning};

/// Makes `problem` that of `puzzle`.
pub(super) fn encode(puzzle: &Puzzle, problem: &mut Problem<Constraint, Placement>) {
    let Meaning { pairs, demands, .. } = puzzle.meaning();
    let demands = || demands.iter().map(|(_, demand)| demand);

    // First the values that something plainly rules out. The fewer are left, the smaller the matrix.
    let (mut open, mut cages, mut automata) = (puzzle.open_values(), Vec::new(), Vec::new());
    (open.iter_mut().enumerate()).for_each(|(cell, open)| *open &= puzzle.allowed(cell));
    for demand in demands() {
        if let Demand::Cage(cage) = demand {
            cage::narrow(&mut open, cage);
            cages.push(cage.clone());
        } else if let Demand::Accepted(it) = demand {
            let layers = it.unroll(&|cell| open[cell]);
            automaton::narrow(&mut open, &it.cells, &layers);
            automata.push((&it.cells, layers));
        }
    }
    pairs::narrow(&mut open, &pairs);

    let mut encoder = Encoder::new(puzzle.shape(), open);
    for demand in demands() {
        match demand {
            Demand::Cage(cage) => cage::add(&mut encoder, cage),
            Demand::Distinct(cells) => cage::add_without_sum(&mut encoder, cells),
            Demand::Sets { cells, sets } => {
                let values = group::values(&encoder.open, cells);
                let sets = sets.iter().copied().filter(|&set| set & values == set);
                // These sets overlap far more than those of a cage, so branching on them settles little.
                group::add(&mut encoder, cells, sets.collect(), Item::ONCE);
            }
            Demand::Accepted(_) | Demand::Sum(_) => {}
        }
    }
    pairs::add(&mut encoder, &pairs);
    // Sums come after all that keeps cells apart, so that their groups are as large as can be.
    let mut totals = Vec::new();
    for demand in demands() {
        match demand {
            Demand::Sum(sum) if sum.minus.is_empty() => totals.push(sum.clone()),
            Demand::Sum(sum) => sum.add(&mut encoder),
            _ => {}
        }
    }
    little_killers::add(&mut encoder, puzzle.shape(), totals);
    for (cells, layers) in &automata {
        automaton::add(&mut encoder, cells, layers);
    }
    derived::add(&mut encoder, puzzle.shape(), &cages);
    group::share_houses(&mut encoder, puzzle.shape());
    encoder.finish(problem);
}
