//! Deals attempts out to threads, and hands their puzzles over in order.
//!
//! Each attempt has a random stream of its own, so it does not matter which thread makes it, or
//! with how many others.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::iter::FusedIterator;
use core::ops::Range;

use super::error::GenerateError;
use super::generated::{Attempt, Generated, Miss, Values};
use super::request::Request;
use super::{classic, shaped};
use crate::sudoku::{Grid, Puzzle, Shape};
use crate::{Progress, Stop, threads};

/// The most attempts in progress, whatever the threads. Each takes about a kilobyte.
const LARGEST_ROUND: u64 = 1 << 16;

/// How many unwanted puzzles an attempt that is off target counts as: it has dug many times.
const OFF_TARGET: u64 = 100;

#[derive(Clone, Debug)]
pub(super) struct Stream {
    request: Request,
    shape: Shape,
    count: u64,
    delivered: u64,
    /// How many attempts have been made, and how many of the latest missed.
    attempts: u64,
    misses: u64,
    /// What those misses have cost, in puzzles made and not wanted.
    waste: u64,
    /// What has been made but not yet delivered. An error is the last of it.
    ready: VecDeque<Result<Values, GenerateError>>,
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

    /// Classic puzzles, or an error if the request is for others.
    pub fn of_grids(request: Request, count: u64) -> Self {
        let mut stream = Self::new(request, &Shape::classic(), count);
        if !stream.request.is_classic(&stream.shape) {
            stream.ready.push_back(Err(GenerateError::NotClassic));
        }
        stream
    }

    /// The next puzzle, of which one at least must be due.
    pub fn make(&mut self) -> Result<Values, GenerateError> {
        loop {
            if let Some(made) = self.ready.pop_front() {
                let values = made?;
                self.delivered += 1;
                self.request
                    .limits
                    .report(self.delivered as f64 / self.count as f64);
                return Ok(values);
            }
            if let Err(error) = self.refill() {
                self.ready.push_back(Err(error));
            }
        }
    }

    fn due(&self) -> u64 {
        self.count - self.delivered
    }

    fn next(&mut self) -> Option<Result<Values, GenerateError>> {
        let made = (self.due() > 0).then(|| self.make())?;
        if made.is_err() {
            self.count = self.delivered;
        }
        Some(made)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let due = usize::try_from(self.due()).ok();
        (self.ready.len().min(due.unwrap_or(usize::MAX)), due)
    }

    /// Makes a round of attempts, and queues the puzzles that are wanted.
    fn refill(&mut self) -> Result<(), GenerateError> {
        if self.attempts == 0 {
            self.request.check(&self.shape)?;
        }
        let rounds = threads::map(self.request.threads, self.shares(), |share| {
            self.attempt(share)
        });
        for (made, ended) in rounds {
            for attempt in made {
                self.attempts += 1;
                (self.misses, self.waste) = match attempt {
                    Ok(_) => (0, 0),
                    Err(Miss::Unwanted) => (self.misses + 1, self.waste + 1),
                    Err(Miss::OffTarget) => (self.misses + 1, self.waste + OFF_TARGET),
                };
                self.ready.extend(attempt.ok().map(Ok));
                self.check_patience()?;
            }
            ended?;
        }
        Ok(())
    }

    fn check_patience(&self) -> Result<(), GenerateError> {
        match self.misses {
            0 => Ok(()),
            attempts if self.is_out_of_patience() => Err(GenerateError::TooRare { attempts }),
            steps if steps >= self.request.limits.step_budget() => Err(Stop::Steps.into()),
            _ => Ok(()),
        }
    }

    fn is_out_of_patience(&self) -> bool {
        match self.request.attempts {
            Some(attempts) => self.misses >= attempts,
            None if !self.request.has_target() => self.misses >= 1_000_000,
            None => {
                // The work of an attempt, roughly. Below 9x9, that for each orbit is hardly less.
                let side = self.shape.side();
                let work = self.request.symmetry.orbits(side).count() * side.max(9).pow(3);
                self.waste >= OFF_TARGET * (10_000_000 / work as u64).max(10)
            }
        }
    }

    /// Whether the puzzles are classic ones that can be dug side by side.
    fn is_batched(&self) -> bool {
        self.request.is_classic(&self.shape) && !self.request.has_target()
    }

    /// The attempts of the next round, by thread: as many as the puzzles due should take at the
    /// rate so far, or enough to fill the lanes of the solver while puzzles still keep coming.
    fn shares(&self) -> Vec<Range<u64>> {
        let most = match self.shape.side() as u64 {
            side if !self.is_batched() => (100_000 / side.pow(4)).max(2),
            _ if !self.request.wanted.is_anything() => 1024,
            _ => 4096,
        };
        let threads = self.request.threads as u64;
        let rate = (self.attempts + 1).div_ceil(self.delivered + 1);
        let needed = self.due().saturating_mul(rate);
        let round = needed.min(most * threads).min(LARGEST_ROUND);
        let (share, end) = (round.div_ceil(threads), self.attempts + round);
        let starts = (self.attempts..end).step_by(share as usize);
        starts.map(|start| start..end.min(start + share)).collect()
    }

    /// The puzzle of each attempt if it is wanted, up to the error that ended them, if one did.
    fn attempt(&self, share: Range<u64>) -> (Vec<Attempt>, Result<(), GenerateError>) {
        // The steps and the gauge count puzzles, not the work of the searches within them.
        let limits = self.request.limits.clone();
        let limits = limits.steps(u64::MAX).progress(&Progress::new());
        let streams = share.map(|index| self.request.random(index));
        let mut made = Vec::new();
        let ended = match self.is_batched() {
            true => classic::make(streams, &self.request, &limits, &mut made).map_err(Stop::into),
            false => shaped::make(streams, &self.request, &self.shape, &limits, &mut made),
        };
        (made, ended)
    }
}

/// Classic puzzles, from [`Generator::grids`](super::Generator::grids). An error is the last item.
///
/// The lower bound of its `size_hint` is the number of items that will come without a wait.
#[derive(Clone, Debug)]
#[must_use]
pub struct Grids(pub(super) Stream);

impl Iterator for Grids {
    type Item = Result<Generated<Grid>, GenerateError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.0.next()?.map(Values::into_grids))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl FusedIterator for Grids {}

/// Puzzles of any shape, from [`Generator::puzzles`](super::Generator::puzzles). An error is the
/// last item.
///
/// The lower bound of its `size_hint` is the number of items that will come without a wait.
#[derive(Clone, Debug)]
#[must_use]
pub struct Puzzles(pub(super) Stream);

impl Iterator for Puzzles {
    type Item = Result<Generated<Puzzle>, GenerateError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.0.next()?.map(|made| made.into_puzzles(&self.0.shape)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl FusedIterator for Puzzles {}
