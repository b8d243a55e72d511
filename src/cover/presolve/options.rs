//! Merges alike options, and leaves slack options implicit.

use alloc::vec::Vec;

use super::reducer::Reducer;
use crate::Stop;
use crate::cover::model::{Id, IdVec, Item, ItemId, Lists, OptionId, earlier_copies};

impl Reducer<'_> {
    /// Keeps one of each class of options that have the same entries and exclude one another. That is the
    /// cheapest if there are costs, and otherwise the first, which then stands for them all.
    pub(super) fn merge_alike_options(&mut self) -> Result<(), Stop> {
        let mut firsts: IdVec<OptionId, _> = OptionId::all(self.matrix.option_count()).collect();
        let left = self.remainder()?;
        let (matrix, originals) = (&left.matrix, &left.originals);
        for ((option, entries), copy) in matrix.options().zip(earlier_copies(matrix, &[])) {
            if let Some(copy) = copy.filter(|_| entries.iter().any(|&it| matrix.is_exclusive(it))) {
                firsts[originals[option][0]] = firsts[originals[copy][0]];
            }
        }
        let classes = Lists::grouped(firsts.len(), firsts.enumerate().map(|it| (*it.1, it.0)));
        for (_, class) in classes.iter() {
            let kept = class.iter().min_by_key(|it| self.map.costs.get(it.index()));
            (class.iter().filter(|&it| Some(it) != kept)).for_each(|&option| self.remove(option));
        }
        if self.map.costs.is_empty() {
            self.map.originals = classes;
        }
        Ok(())
    }

    /// Where an item that is covered once has an option with no other item, drops that option and lets
    /// the item stay uncovered. The option must stand for no other.
    pub(super) fn fold_slack_options(&mut self) {
        let has_costs = self.map.costs.iter().any(|&cost| cost != 0);
        let all = ItemId::all(self.items.len());
        for item in Vec::from_iter(all.filter(|&item| self.items[item] == Some(Item::ONCE))) {
            let is_alone = |it| self.primaries[it] == 1 && self.entries(it).count() == 1;
            let is_slack = |&it: &OptionId| is_alone(it) && self.map.originals[it].len() == 1;
            let mut others = Vec::from_iter(self.options(item).map(|(option, _)| option));
            let Some(slack) = others.extract_if(.., |it| is_slack(it)).next() else {
                continue;
            };
            // Every option must keep a primary item. A search is slow on primary items that need no
            // option, so only the relaxation gains by making them.
            let mut optional = Item::SECONDARY;
            optional.primary = others.iter().any(|&option| self.primaries[option] == 1);
            if has_costs && self.move_cost(slack, &others) || !has_costs && !optional.primary {
                self.remove(slack);
                self.set(item, Some(optional));
                self.map.slacks.push((item, slack));
            }
        }
    }

    /// Charges every solution for `slack`, and refunds that to the `others` of its item, if that pays.
    fn move_cost(&mut self, slack: OptionId, others: &[OptionId]) -> bool {
        let (cost, costs) = (self.map.costs[slack], &mut self.map.costs);
        // The simplex method starts with every option of negative cost taken, and is slow to put many
        // back. That is worth it only if the item then binds nothing.
        let overflows = |&option: &OptionId| costs[option].checked_sub(cost).is_none();
        if cost > 0 && others.len() > 1 || others.iter().any(overflows) {
            return false;
        }
        others.iter().for_each(|&option| costs[option] -= cost);
        self.map.base_cost += i128::from(cost);
        true
    }
}
