//! Cuts a search into slices of work, and looks at the limits between them.

use crate::cover::engine::Statistics;
use crate::cover::model::Matrix;
use crate::cover::search::strategy::{Goal, SLICE, Turn};
use crate::{Limits, Stop};

/// Its methods take the work that the whole search has `done`, and the `steps` of the current call.
#[derive(Clone, Debug, Default)]
pub(super) struct Meter {
    pub limits: Limits,
    /// Where the slice ends. It outlasts a call, so that the clock is not read for every solution.
    slice_end: Statistics,
}

impl Meter {
    /// Makes the next call look at the limits before it does anything.
    pub fn end_slice(&mut self) {
        self.slice_end = Statistics::default();
    }

    /// Whether it is time to look at the limits.
    pub fn is_due(&self, done: Statistics, steps: u64) -> bool {
        steps >= self.limits.step_budget() || done.reaches(self.slice_end)
    }

    /// Starts another slice, unless a limit has been reached.
    pub fn start_slice(&mut self, done: Statistics, steps: u64) -> Result<(), Stop> {
        self.limits.check_after(steps)?;
        self.slice_end = done.plus(SLICE);
        Ok(())
    }

    /// A turn for the rest of the slice.
    pub fn turn<'a>(
        &'a self,
        matrix: &'a Matrix,
        goal: Goal,
        done: Statistics,
        steps: u64,
    ) -> Turn<'a> {
        let steps = self.limits.step_budget() - steps;
        let work = Statistics {
            nodes: steps.min(self.slice_end.nodes - done.nodes),
            updates: self.slice_end.updates - done.updates,
        };
        Turn {
            work,
            ..Turn::of(matrix, goal, &self.limits, steps)
        }
    }
}
