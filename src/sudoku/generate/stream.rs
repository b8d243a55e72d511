//! Shares attempts out among threads, and yields their puzzles in order.
//!
//! Each attempt has its own stream of random numbers, which depends only on the seed and on the
//! attempt's index. So its result is the same on any thread and in any batch.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::ops::Range;

use super::error::GenerateError;
use super::generated::{Attempt, Generated};
use super::request::Request;
use super::{attempt, classic};
use crate::sudoku::{Puzzle, Shape};
use crate::{Progress, Stop, threads};

/// The most attempts in one batch, over all threads. Each takes about a kilobyte of memory.
const LARGEST_BATCH: u64 = 1 << 16;

/// The generator gives up when the misses since the last hit have cost this much in total, unless
/// the user has set a number of attempts.
const PATIENCE: u64 = 1_000_000;

/// The iterator behind [`Generator::puzzles`](super::Generator::puzzles).
#[derive(Clone, Debug)]
pub(super) struct Stream {
    request: Request,
    shape: Shape,
    count: u64,
    delivered: u64,
    attempts: u64,
    /// The number of misses since the last hit, and their total cost.
    misses: u64,
    waste: u64,
    /// The items that have been made but not yet delivered. Only the last can be an error.
    ready: VecDeque<Result<Generated<Puzzle>, GenerateError>>,
}

impl Stream {
    pub fn new(request: Request, shape: &Shape, count: u64) -> Self {
        Self {
            request,
            shape: shape.clone(),
            count,
            delivered: 0,
            attempts: 0,
            misses: 0,
            waste: 0,
            ready: VecDeque::new(),
        }
    }

    /// A stream of classic puzzles. It yields only an error if `request` is for another kind.
    pub fn classic(request: Request, count: u64) -> Self {
        let mut stream = Self::new(request, &Shape::classic(), count);
        if !stream.request.is_classic(&stream.shape) {
            stream.ready.push_back(Err(GenerateError::NotClassic));
        }
        stream
    }

    fn due(&self) -> u64 {
        self.count - self.delivered
    }

    /// Makes a batch of attempts, and queues the puzzles of those that hit.
    fn refill(&mut self) -> Result<(), GenerateError> {
        if self.attempts == 0 {
            self.request.check(&self.shape)?;
        }
        let shares = self.shares();
        for (made, ended) in threads::map(self.request.threads, shares, |share| self.make(share)) {
            for attempt in made {
                self.attempts += 1;
                match attempt {
                    Attempt::Hit(made) => {
                        (self.misses, self.waste) = (0, 0);
                        self.ready.push_back(Ok(made));
                    }
                    Attempt::Miss { cost } => self.record_miss(cost)?,
                }
            }
            ended?;
        }
        Ok(())
    }

    /// Counts a miss, and returns an error if it is time to give up.
    fn record_miss(&mut self, cost: u64) -> Result<(), GenerateError> {
        self.misses += 1;
        self.waste += cost;
        let (attempts, allowed) = (self.misses, self.request.attempts);
        if allowed.map_or(self.waste >= PATIENCE, |allowed| attempts >= allowed) {
            return Err(GenerateError::TooRare { attempts });
        }
        if attempts >= self.request.limits.step_budget() {
            return Err(Stop::Steps.into());
        }
        Ok(())
    }

    /// Whether the request is for minimal classic puzzles, which have a faster method.
    fn is_minimal_classic(&self) -> bool {
        self.request.is_classic(&self.shape) && !self.request.has_target()
    }

    /// The indices of the attempts in the next batch, with one range for each thread.
    ///
    /// A batch has as many attempts as the remaining puzzles should take at the hit rate so far. It
    /// is capped so that puzzles keep arriving, but is large enough to fill the solver's SIMD lanes.
    fn shares(&self) -> Vec<Range<u64>> {
        let most = match self.shape.side() as u64 {
            side if !self.is_minimal_classic() => (100_000 / side.pow(4)).max(2),
            _ if !self.request.wanted.is_anything() => 1024,
            _ => 4096,
        };
        let threads = self.request.threads as u64;
        let attempts_per_hit = (self.attempts + 1).div_ceil(self.delivered + 1);
        let needed = self.due().saturating_mul(attempts_per_hit);
        let batch = needed.min(most * threads).min(LARGEST_BATCH);
        let (share, end) = (batch.div_ceil(threads), self.attempts + batch);
        let starts = (self.attempts..end).step_by(share as usize);
        starts.map(|start| start..end.min(start + share)).collect()
    }

    /// Makes the attempts of one thread. If an error stops them, the earlier results are kept.
    fn make(&self, share: Range<u64>) -> (Vec<Attempt>, Result<(), GenerateError>) {
        // The user's step budget counts attempts, and their progress counts puzzles. The searches
        // within an attempt must not touch either.
        let limits = self.request.limits.clone();
        let limits = limits.steps(u64::MAX).progress(&Progress::new());
        let streams = share.map(|index| self.request.random(index));
        let mut made = Vec::new();
        let ended = match self.is_minimal_classic() {
            true => classic::make(streams, &self.request, &limits, &mut made).map_err(Stop::into),
            false => attempt::make(streams, &self.request, &self.shape, &limits, &mut made),
        };
        (made, ended)
    }
}

impl Iterator for Stream {
    type Item = Result<Generated<Puzzle>, GenerateError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.due() == 0 {
            return None;
        }
        while self.ready.is_empty() {
            if let Err(error) = self.refill() {
                self.ready.push_back(Err(error));
            }
        }
        let made = self.ready.pop_front()?;
        if made.is_ok() {
            self.delivered += 1;
            let fraction = self.delivered as f64 / self.count as f64;
            self.request.limits.report(fraction);
        } else {
            self.count = self.delivered;
        }
        Some(made)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let due = usize::try_from(self.due()).ok();
        (self.ready.len().min(due.unwrap_or(usize::MAX)), due)
    }
}

impl core::iter::FusedIterator for Stream {}
