//! Solves, counts and lists any [`Puzzle`] by the best method for it.

mod batch;
mod count;
mod known;
mod questions;
mod solutions;

pub use self::count::Approximation;
pub use self::questions::Clue;
pub use self::solutions::PuzzleSolutions;
use super::matrix::PuzzleSolver;
use super::{Backend, Grid, Puzzle, SolveError, Solver, ValueSet};
use crate::cover::Engine;
use crate::{Count, Limits, threads};

/// Each of these uses the best method for the puzzle, on the calling thread and without limits.
/// For threads, limits or many puzzles, make the same calls on an [`AutoSolver`].
impl Puzzle {
    /// The one solution.
    ///
    /// ```
    /// use quadrille::sudoku::{Puzzle, Shape};
    ///
    /// let givens = vec![1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4];
    /// let puzzle = Puzzle::new(Shape::with_side(4)?, givens)?;
    /// assert_eq!(puzzle.solve()?.to_string(), "1243342143122134");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless there is exactly one.
    pub fn solve(&self) -> Result<Self, SolveError> {
        AutoSolver::new().solve(self)
    }

    /// The number of solutions: 0 if two givens clash. A sparse puzzle that is not classic can
    /// have too many ever to count.
    ///
    /// ```
    /// use quadrille::sudoku::{Grid, Puzzle};
    ///
    /// assert_eq!(Puzzle::from(Grid::EMPTY).count().to_string(), "6670903752021072936960");
    /// ```
    ///
    /// # Panics
    ///
    /// If the system refuses the memory, which [`AutoSolver::count`] gives as an error.
    pub fn count(&self) -> Count {
        match AutoSolver::new().count(self) {
            Err(SolveError::Stopped(stop)) => panic!("{stop}"),
            count => count.unwrap_or_default(),
        }
    }

    /// Every solution, lazily: none if two givens clash. The iterator does not borrow the puzzle.
    ///
    /// ```
    /// use quadrille::sudoku::{Puzzle, Shape};
    ///
    /// let solutions = Puzzle::new(Shape::with_side(4)?, vec![0; 16])?.solutions();
    /// assert_eq!(std::thread::spawn(|| solutions.count()).join().unwrap(), 288);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the system refuses the memory, which [`AutoSolver::solutions`] gives as an error.
    pub fn solutions(&self) -> impl Iterator<Item = Self> + use<> {
        let solutions = AutoSolver::new().into_solutions(self.clone());
        let solutions = solutions.into_iter().flatten();
        solutions.map(|solution| solution.unwrap_or_else(|stop| panic!("{stop}")))
    }
}

/// Solves, counts and lists puzzles of any shape, each by the best method for it.
///
/// Classic grids go to the vector kernels of [`Solver`], large counts to the
/// [`census`](super::census), and the rest to exact cover. Keep one for many
/// puzzles: it reuses its memory, and [`solve_batch`](Self::solve_batch) is faster still.
///
/// ```
/// use quadrille::sudoku::{AutoSolver, Puzzle, Shape, SolveError};
/// use quadrille::{Limits, Stop};
///
/// let mut solver = AutoSolver::new().threads(2).limits(Limits::new().steps(10_000));
/// let small = Puzzle::new(Shape::with_side(6)?, vec![0; 36])?;
/// assert_eq!(solver.count(&small)?, 28_200_960);
///
/// let large = Puzzle::new(Shape::classic().diagonal(), vec![0; 81])?;
/// assert_eq!(solver.solve(&large), Err(SolveError::MultipleSolutions));
/// assert_eq!(solver.count(&large), Err(Stop::Steps.into()));
/// println!("at least {}", solver.found());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct AutoSolver {
    engine: Engine,
    /// The threads beside the calling one.
    helpers: usize,
    limits: Limits,
    kernels: Solver,
    /// Made when first needed, which for classic grids is never.
    cover: Option<PuzzleSolver>,
    /// The steps of the exact-cover searches before the latest.
    earlier_steps: u64,
    found: Count,
}

impl AutoSolver {
    /// A solver that works on the calling thread, without limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// A solver whose kernels use `backend`, if this processor has it.
    pub fn with_backend(backend: Backend) -> Option<Self> {
        let (kernels, others) = (Solver::with_backend(backend)?, Self::new());
        Some(Self { kernels, ..others })
    }

    /// With [`Engine::Links`], treats every puzzle by exact cover on dancing links alone. Classic
    /// puzzles are then solved and listed just as [`fill_frame`](crate::fill_frame) does it.
    pub fn engine(mut self, engine: Engine) -> Self {
        self.engine = engine;
        self.kernels = self.kernels.on_links(engine == Engine::Links);
        self
    }

    /// Spreads long counts, long exact-cover searches and batches of classic grids over `threads`
    /// threads; 0 means one for each core.
    ///
    /// Only on one thread, the default, is the order of solutions the same each time.
    pub fn threads(mut self, threads: usize) -> Self {
        self.helpers = threads::resolve(threads) - 1;
        self.kernels = self.kernels.threads(self.helpers + 1);
        self
    }

    /// Keeps within `limits`. Each search has the whole step budget, in the steps of its method. A
    /// call may take two searches, and an estimate three.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Replaces the limits.
    pub fn set_limits(&mut self, limits: Limits) {
        self.kernels.set_limits(limits.clone());
        self.limits = limits;
    }

    /// The vector instructions that the kernels use.
    pub fn backend(&self) -> Backend {
        self.kernels.backend()
    }

    /// The guesses on classic puzzles since the solver was made.
    pub fn guesses(&self) -> u64 {
        self.kernels.statistics().guesses
    }

    /// The moves of exact cover, forced or not, since the solver was made.
    pub fn cover_steps(&self) -> u64 {
        let latest = self.cover.as_ref().map(|cover| cover.driver.meter.work);
        self.earlier_steps + latest.map_or(0, |work| work.statistics.nodes)
    }

    /// The one solution of `puzzle`.
    ///
    /// # Errors
    ///
    /// Unless it is found to have exactly one.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Puzzle, SolveError> {
        if let Some(grid) = as_grid(puzzle) {
            return from_kernels(puzzle, self.kernels.solve(&grid));
        } else if let Some(candidates) = puzzle.to_candidates() {
            return from_kernels(puzzle, self.kernels.solve_candidates(&candidates));
        }
        let mut solutions = self.solutions(puzzle)?;
        let first = solutions.next().ok_or(SolveError::NoSolution)??;
        let second = solutions.next_solution()?;
        second.map_or(Ok(first), |_| Err(SolveError::MultipleSolutions))
    }

    /// Some solution of `puzzle`, whether or not there are others.
    ///
    /// # Errors
    ///
    /// If none is found.
    pub fn solve_any(&mut self, puzzle: &Puzzle) -> Result<Puzzle, SolveError> {
        let first = self.solutions(puzzle)?.next();
        Ok(first.ok_or(SolveError::NoSolution)??)
    }

    /// The exact-cover solver, with the present settings.
    fn cover(&mut self) -> &mut PuzzleSolver {
        self.cover_within(u64::MAX, self.helpers + 1)
    }

    /// The same, on so many `threads` and for at most so many `steps`.
    fn cover_within(&mut self, steps: u64, threads: usize) -> &mut PuzzleSolver {
        let steps = steps.min(self.limits.step_budget());
        self.earlier_steps = self.cover_steps();
        let cover = self.cover.get_or_insert_default();
        cover.configure(self.engine, threads, self.limits.clone().steps(steps))
    }
}

/// The `answer` of the kernels for `puzzle`. A clash is told as it is for any other shape.
fn from_kernels(puzzle: &Puzzle, answer: Result<Grid, SolveError>) -> Result<Puzzle, SolveError> {
    if let Err(SolveError::Clash(_) | SolveError::NoSolution) = answer {
        puzzle.check_houses()?;
    }
    answer.map(Puzzle::from)
}

/// `puzzle` as a grid, if it is classic and has no pencil marks. The kernels take those with marks as
/// [candidates](Puzzle::to_candidates), and every other puzzle goes to exact cover.
fn as_grid(puzzle: &Puzzle) -> Option<Grid> {
    puzzle.to_grid().filter(|_| puzzle.marks().is_none())
}

/// Whether `puzzle` may go to the census and the local search, which know only of houses and givens.
fn is_plain(puzzle: &Puzzle, engine: Engine) -> bool {
    engine == Engine::Auto && puzzle.rules().is_empty() && puzzle.marks().is_none()
}

/// The values that can swap places in any solution: those given nowhere, in a plain puzzle.
fn interchangeable(puzzle: &Puzzle) -> ValueSet {
    let absent = ValueSet::up_to(puzzle.shape().side()) - puzzle.values().iter().copied().collect();
    (Some(absent).filter(|_| is_plain(puzzle, Engine::Auto))).unwrap_or_default()
}
