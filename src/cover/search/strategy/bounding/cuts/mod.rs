//! Cutting planes: rows that every solution within the root keeps, and its fractional solution breaks.
//!
//! Floating point only chooses which to try. Each is derived in whole numbers, so it always holds.

mod cliques;
mod parities;
#[cfg(test)]
mod tests;
mod zero_half;

use alloc::vec::Vec;

use super::{Context, WHOLE, descending, sum};
use crate::Stop;
use crate::cover::engine::{Cut, Lines};
use crate::cover::model::{Allowance, IdSet, IdVec, OptionId};
use crate::cover::tuning::scaled;

/// The fractional solution of the root, which is to be cut off.
struct Target<'a> {
    context: Context<'a>,
    values: &'a IdVec<OptionId, f64>,
    /// The terms of each row.
    lines: &'a Lines<OptionId>,
    free: IdSet<OptionId>,
    /// The free options that are not whole, the furthest from it first.
    fractional: Vec<OptionId>,
}

/// The best cuts for the fractions `values` of the root, the deepest first.
/// They have at most `room` terms in all, and none is
/// shallower than `least_depth`. The work is added to `effort`.
pub(super) fn separate(
    context: Context,
    lines: &Lines<OptionId>,
    values: &IdVec<OptionId, f64>,
    (mut room, least_depth): (usize, f64),
    effort: &mut u64,
) -> Result<Vec<Cut>, Stop> {
    let (tuning, mut free) = (context.resources.tuning, context.root.free.clone());
    free.retain(|&option| distance(values[option]) > WHOLE);
    let order = descending(free.iter().map(|&option| distance(values[option])));
    let target = Target {
        context,
        values,
        lines,
        free: context.root.free.iter().copied().collect(),
        fractional: order.into_iter().map(|nth| free[nth]).collect(),
    };
    let size = context.lp.columns.terms.len();
    let mut allowances =
        [(); 2].map(|()| Allowance::new(scaled(tuning.separation_effort, size), context.limits));
    let mut cuts = Vec::new();
    if tuning.clique_cuts {
        cliques::separate(&target, &mut allowances[0], &mut cuts)?;
    }
    if tuning.zero_half_cuts {
        zero_half::separate(&target, &mut allowances[1], &mut cuts);
    }
    context.limits.check()?;
    *effort += 8 * size as u64 + allowances.iter().map(|own| own.spent).sum::<u64>();

    let length = |cut: &Cut| {
        let squares = cut.terms.iter().map(|term| f64::from(term.1 * term.1));
        libm::sqrt(squares.sum::<f64>().max(1.0))
    };
    let depth = |cut: &Cut| (sum(&cut.terms, values) - cut.most as f64) / length(cut);
    let mut chosen = Vec::<Cut>::new();
    let mut direction: IdVec<OptionId, f64> = values.iter().map(|_| 0.0).collect();
    for nth in descending(cuts.iter().map(depth)) {
        let cut = &cuts[nth];
        if cut.terms.len() > room || depth(cut) < least_depth {
            continue;
        }
        // Of cuts that point almost the same way, the deepest does the work of all.
        let scale = 1.0 / length(cut);
        (cut.terms.iter()).for_each(|term| direction[term.0] = f64::from(term.1) * scale);
        let is_alike =
            |other: &Cut| sum(&other.terms, &direction) > tuning.most_cut_cosine * length(other);
        let is_new = !chosen.iter().rev().take(tuning.compared_cuts).any(is_alike);
        cut.terms.iter().for_each(|term| direction[term.0] = 0.0);
        *effort += (cut.terms.len() * (4 + chosen.len().min(tuning.compared_cuts))) as u64;
        if is_new {
            room -= cut.terms.len();
            chosen.push(cut.clone());
        }
    }
    Ok(chosen)
}

/// How far a fraction is from 0 or 1.
fn distance(value: f64) -> f64 {
    value.min(1.0 - value)
}
