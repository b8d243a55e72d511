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

mod elimination;
mod inverse;
mod lines;
mod load;
mod pivot;
mod relaxation;
#[cfg(test)]
mod tests;
mod vector;

use alloc::vec::Vec;

use self::elimination::Elimination;
use self::inverse::{Inverse, Slot};
pub(crate) use self::lines::Lines;
use self::pivot::Breakpoint;
pub(crate) use self::relaxation::{
    Cut, LARGEST_COEFFICIENT, Origin, POINT, Prices, Relaxation, RowId,
};
use self::vector::{BLOCK, Vector};
use crate::cover::model::{Id, IdVec, OptionId, id_type};

/// How far a value may lie outside its bounds, and a reduced cost on the wrong side of zero.
const PRIMAL_TOLERANCE: f64 = 1e-7;
const DUAL_TOLERANCE: f64 = 1e-8;
/// The basis is inverted afresh after this many pivots at the latest.
const MOST_UPDATES: usize = 250;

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

/// All that a pivot changes, but for the inverse.
#[derive(Clone, Debug, Default)]
struct Vertex {
    basis: IdVec<Slot, Basic<Place>>,
    /// How far each basic variable lies above its upper bound, or, if negative, below its lower.
    excesses: Vector<Slot>,
    /// What the pivots since the basis was inverted have added to the effort of solving. Once that is
    /// more than inverting costs, it is time to invert again.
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
    inverse: Inverse,
    inverting_effort: u64,
    /// The leaving row of the inverse, and its product with each movable variable.
    leaving_row: Vector<Slot>,
    products: Vector<Place>,
    breakpoints: Vec<Breakpoint>,
    /// What is not zero of the entering column, once it is multiplied by the inverse.
    column: Vec<(Slot, f64)>,
    scratch: Vector<Slot>,
    /// What is not zero of the leaving row.
    terms: Vec<(Slot, f64)>,
    /// How far to move the prices along the leaving row, where they can move for ever.
    ray: f64,
    pub pivots: u64,
    pub effort: u64,
}

impl Simplex {
    /// Pivots until there is no need, the objective passes `cutoff`, or the effort comes to `pause`.
    pub fn run(&mut self, cutoff: f64, pause: u64) -> Outcome {
        self.pivot_until(cutoff, pause, true)
    }

    fn pivot_until(&mut self, cutoff: f64, pause: u64, may_invert: bool) -> Outcome {
        self.ray = 0.0;
        while self.vertex.objective <= cutoff {
            if may_invert
                && (self.inverse.updates().0 >= MOST_UPDATES
                    || self.vertex.added_effort > self.inverting_effort)
            {
                self.invert();
                self.refresh();
            } else if self.vertex.added_effort == u64::MAX {
                return Outcome::Paused;
            }
            let Some(row) = self.choose_row() else {
                return Outcome::Optimal;
            };
            let has_pivoted = self.pivot(row, cutoff);
            self.effort += core::mem::take(&mut self.inverse.effort);
            if !has_pivoted {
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
        let updates = self.inverse.updates().0;
        let slot = vertex
            .basis
            .iter()
            .position(|basic| basic.variable.index() == option.index());
        self.effort += self.bounds.len() as u64;
        self.bounds[option] = (value, value);
        slot.inspect(|&slot| self.shift(Slot::new(slot), 0.0));
        let outcome = self.pivot_until(cutoff, self.effort + effort, false);
        self.inverse.keep_updates(updates);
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

    pub fn prices(&mut self, lp: &Relaxation) -> Prices {
        let mut prices = self.rough_prices();
        if self.ray != 0.0 {
            for (price, &slot) in prices.iter_mut().zip(self.inverse.slots.iter()) {
                *price += self.ray * self.leaving_row.get(slot);
            }
        }
        lp.prices(&prices)
    }

    /// The prices of the basis.
    fn rough_prices(&mut self) -> IdVec<RowId, f64> {
        self.scratch.reset(self.vertex.basis.len());
        for (slot, basic) in self.vertex.basis.enumerate() {
            self.scratch.set(slot, self.costs[basic.variable]);
        }
        self.inverse.solve_transposed(&mut self.scratch);
        let slots = self.inverse.slots.iter();
        slots.map(|&slot| self.scratch.get(slot)).collect()
    }

    /// Inverts the basis. Slacks stand in for any of it that is missing or singular.
    fn invert(&mut self) {
        let (old, rows) = (core::mem::take(&mut self.vertex.basis), self.rows.count());
        let columns: Vec<_> = old
            .iter()
            .map(|basic| self.columns.line(basic.variable))
            .collect();
        (self.elimination.effort, self.inverse.effort) = (0, 0);
        self.elimination.factorise(rows, &columns);
        self.inverse.load(&self.elimination, rows);
        let kept = self
            .elimination
            .pivots
            .iter()
            .map(|pivot| old.as_slice()[pivot.column]);
        let slacks = self.inverse.rows.iter().skip(kept.len()).map(|row| Basic {
            variable: Place::new(row.index()),
            weight: 1.0,
        });
        self.vertex.basis = kept.chain(slacks).collect();
        let effort = self.elimination.effort + core::mem::take(&mut self.inverse.effort);
        self.inverting_effort = effort + (4 * self.bounds.len() + 2 * self.rows.terms.len()) as u64;
        (self.vertex.added_effort, self.effort) = (0, self.effort + effort);
    }

    /// Adds a multiple of the column of `variable` to `scratch`.
    fn add_column(&mut self, variable: Place, times: f64) {
        for &(row, coefficient) in self.columns.line(variable) {
            self.scratch
                .add(times, &[(self.inverse.slots[row], coefficient)]);
        }
    }

    /// Works out the reduced costs and the values from the basis, which clears them of rounding errors.
    fn refresh(&mut self) {
        let prices = self.rough_prices();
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
                .map(|&(row, times)| prices[row] * f64::from(times))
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
        vertex.objective = 0.0;
        vertex.excesses.reset(prices.len());
        self.scratch.reset(prices.len());
        for variable in Place::all(self.bounds.len()) {
            let value = self.vertex.values[variable];
            if value != 0.0 {
                self.vertex.objective += value * self.costs[variable];
                self.add_column(variable, -value);
            }
        }
        self.inverse.solve(&mut self.scratch);
        for slot in Slot::all(prices.len()) {
            let value = self.scratch.get(slot);
            self.vertex.objective += value * self.costs[self.vertex.basis[slot].variable];
            self.shift(slot, value);
        }
        self.effort += (4 * self.bounds.len() + self.rows.terms.len()) as u64;
    }

    /// Changes the value of a basic variable.
    #[inline]
    fn shift(&mut self, slot: Slot, change: f64) {
        let variable = self.vertex.basis[slot].variable;
        let (value, (lower, upper)) = (&mut self.vertex.values[variable], self.bounds[variable]);
        *value += change;
        let (below, above) = (*value - lower, *value - upper);
        let excess = if below < -PRIMAL_TOLERANCE {
            below
        } else {
            0.0
        } + if above > PRIMAL_TOLERANCE { above } else { 0.0 };
        self.vertex.excesses.set(slot, excess);
    }

    /// The slot whose variable is furthest out of bounds for its weight.
    fn choose_row(&mut self) -> Option<Slot> {
        let (mut best, mut chosen) = (0.0, None);
        let Vector { values, marks, .. } = &mut self.vertex.excesses;
        let blocks = values.chunks(BLOCK).zip(self.vertex.basis.chunks(BLOCK));
        for (nth, ((excesses, basics), mark)) in
            blocks.zip(marks).enumerate().filter(|own| *own.1.1)
        {
            *mark = false;
            self.effort += BLOCK as u64;
            for (within, (excess, basic)) in excesses.iter().zip(basics).enumerate() {
                let (square, weight) = (excess * excess, f64::from(basic.weight));
                *mark |= square != 0.0;
                if square > best * weight {
                    (best, chosen) = (square / weight, Some(Slot::new(nth * BLOCK + within)));
                }
            }
        }
        chosen
    }
}
