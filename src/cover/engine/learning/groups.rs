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

use super::formula::Formula;
use super::literal::{Literal, Variable};
use crate::cover::engine::lists::Lists;
use crate::cover::model::{Columns, Id, IdSet, Item, ItemId, Matrix, OptionId, Supports};
use crate::cover::tuning::Tuning;
use crate::ones::ones;

/// A set of the options of one item: their number, so that sets sort by size, and a bit for each.
type Set = Vec<u64>;

/// The literal that says that `option` is in the solution.
pub(super) fn taken(option: OptionId) -> Literal {
    Variable::new(option.index()).is(true)
}

/// For the [key](Supports::key) of each item and colour, the literals that use it: options, or groups.
pub(super) fn users(
    formula: &mut Formula,
    matrix: &Matrix,
    columns: &Columns,
    supports: &Supports,
    tuning: &Tuning,
) -> Lists<Literal> {
    let keys = |&option: &OptionId| supports.keys[matrix.span(option)].iter();
    let domains = domains(matrix, columns);
    // For each key: the options that use it, how many groups they make, and the last domain seen.
    let mut tallies = vec![(0, 0, None); supports.key_count()];
    for nth in 0..domains.count() {
        for &key in domains.get(nth).iter().flat_map(keys) {
            let (uses, groups, last) = tallies[key as usize];
            tallies[key as usize] = (uses + 1, groups + usize::from(last != Some(nth)), Some(nth));
        }
    }
    let mut is_grouped = vec![false; tallies.len()];
    for key in ItemId::all(matrix.items.len()).map(|item| supports.key(item)) {
        let (uses, groups, _) = tallies[key];
        is_grouped[key] = groups > 1 && uses >= tuning.least_group * groups;
    }
    let (mut users, mut places) = (
        Vec::with_capacity(matrix.entries.len()),
        vec![0; tallies.len()],
    );
    for options in (0..domains.count()).map(|nth| domains.get(nth)) {
        // The keys that get a group in this domain. `places` says where each is among them.
        let (mut shared, mut uses) = (Vec::new(), 0);
        for &key in options
            .iter()
            .flat_map(keys)
            .filter(|&&key| is_grouped[key as usize])
        {
            uses += 1;
            if shared.get(places[key as usize]) != Some(&key) {
                places[key as usize] = shared.len();
                shared.push(key);
            }
        }
        if options.len() < 2 || shared.len() * options.len() > tuning.sparsest_groups * uses {
            shared.clear();
        }
        let mut sets = vec![vec![0; 1 + options.len().div_ceil(64)]; shared.len()];
        for (nth, option) in options.iter().enumerate() {
            for &key in keys(option) {
                match sets.get_mut(places[key as usize]) {
                    Some(set) if is_grouped[key as usize] => {
                        set[0] += 1;
                        set[1 + nth / 64] |= 1 << (nth % 64);
                    }
                    _ => users.push((key, taken(*option))),
                }
            }
        }
        users.extend(
            shared
                .into_iter()
                .zip(define(formula, options, &sets, tuning)),
        );
    }
    let pairs = users.iter().map(|&(key, user)| (key as usize, user));
    Lists::grouped(tallies.len(), pairs)
}

/// Divides the options into *domains*: all those of an item that takes exactly one, or else one alone.
/// An option's earlier items are preferred, since people write first what an option is a choice for.
fn domains(matrix: &Matrix, columns: &Columns) -> Lists<OptionId> {
    let mut domains = Lists::default();
    let mut is_free = Vec::from_iter(matrix.items.iter().map(|&item| item == Item::ONCE));
    for (_, entries) in matrix.options() {
        if let Some(first) = entries.iter().find(|entry| is_free[entry.item.index()]) {
            let options = &columns[first.item];
            let touched = options.iter().flat_map(|&option| matrix.option(option));
            touched.for_each(|entry| is_free[entry.item.index()] = false);
            domains.push(options.iter().copied());
        }
    }
    let placed: IdSet<_> = domains.values.iter().copied().collect();
    let rest = OptionId::all(matrix.option_count()).filter(|&option| !placed.contains(option));
    rest.for_each(|option| domains.push([option]));
    domains
}

/// A literal for each of `wanted`, which are sets of the options of a `domain`.
fn define(
    formula: &mut Formula,
    domain: &[OptionId],
    wanted: &[Set],
    tuning: &Tuning,
) -> Vec<Literal> {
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
        for nth in (0..smaller).rev().take(tuning.most_subgroups) {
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
            _ => formula.variable(),
        };
        literals.push(literal);
        // The smaller side is enough to define the variable, and a very large one says little more.
        if parts.len() <= tuning.largest_rest * (domain.len() + 1 - set[0] as usize) {
            formula.define(literal, &parts, true);
        }
    }
    wanted.iter().map(|set| literals[place(set)]).collect()
}
