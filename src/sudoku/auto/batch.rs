//! Many puzzles at once: the classic grids among them share the batch kernel.

use alloc::vec::Vec;

use self::sealed::Sealed;
use super::count::FEW;
use super::{AutoSolver, Method};
use crate::Stop;
use crate::cover::Engine;
use crate::sudoku::{Grid, LimitedSolver, Puzzle, SolvePuzzleError};

/// What the batches of an [`AutoSolver`] are made of: a [`Puzzle`] or a [`Grid`].
pub trait Solvable: Sealed {}

impl Solvable for Grid {}
impl Solvable for Puzzle {}

mod sealed {
    use super::{Engine, Grid, Puzzle};

    pub trait Sealed: From<Grid> + Into<Puzzle> + Clone {
        /// The grid to give to the batch kernel, if that is the method for it.
        fn for_kernel(&self, engine: Engine) -> Option<Grid>;

        /// `solution` solves a puzzle of this type.
        fn from_solution(solution: Puzzle) -> Self;
    }
}

impl Sealed for Grid {
    #[inline]
    fn for_kernel(&self, engine: Engine) -> Option<Grid> {
        (engine == Engine::Auto).then_some(*self)
    }

    fn from_solution(solution: Puzzle) -> Self {
        solution.to_grid().expect("a solution keeps its shape")
    }
}

impl Sealed for Puzzle {
    fn for_kernel(&self, engine: Engine) -> Option<Grid> {
        match Method::of(self, engine) {
            Method::Grid(grid) => Some(grid),
            _ => None,
        }
    }

    fn from_solution(solution: Puzzle) -> Self {
        solution
    }
}

impl AutoSolver {
    /// [`solve`](Self::solve) for each of `puzzles`, in order.
    ///
    /// The classic grids among them are solved at once and side by side, which is several times
    /// faster, and counts as one search. Each of the others is solved when the iterator reaches it.
    ///
    /// ```
    /// use quadrille::sudoku::{AutoSolver, Grid, SolvePuzzleError};
    ///
    /// let line = "...3..8..64.8...5.875.....15...7.2.6....9....2.9.8...54.....769.2...8.13..7..5...";
    /// let grids = [line.parse()?, Grid::EMPTY];
    /// let answers: Vec<_> = AutoSolver::new().solve_batch(&grids).collect();
    /// assert!(matches!(answers[..], [Ok(_), Err(SolvePuzzleError::MultipleSolutions)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_batch<'p, P: Solvable + 'p>(
        &mut self,
        puzzles: impl IntoIterator<Item = &'p P, IntoIter: Clone>,
    ) -> impl Iterator<Item = Result<P, SolvePuzzleError>> {
        self.batch(
            puzzles.into_iter(),
            |mut kernels, grids| kernels.solve_batch(grids),
            |_, solved| Some(solved.map(P::from).map_err(Into::into)),
            |solver, puzzle| solver.solve(puzzle).map(P::from_solution),
        )
    }

    /// [`solve_any`](Self::solve_any) for each of `puzzles`, in the manner of
    /// [`solve_batch`](Self::solve_batch).
    pub fn solve_any_batch<'p, P: Solvable + 'p>(
        &mut self,
        puzzles: impl IntoIterator<Item = &'p P, IntoIter: Clone>,
    ) -> impl Iterator<Item = Result<P, SolvePuzzleError>> {
        self.batch(
            puzzles.into_iter(),
            |mut kernels, grids| kernels.solve_any_batch(grids),
            |_, solved| Some(solved.map(P::from).map_err(Into::into)),
            |solver, puzzle| solver.solve_any(puzzle).map(P::from_solution),
        )
    }

    /// [`count_up_to`](Self::count_up_to) for each of `puzzles`, in the manner of
    /// [`solve_batch`](Self::solve_batch).
    pub fn count_up_to_batch<'p, P: Solvable + 'p>(
        &mut self,
        puzzles: impl IntoIterator<Item = &'p P, IntoIter: Clone>,
        limit: u64,
    ) -> impl Iterator<Item = Result<u64, SolvePuzzleError>> {
        self.batch(
            puzzles.into_iter(),
            move |mut kernels, grids| kernels.count_up_to_batch(grids, limit.min(FEW)),
            move |grid, count| match count {
                0 => Some(grid.clash().map_or(Ok(0), |clash| Err(clash.into()))),
                _ => (count < FEW || count == limit).then_some(Ok(count)),
            },
            move |solver, puzzle| solver.count_up_to(puzzle, limit),
        )
    }

    /// Gives the classic grids to `together`. `answer` turns each of its results into an answer,
    /// if that is enough for one, and every other puzzle goes to `alone`.
    fn batch<'p, P: Solvable + 'p, R, T>(
        &mut self,
        puzzles: impl Iterator<Item = &'p P> + Clone,
        together: impl FnOnce(LimitedSolver<'_>, &[Grid]) -> Result<Vec<R>, Stop>,
        answer: impl Fn(&Grid, R) -> Option<Result<T, SolvePuzzleError>>,
        alone: impl Fn(&mut Self, &Puzzle) -> Result<T, SolvePuzzleError>,
    ) -> impl Iterator<Item = Result<T, SolvePuzzleError>> {
        let engine = self.engine;
        let mut grids = Vec::with_capacity(puzzles.size_hint().0);
        grids.extend((puzzles.clone()).filter_map(|puzzle| puzzle.for_kernel(engine)));
        let mut results = together(self.kernels.within(&self.limits), &grids).map(Vec::into_iter);
        puzzles.map(move |puzzle| {
            let known = match (puzzle.for_kernel(engine), &mut results) {
                (None, _) => None,
                (Some(_), Err(stop)) => Some(Err((*stop).into())),
                (Some(grid), Ok(results)) => results.next().and_then(|next| answer(&grid, next)),
            };
            known.unwrap_or_else(|| alone(self, &puzzle.clone().into()))
        })
    }
}
