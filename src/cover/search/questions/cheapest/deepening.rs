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
use crate::cover::engine::{POINT, Prices, Setup};
use crate::cover::model::{Id, Item, Matrix, OptionId, Subproblem, reserve};
use crate::cover::search::strategy::{
    BranchOrder, Budget, Context, SolutionList, Strategy, Tree, Turn, Work,
};
use crate::cover::tuning::Tuning;

#[derive(Clone, Debug, Default)]
pub(super) struct Deepening {
    /// The root's bound. This and every other sum here is in fixed point.
    pub base: i128,
    /// The variables, each after what it is charged above that, cheapest first.
    variables: Vec<(i128, OptionId)>,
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
    pub fn new(context: Context, mut prices: Prices) -> Self {
        let Context { lp, root, .. } = context;
        absorb_gains(context, &mut prices);
        let mut reduced = Vec::new();
        let base = lp.bound(&prices, &root.taken, &root.free, &mut reduced);
        let mut variables: Vec<_> = root.taken.iter().map(|&option| (0, option)).collect();
        let charges = reduced.into_iter().map(|cost| cost.max(0));
        variables.extend(charges.zip(root.free.iter().copied()));
        variables.extend(charged_slacks(context, prices));
        variables[root.taken.len()..].sort_unstable();
        // The first round has the variables of a basis, and a few more.
        let dearest = variables
            .get(3 * lp.matrix.items.len() / 2)
            .or(variables.last());
        Self {
            step: dearest.map_or(0, |&(charge, _)| charge),
            base,
            bound: base,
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
                    .filter(|&variable| !context.lp.is_slack(variable))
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
        let charges = affordable.clone().map(|&(charge, _)| charge).collect();
        let entries = affordable.map(|&(_, variable)| context.lp.matrix.option(variable).len());
        reserve(&mut matrix.entries, entries.sum())?;
        for &(charge, variable) in &self.variables {
            let entries = if context.lp.is_slack(variable) {
                // Its item is now covered by the slack if by nothing else.
                let entries = context.lp.matrix.option(variable);
                matrix.items[entries[0].item] = Item::ONCE;
                entries
            } else {
                context.matrix.option(variable)
            };
            if charge <= self.budget {
                matrix.entries.extend(entries);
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
            assumed: OptionId::all(context.root.taken.len()).collect(),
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
fn absorb_gains(Context { lp, root, .. }: Context, prices: &mut Prices) {
    for &option in &root.free {
        let mut entries = lp.matrix.option(option).iter();
        if let cost @ ..0 = lp.reduced_cost(prices, option)
            && let Some(entry) = entries.find(|entry| lp.matrix.items[entry.item].most == 1)
        {
            prices.0[entry.item] += cost;
        }
    }
}

/// The bound counts on covering each optional item whose price is negative. So its slack becomes an
/// option that leaves it uncovered, and is charged the difference. Coloured items are left as they are.
fn charged_slacks(context: Context, Prices(mut prices): Prices) -> Vec<(i128, OptionId)> {
    let Context { matrix, lp, .. } = context;
    for entry in matrix.entries.iter().filter(|entry| entry.colour.is_some()) {
        prices[entry.item] = 0;
    }
    let mut slacks = Vec::new();
    for (id, item) in matrix.items.enumerate() {
        if (item.least, item.most) == (0, 1) && prices[id] < -(1 << POINT) / 16 {
            slacks.push((-prices[id], lp.slack(id)));
        }
    }
    slacks
}
