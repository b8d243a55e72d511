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

use alloc::vec::Vec;

use super::encode::Encoder;
use super::literal::{Literal, taken};
use crate::cover::model::{Id, IdSet, Item, Lists, OptionId, Supports};
use crate::ones::ones;

/// A set of the options of one item: their number, so that sets sort by size, and a bit for each.
type Set = Vec<u64>;

impl Encoder<'_> {
    /// For the key of each item and colour, the literals that use it: options, or groups of them.
    pub fn users(&mut self) -> Lists<usize, Literal> {
        let (matrix, supports, domains) = (self.matrix, self.supports, self.domains());
        // For each key, the options that use it with no colour. Each is known by its domain and its place there.
        let (mut plain, mut users) = (Vec::new(), Vec::new());
        for (id, (_, domain)) in (0_u32..).zip(domains.iter()) {
            for (nth, &option) in (0_u32..).zip(domain) {
                for at in matrix.span(option) {
                    match matrix.entries[at].colour {
                        None => plain.push((supports.palette.keys[at], (id, nth))),
                        Some(_) => users.push((supports.palette.keys[at], taken(option))),
                    }
                }
            }
        }
        let uses = by_key(supports, plain);
        let single = |&(id, nth): &(u32, u32)| taken(domains[id as usize][nth as usize]);
        let mut wanted = vec![Vec::new(); domains.len()];
        for (key, (_, uses)) in (0..).zip(uses.iter()) {
            let groups = uses.chunk_by(|a, b| a.0 == b.0);
            match (2..=uses.len() / self.tuning.least_group).contains(&groups.clone().count()) {
                true => groups.for_each(|group| wanted[group[0].0 as usize].push((key, group))),
                false => users.extend(uses.iter().map(|place| (key, single(place)))),
            }
        }
        for ((_, domain), groups) in domains.iter().zip(wanted) {
            let size: usize = groups.iter().map(|(_, group)| group.len()).sum();
            let is_sparse = groups.len() * domain.len() > self.tuning.sparsest_groups * size;
            let mut sets = Vec::new();
            for &(key, group) in &groups {
                if is_sparse || domain.len() == 1 {
                    users.extend(group.iter().map(|place| (key, single(place))));
                    continue;
                }
                let mut set = vec![0; 1 + domain.len().div_ceil(64)];
                set[0] = group.len() as u64;
                (group.iter()).for_each(|&(_, nth)| set[1 + nth as usize / 64] |= 1 << (nth % 64));
                sets.push(set);
            }
            let literals = self.define(domain, &sets);
            users.extend(groups.iter().map(|&(key, _)| key).zip(literals));
        }
        by_key(supports, users)
    }

    /// Divides the options into *domains*: all those of an item that takes exactly one, or else one alone.
    /// An option's earlier items are preferred, since people write first what an option is a choice for.
    fn domains(&self) -> Lists<usize, OptionId> {
        let (matrix, mut domains) = (self.matrix, Lists::default());
        let mut is_free = Vec::from_iter(matrix.items.iter().map(|&item| item == Item::ONCE));
        for (_, entries) in matrix.options() {
            if let Some(first) = entries.iter().find(|entry| is_free[entry.item.index()]) {
                let options = &self.columns[first.item];
                let touched = options.iter().flat_map(|&option| matrix.option(option));
                touched.for_each(|entry| is_free[entry.item.index()] = false);
                domains.push(options.iter().copied());
            }
        }
        let placed: IdSet<_> = domains.values.iter().copied().collect();
        let rest = OptionId::all(matrix.option_count()).filter(|&option| !placed.contains(option));
        rest.for_each(|option| _ = domains.push([option]));
        domains
    }

    /// A literal for each of `wanted`, which are sets of the options of a `domain`.
    fn define(&mut self, domain: &[OptionId], wanted: &[Set]) -> Vec<Literal> {
        let complement = |set: &Set| {
            let mut rest: Set = set.iter().map(|word| !word).collect();
            rest[0] = domain.len() as u64 - set[0];
            rest[set.len() - 1] &= u64::MAX >> (domain.len().wrapping_neg() % 64);
            rest
        };
        let mut sets = wanted.to_vec();
        sets.extend(wanted.iter().map(complement));
        sets.sort_unstable();
        sets.dedup();
        let place = |set: &Set| sets.partition_point(|other| other < set);
        let mut literals = Vec::<Literal>::new();
        for set in &sets {
            // The set is made of the largest smaller sets that fit, and of single options for what is left.
            let (mut left, mut parts) = (set.clone(), Vec::new());
            let smaller = sets.partition_point(|other| other[0] < set[0]);
            for nth in (0..smaller).rev().take(self.tuning.most_subgroups) {
                let (other, is_within) = (&sets[nth], |(own, all): (&u64, &u64)| own & !all == 0);
                if left[0] < 2 || other[0] < 2 {
                    break;
                } else if other[1..].iter().zip(&left[1..]).all(is_within) {
                    (left.iter_mut().zip(other)).for_each(|(all, own)| *all -= own);
                    parts.push(literals[nth]);
                }
            }
            for (word, &bits) in left[1..].iter().enumerate() {
                parts.extend(ones(bits).map(|bit| taken(domain[64 * word + bit])));
            }
            let literal = match (&parts[..], literals.get(place(&complement(set)))) {
                (&[only], _) => only,
                (_, Some(&rest)) => !rest,
                _ => self.formula.variable(),
            };
            literals.push(literal);
            // The smaller side is enough to define the variable, and a very large one says little more.
            if parts.len() <= self.tuning.largest_rest * (domain.len() + 1 - set[0] as usize) {
                self.formula.define(literal, &parts, true);
            }
        }
        wanted.iter().map(|set| literals[place(set)]).collect()
    }
}

/// Sorts `pairs` into a list for each key of `supports`.
fn by_key<T: Copy>(supports: &Supports, pairs: Vec<(u32, T)>) -> Lists<usize, T> {
    let pairs = pairs.iter().map(|&(key, value)| (key as usize, value));
    Lists::grouped(supports.palette.key_count(), pairs)
}
