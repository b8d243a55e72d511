//! Depth-first search under the prices of the root, with a budget that grows from round to round.
//!
//! A solution costs at least the root's bound and the reduced costs of its options. So a round that
//! may spend only so much on those needs few of the options, and fewer at each level, and it moves as
//! fast as any other search (Garfinkel and Nemhauser, 1969; Knuth's DLX5). When it ends, every
//! solution up to its budget has been seen. This wins where the relaxation says little about what
//! can be completed, as in a packing, or where few options are left.

use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::Stop;
use crate::cover::count::Access;
use crate::cover::engine::{POINT, PricedNode, Prices, Relaxation, RowKind, Setup};
use crate::cover::model::{Entry, Id, IdSet, Item, ItemId, Matrix, OptionId, Subproblem, reserve};
use crate::cover::search::strategy::{
    BranchOrder, Budget, Context, SolutionList, Tree, Turn, Work,
};
use crate::cover::tuning::Tuning;

#[derive(Clone, Debug, Default)]
pub(super) struct Deepening {
    /// The root's bound. This and every other sum here is in fixed point.
    pub base: i128,
    /// The variables, each after what it is charged above that, cheapest first. They are options, and
    /// after those a slack for each item. The first few are `taken` by every solution.
    variables: Vec<(i128, OptionId)>,
    taken: usize,
    /// The least that a solution can cost if it has not been seen.
    pub bound: i128,
    /// The budget of this round, and by how much it exceeds the last.
    budget: i128,
    step: i128,
    /// The problem of this round, if it is under way: the first so many variables.
    matrix: Option<Matrix>,
    tree: Tree,
    /// What each variable of this round is charged.
    charges: Arc<[i128]>,
    /// The effort of the last round.
    last_effort: Option<f64>,
}

impl Deepening {
    pub fn new(matrix: &Matrix, lp: &Relaxation, priced: &PricedNode) -> Self {
        let (root, mut prices) = (&priced.node, priced.prices.clone());
        absorb_gains(lp, &root.free, &mut prices);
        let (base, reduced) = lp.bound(&prices, root);
        // Colours, and what a solution leaves slack in a link or a cut, go uncharged. That only lets
        // more through.
        let is_own = |&(_, option): &(i128, OptionId)| option.index() < matrix.option_count();
        let mut variables = Vec::from_iter(root.taken.iter().map(|&it| (0, it)).filter(is_own));
        let (taken, charges) = (variables.len(), reduced.into_iter().map(|cost| cost.max(0)));
        variables.extend(charges.zip(root.free.iter().copied()).filter(is_own));
        variables.extend(charged_slacks(matrix, lp, &prices));
        variables[taken..].sort_by_cached_key(|&(charge, _)| charge);
        // The first round has the variables of a basis, and a few more.
        let first_round = &variables[..variables.len().min(3 * matrix.items.len() / 2 + 1)];
        Self {
            step: first_round.last().map_or(0, |&(charge, _)| charge),
            base,
            bound: base.max(priced.bound),
            taken,
            variables,
            ..Self::default()
        }
    }

    /// Searches for one turn, adds the solutions that it meets to `found`, and gives its work.
    pub fn advance(
        &mut self,
        context: Context,
        turn: Turn,
        found: &mut Vec<Vec<OptionId>>,
    ) -> Result<Work, Stop> {
        let round = self.matrix.take();
        let matrix = round.map_or_else(|| self.start_round(context), Ok)?;
        self.budget = self.budget.min(context.cutoff - self.base);
        for worker in &mut self.tree.workers {
            let (charges, most) = (Arc::clone(&self.charges), self.budget);
            worker.dfs.budget = Some(Budget { charges, most });
        }
        let (before, mut list, mut turn) = (self.tree.report().work, SolutionList::default(), turn);
        turn.matrix = &matrix;
        let mut report = self.tree.advance(turn, Access::none(), &mut list);
        while let Some(solution) = list.pop() {
            let variables = solution.iter().map(|nth| self.variables[nth.index()].1);
            let options = variables.filter(|it| it.index() < context.matrix.option_count());
            found.push(options.collect());
        }
        if report.exhausted {
            report.work.effort += (100 + 8 * matrix.entries.len() + self.variables.len()) as u64;
            self.end_round(report.work.effort as f64, context.resources.tuning);
        } else {
            self.matrix = Some(matrix);
        }
        Ok(report.work - before)
    }

    /// Raises the budget, and starts the tree on the variables that it can pay for.
    fn start_round(&mut self, context: Context) -> Result<Matrix, Stop> {
        // Only whole costs matter.
        let reach = (self.base + self.budget + self.step).max(self.bound + (1 << POINT) - 1);
        self.budget = (reach >> POINT << POINT).min(context.cutoff) - self.base;
        let charges = self.variables.iter().map(|&(charge, _)| charge);
        self.charges = charges.take_while(|&own| own <= self.budget).collect();
        let (whole, mut matrix) = (context.matrix, Matrix::default());
        matrix.items.clone_from(&whole.items);
        reserve(&mut matrix.entries, whole.entries.len() + whole.items.len())?;
        for &(charge, variable) in &self.variables {
            let slack = variable.index().checked_sub(whole.option_count());
            if let Some(item) = slack.map(ItemId::new) {
                // It is now covered by the slack if by nothing else.
                matrix.items[item] = Item::ONCE;
            }
            if charge <= self.budget {
                match slack {
                    Some(item) => matrix.entries.push(Entry::plain(ItemId::new(item))),
                    None => matrix.entries.extend(whole.option(variable)),
                }
                matrix.end_option();
            }
        }
        let mut setup = Setup::guess(&matrix, context.resources.engine, context.resources.tuning);
        (setup.ordered, setup.weighted) = (true, true);
        self.tree.load(&matrix, setup, None)?;
        let mut root = Subproblem::whole();
        root.assumed.extend(OptionId::all(self.taken));
        self.tree.start(&[root], BranchOrder::Given);
        Ok(matrix)
    }

    /// Raises the bound past the budget of a round that took this `effort`, and chooses the next step.
    fn end_round(&mut self, effort: f64, tuning: &Tuning) {
        self.bound = self.bound.max(self.base + self.budget + 1);
        // The effort grows about exponentially with the budget.
        let ([least, most], aim) = (tuning.deepening_stretch, tuning.deepening_growth);
        let growth = self.last_effort.map_or(aim, |last| effort / last);
        self.last_effort = Some(effort);
        let stretch = (libm::log(aim) / libm::log(growth.max(1.01))).clamp(least, most);
        self.step = ((self.step.max(1 << POINT) as f64 * stretch) as i128).min(1 << 120);
    }
}

/// A negative reduced cost cannot be charged. But it can come off the price of an item that takes one
/// option, which leaves the bound as it is.
fn absorb_gains(lp: &Relaxation, free: &[OptionId], prices: &mut Prices) {
    for &option in free {
        let mut rows = lp.columns[option].iter().map(|term| term.0);
        if let cost @ ..0 = lp.reduced_cost(prices, option)
            && let Some(row) = rows.find(|&row| {
                lp.rows[row].most == 1 && matches!(lp.rows[row].kind, RowKind::Item(_))
            })
        {
            prices.0[row] += cost;
        }
    }
}

/// The bound counts on covering each optional item whose price is negative. So its slack becomes an
/// option that leaves it uncovered, and is charged the difference. Coloured items are left as they are.
fn charged_slacks(matrix: &Matrix, lp: &Relaxation, prices: &Prices) -> Vec<(i128, OptionId)> {
    let coloured = matrix.entries.iter().filter(|entry| entry.colour.is_some());
    let coloured: IdSet<_> = coloured.map(|entry| entry.item).collect();
    let mut slacks = Vec::new();
    for (row, &price) in lp.rows.iter().zip(prices.0.iter()) {
        if let RowKind::Item(id) = row.kind
            && (matrix.items[id].least, matrix.items[id].most) == (0, 1)
            && price < -(1 << POINT) / 16
            && !coloured.contains(id)
        {
            slacks.push((-price, OptionId::new(matrix.option_count() + id.index())));
        }
    }
    slacks
}
