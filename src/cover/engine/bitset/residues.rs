//! Finds many dead ends without counting the options of every item.
//!
//! An option that has left an item with no options is likely to do so again, as a piece laid against
//! a corner cuts off the same cell. So each option remembers the last two items that it starved, its
//! *residues*, and they are looked at first.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::kernel::Kernel;
use super::table::Table;
use crate::cover::engine::block::{LANES, Words, nonzero};
use crate::cover::model::{IdVec, OptionId, refill};
use crate::cover::tuning::Tuning;

/// For each option, the lanes of two exact items, the latest first. Empty if the table is small.
#[derive(Clone, Debug, Default)]
pub(super) struct Residues(IdVec<OptionId, [Option<u16>; 2]>);

impl Residues {
    pub fn load(&mut self, table: &Table, tuning: &Tuning) {
        // In a small table, counting every column is as quick.
        let pays = table.columns.len() > tuning.residue_blocks;
        let options = if pays { table.option_at.len() } else { 0 };
        refill(&mut self.0, options, [None; 2]);
    }

    /// The lane of a residue of the `last` option taken, if its item is open and has no option.
    #[cfg_attr(optimized, inline(always))]
    pub fn starved<S: Simd>(&self, kernel: &Kernel<S>, last: Option<OptionId>) -> Option<usize> {
        let (simd, table, state) = (kernel.simd, kernel.table, &*kernel.state);
        for &lane in self.0.get(last?.index())? {
            let (lane, mut live) = (usize::from(lane?), u32x16::splat(simd, 0));
            for ((state, row), options) in state.iter().zip(table.row(lane)).zip(&table.options) {
                live |= state.load(simd) & row.load(simd) & options.load(simd);
            }
            if (nonzero(live) == 0) & state.has_bit(table.open_bit(lane)) {
                return Some(lane);
            }
        }
        None
    }

    /// Notes that the item in `lane` has starved after the `last` option was taken.
    #[cfg_attr(optimized, inline(always))]
    pub fn note(&mut self, table: &Table, last: Option<OptionId>, lane: usize) {
        let starved = Some(lane as u16);
        if let Some(residues) = last.and_then(|last| self.0.get_mut(last.index()))
            && residues[0] != starved
            && lane < table.exact * LANES
        {
            *residues = [starved, residues[0]];
        }
    }
}
