//! Clique cuts: of some options that all clash with one another, a solution has at most one.

use alloc::vec::Vec;

use super::target::Target;
use crate::cover::engine::{Cut, RowKind, ascending};
use crate::cover::model::{Allowance, Entry, IdSet, IdVec, ItemId, OptionId};
use crate::cover::search::strategy::bounding::context::WHOLE;

/// A clique is worth a cut if its fractions add up to more than this.
const BROKEN: f64 = 1.02;

/// Grows a clique from each fractional option, greedily by fraction, and adds those that are broken to
/// `cuts`. They are *lifted*: options with no fraction join them too.
pub(super) fn find(target: &Target, allowance: &mut Allowance, cuts: &mut Vec<Cut>) -> Option<()> {
    let (matrix, values) = (target.context.matrix, target.values);
    // The entries of `member` in the items that have no room for a second option.
    let single =
        |member| (matrix.option(member).iter()).filter(|own| matrix.items[own.item].most == 1);
    let mut marks: IdVec<ItemId, Option<Entry>> = IdVec::filled(matrix.items.len(), None);
    // Keeps the `candidates` that clash with `member`, and gives the effort.
    let mut narrow = |candidates: &mut Vec<OptionId>, member| {
        let effort = (1 + candidates.len()) * (2 + matrix.span(member).len());
        single(member).for_each(|&entry| marks[entry.item] = Some(entry));
        let clashes =
            |own: &Entry| marks[own.item].is_some_and(|it| it.colour.is_none() || it != *own);
        candidates.retain(|&other| other != member && matrix.option(other).iter().any(clashes));
        single(member).for_each(|entry| marks[entry.item] = None);
        effort
    };
    let mut met_by: IdVec<OptionId, _> = IdVec::filled(values.len(), None);
    let mut used = IdSet::default();
    for &seed in &target.fractional {
        if used.contains(seed) {
            continue;
        }
        let mut others = Vec::<OptionId>::new();
        single(seed).for_each(|entry| others.extend(&target.columns[entry.item]));
        allowance.spend(2 * others.len())?;
        others.retain(|&own| met_by[own].replace(seed) != Some(seed) && target.free.contains(own));
        let likely = Vec::from_iter(others.extract_if(.., |own| values[*own] > WHOLE));
        let (mut likely, mut clique) = (ascending(&likely, |&own| values[own]), Vec::new());
        likely.push(seed);
        while let Some(member) = likely.pop() {
            allowance.spend(narrow(&mut likely, member))?;
            clique.push(member);
        }
        if clique.iter().map(|&member| values[member]).sum::<f64>() > BROKEN {
            used.extend(clique.iter().copied());
            for &member in &clique {
                allowance.spend(narrow(&mut others, member))?;
            }
            // A clique holds however far it has been lifted.
            while let Some(member) = others.pop()
                && allowance.spend(narrow(&mut others, member)).is_some()
            {
                clique.push(member);
            }
            let terms = clique.into_iter().map(|member| (member, 1)).collect();
            cuts.push(Cut::at_most(1, terms, RowKind::Cut));
        }
    }
    Some(())
}
