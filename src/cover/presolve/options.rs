//! Merges alike options, and leaves slack options implicit.

use alloc::vec::Vec;

use super::reducer::Reducer;
use crate::Stop;
use crate::cover::model::{Id, IdVec, Item, ItemId, Lists, OptionId, earlier_copies};

impl Reducer<'_> {
    /// Keeps one of each class of options that have the same entries and exclude one another: the
    /// cheapest, or else the first. Gives the members of each class, under the id of its first.
    pub(super) fn merge_alike_options(&mut self) -> Result<Lists<OptionId, OptionId>, Stop> {
        let mut firsts: IdVec<OptionId, _> = OptionId::all(self.matrix.option_count()).collect();
        let (left, originals, _) = self.remainder()?;
        for ((option, entries), copy) in left.options().zip(earlier_copies(&left, &[])) {
            if let Some(copy) = copy.filter(|_| entries.iter().any(|&it| left.is_exclusive(it))) {
                firsts[originals[option.index()]] = firsts[originals[copy.index()]];
            }
        }
        let classes = Lists::grouped(firsts.len(), firsts.enumerate().map(|it| (*it.1, it.0)));
        for (_, class) in classes.iter() {
            let kept = class.iter().min_by_key(|it| self.costs.get(it.index()));
            (class.iter().filter(|&it| Some(it) != kept)).for_each(|&option| self.remove(option));
        }
        Ok(classes)
    }

    /// Where an item that is covered once has an option with no other item, drops that option and lets
    /// the item stay uncovered. Gives each such item with that option, which must be alone in its class.
    pub(super) fn fold_slack_options(
        &mut self,
        classes: &Lists<OptionId, OptionId>,
    ) -> Vec<(ItemId, OptionId)> {
        let (has_costs, mut slacks) = (self.costs.iter().any(|&cost| cost != 0), Vec::new());
        let is_slack = |&it: &OptionId| {
            self.primaries[it] == 1 && self.entries(it).count() == 1 && classes[it].len() == 1
        };
        let slack_of = |item| Some((item, self.options(item).map(|it| it.0).find(is_slack)?));
        let once = ItemId::all(self.items.len()).filter(|&it| self.items[it] == Some(Item::ONCE));
        for (item, slack) in Vec::from_iter(once.filter_map(slack_of)) {
            let others =
                Vec::from_iter(self.options(item).map(|it| it.0).filter(|&it| it != slack));
            // Every option must keep a primary item. A search is slow on primary items that need no
            // option, so only the relaxation gains by making them.
            let can_be_secondary = others.iter().all(|&option| self.primaries[option] > 1);
            if has_costs && self.move_cost(slack, &others) || !has_costs && can_be_secondary {
                self.remove(slack);
                let mut optional = Item::SECONDARY;
                optional.primary = !can_be_secondary;
                self.set(item, Some(optional));
                slacks.push((item, slack));
            }
        }
        slacks
    }

    /// Charges every solution for `slack`, and refunds that to the `others` of its item, if that pays.
    fn move_cost(&mut self, slack: OptionId, others: &[OptionId]) -> bool {
        let cost = self.costs[slack];
        // The simplex method starts with every option of negative cost taken, and is slow to put many
        // back. That is worth it only if the item then binds nothing.
        let overflows = |&option: &OptionId| self.costs[option].checked_sub(cost).is_none();
        if cost > 0 && others.len() > 1 || others.iter().any(overflows) {
            return false;
        }
        others.iter().for_each(|&option| self.costs[option] -= cost);
        self.base_cost += i128::from(cost);
        true
    }
}
