//! The best steps of a search that does not find them in order.

use alloc::vec::Vec;

use super::{Flow, Sink};
use crate::sudoku::logic::Step;

/// Which steps a [`Shortlist`] keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    Best,
    All,
}

/// Steps by rank, lowest first and equals in the order found.
pub(super) struct Shortlist<R> {
    steps: Vec<(R, Step)>,
    /// The rank to beat.
    best: Option<R>,
    keep: Keep,
}

impl<R: Ord + Copy> Shortlist<R> {
    pub(super) fn new(keep: Keep) -> Self {
        let (steps, best) = (Vec::new(), None);
        Self { steps, best, keep }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Whether a step of this rank would be kept, and so is worth looking for.
    pub(super) fn admits(&self, rank: R) -> bool {
        self.best.is_none_or(|best| rank < best)
    }

    pub(super) fn offer(&mut self, rank: R, step: Step) {
        if !self.admits(rank) {
            return;
        }
        if self.keep == Keep::Best {
            self.best = Some(rank);
            self.steps.clear();
        }
        self.steps.push((rank, step));
    }

    pub(super) fn drain(mut self, sink: &mut dyn Sink) -> Flow {
        self.steps.sort_by_key(|&(rank, _)| rank);
        self.steps.into_iter().try_for_each(|(_, step)| sink(step))
    }
}
