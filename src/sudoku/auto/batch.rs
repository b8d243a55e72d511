//! Many puzzles at once: the classic grids among them share the batch kernel.

use alloc::vec::Vec;

use super::{AutoSolver, Method, from_kernels};
use crate::sudoku::{Grid, Puzzle, SolveError, Solver};

impl AutoSolver {
    /// [`solve`](Self::solve) for each of `puzzles`, in order.
    ///
    /// The classic grids among them are solved at once and side by side, which is several times
    /// faster, and counts as one search. Each of the others is solved when the iterator reaches it.
    /// For nothing but [`Grid`]s, use [`Solver::solve_batch`].
    ///
    /// ```
    /// use quadrille::sudoku::{AutoSolver, Grid, Puzzle, Shape, SolveError};
    ///
    /// let line = "...3..8..64.8...5.875.....15...7.2.6....9....2.9.8...54.....769.2...8.13..7..5...";
    /// let puzzles = [line.parse::<Grid>()?.into(), Puzzle::new(Shape::with_side(4)?, vec![0; 16])?];
    /// let answers: Vec<_> = AutoSolver::new().solve_batch(&puzzles).collect();
    /// assert!(matches!(answers[..], [Ok(_), Err(SolveError::MultipleSolutions)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_batch(
        &mut self,
        puzzles: &[Puzzle],
    ) -> impl Iterator<Item = Result<Puzzle, SolveError>> {
        self.batch(puzzles, Solver::solve_batch, Self::solve)
    }

    /// [`solve_any`](Self::solve_any) for each of `puzzles`, in the manner of
    /// [`solve_batch`](Self::solve_batch).
    pub fn solve_any_batch(
        &mut self,
        puzzles: &[Puzzle],
    ) -> impl Iterator<Item = Result<Puzzle, SolveError>> {
        self.batch(puzzles, Solver::solve_any_batch, Self::solve_any)
    }

    /// Solves the classic grids among `puzzles` `together`, and each of the others `alone`.
    fn batch(
        &mut self,
        puzzles: &[Puzzle],
        together: impl FnOnce(&mut Solver, &[Grid]) -> Vec<Result<Grid, SolveError>>,
        alone: impl Fn(&mut Self, &Puzzle) -> Result<Puzzle, SolveError>,
    ) -> impl Iterator<Item = Result<Puzzle, SolveError>> {
        let grid = |puzzle| match Method::of(puzzle) {
            Method::Grid(grid) => Some(grid),
            _ => None,
        };
        let grids = Vec::from_iter(puzzles.iter().filter_map(grid));
        let mut answers = together(&mut self.kernels, &grids).into_iter();
        (puzzles.iter()).map(
            move |puzzle| match grid(puzzle).and_then(|_| answers.next()) {
                Some(answer) => from_kernels(puzzle, answer),
                None => alone(self, puzzle),
            },
        )
    }
}
