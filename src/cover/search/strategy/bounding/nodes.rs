//! The open nodes of branch and bound, and their queue.

use alloc::collections::BinaryHeap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cmp::Reverse;

use hashbrown::HashMap;

use crate::cover::engine::SolvedNode;
use crate::cover::model::OptionId;

/// To take an option, or to leave it out.
#[derive(Clone, Debug)]
pub(super) struct Decision {
    pub option: OptionId,
    pub take: bool,
    /// The option's fraction before the decision.
    pub value: f64,
    /// Copies of the option that go the same way. A branching then says "at most so many of the copies, or
    /// more". Otherwise the relaxation would put a copy in the place of the option, and prove nothing.
    pub copies: Vec<OptionId>,
}

/// A subproblem that is yet to be solved. With no decision, it is the whole of its parent.
#[derive(Clone, Debug)]
pub(super) struct Node {
    pub parent: Arc<SolvedNode>,
    pub decision: Option<Decision>,
}

impl Node {
    pub fn new(parent: &Arc<SolvedNode>, decision: Option<Decision>) -> Self {
        let parent = Arc::clone(parent);
        Self { parent, decision }
    }

    /// At most. Two nodes share one parent, which leaves room for the copies in their decisions.
    fn bytes(&self) -> usize {
        let options = self.parent.taken.len() + self.parent.free.len();
        384 + options * size_of::<OptionId>() + size_of_val(&self.parent.basis[..])
    }
}

/// Nodes by their bounds. Of equals, the latest comes out first.
#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    /// The bound of each node, and how many were pushed before it, which is its key in `nodes`.
    order: BinaryHeap<(Reverse<i128>, u64)>,
    nodes: HashMap<u64, Node>,
    pushed: u64,
    /// The most memory that they can be holding.
    pub bytes: usize,
}

impl Queue {
    pub fn least_bound(&self) -> Option<i128> {
        self.order.peek().map(|&(Reverse(bound), _)| bound)
    }

    pub fn push(&mut self, node: Node) {
        self.bytes += node.bytes();
        self.order.push((Reverse(node.parent.bound), self.pushed));
        self.nodes.insert(self.pushed, node);
        self.pushed += 1;
    }

    pub fn pop(&mut self) -> Option<Node> {
        let node = self.nodes.remove(&self.order.pop()?.1)?;
        self.bytes -= node.bytes();
        Some(node)
    }
}
