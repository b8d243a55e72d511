//! Removes the options that would leave some item with too few.
//!
//! One item at a time, it is cheap to find the options that are blocked through a single other item.
//! To find them all, each option must be tried, which costs as much as a move of a search. So that
//! goes on only for as long as it keeps finding some.

use alloc::vec::Vec;

use super::reducer::{Contradiction, Reducer};
use crate::cover::model::{Entry, Id, IdVec, ItemId, OptionId};
use crate::cover::tuning::Tuning;
use crate::random::Random;

/// A count for each item, and the items whose count is not zero.
struct Tally {
    counts: IdVec<ItemId, u32>,
    items: Vec<ItemId>,
}

impl Tally {
    fn add(&mut self, item: ItemId) -> u32 {
        self.items.extend((self.counts[item] == 0).then_some(item));
        self.counts[item] += 1;
        self.counts[item]
    }

    fn clear(&mut self) {
        self.items.drain(..).for_each(|item| self.counts[item] = 0);
    }
}

impl Reducer<'_> {
    pub(super) fn remove_blocked_options(&mut self, tuning: &Tuning) -> Result<(), Contradiction> {
        let mut tally = Tally {
            counts: self.items.iter().map(|_| 0).collect(),
            items: Vec::new(),
        };
        let mut options: Vec<_> = OptionId::all(self.is_live.len()).collect();
        Random::new(0).shuffle(&mut options);
        // For each option, the number of the latest trial that it clashed with.
        let mut clashed_in = options.iter().map(|_| 0).collect();
        let (mut trial, mut trials_left, mut passed) = (0, tuning.blocking_trials, 0);
        for &option in options.iter().cycle() {
            while let Some(item) = self.changed.pop()
                && self.allowance.spend(self.columns[item].len()).is_some()
            {
                self.is_changed[item] = false;
                self.remove_blocked_through_one_item(item, &mut tally);
                self.make_forced_moves()?;
            }
            if trials_left == 0 || passed == options.len() || self.allowance.spend(1).is_none() {
                break;
            }
            passed += 1;
            if self.is_live[option] {
                (trial, trials_left) = (trial + 1, trials_left - 1);
                if self.is_blocked(option, &mut tally, &mut clashed_in, trial) {
                    (trials_left, passed) = (
                        tuning
                            .blocking_trials
                            .min(trials_left + tuning.blocking_reward),
                        0,
                    );
                    self.remove(option);
                    self.make_forced_moves()?;
                }
            }
        }
        Ok(())
    }

    /// If all the options of `needy` have some other item that takes only one, then any other option
    /// of that item is blocked, unless one of them gives it the same colour.
    fn remove_blocked_through_one_item(&mut self, needy: ItemId, tally: &mut Tally) {
        if self.need(needy) == 0 {
            return;
        }
        let (mut ways, mut effort) = (0, 0);
        tally.clear();
        let has_common_item = self.options(needy).all(|option| {
            (ways, effort) = (ways + 1, effort + self.matrix.option(option).len());
            let exclusive = self
                .entries(option)
                .filter(|&(entry, item)| item.most == 1 && entry.item != needy);
            exclusive
                .filter(|(entry, _)| tally.add(entry.item) == ways)
                .count()
                > 0
        });
        self.allowance.spend(effort);
        if !has_common_item {
            return;
        }
        let own: Vec<_> = self.options(needy).collect();
        let is_in_all = |entry: &&Entry| tally.counts[entry.item] == ways;
        let mut common: Vec<_> = own
            .iter()
            .flat_map(|&option| self.matrix.option(option))
            .filter(is_in_all)
            .copied()
            .collect();
        common.sort_unstable();
        common.dedup();
        for colours in common.chunk_by(|a, b| a.item == b.item) {
            let item = colours[0].item;
            let has_colours = colours.iter().any(|entry| entry.colour.is_some());
            let is_supported = |option| {
                let colour = self.colour_in(option, item);
                colour.is_some() && colours.binary_search(&Entry { item, colour }).is_ok()
            };
            let blocked: Vec<_> = (self.options(item))
                .filter(|option| own.binary_search(option).is_err())
                .filter(|&option| !(has_colours && is_supported(option)))
                .collect();
            effort += 8 * self.columns[item].len();
            blocked.into_iter().for_each(|option| self.remove(option));
        }
        self.allowance.spend(4 * effort);
    }

    /// Whether taking `option` would remove so many others that some item has too few left.
    fn is_blocked(
        &mut self,
        option: OptionId,
        lost: &mut Tally,
        clashed_in: &mut IdVec<OptionId, u64>,
        trial: u64,
    ) -> bool {
        let mut effort = 0;
        lost.clear();
        clashed_in[option] = trial;
        let exclusive = self.entries(option).filter(|(_, item)| item.most == 1);
        // Options that are not live cost effort too, since they may be most of a column.
        let mut rivals = exclusive.flat_map(|(entry, _)| {
            let column = self.columns[entry.item].iter();
            column.map(move |&rival| (rival, entry))
        });
        let is_blocked = rivals.any(|(rival, entry)| {
            effort += 1;
            if !self.is_live[rival] || clashed_in[rival] == trial || !self.clashes(rival, entry) {
                return false;
            }
            clashed_in[rival] = trial;
            effort += self.matrix.option(rival).len();
            let mut entries = self.entries(rival);
            entries.any(|(entry, item)| self.ways[entry.item] - lost.add(entry.item) < item.least)
        });
        drop(rivals);
        self.allowance.spend(effort);
        is_blocked
    }
}
