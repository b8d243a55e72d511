//! The nodes, and the paired moves on them: hide and unhide, commit and uncommit, cover and undo.

use alloc::vec::Vec;

use crate::cover::engine::scan::{NEEDY_BELOW, SATISFIED};
use crate::cover::model::{Colour, Id, IdVec, ItemId, Matrix, OptionId, id_type};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct NodeId(u32);
id_type!(NodeId);

impl NodeId {
    #[inline]
    pub fn head(item: ItemId) -> Self {
        Self(item.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Node {
    pub up: NodeId,
    pub down: NodeId,
    /// The next node of the same option, round in a ring.
    pub right: NodeId,
    pub item: ItemId,
}

/// The nodes of a ring from `first` up to, but not including, `end`; all of them if the two are equal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub first: NodeId,
    pub end: NodeId,
}

/// How many more options an item is to take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Quota {
    /// The most that it can take. This goes below zero when options share a colour.
    pub capacity: i32,
    /// How much of the capacity may be left unused.
    pub slack: i32,
}

impl Quota {
    /// What the surplus gains from one more option: 1 if it was needed, and `SATISFIED` if it is the
    /// last that is needed, and again if it is the last that fits.
    #[inline]
    fn credit(self) -> i32 {
        let lasts = i32::from(self.need() == 1) + i32::from(self.capacity == 1);
        i32::from(self.need() > 0) + lasts * SATISFIED
    }

    /// The fewest options that it must still take; zero or less if it is satisfied.
    #[inline]
    pub fn need(self) -> i32 {
        self.capacity - self.slack
    }
}

/// Which items are short of options.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shortage {
    /// The part of the queue that has yet to be looked at.
    pub head: usize,
    pub tail: usize,
    /// How many items have a surplus below zero.
    pub starved: i32,
}

/// A state that [`Arena::undo`] can go back to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mark {
    trail: usize,
    moves: usize,
    shortage: Shortage,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Arena {
    /// A head for each item, then a node for each entry of the matrix.
    pub nodes: IdVec<NodeId, Node>,
    /// The option and the colour of each node are kept apart, so that a node stays at 16 bytes. There are no
    /// colours if there are no secondary items.
    pub options: IdVec<NodeId, OptionId>,
    pub colours: IdVec<NodeId, Option<Colour>>,
    pub quotas: IdVec<ItemId, Quota>,
    /// The options in the item's list, less those that it still needs. `SATISFIED` is added once
    /// it needs none, and again once it is full. This stands in for Knuth's linked list of active
    /// items, as an array can be scanned with vectors.
    pub surplus: IdVec<ItemId, i32>,
    /// The spans that are hidden, in the order of their hiding.
    pub trail: Vec<Span>,
    /// A node of each option in the solution.
    pub moves: Vec<NodeId>,
    /// The items whose surplus has touched zero, in that order. It is allocated in full.
    pub queue: Vec<ItemId>,
    pub shortage: Shortage,
    /// The state before any move.
    pub root: Mark,
    /// How many nodes have been hidden, which is Knuth's measure of work.
    pub updates: u64,
}

impl Arena {
    /// Hides the options of `item` from every other item. With a `colour` this is Knuth's `purify`,
    /// which spares the options that give `item` the same one.
    #[cfg_attr(optimized, inline(always))]
    pub fn cover(&mut self, item: ItemId, colour: Option<Colour>) {
        let (nodes, surplus) = (self.nodes.as_mut_slice(), self.surplus.as_mut_slice());
        let head = NodeId::head(item);
        // Copies stay in registers, where fields would be stored at every node.
        let (queue, mut shortage, mut updates) = (&mut self.queue[..], self.shortage, 0);
        let mut end = nodes[head.index()].down;
        while end != head {
            let Node { down, right, .. } = nodes[end.index()];
            if right != end && (colour.is_none() || colour != self.colours[end]) {
                let span = Span { first: right, end };
                updates += span.hide(nodes, surplus, queue, &mut shortage);
                self.trail.push(span);
            }
            end = down;
        }
        self.shortage = shortage;
        self.updates += updates;
    }

    /// Hides the option of `node` from all its items.
    pub fn hide_option(&mut self, node: NodeId) {
        let (first, end, shortage) = (node, node, &mut self.shortage);
        let span = Span { first, end };
        self.updates += span.hide(
            &mut self.nodes,
            &mut self.surplus,
            &mut self.queue,
            shortage,
        );
        self.trail.push(span);
    }

    /// Adds the hidden option of `node` to the solution, and covers the other items that it fills.
    ///
    /// The covering stops as soon as an item starves, for the move is about to be undone.
    #[cfg_attr(optimized, inline(always))]
    pub fn commit(&mut self, node: NodeId) {
        self.moves.push(node);
        // All the items are credited first, so that none seems starved while another is covered.
        round(node, node, |at| {
            let Node { item, right, .. } = self.nodes[at];
            let (quota, surplus) = (&mut self.quotas[item], &mut self.surplus[item]);
            let was_starved = *surplus < 0;
            *surplus += quota.credit();
            quota.capacity -= 1;
            self.shortage.starved -= i32::from(was_starved & (*surplus >= 0));
            right
        });
        let mut at = self.nodes[node].right;
        while at != node && !self.is_starved() {
            let Node { item, right, .. } = self.nodes[at];
            if self.quotas[item].capacity == 0 {
                self.cover(item, self.colours.get(at.index()).copied().flatten());
            }
            at = right;
        }
    }

    /// Hides the option of `node`, which is in the list of an open primary item, and commits to it.
    #[cfg_attr(optimized, inline(always))]
    pub fn select(&mut self, node: NodeId) {
        let item = self.nodes[node].item;
        match self.quotas[item].capacity {
            1 => self.cover(item, None),
            _ => self.hide_option(node),
        }
        self.commit(node);
    }

    pub fn mark(&self) -> Mark {
        Mark {
            trail: self.trail.len(),
            moves: self.moves.len(),
            shortage: self.shortage,
        }
    }

    /// Uncovers and uncommits everything since `mark`, last first.
    #[inline]
    pub fn undo(&mut self, mark: Mark) {
        let (nodes, surplus) = (self.nodes.as_mut_slice(), self.surplus.as_mut_slice());
        for &span in self.trail[mark.trail..].iter().rev() {
            span.unhide(nodes, surplus);
        }
        let quotas = self.quotas.as_mut_slice();
        for &first in self.moves[mark.moves..].iter().rev() {
            round(first, first, |at| {
                let Node { item, right, .. } = nodes[at.index()];
                quotas[item.index()].capacity += 1;
                surplus[item.index()] -= quotas[item.index()].credit();
                right
            });
        }
        self.trail.truncate(mark.trail);
        self.moves.truncate(mark.moves);
        self.shortage = mark.shortage;
    }

    /// The node of a forced move. Its item stays in the queue for as long as it forces moves.
    #[inline]
    pub fn next_forced(&mut self) -> Option<NodeId> {
        while self.shortage.head < self.shortage.tail {
            let item = self.queue[self.shortage.head];
            if self.surplus[item] == 0 {
                return Some(self.nodes[NodeId::head(item)].down);
            }
            self.shortage.head += 1;
        }
        None
    }

    /// The items whose surplus has touched zero since `mark`.
    pub fn queued_since(&self, mark: Mark) -> &[ItemId] {
        &self.queue[mark.shortage.head..self.shortage.tail]
    }

    /// Whether some item has fewer options than it needs.
    pub fn is_starved(&self) -> bool {
        self.shortage.starved > 0
    }

    /// Whether `item` can take another option, and so has not been covered.
    pub fn is_open(&self, item: ItemId) -> bool {
        self.quotas[item].capacity > 0
    }

    /// Whether `item` must take another option.
    pub fn is_needy(&self, item: ItemId) -> bool {
        self.surplus[item] < NEEDY_BELOW
    }

    /// Whether `node` is in the list of its item.
    pub fn is_linked(&self, node: NodeId) -> bool {
        self.nodes[self.nodes[node].up].down == node
    }

    pub fn first_node(&self, matrix: &Matrix, option: OptionId) -> NodeId {
        NodeId::new(self.quotas.len() + matrix.span(option).start)
    }

    /// The nodes in the list of `item`.
    pub fn list(&self, item: ItemId) -> impl Iterator<Item = NodeId> {
        let head = NodeId::head(item);
        let down = move |&node: &NodeId| Some(self.nodes[node].down).filter(|&at| at != head);
        core::iter::successors(down(&head), down)
    }

    /// The nodes of an option, from `first`.
    pub fn ring(&self, first: NodeId) -> impl Iterator<Item = NodeId> {
        let right = move |&node: &NodeId| Some(self.nodes[node].right).filter(|&at| at != first);
        core::iter::successors(Some(first), right)
    }
}

/// Calls `visit` on the nodes of a [`Span`]. It gives back the node to the right.
#[cfg_attr(optimized, inline(always))]
fn round(first: NodeId, end: NodeId, mut visit: impl FnMut(NodeId) -> NodeId) {
    let mut at = first;
    loop {
        at = visit(at);
        if at == end {
            return;
        }
    }
}

/// These are the innermost loops. They take slices, whose addresses and lengths stay in registers.
impl Span {
    /// Takes its nodes out of their lists, and says how many they were.
    #[cfg_attr(optimized, inline(always))]
    fn hide(
        self,
        nodes: &mut [Node],
        surplus: &mut [i32],
        queue: &mut [ItemId],
        shortage: &mut Shortage,
    ) -> u64 {
        let mut updates = 0;
        round(self.first, self.end, |at| {
            let node = nodes[at.index()];
            nodes[node.up.index()].down = node.down;
            nodes[node.down.index()].up = node.up;
            let left = surplus[node.item.index()] - 1;
            surplus[node.item.index()] = left;
            // No processor can predict which items run short. So rather than jump, always write
            // the item past the end of the queue, and move the end over it if it belongs there.
            queue[shortage.tail] = node.item;
            shortage.tail += usize::from(left == 0);
            shortage.starved += i32::from(left == -1);
            updates += 1;
            node.right
        });
        updates
    }

    /// Puts its nodes back. They are in different lists, so their order does not matter.
    #[cfg_attr(optimized, inline(always))]
    fn unhide(self, nodes: &mut [Node], surplus: &mut [i32]) {
        round(self.first, self.end, |at| {
            let node = nodes[at.index()];
            nodes[node.up.index()].down = at;
            nodes[node.down.index()].up = at;
            surplus[node.item.index()] += 1;
            node.right
        });
    }
}
