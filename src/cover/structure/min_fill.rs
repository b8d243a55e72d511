//! Finds a tree decomposition by eliminating the items one at a time.
//!
//! Two items are *neighbours* if an option has both. To *eliminate* an item is to put all that
//! concerns it into one table, which makes its neighbours neighbours of one another. The next item
//! is always one whose elimination adds the fewest such pairs. This is the min-fill rule (see
//! Bodlaender and Koster, "Treewidth computations I. Upper bounds", 2010).

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::mem;

use super::{Attempt, FieldKind, NodeId};
use crate::cover::model::{Id, IdVec, ItemId, OptionId};

/// An item with more neighbours than this is left out of the graph, and eliminated last. To keep up
/// its list would take quadratic time.
const HUB: usize = 256;
/// An item with more neighbours than this cannot be eliminated. A tree so wide is seldom cheap, and
/// dense graphs, on which this method is slow, are then given up early.
const CROWDED: usize = 40;

/// Each `variant` after the first breaks ties and near ties at random.
pub(super) fn decompose(attempt: &mut Attempt, variant: u64) -> Option<()> {
    let order = Graph::new(attempt)?.eliminate_all(attempt, variant)?;
    build_tree(attempt, &order)
}

struct Graph {
    neighbours: IdVec<ItemId, Vec<ItemId>>,
    /// The items that take no part in the graph.
    left_out: IdVec<ItemId, bool>,
    /// The items of one set have the current `stamp` here.
    stamps: IdVec<ItemId, u64>,
    stamp: u64,
}

impl Graph {
    fn new(attempt: &mut Attempt) -> Option<Self> {
        let (matrix, fields) = (attempt.matrix, attempt.decomposition.fields.of.iter());
        let mut graph = Self {
            neighbours: IdVec::default(),
            left_out: fields.map(|field| field.kind == FieldKind::Free).collect(),
            stamps: matrix.items.iter().map(|_| 0).collect(),
            stamp: 0,
        };
        for item in ItemId::all(matrix.items.len()) {
            let mut neighbours = Vec::new();
            graph.stamp += 1;
            graph.stamps[item] = graph.stamp;
            for &option in &attempt.columns[item] {
                attempt.spend(1 + matrix.option(option).len() / 2)?;
                let others = matrix.option(option).iter().map(|entry| entry.item);
                neighbours.extend(others.filter(|&other| graph.add(other)));
                if neighbours.len() > HUB {
                    (graph.left_out[item], neighbours) = (true, Vec::new());
                    break;
                }
            }
            graph.neighbours.push(neighbours);
        }
        for neighbours in graph.neighbours.iter_mut() {
            neighbours.retain(|&other| !graph.left_out[other]);
        }
        Some(graph)
    }

    /// Adds `item` to the stamped set, and says whether it is new there.
    fn add(&mut self, item: ItemId) -> bool {
        mem::replace(&mut self.stamps[item], self.stamp) != self.stamp
    }

    fn stamp_neighbours(&mut self, item: ItemId) {
        self.stamp += 1;
        for &other in &self.neighbours[item] {
            self.stamps[other] = self.stamp;
        }
    }

    /// How bad it would be to eliminate `item`: twice the missing pairs, and its degree to break ties.
    fn cost(&mut self, attempt: &mut Attempt, item: ItemId) -> Option<f32> {
        let degree = self.neighbours[item].len();
        let mut missing = degree * degree;
        if degree <= CROWDED {
            self.stamp_neighbours(item);
            for &other in &self.neighbours[item] {
                let theirs = &self.neighbours[other];
                attempt.spend(2 + theirs.len() / 3)?;
                missing -= theirs
                    .iter()
                    .filter(|&&third| self.stamps[third] == self.stamp)
                    .count();
            }
        }
        Some(missing as f32)
    }

    /// All the items, in the order of their elimination.
    fn eliminate_all(mut self, attempt: &mut Attempt, variant: u64) -> Option<Vec<ItemId>> {
        let all = ItemId::all(self.neighbours.len());
        let noise = if variant == 0 { 0.0 } else { 0.5 };
        let factors: IdVec<ItemId, f32> = all
            .clone()
            .map(|_| 1.0 + noise * attempt.random.fraction())
            .collect();
        // Positive floats are ordered as their bits are. The heap also holds costs that are out of date.
        let mut costs: IdVec<ItemId, u32> = all.clone().map(|_| 0).collect();
        let (mut heap, mut order) = (BinaryHeap::new(), Vec::new());
        let (last, mut changed): (Vec<_>, Vec<_>) = all.partition(|&item| self.left_out[item]);
        loop {
            for item in changed {
                costs[item] = (self.cost(attempt, item)? * factors[item]).to_bits();
                heap.push(Reverse((costs[item], item)));
            }
            let mut entries = core::iter::from_fn(|| heap.pop());
            let Some(Reverse((_, item))) =
                entries.find(|&Reverse((cost, item))| costs[item] == cost)
            else {
                order.extend(last);
                return Some(order);
            };
            (costs[item], changed) = (u32::MAX, mem::take(&mut self.neighbours[item]));
            if changed.len() > CROWDED {
                return None;
            }
            order.push(item);
            for &other in &changed {
                attempt.spend(20 + self.neighbours[other].len() + changed.len())?;
                self.neighbours[other].retain(|&third| third != item);
                self.stamp_neighbours(other);
                let is_new = |&&third: &&ItemId| third != other && self.stamps[third] != self.stamp;
                self.neighbours[other].extend(changed.iter().filter(is_new));
            }
        }
    }
}

/// Makes a table for each item in `order`, by joining the options and earlier tables that have it.
fn build_tree(attempt: &mut Attempt, order: &[ItemId]) -> Option<()> {
    let matrix = attempt.matrix;
    let mut ranks: IdVec<ItemId, u32> = order.iter().map(|_| 0).collect();
    for (rank, &item) in (0..).zip(order) {
        ranks[item] = rank;
    }
    // An option goes with its first item. Those that also have the same first item that can take
    // only one of them make one leaf, and any other option is a leaf by itself.
    let place = |option: OptionId| {
        let entries = matrix.option(option).iter();
        let exclusive = entries
            .clone()
            .filter(|entry| entry.colour.is_none() && matrix.items[entry.item].most == 1);
        let leaf = exclusive.map(|entry| ranks[entry.item]).min();
        let first = entries.map(|entry| ranks[entry.item]).min().unwrap_or(0);
        (
            first,
            leaf.unwrap_or((order.len() + option.index()) as u32),
            option,
        )
    };
    let mut places: Vec<_> = OptionId::all(matrix.option_count()).map(place).collect();
    places.sort_unstable();
    let mut leaves = places.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).peekable();
    let mut waiting: Vec<Vec<NodeId>> = alloc::vec![Vec::new(); order.len()];
    let mut options = Vec::new();
    for rank in 0..order.len() {
        let mut parts = mem::take(&mut waiting[rank]);
        while let Some(leaf) = leaves.next_if(|leaf| leaf[0].0 as usize == rank) {
            options.clear();
            options.extend(leaf.iter().map(|place| place.2));
            parts.push(attempt.decomposition.leaf(matrix, &options)?);
        }
        // Small tables are joined first, so that the largest is gone through once.
        parts.sort_by_key(|&part| attempt.decomposition.rows(part).to_bits());
        let Some((&first, others)) = parts.split_first() else {
            continue;
        };
        let node = others.iter().try_fold(first, |node, &other| {
            attempt.spend(1)?;
            attempt.decomposition.join(node, other)
        })?;
        let open = attempt.decomposition.open(node).iter();
        match open.map(|open| ranks[open.item]).min() {
            Some(next) => waiting[next as usize].push(node),
            None => attempt.decomposition.add_root(node),
        }
    }
    Some(())
}
