//! Works through a [`Plan`]: in full, or at random.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::plan::{Outer, Plan};
use super::tables::{LANES, Tables};
use crate::estimate::Samples;
use crate::random::Random;
use crate::{Estimate, Limits, Stop, threads};

/// The deals of the middle stack that are summed between two looks at the limits.
const SLICE: usize = 256;
/// Each thread has tables of its own; this keeps them all within half a gigabyte.
const MOST_THREADS: usize = 64;
/// Less work than this, about a millisecond's, does not repay another thread.
const COST_PER_THREAD: u64 = 4_000_000;
/// The vector operations that count as one step of [`Limits::steps`].
const COST_PER_STEP: u64 = 64;

/// The completions found so far, and the limit, if any, that stopped the count.
pub(super) type Subtotal = (u128, Option<Stop>);

impl Plan {
    /// Sums until the end, a limit, or a total of `enough`.
    pub(super) fn sum(&self, enough: u128, threads: usize, limits: &Limits) -> Subtotal {
        let batches: Vec<&[Outer]> = self.outer.chunks(LANES).collect();
        let slices = batches.len() * self.middle.len().div_ceil(SLICE);
        let (next_batch, slices_done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = |()| {
            let mut tables = Tables::new();
            let mut total = 0;
            while let Some(batch) = batches.get(next_batch.fetch_add(1, Relaxed)) {
                self.prepare(&mut tables, batch);
                for slice in self.middle.chunks(SLICE) {
                    let done = slices_done.fetch_add(1, Relaxed) as f64 / slices as f64;
                    limits.report(done);
                    let steps = (done * self.cost as f64) as u64 / COST_PER_STEP;
                    if let Err(stop) = limits.check_after(steps) {
                        return (total, Some(stop));
                    }
                    total += self.grids(&tables, batch, slice);
                    if total >= enough {
                        next_batch.store(batches.len(), Relaxed);
                        break;
                    }
                }
            }
            (total, None)
        };
        let worthwhile = (self.cost / COST_PER_THREAD).clamp(1, MOST_THREADS as u64) as usize;
        let threads = threads::resolve(threads);
        let workers = threads.min(worthwhile).min(batches.len());
        let subtotals = threads::map(threads, alloc::vec![(); workers], work);
        let total = subtotals.iter().map(|&(total, _)| total).sum();
        (total, subtotals.iter().find_map(|&(_, stop)| stop))
    }

    /// Estimates the sum. A sample is one batch of outer deals and one slice of middle deals.
    pub(super) fn estimate(
        &self,
        samples: u64,
        seed: u64,
        limits: &Limits,
    ) -> Result<Estimate, Stop> {
        // Each deal is drawn as often as its weight says, so the weights drop out of the sample.
        let weights = self.outer.iter().map(|outer| outer.weight as usize);
        let deals: Vec<Outer> = (self.outer.iter().zip(weights))
            .flat_map(|(&outer, weight)| core::iter::repeat_n(Outer { weight: 1, ..outer }, weight))
            .collect();
        let scale = (deals.len() * self.middle.len()) as f64 / (LANES * SLICE) as f64;
        let mut random = Random::new(seed);
        let mut tables = Tables::new();
        let mut mean = Samples::default();
        for taken in 1..=samples {
            let batch = draw::<_, LANES>(&deals, &mut random);
            let slice = draw::<_, SLICE>(&self.middle, &mut random);
            self.prepare(&mut tables, &batch);
            mean.add(self.grids(&tables, &batch, &slice) as f64 * scale);
            limits.report(taken as f64 / samples as f64);
            let steps = taken * (3 * SLICE * self.inner.len()) as u64 / COST_PER_STEP;
            limits.check_after(steps)?;
        }
        Ok(mean.estimate())
    }

    pub(super) fn prepare(&self, tables: &mut Tables, batch: &[Outer]) {
        let splits: Vec<_> = batch.iter().map(|outer| outer.splits).collect();
        tables.fill(&self.bands, &splits);
    }

    /// The completions whose outer stack has a deal in `batch`, and middle stack one in `slice`.
    pub(super) fn grids(&self, tables: &Tables, batch: &[Outer], slice: &[[u16; 3]]) -> u128 {
        let lanes = batch.iter().zip(tables.sum(slice, &self.inner));
        let weighted = lanes.map(|(outer, sum)| u128::from(outer.weight) * u128::from(sum));
        weighted.sum::<u128>() * u128::from(self.multiplicity)
    }
}

fn draw<T: Copy, const N: usize>(items: &[T], random: &mut Random) -> [T; N] {
    core::array::from_fn(|_| items[random.below(items.len())])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::sudoku::{Grid, Solver};

    /// Grids that the public calls would enumerate: some cells of a solution, often bunched, and
    /// now and then with a wrong digit.
    fn grid() -> impl Strategy<Value = Grid> {
        let cells = Just(Vec::from_iter(0..81_usize)).prop_shuffle();
        (cells, 22..45_usize, 0..4, 0..30_u8).prop_map(|(mut cells, givens, bunching, stray)| {
            let mut grid = Grid::EMPTY;
            (1..=4)
                .zip(&cells)
                .for_each(|(digit, &cell)| grid.0[cell] = digit);
            grid = Solver::new().solve_any(&grid).unwrap();
            cells.sort_by_key(|&cell| match bunching {
                0 => grid.0[cell] > 6,
                1 => cell / 9 < 2 || cell % 9 == 8,
                2 => cell % 9 < 3,
                _ => false,
            });
            cells[givens..].iter().for_each(|&cell| grid.0[cell] = 0);
            if stray <= 9 {
                grid.0[cells[0]] = stray;
            }
            grid
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(81),
            failure_persistence: None,
            ..ProptestConfig::with_cases(200)
        })]

        #[test]
        fn band_tables_agree_with_enumeration(grid in grid()) {
            const MOST: u64 = 200_000;
            let (count, stop) = Plan::new(&grid).sum(u128::MAX, 1, &Limits::new());
            prop_assert_eq!(stop, None);
            prop_assert_eq!(count.min(MOST.into()), Solver::new().count_up_to(&grid, MOST)?.into());
        }
    }
}
