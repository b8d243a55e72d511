//! Lists the solutions of a puzzle.

use core::borrow::BorrowMut;
use core::iter::FusedIterator;

use super::known::Known;
use super::{AutoSolver, as_grid};
use crate::Stop;
use crate::sudoku::{Puzzle, SolveError};

impl AutoSolver {
    /// Every solution of `puzzle`, lazily.
    ///
    /// # Errors
    ///
    /// If two givens clash.
    pub fn solutions(&mut self, puzzle: &Puzzle) -> Result<PuzzleSolutions<&mut Self>, SolveError> {
        PuzzleSolutions::new(self, puzzle)
    }

    /// [`solutions`](Self::solutions), as an iterator that borrows nothing.
    ///
    /// # Errors
    ///
    /// If two givens clash.
    pub fn into_solutions(self, puzzle: Puzzle) -> Result<PuzzleSolutions<Self>, SolveError> {
        PuzzleSolutions::new(self, &puzzle)
    }
}

/// The solutions of a puzzle, from [`AutoSolver::solutions`] or [`AutoSolver::into_solutions`]. `S`
/// is the solver, borrowed or owned. A limit that is reached is the last element.
#[derive(Debug)]
#[must_use]
pub struct PuzzleSolutions<S> {
    solver: S,
    /// The solutions that come before those of exact cover. It is `None` if the kernels do the listing.
    known: Option<Known>,
    has_ended: bool,
    latest: Puzzle,
}

impl<S: BorrowMut<AutoSolver>> PuzzleSolutions<S> {
    fn new(mut solver: S, puzzle: &Puzzle) -> Result<Self, SolveError> {
        puzzle.check_houses()?;
        let (auto, mut known, mut has_ended) = (solver.borrow_mut(), None, false);
        if let Some(grid) = as_grid(puzzle) {
            auto.kernels.list(&grid);
        } else if let Some(candidates) = puzzle.to_candidates() {
            auto.kernels.list(candidates);
        } else {
            known = auto.begin_search(puzzle)?;
            has_ended = known.is_none();
        }
        Ok(Self {
            solver,
            known,
            has_ended,
            latest: puzzle.givens_alone(),
        })
    }

    /// Lends the next solution, which saves an allocation, or gives `None` after the last.
    ///
    /// # Errors
    ///
    /// The limit that was reached. Later calls give `None`.
    #[inline]
    pub fn next_solution(&mut self) -> Result<Option<&Puzzle>, Stop> {
        if self.has_ended {
            return Ok(None);
        }
        let is_found = self.advance();
        self.has_ended = is_found != Ok(true);
        Ok(is_found?.then_some(&self.latest))
    }

    /// Writes the next solution over `latest`, and says whether there was one.
    fn advance(&mut self) -> Result<bool, Stop> {
        let solver = self.solver.borrow_mut();
        let (Some(known), Some(cover)) = (&mut self.known, &mut solver.cover) else {
            let grid = solver.kernels.next_listed()?;
            return Ok(grid.map(|it| self.latest.set_values(&it.0)).is_some());
        };
        if known.listed < known.count() {
            solver.limits.check_after(known.listed)?;
            self.latest.set_values(&known.next_values());
            return Ok(true);
        }
        while cover.next_solution(&mut self.latest)? {
            if !known.contains(&self.latest) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl<S: BorrowMut<AutoSolver>> Iterator for PuzzleSolutions<S> {
    type Item = Result<Puzzle, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_solution().map(|next| next.cloned()).transpose()
    }
}

impl<S: BorrowMut<AutoSolver>> FusedIterator for PuzzleSolutions<S> {}
