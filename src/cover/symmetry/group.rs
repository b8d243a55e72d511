//! Finds generators of the group of symmetries, by individualisation and refinement (McKay and Piperno).
//!
//! Options are singled out one after another, until refinement tells all the options apart. Those
//! options are the *base*. Then, from the last of them to the first, we look for a symmetry that fixes
//! the earlier ones and takes this one to each other option with the same hash. The order of the group
//! is the product of the lengths of the orbits that are found so.

use alloc::vec::Vec;

use super::graph::{Graph, Hashes, ranked};
use crate::cover::model::{Allowance, Footprint, Matrix};

/// A longer base is given up, which also bounds the recursion. Its group is all but sure to be vast.
const LONGEST_BASE: usize = 128;

/// Where a symmetry takes each option, and each entry of the matrix.
#[derive(Clone, Debug)]
pub(crate) struct Permutation {
    pub options: Vec<u32>,
    pub entries: Vec<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub generators: Vec<Permutation>,
    /// The number of symmetries, saturating at `u64::MAX`.
    pub order: u64,
}

/// One option of the base, and the hashes before it was singled out.
struct Level {
    hashes: Hashes,
    option: usize,
}

struct Finder<'a, 'l> {
    graph: Graph<'a>,
    base: Vec<Level>,
    /// The hashes once the whole base has been singled out.
    leaf: Hashes,
    allowance: &'a mut Allowance<'l>,
}

impl Group {
    /// All the symmetries of `matrix` that keep the `labels` of its options, which are 0 past the end.
    ///
    /// `None` if there are more than `most`, or the allowance or memory runs out. The first symmetry
    /// that is found adds `reward` to the allowance.
    pub fn find(
        (matrix, labels): (&Matrix, &[u64]),
        most: u64,
        allowance: &mut Allowance,
        mut reward: u64,
    ) -> Option<Self> {
        Footprint::COPY.times(4).check(matrix).ok()?;
        let graph = Graph::new(matrix, labels, allowance)?;
        let (mut leaf, mut base) = (graph.root(allowance)?, Vec::new());
        while let Some(option) = in_largest_class(&leaf.options) {
            (base.len() < LONGEST_BASE).then_some(())?;
            Footprint::COPY.times(4).check(matrix).ok()?;
            allowance.spend(graph.checking_effort() / 4)?;
            let next = graph.single_out(&leaf, option, allowance)?;
            let hashes = core::mem::replace(&mut leaf, next);
            base.push(Level { hashes, option });
        }
        let mut finder = Finder {
            graph,
            base,
            leaf,
            allowance,
        };
        let (mut generators, mut order) = (Vec::new(), 1_u64);
        let mut orbits = Orbits::new(matrix.option_count());
        for depth in (0..finder.base.len()).rev() {
            let Level { hashes, option } = &finder.base[depth];
            let (hashes, option) = (hashes.clone(), *option);
            // The options to which no symmetry takes this one.
            let mut failed = Vec::new();
            for other in finder.candidates(depth, &hashes) {
                finder.allowance.spend(failed.len())?;
                let orbit = orbits.leader(other);
                if (failed.iter().chain([&option])).any(|&known| orbits.leader(known) == orbit) {
                    continue;
                }
                let Some(symmetry) = finder.extend(depth, &hashes, other)? else {
                    failed.push(other);
                    continue;
                };
                Footprint::COPY.times(4).check(matrix).ok()?;
                orbits.join(&symmetry.options);
                generators.push(symmetry);
                finder.allowance.most += core::mem::take(&mut reward);
            }
            order = order.saturating_mul(orbits.size(option) as u64);
            (order <= most).then_some(())?;
        }
        Some(Self { generators, order })
    }
}

impl Finder<'_, '_> {
    /// The options that have, in `hashes`, the hash of the base's option at `depth`.
    fn candidates(&self, depth: usize, hashes: &Hashes) -> Vec<usize> {
        let level = &self.base[depth];
        let wanted = level.hashes.options[level.option];
        Vec::from_iter((0..hashes.options.len()).filter(|&it| hashes.options[it] == wanted))
    }

    /// A symmetry that takes the base to the options singled out in `hashes`, and then to `option`.
    /// The outer `None` means that the allowance has run out.
    fn extend(
        &mut self,
        depth: usize,
        hashes: &Hashes,
        option: usize,
    ) -> Option<Option<Permutation>> {
        let hashes = self.graph.single_out(hashes, option, self.allowance)?;
        let next = self.base.get(depth + 1).map(|level| &level.hashes);
        if hashes.invariant() != next.unwrap_or(&self.leaf).invariant() {
            return Some(None);
        } else if next.is_none() {
            self.allowance.spend(self.graph.checking_effort())?;
            return Some(self.graph.symmetry(&self.leaf, &hashes));
        }
        for option in self.candidates(depth + 1, &hashes) {
            if let Some(symmetry) = self.extend(depth + 1, &hashes, option)? {
                return Some(Some(symmetry));
            }
        }
        Some(None)
    }
}

/// An option with the commonest of `hashes`, unless they all differ.
fn in_largest_class(hashes: &[u64]) -> Option<usize> {
    let ranked = ranked(hashes);
    let classes = ranked.chunk_by(|a, b| a.0 == b.0);
    let largest = classes.max_by_key(|class| class.len())?;
    (largest.len() > 1).then_some(largest[0].1 as usize)
}

/// The orbits of some permutations, as a union-find forest. The *leader* of an orbit is its least member.
pub(super) struct Orbits {
    parents: Vec<u32>,
    sizes: Vec<u32>,
}

impl Orbits {
    pub fn new(count: usize) -> Self {
        Self {
            parents: (0..count as u32).collect(),
            sizes: alloc::vec![1; count],
        }
    }

    pub fn leader(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }

    pub fn size(&mut self, member: usize) -> usize {
        let leader = self.leader(member);
        self.sizes[leader] as usize
    }

    /// Puts each member in one orbit with its image.
    pub fn join(&mut self, images: &[u32]) {
        for (member, &image) in images.iter().enumerate() {
            let [a, b] = [member, image as usize].map(|it| self.leader(it));
            if a != b {
                self.parents[a.max(b)] = a.min(b) as u32;
                self.sizes[a.min(b)] += self.sizes[a.max(b)];
            }
        }
    }
}
