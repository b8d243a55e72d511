//! Gathers rows until they make whole grids, so that a row too many or too few is an error in one
//! grid and does not shift the next.

use alloc::format;
use alloc::vec::Vec;
use core::mem;

use super::super::context::Context;
use super::super::token::Token;
use super::super::{ErrorKind, Found, Item, ReadError};
use super::layout::{self, commonest, sure};
use super::row::Row;
use crate::sudoku::model::shape::SIDES;

/// Grids with nothing between them are cut off at this many lines: twice 25 grids and their gaps.
const MOST_ROWS: usize = 1400;
/// The rows that may wait across empty lines: a 25x25 with a rule after each.
const MOST_WAITING: usize = 52;

/// What a record takes up.
#[derive(Clone, Copy, PartialEq)]
pub enum Span {
    Line,
    Grid,
    /// A value of JSON or XML.
    Value,
}

#[derive(Default)]
pub struct Block {
    rows: Vec<Row>,
    /// So many of the first rows are no part of a sound grid.
    faulty: usize,
    after_gap: bool,
    /// The input marks where its grids end, so none is taken before that.
    pub is_set_apart: bool,
    /// The rows stand among one-line puzzles.
    pub is_in_list: bool,
    /// The outcomes, for the owner to take.
    pub records: Vec<(Span, Item)>,
}

impl Block {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether there is more in it than what may be rules.
    pub fn has_rows(&self) -> bool {
        sure(&self.rows).next().is_some()
    }

    /// Whether `row` is an empty line as a spreadsheet saves it: these rows have another sign for a blank.
    pub fn is_gap(&self, row: &Row) -> bool {
        // The last row may have been cut after a comma.
        let signs = || layout::blank_signs(&self.rows[..self.rows.len().saturating_sub(1)]);
        (row.filler == Some(' ') && !row.is_framed && row.width() <= 9)
            && !self.rows.first().is_some_and(Row::is_heading)
            && matches!(signs()[..], [sign] if sign != ' ')
    }

    /// The outcome of `row`, if it is a record of its own and no row of a grid.
    pub fn whole_line(&self, row: &Row, follows_4x4: bool, context: &Context) -> Option<Item> {
        let (side, width) = (context.side(), row.width());
        let only_lines = context.settings.wants_lines();
        let repeats = |value| {
            row.tokens()
                .filter(|&token| token == Token::Symbol(value))
                .count()
                > 1
        };
        let is_4x4 = row.may_be_4x4()
            && side.map_or_else(
                || {
                    let is_no_row =
                        follows_4x4 && self.is_empty() || only_lines || (1..=13).any(repeats);
                    is_no_row
                        && !row.is_framed
                        && (self.is_in_list || are_4x4s(&self.rows, context))
                },
                |side| side == 4,
            );
        // Numbers that cannot be pencil marks, on a line too short for so large a puzzle.
        let is_large = |token| matches!(token, Token::Pair(number) if number % 10 <= number / 10);
        let is_row_of_huge_grid = width < 81
            && (self.rows.last())
                .map_or_else(|| row.tokens().any(is_large), |last| last.width() == width);
        if is_row_of_huge_grid && width > *SIDES.end() && !self.is_in_list && !only_lines {
            return None;
        }
        let whole = match is_4x4 {
            _ if context.settings.wants_rows() => None,
            true => Some(context.puzzle(row.line, row.tokens())),
            false => row.as_grid(context),
        };
        // A sheet may be wide with empty columns, and a row may have labels or spacers.
        let is_too_wide = width > SIDES.end() + 4 && !row.cells[width - 1].is_empty();
        let is_stray = is_too_wide || self.is_in_list && !row.could_be_row(side) && !row.is_framed;
        let is_wrong = only_lines || is_stray && row.filler.is_none() && !self.has_rows();
        whole.or_else(|| is_wrong.then(|| Err(ReadError::wrong_length(row.line, width))))
    }

    pub fn push(&mut self, mut row: Row, context: &Context) {
        // A row of another width ends what is whole.
        let last = sure(&self.rows)
            .next_back()
            .filter(|_| row.filler.is_none());
        if let Some(last) = last.filter(|last| last.width() != row.width()) {
            if !last.may_be_title && are_4x4s(&self.rows, context) {
                self.end(context);
            } else if row.may_be_title && row.width() < 4 {
                self.gap(context);
            } else if row.may_be_title && self.rows.len() <= MOST_WAITING {
                self.take_grids(context);
            }
        }
        row.follows_gap = mem::take(&mut self.after_gap) && !self.is_empty();
        self.rows.push(row);
        if self.rows.len() > MOST_ROWS {
            let rest = self.rows.split_off(self.late_start());
            self.end(context);
            self.rows = rest;
        } else if !self.is_set_apart && self.rows.len() <= MOST_WAITING {
            // Someone may be typing, and waiting for the answer.
            self.take_first_grid(context, true);
        }
    }

    /// An empty line: it ends a grid that is whole, and may stand inside one that is not.
    pub fn gap(&mut self, context: &Context) {
        if !mem::replace(&mut self.after_gap, true) {
            self.settle(context, false);
        }
    }

    /// No more rows belong to these: makes grids of them, or says why not.
    pub fn end(&mut self, context: &Context) {
        self.settle(context, true);
    }

    /// Takes the grids that the latest paragraphs make, giving up on earlier ones one at a time.
    fn settle(&mut self, context: &Context, is_end: bool) {
        let overflows = |rows: &[Row], slips: usize| {
            let rows = layout::without_titles(rows);
            sure(rows).count() > commonest(rows).1.max(2) + slips || rows.len() > MOST_WAITING
        };
        while self.faulty < self.rows.len() && !self.take_grids(context) {
            let rows = &self.rows[self.faulty..];
            if !is_end && !overflows(rows, 0) {
                return;
            }
            let paragraph = 1 + rows[1..].iter().take_while(|row| !row.follows_gap).count();
            if overflows(&self.rows[..self.faulty + paragraph], 1) {
                self.refuse(self.faulty, context);
            }
            self.faulty += paragraph;
        }
        self.refuse(self.faulty, context);
    }

    /// Takes the grids that all the sound rows make, or else the last paragraph. False if neither do.
    fn take_grids(&mut self, context: &Context) -> bool {
        let last = (self.rows.iter().rposition(|row| row.follows_gap))
            .unwrap_or(0)
            .max(self.faulty);
        let from = |start: usize| {
            let rows = Some(&self.rows[start..]).filter(|rows| !are_4x4s(rows, context))?;
            let grids = layout::grids(rows, context)?;
            // After a fault, the bands of two grids could pass for one.
            let is_one =
                grids.len() == 1 && (start == 0 || grids[0].as_ref().is_ok_and(Found::is_sound));
            (start == last || is_one || last < 4 && start == 0).then_some((start, grids))
        };
        // A paragraph that is whole takes no rows from a broken one before it.
        let is_after_rows = sure(&self.rows[self.faulty..last]).any(|row| !row.may_be_title);
        let starts = if is_after_rows {
            [last, self.faulty]
        } else {
            [self.faulty, last]
        };
        let starts = &starts[..1 + usize::from(last > self.faulty)];
        let Some((start, grids)) = starts.iter().copied().find_map(from) else {
            return false;
        };
        self.refuse(start, context);
        self.records
            .extend(grids.into_iter().map(|item| (Span::Grid, item)));
        self.rows.clear();
        true
    }

    /// Takes the grid that the rows begin with, if it is beyond doubt: it has no heading, gap or
    /// clash, and no row that may be a rule. It `is_all` the rows, or leaves too many for a slip.
    fn take_first_grid(&mut self, context: &Context, is_all: bool) -> Option<()> {
        let (first, count) = (sure(&self.rows).next()?, sure(&self.rows).count());
        let side = first.width();
        let fits = SIDES.contains(&side)
            && if is_all {
                count == side
            } else {
                count > side + 1
            };
        (fits && !first.is_heading() && !are_4x4s(&self.rows, context)).then_some(())?;
        let mut places = (1..=self.rows.len()).filter(|&end| self.rows[end - 1].filler.is_none());
        let length = places.nth(side - 1)?;
        let rows = layout::without_rules(&self.rows[..length], side);
        // An empty row may follow a sheet, and only what comes after that tells whose it is.
        let is_sheet = |row: &Row| !row.is_framed && row.cells.iter().any(|cell| cell.is_empty());
        let has_gap = self.rows[1..length].iter().any(|row| row.follows_gap);
        let is_plain = rows.len() == side && !has_gap && !(is_all && rows.iter().any(is_sheet));
        let found = is_plain
            .then(|| layout::puzzle(&rows, context))?
            .ok()
            .filter(Found::is_sound)?;
        self.records.push((Span::Grid, Ok(found)));
        self.rows.drain(..length);
        self.faulty = 0;
        Some(())
    }

    /// A late row at which a grid begins, whether or not a spare row follows each.
    fn late_start(&self) -> usize {
        let (_, side) = commonest(&self.rows);
        let (rows, period) = (layout::without_rules(&self.rows, side), side * (side + 1));
        match rows.len().saturating_sub(1) / period * period {
            0 => self.rows.len(),
            first => (self.rows.partition_point(|row| row.line < rows[first].line)).max(1),
        }
    }

    /// Gives the outcomes of the first `count` rows, which make no whole grids, and removes them.
    fn refuse(&mut self, count: usize, context: &Context) {
        let rest = self.rows.split_off(count);
        // Of grids with nothing between them, those before the fault are sound.
        while self.take_first_grid(context, false).is_some() {}
        let mut rows = mem::replace(&mut self.rows, rest);
        self.faulty = 0;
        let is_blank_killer = context.rules.is_some() && rows.len() > 3 && sure(&rows).count() == 0;
        rows.retain(|row| row.filler.is_none() || is_blank_killer);
        let rows = if self.is_in_list || rows.len() < 4 {
            &rows
        } else {
            layout::without_titles(&rows)
        };
        let Some(first) = rows.first() else {
            return;
        };
        let ((alike, width), count) = (commonest(rows), rows.len());
        let are_small = are_4x4s(rows, context);
        let error = if are_small && count % 16 == 0 && context.side().is_none() {
            let cause = "each 16 of these lines could be one 16x16 grid or sixteen 4x4 puzzles";
            ReadError::new(first.line, ErrorKind::AmbiguousSize, cause)
        } else if are_small || self.is_in_list && !first.is_framed && alike < 3 {
            let record = |row: &Row| (Span::Line, context.puzzle(row.line, row.tokens()));
            return self.records.extend(rows.iter().map(record));
        } else if count == 1 {
            ReadError::wrong_length(first.line, width)
        } else if let Some(odd) = rows
            .iter()
            .find(|row| row.width() != width && count <= width + 1)
        {
            layout::wrong_width(odd, width)
        } else {
            let cause = match count.abs_diff(width) {
                0 if !SIDES.contains(&width) => {
                    format!("the side of a grid is from 4 to 25, not {width}")
                }
                2.. if count > width => format!(
                    "{count} rows of {width} cells make no whole grids, and the rest of them could not be followed"
                ),
                _ => format!("{count} rows of {width} cells make no square grid"),
            };
            ReadError::malformed(first.line, cause)
        };
        self.records.push((Span::Grid, Err(error)));
    }
}

/// Whether each row may be a 4x4 puzzle, and nothing says that it is not.
fn are_4x4s(rows: &[Row], context: &Context) -> bool {
    !context.settings.wants_rows()
        && context.side().is_none_or(|side| side == 4)
        && rows
            .iter()
            .rev()
            .all(|row| !row.is_framed && row.may_be_4x4())
}
