//! New puzzles from a seed: any [`Shape`], with the level, symmetry or rating of your choice,
//! and [killers](Generator::killer).
//!
//! A [`Generator`] fills a grid at random, then *digs*: it visits the givens in random order and
//! removes each one that the others make redundant. Every puzzle has exactly one solution.
//!
//! ```
//! use quadrille::sudoku::generate::{Generator, Symmetry};
//! use quadrille::sudoku::logic::{Board, Rating};
//!
//! let week = Generator::new(2026)
//!     .symmetry(Symmetry::Rotational)
//!     .rating(Rating::from_tenths(26)..=Rating::from_tenths(44));
//! for day in week.grids(7) {
//!     let day = day?;
//!     let board = Board::new(&day.puzzle)?;
//!     println!("{} is rated {}", day.puzzle, board.rate());
//!     println!("To begin: {}", board.hint().unwrap());
//!     println!("Answer: {}", day.solution);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # What a seed promises
//!
//! The same seed, shape and options give the same puzzles in the same order, on every machine,
//! backend and number of threads. Asking for more only extends the list. A later release gives the
//! same puzzles too, unless its changelog says otherwise or one of these applies:
//!
//! - A rating or a technique selects among the puzzles that the seed gives without it. A release
//!   that corrects a rating may therefore select differently.
//! - Jigsaw regions with very few solutions are filled by the solver, whose choices may change.

mod attempt;
mod classic;
mod dig;
mod error;
mod generated;
mod impossible;
mod killer;
mod regions;
mod request;
mod stream;
mod symmetry;
mod wanted;

use core::fmt::Debug;
use core::iter::FusedIterator;
use core::ops::RangeBounds;

pub use self::error::GenerateError;
pub use self::generated::Generated;
use self::generated::grid;
use self::request::Request;
use self::stream::Stream;
pub use self::symmetry::{ParseSymmetryError, Symmetry};
use self::wanted::Wanted;
use super::logic::{Level, Rating, Technique};
use super::{Grid, Puzzle, Shape};
use crate::{Limits, threads};

/// A seed, and the kind of puzzle to make from it.
///
/// Without a [`level`](Self::level) or a number of [`givens`](Self::givens), a puzzle up to a side
/// of 9 is minimal: removing any given, or any symmetric set of givens, would allow a second
/// solution. A larger puzzle keeps enough givens to be solved by naked and hidden singles.
///
/// ```
/// use quadrille::sudoku::generate::Generator;
/// use quadrille::sudoku::{Shape, Solver};
///
/// let classic = Generator::new(1).grid()?;
/// assert_eq!(Solver::new().solve(&classic.puzzle)?, classic.solution);
///
/// let large = Generator::new(1).puzzle(&Shape::with_side(16)?.diagonal())?;
/// assert_eq!(large.puzzle.values().len(), 256);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator(Request);

impl Generator {
    /// A generator of puzzles of any difficulty and no symmetry, on the calling thread.
    pub fn new(seed: u64) -> Self {
        Self(Request {
            seed,
            symmetry: Symmetry::None,
            wanted: Wanted::ANYTHING,
            level: None,
            givens: None,
            is_killer: false,
            has_random_regions: false,
            attempts: None,
            threads: 1,
            limits: Limits::new(),
        })
    }

    /// Lays the givens out with `symmetry`.
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.0.symmetry = symmetry;
        self
    }

    /// Makes puzzles of exactly this `level`, in any shape.
    ///
    /// An easy puzzle has 44% to 56% of its cells given, unless [`givens`](Self::givens) says
    /// otherwise. The solutions that a seed gives at one level are unrelated to those at another.
    ///
    /// ```
    /// use quadrille::sudoku::generate::Generator;
    /// use quadrille::sudoku::logic::{Level, PuzzleBoard};
    ///
    /// let made = Generator::new(1).level(Level::Hard).puzzle(&"3x3+diagonal".parse()?)?;
    /// assert_eq!(PuzzleBoard::new(&made.puzzle)?.level(), Level::Hard);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn level(mut self, level: Level) -> Self {
        self.0.level = Some(level);
        self
    }

    /// Makes puzzles whose number of givens is in `range`. Each aims at a random number in the
    /// range, or at its start if it has no end, as in `40..`.
    pub fn givens(mut self, range: impl RangeBounds<usize>) -> Self {
        self.0.set_givens(range);
        self
    }

    /// Makes Killer Sudoku: connected cages of up to five cells cover the grid, and there are no
    /// [`givens`](Self::givens) unless they are asked for. The side may be up to 16.
    ///
    /// The cages have the [`symmetry`](Self::symmetry) too. Without a [`level`](Self::level), a
    /// killer may be easy, medium or hard.
    ///
    /// ```
    /// use quadrille::sudoku::Shape;
    /// use quadrille::sudoku::generate::Generator;
    ///
    /// let made = Generator::new(1).killer().puzzle(&Shape::classic())?;
    /// println!("{} cages", made.puzzle.rules().len());
    /// assert_eq!(made.puzzle.solve()?, made.solution);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn killer(mut self) -> Self {
        self.0.is_killer = true;
        self
    }

    /// Makes jigsaws: each puzzle has random connected regions in place of those of the shape, and
    /// keeps its side, diagonals and windows. For a side that no boxes fit, ask for puzzles of a
    /// [`Shape::latin_square`].
    pub fn random_regions(mut self) -> Self {
        self.0.has_random_regions = true;
        self
    }

    /// Keeps only puzzles whose rating is in `range`. Only classic puzzles have ratings.
    ///
    /// Minimal puzzles are rated 1.2 or more, so a range that ends below that gets puzzles with
    /// about 60 givens. Puzzles above 9.2 are too rare to be found.
    pub fn rating(mut self, range: impl RangeBounds<Rating>) -> Self {
        self.0.wanted.set_ratings(range);
        self
    }

    /// Stops rating a puzzle once it is known to be harder than `ceiling`, which saves time. Such a
    /// puzzle matches no technique, and only a range of ratings that has no end.
    ///
    /// A ceiling by itself rules out no puzzle. For easy puzzles, set a [`rating`](Self::rating).
    pub fn ceiling(mut self, ceiling: Rating) -> Self {
        self.0.wanted.ceiling = ceiling.min(Rating::MAX);
        self
    }

    /// Keeps only puzzles whose [path](super::logic::BoardOf::walk) to the solution uses `technique`, at
    /// a point where nothing easier works. This is only for classic puzzles.
    ///
    /// The path may use harder ones too, unless a [`rating`](Self::rating) rules them out. For
    /// one of [`Techniques::PLAYERS`](super::logic::Techniques::PLAYERS) it is a player's path.
    pub fn technique(mut self, technique: Technique) -> Self {
        self.0.wanted.technique = Some(technique);
        self
    }

    /// Gives up once `attempts` puzzles in a row have not been what was asked for.
    ///
    /// By default it gives up after about as much work as a million minimal classic puzzles take.
    /// An attempt at a level, a number of givens or a killer counts as many of those.
    pub fn attempts(mut self, attempts: u64) -> Self {
        self.0.attempts = Some(attempts.max(1));
        self
    }

    /// Spreads the puzzles over `threads` threads; 0 means one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.0.threads = threads::resolve(threads);
        self
    }

    /// Stops with [`GenerateError::Stopped`] when one of `limits` is reached. A step is one attempt,
    /// and the count of steps starts again for each puzzle.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.0.limits = limits;
        self
    }

    /// The first of the [`grids`](Self::grids). It is the same on every call.
    ///
    /// # Errors
    ///
    /// If what was asked for cannot be met, or a limit is reached.
    pub fn grid(&self) -> Result<Generated<Grid>, GenerateError> {
        self.grids(1).next().expect("one item was asked for")
    }

    /// The first `count` classic puzzles, lazily; `u64::MAX` is as good as endless.
    ///
    /// They are made up to a few thousand at a time, which is several times faster than singly.
    /// A `Grid` holds neither cages nor regions: for those, ask for [`puzzles`](Self::puzzles),
    /// which also describes the iterator.
    pub fn grids(
        &self,
        count: u64,
    ) -> impl FusedIterator<Item = Result<Generated<Grid>, GenerateError>> + Clone + Debug + use<>
    {
        Stream::classic(self.0.clone(), count).map(|made| {
            made.map(|made| Generated {
                puzzle: grid(made.puzzle.values()),
                solution: grid(made.solution.values()),
            })
        })
    }

    /// The first of the [`puzzles`](Self::puzzles) of `shape`. It is the same on every call.
    ///
    /// # Errors
    ///
    /// If the shape has no grid, what was asked for cannot be met, or a limit is reached.
    pub fn puzzle(&self, shape: &Shape) -> Result<Generated<Puzzle>, GenerateError> {
        self.puzzles(shape, 1)
            .next()
            .expect("one item was asked for")
    }

    /// The first `count` puzzles of `shape`, lazily. Classic ones are the [`grids`](Self::grids).
    ///
    /// The iterator ends after its first error. The lower bound of its `size_hint` is the number of
    /// items that are already made, and so will come without a wait.
    pub fn puzzles(
        &self,
        shape: &Shape,
        count: u64,
    ) -> impl FusedIterator<Item = Result<Generated<Puzzle>, GenerateError>> + Clone + Debug + use<>
    {
        Stream::new(self.0.clone(), shape, count)
    }
}
