//! Counts a problem part by part, and multiplies.

use core::mem;

use super::{Methods, Odometer};
use crate::cover::search::meter::Meter;
use crate::cover::search::parts::Parts;
use crate::cover::search::strategy::{Goal, Resources, Status};
use crate::{Count, Stop};

#[derive(Clone, Debug)]
pub(super) struct Product {
    pub limit: Option<u64>,
    /// If there are several parts, this first finds a solution of each, so that a part with none does
    /// not wait behind one that is hard to count.
    firsts: Option<Odometer>,
    /// The part that is being counted, of how many, and its search.
    next: usize,
    parts: usize,
    pub search: Methods,
    /// The counts of the earlier parts multiply to `earlier * latest`. The second is kept small, so that
    /// most multiplications are short.
    earlier: Count,
    latest: Count,
}

impl Product {
    pub fn new(parts: &Parts, limit: Option<u64>, resources: Resources) -> Self {
        let mut search = Methods::default();
        search.start_on_part(&parts.parts[0], resources);
        Self {
            limit,
            firsts: (parts.parts.len() > 1).then(|| Odometer::new(parts, resources)),
            next: 0,
            parts: parts.parts.len(),
            search,
            earlier: Count::from(1_u64),
            latest: Count::from(1_u64),
        }
    }

    /// Counts on for one turn. It has `Reached` its goal once the count is known to be at least the
    /// limit, and is `Exhausted` once the count is known.
    pub fn advance(&mut self, parts: &Parts, meter: &mut Meter) -> Result<Status, Stop> {
        if let Some(firsts) = &mut self.firsts {
            match firsts.advance(parts, meter)? {
                Status::Reached => self.firsts = None,
                status => return Ok(status),
            }
        }
        // The parts to come have a solution each, so this one need only make up the limit.
        let so_far = self.latest.to_u64().unwrap_or(u64::MAX);
        let limit = self.limit.map(|limit| limit.div_ceil(so_far));
        if limit == Some(1) && self.parts > 1 {
            return Ok(Status::Reached);
        }
        let matrix = &parts.parts[self.next].matrix;
        let status = self.search.advance(matrix, Goal::Count { limit }, meter)?;
        let (Status::Exhausted, Some(part)) = (status, parts.parts.get(self.next + 1)) else {
            return Ok(status);
        };
        match self.latest.to_u128() {
            Some(_) => self.latest *= self.search.found(),
            None => self.earlier *= mem::replace(&mut self.latest, self.search.found()),
        }
        self.search.start_on_part(part, self.search.race.resources);
        self.next += 1;
        Ok(Status::Searching)
    }

    /// A number of solutions that there are known to be. Once it is `Exhausted`, that is the count.
    pub fn at_least(&self) -> Count {
        self.earlier.clone() * self.latest.clone() * self.search.found()
    }

    /// The share of the work that is done, were all parts alike.
    pub fn progress(&self) -> f64 {
        (self.next as f64 + self.search.progress()) / self.parts as f64
    }
}
