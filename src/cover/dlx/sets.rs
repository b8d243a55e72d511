//! Collects the plain sets of items that matrices and JSON hold, within the limits.

use alloc::string::String;
use alloc::vec::Vec;

use hashbrown::DefaultHashBuilder;
use indexmap::IndexSet;

use super::error::{quote, shorten, within};
use super::{DlxError, DlxErrorKind, Document, MAX_ENTRIES, MAX_ITEMS, MAX_OPTIONS, bit, text};
use crate::cover::{BuildError, Builder};
use crate::memory::has_room;

/// The most bytes in the names of all items and options, which are held beside the whole text.
const MAX_NAMES: usize = 32 << 20;

/// How many items and options are added between two checks that there is memory for more.
const BATCH: usize = 1 << 14;

/// Checks that there is memory for a row of so many `columns`, with their names and items.
pub(super) fn room_for_columns(columns: usize) -> Result<(), DlxErrorKind> {
    let fits = columns < BATCH || has_room(256 * columns);
    Ok(fits.then_some(()).ok_or(BuildError::Memory)?)
}

#[derive(Default)]
pub(super) struct Sets {
    builder: Builder<String, usize, String>,
    dropped: Vec<u64>,
    names: IndexSet<String, DefaultHashBuilder>,
    name_bytes: usize,
    items: usize,
    options: usize,
    entries: usize,
}

impl Sets {
    fn count_name(&mut self, name: &str) -> Result<(), DlxErrorKind> {
        self.name_bytes += name.len();
        within(self.name_bytes, MAX_NAMES, "bytes in all the names")
    }

    /// Checks now and then that the tables can double, since most of them abort if they cannot.
    fn check_room(&self) -> Result<(), BuildError<String>> {
        let size = self.items + self.options;
        let fits = !size.is_multiple_of(BATCH) || has_room(MAX_NAMES + 24 * size);
        fits.then_some(()).ok_or(BuildError::Memory)
    }

    pub fn has_item(&self, name: &str) -> bool {
        self.builder.has_item(name)
    }

    pub fn item(&mut self, name: &str) -> Result<(), DlxErrorKind> {
        self.items += 1;
        within(self.items, MAX_ITEMS, "items")?;
        self.check_room()?;
        self.count_name(name)?;
        self.builder.primary(name.into()).map_err(shorten)
    }

    /// Adds the option on `line`. Either all options have a `name` or none has.
    pub fn option<'i>(
        &mut self,
        line: u64,
        name: Option<&str>,
        items: impl Iterator<Item = &'i str>,
    ) -> Result<(), DlxErrorKind> {
        self.options += 1;
        within(self.options, MAX_OPTIONS, "options")?;
        self.check_room()?;
        if let Some(name) = name {
            self.count_name(name)?;
            self.names.try_reserve(1).map_err(|_| BuildError::Memory)?;
            if !self.names.insert(name.into()) {
                return Err(DlxErrorKind::SameName(quote(name)));
            }
        }
        let entries = items
            .map(|item| (item, None::<&str>))
            .inspect(|_| self.entries += 1);
        match self
            .builder
            .borrowed_option::<str, str>(self.options, entries)
        {
            Err(BuildError::NoPrimaryItem) => self.dropped.push(line),
            added => _ = added.map_err(shorten)?,
        }
        within(self.entries, MAX_ENTRIES, "items in all the options")
    }

    /// Adds the option for a row of a matrix, given as each item and its entry.
    pub fn row<'i>(
        &mut self,
        line: u64,
        name: Option<&str>,
        entries: impl Iterator<Item = (&'i str, &'i str)>,
    ) -> Result<(), DlxErrorKind> {
        let mut items = Vec::new();
        for (item, entry) in entries {
            if bit(entry).ok_or_else(|| DlxErrorKind::MatrixEntry(quote(entry)))? {
                items.push(item);
            }
        }
        self.option(line, name, items.into_iter())
    }

    pub fn finish(self) -> Result<Document, DlxErrorKind> {
        if self.options == 0 || self.items == 0 {
            return Err(DlxErrorKind::NoOptions);
        }
        Ok(Document {
            problem: self.builder.build(),
            dropped: self.dropped,
            names: self.names.into_iter().collect(),
        })
    }
}

/// `text` with spaces in place of its comments, and LF at the end of every line. Comments that follow
/// something else on a line are kept unless `after_rows`, since a JSON string can hold `//`.
pub(super) fn blank_comments(text: &mut Vec<u8>, after_rows: bool) -> Result<&str, DlxError> {
    text.push(b'\n');
    let (mut start, mut number) = (0, 1);
    while let Some(length) = memchr::memchr2(b'\n', b'\r', &text[start..]) {
        let end = start + length;
        let kept = text::uncommented(&text[start..end]).len();
        if after_rows || kept == 0 {
            text[start + kept..end].fill(b' ');
        }
        str::from_utf8(&text[start..end]).map_err(|_| DlxErrorKind::NotUtf8.at(number))?;
        text[end] = if text[end..].starts_with(b"\r\n") {
            b' '
        } else {
            b'\n'
        };
        (start, number) = (end + 1, number + u64::from(text[end] == b'\n'));
    }
    str::from_utf8(text).map_err(|_| DlxErrorKind::NotUtf8.at(number))
}
