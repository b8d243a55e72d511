//! Merges alike options, and leaves slack options implicit.

use alloc::vec::Vec;
use core::mem;

use super::{Presolved, Purpose};
use crate::Stop;
use crate::cover::model::{Columns, Entry, Id, IdSet, IdVec, Item, Matrix, OptionId, reserve};

impl Presolved {
    /// Keeps one of each class of options that have the same entries and exclude one another.
    pub(super) fn merge_alike_options(&mut self, purpose: Purpose) -> Result<(), Stop> {
        if !matches!(
            purpose,
            Purpose::Solutions | Purpose::Cheapest { wanted: 1, .. }
        ) {
            return Ok(());
        }
        let matrix = &self.matrix;
        let is_exclusive =
            |entry: &Entry| entry.colour.is_none() && matrix.items[entry.item].most == 1;
        let cost = |option: OptionId| self.costs.get(option.index()).copied().unwrap_or(0);
        // Options that may be alike come together, the cheapest first.
        let mut options: Vec<_> = (matrix.options())
            .filter(|(_, entries)| entries.iter().any(is_exclusive))
            .map(|(option, entries)| (fingerprint(entries), cost(option), option))
            .collect();
        options.sort_unstable();
        let sorted = |option| {
            let mut entries = matrix.option(option).to_vec();
            entries.sort_unstable();
            entries
        };
        let mut merged = Vec::new();
        for class in options
            .chunk_by(|a, b| a.0 == b.0)
            .filter(|class| class.len() > 1)
        {
            let (first, entries) = (class[0].2, sorted(class[0].2));
            let others = class[1..].iter().filter(|other| sorted(other.2) == entries);
            merged.extend(others.map(|other| (first, other.2)));
        }
        if matches!(purpose, Purpose::Solutions) && !merged.is_empty() {
            merged.sort_unstable();
            self.matrix.weights.resize(self.originals.len(), 1);
            for &(first, other) in &merged {
                self.matrix.weights[first.index()] += 1;
                self.alike.push((first, self.originals[other]));
            }
        }
        self.drop_options(&merged.iter().map(|&(_, other)| other).collect())
    }

    /// Where an item that is covered once has an option with no other item, drops that option and lets
    /// the item stay uncovered. Its cost comes off the item's other options.
    pub(super) fn fold_slack_options(&mut self, purpose: Purpose) -> Result<(), Stop> {
        let matrix = &self.matrix;
        let slacks: Vec<_> = (matrix.options())
            .filter(|&(option, entries)| entries.len() == 1 && matrix.weight(option) == 1)
            .map(|(option, entries)| (option, entries[0].item))
            .collect();
        if slacks.is_empty() || matches!(purpose, Purpose::Options) {
            return Ok(());
        }
        let (mut columns, mut folded) = (Columns::default(), IdSet::default());
        columns.load(matrix)?;
        let primary_items = |entries: &[Entry]| {
            entries
                .iter()
                .filter(|entry| matrix.items[entry.item].primary)
                .count()
        };
        let mut primaries: IdVec<OptionId, _> = matrix
            .options()
            .map(|(_, entries)| primary_items(entries))
            .collect();
        let has_costs = self.costs.iter().any(|&cost| cost != 0);
        let mut tried = IdSet::default();
        for (slack, item) in slacks {
            if self.matrix.items[item] != Item::ONCE || !tried.insert(item) {
                continue;
            }
            let others = columns[item]
                .iter()
                .copied()
                .filter(|&option| option != slack);
            // Every option must keep a primary item. A search is slow on primary items that need no
            // option, so only the relaxation gains by making them.
            let can_be_secondary = others.clone().all(|option| primaries[option] > 1);
            if has_costs {
                let cost = self.costs[slack];
                // The simplex method starts with every option of negative cost taken, and is slow to
                // put many back. That is worth it only if the item then binds nothing.
                if cost > 0 && columns[item].len() > 2
                    || others
                        .clone()
                        .any(|option| self.costs[option].checked_sub(cost).is_none())
                {
                    continue;
                }
                others.clone().for_each(|option| self.costs[option] -= cost);
                self.base_cost += i128::from(cost);
            } else if !can_be_secondary {
                continue;
            }
            others.for_each(|option| primaries[option] -= usize::from(can_be_secondary));
            self.matrix.items[item] = if can_be_secondary {
                Item::SECONDARY
            } else {
                Item::primary(0, 1)
            };
            self.slacks.push((item, self.originals[slack]));
            folded.insert(slack);
        }
        self.drop_options(&folded)
    }

    /// Takes the `dropped` options out, and numbers the others afresh.
    fn drop_options(&mut self, dropped: &IdSet<OptionId>) -> Result<(), Stop> {
        if dropped.iter().next().is_none() {
            return Ok(());
        }
        let (old, costs, originals) = (
            mem::take(&mut self.matrix),
            mem::take(&mut self.costs),
            mem::take(&mut self.originals),
        );
        let (mut matrix, mut alike) = (Matrix::default(), self.alike.iter_mut().peekable());
        matrix.items.clone_from(&old.items);
        reserve(&mut matrix.entries, old.entries.len())?;
        for (option, entries) in old
            .options()
            .filter(|&(option, _)| !dropped.contains(option))
        {
            matrix.entries.extend(entries);
            matrix.weights.extend(old.weights.get(option.index()));
            self.costs.extend(costs.get(option.index()));
            self.originals.push(originals[option]);
            let renumbered = matrix.end_option();
            while let Some(member) = alike.next_if(|member| member.0 == option) {
                member.0 = renumbered;
            }
        }
        self.matrix = matrix;
        Ok(())
    }
}

/// A hash of `entries` that does not depend on their order, nor on the machine.
fn fingerprint(entries: &[Entry]) -> u64 {
    let hash = |entry: &Entry| {
        let colour = entry.colour.map_or(0, |colour| colour.index() as u64 + 1);
        let product = u128::from((colour << 32 | u64::from(entry.item.0)) ^ 0x243f_6a88_85a3_08d3)
            * 0x9e37_79b9_7f4a_7c15;
        (product as u64 ^ (product >> 64) as u64).wrapping_mul(product as u64 | 1)
    };
    entries.iter().map(hash).fold(0, u64::wrapping_add)
}
