//! Many records at once.

use alloc::vec::Vec;

use super::common::ReadError;
use crate::sudoku::{Alphabet, Grid, Record};

/// Records that follow one another in the input: first plain classic grids, then any others.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Batch {
    /// Classic puzzles in digits, with no title, prose or pencil marks.
    pub grids: Vec<Grid>,
    /// The line of each of `grids`.
    pub lines: Vec<u64>,
    /// The records that come after `grids`, of any kind.
    pub records: Vec<Result<Record, ReadError>>,
}

impl Batch {
    /// How many records it has, of both kinds.
    #[must_use]
    pub fn len(&self) -> usize {
        self.grids.len() + self.records.len()
    }

    /// Whether it has none.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Empties it, and keeps its memory.
    pub fn clear(&mut self) {
        self.grids.clear();
        self.lines.clear();
        self.records.clear();
    }

    pub(super) fn push(&mut self, item: Result<Record, ReadError>) {
        if let Ok(record) = &item
            && self.records.is_empty()
            && record.title.is_none()
            && record.ruleset.is_none()
            && record.alphabet == Alphabet::FromOne
            && record.puzzle.marks().is_none()
            && let Some(grid) = record.puzzle.to_grid()
        {
            self.grids.push(grid);
            self.lines.push(record.line);
        } else {
            self.records.push(item);
        }
    }
}
