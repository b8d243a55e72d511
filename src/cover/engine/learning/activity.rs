//! Which variable to decide next: the one most active in recent conflicts (VSIDS).
//!
//! The heap is lazy. A variable gains activity only while it has a value, so it needs no new entry until
//! it is free again. Its old entries lie below that one, and are dropped when they come to the top.

use alloc::collections::BinaryHeap;

use super::literal::Variable;
use super::trail::Trail;
use crate::cover::model::{Id, IdVec, refill};
use crate::random::Random;

/// When a conflict counts for this much, everything is scaled down by it, to stay within a float.
const RESCALE: f32 = 1e20;

#[derive(Clone, Debug, Default)]
pub(super) struct Activity {
    pub scores: IdVec<Variable, f32>,
    /// What the next conflict adds to a score.
    bump: f32,
    /// Each entry is the bits of a score, above a variable's bits flipped, so that the first of equals leads.
    heap: BinaryHeap<u64>,
    /// Whether the heap has the variable with its present score. It has every free one.
    is_queued: IdVec<Variable, bool>,
}

impl Activity {
    /// Forgets the conflicts so far. The variables come in an order that `seed` chooses, if there is one.
    pub fn reset(&mut self, trail: &Trail, seed: Option<u64>) {
        let mut random = seed.map(Random::new);
        let score = |_| random.as_mut().map_or(0.0, Random::fraction);
        self.scores = trail.origins.iter().map(score).collect();
        self.bump = 1.0;
        self.rebuild(trail);
    }

    /// Notes that `variable`, which has a value, took part in a conflict.
    #[inline]
    pub fn bump(&mut self, variable: Variable) {
        self.scores[variable] += self.bump;
        self.is_queued[variable] = false;
    }

    /// Ends a conflict. The next counts for `growth` times as much, which is how old ones fade.
    pub fn fade(&mut self, trail: &Trail, growth: f32) {
        self.bump *= growth;
        if self.bump > RESCALE {
            self.bump /= RESCALE;
            // Far smaller floats would be subnormal, and slow.
            let rescale = |score: &mut f32| *score = score.max(1e-10) / RESCALE;
            self.scores.iter_mut().for_each(rescale);
            self.rebuild(trail);
        } else if self.heap.len() > 2 * self.scores.len() {
            self.rebuild(trail);
        }
    }

    /// Notes that `variable` is free.
    #[inline]
    pub fn insert(&mut self, variable: Variable) {
        if !core::mem::replace(&mut self.is_queued[variable], true) {
            let (score, rank) = (self.scores[variable].to_bits(), !(variable.index() as u32));
            self.heap.push(u64::from(score) << 32 | u64::from(rank));
        }
    }

    /// The most active variable that is free.
    pub fn best(&mut self, trail: &mut Trail) -> Option<Variable> {
        loop {
            let variable = Variable::new(!(*self.heap.peek()? as u32) as usize);
            if trail.is_free(variable) {
                return Some(variable);
            }
            self.heap.pop();
            self.is_queued[variable] = false;
            trail.effort += 8;
        }
    }

    /// Leaves one entry in the heap for each free variable.
    fn rebuild(&mut self, trail: &Trail) {
        self.heap.clear();
        refill(&mut self.is_queued, self.scores.len(), false);
        let free = Variable::all(self.scores.len()).filter(|&own| trail.is_free(own));
        free.for_each(|variable| self.insert(variable));
    }
}
