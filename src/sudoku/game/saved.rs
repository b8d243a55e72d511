//! The checks on a game that serde has read.

use alloc::string::String;
use alloc::vec::Vec;

use super::state::{Change, Game, Square};
use crate::sudoku::{Puzzle, ValueSet};

/// The fields of a [`Game`], not yet known to fit together.
#[derive(serde::Deserialize)]
#[serde(rename = "Game")]
pub(super) struct Saved {
    puzzle: Puzzle,
    solution: Puzzle,
    squares: Vec<Square>,
    done: Vec<Change>,
    undone: Vec<Change>,
}

impl Saved {
    fn is_solved(&self) -> bool {
        let (puzzle, solution) = (&self.puzzle, &self.solution);
        if solution.shape() != puzzle.shape() {
            return false;
        }
        let is_allowed = |(at, &value): (usize, &u8)| puzzle.allowed(at).contains(value);
        let mut filled = puzzle.clone();
        filled.set_values(solution.values());
        solution.values().iter().enumerate().all(is_allowed) && filled.check().is_ok()
    }

    /// Whether the cell numbered `at` can be in this state.
    fn fits(&self, at: usize, square: Square) -> bool {
        let side = self.puzzle.shape().side();
        match self.puzzle.values().get(at) {
            Some(0) => {
                let outside = (square.marks | square.ruled_out) - ValueSet::up_to(side);
                usize::from(square.value) <= side && outside.is_empty()
            }
            Some(&given) => square == Square::holding(given),
            None => false,
        }
    }
}

impl TryFrom<Saved> for Game {
    type Error = String;

    fn try_from(saved: Saved) -> Result<Self, String> {
        if !saved.is_solved() {
            return Err("the solution of the game does not solve its puzzle".into());
        }
        let (cells, found) = (saved.puzzle.values().len(), saved.squares.len());
        if found != cells {
            return Err(format!("expected {cells} squares, found {found}"));
        }
        if let Some(at) = (0..cells).find(|&at| !saved.fits(at, saved.squares[at])) {
            return Err(format!("square {} does not fit the puzzle", at + 1));
        }
        for (number, change) in (1..).zip(saved.done.iter().chain(saved.undone.iter().rev())) {
            if !change.iter().all(|&(at, square)| saved.fits(at, square)) {
                return Err(format!("move {number} does not fit the puzzle"));
            }
        }
        Ok(Self {
            puzzle: saved.puzzle,
            solution: saved.solution,
            squares: saved.squares,
            done: saved.done,
            undone: saved.undone,
        })
    }
}
