//! A problem with fractions of options allowed, and the exact bounds that prices give.

use alloc::vec::Vec;

use crate::Stop;
use crate::cover::model::{Entry, Id, IdVec, ItemId, Matrix, OptionId, reserve};
use crate::random::Random;

/// An exact price has this many bits after the point.
pub(crate) const POINT: u32 = 24;
/// No price is further from zero, so no sum over the entries of a matrix overflows.
const DEAREST: i128 = 1 << 96;
/// Costs are raised by a random amount of about this size, so that no two vertices tie.
const PERTURBATION: f64 = 1e-5;

/// The linear program: for each item, its *slack* plus the fractions of its options is zero.
///
/// A *variable* is an option, or one of the slacks, which are numbered after the options. Each has
/// a lower and an upper bound. Coloured entries are left out, which only lets more through.
#[derive(Clone, Debug)]
pub(crate) struct Relaxation {
    /// An option for each variable. The items have the ranges that their options can reach.
    pub matrix: Matrix,
    pub costs: IdVec<OptionId, i64>,
    /// For each variable, its cost as the simplex method sees it.
    pub(super) rough_costs: IdVec<OptionId, f64>,
}

/// A price for each item, in fixed point.
///
/// The *reduced cost* of an option is its cost less the prices of its items. A solution costs the
/// reduced costs of its options, and each price as often as it covers the item. That holds for any
/// prices at all, so errors in finding them can weaken a bound, but never make it wrong.
#[derive(Clone, Debug)]
pub(crate) struct Prices(pub IdVec<ItemId, i128>);

impl Relaxation {
    pub fn new(problem: &Matrix, costs: IdVec<OptionId, i64>) -> Result<Self, Stop> {
        let mut uses: IdVec<ItemId, u32> = problem.items.iter().map(|_| 0).collect();
        let plain = problem
            .entries
            .iter()
            .filter(|entry| entry.colour.is_none());
        plain.for_each(|entry| uses[entry.item] += 1);
        let mut matrix = Matrix::default();
        reserve(&mut matrix.entries, problem.entries.len() + uses.len())?;
        matrix.items.clone_from(&problem.items);
        for (item, &uses) in matrix.items.iter_mut().zip(uses.iter()) {
            item.least = item.least.min(uses + 1);
            item.most = item.most.min(uses).max(item.least);
        }
        let can_bind = |entry: &&Entry| {
            let item = problem.items[entry.item];
            entry.colour.is_none() && (item.least > 0 || item.most < uses[entry.item])
        };
        for (_, entries) in problem.options() {
            matrix.entries.extend(entries.iter().filter(can_bind));
            matrix.end_option();
        }
        for item in ItemId::all(problem.items.len()) {
            matrix.entries.push(Entry::plain(item));
            matrix.end_option();
        }
        let mut random = Random::new(0);
        let mut perturb = |cost: f64| {
            cost + (PERTURBATION + 1e-11 * cost.abs()) * f64::from(1.0 + random.fraction())
        };
        let rough_costs = costs.iter().map(|&cost| perturb(cost as f64));
        Ok(Self {
            rough_costs: rough_costs.chain(uses.iter().map(|_| 0.0)).collect(),
            matrix,
            costs,
        })
    }

    pub fn slack(&self, item: ItemId) -> OptionId {
        OptionId::new(self.costs.len() + item.index())
    }

    pub fn is_slack(&self, variable: OptionId) -> bool {
        variable.index() >= self.costs.len()
    }

    pub fn prices(&self, rough: &[f64]) -> Prices {
        let exact = |&price: &f64| (price * f64::from(1 << POINT)) as i128;
        let prices = rough.iter().map(exact);
        Prices(prices.map(|price| price.clamp(-DEAREST, DEAREST)).collect())
    }

    pub fn reduced_cost(&self, prices: &Prices, variable: OptionId) -> i128 {
        let cost = self.costs.get(variable.index()).copied().unwrap_or(0);
        let entries = self.matrix.option(variable).iter();
        (i128::from(cost) << POINT) - entries.map(|entry| prices.0[entry.item]).sum::<i128>()
    }

    /// The least that a solution can cost, in fixed point, if it has the options `taken` and some of
    /// those that are `free`. Their reduced costs are put in `reduced`.
    pub fn bound(
        &self,
        prices: &Prices,
        taken: &[OptionId],
        free: &[OptionId],
        reduced: &mut Vec<i128>,
    ) -> i128 {
        let reduced_cost = |&option: &OptionId| self.reduced_cost(prices, option);
        reduced.clear();
        reduced.extend(free.iter().map(reduced_cost));
        let items = self.matrix.items.iter().zip(prices.0.iter());
        let items = items.map(|(item, &price)| {
            price * i128::from(if price > 0 { item.least } else { item.most })
        });
        let gains = reduced.iter().map(|&cost| cost.min(0));
        items
            .chain(gains)
            .chain(taken.iter().map(reduced_cost))
            .sum()
    }
}
