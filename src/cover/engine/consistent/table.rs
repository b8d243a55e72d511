//! Which options clash with which: what never changes during a search.

use alloc::vec::Vec;

use crate::Stop;
use crate::cover::engine::block::{Block, LANES, Words};
use crate::cover::engine::scan::PADDING;
use crate::cover::model::{Columns, Id, IdVec, ItemId, Matrix, OptionId, refill};

/// The clashes, and the rows from which they are made, each take at most this many blocks (32 MiB).
/// A set of options then has at most 32 blocks.
const MAX_BLOCKS: usize = 1 << 19;
/// The primary items of an option come in runs of this many, so that most loops over them are alike.
pub(super) const RUN: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    /// The blocks in a set of options.
    pub width: usize,
    /// Each primary item has a *lane*. The `RUN` after theirs fill up short runs, and stand for none.
    pub items: Vec<ItemId>,
    pub lane_of: IdVec<ItemId, Option<u16>>,
    /// How many lanes there are, with those that pad them to whole vectors.
    pub lanes: usize,
    pub columns: Columns,
    /// For each item, its options.
    rows: Vec<Block>,
    /// For each option, those that cannot be in a solution with it.
    clashes: Vec<Block>,
    /// For each option, the lanes of its primary items; and where those of each start.
    runs: Vec<[u16; RUN]>,
    starts: Vec<u32>,
    /// For each option, a bit for it and for each later one of its word that has the same lanes.
    /// When they die together, they are discounted together.
    pub alike: IdVec<OptionId, u32>,
}

impl Table {
    /// Lays out `matrix`, in the memory of the last one. False if it is too large, or has
    /// multiplicities.
    pub fn load(&mut self, matrix: &Matrix) -> Result<bool, Stop> {
        let (items, options) = (matrix.items.len(), matrix.option_count());
        let width = options.div_ceil(32 * LANES).max(1);
        let primary = matrix.items.enumerate().filter(|(_, item)| item.primary);
        self.items.clear();
        self.items.extend(primary.map(|(item, _)| item));
        self.width = width;
        self.lanes = (self.items.len() + RUN).next_multiple_of(PADDING);
        if items.max(options).saturating_mul(width) > MAX_BLOCKS
            || self.lanes > 1 << 13
            || matrix.has_multiplicities()
        {
            return Ok(false);
        }
        self.columns.load(matrix)?;
        refill(&mut self.lane_of, items, None);
        for (lane, &item) in (0..).zip(&self.items) {
            self.lane_of[item] = Some(lane);
        }
        refill(&mut self.rows, items * width, Block::ZERO);
        for (item, row) in ItemId::all(items).zip(self.rows.chunks_mut(width)) {
            for option in &self.columns[item] {
                row.set_bit(option.index());
            }
        }
        refill(&mut self.clashes, options * width, Block::ZERO);
        self.runs.clear();
        refill(&mut self.starts, 1, 0);
        let unused = core::array::from_fn(|nth| (self.items.len() + nth) as u16);
        let mut coloured = Vec::new();
        for ((option, entries), clashes) in matrix.options().zip(self.clashes.chunks_mut(width)) {
            let lanes = entries.iter().filter_map(|entry| self.lane_of[entry.item]);
            for (nth, lane) in lanes.enumerate() {
                if nth % RUN == 0 {
                    self.runs.push(unused);
                }
                let last = self.runs.len() - 1;
                self.runs[last][nth % RUN] = lane;
            }
            self.starts.push(self.runs.len() as u32);
            for &entry in entries {
                match entry.colour {
                    None => clashes.unite(&self.rows[entry.item.index() * width..]),
                    Some(_) => coloured.push((entry, option)),
                }
            }
        }
        refill(&mut self.alike, options, 0);
        for nth in (0..options).rev() {
            let [option, next] = [nth, nth + 1].map(OptionId::new);
            let has_next = (nth + 1) % 32 != 0 && nth + 1 < options;
            if has_next && self.lanes_of(option) == self.lanes_of(next) {
                self.alike[option] = self.alike[next];
            }
            self.alike[option] |= 1 << (nth % 32);
        }
        // A colour clashes with all the options of its item but those that give it too.
        coloured.sort_by_cached_key(|(entry, _)| entry.word());
        for alike in coloured.chunk_by(|a, b| a.0 == b.0) {
            let mut others = self.rows[alike[0].0.item.index() * width..][..width].to_vec();
            alike.iter().for_each(|own| others.clear_bit(own.1.index()));
            for (_, option) in alike {
                self.clashes[option.index() * width..][..width].unite(&others);
            }
        }
        Ok(true)
    }

    /// The options of the item in `lane`, as a list.
    #[inline]
    pub fn options(&self, lane: usize) -> &[OptionId] {
        &self.columns[self.items[lane]]
    }

    /// The same as a set.
    #[inline]
    pub fn row(&self, lane: usize) -> &[Block] {
        &self.rows[self.items[lane].index() * self.width..][..self.width]
    }

    /// The options that clash with `option`, itself included.
    #[inline]
    pub fn clashes(&self, option: OptionId) -> &[Block] {
        &self.clashes[option.index() * self.width..][..self.width]
    }

    /// The lanes of the primary items of `option`, and some unused ones.
    #[inline]
    pub fn lanes_of(&self, option: OptionId) -> &[[u16; RUN]] {
        &self.runs[self.starts[option.index()] as usize..self.starts[option.index() + 1] as usize]
    }
}
