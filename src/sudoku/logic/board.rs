//! A puzzle being solved by hand.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use super::ladder::{Ladder, is_for_players};
use super::meter::{MaybeLimits, Meter};
use super::position::{Position, Unique};
use super::steps::{Difficulty, Level, Rating, Step, Technique, Techniques};
use crate::sudoku::{AutoSolver, Candidates, Clash, DigitSet, Grid};
use crate::sudoku::{Puzzle, SolveError, Solver};
use crate::{Limits, Stop};

/// A puzzle with its pencil marks, and the techniques that may be used on it.
///
/// A board is made from a [`Grid`] as a [`Board`], or from a [`Puzzle`] of any shape as a
/// [`PuzzleBoard`]. Either way, a classic 9x9 puzzle gets every technique. Other puzzles get singles,
/// intersections, subsets and fish, and [the techniques](Techniques::RULES) for their rules.
///
/// `L` is [`Limits`] once the board has been given [`limits`](Self::limits). Each search then returns
/// a `Result`, whose error is the limit that was reached. Until then it returns its plain answer.
#[derive(Clone)]
pub struct BoardOf<P, L = ()> {
    position: Position,
    limits: L,
    made_from: PhantomData<P>,
}

/// The board of a classic grid.
///
/// ```
/// use quadrille::sudoku::logic::{Board, Difficulty, Technique};
///
/// let grid = "2.6..5.9.9......313.1...6.......7..6...3.6...4..2.......2...9.518......2.9.8..3.7";
/// let mut board = Board::new(&grid.parse()?)?;
/// assert_eq!(board.instances(Technique::NakedPair).len(), 2);
/// assert_eq!(board.clone().allow(Technique::XWing).rate(), Difficulty::Stuck);
/// while let Some(step) = board.hint() {
///     println!("{step}");
///     board.apply(&step);
/// }
/// assert_eq!(board.grid().given_count(), 81);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Board = BoardOf<Grid>;

/// The board of a puzzle of any shape.
///
/// ```
/// use quadrille::sudoku::logic::{Level, PuzzleBoard};
/// use quadrille::sudoku::{Puzzle, Shape};
///
/// let givens = vec![1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4];
/// let mut board = PuzzleBoard::new(&Puzzle::new(Shape::with_side(4)?, givens)?)?;
/// assert_eq!(board.level(), Level::Easy);
/// while let Some(step) = board.hint() {
///     println!("{step}");
///     board.apply(&step);
/// }
/// assert_eq!(board.puzzle().to_string(), "1243342143122134");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type PuzzleBoard = BoardOf<Puzzle>;

impl Board {
    /// The board of `grid`, with every candidate that its digits leave.
    ///
    /// # Errors
    ///
    /// Unless the grid has exactly one solution.
    pub fn new(grid: &Grid) -> Result<Self, SolveError> {
        Solver::new().solve(grid)?;
        Ok(Self::known_unique(grid))
    }

    /// The board of a grid that may have any number of solutions.
    ///
    /// Its steps hold in every solution: the techniques that assume uniqueness are left out.
    ///
    /// Its [`ceiling`](Self::ceiling) starts at 7.5. A grid with several solutions always runs out of
    /// steps, and every nested chain would be tried in vain before a hint could say so.
    ///
    /// # Errors
    ///
    /// If two digits clash.
    pub fn unproved(grid: &Grid) -> Result<Self, Clash> {
        grid.clash().map_or(Ok(()), Err)?;
        let position = Position::new(&(*grid).into(), Unique::Unproved);
        Ok(Self::holding(position, ()).ceiling(Rating::BEFORE_TREES))
    }

    /// [`new`](Self::new) for a grid whose one solution the caller has proved.
    pub(crate) fn known_unique(grid: &Grid) -> Self {
        Self::holding(Position::new(&(*grid).into(), Unique::ByDigits), ())
    }
}

impl<L> BoardOf<Grid, L> {
    /// The digits so far.
    #[must_use]
    pub fn grid(&self) -> Grid {
        Grid(core::array::from_fn(|at| self.position.items.values()[at]))
    }

    /// The pencil marks. A filled cell has its digit as its only candidate.
    #[must_use]
    pub fn candidates(&self) -> Candidates {
        let digits = |cell| DigitSet::from_bits(self.position.items.possible(cell) as u16);
        Candidates(core::array::from_fn(digits))
    }
}

impl PuzzleBoard {
    /// The board of `puzzle`, with every candidate that its givens and pencil marks leave.
    ///
    /// # Errors
    ///
    /// Unless the puzzle has exactly one solution.
    pub fn new(puzzle: &Puzzle) -> Result<Self, SolveError> {
        Self::with_solver(puzzle, &mut AutoSolver::new())
    }

    /// [`new`](Self::new), with the search for a solution held to the limits of `solver`.
    ///
    /// # Errors
    ///
    /// Unless the puzzle is found to have exactly one solution.
    pub fn with_solver(puzzle: &Puzzle, solver: &mut AutoSolver) -> Result<Self, SolveError> {
        solver.solve(puzzle)?;
        let is_unique = |grid| Solver::new().solve(&grid).is_ok();
        let unique = match puzzle.marks().is_none() || puzzle.to_grid().is_some_and(is_unique) {
            true => Unique::ByDigits,
            false => Unique::WithMarks,
        };
        Ok(Self::holding(Position::new(puzzle, unique), ()))
    }

    /// [`new`](Self::new) for a puzzle whose one solution the caller has proved.
    pub(crate) fn known_unique(puzzle: &Puzzle) -> Self {
        Self::holding(Position::new(puzzle, Unique::WithMarks), ())
    }

    /// The same board with its [`grid`](Board::grid) and [`candidates`](Board::candidates), if the
    /// puzzle [is classic](Puzzle::is_classic).
    #[must_use]
    pub fn to_classic(&self) -> Option<Board> {
        let is_classic = self.position.items.is_classic;
        is_classic.then(|| BoardOf::holding(self.position.clone(), ()))
    }
}

impl Level {
    /// The level of `puzzle`, without the proof of one solution that a board needs, which may be slow.
    ///
    /// A puzzle with several solutions is `Expert`. There is no level if it fails its
    /// [`check`](Puzzle::check).
    ///
    /// ```
    /// use quadrille::sudoku::Shape;
    /// use quadrille::sudoku::generate::Generator;
    /// use quadrille::sudoku::logic::Level;
    ///
    /// for made in Generator::new(1).level(Level::Hard).killer().puzzles(&Shape::classic(), 1) {
    ///     assert_eq!(Level::of(&made?.puzzle), Some(Level::Hard));
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        puzzle.check().ok()?;
        Some(Position::new(puzzle, Unique::Unproved).level())
    }
}

impl<P> BoardOf<P, Limits> {
    /// Replaces the [`limits`](Self::limits) of later searches.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// The techniques on a player's path, or none if it does not reach the solution.
    pub(crate) fn used_by_players(&self) -> Result<Techniques, Stop> {
        let (position, all) = (&self.position, Techniques::ALL);
        let walk = |meter: &Meter| Ladder::new(position, all, meter).walk(0.0..1.0, None);
        self.search(walk).map(Difficulty::used)
    }
}

impl<P, L: MaybeLimits> BoardOf<P, L> {
    fn holding(position: Position, limits: L) -> Self {
        Self {
            position,
            limits,
            made_from: PhantomData,
        }
    }

    /// Keeps hints and ratings to `techniques`. At first they are those of the scale and for rules.
    /// [`Technique::Rule`] is always allowed.
    ///
    /// With any of [`Techniques::PLAYERS`], hints take the techniques in the order in which players
    /// learn them. Ratings still keep to those of the scale, unless they get stuck.
    ///
    /// ```
    /// use quadrille::sudoku::logic::{Board, Technique, Techniques};
    ///
    /// let grid = "7561892342834657914917235866.79.28.382.6371.9.3.8..672.7.5.63283.827.965562398417";
    /// let board = Board::new(&grid.parse()?)?.allow(Techniques::SCALE | Techniques::PLAYERS);
    /// assert_eq!(board.hint().unwrap().technique(), Technique::Skyscraper);
    /// assert_eq!(board.rate().to_string(), "6.6 forcing-x-chain");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn allow(mut self, techniques: impl Into<Techniques>) -> Self {
        self.position.allowed = techniques.into();
        self
    }

    /// Gives up at the first step above `ceiling`, without looking for harder techniques. Only a
    /// classic puzzle is on the scale, so others take no notice of it.
    ///
    /// At first it is [`Rating::MAX`], the top of the scale. Steps past 7.5 may have
    /// [`branches`](Step::branches). The hardest known puzzles take seconds, and pencil marks with few
    /// digits can take far longer: see [`limits`](Self::limits).
    ///
    /// ```
    /// use quadrille::sudoku::logic::Board;
    ///
    /// let inkala = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    /// let board = Board::new(&inkala.parse()?)?;
    /// assert_eq!(board.rate().to_string(), "10.7 nested-forcing-chain");
    /// assert_eq!(board.ceiling("7.5".parse()?).rate().to_string(), ">7.5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn ceiling(mut self, ceiling: Rating) -> Self {
        if self.position.items.is_classic {
            self.position.ceiling = ceiling.min(Rating::MAX);
        }
        self
    }

    /// The same as [`ceiling`](Self::ceiling).
    #[must_use]
    pub fn up_to(self, ceiling: Rating) -> Self {
        self.ceiling(ceiling)
    }

    /// Holds [`hint`](Self::hint), [`instances`](Self::instances), [`walk`](Self::walk) and
    /// [`rate`](Self::rate) to `limits`. Each call has the whole step budget, and returns a `Result`.
    ///
    /// A step of the budget is one look for a hint, one run of singles in a rating or, past 7.5,
    /// following one assumption as far as singles go.
    ///
    /// The progress of a walk is the share of the candidates that have gone since its
    /// first step with branches. With players' techniques there may be two walks, each a half.
    ///
    /// ```
    /// use quadrille::sudoku::logic::Board;
    /// use quadrille::{Limits, Stop};
    ///
    /// let inkala = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    /// let mut board = Board::new(&inkala.parse()?)?.limits(Limits::new().steps(2000));
    /// let mut steps = Vec::new();
    /// assert_eq!(board.walk(|step| steps.push(step)), Err(Stop::Steps));
    /// board.set_limits(Limits::new());
    /// assert_eq!(steps.first(), board.hint()?.as_ref());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn limits(self, limits: Limits) -> BoardOf<P, Limits> {
        BoardOf::holding(self.position, limits)
    }

    /// A copy of this board that has [`limits`](Self::limits).
    #[must_use]
    pub fn within(&self, limits: &Limits) -> BoardOf<P, Limits> {
        BoardOf::holding(self.position.clone(), limits.clone())
    }

    /// The values so far and the rules, with pencil marks if they rule out more than the values do.
    #[must_use]
    pub fn puzzle(&self) -> Puzzle {
        self.position.puzzle()
    }

    /// The easiest step, unless the grid is full or no allowed step is under the ceiling.
    ///
    /// If players' techniques are [allowed](Self::allow), the easiest is the one that they learn first.
    pub fn hint(&self) -> L::Outcome<Option<Step>> {
        self.search(|meter| self.ladder(meter).hint())
    }

    /// Every instance of `technique` that places or removes something, whatever is allowed and
    /// whatever the ceiling. There is none of a technique that the puzzle's shape does not have.
    ///
    /// Unique and hidden rectangles include those with a candidate missing from a corner, which hints and
    /// ratings pass over as Sudoku Explainer does. Of chains or almost locked sets with one effect, the
    /// smallest is kept.
    pub fn instances(&self, technique: Technique) -> L::Outcome<Vec<Step>> {
        self.search(|meter| self.ladder(meter).instances(technique))
    }

    /// Gives each of the [`instances`](Self::instances) of `technique` to `visit`, even if a limit is
    /// reached. Those that were found by then are sound, though their proofs may not be the shortest.
    pub fn each_instance(&self, technique: Technique, visit: impl FnMut(Step)) -> L::Outcome<()> {
        let steps = |meter: &Meter| self.ladder(meter).instances(technique);
        self.search(|meter| steps(meter).into_iter().for_each(visit))
    }

    /// Takes `step`, which should have been found on this board or an earlier state of it.
    ///
    /// Candidates that are gone are neither placed nor removed again.
    pub fn apply(&mut self, step: &Step) {
        self.position.items.apply(step);
    }

    /// Takes one [hint](Self::hint) after another on a copy of the board, and gives each to `visit` as
    /// it is found. The steps before a limit is reached are as good as any.
    ///
    /// It returns what [`rate`](Self::rate) does. With players' techniques that is the difficulty of
    /// the scale's own path, so these steps may be easier or harder, and may end elsewhere.
    pub fn walk(&self, mut visit: impl FnMut(Step)) -> L::Outcome<Difficulty> {
        self.search(|meter| self.difficulty(meter, Some(&mut visit)))
    }

    /// The difficulty of the [`walk`](Self::walk) that keeps to the techniques of the scale. Players'
    /// techniques count only if they are allowed and that walk gets stuck.
    ///
    /// Sudoku Explainer rates only classic puzzles. In any other, each step counts with the
    /// [rating of its technique](Technique::rating), and [`level`](Self::level) is the better measure.
    pub fn rate(&self) -> L::Outcome<Difficulty> {
        self.search(|meter| self.difficulty(meter, None))
    }

    /// The level of the puzzle from here, whatever techniques are allowed. It is always quick, and heeds
    /// no limits.
    #[must_use]
    pub fn level(&self) -> Level {
        self.position.level()
    }

    fn ladder<'a>(&self, meter: &'a Meter) -> Ladder<'a> {
        Ladder::new(&self.position, self.position.allowed, meter)
    }

    /// Rates the puzzle, and gives each hint on the way to `visit`, if there is one.
    fn difficulty(&self, meter: &Meter, visit: Option<&mut dyn FnMut(Step)>) -> Difficulty {
        let (position, allowed) = (&self.position, self.position.allowed);
        if !is_for_players(allowed) || !position.items.is_classic {
            return self.ladder(meter).walk(0.0..1.0, visit);
        }
        // The steps come first, so that a caller who runs out of time has them.
        let visited = visit.map(|visit| self.ladder(meter).walk(0.0..0.5, Some(visit)));
        let part = visited.map_or(0.0..0.5, |_| 0.5..1.0);
        match Ladder::new(position, allowed & Techniques::SCALE, meter).walk(part, None) {
            Difficulty::Stuck => visited.unwrap_or_else(|| self.ladder(meter).walk(0.5..1.0, None)),
            difficulty => difficulty,
        }
    }

    fn search<T>(&self, call: impl FnOnce(&Meter) -> T) -> L::Outcome<T> {
        let meter = Meter::new(self.limits.to_limits());
        let answer = call(&meter);
        L::outcome(answer, meter.check())
    }
}

impl<P, L: fmt::Debug> fmt::Debug for BoardOf<P, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("puzzle", &self.position.puzzle())
            .field("allowed", &self.position.allowed)
            .field("ceiling", &self.position.ceiling)
            .field("limits", &self.limits)
            .finish()
    }
}
