//! Which variable to decide next: the one most active in recent conflicts (VSIDS).

use alloc::vec::Vec;

use super::literal::Variable;
use crate::cover::model::{Id, IdVec};
use crate::random::Random;

/// When a conflict counts for this much, everything is scaled down by it, to stay within a float.
const RESCALE: f32 = 1e20;
const ABSENT: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct Activity {
    scores: IdVec<Variable, f32>,
    /// What the next conflict adds to a score.
    bump: f32,
    /// A binary max-heap that holds every unassigned variable, and some others.
    heap: Vec<(f32, Variable)>,
    places: IdVec<Variable, u32>,
}

impl Activity {
    /// Until the first conflicts, the variables come in an order that `seed` chooses, if there is one.
    pub fn new(variables: usize, seed: Option<u64>) -> Self {
        let mut order: Vec<_> = Variable::all(variables).collect();
        if let Some(seed) = seed {
            Random::new(seed).shuffle(&mut order);
        }
        let mut activity = Self {
            scores: (0..variables).map(|_| 0.0).collect(),
            bump: 1.0,
            heap: Vec::new(),
            places: (0..variables).map(|_| ABSENT).collect(),
        };
        order
            .into_iter()
            .for_each(|variable| activity.insert(variable));
        activity
    }

    #[inline]
    pub fn bump(&mut self, variable: Variable) {
        self.scores[variable] += self.bump;
        if self.places[variable] != ABSENT {
            self.sift_up(self.places[variable] as usize, variable);
        }
    }

    /// Ends a conflict. The next counts for `growth` times as much, which is how old ones fade.
    pub fn fade(&mut self, growth: f32) {
        self.bump *= growth;
        if self.bump > RESCALE {
            self.bump /= RESCALE;
            let in_heap = self.heap.iter_mut().map(|entry| &mut entry.0);
            for score in self.scores.iter_mut().chain(in_heap) {
                // Far smaller floats would be subnormal, and slow.
                *score = score.max(1e-10) / RESCALE;
            }
        }
    }

    #[inline]
    pub fn insert(&mut self, variable: Variable) {
        if self.places[variable] == ABSENT {
            self.heap.push((0.0, variable));
            self.sift_up(self.heap.len() - 1, variable);
        }
    }

    /// Forgets the conflicts so far, and puts the variables in a random order.
    pub fn shuffle(&mut self, random: &mut Random) {
        self.scores
            .iter_mut()
            .for_each(|score| *score = random.fraction() * self.bump);
        for place in 0..self.heap.len() {
            self.sift_up(place, self.heap[place].1);
        }
    }

    /// Whether `variable` is at least as active as any in the heap.
    pub fn leads(&self, variable: Variable) -> bool {
        self.heap
            .first()
            .is_none_or(|top| self.scores[variable] >= top.0)
    }

    /// Removes the most active variable.
    pub fn pop(&mut self) -> Option<Variable> {
        let last = self.heap.pop()?;
        let top = self.heap.first().map_or(last.1, |top| top.1);
        if !self.heap.is_empty() {
            // The hole goes down to a leaf, where the last entry most likely belongs.
            let mut hole = 0;
            while let Some(&[left, right]) = self.heap.get(2 * hole + 1..2 * hole + 3) {
                let child = 2 * hole + 1 + usize::from(right.0 > left.0);
                self.put(hole, self.heap[child]);
                hole = child;
            }
            if let Some(&only) = self.heap.get(2 * hole + 1) {
                self.put(hole, only);
                hole = 2 * hole + 1;
            }
            self.sift_up(hole, last.1);
        }
        self.places[top] = ABSENT;
        Some(top)
    }

    #[inline]
    fn sift_up(&mut self, mut hole: usize, variable: Variable) {
        let score = self.scores[variable];
        while hole > 0 && self.heap[(hole - 1) / 2].0 < score {
            self.put(hole, self.heap[(hole - 1) / 2]);
            hole = (hole - 1) / 2;
        }
        self.put(hole, (score, variable));
    }

    #[inline]
    fn put(&mut self, place: usize, entry: (f32, Variable)) {
        self.heap[place] = entry;
        self.places[entry.1] = place as u32;
    }
}
