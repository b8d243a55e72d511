//! Refuses rules that are malformed or past the limits. One that no values satisfy is well formed.

use alloc::string::ToString;

use super::{CellName, Demand, Meaning, Rule};
use crate::sudoku::{PuzzleError, Shape};

/// Which cells a kind of rule may have. No rule has a cell twice, except to close a loop.
#[derive(Clone, Copy)]
pub(super) enum Form {
    AtLeast(usize),
    /// At least so many, whose values must all differ.
    Distinct(usize),
    LineOrLoop,
    RowOrColumn,
}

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
    /// The cells of a sandwich are not one whole row or column.
    #[error("its cells must be a whole row or column")]
    NotRowOrColumn,
    /// A quadruple has a value that the grid lacks, or too many values.
    #[error("it may have up to 32 values, each from 1 to {side}")]
    #[non_exhaustive]
    Values {
        /// The side of the grid.
        side: usize,
    },
    /// The rule is about boxes, and a grid with a prime side has none.
    #[error("a grid of this size has no boxes")]
    NoBoxes,
    /// An automaton names a state that it does not have.
    #[error("it has no state {state}; states count from 0")]
    #[non_exhaustive]
    NoSuchState {
        /// The state that it names.
        state: u32,
    },
    /// A state of an automaton has not one transition for each value of the grid.
    #[error("state {state} needs a next state, or null, for each value from 1 to {side}")]
    #[non_exhaustive]
    Transitions {
        /// The state, from 0.
        state: usize,
        /// The side of the grid.
        side: usize,
    },
    /// An automaton was asked for on a side that no grid has.
    #[error("no grid has a side of {side}")]
    #[non_exhaustive]
    Side {
        /// The side that was asked for.
        side: usize,
    },
    /// With this rule, the automata of the puzzle have too many states.
    #[error("the rules of a grid of this size may need at most {most} states of automata in all")]
    #[non_exhaustive]
    TooManyStates {
        /// The limit, which depends on the side of the grid.
        most: usize,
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

/// Finds the first of `rules` that does not fit a grid of `shape`.
pub(crate) fn validate(rules: &[Rule], shape: &Shape) -> Result<(), PuzzleError> {
    let side = shape.side();
    let refusal = |index: usize, cause| PuzzleError::Rule {
        index,
        rule: rules[index].to_string(),
        cause,
    };
    let (mut cells, mut summed, mut values) = (0, 0, 0_usize);
    for (index, rule) in rules.iter().enumerate() {
        cells += rule.cells().len();
        match rule {
            Rule::Cage { sum: Some(_), .. } | Rule::Arrow { .. } => summed += rule.cells().len(),
            Rule::Table { cells, allowed } => {
                values = values.saturating_add(cells.len().saturating_mul(allowed.len()));
            }
            Rule::Automaton {
                next, accepting, ..
            } => values += next.len() * side + accepting.len(),
            _ => {}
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
        outcome.map_err(|cause| refusal(index, cause))?;
    }
    // The meaning of one rule may depend on the cells of others, so those are all checked first.
    let (mut meaning, mut states) = (Meaning::empty(rules, shape), Rule::max_states(side));
    for (index, rule) in rules.iter().enumerate() {
        // Cages and arrows are small, and have a limit of their own.
        if !matches!(rule, Rule::Cage { .. } | Rule::Arrow { .. }) {
            meaning.add(index).map_err(|cause| refusal(index, cause))?;
        }
        let automata = meaning
            .demands_of(index)
            .filter_map(|it| Demand::automaton(it, side));
        for automaton in automata.filter(|it| !it.is_table) {
            (automaton.spend(&mut states, side)).map_err(|cause| refusal(index, cause))?;
        }
    }
    Ok(())
}

fn fits(rule: &Rule, side: usize) -> Result<(), RuleError> {
    let cells = match (rule.form(), rule.cells()) {
        (Form::LineOrLoop, [first, rest @ .., last]) if first == last && rest.len() > 1 => {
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
    let found = cells.len();
    let is_straight = || {
        cells.iter().all(|cell| cell.0 == cells[0].0)
            || cells.iter().all(|cell| cell.1 == cells[0].1)
    };
    match rule.form() {
        Form::AtLeast(least) | Form::Distinct(least) if found < least => {
            Err(RuleError::TooShort { least })
        }
        Form::LineOrLoop if found < 2 => Err(RuleError::TooShort { least: 2 }),
        Form::Distinct(_) if found > side => Err(RuleError::TooLong { found, side }),
        Form::RowOrColumn if found != side || !is_straight() => Err(RuleError::NotRowOrColumn),
        _ => Ok(()),
    }
}
