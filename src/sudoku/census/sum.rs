//! Works through a [`Plan`]: in full, or at random.

use alloc::{boxed::Box, vec::Vec};
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use core::{array, iter};

use fearless_simd::{dispatch, prelude::*, u16x16};

use super::deals::{Deal, Weighted};
use super::plan::Plan;
use super::sampling::Sampler;
use super::tables::{self, LANES};
use crate::random::Random;
use crate::{Limits, Stop, threads};

/// The deals of the middle stack that are summed between two checks of the limits.
const SLICE: usize = 256;
/// Each thread has tables of its own; this keeps them all within half a gigabyte.
const MOST_THREADS: u64 = 64;
/// Less work than this, about a millisecond's, does not repay another thread.
const COST_PER_THREAD: u64 = 4_000_000;
/// The vector operations that count as one step of [`Limits::steps`].
const COST_PER_STEP: u64 = 64;

/// The completions found so far, and the limit, if any, that stopped the count.
pub(super) type Subtotal = (u128, Option<Stop>);

/// Takes the total so far, and says whether to go on.
type Proceed<'a> = &'a mut dyn FnMut(u128) -> bool;

impl Plan {
    /// Sums until the end, a limit, or a total of `enough`.
    pub fn sum(&self, enough: u128, threads: usize, limits: &Limits) -> Subtotal {
        let batches = Vec::from_iter(self.outer.chunks(LANES));
        let slices = batches.len() * self.middle.len().div_ceil(SLICE);
        let (next_batch, slices_done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = |_| {
            let (mut total, mut stop) = (0, None);
            while let Some(batch) = batches.get(next_batch.fetch_add(1, Relaxed)) {
                let mut proceed = |subtotal| {
                    let done = slices_done.fetch_add(1, Relaxed) as f64 / slices as f64;
                    limits.report(done);
                    let steps = (done * self.cost as f64) as u64 / COST_PER_STEP;
                    stop = limits.check_after(steps).err();
                    stop.is_none() && total + subtotal < enough
                };
                total += self.part(batch, &self.middle, &mut proceed);
                if stop.is_some() || total >= enough {
                    next_batch.store(batches.len(), Relaxed);
                }
            }
            (total, stop)
        };
        let worthwhile = (self.cost / COST_PER_THREAD).clamp(1, MOST_THREADS) as usize;
        let workers = 0..threads.min(worthwhile).min(batches.len());
        let subtotals = threads::map(threads, workers.collect(), work);
        let total = subtotals.iter().map(|&(total, _)| total).sum();
        (total, subtotals.iter().find_map(|&(_, stop)| stop))
    }

    /// Samples the sum. A sample is one batch of outer deals and one slice of middle deals.
    pub fn sampler(&self) -> Sampler<'_> {
        // Each deal is listed as often as its weight says, so that all are drawn with equal chances.
        let copies = |&it: &Weighted| (0..it.weight).map(move |_| Weighted { weight: 1, ..it });
        let outer = Vec::from_iter(self.outer.iter().flat_map(copies));
        let scale = (outer.len() * self.middle.len()) as f64 / (LANES * SLICE) as f64;
        let sample = move |random: &mut Random| {
            let batch = [(); LANES].map(|()| outer[random.below(outer.len())]);
            let slice = [(); SLICE].map(|()| self.middle[random.below(self.middle.len())]);
            self.part(&batch, &slice, &mut |_| true) as f64 * scale
        };
        let cost = (3 * SLICE * self.inner.len()) as u64;
        (Box::new(sample), cost / COST_PER_STEP)
    }

    /// The completions whose outer stack has a deal in `batch`, and whose middle stack has one in
    /// `middle`. Before each slice of those, it asks whether to `proceed`.
    fn part(&self, batch: &[Weighted], middle: &[Deal], proceed: Proceed) -> u128 {
        let mut total = 0;
        dispatch!(self.level, simd => {
            // With one allocation for the three tables, the allocator keeps the memory between calls.
            let size = (self.bands.iter()).fold(1, |most, band| most.max(band.height * band.width));
            let mut tables = vec![u16x16::splat(simd, 0); 3 * size];
            for (nth, table) in tables.chunks_mut(size).enumerate() {
                // Lanes past the end of a short batch repeat its deals, and are then ignored.
                let columns = array::from_fn(|lane| batch[lane % batch.len()].splits[nth]);
                self.bands[nth].fill(simd, table, columns);
            }
            for slice in middle.chunks(SLICE) {
                if !proceed(total) {
                    break;
                }
                let mut sums = [0; LANES];
                for deal in slice {
                    let start = |at: usize| at * size + self.bands[at].width * deal[at] as usize;
                    tables::add(simd, [0, 1, 2].map(|at| &tables[start(at)..]), &self.inner, &mut sums);
                }
                for (deal, sum) in iter::zip(batch, sums) {
                    total += u128::from(deal.weight) * u128::from(sum) * self.multiplicity;
                }
            }
        });
        total
    }
}
