//! A matrix of 0 and 1 as plain text or CSV, with a row for each option.
//!
//! One pass over the table finds out whether its first row and first column hold names. A second
//! makes the problem.

use alloc::string::String;
use alloc::vec::Vec;
use std::io::{self, Read};

use bitvec::vec::BitVec;

use super::document::{Collector, MAX_ITEMS, MAX_LINE};
use super::error::{Checked, DlxError, DlxErrorKind, need, quote, within};
use super::words::{bit, is_bits};
use crate::cover::BuildError;

/// The most cells in a row: one for each item, a label, and an empty one after a last delimiter.
const MAX_CELLS: usize = MAX_ITEMS + 2;

/// Reads the table in `text`, whose first rows are `head`.
pub(super) fn read(text: &str, head: &[String]) -> Result<Collector, DlxError> {
    // Names can hold any delimiter, but a row ends in entries.
    let mut bytes = head.iter().flat_map(|row| row.bytes());
    let delimiter = bytes.rfind(|byte| b",;\t".contains(byte));
    let mut survey = Survey::default();
    for_each_row(text, delimiter, |line, cells| survey.add(line, cells))?;
    let mut sets = Collector::default();
    let layout = survey.layout(delimiter.is_some(), &mut sets);
    let (labels, columns) = layout.map_err(|kind| kind.at(survey.top_line))?;
    let has_heading = !sets.builder.items.is_empty() || survey.begins_with_size();
    for_each_row(text, delimiter, |line, cells| {
        let cells = side_by_side(cells);
        let entries = columns.iter().map(|&at| cells[at]);
        match columns.last().or(labels.as_ref()) {
            _ if line == survey.top_line && has_heading => Ok(()),
            Some(&last) if last >= cells.len() => Err(DlxErrorKind::MatrixRow(last + 1)),
            _ => sets.row(line, labels.map(|at| cells[at]), &Vec::from_iter(entries)),
        }
    })?;
    Ok(sets)
}

/// The rest of a text, and how many bytes have been read for the current row.
struct Rows<'a>(&'a [u8], usize);

impl Read for Rows<'_> {
    /// Fails once the row is too long, as when a quotation mark is never closed, or might not fit in
    /// memory. A record takes a word for each cell, and aborts if it cannot double.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(rest, taken) = self;
        if *taken > 2 * MAX_LINE || need(18 * *taken).is_err() {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        rest.read(buffer).inspect(|length| *taken += length)
    }
}

/// Calls `visit` with the line and the cells of each row that is not empty. A row with no
/// `delimiter` has spaces between its cells.
fn for_each_row(
    text: &str,
    delimiter: Option<u8>,
    mut visit: impl FnMut(u64, Vec<&str>) -> Checked,
) -> Result<(), DlxError> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true);
    builder.delimiter(delimiter.unwrap_or(b','));
    let mut reader = builder.from_reader(Rows(text.as_bytes(), 0));
    let mut record = csv::StringRecord::new();
    while let outcome @ (Ok(true) | Err(_)) = reader.read_record(&mut record) {
        let taken = core::mem::take(&mut reader.get_mut().1);
        let line = reader.position().line().saturating_sub(1).max(1);
        let too_long = within(taken, MAX_LINE, "bytes in a row").err();
        outcome.map_err(|_| too_long.unwrap_or(BuildError::Memory.into()).at(line))?;
        let words = if record.len() == 1 { &record[0] } else { "" }.split_whitespace();
        let all = words.chain(record.iter().filter(|_| record.len() > 1));
        // A quoted cell that follows a space keeps its quotation marks in CSV.
        let unquoted = all.map(|cell| cell.trim().trim_matches('"'));
        let cells = Vec::from_iter(unquoted.take(MAX_CELLS + 1));
        if let Some(first) = cells.iter().find(|cell| !cell.is_empty()) {
            let digits = if is_bits(first) { first.len() } else { 0 };
            let width = cells.len().max(digits);
            within(record.as_slice().len(), MAX_LINE, "bytes in a row")
                .and(within(width.saturating_sub(2), MAX_ITEMS, "items"))
                .and_then(|()| need(256 * width))
                .and_then(|()| visit(line, cells))
                .map_err(|kind| kind.at(line))?;
        }
    }
    Ok(())
}

/// The `cells` of a row, in which a lone word such as `0110` is a cell for each digit.
fn side_by_side(cells: Vec<&str>) -> Vec<&str> {
    match cells[..] {
        [word] if is_bits(word) => word.matches(|_| true).collect(),
        _ => cells,
    }
}

/// A summary of the cells in the first row or column, which may be names.
#[derive(Default)]
struct Edge {
    entries: usize,
    others: usize,
    has_words: bool,
    last_number: Option<f64>,
    is_unsorted: bool,
}

impl Edge {
    fn add(&mut self, cell: &str) {
        self.entries += usize::from(bit(cell).is_some());
        self.others += usize::from(bit(cell).is_none());
        let number = cell.parse().ok().filter(|number: &f64| number.is_finite());
        self.has_words |= number.is_none();
        self.is_unsorted |= number <= self.last_number;
        self.last_number = number;
    }

    /// Whether they are names, rather than costs or entries with a mistake. Numbers must ascend.
    fn are_names(&self) -> bool {
        match self.has_words {
            true => self.entries == 0 || self.entries <= 2 && self.others > 1,
            false => self.others > 0 && !self.is_unsorted,
        }
    }
}

/// The first row of a table, and a summary of the others.
#[derive(Default)]
struct Survey {
    top: Vec<String>,
    top_line: u64,
    rows: usize,
    /// The columns in which some cell is not empty.
    filled: BitVec,
    /// What is in the first of those.
    left: Edge,
    has_zeros: bool,
}

/// The column that names the options, and the column of each item.
type Layout = (Option<usize>, Vec<usize>);

impl Survey {
    fn add(&mut self, line: u64, cells: Vec<&str>) -> Checked {
        if self.top.is_empty() {
            (self.top, self.top_line) = (cells.into_iter().map(String::from).collect(), line);
            return Ok(());
        }
        let cells = side_by_side(cells);
        self.rows += 1;
        (self.filled).resize(cells.len().max(self.filled.len()), false);
        let first = cells.iter().position(|cell| !cell.is_empty()).unwrap_or(0);
        if self.filled[..=first].not_any() {
            self.left = Edge::default();
        }
        if self.filled[..first].not_any() {
            self.left.add(cells[first]);
        }
        for (column, cell) in cells.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            self.filled.set(column, true);
            match bit(cell) {
                None if column > first => return Err(DlxErrorKind::MatrixEntry(quote(cell))),
                entry => self.has_zeros |= entry == Some(false),
            }
        }
        Ok(())
    }

    /// Whether the first row gives the number of columns, or of rows and columns.
    fn begins_with_size(&self) -> bool {
        let size: Option<Vec<usize>> = self.top.iter().map(|cell| cell.parse().ok()).collect();
        match (size.as_deref(), self.filled.len()) {
            (Some(&[columns]), width @ 2..) => columns == width && self.top[0].len() != width,
            (Some(size), width @ 2..) => size == [self.rows, width],
            _ => false,
        }
    }

    /// Where the options' names and the entries are. Adds the items to `sets`, if it names them.
    fn layout(&self, is_delimited: bool, sets: &mut Collector) -> Checked<Layout> {
        let (is_size, left) = (self.begins_with_size(), &self.left);
        let cells = self.top.iter().filter(|_| !is_size);
        let mut cells = side_by_side(cells.map(String::as_str).collect());
        let mut top = Edge::default();
        (cells.iter().filter(|cell| !cell.is_empty())).for_each(|cell| top.add(cell));
        // R and pandas print nothing above the labels, not even an empty cell.
        if top.are_names() && left.others > 0 && cells.len() + 1 == self.filled.len() {
            cells.insert(0, "");
        }
        let width = cells.len().max(self.filled.len());
        cells.resize(width, "");
        let is_filled = |at: usize| at < self.filled.len() && self.filled[at];
        let is_used = |&at: &usize| !cells[at].is_empty() || is_filled(at);
        let mut columns = Vec::from_iter((0..width).filter(is_used));
        let first = *columns.first().ok_or(DlxErrorKind::NoOptions)?;

        // An empty corner shows names above and beside it, unless all could be entries.
        let is_full = is_filled(first) && left.entries + left.others == self.rows;
        let counts_from_0 = self.has_zeros && !top.is_unsorted && top.entries == 2;
        let has_corner = (is_full && !is_size && cells[first].is_empty())
            && columns[1..].iter().all(|&at| !cells[at].is_empty())
            && (top.others + left.others > 0 || counts_from_0);
        let labels = (has_corner || is_full && left.are_names()).then(|| columns.remove(0));
        let heading = Vec::from_iter(columns.iter().map(|&at| cells[at]));
        let name = heading.iter().find(|cell| bit(cell).is_none());
        if let Some(name) = name.filter(|_| !has_corner && !top.are_names()) {
            return Err(DlxErrorKind::MatrixEntry(quote(name)));
        } else if name.is_some() && heading.contains(&"") {
            return Err(DlxErrorKind::Ambiguous("a heading with a gap"));
        } else if name.is_some() || has_corner {
            (heading.iter()).try_for_each(|name| sets.item(name, Some(1..=1)))?;
        } else if labels.is_some() && !(is_delimited && left.has_words) {
            // With no heading, numbers or words between spaces are too like other texts.
            return Err(DlxErrorKind::Ambiguous("labels, or bad entries"));
        } else if !self.has_zeros {
            // Its zeros are empty cells, so an empty column is an item, unless it is at the edge.
            if labels.is_none() && first > 0 || !is_used(&(width - 1)) {
                let readings = "an empty margin, or an item that is in no row: name the columns";
                return Err(DlxErrorKind::Ambiguous(readings));
            }
            columns = (first + usize::from(labels.is_some())..width).collect();
        }
        Ok((labels, columns))
    }
}
