//! Reads a problem from a file or stream, and tells its format from its content.
//!
//! A text is read in the one format in which it is valid. If there are two, it is refused.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use std::io::{self, BufRead, BufReader, Read};

use super::text::{self, Reading, TextReader};
use super::{DlxError, DlxErrorKind, Document, MAX_LINE, is_row, json, table};
use crate::{Decoded, Encoding};

/// The formats in which an exact-cover problem can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ProblemFormat {
    /// Knuth's DLX text.
    Dlx,
    /// A matrix of 0 and 1 with a row for each option: plain text, CSV or JSON.
    Matrix,
    /// JSON: a list of lists of items, or an object from each option's name to its items.
    Sets,
}

/// The problem in `input`, which is UTF-8 or marked UTF-16, in any [`ProblemFormat`].
///
/// ```
/// let sets = r#"{"Ann": ["Mon", "Tue"], "Bo": ["Tue"], "Cy": ["Wed"]}"#;
/// let document = quadrille::cover::dlx::read(sets.as_bytes())?;
/// assert_eq!(document.problem.first_solution(), Some(vec![&1, &3]));
/// assert_eq!(document.names, ["Ann", "Bo", "Cy"]);
/// # Ok::<(), quadrille::cover::dlx::DlxError>(())
/// ```
///
/// # Errors
///
/// As for [`parse`](super::parse), and if the input fails. A text that has no options, or that can
/// be read in two ways, is refused too: give its format to [`read_as`].
pub fn read(input: impl Read) -> Result<Document, DlxError> {
    read_as(input, None, Encoding::default())
}

/// [`read`] for an input in the given `encoding`, and in the given `format` if there is one.
///
/// # Errors
///
/// As for [`read`].
pub fn read_as(
    mut input: impl Read,
    format: Option<ProblemFormat>,
    encoding: Encoding,
) -> Result<Document, DlxError> {
    let mut source = Source {
        input: BufReader::new(encoding.decode(&mut input as &mut dyn Read)),
        text: Vec::new(),
        lines: 0,
        bytes: 0,
        is_binary: false,
    };
    source.read(format).map_err(|error| match source.is_binary {
        true => DlxErrorKind::NotText.at(error.line()),
        false => error,
    })
}

/// How far into a line to look for the zero byte that shows a file not to be text.
const SNIFFED: usize = 1024;

struct Source<'i> {
    input: BufReader<Decoded<&'i mut dyn Read>>,
    /// The lines that have been read and are still needed.
    text: Vec<u8>,
    lines: u64,
    bytes: usize,
    is_binary: bool,
}

impl Source<'_> {
    /// Appends a line to the text, and returns it. It is empty at the end of the input.
    fn next_line(&mut self) -> Result<&[u8], DlxError> {
        let start = self.text.len();
        self.lines += 1;
        let failure = |error: io::Error| {
            let (kind, message) = (error.kind(), error.to_string());
            DlxErrorKind::Io { kind, message }.at(self.lines)
        };
        // A long text must not double its memory to grow, nor abort if it cannot.
        if start > MAX_LINE && self.text.capacity() - start <= MAX_LINE {
            let reserved = self.text.try_reserve_exact(2 * MAX_LINE);
            reserved.map_err(|error| failure(error.into()))?;
        }
        let mut line = (&mut self.input).take(MAX_LINE as u64 + 1);
        let length = line.read_until(b'\n', &mut self.text).map_err(failure)?;
        let line = &self.text[start..];
        self.is_binary |= self.bytes < SNIFFED && line[..length.min(SNIFFED)].contains(&0);
        self.bytes += length;
        text::check_size(length, self.bytes).map_err(|kind| kind.at(self.lines))?;
        Ok(line)
    }

    fn read(&mut self, format: Option<ProblemFormat>) -> Result<Document, DlxError> {
        // The first two lines that are not comments.
        let mut head = Vec::new();
        while head.len() < 2
            && let line @ [_, ..] = self.next_line()?
        {
            let lines = text::lines(line).map(text::uncommented);
            let lines = lines.filter(|line| !line.is_empty()).take(2);
            head.extend(lines.map(|line| String::from_utf8_lossy(line).into_owned()));
        }
        let first = head.first().map_or("", |line| line.trim_ascii());
        let second = head.get(1).map_or(first, |line| line);
        let is_json = first.starts_with(['[', '{']);
        let settle = |reading: Reading| match reading.doubt {
            Some(doubt) if format.is_none() => Err(doubt),
            _ => Ok(reading.document),
        };

        // Text that begins as only DLX does is read a line at a time. Any other is held whole.
        if matches!(format, None | Some(ProblemFormat::Dlx))
            && !(is_json || is_row(first) || text::opening_slashes(&self.text).is_some())
            && let mut reader = TextReader::default()
            && reader.feed(&self.text).is_ok()
        {
            loop {
                self.text.clear();
                match self.next_line()? {
                    [] => return settle(reader.finish()?),
                    line => reader.feed_line(line)?,
                }
            }
        }
        while !self.next_line()?.is_empty() {}
        let text = &mut self.text;
        let dlx = match format {
            Some(ProblemFormat::Dlx) => return settle(text::parse(text)?),
            Some(ProblemFormat::Matrix) if !is_json => return table::read(text, first, second),
            Some(_) => return json::read(text, format),
            None => text::parse(text),
        };
        match dlx {
            // One name can have a comma in it, as a cell's coordinates do, but hardly more.
            Ok(_) if is_row(first) && first.matches([',', ';']).count() > 1 => {
                table::read(text, first, second)
            }
            Ok(_) if is_row(first) && table::read(text, first, second).is_ok() => {
                Err(DlxErrorKind::Ambiguous("a matrix or DLX text").at(1))
            }
            Ok(Reading { doubt: Some(_), .. }) if is_json => {
                drop(dlx);
                json::read(text, None)
            }
            Ok(reading) => settle(reading),
            // Of two errors, report the one for the format that the text is more like.
            Err(as_dlx) if is_json => json::read(text, None).map_err(|error| {
                let is_dlx = matches!(error.kind(), DlxErrorKind::Json(_))
                    && error.line() + 1 < as_dlx.line();
                if is_dlx { as_dlx } else { error }
            }),
            Err(as_dlx) => table::read(text, first, second).map_err(|error| {
                let is_table = table::is_like_row(first) || table::is_like_row(second);
                if is_table { error } else { as_dlx }
            }),
        }
    }
}
