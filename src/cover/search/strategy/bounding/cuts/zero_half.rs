//! Zero-half cuts: add up some rows, halve the sum, and round down (Caprara and Fischetti, 1996).
//!
//! Three points that each take at most one of the edges between them have room for one and a half
//! edges, and so for one. Such a cut is broken if the sum has an odd end, and a *weight* below 1: the
//! slacks of its rows, and the distance from 0 or 1 of each option with an odd coefficient. Gaussian
//! elimination modulo 2 clears the heaviest of those first (Koster, Zymolka and Kutschka, 2009).

use alloc::vec::Vec;

use super::parities::Parities;
use super::{Target, WHOLE, descending, distance, sum};
use crate::cover::engine::{Cut, LARGEST_COEFFICIENT, Origin, RowId};
use crate::cover::model::{Allowance, IdVec, OptionId};
use crate::random::Random;

/// Elimination takes at most this many rows and options, and so a few megabytes.
const MOST_ROWS: usize = 4096;
const MOST_WEIGHT: f64 = 0.95;

/// One end of a row: its sum times `sign` is at most `most`, and the fractions leave that much `slack`.
#[derive(Clone, Copy)]
struct Side {
    row: RowId,
    sign: i64,
    most: i64,
    slack: f64,
}

/// Adds the zero-half cuts that it finds to `cuts`.
pub(super) fn separate(
    target: &Target,
    allowance: &mut Allowance,
    cuts: &mut Vec<Cut>,
) -> Option<()> {
    let Target { values, lines, .. } = *target;
    let fractional = &target.fractional[..target.fractional.len().min(MOST_ROWS)];
    let mut nths: IdVec<OptionId, _> = values.iter().map(|_| None).collect();
    (fractional.iter().enumerate()).for_each(|(nth, &option)| nths[option] = Some(nth));
    let mut sides = Vec::new();
    for (row, range) in target.context.lp.rows.enumerate() {
        let total = sum(lines.line(row), values);
        let (above, below) = (total - range.least as f64, range.most as f64 - total);
        // A lower end of 0 or less says no more than the options' own bounds do.
        let (sign, most, slack) = match above + WHOLE < below && range.least > 0 {
            true => (-1, -range.least, above),
            false => (1, range.most, below),
        };
        if slack < MOST_WEIGHT && lines.line(row).iter().any(|term| nths[term.0].is_some()) {
            sides.push(Side {
                row,
                sign,
                most,
                slack,
            });
        }
    }
    let tightest = descending(sides.iter().map(|side| -side.slack)).into_iter();
    let sides: Vec<_> = tightest.take(MOST_ROWS).map(|nth| sides[nth]).collect();

    // A sum has a bit for each fractional option and each row, the heaviest first, and one for its end.
    let mut weights: Vec<_> = fractional
        .iter()
        .map(|&own| distance(values[own]))
        .collect();
    weights.extend(sides.iter().map(|side| side.slack));
    let mut random = Random::new(weights.len() as u64);
    let shaken = |weight: &f64| weight * (1.0 + 1e-3 * f64::from(random.fraction()));
    let owners = descending(weights.iter().map(shaken));
    let mut bits = owners.clone();
    (owners.iter().enumerate()).for_each(|(bit, &owner)| bits[owner] = bit);
    let (odd, mut sums) = (bits.len(), Parities::new(sides.len(), bits.len() + 1));
    for (nth, side) in sides.iter().enumerate() {
        let mut is_odd = side.most % 2 != 0;
        for &(option, _) in lines.line(side.row).iter().filter(|term| term.1 % 2 != 0) {
            nths[option].inspect(|&own| sums.set(nth, bits[own]));
            is_odd ^= values[option] > 0.5;
        }
        sums.set(nth, bits[fractional.len() + nth]);
        is_odd.then(|| sums.set(nth, odd));
    }
    sums.eliminate(
        weights.iter().filter(|&&own| own > WHOLE).count(),
        allowance,
    )?;

    let mut light = Vec::new();
    for nth in (0..sides.len()).filter(|&nth| sums.has(nth, odd)) {
        let (mut weight, mut members) = (0.0, Vec::new());
        for owner in sums.ones(nth).filter_map(|bit| owners.get(bit)) {
            weight += weights[*owner];
            members.extend(owner.checked_sub(fractional.len()));
            if weight >= MOST_WEIGHT {
                break;
            }
        }
        let merit = (1.0 - weight) / members.len() as f64;
        light.extend((weight < MOST_WEIGHT).then_some((merit, members)));
    }
    let mut totals = values.iter().map(|_| 0).collect();
    for nth in descending(light.iter().map(|own| own.0)) {
        let members: Vec<_> = light[nth].1.iter().map(|&own| sides[own]).collect();
        allowance.spend(
            members
                .iter()
                .map(|own| 4 * lines.line(own.row).len())
                .sum(),
        )?;
        cuts.extend(halve(target, &members, &mut totals));
    }
    Some(())
}

/// Half the sum of `sides`, rounded, which holds whichever they are. The `totals` are zero before and after.
fn halve(target: &Target, sides: &[Side], totals: &mut IdVec<OptionId, i64>) -> Option<Cut> {
    for side in sides {
        for &(option, times) in target.lines.line(side.row) {
            totals[option] += side.sign * i64::from(times);
        }
    }
    let (mut most, mut terms) = (sides.iter().map(|side| side.most).sum::<i64>(), Vec::new());
    for &(option, _) in sides.iter().flat_map(|side| target.lines.line(side.row)) {
        let total = core::mem::take(&mut totals[option]);
        let is_high = i64::from(target.values[option] > 0.5);
        if target.free.contains(option) {
            // An odd coefficient is made even by adding the option's nearer bound.
            let raised = is_high * total.rem_euclid(2);
            let half = (total + raised).div_euclid(2);
            most += raised;
            terms.extend((half != 0).then_some((option, half)));
        } else {
            most -= total * is_high;
        }
    }
    let small = |&(option, times): &(_, i64)| {
        (times.abs() <= LARGEST_COEFFICIENT).then_some((option, times as i32))
    };
    let terms = terms.iter().map(small).collect::<Option<_>>()?;
    Some(Cut::at_most(most.div_euclid(2), terms, Origin::Cut))
}
