//! Plain text. This file decides what each line is: a comment, a title, a row of a table, a puzzle or a row of a grid.
//!
//! At most one record is in hand: the rows of a grid, a row of a table whose quote is still open, or
//! lines of constraints. It is sent on before any later one.

mod constraints;
mod headings;
mod line;
mod notes;
mod plain;
mod table;

use alloc::string::String;
use alloc::vec::Vec;

use self::constraints::Constraints;
use self::table::{DELIMITERS, Table};
use super::common::keys::{self, Key};
use super::common::{Context, Item, Queue, ReadError, Span, excerpt, words};
use super::grid::{Block, Row};
use crate::sudoku::{Alphabet, Grid, Shape};

/// The most lines of a string in a document, or of a row in a table.
const MOST_LINES: usize = 200;

#[derive(Default)]
pub struct Text {
    pub queue: Queue,
    /// If the input began with words, the error for there being no puzzle after them.
    opening: Option<ReadError>,
    /// The latest title without its digits, and its line.
    series: (String, u64),
    /// That title is numbered like the one before it, as `Grid 2` is, so a puzzle must follow.
    is_in_series: bool,
    block: Block,
    table: Option<Table>,
    /// The lines of a row of the table in which a quote is still open, and the number of the first.
    open_row: Option<(u64, Vec<String>)>,
    constraints: Option<Constraints>,
    /// The first line of the list had a puzzle and its solution.
    has_solutions: bool,
    /// This is a section of a SadMan file that holds the state of play.
    is_in_saved_game: bool,
}

/// The records in a string of a document or a field of a table, which is on line `number`.
pub fn read_field(number: u64, text: &str, context: &Context) -> Vec<Item> {
    let is_classic = (text.as_bytes().try_into()).is_ok_and(|it| Grid::from_ascii(it).is_some());
    // With nothing around the cells, a space can be a blank.
    if is_classic || text.len() == 81 && text.bytes().all(|it| matches!(it, b' ' | b'1'..=b'9')) {
        return [context.string(number, text)].into();
    } else if text.lines().nth(MOST_LINES).is_some() {
        return [Err(ReadError::not_a_puzzle(number, text))].into();
    }
    let mut parser = Text::default();
    (parser.queue.context, parser.block.is_set_apart) = (context.clone(), true);
    text.lines().for_each(|line| parser.line(number, line));
    parser.end_record();
    parser.queue.ready.into()
}

impl Text {
    pub fn is_between_records(&self) -> bool {
        !self.block.has_rows() && !self.is_in_saved_game && self.open_row.is_none()
    }

    /// Moves the classic puzzles that `text` begins with to `grids`, up to `most` in all, for as long
    /// as they would change nothing here. Returns their bytes.
    pub fn take_plain_lines(&mut self, text: &[u8], grids: &mut Vec<Grid>, most: usize) -> usize {
        let (context, settings) = (&self.queue.context, &self.queue.context.settings);
        let is_idle = self.block.rows.is_empty() && self.constraints.is_none();
        let span = [Span::Line, Span::Value][usize::from(text.starts_with(b"{"))];
        let is_plain = (self.queue.latest == Some(span) && is_idle && self.is_between_records())
            && (self.queue.unused_notes.is_none() && self.queue.title.is_none())
            && (!context.has_notes() && !context.wants_rows())
            && (!settings.diagonal && !settings.windoku)
            && settings.shape.as_ref().is_none_or(Shape::is_classic)
            && matches!(settings.alphabet, None | Some(Alphabet::FromOne))
            && self.table.as_ref().is_none_or(Table::is_plain);
        let text = if is_plain { text } else { &[] };
        let bytes = plain::take(text, self.table.as_ref(), grids, most);
        if bytes > 0 {
            self.queue.latest_record = grids.last().map(|&grid| grid.into());
        }
        bytes
    }

    /// The context of a document that begins here: the notes, unless they are for the rows in hand.
    pub fn document_context(&self) -> Context {
        let mut context = self.queue.context.clone();
        if self.block.has_rows() {
            context.drop_notes();
        }
        context
    }

    /// Ends the record in hand, and puts an `item` from another parser after it.
    pub fn add(&mut self, item: Item) {
        self.end_record();
        self.queue.send(Span::Value, item);
    }

    /// The input has ended.
    pub fn finish(&mut self) {
        self.end_record();
        self.end_title();
        // Prose under the last puzzle may be about that one.
        let (context, latest) = (&self.queue.context, self.queue.latest_record.take());
        let fits = |record| context.caveats.apply(record, false).is_ok();
        if self.queue.latest.is_none() {
            self.queue.ready.extend(self.opening.take().map(Err));
        } else if let Some(line) = self.queue.unused_notes
            && (context.describes_puzzle() || !latest.is_none_or(fits))
        {
            let cause = "no puzzle follows this note, which may hold a rule for the one above";
            self.add(Err(ReadError::malformed(line, cause)));
        }
    }

    pub fn line(&mut self, number: u64, original: &str) {
        let wants_lines = self.queue.context.wants_lines();
        let is_free = self.table.is_none() && self.constraints.is_none() && !self.is_in_saved_game;
        let plain = (is_free && !wants_lines).then(|| Row::parse_plain(number, original));
        if is_free && original.is_empty() {
            return self.block.gap(&mut self.queue);
        } else if let Some(row) = plain.flatten() {
            return self.block.push(row, &mut self.queue);
        }
        let line = &*words::to_ascii(original);
        if self.take_table_line(number, line) {
            return;
        } else if let Some(cells) = words::cells_with_hashes(line) {
            let row = Row::of_cells(number, cells.matches(|_| true));
            return self.block.push(row, &mut self.queue);
        } else if let Some(comment) = words::comment(original) {
            return self.comment(number, &comment);
        }
        let (trimmed, has_rows, latest) = (line.trim(), self.block.has_rows(), self.queue.latest);
        let may_open_grid = !self.queue.is_listing() && !wants_lines;
        if self.take_constraint(number, trimmed) {
            // It waits for any more of its puzzle.
        } else if let Some(is_state) = headings::section(trimmed, latest.is_some() || has_rows) {
            self.is_in_saved_game = is_state;
            self.block.end(&mut self.queue);
        // Several tabs may be an empty row of a spreadsheet.
        } else if self.is_in_saved_game || trimmed.is_empty() && line.matches('\t').count() < 3 {
            self.block.gap(&mut self.queue);
        } else if latest == Some(Span::Grid) && !has_rows && headings::is_logged_move(trimmed) {
            // The play is no part of the puzzle.
        } else if let Some(boxes) = headings::size(line).filter(|_| may_open_grid && !has_rows) {
            self.open_notes(number).shape.get_or_insert(boxes);
        } else if may_open_grid && let Some(digits) = headings::long_number(trimmed) {
            // The block takes it for a title if a grid follows, and otherwise for a 4x4.
            self.block.end(&mut self.queue);
            let mut row = Row::of_cells(number, digits.matches(|_| true));
            row.may_be_title = true;
            self.block.rows.push(row);
        } else if let Some(item) = line::read(number, line, &self.queue.context) {
            self.one_line(number, line, item);
        } else if !(headings::is_date(trimmed) || words::is_lost(trimmed) && !line.contains(','))
            && let Some(row) = Row::parse(number, line).filter(|it| it.width() > 0 || !wants_lines)
        {
            self.block.push(row, &mut self.queue);
        } else {
            self.words(number, original, line);
        }
    }

    /// Takes `line` if it belongs to the table.
    fn take_table_line(&mut self, number: u64, line: &str) -> bool {
        let turns_quote = self.table.is_some() && line.matches('"').count() % 2 == 1;
        // A whole row is no part of a field: the row before it was cut inside its quotes.
        if let Some((_, lines)) = &mut self.open_row
            && (lines.len() < MOST_LINES && (turns_quote || !line::has_puzzle(line)))
        {
            lines.push(line.into());
            if turns_quote {
                self.end_open_row();
            }
            return true;
        }
        self.end_open_row();
        // A lone quote may also be a sign for inches.
        let opens_quote = || line.split(DELIMITERS).any(|field| field.starts_with('"'));
        if turns_quote && opens_quote() && words::comment(line).is_none() {
            self.open_row = Some((number, [line.into()].into()));
        }
        self.open_row.is_some() || self.take_table_row(number, line).is_some()
    }

    /// Sends on the one outcome of `row`, unless it is no row of the table.
    fn take_table_row(&mut self, number: u64, row: &str) -> Option<()> {
        let (table, mut context) = (self.table.as_mut()?, self.queue.context.clone());
        let text = table.puzzle(row, &mut context)?;
        let item = read_field(number, &text, &context).into_iter().next();
        self.block.end(&mut self.queue);
        let refusal = || Err(ReadError::not_a_puzzle(number, &text));
        self.queue.send(Span::Line, item.unwrap_or_else(refusal));
        Some(())
    }

    fn end_open_row(&mut self) {
        if let Some((number, lines)) = self.open_row.take()
            && self.take_table_row(number, &lines.join("\n")).is_none()
        {
            (self.queue).send(Span::Line, Err(ReadError::not_a_puzzle(number, &lines[0])));
        }
    }

    /// Takes `line` if it is constraints of Interactive Sudoku Solver, which may go on in the next.
    fn take_constraint(&mut self, number: u64, line: &str) -> bool {
        // A spreadsheet may have quoted it, and put empty fields after it.
        let line = line.trim_end_matches([',', ';']).trim_matches('"');
        if (self.constraints.as_mut()).is_some_and(|open| open.join(line, &self.queue.context)) {
            return true;
        }
        let next = Constraints::starting(number, line, self.constraints.is_some());
        if next.is_some() || self.constraints.is_some() {
            self.end_record();
        }
        self.constraints = next.filter(|_| !self.queue.context.wants_lines());
        self.constraints.is_some()
    }

    /// Sends on the outcome of `line`, unless it is only the solution of a puzzle that is lost.
    fn one_line(&mut self, number: u64, line: &str, mut item: Item) {
        if !self.block.rows.is_empty() {
            // The notes may end with those rows, so the line is read again.
            self.block.end(&mut self.queue);
            item = line::read(number, line, &self.queue.context).unwrap_or(item);
        }
        let (side, is_full) = (item.as_ref()).map_or((9, false), |it| (it.side(), it.is_full()));
        if !self.queue.is_listing() {
            self.has_solutions = !is_full && line::grids(line, side) > usize::from(item.is_ok());
        } else if is_full && self.has_solutions && line::grids(line, side) == 1 {
            item = Err(ReadError::malformed(number, "the solution has no puzzle"));
        }
        self.queue.send(Span::Line, item);
    }

    fn comment(&mut self, number: u64, text: &str) {
        self.block.gap(&mut self.queue);
        if let Some(title) = text.strip_prefix("title: ") {
            self.set_title(number, title);
        } else if notes::opens(text) {
            notes::take(text, self.open_notes(number));
        }
    }

    /// A line of words: a title, a header, a remark, or a record that has gone wrong.
    fn words(&mut self, number: u64, original: &str, line: &str) {
        self.block.end(&mut self.queue);
        if notes::opens(line) {
            return drop(notes::take(line, self.open_notes(number)));
        } else if let Some(item) = line::among_words(number, line, &self.queue.context) {
            return self.queue.send(Span::Line, item);
        }
        let text = original.trim_matches(|c: char| c.is_whitespace() || "\u{feff},;\"".contains(c));
        // A remark is markup, or a name with its value such as `Difficulty: easy`.
        let is_markup = text.starts_with(['<', '[']) && text.ends_with(['>', ']']);
        let label = (text.split_once(": ")).or(text.strip_suffix(':').zip(Some("")));
        let is_remark = is_markup || label.is_some() || text.starts_with("sep=");
        // Words are out of place in a table, and in a list that began without any.
        let is_bare_list = self.queue.latest.is_some_and(|span| span != Span::Grid)
            && (self.opening.is_none() || self.table.iter().any(|table| table.has_rows));
        let is_title = words::is_title(line);
        if is_title && self.queue.latest.is_none() && self.opening.is_none() {
            let cause = format!("found no puzzle in or after {}", excerpt(text));
            self.opening = Some(ReadError::malformed(number, cause));
        }
        if let Some(table) = Table::under(line).filter(|_| is_title || !self.queue.is_listing()) {
            (self.table, self.queue.title) = (Some(table), None);
        } else if !is_title || is_bare_list && !is_remark || self.queue.context.wants_lines() {
            (self.queue).send(Span::Line, Err(ReadError::not_a_puzzle(number, line)));
        } else if keys::is_about_rules(text) {
            self.open_notes(number).field("rules", text);
        } else {
            let switch = switched_on(text);
            if !is_remark && switch.is_none() && self.table.is_none() {
                self.set_title(number, text);
            }
            // A title is free text, unless it only names a kind of puzzle, as `Sudoku X` does, or names cells.
            let is_free = !keys::has_only_labels(text) && !keys::names_cells(text);
            let line = (if is_free { "title" } else { "heading" }, text);
            let may_state_rules = |key| matches!(key, Key::Description | Key::Prose | Key::Kind);
            let label = label.filter(|(name, _)| may_state_rules(Key::of(name)));
            let (name, value) = switch.zip(Some("true")).or(label).unwrap_or(line);
            self.queue.context.caveats.field(name, value);
            // If no puzzle follows, it may be about the one above.
            if self.queue.context.has_notes() && !self.queue.context.describes_puzzle() {
                self.queue.unused_notes.get_or_insert(number);
            }
        }
    }

    fn set_title(&mut self, number: u64, title: &str) {
        self.end_record();
        let stem = title.replace(char::is_numeric, "");
        let is_next = stem != title && stem == self.series.0;
        self.is_in_series |= is_next;
        self.end_title();
        (self.series, self.is_in_series) = ((stem, number), is_next);
        self.queue.title = Some(title.into());
        self.block.is_set_apart = true;
    }

    /// Refuses the latest title if it is one of a series and no record has used it.
    fn end_title(&mut self) {
        if let Some(title) = self.queue.title.take().filter(|_| self.is_in_series) {
            let cause = format!("no puzzle follows {}", excerpt(&title));
            (self.queue.ready).push_back(Err(ReadError::malformed(self.series.1, cause)));
        }
    }

    /// The context, ready for the notes on line `number`.
    fn open_notes(&mut self, number: u64) -> &mut Context {
        self.end_record();
        let is_after_list = self.queue.latest.is_some_and(|span| span != Span::Grid);
        if self.queue.unused_notes.replace(number).is_none() && is_after_list {
            self.queue.context.drop_notes();
        }
        // The notes end with their grids, so those must be seen to end.
        self.block.is_set_apart = true;
        &mut self.queue.context
    }

    /// Ends whatever record is in hand.
    fn end_record(&mut self) {
        self.end_open_row();
        if let Some(constraints) = self.constraints.take() {
            (self.queue).send(Span::Line, constraints.finish(&self.queue.context));
        }
        self.block.end(&mut self.queue);
    }
}

/// The name of a rule that a line of YAML or TOML turns on, as `antiknight: true` and `cages:` do.
fn switched_on(line: &str) -> Option<&str> {
    let (name, value) = line.split_once([':', '='])?;
    let (name, value) = (name.trim(), value.trim());
    let is_key = !name.contains(' ') && matches!(Key::of(name), Key::Rule(_));
    (is_key && (value.is_empty() || keys::is_among("true yes on 1", value))).then_some(name)
}
