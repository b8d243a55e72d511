//! Which options of a primary item *support* each colour of a secondary item.
//!
//! Suppose that a primary item takes one option at most, as a row of a nonogram takes one pattern,
//! and that its options colour a secondary item, such as a cell. Then the options that make the cell
//! black, added together, are taken no more often than the cell is black. If the row must take an
//! option and all of them mention the cell, the two are equal: the cell cannot be black once the row
//! has lost its last such pattern. This is the support encoding of Gent ("Arc consistency in SAT",
//! 2002). It says much more than "each option implies its colour".

use alloc::vec::Vec;
use core::ops::Range;

use super::{Columns, Entry, IdVec, ItemId, Matrix, OptionId, reserve};
use crate::Stop;

/// The supports list at most this many options for each entry of the matrix. An option is listed for
/// each pair of a primary and a coloured item in it, which could otherwise be quadratic.
const GROWTH: usize = 4;

/// An entry, and the option that it belongs to.
pub(crate) type Mention = (Entry, OptionId);

/// The colours of a matrix, and their supports.
#[derive(Clone, Debug, Default)]
pub(crate) struct Supports {
    /// Every item with every colour that some option gives it, ascending.
    pub colours: Vec<Entry>,
    mentions: Vec<Mention>,
    /// For each support: its primary item, whether it is total, and its place in `mentions`.
    runs: Vec<(ItemId, bool, Range<usize>)>,
}

/// What the options of one primary item, which takes at most one of them, say of one coloured item.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Support<'a> {
    pub primary: ItemId,
    pub item: ItemId,
    /// Whether every option of `primary` mentions `item`.
    pub is_total: bool,
    /// The options that do, by colour and then ascending. Those that give no colour come first.
    pub mentions: &'a [Mention],
}

impl Supports {
    /// Finds the supports of `matrix`, whose transpose is `columns`.
    ///
    /// Each primary item has all of its supports or, if they would pass [`GROWTH`], none. So they
    /// strengthen the rule that an option implies its colours, and do not replace it.
    pub fn new(matrix: &Matrix, columns: &Columns) -> Result<Self, Stop> {
        let mut colours = Vec::new();
        let mut is_coloured: IdVec<ItemId, _> = matrix.items.iter().map(|_| false).collect();
        for &entry in matrix.entries.iter().filter(|entry| entry.colour.is_some()) {
            colours.push(entry);
            is_coloured[entry.item] = true;
        }
        colours.sort_unstable();
        colours.dedup();
        let (mut mentions, mut runs) = (Vec::new(), Vec::new());
        for (primary, item) in matrix.items.enumerate() {
            if colours.is_empty() || !item.primary || item.most != 1 {
                continue;
            }
            let options = &columns[primary];
            let size: usize = options.iter().map(|&own| matrix.span(own).len()).sum();
            let mut start = mentions.len();
            if start + size > GROWTH * matrix.entries.len() {
                continue;
            }
            if start + size > mentions.capacity() {
                reserve(&mut mentions, 2 * start + size)?;
            }
            for &option in options {
                let entries = matrix.option(option).iter();
                let coloured = entries.filter(|entry| is_coloured[entry.item]);
                mentions.extend(coloured.map(|&entry| (entry, option)));
            }
            mentions[start..].sort_unstable();
            for run in mentions[start..].chunk_by(|a, b| a.0.item == b.0.item) {
                let is_total = run.len() == options.len();
                runs.push((primary, is_total, start..start + run.len()));
                start += run.len();
            }
        }
        Ok(Self {
            colours,
            mentions,
            runs,
        })
    }

    /// Where the colours of `item` are in [`Self::colours`].
    pub fn colours_of(&self, item: ItemId) -> Range<usize> {
        let start = self.colours.partition_point(|colour| colour.item < item);
        start..self.colours.partition_point(|colour| colour.item <= item)
    }

    /// The supports, by primary item and then by coloured item.
    pub fn iter(&self) -> impl Iterator<Item = Support<'_>> {
        self.runs.iter().map(|(primary, is_total, run)| Support {
            primary: *primary,
            item: self.mentions[run.start].0.item,
            is_total: *is_total,
            mentions: &self.mentions[run.clone()],
        })
    }
}

impl<'a> Support<'a> {
    /// The options that give the item `colour`, one of [`Supports::colours`]. There may be none.
    pub fn giving(self, colour: Entry) -> &'a [Mention] {
        let rest = &self.mentions[self.mentions.partition_point(|own| own.0 < colour)..];
        &rest[..rest.partition_point(|own| own.0 == colour)]
    }
}
