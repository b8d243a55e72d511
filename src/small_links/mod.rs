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

/// The inverse weight of an item that has had no part in a dead end.
const BLAMELESS: i16 = 1023;
/// Blame takes one part in 2 to this power from an inverse weight, and fading gives as much back.
const BLAME: u32 = 5;
/// The dead ends between two fadings.
const FADE_EVERY: u32 = 16;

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

    /// False if no solution on the present branch has `option`.
    fn admits(&mut self, option: usize) -> bool;

    /// The links are taking the option that was admitted last, of those that they have yet to take.
    fn follow(&mut self);
}

/// The node of an option that is yet to be tried, and the state to try it in.
#[derive(Clone, Copy, Debug)]
struct Untried {
    node: u32,
    trail: u32,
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
    items: usize,
    cursor: Cursor,
    /// A node of each option in the solution.
    moves: Vec<u32>,
    untried: Vec<Untried>,
    /// The surpluses for each of those, end to end.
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
            (arena.up.0[head], arena.surplus.0[head]) = (head as u32, -1);
            arena.inverse.0[head] = BLAMELESS;
        }
        let none = items as u32;
        for (option, items) in options.take(OPTIONS).enumerate() {
            for (node, item) in ((ITEMS + 4 * option) as u32..).zip(items) {
                // A node of no item comes out linked to itself, so the moves on it change nothing.
                arena.up[none] = node;
                let up = core::mem::replace(&mut arena.up[item], node);
                (arena.up[node], arena.down[node], arena.item[node]) = (up, item, item);
                arena.down[up] = node;
                arena.surplus[item] += 1;
            }
        }
        (arena.down[none], arena.surplus[none]) = (none, CLOSED);
        (self.items, self.cursor) = (items + 1, Cursor::default());
        (self.dead_ends, self.steps) = (0, 0);
        for (item, surplus) in arena.surplus.0[..items].iter_mut().enumerate() {
            let is_open = is_primary(item, *surplus >= 0);
            *surplus = if is_open { *surplus } else { CLOSED };
            self.cursor.starved |= *surplus;
        }
        self.moves.clear();
        self.untried.clear();
        self.saved.clear();
    }

    /// Goes on to the next solution, and takes each guess that it makes from `allowance`.
    pub fn search(&mut self, allowance: &mut u64, mut ahead: Option<&mut dyn Lookahead>) -> Found {
        loop {
            let mut first = None;
            if self.cursor.starved >= 0 {
                let advice = ahead.as_mut().and_then(|ahead| ahead.choose());
                let advice = advice.filter(|&item| self.arena.surplus[item] < OPEN_BELOW);
                let Some(item) = advice.or_else(|| self.choose()) else {
                    // The next call backtracks from the solution, just as from a dead end.
                    self.cursor.starved = -1;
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
                self.cursor.starved = -1;
                return Found::Nothing;
            };
            if let Some(ahead) = &mut ahead {
                ahead.follow();
            }
            self.propagate(node);
            if self.cursor.starved < 0 {
                self.blame();
            }
        }
    }

    /// The place, among those loaded, of each option in the solution that was just found.
    pub fn solution(&self) -> impl Iterator<Item = usize> {
        (self.moves.iter()).map(|&node| option_of(node))
    }

    /// Gives the first node of `item` whose option `is_admitted`, and saves the state for the rest.
    fn guess(&mut self, item: u32, mut is_admitted: impl FnMut(usize) -> bool) -> Option<u32> {
        let (arena, trail, moves) = (&*self.arena, self.cursor.trail, self.moves.len());
        let (mut first, mut earlier) = (None, arena.up[item]);
        while earlier != item {
            if is_admitted(option_of(earlier))
                && let Some(node) = first.replace(earlier)
            {
                self.untried.push(Untried { node, trail, moves });
                self.saved.extend_from_slice(&arena.surplus.0[..self.items]);
            }
            earlier = arena.up[earlier];
        }
        first
    }

    /// Goes back to the latest guess that has an option left, and gives its node.
    fn backtrack(&mut self) -> Option<u32> {
        let Untried { node, trail, moves } = self.untried.pop()?;
        let (arena, saved) = (&mut *self.arena, self.saved.len() - self.items);
        for hidden in (trail..self.cursor.trail).rev() {
            arena.unhide(arena.trail[hidden]);
        }
        arena.surplus.0[..self.items].copy_from_slice(&self.saved[saved..]);
        self.saved.truncate(saved);
        self.moves.truncate(moves);
        self.cursor.trail = trail;
        Some(node)
    }

    /// Takes the option of `node`, and then the forced ones, unless an item starves.
    fn propagate(&mut self, mut node: u32) {
        let (arena, mut at, mut next) = (&mut *self.arena, self.cursor, 0);
        (at.queue, at.starved) = (0, 0);
        arena.cover(arena.item[node], Some(node), &mut at);
        loop {
            self.moves.push(node);
            self.steps += 1;
            arena.commit(node, &mut at);
            while next < at.queue && arena.surplus[arena.queue[next]] != 0 {
                next += 1;
            }
            if at.starved < 0 || next == at.queue {
                break;
            }
            node = arena.down[arena.queue[next]];
            next += 1;
        }
        self.cursor = at;
    }

    /// Adds weight to the items that led to a dead end, and now and then lets old failures fade.
    fn blame(&mut self) {
        let arena = &mut *self.arena;
        for queued in 0..self.cursor.queue {
            let inverse = &mut arena.inverse[arena.queue[queued]];
            *inverse -= *inverse >> BLAME;
        }
        self.dead_ends = self.dead_ends.wrapping_add(1);
        if self.dead_ends.is_multiple_of(FADE_EVERY) {
            for inverse in &mut arena.inverse.0[..self.items] {
                *inverse += (BLAMELESS - *inverse) >> BLAME;
            }
        }
    }

    /// The open item with the fewest options for its weight, and the first of equals.
    fn choose(&self) -> Option<u32> {
        let items = self.arena.surplus.0[..self.items]
            .iter()
            .zip(&self.arena.inverse.0);
        let mut scores = items
            .map(|(&surplus, &inverse)| ((surplus.min(15) + 1) * inverse) | (surplus & OPEN_BELOW));
        let lowest = Some(scores.clone().min()?).filter(|&score| score < OPEN_BELOW)?;
        scores
            .position(|score| score == lowest)
            .map(|item| item as u32)
    }
}
