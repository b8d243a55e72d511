//! Exact cover on bitsets, for problems that are dense or small.
//!
//! An option is *live* until it is taken or ruled out. An item is *exact* if it is to be covered
//! exactly once. A state is a few cache lines, copied at each branch and never undone:
//!
//! ```text
//!   │ a bit for each live option │ a bit for each open exact item │ the capacity of each other primary item │
//! ```
//!
//! Taking an option is one and-not with a row of all that it rules out, colours included. Nothing
//! keeps count of the options that an item has left; they are counted afresh at every move. Each
//! primary item has a *lane* in a vector, and the sixteen items of one vector are a *group*:
//!
//! ```text
//!                 item 0   item 1       item 15
//!   columns[w]  │ 0110.. │ 1000.. │ … │ 0011.. │   the options in word w of each item
//!   live[w]     │ 0101.. │ 0101.. │ … │ 0101.. │   the same word in every lane
//!   counts     += ones(columns[w] & live[w])       for each word w that is not empty
//! ```
//!
//! Many dead ends are found without counting. An option that has left an item with no options is likely to
//! do so again, as a piece laid against a corner cuts off the same cell. So each option remembers the last
//! two items that it starved, its *residues*, and they are looked at first.
//!
//! The links do not hand small subproblems over to this engine: on what is left of a 16x16 Sudoku, building
//! the table costs more than it saves.

mod kernel;
mod score;
mod table;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::Simd;

use self::kernel::Kernel;
use self::score::Score;
use self::table::Table;
use super::backend::{Backend, dispatch};
use super::block::{Block, LANES, Words};
use super::scan::{self, PADDING, SATISFIED};
use super::setup::Setup;
use super::state::{KeyKind, Position, SearchState, Statistics, to_list};
use super::weights::{Choice, Weighting, Weights};
use crate::Stop;
use crate::cover::model::{Branch, Id, ItemId, Matrix, OptionId, Subproblem, refill};

#[derive(Clone, Debug, Default)]
pub(super) struct Bitsets {
    table: Arc<Table>,
    /// The states of the branchings, then the `current` one, then perhaps some stale ones.
    states: Vec<Block>,
    current: usize,
    /// For each branching, which state is its own, and how many options had been taken before it.
    stack: Vec<(usize, usize)>,
    taken: Vec<OptionId>,
    /// What `enter` and `exclude_from` have left for `propagate` to do to the current state. A node then
    /// needs only one call into code with vector instructions, and the search around it needs none.
    entered: Option<OptionId>,
    excluded_from: Option<OptionId>,
    /// The item that `propagate` chose.
    choice: Score,
    pub weights: Weights,
    /// For the weights, which go by lane: each item's surplus, and the items that have forced moves.
    surplus: Vec<i32>,
    forcing: Vec<ItemId>,
    /// For each option, the lanes of its residues, the latest first. Empty if the table is small.
    residues: Vec<[Option<u16>; 2]>,
    statistics: Statistics,
    pub backend: Backend,
}

impl Bitsets {
    /// Shares the table of `beside`, if there is one. False if `matrix` is too large for bitsets.
    pub fn load(
        &mut self,
        matrix: &Matrix,
        setup: Setup,
        beside: Option<&Self>,
    ) -> Result<bool, Stop> {
        if let Some(beside) = beside {
            self.table = Arc::clone(&beside.table);
        } else if !Arc::make_mut(&mut self.table).load(matrix, setup.ordered)? {
            return Ok(false);
        }
        self.statistics = Statistics::default();
        // In a small table, counting every column is as quick as looking at residues.
        let pays = self.table.columns.len() > setup.tuning.residue_blocks;
        let options = if pays { matrix.option_count() } else { 0 };
        refill(&mut self.residues, options, [None; 2]);
        let lanes = (self.table.groups * LANES).next_multiple_of(PADDING);
        refill(&mut self.surplus, lanes, SATISFIED);
        self.weights.load(lanes, Weighting::Mild, setup.tuning);
        Ok(true)
    }

    /// Brings the current state up to date, makes its forced moves, and scores its items.
    #[cfg_attr(optimized, inline(always))]
    fn settle<S: Simd>(&mut self, simd: S) -> Position {
        let (span, table) = (self.span(self.current), &*self.table);
        let (parents, state) = self.states[..span.end].split_at_mut(span.start);
        let mut kernel = Kernel { simd, table, state };
        if let Some(option) = self.entered.take() {
            kernel.take_from(&parents[span.start - span.len()..], table.bit_of[option]);
        }
        if let Some(first) = self.excluded_from.take() {
            let mut kept = (1 << (first.index() % 32)) - 1;
            for word in first.index() / 32..table.words {
                *kernel.state.word_mut(word) &= core::mem::take(&mut kept);
            }
        }
        self.forcing.clear();
        'count: loop {
            let last = self.taken.last().map(|last| last.index());
            let residues = last.and_then(|last| self.residues.get_mut(last));
            self.choice = match residues {
                Some(&mut ([Some(lane), _] | [_, Some(lane)])) if kernel.is_starved(lane) => {
                    Score::new(lane.into(), 0)
                }
                _ => kernel.lowest_score(&mut self.surplus, &mut self.statistics.updates),
            };
            let mut lane = self.choice.lane();
            match self.choice.branches() {
                0 => {
                    let (starved, is_exact) = (Some(lane as u16), lane < table.exact * LANES);
                    if let Some(own) = residues.filter(|own| is_exact && own[0] != starved) {
                        *own = [starved, own[0]];
                    }
                }
                // Counting costs more than moving, so this makes the move of each exact item that
                // had one option, unless one of them finds that its option has gone.
                1 => {
                    while let Some(bit) = kernel.first_option(lane) {
                        kernel.take(bit);
                        if self.weights.enabled {
                            self.forcing.push(ItemId::new(lane));
                        }
                        self.taken.push(table.option_at[bit]);
                        self.statistics.nodes += 1;
                        match kernel.next_forced(&self.surplus, lane / LANES) {
                            Some(next) => lane = next,
                            None => continue 'count,
                        }
                    }
                }
                _ if self.choice == Score::SOLVED => return Position::Solved,
                _ => break,
            }
            self.forcing.push(ItemId::new(lane));
            self.weights.blame(&self.forcing);
            return Position::Dead;
        }
        if self.weights.enabled {
            let best = (self.weights).choose(simd.level(), &self.surplus, Choice::default());
            best.inspect(|it| self.choice = Score::new(it.item.index(), it.surplus as usize + 1));
        }
        Position::Open
    }

    /// Where the `nth` state is.
    #[inline]
    fn span(&self, nth: usize) -> Range<usize> {
        nth * self.table.root.len()..(nth + 1) * self.table.root.len()
    }
}

impl SearchState for Bitsets {
    fn start(&mut self, _: &Matrix, subproblem: &Subproblem) -> bool {
        let (table, state) = (&*self.table, &mut self.states);
        self.current = 0;
        self.entered = None;
        self.excluded_from = None;
        self.stack.clear();
        self.taken.clone_from(&subproblem.assumed);
        state.clone_from(&table.root);
        for &option in &subproblem.forbidden {
            state.clear_bit(table.bit_of[option]);
        }
        subproblem.assumed.iter().all(|&option| {
            let (bit, is_live) = (table.bit_of[option], state.has_bit(table.bit_of[option]));
            dispatch!(self.backend.0, simd => Kernel { simd, table, state }.take(bit));
            is_live
        })
    }

    #[inline]
    fn propagate(&mut self) -> Position {
        dispatch!(self.backend.0, simd => self.settle(simd))
    }

    #[inline]
    fn branch(&mut self, branches: &mut Vec<Branch>) {
        let (span, table) = (self.span(self.current), &*self.table);
        self.stack.push((self.current, self.taken.len()));
        if self.states.len() == span.end {
            self.states.resize(span.end + span.len(), Block::ZERO);
        }
        let (lane, ways) = (self.choice.lane(), self.choice.branches());
        let state = &mut self.states[span];
        let multiple = lane.checked_sub(table.exact * LANES);
        let capacity = multiple.map_or(1, |nth| state[table.width..].word(nth));
        let listed = to_list(ways, capacity, self.choice.is_needy());
        dispatch!(self.backend.0, simd => Kernel { simd, table, state }.list(lane, listed, branches));
        branches.extend(Branch::rest(ways, listed));
    }

    #[inline]
    fn enter(&mut self, _: &Matrix, branch: Branch) {
        let (state, taken) = self.stack[self.stack.len() - 1];
        self.taken.truncate(taken);
        self.statistics.nodes += 1;
        // The rest is the last branch, so it needs no copy. The states are then as few as the moves.
        self.current = state;
        self.entered = branch.option();
        if let Branch::Take(option) = branch {
            self.taken.push(option);
            self.current += 1;
        }
    }

    #[inline]
    fn exclude(&mut self, _: &Matrix, option: OptionId) {
        // Without multiplicities, taking a later branch rules this option out anyway.
        if !self.table.slack.is_empty() {
            let span = self.span(self.stack[self.stack.len() - 1].0);
            self.states[span].clear_bit(self.table.bit_of[option]);
        }
    }

    fn exclude_from(&mut self, first: OptionId) {
        self.excluded_from = Some(first);
    }

    fn leave(&mut self) {
        self.stack.pop();
    }

    fn key(&self, key: &mut Vec<u32>) -> u64 {
        let Table { words, width, .. } = *self.table;
        let (live, capacities) = self.states[self.span(self.current)].split_at(width);
        key.push(KeyKind::Bitsets as u32);
        let start = key.len();
        live.iter().for_each(|block| key.extend(&block.0));
        key.truncate(start + words);
        if !capacities.is_empty() {
            // If an item needs no option, capacity beyond the options left makes no difference.
            let left: u32 = key[start..].iter().map(|word| word.count_ones()).sum();
            for (capacities, slack) in capacities.iter().zip(&self.table.slack) {
                let lanes = capacities.0.into_iter().zip(slack.0);
                key.extend(lanes.map(|(own, slack)| if own > slack { own } else { own.min(left) }));
            }
        }
        self.table.root.len() as u64
    }

    fn ways(&self, item: ItemId) -> u32 {
        let lane = self.table.lane_of[item];
        lane.map_or(1, |lane| scan::ways(self.surplus[usize::from(lane)]))
    }

    fn taken(&self) -> impl ExactSizeIterator<Item = OptionId> {
        self.taken.iter().copied()
    }

    fn statistics(&self) -> Statistics {
        self.statistics
    }

    fn effort(&self) -> u64 {
        self.statistics.updates / 2 + self.statistics.nodes * (8 + self.table.move_effort)
    }
}
