//! The fractional solution of the root, which is to be cut off.

use alloc::vec::Vec;

use crate::cover::engine::RowId;
use crate::cover::model::{Columns, IdSet, IdVec, Lists, OptionId};
use crate::cover::search::strategy::bounding::context::Context;

pub(super) struct Target<'a> {
    pub context: Context<'a>,
    pub values: &'a IdVec<OptionId, f64>,
    /// The terms of each row.
    pub lines: Lists<RowId, (OptionId, i32)>,
    pub columns: Columns,
    pub free: IdSet<OptionId>,
    /// The free options that are not whole, the furthest from it first.
    pub fractional: Vec<OptionId>,
}

/// How far a fraction is from 0 or 1.
pub(super) fn distance(value: f64) -> f64 {
    value.min(1.0 - value)
}
