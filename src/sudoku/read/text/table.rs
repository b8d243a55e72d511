//! A table with a puzzle in each row, under a header that says in which column.

use alloc::string::String;
use alloc::vec::Vec;
use std::io::{Cursor, SeekFrom};

use csv::{Position, ReaderBuilder, StringRecord};

use super::{line, notes, read_field};
use crate::sudoku::read::guess::{self, Row};
use crate::sudoku::read::keys::{Key, is_among, puzzle_rank};
use crate::sudoku::read::token::{is_lost, is_plain};
use crate::sudoku::read::{Context, Found, Item, MOST_LINES, ReadError, notation};

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
/// Only so much of a column's name counts, as it costs work in every row.
const LONGEST_NAME: usize = 64;

/// It is given a row at a time, so that a quote left open does not swallow the rows after it.
type Csv = csv::Reader<Cursor<Vec<u8>>>;

pub(super) struct Table {
    csv: Csv,
    delimiter: u8,
    names: Vec<String>,
    /// The column of the puzzles, if its name tells.
    puzzle: Option<usize>,
    /// The last column whose name says that it bears on the rules.
    last_note: Option<usize>,
    /// The lines of a row in which a quote is still open, and the number of the first.
    open_row: Option<(u64, Vec<String>)>,
    /// A row has come. Until then the header may be a title, such as `Sudoku, easy`.
    pub has_rows: bool,
}

impl Table {
    /// The table under `header`, if that has several names and one of them means a puzzle or its rules.
    pub fn under(header: &str) -> Option<Self> {
        let count = |&c: &char| header.matches(c).count();
        let delimiter = DELIMITERS.into_iter().max_by_key(count)?;
        let is_known = |name: &str| puzzle_rank(name).is_some() || is_among("type variant", name);
        // Most lines are spared the cost of a CSV reader.
        (header.split(delimiter)).find(|name| is_known(name.trim_matches([' ', '"'])))?;
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true);
        builder.delimiter(delimiter as u8);
        let mut csv = builder.from_reader(Cursor::default());
        let names = fields(&mut csv, header);
        let name = |field| String::from_iter(unquoted(field).chars().take(LONGEST_NAME));
        let names = Vec::from_iter(names.iter().map(name));
        let puzzles = (0..names.len()).filter_map(|at| Some((puzzle_rank(&names[at])?, at)));
        let is_note = |name: &String| is_among("symbols", name) || Key::of(name).is_rule();
        let is_header = names.iter().filter(|name| !name.is_empty()).count() >= 2;
        is_header.then(|| Self {
            csv,
            delimiter: delimiter as u8,
            puzzle: puzzles.min().map(|(_, at)| at),
            last_note: names.iter().rposition(is_note),
            names: names.clone(),
            open_row: None,
            has_rows: false,
        })
    }

    /// Whether no field but the puzzle's bears on a row.
    pub fn is_plain(&self) -> bool {
        self.has_rows && self.puzzle.is_some() && self.last_note.is_none()
    }

    pub fn is_in_quotes(&self) -> bool {
        self.open_row.is_some()
    }

    /// Whether the puzzle's field is the one that goes on after `start`, which has no quotes.
    pub fn is_puzzle_after(&self, start: &[u8]) -> bool {
        Some(memchr::memchr_iter(self.delimiter, start).count()) == self.puzzle
    }

    /// Adds the outcomes of the rows that end at `line`. False if that is no part of the table.
    pub fn line(&mut self, number: u64, line: &str, context: &Context, to: &mut Vec<Item>) -> bool {
        let turns_quote = memchr::memchr_iter(b'"', line.as_bytes()).count() % 2 == 1;
        // A whole row is no part of a field: the row before it was cut inside its quotes.
        if let Some((_, lines)) = &mut self.open_row
            && (lines.len() < MOST_LINES && (turns_quote || !line::has_puzzle(line)))
        {
            lines.push(line.into());
            to.extend(turns_quote.then(|| self.close_row(context)).flatten());
            return true;
        }
        to.extend(self.close_row(context));
        // A lone quote may also be a sign for inches.
        let opens_quote = || line.split(DELIMITERS).any(|field| field.starts_with('"'));
        if turns_quote && opens_quote() && guess::comment(line).is_none() {
            self.open_row = Some((number, [line.into()].into()));
            return true;
        }
        let item = self.row(number, line, context);
        item.map(|item| to.push(item)).is_some()
    }

    /// The outcome of the row in which a quote is open, if there is one.
    pub fn close_row(&mut self, context: &Context) -> Option<Item> {
        let (number, lines) = self.open_row.take()?;
        let item = self.row(number, &lines.join("\n"), context);
        item.or_else(|| Some(Err(ReadError::not_a_puzzle(number, &lines[0]))))
    }

    /// The one outcome of `text`, unless that is no row of this table.
    fn row(&mut self, number: u64, text: &str, context: &Context) -> Option<Item> {
        let mut fields = fields(&mut self.csv, text);
        if fields.iter().skip(self.names.len()).all(str::is_empty) {
            fields.truncate(self.names.len());
        }
        self.is_row(number, text, &fields).then_some(())?;
        self.has_rows = true;
        // With a field too many, none can be told; with too few, only the last are lost.
        let is_told = fields.len() <= self.names.len();
        let field = |column| fields.get(column).filter(|_| is_told);
        let mut context = context.clone();
        let named = self.names.iter().zip(&fields).enumerate();
        for (_, (name, value)) in named.filter(|&(column, _)| Some(column) != self.puzzle) {
            context.field(name, unquoted(value));
        }
        if let Some(column) = self.last_note.filter(|&column| field(column).is_none()) {
            context.lose(&self.names[column]);
        }
        if (fields.len() != self.names.len() || self.puzzle.is_none())
            && let Some(item) = line::read(number, text, &context)
            && (self.puzzle.is_none() || !item.as_ref().is_ok_and(Found::is_full))
        {
            return Some(item);
        }
        notes::take(text, &mut context);
        let puzzle = self.puzzle.and_then(field);
        let found = puzzle.and_then(|field| read_field(number, field, &context).into_iter().next());
        Some(found.unwrap_or_else(|| Err(ReadError::not_a_puzzle(number, puzzle.unwrap_or(text)))))
    }

    fn is_row(&self, number: u64, text: &str, fields: &StringRecord) -> bool {
        let field = self.puzzle.map_or(Some(text), |column| fields.get(column));
        let field = unquoted(field.unwrap_or_default());
        let fits = fields.len() == self.names.len();
        let is_cells = field.chars().all(is_plain) || is_lost(field);
        if guess::comment(text).is_some() {
            // A name may begin with `#` too.
            fits && self.puzzle != Some(0) && (is_cells || line::has_puzzle(field))
        } else if fits && is_cells && field.len() > 25 || line::has_puzzle(text) {
            fields.len() > 1 || self.has_rows
        } else if !fits || !text.contains(|c: char| c.is_alphanumeric() || c == '.') {
            false
        } else if self.has_rows {
            Self::under(text).is_none_or(|next| next.delimiter != self.delimiter)
        } else {
            let is_in_grid = Row::parse(number, text).is_some_and(|row| row.could_be_row(None));
            let is_notation = notation::read(number, field, &mut Context::default()).is_some();
            is_cells && !is_in_grid || is_notation || guess::is_meant_as_cells(field)
        }
    }
}

/// `field` without the quotes that `csv` leaves if a space comes before them.
fn unquoted(field: &str) -> &str {
    field.trim().trim_matches('"').trim()
}

fn fields(csv: &mut Csv, row: &str) -> StringRecord {
    *csv.get_mut() = Cursor::new(row.into());
    let mut fields = StringRecord::with_capacity(row.len(), 8);
    let read = (csv.seek_raw(SeekFrom::Start(0), Position::new()))
        .and_then(|()| csv.read_record(&mut fields));
    read.expect("text in memory, cut at ASCII delimiters");
    fields
}
