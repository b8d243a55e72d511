//! The matrix of a puzzle that has rules: that of its shape, with more items and more options.
//!
//! A rule adds nothing to the engine. It speaks of [`Variable`]s, sets of options of which every
//! solution has one, and an [`Encoder`] turns what it says into items. The values in the cells fix
//! each added option, so the matrix has as many solutions as the puzzle.

mod arrow;
mod cage;
mod derived;
mod encoder;
mod group;
mod pairs;
mod renban;
mod sum;
mod table;

use alloc::vec::Vec;

use self::encoder::{Encoder, Variable};
use super::{Constraint, Placement};
use crate::cover::Problem;
use crate::sudoku::model::rules::Pair;
use crate::sudoku::model::rules::sums::Cage;
use crate::sudoku::{Puzzle, Rule, ValueSet};

/// Makes `problem` that of `puzzle`.
pub(super) fn encode(puzzle: &Puzzle, problem: &mut Problem<Constraint, Placement>) {
    let side = puzzle.shape().side();
    let pairs = puzzle.pairs();
    let cages = Vec::from_iter((puzzle.rules().iter()).filter_map(|rule| Cage::of(rule, side)));
    let mut encoder = Encoder::new(puzzle.shape(), open_values(puzzle, &cages, &pairs));
    for rule in puzzle.rules() {
        let cells: Vec<_> = rule.numbered(side).collect();
        match *rule {
            Rule::Cage { .. } => match Cage::of(rule, side) {
                Some(cage) => cage::add(&mut encoder, &cage),
                None => cage::add_without_sum(&mut encoder, &cells),
            },
            Rule::Arrow { .. } => arrow::add(&mut encoder, &cells),
            Rule::Renban { .. } => renban::add(&mut encoder, &cells),
            Rule::Table { ref allowed, .. } => table::add(&mut encoder, &cells, allowed),
            // The pairs say all that the others ask.
            _ => {}
        }
    }
    pairs::add(&mut encoder, &pairs);
    derived::add(&mut encoder, puzzle.shape(), &cages);
    group::share_houses(&mut encoder, puzzle.shape());
    encoder.finish(problem);
}

/// For each cell, the values that nothing plainly rules out. The fewer, the smaller the matrix.
fn open_values(puzzle: &Puzzle, cages: &[Cage], pairs: &[Pair]) -> Vec<ValueSet> {
    let mut open = puzzle.open_values();
    (open.iter_mut().enumerate()).for_each(|(cell, open)| *open &= puzzle.allowed(cell));
    cages.iter().for_each(|cage| cage::narrow(&mut open, cage));
    pairs::narrow(&mut open, pairs);
    open
}
