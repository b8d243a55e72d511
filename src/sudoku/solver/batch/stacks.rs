//! The guesses that each lane has yet to try.

use alloc::vec::Vec;

use super::packed::Packed;

/// A linked list of slots, named by its top one: a lane's stack, or the free list. Slot 0 is never
/// used, and stands for the end of a list.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Stack(u32);

impl Stack {
    pub(super) const EMPTY: Self = Self(0);
}

/// The stacks of all lanes. They share one pool of slots, so that few cache lines are in use.
pub(super) struct Stacks {
    grids: Vec<Packed>,
    /// For each slot, the rest of its stack.
    below: Vec<Stack>,
    free: Stack,
}

impl Stacks {
    /// Empty stacks, with room for so many `slots`.
    pub(super) fn new(slots: usize) -> Self {
        Self {
            grids: Vec::with_capacity(slots),
            below: Vec::with_capacity(slots),
            free: Stack::EMPTY,
        }
    }

    /// Puts a slot on `stack`, for the caller to fill.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn push(&mut self, stack: &mut Stack) -> &mut Packed {
        if self.free == Stack::EMPTY {
            self.grow();
        }
        &mut self.grids[Self::shift(&mut self.below, &mut self.free, stack)]
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn pop(&mut self, stack: &mut Stack) -> Option<&Packed> {
        if *stack == Stack::EMPTY {
            return None;
        }
        Some(&self.grids[Self::shift(&mut self.below, stack, &mut self.free)])
    }

    /// Moves the top slot of one stack to another, and returns its index.
    #[cfg_attr(optimized, inline(always))]
    fn shift(below: &mut [Stack], from: &mut Stack, to: &mut Stack) -> usize {
        let slot = *from;
        *from = core::mem::replace(&mut below[slot.0 as usize], *to);
        *to = slot;
        slot.0 as usize
    }

    /// Adds slots to the free list, which must be empty.
    #[cold]
    fn grow(&mut self) {
        for _ in 0..64 {
            self.below.push(self.free);
            self.free = Stack(self.grids.len() as u32);
            self.grids.push(Packed::DEAD);
        }
    }
}
