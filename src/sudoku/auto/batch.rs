//! Many puzzles at once: the classic grids among them share the batch kernel.

use alloc::vec::Vec;

use super::count::FEW;
use super::{AutoSolver, Method};
use crate::Stop;
use crate::sudoku::{Grid, LimitedSolver, Puzzle, SolvePuzzleError};

impl AutoSolver {
    /// [`solve`](Self::solve) for each of `puzzles`, in order.
    ///
    /// The classic grids among them are solved at once and side by side, which is several times
    /// faster, and counts as one search. Each of the others is solved when the iterator reaches it.
    /// For nothing but [`Grid`]s, use [`Solver::solve_batch`](crate::sudoku::Solver::solve_batch).
    ///
    /// ```
    /// use quadrille::sudoku::{AutoSolver, Grid, Puzzle, Shape, SolvePuzzleError};
    ///
    /// let line = "...3..8..64.8...5.875.....15...7.2.6....9....2.9.8...54.....769.2...8.13..7..5...";
    /// let puzzles = [line.parse::<Grid>()?.into(), Puzzle::new(Shape::with_side(4)?, vec![0; 16])?];
    /// let answers: Vec<_> = AutoSolver::new().solve_batch(&puzzles).collect();
    /// assert!(matches!(answers[..], [Ok(_), Err(SolvePuzzleError::MultipleSolutions)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_batch(
        &mut self,
        puzzles: &[Puzzle],
    ) -> impl Iterator<Item = Result<Puzzle, SolvePuzzleError>> {
        self.batch(
            puzzles,
            |mut kernels, grids| kernels.solve_batch(grids),
            |solver, puzzle, solved| match solved {
                Some(solved) => Ok(solved?.into()),
                None => solver.solve(puzzle),
            },
        )
    }

    /// [`solve_any`](Self::solve_any) for each of `puzzles`, in the manner of
    /// [`solve_batch`](Self::solve_batch).
    pub fn solve_any_batch(
        &mut self,
        puzzles: &[Puzzle],
    ) -> impl Iterator<Item = Result<Puzzle, SolvePuzzleError>> {
        self.batch(
            puzzles,
            |mut kernels, grids| kernels.solve_any_batch(grids),
            |solver, puzzle, solved| match solved {
                Some(solved) => Ok(solved?.into()),
                None => solver.solve_any(puzzle),
            },
        )
    }

    /// [`count_up_to`](Self::count_up_to) for each of `puzzles`, in the manner of
    /// [`solve_batch`](Self::solve_batch).
    pub fn count_up_to_batch(
        &mut self,
        puzzles: &[Puzzle],
        limit: u64,
    ) -> impl Iterator<Item = Result<u64, SolvePuzzleError>> {
        self.batch(
            puzzles,
            move |mut kernels, grids| kernels.count_up_to_batch(grids, limit.min(FEW)),
            move |solver, puzzle, count| match count {
                Some(count @ 1..) if count < FEW || count == limit => Ok(count),
                Some(0) => Ok(puzzle.check_houses().map(|()| 0)?),
                _ => solver.count_up_to(puzzle, limit),
            },
        )
    }

    /// Gives the classic grids to `together`, and then each puzzle to `answer`, with its result
    /// from `together` if it has one.
    fn batch<R, T>(
        &mut self,
        puzzles: &[Puzzle],
        together: impl FnOnce(LimitedSolver<'_>, &[Grid]) -> Result<Vec<R>, Stop>,
        answer: impl Fn(&mut Self, &Puzzle, Option<R>) -> Result<T, SolvePuzzleError>,
    ) -> impl Iterator<Item = Result<T, SolvePuzzleError>> {
        let engine = self.engine;
        let grid = move |puzzle| match Method::of(puzzle, engine) {
            Method::Grid(grid) => Some(grid),
            _ => None,
        };
        let grids = Vec::from_iter(puzzles.iter().filter_map(grid));
        let mut results = together(self.kernels.within(&self.limits), &grids).map(Vec::into_iter);
        puzzles.iter().map(move |puzzle| {
            let result = match grid(puzzle) {
                Some(_) => results.as_mut().map_err(|stop| *stop)?.next(),
                None => None,
            };
            answer(self, puzzle, result)
        })
    }
}
