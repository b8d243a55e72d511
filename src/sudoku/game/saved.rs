//! A game as serde writes it.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::Game;
use super::position::{Move, Position};
use crate::sudoku::Puzzle;

#[derive(serde::Serialize, serde::Deserialize)]
pub(super) struct Saved {
    puzzle: Puzzle,
    moves: Vec<Move>,
    undone: Vec<Move>,
}

impl From<Game> for Saved {
    fn from(
        Game {
            puzzle,
            moves,
            undone,
            ..
        }: Game,
    ) -> Self {
        Self {
            puzzle,
            moves,
            undone,
        }
    }
}

impl TryFrom<Saved> for Game {
    type Error = String;

    fn try_from(
        Saved {
            puzzle,
            moves,
            undone,
        }: Saved,
    ) -> Result<Self, String> {
        for (nth, next) in moves.iter().chain(undone.iter().rev()).enumerate() {
            next.check(&puzzle)
                .map_err(|error| alloc::format!("move {}: {error}", nth + 1))?;
        }
        let start = Self::new(&puzzle).map_err(|error| error.to_string())?;
        Ok(Self {
            position: Position::after(&puzzle, &moves),
            moves,
            undone,
            ..start
        })
    }
}
