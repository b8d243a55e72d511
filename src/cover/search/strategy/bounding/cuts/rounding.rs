//! Cuts that come of adding up multiples of rows, dividing, and rounding.
//!
//! Three points that each take at most one of the edges between them have room for one and a half
//! edges, and so for one. That is a *zero-half* cut, whose divisor is 2 (Caprara and Fischetti, 1996).
//! A *Gomory* cut takes its multiples from the inverse of the basis.

use alloc::vec::Vec;

use super::parities::Parities;
use super::{Target, WHOLE, descending, distance, sum};
use crate::Stop;
use crate::cover::engine::{Cut, LARGEST_COEFFICIENT, Lines, Origin, RowId, Simplex};
use crate::cover::model::{Allowance, Id, IdVec, OptionId, gcd};
use crate::random::Random;

/// Elimination modulo 2 takes at most this many rows, the tightest, and so a few megabytes.
const MOST_ROWS: usize = 4096;
/// A zero-half cut is broken by half of what its weight falls short of 1.
const MOST_WEIGHT: f64 = 0.95;

/// The end of its range that a row is measured from.
#[derive(Clone, Copy)]
struct Side {
    end: i64,
    /// 1 for the upper end, and -1 for the lower.
    sign: i64,
    /// How far the fractions are from it.
    slack: f64,
}

pub(super) struct Rounder<'a> {
    target: &'a Target<'a>,
    lines: Lines<OptionId>,
    sides: IdVec<RowId, Side>,
    /// The coefficients of a sum of rows, and the options that are in it.
    totals: IdVec<OptionId, Option<i64>>,
    members: Vec<OptionId>,
}

impl<'a> Rounder<'a> {
    pub fn new(target: &'a Target<'a>) -> Result<Self, Stop> {
        let (lines, mut sides) = (target.context.lp.by_rows()?, IdVec::default());
        for (id, row) in target.context.lp.rows.enumerate() {
            let total = sum(lines.line(id), target.values);
            let (above, below) = (total - row.least as f64, row.most as f64 - total);
            // A lower end of 0 or less says no more than the options' own bounds do.
            let (end, sign, slack) = match above < below && (row.least > 0 || above < WHOLE) {
                true => (row.least, -1, above),
                false => (row.most, 1, below),
            };
            sides.push(Side { end, sign, slack });
        }
        Ok(Self {
            target,
            lines,
            sides,
            totals: target.values.iter().map(|_| None).collect(),
            members: Vec::new(),
        })
    }

    /// Looks for sets of rows whose sum has an odd end, and little *weight*: the slacks of the rows, and
    /// the distance from 0 or 1 of each option with an odd coefficient. Gaussian elimination modulo 2
    /// clears the heaviest of those first (Koster, Zymolka and Kutschka, 2009).
    pub fn zero_half(&mut self, allowance: &mut Allowance, cuts: &mut Vec<Cut>) -> Option<()> {
        let Target {
            values, fractional, ..
        } = self.target;
        let mut nths: IdVec<OptionId, _> = values.iter().map(|_| None).collect();
        let fractional = &fractional[..fractional.len().min(MOST_ROWS)];
        for (nth, &option) in fractional.iter().enumerate() {
            nths[option] = Some(nth);
        }
        let order = descending(self.sides.iter().map(|side| -side.slack));
        let mut rows: Vec<_> = order.into_iter().map(RowId::new).collect();
        rows.retain(|&row| {
            let mut terms = self.lines.line(row).iter();
            self.sides[row].slack < MOST_WEIGHT && terms.any(|term| nths[term.0].is_some())
        });
        rows.truncate(MOST_ROWS);
        // A sum has a bit for each fractional option and each row, the heaviest first, and one for its end.
        let mut weights: Vec<_> = fractional
            .iter()
            .map(|&own| distance(values[own]))
            .collect();
        weights.extend(rows.iter().map(|&row| self.sides[row].slack));
        let mut random = Random::new(allowance.spent + weights.len() as u64);
        let owners = descending(
            weights
                .iter()
                .map(|weight| weight * (1.0 + 1e-3 * f64::from(random.fraction()))),
        );
        let mut bits = owners.clone();
        (owners.iter().enumerate()).for_each(|(bit, &owner)| bits[owner] = bit);
        let (odd, mut sums) = (bits.len(), Parities::new(rows.len(), bits.len() + 1));
        for (nth, &row) in rows.iter().enumerate() {
            let mut is_odd = self.sides[row].end % 2 != 0;
            for &(option, _) in self.lines.line(row).iter().filter(|term| term.1 % 2 != 0) {
                nths[option].inspect(|&own| sums.set(nth, bits[own]));
                is_odd ^= values[option] > 0.5;
            }
            sums.set(nth, bits[fractional.len() + nth]);
            is_odd.then(|| sums.set(nth, odd));
        }
        sums.eliminate(
            weights.iter().filter(|&&weight| weight > WHOLE).count(),
            allowance,
        )?;
        let mut light = Vec::new();
        for nth in (0..rows.len()).filter(|&nth| sums.has(nth, odd)) {
            let (mut weight, mut multiples) = (0.0, Vec::new());
            for bit in sums.ones(nth).filter(|&bit| bit != odd) {
                weight += weights[owners[bit]];
                multiples.extend(
                    owners[bit]
                        .checked_sub(fractional.len())
                        .map(|own| (rows[own], 1)),
                );
                if weight >= MOST_WEIGHT {
                    break;
                }
            }
            light.extend(
                (weight < MOST_WEIGHT)
                    .then(|| ((1.0 - weight) / multiples.len() as f64, multiples)),
            );
        }
        for nth in descending(light.iter().map(|own| own.0)) {
            self.round(&light[nth].1, 2, allowance, cuts)?;
        }
        Some(())
    }

    /// Tries the row of the inverse for each fractional option, if it has a small common denominator.
    pub fn gomory(
        &mut self,
        simplex: &mut Simplex,
        allowance: &mut Allowance,
        cuts: &mut Vec<Cut>,
    ) -> Option<()> {
        let (values, basis) = (self.target.values, simplex.basis());
        let merit = |variable: OptionId| {
            values
                .get(variable.index())
                .map_or(0.0, |&own| distance(own))
        };
        let order = descending(basis.iter().map(|basic| merit(basic.variable)));
        for &row in order
            .iter()
            .filter(|&&row| merit(basis[row].variable) > 0.05)
        {
            let mut inverse = simplex.inverse_row(row);
            allowance.spend(100 + basis.len() / 4 + 20 * inverse.len())?;
            let is_whole = |value: f64| (value - libm::round(value)).abs() < WHOLE;
            inverse.retain(|entry| !is_whole(entry.1));
            let mut divisors = 2..=self.target.context.resources.tuning.largest_divisor;
            if let Some(divisor) =
                divisors.find(|&k| inverse.iter().all(|entry| is_whole(entry.1 * k as f64)))
            {
                let multiple =
                    |value| libm::round((value - libm::round(value)) * divisor as f64) as i64;
                let multiples: Vec<_> = inverse
                    .iter()
                    .map(|&(row, value)| (row, multiple(value)))
                    .collect();
                self.round(&multiples, divisor, allowance, cuts)?;
            }
        }
        Some(())
    }

    /// Adds `row` to the sum so many `times`, and gives what that adds to its end.
    fn add(&mut self, row: RowId, times: i64) -> i64 {
        for &(option, coefficient) in self.lines.line(row) {
            let total = self.totals[option].get_or_insert_with(|| {
                self.members.push(option);
                0
            });
            *total += times * i64::from(coefficient);
        }
        times * self.sides[row].end
    }

    /// Adds to `cuts` the mixed-integer rounding of these `multiples` of rows over `divisor`
    /// (Nemhauser and Wolsey, 1990). It holds whatever the multiples are.
    fn round(
        &mut self,
        multiples: &[(RowId, i64)],
        divisor: i64,
        allowance: &mut Allowance,
        cuts: &mut Vec<Cut>,
    ) -> Option<()> {
        let Target {
            context,
            values,
            free,
            ..
        } = self.target;
        allowance.spend(
            multiples
                .iter()
                .map(|own| 4 * self.lines.line(own.0).len())
                .sum(),
        )?;
        self.members
            .drain(..)
            .for_each(|option| self.totals[option] = None);
        // With the slacks the sum is an equation. Each option is measured from its nearer bound.
        let mut end: i64 = multiples
            .iter()
            .map(|&(row, times)| self.add(row, times))
            .sum();
        let is_high = |option: OptionId| values[option] > 0.5;
        let high = self.members.iter().filter(|&&option| is_high(option));
        end -= high.filter_map(|&option| self.totals[option]).sum::<i64>();
        let rest = end.rem_euclid(divisor);
        let round = |value: i64| {
            value.div_euclid(divisor) * (divisor - rest) + (value.rem_euclid(divisor) - rest).max(0)
        };
        let mut most = round(end);
        for &option in &self.members {
            let sign = if is_high(option) { -1 } else { 1 };
            let total = self.totals[option].map_or(0, |total| sign * round(sign * total));
            most += total * i64::from(is_high(option));
            self.totals[option] = Some(total);
        }
        // The slacks are written in terms of the options again.
        for &(row, times) in multiples {
            let (range, sign) = (context.lp.rows[row], self.sides[row].sign);
            if range.least < range.most && round(sign * times) != 0 {
                most += self.add(row, -sign * round(sign * times));
            }
        }
        let (mut terms, mut common) = (Vec::new(), 0);
        for &option in &self.members {
            let total = self.totals[option].unwrap_or(0);
            if !free.contains(option) {
                most -= total * i64::from(is_high(option));
            } else if total != 0 {
                terms.push((option, total));
                common = gcd(total.unsigned_abs(), common);
            }
        }
        let common = common.max(1) as i64;
        if terms
            .iter()
            .all(|term| term.1.abs() <= LARGEST_COEFFICIENT * common)
        {
            let terms = terms.iter().map(|term| (term.0, (term.1 / common) as i32));
            cuts.push(Cut::at_most(
                most.div_euclid(common),
                terms.collect(),
                Origin::Cut,
            ));
        }
        Some(())
    }
}
