//! The reductions that follow when all the options of one item have another item too.

use alloc::vec::Vec;
use core::mem;

use super::reducer::{Contradiction, Reducer};
use crate::cover::model::{Entry, Id, Item, ItemId, OptionId};

impl Reducer<'_> {
    /// The other items of which every option of `id` has an entry that `counts`.
    fn companions(&mut self, id: ItemId, counts: impl Fn(Entry, Item) -> bool) -> Vec<ItemId> {
        let (mut common, mut seen_in, mut effort) = (Vec::new(), mem::take(&mut self.seen_in), 1);
        for (nth, (option, _)) in self.options(id).enumerate() {
            for (entry, _) in self.entries(option).filter(|it| counts(it.0, it.1)) {
                seen_in[entry.item] = Some(option);
                common.extend((nth == 0 && entry.item != id).then_some(entry.item));
            }
            common.retain(|&other| seen_in[other] == Some(option));
            effort += self.matrix.option(option).len();
            if common.is_empty() {
                break;
            }
        }
        self.seen_in = seen_in;
        self.allowance.spend(2 * effort);
        common
    }

    /// If all the options of an item that must be covered have another item that takes only one, then
    /// any other option of that item is blocked, unless one of them gives it the same colour.
    pub(super) fn remove_blocked_options(&mut self) -> Result<(), Contradiction> {
        while let Some(needy) = self.changed.pop() {
            // An item that needs nothing never will, so it is not looked at again.
            if self.need(needy) == 0 || self.allowance.spend(self.columns[needy].len()).is_none() {
                continue;
            }
            self.unchanged.insert(needy);
            let own = Vec::from_iter(self.options(needy).map(|(option, _)| option));
            for item in self.companions(needy, |_, item| item.most == 1) {
                let is_own = |it: &(OptionId, _)| own.binary_search(&it.0).is_ok();
                let (own, others): (Vec<_>, Vec<_>) = self.options(item).partition(is_own);
                let mut colours = Vec::from_iter(own.iter().map(|it| Entry { item, colour: it.1 }));
                colours.sort_unstable();
                for (option, colour) in others {
                    if colour.is_none() || colours.binary_search(&Entry { item, colour }).is_err() {
                        self.remove(option);
                    }
                }
                self.allowance.spend(32 * self.columns[item].len());
            }
            self.make_forced_moves()?;
        }
        Ok(())
    }

    /// Removes the items that rule out no solution that the other items allow.
    pub(super) fn remove_needless_items(&mut self) -> Result<(), Contradiction> {
        // The items get some effort even if the options have used it all.
        self.allowance.most += self.allowance.most / 4;
        for id in ItemId::all(self.items.len()) {
            let Some(item) = self.items[id].filter(|_| self.allowance.spend(1).is_some()) else {
                continue;
            };
            // It can never be broken if it needs no option and has room for them all.
            let has_another = |(option, _)| self.primaries[option] > u32::from(item.primary);
            let is_loose = item.least == 0 && self.ways[id] <= item.most;
            let mut is_needless = is_loose && self.options(id).all(has_another);
            for wider in self.companions(id, |entry, _| entry.colour.is_none()) {
                is_needless = is_needless || self.absorb(id, item, wider)?;
            }
            if is_needless {
                self.set(id, None);
            }
        }
        Ok(())
    }

    /// Has `wider`, which is in all the options of `item`, take over its demands if it can.
    fn absorb(&mut self, id: ItemId, item: Item, wider: ItemId) -> Result<bool, Contradiction> {
        let Some(other) = self.items[wider] else {
            return Ok(false);
        };
        // Only a secondary item can have colours, and so take more options than its `most`.
        if self.ways[id] == self.ways[wider] && item.primary {
            let both = Item::primary(other.least.max(item.least), other.most.min(item.most));
            self.set(wider, Some(both));
            let is_possible = both.least <= both.most;
            return is_possible.then_some(true).ok_or(Contradiction);
        }
        Ok(item.least == 0 && other.most <= item.most && (other.primary || !item.primary))
    }
}
