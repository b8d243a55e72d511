//! Several searches that together answer one question, within the limits of one call.

use alloc::vec::Vec;

use crate::cover::model::{Matrix, OptionId};
use crate::cover::search::portfolio::Portfolio;
use crate::cover::search::strategy::{Goal, Status, Turn};
use crate::{Limits, Stop};

/// The limits of a call, and the steps that all its searches have taken.
pub(crate) struct Inquiry<'a> {
    pub limits: &'a Limits,
    steps: u64,
}

/// What a search for one more solution has come to.
pub(crate) enum Answer {
    /// The options, ascending.
    Solution(Vec<OptionId>),
    NoMore,
    /// It has used up its effort.
    Unknown,
}

impl<'a> Inquiry<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self { limits, steps: 0 }
    }

    /// The next turn, unless a limit has been reached.
    pub fn turn<'t>(&'t self, matrix: &'t Matrix, goal: Goal) -> Result<Turn<'t>, Stop> {
        let left = self.limits.left_after(self.steps)?;
        Ok(Turn::of(matrix, goal, self.limits, left))
    }

    /// Notes a turn's `steps`: one at the least, so that a budget ends any number of tiny turns.
    pub fn spend(&mut self, steps: u64) {
        self.steps += steps.max(1);
    }

    /// Lets `search` go on until it reaches `goal`, is exhausted, or has come to `effort` in all.
    pub fn pursue(
        &mut self,
        search: &mut Portfolio,
        matrix: &Matrix,
        goal: Goal,
        effort: u64,
    ) -> Result<Status, Stop> {
        while search.status(goal) == Status::Searching && search.effort() < effort {
            let before = search.statistics().nodes;
            search.advance(self.turn(matrix, goal)?)?;
            self.spend(search.statistics().nodes - before);
        }
        Ok(search.status(goal))
    }

    /// [`pursue`](Self::pursue)s the next solution.
    pub fn next(
        &mut self,
        search: &mut Portfolio,
        matrix: &Matrix,
        effort: u64,
    ) -> Result<Answer, Stop> {
        let mut solution = Vec::new();
        Ok(match self.pursue(search, matrix, Goal::List, effort)? {
            Status::Searching => Answer::Unknown,
            Status::Exhausted => Answer::NoMore,
            Status::Reached => {
                search.take_solution(&mut solution);
                solution.sort_unstable();
                Answer::Solution(solution)
            }
        })
    }
}
