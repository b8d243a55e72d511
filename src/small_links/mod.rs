//! Dancing links for problems that are small and many, such as classic Sudoku. They serve
//! `fill_frame`, and the first attempt that `cover` makes at a small problem.
//!
//! This is the dance of `cover/engine/links`, without colours or multiplicities, in an arena of fixed
//! size that costs next to nothing to load. Every list's length is kept in one short array, so a guess
//! saves a copy of that, and backtracking has only the links to restore.

mod arena;

use alloc::boxed::Box;
use alloc::vec::Vec;

use self::arena::{Arena, CLOSED, Cursor, OPEN_BELOW, option_of};
pub(crate) use self::arena::{ITEMS, OPTIONS};

/// The cost of an item that has had no part in a dead end.
const FULL_COST: i16 = 1023;
/// A dead end takes one part in 2 to this power from a cost, and a recovery gives back as much of the loss.
const COST_SHIFT: u32 = 5;
/// The dead ends between two recoveries of all the costs.
const RECOVER_EVERY: u32 = 16;
/// In choosing an item, a greater surplus counts as this one, so that a score stays below [`OPEN_BELOW`].
const MOST_SURPLUS: i16 = 15;

/// Evaluates `$work` with `$name` as a value that this thread keeps from one call to the next, so that
/// its arena is allocated once. Without `std`, or while the thread is ending, it is made anew.
macro_rules! with_kept {
    ($name:ident: $Type:ty = $new:expr, $work:expr) => {'done: {
        #[allow(unused_mut)]
        let mut work = |$name: &mut $Type| $work;
        #[cfg(feature = "std")]
        {
            std::thread_local!(static KEPT: core::cell::RefCell<$Type> = $new.into());
            if let Ok(done) = KEPT.try_with(|kept| work(&mut kept.borrow_mut())) {
                break 'done done;
            }
        }
        break 'done work(&mut $new);
    }};
}

pub(crate) use with_kept;

/// Knowledge of a problem that goes beyond its matrix, and spares the links some work.
///
/// The links hold the whole state of the search, so they can go on without it at any time.
pub(crate) trait Lookahead {
    /// A good item to branch on, if it knows one.
    fn choose(&mut self) -> Option<u32>;

    /// Whether to try `option`. It may be refused only if no solution on the present branch has it.
    fn admits(&mut self, option: usize) -> bool;

    /// Tells it that the links are taking an option. The admitted options form a stack, and this pops it.
    fn follow(&mut self);
}

/// The node of an option that is yet to be tried, and the state to try it in.
#[derive(Clone, Copy, Debug)]
struct Untried {
    node: u32,
    /// The length of the trail at the guess.
    trail: u32,
    /// The number of options in the solution at the guess.
    moves: usize,
}

/// Why [`SmallLinks::search`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Found {
    Solution,
    /// There are no more solutions.
    Nothing,
    /// The guesses allowed are spent.
    NotYet,
}

/// A search for the exact covers of fewer than [`ITEMS`] items, by up to [`OPTIONS`] options of at most
/// four items each.
#[derive(Clone, Debug, Default)]
pub(crate) struct SmallLinks {
    arena: Box<Arena>,
    /// The number of items, including the one that pads short options.
    items: usize,
    cursor: Cursor,
    /// A node of each option in the solution.
    moves: Vec<u32>,
    /// The branches that are left, with the next one last.
    untried: Vec<Untried>,
    /// A copy of all the surpluses for each of those branches, end to end.
    saved: Vec<i16>,
    dead_ends: u32,
    /// The moves that have been made, forced or not.
    pub steps: u64,
}

impl SmallLinks {
    /// Links up a problem, in the memory of the last one. Its items are numbered below `items`, and
    /// an option of fewer than four is padded with that number. An item must be covered if `is_primary`,
    /// which is also told whether the item has any options.
    pub fn load(
        &mut self,
        items: usize,
        options: impl Iterator<Item = [u32; 4]>,
        is_primary: impl Fn(usize, bool) -> bool,
    ) {
        let arena = &mut *self.arena;
        for head in 0..(items + 1).min(ITEMS) {
            arena.up.0[head] = head as u32;
            arena.surplus.0[head] = -1;
            arena.cost.0[head] = FULL_COST;
        }
        let padding = items as u32;
        for (option, items) in options.take(OPTIONS).enumerate() {
            let first = ITEMS + 4 * option;
            // Each node goes to the end of its list, so it links down to the head.
            arena.item.0[first..first + 4].copy_from_slice(&items);
            arena.down.0[first..first + 4].copy_from_slice(&items);
            for (node, item) in (first as u32..).zip(items) {
                // This makes a padding node link to itself, so the moves on it change nothing.
                arena.up[padding] = node;
                let last = core::mem::replace(&mut arena.up[item], node);
                arena.up[node] = last;
                arena.down[last] = node;
                arena.surplus[item] += 1;
            }
        }
        arena.down[padding] = padding;
        arena.surplus[padding] = CLOSED;
        self.cursor = Cursor::default();
        for (item, surplus) in arena.surplus.0[..items].iter_mut().enumerate() {
            let is_open = is_primary(item, *surplus >= 0);
            *surplus = if is_open { *surplus } else { CLOSED };
            self.cursor.surpluses |= *surplus;
        }
        self.items = items + 1;
        self.dead_ends = 0;
        self.steps = 0;
        self.moves.clear();
        self.untried.clear();
        self.saved.clear();
    }

    /// Goes on to the next solution, and takes each guess that it makes from `allowance`.
    pub fn search(&mut self, allowance: &mut u64, mut ahead: Option<&mut dyn Lookahead>) -> Found {
        loop {
            let mut first = None;
            if !self.cursor.is_dead_end() {
                let advice = ahead.as_mut().and_then(|ahead| ahead.choose());
                let advice = advice.filter(|&item| self.arena.surplus[item] < OPEN_BELOW);
                let Some(item) = advice.or_else(|| self.choose()) else {
                    // The next call backtracks from the solution, just as from a dead end.
                    self.cursor.surpluses = -1;
                    return Found::Solution;
                };
                if *allowance == 0 {
                    return Found::NotYet;
                }
                *allowance -= 1;
                first = self.guess(item, |option| {
                    ahead.as_mut().is_none_or(|ahead| ahead.admits(option))
                });
            }
            let Some(node) = first.or_else(|| self.backtrack()) else {
                self.cursor.surpluses = -1;
                return Found::Nothing;
            };
            if let Some(ahead) = &mut ahead {
                ahead.follow();
            }
            self.propagate(node);
            if self.cursor.is_dead_end() {
                self.blame();
            }
        }
    }

    /// The place, among those loaded, of each option in the solution that was just found.
    pub fn solution(&self) -> impl Iterator<Item = usize> {
        self.moves.iter().map(|&node| option_of(node))
    }

    /// Branches on the options of `item` that are admitted. Returns the node of the first, and puts the
    /// others on the stack of untried branches.
    fn guess(&mut self, item: u32, mut is_admitted: impl FnMut(usize) -> bool) -> Option<u32> {
        let arena = &*self.arena;
        let (trail, moves) = (self.cursor.trail, self.moves.len());
        let mut first = None;
        // Going up the list stacks the options so that they are tried in order.
        let mut candidate = arena.up[item];
        while candidate != item {
            if is_admitted(option_of(candidate))
                && let Some(node) = first.replace(candidate)
            {
                self.untried.push(Untried { node, trail, moves });
                self.saved.extend_from_slice(&arena.surplus.0[..self.items]);
            }
            candidate = arena.up[candidate];
        }
        first
    }

    /// Goes back to the latest guess that has an option left, and gives its node.
    fn backtrack(&mut self) -> Option<u32> {
        let Untried { node, trail, moves } = self.untried.pop()?;
        let arena = &mut *self.arena;
        for hidden in (trail..self.cursor.trail).rev() {
            arena.relink(arena.trail[hidden]);
        }
        let saved = self.saved.len() - self.items;
        arena.surplus.0[..self.items].copy_from_slice(&self.saved[saved..]);
        self.saved.truncate(saved);
        self.moves.truncate(moves);
        self.cursor.trail = trail;
        Some(node)
    }

    /// Takes the option of `node`, and then the forced ones, until none is left or it meets a dead end.
    fn propagate(&mut self, mut node: u32) {
        let arena = &mut *self.arena;
        let mut at = Cursor {
            trail: self.cursor.trail,
            ..Cursor::default()
        };
        let mut next = 0;
        arena.cover(arena.item[node], Some(node), &mut at);
        loop {
            self.moves.push(node);
            self.steps += 1;
            arena.commit(node, &mut at);
            // Skip the items that have been covered since they were queued.
            while next < at.queue && arena.surplus[arena.queue[next]] != 0 {
                next += 1;
            }
            if at.is_dead_end() || next == at.queue {
                break;
            }
            node = arena.down[arena.queue[next]];
            next += 1;
        }
        self.cursor = at;
    }

    /// Lowers the costs of the items that were forced on the way to a dead end. Now and then all costs
    /// recover a little, so that old dead ends matter less than new ones.
    fn blame(&mut self) {
        let arena = &mut *self.arena;
        for queued in 0..self.cursor.queue {
            let cost = &mut arena.cost[arena.queue[queued]];
            *cost -= *cost >> COST_SHIFT;
        }
        self.dead_ends = self.dead_ends.wrapping_add(1);
        if self.dead_ends.is_multiple_of(RECOVER_EVERY) {
            for cost in &mut arena.cost.0[..self.items] {
                *cost += (FULL_COST - *cost) >> COST_SHIFT;
            }
        }
    }

    /// The first open item with the lowest score, which is its number of options times its cost.
    fn choose(&self) -> Option<u32> {
        let score = |(&surplus, &cost): (&i16, &i16)| {
            // A closed item keeps its high bit, and so scores above every open one.
            ((surplus.min(MOST_SURPLUS) + 1) * cost) | (surplus & OPEN_BELOW)
        };
        let surpluses = &self.arena.surplus.0[..self.items];
        let mut scores = surpluses.iter().zip(&self.arena.cost.0).map(score);
        // The minimum alone is vectorised, so two passes are faster than one.
        let lowest = scores.clone().min().filter(|&score| score < OPEN_BELOW)?;
        let item = scores.position(|score| score == lowest)?;
        Some(item as u32)
    }
}
