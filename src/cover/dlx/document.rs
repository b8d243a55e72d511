//! What a file holds, and how the readers collect that within the limits.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use hashbrown::DefaultHashBuilder;
use indexmap::IndexSet;

use super::error::{Checked, DlxErrorKind, need, quote, shorten, within};
use super::words::bit;
use crate::cover::{BuildError, Builder, Problem};

/// The most bytes in a line.
pub(super) const MAX_LINE: usize = 16 << 20;
pub(super) const MAX_ITEMS: usize = 1_000_000;
pub(super) const MAX_OPTIONS: usize = 2_000_000;
const MAX_ENTRIES: usize = 16_000_000;
const MAX_COLOURS: usize = 1_000_000;
/// The most bytes in the names of all items and options.
const MAX_NAMES: usize = 32 << 20;
/// About how many bytes are added between two checks that there is memory for more.
const BATCH: usize = 1 << 20;

/// What a text holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Document {
    /// The problem. An option is its number in the text, from 1; dropped options are numbered too.
    pub problem: Problem<String, usize, String>,
    /// The lines, from 1, of the options that were dropped for having no primary item.
    pub dropped: Vec<u64>,
    /// The names of the options, if the text gives any. Option `n` is named `names[n - 1]`.
    pub names: Vec<String>,
}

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

/// A [`Document`] that is being read.
#[derive(Default)]
pub(super) struct Collector {
    pub builder: Builder<String, usize, String>,
    dropped: Vec<u64>,
    names: IndexSet<String, DefaultHashBuilder>,
    name_bytes: usize,
    pub options: usize,
    entries: usize,
    /// About the bytes that have been added since the last check of memory.
    unchecked: usize,
}

impl Collector {
    /// Checks the limits after one more item or option, whose names and entries take so many `bytes`.
    fn check(&mut self, bytes: usize) -> Checked {
        within(self.name_bytes, MAX_NAMES, "bytes in all the names")?;
        within(self.builder.items.len(), MAX_ITEMS, "items")?;
        within(self.options, MAX_OPTIONS, "options")?;
        within(self.entries, MAX_ENTRIES, "items in all the options")?;
        within(self.builder.colours.len(), MAX_COLOURS, "colours")?;
        self.unchecked += 64 + bytes;
        if self.unchecked < BATCH {
            return Ok(());
        }
        self.unchecked = 0;
        // The tables must be able to double, since most of them abort if they cannot.
        let names = self.builder.items.len() + self.builder.colours.len();
        need(MAX_NAMES + 48 * names + 24 * self.options)
    }

    /// Adds an item that is covered so many `times`, or else is secondary.
    pub fn item(&mut self, name: &str, times: Option<RangeInclusive<u32>>) -> Checked {
        let added = match times {
            Some(times) => self.builder.primary_times(name.into(), times),
            None => self.builder.secondary(name.into()),
        };
        self.name_bytes += name.len();
        added.map_err(shorten).and(self.check(name.len()))
    }

    /// Adds the option on `line`, which has these items and colours.
    pub fn option(&mut self, line: u64, entries: &[(&str, Option<&str>)], cost: i64) -> Checked {
        self.options += 1;
        self.entries += entries.len();
        match (self.builder).borrowed_option::<str, str>(self.options, entries.iter().copied()) {
            Err(BuildError::NoPrimaryItem) => self.dropped.push(line),
            Err(error) => return Err(shorten(error)),
            Ok(option) if cost != 0 => _ = self.builder.set_cost(option, cost),
            Ok(_) => {}
        }
        let colours = entries.iter().filter_map(|&(_, colour)| colour);
        self.check(8 * entries.len() + colours.map(str::len).sum::<usize>())
    }

    /// Adds the option on `line`, and any of its `items` that are new. Either all options have a `name`
    /// or none has.
    pub fn set(&mut self, line: u64, name: Option<&str>, items: &[String]) -> Checked {
        for item in items {
            if !self.builder.items.contains_key(item) {
                self.item(item, Some(1..=1))?;
            }
        }
        let entries = Vec::from_iter(items.iter().map(|item| (&**item, None)));
        self.names.try_reserve(1).map_err(|_| BuildError::Memory)?;
        if let Some(name) = name.filter(|&name| !self.names.insert(name.into())) {
            return Err(DlxErrorKind::SameName(quote(name)));
        }
        self.name_bytes += name.map_or(0, str::len);
        self.unchecked += name.map_or(0, str::len);
        self.option(line, &entries, 0)
    }

    /// Adds the option for the row of a matrix that has these `entries`. If no items have been named,
    /// the first row numbers them.
    pub fn row(&mut self, line: u64, name: Option<&str>, entries: &[&str]) -> Checked {
        if self.options == 0 && self.builder.items.is_empty() {
            (1..=entries.len()).try_for_each(|it| self.item(&it.to_string(), Some(1..=1)))?;
        }
        let (columns, mut items) = (self.builder.items.keys(), Vec::new());
        if entries.len() != columns.len() {
            return Err(DlxErrorKind::MatrixRow(columns.len()));
        }
        for (&entry, column) in entries.iter().zip(columns) {
            let is_set = bit(entry).ok_or_else(|| DlxErrorKind::MatrixEntry(quote(entry)))?;
            items.extend(is_set.then(|| column.clone()));
        }
        self.set(line, name, &items)
    }

    pub fn finish(self) -> Document {
        Document {
            problem: self.builder.build(),
            dropped: self.dropped,
            names: self.names.into_iter().collect(),
        }
    }
}

/// A problem as if it had been read from DLX text, with its options numbered from 1.
impl<O> From<&Problem<String, O>> for Document {
    fn from(problem: &Problem<String, O>) -> Self {
        let mut document = Collector::default().finish();
        let own = &mut document.problem;
        (own.matrix, own.items) = (problem.matrix.clone(), problem.items.clone());
        (own.options, own.costs) = ((1..=problem.options.len()).collect(), problem.costs.clone());
        document
    }
}
