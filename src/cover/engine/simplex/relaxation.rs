//! A problem with fractions of options allowed, and the exact bounds that prices give.

use alloc::vec::Vec;

use super::node::{POINT, Prices, RowId, SolvedNode};
use super::vector::{Lines, transposed};
use crate::cover::model::{Entry, Id, IdSet, IdVec, ItemId, Matrix, OptionId};
use crate::random::Random;

/// No cut has a larger coefficient. Prices are bounded too, so no sum over a matrix overflows.
pub(crate) const LARGEST_COEFFICIENT: i64 = 1 << 6;
/// Costs are raised by a random amount of about this size, so that no two vertices tie.
const PERTURBATION: f64 = 1e-5;

/// Why a row holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowKind {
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
    pub kind: RowKind,
}

/// A row to be added, with its terms.
#[derive(Clone, Debug)]
pub(crate) struct Cut {
    pub row: Row,
    pub terms: Vec<(OptionId, i32)>,
}

impl Cut {
    /// The sum of `terms` is at most `most`.
    pub fn at_most(most: i64, terms: Vec<(OptionId, i32)>, kind: RowKind) -> Self {
        let least: i64 = terms.iter().map(|term| i64::from(term.1.min(0))).sum();
        let least = least.min(most);
        let row = Row { least, most, kind };
        Self { row, terms }
    }
}

/// The linear program: for each row, its *slack* plus its sum is zero.
///
/// A *variable* is an option, or one of the slacks, which are numbered after the options. Each has
/// a lower and an upper bound. It starts with a row for each item, which leaves coloured entries out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Relaxation {
    pub rows: IdVec<RowId, Row>,
    /// The terms of each option.
    pub columns: Lines<OptionId, RowId>,
    pub costs: IdVec<OptionId, i64>,
    /// For each option, the first one that has the same entries and cost. Branch and bound then takes
    /// solutions that differ only in such copies for one. It is empty if they are all wanted.
    pub originals: IdVec<OptionId, OptionId>,
    /// For each option, its cost as the simplex method sees it.
    pub(super) rough_costs: IdVec<OptionId, f64>,
    /// It changes whenever the rows do.
    pub(super) version: u32,
}

impl Relaxation {
    pub fn new(problem: &Matrix, costs: IdVec<OptionId, i64>) -> Self {
        let mut uses: IdVec<ItemId, i64> = IdVec::filled(problem.items.len(), 0);
        let is_plain = |entry: &&Entry| entry.colour.is_none();
        let plain = problem.entries.iter().filter(is_plain);
        plain.for_each(|entry| uses[entry.item] += 1);
        let (mut lp, mut rows) = (Self::default(), IdVec::<ItemId, _>::default());
        for (id, item) in problem.items.enumerate() {
            let least = i64::from(item.least).min(uses[id] + 1);
            let most = i64::from(item.most).min(uses[id]).max(least);
            let (can_bind, kind) = (least > 0 || most < uses[id], RowKind::Item(id));
            rows.push(can_bind.then(|| RowId::new(lp.rows.len())));
            lp.rows
                .extend(can_bind.then_some(Row { least, most, kind }));
        }
        lp.columns.values.reserve_exact(problem.entries.len());
        let mut random = Random::new(0);
        for (option, entries) in problem.options() {
            let (plain, cost) = (entries.iter().filter(is_plain), costs[option] as f64);
            (lp.columns).push(plain.filter_map(|entry| Some((rows[entry.item]?, 1))));
            let noise = (PERTURBATION + 1e-11 * cost.abs()) * f64::from(1.0 + random.fraction());
            lp.rough_costs.push(cost + noise);
        }
        Self { costs, ..lp }
    }

    /// The terms of each row.
    pub fn by_rows(&self) -> Lines<RowId, OptionId> {
        transposed(&self.columns, self.rows.len())
    }

    /// Appends `cuts`, and drops what the `root` has no use for: the terms of the options that it has ruled
    /// out, and, if it `prunes`, the links and cuts whose slacks are in its basis, which is renumbered.
    pub fn revise(&mut self, root: &mut SolvedNode, prunes: bool, cuts: &[Cut]) {
        let mut live: IdSet<_> = root.basis.iter().map(|basic| basic.0).collect();
        live.extend(root.taken.iter().chain(&root.free).copied());
        let (old, mut lines) = (self.by_rows(), Lines::default());
        let added: usize = cuts.iter().map(|cut| cut.terms.len()).sum();
        lines.values.reserve_exact(old.values.len() + added);
        let is_live = |term: &(OptionId, i32)| live.contains(term.0);
        let (mut rows, mut slacks) = (IdVec::default(), IdVec::<RowId, _>::default());
        for (id, &row) in self.rows.enumerate() {
            let may_go = prunes && matches!(row.kind, RowKind::Link | RowKind::Cut);
            let stays = !(may_go && live.contains(self.slack(id)));
            slacks.push(stays.then(|| self.slack(RowId::new(rows.len()))));
            if stays {
                lines.push(old[id].iter().copied().filter(is_live));
                rows.push(row);
            }
        }
        for cut in cuts {
            lines.push(cut.terms.iter().copied().filter(is_live));
            rows.push(cut.row);
        }
        let renumber = |&(old, weight): &(OptionId, f32)| match self.row_of(old) {
            Some(row) => Some((slacks[row]?, weight)),
            None => Some((old, weight)),
        };
        root.basis = root.basis.iter().filter_map(renumber).collect();
        self.columns = transposed(&lines, self.costs.len());
        self.rows = rows;
        self.version += 1;
    }

    pub(super) fn slack(&self, row: RowId) -> OptionId {
        OptionId::new(self.costs.len() + row.index())
    }

    /// The row that `variable` is the slack of, unless it is an option.
    pub(super) fn row_of(&self, variable: OptionId) -> Option<RowId> {
        (variable.index().checked_sub(self.costs.len())).map(RowId::new)
    }

    pub fn reduced_cost(&self, prices: &Prices, option: OptionId) -> i128 {
        let terms = self.columns[option].iter();
        let terms = terms.map(|&(row, coefficient)| prices.0[row] * i128::from(coefficient));
        (i128::from(self.costs[option]) << POINT) - terms.sum::<i128>()
    }

    /// The least that a solution under `node` can cost, in fixed point, and the reduced cost of each
    /// option that is still free there.
    pub fn bound(&self, prices: &Prices, node: &SolvedNode) -> (i128, Vec<i128>) {
        let reduced_cost = |&option: &OptionId| self.reduced_cost(prices, option);
        let reduced = Vec::from_iter(node.free.iter().map(reduced_cost));
        let mut bound: i128 = reduced.iter().map(|&cost| cost.min(0)).sum();
        for (row, &price) in self.rows.iter().zip(prices.0.iter()) {
            bound += price * i128::from(if price > 0 { row.least } else { row.most });
        }
        bound += node.taken.iter().map(reduced_cost).sum::<i128>();
        (bound, reduced)
    }
}
