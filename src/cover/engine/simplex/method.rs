//! The state of the simplex method, its main loop, and what can be read from it.

use alloc::vec::Vec;

use super::elimination::Elimination;
use super::inverse::{Inverse, Slot};
use super::node::{POINT, PricedNode, Prices, RowId, SolvedNode};
use super::relaxation::Relaxation;
use super::vector::{BLOCK, Lines, Vector};
use crate::cover::model::{Id, IdVec, OptionId, id_type};

/// How far a value may lie outside its bounds, and a reduced cost on the wrong side of zero.
pub(super) const PRIMAL_TOLERANCE: f64 = 1e-7;
pub(super) const DUAL_TOLERANCE: f64 = 1e-8;
/// No exact price is further from zero, so that no sum over a matrix overflows.
const DEAREST: i128 = 1 << 89;

/// Why the method stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Optimal,
    /// The bound has passed the cutoff, or there is not even a fractional solution.
    CutOff,
    Paused,
}

/// The place of a variable among those that the method has copied. The slacks come first.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Place(u32);
id_type!(Place);

/// A variable whose reduced cost moves towards zero as the prices move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Breakpoint {
    pub place: Place,
    /// How far the prices can move before it gets there, and how fast it goes.
    pub step: f64,
    pub rate: f64,
}

/// All that a pivot changes, but for the inverse.
#[derive(Clone, Debug, Default)]
pub(super) struct Vertex {
    /// The basic variables, each with its steepest-edge weight.
    pub basis: IdVec<Slot, (Place, f32)>,
    /// How far each basic variable lies above its upper bound, or, if negative, below its lower.
    pub excesses: Vector<Slot>,
    /// What the pivots since the basis was inverted have added to the effort of solving. Once that is
    /// more than inverting costs, it is time to invert again.
    pub added_effort: u64,
    pub values: IdVec<Place, f64>,
    pub reduced_costs: IdVec<Place, f64>,
    /// The direction in which each variable can move off its bound: 1, -1, or 0 if it is basic or fixed.
    pub directions: IdVec<Place, f64>,
    pub objective: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Simplex {
    pub(super) vertex: Vertex,
    /// The version of the relaxation that it has copied from, and the variables that it has copied.
    pub(super) version: Option<u32>,
    pub(super) variables: IdVec<Place, OptionId>,
    pub(super) places: IdVec<OptionId, Option<Place>>,
    pub(super) bounds: IdVec<Place, (f64, f64)>,
    pub(super) costs: IdVec<Place, f64>,
    pub(super) columns: Lines<Place, RowId>,
    /// Only the first so many variables can have bounds that differ, and only they are in `rows`.
    pub(super) movable: usize,
    pub(super) rows: Lines<RowId, Place>,
    pub(super) elimination: Elimination,
    /// The basis that is being factorised, if that has paused. Until it ends, the old inverse stays valid.
    pub(super) factorising: Option<Vec<(Place, f32)>>,
    pub(super) inverse: Inverse,
    pub(super) inverting_effort: u64,
    /// The leaving row of the inverse, and its product with each movable variable.
    pub(super) leaving_row: Vector<Slot>,
    pub(super) products: Vector<Place>,
    pub(super) breakpoints: Vec<Breakpoint>,
    /// A sum of columns, which is multiplied by the inverse in place.
    pub(super) column: Vector<Slot>,
    /// How far to move the prices along the leaving row, where they can move for ever.
    pub(super) ray: f64,
    pub pivots: u64,
    pub effort: u64,
}

impl Simplex {
    /// Pivots until there is no need, the objective passes `cutoff`, or the effort comes to `pause`.
    pub fn run(&mut self, cutoff: f64, pause: u64) -> Outcome {
        self.ray = 0.0;
        while self.vertex.objective <= cutoff {
            if self.factorising.is_some() || self.vertex.added_effort > self.inverting_effort {
                if !self.invert() {
                    return Outcome::Paused;
                }
                self.refresh();
            } else if self.vertex.added_effort == u64::MAX {
                return Outcome::Paused;
            }
            let Some(row) = self.choose_row() else {
                return Outcome::Optimal;
            };
            self.pivot(row, cutoff);
            self.effort += core::mem::take(&mut self.inverse.effort);
            if self.ray != 0.0 {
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
        let (place, etas) = (self.places[option]?, self.inverse.etas.len());
        let (vertex, bounds) = (self.vertex.clone(), self.bounds[place]);
        self.effort += self.bounds.len() as u64;
        self.bounds[place] = (value, value);
        let slot = vertex.basis.iter().position(|basic| basic.0 == place);
        slot.inspect(|&slot| self.shift(Slot::new(slot), 0.0));
        // The basis must not be inverted, since the pivots are to be taken back.
        self.factorising = None;
        let inverting_effort = core::mem::replace(&mut self.inverting_effort, u64::MAX);
        let outcome = self.run(cutoff, self.effort + effort);
        self.inverting_effort = inverting_effort;
        self.inverse.etas.truncate(etas);
        let rise = self.vertex.objective - vertex.objective;
        self.vertex = vertex;
        self.bounds[place] = bounds;
        self.ray = 0.0;
        (outcome != Outcome::CutOff).then_some(rise)
    }

    /// The fraction of `option` that is taken.
    pub fn value(&self, option: OptionId) -> f64 {
        self.places[option].map_or(0.0, |place| self.vertex.values[place])
    }

    /// What the pivots so far have proved of `node`, which it has [entered](Self::enter).
    pub fn price(&mut self, lp: &Relaxation, mut node: SolvedNode) -> PricedNode {
        let mut rough = self.rough_prices();
        if self.ray != 0.0 {
            for (price, &slot) in rough.iter_mut().zip(self.inverse.slots.iter()) {
                *price += self.ray * self.leaving_row.get(slot);
            }
        }
        // Rows may have been appended in the meantime.
        rough.resize(lp.rows.len(), 0.0);
        let exact = |it: &f64| ((it * f64::from(1 << POINT)) as i128).clamp(-DEAREST, DEAREST);
        let prices = Prices(rough.iter().map(exact).collect());
        let (bound, reduced_costs) = lp.bound(&prices, &node);
        node.bound = node.bound.max(bound);
        node.objective = self.vertex.objective;
        let named = |&(place, weight): &(Place, f32)| (self.variables[place], weight);
        node.basis = self.vertex.basis.iter().map(named).collect();
        PricedNode {
            node,
            prices,
            bound,
            reduced_costs,
        }
    }

    /// The prices of the basis.
    pub(super) fn rough_prices(&mut self) -> IdVec<RowId, f64> {
        self.column.reset(self.vertex.basis.len());
        for (slot, basic) in self.vertex.basis.enumerate() {
            self.column.set(slot, self.costs[basic.0]);
        }
        self.inverse.solve_transposed(&mut self.column);
        let slots = self.inverse.slots.iter();
        slots.map(|&slot| self.column.get(slot)).collect()
    }

    /// Adds a multiple of the column of a variable to `column`.
    pub(super) fn add_column(&mut self, place: Place, times: f64) {
        for &(row, value) in &self.columns[place] {
            self.column.add(times, &[(self.inverse.slots[row], value)]);
        }
    }

    /// Changes the value of a basic variable.
    #[inline]
    pub(super) fn shift(&mut self, slot: Slot, change: f64) {
        let place = self.vertex.basis[slot].0;
        let (value, (lower, upper)) = (self.vertex.values[place] + change, self.bounds[place]);
        let beyond = |gap: f64| if gap > PRIMAL_TOLERANCE { gap } else { 0.0 };
        self.vertex.values[place] = value;
        (self.vertex.excesses).set(slot, beyond(value - upper) - beyond(lower - value));
    }

    /// The slot whose variable is furthest out of bounds for its weight.
    fn choose_row(&mut self) -> Option<Slot> {
        let (mut best, mut chosen) = (0.0, None);
        let Vector { values, marks, .. } = &mut self.vertex.excesses;
        let blocks = values.chunks(BLOCK).zip(self.vertex.basis.chunks(BLOCK));
        let blocks = blocks.zip(marks).enumerate();
        for (nth, ((excesses, basics), mark)) in blocks.filter(|(_, (_, mark))| **mark) {
            *mark = false;
            self.effort += BLOCK as u64;
            for (within, (excess, basic)) in excesses.iter().zip(basics).enumerate() {
                let (square, weight) = (excess * excess, f64::from(basic.1));
                *mark |= square != 0.0;
                if square > best * weight {
                    best = square / weight;
                    chosen = Some(Slot::new(nth * BLOCK + within));
                }
            }
        }
        chosen
    }
}
