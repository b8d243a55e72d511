//! One step of the dual simplex method, once the leaving row is known.

use super::vector::BLOCK;
use super::{DUAL_TOLERANCE, PRIMAL_TOLERANCE, Place, Simplex, Slot};
use crate::cover::model::Id;

/// A smaller product is too uncertain to pivot on.
const LEAST_PIVOT: f64 = 1e-7;
/// A pivot sorts its breakpoints once it has scanned them this often.
const MOST_SCANS: u32 = 32;
const LEAST_WEIGHT: f64 = 1e-4;

/// A variable whose reduced cost moves towards zero as the prices move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Breakpoint {
    variable: Place,
    /// How far the prices can move before it gets there, and how fast it goes.
    step: f64,
    rate: f64,
}

impl Simplex {
    /// Exchanges the variable in `row` for another. False if none can make up for it: the prices can
    /// then go on to any bound, and `ray` says how far they must go to pass `cutoff`.
    pub(super) fn pivot(&mut self, row: Slot, cutoff: f64) -> bool {
        let leaving = self.vertex.basis[row].variable;
        let excess = self.vertex.excesses.get(row);
        let sign = if excess > 0.0 { 1.0 } else { -1.0 };
        let (lower, upper) = self.bounds[leaving];
        let bound = if excess > 0.0 { upper } else { lower };
        self.find_breakpoints(row, sign);
        let (passed, entering) = match self.choose_entering(excess.abs()) {
            Ok(choice) => choice,
            Err(slope) => {
                let last = self.breakpoints.iter().fold(0.0, |a, b| b.step.max(a));
                self.ray = sign * (last + 2.0 * (cutoff - self.vertex.objective + 1.0) / slope);
                return false;
            }
        };
        self.flip(passed);

        let variable = entering.variable;
        self.scratch.reset(self.vertex.basis.len());
        self.add_column(variable, 1.0);
        self.inverse.solve(&mut self.scratch);
        self.scratch.gather(&mut self.column);
        let (vertex, pivot) = (&mut self.vertex, self.scratch.get(row));
        self.pivots += 1;
        self.effort +=
            (8 * self.column.len() + (vertex.basis.len() + self.movable) / 8 + 100) as u64;
        if (pivot.abs() - entering.rate).abs() > 0.01 * entering.rate {
            // By row and by column it should be the same number, so the inverse has decayed.
            vertex.added_effort = u64::MAX;
            return true;
        }

        let change = (vertex.values[leaving] - bound) / pivot;
        vertex.objective += change * vertex.reduced_costs[variable];
        vertex.values[variable] += change;
        let step = sign * entering.step;
        for (start, products) in self.products.blocks() {
            let costs = &mut vertex.reduced_costs.as_mut_slice()[start..start + BLOCK];
            (costs.iter_mut().zip(products)).for_each(|(cost, product)| *cost -= step * product);
        }
        self.move_basics(row, pivot, change);

        let vertex = &mut self.vertex;
        vertex.basis[row].variable = variable;
        vertex.directions[variable] = 0.0;
        vertex.directions[leaving] = if lower < upper { -sign } else { 0.0 };
        (vertex.values[leaving], vertex.reduced_costs[leaving]) = (bound, -step);
        self.inverse.replace(row, pivot, &self.column);
        let (etas, entries) = self.inverse.updates();
        vertex.added_effort += (4 * etas + entries / 2) as u64;
        self.shift(row, 0.0);
        true
    }

    /// Multiplies `row` of the inverse by every movable variable.
    fn find_breakpoints(&mut self, row: Slot, sign: f64) {
        self.leaving_row.reset(self.vertex.basis.len());
        self.leaving_row.set(row, 1.0);
        self.inverse.solve_transposed(&mut self.leaving_row);
        self.leaving_row.gather(&mut self.terms);
        self.products.reset(self.movable);
        for &(slot, value) in &self.terms {
            let terms = self.rows.line(self.inverse.rows[slot]);
            self.products.add(value, terms);
            self.effort += 6 + terms.len() as u64 / 2;
        }
        self.breakpoints.clear();
        let Self {
            vertex,
            breakpoints,
            ..
        } = self;
        for (start, products) in self.products.blocks() {
            let directions = &vertex.directions.as_slice()[start..start + BLOCK];
            // The few that move the right way are found without a branch for each.
            let mut moving = (0..BLOCK).fold(0_u32, |bits, nth| {
                bits | u32::from(sign * directions[nth] * products[nth] > LEAST_PIVOT) << nth
            });
            while moving != 0 {
                let nth = moving.trailing_zeros() as usize;
                moving &= moving - 1;
                let (variable, rate) = (Place::new(start + nth), products[nth].abs());
                let step = (directions[nth] * vertex.reduced_costs[variable] / rate).max(0.0);
                breakpoints.push(Breakpoint {
                    variable,
                    step,
                    rate,
                });
            }
            self.effort += BLOCK as u64;
        }
        self.effort += 4 * self.breakpoints.len() as u64;
    }

    /// Passes breakpoints, the nearest first, for as long as the bound would rise beyond them. Each
    /// takes something off its `slope`. Gives how many it passed, which are moved to the front, and
    /// the one at which it stopped; or else the slope that is left after them all.
    fn choose_entering(&mut self, mut slope: f64) -> Result<(usize, Breakpoint), f64> {
        let (mut passed, mut scans) = (0, 0);
        loop {
            let mut rest = &mut self.breakpoints[passed..];
            // Most pivots pass few breakpoints. To scan for each of many would take quadratic time.
            if scans == MOST_SCANS {
                rest.sort_unstable_by(|a, b| a.step.total_cmp(&b.step));
                self.effort += 16 * rest.len() as u64;
            }
            if scans >= MOST_SCANS
                && let Some(first) = rest.first()
            {
                let reach = first.step + DUAL_TOLERANCE / first.rate;
                let within = rest.partition_point(|next| next.step <= reach);
                rest = &mut rest[..within];
            }
            scans += 1;
            self.effort += rest.len() as u64;
            // Of those that come at almost the same step, the fastest is the safest to pivot on.
            let nearest =
                rest.iter()
                    .fold(f64::INFINITY, |nearest, next| match next.step < nearest {
                        true => nearest.min(next.step + DUAL_TOLERANCE / next.rate),
                        false => nearest,
                    });
            let mut near = 0;
            for nth in 0..rest.len() {
                if rest[nth].step <= nearest {
                    let (lower, upper) = self.bounds[rest[nth].variable];
                    slope -= rest[nth].rate * (upper - lower);
                    rest.swap(near, nth);
                    near += 1;
                }
            }
            match rest[..near].iter().max_by(|a, b| a.rate.total_cmp(&b.rate)) {
                Some(&fastest) if slope <= PRIMAL_TOLERANCE => return Ok((passed, fastest)),
                Some(_) => passed += near,
                None => return Err(slope),
            }
        }
    }

    /// Moves the variables of the first `passed` breakpoints to their other bounds.
    fn flip(&mut self, passed: usize) {
        if passed == 0 {
            return;
        }
        self.scratch.reset(self.vertex.basis.len());
        for nth in 0..passed {
            let (vertex, variable) = (&mut self.vertex, self.breakpoints[nth].variable);
            let (lower, upper) = self.bounds[variable];
            let change = vertex.directions[variable] * (upper - lower);
            vertex.directions[variable] *= -1.0;
            vertex.values[variable] += change;
            vertex.objective += change * vertex.reduced_costs[variable];
            self.add_column(variable, change);
        }
        self.inverse.solve(&mut self.scratch);
        self.scratch.gather(&mut self.column);
        for nth in 0..self.column.len() {
            self.shift(self.column[nth].0, -self.column[nth].1);
        }
        self.effort += 4 * (passed + self.column.len()) as u64;
    }

    /// Updates the basic values and weights, as the variable that enters at `row` moves by `change`.
    fn move_basics(&mut self, row: Slot, pivot: f64, change: f64) {
        let own: f64 = self.terms.iter().map(|term| term.1 * term.1).sum();
        self.inverse.solve(&mut self.leaving_row);
        for nth in 0..self.column.len() {
            let (slot, entry) = self.column[nth];
            self.shift(slot, -change * entry);
            let (weight, share) = (&mut self.vertex.basis[slot].weight, entry / pivot);
            let rise = share * (share * own - 2.0 * self.leaving_row.get(slot));
            *weight = (f64::from(*weight) + rise).max(LEAST_WEIGHT) as f32;
        }
        self.vertex.basis[row].weight = (own / (pivot * pivot)).max(LEAST_WEIGHT) as f32;
    }
}
