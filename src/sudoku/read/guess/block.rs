//! Gathers rows until they make whole grids. Rows that make none are one bad record, so a row too
//! many or too few does not shift the grids after the next empty line.

use alloc::vec::Vec;

use super::super::{Context, ErrorKind, Item, ReadError, Token};
use super::layout::{self, commonest_width, is_sound, sure};
use super::row::Row;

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
    /// How many of the rows came before the latest empty line.
    earlier: usize,
    /// The rows just before these were refused, so these may be the bands of two grids.
    follows_fault: bool,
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
        (row.filler == Some(' ') && !row.is_framed && row.width() <= 9)
            && !self.rows.first().is_some_and(Row::is_heading)
            && matches!(layout::blank_signs(&self.rows)[..], [sign] if sign != ' ')
    }

    /// The outcome of `row`, if it is a record of its own and no row of a grid.
    pub fn whole_line(&self, row: &Row, follows_4x4: bool, context: &Context) -> Option<Item> {
        let (side, width) = (context.side(), row.width());
        let only_lines = context.settings.wants_lines();
        let is_among_4x4s = || !row.is_framed && (self.is_in_list || are_4x4s(&self.rows, context));
        let is_no_row = || only_lines || follows_4x4 && self.is_empty() || row.repeats_a_value();
        let is_4x4 = row.may_be_4x4() && side.map_or(is_no_row() && is_among_4x4s(), |it| it == 4);
        // A row of a 36x36 has numbers that cannot be the pencil marks of a 6x6.
        let is_large = |token| matches!(token, Token::Pair(number) if number % 10 <= number / 10);
        let is_row = || self.has_rows() || row.tokens().any(is_large);
        let is_wide_row = (26..81).contains(&width) && is_row();
        if context.settings.wants_rows() || is_wide_row && !self.is_in_list && !only_lines {
            return None;
        }
        let is_stray = self.is_in_list && !row.could_be_row(side) && !row.is_framed;
        let is_wrong = only_lines || is_stray && row.filler.is_none() && !self.has_rows();
        (is_4x4.then(|| context.puzzle(row.line, row.tokens())))
            .or_else(|| row.as_grid(context))
            .or_else(|| is_wrong.then(|| Err(ReadError::wrong_length(row.line, width))))
    }

    pub fn push(&mut self, row: Row, context: &Context) {
        let last = sure(&self.rows).next_back();
        if let Some(last) = last
            && (row.filler.is_none() && last.width() != row.width())
        {
            if !last.may_be_title && are_4x4s(&self.rows, context) {
                self.end(context);
            } else if row.may_be_title && self.rows.len() <= MOST_WAITING {
                self.gap(context);
            }
        }
        self.rows.push(row);
        if self.rows.len() > MOST_ROWS {
            let rest = self.rows.split_off(self.late_start());
            self.end(context);
            self.rows = rest;
        } else if !self.is_set_apart && self.rows.len() <= MOST_WAITING {
            self.take_plain_grid(context);
        }
    }

    /// Takes the rows at once if they are a grid beyond doubt, as someone may be typing. They are not
    /// if one may be a heading, a rule or a spare row of a sheet, or if their givens clash.
    fn take_plain_grid(&mut self, context: &Context) -> Option<()> {
        let first = sure(&self.rows).next()?;
        let side = first.width();
        let is_square = sure(&self.rows).count() == side && side >= 4 && self.earlier == 0;
        (is_square && !first.is_heading() && !are_4x4s(&self.rows, context)).then_some(())?;
        let rows = layout::without_rules(&self.rows, side);
        let is_sheet = |row: &Row| !row.is_framed && row.empty_cells() > 0;
        (rows.len() == side && !rows.iter().any(is_sheet)).then_some(())?;
        let found = Some(layout::puzzle(&rows, context)).filter(is_sound)?;
        self.records.push((Span::Grid, found));
        self.rows.clear();
        Some(())
    }

    /// An empty line: it ends a grid that is whole, and may stand between the bands of one that is not.
    pub fn gap(&mut self, context: &Context) {
        if self.earlier == self.rows.len() || self.take_grids(context).is_some() {
            return;
        }
        let (side, all) = (commonest_width(&self.rows), self.rows.len());
        let is_row = |row: &&Row| !row.may_be_title || row.width() == side;
        let count = sure(&self.rows).filter(is_row).count();
        if count > side + 1 && self.earlier > 0 {
            // The latest paragraph begins the next grid.
            self.refuse(self.earlier, context);
        } else if count > side.max(2) || all > MOST_WAITING {
            self.refuse(all, context);
        }
        self.earlier = self.rows.len();
    }

    /// No more rows belong to these: makes grids of them, or says why not.
    pub fn end(&mut self, context: &Context) {
        if !self.is_empty() && self.take_grids(context).is_none() {
            self.refuse(self.rows.len(), context);
        }
        self.follows_fault = false;
    }

    /// Takes the grid that all the rows make, or else the grids of the latest paragraph.
    fn take_grids(&mut self, context: &Context) -> Option<()> {
        let grids = |rows| layout::grids(rows, context).filter(|_| !are_4x4s(rows, context));
        let (earlier, latest) = self.rows.split_at(self.earlier);
        // A number or heading may stand apart from its grid.
        let are_titles = sure(earlier).all(|row| row.may_be_title);
        let is_one = |it: &Vec<Item>| it.len() == 1 && (!self.follows_fault || is_sound(&it[0]));
        let all = grids(&self.rows).filter(|grids| are_titles || is_one(grids));
        let faulty = if all.is_some() { 0 } else { earlier.len() };
        let items = all.or_else(|| earlier.first().and_then(|_| grids(latest)))?;
        self.refuse(faulty, context);
        let records = items.into_iter().map(|item| (Span::Grid, item));
        self.records.extend(records);
        self.rows.clear();
        Some(())
    }

    /// A late row at which a grid begins, whether or not a spare row follows each.
    fn late_start(&self) -> usize {
        let side = commonest_width(&self.rows);
        let (rows, period) = (layout::without_rules(&self.rows, side), side * (side + 1));
        match rows.len().saturating_sub(1) / period * period {
            0 => self.rows.len(),
            first => (self.rows.partition_point(|row| row.line < rows[first].line)).max(1),
        }
    }

    /// Gives the outcome of the first `count` rows, which make no whole grids, and removes them.
    fn refuse(&mut self, count: usize, context: &Context) {
        let mut rows = Vec::from_iter(self.rows.drain(..count));
        // Rules alone are no record, unless they are the blank rows of a killer.
        let is_blank_killer = context.rules.is_some() && count > 3 && sure(&rows).count() == 0;
        rows.retain(|row| row.filler.is_none() || is_blank_killer);
        (self.earlier, self.follows_fault) = (0, !rows.is_empty());
        let (count, are_small) = (rows.len(), are_4x4s(&rows, context));
        if are_small && count > 0 && count % 16 == 0 && context.side().is_none() {
            let cause = "each 16 of these lines could be one 16x16 grid or sixteen 4x4 puzzles";
            let error = ReadError::new(rows[0].line, ErrorKind::AmbiguousSize, cause);
            self.records.push((Span::Grid, Err(error)));
        } else if are_small || count < 2 || self.is_in_list && count == 2 {
            let record = |row: &Row| (Span::Line, context.puzzle(row.line, row.tokens()));
            self.records.extend(rows.iter().map(record));
        } else {
            let width = commonest_width(&rows);
            let limit = if width > 25 { " of up to 25x25" } else { "" };
            let cause = format_args!("{count} rows of {width} cells make no square grid{limit}");
            let error = ReadError::malformed(rows[0].line, cause);
            self.records.push((Span::Grid, Err(error)));
        }
    }
}

/// Whether each row may be a 4x4 puzzle, and nothing says that it is not.
fn are_4x4s(rows: &[Row], context: &Context) -> bool {
    let is_4x4 = |row: &Row| !row.is_framed && row.may_be_4x4();
    let may_be = !context.settings.wants_rows() && context.side().is_none_or(|side| side == 4);
    may_be && rows.iter().rev().all(is_4x4)
}
