//! Reads DLX text a line at a time, and notes where it may be something else.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

use super::error::{quote, shorten, within};
use super::{
    DlxError, DlxErrorKind, Document, MAX_COLOURS, MAX_ENTRIES, MAX_ITEMS, MAX_MULTIPLICITY,
    MAX_OPTIONS, is_bracketed, is_colour, is_label, is_name, is_odd, used_items,
};
use crate::cover::{BuildError, Builder};
use crate::lines;

/// Reads the whole of `text`. It is refused if it may be something else, unless it `is_told` to be DLX.
pub(super) fn parse(text: &[u8], is_told: bool) -> Result<Document, DlxError> {
    let usual = TextReader::reading(text, false);
    // Knuth's programs have no `//` comments, so for them such a line can be the line of items.
    if let Some(line) = opening_slashes(text)
        && let Ok(knuths) = TextReader::reading(text, true).and_then(|it| it.finish(false))
    {
        if !is_told && usual.is_ok_and(|usual| usual.options > 0) {
            return Err(DlxErrorKind::Ambiguous("a comment or the line of items").at(line));
        }
        return Ok(knuths);
    }
    usual?.finish(is_told)
}

/// The number of the first line that Knuth's programs would read, if it begins with `//`.
pub(super) fn opening_slashes(text: &[u8]) -> Option<u64> {
    let mut lines = (1..).zip(lines::split(text).map(<[u8]>::trim_ascii_start));
    let (number, line) = lines.find(|(_, line)| !matches!(line, [] | [b'|', ..]))?;
    line.starts_with(b"//").then_some(number)
}

/// `line` without its comment, which may be in any encoding.
pub(super) fn uncommented(line: &[u8]) -> &[u8] {
    if matches!(line.trim_ascii_start(), [] | [b'|', ..] | [b'/', b'/', ..]) {
        return &[];
    }
    let opens = |three: &[u8]| matches!(three, [b' ' | b'\t', b'/', b'/']);
    let searched = if line.contains(&b'/') { line } else { &[] };
    &line[..searched.windows(3).position(opens).unwrap_or(line.len())]
}

#[derive(Default)]
pub(super) struct TextReader {
    builder: Builder<String, usize, String>,
    dropped: Vec<u64>,
    /// The number of the line of items, once it is read.
    item_line: Option<u64>,
    /// An item's name begins with `//`, so that begins no comment.
    has_slashes: bool,
    /// The primary items that may be a label or the start of a comment, such as `#`, by their indices.
    odd_items: Vec<usize>,
    /// The line of items has a multiplicity, which no other kind of text has by accident.
    has_multiplicity: bool,
    /// The first comment like `|7 a b`, where 7 is no item.
    priced_comment: Option<u64>,
    /// The first comment like `|7 8 9`, where 7 is an item: most likely an option that was struck out.
    struck_option: Option<u64>,
    is_bracketed: bool,
    lines: u64,
    options: usize,
    entries: usize,
}

impl TextReader {
    /// A reader that has taken the lines of `text`. If it `has_slashes`, `//` begins no comment.
    pub fn reading(text: &[u8], has_slashes: bool) -> Result<Self, DlxError> {
        let mut reader = Self {
            has_slashes,
            ..Self::default()
        };
        lines::split(text).try_for_each(|line| reader.line(line))?;
        Ok(reader)
    }

    pub fn line(&mut self, line: &[u8]) -> Result<(), DlxError> {
        self.lines += 1;
        self.parse_line(line).map_err(|kind| kind.at(self.lines))
    }

    /// The problem. It is refused if the text may be something else, unless it `is_told` to be DLX.
    pub fn finish(self, is_told: bool) -> Result<Document, DlxError> {
        let no_items = DlxErrorKind::NoItems.at(self.lines.max(1));
        let (item_line, problem) = (self.item_line.ok_or(no_items)?, self.builder.build());
        let struck_option = self.struck_option.filter(|_| !problem.costs.is_empty());
        let doubt = if let Some(line) = self.priced_comment.or(struck_option) {
            let readings = "a comment, or an option whose cost should come last";
            Some(DlxErrorKind::Ambiguous(readings).at(line))
        } else if self.options == 0 && !self.has_multiplicity {
            Some(DlxErrorKind::NoOptions.at(item_line))
        } else if self.is_bracketed && !self.has_multiplicity {
            let readings = "a list in brackets, or items that have brackets in their names";
            Some(DlxErrorKind::Ambiguous(readings).at(item_line))
        } else {
            // It alone would leave the problem with no solution.
            let is_used = self.odd_items.first().map(|_| used_items(&problem));
            let stray = is_used.and_then(|is_used| self.odd_items.iter().find(|&&it| !is_used[it]));
            stray.map(|&it| DlxErrorKind::StrayItem(quote(&problem.items[it])).at(item_line))
        };
        let document = Document {
            problem,
            dropped: self.dropped,
            names: Vec::new(),
        };
        doubt.filter(|_| !is_told).map_or(Ok(document), Err)
    }

    fn parse_line(&mut self, line: &[u8]) -> Result<(), DlxErrorKind> {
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
        if self.item_line.is_some() {
            return self.option(&line);
        }
        self.item_line = Some(self.lines);
        self.is_bracketed = is_bracketed(&line);
        self.items(&line)
    }

    /// Notes a `comment` that would be an option if its first word, a cost, came last.
    fn comment(&mut self, comment: &[u8]) {
        let comment = str::from_utf8(uncommented(comment)).unwrap_or_default();
        let is_item = |word| entry(word).is_ok_and(|(item, _)| self.builder.has_item(item));
        let is_part = |word| is_item(word) || word.starts_with('|');
        if let Some((cost, rest)) = comment.trim_ascii_end().split_once([' ', '\t'])
            && cost.parse::<f64>().is_ok_and(f64::is_finite)
            && rest.split_ascii_whitespace().all(is_part)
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
            let is_like_first = line.starts_with(|c| word.starts_with(c));
            let is_usual = is_like_first && word.contains(char::is_alphanumeric) && !is_label(word);
            if !secondary && is_odd(word) && !word.contains('|') && !is_usual {
                self.odd_items.push(items);
            }
            items += 1;
            within(items, MAX_ITEMS, "items")?;
            self.has_multiplicity |= word.contains('|');
            self.has_slashes |= word.starts_with("//") || word.contains("|//");
            let no_times = || DlxErrorKind::Multiplicity(quote(word));
            let no_name = || DlxErrorKind::Name(quote(word));
            let name = |part: &str| is_name(part).then(|| part.into()).ok_or_else(no_name);
            let added = match (word.split_once('|'), secondary) {
                (Some(_), true) => return Err(DlxErrorKind::SecondaryMultiplicity(quote(word))),
                (Some((times, item)), false) => {
                    let times = multiplicity(times).ok_or_else(no_times)?;
                    self.builder.primary_times(name(item)?, times)
                }
                (None, false) => self.builder.primary(name(word)?),
                (None, true) => self.builder.secondary(name(word)?),
            };
            added.map_err(shorten)?;
        }
        Ok(())
    }

    fn option(&mut self, line: &str) -> Result<(), DlxErrorKind> {
        self.options += 1;
        within(self.options, MAX_OPTIONS, "options")?;
        let (mut malformed, mut cost) = (None, Ok(0));
        let words = line.split_ascii_whitespace().filter(|word| {
            let is_cost = word.starts_with('|');
            if is_cost {
                cost = cost.clone().and_then(|sum| add_cost(sum, word));
            }
            !is_cost
        });
        let entries = words.map_while(|word| {
            self.entries += 1;
            entry(word).map_err(|kind| malformed = Some(kind)).ok()
        });
        let added = (self.builder).borrowed_option::<str, str>(self.options, entries);
        let cost = cost?;
        match (malformed, added) {
            (Some(kind), _) => return Err(kind),
            (None, Err(BuildError::NoPrimaryItem)) => self.dropped.push(self.lines),
            (None, Err(error)) => return Err(shorten(error)),
            (None, Ok(option)) if cost != 0 => _ = self.builder.set_cost(option, cost),
            (None, Ok(_)) => {}
        }
        within(self.builder.colour_count(), MAX_COLOURS, "colours")?;
        within(self.entries, MAX_ENTRIES, "items in all the options")
    }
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

fn multiplicity(text: &str) -> Option<core::ops::RangeInclusive<u32>> {
    let number = |text: &str| text.parse().ok().filter(|&times| times <= MAX_MULTIPLICITY);
    let (least, most) = text.split_once(':').unwrap_or((text, text));
    let least = if least.is_empty() { 0 } else { number(least)? };
    Some(least..=number(most)?)
}
