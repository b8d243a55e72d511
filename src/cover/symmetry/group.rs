//! Finds generators of the group of symmetries, by individualisation and refinement (McKay and Piperno).
//!
//! Options are singled out one after another, until refinement tells all the options apart. Those
//! options are the *base*. Then, from the last of them to the first, we look for a symmetry that fixes
//! the earlier ones and takes this one to each other option with the same hash. The order of the group
//! is the product of the lengths of the orbits that are found so.

use alloc::vec::Vec;

use super::graph::{Graph, Hashes, Permutation};
use crate::cover::model::{Allowance, Footprint, Id, Lists, Matrix, OptionId, Partition, ranked};

/// A longer base is given up, which also bounds the recursion. Its group is all but sure to be vast.
const LONGEST_BASE: usize = 128;

#[derive(Clone, Debug, Default)]
pub(crate) struct Group {
    pub generators: Vec<Permutation>,
    /// The number of symmetries, saturating at `u64::MAX`.
    pub order: u64,
    /// The least member of each option's orbit, and under that, all the members.
    pub(super) leaders: Vec<usize>,
    orbits: Lists<usize, OptionId>,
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
        let mut levels = Vec::from([Level::new(graph.refine(graph.first_hashes(), allowance)?)]);
        while let Some(level) = levels.last().filter(|level| !level.class.is_empty()) {
            check_room().filter(|()| levels.len() <= LONGEST_BASE)?;
            allowance.spend(graph.checking_effort() / 4)?;
            let hashes = graph.refine(level.hashes.singling_out(level.class[0]), allowance)?;
            levels.push(Level::new(hashes));
        }
        let (mut group, mut order) = (Self::default(), 1_u64);
        let mut orbits = Partition::new(matrix.option_count());
        for depth in (0..levels.len() - 1).rev() {
            let (Level { hashes, class }, below) = (&levels[depth], &levels[depth + 1..]);
            // The option of the base, and those to which no symmetry takes it.
            let mut known = Vec::from([class[0]]);
            for &other in class {
                allowance.spend(known.len() - 1)?;
                let orbit = orbits.leader(other);
                if known.iter().any(|&option| orbits.leader(option) == orbit) {
                    continue;
                }
                match extend(&graph, below, hashes.singling_out(other), allowance)? {
                    Some(symmetry) => {
                        check_room()?;
                        orbits.join_images(&symmetry.options);
                        group.generators.push(symmetry);
                        allowance.most += core::mem::take(&mut reward);
                    }
                    None => known.push(other),
                }
            }
            // The symmetries so far keep the hashes, and so the first of the class leads its orbit.
            let orbit = class.iter().filter(|&&it| orbits.leader(it) == class[0]);
            order = order.saturating_mul(orbit.count() as u64);
            (order <= most).then_some(())?;
        }
        (group.order, group.leaders) = (order, orbits.into_leaders());
        let members = (group.leaders.iter().copied()).zip(OptionId::all(group.leaders.len()));
        group.orbits.extend_grouped(group.leaders.len(), members);
        Some(group)
    }

    /// The options to which the symmetries take `option`, ascending.
    pub(super) fn orbit(&self, option: OptionId) -> &[OptionId] {
        &self.orbits[self.leaders[option.index()]]
    }
}

/// A symmetry that takes the options singled out in the first of `levels` to those in `hashes`, which
/// are yet to be refined. The outer `None` means that the allowance has run out.
fn extend(
    graph: &Graph,
    levels: &[Level],
    hashes: Hashes,
    allowance: &mut Allowance,
) -> Option<Option<Permutation>> {
    let (hashes, own) = (graph.refine(hashes, allowance)?, &levels[0].hashes);
    // A symmetry only permutes the hashes, so it keeps their sum.
    let sum = |it: &Hashes| it.options.iter().copied().fold(0, u64::wrapping_add);
    if sum(&hashes) != sum(own) {
        return Some(None);
    }
    let Some(wanted) = levels[0].class.first().map(|&option| own.options[option]) else {
        allowance.spend(graph.checking_effort())?;
        return Some(graph.symmetry(own, &hashes));
    };
    for image in (0..own.options.len()).filter(|&it| hashes.options[it] == wanted) {
        if let Some(found) = extend(graph, &levels[1..], hashes.singling_out(image), allowance)? {
            return Some(Some(found));
        }
    }
    Some(None)
}

/// The hashes once the first options of the base have been singled out.
struct Level {
    hashes: Hashes,
    /// The options with the commonest hash, of which the first is the next of the base. It is empty if
    /// all the hashes differ.
    class: Vec<usize>,
}

impl Level {
    fn new(hashes: Hashes) -> Self {
        let ranked = ranked(hashes.options.len(), &mut |nth| hashes.options[nth]);
        let classes = ranked.chunk_by(|a, b| a.0 == b.0).filter(|it| it.len() > 1);
        let largest = classes.max_by_key(|class| class.len()).unwrap_or_default();
        let class = largest.iter().map(|it| it.1).collect();
        Self { hashes, class }
    }
}
