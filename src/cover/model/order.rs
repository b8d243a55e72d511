//! An order of the items in which those that share options stand close together.
//!
//! A search that breaks ties in this order keeps the frontier between covered and open items short,
//! whatever order the items came in. The shorter the frontier, the more often a subproblem recurs
//! and is found in the memo.

use alloc::vec::Vec;

use super::{Columns, Entry, Id, IdSet, IdVec, ItemId, Matrix, OptionId, refill};
use crate::Stop;

/// A breadth-first search of the items, in which two are neighbours if an option has both.
#[derive(Clone, Debug, Default)]
pub(crate) struct BreadthFirst {
    /// The items in the order in which they were reached.
    pub reached: Vec<ItemId>,
    /// For each of them, the steps from its seed, plus one for the seed and each item before it. So the
    /// parts that different seeds reach have different depths. The other items have 0.
    pub depths: IdVec<ItemId, u32>,
    followed: IdSet<OptionId>,
}

impl BreadthFirst {
    /// Searches from each of `seeds` that has not been reached by then. Of the neighbours of an item,
    /// those with fewer options come first, as in the order of Cuthill and McKee.
    pub fn run(&mut self, matrix: &Matrix, columns: &Columns, seeds: &[ItemId]) {
        let (reached, depths) = (&mut self.reached, &mut self.depths);
        refill(depths, matrix.items.len(), 0);
        reached.clear();
        self.followed.clear();
        for &seed in seeds {
            let mut next = reached.len();
            if depths[seed] == 0 {
                depths[seed] = next as u32 + 1;
                reached.push(seed);
            }
            while let Some(&item) = reached.get(next) {
                let known = reached.len();
                let options = columns[item].iter().filter(|&&it| self.followed.insert(it));
                for entry in options.flat_map(|&option| matrix.option(option)) {
                    if depths[entry.item] == 0 {
                        depths[entry.item] = depths[item] + 1;
                        reached.push(entry.item);
                    }
                }
                sort_by_options(&mut reached[known..], columns);
                next += 1;
            }
        }
    }
}

fn sort_by_options(items: &mut [ItemId], columns: &Columns) {
    items.sort_unstable_by_key(|&item| (columns[item].len(), item));
}

/// The items of a matrix in some order, the primary ones first.
#[derive(Clone, Debug, Default)]
pub(crate) struct ItemOrder {
    pub items: Vec<ItemId>,
    /// Where each item is in `items`.
    pub places: IdVec<ItemId, u32>,
    // These are kept so that a search that is used again allocates nothing.
    columns: Columns,
    search: BreadthFirst,
}

impl ItemOrder {
    /// Orders the items breadth first, starting from the one with the fewest options.
    pub fn sweep(&mut self, matrix: &Matrix) -> Result<(), Stop> {
        self.columns.load(matrix)?;
        self.items.clear();
        (self.items).extend(ItemId::all(matrix.items.len()).filter(|&it| matrix.items[it].primary));
        sort_by_options(&mut self.items, &self.columns);
        self.search.run(matrix, &self.columns, &self.items);
        self.items.clone_from(&self.search.reached);
        self.finish(matrix);
        // The arena needs this memory more than the next sweep does.
        if matrix.entries.len() > 1 << 20 {
            self.columns = Columns::default();
        }
        Ok(())
    }

    /// Goes back to the items' own order if options span less of it, as in a board read row by row.
    pub fn keep_the_tighter(&mut self, matrix: &Matrix) {
        if total_span(matrix, |item| item.0) <= total_span(matrix, |item| self.places[item]) {
            self.items.clear();
            self.items.extend(ItemId::all(matrix.items.len()));
            self.finish(matrix);
        }
    }

    /// Puts the secondary items last, in their own order, and finds the place of each item.
    fn finish(&mut self, matrix: &Matrix) {
        let all = ItemId::all(matrix.items.len());
        self.items.retain(|&it| matrix.items[it].primary);
        (self.items).extend(all.filter(|&it| !matrix.items[it].primary));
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
