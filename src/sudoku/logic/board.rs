//! A puzzle being solved by hand.

use alloc::vec::Vec;
use core::fmt;

use super::level::GRADED;
use super::marks::Marks;
use super::meter::Meter;
use super::step::Effect;
use super::{Difficulty, Level, Rating, Step, Technique, Techniques};
use crate::sudoku::{Candidates, Cell, Clash, Grid, SolveError, Solver};

/// A classic grid with its pencil marks, and the techniques that may be used on it.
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
#[derive(Clone)]
pub struct Board {
    pub(super) marks: Marks,
    pub(super) unique: Unique,
    pub(super) allowed: Techniques,
    pub(super) ceiling: Rating,
}

/// Whether the board is known to have exactly one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unique {
    Unproved,
    /// It has one that keeps to the pencil marks.
    WithMarks,
    /// Its digits have one by themselves.
    ByDigits,
}

/// The steps from a [`Board`] to its solution, or as far as they go.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Path {
    /// The steps, each the [hint](Board::hint) of its turn.
    pub steps: Vec<Step>,
    /// The grid after the last of them.
    pub end: Grid,
    /// What [`Board::rate`] gives. With players' techniques that is of the scale's own path, so
    /// these steps may be easier or harder, and may end elsewhere.
    pub difficulty: Difficulty,
}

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

    /// The board of `grid`, whose empty cells have no candidates but those in `marks`.
    ///
    /// # Errors
    ///
    /// Unless the grid has exactly one solution that keeps to the marks.
    pub fn with_marks(grid: &Grid, marks: &Candidates) -> Result<Self, SolveError> {
        let mut solver = Solver::new();
        let unique = match solver.solve(grid) {
            Ok(_) => Unique::ByDigits,
            Err(SolveError::MultipleSolutions) => Unique::WithMarks,
            Err(error) => return Err(error),
        };
        let board = Self::start(grid, marks, unique);
        solver.solve_candidates(&board.candidates())?;
        Ok(board)
    }

    /// The board of pencil marks alone. A cell with one candidate counts as filled.
    ///
    /// # Errors
    ///
    /// Unless exactly one solution keeps to the marks.
    pub fn from_candidates(marks: &Candidates) -> Result<Self, SolveError> {
        let mut grid = Grid::EMPTY;
        for cell in Cell::all() {
            grid.set(cell, marks[cell].single());
        }
        Self::with_marks(&grid, marks)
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
        Ok(Self::start(grid, &Candidates::ALL, Unique::Unproved).ceiling(Rating::BEFORE_TREES))
    }

    /// [`new`](Self::new) for a grid whose one solution the caller has proved.
    pub(crate) fn known_unique(grid: &Grid) -> Self {
        Self::start(grid, &Candidates::ALL, Unique::ByDigits)
    }

    /// [`with_marks`](Self::with_marks) for marks whose one solution the caller has proved.
    pub(crate) fn known_unique_with_marks(grid: &Grid, marks: &Candidates) -> Self {
        Self::start(grid, marks, Unique::WithMarks)
    }

    fn start(grid: &Grid, marks: &Candidates, unique: Unique) -> Self {
        Self {
            marks: Marks::new(grid, marks),
            unique,
            allowed: Techniques::SCALE,
            ceiling: Rating::MAX,
        }
    }

    /// Keeps hints, paths and ratings to `techniques`. At first they are those of the scale.
    ///
    /// With any of [`Techniques::PLAYERS`], hints and paths take the techniques in the order in
    /// which players learn them. Ratings still keep to those of the scale, unless they get stuck.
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
        self.allowed = techniques.into();
        self
    }

    /// Gives up at the first step above `ceiling`, without looking for harder techniques.
    ///
    /// At first it is [`Rating::MAX`], the top of the scale. Steps past 7.5 may have
    /// [`branches`](Step::branches). The hardest known puzzles take seconds, and pencil marks with few
    /// digits can take far longer: see [`within`](Self::within).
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
        self.ceiling = ceiling.min(Rating::MAX);
        self
    }

    /// The digits so far.
    #[must_use]
    pub fn grid(&self) -> Grid {
        *self.marks.grid()
    }

    /// The pencil marks. A filled cell has its digit as its only candidate.
    #[must_use]
    pub fn candidates(&self) -> Candidates {
        let mut candidates = Candidates::from(self.marks.grid());
        for cell in Cell::all().filter(|&cell| self.marks.grid().get(cell).is_none()) {
            candidates[cell] = self.marks.digits(cell);
        }
        candidates
    }

    /// The easiest step, unless the grid is full or no allowed step is under the ceiling.
    ///
    /// If players' techniques are [allowed](Self::allow), the easiest is the one that they learn first.
    #[must_use]
    pub fn hint(&self) -> Option<Step> {
        self.metered_hint(&Meter::default())
    }

    /// Every instance of `technique` that places or removes something, whatever is allowed and
    /// whatever the ceiling.
    ///
    /// Unique and hidden rectangles include those with a candidate missing from a corner, which hints and
    /// ratings pass over as Sudoku Explainer does. Of chains or almost locked sets with one effect, the smallest is kept.
    #[must_use]
    pub fn instances(&self, technique: Technique) -> Vec<Step> {
        self.metered_instances(technique, &Meter::default())
    }

    /// Takes `step`, which should have been found on this board or an earlier state of it.
    ///
    /// Candidates that are gone are neither placed nor removed again.
    pub fn apply(&mut self, step: &Step) {
        match &step.effect {
            Effect::Place(candidate) => self.marks.place(*candidate),
            Effect::Remove(candidates) => self.marks.remove(candidates),
        }
    }

    /// The hints from here on, each taken in turn.
    #[must_use]
    pub fn path(&self) -> Path {
        let (mut board, mut steps) = (self.clone(), Vec::new());
        let difficulty = board.metered_walk(&Meter::default(), &mut |step| steps.push(step));
        let end = board.grid();
        Path {
            steps,
            end,
            difficulty,
        }
    }

    /// The difficulty of the [`path`](Self::path) that keeps to the techniques of the scale.
    ///
    /// Players' techniques count only if they are allowed and that path gets stuck.
    #[must_use]
    pub fn rate(&self) -> Difficulty {
        self.metered_rate(&Meter::default())
    }

    /// The least that solves the puzzle from here, whatever is allowed.
    #[must_use]
    pub fn level(&self) -> Level {
        let board = self.clone().ceiling(Rating::MAX);
        let difficulty = board.allow(Level::Hard.techniques()).rate();
        let mut hardest_first = GRADED.into_iter().rev();
        match hardest_first.find(|&(technique, _)| difficulty.used().contains(technique)) {
            Some((_, level)) => level,
            None if difficulty == Difficulty::Full => Level::Easy,
            None => Level::Expert,
        }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("grid", self.marks.grid())
            .field("allowed", &self.allowed)
            .field("ceiling", &self.ceiling)
            .finish_non_exhaustive()
    }
}
