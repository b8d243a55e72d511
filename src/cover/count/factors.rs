//! Takes a problem apart into factors that share no item, so that its count is the product of theirs.

use alloc::vec::Vec;

use crate::Stop;
use crate::cover::model::{Entry, Footprint, Id, IdVec, ItemId, Matrix, OptionId, refill, reserve};

/// With fewer factors that offer a choice, the memo finds the product by itself.
const FEWEST: usize = 8;

/// The factors that are yet to be taken. Each is known by its first item, its *root*.
#[derive(Clone, Debug)]
pub(crate) struct Factors {
    /// The items and the options of each factor in turn, ascending.
    items: Vec<ItemId>,
    options: Vec<OptionId>,
    roots: IdVec<ItemId, ItemId>,
}

impl Factors {
    /// The factors of `matrix`, if it has many.
    pub fn of(matrix: &Matrix) -> Result<Option<Self>, Stop> {
        Footprint::COPY.check(matrix)?;
        let roots = roots(matrix);
        let root_of = |option| roots[matrix.option(option)[0].item];
        let mut sizes: IdVec<ItemId, u32> = IdVec::default();
        refill(&mut sizes, roots.len(), 0);
        for (option, _) in matrix.options() {
            sizes[root_of(option)] += 1;
        }
        let offers_choice = |&(root, &options): &(ItemId, &u32)| {
            options > 1 || options == 1 && matrix.items[root].has_multiplicity()
        };
        if sizes.enumerate().filter(offers_choice).count() < FEWEST {
            return Ok(None);
        }
        Ok(Some(Self {
            items: grouped(roots.len(), roots.len(), |item| roots[item])?,
            options: grouped(matrix.option_count(), roots.len(), root_of)?,
            roots,
        }))
    }

    /// The share of the items that have been taken.
    pub fn taken(&self) -> f64 {
        1.0 - self.items.len() as f64 / self.roots.len() as f64
    }

    /// The factor with the most entries, and its options as [`take`](Self::take) gives them.
    pub fn largest(mut self, matrix: &Matrix) -> Result<(Matrix, Vec<OptionId>), Stop> {
        let (mut factor, mut largest) = (Matrix::default(), (Matrix::default(), Vec::new()));
        while let Some(options) = self.take(matrix, &mut factor)? {
            if factor.entries.len() > largest.0.entries.len() {
                largest = (core::mem::take(&mut factor), options);
            }
        }
        Ok(largest)
    }

    /// Makes `factor` the next factor of `matrix`, and gives the ids in `matrix` of its options.
    pub fn take(
        &mut self,
        matrix: &Matrix,
        factor: &mut Matrix,
    ) -> Result<Option<Vec<OptionId>>, Stop> {
        let Some(root) = self.items.last().map(|&last| self.roots[last]) else {
            return Ok(None);
        };
        let is_earlier = |item: ItemId| self.roots[item] < root;
        let first_item = self.items.partition_point(|&item| is_earlier(item));
        let first_option = self
            .options
            .partition_point(|&option| is_earlier(matrix.option(option)[0].item));
        let (items, options) = (&self.items[first_item..], &self.options[first_option..]);
        factor.clear();
        let entries = options.iter().map(|&option| matrix.option(option).len());
        reserve(&mut factor.entries, entries.sum())?;
        factor
            .items
            .extend(items.iter().map(|&item| matrix.items[item]));
        for &option in options {
            for &Entry { item, colour } in matrix.option(option) {
                let item = ItemId::new(items.partition_point(|&other| other < item));
                factor.entries.push(Entry { item, colour });
            }
            factor.end_option();
        }
        self.items.truncate(first_item);
        Ok(Some(self.options.split_off(first_option)))
    }
}

/// The first `count` ids, by a counting sort on their roots, which are among so many `items`.
fn grouped<I: Id>(count: usize, items: usize, root: impl Fn(I) -> ItemId) -> Result<Vec<I>, Stop> {
    let (mut ids, mut starts) = (Vec::new(), alloc::vec![0_u32; items + 1]);
    reserve(&mut ids, count)?;
    ids.resize(count, I::new(0));
    for id in I::all(count) {
        starts[root(id).index() + 1] += 1;
    }
    for item in 0..items {
        starts[item + 1] += starts[item];
    }
    for id in I::all(count) {
        let next = &mut starts[root(id).index()];
        ids[*next as usize] = id;
        *next += 1;
    }
    Ok(ids)
}

/// The root of each item, by union-find.
fn roots(matrix: &Matrix) -> IdVec<ItemId, ItemId> {
    // A forest, in which a parent comes before its children.
    let mut parents: IdVec<ItemId, _> = ItemId::all(matrix.items.len()).collect();
    for (_, entries) in matrix.options() {
        for entry in &entries[1..] {
            let [a, b] = [entries[0].item, entry.item].map(|mut item| {
                // Halving the path on the way keeps the trees shallow.
                while parents[item] != item {
                    parents[item] = parents[parents[item]];
                    item = parents[item];
                }
                item
            });
            parents[a.max(b)] = a.min(b);
        }
    }
    for item in ItemId::all(parents.len()) {
        parents[item] = parents[parents[item]];
    }
    parents
}
