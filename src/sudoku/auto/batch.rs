//! Many puzzles at once: the classic grids among them share the batch kernel.

use alloc::borrow::Cow;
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
    use super::{Cow, Engine, Grid, Puzzle};

    pub trait Sealed: From<Grid> {
        fn to_puzzle(&self) -> Cow<'_, Puzzle>;

        /// Whether the batch kernel is the method for it.
        fn suits_kernel(&self, engine: Engine) -> bool;

        /// The grids of those `puzzles` that suit the kernel.
        fn grids(puzzles: &[Self], engine: Engine) -> Cow<'_, [Grid]>;

        /// `solution` solves a puzzle of this type.
        fn from_solution(solution: Puzzle) -> Self;
    }
}

impl Sealed for Grid {
    fn to_puzzle(&self) -> Cow<'_, Puzzle> {
        Cow::Owned((*self).into())
    }

    #[inline]
    fn suits_kernel(&self, engine: Engine) -> bool {
        engine == Engine::Auto
    }

    fn grids(grids: &[Self], engine: Engine) -> Cow<'_, [Grid]> {
        Cow::Borrowed(if engine == Engine::Auto { grids } else { &[] })
    }

    fn from_solution(solution: Puzzle) -> Self {
        solution.to_grid().expect("a solution keeps its shape")
    }
}

impl Sealed for Puzzle {
    fn to_puzzle(&self) -> Cow<'_, Puzzle> {
        Cow::Borrowed(self)
    }

    fn suits_kernel(&self, engine: Engine) -> bool {
        matches!(Method::of(self, engine), Method::Grid(_))
    }

    fn grids(puzzles: &[Self], engine: Engine) -> Cow<'_, [Grid]> {
        let suited = puzzles.iter().filter(|puzzle| puzzle.suits_kernel(engine));
        suited.filter_map(Self::to_grid).collect()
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
    pub fn solve_batch<P: Solvable>(
        &mut self,
        puzzles: &[P],
    ) -> impl Iterator<Item = Result<P, SolvePuzzleError>> {
        self.batch(
            puzzles,
            |mut kernels, grids| kernels.solve_batch(grids),
            |solver, puzzle, solved| match solved {
                Some(Ok(grid)) => Ok((*grid).into()),
                Some(&Err(error)) => Err(error.into()),
                None => solver.solve(&puzzle.to_puzzle()).map(P::from_solution),
            },
        )
    }

    /// [`solve_any`](Self::solve_any) for each of `puzzles`, in the manner of
    /// [`solve_batch`](Self::solve_batch).
    pub fn solve_any_batch<P: Solvable>(
        &mut self,
        puzzles: &[P],
    ) -> impl Iterator<Item = Result<P, SolvePuzzleError>> {
        self.batch(
            puzzles,
            |mut kernels, grids| kernels.solve_any_batch(grids),
            |solver, puzzle, solved| match solved {
                Some(Ok(grid)) => Ok((*grid).into()),
                Some(&Err(error)) => Err(error.into()),
                None => solver.solve_any(&puzzle.to_puzzle()).map(P::from_solution),
            },
        )
    }

    /// [`count_up_to`](Self::count_up_to) for each of `puzzles`, in the manner of
    /// [`solve_batch`](Self::solve_batch).
    pub fn count_up_to_batch<P: Solvable>(
        &mut self,
        puzzles: &[P],
        limit: u64,
    ) -> impl Iterator<Item = Result<u64, SolvePuzzleError>> {
        self.batch(
            puzzles,
            move |mut kernels, grids| kernels.count_up_to_batch(grids, limit.min(FEW)),
            move |solver, puzzle, count| match count.copied() {
                Some(count @ 1..) if count < FEW || count == limit => Ok(count),
                Some(0) => Ok(puzzle.to_puzzle().check_houses().map(|()| 0)?),
                _ => solver.count_up_to(&puzzle.to_puzzle(), limit),
            },
        )
    }

    /// Gives the classic grids to `together`, and then each puzzle to `answer`, with its result
    /// from `together` if it has one.
    fn batch<P: Solvable, R, T>(
        &mut self,
        puzzles: &[P],
        together: impl FnOnce(LimitedSolver<'_>, &[Grid]) -> Result<Vec<R>, Stop>,
        answer: impl Fn(&mut Self, &P, Option<&R>) -> Result<T, SolvePuzzleError>,
    ) -> impl Iterator<Item = Result<T, SolvePuzzleError>> {
        let engine = self.engine;
        let grids = P::grids(puzzles, engine);
        let results = together(self.kernels.within(&self.limits), &grids);
        // A result is lent, as moving a grid costs a tenth of solving an easy one.
        let mut next = 0..;
        puzzles.iter().map(move |puzzle| {
            let result = match &results {
                _ if !puzzle.suits_kernel(engine) => None,
                Ok(results) => next.next().and_then(|nth| results.get(nth)),
                Err(stop) => return Err((*stop).into()),
            };
            answer(self, puzzle, result)
        })
    }
}
