//! One step of the dual simplex method, once the leaving row is known.

use super::inverse::Slot;
use super::method::{Breakpoint, DUAL_TOLERANCE, PRIMAL_TOLERANCE, Place, Simplex};
use super::vector::BLOCK;
use crate::cover::engine::sorting::ascending;
use crate::cover::model::Id;
use crate::ones::ones;

/// A smaller product is too uncertain to pivot on.
const LEAST_PIVOT: f64 = 1e-7;
/// A pivot sorts its breakpoints once it has scanned them this often.
const MOST_SCANS: u32 = 32;
const LEAST_WEIGHT: f64 = 1e-4;

impl Simplex {
    /// Exchanges the variable in `row` for another. If none can make up for it, the prices can go on to
    /// any bound, and `ray` then says how far they must go to pass `cutoff`.
    pub(super) fn pivot(&mut self, row: Slot, cutoff: f64) {
        let (leaving, excess) = (self.vertex.basis[row].0, self.vertex.excesses.get(row));
        let (sign, (lower, upper)) = (excess.signum(), self.bounds[leaving]);
        self.find_breakpoints(row, sign);
        let (passed, Breakpoint { place, step, rate }) = match self.choose_entering(excess.abs()) {
            Ok(choice) => choice,
            Err(slope) => {
                let last = self.breakpoints.iter().fold(0.0, |a, b| b.step.max(a));
                self.ray = sign * (last + 2.0 * (cutoff - self.vertex.objective + 1.0) / slope);
                return;
            }
        };
        if passed > 0 {
            self.flip(passed);
        }
        self.column.reset(self.vertex.basis.len());
        self.add_column(place, 1.0);
        self.inverse.solve(&mut self.column);
        self.column.gather();
        let (vertex, pivot) = (&mut self.vertex, self.column.get(row));
        let size = vertex.basis.len() + self.movable;
        self.pivots += 1;
        self.effort += (8 * self.column.terms.len() + size / 8 + 100) as u64;
        if (pivot.abs() - rate).abs() > 0.01 * rate {
            // By row and by column it should be the same number, so the inverse has decayed.
            vertex.added_effort = u64::MAX;
            return;
        }

        let bound = if excess > 0.0 { upper } else { lower };
        let (change, step) = ((vertex.values[leaving] - bound) / pivot, sign * step);
        vertex.objective += change * vertex.reduced_costs[place];
        vertex.values[place] += change;
        for (start, products) in self.products.blocks() {
            let costs = &mut vertex.reduced_costs.as_mut_slice()[start..start + BLOCK];
            (costs.iter_mut().zip(products)).for_each(|(cost, product)| *cost -= step * product);
        }
        self.move_basics(row, pivot, change);

        let vertex = &mut self.vertex;
        vertex.basis[row].0 = place;
        vertex.directions[place] = 0.0;
        vertex.directions[leaving] = if lower < upper { -sign } else { 0.0 };
        vertex.values[leaving] = bound;
        vertex.reduced_costs[leaving] = -step;
        self.inverse.replace(row, &self.column);
        let etas = &self.inverse.etas;
        vertex.added_effort += (7 * etas.len() + etas.values.len()) as u64 / 2;
        self.shift(row, 0.0);
    }

    /// Multiplies `row` of the inverse by every movable variable.
    fn find_breakpoints(&mut self, row: Slot, sign: f64) {
        self.leaving_row.reset(self.vertex.basis.len());
        self.leaving_row.set(row, 1.0);
        self.inverse.solve_transposed(&mut self.leaving_row);
        self.leaving_row.gather();
        self.products.reset(self.movable);
        for &(slot, value) in &self.leaving_row.terms {
            let terms = &self.rows[self.inverse.rows[slot]];
            self.products.add(value, terms);
            self.effort += 6 + terms.len() as u64 / 2;
        }
        self.breakpoints.clear();
        for (start, products) in self.products.blocks() {
            let directions = &self.vertex.directions.as_slice()[start..start + BLOCK];
            // The few that move the right way are found without a branch for each.
            let moves = |nth: usize| sign * directions[nth] * products[nth] > LEAST_PIVOT;
            for nth in ones((0..BLOCK).fold(0, |bits, nth| bits | u32::from(moves(nth)) << nth)) {
                let (place, rate) = (Place::new(start + nth), products[nth].abs());
                let step = (directions[nth] * self.vertex.reduced_costs[place] / rate).max(0.0);
                self.breakpoints.push(Breakpoint { place, step, rate });
            }
            self.effort += BLOCK as u64;
        }
        self.effort += 4 * self.breakpoints.len() as u64;
    }

    /// Passes breakpoints, the nearest first, for as long as the bound would rise beyond them. Each
    /// takes something off its `slope`. Gives how many it passed, which are moved to the front, and
    /// the one at which it stopped; or else the slope that is left after them all.
    fn choose_entering(&mut self, mut slope: f64) -> Result<(usize, Breakpoint), f64> {
        let reach = |next: &Breakpoint| next.step + DUAL_TOLERANCE / next.rate;
        let (mut passed, mut scans) = (0, 0);
        loop {
            // Most pivots pass few breakpoints. To scan for each of many would take quadratic time.
            scans += 1;
            if scans == MOST_SCANS {
                self.breakpoints = ascending(&self.breakpoints, |next| next.step);
                self.effort += 16 * self.breakpoints.len() as u64;
            }
            let mut rest = &mut self.breakpoints[passed..];
            if scans >= MOST_SCANS {
                let within = rest.partition_point(|next| next.step <= reach(&rest[0]));
                rest = &mut rest[..within];
            }
            self.effort += rest.len() as u64;
            let (mut nearest, mut near) = (f64::INFINITY, 0);
            for next in rest.iter() {
                if next.step < nearest {
                    nearest = nearest.min(reach(next));
                }
            }
            for nth in 0..rest.len() {
                if rest[nth].step <= nearest {
                    let (lower, upper) = self.bounds[rest[nth].place];
                    slope -= rest[nth].rate * (upper - lower);
                    rest.swap(near, nth);
                    near += 1;
                }
            }
            // Of those that come at almost the same step, the fastest is the safest to pivot on.
            match rest[..near].iter().max_by(|a, b| a.rate.total_cmp(&b.rate)) {
                Some(&fastest) if slope <= PRIMAL_TOLERANCE => return Ok((passed, fastest)),
                Some(_) => passed += near,
                None => return Err(slope),
            }
        }
    }

    /// Moves the variables of the first `passed` breakpoints to their other bounds.
    fn flip(&mut self, passed: usize) {
        self.column.reset(self.vertex.basis.len());
        for nth in 0..passed {
            let (vertex, place) = (&mut self.vertex, self.breakpoints[nth].place);
            let change = vertex.directions[place] * (self.bounds[place].1 - self.bounds[place].0);
            vertex.directions[place] *= -1.0;
            vertex.values[place] += change;
            vertex.objective += change * vertex.reduced_costs[place];
            self.add_column(place, change);
        }
        self.inverse.solve(&mut self.column);
        self.column.gather();
        for nth in 0..self.column.terms.len() {
            self.shift(self.column.terms[nth].0, -self.column.terms[nth].1);
        }
        self.effort += 4 * (passed + self.column.terms.len()) as u64;
    }

    /// Updates the basic values and weights, as the variable that enters at `row` moves by `change`.
    fn move_basics(&mut self, row: Slot, pivot: f64, change: f64) {
        let terms = self.leaving_row.terms.iter();
        let own: f64 = terms.map(|term| term.1 * term.1).sum();
        self.inverse.solve(&mut self.leaving_row);
        for nth in 0..self.column.terms.len() {
            let (slot, entry) = self.column.terms[nth];
            self.shift(slot, -change * entry);
            let (weight, share) = (&mut self.vertex.basis[slot].1, entry / pivot);
            let rise = share * (share * own - 2.0 * self.leaving_row.get(slot));
            *weight = (f64::from(*weight) + rise).max(LEAST_WEIGHT) as f32;
        }
        self.vertex.basis[row].1 = (own / (pivot * pivot)).max(LEAST_WEIGHT) as f32;
    }
}
