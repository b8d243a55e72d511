//! The dual simplex method, which finds the prices that give the best bound on a solution's cost.
//!
//! ```text
//! A basis is one variable for each row, and the prices make their reduced costs zero.
//! Every other variable rests on a bound: the lower if its reduced cost is positive, else the upper.
//! The rows then fix the values of the basic ones.
//!
//! while some basic variable lies outside its bounds:
//!     let the worst one leave the basis, for the bound that it breaks
//!     move the prices in the direction that this opens, for as long as the bound rises
//!     let the variable whose reduced cost has then come to zero enter
//! ```
//!
//! Every variable has two bounds, so any basis will do as a start, that of another subproblem too,
//! and the prices give a bound at every step. The leaving row is chosen by steepest edge (Forrest
//! and Goldfarb, 1992), and the entering variable with long steps and Harris's tolerance (see
//! Koberstein, *The Dual Simplex Method*, 2005).
//!
//! All of this is in floating point, and is only advice: [`Relaxation::bound`] is exact.

mod inverse;
mod pivot;
mod relaxation;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

use self::inverse::{Elimination, Inverse, Vector};
use self::pivot::Breakpoint;
pub(crate) use self::relaxation::{POINT, Prices, Relaxation};
use crate::Stop;
use crate::cover::model::{Columns, Id, IdVec, ItemId, Matrix, OptionId, refill, reserve};

/// How far a value may lie outside its bounds, and a reduced cost on the wrong side of zero.
const PRIMAL_TOLERANCE: f64 = 1e-7;
const DUAL_TOLERANCE: f64 = 1e-8;
/// The basis is inverted afresh after this many pivots at the latest.
const MOST_UPDATES: u32 = 100;

/// Why the method stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Optimal,
    /// The bound has passed the cutoff, or there is not even a fractional solution.
    CutOff,
    Paused,
}

/// A basic variable.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Basic {
    variable: OptionId,
    /// The squared length of its row of the inverse.
    weight: f32,
}

/// All that a pivot changes.
#[derive(Clone, Debug, Default)]
struct Vertex {
    basis: IdVec<ItemId, Basic>,
    inverse: Inverse,
    /// The pivots since the basis was inverted, and what they have added to the effort of solving.
    /// Once that is more than inverting costs, it is time to invert again.
    updates: u32,
    added_effort: u64,
    values: IdVec<OptionId, f64>,
    reduced_costs: IdVec<OptionId, f64>,
    /// The direction in which each variable can move off its bound: 1, -1, or 0 if it is basic or fixed.
    directions: IdVec<OptionId, f64>,
    objective: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Simplex {
    vertex: Vertex,
    bounds: IdVec<OptionId, (f64, f64)>,
    /// The variables whose bounds differ, and the same as a matrix that is read by rows.
    free: Vec<OptionId>,
    free_matrix: Matrix,
    rows: Columns,
    elimination: Elimination,
    /// The size of the inverse when it was fresh, and the effort of making it.
    fresh_size: u64,
    inverting_effort: u64,
    /// The leaving row of the inverse, and its product with each free variable.
    leaving_row: Vector,
    products: Vec<f64>,
    breakpoints: Vec<Breakpoint>,
    column: Vector,
    scratch: Vector,
    /// How far to move the prices along the leaving row, where they can move for ever.
    ray: f64,
    pub pivots: u64,
    pub effort: u64,
}

impl Simplex {
    /// Turns to the subproblem in which the options `taken` are 1, those that are `free` lie between 0
    /// and 1, and the others are 0. It starts from `basis`, or else from the one that it has.
    pub fn restrict(
        &mut self,
        lp: &Relaxation,
        taken: &[OptionId],
        free: &[OptionId],
        basis: Option<&[Basic]>,
    ) -> Result<(), Stop> {
        refill(&mut self.bounds, lp.costs.len(), (0.0, 0.0));
        taken
            .iter()
            .for_each(|&option| self.bounds[option] = (1.0, 1.0));
        free.iter()
            .for_each(|&option| self.bounds[option] = (0.0, 1.0));
        self.free.clear();
        self.free.extend(free);
        for (id, item) in lp.matrix.items.enumerate() {
            let [least, most] = [item.least, item.most].map(f64::from);
            self.bounds.push((-most, -least));
            self.free.extend((least < most).then_some(lp.slack(id)));
        }
        self.free_matrix.clear();
        self.free_matrix.items.clone_from(&lp.matrix.items);
        reserve(&mut self.free_matrix.entries, lp.matrix.entries.len())?;
        for &variable in &self.free {
            self.free_matrix.entries.extend(lp.matrix.option(variable));
            self.free_matrix.end_option();
        }
        self.rows.load(&self.free_matrix)?;
        self.effort += (self.bounds.len() + 3 * self.free_matrix.entries.len()) as u64;
        self.vertex.reduced_costs.resize(self.bounds.len(), 0.0);
        self.vertex.directions.resize(self.bounds.len(), 1.0);
        if let Some(basis) = basis {
            self.vertex.basis.clear();
            self.vertex.basis.extend(basis);
            self.invert(lp);
        }
        self.refresh(lp);
        Ok(())
    }

    /// Pivots until there is no need, the objective passes `cutoff`, or the effort comes to `pause`.
    pub fn run(&mut self, lp: &Relaxation, cutoff: f64, pause: u64) -> Outcome {
        self.ray = 0.0;
        while self.vertex.objective <= cutoff {
            if self.vertex.updates >= MOST_UPDATES
                || self.vertex.added_effort > self.inverting_effort
            {
                self.invert(lp);
                self.refresh(lp);
            }
            let Some(row) = self.choose_row() else {
                return Outcome::Optimal;
            };
            if !self.pivot(lp, row, cutoff) {
                break;
            } else if self.effort >= pause {
                return Outcome::Paused;
            }
        }
        Outcome::CutOff
    }

    /// How much the objective rises within `effort` if `option`, which is basic, is set to `value`.
    /// `None` if it passes `cutoff`.
    pub fn probe(
        &mut self,
        lp: &Relaxation,
        option: OptionId,
        value: f64,
        cutoff: f64,
        effort: u64,
    ) -> Option<f64> {
        let (vertex, bounds) = (self.vertex.clone(), self.bounds[option]);
        self.effort += self.bounds.len() as u64 + vertex.inverse.size();
        self.bounds[option] = (value, value);
        let outcome = self.run(lp, cutoff, self.effort + effort);
        let rise = self.vertex.objective - vertex.objective;
        (self.vertex, self.bounds[option], self.ray) = (vertex, bounds, 0.0);
        (outcome != Outcome::CutOff).then_some(rise)
    }

    pub fn objective(&self) -> f64 {
        self.vertex.objective
    }

    /// The fraction of `option` that is taken.
    pub fn value(&self, option: OptionId) -> f64 {
        self.vertex.values[option]
    }

    pub fn basis(&self) -> &[Basic] {
        &self.vertex.basis
    }

    pub fn prices(&mut self, lp: &Relaxation) -> Prices {
        self.price(lp);
        let along = self.scratch.iter_mut().zip(self.leaving_row.iter());
        along.for_each(|(price, direction)| *price += self.ray * direction);
        lp.prices(&self.scratch)
    }

    /// Puts the prices of the basis in `scratch`.
    fn price(&mut self, lp: &Relaxation) {
        let costs = self.vertex.basis.iter();
        self.scratch.clear();
        self.scratch
            .extend(costs.map(|basic| lp.rough_costs[basic.variable]));
        self.vertex.inverse.solve_transposed(&mut self.scratch);
    }

    /// Inverts the basis. Slacks stand in for any of it that is missing or singular.
    fn invert(&mut self, lp: &Relaxation) {
        let (old, rows) = (
            core::mem::take(&mut self.vertex.basis),
            lp.matrix.items.len(),
        );
        let slack = |row| Basic {
            variable: lp.slack(row),
            weight: 1.0,
        };
        self.vertex.basis = ItemId::all(rows).map(slack).collect();
        let columns = old.iter().map(|basic| lp.matrix.option(basic.variable));
        self.elimination.effort = 0;
        self.elimination.invert(columns, &mut self.vertex.inverse);
        for &(row, column) in &self.elimination.pivots {
            self.vertex.basis[row] = old.as_slice()[column];
        }
        let effort = self.elimination.effort + 2 * self.free_matrix.entries.len() as u64;
        (self.vertex.updates, self.vertex.added_effort) = (0, 0);
        (self.fresh_size, self.inverting_effort) = (self.vertex.inverse.size(), effort);
        self.effort += effort;
    }

    /// Works out the reduced costs and the values from the basis, which clears them of rounding errors.
    fn refresh(&mut self, lp: &Relaxation) {
        self.price(lp);
        let vertex = &mut self.vertex;
        vertex.values.clear();
        vertex
            .values
            .extend(self.bounds.iter().map(|bounds| bounds.0));
        for &variable in &self.free {
            let entries = lp.matrix.option(variable).iter();
            let price: f64 = entries.map(|entry| self.scratch[entry.item]).sum();
            let reduced_cost = lp.rough_costs[variable] - price;
            let at_upper = reduced_cost < -DUAL_TOLERANCE
                || reduced_cost <= DUAL_TOLERANCE && vertex.directions[variable] < 0.0;
            vertex.reduced_costs[variable] = reduced_cost;
            vertex.directions[variable] = if at_upper { -1.0 } else { 1.0 };
            if at_upper {
                vertex.values[variable] = self.bounds[variable].1;
            }
        }
        for basic in vertex.basis.iter() {
            (
                vertex.values[basic.variable],
                vertex.directions[basic.variable],
            ) = (0.0, 0.0);
        }
        self.scratch.fill(0.0);
        vertex.objective = 0.0;
        for (variable, &value) in vertex
            .values
            .enumerate()
            .filter(|&(_, &value)| value != 0.0)
        {
            vertex.objective += value * lp.rough_costs[variable];
            let entries = lp.matrix.option(variable).iter();
            entries.for_each(|entry| self.scratch[entry.item] -= value);
        }
        vertex.inverse.solve(&mut self.scratch);
        for (basic, &value) in vertex.basis.iter().zip(self.scratch.iter()) {
            vertex.values[basic.variable] = value;
            vertex.objective += value * lp.rough_costs[basic.variable];
        }
        self.effort += (vertex.values.len() + self.free_matrix.entries.len()) as u64;
    }

    /// How far a basic variable lies above its upper bound, or, if negative, below its lower.
    fn excess(&self, variable: OptionId) -> f64 {
        let (value, (lower, upper)) = (self.vertex.values[variable], self.bounds[variable]);
        if value < lower {
            value - lower
        } else if value > upper {
            value - upper
        } else {
            0.0
        }
    }

    /// The row whose variable is furthest out of bounds for its weight.
    fn choose_row(&self) -> Option<ItemId> {
        let (mut best, mut chosen) = (0.0, None);
        for (row, basic) in self.vertex.basis.enumerate() {
            let (excess, weight) = (self.excess(basic.variable), f64::from(basic.weight));
            if excess * excess > best * weight && excess.abs() > PRIMAL_TOLERANCE {
                (best, chosen) = (excess * excess / weight, Some(row));
            }
        }
        chosen
    }
}
