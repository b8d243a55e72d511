//! Depth-first search under the prices of the root, with a budget that grows from round to round.
//!
//! A solution costs at least the root's bound and the reduced costs of its options. So a round that
//! may spend only so much on those needs few of the options, and fewer at each level, and it moves as
//! fast as any other search (Garfinkel and Nemhauser, 1969; Knuth's DLX5). When it ends, every
//! solution up to its budget has been seen. This wins where the relaxation says little about what
//! can be completed, as in a packing, or where few options are left.

use alloc::vec::Vec;

use crate::Stop;
use crate::cover::count::Access;
use crate::cover::engine::{Origin, POINT, Prices, Relaxation, Setup};
use crate::cover::model::{Entry, Id, IdSet, Item, ItemId, Matrix, OptionId, Subproblem, reserve};
use crate::cover::search::strategy::{
    BranchOrder, Budget, Context, PricedNode, SolutionList, Strategy, Tree, Turn, Work,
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
    /// The work of the rounds that are over, and the effort of the last.
    done: Work,
    last_effort: Option<f64>,
}

impl Deepening {
    pub fn new(matrix: &Matrix, lp: &Relaxation, priced: &PricedNode) -> Self {
        let (root, mut prices) = (&priced.node, priced.prices.clone());
        absorb_gains(lp, &root.free, &mut prices);
        let mut reduced = Vec::new();
        let base = lp.bound(&prices, &root.taken, &root.free, &mut reduced);
        // Colours, and what a solution leaves slack in a link or a cut, go uncharged. That only lets
        // more through.
        let is_own = |&(_, option): &(i128, OptionId)| option.index() < matrix.option_count();
        let mut variables: Vec<_> = root
            .taken
            .iter()
            .map(|&option| (0, option))
            .filter(is_own)
            .collect();
        let (taken, charges) = (variables.len(), reduced.into_iter().map(|cost| cost.max(0)));
        variables.extend(charges.zip(root.free.iter().copied()).filter(is_own));
        variables.extend(charged_slacks(matrix, lp, &prices));
        variables[taken..].sort_unstable();
        // The first round has the variables of a basis, and a few more.
        let dearest = variables
            .get(3 * matrix.items.len() / 2)
            .or(variables.last());
        Self {
            step: dearest.map_or(0, |&(charge, _)| charge),
            base,
            bound: base.max(priced.bound),
            taken,
            variables,
            ..Self::default()
        }
    }

    /// Searches for one turn, and adds the solutions that it meets to `found`.
    pub fn advance(
        &mut self,
        context: Context,
        turn: Turn,
        found: &mut Vec<Vec<OptionId>>,
    ) -> Result<(), Stop> {
        let matrix = match self.matrix.take() {
            Some(matrix) => matrix,
            None => self.start_round(context)?,
        };
        self.budget = self.budget.min(context.cutoff - self.base);
        for worker in &mut self.tree.workers {
            let budgets = worker.budget.iter_mut();
            budgets.for_each(|budget| budget.most = self.budget);
        }
        let (mut list, mut solution) = (SolutionList::default(), Vec::new());
        let turn = Turn {
            matrix: &matrix,
            ..turn
        };
        self.tree.advance(turn, Access::none(), &mut list);
        while list.pop(&mut solution) {
            let variables = solution.iter().map(|nth| self.variables[nth.index()].1);
            found.push(
                variables
                    .filter(|&variable| variable.index() < context.matrix.option_count())
                    .collect(),
            );
        }
        match self.tree.report().exhausted {
            true => self.end_round(matrix.entries.len(), context.resources.tuning),
            false => self.matrix = Some(matrix),
        }
        Ok(())
    }

    /// Raises the budget, and starts the tree on the variables that it can pay for.
    fn start_round(&mut self, context: Context) -> Result<Matrix, Stop> {
        // Only whole costs matter.
        let reach = (self.base + self.budget + self.step).max(self.bound + (1 << POINT) - 1);
        self.budget = (reach >> POINT << POINT).min(context.cutoff) - self.base;
        let mut matrix = Matrix::default();
        matrix.items.clone_from(&context.matrix.items);
        let end = self
            .variables
            .partition_point(|&(charge, _)| charge <= self.budget);
        let affordable = self.variables[..end].iter();
        let charges = affordable.map(|&(charge, _)| charge).collect();
        reserve(
            &mut matrix.entries,
            context.matrix.entries.len() + matrix.items.len(),
        )?;
        for &(charge, variable) in &self.variables {
            let slack = variable
                .index()
                .checked_sub(context.matrix.option_count())
                .map(ItemId::new);
            if let Some(item) = slack {
                // It is now covered by the slack if by nothing else.
                matrix.items[item] = Item::ONCE;
            }
            if charge <= self.budget {
                match slack {
                    Some(item) => matrix.entries.push(Entry::plain(item)),
                    None => matrix.entries.extend(context.matrix.option(variable)),
                }
                matrix.end_option();
            }
        }
        let setup = Setup {
            ordered: true,
            weighted: true,
            ..Setup::guess(&matrix, context.resources.engine, context.resources.tuning)
        };
        self.tree.load(&matrix, setup, None)?;
        let root = Subproblem {
            assumed: OptionId::all(self.taken).collect(),
            ..Subproblem::whole()
        };
        self.tree.start(&[root], BranchOrder::Given);
        self.tree.workers[0].budget = Some(Budget {
            charges,
            most: self.budget,
        });
        Ok(matrix)
    }

    /// Raises the bound past the budget, and chooses the next step.
    fn end_round(&mut self, entries: usize, tuning: &Tuning) {
        let mut work = Work::from(self.tree.report());
        work.effort += (100 + 8 * entries + self.variables.len()) as u64;
        self.done = self.done + work;
        self.bound = self.bound.max(self.base + self.budget + 1);
        // The effort grows about exponentially with the budget.
        let last_effort = self.last_effort.replace(work.effort as f64);
        let growth = last_effort.map_or(tuning.deepening_growth, |last| work.effort as f64 / last);
        let [least, most] = tuning.deepening_stretch;
        let stretch =
            (libm::log(tuning.deepening_growth) / libm::log(growth.max(1.01))).clamp(least, most);
        self.step = ((self.step.max(1 << POINT) as f64 * stretch) as i128).min(1 << 120);
    }

    pub fn work(&self) -> Work {
        let round = self.matrix.as_ref().map(|_| self.tree.report());
        self.done + round.unwrap_or_default().into()
    }
}

/// A negative reduced cost cannot be charged. But it can come off the price of an item that takes one
/// option, which leaves the bound as it is.
fn absorb_gains(lp: &Relaxation, free: &[OptionId], prices: &mut Prices) {
    for &option in free {
        let mut rows = lp.columns.line(option).iter().map(|term| term.0);
        if let cost @ ..0 = lp.reduced_cost(prices, option)
            && let Some(row) = rows.find(|&row| {
                lp.rows[row].most == 1 && matches!(lp.rows[row].origin, Origin::Item(_))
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
        if let Origin::Item(id) = row.origin
            && (matrix.items[id].least, matrix.items[id].most) == (0, 1)
            && price < -(1 << POINT) / 16
            && !coloured.contains(id)
        {
            slacks.push((-price, OptionId::new(matrix.option_count() + id.index())));
        }
    }
    slacks
}
