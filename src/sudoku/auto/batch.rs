//! Many puzzles at once: the classic grids among them share the batch kernel.

use alloc::vec::Vec;

use super::{AutoSolver, as_grid, from_kernels};
use crate::sudoku::{Grid, Puzzle, SolveError, Solver};

type Answer<T> = Result<T, SolveError>;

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
    pub fn solve_batch(&mut self, puzzles: &[Puzzle]) -> impl Iterator<Item = Answer<Puzzle>> {
        self.batch(puzzles, Solver::solve_batch, Self::solve)
    }

    /// [`solve_any`](Self::solve_any) for each of `puzzles`, in the manner of
    /// [`solve_batch`](Self::solve_batch).
    pub fn solve_any_batch(&mut self, puzzles: &[Puzzle]) -> impl Iterator<Item = Answer<Puzzle>> {
        self.batch(puzzles, Solver::solve_any_batch, Self::solve_any)
    }

    /// Solves the classic grids among `puzzles` `together`, and each of the others `alone`.
    fn batch(
        &mut self,
        puzzles: &[Puzzle],
        together: fn(&mut Solver, &[Grid]) -> Vec<Answer<Grid>>,
        alone: fn(&mut Self, &Puzzle) -> Answer<Puzzle>,
    ) -> impl Iterator<Item = Answer<Puzzle>> {
        let grids = Vec::from_iter(puzzles.iter().filter_map(as_grid));
        let mut answers = together(&mut self.kernels, &grids).into_iter();
        let answer = move |puzzle| match as_grid(puzzle).and_then(|_| answers.next()) {
            Some(answer) => from_kernels(puzzle, answer),
            None => alone(self, puzzle),
        };
        puzzles.iter().map(answer)
    }
}
