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

use alloc::vec;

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
                (above, length) = (node, length + 1);
            }
            assert_eq!(self.nodes[NodeId::head(item)].up, above, "1: {item:?}");
            let lasts = i32::from(quota.need() <= 0) + i32::from(quota.capacity <= 0);
            let surplus = length - quota.need().max(0) + lasts * SATISFIED;
            assert_eq!(self.surplus[item], surplus, "3: {item:?}");
        }
        for span in &self.trail {
            let after = self
                .ring(span.first)
                .skip(1)
                .take_while(|&at| at != span.end);
            for node in after.chain([span.first]) {
                places[node.index()] += 1;
            }
        }
        assert!(places[self.quotas.len()..].iter().all(|&n| n == 1), "2");
        let starved = self.surplus.iter().filter(|&&surplus| surplus < 0).count();
        assert_eq!(self.shortage.starved as usize, starved, "4");
        if starved == 0 {
            let open = ItemId::all(self.quotas.len()).filter(|&item| self.is_open(item));
            open.for_each(|item| self.check_open(item));
        }
    }

    fn check_open(&self, item: ItemId) {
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

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use proptest::prelude::*;
    use proptest::sample::Index;

    use super::*;
    use crate::cover::model::testing::{random_matrix, seeded};

    fn arena(seed: u64) -> Arena {
        let mut arena = Arena::default();
        arena
            .load(&random_matrix(seed, 20, 60), |item| item)
            .unwrap();
        arena
    }

    /// All that a move may change.
    fn picture(arena: &Arena) -> impl PartialEq + core::fmt::Debug + use<> {
        let copy = arena.clone();
        (copy.nodes, copy.surplus, copy.quotas, copy.shortage.starved)
    }

    #[test]
    #[should_panic(expected = "1: ")]
    fn the_check_notices_a_broken_link() {
        let mut arena = arena(0);
        let node = NodeId::new(30);
        arena.nodes[node].up = node;
        arena.check();
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn undoing_restores_the_arena_exactly(seed: u64, moves: Vec<(Index, Index, bool)>) {
            let (mut arena, mut history) = (arena(seed), Vec::new());
            for (item, node, take) in moves {
                let open = |&item: &ItemId| arena.is_open(item) && arena.list(item).count() > 0;
                let items: Vec<_> = ItemId::all(20).filter(open).collect();
                if items.is_empty() || arena.is_starved() {
                    break;
                }
                let node = *node.get(&arena.list(*item.get(&items)).collect::<Vec<_>>());
                history.push((arena.mark(), picture(&arena)));
                if take { arena.select(node) } else { arena.hide_option(node) }
                arena.check();
                prop_assert_ne!(&picture(&arena), &history[history.len() - 1].1);
            }
            for (mark, before) in history.into_iter().rev() {
                arena.undo(mark);
                prop_assert_eq!(picture(&arena), before);
            }
        }
    }
}
