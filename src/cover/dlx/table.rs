//! A matrix of 0 and 1 as plain text or CSV, with a row for each option.
//!
//! One pass over the table finds out whether its first row and first column hold names. A second
//! makes the problem.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use std::io::Read;

use super::error::{quote, within};
use super::sets::{Sets, blank_comments, room_for_columns};
use super::{DlxError, DlxErrorKind, Document, MAX_ITEMS, MAX_LINE, MAX_OPTIONS, bit, is_bits};

const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// The most cells in a row: one for each item, a label, and an empty one after a last delimiter.
const MAX_CELLS: usize = MAX_ITEMS + 2;

/// Whether `line` is more like a row of a matrix, perhaps with a label or a mistake, than an option.
pub(super) fn is_like_row(line: &str) -> bool {
    let is_entry = |cell: &str| is_bits(cell) || bit(cell).is_some();
    if line.contains([',', ';']) {
        // Only a label has spaces in it. Names such as `0,0 0,1` are DLX text.
        let mut cells = line.split(DELIMITERS).skip(1).map(str::trim);
        return cells.clone().all(|cell| !cell.contains(' '))
            && line
                .split(DELIMITERS)
                .take(1)
                .chain(&mut cells)
                .any(is_entry);
    }
    let words = line.split_ascii_whitespace();
    2 * words.clone().filter(|word| is_entry(word)).count() > words.count()
}

/// Reads the table in `text`, whose `first` and `second` lines show what is between its cells.
pub(super) fn read(text: &mut Vec<u8>, first: &str, second: &str) -> Result<Document, DlxError> {
    // Names can hold any delimiter, but a row ends in entries.
    let last_delimiter = |line: &str| {
        line.trim_ascii()
            .rfind(DELIMITERS)
            .map(|at| line.trim_ascii().as_bytes()[at])
    };
    let delimiter = last_delimiter(second).or(last_delimiter(first));
    let table = Table {
        text: blank_comments(text, true)?,
        delimiter,
    };
    let survey = table.survey()?;
    let layout = survey.layout(delimiter.is_some())?;

    let mut sets = Sets::default();
    for (_, name) in &layout.columns {
        sets.item(name).map_err(|kind| kind.at(survey.first_line))?;
    }
    table.for_each_row(|line, cells| {
        if line == survey.first_line && !layout.begins_with_row {
            return Ok(());
        }
        let cells = side_by_side(cells)?;
        if cells.len() < layout.width {
            return Err(DlxErrorKind::MatrixRow(layout.width));
        }
        let entries = layout
            .columns
            .iter()
            .map(|(nth, name)| (name.as_str(), cells[*nth]));
        sets.row(line, layout.labels.map(|nth| cells[nth]), entries)
    })?;
    sets.finish().map_err(|kind| kind.at(survey.first_line))
}

struct Table<'t> {
    text: &'t str,
    /// With none, there are spaces between the cells.
    delimiter: Option<u8>,
}

impl Table<'_> {
    /// Calls `visit` with the line and the cells of each row that is not empty.
    fn for_each_row(
        &self,
        mut visit: impl FnMut(u64, Vec<&str>) -> Result<(), DlxErrorKind>,
    ) -> Result<(), DlxError> {
        let delimiter = self.delimiter.unwrap_or(b',');
        for (number, line) in (1..)
            .zip(self.text.lines())
            .filter(|(_, line)| line.len() > MAX_ITEMS)
        {
            check_width(line.bytes().filter(|&byte| byte == delimiter).count())
                .map_err(|kind| kind.at(number))?;
        }
        let mut builder = csv::ReaderBuilder::new();
        builder
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter);
        let mut reader = builder.from_reader(self.text.as_bytes().take(0));
        let mut record = csv::StringRecord::new();
        loop {
            // A quotation mark that is never closed must not make one record of the whole text.
            reader.get_mut().set_limit(2 * MAX_LINE as u64);
            let has_record = reader.read_record(&mut record);
            let line = reader.position().line().saturating_sub(1);
            if has_record.is_err() || reader.get_ref().limit() == 0 {
                return Err(DlxErrorKind::TooLarge {
                    most: MAX_LINE,
                    what: "bytes in a row",
                }
                .at(line));
            } else if record.is_empty() {
                return Ok(());
            }
            let cells: Vec<_> = match record.len() {
                1 => record[0]
                    .split_whitespace()
                    .take(MAX_CELLS + 1)
                    .map(unquote)
                    .collect(),
                _ => record.iter().take(MAX_CELLS + 1).map(unquote).collect(),
            };
            check_width(cells.len()).map_err(|kind| kind.at(line))?;
            if cells.iter().any(|cell| !cell.is_empty()) {
                visit(line, cells).map_err(|kind| kind.at(line))?;
            }
        }
    }

    fn survey(&self) -> Result<Survey, DlxError> {
        let mut survey = Survey::default();
        self.for_each_row(|line, cells| {
            if survey.rows == 0 {
                room_for_columns(cells.len().max(cells[0].len().min(MAX_ITEMS)))?;
            }
            if survey.first.is_empty() {
                survey.first = cells.into_iter().map(String::from).collect();
                survey.first_line = line;
                return Ok(());
            }
            let cells = side_by_side(cells)?;
            survey.rows += 1;
            within(survey.rows, MAX_OPTIONS, "options")?;
            survey
                .is_filled
                .resize(cells.len().max(survey.is_filled.len()), false);
            let filled = cells
                .iter()
                .enumerate()
                .filter(|(_, cell)| !cell.is_empty());
            for (nth, (column, cell)) in filled.enumerate() {
                survey.is_filled[column] = true;
                match bit(cell) {
                    None if nth > 0 => return Err(DlxErrorKind::MatrixEntry(quote(cell))),
                    entry => survey.has_zeros |= entry == Some(false),
                }
                if nth == 0 && survey.left.is_none_or(|left| column < left) {
                    (survey.left, survey.left_cells) = (Some(column), Cells::default());
                }
                if survey.left == Some(column) {
                    survey.left_cells.add(cell);
                }
            }
            Ok(())
        })?;
        Ok(survey)
    }
}

/// A quoted cell that follows a space keeps its quotation marks in CSV.
fn unquote(cell: &str) -> &str {
    let cell = cell.trim();
    let inner = cell
        .strip_prefix('"')
        .and_then(|cell| cell.strip_suffix('"'));
    inner.unwrap_or(cell)
}

fn check_width(cells: usize) -> Result<(), DlxErrorKind> {
    within(
        cells.saturating_sub(MAX_CELLS - MAX_ITEMS),
        MAX_ITEMS,
        "items",
    )
}

/// The `cells` of a row, in which a lone word such as `0110` is a cell for each digit.
fn side_by_side(cells: Vec<&str>) -> Result<Vec<&str>, DlxErrorKind> {
    match cells[..] {
        [word] if is_bits(word) => {
            check_width(word.len()).map(|()| word.matches(|_| true).collect())
        }
        _ => Ok(cells),
    }
}

/// What kinds of cell are in a row or column.
#[derive(Default)]
struct Cells {
    entries: usize,
    others: usize,
    has_words: bool,
    first_number: Option<f64>,
    last_number: Option<f64>,
    is_unsorted: bool,
}

impl Cells {
    fn add(&mut self, cell: &str) {
        match bit(cell) {
            Some(_) => self.entries += 1,
            None => self.others += 1,
        }
        let number = cell.parse().ok().filter(|number: &f64| number.is_finite());
        self.has_words |= number.is_none();
        self.is_unsorted |= number <= self.last_number;
        self.first_number = self.first_number.or(number);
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
    first: Vec<String>,
    first_line: u64,
    rows: usize,
    /// For each column, whether any of its cells is not empty.
    is_filled: Vec<bool>,
    /// The first such column, and what is in it.
    left: Option<usize>,
    left_cells: Cells,
    has_zeros: bool,
}

struct Layout {
    /// The first row is an option, and not the size or the names of the columns.
    begins_with_row: bool,
    /// The column that names the options.
    labels: Option<usize>,
    /// The column and the name of each item.
    columns: Vec<(usize, String)>,
    /// How many cells each row must have.
    width: usize,
}

impl Survey {
    fn layout(&self, is_delimited: bool) -> Result<Layout, DlxError> {
        let error = |kind: DlxErrorKind| kind.at(self.first_line);
        let mut first: Vec<&str> = self.first.iter().map(String::as_str).collect();
        let width = self.is_filled.len();
        let size: Option<Vec<usize>> = first.iter().map(|cell| cell.parse().ok()).collect();
        let is_size = width > 1
            && match size.as_deref() {
                // These are a row of digits side by side, and the names of two columns.
                Some([_]) if first[0].len() == width => false,
                Some([1, 2]) if self.rows > 1 => false,
                Some(&[rows, columns]) if columns == width && rows != self.rows => {
                    return Err(error(DlxErrorKind::MatrixRows(rows)));
                }
                Some(&[columns] | &[_, columns]) => columns == width,
                _ => false,
            };
        first = if is_size {
            Vec::new()
        } else {
            side_by_side(first).map_err(error)?
        };

        let mut top = Cells::default();
        let left = self.left.unwrap_or(0);
        let named = first
            .iter()
            .enumerate()
            .filter(|(_, cell)| !cell.is_empty());
        named.clone().for_each(|(_, cell)| top.add(cell));
        // R and pandas print nothing above the labels, not even an empty cell.
        if top.are_names()
            && first.len() + 1 == width
            && !first[0].is_empty()
            && self.left_cells.others > 0
        {
            first.insert(0, "");
        }
        let cell = |column: usize| first.get(column).copied().unwrap_or("");
        let is_used =
            |column: usize| !cell(column).is_empty() || self.is_filled.get(column) == Some(&true);
        let used: Vec<usize> = (0..width.max(first.len()))
            .filter(|&column| is_used(column))
            .collect();
        let (Some(&start), Some(&end)) = (used.first(), used.last()) else {
            return Err(error(DlxErrorKind::NoOptions));
        };

        // An empty corner is a zero only in a table that leaves its zeros empty.
        let fills_left =
            start == left && self.left_cells.entries + self.left_cells.others == self.rows;
        let has_corner = !is_size
            && fills_left
            && cell(start).is_empty()
            && used[1..].iter().all(|&column| !cell(column).is_empty())
            && (top.others + self.left_cells.others > 0
                || self.has_zeros && !top.is_unsorted && top.entries == 2);
        let has_labels = has_corner || fills_left && self.left_cells.are_names();
        let named = &used[usize::from(has_labels)..];
        let has_heading = has_corner || named.iter().any(|&column| bit(cell(column)).is_none());
        if has_heading && !has_corner && !top.are_names() {
            let odd = named
                .iter()
                .map(|&column| cell(column))
                .find(|cell| bit(cell).is_none());
            return Err(error(DlxErrorKind::MatrixEntry(quote(
                odd.unwrap_or_default(),
            ))));
        }
        if has_heading && named.iter().any(|&column| cell(column).is_empty()) {
            return Err(error(DlxErrorKind::UnnamedColumn));
        }
        // With no heading, labels between spaces are too like other texts, and the first must fit the rest.
        let first_number = cell(start).parse().ok();
        let fits = self.left_cells.has_words || first_number < self.left_cells.first_number;
        if has_labels && !has_heading && !(is_delimited && fits) {
            return Err(error(DlxErrorKind::MatrixEntry(quote(cell(start)))));
        }
        // An empty column with no name is only a gap, unless its cells may be zeros.
        let has_gaps = has_heading || self.has_zeros;
        if !has_gaps && (start > 0 && !has_labels || end + 1 < width.max(first.len())) {
            let readings =
                "a table with an empty margin, or an item that is in no row: name the columns";
            return Err(error(DlxErrorKind::Ambiguous(readings)));
        }
        let columns =
            (start + usize::from(has_labels)..=end).filter(|&column| !has_gaps || is_used(column));
        let name = |nth: usize, column| {
            if has_heading {
                cell(column).into()
            } else {
                nth.to_string()
            }
        };
        Ok(Layout {
            begins_with_row: !is_size && !has_heading,
            labels: has_labels.then_some(start),
            columns: (1..)
                .zip(columns)
                .map(|(nth, column)| (column, name(nth, column)))
                .collect(),
            width: end + 1,
        })
    }
}
