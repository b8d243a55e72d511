//! What all the parts of a search for the least cost are given for a turn.

use alloc::sync::Arc;

use crate::Limits;
use crate::cover::engine::{POINT, Relaxation, SolvedNode};
use crate::cover::model::{IdVec, Matrix, OptionId};
use crate::cover::search::strategy::turn::Resources;

/// A fraction this close to 0 or 1 is taken for whole.
pub(super) const WHOLE: f64 = 1e-6;

/// What a search needs to know for a turn.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub matrix: &'a Matrix,
    pub lp: &'a Relaxation,
    /// The part of the problem that is searched.
    pub root: &'a Arc<SolvedNode>,
    /// The most that a solution may cost and still be wanted, in fixed point: see [`POINT`].
    pub cutoff: i128,
    /// The effort of all the searches so far, for each thread.
    pub effort: u64,
    pub resources: Resources,
    pub limits: &'a Limits,
}

impl Context<'_> {
    /// The cutoff for the simplex method, with room for its perturbed costs and its rounding.
    pub(super) fn rough_cutoff(&self) -> f64 {
        let cutoff = (self.cutoff >> POINT) as f64;
        cutoff + 0.01 + 4e-5 * self.matrix.items.len() as f64 + 1e-10 * cutoff.abs()
    }

    /// Whether `option` is one of the problem's own, and does not stand for a colour.
    pub(super) fn is_own(&self, option: OptionId) -> bool {
        let entries = self.matrix.option(option);
        entries.iter().any(|entry| entry.colour.is_none())
    }
}

/// The sum of some `terms` at these `values`.
pub(super) fn sum(terms: &[(OptionId, i32)], values: &IdVec<OptionId, f64>) -> f64 {
    let value = |&(option, times): &(OptionId, i32)| values[option] * f64::from(times);
    terms.iter().map(value).sum()
}
