//! Reads DLX text, and notes where it may be something else.

use alloc::borrow::Cow;
use alloc::string::String;
use core::mem;

use smallvec::SmallVec;

use super::document::{Collector, Document, MAX_ITEMS};
use super::error::{Checked, DlxError, DlxErrorKind, MAX_MULTIPLICITY, need, quote};
use super::words::{is_bracketed, is_colour, is_name, stray_items};
use crate::lines;

/// Reads `text`. It is refused if it may be something else, unless it `is_told` to be DLX.
pub(super) fn parse(text: &[u8], is_told: bool) -> Result<Document, DlxError> {
    let usual = Reader::default().read(text, false);
    // Knuth's programs have no `//` comments, so for them such a line can be the line of items.
    let mut lines = (1..).zip(lines::split(text).map(<[u8]>::trim_ascii_start));
    if let Some((line, [b'/', b'/', ..])) = lines.find(|it| !matches!(it.1, [] | [b'|', ..]))
        && let Ok((document, None)) = Reader::default().read(text, true)
    {
        return match !is_told && usual.is_ok_and(|usual| !usual.0.problem.options.is_empty()) {
            true => Err(DlxErrorKind::Ambiguous("a comment or the line of items").at(line)),
            false => Ok(document),
        };
    }
    let (document, doubt) = usual?;
    doubt.filter(|_| !is_told).map_or(Ok(document), Err)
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

/// A problem, and any doubt that its text is meant so.
type Reading = (Document, Option<DlxError>);

#[derive(Default)]
struct Reader {
    all: Collector,
    /// The number and the text of the line of items, once it is read.
    head: Option<(u64, String)>,
    /// An item's name begins with `//`, so that begins no comment.
    has_slashes: bool,
    /// The first comment like `|7 a b`, where 7 is no item.
    priced_comment: Option<u64>,
    /// The first comment like `|7 8 9`, where 7 is an item: most likely an option that was struck out.
    struck_option: Option<u64>,
}

impl Reader {
    /// Reads `text`. If it `has_slashes`, `//` begins no comment.
    fn read(mut self, text: &[u8], has_slashes: bool) -> Result<Reading, DlxError> {
        self.has_slashes = has_slashes;
        for (number, line) in (1..).zip(lines::split(text)) {
            (self.line(number, line.trim_ascii())).map_err(|kind| kind.at(number))?;
        }
        let no_items = || DlxErrorKind::NoItems.at(lines::split(text).count().max(1) as u64);
        let (line, head) = self.head.ok_or_else(no_items)?;
        let (options, document) = (self.all.options, self.all.finish());
        let (problem, mut words) = (&document.problem, head.split_ascii_whitespace().enumerate());
        // No other kind of text has a multiplicity by accident.
        let is_marked = words.clone().any(|(_, word)| word.rfind('|') > Some(0));
        let struck_option = self.struck_option.filter(|_| !problem.costs.is_empty());
        let doubt = if let Some(line) = self.priced_comment.or(struck_option) {
            let readings = "a comment, or an option whose cost should come last";
            Some(DlxErrorKind::Ambiguous(readings).at(line))
        } else if options == 0 && !is_marked {
            Some(DlxErrorKind::NoOptions.at(line))
        } else if is_bracketed(&head) && !is_marked {
            let readings = "a list in brackets, or items that have brackets in their names";
            Some(DlxErrorKind::Ambiguous(readings).at(line))
        } else {
            let stray = stray_items(&problem.items, &problem.matrix);
            let word = words.find(|&(nth, word)| stray.contains(nth) && !word.contains('|'));
            word.map(|(_, word)| DlxErrorKind::StrayItem(quote(word)).at(line))
        };
        Ok((document, doubt))
    }

    fn line(&mut self, number: u64, mut line: &[u8]) -> Checked {
        if let Some(comment) = line.strip_prefix(b"|") {
            self.comment(number, comment);
            return Ok(());
        }
        // Past the start of the line of items, `//` is a name.
        if !self.has_slashes && (self.head.is_some() || line.starts_with(b"//")) {
            line = uncommented(line);
        }
        match decode(line).ok_or(DlxErrorKind::NotUtf8)? {
            line if line.is_empty() => Ok(()),
            line if self.head.is_some() => self.option(number, &line),
            line => self.items(number, &line),
        }
    }

    /// Notes a `comment` that would be an option if its first word, a cost, came last.
    fn comment(&mut self, number: u64, comment: &[u8]) {
        let comment = str::from_utf8(uncommented(comment)).unwrap_or_default();
        let is_item = |word| entry(word).is_ok_and(|it| self.all.builder.items.contains_key(it.0));
        if let Some((cost, rest)) = comment.trim_ascii_end().split_once([' ', '\t'])
            && cost.parse::<f64>().is_ok_and(f64::is_finite)
            && (rest.split_ascii_whitespace()).all(|word| is_item(word) || word.starts_with('|'))
        {
            match is_item(cost) {
                true => self.struck_option.get_or_insert(number),
                false => self.priced_comment.get_or_insert(number),
            };
        }
    }

    fn items(&mut self, number: u64, line: &str) -> Checked {
        let mut is_secondary = false;
        for word in line.split_ascii_whitespace() {
            // The bar needs no space after it.
            let word = match word.strip_prefix('|') {
                Some(_) if mem::replace(&mut is_secondary, true) => Err(DlxErrorKind::SecondBar)?,
                Some("") => continue,
                rest => rest.unwrap_or(word),
            };
            let (times, name) = word.split_once('|').unwrap_or(("1", word));
            if is_secondary && name != word {
                return Err(DlxErrorKind::SecondaryMultiplicity(quote(word)));
            }
            let no_times = || DlxErrorKind::Multiplicity(quote(word));
            let times = multiplicity(times).ok_or_else(no_times)?;
            if !is_name(name) {
                return Err(DlxErrorKind::Name(quote(word)));
            }
            self.has_slashes |= name.starts_with("//");
            self.all.item(name, (!is_secondary).then_some(times))?;
        }
        self.head = Some((number, line.into()));
        Ok(())
    }

    fn option(&mut self, number: u64, line: &str) -> Checked {
        // One long line can hold a million entries, each with a new colour.
        need(line.len() + 160 * (line.len() / 4).min(MAX_ITEMS))?;
        let (mut entries, mut cost) = (SmallVec::<[_; 16]>::new(), 0_i64);
        for word in line.split_ascii_whitespace() {
            if let Some(more) = word.strip_prefix('|') {
                let sum = more.parse().ok().and_then(|more| cost.checked_add(more));
                cost = sum.ok_or_else(|| DlxErrorKind::Cost(quote(word)))?;
            } else if entries.len() <= MAX_ITEMS {
                // So many already repeat an item, which is an error whatever follows.
                entries.push(entry(word)?);
            }
        }
        self.all.option(number, &entries, cost)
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

fn entry(word: &str) -> Checked<(&str, Option<&str>)> {
    match word.bytes().position(|byte| byte == b':') {
        None => Ok((word, None)),
        Some(at) if is_colour(&word[at + 1..]) => Ok((&word[..at], Some(&word[at + 1..]))),
        Some(_) => Err(DlxErrorKind::Name(quote(word))),
    }
}

fn multiplicity(text: &str) -> Option<core::ops::RangeInclusive<u32>> {
    let number = |text: &str| text.parse().ok().filter(|&times| times <= MAX_MULTIPLICITY);
    let (least, most) = text.split_once(':').unwrap_or((text, text));
    let least = if least.is_empty() { 0 } else { number(least)? };
    Some(least..=number(most)?)
}
