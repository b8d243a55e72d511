//! The shape of a problem: its independent pieces, and how narrow its cuts are.
//!
//! Nothing here searches. [`pieces`] finds the parts that share no item. A [`Planner`] looks for a
//! [`Decomposition`] of small width, along which dynamic programming is cheap. It has two methods:
//!
//! | method | gives | suits |
//! |---|---|---|
//! | [`sweep`] | a path, as a frontier moves across the problem | boards, strips and schedules |
//! | [`min_fill`] | a tree | networks, maps and sparse constraints |

mod decomposition;
mod fields;
mod min_fill;
mod pieces;
mod sweep;

use alloc::sync::Arc;

pub(super) use self::decomposition::{Decomposition, Forecast, Node, NodeId, Open, slowdown};
pub(super) use self::fields::{FieldKind, Fields, State};
pub(super) use self::pieces::{Piece, Pieces};
use super::model::{Allowance, Columns, Footprint, Matrix, Retry};
use super::tuning::{Tuning, scaled};
use crate::random::Random;
use crate::{Limits, Stop};

/// Makes decompositions of one matrix, each by another method or with other random choices.
#[derive(Clone, Debug)]
pub(super) struct Planner {
    columns: Columns,
    fields: Arc<Fields>,
    retry: Retry,
    pub attempts: u64,
    pub effort: u64,
}

impl Planner {
    pub fn new(matrix: &Matrix) -> Result<Self, Stop> {
        Footprint::COPY.times(6).check(matrix)?;
        let mut columns = Columns::default();
        columns.load(matrix)?;
        Ok(Self {
            fields: Arc::new(Fields::new(matrix, &columns)),
            columns,
            retry: Retry::default(),
            attempts: 0,
            effort: 4 * matrix.entries.len() as u64,
        })
    }

    /// The next attempt. `None` if its states would not fit a [`State`], or it takes too long.
    pub fn attempt(
        &mut self,
        matrix: &Matrix,
        tuning: &Tuning,
        limits: &Limits,
    ) -> Result<Option<Decomposition>, Stop> {
        let limits = &self.retry.begin(limits)?;
        let mut attempt = Attempt {
            matrix,
            columns: &self.columns,
            random: Random::new(self.attempts),
            decomposition: Decomposition::new(Arc::clone(&self.fields)),
            allowance: Allowance::new(scaled(tuning.attempt_effort, matrix.entries.len()), limits),
            tuning,
        };
        let outcome = match self.attempts % 2 {
            0 => sweep::decompose(&mut attempt, self.attempts / 2),
            _ => min_fill::decompose(&mut attempt, self.attempts / 2),
        };
        limits.check()?;
        self.retry = Retry::default();
        self.attempts += 1;
        self.effort += attempt.allowance.spent + attempt.decomposition.effort();
        Ok(outcome.and_then(|()| attempt.decomposition.finish()))
    }
}

/// What a method works with. Its functions return `None` to give the attempt up.
struct Attempt<'a> {
    matrix: &'a Matrix,
    columns: &'a Columns,
    random: Random,
    decomposition: Decomposition,
    allowance: Allowance<'a>,
    tuning: &'a Tuning,
}

impl Attempt<'_> {
    fn spend(&mut self, effort: usize) -> Option<()> {
        self.allowance.spend(effort)
    }
}
