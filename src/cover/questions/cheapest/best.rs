//! The cheapest solutions of one part so far, and what they leave to be looked for.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use crate::Stop;
use crate::cover::model::{IdVec, OptionId};
use crate::cover::questions::{MOST_WORDS, SOLUTION_WORDS};

#[derive(Clone, Debug)]
pub(super) struct Best {
    /// The greatest common divisor of the costs. Every field below counts in this unit, so that bounds
    /// round up further.
    pub unit: i128,
    pub costs: IdVec<OptionId, i64>,
    /// Each with its cost, and its options ascending. The searches may meet the same one.
    pub solutions: BTreeSet<(i128, Vec<OptionId>)>,
    /// How many are wanted, which is at least 1.
    pub wanted: usize,
    /// The memory that the solutions take, in words.
    words: usize,
    /// No solution that costs more is wanted.
    pub ceiling: i128,
    /// The least that a solution can cost if it is wanted and has not been seen.
    pub unseen: i128,
}

impl Best {
    pub fn new(mut costs: IdVec<OptionId, i64>, wanted: usize) -> Self {
        let unit = costs.iter().map(|cost| cost.unsigned_abs()).fold(0, gcd);
        let (unit, mut gains, mut ceiling) = (i128::from(unit.max(1)), 0, 0);
        for cost in costs.iter_mut() {
            let units = i128::from(*cost) / unit;
            *cost = units as i64;
            gains += units.min(0);
            ceiling += units.max(0);
        }
        Self {
            unit,
            costs,
            solutions: BTreeSet::new(),
            wanted,
            words: 0,
            ceiling,
            unseen: gains,
        }
    }

    /// An error if it has many solutions, and they take more memory than an answer may.
    pub fn check_size(&self) -> Result<(), Stop> {
        let fits = self.solutions.len() <= 1 || self.words <= MOST_WORDS;
        fits.then_some(()).ok_or(Stop::Memory)
    }

    /// Whether it has as many solutions as are wanted.
    pub fn is_full(&self) -> bool {
        self.solutions.len() == self.wanted
    }

    /// The most that a solution may cost and still be wanted, in units.
    pub fn cutoff(&self) -> i128 {
        let dearest = self.solutions.last().filter(|_| self.is_full());
        dearest.map_or(self.ceiling, |dearest| dearest.0 - 1)
    }

    /// Whether no solution that is wanted is left to be seen.
    pub fn is_proved(&self) -> bool {
        self.unseen > self.cutoff()
    }

    /// The true cost of the cheapest solution so far.
    pub fn least(&self) -> Option<i128> {
        Some(self.solutions.first()?.0 * self.unit)
    }

    /// A true cost that no solution is below, or `None` if there is no solution.
    pub fn lower_bound(&self) -> Option<i128> {
        let unseen = (!self.is_proved()).then(|| self.unseen * self.unit);
        unseen.into_iter().chain(self.least()).min()
    }

    /// Keeps `solution` if it is among the cheapest.
    pub fn offer(&mut self, mut solution: Vec<OptionId>) {
        let cost = solution.iter().map(|&it| i128::from(self.costs[it])).sum();
        if cost <= self.cutoff() {
            solution.sort_unstable();
            solution.shrink_to_fit();
            let words = SOLUTION_WORDS + solution.len();
            self.words += words * usize::from(self.solutions.insert((cost, solution)));
            if self.solutions.len() > self.wanted
                && let Some((_, dearest)) = self.solutions.pop_last()
            {
                self.words -= SOLUTION_WORDS + dearest.len();
            }
        }
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if a == 0 { b } else { gcd(b % a, a) }
}
