//! Lists the solutions of a puzzle.

use alloc::boxed::Box;
use core::fmt;
use core::iter::FusedIterator;

use super::{AutoSolver, Method};
use crate::sudoku::matrix::PuzzleSolver;
use crate::sudoku::{Grid, Puzzle, PuzzleError, Solutions};
use crate::{Limits, Stop};

impl AutoSolver {
    /// Every solution of `puzzle`, lazily. The iterator borrows neither the solver nor the puzzle.
    ///
    /// # Errors
    ///
    /// If two givens clash.
    pub fn solutions(&self, puzzle: &Puzzle) -> Result<PuzzleSolutions, PuzzleError> {
        puzzle.check()?;
        let kernel = |solutions| Source::Kernel(Box::new(solutions), self.limits.clone());
        let source = match Method::of(puzzle, self.engine) {
            Method::Grid(grid) => kernel(self.kernels.solutions(&grid)),
            Method::Candidates(candidates) => kernel(self.kernels.solutions_from(&candidates)),
            Method::Cover => {
                let solver = self.set_up(PuzzleSolver::new());
                Source::Cover(Box::new(solver.into_solutions(puzzle.clone())?))
            }
        };
        Ok(PuzzleSolutions {
            source,
            latest: Grid::EMPTY.into(),
        })
    }
}

/// The solutions of a puzzle, from [`AutoSolver::solutions`]. A limit that is reached is the last
/// element.
#[must_use]
pub struct PuzzleSolutions {
    source: Source,
    latest: Puzzle,
}

enum Source {
    Kernel(Box<Solutions>, Limits),
    Cover(Box<dyn Iterator<Item = Result<Puzzle, Stop>> + Send + Sync>),
    Stopped,
}

impl PuzzleSolutions {
    /// Lends the next solution, which saves an allocation, or gives `None` after the last.
    ///
    /// # Errors
    ///
    /// The limit that was reached. Later calls give `None`.
    pub fn next_solution(&mut self) -> Result<Option<&Puzzle>, Stop> {
        let found = match &mut self.source {
            Source::Kernel(grids, limits) => (grids.next_within(limits).transpose())
                .map(|grid| grid.map(|grid| self.latest.set_values(grid.values()))),
            Source::Cover(puzzles) => {
                (puzzles.next()).map(|puzzle| puzzle.map(|puzzle| self.latest = puzzle))
            }
            Source::Stopped => None,
        };
        if let Some(Err(_)) = found {
            self.source = Source::Stopped;
        }
        Ok(found.transpose()?.map(|()| &self.latest))
    }
}

impl Iterator for PuzzleSolutions {
    type Item = Result<Puzzle, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_solution().map(|next| next.cloned()).transpose()
    }
}

impl FusedIterator for PuzzleSolutions {}

impl fmt::Debug for PuzzleSolutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PuzzleSolutions").finish_non_exhaustive()
    }
}
