//! Runs the reductions in turn, and keeps what it takes to undo them.

use alloc::vec::Vec;
use core::iter::repeat;

use super::reducer::Reducer;
use crate::cover::model::{
    Allowance, Footprint, Id, IdSet, IdVec, Item, ItemId, Lists, Matrix, OptionId, Subproblem,
};
use crate::cover::tuning::{Tuning, scaled};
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

impl Purpose<'_> {
    /// The cost of each option of `matrix`. It is empty if the purpose has no costs.
    fn costs(self, matrix: &Matrix) -> IdVec<OptionId, i64> {
        let Self::Cheapest { costs, .. } = self else {
            return IdVec::default();
        };
        let padded = costs.iter().copied().chain(repeat(0));
        padded.take(matrix.option_count()).collect()
    }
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
    originals: Lists<OptionId, OptionId>,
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
        let effort = match purpose {
            Purpose::Cheapest { .. } => tuning.priced_presolve_effort,
            _ => tuning.presolve_effort,
        };
        let allowance = Allowance::new(scaled(effort, matrix.entries.len()), limits);
        let mut reducer = Reducer::new(matrix, purpose.costs(matrix), allowance);
        let outcome = (reducer.assume(subproblem))
            .and_then(|()| reducer.remove_blocked_options())
            .and_then(|()| reducer.remove_needless_items());
        limits.check()?;
        let mut presolved = Self {
            effort: 12 * matrix.entries.len() as u64 + reducer.allowance.spent,
            ..Self::default()
        };
        match outcome {
            Ok(()) => presolved.take_over(reducer, purpose)?,
            // An item without options is the smallest problem that has no solution.
            Err(_) => presolved.matrix.items.push(Item::ONCE),
        }
        Ok(presolved)
    }

    /// Reduces the options as far as `purpose` allows, and becomes the problem that is left.
    fn take_over(&mut self, mut reducer: Reducer, purpose: Purpose) -> Result<(), Stop> {
        let mut originals = singletons(reducer.matrix);
        match purpose {
            Purpose::Solutions => originals = reducer.merge_alike_options()?,
            Purpose::Cheapest { wanted: 1, .. } => _ = reducer.merge_alike_options()?,
            _ => {}
        }
        let slacks = match purpose {
            Purpose::Options => Vec::new(),
            _ => reducer.fold_slack_options(&originals),
        };
        let (matrix, options, places) = reducer.remainder()?;
        self.matrix = matrix;
        (self.slacks).extend(slacks.iter().filter_map(|it| Some((places[it.0]?, it.1))));
        for option in options {
            self.costs.extend(reducer.costs.get(option.index()));
            self.originals.push(originals[option].iter().copied());
        }
        if self.has_alike_options() {
            let classes = self.originals.iter();
            self.matrix.weights = classes.map(|(_, class)| class.len() as u32).collect();
        }
        (self.taken, self.base_cost) = (reducer.taken, reducer.base_cost);
        Ok(())
    }

    /// The map back from `matrix` itself, with nothing removed. It holds no copy of the matrix.
    pub fn unchanged(matrix: &Matrix, purpose: Purpose) -> Self {
        Self {
            costs: purpose.costs(matrix),
            originals: singletons(matrix),
            ..Self::default()
        }
    }

    /// Frees the matrix, unless the map back needs it.
    pub fn drop_matrix(&mut self) {
        if self.slacks.is_empty() {
            self.matrix = Matrix::default();
        }
    }

    pub fn has_alike_options(&self) -> bool {
        self.originals.values.len() > self.originals.len()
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

/// Each option of `matrix` in a class of its own.
fn singletons(matrix: &Matrix) -> Lists<OptionId, OptionId> {
    let count = matrix.option_count();
    Lists::grouped(count, OptionId::all(count).map(|option| (option, option)))
}
