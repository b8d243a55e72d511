//! A problem as the engines see it: a sparse matrix with a column for each item and a row for each
//! option.

use alloc::vec::Vec;
use core::ops::{Index, Range};

use super::{Colour, Id, IdVec, ItemId, OptionId, refill, reserve};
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
        least: 0,
        most: 1,
        primary: false,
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
}

/// Items, and options as runs of entries. No option repeats an item or lacks a primary one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Matrix {
    pub items: IdVec<ItemId, Item>,
    pub entries: Vec<Entry>,
    /// Where each option ends in `entries`.
    ends: Vec<u32>,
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

    pub fn options(&self) -> impl ExactSizeIterator<Item = (OptionId, &[Entry])> {
        OptionId::all(self.ends.len()).map(|option| (option, self.option(option)))
    }
}

/// A matrix read the other way: the options of each item, ascending.
#[derive(Clone, Debug, Default)]
pub(crate) struct Columns {
    options: Vec<OptionId>,
    ends: IdVec<ItemId, u32>,
}

impl Columns {
    /// Transposes `matrix` by a counting sort, in the memory of the last one.
    pub fn load(&mut self, matrix: &Matrix) -> Result<(), Stop> {
        reserve(&mut self.options, matrix.entries.len())?;
        refill(&mut self.ends, matrix.items.len(), 0);
        for entry in &matrix.entries {
            self.ends[entry.item] += 1;
        }
        // Each end begins at the start of its column, and moves on as the column fills.
        let mut start = 0;
        for end in self.ends.iter_mut() {
            start += core::mem::replace(end, start);
        }
        self.options.resize(matrix.entries.len(), OptionId::new(0));
        for (option, entries) in matrix.options() {
            for entry in entries {
                self.options[self.ends[entry.item] as usize] = option;
                self.ends[entry.item] += 1;
            }
        }
        Ok(())
    }
}

impl Index<ItemId> for Columns {
    type Output = [OptionId];

    #[inline]
    fn index(&self, item: ItemId) -> &[OptionId] {
        &self.options[span(&self.ends, item)]
    }
}

/// The run that `id` stands for, among runs laid end to end.
#[inline]
fn span(ends: &[u32], id: impl Id) -> Range<usize> {
    let start = id.index().checked_sub(1).map_or(0, |before| ends[before]);
    start as usize..ends[id.index()] as usize
}
