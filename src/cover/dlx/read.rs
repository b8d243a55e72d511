//! Reads the format a line at a time.

use alloc::borrow::ToOwned;
use alloc::string::String;
use alloc::vec::Vec;

use super::{MAX_LINE, MAX_MULTIPLICITY, is_colour, is_name, matrix};
use crate::cover::{BuildError, Builder, Problem};

const MAX_BYTES: usize = 256 << 20;
const MAX_ITEMS: usize = 1_000_000;
const MAX_OPTIONS: usize = 2_000_000;
const MAX_ENTRIES: usize = 16_000_000;
const MAX_COLOURS: usize = 1_000_000;
/// How many characters of a word an error quotes.
const QUOTED: usize = 40;

/// What a text holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Document {
    /// The problem. An option is its number in the text, from 1; dropped options are numbered too.
    pub problem: Problem<String, usize, String>,
    /// The lines, from 1, of the options that were dropped for having no primary item.
    pub dropped: Vec<u64>,
}

/// Where and why a text could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {kind}")]
pub struct ReadError {
    line: u64,
    kind: ErrorKind,
}

impl ReadError {
    /// The line at fault, from 1.
    #[must_use]
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What is wrong with it.
    #[must_use]
    pub fn kind(&self) -> &ErrorKind {
        &self.kind
    }
}

/// What is wrong with a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The words are well formed, but do not make a problem.
    #[error(transparent)]
    Problem(#[from] BuildError<String>),
    /// A word is not a name, with or without a colour.
    #[error("{0:?} is not a name: names and colours have no '|', ':' or control character")]
    Name(String),
    /// What stands before the bar in a word is not a multiplicity.
    #[error("{0:?} needs a multiplicity such as 2| or 0:3|, of at most {MAX_MULTIPLICITY}")]
    Multiplicity(String),
    /// What stands after the bar in an option is not a cost.
    #[error("{0:?} is not a cost: that is a bar and a whole number, such as |7 or |-7, of 64 bits")]
    Cost(String),
    /// A secondary item has a multiplicity.
    #[error("{0:?} is secondary, so it cannot have a multiplicity")]
    SecondaryMultiplicity(String),
    /// The line of items has two bars.
    #[error("a second '|' among the items")]
    SecondBar,
    /// The text ends before its line of items.
    #[error("the input ends before any items are named")]
    NoItems,
    /// A line of a matrix is not a row like the first.
    #[error("a row of this matrix is {0} times 0 or 1")]
    MatrixRow(usize),
    /// A matrix has more or fewer rows than its first line says.
    #[error("the matrix does not have the {0} rows that this line gives")]
    MatrixRows(usize),
    /// The line of items has a `//` that is no item of any option.
    #[error("// names an item here; a comment on the items needs a line of its own")]
    CommentAmongItems,
    /// The line is not UTF-8, and makes no sense as Latin-1.
    #[error("not text (UTF-8)")]
    NotText,
    /// The text is past one of the limits on its size.
    #[error("more than {most} {what}")]
    #[non_exhaustive]
    TooLarge {
        /// The limit.
        most: usize,
        /// What it limits, in words.
        what: &'static str,
    },
    /// The input failed.
    #[cfg(feature = "std")]
    #[error("{message}")]
    #[non_exhaustive]
    Io {
        /// The kind of failure.
        kind: std::io::ErrorKind,
        /// What the system said of it.
        message: String,
    },
}

/// The problem that `text` describes.
///
/// # Errors
///
/// The first mistake, or the first limit that is passed: 16 MiB in a line and 256 MiB in all, a
/// million items or colours, two million options, and sixteen million items in all the options.
#[cfg_attr(not(optimized), inline)]
pub fn parse(text: &str) -> Result<Document, ReadError> {
    let mut reader = Reader::default();
    for line in text.split_inclusive('\n') {
        reader.feed(line.as_bytes())?;
    }
    reader.finish()
}

/// [`parse`] for a file or stream, of which it holds one line at a time.
///
/// # Errors
///
/// As for [`parse`], and if the input fails.
#[cfg(feature = "std")]
pub fn read(input: impl std::io::Read) -> Result<Document, ReadError> {
    use std::io::{BufRead, BufReader, Read};

    let mut input = BufReader::new(input);
    let (mut reader, mut line) = (Reader::default(), Vec::new());
    loop {
        line.clear();
        match (&mut input)
            .take(MAX_LINE as u64 + 1)
            .read_until(b'\n', &mut line)
        {
            Ok(0) => return reader.finish(),
            Ok(_) => reader.feed(&line)?,
            Err(error) => {
                return Err(ReadError {
                    line: reader.lines + 1,
                    kind: ErrorKind::Io {
                        kind: error.kind(),
                        message: alloc::format!("{error}"),
                    },
                });
            }
        }
    }
}

#[derive(Default)]
struct Reader {
    builder: Builder<String, usize, String>,
    dropped: Vec<u64>,
    /// The first line and its number, until the second tells whether it heads a matrix.
    first: Option<(u64, String)>,
    has_items: bool,
    /// The items, if the text is a matrix.
    columns: Vec<String>,
    /// The line that says how many rows the matrix has, and that number.
    rows: Option<(u64, usize)>,
    /// The text is a matrix in nested brackets.
    is_nested: bool,
    /// An item's name begins with `//`, so that begins no comment.
    has_slashes: bool,
    /// The line of items, if it has the word `//` and no option has had it yet.
    stray_slashes: Option<u64>,
    lines: u64,
    bytes: usize,
    options: usize,
    entries: usize,
}

impl Reader {
    /// Reads `text`, which runs to an LF. A CR alone ends a line too.
    #[cfg_attr(not(optimized), inline)]
    fn feed(&mut self, text: &[u8]) -> Result<(), ReadError> {
        self.bytes += text.len();
        let size = within(text.len(), MAX_LINE, "bytes in a line")
            .and_then(|()| within(self.bytes, MAX_BYTES, "bytes of input"));
        let line = self.lines + 1;
        size.map_err(|kind| ReadError { line, kind })?;
        let text = text.trim_ascii_end();
        let most = if text.contains(&b'\r') { usize::MAX } else { 1 };
        for line in text.splitn(most, |&byte| byte == b'\r') {
            self.lines += 1;
            self.line(line).map_err(|kind| self.error(kind))?;
        }
        Ok(())
    }

    /// The first line is at fault if it is still being read, or if it seems to end in a comment.
    fn error(&self, kind: ErrorKind) -> ReadError {
        let (line, kind) = match (self.stray_slashes, &self.first) {
            (Some(line), _) if matches!(kind, ErrorKind::Problem(_) | ErrorKind::Name(_)) => {
                (line, ErrorKind::CommentAmongItems)
            }
            (_, Some((line, _))) if self.has_items => (*line, kind),
            _ => (self.lines, kind),
        };
        ReadError { line, kind }
    }

    #[cfg_attr(not(optimized), inline)]
    fn finish(mut self) -> Result<Document, ReadError> {
        self.first_line(None).map_err(|kind| self.error(kind))?;
        if !self.has_items {
            return Err(ReadError {
                line: self.lines.max(1),
                kind: ErrorKind::NoItems,
            });
        }
        if let Some((line, rows)) = self.rows.filter(|&(_, rows)| rows != self.options) {
            let kind = ErrorKind::MatrixRows(rows);
            return Err(ReadError { line, kind });
        }
        if let Some(line) = self.stray_slashes {
            let kind = ErrorKind::CommentAmongItems;
            return Err(ReadError { line, kind });
        }
        Ok(Document {
            problem: self.builder.build(),
            dropped: self.dropped,
        })
    }

    #[cfg_attr(not(optimized), inline)]
    fn line(&mut self, mut line: &[u8]) -> Result<(), ErrorKind> {
        if self.lines == 1 {
            line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        }
        // A comment may be in any encoding.
        let is_past_items = self.has_items || self.first.is_some();
        if is_past_items && !self.has_slashes && line.contains(&b'/') {
            let opens = |three: &[u8]| matches!(three, [b' ' | b'\t', b'/', b'/']);
            line = &line[..line.windows(3).position(opens).unwrap_or(line.len())];
        }
        match line.trim_ascii_start() {
            [] | [b'|', ..] => Ok(()),
            [b'/', b'/', ..] if !self.has_slashes => Ok(()),
            _ => match str::from_utf8(line) {
                Ok(line) => self.text(line),
                // Knuth's programs take any byte as a colour.
                Err(_) => {
                    let line: String = line.iter().copied().map(char::from).collect();
                    self.text(&line).map_err(|_| ErrorKind::NotText)
                }
            },
        }
    }

    #[cfg_attr(not(optimized), inline)]
    fn text(&mut self, line: &str) -> Result<(), ErrorKind> {
        let start = line.trim_ascii();
        self.is_nested |= !self.has_items && self.first.is_none() && start.starts_with("[[");
        match self.is_nested.then(|| matrix::nested_rows(line)).flatten() {
            Some(mut rows) => rows.try_for_each(|row| self.record(row)),
            None => {
                self.is_nested &= self.has_items || self.first.is_some();
                self.record(line)
            }
        }
    }

    /// Reads the items, an option or a row.
    #[cfg_attr(not(optimized), inline)]
    fn record(&mut self, line: &str) -> Result<(), ErrorKind> {
        let mut words = line.split_ascii_whitespace();
        if !self.has_items {
            if self.first.is_none() {
                let mut names = line.split([' ', '\t', '|']);
                self.has_slashes = names.any(|name| name.starts_with("//"));
                // A secondary item that no option has changes nothing.
                let mut primary = words.take_while(|word| !word.starts_with('|'));
                self.stray_slashes = primary.any(|word| word == "//").then_some(self.lines);
                self.first = Some((self.lines, line.into()));
                return Ok(());
            }
            self.first_line(Some(line))?;
        }
        if !self.columns.is_empty() && matrix::is_empty(line) {
            return Ok(());
        }
        self.option(line)?;
        self.stray_slashes
            .take_if(|_| words.any(|word| word == "//"));
        Ok(())
    }

    /// Reads the first line as items, or as the size, the heading or the first row of a matrix.
    #[cfg_attr(not(optimized), inline)]
    fn first_line(&mut self, second: Option<&str>) -> Result<(), ErrorKind> {
        let Some((number, first)) = self.first.clone() else {
            return Ok(());
        };
        self.has_items = true;
        let opening = match self.is_nested {
            true => matrix::row(&first).map(|row| matrix::Opening::with_row(&row)),
            false => matrix::opening(&first, second),
        };
        match opening {
            None => self.items(&first)?,
            Some(matrix::Opening {
                items,
                is_row,
                rows,
            }) => {
                (self.columns, self.rows) = (items, rows.map(|rows| (number, rows)));
                self.items(&self.columns.join(" "))?;
                if is_row {
                    self.option(&first)?;
                    self.dropped.fill(number);
                }
            }
        }
        self.first = None;
        Ok(())
    }

    #[cfg_attr(not(optimized), inline)]
    fn items(&mut self, line: &str) -> Result<(), ErrorKind> {
        let (mut secondary, mut items) = (false, 0);
        for mut word in line.split_ascii_whitespace() {
            // The bar needs no space after it.
            if let Some(rest) = word.strip_prefix('|') {
                if core::mem::replace(&mut secondary, true) {
                    return Err(ErrorKind::SecondBar);
                }
                word = rest;
            }
            if word.is_empty() {
                continue;
            }
            items += 1;
            within(items, MAX_ITEMS, "items")?;
            let added = match (word.split_once('|'), secondary) {
                (Some(_), true) => return Err(ErrorKind::SecondaryMultiplicity(quote(word))),
                (Some((times, item)), false) => {
                    let times =
                        multiplicity(times).ok_or_else(|| ErrorKind::Multiplicity(quote(word)))?;
                    self.builder.primary_times(name(item, word)?.into(), times)
                }
                (None, false) => self.builder.primary(name(word, word)?.into()),
                (None, true) => self.builder.secondary(name(word, word)?.into()),
            };
            added.map_err(shorten)?;
        }
        Ok(())
    }

    #[cfg_attr(not(optimized), inline)]
    fn option(&mut self, line: &str) -> Result<(), ErrorKind> {
        self.options += 1;
        within(self.options, MAX_OPTIONS, "options")?;
        let (mut malformed, mut cost, before) = (None, Ok(0), self.entries);
        let is_cost = |word: &str| word.starts_with('|');
        let added = if self.columns.is_empty() {
            let words = line.split_ascii_whitespace().filter(|word| {
                if is_cost(word) {
                    cost = cost.clone().and_then(|sum| add_cost(sum, word));
                }
                !is_cost(word)
            });
            let entries = words.map_while(|word| {
                self.entries += 1;
                entry(word).map_err(|kind| malformed = Some(kind)).ok()
            });
            self.builder
                .borrowed_option::<str, str>(self.options, entries)
        } else {
            let row = matrix::row(line).filter(|row| row.len() == self.columns.len());
            let row = row.ok_or(ErrorKind::MatrixRow(self.columns.len()))?;
            let ones = self.columns.iter().zip(row).filter(|&(_, is_one)| is_one);
            let entries = ones
                .map(|(item, _)| (item.as_str(), None::<&str>))
                .inspect(|_| self.entries += 1);
            self.builder
                .borrowed_option::<str, str>(self.options, entries)
        };
        let cost = cost?;
        match (malformed, added) {
            (Some(kind), _) => return Err(kind),
            (None, Err(BuildError::NoPrimaryItem)) => self.dropped.push(self.lines),
            // A declared item has a sound name, so only this one needs checking.
            (None, Err(BuildError::UnknownItem(item))) if !is_name(&item) => {
                let mut words = line.split_ascii_whitespace().filter(|word| !is_cost(word));
                let word = words.nth(self.entries - before - 1);
                return Err(ErrorKind::Name(quote(word.unwrap_or(&item))));
            }
            (None, Err(error)) => return Err(shorten(error)),
            (None, Ok(option)) if cost != 0 => _ = self.builder.set_cost(option, cost),
            (None, Ok(_)) => {}
        }
        within(self.builder.colour_count(), MAX_COLOURS, "colours")?;
        within(self.entries, MAX_ENTRIES, "items in all the options")
    }
}

fn within(size: usize, most: usize, what: &'static str) -> Result<(), ErrorKind> {
    if size <= most {
        Ok(())
    } else {
        Err(ErrorKind::TooLarge { most, what })
    }
}

fn entry(word: &str) -> Result<(&str, Option<&str>), ErrorKind> {
    match word.bytes().position(|byte| byte == b':') {
        None => Ok((word, None)),
        Some(at) if is_colour(&word[at + 1..]) => Ok((&word[..at], Some(&word[at + 1..]))),
        Some(_) => Err(ErrorKind::Name(quote(word))),
    }
}

/// Adds the cost in `word`, such as `|7`, to `sum`.
fn add_cost(sum: i64, word: &str) -> Result<i64, ErrorKind> {
    let cost = word[1..].parse().ok();
    let sum = cost.and_then(|cost| sum.checked_add(cost));
    sum.ok_or_else(|| ErrorKind::Cost(quote(word)))
}

/// `part`, if it is a name. An error quotes the whole `word`.
fn name<'t>(part: &'t str, word: &str) -> Result<&'t str, ErrorKind> {
    if is_name(part) {
        Ok(part)
    } else {
        Err(ErrorKind::Name(quote(word)))
    }
}

fn multiplicity(text: &str) -> Option<core::ops::RangeInclusive<u32>> {
    let number = |text: &str| text.parse().ok().filter(|&times| times <= MAX_MULTIPLICITY);
    let (least, most) = text.split_once(':').unwrap_or((text, text));
    let least = if least.is_empty() { 0 } else { number(least)? };
    Some(least..=number(most)?)
}

fn quote(word: &str) -> String {
    match word.char_indices().nth(QUOTED) {
        Some((end, _)) => word[..end].to_owned() + "...",
        None => word.to_owned(),
    }
}

fn shorten(mut error: BuildError<String>) -> ErrorKind {
    use BuildError::{ColouredPrimary, DuplicateItem, EmptyRange, RepeatedItem, UnknownItem};
    if let DuplicateItem(item)
    | EmptyRange(item)
    | UnknownItem(item)
    | RepeatedItem(item)
    | ColouredPrimary(item) = &mut error
    {
        *item = quote(item);
    }
    error.into()
}
