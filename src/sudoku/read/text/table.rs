//! A table with a puzzle in each row, under a header that says in which column.

use alloc::string::String;
use alloc::vec::Vec;
use core::cell::LazyCell;
use std::io::{Cursor, SeekFrom};

use csv::{Position, ReaderBuilder, StringRecord};

use super::{line, notes, read_field};
use crate::sudoku::read::common::keys::{self, Key, STARTS, is_among, puzzle_rank};
use crate::sudoku::read::common::{Context, Found, Item, excerpt, token, words};
use crate::sudoku::read::grid::Row;
use crate::sudoku::read::notation;

pub const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
/// Only so much of a column's name counts, as it costs work in every row.
const LONGEST_NAME: usize = 64;

/// It is given a row at a time, so that a quote left open does not swallow the rows after it.
type Csv = csv::Reader<Cursor<Vec<u8>>>;

pub struct Table {
    csv: Csv,
    delimiter: u8,
    names: Vec<String>,
    /// The column of the puzzles, if its name tells.
    puzzle: Option<usize>,
    /// The last column whose name says that it bears on the rules.
    last_note: Option<usize>,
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
        (header.split(delimiter)).find(|name| is_known(unquoted(name)))?;
        let mut builder = ReaderBuilder::new();
        let builder = builder.has_headers(false).flexible(true);
        let mut csv = (builder.delimiter(delimiter as u8)).from_reader(Cursor::default());
        let name = |field| String::from_iter(unquoted(field).chars().take(LONGEST_NAME));
        let names = fields(&mut csv, header);
        let names = Vec::from_iter(names.iter().map(name));
        let puzzles = (0..names.len()).filter_map(|at| Some((puzzle_rank(&names[at])?, at)));
        // Under `puzzle` and `puzzle_2`, neither is the puzzle of the row.
        let ranks = Vec::from_iter(names.iter().map(|name| keys::unnumbered_rank(name)));
        let is_alone = |&(rank, _): &_| ranks.iter().filter(|&&it| it == Some(rank)).count() <= 1;
        let is_rule = |key| matches!(key, Key::Rule(_) | Key::Prose | Key::Kind | Key::Boxes);
        let is_own = |name: &str| is_among("symbols", name) || is_among(keys::MARKS, name);
        let is_note = |name: &String| is_own(name) || is_rule(Key::of(name));
        (names.iter().filter(|name| !name.is_empty()).count() >= 2).then(|| Self {
            csv,
            delimiter: delimiter as u8,
            puzzle: puzzles.min().filter(is_alone).map(|(_, at)| at),
            last_note: names.iter().rposition(is_note),
            names: names.clone(),
            has_rows: false,
        })
    }

    /// Whether no field but the puzzle's bears on a row.
    pub fn is_plain(&self) -> bool {
        self.has_rows && self.puzzle.is_some() && self.last_note.is_none()
    }

    /// Whether the puzzle's field is the one that goes on after `start`, which has no quotes.
    pub fn is_puzzle_after(&self, start: &[u8]) -> bool {
        Some(memchr::memchr_iter(self.delimiter, start).count()) == self.puzzle
    }

    /// The text of the puzzle in `row`, unless that is no row of this table. The other fields go
    /// to `context`.
    pub fn puzzle(&mut self, row: &str, context: &mut Context) -> Option<String> {
        let mut fields = fields(&mut self.csv, row);
        if fields.iter().skip(self.names.len()).all(str::is_empty) {
            fields.truncate(self.names.len());
        }
        self.is_row(row, &fields).then_some(())?;
        self.has_rows = true;
        let puzzle = self.start_of_game(&fields, context).or(self.puzzle);
        let named = self.names.iter().zip(&fields).enumerate();
        for (_, (name, value)) in named.filter(|&(column, _)| Some(column) != puzzle) {
            context.field(name, unquoted(value));
        }
        // With a field too many, none can be told; with too few, only the last are lost.
        let is_told = fields.len() <= self.names.len();
        let field = |column| fields.get(column).filter(|_| is_told);
        if let Some(column) = self.last_note.filter(|&column| field(column).is_none()) {
            let name = excerpt(&self.names[column]);
            (context.caveats).refuse(format_args!("its {name} has no value"));
        }
        // Where the fields do not fit the header, a puzzle with blanks is still known by its look.
        let is_open = |item: Item| !item.is_ok_and(|found| found.is_full());
        let shows_puzzle = || line::read(0, row, context).is_some_and(is_open);
        if self.puzzle.is_none() || fields.len() != self.names.len() && shows_puzzle() {
            return Some(row.into());
        }
        notes::take(row, context);
        Some(puzzle.and_then(field).unwrap_or_default().into())
    }

    /// The column that has the givens, if the one named for the puzzle has their solution or a game in play.
    fn start_of_game(&self, fields: &StringRecord, context: &Context) -> Option<usize> {
        let read = |at| read_field(0, fields.get(at)?, context).pop()?.ok();
        let named = self.puzzle?;
        let game = LazyCell::new(|| read(named));
        let start = |(at, (name, field)): (usize, (&String, &str))| {
            let may_be_grid = at != named && field.len() >= 16 && Key::of(name) == Key::Unknown;
            let start = may_be_grid
                .then(|| read(at))?
                .filter(Found::is_partly_filled)?;
            let game = game.as_ref().filter(|game| game.extends(&start))?;
            let is_named_start = keys::has_word(STARTS, name);
            (is_named_start || game.is_full()).then_some((!is_named_start, at))
        };
        let starts = self.names.iter().zip(fields).enumerate().filter_map(start);
        starts.min().map(|(_, at)| at)
    }

    fn is_row(&self, text: &str, fields: &StringRecord) -> bool {
        let field = self.puzzle.map_or(Some(text), |column| fields.get(column));
        let field = unquoted(field.unwrap_or_default());
        let fits = fields.len() == self.names.len();
        let is_cells = field.chars().all(token::is_plain) || words::is_lost(field);
        if words::comment(text).is_some() {
            // A name may begin with `#` too.
            fits && self.puzzle != Some(0) && (is_cells || line::has_puzzle(field))
        } else if fits && is_cells && field.len() > 25 || line::has_puzzle(text) {
            fields.len() > 1 || self.has_rows
        } else if !fits || !text.contains(|c: char| c.is_alphanumeric() || c == '.') {
            false
        } else if self.has_rows {
            // A damaged row may have a word such as `puzzle` in it too, but a new header has no numbers or cells.
            let is_name =
                |name: &String| !name.starts_with(|c: char| c.is_ascii_digit() || c == '.');
            let is_header = |next: Self| {
                next.delimiter == self.delimiter
                    && (next.names == self.names || next.names.iter().all(is_name))
            };
            !Self::under(text).is_some_and(is_header)
        } else {
            let is_in_grid = Row::parse(0, text).is_some_and(|row| row.could_be_row(None));
            let is_notation = notation::read(0, field, &mut Context::default()).is_some();
            is_cells && !is_in_grid || is_notation || words::is_meant_as_cells(field)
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
