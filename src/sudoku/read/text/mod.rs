//! Plain text. Each line is a comment, a title, a row of a table, a puzzle or a row of a grid.
//!
//! At most one record is in hand: the rows of a grid, a row of a table whose quote is still open, or
//! lines of constraints. It is sent on before any later one.
//!
//! Notes on a line of their own hold for the next grid, or for all the one-line puzzles and documents
//! that follow. They add to those before them, unless a record has used those.

mod constraints;
mod line;
mod notes;
mod plain;
mod table;
mod titles;

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::mem;

use self::constraints::Constraints;
use self::table::Table;
use self::titles::Titles;
use super::context::Context;
use super::guess::{self, Block, Row, Span};
use super::token::{Token, is_lost};
use super::{Found, Item, MOST_LINES, ReadError};
use crate::sudoku::Grid;

#[derive(Default)]
pub(super) struct Text {
    pub context: Context,
    pub ready: VecDeque<Item>,
    /// What the latest record took up.
    latest: Option<Span>,
    /// The line of the latest notes, until a record uses them.
    unused_notes: Option<u64>,
    titles: Titles,
    block: Block,
    table: Option<Table>,
    constraints: Option<Constraints>,
    /// The latest puzzle was a 4x4 on one line.
    follows_4x4: bool,
    /// The list began with a puzzle and its solution.
    has_solutions: bool,
    /// This is a section of a SadMan file that holds the state of play.
    is_in_saved_game: bool,
}

/// The records in a string of a document or a field of a table, which is on line `number`.
pub(super) fn read_field(number: u64, text: &str, context: &Context) -> Vec<Item> {
    let has_only = |blanks: &[u8]| {
        let is_cell = |byte| matches!(byte, b'1'..=b'9') || blanks.contains(&byte);
        text.len() == 81 && text.bytes().all(is_cell)
    };
    // With nothing around the cells, a space can be a blank.
    if has_only(b".0") || has_only(b" ") {
        let token = |c| Token::of_char(if c == ' ' { '.' } else { c });
        return [context.puzzle(number, text.chars().map(token))].into();
    } else if text.lines().nth(MOST_LINES).is_some() {
        return [Err(ReadError::not_a_puzzle(number, text))].into();
    }
    let mut parser = Text::within(context);
    text.lines().for_each(|line| parser.line(number, line));
    parser.end_record();
    parser.ready.into()
}

/// The records in a JSON list of `rows`.
pub(super) fn read_rows(rows: Vec<Row>, context: &Context) -> Vec<Item> {
    let mut parser = Text::within(context);
    rows.into_iter().for_each(|row| parser.row(row));
    parser.end_record();
    parser.ready.into()
}

impl Text {
    /// A parser for text whose end is known.
    fn within(context: &Context) -> Self {
        let mut parser = Self::default();
        (parser.context, parser.block.is_set_apart) = (context.clone(), true);
        parser
    }

    pub fn is_between_records(&self) -> bool {
        !self.block.has_rows()
            && !self.is_in_saved_game
            && !self.table.as_ref().is_some_and(Table::is_in_quotes)
    }

    /// Moves the classic puzzles that `text` begins with to `grids`, up to `most` in all, for as long
    /// as they would change nothing here. Returns their bytes.
    pub fn take_plain_lines(&self, text: &[u8], grids: &mut Vec<Grid>, most: usize) -> usize {
        let is_plain = self.is_listing()
            && !self.follows_4x4
            && self.block.is_empty()
            && self.constraints.is_none()
            && self.unused_notes.is_none()
            && self.is_between_records()
            && self.context.allows_plain()
            && self.table.as_ref().is_none_or(Table::is_plain);
        match is_plain {
            true => plain::take(text, self.table.as_ref(), grids, most),
            false => 0,
        }
    }

    /// The context of a document that begins here: the notes, unless they were for a grid.
    pub fn document_context(&self) -> Context {
        let mut context = match self.has_grids() {
            true => self.context.fresh(),
            false => self.context.clone(),
        };
        context.title = None;
        context
    }

    /// Ends the record in hand, and puts `items` from another parser after it.
    pub fn add(&mut self, items: Vec<Item>) {
        self.end_record();
        // Words between two JSON values stand in place of a third.
        if self.latest == Some(Span::Value) && !items.is_empty() {
            self.ready.extend(self.titles.stray().map(Err));
        }
        for item in items {
            self.send(Span::Value, item);
        }
    }

    /// The input has ended.
    pub fn finish(&mut self) {
        self.end_record();
        let has_records = self.latest.is_some();
        let notes = self.unused_notes.filter(|_| has_records);
        let unused = notes.map(|line| ReadError::malformed(line, "no puzzle follows this note"));
        let error = self.titles.finish(has_records).or(unused);
        self.ready.extend(error.map(Err));
    }

    pub fn line(&mut self, number: u64, original: &str) {
        let line = &*guess::to_ascii(original);
        if self.take_table_row(number, line) {
            return;
        } else if let Some(comment) = guess::comment(original) {
            return self.comment(number, &comment);
        }
        let (trimmed, has_rows) = (line.trim(), self.block.has_rows());
        let wants_lines = self.context.settings.wants_lines();
        let may_open_grid = !self.is_listing() && !wants_lines;
        if self.take_constraint(number, trimmed) {
            // It waits for any more of its puzzle.
        } else if let Some(is_state) = guess::section(trimmed, self.latest.is_some() || has_rows) {
            self.is_in_saved_game = is_state;
            self.end_block();
        } else if self.is_in_saved_game || guess::is_empty(line) {
            self.gap();
        } else if self.latest == Some(Span::Grid) && !has_rows && guess::is_logged_move(trimmed) {
            // The play is no part of the puzzle.
        } else if (may_open_grid && !has_rows)
            && let Some(boxes) = guess::size_header(trimmed)
        {
            self.open_notes(number).shape.get_or_insert(boxes);
        } else if may_open_grid && let Some(digits) = guess::long_number(trimmed) {
            // The block takes it for a title if a grid follows, and otherwise for a 4x4.
            self.end_block();
            let mut row = Row::of_cells(number, digits.matches(|_| true));
            row.may_be_title = true;
            self.block.push(row, &self.context);
        } else if let Some(item) = line::read(number, line, &self.context) {
            match self.end_grids() {
                true => self.line(number, original),
                false => self.one_line(item, line),
            }
        } else if !(guess::is_date(trimmed) || is_lost(trimmed))
            && let Some(row) = Row::parse(number, line)
            && (row.width() > 0 || !wants_lines)
        {
            self.row(row);
        } else {
            self.words(number, original, line);
        }
    }

    /// Takes `line` if it belongs to the table.
    fn take_table_row(&mut self, number: u64, line: &str) -> bool {
        let mut items = Vec::new();
        let table = self.table.as_mut();
        let is_row = table.is_some_and(|table| table.line(number, line, &self.context, &mut items));
        items.into_iter().for_each(|item| self.send_line(item));
        is_row
    }

    /// Takes `line` if it is constraints of Interactive Sudoku Solver, which may go on in the next.
    fn take_constraint(&mut self, number: u64, line: &str) -> bool {
        let wants_lines = self.context.settings.wants_lines();
        if (self.constraints.as_mut()).is_some_and(|open| open.join(line, &self.context)) {
            return true;
        }
        let follows = self.constraints.is_some();
        let next = Constraints::starting(number, line, follows).filter(|_| !wants_lines);
        self.end_constraints();
        if next.is_some() {
            self.end_grids();
        }
        self.constraints = next;
        self.constraints.is_some()
    }

    /// Sends on the outcome of `line`, unless it is only the solution of a puzzle that is lost.
    fn one_line(&mut self, mut item: Item, line: &str) {
        let is_full = item.as_ref().is_ok_and(Found::is_full);
        let side = item.as_ref().map_or(9, Found::side);
        if !self.is_listing() {
            self.has_solutions = !is_full && line::solutions(line, side) > 0;
        } else if let Ok(found) = &item
            && (is_full && self.has_solutions && line::solutions(line, side) == 1)
        {
            let cause = "the line has a solution and no puzzle";
            item = Err(ReadError::malformed(found.record.line, cause));
        }
        self.send(Span::Line, item);
    }

    /// A line of cells: a whole puzzle with gaps in it, a row, or a rule, which has no width.
    fn row(&mut self, row: Row) {
        self.block.is_in_list = self.is_listing();
        if row.width() == 0 {
            return;
        } else if self.block.is_gap(&row) {
            return self.gap();
        }
        let Some(mut item) = self.block.whole_line(&row, self.follows_4x4, &self.context) else {
            self.block.push(row, &self.context);
            return self.send_grids();
        };
        if self.end_grids() {
            let again = self.block.whole_line(&row, true, &self.context);
            item = again.unwrap_or(item);
        }
        self.send(Span::Line, item);
    }

    fn comment(&mut self, number: u64, text: &str) {
        self.gap();
        match text.strip_prefix("title: ") {
            Some(title) => self.set_title(title),
            None => _ = self.take_notes(number, text),
        }
    }

    /// A line of words: a title, a header, a remark, or a record that has gone wrong.
    fn words(&mut self, number: u64, original: &str, line: &str) {
        self.end_block();
        let refusal = || Err(ReadError::not_a_puzzle(number, line));
        if self.take_notes(number, line) {
            return;
        } else if let Some(cells) = guess::cells_among_words(line) {
            let item = Row::parse(number, cells).and_then(|row| row.as_grid(&self.context));
            return self.send(Span::Line, item.unwrap_or_else(refusal));
        }
        let is_remark = guess::is_remark(line.trim());
        let has_rows = self.table.as_ref().is_some_and(|table| table.has_rows);
        let is_remnant = !guess::is_title(line);
        let is_record =
            self.is_listing() && !is_remark && (has_rows || !self.titles.are_expected())
                || is_remnant
                || self.context.settings.wants_lines();
        let text = original.trim_matches(|c: char| c.is_whitespace() || "\u{feff},;\"".contains(c));
        if !(is_remnant && self.is_listing())
            && let Some(table) = Table::under(line)
        {
            (self.table, self.context.title) = (Some(table), None);
            self.titles.use_up();
        } else if is_record {
            return self.send(Span::Line, refusal());
        } else if !is_remark && self.table.is_none() {
            self.set_title(text);
            self.ready.extend(self.titles.add(number, text).map(Err));
        }
        if self.latest.is_none() {
            self.titles.open_with(number, text);
        }
    }

    fn set_title(&mut self, title: &str) {
        self.end_record();
        self.context.title = Some(title.into());
        self.block.is_set_apart = true;
    }

    /// Takes the notes in `text`, if it opens with one.
    fn take_notes(&mut self, number: u64, text: &str) -> bool {
        let is_notes = notes::opens(text, &self.context);
        if is_notes {
            notes::take(text, self.open_notes(number));
        }
        is_notes
    }

    /// The context, ready for the notes on line `number`.
    fn open_notes(&mut self, number: u64) -> &mut Context {
        self.end_record();
        self.drop_used_notes();
        self.unused_notes = Some(number);
        &mut self.context
    }

    fn drop_used_notes(&mut self) {
        if self.unused_notes.is_none() && self.latest.is_some() {
            let used = mem::take(&mut self.context);
            (self.context.settings, self.context.title) = (used.settings, used.title);
        }
    }

    pub fn follows_grid(&self) -> bool {
        self.latest == Some(Span::Grid)
    }

    fn is_listing(&self) -> bool {
        self.latest == Some(Span::Line)
    }

    /// Sends on a record, which uses up the title and the notes.
    fn send(&mut self, span: Span, item: Item) {
        if let Ok(found) = &item {
            self.follows_4x4 = span == Span::Line && found.side() == 4;
        }
        (self.latest, self.unused_notes, self.context.title) = (Some(span), None, None);
        self.titles.use_up();
        self.ready.push_back(item);
    }

    fn send_line(&mut self, item: Item) {
        self.end_grids();
        self.send(Span::Line, item);
    }

    /// Sends on what the block has settled.
    fn send_grids(&mut self) {
        for (mut span, mut item) in mem::take(&mut self.block.records) {
            match &mut item {
                // Of the grids under a title, it is the first one's.
                Ok(found) => found.title = self.context.title.take(),
                // Broken rows do not end a list, nor the notes that it has.
                Err(_) if self.is_listing() && self.context.has_notes() => {
                    span = self.unused_notes.map_or(Span::Line, |_| span);
                }
                Err(_) => {}
            }
            self.send(span, item);
        }
    }

    /// Sends on what the block has settled. Notes end with the grids that they were for.
    fn leave_grids(&mut self) {
        self.send_grids();
        if self.latest == Some(Span::Grid) && self.block.is_empty() {
            self.drop_used_notes();
        }
    }

    /// An empty line, which may be inside a grid.
    fn gap(&mut self) {
        self.block.gap(&self.context);
        self.leave_grids();
        self.block.is_set_apart |= self.latest == Some(Span::Grid);
    }

    fn end_block(&mut self) {
        self.block.end(&self.context);
        self.leave_grids();
    }

    /// Whether there are rows in hand, or the notes of the grid just sent.
    fn has_grids(&self) -> bool {
        let are_used = self.unused_notes.is_none() && self.context.has_notes();
        !self.block.is_empty() || self.latest == Some(Span::Grid) && are_used
    }

    /// Ends the grids before a record of one line. True if that may have changed the notes, so that
    /// the line must be read again.
    fn end_grids(&mut self) -> bool {
        let has_grids = self.has_grids();
        if has_grids {
            self.block.is_in_list = true;
            self.end_block();
        }
        has_grids
    }

    fn end_constraints(&mut self) {
        if let Some(constraints) = self.constraints.take() {
            self.send(Span::Line, constraints.finish(&self.context));
        }
    }

    /// Ends whatever record is in hand.
    fn end_record(&mut self) {
        if let Some(table) = &mut self.table
            && let Some(item) = table.close_row(&self.context)
        {
            self.send_line(item);
        }
        self.end_constraints();
        self.end_block();
    }
}
