//! Disjoint sets, as a union-find forest.

use alloc::vec::Vec;

/// A partition of the numbers from 0 into classes. The *leader* of a class is its least member.
///
/// It holds the parent of each number. A leader is its own parent.
pub(crate) struct Partition(Vec<u32>);

impl Partition {
    /// So many numbers, each in a class of its own.
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    pub fn leader(&mut self, mut member: usize) -> usize {
        // Halving the path on the way keeps the trees shallow.
        while self.0[member] as usize != member {
            self.0[member] = self.0[self.0[member] as usize];
            member = self.0[member] as usize;
        }
        member
    }

    /// The leader of each member.
    pub fn into_leaders(mut self) -> Vec<usize> {
        (0..self.0.len()).map(|it| self.leader(it)).collect()
    }

    /// Merges the classes of two members.
    pub fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.leader(one), self.leader(other));
        self.0[one.max(other)] = one.min(other) as u32;
    }

    /// Puts each member in one class with its image under a permutation.
    pub fn join_images(&mut self, images: &[u32]) {
        (images.iter().enumerate()).for_each(|(member, &image)| self.join(member, image as usize));
    }
}
