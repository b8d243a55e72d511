//! A problem as a matrix of 0 and 1, with a row for each option.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::is_name;

/// How a matrix begins.
pub(super) struct Opening {
    /// The names of its columns.
    pub items: Vec<String>,
    /// The first line is a row, and not the size or the names.
    pub is_row: bool,
    /// How many rows it has, if the first line says.
    pub rows: Option<usize>,
}

impl Opening {
    /// The matrix whose first line is `row`.
    pub fn with_row(row: &[bool]) -> Self {
        Self {
            items: numbered(row.len()),
            is_row: true,
            rows: None,
        }
    }
}

const DELIMITERS: [char; 2] = [',', ';'];

/// The words of `line`, between commas, semicolons or else spaces.
fn fields(line: &str) -> Vec<&str> {
    let line = line.trim_ascii_end();
    if !line.contains(DELIMITERS) {
        return line.split_ascii_whitespace().collect();
    }
    let fields = line.trim_end_matches(DELIMITERS).split(DELIMITERS);
    fields
        .map(|field| field.trim_ascii().trim_matches('"'))
        .collect()
}

/// Whether `line` is an empty row of a spreadsheet.
pub(super) fn is_empty(line: &str) -> bool {
    line.trim_ascii().trim_matches(DELIMITERS).is_empty()
}

/// The entries of `line`, if they are all 0 or 1. There need be nothing between them.
#[cfg_attr(not(optimized), inline)]
pub(super) fn row(line: &str) -> Option<Vec<bool>> {
    let entry = |word: &str| match word {
        "0" | "1" => Some(word == "1"),
        // As NumPy and spreadsheets write them.
        _ if word.contains('.') || word.contains("E+") => match word.parse() {
            Ok(0.0_f64) => Some(false),
            Ok(1.0) => Some(true),
            _ => None,
        },
        _ => None,
    };
    match fields(line)[..] {
        [word] => word.matches(|_| true).map(entry).collect(),
        ref words => words.iter().copied().map(entry).collect(),
    }
}

/// The rows in a `line` of nested lists, such as `[[1, 0], [0, 1]]`, if it has nothing else.
pub(super) fn nested_rows(line: &str) -> Option<impl Iterator<Item = &str>> {
    let is_mark = |c: char| matches!(c, '[' | ']' | ',') || c.is_ascii_whitespace();
    let rows = line.split(']').map(move |row| row.trim_matches(is_mark));
    let is_nested = line.chars().all(|c| is_mark(c) || matches!(c, '0' | '1'));
    is_nested.then(|| rows.filter(|row| !row.is_empty()))
}

/// The matrix that these two lines begin. Where they are as well items and an option, they are that.
#[cfg_attr(not(optimized), inline)]
pub(super) fn opening(first: &str, second: Option<&str>) -> Option<Opening> {
    let names: Vec<&str> = first.split_ascii_whitespace().collect();
    let words: Vec<&str> =
        second.map_or(Vec::new(), |line| line.split_ascii_whitespace().collect());
    // Of three words that are each 0 or 1, two are alike.
    let repeats = |words: &[&str]| words.len() > 2 || matches!(words, [a, b] if a == b);
    let is_option = !repeats(&words) && words.iter().all(|word| names.contains(word));
    let columns = second
        .filter(|_| !is_option)
        .and_then(row)
        .map(|row| row.len());
    let heading = fields(first);
    if let Some(row) = row(first).filter(|row| row.len() > 1)
        && (repeats(&names) || heading.len() > 2 || columns == Some(row.len()))
    {
        return Some(Opening::with_row(&row));
    }
    // Fields under a heading of one word are no option, so they are a row gone wrong.
    let is_table = !is_option && names.len() == 1 && words.len() == 1 && heading.len() > 1;
    let columns = columns.or(is_table.then_some(heading.len()))?;
    let size: Option<Vec<usize>> = heading.iter().map(|word| word.parse().ok()).collect();
    let (items, rows) = match size.as_deref() {
        Some(&[size]) if size == columns => (numbered(columns), None),
        Some(&[rows, size]) if size == columns => (numbered(columns), Some(rows)),
        _ if columns > 1
            && heading.len() == columns
            && heading.iter().all(|name| is_name(name)) =>
        {
            (heading.into_iter().map(String::from).collect(), None)
        }
        _ => return None,
    };
    Some(Opening {
        items,
        is_row: false,
        rows,
    })
}

fn numbered(columns: usize) -> Vec<String> {
    (1..=columns).map(|column| column.to_string()).collect()
}
