//! The cheapest solutions so far, and what they leave to be looked for.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use crate::cover::engine::POINT;
use crate::cover::model::{IdVec, OptionId};
use crate::cover::search::questions::{MOST_WORDS, SOLUTION_WORDS};

#[derive(Clone, Debug)]
pub(super) struct Best {
    /// Each with its cost, and its options ascending. The searches may meet the same one.
    pub solutions: BTreeSet<(i128, Vec<OptionId>)>,
    /// At least 1.
    wanted: usize,
    /// The options in all the solutions.
    options: usize,
    /// No solution that costs more is wanted.
    pub ceiling: i128,
}

impl Best {
    pub fn new(wanted: usize, costs: &[i64]) -> Self {
        Self {
            solutions: BTreeSet::new(),
            wanted,
            options: 0,
            ceiling: costs.iter().map(|&cost| i128::from(cost.max(0))).sum(),
        }
    }

    /// Whether it has many solutions, and they take more memory than an answer may.
    pub fn is_too_large(&self) -> bool {
        self.solutions.len() > 1
            && self.options + SOLUTION_WORDS * self.solutions.len() > MOST_WORDS
    }

    /// Whether it has as many solutions as are wanted.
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

    /// Keeps `solution` if it is among the cheapest.
    pub fn offer(&mut self, mut solution: Vec<OptionId>, costs: &IdVec<OptionId, i64>) {
        let each = solution.iter().map(|&option| i128::from(costs[option]));
        let cost: i128 = each.sum();
        if cost << POINT <= self.cutoff() {
            solution.sort_unstable();
            solution.shrink_to_fit();
            let length = solution.len();
            if self.solutions.insert((cost, solution)) {
                self.options += length;
            }
            if self.solutions.len() > self.wanted
                && let Some((_, dearest)) = self.solutions.pop_last()
            {
                self.options -= dearest.len();
            }
        }
    }
}
