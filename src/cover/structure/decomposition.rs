//! A binary tree whose leaves divide the options among them: a *branch decomposition*.
//!
//! Each node stands for the options of the leaves below it. An item is *open* at a node if some of
//! its options are below the node and some are not. A choice among the options below affects the
//! rest of the problem only through the open items, so dynamic programming needs a table for each
//! node with a row for each way to cover them. The *width* is the most items open at any node.

use alloc::vec::Vec;

use super::fields::{FieldKind, Fields, State};
use crate::cover::model::{Id, IdSet, IdVec, ItemId, Lists, Matrix, OptionId, id_type};

/// A node's children come before it, so the root is last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NodeId(u32);
id_type!(NodeId);

/// A leaf, which has options of which a solution has at most one, or the *join* of two children.
///
/// Its floats say what is known of the size of its table before that is made. Both are base-2 logarithms.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Node {
    pub children: Option<[NodeId; 2]>,
    /// How often the items that it closes must be covered.
    pub needs: u32,
    /// The sum of the [entropies](super::fields::Field::entropy) of the open items.
    pub entropy: f32,
    /// For a join, the sum of the [filters](super::fields::Field::filter) of the shared items.
    pub filter: f32,
}

/// An item, and how many of its options are below some node.
pub(crate) type Open = (ItemId, u32);

/// The functions that add to it give `None` if the fields of the open items would not fit a [`State`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Decomposition {
    pub fields: Fields,
    /// For each entry of the matrix, the value that it gives the field of its item.
    pub values: Vec<u32>,
    pub nodes: IdVec<NodeId, Node>,
    /// The options of each leaf.
    pub options: Lists<NodeId, OptionId>,
    /// The open items of each node, ascending.
    pub open: Lists<NodeId, Open>,
    /// Where the field of each item starts in a [`State`].
    pub offsets: IdVec<ItemId, u8>,
}

impl Decomposition {
    /// The items that are open at both nodes, with their options below either.
    pub fn shared(&self, [left, right]: [NodeId; 2]) -> impl Iterator<Item = Open> {
        let others = &self.open[right];
        self.open[left].iter().filter_map(move |&(item, used)| {
            let at = others.binary_search_by_key(&item, |other| other.0).ok()?;
            Some((item, used + others[at].1))
        })
    }

    /// The bits of the field of `item`.
    pub fn bits(&self, item: ItemId) -> State {
        self.fields[item].mask() << self.offsets[item]
    }

    pub fn width(&self) -> usize {
        self.open.iter().map(|it| it.1.len()).max().unwrap_or(0)
    }

    /// The effort that it has taken to make.
    pub(super) fn effort(&self) -> u64 {
        (6 * self.open.values.len() + 30 * self.nodes.len() + 12 * self.options.values.len()) as u64
    }

    /// Adds a leaf for `options`, which must exclude one another.
    pub(super) fn leaf(&mut self, matrix: &Matrix, options: &[OptionId]) -> Option<NodeId> {
        self.options.push(options.iter().copied());
        let entries = options.iter().flat_map(|&option| matrix.option(option));
        self.add(None, entries.map(|entry| (entry.item, 1)).collect())
    }

    /// Adds the parent of two nodes.
    pub(super) fn join(&mut self, left: NodeId, right: NodeId) -> Option<NodeId> {
        self.options.push([]);
        let uses = [&self.open[left], &self.open[right]].concat();
        self.add(Some([left, right]), uses)
    }

    /// Adds a node. The `uses` of each item are added up, and it is closed if they are all that it has.
    fn add(&mut self, children: Option<[NodeId; 2]>, mut uses: Vec<Open>) -> Option<NodeId> {
        let (mut node, mut bits) = (Node::default(), 0);
        uses.sort_by_cached_key(|&(item, _)| u64::from(item.0));
        for run in uses.chunk_by(|a, b| a.0 == b.0) {
            let (item, used) = (run[0].0, run.iter().map(|it| it.1).sum());
            let field = &self.fields[item];
            if run.len() > 1 {
                node.filter += field.filter(used);
            }
            if used == field.uses || field.kind == FieldKind::Free {
                node.needs = node.needs.saturating_add(field.item.least);
            } else {
                self.open.values.push((item, used));
                node.entropy += field.entropy(used);
                bits += field.width;
            }
        }
        self.nodes.push(Node { children, ..node });
        Some(self.open.push([])).filter(|_| bits <= State::BITS)
    }

    /// Joins the independent parts under one root, and lays out the fields.
    pub(super) fn finish(mut self) -> Option<Self> {
        // The root is then this empty leaf or a join, and so its table has at most one row.
        self.leaf(&Matrix::default(), &[])?;
        let children = self.nodes.iter().filter_map(|node| node.children);
        let (joined, all) = (IdSet::from_iter(children.flatten()), 0..self.nodes.len());
        let mut roots = Vec::from_iter(all.map(NodeId::new).filter(|&it| !joined.contains(it)));
        // In pairs, since a chain would multiply a huge count by a small one over and over.
        for first in (0..2 * roots.len() - 2).step_by(2) {
            roots.push(self.join(roots[first], roots[first + 1])?);
        }
        self.lay_out().map(|()| self)
    }

    /// Gives each item the same bits at every node where it is open, so that a join shifts nothing.
    ///
    /// It goes down from the root. Each item is placed at the node that closes it, clear of all the
    /// others that are open at either child.
    fn lay_out(&mut self) -> Option<()> {
        self.offsets.resize(self.fields.len(), 0);
        for node in (0..self.nodes.len()).rev().map(NodeId::new) {
            let mut taken = (self.open[node].iter()).fold(0, |all, it| all | self.bits(it.0));
            let shared = (self.nodes[node].children.into_iter()).flat_map(|it| self.shared(it));
            for (item, _) in Vec::from_iter(shared.filter(|it| it.1 == self.fields[it.0].uses)) {
                let field = &self.fields[item];
                let mut places = 0..=State::BITS - field.width;
                self.offsets[item] = places.find(|at| field.mask() << at & taken == 0)? as u8;
                taken |= self.bits(item);
            }
        }
        Some(())
    }
}
