//! The kind of puzzle to make.

use core::ops::{RangeBounds, RangeInclusive};

use super::symmetry::Symmetry;
use super::wanted::{MOST_FULL_HOUSES, Wanted};
use crate::random::Random;
use crate::sudoku::logic::{Level, Rating, Technique};
use crate::sudoku::model::shape::SIDES;
use crate::sudoku::{Backend, Puzzle, Shape};
use crate::{Limits, Stop, threads};

/// A puzzle or a full grid. It is `Ok(None)` if the search gave up, or `Err` at a limit.
pub(super) type Found = Result<Option<Puzzle>, Stop>;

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
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Generator {
    seed: u64,
    pub(super) symmetry: Symmetry,
    pub(super) wanted: Wanted,
    pub(super) level: Option<Level>,
    givens: Option<RangeInclusive<usize>>,
    pub(super) is_killer: bool,
    pub(super) has_random_regions: bool,
    pub(super) attempts: Option<u64>,
    pub(super) threads: Option<usize>,
    pub(super) limits: Limits,
    /// Lets a test choose the vector instructions, instead of using the best available.
    #[doc(hidden)]
    pub backend: Option<Backend>,
}

impl Generator {
    /// A generator of puzzles of any difficulty and no symmetry, on the calling thread. The
    /// [default](Self::default) one has the seed 0.
    pub fn new(seed: u64) -> Self {
        let others = Self::default();
        Self { seed, ..others }
    }

    /// Lays the givens out with `symmetry`.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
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
        self.level = Some(level);
        self
    }

    /// Makes puzzles whose number of givens is in `range`. For each puzzle, the generator aims at a
    /// random number in the range. If the range has no upper end, as in `40..`, it aims at 40.
    pub fn givens(self, range: impl RangeBounds<usize>) -> Self {
        // No grid has more cells than this, so `usize::MAX` can stand for every larger number.
        let numbers = (0..=SIDES.end().pow(2)).chain([usize::MAX]);
        let within = numbers.filter(|number| range.contains(number));
        let givens = Some(within.clone().min().unwrap_or(1)..=within.max().unwrap_or(0));
        Self { givens, ..self }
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
        self.is_killer = true;
        self
    }

    /// Makes jigsaws. Each puzzle gets random connected regions, and takes only its side, diagonals
    /// and windows from the shape that you ask for. For a side that no boxes fit, such as 7, ask
    /// for puzzles of a [`Shape::latin_square`].
    pub fn random_regions(mut self) -> Self {
        self.has_random_regions = true;
        self
    }

    /// Keeps only puzzles whose rating is in `range`. Only classic puzzles have ratings.
    ///
    /// Every minimal puzzle is rated 1.2 or more. If you ask for only 1.0, you get puzzles with
    /// about 60 givens instead. Puzzles above 9.2 are too rare to be found.
    pub fn rating(mut self, range: impl RangeBounds<Rating>) -> Self {
        self.wanted.set_ratings(range);
        self
    }

    /// Stops rating a puzzle once it is known to be harder than `ceiling`, which saves time. Such a
    /// puzzle is never kept for a technique. It is kept for a range of ratings only if that range
    /// has no upper end and includes everything above the ceiling.
    ///
    /// A ceiling by itself rules out no puzzle. For easy puzzles, set a [`rating`](Self::rating).
    pub fn ceiling(mut self, ceiling: Rating) -> Self {
        self.wanted.ceiling = Some(ceiling.min(Rating::MAX));
        self
    }

    /// Keeps only puzzles whose [path](crate::sudoku::logic::BoardOf::walk) to the solution uses
    /// `technique`, at a point where nothing easier works. This is only for classic puzzles.
    ///
    /// The path may use harder techniques too, unless a [`rating`](Self::rating) rules them out. If
    /// `technique` is one of [`Techniques::PLAYERS`](crate::sudoku::logic::Techniques::PLAYERS),
    /// the path is the one that tries techniques in the order in which players learn them.
    pub fn technique(mut self, technique: Technique) -> Self {
        self.wanted.technique = Some(technique);
        self
    }

    /// Gives up once `attempts` puzzles in a row have not been what was asked for.
    ///
    /// By default it gives up after about as much work as making a million minimal classic puzzles.
    /// An attempt at a level, a number of givens or a killer takes far more work, so it allows
    /// fewer of those: about 170 at 9x9.
    pub fn attempts(mut self, attempts: u64) -> Self {
        self.attempts = Some(attempts.max(1));
        self
    }

    /// Spreads the puzzles over `threads` threads; 0 means one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads::resolve(threads));
        self
    }

    /// Stops with [`Stopped`](super::GenerateError::Stopped) when one of `limits` is reached. A
    /// step is one attempt, and the count of steps starts again for each puzzle.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Whether an attempt steers towards a target: a level, a number of givens, a killer, or the
    /// rating 1.0. Without a target, it removes every given that it can.
    pub(super) fn has_target(&self) -> bool {
        let is_very_easy = self.wanted.is_below_minimal();
        self.level.is_some() || self.givens.is_some() || self.is_killer || is_very_easy
    }

    /// Whether the puzzles that it makes of `shape` are classic ones.
    pub(super) fn is_classic(&self, shape: &Shape) -> bool {
        shape.is_classic() && !self.has_random_regions && !self.is_killer
    }

    /// Whether it asks for minimal classic puzzles, which have a faster method.
    pub(super) fn is_minimal_classic(&self, shape: &Shape) -> bool {
        self.is_classic(shape) && !self.has_target()
    }

    /// The numbers of givens that are acceptable in a grid of that many `cells`.
    pub(super) fn givens_in(&self, cells: usize) -> RangeInclusive<usize> {
        self.givens.clone().unwrap_or(match self.level {
            _ if self.is_killer => 0..=0,
            Some(Level::Easy) => (44 * cells).div_ceil(100)..=56 * cells / 100,
            _ if self.wanted.is_below_minimal() => cells - MOST_FULL_HOUSES..=usize::MAX,
            _ => 0..=usize::MAX,
        })
    }

    /// The number of givens to aim at. It is a random number in the acceptable range, or the lowest
    /// if that range has no upper end.
    pub(super) fn aim(&self, cells: usize, random: &mut Random) -> usize {
        match self.givens_in(cells).into_inner() {
            (fewest, usize::MAX) => fewest,
            (fewest, most) => fewest + random.below(most.min(cells) - fewest + 1),
        }
    }

    /// The random numbers for the attempt with this index. Each level has different ones, and so
    /// do killers, so that a book made from one seed does not repeat its solutions.
    pub(super) fn random(&self, attempt: u64) -> Random {
        let level = self.level.map_or(0, |level| level as u64 + 1);
        let kind = level << 60 | u64::from(self.is_killer) << 63;
        Random::stream(self.seed, attempt ^ kind)
    }
}
