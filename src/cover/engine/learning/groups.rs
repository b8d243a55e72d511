//! Variables for the groups of a primary item's options that have some other item in common.
//!
//! In a schedule, a task has an option for each time at which it may start, and many of those take
//! the same hour of a machine. A variable that says "this task takes that hour" lets one learnt
//! clause speak for all of them. It also becomes true, and so rules out the other tasks, as soon as
//! the task has no other options left.
//!
//! Each group, and the rest of the item's options, is defined from smaller groups where it can be.
//! Groups that are nested, such as "starts by noon", then give the order encoding of Crawford and
//! Baker (1994), whatever the order of the options.

use alloc::vec;
use alloc::vec::Vec;

use super::encode::{Encoder, taken};
use super::literal::Literal;
use crate::cover::model::{Id, IdVec, Item, ItemId, OptionId};
use crate::ones::ones;

/// A set of the options of one item: their number, so that sets sort by size, and a bit for each.
type Set = Vec<u64>;

impl Encoder<'_> {
    /// Pairs the key of each item and colour with the literals that use it: options, or groups of them.
    pub fn users(&mut self) -> Vec<[u32; 2]> {
        let (matrix, columns, tuning) = (self.matrix, self.columns, self.learner.tuning);
        let (supports, keys) = (self.supports, &self.supports.keys);
        let keys_of = |option: OptionId| keys[matrix.span(option)].iter().map(|&key| key as usize);
        let (owners, unowned) = self.owners();
        // For each key: the options that use it, how many groups they make, and the last owner seen.
        let mut tallies = vec![(0, 0, None); supports.key_count()];
        let owned = owners.iter().map(|&owner| (Some(owner), &columns[owner]));
        let domains = owned.chain([(None, &unowned[..])]);
        for (owner, options) in domains.clone() {
            for key in options.iter().flat_map(|&option| keys_of(option)) {
                let (uses, groups, last) = tallies[key];
                let is_new = owner.is_none() || last != owner;
                tallies[key] = (uses + 1, groups + usize::from(is_new), owner);
            }
        }
        let mut is_grouped = vec![false; tallies.len()];
        for key in ItemId::all(matrix.items.len()).map(|item| supports.key(item)) {
            let (uses, groups, _) = tallies[key];
            is_grouped[key] = groups > 1 && uses >= tuning.least_group * groups;
        }
        let (mut users, mut places) = (Vec::with_capacity(keys.len()), vec![0; tallies.len()]);
        for (owner, options) in domains {
            let (mut shared, mut uses) = (Vec::new(), 0);
            for key in options.iter().flat_map(|&option| keys_of(option)) {
                uses += usize::from(is_grouped[key]);
                if is_grouped[key] && shared.get(places[key]) != Some(&key) {
                    places[key] = shared.len();
                    shared.push(key);
                }
            }
            if owner.is_none() || shared.len() * options.len() > tuning.sparsest_groups * uses {
                shared.clear();
            }
            let mut sets = vec![vec![0; 1 + options.len().div_ceil(64)]; shared.len()];
            for (nth, &option) in options.iter().enumerate() {
                for key in keys_of(option) {
                    if is_grouped[key]
                        && let Some(set) = sets.get_mut(places[key])
                    {
                        set[0] += 1;
                        set[1 + nth / 64] |= 1 << (nth % 64);
                    } else {
                        users.push([key as u32, taken(option).index() as u32]);
                    }
                }
            }
            for (key, literal) in shared.into_iter().zip(self.groups(options, &sets)) {
                users.push([key as u32, literal.index() as u32]);
            }
        }
        users
    }

    /// Items that take exactly one option and have none in common, and the options of none of them.
    /// An option's earlier items are preferred, since people write first what an option is a choice for.
    fn owners(&self) -> (Vec<ItemId>, Vec<OptionId>) {
        let (matrix, mut owners, mut unowned) = (self.matrix, Vec::new(), Vec::new());
        let mut is_free: IdVec<ItemId, _> = matrix
            .items
            .iter()
            .map(|&item| item == Item::ONCE)
            .collect();
        let mut is_owned = vec![false; matrix.option_count()];
        for (_, entries) in matrix.options() {
            if let Some(first) = entries.iter().find(|entry| is_free[entry.item]) {
                owners.push(first.item);
                for &option in &self.columns[first.item] {
                    is_owned[option.index()] = true;
                    matrix
                        .option(option)
                        .iter()
                        .for_each(|entry| is_free[entry.item] = false);
                }
            }
        }
        unowned.extend(OptionId::all(is_owned.len()).filter(|option| !is_owned[option.index()]));
        (owners, unowned)
    }

    /// A literal for each of `wanted`, which are sets of `options`. Exactly one of those is taken.
    fn groups(&mut self, options: &[OptionId], wanted: &[Set]) -> Vec<Literal> {
        let (count, tuning) = (options.len(), self.learner.tuning);
        let complement = |set: &Set| {
            let mut rest: Set = set.iter().map(|word| !word).collect();
            rest[0] = count as u64 - set[0];
            rest[set.len() - 1] &= u64::MAX >> (count.wrapping_neg() % 64);
            rest
        };
        let mut sets: Vec<Set> = wanted
            .iter()
            .flat_map(|set| [set.clone(), complement(set)])
            .collect();
        sets.sort_unstable();
        sets.dedup();
        let place = |set: &Set| sets.partition_point(|other| other < set);
        let (mut literals, mut parts) = (Vec::<Literal>::new(), Vec::new());
        for (nth, set) in sets.iter().enumerate() {
            let mut left = set.clone();
            parts.clear();
            let candidates = sets[..nth].iter().zip(&literals).rev();
            let smaller = candidates.skip_while(|(other, _)| other[0] == set[0]);
            for (other, &literal) in smaller.take(tuning.most_subgroups) {
                let is_within = |(own, all): (&u64, &u64)| own & !all == 0;
                if left[0] < 2 || other[0] < 2 {
                    break;
                } else if other[1..].iter().zip(&left[1..]).all(is_within) {
                    left.iter_mut()
                        .zip(other)
                        .for_each(|(all, own)| *all -= own);
                    parts.push(literal);
                }
            }
            for (word, &bits) in left[1..].iter().enumerate() {
                parts.extend(ones(bits).map(|bit| taken(options[64 * word + bit])));
            }
            let literal = match (&parts[..], literals.get(place(&complement(set)))) {
                (&[only], _) => only,
                (_, Some(&rest)) => !rest,
                _ => self.variable(),
            };
            literals.push(literal);
            // The smaller side is enough to define the variable, and a very large one says little more.
            if parts.len() <= tuning.largest_rest * (count + 1 - set[0] as usize) {
                self.define(literal, &parts, true);
            }
        }
        wanted.iter().map(|set| literals[place(set)]).collect()
    }
}
