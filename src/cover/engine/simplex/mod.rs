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
mod lines;
mod load;
mod pivot;
mod relaxation;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

use self::inverse::{Elimination, Inverse, Vector};
pub(crate) use self::lines::Lines;
use self::pivot::Breakpoint;
pub(crate) use self::relaxation::{
    Cut, LARGEST_COEFFICIENT, Origin, POINT, Prices, Relaxation, RowId,
};
use crate::cover::model::{Id, IdVec, OptionId, id_type, refill};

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

/// The place of a variable among those that the method has copied. The slacks come first.
#[derive(Clone, Copy, Debug)]
struct Place(u32);
id_type!(Place);

/// A basic variable.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Basic<V = OptionId> {
    pub variable: V,
    /// The squared length of its row of the inverse.
    weight: f32,
}

/// All that a pivot changes.
#[derive(Clone, Debug, Default)]
struct Vertex {
    basis: IdVec<RowId, Basic<Place>>,
    inverse: Inverse,
    /// The pivots since the basis was inverted, and what they have added to the effort of solving.
    /// Once that is more than inverting costs, it is time to invert again.
    updates: u32,
    added_effort: u64,
    values: IdVec<Place, f64>,
    reduced_costs: IdVec<Place, f64>,
    /// The direction in which each variable can move off its bound: 1, -1, or 0 if it is basic or fixed.
    directions: IdVec<Place, f64>,
    objective: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Simplex {
    vertex: Vertex,
    /// The version of the relaxation that it has copied from, and the variables that it has copied.
    version: u32,
    variables: IdVec<Place, OptionId>,
    places: IdVec<OptionId, Option<Place>>,
    bounds: IdVec<Place, (f64, f64)>,
    costs: IdVec<Place, f64>,
    columns: Lines<RowId>,
    /// Only the first so many variables can have bounds that differ, and only they are in `rows`.
    movable: usize,
    rows: Lines<Place>,
    elimination: Elimination,
    /// The size of the inverse when it was fresh, and the effort of making it.
    fresh_size: u64,
    inverting_effort: u64,
    /// The leaving row of the inverse, and its product with each movable variable.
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
    /// Pivots until there is no need, the objective passes `cutoff`, or the effort comes to `pause`.
    pub fn run(&mut self, cutoff: f64, pause: u64) -> Outcome {
        self.ray = 0.0;
        while self.vertex.objective <= cutoff {
            if self.vertex.updates >= MOST_UPDATES
                || self.vertex.added_effort > self.inverting_effort
            {
                self.invert();
                self.refresh();
            }
            let Some(row) = self.choose_row() else {
                return Outcome::Optimal;
            };
            if !self.pivot(row, cutoff) {
                break;
            } else if self.effort >= pause {
                return Outcome::Paused;
            }
        }
        Outcome::CutOff
    }

    /// How much the objective rises within `effort` if `option`, which is basic, is set to `value`.
    /// `None` if it passes `cutoff`.
    pub fn probe(&mut self, option: OptionId, value: f64, cutoff: f64, effort: u64) -> Option<f64> {
        let option = self.places[option]?;
        let (vertex, bounds) = (self.vertex.clone(), self.bounds[option]);
        self.effort += self.bounds.len() as u64 + vertex.inverse.size();
        self.bounds[option] = (value, value);
        let outcome = self.run(cutoff, self.effort + effort);
        let rise = self.vertex.objective - vertex.objective;
        (self.vertex, self.bounds[option], self.ray) = (vertex, bounds, 0.0);
        (outcome != Outcome::CutOff).then_some(rise)
    }

    pub fn objective(&self) -> f64 {
        self.vertex.objective
    }

    /// The fraction of `option` that is taken.
    pub fn value(&self, option: OptionId) -> f64 {
        self.places[option].map_or(0.0, |place| self.vertex.values[place])
    }

    /// The multiples of the rows whose sum has no basic variable but the one in `row`.
    pub fn inverse_row(&mut self, row: RowId) -> &[f64] {
        refill(&mut self.leaving_row, self.vertex.basis.len(), 0.0);
        self.leaving_row[row] = 1.0;
        self.vertex.inverse.solve_transposed(&mut self.leaving_row);
        &self.leaving_row
    }

    pub fn prices(&mut self, lp: &Relaxation) -> Prices {
        self.price();
        let along = self.scratch.iter_mut().zip(self.leaving_row.iter());
        along.for_each(|(price, direction)| *price += self.ray * direction);
        lp.prices(&self.scratch)
    }

    /// Puts the prices of the basis in `scratch`.
    fn price(&mut self) {
        let costs = self.vertex.basis.iter();
        self.scratch.clear();
        self.scratch
            .extend(costs.map(|basic| self.costs[basic.variable]));
        self.vertex.inverse.solve_transposed(&mut self.scratch);
    }

    /// Inverts the basis. Slacks stand in for any of it that is missing or singular.
    fn invert(&mut self) {
        let (old, rows) = (core::mem::take(&mut self.vertex.basis), self.rows.count());
        let slack = |variable| Basic {
            variable,
            weight: 1.0,
        };
        self.vertex.basis = Place::all(rows).map(slack).collect();
        let columns = old.iter().map(|basic| self.columns.line(basic.variable));
        self.elimination.effort = 0;
        self.elimination
            .invert(rows, columns, &mut self.vertex.inverse);
        for &(row, column) in &self.elimination.pivots {
            self.vertex.basis[row] = old.as_slice()[column];
        }
        let effort = self.elimination.effort + 2 * self.rows.terms.len() as u64;
        (self.vertex.updates, self.vertex.added_effort) = (0, 0);
        (self.fresh_size, self.inverting_effort) = (self.vertex.inverse.size(), effort);
        self.effort += effort;
    }

    /// Works out the reduced costs and the values from the basis, which clears them of rounding errors.
    fn refresh(&mut self) {
        self.price();
        let vertex = &mut self.vertex;
        vertex.values.clear();
        vertex
            .values
            .extend(self.bounds.iter().map(|bounds| bounds.0));
        for variable in Place::all(self.movable) {
            if self.bounds[variable].0 == self.bounds[variable].1 {
                vertex.directions[variable] = 0.0;
                continue;
            }
            let terms = self.columns.line(variable).iter();
            let price: f64 = terms
                .map(|&(row, times)| self.scratch[row] * f64::from(times))
                .sum();
            let reduced_cost = self.costs[variable] - price;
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
            vertex.objective += value * self.costs[variable];
            for &(row, times) in self.columns.line(variable) {
                self.scratch[row] -= value * f64::from(times);
            }
        }
        vertex.inverse.solve(&mut self.scratch);
        for (basic, &value) in vertex.basis.iter().zip(self.scratch.iter()) {
            vertex.values[basic.variable] = value;
            vertex.objective += value * self.costs[basic.variable];
        }
        self.effort += (vertex.values.len() + self.rows.terms.len()) as u64;
    }

    /// How far a basic variable lies above its upper bound, or, if negative, below its lower.
    fn excess(&self, variable: Place) -> f64 {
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
    fn choose_row(&self) -> Option<RowId> {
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
