//! Gathers rows until they make whole grids, so that a row too many or too few is an error in one
//! grid and does not shift the next.

use alloc::vec::Vec;
use alloc::{format, vec};
use core::mem;

use super::super::draft::Context;
use super::super::token::Token;
use super::super::{ErrorKind, Format, Item, ReadError};
use super::layout::{self, sure};
use super::row::{Cut, Row};
use crate::sudoku::model::shape::SIDES;

/// Grids with nothing between them are cut off at this many lines: twice 25 grids and their gaps.
const MOST_ROWS: usize = 1400;
/// The rows that may wait across empty lines: a 25x25 with a rule after each.
const MOST_WAITING: usize = 52;

/// What a record takes up.
#[derive(Clone, Copy)]
pub enum Span {
    Line,
    Grid,
}

type Records = Vec<(Span, Item)>;

#[derive(Default)]
pub struct Block {
    rows: Vec<Row>,
    /// So many of the first rows are no part of a sound grid.
    faulty: usize,
    after_gap: bool,
    /// A grid has been sent on, and nothing but rows has come since.
    has_sent: bool,
    /// The input marks where its grids end, so none is taken before that.
    is_set_apart: bool,
    /// The rows stand among one-line puzzles.
    pub is_in_list: bool,
}

impl Block {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether there is more in it than what may be rules.
    pub fn has_rows(&self) -> bool {
        sure(&self.rows).next().is_some()
    }

    /// Whether the rows have not ended yet.
    pub fn is_running(&self) -> bool {
        self.has_sent || !self.is_empty()
    }

    pub fn set_apart(&mut self) {
        self.is_set_apart = true;
    }

    /// The outcome of `row`, if it is a record of its own and no row of a grid.
    pub fn whole_line(&self, row: &Row, follows_4x4: bool, context: Context) -> Option<Item> {
        let (side, only_lines) = (
            context.side(),
            context.settings.format == Some(Format::Line),
        );
        let small = row.as_small_grid().filter(|cells| {
            let is_in_grid = !self.is_in_list && !are_small_grids(&self.rows, context);
            let is_no_row = follows_4x4 && self.is_empty() || only_lines || repeats_a_value(cells);
            side.map_or(is_no_row && !is_in_grid && !row.is_framed(), |side| {
                side == 4
            })
        });
        let is_oversized = self.rows.last().map_or(row.is_oversized(), |last| {
            last.is_oversized() && last.width() == row.width()
        });
        if is_oversized && !self.is_in_list && !only_lines {
            return None;
        }
        let whole = small
            .map(|cells| row.puzzle(&cells, context))
            .or_else(|| row.as_grid(context));
        // A sheet may be wide with empty columns; any other line that fits no grid fails at once.
        let is_too_wide = row.is_wide() && row.cells(Cut::Fields).last() != Some(&"");
        let is_stray = is_too_wide
            || self.is_in_list
                && row.filler.is_none()
                && !row.could_be_row(side)
                && !row.is_framed();
        whole
            .filter(|_| !context.settings.wants_rows())
            .or_else(|| {
                (only_lines || is_stray && !self.has_rows())
                    .then(|| Err(ReadError::wrong_length(row.line, row.width())))
            })
    }

    pub fn push(&mut self, mut row: Row, context: Context) -> Records {
        let mut records = Vec::new();
        let last = sure(&self.rows).next_back();
        if let Some(last) = last.filter(|_| row.filler.is_none()) {
            let is_alike = last
                .widths
                .iter()
                .zip(row.widths)
                .any(|(&one, other)| one == other && one > 0);
            if !is_alike && !last.may_be_title && are_small_grids(&self.rows, context) {
                records = self.end(context);
            } else if !is_alike && row.may_be_title {
                records = self.gap(context);
            }
        }
        row.follows_gap = mem::take(&mut self.after_gap) && !self.is_empty();
        self.rows.push(row);
        if self.rows.len() > MOST_ROWS {
            let rest = self.rows.split_off(layout::late_start(&self.rows));
            records.extend(self.end(context));
            self.rows = rest;
        } else if !self.is_set_apart
            && self.rows.len() <= MOST_WAITING
            && !are_small_grids(&self.rows, context)
        {
            // Someone may be typing, and waiting for the answer.
            if let Some((_, found)) = layout::leading_grid(&self.rows, context, true) {
                records.push((Span::Grid, Ok(found)));
                (self.rows, self.has_sent) = (Vec::new(), true);
            }
        }
        records
    }

    /// An empty line: it ends a grid that is whole, and may stand inside one that is not.
    pub fn gap(&mut self, context: Context) -> Records {
        let is_again = mem::replace(&mut self.after_gap, true);
        let records = if is_again {
            Vec::new()
        } else {
            self.settle(context, false)
        };
        self.is_set_apart |= mem::take(&mut self.has_sent) || !records.is_empty();
        records
    }

    /// No more rows belong to these: makes grids of them, or says why not.
    pub fn end(&mut self, context: Context) -> Records {
        let records = self.settle(context, true);
        (self.has_sent, self.is_in_list) = (false, false);
        records
    }

    /// Takes the grids that the latest paragraphs make, giving up on earlier ones one at a time.
    fn settle(&mut self, context: Context, is_end: bool) -> Records {
        let mut records = Vec::new();
        while self.faulty < self.rows.len() {
            let rows = &self.rows[self.faulty..];
            let grids = |from: usize| {
                let grids = (!are_small_grids(rows, context))
                    .then(|| layout::grids(&rows[from..], context));
                Some((from, grids??))
            };
            // A paragraph that is whole takes no rows from a broken one before it.
            let last = rows.iter().rposition(|row| row.follows_gap);
            let last = last.filter(|&last| sure(&rows[..last]).any(|row| !row.may_be_title));
            if let Some((from, grids)) = last.and_then(grids).or_else(|| grids(0)) {
                records.extend(self.refuse(self.faulty + from, context));
                records.extend(grids.into_iter().map(|item| (Span::Grid, item)));
                self.rows.clear();
                return records;
            }
            let overflows = |rows: &[Row]| {
                sure(rows).count() > layout::width(rows).max(2) || rows.len() > MOST_WAITING
            };
            if !is_end && !overflows(rows) {
                return records;
            }
            let paragraph = 1 + rows[1..].iter().take_while(|row| !row.follows_gap).count();
            if overflows(&self.rows[..self.faulty + paragraph]) {
                records.extend(self.refuse(self.faulty, context));
            }
            self.faulty += paragraph;
        }
        records.extend(self.refuse(self.faulty, context));
        records
    }

    /// Removes the first `count` rows, which make no whole grids, and gives their outcomes.
    fn refuse(&mut self, count: usize, context: Context) -> Records {
        let mut rows: Vec<Row> = self.rows.drain(..count).collect();
        self.faulty = 0;
        let mut records = Vec::new();
        // Of grids with nothing between them, those before the fault are sound.
        while !are_small_grids(&rows, context)
            && let Some((length, found)) = layout::leading_grid(&rows, context, false)
        {
            records.push((Span::Grid, Ok(found)));
            rows.drain(..length);
        }
        rows.retain(|row| row.filler.is_none());
        let Some(first) = rows.first() else {
            return records;
        };
        let (width, count) = (layout::width(&rows), rows.len());
        if are_small_grids(&rows, context) {
            if count % 16 == 0 && context.side().is_none() {
                let cause = "each 16 of these lines could be one 16x16 grid or sixteen 4x4 puzzles";
                return vec![(
                    Span::Grid,
                    Err(ReadError::new(first.line, ErrorKind::AmbiguousSize, cause)),
                )];
            }
            let puzzle = |row: &Row| row.puzzle(&row.as_small_grid().unwrap_or_default(), context);
            records.extend(rows.iter().map(|row| (Span::Line, puzzle(row))));
        } else if self.is_in_list
            && !first.is_framed()
            && rows
                .iter()
                .filter(|row| row.widths.contains(&width))
                .count()
                < 3
        {
            records.extend(rows.iter().map(|row| {
                (
                    Span::Line,
                    Err(ReadError::wrong_length(row.line, row.width())),
                )
            }));
        } else {
            let cause = match width {
                _ if count == width => format!("the side of a grid is from 4 to 25, not {width}"),
                _ if count > width + 1 && SIDES.contains(&width) => format!(
                    "{count} rows of {width} cells make no whole grids, and the rest of them could not be followed"
                ),
                _ => format!("{count} rows of {width} cells make no square grid"),
            };
            let error = match rows.iter().find(|row| !row.widths.contains(&width)) {
                _ if count == 1 => ReadError::wrong_length(first.line, first.width()),
                Some(odd) if count <= width + 1 => {
                    layout::wrong_width(odd.line, odd.width(), width)
                }
                _ => ReadError::malformed(first.line, cause),
            };
            records.push((Span::Grid, Err(error)));
        }
        records
    }
}

/// Whether each row may be a 4x4 puzzle, and nothing says that it is not.
fn are_small_grids(rows: &[Row], context: Context) -> bool {
    !context.settings.wants_rows()
        && context.side().is_none_or(|side| side == 4)
        && rows
            .iter()
            .rev()
            .all(|row| !row.is_framed() && row.as_small_grid().is_some())
}

/// Whether a value comes twice, as it cannot in one row.
fn repeats_a_value(cells: &[&str]) -> bool {
    let count = |value| {
        cells
            .iter()
            .filter(|cell| Token::of_word(cell) == Token::Symbol(value))
            .count()
    };
    (1..=13).any(|value| count(value) > 1)
}
