//! Holds a search to its limits.

use core::cell::Cell;

use crate::{Limits, Stop};

/// The steps between two looks at the limits: about a millisecond at most.
const STRIDE: u64 = 64;

/// Counts the work of one call, in the steps that [`Board::within`](super::Board::within) defines.
/// The default has no limits.
///
/// A search that is stopped winds up as if it had found nothing more, and [`check`](Self::check)
/// tells that its result must be thrown away.
#[derive(Default)]
pub(super) struct Meter {
    limits: Limits,
    steps: Cell<u64>,
    stop: Cell<Option<Stop>>,
    part: Cell<Part>,
}

/// The part of a call that is under way, for its progress.
#[derive(Clone, Copy, Default)]
pub(super) enum Part {
    #[default]
    Whole,
    FirstHalf,
    SecondHalf,
}

impl Meter {
    pub(super) fn new(limits: Limits) -> Self {
        Self {
            limits,
            ..Self::default()
        }
    }

    /// Counts a step, and tells whether the search may go on.
    #[inline]
    pub(super) fn step(&self) -> bool {
        let steps = self.steps.replace(self.steps.get() + 1);
        if steps.is_multiple_of(STRIDE) && self.check().is_ok() {
            self.stop.set(self.limits.check_after(steps).err());
        }
        self.check().is_ok()
    }

    pub(super) fn begin(&self, part: Part) {
        self.part.set(part);
    }

    /// Tells the watcher that `fraction` of the present part is done.
    pub(super) fn report(&self, fraction: f64) {
        self.limits.report(match self.part.get() {
            Part::Whole => fraction,
            Part::FirstHalf => fraction / 2.0,
            Part::SecondHalf => 0.5 + fraction / 2.0,
        });
    }

    pub(super) fn check(&self) -> Result<(), Stop> {
        self.stop.get().map_or(Ok(()), Err)
    }
}
