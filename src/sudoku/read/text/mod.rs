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

use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::vec::Vec;
use core::mem;

use self::constraints::Constraints;
use self::table::Table;
use super::guess::{self, Block, Row, Span};
use super::token::{Token, is_lost};
use super::{Context, Found, Item, MOST_LINES, ReadError, caveats, excerpt, keys};
use crate::sudoku::{Grid, Puzzle};

#[derive(Default)]
pub(super) struct Text {
    pub context: Context,
    pub ready: VecDeque<Item>,
    /// What the latest record took up.
    latest: Option<Span>,
    /// The line of the latest notes, until a record uses them.
    unused_notes: Option<u64>,
    /// The latest puzzle, if the latest record was one.
    latest_puzzle: Option<Puzzle>,
    /// If the input began with words, the error for there being no puzzle after them.
    opening: Option<ReadError>,
    /// The latest title without its digits, and its line.
    series: (String, u64),
    /// That title is numbered like the one before it, as `Grid 2` is, so a puzzle must follow.
    is_in_series: bool,
    block: Block,
    table: Option<Table>,
    constraints: Option<Constraints>,
    /// The list began with a puzzle and its solution.
    has_solutions: bool,
    /// This is a section of a SadMan file that holds the state of play.
    is_in_saved_game: bool,
}

/// The records in a string of a document or a field of a table, which is on line `number`.
pub(super) fn read_field(number: u64, text: &str, context: &Context) -> Vec<Item> {
    let is_cell = |byte, blanks: &[u8]| matches!(byte, b'1'..=b'9') || blanks.contains(&byte);
    let has_only = |blanks| text.len() == 81 && text.bytes().all(|byte| is_cell(byte, blanks));
    // With nothing around the cells, a space can be a blank.
    if has_only(b".0") || has_only(b" ") {
        let token = |c| Token::of_char(if c == ' ' { '.' } else { c });
        return [context.puzzle(number, text.chars().map(token))].into();
    } else if text.lines().nth(MOST_LINES).is_some() {
        return [Err(ReadError::not_a_puzzle(number, text))].into();
    }
    let feed = |parser: &mut Text| text.lines().for_each(|line| parser.line(number, line));
    read_all(context, feed)
}

/// The records in a JSON list of `rows`.
pub(super) fn read_rows(rows: Vec<Row>, context: &Context) -> Vec<Item> {
    let feed = |parser: &mut Text| rows.into_iter().for_each(|row| parser.row(row));
    read_all(context, feed)
}

/// The records in a text whose end is known.
fn read_all(context: &Context, feed: impl FnOnce(&mut Text)) -> Vec<Item> {
    let mut parser = Text::default();
    (parser.context, parser.block.is_set_apart) = (context.clone(), true);
    feed(&mut parser);
    parser.end_record();
    parser.ready.into()
}

impl Text {
    pub fn is_between_records(&self) -> bool {
        !self.block.has_rows()
            && !self.is_in_saved_game
            && !self.table.as_ref().is_some_and(Table::is_in_quotes)
    }

    /// Moves the classic puzzles that `text` begins with to `grids`, up to `most` in all, for as long
    /// as they would change nothing here. Returns their bytes.
    pub fn take_plain_lines(&mut self, text: &[u8], grids: &mut Vec<Grid>, most: usize) -> usize {
        let is_plain = self.is_listing()
            && !self.follows_4x4()
            && self.block.is_empty()
            && self.constraints.is_none()
            && self.unused_notes.is_none()
            && self.is_between_records()
            && self.context.allows_plain()
            && self.table.as_ref().is_none_or(Table::is_plain);
        let text = if is_plain { text } else { &[] };
        let bytes = plain::take(text, self.table.as_ref(), grids, most);
        if bytes > 0 {
            self.latest_puzzle = grids.last().map(|&grid| grid.into());
        }
        bytes
    }

    /// The context of a document that begins here: the notes, unless they were for a grid.
    pub fn document_context(&self) -> Context {
        let notes = (!self.has_grids()).then(|| self.context.clone());
        let mut context = notes.unwrap_or_else(|| self.context.fresh());
        context.title = None;
        context
    }

    /// Ends the record in hand, and puts `items` from another parser after it.
    pub fn add(&mut self, items: Vec<Item>) {
        self.end_record();
        for item in items {
            self.send(Span::Value, item);
        }
    }

    /// The input has ended.
    pub fn finish(&mut self) {
        self.end_record();
        self.end_title();
        // Prose under the last puzzle may be about that one.
        let is_unique = |puzzle| caveats::solve(puzzle).is_ok();
        if self.latest.is_none() {
            self.ready.extend(self.opening.take().map(Err));
        } else if let Some(line) = self.unused_notes
            && !(self.context.has_only_prose() && self.latest_puzzle.iter().all(is_unique))
        {
            let cause = "no puzzle follows this note, which may hold a rule for the one above";
            self.ready.push_back(Err(ReadError::malformed(line, cause)));
        }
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
        for item in items {
            self.end_grids();
            self.send(Span::Line, item);
        }
        is_row
    }

    /// Takes `line` if it is constraints of Interactive Sudoku Solver, which may go on in the next.
    fn take_constraint(&mut self, number: u64, line: &str) -> bool {
        if (self.constraints.as_mut()).is_some_and(|open| open.join(line, &self.context)) {
            return true;
        }
        let next = Constraints::starting(number, line, self.constraints.is_some());
        self.end_constraints();
        if next.is_some() && !self.context.settings.wants_lines() {
            self.end_grids();
            self.constraints = next;
        }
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
        let follows_4x4 = self.follows_4x4();
        match self.block.whole_line(&row, follows_4x4, &self.context) {
            Some(_) if self.end_grids() => return self.row(row),
            Some(item) => self.send(Span::Line, item),
            None => self.block.push(row, &self.context),
        }
        self.send_grids();
    }

    fn comment(&mut self, number: u64, text: &str) {
        self.gap();
        if let Some(title) = text.strip_prefix("title: ") {
            self.set_title(number, title);
        } else if notes::opens(text, &self.context) {
            notes::take(text, self.open_notes(number));
        }
    }

    /// A line of words: a title, a header, a remark, or a record that has gone wrong.
    fn words(&mut self, number: u64, original: &str, line: &str) {
        self.end_block();
        let refusal = || Err(ReadError::not_a_puzzle(number, line));
        if notes::opens(line, &self.context) {
            notes::take(line, self.open_notes(number));
            return;
        } else if let Some(cells) = guess::cells_among_words(line) {
            let item = Row::parse(number, cells).and_then(|row| row.as_grid(&self.context));
            return self.send(Span::Line, item.unwrap_or_else(refusal));
        }
        let (is_remark, is_title) = (guess::is_remark(line.trim()), guess::is_title(line));
        // Words are out of place in a table, and in a list that began without any.
        let is_bare_list = self.latest.is_some_and(|span| span != Span::Grid)
            && (self.opening.is_none() || self.table.as_ref().is_some_and(|table| table.has_rows));
        let text = original.trim_matches(|c: char| c.is_whitespace() || "\u{feff},;\"".contains(c));
        if self.latest.is_none() && self.opening.is_none() {
            let cause = format_args!("found no puzzle in or after {}", excerpt(text));
            self.opening = is_title.then(|| ReadError::malformed(number, cause));
        }
        if let Some(table) = Table::under(line).filter(|_| is_title || !self.is_listing()) {
            (self.table, self.context.title) = (Some(table), None);
        } else if !is_title || is_bare_list && !is_remark || self.context.settings.wants_lines() {
            self.send(Span::Line, refusal());
        } else if keys::is_about_rules(line) {
            self.open_notes(number).field("rules", text);
        } else if let Some(name) = notes::rule_switched_on(text) {
            self.open_notes(number).field(name, "true");
        } else if !is_remark && self.table.is_none() {
            self.set_title(number, text);
        }
    }

    fn set_title(&mut self, number: u64, title: &str) {
        self.end_record();
        let stem = title.replace(char::is_numeric, "");
        let is_next = stem != title && stem == self.series.0;
        self.is_in_series |= is_next;
        self.end_title();
        (self.series, self.is_in_series) = ((stem, number), is_next);
        self.context.title = Some(title.into());
        self.block.is_set_apart = true;
    }

    /// Refuses the latest title if it is one of a series and no record has used it.
    fn end_title(&mut self) {
        if let Some(title) = self.context.title.take().filter(|_| self.is_in_series) {
            let cause = format_args!("no puzzle follows {}", excerpt(&title));
            (self.ready).push_back(Err(ReadError::malformed(self.series.1, cause)));
        }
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

    fn follows_4x4(&self) -> bool {
        self.is_listing() && self.latest_puzzle.iter().any(|it| it.shape().side() == 4)
    }

    fn is_listing(&self) -> bool {
        self.latest == Some(Span::Line)
    }

    /// Sends on a record, which uses up the title and the notes.
    fn send(&mut self, span: Span, item: Item) {
        self.latest_puzzle = item.as_ref().ok().map(|it| it.record.puzzle.clone());
        (self.latest, self.unused_notes, self.context.title) = (Some(span), None, None);
        self.ready.push_back(item);
    }

    /// Sends on what the block has settled.
    fn send_grids(&mut self) {
        for (mut span, mut item) in mem::take(&mut self.block.records) {
            match &mut item {
                // Of the grids under a title, it is the first one's.
                Ok(found) => found.title = self.context.title.take(),
                // Broken rows do not end a list, nor the notes that it has.
                Err(_) if self.is_listing() && self.unused_notes.is_none() => span = Span::Line,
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
        if let Some(item) = (self.table.as_mut()).and_then(|it| it.close_row(&self.context)) {
            self.send(Span::Line, item);
        }
        self.end_constraints();
        self.end_block();
    }
}
