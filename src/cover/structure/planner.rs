//! Tries the methods of decomposition in turn.

use super::decomposition::Decomposition;
use super::fields::fields;
use crate::cover::model::{Allowance, Columns, Footprint, Matrix, Retry};
use crate::cover::tuning::{Tuning, scaled};
use crate::random::Random;
use crate::{Limits, Stop};

/// One try at a decomposition. A method adds all the options to the `plan`, or gives `None` to give up.
pub(super) struct Attempt<'a> {
    pub matrix: &'a Matrix,
    pub columns: &'a Columns,
    pub random: Random,
    pub plan: Decomposition,
    pub allowance: Allowance<'a>,
    pub tuning: &'a Tuning,
}

/// Makes decompositions of one matrix, each by another method or with other random choices.
#[derive(Clone, Debug, Default)]
pub(crate) struct Planner {
    columns: Columns,
    /// It has the fields, and no node.
    blank: Decomposition,
    retry: Retry,
    pub attempts: u64,
    pub effort: u64,
}

impl Planner {
    /// The next attempt. `None` if its states would not fit a [`State`](super::State), or it takes too long.
    pub fn attempt(
        &mut self,
        matrix: &Matrix,
        tuning: &Tuning,
        limits: &Limits,
    ) -> Result<Option<Decomposition>, Stop> {
        // Note the attempt before the set-up below. If the set-up outlasts the deadline, the next call
        // then knows that it is a second attempt, and runs to the end.
        let limits = &self.retry.begin(limits)?;
        if self.attempts == 0 {
            Footprint::COPY.times(6).check(matrix)?;
            self.columns.load(matrix)?;
            (self.blank.fields, self.blank.values) = fields(matrix, &self.columns)?;
            self.effort = 4 * matrix.entries.len() as u64;
        }
        let mut attempt = Attempt {
            matrix,
            columns: &self.columns,
            random: Random::new(self.attempts),
            plan: self.blank.clone(),
            allowance: Allowance::new(scaled(tuning.attempt_effort, matrix.entries.len()), limits),
            tuning,
        };
        let outcome = match self.attempts % 2 {
            0 => attempt.sweep(self.attempts / 2),
            _ => attempt.min_fill(self.attempts / 2),
        };
        limits.check()?;
        self.retry = Retry::default();
        self.attempts += 1;
        self.effort += attempt.allowance.spent + attempt.plan.effort();
        Ok(outcome.and_then(|()| attempt.plan.finish()))
    }
}
