//! Finds generators of the group of symmetries, by individualisation and refinement (McKay and Piperno).
//!
//! Options are singled out one after another, until refinement tells all the options apart. Those
//! options are the *base*. Then, from the last of them to the first, we look for a symmetry that fixes
//! the earlier ones and takes this one to each other option with the same hash. The order of the group
//! is the product of the lengths of the orbits that are found so.

use alloc::vec::Vec;

use super::graph::{Graph, Hashes, Permutation};
use crate::cover::model::{Allowance, Footprint, Matrix, Partition, ranked};

/// A longer base is given up, which also bounds the recursion. Its group is all but sure to be vast.
const LONGEST_BASE: usize = 128;

#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub generators: Vec<Permutation>,
    /// The number of symmetries, saturating at `u64::MAX`.
    pub order: u64,
}

/// The base, and the refinements on the way to it.
struct Base<'a> {
    graph: Graph<'a>,
    options: Vec<usize>,
    /// The hashes before each of those options was singled out, and then those after the last.
    hashes: Vec<Hashes>,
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
        let check_room = || Footprint::COPY.times(4).check(matrix).ok();
        check_room()?;
        let graph = Graph::new(matrix, labels, allowance)?;
        let (mut options, mut hashes) = (Vec::new(), Vec::from([graph.root(allowance)?]));
        while let Some(option) = in_largest_class(&hashes[options.len()].options) {
            check_room().filter(|()| options.len() < LONGEST_BASE)?;
            allowance.spend(graph.checking_effort() / 4)?;
            hashes.push(graph.single_out(&hashes[options.len()], option, allowance)?);
            options.push(option);
        }
        let base = Base {
            graph,
            options,
            hashes,
        };
        let (mut generators, mut order) = (Vec::new(), 1_u64);
        let mut orbits = Partition::new(matrix.option_count());
        for (depth, &option) in base.options.iter().enumerate().rev() {
            // This option, and those to which no symmetry takes it.
            let mut known = Vec::from([option]);
            for other in base.candidates(depth, &base.hashes[depth]) {
                allowance.spend(known.len() - 1)?;
                if known
                    .iter()
                    .any(|&it| orbits.leader(it) == orbits.leader(other))
                {
                    continue;
                }
                let Some(symmetry) = base.extend(depth, &base.hashes[depth], other, allowance)?
                else {
                    known.push(other);
                    continue;
                };
                check_room()?;
                orbits.join_images(&symmetry.options);
                generators.push(symmetry);
                allowance.most += core::mem::take(&mut reward);
            }
            order =
                Some(order.saturating_mul(orbits.size(option) as u64)).filter(|&it| it <= most)?;
        }
        Some(Self { generators, order })
    }
}

impl Base<'_> {
    /// The options that have, in `hashes`, the hash of the base's option at `depth`.
    fn candidates(&self, depth: usize, hashes: &Hashes) -> impl Iterator<Item = usize> {
        let wanted = self.hashes[depth].options[self.options[depth]];
        (0..hashes.options.len()).filter(move |&it| hashes.options[it] == wanted)
    }

    /// A symmetry that takes the base to the options singled out in `hashes`, and then to `option`.
    /// The outer `None` means that the allowance has run out.
    fn extend(
        &self,
        depth: usize,
        hashes: &Hashes,
        option: usize,
        allowance: &mut Allowance,
    ) -> Option<Option<Permutation>> {
        let (hashes, depth) = (self.graph.single_out(hashes, option, allowance)?, depth + 1);
        if hashes.invariant() != self.hashes[depth].invariant() {
            return Some(None);
        } else if depth == self.options.len() {
            allowance.spend(self.graph.checking_effort())?;
            return Some(self.graph.symmetry(&self.hashes[depth], &hashes));
        }
        for option in self.candidates(depth, &hashes) {
            if let Some(symmetry) = self.extend(depth, &hashes, option, allowance)? {
                return Some(Some(symmetry));
            }
        }
        Some(None)
    }
}

/// An option with the commonest of `hashes`, unless they all differ.
fn in_largest_class(hashes: &[u64]) -> Option<usize> {
    let ranked = ranked(hashes.iter().copied());
    let largest = (ranked.chunk_by(|a, b| a.0 == b.0)).max_by_key(|class| class.len())?;
    (largest.len() > 1).then_some(largest[0].1 as usize)
}
