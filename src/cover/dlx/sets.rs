//! Collects the plain sets of items that matrices and JSON hold, within the limits.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use bitvec::vec::BitVec;
use hashbrown::DefaultHashBuilder;
use indexmap::IndexSet;

use super::error::{quote, shorten, within};
use super::{DlxError, DlxErrorKind, Document, MAX_ENTRIES, MAX_ITEMS, MAX_OPTIONS, bit};
use crate::cover::{BuildError, Builder};
use crate::memory::has_room;

/// The most bytes in the names of all items and options, which are held beside the whole text.
const MAX_NAMES: usize = 32 << 20;
/// How many items and options are added between two checks that there is memory for more.
const BATCH: usize = 1 << 14;

type Added = Result<(), DlxErrorKind>;

/// Checks that there is memory for a row of so many `columns`, with their names and items.
pub(super) fn room_for(columns: usize) -> Added {
    need(256 * columns)
}

fn need(bytes: usize) -> Added {
    Ok(has_room(bytes).then_some(()).ok_or(BuildError::Memory)?)
}

#[derive(Default)]
pub(super) struct Sets {
    /// The items of a matrix. If none are given, its first row numbers them.
    pub columns: Vec<String>,
    builder: Builder<String, usize, String>,
    dropped: Vec<u64>,
    names: IndexSet<String, DefaultHashBuilder>,
    name_bytes: usize,
    items: usize,
    options: usize,
    entries: usize,
}

impl Sets {
    /// Checks the limits after one more item or option, which has this `name`.
    fn check(&mut self, name: &str) -> Added {
        self.name_bytes += name.len();
        within(self.name_bytes, MAX_NAMES, "bytes in all the names")?;
        within(self.items, MAX_ITEMS, "items")?;
        within(self.options, MAX_OPTIONS, "options")?;
        // The tables must be able to double, since most of them abort if they cannot.
        let size = self.items + self.options;
        let bytes = (size.is_multiple_of(BATCH)).then_some(MAX_NAMES + 24 * size);
        bytes.map_or(Ok(()), need)
    }

    fn item(&mut self, name: String) -> Added {
        self.items += 1;
        self.check(&name)?;
        self.builder.primary(name).map_err(shorten)
    }

    /// Adds the option on `line`, and any new `items`. Either all options have a `name` or none has.
    pub fn set(&mut self, line: u64, name: Option<&str>, items: &[impl AsRef<str>]) -> Added {
        let items = items.iter().map(AsRef::as_ref);
        for item in items.clone() {
            if !self.builder.has_item(item) {
                self.item(item.into())?;
            }
        }
        (self.options, self.entries) = (self.options + 1, self.entries + items.len());
        within(self.entries, MAX_ENTRIES, "items in all the options")?;
        self.check(name.unwrap_or_default())?;
        if let Some(name) = name {
            self.names.try_reserve(1).map_err(|_| BuildError::Memory)?;
            if !self.names.insert(name.into()) {
                return Err(DlxErrorKind::SameName(quote(name)));
            }
        }
        let entries = items.map(|item| (item, None::<&str>));
        match (self.builder).borrowed_option::<str, str>(self.options, entries) {
            Err(BuildError::NoPrimaryItem) => self.dropped.push(line),
            added => _ = added.map_err(shorten)?,
        }
        Ok(())
    }

    /// Adds the option for the row of a matrix that has these `entries`.
    pub fn row(&mut self, line: u64, name: Option<&str>, entries: &[&str]) -> Added {
        let entry = |&entry| bit(entry).ok_or_else(|| DlxErrorKind::MatrixEntry(quote(entry)));
        let row: BitVec = entries.iter().map(entry).collect::<Result<_, _>>()?;
        let mut columns = core::mem::take(&mut self.columns);
        if self.options == 0 {
            columns.extend((columns.len()..row.len()).map(|column| (column + 1).to_string()));
            for name in &columns {
                self.item(name.clone())?;
            }
        }
        if row.len() != columns.len() {
            return Err(DlxErrorKind::MatrixRow(columns.len()));
        }
        let items = Vec::from_iter(row.iter_ones().map(|at| &columns[at]));
        self.set(line, name, &items)?;
        self.columns = columns;
        Ok(())
    }

    pub fn finish(self) -> Result<Document, DlxError> {
        if self.options == 0 || self.items == 0 {
            return Err(DlxErrorKind::NoOptions.at(1));
        }
        Ok(Document {
            problem: self.builder.build(),
            dropped: self.dropped,
            names: self.names.into_iter().collect(),
        })
    }
}
