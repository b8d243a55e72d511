//! The matrix as bitsets: what never changes during a search.

use alloc::vec::Vec;
use core::ops::Range;

use crate::Stop;
use crate::cover::engine::block::{Block, LANES, Words};
use crate::cover::model::{
    Entry, Id, IdVec, Item, ItemId, ItemOrder, Lists, Matrix, OptionId, refill,
};

/// A score has an item's lane in this many low bits.
pub(super) const LANE_BITS: u32 = 12;
/// How many groups are counted at once, their sums kept in registers.
pub(super) const BATCH: usize = 6;
/// No table has more options than this.
const MAX_OPTIONS: usize = 1 << 16;
/// So no row has more words than this, with those for the open items.
const MAX_WORDS: usize = MAX_OPTIONS / 32 + (1 << LANE_BITS) / LANES;
/// No table has more blocks than this (32 MiB) in its rows, its columns, or the states on the stack.
const MAX_BLOCKS: usize = 1 << 19;
/// Each option gets a merged row of its own if they all fit this many blocks (4 MiB).
const MAX_MERGED_BLOCKS: usize = 1 << 16;

/// Up to [`BATCH`] groups that are counted together.
#[derive(Clone, Debug)]
pub(super) struct Batch {
    pub groups: Range<usize>,
    /// A bit for each word of a row in which its items have any option.
    pub reach: [u64; MAX_WORDS.div_ceil(64)],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    /// The words that hold a bit for each option.
    pub words: usize,
    /// The blocks in a row: those words, then a word for each group of exact items.
    pub width: usize,
    /// The groups of sixteen items that are covered exactly once. Their lanes come first.
    pub exact: usize,
    /// Those, and the groups of the other items that need an option.
    pub needy: usize,
    /// All the groups.
    pub groups: usize,
    /// For each batch, each word, and each group of the batch: the options in that word of the group's items.
    pub columns: Vec<Block>,
    /// The needy groups share no batch with the others.
    pub batches: Vec<Batch>,
    /// Masks to clear from a state. For each lane: the options of its item, and its open bit if it
    /// is exact. Then for each of `uses`: the options that clash with it.
    rows: Vec<Block>,
    /// For each option, the union of the rows that it rules out; or, if that is too large, nothing.
    merged: Vec<Block>,
    /// For each option, the rows that it rules out.
    pub clashes: Lists<usize, u32>,
    /// For each option, and each group with multiplicities: the lanes of its items.
    pub touches: Vec<u16>,
    /// For each group with multiplicities, how much of each item's capacity may be left unused.
    pub slack: Vec<Block>,
    /// The effort of copying a state and taking an option.
    pub move_effort: u64,
    /// The state before any move.
    pub root: Vec<Block>,
    /// A row with a bit for every option.
    pub options: Vec<Block>,
    /// The option that each bit stands for, and the reverse.
    pub option_at: Vec<OptionId>,
    pub bit_of: IdVec<OptionId, usize>,
    /// Secondary items have no lane.
    pub lane_of: IdVec<ItemId, Option<u16>>,
    /// The distinct entries of secondary items, in order: each item with each of its colours.
    uses: Vec<Entry>,
    sort_keys: Vec<(u64, usize)>,
    order: ItemOrder,
}

impl Table {
    /// Lays out `matrix`, in the memory of the last one. False if it is too large.
    pub fn load(&mut self, matrix: &Matrix, ordered: bool) -> Result<bool, Stop> {
        if !self.measure(matrix) {
            return Ok(false);
        }
        self.order.sweep(matrix)?;
        self.order.keep_the_tighter(matrix);
        self.place_items(matrix);
        self.place_options(matrix, ordered);
        self.fill(matrix);
        self.find_colour_clashes();
        self.make_batches();
        self.merge();
        let unmerged = self.clashes.values.len() / matrix.option_count().max(1);
        let rows = if self.merged.is_empty() { unmerged } else { 1 };
        self.move_effort = ((rows * self.width + 2 * self.root.len()) / 3) as u64;
        Ok(true)
    }

    /// Works out the sizes and the `uses`, and says whether they are within the limits.
    fn measure(&mut self, matrix: &Matrix) -> bool {
        let count = |test: fn(Item) -> bool| matrix.items.iter().filter(|&&own| test(own)).count();
        let exact = count(|own| own == Item::ONCE);
        let multiple = count(Item::has_multiplicity);
        let needy = count(|own| own.has_multiplicity() && own.least > 0);
        let primary = matrix.items.iter().filter(|item| item.primary);
        let capacity: u64 = primary.map(|item| u64::from(item.most)).sum();
        let options = matrix.option_count();
        self.words = options.div_ceil(32);
        self.exact = exact.div_ceil(LANES);
        self.needy = self.exact + needy.div_ceil(LANES);
        self.groups = self.exact + multiple.div_ceil(LANES);
        self.width = (self.words + self.exact).div_ceil(LANES);
        // There is a state for each move, and each move uses some capacity.
        let stack = capacity.min(options as u64) * (self.width + self.groups - self.exact) as u64;
        let lanes = self.groups * LANES;
        if options > MAX_OPTIONS || lanes > 1 << LANE_BITS || stack > MAX_BLOCKS as u64 {
            return false;
        }
        let is_secondary = |entry: &&Entry| !matrix.items[entry.item].primary;
        self.uses.clear();
        self.uses.extend(matrix.entries.iter().filter(is_secondary));
        self.uses.sort_unstable();
        self.uses.dedup();
        (lanes + self.uses.len()).saturating_mul(self.width) <= MAX_BLOCKS
    }

    /// Gives each primary item a lane, and its place in the root state.
    fn place_items(&mut self, matrix: &Matrix) {
        let multiple = self.groups - self.exact;
        refill(&mut self.root, self.width + multiple, Block::ZERO);
        refill(&mut self.slack, multiple, Block::ZERO);
        let rows = self.groups * LANES + self.uses.len();
        refill(&mut self.rows, rows * self.width, Block::ZERO);
        refill(&mut self.lane_of, matrix.items.len(), None);
        let (mut exact, mut multiple) = (0, 0);
        let items = self.order.items.iter().map(|&id| (id, matrix.items[id]));
        let needy = items.clone().filter(|(_, item)| item.least > 0);
        for (id, item) in needy.chain(items.filter(|(_, item)| item.primary && item.least == 0)) {
            if item.has_multiplicity() {
                let clamp = |times: u32| times.min(MAX_OPTIONS as u32 + 1);
                *self.root[self.width..].word_mut(multiple) = clamp(item.most);
                *self.slack.word_mut(multiple) = clamp(item.most) - clamp(item.least);
                self.lane_of[id] = Some((self.exact * LANES + multiple) as u16);
                multiple += 1;
            } else {
                let bit = self.open_bit(exact);
                self.root.set_bit(bit);
                self.rows[exact * self.width..].set_bit(bit);
                self.lane_of[id] = Some(exact as u16);
                exact += 1;
            }
        }
    }

    /// Sorts the options by their first three items, so that one move tends to empty whole words,
    /// unless they are to stay `ordered`.
    fn place_options(&mut self, matrix: &Matrix, ordered: bool) {
        // A rank has 21 bits: a lane, or past those some bits of a secondary item and of its colour.
        let rank = |&Entry { item, colour }: &Entry| {
            let secondary = (item.index() & 0x7fff) << 5 | colour.map_or(0, Id::index) & 31;
            self.lane_of[item].map_or(1 << 20 | secondary as u64, u64::from)
        };
        self.sort_keys.clear();
        for (option, (_, entries)) in (0..).zip(matrix.options()) {
            let [mut a, mut b, mut c] = [(1 << 21) - 1; 3];
            for rank in entries.iter().map(rank) {
                [a, b, c] = [rank.min(a), rank.max(a).min(b), rank.max(b).min(c)];
            }
            self.sort_keys.push((a << 42 | b << 21 | c, option));
        }
        if !ordered {
            self.sort_keys.sort_unstable();
        }
        self.option_at.clear();
        self.bit_of.resize(matrix.option_count(), 0);
        for (bit, &(_, nth)) in self.sort_keys.iter().enumerate() {
            let option = OptionId::new(nth);
            self.option_at.push(option);
            self.bit_of[option] = bit;
        }
    }

    /// Sets the bit of each option in the rows of its items.
    fn fill(&mut self, matrix: &Matrix) {
        let (width, lanes, multiple) = (self.width, self.groups * LANES, self.groups - self.exact);
        refill(&mut self.touches, self.option_at.len() * multiple, 0);
        refill(&mut self.options, width, Block::ZERO);
        self.clashes.truncate(0);
        for (bit, &option) in self.option_at.iter().enumerate() {
            self.options.set_bit(bit);
            self.root.set_bit(bit);
            for entry in matrix.option(option) {
                let of_use = || lanes + self.uses.partition_point(|other| other < entry);
                let row = self.lane_of[entry.item].map_or_else(of_use, usize::from);
                self.rows[row * width..].set_bit(bit);
                if (self.exact * LANES..lanes).contains(&row) {
                    self.touches[bit * multiple + row / LANES - self.exact] |= 1 << (row % LANES);
                } else {
                    self.clashes.values.push(row as u32);
                }
            }
            self.clashes.push([]);
        }
    }

    /// So far the row of a use holds the options that make it. It is to hold those that clash with it:
    /// all the other uses of its item, and itself too if it has no colour.
    fn find_colour_clashes(&mut self) {
        let (width, lanes) = (self.width, self.groups * LANES);
        let mut rest = &mut self.rows[lanes * width..];
        for uses in self.uses.chunk_by(|a, b| a.item == b.item) {
            let rows;
            (rows, rest) = rest.split_at_mut(uses.len() * width);
            for word in 0..self.words {
                let all = rows.chunks(width).fold(0, |all, row| all | row.word(word));
                for (row, entry) in rows.chunks_mut(width).zip(uses) {
                    let agreeing = entry.colour.map_or(0, |_| row.word(word));
                    *row.word_mut(word) = all & !agreeing;
                }
            }
        }
    }

    /// Copies the rows of the lanes into the columns, batch by batch.
    fn make_batches(&mut self) {
        self.batches.clear();
        refill(&mut self.columns, self.words * self.groups, Block::ZERO);
        for kind in [0..self.needy, self.needy..self.groups] {
            for first in kind.clone().step_by(BATCH) {
                let groups = first..kind.end.min(first + BATCH);
                let mut reach = [0; _];
                let columns = self.columns[first * self.words..].chunks_mut(groups.len());
                for (word, columns) in columns.take(self.words).enumerate() {
                    for (column, group) in columns.iter_mut().zip(groups.clone()) {
                        let row = |lane| &self.rows[(group * LANES + lane) * self.width..];
                        column.0 = core::array::from_fn(|lane| row(lane).word(word));
                        reach[word / 64] |= u64::from(*column != Block::ZERO) << (word % 64);
                    }
                }
                self.batches.push(Batch { groups, reach });
            }
        }
    }

    /// Unites the rows that each option rules out, if there is memory for it.
    fn merge(&mut self) {
        let mut merged = core::mem::take(&mut self.merged);
        let size = self.option_at.len() * self.width;
        let size = if size <= MAX_MERGED_BLOCKS { size } else { 0 };
        refill(&mut merged, size, Block::ZERO);
        for (bit, union) in merged.chunks_mut(self.width.max(1)).enumerate() {
            union.set_bit(bit);
            for &row in &self.clashes[bit] {
                union.unite(self.row(row as usize));
            }
        }
        self.merged = merged;
    }

    /// The bit of a state that says whether the exact item in `lane` is open.
    #[cfg_attr(optimized, inline(always))]
    pub fn open_bit(&self, lane: usize) -> usize {
        (self.words + lane / LANES) * 32 + lane % LANES
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn row(&self, nth: usize) -> &[Block] {
        &self.rows[nth * self.width..][..self.width]
    }

    /// Everything that the option at `bit` rules out, itself included, if that has been worked out.
    #[cfg_attr(optimized, inline(always))]
    pub fn merged(&self, bit: usize) -> Option<&[Block]> {
        self.merged.get(bit * self.width..(bit + 1) * self.width)
    }
}
