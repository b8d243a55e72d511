//! Holds a search to its limits.

use core::cell::Cell;

use crate::{Limits, Stop};

/// The steps between two looks at the limits: about a millisecond at most.
const STRIDE: u64 = 64;

/// Whether a [board](super::BoardOf) has limits: [`Limits`] if it has, and `()` if not.
pub trait MaybeLimits {
    /// What a search for a `T` returns: `Result<T, Stop>` with limits, and just `T` without.
    type Outcome<T>;

    #[doc(hidden)]
    fn to_limits(&self) -> Limits;

    #[doc(hidden)]
    fn outcome<T>(answer: T, check: Result<(), Stop>) -> Self::Outcome<T>;
}

impl MaybeLimits for () {
    type Outcome<T> = T;

    fn to_limits(&self) -> Limits {
        Limits::new()
    }

    fn outcome<T>(answer: T, _: Result<(), Stop>) -> T {
        answer
    }
}

impl MaybeLimits for Limits {
    type Outcome<T> = Result<T, Stop>;

    fn to_limits(&self) -> Limits {
        self.clone()
    }

    fn outcome<T>(answer: T, check: Result<(), Stop>) -> Result<T, Stop> {
        check.map(|()| answer)
    }
}

/// Counts the work of one call, in the steps that [`BoardOf::limits`](super::BoardOf::limits) defines.
///
/// A search that is stopped finishes as if there were nothing more to find. Its steps are still
/// sound, but they may not be the easiest. [`check`](Self::check) tells whether that happened.
#[derive(Default)]
pub struct Meter {
    pub limits: Limits,
    steps: Cell<u64>,
    stop: Cell<Option<Stop>>,
}

impl Meter {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            ..Self::default()
        }
    }

    /// Counts a step, and tells whether the search may go on.
    #[inline]
    pub fn step(&self) -> bool {
        let steps = self.steps.replace(self.steps.get() + 1);
        if steps.is_multiple_of(STRIDE) && self.check().is_ok() {
            self.stop.set(self.limits.check_after(steps).err());
        }
        self.check().is_ok()
    }

    pub fn check(&self) -> Result<(), Stop> {
        self.stop.get().map_or(Ok(()), Err)
    }
}
