//! Looks for one solution of each part.
//!
//! Every question begins with this, since a part that plainly has no solution must not wait behind one
//! that is hard. For the same reason, a part that takes long is put off until the others have been tried.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::mem;

use super::Part;
use crate::Stop;
use crate::cover::model::OptionId;
use crate::cover::search::method::Methods;
use crate::cover::search::strategy::{Goal, Resources, Status, Turn, Work};
use crate::cover::search::summary::Account;
use crate::cover::tuning::scaled;

/// With no more parts than this, the search of each is kept, to go on to its further solutions.
const FEW_PARTS: usize = 8;
/// A part that was put off gets this many times the effort at its next try.
const GROWTH: u64 = 8;

#[derive(Clone, Debug)]
pub(crate) struct Firsts {
    pub resources: Resources,
    /// The parts that have no solution yet, each with the effort that its next try may take.
    waiting: VecDeque<(usize, u64)>,
    /// The search of the first of them, if it has begun.
    search: Option<Methods>,
    /// For each part, its solution with the options ascending; and its search, if that is kept.
    pub solutions: Vec<Vec<OptionId>>,
    pub searches: Vec<Option<Methods>>,
    done: Account,
    pub status: Status,
}

impl Firsts {
    pub fn new(parts: &[Part], resources: Resources) -> Self {
        let effort = |part: &Part| scaled(resources.tuning.first_try, part.matrix.entries.len());
        Self {
            resources: Resources {
                memo_bytes: resources.memo_bytes / parts.len().min(FEW_PARTS),
                ..resources
            },
            waiting: parts.iter().map(effort).enumerate().collect(),
            search: None,
            solutions: alloc::vec![Vec::new(); parts.len()],
            searches: Vec::new(),
            done: Account::default(),
            status: Status::Searching,
        }
    }

    /// Searches for one turn. The status becomes `Reached` once every part has a solution, and
    /// `Exhausted` if one has none.
    pub fn advance(&mut self, parts: &[Part], turn: Turn) -> Result<(), Stop> {
        let (nth, effort) = self.waiting[0];
        let (matrix, goal) = (&parts[nth].matrix, Goal::List);
        let search = match &mut self.search {
            Some(search) => search,
            unstarted => {
                let mut search = Methods::default();
                parts[nth].start(&mut search, self.resources, goal)?;
                unstarted.insert(search)
            }
        };
        if search.status(matrix, goal) == Status::Searching {
            search.advance(Turn {
                matrix,
                goal,
                ..turn
            })?;
        }
        let status = search.status(matrix, goal);
        if status == Status::Searching && (search.work().effort < effort || self.waiting.len() == 1)
        {
            return Ok(());
        }
        self.done = self.done + search.account();
        self.waiting.pop_front();
        match status {
            Status::Searching => self.waiting.push_back((nth, effort.saturating_mul(GROWTH))),
            Status::Exhausted => self.status = Status::Exhausted,
            Status::Reached => {
                search.take_solution(&mut self.solutions[nth]);
                self.solutions[nth].sort_unstable();
                if parts.len() <= FEW_PARTS {
                    self.searches.resize_with(parts.len(), || None);
                    self.searches[nth] = mem::take(&mut self.search);
                }
                self.status = if self.waiting.is_empty() {
                    Status::Reached
                } else {
                    Status::Searching
                };
            }
        }
        self.search = None;
        Ok(())
    }

    pub fn work(&self) -> Work {
        self.done.work + self.search.iter().map(Methods::work).sum()
    }

    pub fn account(&self) -> Account {
        self.search
            .iter()
            .fold(self.done, |done, search| done + search.account())
    }
}
