//! Exact cover with domain consistency, for problems in which few moves are plainly forced.
//!
//! An option that clashes with every option left to some primary item is in no solution. The other
//! engines find that out by taking it. This one removes it beforehand, as Knuth's XCCDC does:
//!
//! ```text
//! propagate():
//!     while some primary item i has lost an option since it was last revised:
//!         if i has no option: the position is dead
//!         if i has one: take it
//!         otherwise remove (clashes[x] & clashes[y] & ...) - {x, y, ...}, for the options x, y, ... of i
//! ```
//!
//! A state is a bit for each live option and the surplus of each primary item, copied at each branch.
//! Most revisions remove nothing, and the more options an item has, the fewer do. So each item has a
//! *threshold*, which grows while a quarter of its revisions pay, and waits until its surplus is below that.

mod table;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::i32x16;
use fearless_simd::prelude::*;

use self::table::Table;
use super::backend::{Backend, dispatch};
use super::block::{Block, LANES, Words, nonzero};
use super::scan::{self, SATISFIED};
use super::setup::Setup;
use super::state::{KeyKind, Position, SearchState, Statistics};
use super::weights::{Choice, Weighting, Weights};
use crate::Stop;
use crate::cover::model::{Branch, Id, ItemId, Matrix, OptionId, Subproblem, refill};
use crate::ones::ones;

/// A threshold counts in eighths of an option.
const EIGHTHS: i32 = 8;
/// An item with one option or two is always revised.
const THRESHOLD: Range<i32> = 2 * EIGHTHS..100 * EIGHTHS;
const FIRST_THRESHOLD: i32 = 8 * EIGHTHS;
/// Removing an option takes about as long as this many updates of the links.
const REMOVAL: u64 = 6;

#[derive(Clone, Debug, Default)]
struct State {
    live: Vec<Block>,
    /// For each lane, its options less one, or near `SATISFIED`.
    surplus: Vec<i32>,
    /// How many options have been taken.
    taken: usize,
}

impl State {
    fn copy(&mut self, other: &Self) {
        self.live.clone_from(&other.live);
        self.surplus.clone_from(&other.surplus);
        self.taken = other.taken;
    }

    /// Takes `count` options from the surpluses of the items of `option`. The result is negative if
    /// one of them now is.
    #[cfg_attr(optimized, inline(always))]
    fn discount(&mut self, table: &Table, option: OptionId, count: i32) -> i32 {
        let (surplus, mut signs) = (&mut self.surplus[..], 0);
        for run in table.lanes_of(option) {
            for &lane in run {
                surplus[usize::from(lane)] -= count;
                signs |= surplus[usize::from(lane)];
            }
        }
        signs
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Consistent {
    table: Arc<Table>,
    state: State,
    /// The states of the first `height` branchings, then perhaps some stale ones.
    stack: Vec<State>,
    height: usize,
    pub taken: Vec<OptionId>,
    /// The options that the latest move or revision is to remove, if they are live.
    doomed: Vec<Block>,
    /// For each lane, its surplus when it was last revised, and its threshold.
    revised: Vec<i32>,
    threshold: Vec<i32>,
    /// The live options of the item that is being revised.
    gathered: Vec<OptionId>,
    /// The items that have forced a move since the latest branch, which take the blame for a dead end.
    culprits: Vec<ItemId>,
    choice: Choice,
    pub weights: Weights,
    pub statistics: Statistics,
    pub backend: Backend,
}

impl Consistent {
    /// Shares the table of `beside`, if there is one. False if this engine cannot take `matrix`.
    pub fn load(
        &mut self,
        matrix: &Matrix,
        setup: Setup,
        beside: Option<&Self>,
    ) -> Result<bool, Stop> {
        if let Some(beside) = beside {
            self.table = Arc::clone(&beside.table);
        } else if !Arc::make_mut(&mut self.table).load(matrix)? {
            return Ok(false);
        }
        self.statistics = Statistics::default();
        refill(&mut self.threshold, self.table.lanes, FIRST_THRESHOLD);
        self.gathered
            .resize(matrix.option_count() + 1, OptionId::new(0));
        self.weights
            .load(self.table.lanes, Weighting::Lasting, setup.tuning);
        let leading = matrix.leading.iter().flatten();
        for lane in leading.filter_map(|&item| self.table.lane_of[item]) {
            self.weights.favour(ItemId(lane.into()));
        }
        Ok(true)
    }

    /// Adds `option` to the solution, and dooms those that clash with it.
    #[cfg_attr(optimized, inline(always))]
    fn take(&mut self, option: OptionId) {
        for &lane in self.table.lanes_of(option).as_flattened() {
            self.state.surplus[usize::from(lane)] = SATISFIED;
        }
        self.doomed.copy_from_slice(self.table.clashes(option));
        self.taken.push(option);
        self.state.taken += 1;
    }

    /// Removes the doomed options. False if that starves an item.
    #[cfg_attr(optimized, inline(always))]
    fn remove_doomed<S: Simd>(&mut self, simd: S) -> bool {
        let mut signs = 0;
        for (nth, doomed) in self.doomed.iter_mut().enumerate() {
            let live = self.state.live[nth].load(simd);
            let dying = live & doomed.load(simd);
            self.state.live[nth].store(live ^ dying);
            doomed.store(dying);
            // One loop, where one over words around one over bits would mispredict at each word.
            let mut busy = nonzero(dying);
            while busy != 0 {
                let word = busy.trailing_zeros() as usize % LANES;
                let bits = doomed.0[word];
                let option = (nth * LANES + word) * 32 + bits.trailing_zeros() as usize;
                let option = OptionId::new(option);
                let alike = bits & self.table.alike[option];
                doomed.0[word] = bits ^ alike;
                busy &= busy - u64::from(bits == alike);
                signs |= (self.state).discount(&self.table, option, alike.count_ones() as i32);
                self.statistics.updates += REMOVAL;
            }
        }
        signs >= 0
    }

    /// [`remove_doomed`](Self::remove_doomed), for code that has no vector instructions.
    fn remove_now(&mut self) {
        dispatch!(self.backend.0, simd => self.remove_doomed(simd));
    }

    /// Lists the live options of the item in `lane` at the start of `gathered`, and counts them.
    #[cfg_attr(optimized, inline(always))]
    fn gather(&mut self, lane: usize) -> usize {
        let (options, mut count) = (self.table.options(lane), 0);
        let (gathered, live) = (&mut self.gathered[..], &self.state.live[..]);
        let words = options[0].index() / 32..=options[options.len() - 1].index() / 32;
        // The many options of a rule stand together, and most of them are soon dead.
        if options.len() > 8 * (words.end() - words.start() + 1) {
            for word in words {
                for bit in ones(live.word(word) & self.table.row(lane).word(word)) {
                    gathered[count] = OptionId::new(word * 32 + bit);
                    count += 1;
                }
            }
            self.statistics.updates += (count + options.len() / 8) as u64;
            return count;
        }
        for &option in options {
            gathered[count] = option;
            count += usize::from(live.has_bit(option.index()));
        }
        self.statistics.updates += options.len() as u64;
        count
    }

    /// Dooms the options that clash with all those of the item in `lane`. False if there are none.
    #[cfg_attr(optimized, inline(always))]
    fn revise<S: Simd>(&mut self, simd: S, lane: usize) -> bool {
        let count = self.gather(lane);
        if count == 1 {
            self.statistics.nodes += 1;
            self.culprits.push(ItemId::new(lane));
            self.take(self.gathered[0]);
            return true;
        }
        // Options that stand far apart have the fewest clashes in common, so it works from both ends.
        // The outermost two rule out most blocks, and only the others are looked at again.
        let (table, options) = (&*self.table, &self.gathered[..count]);
        let ends = (table.clashes(options[0]).iter()).zip(table.clashes(options[count - 1]));
        let others = self.state.live.iter().zip(table.row(lane)).zip(ends);
        let mut open = 0_u32;
        let blocks = self.doomed.iter_mut().zip(others).enumerate();
        for (nth, (doomed, ((live, own), (low, high)))) in blocks {
            let common = live.load(simd) & !own.load(simd) & low.load(simd) & high.load(simd);
            doomed.store(common);
            open |= u32::from(nonzero(common) != 0) << nth;
        }
        self.statistics.updates += 3 * table.width as u64;
        let mut pays = false;
        for nth in ones(open) {
            let (mut common, mut inner) = (self.doomed[nth].load(simd), 1);
            while 2 * inner < count && nonzero(common) != 0 {
                common &= table.clashes(options[inner])[nth].load(simd);
                common &= table.clashes(options[count - 1 - inner])[nth].load(simd);
                inner += 1;
            }
            self.statistics.updates += 3 * (inner as u64 - 1);
            self.doomed[nth].store(common);
            pays |= nonzero(common) != 0;
        }
        let threshold = &mut self.threshold[lane];
        *threshold = match pays {
            true => (*threshold + 3).min(THRESHOLD.end),
            false => (*threshold - 1).max(THRESHOLD.start),
        };
        pays
    }

    /// Revises items until none is due. False if one starves.
    #[cfg_attr(optimized, inline(always))]
    fn revise_all<S: Simd>(&mut self, simd: S) -> bool {
        if !self.remove_doomed(simd) {
            return false;
        }
        let groups = self.table.lanes / LANES;
        // It goes round the groups of lanes until it has passed them all with nothing removed.
        let (mut group, mut quiet) = (0, 0);
        while quiet < groups {
            let load = |lanes: &[i32]| i32x16::from_slice(simd, &lanes[group * LANES..][..LANES]);
            let bound = load(&self.revised).min(load(&self.threshold) >> EIGHTHS.ilog2());
            quiet += 1;
            for nth in ones(load(&self.state.surplus).simd_lt(bound).to_bitmask()) {
                let lane = group * LANES + nth;
                self.revised[lane] = self.state.surplus[lane];
                if self.revised[lane] < scan::NEEDY_BELOW && self.revise(simd, lane) {
                    if !self.remove_doomed(simd) {
                        return false;
                    }
                    quiet = 0;
                }
            }
            group = if group + 1 == groups { 0 } else { group + 1 };
            self.statistics.updates += 2;
        }
        true
    }
}

impl SearchState for Consistent {
    fn start(&mut self, matrix: &Matrix, subproblem: &Subproblem) -> bool {
        let (table, state) = (&*self.table, &mut self.state);
        self.height = 0;
        state.taken = 0;
        self.taken.clear();
        refill(&mut self.doomed, table.width, Block::ZERO);
        state.live.clone_from(&self.doomed);
        (0..matrix.option_count()).for_each(|option| state.live.set_bit(option));
        state.surplus.clear();
        let surpluses = (0..table.items.len()).map(|lane| table.options(lane).len() as i32 - 1);
        state.surplus.extend(surpluses);
        state.surplus.resize(table.lanes, SATISFIED);
        refill(&mut self.revised, table.lanes, SATISFIED);
        for option in &subproblem.forbidden {
            self.doomed.set_bit(option.index());
        }
        self.remove_now();
        for &option in &subproblem.assumed {
            if !self.state.live.has_bit(option.index()) {
                return false;
            }
            self.take(option);
            self.remove_now();
        }
        self.state.surplus.iter().all(|&surplus| surplus >= 0)
    }

    fn propagate(&mut self) -> Position {
        self.culprits.clear();
        if !dispatch!(self.backend.0, simd => self.revise_all(simd)) {
            let starved = self.state.surplus.iter().position(|&surplus| surplus < 0);
            self.culprits.extend(starved.map(ItemId::new));
            self.weights.blame(&self.culprits);
            return Position::Dead;
        }
        let (level, surplus) = (self.backend.0, &self.state.surplus);
        match self.weights.choose(level, surplus, Choice::default()) {
            Some(choice) => self.choice = choice,
            None => return Position::Solved,
        }
        Position::Open
    }

    fn branch(&mut self, branches: &mut Vec<Branch>) {
        let ways = self.gather(self.choice.item.index());
        branches.extend(self.gathered[..ways].iter().copied().map(Branch::Take));
        if self.height == self.stack.len() {
            self.stack.push(State::default());
        }
        self.stack[self.height].copy(&self.state);
        self.height += 1;
    }

    fn enter(&mut self, _: &Matrix, branch: Branch) {
        self.state.copy(&self.stack[self.height - 1]);
        self.revised.copy_from_slice(&self.state.surplus);
        self.taken.truncate(self.state.taken);
        self.statistics.nodes += 1;
        if let Branch::Take(option) = branch {
            self.take(option);
        }
    }

    /// Taking a later branch rules the option out anyway.
    fn exclude(&mut self, _: &Matrix, _: OptionId) {}

    fn exclude_from(&mut self, first: OptionId) {
        for later in first.index()..self.doomed.len() * LANES * 32 {
            self.doomed.set_bit(later);
        }
    }

    fn leave(&mut self) {
        self.height -= 1;
    }

    /// Every open item has an option, so the options left tell which items are open.
    fn key(&self, key: &mut Vec<u32>) -> u64 {
        key.push(KeyKind::Consistent as u32);
        for block in &self.state.live {
            key.extend(&block.0);
        }
        self.table.width as u64
    }

    fn ways(&self, item: ItemId) -> u32 {
        let lane = self.table.lane_of[item];
        lane.map_or(1, |lane| scan::ways(self.state.surplus[usize::from(lane)]))
    }

    fn taken(&self) -> impl ExactSizeIterator<Item = OptionId> {
        self.taken.iter().copied()
    }

    fn statistics(&self) -> Statistics {
        self.statistics
    }

    fn effort(&self) -> u64 {
        self.statistics.updates + 8 * self.statistics.nodes
    }
}
