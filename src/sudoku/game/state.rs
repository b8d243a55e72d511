//! What a game holds, and what it can tell about the grid.

use alloc::vec::Vec;

use crate::sudoku::{AutoSolver, Puzzle, Rule, SolveError, ValueSet};

/// Some cells, numbered in reading order, each with another state of it.
pub(super) type Change = Vec<(usize, Square)>;

/// A puzzle of any shape, and what a player has done to it.
///
/// A move that changes nothing is not one to undo. Any other ends what could be redone.
///
/// Under the `serde` feature a game is saved whole, with its solution. Loading checks that the parts
/// fit together, and makes no search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "super::saved::Saved"))]
pub struct Game {
    // Saved games hold these fields and those of a square, so their names and meanings stay.
    pub(super) puzzle: Puzzle,
    pub(super) solution: Puzzle,
    /// In reading order.
    pub(super) squares: Vec<Square>,
    /// The moves that can be undone, the latest last.
    pub(super) done: Vec<Change>,
    /// The moves that can be redone, the next one last.
    pub(super) undone: Vec<Change>,
}

/// What is written in a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Square {
    /// The given or the entry, or 0.
    pub(super) value: u8,
    pub(super) marks: ValueSet,
    /// The values that were taken out of the marks. One that was never pencilled in is not among
    /// them, so a player who marks only some candidates has made no mistake.
    pub(super) ruled_out: ValueSet,
}

impl Square {
    pub(super) fn holding(value: u8) -> Self {
        Self {
            value,
            ..Self::default()
        }
    }

    /// Rules out those of `values` that are pencilled in.
    pub(super) fn strike(&mut self, values: ValueSet) {
        self.ruled_out |= self.marks & values;
        self.marks -= values;
    }
}

impl Game {
    /// A new game of `puzzle`. It shows pencil marks only if the puzzle has some.
    ///
    /// # Errors
    ///
    /// Unless the puzzle has exactly one solution.
    pub fn new(puzzle: &Puzzle) -> Result<Self, SolveError> {
        Self::with_solver(puzzle, &mut AutoSolver::new())
    }

    /// [`new`](Self::new), within the limits of `solver`.
    ///
    /// # Errors
    ///
    /// Unless the puzzle is found to have exactly one solution.
    pub fn with_solver(puzzle: &Puzzle, solver: &mut AutoSolver) -> Result<Self, SolveError> {
        let givens = puzzle.values().iter().copied();
        let mut game = Self {
            solution: solver.solve(puzzle)?,
            puzzle: puzzle.clone(),
            squares: givens.map(Square::holding).collect(),
            done: Vec::new(),
            undone: Vec::new(),
        };
        if puzzle.marks().is_some() {
            game.write_marks();
        }
        Ok(game)
    }

    /// The puzzle as it was set: its shape, its rules and its givens.
    #[must_use]
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The solution of the puzzle.
    #[must_use]
    pub fn solution(&self) -> &Puzzle {
        &self.solution
    }

    /// The grid as it stands, to print or write: the puzzle with the entries as further givens.
    #[must_use]
    pub fn to_puzzle(&self) -> Puzzle {
        let mut filled = self.puzzle.clone();
        filled.set_values(&self.values());
        filled
    }

    /// The given or the entry in `cell`. There is none in a blank, or outside the grid.
    #[must_use]
    pub fn value(&self, cell: (usize, usize)) -> Option<u8> {
        Some(self.square(cell)?.value).filter(|&value| value != 0)
    }

    /// Whether `cell` holds a given.
    #[must_use]
    pub fn is_given(&self, cell: (usize, usize)) -> bool {
        self.square(cell).is_some() && self.puzzle.values()[self.number(cell)] != 0
    }

    /// The pencil marks of `cell`, in order. An entry hides them until it is erased.
    pub fn marks(&self, cell: (usize, usize)) -> impl Iterator<Item = u8> + Clone + use<> {
        let blank = self.square(cell).filter(|square| square.value == 0);
        blank.unwrap_or_default().marks.iter()
    }

    /// Every pair of peers that hold the same value, and of cells whose values a
    /// [rule](Puzzle::rules) forbids together: each once, in reading order.
    #[must_use]
    pub fn conflicts(&self) -> Vec<[(usize, usize); 2]> {
        let values = self.values();
        let mut pairs = Vec::new();
        for at in (0..values.len()).filter(|&at| values[at] != 0) {
            let (cell, value) = (self.cell(at), Some(values[at]));
            let peers = self.puzzle.shape().peers(cell).into_iter();
            let equals = peers.filter(|&peer| cell < peer && self.value(peer) == value);
            pairs.extend(equals.map(|peer| [cell, peer]));
        }
        for pair in self.puzzle.meaning().pairs {
            let [a, b] = pair.cells.map(|at| self.cell(at));
            pairs.extend(pair.is_broken(&values).then_some([a.min(b), a.max(b)]));
        }
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }

    /// The rules that the givens and entries break, such as a full cage with the wrong sum.
    #[must_use]
    pub fn broken_rules(&self) -> Vec<&Rule> {
        let broken = self.puzzle.meaning().broken_rules(&self.values());
        Vec::from_iter(broken.into_iter().map(|index| &self.puzzle.rules()[index]))
    }

    /// The cells whose entry is not that of the solution, in reading order.
    #[must_use]
    pub fn wrong_entries(&self) -> Vec<(usize, usize)> {
        let wrong = (0..self.squares.len()).filter(|&at| self.is_wrong(at));
        wrong.map(|at| self.cell(at)).collect()
    }

    /// Whether every cell is filled in, and rightly.
    #[must_use]
    pub fn is_finished(&self) -> bool {
        self.values() == self.solution.values()
    }

    fn values(&self) -> Vec<u8> {
        self.squares.iter().map(|square| square.value).collect()
    }

    pub(super) fn is_wrong(&self, at: usize) -> bool {
        ![0, self.solution.values()[at]].contains(&self.squares[at].value)
    }

    pub(super) fn side(&self) -> usize {
        self.puzzle.shape().side()
    }

    pub(super) fn square(&self, cell @ (row, column): (usize, usize)) -> Option<Square> {
        (row.max(column) < self.side()).then(|| self.squares[self.number(cell)])
    }

    /// The number in reading order of a cell of the grid.
    pub(super) fn number(&self, (row, column): (usize, usize)) -> usize {
        row * self.side() + column
    }

    /// The row and column of the cell that is numbered `at`.
    fn cell(&self, at: usize) -> (usize, usize) {
        (at / self.side(), at % self.side())
    }
}
