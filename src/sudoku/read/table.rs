//! A table with a puzzle in each row, under a header that says in which column.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use csv_core::ReaderBuilder;

use super::draft::Context;
use super::guess::{self, Row};
use super::notes::{is_note, puzzle_rank};
use super::text::Text;
use super::token::{is_lost, is_plain};
use super::{Item, ReadError, line};

pub(super) struct Table {
    csv: Box<csv_core::Reader>,
    delimiter: u8,
    columns: usize,
    puzzle: usize,
    /// The columns that may give a puzzle its rules, and their names.
    notes: Vec<(usize, String)>,
    /// A row has come. Until then the header may be a title, such as `Sudoku, easy`.
    pub has_rows: bool,
}

impl Table {
    /// The table under `header`, if that has several names and one of them means a puzzle.
    pub fn under(header: &str) -> Option<Self> {
        let delimiter = [',', ';', '\t', '|']
            .into_iter()
            .max_by_key(|&c| header.matches(c).count())?;
        header
            .split(delimiter)
            .find_map(|name| puzzle_rank(name.trim_matches([' ', '"'])))?;
        let mut csv = Box::new(ReaderBuilder::new().delimiter(delimiter as u8).build());
        let names = fields(&mut csv, header);
        let ranks = names
            .iter()
            .enumerate()
            .filter_map(|(column, name)| Some((puzzle_rank(name)?, column)));
        let (_, puzzle) = ranks.min()?;
        (names.iter().filter(|name| !name.trim().is_empty()).count() >= 2).then(|| Self {
            csv,
            delimiter: delimiter as u8,
            columns: names.len(),
            puzzle,
            notes: names
                .into_iter()
                .enumerate()
                .filter(|(_, name)| is_note(name))
                .collect(),
            has_rows: false,
        })
    }

    /// Whether no field but the puzzle's bears on a row.
    pub fn is_plain(&self) -> bool {
        self.has_rows && self.notes.is_empty()
    }

    /// Whether the puzzle's field is the one that goes on after `start`, which has no quotes.
    pub fn is_puzzle_after(&self, start: &[u8]) -> bool {
        memchr::memchr_iter(self.delimiter, start).count() == self.puzzle
    }

    /// The one outcome of `text`, unless that is no row of this table.
    pub fn row(&mut self, number: u64, text: &str, context: Context) -> Option<Item> {
        let mut fields = fields(&mut self.csv, text);
        while fields.len() > self.columns && fields.pop_if(|last| last.is_empty()).is_some() {}
        let field = fields.get(self.puzzle).map(String::as_str);
        if !self.is_row(number, text, &fields) {
            return None;
        }
        self.has_rows = true;
        let mut notes = context.notes.clone();
        for (column, name) in &self.notes {
            // With a field too few or too many, the rule cannot be told.
            let value = fields.get(*column).filter(|_| fields.len() <= self.columns);
            notes.field(name, value.map_or("missing", String::as_str));
        }
        let rest = notes.take_from(text);
        let context = Context {
            notes: &notes,
            ..context
        };
        if fields.len() != self.columns {
            match line::read(number, rest.as_deref().unwrap_or(text), context) {
                Some(Ok(found)) if found.is_full() => {}
                Some(item) => return Some(item),
                None => {}
            }
        }
        let is_in_place = fields.len() <= self.columns;
        let found = field
            .filter(|_| is_in_place)
            .and_then(|field| Text::embedded(number, field, context).into_iter().next());
        let shown = field.filter(|_| is_in_place).unwrap_or(text);
        found.or_else(|| Some(Err(ReadError::not_a_puzzle(number, shown))))
    }

    fn is_row(&self, number: u64, text: &str, fields: &[String]) -> bool {
        let field = fields.get(self.puzzle).map(|field| field.trim());
        let is_cells = field.is_some_and(|field| field.chars().all(is_plain) || is_lost(field));
        if guess::comment(text).is_some() {
            // A name may begin with `#` too.
            return self.puzzle > 0
                && fields.len() == self.columns
                && (is_cells || field.is_some_and(line::has_puzzle));
        }
        let is_in_grid = || Row::parse(number, text).is_some_and(|row| row.could_be_row(None));
        match (fields.len() == self.columns, self.has_rows) {
            _ if line::has_puzzle(text) => fields.len() > 1 || self.has_rows,
            _ if !text.contains(|c: char| c.is_alphanumeric() || c == '.') => false,
            (true, true) => Self::under(text).is_none(),
            (true, false) => {
                is_cells && !is_in_grid() || field.is_some_and(guess::is_meant_as_cells)
            }
            (false, _) => false,
        }
    }
}

fn fields(csv: &mut csv_core::Reader, row: &str) -> Vec<String> {
    let (mut text, mut ends) = (vec![0; row.len() + 1], vec![0; row.len() + 2]);
    csv.reset();
    let (_, _, written, ended) = csv.read_record(row.as_bytes(), &mut text, &mut ends);
    // Empty input ends the last field.
    let (_, _, _, last) = csv.read_record(&[], &mut text[written..], &mut ends[ended..]);
    let starts = [0].into_iter().chain(ends.iter().copied());
    let spans = starts.zip(&ends[..ended + last]);
    spans
        .map(|(start, &end)| String::from_utf8_lossy(&text[start..end]).into())
        .collect()
}
