//! One pass up a decomposition, which makes the table of each node in turn. It can pause anywhere.

use alloc::vec::Vec;
use core::mem;

use super::circuit::{Circuit, Gate};
use super::counts::Counts;
use super::join::{Edge, Join};
use crate::Count;
use crate::cover::engine::Statistics;
use crate::cover::model::{Id, IdSet, IdVec, Matrix, OptionId, Subproblem};
use crate::cover::structure::{Decomposition, Node, NodeId, State, slowdown};

/// The edges that are made at a time. They stay in the nearest cache until they have been used.
const BATCH: u64 = 1024;
/// So many edges count as one step, since they take about as long as a node of a search.
const EDGES_PER_STEP: u64 = 8;
/// The effort of making an edge, in updates of the links; of testing this many rows; and of a node.
pub(super) const EDGE_EFFORT: u64 = 4;
const TESTS_PER_EFFORT: u64 = 3;
const NODE_EFFORT: u64 = 80;

/// What a pass is to leave behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    /// The number of solutions. Each table is dropped as soon as it has been joined.
    Count,
    /// All the edges, from which any question can be answered.
    Circuit,
}

#[derive(Clone, Debug, Default)]
struct Table {
    states: Vec<State>,
    /// Empty unless a count is wanted.
    counts: Counts,
}

impl Table {
    fn bytes(&self) -> usize {
        size_of::<State>() * self.states.capacity() + self.counts.bytes()
    }
}

/// A join that is under way.
#[derive(Clone, Debug)]
struct Joining {
    nodes: [NodeId; 2],
    left: Table,
    right: Table,
    /// The next row of the left table.
    next: usize,
    counts: Counts,
    edges: Vec<Edge>,
}

#[derive(Clone, Debug)]
pub(super) struct Pass {
    wanted: Wanted,
    assumed: IdSet<OptionId>,
    forbidden: IdSet<OptionId>,
    /// The tables that have been made. Those that have been joined are empty.
    tables: IdVec<NodeId, Table>,
    /// How many rows each of them had.
    pub rows: Vec<u32>,
    gates: IdVec<NodeId, Gate>,
    join: Join,
    joining: Option<Joining>,
    /// The memory that the `tables` and the `gates` hold.
    held: usize,
    /// Whether a table has come out empty, so that there is no solution.
    is_dead: bool,
}

impl Pass {
    pub fn new(plan: &Decomposition, subproblem: &Subproblem, wanted: Wanted) -> Self {
        Self {
            wanted,
            assumed: subproblem.assumed.iter().copied().collect(),
            forbidden: subproblem.forbidden.iter().copied().collect(),
            tables: IdVec::default(),
            rows: Vec::new(),
            gates: IdVec::default(),
            join: Join::default(),
            joining: None,
            held: 0,
            is_dead: plan.fields.has_starved_item(),
        }
    }

    pub fn is_finished(&self, plan: &Decomposition) -> bool {
        self.is_dead || self.tables.len() == plan.nodes.len()
    }

    /// Makes a leaf or one batch of edges, in about so many `steps` at most. An update is a unit of effort.
    pub fn step(&mut self, matrix: &Matrix, plan: &Decomposition, steps: u64) -> Statistics {
        let mut updates = 0;
        let mut joining = match (
            self.joining.take(),
            &plan.nodes[NodeId::new(self.tables.len())],
        ) {
            (Some(joining), _) => joining,
            (None, Node::Leaf { options, needs }) => {
                return self.make_leaf(matrix, plan, plan.options(options), *needs);
            }
            (None, &Node::Join(one, other)) => {
                let joining = self.start_join(plan, [one, other]);
                updates += NODE_EFFORT
                    + (joining.left.states.len() / 2 + 8 * joining.right.states.len()) as u64;
                joining
            }
        };
        let Joining {
            left,
            right,
            next,
            counts,
            edges: kept,
            ..
        } = &mut joining;
        let batch = steps.saturating_mul(EDGES_PER_STEP).min(BATCH) as usize;
        let known = self.join.states.len();
        let (edges, tests) = self.join.advance(&left.states, &right.states, next, batch);
        let nodes = edges.len() as u64;
        updates += EDGE_EFFORT * slowdown(known) * nodes + tests / TESTS_PER_EFFORT;
        match self.wanted {
            Wanted::Count => {
                let rows = edges
                    .iter()
                    .fold(known, |rows, edge| rows.max(edge.row as usize + 1));
                updates += counts.add(edges, rows, &left.counts, &right.counts) / 2;
            }
            Wanted::Circuit => kept.extend_from_slice(edges),
        }
        if *next < left.states.len() {
            self.joining = Some(joining);
        } else {
            let Joining {
                nodes: [left, right],
                counts,
                mut edges,
                ..
            } = joining;
            edges.shrink_to_fit();
            let states = mem::take(&mut self.join.states);
            self.add_table(Table { states, counts }, Gate::Join { left, right, edges });
        }
        Statistics {
            nodes: (nodes / EDGES_PER_STEP).clamp(1, steps),
            updates,
        }
    }

    /// Adds a table with a row for each of `options` that may be taken, and one for taking none. Those
    /// that leave any of the leaf's own `needs` unmet get no row.
    fn make_leaf(
        &mut self,
        matrix: &Matrix,
        plan: &Decomposition,
        options: &[OptionId],
        needs: u32,
    ) -> Statistics {
        let (open, fields) = (plan.open(NodeId::new(self.tables.len())), &plan.fields);
        let assumed = options
            .iter()
            .filter(|&&option| self.assumed.contains(option))
            .count();
        let (mut states, mut choices, mut updates) = (Vec::new(), Vec::new(), NODE_EFFORT / 2);
        for &option in options {
            let mut is_allowed = !self.forbidden.contains(option)
                && assumed == usize::from(self.assumed.contains(option));
            let (mut state, mut met) = (0, 0);
            for (entry, &value) in matrix
                .option(option)
                .iter()
                .zip(&fields.values[matrix.span(option)])
            {
                match open.binary_search_by_key(&entry.item, |open| open.item) {
                    Ok(_) => state |= State::from(value) << plan.offsets[entry.item],
                    Err(_) => met += u32::from(matrix.items[entry.item].least > 0),
                }
                is_allowed &= matrix.items[entry.item].most > 0;
                updates += 3;
            }
            if is_allowed && met == needs {
                states.push(state);
                choices.push(Some(option));
            }
        }
        if needs == 0 && assumed == 0 {
            states.push(0);
            choices.push(None);
        }
        let counts = match self.wanted {
            Wanted::Count => Counts::of_leaf(matrix, &choices),
            Wanted::Circuit => Counts::default(),
        };
        self.add_table(Table { states, counts }, Gate::Leaf(choices));
        Statistics { nodes: 1, updates }
    }

    fn start_join(&mut self, plan: &Decomposition, mut nodes: [NodeId; 2]) -> Joining {
        if self.rows[nodes[0].index()] < self.rows[nodes[1].index()] {
            nodes.reverse();
        }
        let [mut left, mut right] = nodes.map(|node| mem::take(&mut self.tables[node]));
        self.held -= left.bytes() + right.bytes();
        self.join
            .start(plan, nodes, &right.states, left.states.len());
        Joining {
            counts: Counts::for_join(&mut left.counts, &mut right.counts),
            nodes,
            left,
            right,
            next: 0,
            edges: Vec::new(),
        }
    }

    fn add_table(&mut self, table: Table, gate: Gate) {
        self.is_dead |= table.states.is_empty();
        self.held += table.bytes();
        self.rows.push(table.states.len() as u32);
        self.tables.push(table);
        if self.wanted == Wanted::Circuit {
            // The circuit will have a cost or a count for each row.
            self.held += gate.bytes() + size_of::<u128>() * self.rows[self.gates.len()] as usize;
            self.gates.push(gate);
        }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        let joining = self.joining.as_ref().map_or(0, |joining| {
            let tables = joining.left.bytes() + joining.right.bytes() + joining.counts.bytes();
            tables + size_of::<Edge>() * joining.edges.capacity()
        });
        self.held
            + joining
            + self.join.bytes()
            + size_of::<(Table, Gate)>() * self.tables.capacity()
    }

    /// The number of solutions, once a pass that wants it is finished.
    pub fn count(&self) -> Count {
        let root = self.tables.last().filter(|_| !self.is_dead);
        Count(
            root.map(|root| root.counts.get(0).into_owned())
                .unwrap_or_default(),
        )
    }

    /// The circuit, once a pass that wants it is finished. `None` if there is no solution.
    pub fn into_circuit(self) -> Option<Circuit> {
        (!self.is_dead).then(|| Circuit::new(self.gates, self.rows))
    }
}
