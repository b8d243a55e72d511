//! Cutting planes: rows that every solution within the root keeps, and its fractional solution breaks.
//!
//! Floating point only chooses which to try. Each is derived in whole numbers, so it always holds.

mod cliques;
mod parities;
mod target;
mod zero_half;

use alloc::vec::Vec;

use self::target::{Target, distance};
use super::context::{Context, WHOLE, sum};
use crate::Stop;
use crate::cover::engine::{Cut, RowKind, ascending};
use crate::cover::model::{Allowance, Columns, IdVec, OptionId};
use crate::cover::tuning::scaled;

/// The deepest cuts for the fractions `values` of the root, down to `least_depth`. With those that the
/// relaxation has, they may have `most_terms`. The work is added to `effort`.
pub(super) fn separate(
    context: Context,
    values: &IdVec<OptionId, f64>,
    most_terms: usize,
    least_depth: f64,
    effort: &mut u64,
) -> Result<Vec<Cut>, Stop> {
    let (tuning, size) = (context.resources.tuning, context.lp.columns.values.len());
    let mut fractional = context.root.free.clone();
    fractional.retain(|&option| distance(values[option]) > WHOLE);
    let target = Target {
        context,
        values,
        lines: context.lp.by_rows(),
        columns: Columns::of(context.matrix)?,
        free: context.root.free.iter().copied().collect(),
        fractional: ascending(&fractional, |&option| -distance(values[option])),
    };
    let allowance = || Allowance::new(scaled(tuning.separation_effort, size), context.limits);
    let (mut for_cliques, mut for_halves, mut cuts) = (allowance(), allowance(), Vec::new());
    if tuning.clique_cuts {
        cliques::find(&target, &mut for_cliques, &mut cuts);
    }
    if tuning.zero_half_cuts {
        zero_half::find(&target, &mut for_halves, &mut cuts);
    }
    context.limits.check()?;
    *effort += 8 * size as u64 + for_cliques.spent + for_halves.spent;

    // The depth of a cut is its distance from the fractional solution.
    let depth = |cut: &Cut| {
        let squares = cut.terms.iter().map(|term| f64::from(term.1 * term.1));
        (sum(&cut.terms, values) - cut.row.most as f64) / libm::sqrt(squares.sum::<f64>().max(1.0))
    };
    let old = (context.lp.rows.enumerate()).filter(|(_, row)| row.kind == RowKind::Cut);
    let held: usize = old.map(|(id, _)| target.lines[id].len()).sum();
    let mut room = (most_terms / tuning.cut_instalments).min(most_terms.saturating_sub(held));
    cuts = ascending(&cuts, |cut| -depth(cut));
    cuts.retain(|cut| {
        let is_chosen = depth(cut) >= least_depth && cut.terms.len() <= room;
        room -= usize::from(is_chosen) * cut.terms.len();
        is_chosen
    });
    Ok(cuts)
}
