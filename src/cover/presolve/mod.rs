//! Makes a smaller problem with the same solutions, and the map that takes them back.
//!
//! | reduction | example | in |
//! |---|---|---|
//! | a *forced* option is taken | the only option of an item | [`reducer`] |
//! | a *blocked* option is removed | one that clashes with every option of some item | [`blocked`] |
//! | an item that adds nothing is removed | one that has the same options as another | [`items`] |
//! | *alike* options become one, with a weight | a square tile in each of its four rotations | [`options`] |
//! | a *slack* option is left implicit | one that covers a single item, to say that it stays empty | [`options`] |
//!
//! The first two are those of Knuth's DLX-PRE. Assumptions are used up on the way, so the result is a
//! whole problem, with nothing assumed or forbidden.

mod blocked;
mod items;
mod options;
mod reducer;

use alloc::vec::Vec;

use self::reducer::Reducer;
use super::model::{
    Allowance, Footprint, Id, IdSet, IdVec, Item, ItemId, Matrix, OptionId, Subproblem,
};
use super::tuning::{Tuning, scaled};
use crate::{Limits, Stop};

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
    /// For each option, the first original one that it stands for.
    originals: IdVec<OptionId, OptionId>,
    /// The further ones, each after the option that stands for it, ascending.
    alike: Vec<(OptionId, OptionId)>,
    /// The items whose slack option is implicit, each with that original option.
    slacks: Vec<(ItemId, OptionId)>,
    pub effort: u64,
}

impl Presolved {
    /// Presolves what `subproblem` leaves of `matrix`.
    pub fn new(
        matrix: &Matrix,
        subproblem: &Subproblem,
        purpose: Purpose,
        tuning: &Tuning,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        Footprint::PRESOLVE.check(matrix)?;
        let size = matrix.entries.len() as u64;
        let effort = match purpose {
            Purpose::Cheapest { .. } => tuning.priced_presolve_effort,
            _ => tuning.presolve_effort,
        };
        let allowance = Allowance::new(scaled(effort, matrix.entries.len()), limits);
        let mut reducer = Reducer::new(matrix, allowance)?;
        let is_possible = reducer
            .assume(subproblem)
            .and_then(|()| reducer.remove_blocked_options(tuning));
        // The items get some effort even if the options have used it all.
        reducer.allowance.most += reducer.allowance.most / 4;
        let is_possible = is_possible.and_then(|()| reducer.remove_needless_items());
        limits.check()?;
        let effort = 12 * size + reducer.allowance.spent;
        let mut presolved = Self::default();
        match is_possible {
            Ok(()) => presolved = reducer.into_remainder()?,
            // An item without options is the smallest problem that has no solution.
            Err(_) => presolved.matrix.items.push(Item::ONCE),
        }
        presolved.effort = effort;
        presolved.take_costs(purpose);
        presolved.merge_alike_options(purpose)?;
        presolved.fold_slack_options(purpose)?;
        Ok(presolved)
    }

    /// The map back from `matrix` itself, with nothing removed. It holds no copy of the matrix.
    pub fn unchanged(matrix: &Matrix, purpose: Purpose) -> Self {
        let mut presolved = Self {
            originals: OptionId::all(matrix.option_count()).collect(),
            ..Self::default()
        };
        presolved.take_costs(purpose);
        presolved
    }

    /// Frees the matrix, unless the map back needs it.
    pub fn drop_matrix(&mut self) {
        if self.slacks.is_empty() {
            self.matrix = Matrix::default();
        }
    }

    pub fn has_alike_options(&self) -> bool {
        !self.alike.is_empty()
    }

    fn take_costs(&mut self, purpose: Purpose) {
        if let Purpose::Cheapest { costs, .. } = purpose {
            let cost = |option: &OptionId| costs.get(option.index()).copied().unwrap_or(0);
            self.costs = self.originals.iter().map(cost).collect();
            self.base_cost = self
                .taken
                .iter()
                .map(|option| i128::from(cost(option)))
                .sum();
        }
    }

    /// The `nth` of the original options that `option` stands for. It has as many as its weight.
    pub fn original(&self, option: OptionId, nth: u32) -> OptionId {
        match nth.checked_sub(1) {
            None => self.originals[option],
            Some(nth) => {
                self.alike[self.alike.partition_point(|alike| alike.0 < option) + nth as usize].1
            }
        }
    }

    /// The original options, in no order, of a `solution` of the smaller problem. Each of its options
    /// stands for the original that `choices` numbers in the same place, or else for its first.
    pub fn restore(&self, solution: &[OptionId], choices: &[u32]) -> Vec<OptionId> {
        let choices = choices.iter().copied().chain(core::iter::repeat(0));
        let mut options = self.taken.clone();
        options.extend(
            solution
                .iter()
                .zip(choices)
                .map(|(&option, nth)| self.original(option, nth)),
        );
        if !self.slacks.is_empty() {
            let entries = solution
                .iter()
                .flat_map(|&option| self.matrix.option(option));
            let covered: IdSet<_> = entries.map(|entry| entry.item).collect();
            let unused = self
                .slacks
                .iter()
                .filter(|&&(item, _)| !covered.contains(item));
            options.extend(unused.map(|&(_, slack)| slack));
        }
        options
    }
}
