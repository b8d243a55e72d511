//! The links for problems that are small and many, such as classic Sudoku.
//!
//! This is the dance of `cover/engine/links`, less all that such problems do not use, and it takes half the time.
//! Every item is primary and every option has four, so the arena has a fixed size and the nodes of
//! an option find one another by their two lowest bits. The surpluses are so few that a guess
//! saves a copy, which leaves `unhide` only the links to restore.

mod arena;

use alloc::boxed::Box;
use alloc::vec::Vec;

use self::arena::{Arena, COVERED, Cursor, ITEMS, OPEN_BELOW, Table};

/// The inverse weight of an item that has had no part in a dead end.
const BLAMELESS: i16 = 1023;
/// Blame takes one part in 2 to this power from an inverse weight, and fading gives as much back.
const BLAME: u32 = 5;
/// The dead ends between two fadings.
const FADE_EVERY: u32 = 16;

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

/// A search for the exact covers of up to 896 options, each of four items numbered below 512.
#[derive(Clone, Debug)]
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
}

impl SmallLinks {
    /// Links with nothing to search yet, for items numbered below `items`.
    pub fn new(items: usize) -> Self {
        Self {
            arena: Box::new(Arena {
                up: Table([0; _]),
                down: Table([0; _]),
                item: Table([0; _]),
                surplus: Table([0; _]),
                inverse: Table([0; _]),
                trail: Table([0; _]),
                queue: Table([0; _]),
            }),
            items,
            cursor: Cursor {
                starved: -1,
                ..Cursor::default()
            },
            moves: Vec::new(),
            untried: Vec::new(),
            saved: Vec::new(),
            dead_ends: 0,
        }
    }

    /// Links up `options`, in the memory of the last problem. Its items are those that they name.
    pub fn load(&mut self, options: impl Iterator<Item = [u32; 4]>) {
        let arena = &mut *self.arena;
        for head in 0..self.items.min(ITEMS) {
            (arena.up.0[head], arena.surplus.0[head]) = (head as u32, -1);
            arena.inverse.0[head] = BLAMELESS;
        }
        let mut node = ITEMS as u32;
        options.for_each(|option| {
            for item in option {
                let up = core::mem::replace(&mut arena.up[item], node);
                (arena.up[node], arena.down[node], arena.item[node]) = (up, item, item);
                arena.down[up] = node;
                arena.surplus[item] += 1;
                node += 1;
            }
        });
        debug_assert!(node as usize <= arena.item.0.len(), "too many options");
        for surplus in &mut arena.surplus.0[..self.items] {
            *surplus = if *surplus < 0 { COVERED } else { *surplus };
        }
        (self.cursor, self.dead_ends) = (Cursor::default(), 0);
        self.moves.clear();
        self.untried.clear();
        self.saved.clear();
    }

    /// Goes on to the next solution, and takes each guess that it makes from `allowance`.
    pub fn search(&mut self, allowance: &mut u64) -> Found {
        loop {
            // A solution is left as a dead end is.
            let node = if self.cursor.starved < 0 {
                let Some(node) = self.backtrack() else {
                    return Found::Nothing;
                };
                node
            } else if let Some(item) = self.choose() {
                if *allowance == 0 {
                    return Found::NotYet;
                }
                *allowance -= 1;
                self.guess(item)
            } else {
                self.cursor.starved = -1;
                return Found::Solution;
            };
            self.propagate(node);
            if self.cursor.starved < 0 {
                self.blame();
            }
        }
    }

    /// The items of each option in the solution that was just found.
    pub fn solution(&self) -> impl Iterator<Item = [u32; 4]> {
        let first = self.moves.iter().map(|node| node & !3);
        first.map(|first| core::array::from_fn(|nth| self.arena.item[first + nth as u32]))
    }

    /// Gives the first node of `item`, and saves the state for the rest.
    fn guess(&mut self, item: u32) -> u32 {
        let (first, trail, moves) = (self.arena.down[item], self.cursor.trail, self.moves.len());
        let mut node = self.arena.up[item];
        while node != first {
            self.untried.push(Untried { node, trail, moves });
            self.saved
                .extend_from_slice(&self.arena.surplus.0[..self.items]);
            node = self.arena.up[node];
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
        let (arena, trail, mut next) = (&mut *self.arena, self.cursor.trail, 0);
        let mut at = Cursor {
            trail,
            queue: 0,
            starved: 0,
        };
        arena.cover(arena.item[node], Some(node), &mut at);
        loop {
            self.moves.push(node);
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
        let scores = items.zip(0..).map(|((&surplus, &inverse), item)| {
            let score = ((surplus.min(15) + 1) * inverse) | (surplus & OPEN_BELOW);
            i32::from(score) << 16 | item
        });
        let lowest = scores.fold(i32::MAX, i32::min);
        (lowest >> 16 < OPEN_BELOW.into()).then_some(lowest as u32 & 0xffff)
    }
}

#[cfg(all(test, feature = "cover"))]
mod tests {
    use alloc::collections::BTreeSet;

    use super::*;
    use crate::cover::{Builder, Engine};
    use crate::random::Random;

    #[test]
    fn they_find_what_the_general_links_find() {
        let (mut random, mut small, mut solutions) = (Random::new(1), SmallLinks::new(16), 0);
        for size in (1..60).cycle().take(600) {
            let option = |_| [0, 4, 8, 12].map(|first| first + random.below(4) as u32);
            let options: BTreeSet<[u32; 4]> = (0..size).map(option).collect();
            let mut builder = Builder::new();
            for item in BTreeSet::from_iter(options.iter().flatten()) {
                builder.primary(item).unwrap();
            }
            for option in &options {
                builder.option(*option, option).unwrap();
            }
            let problem = builder.build();
            let mut search = problem.search().engine(Engine::Links);
            let all = search
                .solutions()
                .map(|found| found.unwrap().into_iter().copied().collect());
            let mut expected: BTreeSet<BTreeSet<_>> = all.collect();
            solutions += expected.len();

            small.load(options.iter().copied());
            loop {
                // One guess at a time, so that it resumes from every position.
                match small.search(&mut 1) {
                    Found::Solution => assert!(expected.remove(&small.solution().collect())),
                    Found::NotYet => {}
                    Found::Nothing => break,
                }
            }
            assert!(expected.is_empty(), "{options:?}");
        }
        assert!(solutions > 1000);
    }
}
