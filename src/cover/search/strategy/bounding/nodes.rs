//! The nodes of branch and bound, and the queue of those that are open.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::cover::engine::Basic;
use crate::cover::model::OptionId;

/// A subproblem, and what its relaxation has shown.
#[derive(Clone, Debug, Default)]
pub(crate) struct Solved {
    pub taken: Vec<OptionId>,
    pub free: Vec<OptionId>,
    /// No solution in it costs less, in fixed point.
    pub bound: i128,
    pub objective: f64,
    pub basis: Vec<Basic>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Decision {
    pub option: OptionId,
    pub take: bool,
    /// The option's fraction before the decision.
    pub value: f64,
}

/// A subproblem that is yet to be solved. With no decision, it is the whole of its parent.
#[derive(Clone, Debug)]
pub(super) struct Node {
    pub parent: Arc<Solved>,
    pub decision: Option<Decision>,
}

impl Node {
    pub fn whole(parent: &Arc<Solved>) -> Self {
        Self {
            parent: Arc::clone(parent),
            decision: None,
        }
    }

    fn bytes(&self) -> usize {
        let Solved {
            taken, free, basis, ..
        } = &*self.parent;
        256 + size_of::<OptionId>() * (taken.len() + free.len()) + size_of_val(&basis[..])
    }
}

/// Nodes by their bounds. Of equals, the latest comes out first.
#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    nodes: BTreeMap<i128, Vec<Node>>,
    /// The most memory that they can be holding.
    pub bytes: usize,
}

impl Queue {
    pub fn least_bound(&self) -> Option<i128> {
        self.nodes.keys().next().copied()
    }

    pub fn pop(&mut self) -> Option<Node> {
        let mut least = self.nodes.first_entry()?;
        let node = least.get_mut().pop()?;
        if least.get().is_empty() {
            least.remove();
        }
        self.bytes -= node.bytes();
        Some(node)
    }
}

impl Extend<Node> for Queue {
    fn extend<N: IntoIterator<Item = Node>>(&mut self, nodes: N) {
        for node in nodes {
            self.bytes += node.bytes();
            self.nodes.entry(node.parent.bound).or_default().push(node);
        }
    }
}
