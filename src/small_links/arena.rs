//! The nodes of the small links, and the moves on them.
//!
//! Each item has a circular list of the options that can still cover it, which starts at the item's head.
//! An option is four nodes side by side, so it needs no links from left to right.
//!
//! ```text
//!   node   0    1    ...  511  |  512  513  514  515  |  516  517  518  519  |  ...
//!          the items' heads    |  option 0            |  option 1            |
//! ```

use core::ops::{Index, IndexMut};

/// The most items. Their heads are the first nodes.
pub(crate) const ITEMS: usize = 512;
/// The heads, and four nodes for each option.
const NODES: usize = 4096;
/// The most options.
pub(crate) const OPTIONS: usize = (NODES - ITEMS) / 4;
/// An item is *open*, and still needs an option, while its surplus is below this.
pub(super) const OPEN_BELOW: i16 = 1 << 14;
/// The surplus of an item that is covered or secondary. Hiding options leaves it above [`OPEN_BELOW`].
pub(super) const CLOSED: i16 = 3 * (OPEN_BELOW / 2);

/// A value for each item or node. Indices wrap, which is cheaper than a bounds check.
#[derive(Clone, Debug)]
pub(super) struct Table<T, const N: usize>(pub [T; N]);

impl<T: Copy + Default, const N: usize> Default for Table<T, N> {
    fn default() -> Self {
        Self([T::default(); N])
    }
}

impl<T, const N: usize> Index<u32> for Table<T, N> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.0[index as usize % N]
    }
}

impl<T, const N: usize> IndexMut<u32> for Table<T, N> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.0[index as usize % N]
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Arena {
    /// The neighbours of each node in its list.
    pub up: Table<u32, NODES>,
    pub down: Table<u32, NODES>,
    /// The item in whose list each node is.
    pub item: Table<u32, NODES>,
    /// The length of each list, less one: 0 means a forced move, and -1 a dead end.
    pub surplus: Table<i16, ITEMS>,
    /// What each option of an item counts for when the search chooses where to branch. It falls when the
    /// item has a part in a dead end, so that the search returns to that item sooner.
    pub cost: Table<i16, ITEMS>,
    /// For each hidden option, in the order of their hiding, the node by which it was found.
    pub trail: Table<u32, { NODES / 4 }>,
    /// The items whose surplus has touched zero since the latest guess.
    pub queue: Table<u32, ITEMS>,
}

/// The counters that every move changes. They are outside the arena so that they can stay in registers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cursor {
    /// The length of the trail.
    pub trail: u32,
    /// The length of the queue.
    pub queue: u32,
    /// The bitwise OR of the surpluses that have changed, which finds a negative one without a branch.
    pub surpluses: i16,
}

impl Cursor {
    /// Whether some open item has no option left.
    #[cfg_attr(optimized, inline(always))]
    pub fn is_dead_end(self) -> bool {
        self.surpluses < 0
    }
}

/// The place of the option of `node` among those that were loaded.
pub(super) fn option_of(node: u32) -> usize {
    (node as usize - ITEMS) / 4
}

/// The other three nodes of the option of `node`.
#[cfg_attr(optimized, inline(always))]
fn others(node: u32) -> [u32; 3] {
    [node ^ 1, node ^ 2, node ^ 3]
}

// The three nodes are in different lists, so all the loads can go before the first store. A load
// after a store may have to wait to learn the store's address.
impl Arena {
    /// Takes the option of `node` out of the lists of its other items.
    #[cfg_attr(optimized, inline(always))]
    fn unlink(&mut self, node: u32, at: &mut Cursor) {
        for (up, down) in others(node).map(|node| (self.up[node], self.down[node])) {
            self.down[up] = down;
            self.up[down] = up;
        }
        self.trail[at.trail] = node;
        at.trail += 1;
    }

    /// Unlinks the option of `node`, and queues the items that are left with one option.
    #[cfg_attr(optimized, inline(always))]
    fn hide(&mut self, node: u32, at: &mut Cursor) {
        let items = others(node).map(|node| self.item[node]);
        self.unlink(node, at);
        for (item, surplus) in items.map(|item| (item, self.surplus[item] - 1)) {
            self.surplus[item] = surplus;
            // Writing every item, and keeping only some, saves a branch that cannot be predicted.
            self.queue[at.queue] = item;
            at.queue += u32::from(surplus == 0);
            at.surpluses |= surplus;
        }
    }

    /// Puts the option of `node` back into the lists of its other items. The surpluses are left as they are.
    #[cfg_attr(optimized, inline(always))]
    pub fn relink(&mut self, node: u32) {
        for (node, up, down) in others(node).map(|node| (node, self.up[node], self.down[node])) {
            self.down[up] = node;
            self.up[down] = node;
        }
    }

    /// Hides the options of `item`, but for that of `spared`, from every other item.
    #[cfg_attr(optimized, inline(always))]
    pub fn cover(&mut self, item: u32, spared: Option<u32>, at: &mut Cursor) {
        let mut node = self.down[item];
        while node != item {
            let next = self.down[node];
            if Some(node) != spared {
                self.hide(node, at);
            }
            node = next;
        }
    }

    /// Takes the option of `node`, the last that its item has, and covers its other items.
    #[cfg_attr(optimized, inline(always))]
    pub fn commit(&mut self, node: u32, at: &mut Cursor) {
        let [a, b, c] = others(node).map(|node| self.item[node]);
        for item in [self.item[node], a, b, c] {
            self.surplus[item] = CLOSED;
        }
        self.unlink(node, at);
        self.cover(a, None, at);
        self.cover(b, None, at);
        self.cover(c, None, at);
    }
}
