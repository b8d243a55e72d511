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
    pub(super) fn new(lanes: usize) -> Self {
        Self {
            grids: Vec::with_capacity(8 * lanes),
            below: Vec::with_capacity(8 * lanes),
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

    #[cold]
    fn grow(&mut self) {
        let (old, new) = (self.grids.len() as u32, self.grids.len() + 64);
        self.grids.resize(new, Packed::DEAD);
        let chain = (old + 1..new as u32).map(Stack);
        self.below.extend(chain.chain([Stack::EMPTY]));
        self.free = Stack(old.max(1));
    }
}
