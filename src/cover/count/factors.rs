//! Takes a problem apart into factors that share no item, so that its count is the product of theirs.

use alloc::vec::Vec;

use crate::cover::model::{Entry, Id, IdVec, ItemId, Matrix, OptionId};

/// With fewer factors that offer a choice, the memo finds the product by itself.
const FEWEST: usize = 8;

/// The factors that are yet to be taken. Each is known by one of its items, its root.
#[derive(Clone, Debug)]
pub(crate) struct Factors {
    /// The items, and the options, each paired with its root and sorted by that.
    items: Vec<(ItemId, ItemId)>,
    options: Vec<(ItemId, OptionId)>,
    /// The number of each item within its factor.
    places: IdVec<ItemId, ItemId>,
}

impl Factors {
    /// The factors of `matrix`, if it has many.
    pub fn of(matrix: &Matrix) -> Option<Self> {
        let all = ItemId::all(matrix.items.len());
        let mut sets = UnionFind(all.clone().collect());
        for (_, entries) in matrix.options() {
            for entry in &entries[1..] {
                sets.join(entries[0].item, entry.item);
            }
        }
        let rooted = |(option, entries): (_, &[Entry])| (sets.root(entries[0].item), option);
        let mut options: Vec<_> = matrix.options().map(rooted).collect();
        options.sort_unstable();
        let offers_choice =
            |own: &&[(ItemId, _)]| own.len() > 1 || matrix.items[own[0].0].has_multiplicity();
        let factors = options.chunk_by(|a, b| a.0 == b.0);
        factors.filter(offers_choice).nth(FEWEST - 1)?;

        let mut items: Vec<_> = all.map(|item| (sets.root(item), item)).collect();
        items.sort_unstable();
        Some(Self {
            items,
            options,
            places: sets.0,
        })
    }

    /// The share of the items that have been taken.
    pub fn taken(&self) -> f64 {
        1.0 - self.items.len() as f64 / self.places.len() as f64
    }

    /// The factor with the most entries, as [`take`](Self::take) gives it.
    pub fn largest(mut self, matrix: &Matrix) -> (Matrix, Vec<OptionId>) {
        let (mut factor, mut largest) = (Matrix::default(), (Matrix::default(), Vec::new()));
        while let Some(options) = self.take(matrix, &mut factor) {
            if factor.entries.len() > largest.0.entries.len() {
                largest = (core::mem::take(&mut factor), options);
            }
        }
        largest
    }

    /// Makes `factor` the next factor of `matrix`, and gives the ids in `matrix` of its options.
    pub fn take(&mut self, matrix: &Matrix, factor: &mut Matrix) -> Option<Vec<OptionId>> {
        let &(root, _) = self.items.last()?;
        factor.clear();
        for item in drain(&mut self.items, root) {
            self.places[item] = ItemId::new(factor.items.len());
            factor.items.push(matrix.items[item]);
        }
        let options: Vec<_> = drain(&mut self.options, root).collect();
        for &option in &options {
            for &Entry { item, colour } in matrix.option(option) {
                let item = self.places[item];
                factor.entries.push(Entry { item, colour });
            }
            factor.end_option();
        }
        Some(options)
    }
}

/// Takes from `members` those of `root`, which is the last root.
fn drain<T>(members: &mut Vec<(ItemId, T)>, root: ItemId) -> impl Iterator<Item = T> {
    let start = members.partition_point(|member| member.0 < root);
    members.drain(start..).map(|member| member.1)
}

/// Disjoint sets of items, as the parent of each in a forest.
struct UnionFind(IdVec<ItemId, ItemId>);

impl UnionFind {
    /// Halves the path on the way, which keeps the trees shallow.
    fn root(&mut self, mut item: ItemId) -> ItemId {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    fn join(&mut self, a: ItemId, b: ItemId) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
    }
}
