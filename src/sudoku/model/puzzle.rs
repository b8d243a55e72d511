//! A grid of any shape.

use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use super::{Alphabet, Rule, RuleError, Shape, rules};
use crate::sudoku::{Candidates, Cell, DigitSet, Grid};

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
    /// The values allowed in each cell, bit 0 for 1.
    marks: Option<Vec<u32>>,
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
    #[error(
        "r{}c{} and r{}c{} hold the same given, in {house}",
        cells[0].0 + 1, cells[0].1 + 1, cells[1].0 + 1, cells[1].1 + 1
    )]
    #[non_exhaustive]
    Clash {
        /// The repeated value.
        value: u8,
        /// The row and column, from 0, of each of the two cells.
        cells: [(usize, usize); 2],
        /// The house in words, such as "row 7".
        house: String,
    },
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
        Ok(Self {
            shape,
            values,
            marks: None,
            rules: None,
        })
    }

    /// Confines each blank to its `marks`: a set of values for each cell, with bit 0 for 1.
    ///
    /// The marks of a given are ignored. So are all of them, if they rule out nothing that the
    /// givens leave open.
    ///
    /// # Errors
    ///
    /// If the marks do not fit the shape.
    pub fn with_marks(mut self, mut marks: Vec<u32>) -> Result<Self, PuzzleError> {
        let side = self.shape.side();
        if marks.len() != self.values.len() {
            return Err(PuzzleError::Length {
                expected: self.values.len(),
                found: marks.len(),
            });
        }
        for (cell, (marks, &value)) in marks.iter_mut().zip(&self.values).enumerate() {
            if value != 0 {
                *marks = 1 << (value - 1);
            } else if *marks >> side != 0 {
                return Err(PuzzleError::Value {
                    row: cell / side,
                    column: cell % side,
                    found: marks.ilog2() as u8 + 1,
                });
            }
        }
        let open = self.open_values();
        let telling = open
            .iter()
            .zip(&marks)
            .any(|(open, marks)| open & !marks != 0);
        self.marks = telling.then_some(marks);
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
        rules::validate(self.rules(), self.shape.side())?;
        Ok(self)
    }

    /// Drops the rules that are not to be kept.
    #[cfg(feature = "formats")]
    pub(crate) fn retain_rules(&mut self, keep: fn(&Rule) -> bool) {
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

    /// The pencil marks, if it has any: a set of values for each cell, with bit 0 for 1.
    #[must_use]
    pub fn marks(&self) -> Option<&[u32]> {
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
                candidates[cell] = DigitSet::from_bits(self.allowed(cell.index()) as u16);
            }
            candidates
        })
    }

    /// Checks that no house holds a given twice, and that the givens break no rule. A filled grid
    /// that passes is a solution. A sum or a table is judged only once its cells are all given.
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
        let (rules, side) = (self.rules(), self.shape.side());
        let is_missed = |rule: &Rule| rule.is_missed(side, &self.values);
        let mut is_broken: Vec<bool> = rules.iter().map(is_missed).collect();
        for pair in self.pairs() {
            is_broken[pair.rule] |= pair.is_broken(&self.values);
        }
        (0..rules.len()).filter(|&rule| is_broken[rule]).collect()
    }

    /// All that its rules ask of two cells at a time.
    pub(crate) fn pairs(&self) -> Vec<rules::Pair> {
        rules::pairs(self.rules(), self.shape.side())
    }

    /// The check that a search makes first. To a search, givens that break a rule have no solution.
    pub(crate) fn check_houses(&self) -> Result<(), PuzzleError> {
        let side = self.shape.side();
        for (index, house) in self.shape.houses().enumerate() {
            let mut seen = 0_u32;
            for (nth, &second) in house.iter().enumerate() {
                let value = self.values[usize::from(second)];
                if seen & 1 << value > 1 {
                    let holds = |&&cell: &&u16| self.values[usize::from(cell)] == value;
                    let first = *house[..nth].iter().find(holds).unwrap_or(&second);
                    let cells = [first, second].map(usize::from);
                    return Err(PuzzleError::Clash {
                        value,
                        cells: cells.map(|cell| (cell / side, cell % side)),
                        house: self.shape.house_name(index),
                    });
                }
                seen |= 1 << value;
            }
        }
        Ok(())
    }

    /// Overwrites the values with `values`, which must fit the shape.
    #[inline]
    pub(crate) fn set_values(&mut self, values: &[u8]) {
        self.values.copy_from_slice(values);
    }

    /// For each blank, the values that no given in its houses has taken; for a given, itself.
    pub(crate) fn open_values(&self) -> Vec<u32> {
        let given = |cell: usize| (1_u32 << self.values[cell]) >> 1;
        let all = (1 << self.shape.side()) - 1;
        let start = |cell| if given(cell) == 0 { all } else { given(cell) };
        let mut open: Vec<u32> = (0..self.values.len()).map(start).collect();
        for house in self.shape.houses() {
            let cells = house.iter().map(|&cell| usize::from(cell));
            let taken = cells.clone().fold(0, |taken, cell| taken | given(cell));
            cells.for_each(|cell| open[cell] = open[cell] & !taken | given(cell));
        }
        open
    }

    /// The values that the given or the pencil marks allow in `cell`, bit 0 for 1.
    pub(crate) fn allowed(&self, cell: usize) -> u32 {
        match (self.values[cell], &self.marks) {
            (0, Some(marks)) => marks[cell],
            (0, None) => (1 << self.shape.side()) - 1,
            (value, _) => 1 << (value - 1),
        }
    }
}

impl From<Grid> for Puzzle {
    fn from(grid: Grid) -> Self {
        Self {
            shape: Shape::classic(),
            values: grid.values().to_vec(),
            marks: None,
            rules: None,
        }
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
