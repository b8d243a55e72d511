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

mod kernel;
mod residues;
mod table;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::Simd;

use self::kernel::Score;
use self::residues::Residues;
use self::table::Table;
use super::block::{Block, LANES, Words};
use super::scan::{self, PADDING, SATISFIED};
use super::setup::to_list;
use super::weights::{Choice, Weighting, Weights};
use super::{KeyKind, Position, SearchState, Setup, Statistics};
use crate::Stop;
use crate::cover::model::{Branch, Id, ItemId, Matrix, OptionId, Subproblem, refill};

#[derive(Clone, Copy, Debug)]
struct Branching {
    /// Which of the states is its own.
    state: usize,
    /// How many options had been taken before it.
    taken: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Bitsets {
    table: Arc<Table>,
    /// The states of the branchings, then the `current` one, then perhaps some stale ones.
    states: Vec<Block>,
    current: usize,
    stack: Vec<Branching>,
    pub taken: Vec<OptionId>,
    /// The item that `propagate` chose.
    choice: Score,
    pub weights: Weights,
    /// For the weights, which go by lane: each item's surplus, and the items that have forced moves.
    surplus: Vec<i32>,
    forcing: Vec<ItemId>,
    residues: Residues,
    pub statistics: Statistics,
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
        self.residues.load(&self.table, setup.tuning);
        let lanes = (self.table.groups * LANES).next_multiple_of(PADDING);
        refill(&mut self.surplus, lanes, SATISFIED);
        self.weights.load(lanes, Weighting::Mild, setup.tuning);
        Ok(true)
    }

    /// See [`SearchState::effort`].
    #[inline]
    pub fn effort(&self) -> u64 {
        let Statistics { nodes, updates } = self.statistics;
        updates / 2 + nodes * (8 + self.table.move_effort)
    }

    /// The engine, with the vector instructions to run it.
    #[cfg_attr(optimized, inline(always))]
    pub fn with<S: Simd>(&mut self, simd: S) -> impl SearchState {
        WithSimd { simd, bits: self }
    }

    #[cfg_attr(optimized, inline(always))]
    fn propagate<S: Simd>(&mut self, simd: S) -> Position {
        let span = self.span(self.current);
        self.forcing.clear();
        loop {
            let (state, updates) = (&self.states[span.clone()], &mut self.statistics.updates);
            let (table, last) = (&*self.table, self.taken.last().copied());
            self.choice = if let Some(last) = last
                && let Some(lane) = self.residues.starved(simd, table, state, last)
            {
                Score::new(lane, 0)
            } else {
                kernel::choose(simd, table, state, &mut self.surplus, updates)
            };
            match self.choice.branches() {
                0 => {
                    last.inspect(|&last| self.residues.note(table, last, self.choice.lane()));
                    self.forcing.push(ItemId::new(self.choice.lane()));
                }
                1 if self.make_forced_moves(simd, span.clone()) => continue,
                1 => {}
                _ if self.choice == Score::SOLVED => return Position::Solved,
                _ => break,
            }
            self.weights.blame(&self.forcing);
            return Position::Dead;
        }
        if self.weights.is_enabled()
            && let Some(best) = self
                .weights
                .choose(simd.level(), &self.surplus, Choice::default())
        {
            self.choice = Score::new(best.item.index(), best.surplus as usize + 1);
        }
        Position::Open
    }

    /// Makes the moves of the chosen item and of each exact item that has one option too, since
    /// counting costs more than moving. False if one of them finds that its option has gone.
    #[cfg_attr(optimized, inline(always))]
    fn make_forced_moves<S: Simd>(&mut self, simd: S, span: Range<usize>) -> bool {
        let (table, state) = (&*self.table, &mut self.states[span]);
        let mut lane = self.choice.lane();
        loop {
            self.forcing.push(ItemId::new(lane));
            let Some(bit) = kernel::first_option(simd, table, state, lane) else {
                return false;
            };
            kernel::take(simd, table, state, bit);
            self.taken.push(table.option_at[bit]);
            self.statistics.nodes += 1;
            match kernel::next_forced(simd, table, state, &self.surplus, lane / LANES) {
                Some(next) => lane = next,
                None => return true,
            }
        }
    }

    /// Where the `nth` state is.
    #[cfg_attr(optimized, inline(always))]
    fn span(&self, nth: usize) -> Range<usize> {
        nth * self.table.root.len()..(nth + 1) * self.table.root.len()
    }
}

struct WithSimd<'b, S> {
    simd: S,
    bits: &'b mut Bitsets,
}

impl<S: Simd> SearchState for WithSimd<'_, S> {
    #[cfg_attr(optimized, inline(always))]
    fn start(&mut self, _: &Matrix, subproblem: &Subproblem) -> bool {
        self.bits.stack.clear();
        self.bits.current = 0;
        self.bits.taken.clone_from(&subproblem.assumed);
        let Bitsets { table, states, .. } = self.bits;
        states.clone_from(&table.root);
        for &option in &subproblem.forbidden {
            states.clear_bit(table.bit_of[option] as usize);
        }
        for &option in &subproblem.assumed {
            let bit = table.bit_of[option] as usize;
            if !states.has_bit(bit) {
                return false;
            }
            kernel::take(self.simd, table, states, bit);
        }
        true
    }

    /// This is the bulk of the code, so all its callers share one copy.
    #[cfg_attr(optimized, inline(always))]
    fn propagate(&mut self) -> Position {
        let Self { simd, bits } = self;
        simd.vectorize(
            #[cfg_attr(optimized, inline(always))]
            || bits.propagate(*simd),
        )
    }

    #[cfg_attr(optimized, inline(always))]
    fn branch(&mut self, branches: &mut Vec<Branch>) {
        let (span, choice) = (self.bits.span(self.bits.current), self.bits.choice);
        let Bitsets { table, states, .. } = self.bits;
        let (state, ways) = (&states[span.clone()], choice.branches());
        let multiple = choice.lane().checked_sub(table.exact * LANES);
        let capacity = multiple.map_or(1, |nth| state[table.width..].word(nth));
        let listed = to_list(ways, capacity, choice.is_needy());
        kernel::each_option(
            self.simd,
            table,
            state,
            choice.lane(),
            listed,
            #[cfg_attr(optimized, inline(always))]
            |bit| branches.push(Branch::Take(table.option_at[bit])),
        );
        if let Some(rest) = Branch::rest(ways, listed) {
            branches.push(rest);
        }
        self.bits.stack.push(Branching {
            state: self.bits.current,
            taken: self.bits.taken.len(),
        });
        if states.len() == span.end {
            states.resize(span.end + span.len(), Block::ZERO);
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn enter(&mut self, _: &Matrix, branch: Branch) {
        let bits = &mut *self.bits;
        let Branching { state, taken } = bits.stack[bits.stack.len() - 1];
        bits.taken.truncate(taken);
        bits.statistics.nodes += 1;
        // The rest is the last branch, so it needs no copy. The states are then as few as the moves.
        bits.current = state;
        if let Branch::Take(option) = branch {
            let span = bits.span(state);
            let (parent, child) = bits.states[span.start..].split_at_mut(span.len());
            let child = &mut child[..span.len()];
            let bit = bits.table.bit_of[option] as usize;
            kernel::take_from(self.simd, &bits.table, parent, child, bit);
            bits.taken.push(option);
            bits.current += 1;
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn exclude(&mut self, _: &Matrix, option: OptionId) {
        let bits = &mut *self.bits;
        let span = bits.span(bits.stack[bits.stack.len() - 1].state);
        // Otherwise taking a later branch rules this option out anyway.
        if !bits.table.slack.is_empty() {
            bits.states[span].clear_bit(bits.table.bit_of[option] as usize);
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn exclude_from(&mut self, first: OptionId) {
        let span = self.bits.span(self.bits.current);
        let mut kept = (1 << (first.index() % 32)) - 1;
        for word in first.index() / 32..self.bits.table.words {
            *self.bits.states[span.clone()].word_mut(word) &= core::mem::take(&mut kept);
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn leave(&mut self) {
        self.bits.stack.pop();
    }

    fn key(&self, key: &mut Vec<u32>) -> u64 {
        let Table { words, width, .. } = *self.bits.table;
        let (live, capacities) =
            self.bits.states[self.bits.span(self.bits.current)].split_at(width);
        key.push(KeyKind::Bitsets as u32);
        let end = key.len() + words;
        live.iter().for_each(|block| key.extend(&block.0));
        key.truncate(end);
        if !capacities.is_empty() {
            // If an item needs no option, capacity beyond the options left makes no difference.
            let left: u32 = key[end - words..]
                .iter()
                .map(|word| word.count_ones())
                .sum();
            for (capacities, slack) in capacities.iter().zip(&self.bits.table.slack) {
                let lanes = capacities.0.iter().zip(slack.0);
                key.extend(
                    lanes.map(|(&own, slack)| if own > slack { own } else { own.min(left) }),
                );
            }
        }
        self.bits.table.root.len() as u64
    }

    fn ways(&self, item: ItemId) -> u32 {
        let lane = self.bits.table.lane_of[item];
        lane.map_or(1, |lane| scan::ways(self.bits.surplus[usize::from(lane)]))
    }

    #[cfg_attr(optimized, inline(always))]
    fn taken(&self) -> impl Iterator<Item = OptionId> {
        self.bits.taken.iter().copied()
    }

    #[cfg_attr(optimized, inline(always))]
    fn moves(&self) -> usize {
        self.bits.taken.len()
    }

    #[cfg_attr(optimized, inline(always))]
    fn statistics(&self) -> Statistics {
        self.bits.statistics
    }

    #[cfg_attr(optimized, inline(always))]
    fn effort(&self) -> u64 {
        self.bits.effort()
    }
}
