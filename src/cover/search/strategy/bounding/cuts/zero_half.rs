//! Zero-half cuts: add up some rows, halve the sum, and round down (Caprara and Fischetti, 1996).
//!
//! Three points that each take at most one of the edges between them have room for one and a half
//! edges, and so for one. Such a cut is broken if the sum has an odd end, and a *weight* below 1: the
//! slacks of its rows, and the distance from 0 or 1 of each option with an odd coefficient. Gaussian
//! elimination modulo 2 clears the heaviest of those first (Koster, Zymolka and Kutschka, 2009).

use alloc::vec::Vec;

use super::parities::eliminate;
use super::target::{Target, distance};
use crate::cover::engine::{Cut, LARGEST_COEFFICIENT, RowKind, ascending};
use crate::cover::model::{Allowance, IdVec, OptionId};
use crate::cover::search::strategy::bounding::context::{WHOLE, sum};
use crate::ones::ones;
use crate::random::Random;

/// Elimination takes at most this many rows and options, and so a few megabytes.
const MOST_ROWS: usize = 4096;
const MOST_WEIGHT: f64 = 0.95;

/// One end of a row: its sum times `sign` is at most `most`.
#[derive(Clone, Copy)]
struct Side<'a> {
    terms: &'a [(OptionId, i32)],
    sign: i64,
    most: i64,
}

/// Adds the zero-half cuts that it finds to `cuts`.
pub(super) fn find(target: &Target, allowance: &mut Allowance, cuts: &mut Vec<Cut>) -> Option<()> {
    let (values, fractional) = (target.values, target.fractional.iter().take(MOST_ROWS));
    let mut nths: IdVec<OptionId, _> = IdVec::filled(values.len(), None);
    (fractional.clone().enumerate()).for_each(|(nth, &option)| nths[option] = Some(nth));
    // The nearer side of each row, after the slack that the fractions leave it.
    let mut sides = Vec::new();
    for (id, row) in target.context.lp.rows.enumerate() {
        let (terms, total) = (&target.lines[id], sum(&target.lines[id], values));
        let (above, below) = (total - row.least as f64, row.most as f64 - total);
        // A lower end of 0 or less says no more than the options' own bounds do.
        let (sign, most, slack) = match above + WHOLE < below && row.least > 0 {
            true => (-1, -row.least, above),
            false => (1, row.most, below),
        };
        if slack < MOST_WEIGHT && terms.iter().any(|term| nths[term.0].is_some()) {
            sides.push((slack, Side { terms, sign, most }));
        }
    }
    sides = ascending(&sides, |&(slack, _)| slack);
    sides.truncate(MOST_ROWS);

    // A sum has a bit for each fractional option and each side, the heaviest first, and one for its end.
    let mut weights = Vec::from_iter(fractional.map(|&option| distance(values[option])));
    let (first_side, odd) = (weights.len(), weights.len() + sides.len());
    weights.extend(sides.iter().map(|&(slack, _)| slack));
    let (mut bits, mut random) = (Vec::from_iter(0..odd), Random::new(odd as u64));
    let mut noise = || 1.0 + 1e-3 * f64::from(random.fraction());
    let owners = ascending(&bits, |&owner| -weights[owner] * noise());
    (owners.iter().enumerate()).for_each(|(bit, &owner)| bits[owner] = bit);
    let mut sums = vec![vec![0; odd / 64 + 1]; sides.len()];
    for (nth, (_, side)) in sides.iter().enumerate() {
        let mut flip = |bit: usize, it: bool| sums[nth][bit / 64] ^= u64::from(it) << (bit % 64);
        flip(bits[first_side + nth], true);
        flip(odd, side.most % 2 != 0);
        for &(option, _) in side.terms.iter().filter(|term| term.1 % 2 != 0) {
            nths[option].inspect(|&own| flip(bits[own], true));
            flip(odd, values[option] > 0.5);
        }
    }
    let heavy = weights.iter().filter(|&&weight| weight > WHOLE).count();
    eliminate(&mut sums, heavy, allowance);

    let mut light = Vec::new();
    for sum in sums.iter().filter(|sum| sum[odd / 64] >> (odd % 64) == 1) {
        let (mut weight, mut members) = (0.0, Vec::new());
        let bits = (0..sum.len()).flat_map(|word| ones(sum[word]).map(move |bit| 64 * word + bit));
        let is_light = bits.filter_map(|bit| owners.get(bit)).all(|&owner| {
            weight += weights[owner];
            members.extend(owner.checked_sub(first_side));
            weight < MOST_WEIGHT
        });
        light.extend(is_light.then_some((weight, members)));
    }
    let mut totals = IdVec::filled(values.len(), 0);
    for (_, members) in ascending(&light, |(weight, own)| (weight - 1.0) / own.len() as f64) {
        let members = Vec::from_iter(members.into_iter().map(|nth| sides[nth].1));
        allowance.spend(members.iter().map(|side| 4 * side.terms.len()).sum())?;
        cuts.extend(halve(target, &members, &mut totals));
    }
    Some(())
}

/// Half the sum of `sides`, rounded, which holds whichever they are. The `totals` are zero before and after.
fn halve(target: &Target, sides: &[Side], totals: &mut IdVec<OptionId, i64>) -> Option<Cut> {
    for side in sides {
        (side.terms.iter()).for_each(|term| totals[term.0] += side.sign * i64::from(term.1));
    }
    let mut largest = 0;
    let (mut most, mut terms) = (sides.iter().map(|side| side.most).sum::<i64>(), Vec::new());
    for &(option, _) in sides.iter().flat_map(|side| side.terms) {
        let total = core::mem::take(&mut totals[option]);
        let is_high = i64::from(target.values[option] > 0.5);
        if target.free.contains(option) {
            // An odd coefficient is made even by adding the option's nearer bound.
            let raised = is_high * total.rem_euclid(2);
            let half = (total + raised).div_euclid(2);
            most += raised;
            largest = half.abs().max(largest);
            terms.extend((half != 0).then_some((option, half as i32)));
        } else {
            most -= total * is_high;
        }
    }
    (largest <= LARGEST_COEFFICIENT).then(|| Cut::at_most(most.div_euclid(2), terms, RowKind::Cut))
}
