//! KSudoku's saved games. Its cells are numbered down the columns, and a `clique` lists cells whose
//! values differ: a row, a column, a region, a diagonal or any other group.

use alloc::string::String;
use alloc::vec::Vec;

use super::keys::is_among;
use super::notation::{describe, regions};
use super::{Context, ErrorKind};
use crate::sudoku::{Alphabet, Rule};

/// What the `graph` element of a puzzle has said.
#[derive(Default)]
pub(super) struct Graph {
    order: Option<usize>,
    /// The cliques give the regions.
    lacks_boxes: bool,
    cliques: Vec<Vec<usize>>,
}

impl Graph {
    /// Takes an attribute or an element. False if it is none of KSudoku's.
    pub fn take(&mut self, name: &str, value: &str) -> bool {
        match name {
            "order" => self.order = value.parse().ok(),
            "type" => self.lacks_boxes = value == "custom",
            "withblocks" => self.lacks_boxes = value == "0",
            "clique" if self.cliques.len() <= Rule::MAX_RULES => {
                let number = |cell: &str| cell.parse().unwrap_or(usize::MAX);
                (self.cliques).push(value.split_whitespace().map(number).collect());
            }
            _ => return is_among("graph sudokugroups", name),
        }
        true
    }

    /// The cells of `values` in reading order, and the shape and rules of this graph in `context`.
    /// In `values`, `b` is 1 and `_` is a blank.
    pub fn puzzle(self, values: &str, context: &mut Context) -> String {
        let side = values.len().isqrt();
        if side * side != values.len() || self.order.is_some_and(|order| order != side) {
            let cause = "its \"graph\" is not one square grid";
            context.refuse(ErrorKind::Malformed, cause);
            return values.into();
        }
        let (mut map, mut diagonals) = (alloc::vec![None; values.len()], [false; 2]);
        let (mut cages, mut lines) = (Vec::new(), Vec::new());
        for (number, clique) in self.cliques.iter().enumerate() {
            let place = |cell: &usize| (cell % side.max(1), cell / side.max(1));
            let cells = Vec::from_iter(clique.iter().map(place));
            let is_house =
                cells.len() == side.max(1) && clique.iter().all(|&cell| cell < map.len());
            let all = |test: &dyn Fn(usize, usize) -> bool| {
                is_house && cells.iter().all(|&(row, column)| test(row, column))
            };
            if all(&|row, _| row == cells[0].0) || all(&|_, column| column == cells[0].1) {
                lines.push((number, cells));
            } else if all(&|row, column| row == column) {
                diagonals[0] = true;
            } else if all(&|row, column| row + column + 1 == side) {
                diagonals[1] = true;
            } else if self.lacks_boxes && all(&|row, column| map[row * side + column].is_none()) {
                (cells.iter()).for_each(|(row, column)| map[row * side + column] = Some(number));
            } else {
                cages.push(Rule::Cage { cells, sum: None });
            }
        }
        // Every shape has its rows and columns, but one of them may be a region too.
        for (number, cells) in lines {
            let places = cells.iter().map(|(row, column)| row * side + column);
            if places.clone().all(|at| map[at].is_none()) {
                places.for_each(|at| map[at] = Some(number));
            }
        }
        match regions(side, self.lacks_boxes.then_some(&map)) {
            Ok(shape) => describe(context, shape, diagonals, Ok(cages)),
            Err(it) => context.refuse(it.kind(), format_args!("in a clique, {}", it.cause())),
        }
        let symbol = |cell: usize| match values.as_bytes()[cell % side * side + cell / side] {
            letter @ b'a'..=b'z' => Alphabet::FromOne.symbol(letter - b'a'),
            // A killer has no givens, and a line of strokes alone would be no record.
            b'_' => '.',
            other => other.into(),
        };
        (0..values.len()).map(symbol).collect()
    }
}
