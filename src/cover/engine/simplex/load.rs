//! Turns the simplex method to a subproblem, and works out the vertex of its basis.
//!
//! The method works on a copy of only the variables that the subproblem needs, so that a pivot runs
//! through short, contiguous arrays. A subproblem that is much like the last one keeps that copy.

use alloc::vec::Vec;

use super::elimination::Elimination;
use super::inverse::Slot;
use super::method::{DUAL_TOLERANCE, Place, Simplex};
use super::node::{RowId, SolvedNode};
use super::relaxation::Relaxation;
use super::vector::{BLOCK, transposed};
use crate::cover::model::{Id, OptionId, refill};

impl Simplex {
    /// Turns to `node`, and starts from its basis. If it is `warm`, that is the basis that it holds.
    pub fn enter(&mut self, lp: &Relaxation, node: &SolvedNode, warm: bool) {
        let (is_stale, rows) = (self.version != Some(lp.version), lp.rows.len());
        let slacks = RowId::all(rows).skip(node.basis.len());
        let basis = (node.basis.iter().copied()).chain(slacks.map(|row| (lp.slack(row), 1.0)));
        let mut fixed = node.taken.clone();
        fixed.extend(basis.clone().map(|basic| basic.0));
        let can_move = |&option| self.places[option].is_some_and(|at| at.index() < self.movable);
        if is_stale
            || 4 * (node.free.len() + rows) < 3 * self.movable
            || !node.free.iter().all(can_move)
            || fixed.iter().any(|&other| self.places[other].is_none())
        {
            self.load(lp, &node.free, &fixed);
        }
        self.bounds.as_mut_slice()[rows..].fill((0.0, 0.0));
        for (options, least) in [(&node.taken, 1.0), (&node.free, 0.0)] {
            let places = options.iter().filter_map(|&option| self.places[option]);
            places.for_each(|place| self.bounds[place] = (least, 1.0));
        }
        let placed = |(variable, weight): (OptionId, f32)| Some((self.places[variable]?, weight));
        self.vertex.basis = basis.filter_map(placed).collect();
        self.effort += self.bounds.len() as u64;
        // The node may be priced before it is run, and the last one's ray may have too few rows.
        self.ray = 0.0;
        self.factorising = None;
        if (is_stale || !warm) && !self.invert() {
            // Until the basis has been factorised, the slacks stand in for it.
            self.inverse.load(&Elimination::default(), rows);
            self.vertex.basis = Place::all(rows).map(|slack| (slack, 1.0)).collect();
        }
        self.refresh();
    }

    /// Copies the slacks, then the `free` options, and then the rest of those that are `fixed`.
    fn load(&mut self, lp: &Relaxation, free: &[OptionId], fixed: &[OptionId]) {
        let (rows, terms) = (lp.rows.len(), lp.columns.values.len());
        refill(&mut self.places, lp.costs.len() + rows, None);
        self.variables.clear();
        self.costs.clear();
        self.bounds.clear();
        self.columns.truncate(0);
        self.columns.values.reserve_exact(terms + rows);
        RowId::all(rows).for_each(|row| self.copy(lp, lp.slack(row)));
        free.iter().for_each(|&option| self.copy(lp, option));
        self.movable = self.variables.len();
        self.rows = transposed(&self.columns, rows);
        fixed.iter().for_each(|&variable| self.copy(lp, variable));
        let length = self.variables.len().next_multiple_of(BLOCK);
        refill(&mut self.vertex.reduced_costs, length, 0.0);
        refill(&mut self.vertex.directions, length, 0.0);
        self.effort += (self.places.len() / 4 + 3 * self.columns.values.len()) as u64;
        self.version = Some(lp.version);
    }

    /// Gives `variable` the next place, unless it has one.
    fn copy(&mut self, lp: &Relaxation, variable: OptionId) {
        if self.places[variable].is_some() {
            return;
        }
        self.places[variable] = Some(Place::new(self.variables.len()));
        self.variables.push(variable);
        if let Some(row) = lp.row_of(variable) {
            self.columns.push([(row, 1)]);
            self.costs.push(0.0);
            (self.bounds).push((-lp.rows[row].most as f64, -lp.rows[row].least as f64));
        } else {
            self.columns.push(lp.columns[variable].iter().copied());
            self.costs.push(lp.rough_costs[variable]);
            self.bounds.push((0.0, 0.0));
        }
    }

    /// Inverts the basis, or goes on doing so, and says whether it has finished. Slacks stand in for any of
    /// it that is missing or singular.
    pub(super) fn invert(&mut self) -> bool {
        let rows = self.rows.len();
        let counted = (self.factorising.as_ref()).map_or(0, |_| self.elimination.effort);
        let old = self.factorising.take().unwrap_or_else(|| {
            let columns = self.vertex.basis.iter().map(|basic| &self.columns[basic.0]);
            self.elimination.load(rows, &Vec::from_iter(columns));
            self.vertex.basis.to_vec()
        });
        let is_finished = self.elimination.factorise();
        self.effort += self.elimination.effort - counted;
        if !is_finished {
            // A pause counts as a pivot, and so as a step, or a budget of steps could not stop here.
            self.pivots += 1;
            self.factorising = Some(old);
            return false;
        }
        self.inverse.effort = 0;
        self.inverse.load(&self.elimination, rows);
        let kept = self.elimination.pivots.iter().map(|pivot| old[pivot.1]);
        let missing = self.inverse.rows.iter().skip(kept.len());
        let slacks = missing.map(|row| (Place::new(row.index()), 1.0));
        self.vertex.basis = kept.chain(slacks).collect();
        let loading = core::mem::take(&mut self.inverse.effort);
        let refreshing = (4 * self.bounds.len() + 2 * self.rows.values.len()) as u64;
        self.inverting_effort = self.elimination.effort + loading + refreshing;
        self.vertex.added_effort = 0;
        self.effort += loading;
        true
    }

    /// Works out the reduced costs and the values from the basis, which clears them of rounding errors.
    pub(super) fn refresh(&mut self) {
        let (prices, vertex) = (self.rough_prices(), &mut self.vertex);
        vertex.values = self.bounds.iter().map(|bounds| bounds.0).collect();
        for place in Place::all(self.movable) {
            let (lower, upper) = self.bounds[place];
            if lower == upper {
                vertex.directions[place] = 0.0;
                continue;
            }
            let price = |&(row, times): &(RowId, i32)| prices[row] * f64::from(times);
            let cost = self.costs[place] - self.columns[place].iter().map(price).sum::<f64>();
            let was_at_upper = vertex.directions[place] < 0.0;
            let at_upper = cost < -DUAL_TOLERANCE || cost <= DUAL_TOLERANCE && was_at_upper;
            vertex.reduced_costs[place] = cost;
            vertex.directions[place] = if at_upper { -1.0 } else { 1.0 };
            vertex.values[place] = if at_upper { upper } else { lower };
        }
        for &(place, _) in vertex.basis.iter() {
            vertex.values[place] = 0.0;
            vertex.directions[place] = 0.0;
        }
        vertex.excesses.reset(prices.len());
        self.column.reset(prices.len());
        for place in Place::all(self.bounds.len()) {
            if self.vertex.values[place] != 0.0 {
                self.add_column(place, -self.vertex.values[place]);
            }
        }
        self.inverse.solve(&mut self.column);
        Slot::all(prices.len()).for_each(|slot| self.shift(slot, self.column.get(slot)));
        let values = self.vertex.values.iter().zip(self.costs.iter());
        self.vertex.objective = values.map(|(value, cost)| value * cost).sum();
        self.effort += (4 * self.bounds.len() + self.rows.values.len()) as u64;
    }
}
