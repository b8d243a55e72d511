//! One step of the dual simplex method, once the leaving row is known.

use super::inverse::TINY;
use super::{Basic, DUAL_TOLERANCE, MOST_UPDATES, PRIMAL_TOLERANCE, Place, RowId, Simplex};
use crate::cover::model::{Id, refill};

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
    pub(super) fn pivot(&mut self, row: RowId, cutoff: f64) -> bool {
        let leaving = self.vertex.basis[row].variable;
        let excess = self.excess(leaving);
        let sign = if excess > 0.0 { 1.0 } else { -1.0 };
        let bound = self.vertex.values[leaving] - excess;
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

        let (vertex, variable) = (&mut self.vertex, entering.variable);
        refill(&mut self.column, vertex.basis.len(), 0.0);
        for &(row, times) in self.columns.line(variable) {
            self.column[row] = times.into();
        }
        vertex.inverse.solve(&mut self.column);
        let pivot = self.column[row];
        self.pivots += 1;
        self.effort += 2 * vertex.inverse.size() + 4 * vertex.basis.len() as u64 + 100;
        if (pivot.abs() - entering.rate).abs() > 0.01 * entering.rate {
            // By row and by column it should be the same number, so the inverse has decayed.
            vertex.updates = MOST_UPDATES;
            return true;
        }

        let change = (vertex.values[leaving] - bound) / pivot;
        vertex.objective += change * vertex.reduced_costs[variable];
        vertex.values[variable] += change;
        let step = sign * entering.step;
        for (cost, product) in vertex.reduced_costs.iter_mut().zip(&self.products) {
            *cost -= step * product;
        }
        self.move_basics(row, change);

        let vertex = &mut self.vertex;
        vertex.basis[row].variable = variable;
        vertex.directions[variable] = 0.0;
        let (lower, upper) = self.bounds[leaving];
        vertex.directions[leaving] = if lower < upper { -sign } else { 0.0 };
        (vertex.values[leaving], vertex.reduced_costs[leaving]) = (bound, -step);
        vertex.inverse.replace(row, &self.column);
        vertex.updates += 1;
        vertex.added_effort += 2 * vertex.inverse.size().saturating_sub(self.fresh_size);
        true
    }

    /// Multiplies `row` of the inverse by every movable variable.
    fn find_breakpoints(&mut self, row: RowId, sign: f64) {
        self.inverse_row(row);
        refill(&mut self.products, self.movable, 0.0);
        for (row, &value) in self.leaving_row.enumerate() {
            if value.abs() > TINY {
                let (terms, products) = (self.rows.line(row), &mut self.products[..]);
                for &(place, times) in terms {
                    products[place.index()] += value * f64::from(times);
                }
                self.effort += terms.len() as u64 / 2;
            }
        }
        self.breakpoints.clear();
        for ((variable, &direction), &product) in
            self.vertex.directions.enumerate().zip(&self.products)
        {
            let rate = sign * direction * product;
            if rate > LEAST_PIVOT {
                let step = (direction * self.vertex.reduced_costs[variable] / rate).max(0.0);
                self.breakpoints.push(Breakpoint {
                    variable,
                    step,
                    rate,
                });
            }
        }
        self.effort += (self.movable + 4 * self.breakpoints.len()) as u64;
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
        let vertex = &mut self.vertex;
        self.scratch.fill(0.0);
        for &Breakpoint { variable, .. } in &self.breakpoints[..passed] {
            let (lower, upper) = self.bounds[variable];
            let change = vertex.directions[variable] * (upper - lower);
            vertex.directions[variable] *= -1.0;
            vertex.values[variable] += change;
            vertex.objective += change * vertex.reduced_costs[variable];
            for &(row, times) in self.columns.line(variable) {
                self.scratch[row] += change * f64::from(times);
            }
        }
        vertex.inverse.solve(&mut self.scratch);
        for (basic, change) in vertex.basis.iter().zip(self.scratch.iter()) {
            vertex.values[basic.variable] -= change;
        }
        self.effort += vertex.inverse.size() / 2 + vertex.basis.len() as u64;
    }

    /// Updates the basic values and weights, as the variable that enters at `row` moves by `change`.
    fn move_basics(&mut self, row: RowId, change: f64) {
        let (vertex, pivot) = (&mut self.vertex, self.column[row]);
        let own: f64 = self.leaving_row.iter().map(|value| value * value).sum();
        self.scratch.copy_from_slice(&self.leaving_row);
        vertex.inverse.solve(&mut self.scratch);
        let rows = self.column.iter().zip(self.scratch.iter());
        for (Basic { variable, weight }, (&entry, overlap)) in vertex.basis.iter_mut().zip(rows) {
            if entry != 0.0 {
                vertex.values[*variable] -= change * entry;
                let share = entry / pivot;
                let updated = f64::from(*weight) + share * (share * own - 2.0 * overlap);
                *weight = updated.max(LEAST_WEIGHT) as f32;
            }
        }
        vertex.basis[row].weight = (own / (pivot * pivot)).max(LEAST_WEIGHT) as f32;
    }
}
