//! The cheapest solutions so far, and what they leave to be looked for.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use crate::cover::engine::POINT;
use crate::cover::model::{IdVec, OptionId};

#[derive(Clone, Debug)]
pub(super) struct Best {
    /// Each with its cost, and its options ascending. The searches may meet the same one.
    pub solutions: BTreeSet<(i128, Vec<OptionId>)>,
    wanted: usize,
    /// The most that any solution can cost.
    ceiling: i128,
}

impl Best {
    pub fn new(wanted: usize, costs: &[i64]) -> Self {
        Self {
            solutions: BTreeSet::new(),
            wanted: wanted.max(1),
            ceiling: costs.iter().map(|&cost| i128::from(cost.max(0))).sum(),
        }
    }

    pub fn is_full(&self) -> bool {
        self.solutions.len() == self.wanted
    }

    pub fn least(&self) -> Option<i128> {
        self.solutions.first().map(|cheapest| cheapest.0)
    }

    /// The most that a solution may cost and still be wanted, in fixed point.
    pub fn cutoff(&self) -> i128 {
        let dearest = self.solutions.last().filter(|_| self.is_full());
        dearest.map_or(self.ceiling, |dearest| dearest.0 - 1) << POINT
    }

    pub fn offer(&mut self, mut solution: Vec<OptionId>, costs: &IdVec<OptionId, i64>) {
        let cost: i128 = solution.iter().map(|&at| i128::from(costs[at])).sum();
        if cost << POINT <= self.cutoff() {
            solution.sort_unstable();
            self.solutions.insert((cost, solution));
            if self.solutions.len() > self.wanted {
                self.solutions.pop_last();
            }
        }
    }
}
