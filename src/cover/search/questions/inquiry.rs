//! Several searches that together answer one question, within the limits of one call.

use alloc::vec::Vec;

use crate::cover::dynamic::{Circuit, Dynamic, Finding};
use crate::cover::model::{Matrix, OptionId};
use crate::cover::search::method::{Outlook, is_due};
use crate::cover::search::parts::{Firsts, Part};
use crate::cover::search::portfolio::Portfolio;
use crate::cover::search::strategy::{Goal, Resources, Status, Turn};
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

/// What a turn that was offered to dynamic programming has come to.
pub(crate) enum Compiled {
    /// It has left the turn to the search.
    NotDue,
    NotYet,
    NoSolution,
    Circuit(Circuit),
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

    /// Gives `dynamic` a turn on `part`, if it is due one beside a search with this `outlook`.
    pub fn compile(
        &mut self,
        dynamic: &mut Dynamic,
        part: &Part,
        outlook: Outlook,
        resources: Resources,
    ) -> Result<Compiled, Stop> {
        let outlook = Outlook {
            is_narrow: part.is_narrow,
            ..outlook
        };
        if !(resources.allows_dynamic_programming()
            && is_due(dynamic, &part.matrix, outlook, resources.tuning))
        {
            return Ok(Compiled::NotDue);
        }
        let (before, work) = (
            dynamic.statistics.nodes,
            self.turn(&part.matrix, Goal::List)?.work,
        );
        // The other half of the cap is for the memo or the open nodes of the search.
        let finding = dynamic.advance(
            (&part.matrix, &part.roots),
            work,
            outlook.table_bytes(&part.matrix, resources.memo_bytes / 2),
            self.limits,
        )?;
        self.spend(dynamic.statistics.nodes - before);
        Ok(match finding {
            Some(Finding::Circuit(circuit)) => {
                circuit.map_or(Compiled::NoSolution, Compiled::Circuit)
            }
            _ => Compiled::NotYet,
        })
    }

    /// One solution of each of `parts`, unless some part has none.
    pub fn first_solutions(
        &mut self,
        parts: &[Part],
        resources: Resources,
    ) -> Result<Option<Vec<Vec<OptionId>>>, Stop> {
        let mut firsts = Firsts::new(parts, resources);
        while firsts.status == Status::Searching {
            let before = firsts.work().statistics.nodes;
            firsts.advance(parts, self.turn(&parts[0].matrix, Goal::List)?)?;
            self.spend(firsts.work().statistics.nodes - before);
        }
        Ok((firsts.status == Status::Reached).then_some(firsts.solutions))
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
