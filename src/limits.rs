//! Bounds on a search, and a window on its progress.

use alloc::sync::Arc;
use core::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
#[cfg(feature = "std")]
use std::time::{Duration, Instant};

/// When a search must stop early. The default sets no limit.
///
/// ```
/// use quadrille::{Cancel, Limits};
///
/// let cancel = Cancel::new();
/// let limits = Limits::new().steps(1_000_000).cancel(&cancel);
/// assert!(limits.check().is_ok());
/// cancel.cancel();
/// assert!(limits.check().is_err());
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    steps: Option<u64>,
    #[cfg(feature = "std")]
    deadline: Option<Deadline>,
    cancel: Option<Cancel>,
    progress: Option<Progress>,
}

impl Limits {
    /// No limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops a call after about `steps` steps, a unit of work that does not depend on the machine.
    pub fn steps(mut self, steps: u64) -> Self {
        self.steps = Some(steps);
        self
    }

    /// Stops at `deadline`.
    #[cfg(feature = "std")]
    pub fn deadline(mut self, deadline: Instant) -> Self {
        self.deadline = Some(Deadline::At(deadline));
        self
    }

    /// Stops `timeout` from now. This sets one deadline, not a time for each search: a solver
    /// that keeps these limits needs new ones once it has passed.
    ///
    /// `wasm32-unknown-unknown` has no clock. There each look at the limits counts as half a
    /// millisecond, which is about right for a long search, and too much for many short ones.
    #[cfg(feature = "std")]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.deadline = Deadline::after(timeout);
        self
    }

    /// Stops once `cancel`, or any clone of it, is cancelled.
    pub fn cancel(mut self, cancel: &Cancel) -> Self {
        self.cancel = Some(cancel.clone());
        self
    }

    /// Has the search report to `progress` how far it has come.
    pub fn progress(mut self, progress: &Progress) -> Self {
        self.progress = Some(progress.clone());
        self
    }

    /// Looks at the cancellation flag and the clock, for callers with loops of their own.
    ///
    /// # Errors
    ///
    /// The limit that has been reached.
    pub fn check(&self) -> Result<(), Stop> {
        if self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Err(Stop::Cancelled);
        }
        #[cfg(feature = "std")]
        if self.deadline.as_ref().is_some_and(Deadline::has_passed) {
            return Err(Stop::Deadline);
        }
        Ok(())
    }

    /// [`check`](Self::check), and the step budget too, for a call that has taken `steps` so far.
    pub(crate) fn check_after(&self, steps: u64) -> Result<(), Stop> {
        self.check()?;
        match self.steps {
            Some(budget) if steps >= budget => Err(Stop::Steps),
            _ => Ok(()),
        }
    }

    /// [`check_after`](Self::check_after), and the steps that are left.
    pub(crate) fn left_after(&self, steps: u64) -> Result<u64, Stop> {
        self.check_after(steps)?;
        Ok(self.step_budget() - steps)
    }

    /// The same limits, but for the deadline.
    pub(crate) fn without_deadline(&self) -> Self {
        Self {
            #[cfg(feature = "std")]
            deadline: None,
            ..self.clone()
        }
    }

    /// The step budget, or `u64::MAX` if there is none.
    pub(crate) fn step_budget(&self) -> u64 {
        self.steps.unwrap_or(u64::MAX)
    }

    /// Tells the watcher, if there is one, that `fraction` of the work is done.
    pub(crate) fn report(&self, fraction: f64) {
        if let Some(progress) = &self.progress {
            progress.0.store((fraction as f32).to_bits(), Relaxed);
        }
    }
}

/// When time is up.
#[cfg(feature = "std")]
#[derive(Clone, Debug)]
enum Deadline {
    At(Instant),
    /// For a target with no clock: the checks that are left, shared among clones.
    Checks(Arc<AtomicU32>),
}

#[cfg(feature = "std")]
impl Deadline {
    /// About the work that a search does between two checks of its limits.
    const MICROS_PER_CHECK: u128 = 500;

    /// `None` if that is too far off to matter.
    fn after(timeout: Duration) -> Option<Self> {
        if cfg!(all(target_family = "wasm", target_os = "unknown")) {
            let checks = timeout.as_micros().div_ceil(Self::MICROS_PER_CHECK);
            Some(Self::Checks(Arc::new(u32::try_from(checks).ok()?.into())))
        } else {
            Instant::now().checked_add(timeout).map(Self::At)
        }
    }

    fn has_passed(&self) -> bool {
        match self {
            Self::At(at) => Instant::now() >= *at,
            Self::Checks(left) => {
                (left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1))).is_err()
            }
        }
    }
}

/// The limit that ended a search early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Stop {
    /// The step budget was spent.
    #[error("the step budget was spent")]
    Steps,
    /// The deadline passed.
    #[error("the time limit was reached")]
    Deadline,
    /// A [`Cancel`] was triggered.
    #[error("the search was cancelled")]
    Cancelled,
    /// The system refused the memory that the problem needs.
    #[error("there is not enough memory for the problem")]
    Memory,
}

/// A flag with which one thread stops a search on another. Clones share the flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not yet raised.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search whose [`Limits`] hold this flag.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    #[must_use]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// A gauge that a search updates and another thread reads. Clones share the gauge.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<AtomicU32>);

impl Progress {
    /// A gauge at zero.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// The estimated share of the work that is done, from 0 to 1.
    #[must_use]
    pub fn fraction(&self) -> f64 {
        f64::from(f32::from_bits(self.0.load(Relaxed)))
    }
}
