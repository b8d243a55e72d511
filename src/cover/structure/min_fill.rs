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

use super::fields::FieldKind;
use super::planner::Attempt;
use crate::cover::model::{Id, IdVec, ItemId, OptionId, ranked};

/// An item with more neighbours than this is left out of the graph, and eliminated last. To keep up
/// its list would take quadratic time.
const HUB: usize = 256;
/// An item with more neighbours than this cannot be eliminated. A tree so wide is seldom cheap, and
/// dense graphs, on which this method is slow, are then given up early.
const CROWDED: usize = 40;

/// The neighbours of each item.
type Graph = IdVec<ItemId, Vec<ItemId>>;
/// An item is marked with another if it is known to be its neighbour. The two stay neighbours until one
/// is eliminated, so marks need never be cleared.
type Marks = IdVec<ItemId, ItemId>;

impl Attempt<'_> {
    /// Each `variant` after the first breaks ties and near ties at random.
    pub fn min_fill(&mut self, variant: u64) -> Option<()> {
        let (mut graph, mut is_left_out) = (Graph::default(), IdVec::default());
        let mut marks: Marks = ItemId::all(self.columns.len()).collect();
        for (item, options) in self.columns.iter() {
            let (entries, mut met) = (options.iter().flat_map(|&it| self.matrix.option(it)), 0);
            let others = entries.map(|entry| entry.item).inspect(|_| met += 1);
            let new = others.filter(|&it| it != item && mem::replace(&mut marks[it], item) != item);
            graph.push(new.take(HUB).collect());
            self.allowance.spend(options.len() + met / 2)?;
            let is_free = self.plan.fields[item].kind == FieldKind::Free;
            is_left_out.push(graph[item].len() == HUB || is_free);
        }
        (graph.iter_mut()).for_each(|own| own.retain(|&other| !is_left_out[other]));
        let all = ItemId::all(graph.len());
        let (last, mut changed): (Vec<_>, _) = all.partition(|&item| is_left_out[item]);
        let noise = |_| 1.0 + 0.5 * variant.min(1) as f32 * self.random.fraction();
        let factors: IdVec<ItemId, f32> = graph.iter().map(noise).collect();
        // Positive floats are ordered as their bits are. The heap also holds costs that are out of date.
        let mut costs: IdVec<ItemId, u32> = IdVec::filled(graph.len(), 0);
        let (mut heap, mut order) = (BinaryHeap::new(), Vec::new());
        loop {
            for item in changed {
                costs[item] = (self.fill(item, &graph, &mut marks)? * factors[item]).to_bits();
                heap.push(Reverse((costs[item], item)));
            }
            let mut cheapest = core::iter::from_fn(|| heap.pop());
            let Some(Reverse((_, item))) = cheapest.find(|Reverse(it)| costs[it.1] == it.0) else {
                return self.build_tree(&[order, last].concat());
            };
            costs[item] = u32::MAX;
            changed = mem::take(&mut graph[item]);
            (changed.len() <= CROWDED).then(|| order.push(item))?;
            for &other in &changed {
                let own = &mut graph[other];
                self.allowance.spend(20 + own.len() + changed.len())?;
                own.retain(|&third| third != item);
                own.iter().for_each(|&third| marks[third] = other);
                let is_new = |&&third: &&ItemId| third != other && marks[third] != other;
                own.extend(changed.iter().filter(is_new));
            }
        }
    }

    /// How bad it would be to eliminate `item`: twice the missing pairs, and its degree to break ties.
    fn fill(&mut self, item: ItemId, graph: &Graph, marks: &mut Marks) -> Option<f32> {
        let mut missing = graph[item].len().pow(2);
        if graph[item].len() <= CROWDED {
            graph[item].iter().for_each(|&other| marks[other] = item);
            for theirs in graph[item].iter().map(|&other| &graph[other]) {
                self.allowance.spend(2 + theirs.len() / 3)?;
                let is_shared = |&&third: &&ItemId| third != item && marks[third] == item;
                missing -= theirs.iter().filter(is_shared).count();
            }
        }
        Some(missing as f32)
    }

    /// Makes a table for each item in `order`, by joining the options and earlier tables that have it.
    fn build_tree(&mut self, order: &[ItemId]) -> Option<()> {
        let (matrix, plan) = (self.matrix, &mut self.plan);
        let mut ranks: IdVec<ItemId, usize> = IdVec::filled(order.len(), 0);
        (order.iter().enumerate()).for_each(|(rank, &item)| ranks[item] = rank);
        // An option goes with its first item. Those that also have the same first item that can take
        // only one of them make one leaf, and any other option is a leaf by itself.
        let places = ranked(matrix.option_count(), &mut |nth| {
            let entries = matrix.option(OptionId::new(nth));
            let exclusive = entries.iter().filter(|&&entry| matrix.is_exclusive(entry));
            let leaf = exclusive.map(|entry| ranks[entry.item]).min();
            let first = entries.iter().map(|entry| ranks[entry.item]).min();
            (first.unwrap_or(0) as u64) << 32 | leaf.unwrap_or(order.len() + nth) as u64
        });
        let mut leaves = places.chunk_by(|a, b| a.0 == b.0).peekable();
        let mut waiting = vec![Vec::new(); order.len()];
        for rank in 0..order.len() {
            let mut parts = mem::take(&mut waiting[rank]);
            while let Some(leaf) = leaves.next_if(|leaf| leaf[0].0 >> 32 == rank as u64) {
                let options = leaf.iter().map(|it| OptionId::new(it.1));
                parts.push(plan.leaf(matrix, &Vec::from_iter(options))?);
            }
            self.allowance.spend(parts.len())?;
            // Leaves and small tables are joined first, so that the largest is gone through once.
            let size = |it| f32::from(plan.options[it].is_empty()) * plan.nodes[it].entropy;
            let by_size = ranked(parts.len(), &mut |nth| size(parts[nth]).to_bits().into());
            let mut parts = by_size.iter().map(|it| parts[it.1]);
            if let Some(first) = parts.next()
                && let node = parts.try_fold(first, |node, other| plan.join(node, other))?
                && let Some(next) = plan.open[node].iter().map(|it| ranks[it.0]).min()
            {
                waiting[next].push(node);
            }
        }
        Some(())
    }
}
