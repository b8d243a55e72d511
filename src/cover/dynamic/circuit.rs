//! All the solutions of a problem, as the edges that dynamic programming has found.
//!
//! A solution is one row of each table: the row of the root, one of the edges that lead to it, and so
//! on down to the leaves, whose rows are options. Each question is one pass over the edges.
//!
//! | question | up from the leaves | down from the root |
//! |---|---|---|
//! | a random solution | count with + and × | take each edge with a chance in proportion to its count |
//! | the cheapest | cost with min and + | take the cheapest edge |
//! | the options in any solution | | take all edges |
//! | every solution | | take each edge in turn |

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use bitvec::vec::BitVec;

use super::counts::Counts;
use super::join::Edge;
use crate::cover::model::{Id, IdVec, Matrix, OptionId};
use crate::cover::structure::NodeId;
use crate::memory::has_room;
use crate::random::Random;
use crate::{Count, Stop};

/// How the rows of one table come about.
#[derive(Clone, Debug)]
pub(super) enum Gate {
    /// The option that each row takes, if any.
    Leaf(Vec<Option<OptionId>>),
    Join {
        left: NodeId,
        right: NodeId,
        edges: Vec<Edge>,
    },
}

impl Gate {
    pub fn bytes(&self) -> usize {
        match self {
            Self::Leaf(choices) => size_of_val(&choices[..]),
            Self::Join { edges, .. } => size_of_val(&edges[..]),
        }
    }
}

/// It has at least one solution, and every edge is part of one. The edges are sorted by their rows.
#[derive(Clone, Debug)]
pub(crate) struct Circuit {
    pub(super) gates: IdVec<NodeId, Gate>,
    /// How many rows each table has.
    pub(super) rows: Vec<u32>,
}

impl Circuit {
    /// Drops the edges that lead to no solution, and sorts the others.
    pub(super) fn new(mut gates: IdVec<NodeId, Gate>, rows: Vec<u32>) -> Self {
        let mut live: IdVec<NodeId, BitVec> = rows.iter().map(|_| BitVec::new()).collect();
        live[NodeId::new(rows.len() - 1)].push(true);
        for node in (0..rows.len()).rev().map(NodeId::new) {
            let own = mem::take(&mut live[node]);
            if let Gate::Join { left, right, edges } = &mut gates[node] {
                edges.retain(|edge| own[edge.row as usize]);
                *edges = sorted_by_row(edges, own.len());
                for child in [*left, *right] {
                    live[child].resize(rows[child.index()] as usize, false);
                }
                for edge in edges.iter() {
                    live[*left].set(edge.left as usize, true);
                    live[*right].set(edge.right as usize, true);
                }
            }
        }
        Self { gates, rows }
    }

    /// The options that are in every solution, and those that are in any, in no order.
    pub fn options_in_all_and_any(&self) -> [Vec<OptionId>; 2] {
        let (mut all, mut any) = (Vec::new(), Vec::new());
        let mut visit = |child: NodeId, edges: &[Edge], row_of: fn(&Edge) -> u32| {
            if let Gate::Leaf(choices) = &self.gates[child] {
                let mut is_live: BitVec = BitVec::repeat(false, choices.len());
                edges
                    .iter()
                    .for_each(|edge| is_live.set(row_of(edge) as usize, true));
                let options = is_live.iter_ones().filter_map(|row| choices[row]);
                all.extend(options.clone().filter(|_| is_live.count_ones() == 1));
                any.extend(options);
            }
        };
        for gate in self.gates.iter() {
            if let Gate::Join { left, right, edges } = gate {
                visit(*left, edges, |edge| edge.left);
                visit(*right, edges, |edge| edge.right);
            }
        }
        [all, any]
    }

    /// The number of solutions.
    pub fn count(&self, matrix: &Matrix) -> Count {
        let mut counts = IdVec::default();
        for node in NodeId::all(self.rows.len()) {
            self.count_rows(matrix, node, &mut counts);
            if let Gate::Join { left, right, .. } = self.gates[node] {
                (counts[left], counts[right]) = Default::default();
            }
        }
        Count(
            counts
                .last()
                .map(|root: &Counts| root.get(0).into_owned())
                .unwrap_or_default(),
        )
    }

    /// Appends the counts of the rows of `node` to `counts`, which has those of the nodes before it.
    fn count_rows(&self, matrix: &Matrix, node: NodeId, counts: &mut IdVec<NodeId, Counts>) {
        let own = match self.gates[node] {
            Gate::Leaf(ref choices) => Counts::of_leaf(matrix, choices),
            Gate::Join {
                left,
                right,
                ref edges,
            } => {
                let [mut ones, mut others] =
                    [left, right].map(|child| mem::take(&mut counts[child]));
                let mut own = Counts::for_join(&mut ones, &mut others);
                own.add(edges, self.rows[node.index()] as usize, &ones, &others);
                (counts[left], counts[right]) = (ones, others);
                own
            }
        };
        counts.push(own);
    }

    /// A function that draws a solution, each as likely as any other. It needs the count of every row,
    /// which is an error if that takes more than `bytes`.
    pub fn sampler(
        &self,
        matrix: &Matrix,
        bytes: usize,
    ) -> Result<impl FnMut(&mut Random) -> Vec<OptionId>, Stop> {
        let (mut counts, mut held, mut granted) = (IdVec::default(), 0, 0);
        for node in NodeId::all(self.rows.len()) {
            self.count_rows(matrix, node, &mut counts);
            held += counts[node].bytes();
            if held > granted {
                granted = bytes.min(2 * held);
                (held <= granted && has_room(2 * held))
                    .then_some(())
                    .ok_or(Stop::Memory)?;
            }
        }
        let mut chosen: IdVec<NodeId, u32> = self.rows.iter().map(|_| 0).collect();
        Ok(move |random: &mut Random| {
            for node in (0..chosen.len()).rev().map(NodeId::new) {
                let Gate::Join {
                    left,
                    right,
                    ref edges,
                } = self.gates[node]
                else {
                    continue;
                };
                let mut choices = &edges[edges_to(edges, chosen[node])];
                if choices.len() > 1 {
                    let mut rank = random.below_big(&counts[node].get(chosen[node]));
                    while let count =
                        &*counts[left].get(choices[0].left) * &*counts[right].get(choices[0].right)
                        && count <= rank
                    {
                        (rank, choices) = (rank - count, &choices[1..]);
                    }
                }
                (chosen[left], chosen[right]) = (choices[0].left, choices[0].right);
            }
            self.options_of(&chosen).collect()
        })
    }

    /// The options of the solution that has the `chosen` row of each table.
    pub(super) fn options_of(&self, chosen: &[u32]) -> impl Iterator<Item = OptionId> {
        self.gates
            .iter()
            .zip(chosen)
            .filter_map(|(gate, &row)| match gate {
                Gate::Leaf(choices) => choices[row as usize],
                Gate::Join { .. } => None,
            })
    }
}

/// Where the edges that lead to `row` are.
pub(super) fn edges_to(edges: &[Edge], row: u32) -> Range<usize> {
    let start = edges.partition_point(|edge| edge.row < row);
    start..start + edges[start..].partition_point(|edge| edge.row == row)
}

/// A counting sort, since there may be tens of millions of edges, and no limit is checked meanwhile.
fn sorted_by_row(edges: &[Edge], rows: usize) -> Vec<Edge> {
    let mut starts = alloc::vec![0_u32; rows + 1];
    edges
        .iter()
        .for_each(|edge| starts[edge.row as usize + 1] += 1);
    (0..rows).for_each(|row| starts[row + 1] += starts[row]);
    let mut sorted = alloc::vec![Edge::default(); edges.len()];
    for &edge in edges {
        sorted[starts[edge.row as usize] as usize] = edge;
        starts[edge.row as usize] += 1;
    }
    sorted
}
