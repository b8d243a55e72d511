//! Goes through the solutions of a circuit, or through those that cost at most so much.
//!
//! It counts like an odometer. There is a *wheel* for each row of the current solution that has several
//! edges, and the root's wheel is the slowest. Every edge leads to a solution, and the least cost below
//! each row is known, so it never meets a dead end.

use alloc::vec::Vec;

use super::circuit::Circuit;
use crate::cover::model::OptionId;

#[derive(Clone, Debug, Default)]
pub(crate) struct Walk {
    circuit: Circuit,
    /// For each row, the least that the options below it can cost. Empty without costs.
    least: Vec<i128>,
    /// Each wheel's row and the place of its edge, in the order in which they are reached from the root.
    wheels: Vec<(usize, usize)>,
    /// The cost of the current solution. `None` before the first.
    cost: Option<i128>,
}

impl Walk {
    /// A walk that begins with the cheapest solution, if there are `costs` for all the options.
    pub fn new(circuit: Circuit, costs: &[i64]) -> Self {
        let mut walk = Self {
            circuit,
            ..Self::default()
        };
        if !costs.is_empty() {
            let Self { circuit, least, .. } = &mut walk;
            least.resize(circuit.edges.len(), 0);
            for row in circuit.live_rows().iter() {
                circuit.edges[row].sort_by_cached_key(|edge| cost_of(least, edge));
                let own = circuit.option(row).map_or(0, |it| costs[it.index()].into());
                least[row] = (circuit.edges[row].first()).map_or(own, |edge| cost_of(least, edge));
            }
        }
        walk
    }

    /// The effort of one solution.
    pub fn effort(&self) -> u64 {
        4 * self.circuit.ends.len() as u64
    }

    /// The options of the next solution that costs at most `cutoff`, which must not be
    /// above that of an earlier call. After `None`, the walk is over.
    pub fn next(&mut self, cutoff: i128) -> Option<Vec<OptionId>> {
        let cost = match self.cost {
            Some(cost) => self.turn_a_wheel(cost, cutoff)?,
            None => Some(*self.least.last().unwrap_or(&0)).filter(|&least| least <= cutoff)?,
        };
        self.cost = Some(cost);
        // The faster wheels start at their first edges, which add nothing to the cost.
        let mut reached = 0;
        Some(self.circuit.descend(&mut |row| {
            if reached == self.wheels.len() {
                self.wheels.push((row, 0));
            }
            reached += 1;
            self.wheels[reached - 1].1
        }))
    }

    /// Moves the fastest wheel that can move within `cutoff`, drops the faster ones, and gives the new cost.
    fn turn_a_wheel(&mut self, mut cost: i128, cutoff: i128) -> Option<i128> {
        loop {
            let (row, place) = self.wheels.pop()?;
            let edges = &self.circuit.edges[row];
            let excess = |edge| cost_of(&self.least, edge) - cost_of(&self.least, &edges[0]);
            cost -= excess(&edges[place]);
            let next = edges.get(place + 1).map(|edge| cost + excess(edge));
            if next.is_some_and(|cost| cost <= cutoff) {
                self.wheels.push((row, place + 1));
                return next;
            }
        }
    }
}

/// The least that the options below `edge` can cost.
fn cost_of(least: &[i128], edge: &[u32; 2]) -> i128 {
    edge.iter().filter_map(|&row| least.get(row as usize)).sum()
}
