//! Counts solutions, and remembers the counts of subproblems where that pays.
//!
//! As in Knuth's DLX6, a subproblem that comes up again is not searched again:
//!
//! ```text
//! recall:  if the store has the key of this position: add its count, and skip its subtree
//!          otherwise the position is pending
//! finish:  store the key of the pending position, with the solutions met since
//! ```
//!
//! A look-up costs more than a move. So each depth, counted in moves, keeps an account of the effort
//! that its hits have saved and its look-ups have cost. It looks up nothing while it is overdrawn, or
//! before the search has once backtracked to it.
//!
//! A search that lists its solutions can skip only the subproblems that have none, or whose
//! solutions it has been told to pass over, as a sampler tells it.
//!
//! A search that depends on the memo and outgrows it would take exponential time to fill it the
//! same way over and over. So it thins the memo out to checkpoints: the first branching after every
//! second move, then after every fourth, and so on, each a short search from the next.

use alloc::vec::Vec;
use core::mem;

use num_bigint::BigUint;

use super::store::{Access, Key};
use crate::cover::engine::SearchState;
use crate::cover::model::Matrix;
use crate::cover::tuning::Tuning;
use crate::memory::has_room;

/// The effort of a look-up, apart from making the key and a unit for each four words of it.
const PRICE: u64 = 48;
/// A look-up that takes up to this much effort is treated as part of the move that led to it. Anything more
/// is added to the effort of the search, so that other methods get their share of the time.
const ORDINARY_PRICE: u64 = 512;
/// Once the store has outgrown the processor's cache, a miss costs this much more, and a unit for each word
/// of the key, since its record goes into fresh memory. A search that depends on the memo is not charged.
const STORING_PRICE: i64 = 100;
/// Each depth may also spend one part in this many of all the effort, in case hits begin later.
const ALLOWANCE: u64 = 1024;
/// Checkpoints are never further apart than two to the power of this many moves.
const MOST_THINNING: u32 = 5;

/// A subproblem that is being counted, and is to be remembered.
#[derive(Clone, Debug)]
struct Pending {
    /// How many branchings are above it, and how many moves.
    height: usize,
    depth: usize,
    /// What the enclosing subproblem had counted before it.
    outer: BigUint,
    /// The product of the weights of the options between the enclosing subproblem and this one.
    weight: Option<BigUint>,
    /// The effort spent and saved before it.
    effort: u64,
    /// The hash of its key.
    hash: u64,
    /// False once some of it has been handed to another thread.
    whole: bool,
}

/// One thread's count of solutions, and its use of the shared [`Store`](super::Store).
#[derive(Clone, Debug, Default)]
pub(crate) struct Memo {
    /// The solutions of the innermost pending subproblem, or of everything if there is none.
    count: BigUint,
    /// All the solutions so far, saturating at `u64::MAX`. If options have weights, it may be fewer.
    pub found: u64,
    pending: Vec<Pending>,
    /// The keys of the innermost pending subproblems, as many as there is memory for.
    pending_keys: Vec<u32>,
    key_length: usize,
    /// For each depth, the effort that it has saved less what it has spent.
    accounts: Vec<i64>,
    /// The effort that hits have stood in for, modulo 2^64.
    pub saved: u64,
    /// The effort of all look-ups beyond [`ORDINARY_PRICE`] each. In a large problem, that can be nearly all
    /// the work.
    pub extra_effort: u64,
    /// The least height of any branching that has been finished, or `usize::MAX` if none has.
    finished: usize,
    /// Checkpoints are two to the power of this many moves apart. It is above 0 only if the search depends
    /// on the memo, and has had to thin it out for want of memory.
    pub thinning: u32,
    /// The memory for the pending keys. Without any, nothing is looked up.
    pub pending_bytes: usize,
    /// How many solutions a listing is yet to pass over, once it has been told to.
    unwanted: Option<BigUint>,
    tuning: &'static Tuning,
}

impl Memo {
    /// Forgets everything but its allowance of memory, and the effort that it has taken.
    pub fn reset(&mut self, tuning: &'static Tuning) {
        self.pending.clear();
        self.pending_keys.clear();
        self.accounts.clear();
        self.count = BigUint::ZERO;
        self.found = 0;
        self.saved = 0;
        self.thinning = 0;
        self.finished = usize::MAX;
        self.unwanted = None;
        self.tuning = tuning;
    }

    #[inline]
    pub fn add_solution(&mut self, matrix: &Matrix, state: &impl SearchState) {
        match self.weight_since_pending(matrix, state) {
            Some(weight) => self.count += weight,
            None => self.count += 1_u64,
        }
        self.found = self.found.saturating_add(1);
    }

    /// The product of the weights of the options taken since the innermost pending subproblem, if
    /// options have weights.
    #[inline]
    fn weight_since_pending(&self, matrix: &Matrix, state: &impl SearchState) -> Option<BigUint> {
        (!matrix.weights.is_empty()).then(|| {
            let depth = self.pending.last().map_or(0, |pending| pending.depth);
            let weights = state.taken().skip(depth).map(|own| matrix.weight(own));
            weights.filter(|&weight| weight > 1).product()
        })
    }

    /// Has a listing pass over the next `count` solutions. From now on every depth looks up.
    pub fn pass_over(&mut self, count: BigUint) {
        self.finished = 0;
        self.unwanted = Some(count);
    }

    /// Whether a listing wants the solution that it has come to.
    #[inline]
    pub fn wants_solution(&mut self) -> bool {
        let unwanted = self.unwanted.as_mut();
        !unwanted.is_some_and(|unwanted| take_from(unwanted, &BigUint::ONE))
    }

    /// The solutions so far.
    pub fn total(&self) -> BigUint {
        let pending = self.pending.iter().rev();
        pending.fold(self.count.clone(), |inner, pending| {
            let mut total = pending.outer.clone();
            add_weighted(&mut total, &inner, &pending.weight);
            total
        })
    }

    /// Whether hits have stood in for far more than the `effort` that was spent.
    pub fn is_vital(&self, effort: u64) -> bool {
        self.saved / 64 > effort
    }

    pub fn has_backtracked(&self) -> bool {
        self.finished != usize::MAX
    }

    /// Counts the solutions of the open position in `state` if they are known, and says so. When
    /// `listing`, it does that only if none of them is wanted.
    ///
    /// Otherwise they may be stored once the branching at `height` is [finished](Self::finish).
    #[cfg_attr(optimized, inline(always))]
    pub fn recall(
        &mut self,
        store: &mut Access,
        (matrix, state): (&Matrix, &impl SearchState),
        height: usize,
        listing: bool,
    ) -> bool {
        if height < self.finished || self.pending_bytes == 0 || !store.is_ready() {
            return false;
        }
        let depth = state.taken().len();
        let account = self.accounts.get(depth).copied().unwrap_or(0);
        let is_checkpoint = |above: &Pending| (above.depth ^ depth) >> self.thinning != 0;
        let effort = state.effort();
        let credit = self.tuning.memo_credit.min(8 * PRICE + effort / 64);
        (account + (credit + effort / ALLOWANCE) as i64 > 0 || self.unwanted.is_some())
            && (self.thinning == 0 || self.pending.last().is_none_or(is_checkpoint))
            && self.look_up(store, (matrix, state), height, listing)
    }

    fn look_up(
        &mut self,
        store: &mut Access,
        (matrix, state): (&Matrix, &impl SearchState),
        height: usize,
        listing: bool,
    ) -> bool {
        let depth = state.taken().len();
        if self.accounts.len() <= depth {
            self.accounts.resize(depth + 1, 0);
        }
        if size_of_val(&self.pending_keys[..]) > self.pending_bytes {
            // The outer half go unrecorded. If they recur, their parts will have been recorded.
            let dropped = (self.pending_keys.len() / self.key_length).div_ceil(2);
            self.pending_keys.drain(..dropped * self.key_length);
        }
        let start = self.pending_keys.len();
        if start + self.key_length > self.pending_keys.capacity() && !has_room(16 * start) {
            // It cannot grow, so the next look-up drops the outer half instead.
            self.pending_bytes = start.saturating_sub(1) * size_of::<u32>();
            return false;
        }
        let price = PRICE + state.key(&mut self.pending_keys);
        self.extra_effort += price.saturating_sub(ORDINARY_PRICE);
        let key = Key::new(&self.pending_keys[start..]);
        self.key_length = self.pending_keys.len() - start;
        self.accounts[depth] -= price as i64 + self.key_length as i64 / 4;
        let weight = self.weight_since_pending(matrix, state);
        let hit = store.with(key, |segment| {
            let record = segment.find(key)?;
            let count = u64::try_from(&record.count).unwrap_or(u64::MAX);
            let unwanted = self.unwanted.as_mut();
            let skips = !listing
                || count == 0
                || unwanted.is_some_and(|unwanted| take_from(unwanted, &record.count));
            if skips {
                add_weighted(&mut self.count, &record.count, &weight);
            }
            Some((count, record.worth, skips))
        });
        let Some((count, worth, skips)) = hit else {
            if state.effort() > self.tuning.cached_effort && !self.is_vital(state.effort()) {
                self.accounts[depth] -= STORING_PRICE + self.key_length as i64;
            }
            self.pending.push(Pending {
                height,
                depth,
                outer: mem::take(&mut self.count),
                weight,
                effort: state.effort().wrapping_add(self.saved),
                hash: key.hash,
                whole: true,
            });
            return false;
        };
        self.pending_keys.truncate(start);
        if !skips {
            return false;
        }
        self.found = self.found.saturating_add(count);
        self.saved = self.saved.wrapping_add(worth.into());
        self.accounts[depth] = (self.accounts[depth] + i64::from(worth)).min(1 << 60);
        true
    }

    /// Notes that the branching at `height` has been searched.
    #[cfg_attr(optimized, inline(always))]
    pub fn finish(&mut self, store: &mut Access, state: &impl SearchState, height: usize) {
        self.finished = self.finished.min(height);
        if let Some(pending) = self.pending.pop_if(|pending| pending.height == height) {
            self.remember(store, pending, state.effort());
        }
    }

    fn remember(&mut self, store: &mut Access, pending: Pending, spent: u64) {
        let Pending { outer, hash, .. } = pending;
        let count = mem::replace(&mut self.count, outer);
        add_weighted(&mut self.count, &count, &pending.weight);
        // Its key may have been dropped for want of memory.
        let Some(start) = self.pending_keys.len().checked_sub(self.key_length) else {
            return;
        };
        if pending.whole {
            let effort = spent.wrapping_add(self.saved).wrapping_sub(pending.effort);
            let words = &self.pending_keys[start..];
            let key = Key { words, hash };
            let vital = self.is_vital(spent);
            let overflows = store.with(key, |segment| {
                segment.insert(key, effort.try_into().unwrap_or(u32::MAX), count, vital);
                segment.overflows
            });
            self.thinning = match vital {
                true => self.thinning.max(overflows).min(MOST_THINNING),
                false => 0,
            };
        }
        self.pending_keys.truncate(start);
    }

    /// Notes that the branchings up to `height` have given branches away, so that their counts
    /// here are partial and must not be stored.
    #[cfg(feature = "threads")]
    pub fn mark_partial(&mut self, height: usize) {
        let pending = self.pending.iter_mut();
        let above = pending.take_while(|pending| pending.height <= height);
        above.for_each(|pending| pending.whole = false);
    }
}

fn add_weighted(sum: &mut BigUint, count: &BigUint, weight: &Option<BigUint>) {
    match weight {
        Some(weight) => *sum += count * weight,
        None => *sum += count,
    }
}

/// Subtracts `count` from `total` unless it is more than that, and says whether it did.
fn take_from(total: &mut BigUint, count: &BigUint) -> bool {
    let fits = count <= total;
    if fits {
        *total -= count;
    }
    fits
}
