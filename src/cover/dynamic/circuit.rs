//! All the solutions of a problem, as the edges that dynamic programming has found.
//!
//! The rows of all the tables are numbered in one sequence, so the root's only row is the last. Each edge
//! of a row names two earlier rows. The first rows belong to no table and have no edges: row 0 stands
//! for nothing, and each of the next for one option. A solution is found by going down from the root,
//! along one edge of each row that is reached. Each question is one pass over the edges.
//!
//! | question | up from the options | down from the root |
//! |---|---|---|
//! | a random solution | count with + and × | take each edge with a chance in proportion to its count |
//! | the cheapest | cost with min and + | take the cheapest edge |
//! | the options in any solution | | take all edges |
//! | every solution | | take each edge in turn |

use alloc::vec::Vec;

use num_bigint::BigUint;

use super::table::Edge;
use crate::Stop;
use crate::cover::model::{Id, IdSet, Lists, Matrix, OptionId};
use crate::memory::Grant;
use crate::random::Random;

/// It has at least one solution, once all the tables have been added.
#[derive(Clone, Debug, Default)]
pub(crate) struct Circuit {
    pub(super) edges: Lists<usize, [u32; 2]>,
    /// Where the rows of the options end, and then those of each table.
    pub(super) ends: Vec<usize>,
}

impl Circuit {
    /// A circuit for so many `options`, with no table yet.
    pub(super) fn new(options: usize) -> Self {
        let edges = Lists::grouped(1 + options, core::iter::empty());
        let ends = Vec::from([edges.len()]);
        Self { edges, ends }
    }

    /// The row that stands for an option, or for nothing.
    pub(super) fn row_of(choice: Option<OptionId>) -> u32 {
        choice.map_or(0, |option| 1 + option.index() as u32)
    }

    /// Adds a table of so many `rows`, and gives the first of them.
    pub(super) fn add_table(&mut self, rows: usize, edges: &[Edge]) -> u32 {
        let first = self.edges.len();
        let moved = |&(pair, row): &Edge| (first + row as usize, pair);
        self.edges.extend_grouped(rows, edges.iter().map(moved));
        self.ends.push(self.edges.len());
        first as u32
    }

    /// The memory that it holds, with the cost or count that each row will have.
    pub(super) fn bytes(&self) -> usize {
        8 * self.edges.values.capacity() + 24 * self.edges.len()
    }

    /// The option that `row` stands for, if any.
    pub(super) fn option(&self, row: usize) -> Option<OptionId> {
        (0 < row && row < self.ends[0]).then(|| OptionId::new(row - 1))
    }

    /// The rows that are part of some solution. Most of the others lead to dead ends.
    pub(super) fn live_rows(&self) -> IdSet<usize> {
        let mut live = IdSet::from_iter([self.edges.len() - 1]);
        for row in (0..self.edges.len()).rev() {
            if live.contains(row) {
                live.extend(self.edges[row].as_flattened().iter().map(|&it| it as usize));
            }
        }
        live
    }

    /// The options that are in every solution, and those that are in any, in no order.
    pub fn options_in_all_and_any(&self) -> [Vec<OptionId>; 2] {
        let live = self.live_rows();
        // An option is in every solution if its row is the only live one of its leaf.
        let all = self.ends.windows(2).filter_map(|table| {
            let mut rows = (table[0]..table[1]).filter(|&row| live.contains(row));
            let only = rows.next().filter(|_| rows.next().is_none())?;
            self.option(self.edges[only][0][0] as usize)
        });
        let any = live.iter().filter_map(|row| self.option(row));
        [all.collect(), any.collect()]
    }

    /// A function that draws a solution, each as likely as any other. It needs the number of partial
    /// solutions below every row, which is an error if those take more than `bytes`.
    pub fn sampler(
        &self,
        matrix: &Matrix,
        bytes: usize,
    ) -> Result<impl FnMut(&mut Random) -> Vec<OptionId>, Stop> {
        let (mut grant, mut held) = (Grant::default(), size_of::<BigUint>() * self.edges.len());
        grant.check(held, bytes)?;
        let mut counts = vec![BigUint::ZERO; self.edges.len()];
        for row in self.live_rows().iter() {
            counts[row] = match &self.edges[row] {
                [] => self.option(row).map_or(1, |it| matrix.weight(it)).into(),
                edges => edges.iter().map(|edge| product(&counts, edge)).sum(),
            };
            held += counts[row].bits() as usize / 64 * 16;
            grant.check(held, bytes)?;
        }
        Ok(move |random: &mut Random| {
            self.descend(&mut |row| {
                let (mut rank, mut nth) = (random.below_big(&counts[row]), 0);
                while let count = product(&counts, &self.edges[row][nth])
                    && count <= rank
                {
                    (rank, nth) = (rank - count, nth + 1);
                }
                nth
            })
        })
    }

    /// The options of one solution. Where a row has several edges, `choose` says which to follow.
    pub(super) fn descend(&self, choose: &mut dyn FnMut(usize) -> usize) -> Vec<OptionId> {
        let (mut waiting, mut options) = (Vec::from([self.edges.len() as u32 - 1]), Vec::new());
        while let Some(row) = waiting.pop().map(|row| row as usize) {
            match &self.edges[row] {
                [] => options.extend(self.option(row)),
                [only] => waiting.extend(only),
                edges => waiting.extend(edges[choose(row)]),
            }
        }
        options
    }
}

fn product(counts: &[BigUint], edge: &[u32; 2]) -> BigUint {
    &counts[edge[0] as usize] * &counts[edge[1] as usize]
}
