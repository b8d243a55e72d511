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

mod block;
mod kernel;
mod table;

use alloc::vec::Vec;

use fearless_simd::Simd;

use self::block::{Block, LANES, Words};
use self::kernel::Score;
use self::table::Table;
use super::{Position, SearchState, Statistics};
use crate::cover::model::{Branch, Matrix, OptionId, Subproblem};

#[derive(Clone, Debug, Default)]
pub(super) struct Bitsets {
    table: Table,
    /// The state at each branching, then the current one, then perhaps some stale ones.
    states: Vec<Block>,
    /// For each branching, how many options had been taken before it.
    stack: Vec<usize>,
    pub taken: Vec<OptionId>,
    /// The item that `propagate` chose.
    choice: Score,
    pub statistics: Statistics,
}

impl Bitsets {
    /// False if `matrix` is too large for bitsets.
    pub fn load(&mut self, matrix: &Matrix) -> bool {
        self.statistics = Statistics::default();
        self.table.load(matrix)
    }

    /// The engine, with the vector instructions to run it.
    #[inline(always)]
    pub fn with<S: Simd>(&mut self, simd: S) -> impl SearchState {
        WithSimd { simd, bits: self }
    }

    #[inline(always)]
    fn propagate<S: Simd>(&mut self, simd: S) -> Position {
        let span = self.span(self.stack.len());
        let (table, state) = (&self.table, &mut self.states[span]);
        loop {
            let choice = kernel::choose(simd, table, state, &mut self.statistics.updates);
            self.choice = choice;
            match choice.branches() {
                0 => return Position::Dead,
                1 => {}
                _ if choice == Score::SOLVED => return Position::Solved,
                _ => return Position::Open,
            }
            let mut forced = 0;
            kernel::each_option(simd, table, state, (choice.lane(), 1), |bit| forced = bit);
            kernel::take(simd, table, state, forced);
            self.taken.push(table.option_at[forced]);
            self.statistics.nodes += 1;
        }
    }

    /// Where the state at `height` is.
    #[inline(always)]
    fn span(&self, height: usize) -> core::ops::Range<usize> {
        height * self.table.root.len()..(height + 1) * self.table.root.len()
    }
}

struct WithSimd<'b, S> {
    simd: S,
    bits: &'b mut Bitsets,
}

impl<S: Simd> SearchState for WithSimd<'_, S> {
    #[inline(always)]
    fn start(&mut self, _: &Matrix, subproblem: &Subproblem) -> bool {
        self.bits.stack.clear();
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
    #[inline(always)]
    fn propagate(&mut self) -> Position {
        let Self { simd, bits } = self;
        simd.vectorize(
            #[inline(always)]
            || bits.propagate(*simd),
        )
    }

    #[inline(always)]
    fn branch(&mut self, branches: &mut Vec<Branch>) {
        let (span, choice) = (self.bits.span(self.bits.stack.len()), self.bits.choice);
        let Bitsets { table, states, .. } = self.bits;
        let (state, end) = (&states[span.clone()], branches.len() + choice.branches());
        let multiple = choice.lane().checked_sub(table.exact * LANES);
        let capacity = multiple.map_or(1, |nth| state[table.width..].word(nth));
        kernel::each_option(
            self.simd,
            table,
            state,
            (choice.lane(), Branch::to_list(choice.branches(), capacity)),
            #[inline(always)]
            |bit| branches.push(Branch::Take(table.option_at[bit])),
        );
        if branches.len() < end {
            branches.push(Branch::Rest);
        }
        self.bits.stack.push(self.bits.taken.len());
        if states.len() == span.end {
            states.resize(span.end + span.len(), Block::ZERO);
        }
    }

    #[inline(always)]
    fn enter(&mut self, _: &Matrix, branch: Branch) {
        let height = self.bits.stack.len() - 1;
        let span = self.bits.span(height);
        let Bitsets { table, states, .. } = self.bits;
        let (parent, child) = states[span.start..].split_at_mut(span.len());
        let child = &mut child[..span.len()];
        for (child, parent) in child.iter_mut().zip(parent) {
            child.store(parent.load(self.simd));
        }
        self.bits.taken.truncate(self.bits.stack[height]);
        self.bits.statistics.nodes += 1;
        if let Some(option) = branch.option() {
            self.bits.taken.push(option);
            kernel::take(self.simd, table, child, table.bit_of[option] as usize);
        }
    }

    #[inline(always)]
    fn exclude(&mut self, _: &Matrix, option: OptionId) {
        let span = self.bits.span(self.bits.stack.len() - 1);
        // If all the items are exact, taking a later branch rules this option out anyway.
        if !self.bits.table.slack.is_empty() {
            self.bits.states[span].clear_bit(self.bits.table.bit_of[option] as usize);
        }
    }

    #[inline(always)]
    fn leave(&mut self) {
        self.bits.stack.pop();
    }

    fn key(&self, key: &mut Vec<u32>) {
        let Table { words, width, .. } = self.bits.table;
        let (live, capacities) =
            self.bits.states[self.bits.span(self.bits.stack.len())].split_at(width);
        let end = key.len() + words;
        live.iter().for_each(|block| key.extend(&block.0));
        key.truncate(end);
        capacities.iter().for_each(|block| key.extend(&block.0));
    }

    #[inline(always)]
    fn moves(&self) -> usize {
        self.bits.taken.len()
    }

    #[inline(always)]
    fn statistics(&self) -> Statistics {
        self.bits.statistics
    }
}
