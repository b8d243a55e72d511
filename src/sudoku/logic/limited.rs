//! The searches of a [`Board`], held to limits.

use alloc::vec::Vec;

use super::meter::Meter;
use super::{Board, Difficulty, Step, Technique, Techniques};
use crate::{Limits, Stop};

impl Board {
    /// This board, for calls that keep within `limits`.
    ///
    /// A step of the budget is one look for a hint or, past 7.5, following one assumption as far as
    /// singles go. The progress of a path is the share of the candidates that have gone since its
    /// first step with branches. With players' techniques there may be two paths, each a half.
    ///
    /// ```
    /// use quadrille::sudoku::logic::Board;
    /// use quadrille::{Limits, Stop};
    ///
    /// let inkala = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    /// let board = Board::new(&inkala.parse()?)?;
    /// let limits = Limits::new().steps(2000);
    /// let mut steps = Vec::new();
    /// assert_eq!(board.within(&limits).walk(|step| steps.push(step)), Err(Stop::Steps));
    /// assert_eq!(steps.first(), board.hint().as_ref());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn within<'a>(&'a self, limits: &'a Limits) -> LimitedBoard<'a> {
        LimitedBoard {
            board: self,
            limits,
        }
    }
}

/// A [`Board`] and its [`Limits`], from [`Board::within`].
///
/// Each call gives what the board gives, or else the limit that it reached. Each has the
/// whole step budget.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct LimitedBoard<'a> {
    board: &'a Board,
    limits: &'a Limits,
}

#[expect(clippy::missing_errors_doc, reason = "the type says it once for all")]
impl LimitedBoard<'_> {
    /// [`Board::hint`], within the limits.
    pub fn hint(&self) -> Result<Option<Step>, Stop> {
        self.run(Board::metered_hint)
    }

    /// [`Board::instances`], within the limits.
    pub fn instances(&self, technique: Technique) -> Result<Vec<Step>, Stop> {
        self.run(|board, meter| board.metered_instances(technique, meter))
    }

    /// Gives `visit` each step of [`Board::path`] as it is found, and then gives the path's
    /// difficulty. The steps before a limit is reached are as good as any.
    pub fn walk(&self, mut visit: impl FnMut(Step)) -> Result<Difficulty, Stop> {
        self.run(|board, meter| board.clone().metered_walk(meter, &mut visit))
    }

    /// [`Board::rate`], within the limits.
    pub fn rate(&self) -> Result<Difficulty, Stop> {
        self.run(Board::metered_rate)
    }

    /// The techniques on a player's path, or none if it does not reach the solution.
    pub(crate) fn used_by_players(&self) -> Result<Techniques, Stop> {
        self.run(|board, meter| {
            let mut board = board.clone().allow(Techniques::ALL);
            board.take_hints(meter, drop).used()
        })
    }

    fn run<T>(&self, call: impl FnOnce(&Board, &Meter) -> T) -> Result<T, Stop> {
        let meter = Meter::new(self.limits.clone());
        let result = call(self.board, &meter);
        meter.check().map(|()| result)
    }
}
