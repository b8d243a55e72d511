//! Dancing links: Algorithms X, C and M of Knuth's *The Art of Computer Programming*, 7.2.2.1.
//!
//! # Algorithm X
//!
//! ```text
//! search():
//!     if every item is covered: visit the solution, and return
//!     choose the item i that has the fewest options left
//!     cover(i)                          hide every option of i from the other items
//!     for each option x of i:           there are none at a dead end
//!         add x to the solution
//!         for each other item j of x: cover(j)
//!         search()
//!         for each other item j of x, last first: uncover(j)
//!         remove x from the solution
//!     uncover(i)
//! ```
//!
//! The recursion is a loop in `search/strategy/tree/dfs.rs`. It calls the lines between through
//! [`SearchState`], which this file implements, and [`arena`] has the moves.
//!
//! # The arena
//!
//! Every item has a *head*, and every option a *node* for each of its items. A node is linked `up`
//! and `down` in the circular list of its item, and `right` in the ring of its option. Links are
//! indices into one vector, the heads first. For the options `a c`, `b c` and `a b`:
//!
//! ```text
//!               a          b          c
//!             ┌───┐      ┌───┐      ┌───┐
//!   heads     │ 0 │      │ 1 │      │ 2 │
//!             └─┬─┘      └─┬─┘      └─┬─┘
//!             ┌─┴─┐        │        ┌─┴─┐
//!   a c     ─▶│ 3 │────────┼───────▶│ 4 │─▶    │ up and down, round to the head
//!             └─┬─┘      ┌─┴─┐      ├───┤      ▶ right, round to the first node
//!   b c         │      ─▶│ 5 │─────▶│ 6 │─▶
//!             ┌─┴─┐      ├───┤      └───┘
//!   a b     ─▶│ 7 │─────▶│ 8 │─▶
//!             └───┘      └───┘
//! ```
//!
//! # Why undoing works
//!
//! ```text
//!   hide x:     x.up.down = x.down;  x.down.up = x.up
//!   unhide x:   x.up.down = x;       x.down.up = x
//! ```
//!
//! A hidden node keeps its own links. Once everything hidden after it is back, its old neighbours
//! are side by side again, and those links say where it belongs. So unhiding in reverse order
//! restores every list exactly. That is the dance.
//!
//! Knuth's `uncover` finds that order by walking the lists backwards. Here `hide` notes what it hid
//! on a *trail*, and [`Arena::undo`] uncovers by unhiding the trail back to a [`Mark`]. A move can
//! then be dropped halfway, as soon as an item runs out of options, and one call undoes a branch
//! with all the moves that it forced.
//!
//! # Additions
//!
//! - **Secondary items** have lists like any other, but are never chosen.
//! - **Colours** (Algorithm C). An option that colours an item *purifies* it instead of covering
//!   it: only the options that give it another colour, or none, are hidden.
//! - **Multiplicities** (Algorithm M). An item has a *capacity*, and is covered only by the option
//!   that uses the last of it. Its branches are then not exclusive, so each option that has been
//!   tried is hidden from the branches after it, which Knuth calls tweaking. An item that needs no
//!   more options is put off until no item does, and then has one more branch, which takes none.
//! - **The queue of forced moves.** An item's *surplus* is the length of its list less the options
//!   that it still needs, and it has one more branch than that. Below zero it is *starved* and the
//!   position is dead. At zero its move is forced, and it joins a queue, so that no time goes on
//!   choosing it.
//! - **Failure weights** sway the choice of item: see `weights.rs`.
//!
//! `src/small_links` is the same dance with none of these but the queue and the weights.
//!
//! `check.rs` states the invariants, and checks them in unit tests and under the fuzzer.

mod arena;
#[cfg(any(test, fuzzing))]
mod check;
mod load;

use alloc::vec::Vec;

use self::arena::{Arena, Mark, NodeId};
use super::backend::{Backend, dispatch};
use super::scan::{self, SATISFIED};
use super::setup::Setup;
use super::state::{KeyKind, Position, SearchState, Statistics, to_list};
use super::weights::{Choice, Weighting, Weights};
use crate::Stop;
use crate::cover::model::{Branch, Id, Item, ItemId, ItemOrder, Matrix, OptionId, Subproblem};

/// One call of `search()` in the pseudocode.
#[derive(Clone, Copy, Debug)]
struct Branching {
    choice: Choice,
    /// Whether each branch fills the item, so that it was covered once for them all.
    covered: bool,
    /// The state that each branch starts from.
    mark: Mark,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Links {
    arena: Arena,
    stack: Vec<Branching>,
    /// The item that `propagate` chose.
    choice: Choice,
    pub weights: Weights,
    /// The order of the items in the arena. It is empty if they are in their own.
    order: ItemOrder,
    /// The items that have multiplicities, ascending.
    multiple: Vec<ItemId>,
    /// Whether the items that are left tell which options are.
    plain: bool,
    options: usize,
    nodes: u64,
    pub backend: Backend,
}

impl SearchState for Links {
    fn start(&mut self, matrix: &Matrix, subproblem: &Subproblem) -> bool {
        self.stack.clear();
        self.arena.undo(self.arena.root);
        for &option in &subproblem.forbidden {
            let node = self.arena.first_node(matrix, option);
            if self.arena.is_linked(node) {
                self.arena.hide_option(node);
            }
        }
        let mut assumed = subproblem.assumed.iter();
        assumed.all(|&option| self.assume(matrix, option))
    }

    fn propagate(&mut self) -> Position {
        let arena = &mut self.arena;
        while !arena.is_starved()
            && let Some(node) = arena.next_forced()
        {
            self.nodes += 1;
            arena.select(node);
        }
        #[cfg(any(test, fuzzing))]
        arena.check();
        let latest = self.stack.last();
        if arena.is_starved() {
            if let Some(latest) = latest {
                self.weights.blame(arena.queued_since(latest.mark));
            }
            return Position::Dead;
        }
        let last = latest.map(|latest| latest.choice).unwrap_or_default();
        // Once an item that needs no option has been chosen, none needs one.
        let choose = || self.weights.choose(self.backend.0, &arena.surplus, last);
        let needy = (last.surplus < scan::NEEDY_BELOW).then(choose).flatten();
        match needy.or_else(|| self.optional_item(last)) {
            Some(choice) => self.choice = choice,
            None => return Position::Solved,
        }
        Position::Open
    }

    fn branch(&mut self, branches: &mut Vec<Branch>) {
        let (arena, choice @ Choice { item, surplus }) = (&mut self.arena, self.choice);
        let (capacity, needy) = (arena.quotas[item].capacity, arena.is_needy(item));
        let ways = (surplus % SATISFIED) as usize + 1;
        let listed = to_list(ways, capacity as u32, needy);
        let options = arena.list(item).map(|node| arena.options[node]);
        branches.extend(options.take(listed).map(Branch::Take));
        branches.extend(Branch::rest(ways, listed));
        let covered = capacity == 1 && listed == ways;
        if covered {
            arena.cover(item, None);
        }
        self.stack.push(Branching {
            choice,
            covered,
            mark: arena.mark(),
        });
    }

    fn enter(&mut self, matrix: &Matrix, branch: Branch) {
        let (arena, branching) = (&mut self.arena, self.stack[self.stack.len() - 1]);
        arena.undo(branching.mark);
        self.nodes += 1;
        if let Branch::Take(option) = branch {
            let mut node = arena.first_node(matrix, option);
            while arena.nodes[node].item != branching.choice.item {
                node = arena.nodes[node].right;
            }
            match branching.covered {
                true => arena.commit(node),
                false => arena.select(node),
            }
        }
    }

    fn exclude(&mut self, matrix: &Matrix, option: OptionId) {
        if let Some(branching) = self.stack.last_mut()
            && !branching.covered
        {
            let arena = &mut self.arena;
            arena.undo(branching.mark);
            arena.hide_option(arena.first_node(matrix, option));
            branching.mark = arena.mark();
        }
    }

    fn exclude_from(&mut self, first: OptionId) {
        let arena = &mut self.arena;
        for item in ItemId::all(arena.quotas.len()) {
            while arena.is_open(item)
                && let last = arena.nodes[NodeId::head(item)].up
                && last != NodeId::head(item)
                && arena.options[last] >= first
                && !arena.is_starved()
            {
                arena.hide_option(last);
            }
        }
        arena.updates += arena.quotas.len() as u64;
    }

    /// The moves stay made until another branch is entered, so a search that ends undoes none.
    fn leave(&mut self) {
        self.stack.pop();
    }

    fn key(&self, key: &mut Vec<u32>) -> u64 {
        key.push(KeyKind::Links as u32 + u32::from(!self.order.places.is_empty()));
        if !self.plain {
            return self.options_left(key);
        }
        let start = key.len();
        dispatch!(self.backend.0, simd => scan::needy_items(simd, &self.arena.surplus, key));
        (key.len() - start) as u64
    }

    fn ways(&self, item: ItemId) -> u32 {
        scan::ways(self.arena.surplus[place(&self.order, item)])
    }

    fn taken(&self) -> impl ExactSizeIterator<Item = OptionId> {
        (self.arena.moves.iter()).map(|&node| self.arena.options[node])
    }

    fn statistics(&self) -> Statistics {
        let (nodes, updates) = (self.nodes, self.arena.updates);
        Statistics { nodes, updates }
    }

    fn effort(&self) -> u64 {
        // An update takes up to four times as long once the nodes have outgrown the processor's caches.
        let misses = self.arena.updates * (self.arena.nodes.len() as u64 >> 15).min(24) / 8;
        // Choosing an item scans the surpluses.
        let scans = self.nodes * (8 + self.arena.quotas.len().min(4096) as u64 / 128);
        self.arena.updates + misses + scans
    }
}

impl Links {
    pub fn load(&mut self, matrix: &Matrix, setup: Setup) -> Result<(), Stop> {
        self.order.items.clear();
        self.order.places.clear();
        if setup.swept {
            self.order.sweep(matrix)?;
        }
        self.arena.load(matrix, |item| place(&self.order, item))?;
        let padded = self.arena.surplus.len();
        self.weights.load(padded, Weighting::Fading, setup.tuning);
        let item_at = |place: ItemId| *self.order.items.get(place.index()).unwrap_or(&place);
        let is_multiple = |&place: &ItemId| matrix.items[item_at(place)].has_multiplicity();
        self.multiple.clear();
        (self.multiple).extend(ItemId::all(matrix.items.len()).filter(is_multiple));
        self.plain = matrix.items.iter().all(|&item| item == Item::ONCE);
        self.options = matrix.option_count();
        self.nodes = 0;
        self.arena.updates = 0;
        Ok(())
    }

    /// Appends to `key` a bit for each option that is left, and the capacities. Returns the effort.
    ///
    /// Every needy item has an option, so the options left tell which items are needy.
    fn options_left(&self, key: &mut Vec<u32>) -> u64 {
        let (arena, start) = (&self.arena, key.len());
        key.resize(start + self.options.div_ceil(32), 0);
        let (left, mut effort) = (&mut key[start..], arena.quotas.len() as u64 / 2);
        let is_optional = |&item: &ItemId| arena.is_open(item) && !arena.is_needy(item);
        let optional = self.multiple.iter().copied().filter(is_optional);
        let needy = ItemId::all(arena.quotas.len()).filter(|&item| arena.is_needy(item));
        needy.chain(optional).for_each(|item| {
            for node in arena.list(item) {
                // Raw words: through a `BitSlice` this takes some 35 instructions a node.
                let option = arena.options[node].index();
                left[option / 32] |= 1 << (option % 32);
                effort += 1;
            }
        });
        for &item in &self.multiple {
            let capacity = arena.quotas[item].capacity;
            key.push(match arena.is_needy(item) {
                true => capacity,
                // Capacity beyond the length of its list makes no difference.
                false => capacity.min(arena.surplus[item] % SATISFIED),
            } as u32);
        }
        effort
    }

    /// The first item that needs no option but can take one. They are chosen in order, so if the
    /// `last` choice was such an item, none before it is left.
    fn optional_item(&self, last: Choice) -> Option<Choice> {
        let is_done = |&item: &ItemId| last.surplus >= scan::NEEDY_BELOW && item < last.item;
        let items = &self.multiple[self.multiple.partition_point(is_done)..];
        let can_take = SATISFIED + 1..2 * SATISFIED;
        let item = *(items.iter()).find(|&&item| can_take.contains(&self.arena.surplus[item]))?;
        let surplus = self.arena.surplus[item];
        Some(Choice { item, surplus })
    }

    /// Takes `option`. False if it has been ruled out, or starves an item.
    fn assume(&mut self, matrix: &Matrix, option: OptionId) -> bool {
        let arena = &mut self.arena;
        let ring = || arena.ring(arena.first_node(matrix, option));
        // An option that `cover` hid is still in one list: that of the covered item.
        let open = ring().find(|&node| {
            let item = arena.nodes[node].item;
            arena.is_needy(item)
                || arena.is_open(item) && self.multiple.binary_search(&item).is_ok()
        });
        let Some(node) = open.filter(|_| ring().all(|node| arena.is_linked(node))) else {
            return false;
        };
        arena.select(node);
        !arena.is_starved()
    }
}

/// The number that `item` has in the arena.
#[inline]
fn place(order: &ItemOrder, item: ItemId) -> ItemId {
    ItemId(*order.places.get(item.index()).unwrap_or(&item.0))
}
