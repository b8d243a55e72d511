//! Which options of a primary item *support* each colour of a secondary item.
//!
//! Suppose that a primary item takes one option at most, as a row of a nonogram takes one pattern,
//! and that its options colour a secondary item, such as a cell. Then the options that make the cell
//! black, added together, are taken no more often than the cell is black. If the row must take an
//! option and all of them mention the cell, the two are equal: the cell cannot be black once the row
//! has lost its last such pattern. This is the support encoding of Gent ("Arc consistency in SAT",
//! 2002). It says much more than "each option implies its colour".

use alloc::vec;
use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::{Columns, Entry, Id, ItemId, Matrix, OptionId, reserve};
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
    /// Where the colours of each item start among those, and where the last end.
    first_colours: Vec<usize>,
    /// For each entry of the matrix, its [`key`](Self::key), plus 1 and the place of any colour among its item's.
    pub keys: Vec<u32>,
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
        let mut supports = Self::of_colours(matrix)?;
        // Each primary item's mentions are put in order by a counting sort on their keys.
        let mut places = vec![0; supports.key_count()];
        let (mut mentions, mut unsorted, mut keys) = (Vec::new(), Vec::new(), Vec::new());
        for (primary, item) in matrix.items.enumerate() {
            if supports.colours.is_empty() || !item.primary || item.most != 1 {
                continue;
            }
            let options = &columns[primary];
            let size: usize = options.iter().map(|&own| matrix.span(own).len()).sum();
            let mut start = mentions.len();
            if start + size > GROWTH * matrix.entries.len() {
                continue;
            }
            for &option in options {
                for (&entry, &key) in matrix
                    .option(option)
                    .iter()
                    .zip(&supports.keys[matrix.span(option)])
                {
                    if !supports.colours_of(entry.item).is_empty() {
                        keys.extend((places[key as usize] == 0).then_some(key));
                        places[key as usize] += 1;
                        unsorted.push((key, (entry, option)));
                    }
                }
            }
            keys.sort_unstable();
            let mut end = start;
            for &key in &keys {
                end += mem::replace(&mut places[key as usize], end);
            }
            if end > mentions.capacity() {
                reserve(&mut mentions, (start + end).max(matrix.entries.len()))?;
            }
            mentions.extend(unsorted.iter().map(|&(_, mention)| mention));
            for (key, mention) in unsorted.drain(..) {
                mentions[places[key as usize]] = mention;
                places[key as usize] += 1;
            }
            keys.drain(..).for_each(|key| places[key as usize] = 0);
            for run in mentions[start..].chunk_by(|a, b| a.0.item == b.0.item) {
                let is_total = run.len() == options.len();
                supports
                    .runs
                    .push((primary, is_total, start..start + run.len()));
                start += run.len();
            }
        }
        Ok(Self {
            mentions,
            ..supports
        })
    }

    /// The colours and keys of `matrix`, with no supports yet.
    fn of_colours(matrix: &Matrix) -> Result<Self, Stop> {
        // Most entries repeat a recent one, and a small cache of those spares the sort nearly all its work.
        let mut recent = vec![None; matrix.entries.len().min(1 << 16).next_power_of_two()];
        let (mut all, mask) = (Self::default(), recent.len() - 1);
        for &entry in &matrix.entries {
            if let Some(colour) = entry.colour
                && recent[(entry.item.index() + 1021 * (colour.index() & mask)) & mask]
                    .replace(entry)
                    != Some(entry)
            {
                all.colours.push(entry);
            }
        }
        all.colours.sort_unstable();
        all.colours.dedup();
        let first = |item| all.colours.partition_point(|colour| colour.item < item);
        all.first_colours = ItemId::all(matrix.items.len() + 1).map(first).collect();
        reserve(&mut all.keys, matrix.entries.len())?;
        for &entry in &matrix.entries {
            let own = &all.colours[all.colours_of(entry.item)];
            all.keys
                .push((all.key(entry.item) + own.partition_point(|&other| other <= entry)) as u32);
        }
        Ok(all)
    }

    /// The place of `item` in a list of all the items, each followed by its colours.
    pub fn key(&self, item: ItemId) -> usize {
        item.index() + self.first_colours[item.index()]
    }

    /// The length of that list.
    pub fn key_count(&self) -> usize {
        self.key(ItemId::new(self.first_colours.len() - 1))
    }

    /// Where the colours of `item` are in [`Self::colours`].
    pub fn colours_of(&self, item: ItemId) -> Range<usize> {
        self.first_colours[item.index()]..self.first_colours[item.index() + 1]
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
