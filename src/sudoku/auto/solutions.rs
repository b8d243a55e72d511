//! Lists the solutions of a puzzle.

use alloc::boxed::Box;
use core::fmt;
use core::iter::FusedIterator;

use super::interchangeable::Known;
use super::{AutoSolver, Method};
use crate::Stop;
use crate::sudoku::{Grid, Puzzle, PuzzleError, Solver};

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
        let source = match self.begin_listing(puzzle)? {
            Lister::Kernel => Source::Kernel(&mut self.kernels),
            Lister::Cover => Source::Cover(Box::new(self.cover().solutions(puzzle)?)),
            Lister::Nobody => Source::Ended,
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
        let source = match self.begin_listing(&puzzle)? {
            Lister::Kernel => Source::OwnKernel(Box::new(self.kernels)),
            Lister::Cover => Source::Cover(Box::new(self.take_cover().into_solutions(puzzle)?)),
            Lister::Nobody => Source::Ended,
        };
        Ok(PuzzleSolutions::new(source))
    }

    fn begin_listing(&mut self, puzzle: &Puzzle) -> Result<Lister, PuzzleError> {
        puzzle.check_houses()?;
        match Method::of(puzzle, self.engine) {
            Method::Grid(grid) => self.kernels.list(&grid, &self.limits),
            Method::Candidates(candidates) => self.kernels.list(&candidates, &self.limits),
            Method::Cover => {
                return Ok(match self.known_solutions(puzzle) {
                    Known::NoSolution => Lister::Nobody,
                    Known::AtLeast(_) => Lister::Cover,
                });
            }
        }
        Ok(Lister::Kernel)
    }
}

/// What is to list the solutions.
enum Lister {
    /// The single kernel, which has begun.
    Kernel,
    Cover,
    /// There are none.
    Nobody,
}

/// The solutions of a puzzle, from [`AutoSolver::solutions`] or [`AutoSolver::into_solutions`]. A
/// limit that is reached is the last element.
#[must_use]
pub struct PuzzleSolutions<'a> {
    source: Source<'a>,
    latest: Puzzle,
}

enum Source<'a> {
    Kernel(&'a mut Solver),
    OwnKernel(Box<Solver>),
    Cover(Box<dyn Iterator<Item = Result<Puzzle, Stop>> + Send + Sync + 'a>),
    Ended,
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
        let mut from_kernel = |kernel: &mut Solver| {
            let grid = kernel.next_listed()?;
            Ok(grid.map(|grid| self.latest.set_values(grid.values())))
        };
        let found = match &mut self.source {
            Source::Kernel(kernel) => from_kernel(kernel),
            Source::OwnKernel(kernel) => from_kernel(kernel),
            Source::Cover(puzzles) => {
                (puzzles.next().transpose()).map(|puzzle| puzzle.map(|puzzle| self.latest = puzzle))
            }
            Source::Ended => Ok(None),
        };
        if found.is_err() {
            self.source = Source::Ended;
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
