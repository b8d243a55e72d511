//! A bound on the effort of a stage that cannot pause, such as presolve or planning.

use crate::{Limits, Stop};

/// The limits are looked at each time that the effort passes a multiple of two to this power.
const CHECK_EVERY: u32 = 18;

/// When a limit is reached, the allowance runs out at once. The stage must then check the limits
/// itself and throw its result away, so that a result never depends on the clock.
pub(crate) struct Allowance<'a> {
    pub spent: u64,
    pub most: u64,
    pub limits: &'a Limits,
}

impl<'a> Allowance<'a> {
    pub fn new(most: u64, limits: &'a Limits) -> Self {
        Self {
            spent: 0,
            most,
            limits,
        }
    }

    /// Notes some `effort`. `None` if the allowance has run out.
    #[inline]
    pub fn spend(&mut self, effort: usize) -> Option<()> {
        let before = self.spent;
        self.spent += effort as u64;
        if (before ^ self.spent) >> CHECK_EVERY != 0 && self.limits.check().is_err() {
            self.most = 0;
        }
        (self.spent <= self.most).then_some(())
    }
}

/// Whether a stage that cannot pause has been begun before.
///
/// A deadline that stops such a stage throws its work away. If every call had too little time for it,
/// the search would never get any further. So the second try runs to its end, whatever the deadline.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Retry(bool);

impl Retry {
    /// Notes a try, and gives the limits that it must heed. It is an error if one is reached already.
    pub fn begin(&mut self, limits: &Limits) -> Result<Limits, Stop> {
        limits.check()?;
        Ok(match core::mem::replace(&mut self.0, true) {
            true => limits.without_deadline(),
            false => limits.clone(),
        })
    }
}
