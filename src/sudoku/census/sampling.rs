//! An unbiased estimate of the number of grids of any size, by importance sampling.
//!
//! Filling cells at random soon meets a dead end. Instead, the digits of each column are first
//! shared among the bands, and then those of each band among its rows. Both steps colour the edges
//! of a regular bipartite graph, which by Kőnig's theorem can always be done, a colour at a time.
//! The stacks are independent, and so are the bands once the stacks are dealt, so each is
//! averaged over many attempts by itself, and their errors add up instead of multiplying.

use super::boxes::{Boxes, factorial};
use crate::estimate::Samples;
use crate::ones::ones;
use crate::random::Random;
use crate::{Estimate, Limits, Stop, threads};

/// The largest side of a grid.
const MOST: usize = 25;
/// The samples that are taken between two looks at the limits.
const ROUND: u64 = 64;

/// Estimates the number of grids up to the names of the digits.
pub(super) fn estimate(
    boxes: Boxes,
    samples: u64,
    seed: u64,
    threads: usize,
    limits: &Limits,
) -> Result<Estimate, Stop> {
    // Few tall bands vary less from deal to deal than many flat ones.
    let boxes = Boxes {
        height: boxes.height.max(boxes.width),
        width: boxes.height.min(boxes.width),
    };
    let mut mean = Samples::default();
    let mut taken = 0;
    while taken < samples {
        let round = (taken..samples.min(taken + ROUND)).collect();
        let draw = |index| sample(boxes, &mut Random::stream(seed, index));
        for sample in threads::map(threads::resolve(threads), round, draw) {
            mean.add(sample);
            taken += 1;
        }
        limits.report(taken as f64 / samples as f64);
        let steps = taken * u64::from(attempts(boxes)) * boxes.side().pow(2) as u64;
        limits.check_after(steps)?;
    }
    let mut estimate = mean.estimate();
    if estimate.mean == 0.0 {
        estimate.standard_error = f64::INFINITY;
    }
    Ok(estimate)
}

/// The attempts at each band that make one sample. Larger grids vary more.
fn attempts(boxes: Boxes) -> u32 {
    (boxes.side() as u32).pow(4).div_ceil(4000)
}

/// For each digit, a set of columns.
type Columns = [u32; MOST];

/// A number whose expected value is the number of grids up to the names of the digits.
fn sample(boxes: Boxes, random: &mut Random) -> f64 {
    let (side, Boxes { height, width }) = (boxes.side(), boxes);
    let attempts = attempts(boxes);
    // The weights of stacks vary far less than those of bands.
    let stack_attempts = attempts.div_ceil(8);
    let mut grids = 1.0 / factorial(side) as f64;
    let mut bands = alloc::vec![Columns::default(); width];
    for stack in 0..height {
        // Of all attempts, keep one, in proportion to its weight.
        let (mut kept, mut total) = (alloc::vec![], 0.0);
        for _ in 0..stack_attempts {
            let mut open = [((1 << width) - 1) << (stack * width); MOST];
            let mut deal = alloc::vec![Columns::default(); width];
            let weight = colour(&mut open[..side], height as u8, &mut deal, random);
            total += weight;
            if fraction(random) * total < weight {
                kept = deal;
            }
        }
        grids *= total / f64::from(stack_attempts);
        for (band, dealt) in bands.iter_mut().zip(kept) {
            band.iter_mut()
                .zip(dealt)
                .for_each(|(all, one)| *all |= one);
        }
    }
    let mut rows = alloc::vec![Columns::default(); height];
    for band in bands {
        let weights = (0..attempts).map(|_| colour(&mut { band }[..side], 1, &mut rows, random));
        grids *= weights.sum::<f64>() / f64::from(attempts);
    }
    grids
}

/// Shares the `open` columns of each digit among `colours`, so that every colour has each column
/// `capacity` times. Returns the inverse of the chance of this outcome, or 0 if it failed.
fn colour(open: &mut [u32], capacity: u8, colours: &mut [Columns], random: &mut Random) -> f64 {
    let weights = colours
        .iter_mut()
        .map(|chosen| assign(open, capacity, chosen, random));
    weights.product::<Option<f64>>().unwrap_or(0.0)
}

/// Moves one `open` column of each digit to `chosen`, using each column `capacity` times.
fn assign(
    open: &mut [u32],
    capacity: u8,
    chosen: &mut Columns,
    random: &mut Random,
) -> Option<f64> {
    let mut needed = [capacity; MOST];
    let mut offered = [0_u8; MOST];
    for column in open.iter().flat_map(|&columns| ones(columns)) {
        offered[column] += 1;
    }
    // The columns that have room, and those that need every digit still on offer to them.
    let mut roomy = open.iter().fold(0, |all, columns| all | columns);
    let mut urgent = ones(roomy).fold(0, |set, c| set | u32::from(offered[c] == capacity) << c);
    // Where every digit has every column open, odds in proportion to the need are exact.
    let sparsity = 1.0 - f64::from(open[0].count_ones()) / f64::from(roomy.count_ones());
    let mut waiting: u32 = (1 << open.len()) - 1;
    let mut weight = 1.0;
    while waiting != 0 {
        let options = |digit: usize| match open[digit] & urgent {
            0 => open[digit] & roomy,
            forced if forced.is_power_of_two() => forced,
            _ => 0,
        };
        let digit = ones(waiting).min_by_key(|&digit| options(digit).count_ones())?;
        let odds = |column: usize| {
            let (needed, offered) = (f64::from(needed[column]), f64::from(offered[column]));
            needed / (offered - needed * sparsity).max(0.5)
        };
        let total: f64 = ones(options(digit)).map(odds).sum();
        let mut left = fraction(random) * total;
        let picked = ones(options(digit)).find(|&column| {
            left -= odds(column);
            left < 0.0
        })?;
        weight *= total / odds(picked);

        needed[picked] -= 1;
        roomy &= !(u32::from(needed[picked] == 0) << picked);
        for column in ones(open[digit]) {
            offered[column] -= 1;
            urgent |= u32::from(offered[column] == needed[column]) << column;
        }
        urgent &= roomy;
        waiting ^= 1 << digit;
        open[digit] ^= 1 << picked;
        chosen[digit] = 1 << picked;
    }
    Some(weight)
}

/// A number between 0 and 1.
fn fraction(random: &mut Random) -> f64 {
    const STEPS: usize = 1 << 30;
    random.below(STEPS) as f64 / STEPS as f64
}
