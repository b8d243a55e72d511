//! The two methods for one problem: the race of searches, and dynamic programming beside it.
//!
//! The race always starts. Dynamic programming gets a share of the work that depends on its forecast
//! (see [`share`]), and the first of the two to finish has the answer.

mod share;

use alloc::boxed::Box;
use alloc::vec::Vec;

pub(super) use self::share::{Outlook, is_due};
use super::portfolio::Portfolio;
use super::strategy::{Goal, Resources, Status, Turn, Work};
use super::summary::{Account, Algorithm};
use crate::cover::dynamic::{Dynamic, Finding, Prospect, Walk, Wanted};
use crate::cover::model::{Matrix, OptionId, Subproblem};
use crate::{Count, Stop};

/// What dynamic programming has left for the rest of the search.
#[derive(Clone, Debug)]
enum Outcome {
    /// The number of all the solutions.
    Total(Count),
    /// All the solutions, of which so many have been listed, besides those that the race had listed.
    Listing { walk: Box<Walk>, listed: u64 },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Methods {
    pub race: Portfolio,
    /// Whether the problem is known to have a small width.
    pub is_narrow: bool,
    dynamic: Option<Dynamic>,
    outcome: Option<Outcome>,
    /// The work of listing from a circuit, and of dynamic programming for an earlier goal.
    other_work: Work,
}

impl Methods {
    /// Starts on the disjoint subproblems `roots`, in the memory of the last search.
    pub fn start(
        &mut self,
        matrix: &Matrix,
        roots: &[Subproblem],
        resources: Resources,
        goal: Goal,
    ) -> Result<(), Stop> {
        (self.dynamic, self.outcome, self.other_work) = (None, None, Work::default());
        self.race.start(matrix, roots, resources, goal)
    }

    /// Where it stands with `goal`. A count takes over the solutions that are ready.
    pub fn status(&mut self, matrix: &Matrix, goal: Goal) -> Status {
        if let (Some(Outcome::Listing { walk, .. }), Goal::Count { .. }) = (&self.outcome, goal) {
            self.race.ready.clear();
            self.outcome = Some(Outcome::Total(walk.circuit().count(matrix)));
        }
        match (&self.outcome, self.race.status(goal)) {
            (Some(Outcome::Total(_)), _) => Status::Exhausted,
            (_, status) => status,
        }
    }

    /// Moves a solution that has been reached to `solution`.
    pub fn take_solution(&mut self, solution: &mut Vec<OptionId>) -> bool {
        self.race.ready.pop(solution)
    }

    /// Gives a turn to the method that is due one.
    pub fn advance(&mut self, turn: Turn) -> Result<(), Stop> {
        if self.outcome.is_some() {
            self.list_one();
            return Ok(());
        }
        let Some(outlook) = self.outlook(turn.goal) else {
            return self.race.advance(turn);
        };
        let wanted = if turn.goal == Goal::List {
            Wanted::Circuit
        } else {
            Wanted::Count
        };
        if let Some(earlier) = self.dynamic.take_if(|dynamic| dynamic.wanted != wanted) {
            self.other_work = self.other_work + Work::of_updates(earlier.statistics);
        }
        let Resources {
            tuning, memo_bytes, ..
        } = self.race.resources;
        let dynamic = self
            .dynamic
            .get_or_insert_with(|| Dynamic::new(wanted, tuning));
        // The tables and the memo share one cap.
        let bytes = outlook.table_bytes(
            turn.matrix,
            memo_bytes.saturating_sub(self.race.store.bytes()),
        );
        if dynamic.bytes() <= bytes && !is_due(dynamic, turn.matrix, outlook, tuning) {
            // The race judges its strategies at the ends of turns, so it gets a whole one.
            let whole = Turn::of(turn.matrix, turn.goal, turn.limits, turn.steps);
            return self.race.advance(whole);
        }
        let finding = dynamic.advance(
            (turn.matrix, &self.race.roots),
            turn.work,
            bytes,
            turn.limits,
        )?;
        self.outcome = finding.map(|finding| match finding {
            Finding::Count(total) => Outcome::Total(total),
            Finding::Circuit(None) => Outcome::Total(Count::ZERO),
            Finding::Circuit(Some(circuit)) => Outcome::Listing {
                walk: Box::new(Walk::new(circuit)),
                listed: 0,
            },
        });
        Ok(())
    }

    /// How the race is getting on, unless dynamic programming cannot help it towards `goal`.
    fn outlook(&self, goal: Goal) -> Option<Outlook> {
        let has_given_up = self
            .dynamic
            .as_ref()
            .is_some_and(|dynamic| dynamic.prospect() == Prospect::Over);
        let can_help = match goal {
            Goal::List => self.race.roots.len() == 1 && self.is_listing_slowly(),
            Goal::Count { .. } => true,
        };
        let is_open = self.race.resources.allows_dynamic_programming() && self.race.effort() > 0;
        (is_open && can_help && !has_given_up).then(|| Outlook {
            is_narrow: self.is_narrow,
            ..Outlook::of(&self.race, goal)
        })
    }

    /// Whether solutions are scarce, and another method could take the listing over.
    pub fn is_listing_slowly(&self) -> bool {
        self.outcome.is_none()
            && self.race.listed().is_some()
            && !self.race.has_plentiful_solutions()
    }

    /// Makes the circuit's next solution ready, unless the race has listed it.
    fn list_one(&mut self) {
        let Some(Outcome::Listing { walk, listed }) = &mut self.outcome else {
            return;
        };
        self.other_work = self.other_work + Work::of_one_step(walk.effort());
        let Some(mut solution) = walk.next(0).map(Vec::from_iter) else {
            self.outcome = Some(Outcome::Total(self.found()));
            return;
        };
        solution.sort_unstable();
        if !self
            .race
            .listed()
            .is_some_and(|seen| seen.contains(&solution))
        {
            *listed += 1;
            self.race
                .ready
                .push(|options| options.append(&mut solution));
        }
    }

    /// The solutions that have been handed out or counted.
    pub fn found(&self) -> Count {
        match &self.outcome {
            Some(Outcome::Total(total)) => total.clone(),
            Some(Outcome::Listing { listed, .. }) => {
                Count(self.race.met().0 + *listed - self.race.ready.len())
            }
            None => self.race.found(),
        }
    }

    pub fn work(&self) -> Work {
        let dynamic = self
            .dynamic
            .iter()
            .map(|dynamic| Work::of_updates(dynamic.statistics));
        self.race.work() + self.other_work + dynamic.sum()
    }

    pub fn progress(&self) -> f64 {
        match self.outcome {
            Some(Outcome::Total(_)) => 1.0,
            _ => self
                .race
                .progress()
                .max(self.dynamic.as_ref().map_or(0.0, Dynamic::progress)),
        }
    }

    pub fn account(&self) -> Account {
        let algorithm = match self.outcome {
            Some(_) => Some(Algorithm::DynamicProgramming),
            None => self.race.algorithm(),
        };
        Account::new(
            self.work(),
            self.dynamic.as_ref().and_then(|dynamic| dynamic.width),
            algorithm,
        )
    }
}
