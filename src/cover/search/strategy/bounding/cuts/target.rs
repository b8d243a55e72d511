//! The fractional solution of the root, which is to be cut off.

use alloc::vec::Vec;

use crate::cover::engine::{Lines, ascending};
use crate::cover::model::{IdSet, IdVec, OptionId};
use crate::cover::search::strategy::bounding::context::{Context, WHOLE};

pub(super) struct Target<'a> {
    pub context: Context<'a>,
    pub values: &'a IdVec<OptionId, f64>,
    /// The terms of each row.
    pub lines: Lines<OptionId>,
    pub free: IdSet<OptionId>,
    /// The free options that are not whole, the furthest from it first.
    pub fractional: Vec<OptionId>,
}

impl<'a> Target<'a> {
    pub fn new(context: Context<'a>, values: &'a IdVec<OptionId, f64>) -> Self {
        let mut fractional = context.root.free.clone();
        fractional.retain(|&option| distance(values[option]) > WHOLE);
        Self {
            context,
            values,
            lines: context.lp.by_rows(),
            free: context.root.free.iter().copied().collect(),
            fractional: ascending(&fractional, |&option| -distance(values[option])),
        }
    }
}

/// How far a fraction is from 0 or 1.
pub(super) fn distance(value: f64) -> f64 {
    value.min(1.0 - value)
}
