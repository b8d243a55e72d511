//! Lists the solutions of a puzzle.

use alloc::boxed::Box;
use core::fmt;
use core::iter::FusedIterator;

use super::{AutoSolver, Method};
use crate::Stop;
use crate::sudoku::{Grid, Puzzle, PuzzleError, Solutions};

impl AutoSolver {
    /// Every solution of `puzzle`, lazily.
    ///
    /// # Errors
    ///
    /// If two givens clash.
    pub fn solutions<'a>(
        &'a mut self,
        puzzle: &'a Puzzle,
    ) -> Result<PuzzleSolutions<'a>, PuzzleError> {
        let source = match self.kernel_solutions(puzzle)? {
            Some(grids) => Source::Kernel(grids),
            None => Source::Cover(Box::new(self.cover().solutions(puzzle)?)),
        };
        Ok(PuzzleSolutions::new(source))
    }

    /// [`solutions`](Self::solutions), as an iterator that borrows nothing.
    ///
    /// # Errors
    ///
    /// If two givens clash.
    pub fn into_solutions(
        mut self,
        puzzle: Puzzle,
    ) -> Result<PuzzleSolutions<'static>, PuzzleError> {
        let source = match self.kernel_solutions(&puzzle)? {
            Some(grids) => Source::Kernel(grids),
            None => Source::Cover(Box::new(self.take_cover().into_solutions(puzzle)?)),
        };
        Ok(PuzzleSolutions::new(source))
    }

    /// The solutions from the single kernel, if that is the method for `puzzle`.
    fn kernel_solutions(&self, puzzle: &Puzzle) -> Result<Option<Solutions>, PuzzleError> {
        let grids = match Method::of(puzzle, self.engine) {
            Method::Grid(grid) => self.kernels.solutions(&grid),
            Method::Candidates(candidates) => self.kernels.solutions_from(&candidates),
            Method::Cover => return Ok(None),
        };
        puzzle.check()?;
        Ok(Some(grids.within(self.limits.clone())))
    }
}

/// The solutions of a puzzle, from [`AutoSolver::solutions`] or [`AutoSolver::into_solutions`]. A
/// limit that is reached is the last element.
#[must_use]
pub struct PuzzleSolutions<'a> {
    source: Source<'a>,
    latest: Puzzle,
}

#[expect(
    clippy::large_enum_variant,
    reason = "a box would slow the listing of short puzzles"
)]
enum Source<'a> {
    Kernel(Solutions),
    Cover(Box<dyn Iterator<Item = Result<Puzzle, Stop>> + Send + Sync + 'a>),
    Stopped,
}

impl<'a> PuzzleSolutions<'a> {
    fn new(source: Source<'a>) -> Self {
        let latest = Grid::EMPTY.into();
        Self { source, latest }
    }

    /// Lends the next solution, which saves an allocation, or gives `None` after the last.
    ///
    /// # Errors
    ///
    /// The limit that was reached. Later calls give `None`.
    #[inline]
    pub fn next_solution(&mut self) -> Result<Option<&Puzzle>, Stop> {
        let found = match &mut self.source {
            Source::Kernel(grids) => (grids.try_next())
                .map(|grid| grid.map(|grid| self.latest.set_values(grid.values()))),
            Source::Cover(puzzles) => {
                (puzzles.next().transpose()).map(|puzzle| puzzle.map(|puzzle| self.latest = puzzle))
            }
            Source::Stopped => Ok(None),
        };
        if found.is_err() {
            self.source = Source::Stopped;
        }
        Ok(found?.map(|()| &self.latest))
    }
}

impl Iterator for PuzzleSolutions<'_> {
    type Item = Result<Puzzle, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_solution().map(|next| next.cloned()).transpose()
    }
}

impl FusedIterator for PuzzleSolutions<'_> {}

impl fmt::Debug for PuzzleSolutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PuzzleSolutions").finish_non_exhaustive()
    }
}
