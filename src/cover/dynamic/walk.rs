//! Goes through the solutions of a circuit, or through those that cost at most so much.
//!
//! It counts like an odometer, with a wheel for each join and the root's wheel slowest. Every edge is
//! part of a solution, and the least cost below each row is known, so it never meets a dead end.

use alloc::vec::Vec;

use super::circuit::{Circuit, Gate, edges_to};
use super::join::Edge;
use crate::cover::model::{Id, IdVec, OptionId};
use crate::cover::structure::NodeId;

#[derive(Clone, Debug)]
pub(crate) struct Walk {
    circuit: Circuit,
    /// For each row of each table, the least that the options below it can cost. Empty without costs.
    least: IdVec<NodeId, Vec<i128>>,
    /// The row of each table in the current solution, and for a join the place of its edge.
    chosen: IdVec<NodeId, u32>,
    places: IdVec<NodeId, usize>,
    /// The cost of the current solution. `None` before the first.
    cost: Option<i128>,
}

impl Walk {
    /// A walk through all the solutions, as if none cost anything.
    pub fn new(circuit: Circuit) -> Self {
        Self {
            least: IdVec::default(),
            chosen: circuit.rows.iter().map(|_| 0).collect(),
            places: circuit.rows.iter().map(|_| 0).collect(),
            cost: None,
            circuit,
        }
    }

    /// A walk that begins with the cheapest solution.
    pub fn priced(mut circuit: Circuit, costs: &IdVec<OptionId, i64>) -> Self {
        let mut least: IdVec<NodeId, Vec<i128>> = IdVec::default();
        for (gate, &rows) in circuit.gates.iter_mut().zip(&circuit.rows) {
            let own = match gate {
                Gate::Leaf(choices) => {
                    let cost =
                        |choice: &Option<OptionId>| choice.map_or(0, |option| costs[option].into());
                    choices.iter().map(cost).collect()
                }
                Gate::Join { left, right, edges } => {
                    let cost = |edge: &Edge| {
                        least[*left][edge.left as usize] + least[*right][edge.right as usize]
                    };
                    let mut own = alloc::vec![0; rows as usize];
                    for alternatives in edges.chunk_by_mut(|a, b| a.row == b.row) {
                        alternatives.sort_unstable_by_key(cost);
                        own[alternatives[0].row as usize] = cost(&alternatives[0]);
                    }
                    own
                }
            };
            least.push(own);
        }
        Self {
            least,
            ..Self::new(circuit)
        }
    }

    pub fn circuit(&self) -> &Circuit {
        &self.circuit
    }

    /// The effort of one solution.
    pub fn effort(&self) -> u64 {
        4 * self.chosen.len() as u64
    }

    /// The options of the next solution that costs at most `cutoff`, which must not be
    /// above that of an earlier call. After `None`, the walk is over.
    pub fn next(&mut self, cutoff: i128) -> Option<impl Iterator<Item = OptionId>> {
        let (turned, cost) = match self.cost {
            Some(cost) => self.turn_a_wheel(cost, cutoff)?,
            None => (
                self.chosen.len(),
                self.least.last().map_or(0, |root| root[0]),
            ),
        };
        if cost > cutoff {
            return None;
        }
        // The faster wheels go back to their first edges, which add nothing to the cost.
        for node in (0..turned).rev().map(NodeId::new) {
            if let Gate::Join { edges, .. } = &self.circuit.gates[node] {
                self.follow(node, edges_to(edges, self.chosen[node]).start);
            }
        }
        self.cost = Some(cost);
        Some(self.circuit.options_of(&self.chosen))
    }

    /// Moves the fastest wheel that can move within `cutoff`, and gives its number and the new cost.
    fn turn_a_wheel(&mut self, mut cost: i128, cutoff: i128) -> Option<(usize, i128)> {
        for node in NodeId::all(self.chosen.len()) {
            let Gate::Join {
                left,
                right,
                ref edges,
            } = self.circuit.gates[node]
            else {
                continue;
            };
            // How much more `edge` costs than the first edge to its row.
            let excess = |edge: &Edge| match self.least.is_empty() {
                true => 0,
                false => {
                    self.least[left][edge.left as usize] + self.least[right][edge.right as usize]
                        - self.least[node][edge.row as usize]
                }
            };
            let place = self.places[node];
            cost -= excess(&edges[place]);
            if let Some(edge) = edges
                .get(place + 1)
                .filter(|edge| edge.row == self.chosen[node])
                && let cost = cost + excess(edge)
                && cost <= cutoff
            {
                self.follow(node, place + 1);
                return Some((node.index(), cost));
            }
        }
        None
    }

    fn follow(&mut self, node: NodeId, place: usize) {
        if let Gate::Join {
            left,
            right,
            ref edges,
        } = self.circuit.gates[node]
        {
            self.places[node] = place;
            (self.chosen[left], self.chosen[right]) = (edges[place].left, edges[place].right);
        }
    }
}
