//! A subproblem of the relaxation, and what solving it shows.

use alloc::vec::Vec;

use crate::cover::model::{IdVec, OptionId, id_type};

/// An exact price or bound has this many bits after the point.
pub(crate) const POINT: u32 = 24;

/// A row of the relaxation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RowId(u32);
id_type!(RowId);

/// A price for each row, in fixed point.
///
/// The *reduced cost* of an option is its cost less the prices of its terms. A solution costs the
/// reduced costs of its options, and each price times the sum of its row. That holds for any
/// prices at all, so errors in finding them can weaken a bound, but never make it wrong.
#[derive(Clone, Debug)]
pub(crate) struct Prices(pub IdVec<RowId, i128>);

/// The subproblem in which the options `taken` are 1, those that are `free` lie between 0 and 1, and the
/// others are 0. Until it has been solved, the other fields are those of its parent.
#[derive(Clone, Debug, Default)]
pub(crate) struct SolvedNode {
    pub taken: Vec<OptionId>,
    pub free: Vec<OptionId>,
    /// No solution in it costs less, in fixed point.
    pub bound: i128,
    pub objective: f64,
    /// The basic variables, each with its steepest-edge weight: the squared length of its row of the
    /// inverse. Rows that have been appended since have their slacks in the basis.
    pub basis: Vec<(OptionId, f32)>,
}

/// A node that has just been solved, with the prices that came of it.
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
    pub fn narrowed(&self, cutoff: i128) -> SolvedNode {
        let (mut node, gap) = (self.node.clone(), cutoff - self.bound);
        node.free = Vec::new();
        for (&option, &cost) in self.node.free.iter().zip(&self.reduced_costs) {
            if cost < -gap {
                node.taken.push(option);
            } else if cost <= gap {
                node.free.push(option);
            }
        }
        node
    }
}
