//! Reads DLX text a line at a time, and notes where it may be something else.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

use super::error::{quote, shorten, within};
use super::{
    DlxError, DlxErrorKind, Document, MAX_BYTES, MAX_COLOURS, MAX_ENTRIES, MAX_ITEMS, MAX_LINE,
    MAX_MULTIPLICITY, MAX_OPTIONS, is_bracketed, is_colour, is_name, is_punctuation, used_items,
};
use crate::cover::{BuildError, Builder};

/// A text that is valid DLX.
pub(super) struct Reading {
    pub document: Document,
    /// Why it should be refused, unless the user has said that it is DLX.
    pub doubt: Option<DlxError>,
}

/// Reads the whole of `text`.
pub(super) fn parse(text: &[u8]) -> Result<Reading, DlxError> {
    let read = |has_slashes| {
        let mut reader = TextReader {
            has_slashes,
            ..TextReader::default()
        };
        reader.feed(text)?;
        reader.finish()
    };
    let usual = read(false);
    // Knuth's programs have no `//` comments, so for them such a line can be the line of items.
    if let Some(line) = opening_slashes(text)
        && let Ok(mut reading) = read(true)
    {
        if usual.is_ok_and(|usual| usual.document.problem.options().len() > 0) {
            let kind = DlxErrorKind::Ambiguous("a comment or the line of items");
            reading.doubt = Some(kind.at(line));
        }
        return Ok(reading);
    }
    usual
}

/// The number of the first line that Knuth's programs would read, if it begins with `//`.
pub(super) fn opening_slashes(text: &[u8]) -> Option<u64> {
    let mut lines = (1..).zip(lines(text).map(<[u8]>::trim_ascii_start));
    let (number, line) = lines.find(|(_, line)| !matches!(line, [] | [b'|', ..]))?;
    line.starts_with(b"//").then_some(number)
}

/// The lines of `text`, which end in LF, CR LF or CR.
pub(super) fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
        .flat_map(split_at_cr)
}

fn split_at_cr(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    let most = if line.contains(&b'\r') { usize::MAX } else { 1 };
    line.splitn(most, |&byte| byte == b'\r')
}

/// `line` without its comment, which may be in any encoding.
pub(super) fn uncommented(line: &[u8]) -> &[u8] {
    if matches!(line.trim_ascii_start(), [] | [b'|', ..] | [b'/', b'/', ..]) {
        return &[];
    }
    let opens = |three: &[u8]| matches!(three, [b' ' | b'\t', b'/', b'/']);
    let comment = line
        .contains(&b'/')
        .then(|| line.windows(3).position(opens));
    &line[..comment.flatten().unwrap_or(line.len())]
}

#[derive(Default)]
pub(super) struct TextReader {
    builder: Builder<String, usize, String>,
    dropped: Vec<u64>,
    /// The number of the line of items, once it is read.
    item_line: Option<u64>,
    /// An item's name begins with `//`, so that begins no comment.
    has_slashes: bool,
    /// The line of items, if it has the word `//` and no option has had it yet.
    stray_slashes: Option<u64>,
    /// The primary items that begin with punctuation and have no multiplicity, by their indices.
    odd_items: Vec<usize>,
    /// The line of items has a multiplicity, which no other kind of text has by accident.
    has_multiplicity: bool,
    /// The first comment like `|7 a b`, where 7 is no item.
    priced_comment: Option<u64>,
    /// The first comment like `|7 8 9`, where 7 is an item: most likely an option that was struck out.
    struck_option: Option<u64>,
    is_bracketed: bool,
    lines: u64,
    bytes: usize,
    options: usize,
    entries: usize,
}

impl TextReader {
    /// Reads whole lines.
    pub fn feed(&mut self, text: &[u8]) -> Result<(), DlxError> {
        let mut lines = text.split_inclusive(|&byte| byte == b'\n');
        lines.try_for_each(|line| self.feed_line(line))
    }

    /// Reads `text`, which runs to an LF. A CR alone ends a line too.
    pub fn feed_line(&mut self, text: &[u8]) -> Result<(), DlxError> {
        self.bytes += text.len();
        check_size(text.len(), self.bytes).map_err(|kind| kind.at(self.lines + 1))?;
        for line in split_at_cr(text) {
            self.lines += 1;
            self.line(line).map_err(|kind| self.error(kind))?;
        }
        Ok(())
    }

    /// The line of items is at fault if it seems to end in a comment.
    fn error(&self, kind: DlxErrorKind) -> DlxError {
        match (self.stray_slashes, kind) {
            (Some(line), DlxErrorKind::Problem(_) | DlxErrorKind::Name(_)) => {
                DlxErrorKind::CommentAmongItems.at(line)
            }
            (_, kind) => kind.at(self.lines),
        }
    }

    pub fn finish(self) -> Result<Reading, DlxError> {
        let item_line = self
            .item_line
            .ok_or(DlxErrorKind::NoItems.at(self.lines.max(1)))?;
        if let Some(line) = self.stray_slashes {
            return Err(DlxErrorKind::CommentAmongItems.at(line));
        }
        let document = Document {
            problem: self.builder.build(),
            dropped: self.dropped,
            names: Vec::new(),
        };
        let struck_option = self
            .struck_option
            .filter(|_| !document.problem.costs.is_empty());
        let doubt = if let Some(line) = self.priced_comment.or(struck_option) {
            Some(
                DlxErrorKind::Ambiguous("a comment, or an option whose cost should come last")
                    .at(line),
            )
        } else if self.options == 0 && !self.has_multiplicity {
            Some(DlxErrorKind::NoOptions.at(item_line))
        } else if self.is_bracketed && !self.has_multiplicity {
            Some(
                DlxErrorKind::Ambiguous(
                    "a list in brackets, or items that have brackets in their names",
                )
                .at(item_line),
            )
        } else {
            let stray = stray_item(&document, &self.odd_items);
            stray.map(|item| DlxErrorKind::StrayItem(quote(item)).at(item_line))
        };
        Ok(Reading { document, doubt })
    }

    fn line(&mut self, line: &[u8]) -> Result<(), DlxErrorKind> {
        let mut line = line.trim_ascii();
        if let Some(comment) = line.strip_prefix(b"|") {
            self.comment(comment);
            return Ok(());
        }
        // Past the start of the line of items, `//` is a name.
        if !self.has_slashes && (self.item_line.is_some() || line.starts_with(b"//")) {
            line = uncommented(line);
        }
        if line.is_empty() {
            return Ok(());
        }
        let line = decode(line).ok_or(DlxErrorKind::NotUtf8)?;
        let mut words = line.split_ascii_whitespace();
        if self.item_line.is_some() {
            self.option(&line)?;
            self.stray_slashes
                .take_if(|_| words.any(|word| word == "//"));
            return Ok(());
        }
        self.item_line = Some(self.lines);
        self.has_slashes = line
            .split([' ', '\t', '|'])
            .any(|name| name.starts_with("//"));
        self.is_bracketed = is_bracketed(&line);
        // A secondary item that no option has changes nothing.
        let mut primary = words.take_while(|word| !word.starts_with('|'));
        self.has_multiplicity = primary.clone().any(|word| word.contains('|'));
        self.stray_slashes = primary.any(|word| word == "//").then_some(self.lines);
        self.items(&line)
    }

    /// Notes a `comment` that would be an option if its first word, a cost, came last.
    fn comment(&mut self, comment: &[u8]) {
        let comment = str::from_utf8(uncommented(comment)).unwrap_or_default();
        let is_item = |word| entry(word).is_ok_and(|(item, _)| self.builder.has_item(item));
        if let Some((cost, rest)) = comment.trim_ascii_end().split_once([' ', '\t'])
            && cost.parse::<f64>().is_ok_and(f64::is_finite)
            && rest
                .split_ascii_whitespace()
                .all(|word| is_item(word) || word.starts_with('|'))
        {
            match is_item(cost) {
                true => self.struck_option.get_or_insert(self.lines),
                false => self.priced_comment.get_or_insert(self.lines),
            };
        }
    }

    fn items(&mut self, line: &str) -> Result<(), DlxErrorKind> {
        let (mut secondary, mut items) = (false, 0);
        for mut word in line.split_ascii_whitespace() {
            // The bar needs no space after it.
            if let Some(rest) = word.strip_prefix('|') {
                if core::mem::replace(&mut secondary, true) {
                    return Err(DlxErrorKind::SecondBar);
                }
                word = rest;
            }
            if word.is_empty() {
                continue;
            }
            if !secondary && word.starts_with(is_punctuation) && !word.contains('|') {
                self.odd_items.push(items);
            }
            items += 1;
            within(items, MAX_ITEMS, "items")?;
            let added = match (word.split_once('|'), secondary) {
                (Some(_), true) => return Err(DlxErrorKind::SecondaryMultiplicity(quote(word))),
                (Some((times, item)), false) => {
                    let times = multiplicity(times)
                        .ok_or_else(|| DlxErrorKind::Multiplicity(quote(word)))?;
                    self.builder.primary_times(name(item, word)?.into(), times)
                }
                (None, false) => self.builder.primary(name(word, word)?.into()),
                (None, true) => self.builder.secondary(name(word, word)?.into()),
            };
            added.map_err(shorten)?;
        }
        Ok(())
    }

    fn option(&mut self, line: &str) -> Result<(), DlxErrorKind> {
        self.options += 1;
        within(self.options, MAX_OPTIONS, "options")?;
        let (mut malformed, mut cost, before) = (None, Ok(0), self.entries);
        let is_cost = |word: &str| word.starts_with('|');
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
        let added = self
            .builder
            .borrowed_option::<str, str>(self.options, entries);
        let cost = cost?;
        match (malformed, added) {
            (Some(kind), _) => return Err(kind),
            (None, Err(BuildError::NoPrimaryItem)) => self.dropped.push(self.lines),
            // A declared item has a sound name, so only this one needs checking.
            (None, Err(BuildError::UnknownItem(item))) if !is_name(&item) => {
                let mut words = line.split_ascii_whitespace().filter(|word| !is_cost(word));
                let word = words.nth(self.entries - before - 1);
                return Err(DlxErrorKind::Name(quote(word.unwrap_or(&item))));
            }
            (None, Err(error)) => return Err(shorten(error)),
            (None, Ok(option)) if cost != 0 => _ = self.builder.set_cost(option, cost),
            (None, Ok(_)) => {}
        }
        within(self.builder.colour_count(), MAX_COLOURS, "colours")?;
        within(self.entries, MAX_ENTRIES, "items in all the options")
    }
}

/// Checks the length of a `line`, and the `total` so far.
pub(super) fn check_size(line: usize, total: usize) -> Result<(), DlxErrorKind> {
    within(line, MAX_LINE, "bytes in a line")?;
    within(total, MAX_BYTES, "bytes of input")
}

/// `line` as text. It is UTF-8, except that Knuth's programs take any one byte as a colour.
fn decode(line: &[u8]) -> Option<Cow<'_, str>> {
    if let Ok(line) = str::from_utf8(line) {
        return Some(line.into());
    }
    let mut text = String::new();
    for word in line.split(u8::is_ascii_whitespace) {
        let is_coloured = matches!(word, [.., b':', _]);
        let (start, colour) = word.split_at(word.len() - usize::from(is_coloured));
        text += str::from_utf8(start).ok()?;
        text.extend(colour.iter().chain(b" ").map(|&byte| char::from(byte)));
    }
    Some(text.into())
}

/// One of the `odd_items` that begins as no item in any option does, such as the `#` of a comment.
/// It alone would leave the problem with no solution.
fn stray_item<'d>(document: &'d Document, odd_items: &[usize]) -> Option<&'d str> {
    odd_items.first()?;
    let items = document.problem.items();
    let initial = |item: &str| usize::from(item.as_bytes()[0]);
    let mut is_initial = [false; 256];
    for (item, is_used) in items.iter().zip(used_items(&document.problem)) {
        is_initial[initial(item)] |= is_used;
    }
    let mut odd_items = odd_items.iter().map(|&nth| items[nth].as_str());
    odd_items.find(|item| !is_initial[initial(item)])
}

fn entry(word: &str) -> Result<(&str, Option<&str>), DlxErrorKind> {
    match word.bytes().position(|byte| byte == b':') {
        None => Ok((word, None)),
        Some(at) if is_colour(&word[at + 1..]) => Ok((&word[..at], Some(&word[at + 1..]))),
        Some(_) => Err(DlxErrorKind::Name(quote(word))),
    }
}

/// Adds the cost in `word`, such as `|7`, to `sum`.
fn add_cost(sum: i64, word: &str) -> Result<i64, DlxErrorKind> {
    let cost = word[1..].parse().ok();
    let sum = cost.and_then(|cost| sum.checked_add(cost));
    sum.ok_or_else(|| DlxErrorKind::Cost(quote(word)))
}

/// `part`, if it is a name. An error quotes the whole `word`.
fn name<'t>(part: &'t str, word: &str) -> Result<&'t str, DlxErrorKind> {
    if is_name(part) {
        Ok(part)
    } else {
        Err(DlxErrorKind::Name(quote(word)))
    }
}

fn multiplicity(text: &str) -> Option<core::ops::RangeInclusive<u32>> {
    let number = |text: &str| text.parse().ok().filter(|&times| times <= MAX_MULTIPLICITY);
    let (least, most) = text.split_once(':').unwrap_or((text, text));
    let least = if least.is_empty() { 0 } else { number(least)? };
    Some(least..=number(most)?)
}
