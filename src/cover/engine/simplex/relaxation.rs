//! A problem with fractions of options allowed, and the exact bounds that prices give.

use alloc::vec::Vec;

use super::Lines;
use crate::Stop;
use crate::cover::model::{Entry, Id, IdSet, IdVec, ItemId, Matrix, OptionId, id_type, reserve};
use crate::random::Random;

/// An exact price has this many bits after the point.
pub(crate) const POINT: u32 = 24;
/// No price is further from zero, and no coefficient, so no sum over a matrix overflows.
const DEAREST: i128 = 1 << 89;
pub(crate) const LARGEST_COEFFICIENT: i64 = 1 << 6;
/// Costs are raised by a random amount of about this size, so that no two vertices tie.
const PERTURBATION: f64 = 1e-5;

/// A row of a [`Relaxation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RowId(u32);
id_type!(RowId);

/// Why a row holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// It counts the options that cover the item with no colour.
    Item(ItemId),
    /// It is a rule about colours that always stays.
    Colour,
    /// It is a link between options and their colour, which stays while it binds.
    Link,
    /// It is a cutting plane, which also stays only while it binds.
    Cut,
}

/// The range of a sum of options, each times its coefficient.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub least: i64,
    pub most: i64,
    pub origin: Origin,
    /// The rounds of cuts in which it has not bound.
    pub age: u32,
}

/// A row to be added: the sum of its terms is at most `most`, or exactly that.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cut {
    pub terms: Vec<(OptionId, i32)>,
    pub most: i64,
    pub is_equation: bool,
    pub origin: Origin,
}

/// The linear program: for each row, its *slack* plus its sum is zero.
///
/// A *variable* is an option, or one of the slacks, which are numbered after the options. Each has
/// a lower and an upper bound. It starts with a row for each item, which leaves coloured entries out.
#[derive(Clone, Debug)]
pub(crate) struct Relaxation {
    pub rows: IdVec<RowId, Row>,
    /// The terms of each option.
    pub columns: Lines<RowId>,
    pub costs: IdVec<OptionId, i64>,
    /// For each option, the first one that has the same entries and cost. Branch and bound then takes
    /// solutions that differ only in such copies for one. It is empty if they are all wanted.
    pub originals: IdVec<OptionId, OptionId>,
    /// For each option, its cost as the simplex method sees it.
    pub(super) rough_costs: IdVec<OptionId, f64>,
    /// It changes whenever the rows do.
    pub(super) version: u32,
}

impl Cut {
    pub fn at_most(most: i64, terms: Vec<(OptionId, i32)>, origin: Origin) -> Self {
        Self {
            terms,
            most,
            is_equation: false,
            origin,
        }
    }
}

/// A price for each row, in fixed point.
///
/// The *reduced cost* of an option is its cost less the prices of its terms. A solution costs the
/// reduced costs of its options, and each price times the sum of its row. That holds for any
/// prices at all, so errors in finding them can weaken a bound, but never make it wrong.
#[derive(Clone, Debug)]
pub(crate) struct Prices(pub IdVec<RowId, i128>);

impl Relaxation {
    pub fn new(problem: &Matrix, costs: IdVec<OptionId, i64>) -> Result<Self, Stop> {
        let mut uses: IdVec<ItemId, u32> = problem.items.iter().map(|_| 0).collect();
        let is_plain = |entry: &&Entry| entry.colour.is_none();
        let plain = problem.entries.iter().filter(is_plain);
        plain.for_each(|entry| uses[entry.item] += 1);
        let mut lp = Self {
            rows: IdVec::default(),
            columns: Lines::default(),
            costs: IdVec::default(),
            originals: IdVec::default(),
            rough_costs: IdVec::default(),
            version: 1,
        };
        let mut rows = IdVec::<ItemId, _>::default();
        for (id, item) in problem.items.enumerate() {
            let can_bind = item.least > 0 || item.most < uses[id];
            rows.push(can_bind.then(|| RowId::new(lp.rows.len())));
            let least = item.least.min(uses[id] + 1);
            lp.rows.extend(can_bind.then(|| Row {
                least: least.into(),
                most: item.most.min(uses[id]).max(least).into(),
                origin: Origin::Item(id),
                age: 0,
            }));
        }
        reserve(&mut lp.columns.terms, problem.entries.len())?;
        let mut random = Random::new(0);
        for (option, entries) in problem.options() {
            let plain = entries.iter().filter(is_plain);
            lp.columns
                .push(plain.filter_map(|entry| Some((rows[entry.item]?, 1))));
            let cost = costs[option] as f64;
            let noise = (PERTURBATION + 1e-11 * cost.abs()) * f64::from(1.0 + random.fraction());
            lp.rough_costs.push(cost + noise);
        }
        Ok(Self { costs, ..lp })
    }

    /// The terms of each row.
    pub fn by_rows(&self) -> Result<Lines<OptionId>, Stop> {
        let mut lines = Lines::default();
        reserve(&mut lines.terms, self.columns.terms.len())?;
        lines.transpose(&self.columns, self.rows.len());
        Ok(lines)
    }

    /// Keeps the rows that `keep` accepts and the terms of the `live` options, and appends `cuts`.
    /// Gives the new number of each row. After an error nothing has changed.
    pub fn revise(
        &mut self,
        live: &IdSet<OptionId>,
        keep: &dyn Fn(RowId) -> bool,
        cuts: &[Cut],
    ) -> Result<IdVec<RowId, Option<RowId>>, Stop> {
        let (old, mut lines) = (self.by_rows()?, Lines::default());
        let added: usize = cuts.iter().map(|cut| cut.terms.len()).sum();
        reserve(&mut lines.terms, old.terms.len() + added)?;
        let is_live = |term: &(OptionId, i32)| live.contains(term.0);
        let (mut rows, mut renumbered) = (IdVec::default(), IdVec::default());
        for (id, &row) in self.rows.enumerate() {
            renumbered.push(keep(id).then(|| RowId::new(rows.len())));
            if keep(id) {
                lines.push(old.line(id).iter().copied().filter(is_live));
                rows.push(row);
            }
        }
        for cut in cuts {
            lines.push(cut.terms.iter().copied().filter(is_live));
            let least: i64 = cut.terms.iter().map(|term| i64::from(term.1.min(0))).sum();
            let most = cut.most.max(least - 1);
            rows.push(Row {
                least: if cut.is_equation {
                    most
                } else {
                    least.min(most)
                },
                most,
                origin: cut.origin,
                age: 0,
            });
        }
        reserve(&mut self.columns.terms, lines.terms.len())?;
        self.columns.transpose(&lines, self.costs.len());
        (self.rows, self.version) = (rows, self.version + 1);
        Ok(renumbered)
    }

    pub fn slack(&self, row: RowId) -> OptionId {
        OptionId::new(self.costs.len() + row.index())
    }

    /// The row that `variable` is the slack of, unless it is an option.
    pub fn row_of(&self, variable: OptionId) -> Option<RowId> {
        (variable.index().checked_sub(self.costs.len())).map(RowId::new)
    }

    /// The `rough` prices in fixed point. Rows that have been appended since get none.
    pub fn prices(&self, rough: &[f64]) -> Prices {
        let exact = |row| (rough.get(row).unwrap_or(&0.0) * f64::from(1 << POINT)) as i128;
        let prices = (0..self.rows.len()).map(exact);
        Prices(prices.map(|price| price.clamp(-DEAREST, DEAREST)).collect())
    }

    pub fn reduced_cost(&self, prices: &Prices, option: OptionId) -> i128 {
        let terms = self.columns.line(option).iter();
        let terms = terms.map(|&(row, coefficient)| prices.0[row] * i128::from(coefficient));
        (i128::from(self.costs[option]) << POINT) - terms.sum::<i128>()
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
        let rows = self.rows.iter().zip(prices.0.iter());
        let rows = rows
            .map(|(row, &price)| price * i128::from(if price > 0 { row.least } else { row.most }));
        let gains = reduced.iter().map(|&cost| cost.min(0));
        rows.chain(gains)
            .chain(taken.iter().map(reduced_cost))
            .sum()
    }
}
