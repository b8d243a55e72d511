//! Shares attempts out among threads, and yields their puzzles in order.
//!
//! Each attempt has its own stream of random numbers, which depends only on the seed and on the
//! attempt's index. So its result is the same on any thread and in any batch.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::iter::FusedIterator;
use core::ops::Range;

use super::attempt::{self, Attempt, Generated};
use super::error::GenerateError;
use super::generator::Generator;
use crate::sudoku::{Grid, Puzzle, Shape};
use crate::{Stop, threads};

/// The most attempts in one batch, over all threads. Each takes about a kilobyte of memory.
const LARGEST_BATCH: u64 = 1 << 16;

/// The generator gives up when the failed attempts since its last puzzle have cost this much in
/// total, unless the user has set a number of attempts. Digging one minimal classic puzzle costs 1.
const PATIENCE: u64 = 1_000_000;

type Made<T> = Result<Generated<T>, GenerateError>;

impl Generator {
    /// The first of the [`grids`](Self::grids). It is the same on every call.
    ///
    /// # Errors
    ///
    /// If what was asked for cannot be met, or a limit is reached.
    pub fn grid(&self) -> Made<Grid> {
        self.grids(1).next().expect("one item was asked for")
    }

    /// The first `count` classic puzzles, made lazily. For an endless supply, pass `u64::MAX`.
    ///
    /// They are made in batches of up to a few thousand, which is faster than one at a time. A
    /// `Grid` holds neither cages nor regions. For those, use [`puzzles`](Self::puzzles), whose
    /// documentation also describes the iterator.
    pub fn grids(
        &self,
        count: u64,
    ) -> impl FusedIterator<Item = Made<Grid>> + Clone + Debug + use<> {
        let mut stream = self.stream(&Shape::classic(), count);
        if !self.is_classic(&stream.shape) {
            stream.ready.push_back(Err(GenerateError::NotClassic));
        }
        let grid = |puzzle: Puzzle| puzzle.to_grid().expect("the puzzles are classic");
        stream.map(move |made| {
            let (puzzle, solution) = made.map(|it| (grid(it.puzzle), grid(it.solution)))?;
            Ok(Generated { puzzle, solution })
        })
    }

    /// The first of the [`puzzles`](Self::puzzles) of `shape`. It is the same on every call.
    ///
    /// # Errors
    ///
    /// If the shape has no grid, what was asked for cannot be met, or a limit is reached.
    pub fn puzzle(&self, shape: &Shape) -> Made<Puzzle> {
        let first = self.puzzles(shape, 1).next();
        first.expect("one item was asked for")
    }

    /// The first `count` puzzles of `shape`, made lazily. For the classic shape, these are the same
    /// puzzles that [`grids`](Self::grids) gives.
    ///
    /// The iterator ends after its first error. The lower bound of its `size_hint` is the number of
    /// items that are already made, and so will come without a wait.
    pub fn puzzles(
        &self,
        shape: &Shape,
        count: u64,
    ) -> impl FusedIterator<Item = Made<Puzzle>> + Clone + Debug + use<> {
        self.stream(shape, count)
    }

    fn stream(&self, shape: &Shape, count: u64) -> Stream {
        Stream {
            request: self.clone(),
            shape: shape.clone(),
            count,
            ..Stream::default()
        }
    }
}

/// The iterator behind [`Generator::puzzles`].
#[derive(Clone, Debug, Default)]
struct Stream {
    request: Generator,
    shape: Shape,
    count: u64,
    delivered: u64,
    attempts: u64,
    /// The number of misses since the last hit, and their total cost.
    misses: u64,
    waste: u64,
    /// The items that have been made but not yet delivered. Only the last can be an error.
    ready: VecDeque<Made<Puzzle>>,
}

impl Stream {
    /// Makes a batch of attempts, and queues the puzzles of those that succeed.
    fn refill(&mut self) -> Result<(), GenerateError> {
        if self.attempts == 0 {
            self.request.check(&self.shape)?;
        }
        let (request, threads) = (&self.request, self.request.threads.unwrap_or(1));
        let results = threads::map(threads, self.shares(threads as u64), |share| {
            // If an error stops a thread, the results that it has so far are kept.
            let mut made = Vec::new();
            let ended = attempt::make(request, &self.shape, share, &mut made);
            made.into_iter().map(Ok).chain(ended.err().map(Err))
        });
        for attempt in results.into_iter().flatten() {
            self.attempts += 1;
            match attempt? {
                Attempt::Miss { cost } => {
                    self.misses += 1;
                    self.waste += cost;
                }
                Attempt::Hit(made) => {
                    self.ready.push_back(Ok(made));
                    self.misses = 0;
                    self.waste = 0;
                }
            }
            let attempts = self.misses;
            if (request.attempts).map_or(self.waste >= PATIENCE, |most| attempts >= most) {
                return Err(GenerateError::TooRare { attempts });
            } else if attempts >= request.limits.step_budget().max(1) {
                return Err(Stop::Steps.into());
            }
        }
        Ok(())
    }

    /// The indices of the attempts in the next batch, with one range for each thread.
    ///
    /// The size of a batch is the number of attempts that the remaining puzzles are expected to
    /// need, judging by the success rate so far. It is capped so that puzzles keep arriving, but
    /// the cap is large enough to fill the solver's SIMD lanes.
    fn shares(&self, threads: u64) -> Vec<Range<u64>> {
        let most = match self.shape.side() as u64 {
            side if !self.request.is_minimal_classic(&self.shape) => (100_000 / side.pow(4)).max(2),
            _ if !self.request.wanted.is_anything() => 1024,
            _ => 4096,
        };
        let attempts_per_hit = (self.attempts + 1).div_ceil(self.delivered + 1);
        let needed = (self.count - self.delivered).saturating_mul(attempts_per_hit);
        let batch = needed.min(most * threads).min(LARGEST_BATCH);
        let (share, end) = (batch.div_ceil(threads), self.attempts + batch);
        let starts = (self.attempts..end).step_by(share as usize);
        starts.map(|start| start..end.min(start + share)).collect()
    }
}

impl Iterator for Stream {
    type Item = Made<Puzzle>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.delivered == self.count {
            return None;
        }
        while self.ready.is_empty() {
            let ended = self.refill();
            self.ready.extend(ended.err().map(Err));
        }
        let made = self.ready.pop_front()?;
        if made.is_ok() {
            self.delivered += 1;
            (self.request.limits).report(self.delivered as f64 / self.count as f64);
        } else {
            self.count = self.delivered;
        }
        Some(made)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let due = usize::try_from(self.count - self.delivered).ok();
        (self.ready.len().min(due.unwrap_or(usize::MAX)), due)
    }
}

impl FusedIterator for Stream {}
