//! One pass up a decomposition, which makes the table of each node in turn. It can pause anywhere.

use alloc::vec::Vec;
use core::mem;

use super::circuit::Circuit;
use super::join::Join;
use super::table::Table;
use crate::Count;
use crate::cover::engine::Statistics;
use crate::cover::model::{Id, IdSet, IdVec, Matrix, OptionId, Subproblem};
use crate::cover::structure::{Decomposition, NodeId, State};

/// The edges that are made at a time. They stay in the nearest cache until they have been used.
const BATCH: u64 = 1024;
/// So many edges count as one step, since they take about as long as a node of a search.
const EDGES_PER_STEP: u64 = 8;
/// The effort of a join, however small its tables are. That of a leaf is half as much.
const NODE_EFFORT: u64 = 80;

/// What a pass is to leave behind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Wanted {
    /// The number of solutions. Each table is dropped as soon as it has been joined.
    #[default]
    Count,
    /// All the edges, from which any question can be answered.
    Circuit,
}

/// What dynamic programming has found.
#[derive(Clone, Debug)]
pub(crate) enum Finding {
    Count(Count),
    /// `None` if there is no solution.
    Circuit(Option<Circuit>),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Pass {
    pub plan: Decomposition,
    assumed: IdSet<OptionId>,
    forbidden: IdSet<OptionId>,
    /// The tables that have been made. Those that have been joined are empty.
    tables: IdVec<NodeId, Table>,
    /// How many rows each of them had.
    pub rows: Vec<u32>,
    /// Their edges, unless it is counting.
    circuit: Option<Circuit>,
    join: Option<Join>,
    pub effort: u64,
    /// The memory that the `tables` hold.
    held: usize,
    /// Whether an item has too few options or a table has come out empty, so that there is no solution.
    is_dead: bool,
}

impl Pass {
    pub fn new(plan: Decomposition, subproblem: &Subproblem, wanted: Wanted) -> Self {
        Self {
            assumed: subproblem.assumed.iter().copied().collect(),
            forbidden: subproblem.forbidden.iter().copied().collect(),
            circuit: (wanted == Wanted::Circuit).then(|| Circuit::new(plan.options.values.len())),
            is_dead: plan.fields.iter().any(|it| it.uses < it.item.least),
            plan,
            ..Self::default()
        }
    }

    /// What the pass has found, if it is finished.
    pub fn take_finding(&mut self) -> Option<Finding> {
        let is_finished = self.is_dead || self.tables.len() == self.plan.nodes.len();
        let root = self.tables.last().filter(|_| !self.is_dead);
        is_finished.then(|| match self.circuit.take() {
            Some(circuit) => Finding::Circuit(root.map(|_| circuit)),
            None => Finding::Count(root.map_or(Count::ZERO, Table::total)),
        })
    }

    /// Makes a leaf or one batch of edges, in about so many `steps` at most. An update is a unit of effort.
    pub fn step(&mut self, matrix: &Matrix, steps: u64) -> Statistics {
        let node = NodeId::new(self.tables.len());
        let batch = steps.saturating_mul(EDGES_PER_STEP).min(BATCH);
        let (edges, updates) = match self.plan.nodes[node].children {
            Some(children) => self.join(children, batch as usize),
            None => (0, self.make_leaf(matrix, node)),
        };
        self.effort += updates;
        let nodes = (edges / EDGES_PER_STEP).clamp(1, steps);
        Statistics { nodes, updates }
    }

    /// Adds a table with a row for each option of `leaf` that may be taken, and one for taking none.
    /// Those that leave any of the leaf's own needs unmet get no row. Gives the effort.
    fn make_leaf(&mut self, matrix: &Matrix, leaf: NodeId) -> u64 {
        let (plan, mut table, mut effort) = (&self.plan, Table::default(), NODE_EFFORT / 2);
        let options = plan.options[leaf].iter().copied();
        let is_assumed = |&option: &OptionId| self.assumed.contains(option);
        let assumed = options.clone().filter(is_assumed).count();
        for choice in options.map(Some).chain([None]) {
            let mut is_allowed = !choice.is_some_and(|it| self.forbidden.contains(it))
                && assumed == usize::from(choice.as_ref().is_some_and(is_assumed));
            let (mut state, mut met) = (0, 0);
            for at in choice.map_or(0..0, |option| matrix.span(option)) {
                let item = matrix.entries[at].item;
                match plan.open[leaf].binary_search_by_key(&item, |open| open.0) {
                    Ok(_) => state |= State::from(plan.values[at]) << plan.offsets[item],
                    Err(_) => met += u32::from(matrix.items[item].least > 0),
                }
                is_allowed &= matrix.items[item].most > 0;
                effort += 3;
            }
            if is_allowed && met == plan.nodes[leaf].needs {
                let pair = [Circuit::row_of(choice), Circuit::row_of(None)];
                table.edges.push((pair, table.states.len() as u32));
                let weight = choice.map_or(1, |option| matrix.weight(option));
                table.small.push(weight.into());
                table.states.push(state);
            }
        }
        self.add_table(table);
        effort
    }

    /// Makes about one `batch` of the edges between two `children`. Gives their number and the effort.
    fn join(&mut self, mut children: [NodeId; 2], batch: usize) -> (u64, u64) {
        let mut effort = 0;
        let join = self.join.get_or_insert_with(|| {
            if self.rows[children[0].index()] < self.rows[children[1].index()] {
                children.reverse();
            }
            let sides = children.map(|child| mem::take(&mut self.tables[child]));
            self.held -= sides[0].bytes() + sides[1].bytes();
            effort += NODE_EFFORT + (sides[0].states.len() / 2 + 8 * sides[1].states.len()) as u64;
            Join::new(&self.plan, children, sides)
        });
        let (edges, joining) = join.advance(batch);
        if self.circuit.is_none() {
            effort += join.joined.count_edges(&join.sides);
        }
        if let Some(join) = self.join.take_if(|join| join.is_finished()) {
            self.add_table(join.joined);
        }
        (edges, effort + joining)
    }

    fn add_table(&mut self, mut table: Table) {
        let edges = mem::take(&mut table.edges);
        if let Some(circuit) = &mut self.circuit {
            table.first_row = circuit.add_table(table.states.len(), &edges);
        }
        self.is_dead |= table.states.is_empty();
        self.held += table.bytes();
        self.rows.push(table.states.len() as u32);
        self.tables.push(table);
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        let circuit = self.circuit.as_ref().map_or(0, Circuit::bytes);
        let join = self.join.as_ref().map_or(0, Join::bytes);
        self.held + circuit + join + size_of::<Table>() * self.tables.capacity()
    }
}
