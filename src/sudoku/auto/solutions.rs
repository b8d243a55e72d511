//! Lists the solutions of a puzzle.

use core::borrow::BorrowMut;
use core::iter::FusedIterator;

use super::{AutoSolver, Method};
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
    source: Source,
    latest: Puzzle,
}

/// The part of the solver that has begun to list the solutions.
#[derive(Clone, Copy, Debug)]
enum Source {
    Kernel,
    Cover,
    /// There are no more.
    Ended,
}

impl<S: BorrowMut<AutoSolver>> PuzzleSolutions<S> {
    fn new(mut solver: S, puzzle: &Puzzle) -> Result<Self, SolveError> {
        puzzle.check_houses()?;
        let (auto, mut source) = (solver.borrow_mut(), Source::Kernel);
        match Method::of(puzzle) {
            Method::Grid(grid) => auto.kernels.list(&grid),
            Method::Candidates(candidates) => auto.kernels.list(&candidates),
            Method::Cover if auto.known_solutions(puzzle).is_none() => source = Source::Ended,
            Method::Cover => source = auto.cover().load(puzzle).map(|_| Source::Cover)?,
        }
        let latest = puzzle.givens_alone();
        Ok(Self {
            solver,
            source,
            latest,
        })
    }

    /// Lends the next solution, which saves an allocation, or gives `None` after the last.
    ///
    /// # Errors
    ///
    /// The limit that was reached. Later calls give `None`.
    #[inline]
    pub fn next_solution(&mut self) -> Result<Option<&Puzzle>, Stop> {
        let solver = self.solver.borrow_mut();
        let is_found = match (self.source, &mut solver.cover) {
            (Source::Kernel, _) => (solver.kernels.next_listed()).map(|grid| {
                grid.inspect(|grid| self.latest.set_values(grid.values()))
                    .is_some()
            }),
            (Source::Cover, Some(cover)) => cover.next_solution(&mut self.latest),
            _ => Ok(false),
        };
        if is_found != Ok(true) {
            self.source = Source::Ended;
        }
        Ok(is_found?.then_some(&self.latest))
    }
}

impl<S: BorrowMut<AutoSolver>> Iterator for PuzzleSolutions<S> {
    type Item = Result<Puzzle, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_solution().map(|next| next.cloned()).transpose()
    }
}

impl<S: BorrowMut<AutoSolver>> FusedIterator for PuzzleSolutions<S> {}
