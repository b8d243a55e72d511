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

use super::decomposition::{Decomposition, NodeId};
use super::fields::FieldKind;
use crate::cover::model::{Allowance, Columns, Id, IdVec, ItemId, Matrix, OptionId, ranked};
use crate::random::Random;

/// An item with more neighbours than this is left out of the graph, and eliminated last. To keep up
/// its list would take quadratic time.
const HUB: usize = 256;
/// An item with more neighbours than this cannot be eliminated. A tree so wide is seldom cheap, and
/// dense graphs, on which this method is slow, are then given up early.
const CROWDED: usize = 40;

/// Adds all the options to `plan`, or gives `None` to give up. Each `variant` after the first breaks
/// ties and near ties at random.
pub(super) fn decompose(
    (matrix, columns): (&Matrix, &Columns),
    variant: u64,
    plan: &mut Decomposition,
    allowance: &mut Allowance,
) -> Option<()> {
    let (mut graph, mut left_out) = (Graph::default(), IdVec::default());
    graph.stamps.resize(columns.len(), 0);
    for (item, options) in columns.iter() {
        let mut neighbours = Vec::new();
        graph.stamp += 1;
        graph.add(item);
        for &option in options {
            if neighbours.len() <= HUB {
                allowance.spend(1 + matrix.option(option).len() / 2)?;
                let others = matrix.option(option).iter().map(|entry| entry.item);
                neighbours.extend(others.filter(|&other| graph.add(other)));
            }
        }
        left_out.push(neighbours.len() > HUB || plan.fields.of[item].kind == FieldKind::Free);
        graph.neighbours.push(if left_out[item] {
            Vec::new()
        } else {
            neighbours
        });
    }
    (graph.neighbours.iter_mut()).for_each(|own| own.retain(|&other| !left_out[other]));
    let (last, first): (Vec<_>, _) = ItemId::all(columns.len()).partition(|&it| left_out[it]);
    let order = [graph.eliminate(first, variant, allowance)?, last].concat();
    build_tree(matrix, &order, plan, allowance)
}

#[derive(Default)]
struct Graph {
    neighbours: IdVec<ItemId, Vec<ItemId>>,
    /// The items of one set have the current `stamp` here.
    stamps: IdVec<ItemId, u64>,
    stamp: u64,
}

impl Graph {
    /// Adds `item` to the stamped set, and says whether it is new there.
    fn add(&mut self, item: ItemId) -> bool {
        mem::replace(&mut self.stamps[item], self.stamp) != self.stamp
    }

    fn stamp_neighbours(&mut self, item: ItemId) {
        self.stamp += 1;
        (self.neighbours[item].iter()).for_each(|&other| self.stamps[other] = self.stamp);
    }

    /// How bad it would be to eliminate `item`: twice the missing pairs, and its degree to break ties.
    fn cost(&mut self, item: ItemId, allowance: &mut Allowance) -> Option<f32> {
        let mut missing = self.neighbours[item].len().pow(2);
        if self.neighbours[item].len() <= CROWDED {
            self.stamp_neighbours(item);
            for theirs in self.neighbours[item].iter().map(|&it| &self.neighbours[it]) {
                allowance.spend(2 + theirs.len() / 3)?;
                let is_stamped = |&&third: &&ItemId| self.stamps[third] == self.stamp;
                missing -= theirs.iter().filter(is_stamped).count();
            }
        }
        Some(missing as f32)
    }

    /// The `changed` items, which at first are all in the graph, in the order of their elimination.
    fn eliminate(
        mut self,
        mut changed: Vec<ItemId>,
        variant: u64,
        allowance: &mut Allowance,
    ) -> Option<Vec<ItemId>> {
        let (mut random, noise) = (Random::new(2 * variant + 1), 0.5 * variant.min(1) as f32);
        let factors = (self.stamps.iter()).map(|_| 1.0 + noise * random.fraction());
        let factors: IdVec<ItemId, f32> = factors.collect();
        // Positive floats are ordered as their bits are. The heap also holds costs that are out of date.
        let mut costs: IdVec<ItemId, u32> = factors.iter().map(|_| 0).collect();
        let (mut heap, mut order) = (BinaryHeap::new(), Vec::new());
        loop {
            for item in changed {
                costs[item] = (self.cost(item, allowance)? * factors[item]).to_bits();
                heap.push(Reverse((costs[item], item)));
            }
            let mut cheapest = core::iter::from_fn(|| heap.pop());
            let Some(Reverse((_, item))) = cheapest.find(|Reverse(it)| costs[it.1] == it.0) else {
                return Some(order);
            };
            (costs[item], changed) = (u32::MAX, mem::take(&mut self.neighbours[item]));
            (changed.len() <= CROWDED).then(|| order.push(item))?;
            for &other in &changed {
                allowance.spend(20 + self.neighbours[other].len() + changed.len())?;
                self.neighbours[other].retain(|&third| third != item);
                self.stamp_neighbours(other);
                let is_new = |&&third: &&ItemId| third != other && self.stamps[third] != self.stamp;
                self.neighbours[other].extend(changed.iter().filter(is_new));
            }
        }
    }
}

/// Makes a table for each item in `order`, by joining the options and earlier tables that have it.
fn build_tree(
    matrix: &Matrix,
    order: &[ItemId],
    plan: &mut Decomposition,
    allowance: &mut Allowance,
) -> Option<()> {
    let mut ranks: IdVec<ItemId, usize> = order.iter().map(|_| 0).collect();
    (order.iter().enumerate()).for_each(|(rank, &item)| ranks[item] = rank);
    // An option goes with its first item. Those that also have the same first item that can take
    // only one of them make one leaf, and any other option is a leaf by itself.
    let places = ranked(matrix.options().map(|(option, entries)| {
        let exclusive = entries.iter().filter(|&&entry| matrix.is_exclusive(entry));
        let leaf = exclusive.map(|entry| ranks[entry.item]).min();
        let first = entries.iter().map(|entry| ranks[entry.item]).min();
        (first.unwrap_or(0) as u64) << 32 | leaf.unwrap_or(order.len() + option.index()) as u64
    }));
    let mut leaves = places.chunk_by(|a, b| a.0 == b.0).peekable();
    let mut waiting: Vec<Vec<NodeId>> = alloc::vec![Vec::new(); order.len()];
    for rank in 0..order.len() {
        let mut parts = mem::take(&mut waiting[rank]);
        while let Some(leaf) = leaves.next_if(|leaf| leaf[0].0 >> 32 == rank as u64) {
            let options = leaf.iter().map(|it| OptionId::new(it.1 as usize));
            parts.push(plan.leaf(matrix, &Vec::from_iter(options))?);
        }
        allowance.spend(parts.len())?;
        // Small tables are joined first, so that the largest is gone through once.
        let by_size = ranked(parts.iter().map(|&it| plan.nodes[it].rows.to_bits().into()));
        let mut parts = by_size.iter().map(|it| parts[it.1 as usize]);
        if let Some(first) = parts.next()
            && let node = parts.try_fold(first, |node, other| plan.join(node, other))?
            && let Some(next) = plan.open[node].iter().map(|it| ranks[it.0]).min()
        {
            waiting[next].push(node);
        }
    }
    Some(())
}
