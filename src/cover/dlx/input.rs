//! Takes a problem a line at a time, and tells its format from its content.
//!
//! A text is read in the one format in which it is valid. If there are two, it is refused. Whether
//! it is DLX text is decided without the readers of the other formats, so no feature changes that.

use alloc::string::String;
use alloc::vec::Vec;

use super::error::within;
use super::text::{self, TextReader};
use super::{DlxError, DlxErrorKind, Document, MAX_BYTES, MAX_LINE, ProblemFormat, is_row};
use crate::cover::BuildError;
use crate::lines;

#[derive(Default)]
pub(super) struct Input {
    pub format: Option<ProblemFormat>,
    /// Text that begins as only DLX text does goes straight to this reader.
    reader: Option<TextReader>,
    /// Any other text is held whole, with LF at the end of each line.
    held: Vec<u8>,
    /// How many of the held lines are not comments.
    rows: usize,
    lines: u64,
    bytes: usize,
}

impl Input {
    pub fn line(&mut self, mut line: &[u8]) -> Result<(), DlxError> {
        if self.lines == 0 && line.contains(&0) {
            return Err(DlxErrorKind::NotText.at(1));
        } else if self.lines == 0 {
            // Each program that saved the file may have added a byte-order mark.
            while let Some(rest) = line.strip_prefix("\u{feff}".as_bytes()) {
                line = rest;
            }
        }
        (self.lines, self.bytes) = (self.lines + 1, self.bytes + line.len() + 1);
        within(line.len(), MAX_LINE, "bytes in a line")
            .and(within(self.bytes - 1, MAX_BYTES, "bytes of input"))
            .map_err(|kind| kind.at(self.lines))?;
        match &mut self.reader {
            Some(reader) => reader.line(line),
            None => self.hold(line),
        }
    }

    fn hold(&mut self, line: &[u8]) -> Result<(), DlxError> {
        // A long text must not double its memory to grow, nor abort if it cannot.
        if self.held.capacity() - self.held.len() <= line.len() {
            let more = line.len() + 1 + self.held.len().min(MAX_LINE);
            let reserved = self.held.try_reserve_exact(more);
            reserved.map_err(|_| DlxErrorKind::from(BuildError::Memory).at(self.lines))?;
        }
        self.held.extend(line);
        self.held.push(b'\n');
        if text::uncommented(line).is_empty() {
            return Ok(());
        }
        self.rows += 1;
        if self.rows == 2 && matches!(self.format, None | Some(ProblemFormat::Dlx)) {
            let first = rows(&self.held).next().unwrap_or_default();
            if !(is_json(&first) || is_row(&first) || text::opening_slashes(&self.held).is_some()) {
                self.reader = TextReader::reading(&self.held, false).ok();
            }
        }
        Ok(())
    }

    /// The problem in the lines that have been given.
    pub fn finish(&mut self) -> Result<Document, DlxError> {
        let is_told = self.format.is_some();
        if let Some(reader) = self.reader.take() {
            return reader.finish(is_told);
        }
        let head = Vec::from_iter(rows(&self.held).take(2));
        let first = head.first().map_or("", |row| row);
        // Names such as `0,0 0,1` are DLX text. In a sheet, only a label has spaces in it.
        let cells = first.split([',', ';']).skip(1);
        let is_sheet = cells.clone().all(|cell| !cell.trim().contains(' '));
        let error = match self.format {
            Some(ProblemFormat::Dlx) => return text::parse(&self.held, true),
            Some(_) => None,
            // One name can have a comma in it, as a cell's coordinates do, but hardly more.
            None if is_sheet && is_row(first) && cells.clone().count() > 1 => None,
            None => match text::parse(&self.held, false) {
                Ok(_) if is_matrix(&self.held) => {
                    return Err(DlxErrorKind::Ambiguous("a matrix or DLX text").at(1));
                }
                Ok(document) => return Ok(document),
                Err(error) => Some(error),
            },
        };
        // Of two errors, report the one for the format that the text is more like.
        let has_rows = cells.count() > 0 || head.iter().any(|row| is_row(row));
        let is_like_other = is_json(first) || is_sheet && has_rows;
        (self.read_other(&head)).map_err(|other| error.filter(|_| !is_like_other).unwrap_or(other))
    }

    /// Reads the held text, whose first rows are `head`, as a matrix or as sets.
    #[cfg(feature = "formats")]
    fn read_other(&mut self, head: &[String]) -> Result<Document, DlxError> {
        let is_list = head.first().is_some_and(|row| is_json(row));
        let is_json = is_list || self.format == Some(ProblemFormat::Sets);
        for (number, line) in (1..).zip(self.held.split_inclusive_mut(|&byte| byte == b'\n')) {
            // Further on in a line of JSON, `//` may be inside a string.
            let (kept, end) = (text::uncommented(line).len(), line.len() - 1);
            if kept == 0 || !is_json && kept < end {
                line[kept..end].fill(b' ');
            }
            str::from_utf8(line).map_err(|_| DlxErrorKind::NotUtf8.at(number))?;
        }
        let text = str::from_utf8(&self.held).unwrap_or_default();
        if is_list && self.format == Some(ProblemFormat::Matrix) && !text.contains([',', ':']) {
            // NumPy prints `[[1 0]` above ` [0 1]]`, and wraps a long row.
            let rows = text.replace(['[', '\n'], " ").replace(']', "\n");
            super::table::read(&rows, &[])
        } else if is_json {
            super::json::read(text, self.format)
        } else {
            super::table::read(text, head)
        }
    }

    #[cfg(not(feature = "formats"))]
    fn read_other(&self, _: &[String]) -> Result<Document, DlxError> {
        Err(DlxErrorKind::Ambiguous("a matrix or JSON, which need the feature `formats`").at(1))
    }
}

/// The lines of `text` that are not empty, without their comments.
fn rows(text: &[u8]) -> impl Iterator<Item = String> {
    let rows = lines::split(text).map(text::uncommented);
    (rows.filter(|row| !row.is_empty())).map(|row| String::from_utf8_lossy(row.trim_ascii()).into())
}

fn is_json(first_row: &str) -> bool {
    first_row.starts_with(['[', '{'])
}

/// Whether `text` is rows of entries, all of one width.
fn is_matrix(text: &[u8]) -> bool {
    let width = |row: &str| row.split_ascii_whitespace().count();
    let first = rows(text).next().map(|row| width(&row));
    rows(text).all(|row| is_row(&row) && Some(width(&row)) == first)
}
