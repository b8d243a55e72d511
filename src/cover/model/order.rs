//! An order of the items in which those that share options stand close together.
//!
//! A search that breaks ties in this order keeps the frontier between covered and open items short,
//! whatever order the items came in. The shorter the frontier, the more often a subproblem recurs
//! and is found in the memo.

use alloc::vec::Vec;

use super::{Columns, Entry, Id, IdSet, IdVec, ItemId, Matrix, OptionId};
use crate::Stop;

/// The items of a matrix in some order, the primary ones first.
#[derive(Clone, Debug, Default)]
pub(crate) struct ItemOrder {
    pub items: Vec<ItemId>,
    /// Where each item is in `items`.
    pub places: IdVec<ItemId, u32>,
    // The rest is scratch space, kept so that a search that is used again allocates nothing.
    columns: Columns,
    seeds: Vec<ItemId>,
    seen_items: IdSet<ItemId>,
    seen_options: IdSet<OptionId>,
}

impl ItemOrder {
    /// Orders the items breadth first, those with fewer options first, after Cuthill and McKee.
    pub fn sweep(&mut self, matrix: &Matrix) -> Result<(), Stop> {
        self.columns.load(matrix)?;
        let (order, columns) = (&mut self.items, &self.columns);
        let all = ItemId::all(matrix.items.len());
        let is_primary = |&item: &ItemId| matrix.items[item].primary;
        let rank = |&item: &ItemId| (columns[item].len(), item);
        self.seeds.clear();
        self.seeds.extend(all.clone().filter(is_primary));
        self.seeds.sort_unstable_by_key(rank);
        self.seen_items.clear();
        self.seen_options.clear();
        order.clear();
        for &seed in &self.seeds {
            let mut next = order.len();
            if self.seen_items.insert(seed) {
                order.push(seed);
            }
            while let Some(&item) = order.get(next) {
                next += 1;
                let known = order.len();
                for &option in &columns[item] {
                    if self.seen_options.insert(option) {
                        let reached = matrix.option(option).iter().map(|entry| entry.item);
                        order.extend(reached.filter(|&item| self.seen_items.insert(item)));
                    }
                }
                order[known..].sort_unstable_by_key(rank);
            }
        }
        order.retain(is_primary);
        order.extend(all.filter(|item| !is_primary(item)));
        self.find_places();
        // The arena needs this memory more than the next sweep does.
        if matrix.entries.len() > 1 << 20 {
            self.columns = Columns::default();
        }
        Ok(())
    }

    /// Goes back to the items' own order if options span less of it, as in a board read row by row.
    pub fn keep_the_tighter(&mut self, matrix: &Matrix) {
        if total_span(matrix, |item| item.0) <= total_span(matrix, |item| self.places[item]) {
            self.items
                .sort_unstable_by_key(|&item| (!matrix.items[item].primary, item));
            self.find_places();
        }
    }

    fn find_places(&mut self) {
        self.places.resize(self.items.len(), 0);
        for (place, &item) in (0..).zip(&self.items) {
            self.places[item] = place;
        }
    }
}

/// The sum, over the options, of the distance between the first and last `place` of their primary items.
fn total_span(matrix: &Matrix, place: impl Fn(ItemId) -> u32) -> u64 {
    let span = |(_, entries): (OptionId, &[Entry])| {
        let items = entries.iter().map(|entry| entry.item);
        let places = items.filter(|&item| matrix.items[item].primary).map(&place);
        u64::from(places.clone().max().unwrap_or(0) - places.min().unwrap_or(0))
    };
    matrix.options().map(span).sum()
}
