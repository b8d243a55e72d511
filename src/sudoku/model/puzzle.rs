//! A grid of any shape.

use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use super::{Alphabet, Placement, Rule, RuleError, Shape, ValueSet, rules};
use crate::sudoku::{Candidates, Cell, DigitSet, Grid, Repeat};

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
    /// The values allowed in each cell.
    marks: Option<Vec<ValueSet>>,
    /// Never an empty list.
    rules: Option<Arc<[Rule]>>,
}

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
        let side = shape.side();
        if values.len() != side * side {
            return Err(PuzzleError::Length {
                expected: side * side,
                found: values.len(),
            });
        }
        if let Some(cell) = values.iter().position(|&value| usize::from(value) > side) {
            return Err(PuzzleError::Value {
                row: cell / side,
                column: cell % side,
                found: values[cell],
            });
        }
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
        let side = self.shape.side();
        if marks.len() != self.values.len() {
            return Err(PuzzleError::Length {
                expected: self.values.len(),
                found: marks.len(),
            });
        }
        for (cell, (marks, &value)) in marks.iter_mut().zip(&self.values).enumerate() {
            if value != 0 {
                *marks = ValueSet::of(value);
            } else if let Some(found) = (*marks - ValueSet::up_to(side)).highest() {
                return Err(PuzzleError::Value {
                    row: cell / side,
                    column: cell % side,
                    found,
                });
            }
        }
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
    pub(crate) fn with_shared_rules(
        mut self,
        rules: Option<Arc<[Rule]>>,
    ) -> Result<Self, PuzzleError> {
        self.rules = rules;
        if self.rules.is_some() {
            rules::validate(self.rules(), &self.shape)?;
        }
        Ok(self)
    }

    /// Drops the rules that are not to be kept.
    #[cfg(feature = "formats")]
    pub(crate) fn retain_rules(&mut self, keep: &dyn Fn(&Rule) -> bool) {
        if !self.rules().iter().all(keep) {
            let kept = Vec::from_iter(self.rules().iter().filter(|rule| keep(rule)).cloned());
            self.rules = (!kept.is_empty()).then(|| kept.into());
        }
    }

    /// Its rules beside those of its shape. A solution has none: it is a filled grid.
    #[must_use]
    #[inline]
    pub fn rules(&self) -> &[Rule] {
        self.rules.as_deref().unwrap_or_default()
    }

    /// Whether it has the classic shape and no further rules.
    #[must_use]
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.shape.is_classic() && self.rules.is_none()
    }

    /// Its size and its houses.
    #[must_use]
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The values in reading order, with 0 for a blank.
    #[must_use]
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// The pencil marks, if it has any: a set of values for each cell.
    #[must_use]
    pub fn marks(&self) -> Option<&[ValueSet]> {
        self.marks.as_deref()
    }

    /// The givens, without any pencil marks, if the puzzle [is classic](Self::is_classic).
    #[must_use]
    #[inline]
    pub fn to_grid(&self) -> Option<Grid> {
        let values = self.values.as_slice().try_into().ok()?;
        self.is_classic().then_some(Grid(values))
    }

    /// What the givens and pencil marks allow in each cell, if the puzzle
    /// [is classic](Self::is_classic). Nothing is deduced: without marks, a blank has all nine digits.
    #[must_use]
    pub fn to_candidates(&self) -> Option<Candidates> {
        self.is_classic().then(|| {
            let mut candidates = Candidates::ALL;
            for cell in Cell::all() {
                candidates[cell] = DigitSet::from_bits(self.allowed(cell.index()).bits() as u16);
            }
            candidates
        })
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
        self.broken_rules().first().map_or(Ok(()), |&index| {
            let rule = self.rules()[index].to_string();
            Err(PuzzleError::Broken { index, rule })
        })
    }

    /// The places of the rules that the givens break, ascending.
    pub(crate) fn broken_rules(&self) -> Vec<usize> {
        self.meaning().broken_rules(&self.values)
    }

    /// All that its rules ask.
    pub(crate) fn meaning(&self) -> rules::Meaning<'_> {
        rules::Meaning::of(self.rules(), &self.shape)
    }

    /// The check that a search makes first. To a search, givens that break a rule have no solution.
    pub(crate) fn check_houses(&self) -> Result<(), Repeat> {
        let side = self.shape.side() as u16;
        for (index, house) in self.shape.houses().enumerate() {
            let mut seen = ValueSet::EMPTY;
            for &second in house {
                let value = self.values[usize::from(second)];
                if seen.contains(value) {
                    let holds = |&&cell: &&u16| self.values[usize::from(cell)] == value;
                    let first = *house.iter().find(holds).unwrap_or(&second);
                    let cells = [first, second].map(|at| ((at / side) as u8, (at % side) as u8));
                    let house = self.shape.house_name(index);
                    return Err(Repeat {
                        value,
                        cells,
                        house,
                    });
                }
                seen |= ValueSet::of(value);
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

    /// A puzzle of the same shape from parts that are known to fit it. The marks are kept even if
    /// they rule nothing out, and the rules even if they are past the limits.
    pub(crate) fn rebuilt(
        &self,
        values: Vec<u8>,
        marks: Option<Vec<ValueSet>>,
        rules: Vec<Rule>,
    ) -> Self {
        Self {
            marks,
            rules: (!rules.is_empty()).then(|| rules.into()),
            ..Self::bare(self.shape.clone(), values)
        }
    }

    /// Overwrites the values with `values`, which must fit the shape.
    #[inline]
    pub(crate) fn set_values(&mut self, values: &[u8]) {
        self.values.copy_from_slice(values);
    }

    /// Overwrites one value, unless the placement is [`Placement::NONE`].
    pub(crate) fn place(&mut self, Placement { row, column, value }: Placement) {
        if value != 0 {
            self.values[usize::from(row) * self.shape.side() + usize::from(column)] = value;
        }
    }

    /// For each blank, the values that no given in its houses has taken; for a given, itself.
    pub(crate) fn open_values(&self) -> Vec<ValueSet> {
        let givens = |house: &[u16]| {
            house
                .iter()
                .map(|&at| self.values[usize::from(at)])
                .collect()
        };
        let taken: Vec<ValueSet> = self.shape.houses().map(givens).collect();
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

impl From<Grid> for Puzzle {
    fn from(grid: Grid) -> Self {
        Self::bare(Shape::classic(), grid.values().to_vec())
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = self
            .values
            .iter()
            .map(|&value| Alphabet::FromOne.symbol(value));
        f.pad(&symbols.collect::<String>())
    }
}
