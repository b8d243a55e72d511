//! The rules that a puzzle may have beside its houses.
//!
//! [`validate`] refuses those that are malformed, [`meaning`] says what the others ask, and [`sums`]
//! has the arithmetic of cages.

mod meaning;
#[cfg(any(feature = "serde", feature = "formats"))]
mod serialize;
pub(crate) mod sums;
mod validate;

use alloc::vec::Vec;
use core::fmt;

pub(crate) use self::meaning::{Pair, Relation, pairs};
pub use self::validate::RuleError;
pub(super) use self::validate::validate;

/// A rule of Killer Sudoku or another variant, for [`Puzzle::with_rules`](super::Puzzle::with_rules).
///
/// A cell is its row and column, from 0, and values count from 1. Rules combine freely, on any shape.
/// A rule prints as its name and its first cell, such as `cage at r1c1`. Serde writes it as
/// `{"type":"cage","sum":7,"cells":["r1c1","r1c2"]}`.
///
/// A puzzle may have 2,000 rules. They may name 5,000 cells in all, of which 1,250 in sums, and its
/// tables may hold a million values.
///
/// ```
/// use quadrille::sudoku::{Puzzle, Rule, Shape};
///
/// let rules = [
///     Rule::Cage { cells: vec![(1, 0), (2, 0)], sum: Some(7) },
///     Rule::Thermo { cells: vec![(0, 0), (0, 1), (0, 2), (0, 3)] },
///     Rule::AntiKnight,
/// ];
/// let puzzle = Puzzle::new(Shape::with_side(4)?, vec![0; 16])?.with_rules(rules)?;
/// assert_eq!(puzzle.rules()[0].to_string(), "cage at r2c1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// The values differ, and add up to the sum. Cages may overlap, and need not cover the grid.
    Cage {
        /// They need not touch.
        cells: Vec<(usize, usize)>,
        /// Without one, the values only differ.
        sum: Option<u32>,
    },
    /// The values rise strictly along a thermometer.
    Thermo {
        /// From the bulb to the tip.
        cells: Vec<(usize, usize)>,
    },
    /// The value in the circle is the sum of those along the arrow, which may repeat.
    Arrow {
        /// The circle, then the arrow.
        cells: Vec<(usize, usize)>,
    },
    /// The values are a run of consecutive ones, in any order.
    Renban {
        /// The line.
        cells: Vec<(usize, usize)>,
    },
    /// Neighbours on a line differ by at least the difference.
    Whisper {
        /// The line. A loop ends with its first cell again.
        cells: Vec<(usize, usize)>,
        /// It is 5 on a German whisper, and 4 on a Dutch one.
        difference: u32,
    },
    /// Two values differ by 1.
    WhiteDot {
        /// In either order.
        cells: [(usize, usize); 2],
    },
    /// One of two values is twice the other.
    BlackDot {
        /// In either order.
        cells: [(usize, usize); 2],
    },
    /// Two values add up to 10.
    X {
        /// In either order.
        cells: [(usize, usize); 2],
    },
    /// Two values add up to 5.
    V {
        /// In either order.
        cells: [(usize, usize); 2],
    },
    /// Where cells side by side have no dot, their values neither differ by 1 nor is one twice the
    /// other.
    AllDotsGiven,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,
    /// Cells side by side do not differ by 1.
    NonConsecutive,
    /// A rule of your own: the cells hold one of the allowed combinations of values.
    Table {
        /// Any cells.
        cells: Vec<(usize, usize)>,
        /// Each has a value for each cell, in the same order.
        allowed: Vec<Vec<u8>>,
    },
}

impl Rule {
    /// The most rules that a puzzle may have.
    pub(crate) const MAX_RULES: usize = 2_000;
    /// The most cells that a puzzle's rules may name, all told.
    pub(crate) const MAX_CELLS: usize = 5_000;
    /// The most of those cells that may be in sums: arrows, and cages that have one.
    pub(crate) const MAX_SUM_CELLS: usize = 1_250;
    /// The most values that a puzzle's [tables](Self::Table) may hold, all told.
    pub(crate) const MAX_TABLE_VALUES: usize = 1_000_000;

    /// Its `type` in JSON, such as `white-dot`.
    #[must_use]
    pub fn name(&self) -> &'static str {
        match self {
            Self::Cage { .. } => "cage",
            Self::Thermo { .. } => "thermo",
            Self::Arrow { .. } => "arrow",
            Self::Renban { .. } => "renban",
            Self::Whisper { .. } => "whisper",
            Self::WhiteDot { .. } => "white-dot",
            Self::BlackDot { .. } => "black-dot",
            Self::X { .. } => "x",
            Self::V { .. } => "v",
            Self::AllDotsGiven => "all-dots-given",
            Self::AntiKnight => "anti-knight",
            Self::AntiKing => "anti-king",
            Self::NonConsecutive => "non-consecutive",
            Self::Table { .. } => "table",
        }
    }

    /// The cells that it names. A rule for the whole grid names none.
    #[must_use]
    pub fn cells(&self) -> &[(usize, usize)] {
        match self {
            Self::Cage { cells, .. }
            | Self::Thermo { cells }
            | Self::Arrow { cells }
            | Self::Renban { cells }
            | Self::Whisper { cells, .. }
            | Self::Table { cells, .. } => cells,
            Self::WhiteDot { cells }
            | Self::BlackDot { cells }
            | Self::X { cells }
            | Self::V { cells } => cells,
            Self::AllDotsGiven | Self::AntiKnight | Self::AntiKing | Self::NonConsecutive => &[],
        }
    }

    /// Its [`cells`](Self::cells), numbered in reading order.
    pub(crate) fn numbered(&self, side: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        (self.cells().iter()).map(move |&(row, column)| row * side + column)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cells().first() {
            Some(&cell) => write!(f, "{} at {}", self.name(), CellName(cell)),
            None => f.write_str(self.name()),
        }
    }
}

/// A row and a column from 0, which print from 1: `r1c1`.
#[derive(Clone, Copy)]
pub(crate) struct CellName(pub (usize, usize));

impl fmt::Display for CellName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (row, column) = self.0;
        write!(f, "r{}c{}", row as u128 + 1, column as u128 + 1)
    }
}
