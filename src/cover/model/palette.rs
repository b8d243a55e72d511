//! Numbers the colours that each item is given.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Entry, Id, ItemId, Matrix, reserve};
use crate::Stop;

/// The colours of a matrix. A *key* is a place in the list of all the items, each followed by its colours.
#[derive(Default)]
pub(crate) struct Palette {
    /// Every item with every colour that some option gives it, ascending.
    pub colours: Vec<Entry>,
    /// Where the colours of each item start among those, and where the last end.
    first_colours: Vec<usize>,
    /// For each entry of the matrix, the key of its colour, or of its item if it has no colour.
    pub keys: Vec<u32>,
}

impl Palette {
    pub fn new(matrix: &Matrix) -> Result<Self, Stop> {
        // Most entries repeat a recent one, and a small cache of those spares the sort nearly all its work.
        let mut recent = vec![None; matrix.entries.len().min(1 << 16).next_power_of_two()];
        let (mut all, mask) = (Self::default(), recent.len() - 1);
        for &entry in &matrix.entries {
            if let Some(colour) = entry.colour
                && let slot = (entry.item.index() + 1021 * (colour.index() & mask)) & mask
                && recent[slot].replace(entry) != Some(entry)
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
            let nth = all.colours[all.colours_of(entry.item)].partition_point(|&it| it <= entry);
            all.keys.push((all.key(entry.item) + nth) as u32);
        }
        Ok(all)
    }

    pub fn key(&self, item: ItemId) -> usize {
        item.index() + self.first_colours[item.index()]
    }

    pub fn key_count(&self) -> usize {
        self.key(ItemId::new(self.first_colours.len() - 1))
    }

    /// Where the colours of `item` are in [`Self::colours`].
    pub fn colours_of(&self, item: ItemId) -> Range<usize> {
        self.first_colours[item.index()]..self.first_colours[item.index() + 1]
    }
}
