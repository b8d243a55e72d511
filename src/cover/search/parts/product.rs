//! Counts a problem part by part, and multiplies.

use core::mem;

use super::{Firsts, Part};
use crate::cover::search::method::Methods;
use crate::cover::search::strategy::{Goal, Resources, Status, Turn, Work};
use crate::cover::search::summary::Account;
use crate::{Count, Stop};

#[derive(Clone, Debug)]
pub(crate) struct Product {
    pub limit: Option<u64>,
    resources: Resources,
    /// It goes first if there are several parts.
    firsts: Option<Firsts>,
    /// The part that is being counted, its search, and whether that has been started on it.
    next: usize,
    search: Methods,
    is_started: bool,
    /// The counts of the earlier parts multiply to `earlier * latest`. The second is kept small, so that
    /// most multiplications are short.
    earlier: Count,
    latest: Count,
    done: Account,
    /// `Reached` once the count is known to be at least the limit, and `Exhausted` once it is known.
    pub status: Status,
}

impl Product {
    pub fn new(parts: &[Part], limit: Option<u64>, resources: Resources) -> Self {
        Self {
            limit,
            resources,
            firsts: (parts.len() > 1).then(|| Firsts::new(parts, resources)),
            next: 0,
            search: Methods::default(),
            is_started: false,
            earlier: Count::from(1_u64),
            latest: Count::from(1_u64),
            done: Account::default(),
            status: Status::Searching,
        }
    }

    /// Counts on for one turn, or to the end of a part.
    pub fn advance(&mut self, parts: &[Part], turn: Turn) -> Result<(), Stop> {
        if let Some(firsts) = &mut self.firsts {
            firsts.advance(parts, turn)?;
            if firsts.status == Status::Exhausted {
                (self.latest, self.status) = (Count::ZERO, Status::Exhausted);
            }
            if let Some(firsts) = self
                .firsts
                .take_if(|firsts| firsts.status != Status::Searching)
            {
                self.done = firsts.account();
            }
            return Ok(());
        }
        // The parts to come have a solution each, so this one need only make up the limit.
        let so_far = self.latest.to_u64().unwrap_or(u64::MAX);
        let limit = self.limit.map(|limit| limit.div_ceil(so_far));
        let (matrix, goal) = (&parts[self.next].matrix, Goal::Count { limit });
        if !self.is_started {
            parts[self.next].start(&mut self.search, self.resources, goal)?;
            self.is_started = true;
        }
        if self.search.status(matrix, goal) == Status::Searching {
            self.search.advance(Turn {
                matrix,
                goal,
                ..turn
            })?;
        }
        let status = self.search.status(matrix, goal);
        if status != Status::Searching {
            if self.latest.to_u128().is_none() {
                self.earlier *= mem::replace(&mut self.latest, self.search.found());
            } else {
                self.latest *= self.search.found();
            }
            (self.done, self.next, self.is_started) =
                (self.done + self.search.account(), self.next + 1, false);
            if status == Status::Reached || self.next == parts.len() {
                self.status = status;
            } else if self.limit.is_some_and(|limit| self.latest >= limit) {
                self.status = Status::Reached;
            }
        }
        Ok(())
    }

    /// A number of solutions that there are known to be. Once it is `Exhausted`, that is the count.
    pub fn at_least(&self) -> Count {
        let current = match (&self.firsts, self.current()) {
            (Some(_), _) => Count::ZERO,
            (None, Some(search)) => search.found(),
            (None, None) => Count::from(u64::from(self.next > 0)),
        };
        self.earlier.clone() * self.latest.clone() * current
    }

    fn current(&self) -> Option<&Methods> {
        self.is_started.then_some(&self.search)
    }

    /// The share of the work that is done, were all parts alike.
    pub fn progress(&self, parts: &[Part]) -> f64 {
        (self.next as f64 + self.current().map_or(0.0, Methods::progress)) / parts.len() as f64
    }

    /// The search of the part that is being counted.
    pub fn search(&mut self) -> &mut Methods {
        &mut self.search
    }

    pub fn has_outgrown_memo(&self) -> bool {
        self.current()
            .is_some_and(|search| search.race.has_outgrown_memo())
    }

    pub fn work(&self) -> Work {
        let firsts = self.firsts.iter().map(Firsts::work);
        self.done.work + firsts.chain(self.current().map(Methods::work)).sum()
    }

    pub fn account(&self) -> Account {
        let firsts = self.firsts.iter().map(Firsts::account);
        firsts
            .chain(self.current().map(Methods::account))
            .fold(self.done, |done, other| done + other)
    }
}
