//! One deduction, as data.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use smallvec::SmallVec;

use super::rating::Rating;
use super::statement::Statement;
use super::technique::Technique;
use crate::sudoku::{Alphabet, House, Placement, ValueSet};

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
    pub(crate) technique: Technique,
    pub(crate) rating: Rating,
    pub(crate) variant: Option<u8>,
    pub(crate) values: ValueSet,
    /// This and `areas` have room for a single, which is most steps, so that it allocates nothing.
    pub(crate) cells: SmallVec<[(usize, usize); 1]>,
    /// The houses that it rests on. Where some confine a value to as many others, those come first.
    pub(crate) areas: SmallVec<[Area; 1]>,
    pub(crate) placement: Option<Placement>,
    pub(crate) removals: Vec<Placement>,
    /// Why it holds, in words. This is empty for the common steps, whose words follow from the other
    /// fields and are made only if they are printed.
    pub(crate) reason: String,
    pub(crate) chain: Vec<Statement>,
    pub(crate) branches: Vec<Vec<Inference>>,
    /// The symbols of its sentence. A step in a classic puzzle has none, and always uses digits.
    pub(crate) alphabet: Option<Alphabet>,
}

/// A house of any shape, as a player finds it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Area {
    /// A row, a column or a box.
    Numbered(House),
    /// Any other, by its kind and its first cell, as in "the window at r2c2".
    Named(&'static str, (usize, usize)),
}

/// A statement in one of the [branches](Step::branches) of a step, and why it follows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Inference {
    /// What follows.
    pub statement: Statement,
    /// How it follows from the premises and the pencil marks of the board.
    pub cause: Cause,
    /// Earlier statements of its branch, or of the branches in which that is nested.
    pub premises: Vec<Statement>,
}

/// How an [`Inference`] follows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// It is what the branch assumes.
    Assumption,
    /// The premise puts another digit in the cell, or the digit in a cell that sees it.
    Conflict,
    /// The premises leave the cell one candidate.
    LastCandidate,
    /// The premises leave the digit one place in this house.
    LastPlace(House),
    /// Once the premises have removed their candidates, the board has this step: locked
    /// candidates, a pair, an X-wing, or a nested chain with branches of its own.
    Step(Box<Step>),
}

impl Step {
    /// A step that rests on the candidates in `pattern`, and has the rating of the technique's
    /// easiest form. The methods that follow give it its effect and its other parts.
    pub(crate) fn new(
        technique: Technique,
        pattern: impl IntoIterator<Item: Into<Placement>>,
    ) -> Self {
        let (mut values, mut cells) = (ValueSet::EMPTY, SmallVec::new());
        for mark in pattern.into_iter().map(Into::into) {
            values |= ValueSet::of(mark.value);
            if let Err(place) = cells.binary_search(&mark.cell()) {
                cells.insert(place, mark.cell());
            }
        }
        Self {
            technique,
            rating: technique.rating(),
            variant: None,
            values,
            cells,
            areas: SmallVec::new(),
            placement: None,
            removals: Vec::new(),
            reason: String::new(),
            chain: Vec::new(),
            branches: Vec::new(),
            alphabet: None,
        }
    }

    /// A step that rests on the statements of `chain`.
    pub(crate) fn by_chain(technique: Technique, chain: Vec<Statement>) -> Self {
        let step = Self::new(technique, chain.iter().map(|each| each.candidate));
        Self { chain, ..step }
    }

    pub(crate) fn placing(mut self, placement: Placement) -> Self {
        self.placement = Some(placement);
        self
    }

    pub(crate) fn removing(mut self, removals: impl IntoIterator<Item: Into<Placement>>) -> Self {
        self.removals.extend(removals.into_iter().map(Into::into));
        self.removals.sort_unstable_by_key(|&at| (at.value, at));
        self.removals.dedup();
        self
    }

    pub(crate) fn within(mut self, areas: impl IntoIterator<Item: Into<Area>>) -> Self {
        for area in areas {
            self.areas.push(area.into());
        }
        self
    }

    pub(crate) fn because(self, reason: String) -> Self {
        Self { reason, ..self }
    }

    /// Has the sentence write values in `alphabet`. A step in a classic puzzle keeps its digits.
    #[must_use]
    pub fn alphabet(mut self, alphabet: Alphabet) -> Self {
        self.alphabet = self.alphabet.and(Some(alphabet));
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
        self.variant
    }

    /// How hard the step is. In a puzzle that is not classic, it is the rating of its technique.
    #[must_use]
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The value that it places, if it does.
    #[must_use]
    pub fn placement(&self) -> Option<Placement> {
        self.placement
    }

    /// The candidates that it removes, by value and then in reading order. None for a placement.
    #[must_use]
    pub fn removals(&self) -> &[Placement] {
        &self.removals
    }

    /// The values of its pattern.
    pub fn values(&self) -> ValueSet {
        self.values
    }

    /// The row and column, from 0, of each cell that it rests on, in reading order.
    #[must_use]
    pub fn cells(&self) -> Vec<(usize, usize)> {
        self.cells.to_vec()
    }

    /// The houses that it rests on, in a classic puzzle; otherwise none. Where some confine a digit to
    /// others, the former come first.
    pub fn houses(&self) -> impl Iterator<Item = House> + Clone {
        self.areas.iter().filter_map(|&area| match area {
            Area::Numbered(house) if self.alphabet.is_none() => Some(house),
            _ => None,
        })
    }

    /// The statements of a chain or cycle, each of which implies the next; otherwise empty.
    ///
    /// The last denies the first in a forcing chain, and repeats it in a cycle. In a chain that
    /// players have named, the first denies one end and the last asserts the other.
    #[must_use]
    pub fn chain(&self) -> &[Statement] {
        &self.chain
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
        &self.branches
    }
}
