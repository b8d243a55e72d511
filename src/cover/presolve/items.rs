//! Removes the items that rule out no solution that the other items allow.

use alloc::vec::Vec;

use super::reducer::{Contradiction, Reducer};
use crate::cover::model::{Id, IdVec, Item, ItemId};

impl Reducer<'_> {
    pub(super) fn remove_needless_items(&mut self) -> Result<(), Contradiction> {
        // For each item, the number of the latest option in which it was seen without a colour.
        let (mut seen_in, mut seen): (IdVec<ItemId, u64>, _) =
            (self.items.iter().map(|_| 0).collect(), 0);
        let mut wider = Vec::new();
        for id in ItemId::all(self.items.len()) {
            let Some(item) = self.items[id] else {
                continue;
            };
            if self.allowance.spend(0).is_none() {
                break;
            } else if self.can_never_be_broken(id, item) {
                self.items[id] = None;
                continue;
            }
            // The other items that all its options have, without a colour.
            let mut effort = 1;
            wider.clear();
            for (nth, option) in self.options(id).enumerate() {
                seen += 1;
                for (entry, _) in self
                    .entries(option)
                    .filter(|(entry, _)| entry.colour.is_none())
                {
                    seen_in[entry.item] = seen;
                    wider.extend((nth == 0 && entry.item != id).then_some(entry.item));
                }
                wider.retain(|&other| seen_in[other] == seen);
                effort += self.matrix.option(option).len();
                if wider.is_empty() {
                    break;
                }
            }
            for &other in &wider {
                if self.absorb(id, item, other)? {
                    self.items[id] = None;
                    break;
                }
            }
            self.allowance.spend(2 * effort);
        }
        Ok(())
    }

    /// Whether `item` needs no option and has room for them all, and each has another primary item.
    fn can_never_be_broken(&mut self, id: ItemId, item: Item) -> bool {
        let has_one_colour = || {
            let mut colours = self.options(id).map(|option| self.colour_in(option, id));
            let first = colours.next().flatten();
            first.is_some() && colours.all(|colour| colour == first)
        };
        let has_room = self.ways[id] <= item.most || !item.primary && has_one_colour();
        let mut effort = 0;
        let has_another = |option| {
            self.matrix.option(option).iter().any(|entry| {
                effort += 1;
                entry.item != id && self.items[entry.item].is_some_and(|other| other.primary)
            })
        };
        let is_needless =
            item.least == 0 && has_room && (!item.primary || self.options(id).all(has_another));
        self.allowance.spend(effort);
        is_needless
    }

    /// Has `wider`, which is in all the options of `item`, take over its demands if it can.
    fn absorb(&mut self, id: ItemId, item: Item, wider: ItemId) -> Result<bool, Contradiction> {
        let Some(other) = &mut self.items[wider] else {
            return Ok(false);
        };
        // Only a secondary item can have colours, and so take more options than its `most`.
        if self.ways[id] == self.ways[wider] && item.primary {
            *other = Item::primary(other.least.max(item.least), other.most.min(item.most));
            return (other.least <= other.most)
                .then_some(true)
                .ok_or(Contradiction);
        }
        Ok(item.least == 0 && other.most <= item.most && (other.primary || !item.primary))
    }
}
