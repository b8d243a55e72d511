//! Depth-first search under the prices of the root, with a budget that grows from round to round.
//!
//! A solution costs at least the root's bound and the reduced costs of its options. So a round that
//! may spend only so much on those needs few of the options, and fewer at each level, and it moves as
//! fast as any other search (Garfinkel and Nemhauser, 1969; Knuth's DLX5). When it ends, every
//! solution up to its budget has been seen. This wins where the relaxation says little about what
//! can be completed, as in a packing, or where few options are left.

use alloc::vec::Vec;

use crate::Stop;
use crate::cover::count::Store;
use crate::cover::engine::{POINT, Prices, Setup};
use crate::cover::model::{Id, Item, Matrix, OptionId, Subproblem, reserve};
use crate::cover::search::strategy::{
    BranchOrder, Budget, Context, SolutionList, Strategy, Tree, Turn, Work,
};

/// Each round should take about this many times the effort of the one before.
const GROWTH: f64 = 4.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Deepening {
    /// The root's bound, and the variables with what they are charged above it, cheapest first.
    pub base: i128,
    variables: Vec<(i128, OptionId)>,
    /// The least that a solution can cost if it has not been seen. All these are in fixed point.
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
        // A negative reduced cost cannot be charged, but it can come off the price of an item that
        // takes one option, and the bound stays as it is.
        for &option in &root.free {
            let mut entries = lp.matrix.option(option).iter();
            if let cost @ ..0 = lp.reduced_cost(&prices, option)
                && let Some(entry) = entries.find(|entry| lp.matrix.items[entry.item].most == 1)
            {
                prices.0[entry.item] += cost;
            }
        }
        let mut reduced = Vec::new();
        let base = lp.bound(&prices, &root.taken, &root.free, &mut reduced);
        let mut variables: Vec<_> = root.taken.iter().map(|&option| (0, option)).collect();
        let charges = reduced.into_iter().map(|cost| cost.max(0));
        variables.extend(charges.zip(root.free.iter().copied()));
        // The bound counts on covering each optional item whose price is negative. Its slack becomes
        // an option that leaves it uncovered, and pays the difference.
        let mut slack = prices.0.clone();
        let coloured = context
            .matrix
            .entries
            .iter()
            .filter(|at| at.colour.is_some());
        coloured.for_each(|entry| slack[entry.item] = 0);
        for (id, item) in context.matrix.items.enumerate() {
            if (item.least, item.most) == (0, 1) && slack[id] < -(1 << POINT) / 16 {
                variables.push((-slack[id], lp.slack(id)));
            }
        }
        variables.sort_by_key(|&(charge, _)| charge);
        // The first round has the variables of a basis, and a few more.
        let first = variables
            .get(3 * lp.matrix.items.len() / 2)
            .or(variables.last());
        Self {
            step: first.map_or(0, |first| first.0),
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
        Store::default().lend(turn.threads, |none| {
            self.tree.advance(turn, none, &mut list)
        });
        while list.pop(&mut solution) {
            let variables = solution.iter().map(|nth| self.variables[nth.index()].1);
            found.push(variables.filter(|&at| !context.lp.is_slack(at)).collect());
        }
        match self.tree.report().exhausted {
            true => self.end_round(matrix.entries.len()),
            false => self.matrix = Some(matrix),
        }
        Ok(())
    }

    fn start_round(&mut self, context: Context) -> Result<Matrix, Stop> {
        // Only whole costs matter.
        let reach = (self.base + self.budget + self.step).max(self.bound + (1 << POINT) - 1);
        self.budget = (reach >> POINT << POINT).min(context.cutoff) - self.base;
        let mut matrix = Matrix::default();
        matrix.items.clone_from(&context.matrix.items);
        let affordable = self.variables.iter().take_while(|at| at.0 <= self.budget);
        let charges = affordable.clone().map(|at| at.0).collect();
        let entries = affordable.map(|at| context.lp.matrix.option(at.1).len());
        reserve(&mut matrix.entries, entries.sum()).map_err(|_| Stop::Memory)?;
        for &(charge, variable) in &self.variables {
            let is_slack = context.lp.is_slack(variable);
            let source = if is_slack {
                &context.lp.matrix
            } else {
                context.matrix
            };
            if is_slack {
                matrix.items[source.option(variable)[0].item] = Item::ONCE;
            }
            if charge <= self.budget {
                matrix.entries.extend(source.option(variable));
                matrix.end_option();
            }
        }
        let setup = Setup {
            ordered: true,
            weighted: true,
            ..Setup::guess(&matrix, context.resources.engine)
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

    fn end_round(&mut self, entries: usize) {
        let mut work = Work::from(self.tree.report());
        work.effort += (100 + 8 * entries + self.variables.len()) as u64;
        self.done = self.done + work;
        self.bound = self.bound.max(self.base + self.budget + 1);
        // The effort grows about exponentially with the budget.
        let last_effort = self.last_effort.replace(work.effort as f64);
        let growth = last_effort.map_or(GROWTH, |last| work.effort as f64 / last);
        let stretch = (libm::log(GROWTH) / libm::log(growth.max(1.01))).clamp(0.25, 2.0);
        self.step = ((self.step.max(1 << POINT) as f64 * stretch) as i128).min(1 << 120);
    }

    pub fn work(&self) -> Work {
        let round = self.matrix.as_ref().map(|_| self.tree.report());
        self.done + round.unwrap_or_default().into()
    }
}
