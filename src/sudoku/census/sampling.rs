//! An unbiased estimate of the number of grids of any size, by importance sampling.
//!
//! Filling cells at random soon meets a dead end. Instead, the digits of each column are first
//! shared among the bands, and then those of each band among its rows. Both steps colour the edges
//! of a regular bipartite graph, which by Kőnig's theorem can always be done, a colour at a time.
//! The stacks are independent, and so are the bands once the stacks are dealt, so each is
//! averaged over many attempts by itself, and their errors add up instead of multiplying.

use alloc::boxed::Box;
use core::array;

use super::boxes::{Boxes, factorial};
use crate::ones::ones;
use crate::random::Random;

/// The largest side of a grid.
const MOST: usize = 25;

/// For each digit, a set of columns.
type Columns = [u32; MOST];

/// A function that draws an unbiased sample of some count, and the steps that each call counts as.
pub(super) type Sampler<'a> = (Box<dyn Fn(&mut Random) -> f64 + Sync + 'a>, u64);

/// Samples the number of grids up to the names of the digits.
pub(super) fn sampler(boxes: Boxes) -> Sampler<'static> {
    // The attempts at each band that make one sample. Larger grids vary more.
    let attempts = boxes.side().pow(4).div_ceil(4000);
    // Few tall bands vary less from deal to deal than many flat ones.
    let sample = move |random: &mut Random| sample(boxes.upright(), attempts, random);
    (Box::new(sample), (attempts * boxes.side().pow(2)) as u64)
}

fn sample(boxes: Boxes, attempts: usize, random: &mut Random) -> f64 {
    let (side, Boxes { height, width }) = (boxes.side(), boxes);
    // The weights of stacks vary far less than those of bands.
    let stack_attempts = attempts.div_ceil(8);
    let mut grids = 1.0 / factorial(side) as f64;
    // The columns of each digit in each band, within each stack.
    let mut deals = vec![vec![Columns::default(); width]; height];
    for (stack, kept) in deals.iter_mut().enumerate() {
        let (mut deal, mut total) = (kept.clone(), 0.0);
        for _ in 0..stack_attempts {
            let mut open = [((1 << width) - 1) << (stack * width); MOST];
            let weight = colour(&mut open[..side], height as u8, &mut deal, random);
            total += weight;
            // This keeps one of the attempts, with a chance in proportion to its weight.
            if f64::from(random.fraction()) * total < weight {
                kept.clone_from(&deal);
            }
        }
        grids *= total / stack_attempts as f64;
    }
    let mut rows = vec![Columns::default(); height];
    for band in 0..width {
        let open: Columns = array::from_fn(|digit| deals.iter().map(|it| it[band][digit]).sum());
        let weights = (0..attempts).map(|_| colour(&mut { open }[..side], 1, &mut rows, random));
        grids *= weights.sum::<f64>() / attempts as f64;
    }
    grids
}

/// Shares the `open` columns of each digit among `colours`, so that every colour has each column
/// `capacity` times. Returns the inverse of the chance of this outcome, or 0 if it failed.
fn colour(open: &mut [u32], capacity: u8, colours: &mut [Columns], random: &mut Random) -> f64 {
    let weights = (colours.iter_mut()).map(|chosen| assign(open, capacity, chosen, random));
    weights.product::<Option<f64>>().unwrap_or(0.0)
}

/// Moves one `open` column of each digit to `chosen`, using each column `times` times.
fn assign(open: &mut [u32], times: u8, chosen: &mut Columns, random: &mut Random) -> Option<f64> {
    // For each column, the digits that it still needs, and those that are still on offer to it.
    let (mut needed, mut offered) = ([times; MOST], [0_u8; MOST]);
    for column in open.iter().flat_map(|&columns| ones(columns)) {
        offered[column] += 1;
    }
    // The columns that have room, and those that need every digit still on offer to them.
    let mut roomy = open.iter().fold(0, |all, columns| all | columns);
    let mut urgent = ones(roomy).fold(0, |set, c| set | u32::from(offered[c] == times) << c);
    // Where every digit has every column open, odds in proportion to the need are exact.
    let sparsity = 1.0 - f64::from(open[0].count_ones()) / f64::from(roomy.count_ones());
    let (mut waiting, mut weight) = ((1_u32 << open.len()) - 1, 1.0);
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
        let mut left = f64::from(random.fraction()) * total;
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
