//! A binary tree whose leaves divide the options among them: a *branch decomposition*.
//!
//! Each node stands for the options of the leaves below it. An item is *open* at a node if some of
//! its options are below the node and some are not. A choice among the options below affects the
//! rest of the problem only through the open items, so dynamic programming needs a table for each
//! node with a row for each way to cover them. The *width* is the most items open at any node.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use super::fields::{FieldKind, Fields, State};
use crate::cover::model::{Id, IdVec, ItemId, Matrix, OptionId, id_type};

/// A node's children come before it, so the root is last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NodeId(u32);
id_type!(NodeId);

#[derive(Clone, Debug)]
pub(crate) enum Node {
    /// Options of which a solution has at most one.
    Leaf {
        options: Range<u32>,
        /// How many of the items that only these options have must be covered.
        needs: u32,
    },
    Join(NodeId, NodeId),
}

/// An item, and how many of its options are below some node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Open {
    pub item: ItemId,
    pub used: u32,
}

/// What is known of the size of a node's table before it is made. All are base-2 logarithms.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Size {
    /// The sum of the [entropies](super::fields::Field::entropy) of the open items.
    pub entropy: f32,
    /// For a join, by how much the shared items thin out the pairs of rows.
    filter: f32,
    /// The rows, if the states are as varied as their fields allow.
    rows: f32,
}

/// What it would take to make the tables that are yet to be made.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Forecast {
    /// The pairs of rows to be joined, with the fixed cost of each node.
    pub pairs: f64,
    /// The rows of the largest table.
    pub rows: f64,
}

/// A node costs as much as joining this many pairs of rows, however small its table is.
const PAIRS_PER_NODE: f64 = 24.0;

#[derive(Clone, Debug)]
pub(crate) struct Decomposition {
    pub fields: Arc<Fields>,
    pub nodes: IdVec<NodeId, Node>,
    pub sizes: IdVec<NodeId, Size>,
    /// Where the field of each item starts in a [`State`].
    pub offsets: IdVec<ItemId, u8>,
    options: Vec<OptionId>,
    /// The open items of each node in turn, ascending, and where those of each node end.
    open: Vec<Open>,
    ends: Vec<usize>,
    /// The nodes that have no open item and no parent yet.
    roots: Vec<NodeId>,
}

impl Decomposition {
    pub(super) fn new(fields: Arc<Fields>) -> Self {
        Self {
            fields,
            nodes: IdVec::default(),
            sizes: IdVec::default(),
            offsets: IdVec::default(),
            options: Vec::new(),
            open: Vec::new(),
            ends: Vec::from([0]),
            roots: Vec::new(),
        }
    }

    pub fn options(&self, range: &Range<u32>) -> &[OptionId] {
        &self.options[range.start as usize..range.end as usize]
    }

    pub fn open(&self, node: NodeId) -> &[Open] {
        &self.open[self.ends[node.index()]..self.ends[node.index() + 1]]
    }

    /// The items that are open at both nodes, with their options below either.
    pub fn shared(&self, left: NodeId, right: NodeId) -> impl Iterator<Item = Open> {
        let others = self.open(right);
        self.open(left)
            .iter()
            .filter_map(move |&Open { item, used }| {
                let at = others
                    .binary_search_by_key(&item, |other| other.item)
                    .ok()?;
                let used = used + others[at].used;
                Some(Open { item, used })
            })
    }

    pub fn width(&self) -> usize {
        let widths = self.ends.windows(2).map(|ends| ends[1] - ends[0]);
        widths.max().unwrap_or(0)
    }

    /// The effort that it has taken to make.
    pub(super) fn effort(&self) -> u64 {
        (6 * self.open.len() + 30 * self.nodes.len() + 12 * self.options.len()) as u64
    }

    /// The logarithm of the rows that the table of `node` has at worst.
    pub(super) fn rows(&self, node: NodeId) -> f32 {
        self.sizes[node].rows
    }

    /// Adds a leaf for `options`, which must exclude one another.
    pub(super) fn leaf(&mut self, matrix: &Matrix, options: &[OptionId]) -> Option<NodeId> {
        let first = self.options.len() as u32;
        self.options.extend(options);
        let entries = options.iter().flat_map(|&option| matrix.option(option));
        self.open.extend(entries.map(|entry| Open {
            item: entry.item,
            used: 1,
        }));
        let (needs, entropy) = self.close_items()?;
        let rows = libm::log2f(options.len() as f32 + 1.0);
        let options = first..self.options.len() as u32;
        let filter = 0.0;
        Some(self.push(
            Node::Leaf { options, needs },
            Size {
                entropy,
                filter,
                rows,
            },
        ))
    }

    /// Adds the parent of two nodes.
    pub(super) fn join(&mut self, left: NodeId, right: NodeId) -> Option<NodeId> {
        let filter = |Open { item, used }| {
            let field = &self.fields.of[item];
            match field.kind {
                FieldKind::Colour => field.information,
                // Of the four ways in which the two sides can cover it, two or three are allowed.
                FieldKind::Exclusive if used == field.uses && field.item.least > 0 => 1.0,
                FieldKind::Exclusive => 0.3,
                _ => 0.0,
            }
        };
        let filter = self.shared(left, right).map(filter).sum();
        for child in [left, right] {
            self.open
                .extend_from_within(self.ends[child.index()]..self.ends[child.index() + 1]);
        }
        let (_, entropy) = self.close_items()?;
        let rows = pairs(self.rows(left), self.rows(right), filter).min(entropy);
        Some(self.push(
            Node::Join(left, right),
            Size {
                entropy,
                filter,
                rows,
            },
        ))
    }

    /// Adds up the uses of each item of the node that is being made, and drops the items that are
    /// then complete. Gives how often those must be covered, and the entropy of the others.
    fn close_items(&mut self) -> Option<(u32, f32)> {
        let start = self.ends[self.nodes.len()];
        self.open[start..].sort_unstable();
        let (mut end, mut needs, mut entropy, mut bits) = (start, 0_u32, 0.0, 0);
        let mut used = 0;
        for at in start..self.open.len() {
            let item = self.open[at].item;
            used += self.open[at].used;
            if self.open.get(at + 1).is_some_and(|next| next.item == item) {
                continue;
            }
            let (field, used) = (&self.fields.of[item], core::mem::take(&mut used));
            if used == field.uses || field.kind == FieldKind::Free {
                needs = needs.saturating_add(field.item.least);
            } else {
                self.open[end] = Open { item, used };
                (end, entropy, bits) = (end + 1, entropy + field.entropy(used), bits + field.width);
            }
        }
        self.open.truncate(end);
        (bits <= State::BITS).then_some((needs, entropy))
    }

    fn push(&mut self, node: Node, size: Size) -> NodeId {
        self.nodes.push(node);
        self.sizes.push(size);
        self.ends.push(self.open.len());
        NodeId::new(self.nodes.len() - 1)
    }

    /// Notes that `node`, which has no open item, is an independent part of the problem.
    pub(super) fn add_root(&mut self, node: NodeId) {
        self.roots.push(node);
    }

    /// Joins the independent parts under one root, and lays out the fields.
    pub(super) fn finish(mut self) -> Option<Self> {
        // With two empty leaves, the root is always a join, whose table has at most one row.
        let mut roots = core::mem::take(&mut self.roots);
        for _ in 0..2 {
            roots.push(self.leaf(&Matrix::default(), &[])?);
        }
        // In pairs, since a chain would multiply a huge count by a small one over and over.
        for first in (0..2 * roots.len() - 2).step_by(2) {
            roots.push(self.join(roots[first], roots[first + 1])?);
        }
        self.lay_out()?;
        Some(self)
    }

    /// Gives each item the same bits at every node where it is open, so that a join shifts nothing.
    ///
    /// It goes down from the root. Each item is placed at the node that closes it, clear of all the
    /// others that are open at either child.
    fn lay_out(&mut self) -> Option<()> {
        let mut offsets: IdVec<ItemId, u8> = self.fields.of.iter().map(|_| 0).collect();
        for node in (0..self.nodes.len()).rev().map(NodeId::new) {
            let Node::Join(left, right) = self.nodes[node] else {
                continue;
            };
            let bits = |open: &Open| self.fields.of[open.item].mask() << offsets[open.item];
            let mut taken = self.open(node).iter().fold(0, |all, open| all | bits(open));
            for Open { item, used } in self.shared(left, right) {
                let field = &self.fields.of[item];
                if used == field.uses {
                    let mut places = 0..=State::BITS - field.width;
                    let offset = places.find(|offset| field.mask() << offset & taken == 0)?;
                    (offsets[item], taken) = (offset as u8, taken | field.mask() << offset);
                }
            }
        }
        self.offsets = offsets;
        Some(())
    }

    /// The work that is left once the first tables have been made, and have the rows in `made`.
    ///
    /// Few of the states that the fields allow can really occur. A table is expected to have
    /// `2^(density * entropy)` rows, where `density` is at most 1.
    pub fn forecast(&self, made: &[u32], density: f32) -> Forecast {
        let mut rows: IdVec<NodeId, f32> = made
            .iter()
            .map(|&rows| libm::log2f(rows.max(1) as f32))
            .collect();
        let mut forecast = Forecast::default();
        for (node, size) in self.nodes.iter().zip(self.sizes.iter()).skip(made.len()) {
            let (work, own) = match *node {
                Node::Leaf { .. } => (size.rows, size.rows),
                Node::Join(left, right) => {
                    let pairs = pairs(rows[left], rows[right], density * size.filter);
                    (pairs, pairs.min(density * size.entropy))
                }
            };
            rows.push(own);
            forecast.pairs += PAIRS_PER_NODE
                + libm::exp2(work.into()) * slowdown(libm::exp2f(own) as usize) as f64;
            forecast.rows = forecast.rows.max(own.into());
        }
        forecast.rows = libm::exp2(forecast.rows);
        forecast
    }
}

/// How many times as long an edge takes as in a small table, once its table of `rows` has outgrown
/// the processor's caches.
pub(crate) fn slowdown(rows: usize) -> u64 {
    1 + u64::from(rows > 1 << 16) + u64::from(rows > 1 << 19)
}

/// The logarithm of the pairs of rows that fit together, given those of the rows of two tables.
fn pairs(left: f32, right: f32, filter: f32) -> f32 {
    // Most rows have a partner, or they would not have come so far.
    (left + right - filter).max(left.max(right) + left.min(right).min(1.0))
}
