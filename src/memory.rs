//! Finds out beforehand whether the system would refuse memory.
//!
//! A search takes its memory in many pieces, and Rust aborts the program if any one is refused. So
//! before each large stage the search asks for all that the stage needs in one piece, and gives that
//! back untouched. This takes a few microseconds, and turns the abort into [`Stop::Memory`].

use alloc::vec::Vec;

use crate::Stop;

/// Smaller needs are not checked, so that a small problem pays nothing.
const NEGLIGIBLE: usize = 1 << 18;
/// Each check leaves this many bytes for those smaller needs.
const SPARE: usize = 1 << 22;

/// Whether the system would grant `bytes` more.
pub(crate) fn has_room(bytes: usize) -> bool {
    let mut piece = Vec::<u8>::new();
    // The compiler must not see that the memory is never used.
    bytes < NEGLIGIBLE
        || core::hint::black_box(&mut piece)
            .try_reserve_exact(bytes.saturating_add(SPARE))
            .is_ok()
}

/// [`has_room`], with a refusal as an error.
pub(crate) fn check_room(bytes: usize) -> Result<(), Stop> {
    has_room(bytes).then_some(()).ok_or(Stop::Memory)
}

/// How much memory some tables are known to have room for, so that they need not ask each time they grow.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Grant(usize);

impl Grant {
    /// Checks that the bytes that are `held` are within `most`, and that the system would let them double.
    pub fn check(&mut self, held: usize, most: usize) -> Result<(), Stop> {
        if held > self.0 && held <= most && has_room(held.saturating_mul(2)) {
            self.0 = held + held / 4;
        }
        (held <= most.min(self.0)).then_some(()).ok_or(Stop::Memory)
    }
}
