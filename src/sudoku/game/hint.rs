//! Help for a player, from any position.

use alloc::vec::Vec;
use core::fmt;

use super::moves::MoveError;
use super::state::Game;
use crate::sudoku::logic::{PuzzleBoard, Rating, Step, Techniques};
use crate::sudoku::model::rules::CellName;
use crate::sudoku::{Alphabet, Placement, Puzzle};

/// What a player should do next. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Hint {
    /// This entry is wrong, and should be erased.
    WrongEntry(Placement),
    /// This mark was removed, but is the value of its cell.
    MissingMark(Placement),
    /// The step that players learn first, from the entries and the marks that were removed.
    Step(Step),
    /// No technique up to a rating of 7.5 has a step, so here is the value of a cell with the fewest candidates.
    Reveal(Placement),
}

impl Game {
    /// The first kind of [`Hint`] that applies. There is always one until the game is finished, and
    /// [following](Self::follow) them finishes it.
    ///
    /// It is always quick, and so takes no limits: where the next step would be a tree of forcing
    /// chains, rated above 7.5, it [reveals](Hint::Reveal) a cell instead.
    #[must_use]
    pub fn hint(&self) -> Option<Hint> {
        let (squares, solution) = (&self.squares, self.solution.values());
        let placement = |at, value| Placement::at(at, self.side(), value);
        if let Some(at) = (0..squares.len()).find(|&at| self.is_wrong(at)) {
            return Some(Hint::WrongEntry(placement(at, squares[at].value)));
        }
        let filled = self.to_puzzle();
        let mut candidates = filled.open_values();
        let blanks = (0..squares.len()).filter(|&at| squares[at].value == 0);
        for at in blanks.clone() {
            if squares[at].ruled_out.contains(solution[at]) {
                return Some(Hint::MissingMark(placement(at, solution[at])));
            }
            candidates[at] &= filled.allowed(at) - squares[at].ruled_out;
        }
        let fewest = blanks.min_by_key(|&at| candidates[at].len())?;
        let marked = filled.with_marks(candidates).ok();
        // Loading does not prove that a saved game has one solution. If an edited one has several, a
        // step that assumes one could rule out the solution that is kept, and hints would go in circles.
        let is_right = |mark: &Placement| solution[self.number(mark.cell())] == mark.value;
        let is_safe = |step: &Step| {
            !(step.technique().assumes_uniqueness() && step.removals().iter().any(is_right))
        };
        let step = marked.as_ref().and_then(easiest_step).filter(is_safe);
        let reveal = Hint::Reveal(placement(fewest, solution[fewest]));
        Some(step.map_or(reveal, Hint::Step))
    }

    /// Does as `hint` says, in one move. A wrong entry that has gone since is not erased again.
    ///
    /// # Errors
    ///
    /// If it is a hint for another puzzle, and does not fit this one.
    pub fn follow(&mut self, hint: &Hint) -> Result<(), MoveError> {
        match hint {
            Hint::WrongEntry(entry) if self.value(entry.cell()) != Some(entry.value) => Ok(()),
            Hint::WrongEntry(entry) => self.erase(entry.cell()),
            Hint::MissingMark(mark) => self.mark(mark.cell(), mark.value),
            Hint::Reveal(placed) => self.place(placed.cell(), placed.value),
            Hint::Step(step) => {
                let removals =
                    Vec::from_iter(step.removals().iter().map(|it| (it.cell(), it.value)));
                match step.placement() {
                    Some(placed) => self.place(placed.cell(), placed.value),
                    None => self.unmark_all(&removals),
                }
            }
        }
    }
}

/// The next step in `puzzle`, which has one solution, by the quick techniques that its shape has.
fn easiest_step(puzzle: &Puzzle) -> Option<Step> {
    let board = PuzzleBoard::known_unique(puzzle).allow(Techniques::ALL);
    board.ceiling(Rating::BEFORE_TREES).hint()
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (before, placed, after) = match self {
            Self::Step(step) => return step.fmt(f),
            Self::WrongEntry(entry) => ("The", entry, " is wrong; erase it"),
            Self::MissingMark(mark) => ("Nothing rules out", mark, "; put the mark back"),
            Self::Reveal(placed) => ("No technique applies; place", placed, ""),
        };
        let (symbol, cell) = (Alphabet::FromOne.symbol(placed.value), placed.cell());
        write!(f, "{before} {symbol} in {}{after}.", CellName(cell))
    }
}
