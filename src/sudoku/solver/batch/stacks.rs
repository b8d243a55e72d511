//! The guesses that each lane has yet to try.

use alloc::vec::Vec;

use super::packed::Packed;

/// One lane's stack, or the list of free frames.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stack(u32);

impl Stack {
    pub(super) const EMPTY: Self = Self(u32::MAX);
}

/// The frames of many stacks, linked within one arena so that few cache lines are in use.
pub(super) struct Stacks {
    frames: Vec<Packed>,
    below: Vec<Stack>,
    free: Stack,
}

impl Stacks {
    pub(super) fn new(lanes: usize) -> Self {
        Self {
            frames: Vec::with_capacity(8 * lanes),
            below: Vec::with_capacity(8 * lanes),
            free: Stack::EMPTY,
        }
    }

    /// Puts a frame on `stack`, for the caller to fill.
    #[inline(always)]
    pub(super) fn push(&mut self, stack: &mut Stack) -> &mut Packed {
        if self.free == Stack::EMPTY {
            self.grow();
        }
        &mut self.frames[Self::shift(&mut self.below, &mut self.free, stack)]
    }

    #[inline(always)]
    pub(super) fn pop(&mut self, stack: &mut Stack) -> Option<&Packed> {
        if *stack == Stack::EMPTY {
            return None;
        }
        Some(&self.frames[Self::shift(&mut self.below, stack, &mut self.free)])
    }

    /// Moves the top frame of one stack to another, and returns its index.
    #[inline(always)]
    fn shift(below: &mut [Stack], from: &mut Stack, to: &mut Stack) -> usize {
        let frame = *from;
        *from = core::mem::replace(&mut below[frame.0 as usize], *to);
        *to = frame;
        frame.0 as usize
    }

    #[cold]
    fn grow(&mut self) {
        let (old, new) = (self.frames.len() as u32, self.frames.len() + 64);
        self.frames.resize(new, Packed::DEAD);
        self.below
            .extend((old + 1..new as u32).map(Stack).chain([Stack::EMPTY]));
        self.free = Stack(old);
    }
}
