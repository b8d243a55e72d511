//! The invariants of the arena, and a check of them after Knuth's `sanity()`.
//!
//! 1. Each list is circular and doubly linked, and holds nodes of its own item in arena order.
//! 2. Every node is either in its list or in exactly one span on the trail.
//! 3. An item's surplus is the length of its list less its need, plus `SATISFIED` if it has
//!    no need, and again if it has been filled.
//! 4. `starved` counts the items whose surplus is below zero.
//!
//! Unless an item is starved, which may leave a move half made:
//!
//! 5. Every item whose surplus is zero is in the part of the queue that has yet to be looked at.
//! 6. An option in the list of an open item is in all its lists, and fits the items that it names.

use super::arena::{Arena, NodeId};
use crate::cover::engine::scan::SATISFIED;
use crate::cover::model::{Id, ItemId};

impl Arena {
    /// Panics, with the number of the invariant, unless all of them hold.
    pub fn check(&self) {
        let mut places = vec![0; self.nodes.len()];
        for (item, quota) in self.quotas.enumerate() {
            let (mut above, mut length) = (NodeId::head(item), 0);
            for node in self.list(item) {
                let links = self.nodes[node];
                assert!(links.up == above && links.item == item, "1: {node:?}");
                assert!(above.index() < node.index(), "1: {node:?}");
                places[node.index()] += 1;
                above = node;
                length += 1;
            }
            assert_eq!(self.nodes[NodeId::head(item)].up, above, "1: {item:?}");
            let lasts = i32::from(quota.need() <= 0) + i32::from(quota.capacity <= 0);
            let surplus = length - quota.need().max(0) + lasts * SATISFIED;
            assert_eq!(self.surplus[item], surplus, "3: {item:?}");
        }
        for span in &self.trail {
            let after = self.ring(span.first).skip(1);
            for node in after.take_while(|&at| at != span.end).chain([span.first]) {
                places[node.index()] += 1;
            }
        }
        assert!(places[self.quotas.len()..].iter().all(|&n| n == 1), "2");
        let starved = self.surplus.iter().filter(|&&surplus| surplus < 0).count();
        assert_eq!(self.shortage.starved as usize, starved, "4");
        for item in ItemId::all(self.quotas.len()).filter(|&it| starved == 0 && self.is_open(it)) {
            let queued = &self.queue[self.shortage.head..self.shortage.tail];
            let is_forced = self.surplus[item] == 0;
            assert!(!is_forced || queued.contains(&item), "5: {item:?}");
            for node in self.list(item).flat_map(|node| self.ring(node)) {
                let is_coloured = self.colours.get(node.index()).is_some_and(Option::is_some);
                let fits = is_coloured || self.quotas[self.nodes[node].item].capacity > 0;
                assert!(self.is_linked(node) && fits, "6: {node:?}");
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cover::model::testing::random_matrix;

    #[test]
    fn undoing_restores_the_arena_exactly() {
        for seed in 0..500 {
            let (mut arena, mut history) = (Arena::default(), vec![]);
            arena.load(&random_matrix(seed, 20, 60), |id| id).unwrap();
            for item in ItemId::all(20) {
                let is_legal = arena.is_open(item) && !arena.is_starved();
                let node = arena.list(item).last().filter(|_| is_legal);
                history.push(arena.clone());
                match node {
                    Some(node) if seed >> (item.0 % 9) & 1 == 0 => arena.select(node),
                    Some(node) => arena.hide_option(node),
                    None => {}
                }
                arena.check();
            }
            while let Some(old) = history.pop() {
                arena.undo(old.mark());
                assert!(arena.nodes == old.nodes && arena.quotas == old.quotas);
                assert!(arena.surplus == old.surplus && arena.is_starved() == old.is_starved());
            }
        }
    }
}
