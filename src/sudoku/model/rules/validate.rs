//! Refuses rules that are malformed or past the limits. One that no values satisfy is well formed.

use alloc::string::ToString;

use super::{CellName, Rule};
use crate::sudoku::PuzzleError;

/// Why a [`Rule`] does not fit a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// The grid has no such cell.
    #[error("{} is outside the grid", CellName(*.0))]
    Outside((usize, usize)),
    /// The rule names a cell twice.
    #[error("{} is in it twice", CellName(*.0))]
    Repeated((usize, usize)),
    /// A line has fewer than two cells, or a cage or table has none.
    #[error("it needs at least {least} {}", if *least == 1 { "cell" } else { "cells" })]
    #[non_exhaustive]
    TooShort {
        /// The cells that it needs.
        least: usize,
    },
    /// A cage, thermometer or renban has more cells than there are values.
    #[error("its {found} cells must all differ, and the grid has only {side} values")]
    #[non_exhaustive]
    TooLong {
        /// The cells that it has.
        found: usize,
        /// The side of the grid.
        side: usize,
    },
    /// A combination in a table has not one value of the grid for each cell.
    #[error("combination {} needs a value from 1 to {side} for each cell", index + 1)]
    #[non_exhaustive]
    Combination {
        /// Its place in the table, from 0.
        index: usize,
        /// The side of the grid.
        side: usize,
    },
    /// With this rule, the puzzle has too many.
    #[error("a puzzle may have at most {} rules", Rule::MAX_RULES)]
    TooManyRules,
    /// With this rule, the puzzle names too many cells in its rules.
    #[error("a puzzle's rules may name at most {} cells in all", Rule::MAX_CELLS)]
    TooManyCells,
    /// With this rule, the puzzle has too many cells in arrows, and in cages with sums.
    #[error(
        "a puzzle's sums may have at most {} cells in all",
        Rule::MAX_SUM_CELLS
    )]
    TooManySums,
    /// With this rule, the puzzle has too many values in its tables.
    #[error(
        "a puzzle's tables may hold at most {} values in all",
        Rule::MAX_TABLE_VALUES
    )]
    TooManyValues,
}

/// Finds the first of `rules` that does not fit a grid of `side`.
pub(crate) fn validate(rules: &[Rule], side: usize) -> Result<(), PuzzleError> {
    let (mut cells, mut summed, mut values) = (0, 0, 0_usize);
    for (index, rule) in rules.iter().enumerate() {
        cells += rule.cells().len();
        if let Rule::Cage { sum: Some(_), .. } | Rule::Arrow { .. } = rule {
            summed += rule.cells().len();
        }
        if let Rule::Table { cells, allowed } = rule {
            values = values.saturating_add(cells.len().saturating_mul(allowed.len()));
        }
        let outcome = if index == Rule::MAX_RULES {
            Err(RuleError::TooManyRules)
        } else if cells > Rule::MAX_CELLS {
            Err(RuleError::TooManyCells)
        } else if summed > Rule::MAX_SUM_CELLS {
            Err(RuleError::TooManySums)
        } else if values > Rule::MAX_TABLE_VALUES {
            Err(RuleError::TooManyValues)
        } else {
            fits(rule, side)
        };
        outcome.map_err(|cause| PuzzleError::Rule {
            index,
            rule: rule.to_string(),
            cause,
        })?;
    }
    Ok(())
}

fn fits(rule: &Rule, side: usize) -> Result<(), RuleError> {
    let cells = match (rule, rule.cells()) {
        (Rule::Whisper { .. }, [first, rest @ .., last]) if first == last && rest.len() > 1 => {
            &rule.cells()[1..]
        }
        (_, cells) => cells,
    };
    for (nth, &cell @ (row, column)) in cells.iter().enumerate() {
        if row.max(column) >= side {
            return Err(RuleError::Outside(cell));
        }
        if cells[..nth].contains(&cell) {
            return Err(RuleError::Repeated(cell));
        }
    }
    let (least, all_differ) = match rule {
        Rule::Cage { .. } => (1, true),
        Rule::Thermo { .. } | Rule::Renban { .. } => (2, true),
        Rule::Arrow { .. } | Rule::Whisper { .. } => (2, false),
        Rule::Table { .. } => (1, false),
        _ => (0, false),
    };
    let found = cells.len();
    if found < least {
        return Err(RuleError::TooShort { least });
    }
    if all_differ && found > side {
        return Err(RuleError::TooLong { found, side });
    }
    if let Rule::Table { allowed, .. } = rule {
        let is_value = |&value: &u8| (1..=side).contains(&value.into());
        let mut rows = allowed.iter();
        if let Some(index) = rows.position(|row| row.len() != found || !row.iter().all(is_value)) {
            return Err(RuleError::Combination { index, side });
        }
    }
    Ok(())
}
