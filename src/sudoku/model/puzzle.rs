//! A grid of any shape.

use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::{array, fmt};

use super::{Alphabet, Placement, Rule, RuleError, Shape, ValueSet, rules};
use crate::sudoku::{Candidates, DigitSet, Grid, Repeat};

/// A grid of any [`Shape`], with its givens and perhaps pencil marks and further [`Rule`]s. Its
/// givens may clash.
///
/// [`solve`](Self::solve), [`count`](Self::count) and [`solutions`](Self::solutions) search it.
/// It prints as one line of its givens, in `1` to `9` and then letters, with `.` for a blank. That
/// leaves out its shape and rules, which every `write::Format` keeps.
///
/// ```
/// use quadrille::sudoku::{Puzzle, Shape};
///
/// let mut values = vec![0; 16];
/// (values[0], values[15]) = (3, 3);
/// let puzzle = Puzzle::new(Shape::with_side(4)?.diagonal(), values)?;
/// assert_eq!(puzzle.to_string(), "3..............3");
/// assert!(puzzle.check().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    shape: Shape,
    values: Vec<u8>,
    marks: Option<Marks>,
    /// Never an empty list.
    rules: Option<Arc<[Rule]>>,
}

/// The values allowed in each cell.
type Marks = Vec<ValueSet>;

/// What is wrong with a [`Puzzle`], or with the values meant for one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// There is not one value for each cell.
    #[error("expected {expected} cells, found {found}")]
    Length {
        /// The cells of the shape.
        expected: usize,
        /// The values given.
        found: usize,
    },
    /// A value is above the side of the grid.
    #[error("{found} at r{}c{} is too large for the grid", row + 1, column + 1)]
    Value {
        /// Its row, from 0.
        row: usize,
        /// Its column, from 0.
        column: usize,
        /// The value.
        found: u8,
    },
    /// A house holds a given twice.
    #[error(transparent)]
    Clash(#[from] Repeat),
    /// A rule is malformed, or is past a limit.
    #[error("rule {} ({rule}): {cause}", index + 1)]
    #[non_exhaustive]
    Rule {
        /// Its place among the rules, from 0.
        index: usize,
        /// The rule in words, such as "cage at r1c1".
        rule: String,
        /// What is wrong with it.
        cause: RuleError,
    },
    /// The givens break a rule.
    #[error("the givens break rule {} ({rule})", index + 1)]
    #[non_exhaustive]
    Broken {
        /// Its place among the rules, from 0.
        index: usize,
        /// The rule in words.
        rule: String,
    },
}

impl Puzzle {
    /// A puzzle with `values` in reading order, 0 for a blank.
    ///
    /// # Errors
    ///
    /// If the values do not fit the shape.
    pub fn new(shape: Shape, values: Vec<u8>) -> Result<Self, PuzzleError> {
        check_fit(&shape, &values)?;
        Ok(Self::bare(shape, values))
    }

    /// Confines each blank to its `marks`: a set of values for each cell.
    ///
    /// The marks of a given are ignored. So are all of them, if they rule out nothing that the
    /// givens leave open.
    ///
    /// # Errors
    ///
    /// If the marks do not fit the shape.
    pub fn with_marks(mut self, mut marks: Vec<ValueSet>) -> Result<Self, PuzzleError> {
        for (marks, &given) in marks.iter_mut().zip(&self.values).filter(|it| *it.1 != 0) {
            *marks = ValueSet::of(given);
        }
        let highest = marks.iter().map(|marks| marks.highest().unwrap_or(0));
        check_fit(&self.shape, &Vec::from_iter(highest))?;
        let open = self.open_values();
        let is_telling = (open.iter().zip(&marks)).any(|(&open, &marks)| open & marks != open);
        self.marks = is_telling.then_some(marks);
        Ok(self)
    }

    /// Gives it `rules` beside those of its shape, in place of any that it had.
    ///
    /// A rule that no values satisfy, such as a cage with too great a sum, is not an error: the
    /// puzzle then has no solution.
    ///
    /// # Errors
    ///
    /// The first rule that does not fit the grid, or is past the limits that [`Rule`] states.
    pub fn with_rules(self, rules: impl IntoIterator<Item = Rule>) -> Result<Self, PuzzleError> {
        let rules: Vec<_> = rules.into_iter().take(Rule::MAX_RULES + 1).collect();
        self.with_shared_rules((!rules.is_empty()).then(|| rules.into()))
    }

    /// [`with_rules`](Self::with_rules), for a list that is not empty and that others may have too.
    pub(crate) fn with_shared_rules(self, rules: Option<Arc<[Rule]>>) -> Result<Self, PuzzleError> {
        (rules.iter()).try_for_each(|rules| rules::validate(rules, &self.shape))?;
        Ok(Self { rules, ..self })
    }

    /// Drops the rules that are not to be kept.
    #[cfg(feature = "formats")]
    pub(crate) fn retain_rules(&mut self, keep: &dyn Fn(&Rule) -> bool) {
        let kept = Vec::from_iter(self.rules().iter().filter(|rule| keep(rule)).cloned());
        self.rules = (!kept.is_empty()).then(|| kept.into());
    }

    /// Its rules beside those of its shape. A solution has none: it is a filled grid.
    #[inline]
    pub fn rules(&self) -> &[Rule] {
        self.rules.as_deref().unwrap_or_default()
    }

    /// Whether it has the classic shape and no further rules.
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.shape.is_classic() && self.rules.is_none()
    }

    /// Its size and its houses.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The values in reading order, with 0 for a blank.
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// The pencil marks, if it has any: a set of values for each cell.
    pub fn marks(&self) -> Option<&[ValueSet]> {
        self.marks.as_deref()
    }

    /// The givens, without any pencil marks, if the puzzle [is classic](Self::is_classic).
    #[inline]
    pub fn to_grid(&self) -> Option<Grid> {
        let values = self.values.as_slice().try_into().ok()?;
        self.is_classic().then_some(Grid(values))
    }

    /// What the givens and pencil marks allow in each cell, if the puzzle
    /// [is classic](Self::is_classic). Nothing is deduced: without marks, a blank has all nine digits.
    pub fn to_candidates(&self) -> Option<Candidates> {
        let digits = |cell| DigitSet::from_bits(self.allowed(cell).bits() as u16);
        self.is_classic()
            .then(|| Candidates(array::from_fn(digits)))
    }

    /// Checks that no house holds a given twice, and that the givens break no rule. A filled grid
    /// that passes is a solution. A rule that is not about pairs of cells, such as a sum, is judged only
    /// once its cells are all given.
    ///
    /// # Errors
    ///
    /// The first [`PuzzleError::Clash`], scanning rows, columns, regions, then any other houses, or
    /// else the first [`PuzzleError::Broken`].
    pub fn check(&self) -> Result<(), PuzzleError> {
        self.check_houses()?;
        let broken = self.meaning().broken_rules(&self.values);
        broken.first().map_or(Ok(()), |&index| {
            let rule = self.rules()[index].to_string();
            Err(PuzzleError::Broken { index, rule })
        })
    }

    /// All that its rules ask.
    pub(crate) fn meaning(&self) -> rules::Meaning<'_> {
        rules::Meaning::of(self.rules(), &self.shape)
    }

    /// The check that a search makes first. To a search, givens that break a rule have no solution.
    pub(crate) fn check_houses(&self) -> Result<(), Repeat> {
        let side = self.shape.side() as u16;
        let value = |&cell: &u16| self.values[usize::from(cell)];
        for (index, house) in self.shape.houses().enumerate() {
            let mut seen = ValueSet::EMPTY;
            for second in house {
                if seen.contains(value(second)) {
                    let first = house.iter().find(|cell| value(cell) == value(second));
                    let cells = [first.unwrap_or(second), second];
                    return Err(Repeat {
                        value: value(second),
                        cells: cells.map(|at| ((at / side) as u8, (at % side) as u8)),
                        house: self.shape.house_name(index),
                    });
                }
                seen |= ValueSet::of(value(second));
            }
        }
        Ok(())
    }

    /// Its shape and values without marks or rules, as the start of a solution.
    pub(crate) fn givens_alone(&self) -> Self {
        Self::bare(self.shape.clone(), self.values.clone())
    }

    /// A puzzle with `values` that are known to fit the shape.
    pub(crate) fn bare(shape: Shape, values: Vec<u8>) -> Self {
        Self {
            shape,
            values,
            marks: None,
            rules: None,
        }
    }

    pub(crate) fn blank(shape: &Shape) -> Self {
        Self::bare(shape.clone(), vec![0; shape.side().pow(2)])
    }

    pub(crate) fn given_count(&self) -> usize {
        self.values.iter().filter(|&&value| value != 0).count()
    }

    /// A puzzle of the same shape from parts that are known to fit it. The marks are kept even if
    /// they rule nothing out, and the rules even if they are past the limits.
    pub(crate) fn rebuilt(&self, values: Vec<u8>, marks: Option<Marks>, rules: Vec<Rule>) -> Self {
        let mut puzzle = Self::bare(self.shape.clone(), values);
        puzzle.marks = marks;
        puzzle.rules = (!rules.is_empty()).then(|| rules.into());
        puzzle
    }

    /// Overwrites the first values with `values`, which must fit the shape.
    #[inline]
    pub(crate) fn set_values(&mut self, values: &[u8]) {
        self.values[..values.len()].copy_from_slice(values);
    }

    /// The values, which must still fit the shape afterwards.
    pub(crate) fn values_mut(&mut self) -> &mut [u8] {
        &mut self.values
    }

    /// Overwrites one value, unless the placement is [`Placement::NONE`].
    pub(crate) fn place(&mut self, Placement { row, column, value }: Placement) {
        if value != 0 {
            self.values[usize::from(row) * self.shape.side() + usize::from(column)] = value;
        }
    }

    /// For each blank, the values that no given in its houses has taken; for a given, itself.
    pub(crate) fn open_values(&self) -> Vec<ValueSet> {
        let given = |&cell: &u16| self.values[usize::from(cell)];
        let givens = |house: &[u16]| ValueSet::from_iter(house.iter().map(given));
        let taken = Vec::from_iter(self.shape.houses().map(givens));
        let all = ValueSet::up_to(self.shape.side());
        let open = |(cell, &value)| match value {
            0 => (self.shape.houses_at(cell)).fold(all, |open, house| open - taken[house]),
            given => ValueSet::of(given),
        };
        self.values.iter().enumerate().map(open).collect()
    }

    /// The values that the given or the pencil marks allow in `cell`.
    pub(crate) fn allowed(&self, cell: usize) -> ValueSet {
        match (self.values[cell], &self.marks) {
            (0, Some(marks)) => marks[cell],
            (0, None) => ValueSet::up_to(self.shape.side()),
            (value, _) => ValueSet::of(value),
        }
    }
}

/// Checks that there is one of `values` for each cell of `shape`, and that none is too large.
fn check_fit(shape: &Shape, values: &[u8]) -> Result<(), PuzzleError> {
    let (side, expected, found) = (shape.side(), shape.side().pow(2), values.len());
    if found != expected {
        return Err(PuzzleError::Length { expected, found });
    }
    let too_large = values.iter().position(|&value| usize::from(value) > side);
    too_large.map_or(Ok(()), |cell| {
        let (row, column, found) = (cell / side, cell % side, values[cell]);
        Err(PuzzleError::Value { row, column, found })
    })
}

impl From<Grid> for Puzzle {
    fn from(grid: Grid) -> Self {
        Self::bare(Shape::classic(), grid.values().to_vec())
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = self.values.iter().map(|&it| Alphabet::FromOne.symbol(it));
        f.pad(&String::from_iter(symbols))
    }
}
