//! The nodes of branch and bound, and the queue of those that are open.

use alloc::collections::BinaryHeap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cmp::Ordering;

use crate::cover::engine::{Basic, Prices, Simplex};
use crate::cover::model::OptionId;

/// A subproblem, and what its relaxation has shown.
#[derive(Clone, Debug, Default)]
pub(crate) struct SolvedNode {
    pub taken: Vec<OptionId>,
    pub free: Vec<OptionId>,
    /// No solution in it costs less, in fixed point.
    pub bound: i128,
    pub objective: f64,
    pub basis: Vec<Basic>,
}

/// A node whose relaxation has been solved, with the prices that came of it.
#[derive(Clone, Debug)]
pub(crate) struct PricedNode {
    pub node: SolvedNode,
    pub prices: Prices,
    /// The bound that those prices give, and the reduced costs of the free options.
    pub bound: i128,
    pub reduced_costs: Vec<i128>,
}

impl PricedNode {
    /// The node, with the options decided whose other choice would take it past `cutoff`.
    pub(super) fn narrowed(&self, cutoff: i128) -> SolvedNode {
        let (mut taken, mut free) = (self.node.taken.clone(), Vec::new());
        let gap = cutoff - self.bound;
        for (&option, &cost) in self.node.free.iter().zip(&self.reduced_costs) {
            if cost < -gap {
                taken.push(option);
            } else if cost <= gap {
                free.push(option);
            }
        }
        let basis = self.node.basis.clone();
        SolvedNode {
            taken,
            free,
            basis,
            ..self.node
        }
    }
}

/// To take an option, or to leave it out.
///
/// If the option has copies, it is to take more of them than `whole_copies`, or no more. Otherwise the
/// relaxation would put a copy in the place of an option that is left out, and prove nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Decision {
    pub option: OptionId,
    pub take: bool,
    /// The option's fraction before the decision.
    pub value: f64,
    /// How many of its free copies were all but taken.
    pub whole_copies: usize,
}

impl Decision {
    pub fn new(simplex: &Simplex, option: OptionId, take: bool) -> Self {
        let value = simplex.value(option);
        Self {
            option,
            take,
            value,
            whole_copies: 0,
        }
    }
}

/// A subproblem that is yet to be solved. With no decision, it is the whole of its parent.
#[derive(Clone, Debug)]
pub(super) struct Node {
    pub parent: Arc<SolvedNode>,
    pub decision: Option<Decision>,
}

impl Node {
    pub fn whole(parent: &Arc<SolvedNode>) -> Self {
        Self {
            parent: Arc::clone(parent),
            decision: None,
        }
    }

    fn bytes(&self) -> usize {
        let SolvedNode {
            taken, free, basis, ..
        } = &*self.parent;
        256 + size_of::<OptionId>() * (taken.len() + free.len()) + size_of_val(&basis[..])
    }
}

/// Nodes by their bounds. Of equals, the latest comes out first.
#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    nodes: BinaryHeap<Queued>,
    pushed: u64,
    /// The most memory that they can be holding.
    pub bytes: usize,
}

impl Queue {
    pub fn least_bound(&self) -> Option<i128> {
        self.nodes.peek().map(|first| first.node.parent.bound)
    }

    pub fn push(&mut self, node: Node) {
        self.bytes += node.bytes();
        self.pushed += 1;
        let nth = self.pushed;
        self.nodes.push(Queued { node, nth });
    }

    pub fn pop(&mut self) -> Option<Node> {
        let Queued { node, .. } = self.nodes.pop()?;
        self.bytes -= node.bytes();
        Some(node)
    }
}

/// The `nth` node to have joined a queue. The greatest leaves first.
#[derive(Clone, Debug)]
struct Queued {
    node: Node,
    nth: u64,
}

impl Ord for Queued {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_bound = other.node.parent.bound.cmp(&self.node.parent.bound);
        by_bound.then(self.nth.cmp(&other.nth))
    }
}

impl PartialOrd for Queued {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Queued {
    fn eq(&self, other: &Self) -> bool {
        self.nth == other.nth
    }
}

impl Eq for Queued {}
