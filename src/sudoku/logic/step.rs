//! One deduction, as data.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::candidate::{Candidate, CandidateSet, Statement};
use super::geometry::{CellSet, Unit, UnitSet};
use super::players::Figure;
use super::{Inference, Rating, Technique};
use crate::sudoku::{Alphabet, Cell, DigitSet, House, Placement, ValueSet};

/// One deduction on a grid of any shape: its technique, what it rests on, and what it places or removes.
///
/// A step either places one value or removes some candidates. It prints as a sentence, and under
/// the `serde` feature it serialises, one way only, with that sentence and all of its parts.
/// Only a step in a classic puzzle is written with a rating, a variant and a chain.
///
/// The alternate form, `{:#}`, adds an indented line for each inference of its
/// [`branches`](Self::branches).
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Step {
    // Most steps are singles, and a rating spends much of its time moving them. So the large parts
    // of other steps are boxed.
    pub(super) technique: Technique,
    pub(super) rating: Rating,
    pub(super) pattern: Pattern,
    pub(super) reason: Reason,
    pub(super) effect: Effect,
}

/// Some digits in some cells of the classic grid.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Pattern {
    pub(super) cells: CellSet,
    pub(super) digits: DigitSet,
}

impl Pattern {
    pub(super) fn new(cells: CellSet, digits: impl Into<DigitSet>) -> Self {
        let digits = digits.into();
        Self { cells, digits }
    }
}

impl FromIterator<Candidate> for Pattern {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Self {
        let add = |all: Self, Candidate { cell, digit }| Self {
            cells: all.cells | CellSet::of(cell),
            digits: all.digits | digit.into(),
        };
        candidates.into_iter().fold(Self::default(), add)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Effect {
    Place(Placement),
    /// By value, and then in reading order.
    Remove(Box<[Placement]>),
}

impl From<CandidateSet> for Effect {
    fn from(removals: CandidateSet) -> Self {
        Self::Remove(removals.iter().map(Placement::from).collect())
    }
}

/// What a step rests on in a puzzle that is not classic.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Grounds {
    pub(super) values: ValueSet,
    pub(super) cells: Vec<(usize, usize)>,
    /// Where some houses confine a value to as many others, the former come first.
    pub(super) areas: Vec<Area>,
    /// What a rule says of the cells, if the step rests on one.
    pub(super) premise: String,
    pub(super) alphabet: Alphabet,
}

/// A house of any shape, as a player finds it: by its number, or else by its first cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Area {
    Numbered(House),
    Region((usize, usize)),
    Diagonal((usize, usize)),
    Window((usize, usize)),
}

/// Why the pattern has its effect.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Reason {
    /// The puzzle is not classic, so these stand in place of the pattern.
    Shaped(Box<Grounds>),
    /// The pattern is a single or a subset of the unit. A naked single needs none.
    Subset(Option<Unit>),
    /// In the first units, the bases, the digit lies only in the second, the covers. That may leave it
    /// one place in the last unit.
    Confined(UnitSet, UnitSet, Option<Unit>),
    /// Whatever the pivot is, one of the `holders` takes the digit that is removed.
    Wing { pivot: Cell, holders: CellSet },
    /// The puzzle would not have one solution, unless one of these exits takes an extra digit.
    Deadly(Box<Pattern>, Escape),
    /// The cells must leave a digit to each of these.
    Aligned(CellSet),
    /// Each statement implies the next.
    Chain(Vec<Statement>),
    /// A pattern that players know.
    Figure(Box<Figure>),
    /// One branch contradicts itself, or all end alike. They may be the digit's places in the unit.
    Tree(Vec<Vec<Inference>>, Option<Unit>),
}

/// What follows from the exits of a deadly pattern: the four types of the literature.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Escape {
    /// There is one exit.
    OneCell,
    /// There is one extra digit.
    OneDigit,
    /// The exits act as one cell, and make a naked subset with these.
    Naked(UnitSet, Pattern),
    /// The exits act as one cell, and make a hidden subset with these.
    Hidden(Unit, Pattern),
    /// One of the two exits must take this digit, which has no other place in the unit.
    Locked(Unit, DigitSet),
}

impl Escape {
    pub(super) fn number(self) -> u8 {
        match self {
            Self::OneCell => 1,
            Self::OneDigit => 2,
            Self::Naked(..) | Self::Hidden(..) => 3,
            Self::Locked(..) => 4,
        }
    }
}

impl Step {
    /// A step with the rating of the technique's easiest form.
    pub(super) fn new(
        technique: Technique,
        pattern: Pattern,
        reason: Reason,
        effect: Effect,
    ) -> Self {
        Self {
            technique,
            rating: technique.rating(),
            pattern,
            reason,
            effect,
        }
    }

    pub(super) fn harder_by(mut self, tenths: usize) -> Self {
        self.rating = self.rating.plus(tenths);
        self
    }

    /// A chain that removes or places as `effect` says, with its statements as its pattern.
    pub(super) fn by_chain(
        technique: Technique,
        statements: Vec<Statement>,
        effect: Effect,
    ) -> Self {
        let pattern = statements.iter().map(|each| each.candidate).collect();
        Self::new(technique, pattern, Reason::Chain(statements), effect)
    }

    /// Has the sentence write values in `alphabet`. A step in a classic puzzle keeps its digits.
    #[must_use]
    pub fn alphabet(mut self, alphabet: Alphabet) -> Self {
        if let Reason::Shaped(grounds) = &mut self.reason {
            grounds.alphabet = alphabet;
        }
        self
    }

    /// The technique.
    #[must_use]
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// The type, from 1 to 4, of a unique rectangle, a unique loop or a BUG.
    #[must_use]
    pub fn variant(&self) -> Option<u8> {
        match self.reason {
            Reason::Deadly(_, escape) => Some(escape.number()),
            _ => None,
        }
    }

    /// How hard the step is. In a puzzle that is not classic, it is the rating of its technique.
    #[must_use]
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The value that it places, if it does.
    #[must_use]
    pub fn placement(&self) -> Option<Placement> {
        match self.effect {
            Effect::Place(placed) => Some(placed),
            Effect::Remove(_) => None,
        }
    }

    /// The candidates that it removes, by value and then in reading order. None for a placement.
    #[must_use]
    pub fn removals(&self) -> &[Placement] {
        match &self.effect {
            Effect::Place(_) => &[],
            Effect::Remove(removals) => removals,
        }
    }

    /// The values of its pattern.
    pub fn values(&self) -> ValueSet {
        match &self.reason {
            Reason::Shaped(grounds) => grounds.values,
            _ => ValueSet::from_bits(self.pattern.digits.bits().into()),
        }
    }

    /// The row and column, from 0, of each cell that it rests on, in reading order.
    #[must_use]
    pub fn cells(&self) -> Vec<(usize, usize)> {
        let more = match self.reason {
            Reason::Shaped(ref grounds) => return grounds.cells.clone(),
            Reason::Aligned(witnesses) => witnesses,
            Reason::Deadly(_, Escape::Naked(_, subset) | Escape::Hidden(_, subset)) => subset.cells,
            _ => CellSet::EMPTY,
        };
        Vec::from_iter((self.pattern.cells | more).map(|cell| (cell.row(), cell.column())))
    }

    /// The [`houses`](Self::houses), for any shape.
    pub(super) fn areas(&self) -> Vec<Area> {
        match &self.reason {
            Reason::Shaped(grounds) => grounds.areas.clone(),
            _ => self.houses().map(Area::Numbered).collect(),
        }
    }

    /// The houses that it rests on, in a classic puzzle; otherwise none. Where some confine a digit to
    /// others, the former come first.
    pub fn houses(&self) -> impl Iterator<Item = House> + Clone + use<> {
        let none = UnitSet::default();
        let (bases, covers, last) = match self.reason {
            Reason::Confined(bases, covers, then) => (bases, covers, then),
            Reason::Deadly(_, Escape::Naked(units, _)) => (units, none, None),
            Reason::Subset(unit) | Reason::Tree(_, unit) => (none, none, unit),
            Reason::Deadly(_, Escape::Hidden(unit, _) | Escape::Locked(unit, _)) => {
                (none, none, Some(unit))
            }
            Reason::Figure(ref figure) => (figure.units()[0], figure.units()[1], None),
            _ => (none, none, None),
        };
        let units = bases.iter().chain(covers.iter()).chain(last);
        units.map(Unit::house)
    }

    /// The statements of a chain or cycle, each of which implies the next; otherwise empty.
    ///
    /// The last denies the first in a forcing chain, and repeats it in a cycle. In a chain that
    /// players have named, the first denies one end and the last asserts the other.
    #[must_use]
    pub fn chain(&self) -> &[Statement] {
        match &self.reason {
            Reason::Chain(statements) => statements,
            _ => &[],
        }
    }

    /// The proof of Nishio, or of a multiple, dynamic or nested forcing chain; otherwise empty.
    ///
    /// Each branch starts with an assumption. A single branch ends by denying one of its own
    /// statements, so its assumption is wrong. Of several, one assumption must be right, and all
    /// end on the conclusion.
    ///
    /// ```
    /// use quadrille::sudoku::logic::{Board, Cause};
    ///
    /// let inkala = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    /// let step = Board::new(&inkala.parse()?)?.hint().unwrap();
    /// for branch in step.branches() {
    ///     assert_eq!(branch[0].cause, Cause::Assumption);
    /// }
    /// println!("{step:#}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn branches(&self) -> &[Vec<Inference>] {
        match &self.reason {
            Reason::Tree(branches, _) => branches,
            _ => &[],
        }
    }
}
