//! A presolved problem, and what it takes to get back to the original.

use alloc::vec::Vec;
use core::iter::repeat;

use crate::cover::model::{Id, IdSet, IdVec, ItemId, Lists, Matrix, OptionId};

/// The question that is to be asked of the smaller problem, which decides what must be kept.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Purpose<'a> {
    /// To count or list. Alike options become one, whose weight is their number.
    Solutions,
    /// To draw solutions at random, for which each must stand for exactly one.
    Samples,
    /// To say which options are in some solution, for which each must stay an option.
    Options,
    /// To find the `wanted` cheapest solutions. If that is one, only the cheapest of alike options stays.
    Cheapest { costs: &'a [i64], wanted: usize },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Presolved {
    pub matrix: Matrix,
    /// If the purpose has costs: that of each option, and what every solution costs besides.
    pub costs: IdVec<OptionId, i64>,
    pub base_cost: i128,
    /// The original options that are in every solution.
    pub taken: Vec<OptionId>,
    /// For each option, the original ones that it stands for. They are as many as its weight.
    pub(super) originals: Lists<OptionId, OptionId>,
    /// The items whose slack option is implicit, each with that original option.
    pub(super) slacks: Vec<(ItemId, OptionId)>,
    pub effort: u64,
}

impl Presolved {
    /// The map back from `matrix` itself, with nothing removed. It holds no copy of the matrix.
    pub fn unchanged(matrix: &Matrix, purpose: Purpose) -> Self {
        let (mut map, count) = (Self::default(), matrix.option_count());
        map.originals = Lists::grouped(count, OptionId::all(count).map(|option| (option, option)));
        if let Purpose::Cheapest { costs, .. } = purpose {
            map.costs.extend(costs.iter().chain(repeat(&0)).take(count));
        }
        map
    }

    /// Frees the matrix, unless the map back needs it.
    pub fn drop_matrix(&mut self) {
        if self.slacks.is_empty() {
            self.matrix = Matrix::default();
        }
    }

    /// The original options, in no order, of a `solution` of the smaller problem. Each of its options
    /// stands for the original that `choices` numbers in the same place, or else for its first.
    pub fn restore(&self, solution: &[OptionId], choices: &[u32]) -> Vec<OptionId> {
        let (mut options, mut covered) = (self.taken.clone(), IdSet::default());
        for (&option, &nth) in solution.iter().zip(choices.iter().chain(repeat(&0))) {
            options.push(self.originals[option][nth as usize]);
            if !self.slacks.is_empty() {
                covered.extend(self.matrix.option(option).iter().map(|entry| entry.item));
            }
        }
        let unused = self.slacks.iter().filter(|it| !covered.contains(it.0));
        options.extend(unused.map(|&(_, slack)| slack));
        options
    }
}
