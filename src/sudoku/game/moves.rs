//! The moves of a game, and taking them back.
//!
//! A move is remembered as the squares that it changed, as they were before. Undoing it exchanges
//! those with the squares of the grid, which leaves just what is needed to redo it.

use alloc::vec::Vec;
use core::mem;

use super::state::{Change, Game, Square};
use crate::sudoku::ValueSet;

/// Why a move cannot be made. The game is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The grid has no such cell.
    #[error("r{}c{} is outside the grid", .0.0.saturating_add(1), .0.1.saturating_add(1))]
    Outside((usize, usize)),
    /// The cell holds a given.
    #[error("r{}c{} is given", .0.0.saturating_add(1), .0.1.saturating_add(1))]
    Given((usize, usize)),
    /// The value is 0, or above the side of the grid.
    #[error("the grid has no value {0}")]
    Value(u8),
}

impl Game {
    /// Enters `value` in `cell`, right or wrong, and takes it from the marks of the cell's peers.
    /// Marks that a rule forbids beside it go too.
    ///
    /// # Errors
    ///
    /// If the cell is given, or it or the value does not fit the grid.
    pub fn place(&mut self, cell: (usize, usize), value: u8) -> Result<(), MoveError> {
        let (at, set) = (self.playable(cell)?, self.set_of(value)?);
        self.play(|game| {
            game.squares[at].value = value;
            for peer in game.puzzle.shape().peers(cell) {
                let peer = game.number(peer);
                game.squares[peer].strike(set);
            }
            game.heed_rules(|filled| filled == at);
        });
        Ok(())
    }

    /// Takes the entry out of `cell` or, if it has none, its marks.
    ///
    /// The marks that the entry took from other cells do not come back: [`undo`](Self::undo) does that.
    ///
    /// # Errors
    ///
    /// If the cell is given or outside the grid.
    pub fn erase(&mut self, cell: (usize, usize)) -> Result<(), MoveError> {
        let at = self.playable(cell)?;
        self.play(|game| match game.squares[at].value {
            0 => game.squares[at] = Square::default(),
            _ => game.squares[at].value = 0,
        });
        Ok(())
    }

    /// Pencils `value` into `cell`.
    ///
    /// # Errors
    ///
    /// As for [`place`](Self::place).
    pub fn mark(&mut self, cell: (usize, usize), value: u8) -> Result<(), MoveError> {
        let (at, set) = (self.playable(cell)?, self.set_of(value)?);
        self.play(|game| {
            game.squares[at].marks |= set;
            game.squares[at].ruled_out -= set;
        });
        Ok(())
    }

    /// Rules `value` out of `cell`, whether or not it is pencilled in. Hints go on from there.
    ///
    /// # Errors
    ///
    /// As for [`place`](Self::place).
    pub fn unmark(&mut self, cell: (usize, usize), value: u8) -> Result<(), MoveError> {
        self.unmark_all(&[(cell, value)])
    }

    /// Marks each blank afresh with the values that none of its peers holds, and that no rule
    /// forbids beside a filled cell.
    pub fn fill_marks(&mut self) {
        self.play(Self::write_marks);
    }

    /// Takes back the latest move. False if there is none.
    pub fn undo(&mut self) -> bool {
        exchange(&mut self.squares, &mut self.done, &mut self.undone)
    }

    /// Makes the move that was last undone. False if there is none.
    pub fn redo(&mut self) -> bool {
        exchange(&mut self.squares, &mut self.undone, &mut self.done)
    }

    /// Whether there is a move to [`undo`](Self::undo).
    #[must_use]
    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    /// Whether there is a move to [`redo`](Self::redo).
    #[must_use]
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Rules out each value in its cell, in one move.
    pub(super) fn unmark_all(&mut self, marks: &[((usize, usize), u8)]) -> Result<(), MoveError> {
        let mut checked = Vec::new();
        for &(cell, value) in marks {
            checked.push((self.playable(cell)?, self.set_of(value)?));
        }
        self.play(|game| {
            for (at, set) in checked {
                game.squares[at].marks -= set;
                game.squares[at].ruled_out |= set;
            }
        });
        Ok(())
    }

    /// [`fill_marks`](Self::fill_marks), but not as a move.
    pub(super) fn write_marks(&mut self) {
        let open = self.to_puzzle().open_values();
        let all = ValueSet::up_to(self.side());
        for (at, square) in self.squares.iter_mut().enumerate() {
            if square.value == 0 {
                square.marks = open[at] & self.puzzle.allowed(at);
                square.ruled_out = all - square.marks;
            }
        }
        self.heed_rules(|_| true);
    }

    /// Takes from the marks of blanks what rules forbid beside those filled cells that are `chosen`.
    fn heed_rules(&mut self, chosen: impl Fn(usize) -> bool) {
        for pair in self.puzzle.meaning().pairs {
            let [first, second] = pair.cells;
            for (filled, blank) in [(first, second), (second, first)] {
                let value = self.squares[filled].value;
                if chosen(filled) && value != 0 && self.squares[blank].value == 0 {
                    let square = &mut self.squares[blank];
                    square.strike(square.marks - pair.partners(filled, value));
                }
            }
        }
    }

    /// Does `edit` as one move, unless it changes nothing.
    fn play(&mut self, edit: impl FnOnce(&mut Self)) {
        let before = self.squares.clone();
        edit(self);
        let mut change = Change::from_iter(before.into_iter().enumerate());
        change.retain(|&(at, old)| old != self.squares[at]);
        change.shrink_to_fit();
        if !change.is_empty() {
            self.done.push(change);
            self.undone.clear();
        }
    }

    /// The number of `cell`, if the player may write there.
    fn playable(&self, cell: (usize, usize)) -> Result<usize, MoveError> {
        self.square(cell).ok_or(MoveError::Outside(cell))?;
        match self.is_given(cell) {
            true => Err(MoveError::Given(cell)),
            false => Ok(self.number(cell)),
        }
    }

    /// The set of `value` alone, if the grid has it.
    fn set_of(&self, value: u8) -> Result<ValueSet, MoveError> {
        let fits = (1..=self.side()).contains(&value.into());
        (fits.then_some(ValueSet::of(value))).ok_or(MoveError::Value(value))
    }
}

/// Makes the last change of `from`, and adds its inverse to `to`. False if there is none.
fn exchange(squares: &mut [Square], from: &mut Vec<Change>, to: &mut Vec<Change>) -> bool {
    let Some(mut change) = from.pop() else {
        return false;
    };
    for (at, square) in &mut change {
        mem::swap(square, &mut squares[*at]);
    }
    to.push(change);
    true
}
