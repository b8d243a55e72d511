//! Disjoint sets, as a union-find forest.

use alloc::vec::Vec;

/// A partition of the numbers from 0 into classes. The *leader* of a class is its least member.
pub(crate) struct Partition {
    parents: Vec<u32>,
    /// For each leader, the size of its class.
    sizes: Vec<u32>,
}

impl Partition {
    /// So many numbers, each in a class of its own.
    pub fn new(count: usize) -> Self {
        let (parents, sizes) = (0..count as u32).map(|member| (member, 1)).unzip();
        Self { parents, sizes }
    }

    pub fn leader(&mut self, mut member: usize) -> usize {
        // Halving the path on the way keeps the trees shallow.
        while self.parents[member] as usize != member {
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }

    /// The leader of each member.
    pub fn into_leaders(mut self) -> Vec<usize> {
        (0..self.sizes.len()).map(|it| self.leader(it)).collect()
    }

    /// The size of the class of `member`.
    pub fn size(&mut self, member: usize) -> usize {
        let leader = self.leader(member);
        self.sizes[leader] as usize
    }

    /// Merges the classes of two members.
    pub fn join(&mut self, one: usize, other: usize) {
        let (a, b) = (self.leader(one), self.leader(other));
        if a != b {
            self.parents[a.max(b)] = a.min(b) as u32;
            self.sizes[a.min(b)] += self.sizes[a.max(b)];
        }
    }

    /// Puts each member in one class with its image under a permutation.
    pub fn join_images(&mut self, images: &[u32]) {
        (images.iter().enumerate()).for_each(|(member, &image)| self.join(member, image as usize));
    }
}
