//! A problem as the engines see it: a sparse matrix with a column for each item and a row for each
//! option.

use alloc::vec::Vec;
use core::ops::Range;

use super::lists::{Lists, span};
use super::{Colour, Id, IdVec, ItemId, OptionId, reserve};
use crate::Stop;

/// The most items, and the most entries, that a matrix holds. It keeps every sum within an `i32`.
pub(crate) const MAX_SIZE: usize = 1 << 27;

/// How often an item is to be covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Item {
    pub least: u32,
    pub most: u32,
    pub primary: bool,
}

impl Item {
    pub const ONCE: Self = Self::primary(1, 1);
    pub const SECONDARY: Self = Self {
        primary: false,
        ..Self::primary(0, 1)
    };

    pub const fn primary(least: u32, most: u32) -> Self {
        Self {
            least,
            most,
            primary: true,
        }
    }

    /// What is left of it once it has been covered so many `times`. `None` if it is then full.
    pub fn after(self, times: u32) -> Option<Self> {
        (times < self.most).then(|| Self {
            least: self.least.saturating_sub(times),
            most: self.most - times,
            ..self
        })
    }

    /// Whether it is primary, and to be covered other than exactly once.
    pub fn has_multiplicity(self) -> bool {
        self.primary && self != Self::ONCE
    }
}

/// One item of one option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry {
    pub item: ItemId,
    pub colour: Option<Colour>,
}

impl Entry {
    pub const fn plain(item: ItemId) -> Self {
        Self { item, colour: None }
    }

    /// A number that only equal entries share, and that sorts as they do.
    pub fn word(&self) -> u64 {
        let colour = self.colour.map_or(0, |colour| colour.index() as u64 + 1);
        u64::from(self.item.0) << 32 | colour
    }
}

/// Items, and options as runs of entries. No option repeats an item or lacks a primary one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Matrix {
    pub items: IdVec<ItemId, Item>,
    pub entries: Vec<Entry>,
    /// Where each option ends in `entries`.
    pub(super) ends: Vec<u32>,
    /// How many alike options each one stands for, which a count multiplies. Empty if each is just one.
    pub weights: Vec<u32>,
    /// Advice from the maker of the matrix, on which no answer depends. If there is any, the search
    /// keeps domain consistency, and prefers to branch on these items, whose options settle much.
    pub leading: Option<Vec<ItemId>>,
    /// Sets of items, each after a label. Only the symmetries that take each set to one with the same
    /// label make two solutions the same. A tiling has its rows and columns here.
    pub frame: Vec<(u64, Vec<ItemId>)>,
}

impl Matrix {
    pub fn clear(&mut self) {
        self.items.clear();
        self.entries.clear();
        self.ends.clear();
        self.weights.clear();
        self.leading = None;
        self.frame.clear();
    }

    /// Makes an option of the entries pushed since the last one.
    #[inline]
    pub fn end_option(&mut self) -> OptionId {
        self.ends.push(self.entries.len() as u32);
        OptionId::new(self.ends.len() - 1)
    }

    /// Takes back the entries that have been pushed since the last option.
    #[inline]
    pub fn drop_unfinished_option(&mut self) {
        (self.entries).truncate(self.ends.last().map_or(0, |&end| end as usize));
    }

    pub fn has_multiplicities(&self) -> bool {
        self.items.iter().any(|item| item.has_multiplicity())
    }

    pub fn option_count(&self) -> usize {
        self.ends.len()
    }

    pub fn weight(&self, option: OptionId) -> u32 {
        self.weights.get(option.index()).copied().unwrap_or(1)
    }

    /// Where `option` is in `entries`.
    #[inline]
    pub fn span(&self, option: OptionId) -> Range<usize> {
        span(&self.ends, option)
    }

    #[inline]
    pub fn option(&self, option: OptionId) -> &[Entry] {
        &self.entries[self.span(option)]
    }

    pub fn options(&self) -> impl ExactSizeIterator<Item = (OptionId, &[Entry])> + Clone {
        OptionId::all(self.ends.len()).map(|option| (option, self.option(option)))
    }

    /// Every entry in order, with the option that it belongs to.
    pub fn entries_by_option(&self) -> impl Iterator<Item = (Entry, OptionId)> + Clone {
        (self.options()).flat_map(|(option, own)| own.iter().map(move |&entry| (entry, option)))
    }

    /// Whether no two options of a solution can both have `entry`.
    pub fn is_exclusive(&self, entry: Entry) -> bool {
        entry.colour.is_none() && self.items[entry.item].most == 1
    }

    /// Adds some `options` of another matrix, the `whole`, with their weights. Each item of that one has
    /// its id here in `places`, or is left out.
    pub fn copy_options(
        &mut self,
        whole: &Self,
        options: &[OptionId],
        places: &IdVec<ItemId, Option<ItemId>>,
    ) -> Result<(), Stop> {
        let sizes = options.iter().map(|&option| whole.span(option).len());
        reserve(&mut self.entries, sizes.sum())?;
        for &option in options {
            for &Entry { item, colour } in whole.option(option) {
                (self.entries).extend(places[item].map(|item| Entry { item, colour }));
            }
            self.weights.extend(whole.weights.get(option.index()));
            self.end_option();
        }
        Ok(())
    }
}

/// A matrix read the other way: the options of each item, ascending.
pub(crate) type Columns = Lists<ItemId, OptionId>;

impl Columns {
    pub fn of(matrix: &Matrix) -> Result<Self, Stop> {
        let mut columns = Self::default();
        columns.load(matrix).map(|()| columns)
    }

    /// Transposes `matrix`, in the memory of the last one.
    pub fn load(&mut self, matrix: &Matrix) -> Result<(), Stop> {
        self.truncate(0);
        reserve(&mut self.values, matrix.entries.len())?;
        let pairs = matrix.entries_by_option();
        self.extend_grouped(matrix.items.len(), pairs.map(|it| (it.0.item, it.1)));
        Ok(())
    }
}
