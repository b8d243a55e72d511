//! Sudoku of any shape as an exact-cover problem.
//!
//! The items are [`Constraint`]s: each cell needs a value, and each house needs each value. The
//! options are [`Placement`]s. [`build`] makes the problem, for the questions that
//! [`cover`](crate::cover) answers. To get solved puzzles back, use an
//! [`AutoSolver`](super::AutoSolver), whose `engine` sends every puzzle this way.

mod rules;
mod solver;
mod windows;

use alloc::vec::Vec;

pub(crate) use self::solver::PuzzleSolver;
pub(crate) use self::windows::with_hidden_windows;
#[doc(no_inline)]
pub use super::Placement;
use super::{Puzzle, PuzzleError, Repeat, Shape, ValueSet};
use crate::cover::{Entry, Item, ItemId, Problem};

/// What a solved grid must satisfy: an item of the matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Constraint {
    /// A value in a cell.
    Cell {
        /// Its row, from 0.
        row: u8,
        /// Its column, from 0.
        column: u8,
    },
    /// A place for a value in a house.
    House {
        /// Houses are numbered from 0: the rows, the columns, the regions, then any others.
        house: u8,
        /// The value, from 1.
        value: u8,
    },
    /// Something that a puzzle's [rules](Puzzle::rules) ask. It may be a secondary item.
    Rule {
        /// Its place among all the items, from 0.
        number: u32,
    },
}

/// The exact-cover problem whose solutions fill the blanks of `puzzle`.
///
/// It has only the constraints that the givens leave unmet, and the placements that they and the
/// pencil marks leave open. If the puzzle has [rules](Puzzle::rules), the givens are placements too,
/// and a solution also holds options that place nothing: [`Placement::NONE`].
///
/// ```
/// use quadrille::sudoku::{Grid, matrix};
///
/// let problem = matrix::build(&Grid::EMPTY.into())?;
/// assert_eq!((problem.items().len(), problem.options().len()), (324, 729));
/// assert_eq!(problem.first_solution().unwrap().len(), 81);
/// # Ok::<(), quadrille::sudoku::PuzzleError>(())
/// ```
///
/// # Errors
///
/// If two givens clash.
pub fn build(puzzle: &Puzzle) -> Result<Problem<Constraint, Placement>, PuzzleError> {
    let mut builder = MatrixBuilder::default();
    builder.load(puzzle, puzzle.shape())?;
    Ok(builder.problem)
}

/// Builds one problem after another, all in the same memory.
#[derive(Clone, Debug)]
struct MatrixBuilder {
    /// For each house, the values that it lacks.
    lacking: Vec<ValueSet>,
    /// For each house and each value that it lacks, the item that stands for them.
    item_for: Vec<[u16; 32]>,
    problem: Problem<Constraint, Placement>,
}

impl Default for MatrixBuilder {
    fn default() -> Self {
        Self {
            lacking: Vec::new(),
            item_for: Vec::new(),
            problem: Problem::empty(),
        }
    }
}

impl MatrixBuilder {
    /// Builds the problem for `puzzle`, unless its givens clash. `shape` is its own, perhaps with
    /// further houses that those of the puzzle imply.
    fn load(&mut self, puzzle: &Puzzle, shape: &Shape) -> Result<(), Repeat> {
        if !puzzle.rules().is_empty() {
            puzzle.check_houses()?;
            rules::encode(puzzle, &mut self.problem);
            return Ok(());
        }
        let values = puzzle.values();
        let all = ValueSet::up_to(shape.side());
        self.lacking.clear();
        self.lacking.reserve(shape.houses().len());
        for house in shape.houses() {
            let (mut given, mut twice) = (ValueSet::EMPTY, ValueSet::EMPTY);
            for &cell in house {
                let value = ValueSet::of(values[usize::from(cell)]);
                twice |= given & value;
                given |= value;
            }
            if !twice.is_empty() {
                puzzle.check_houses()?;
                // The house is only an implied one. Leaving its blanks no value says that there is no solution.
                given = all;
            }
            self.lacking.push(all - given);
        }
        self.item_for.resize(self.lacking.len(), [0; 32]);
        self.problem.matrix.clear();
        self.add_items(values, shape.side());
        self.add_options(puzzle, shape);
        Ok(())
    }

    /// The blank cells, then the values that each house lacks.
    fn add_items(&mut self, values: &[u8], side: usize) {
        let Problem { matrix, items, .. } = &mut self.problem;
        items.clear();
        items.reserve(values.len() + self.lacking.len() * side);
        for (row, values) in (0..).zip(values.chunks_exact(side)) {
            let blanks = (0..).zip(values).filter(|&(_, &value)| value == 0);
            items.extend(blanks.map(|(column, _)| Constraint::Cell { row, column }));
        }
        for ((house, &lacking), item_for) in (0..).zip(&self.lacking).zip(&mut self.item_for) {
            for value in lacking.iter() {
                item_for[usize::from(value)] = items.len() as u16;
                items.push(Constraint::House { house, value });
            }
        }
        matrix.items.resize(items.len(), Item::ONCE);
    }

    /// Each value that a blank's houses all lack.
    fn add_options(&mut self, puzzle: &Puzzle, shape: &Shape) {
        let (side, matrix) = (shape.side(), &mut self.problem.matrix);
        let options = &mut self.problem.options;
        options.clear();
        // A proper puzzle has about one option for each item, and growing the lists is slow for a small one.
        options.reserve(matrix.items.len());
        matrix.entries.reserve(4 * matrix.items.len());
        for (blank, &item) in (0..).zip(&self.problem.items) {
            let Constraint::Cell { row, column } = item else {
                break;
            };
            let cell = usize::from(row) * side + usize::from(column);
            let houses = shape.houses_at(cell);
            let open = houses.clone().fold(puzzle.allowed(cell), |open, house| {
                open & self.lacking[house]
            });
            for value in open.iter() {
                let entry = |house: usize| {
                    Entry::plain(ItemId(self.item_for[house][usize::from(value)].into()))
                };
                matrix.entries.push(Entry::plain(ItemId(blank)));
                matrix.entries.extend(houses.clone().map(entry));
                matrix.end_option();
                options.push(Placement { row, column, value });
            }
        }
    }
}
