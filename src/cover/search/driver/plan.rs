//! Decides which subproblems fall to a shard.
//!
//! Each machine makes the same plan from the problem alone: it splits the part that random probes
//! find heaviest until there are many for each shard, deals them out, and keeps its own. If the
//! first choice already has thousands of branches, it deals those out as they are.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::{Prober, Shard};
use crate::cover::engine::Engine;
use crate::cover::model::{Branch, Matrix, OptionId, Subproblem};
use crate::cover::structure::{Piece, Pieces};
use crate::random::Random;
use crate::{Limits, Stop};

const PARTS_PER_SHARD: usize = 256;
const MOST_PARTS: usize = 1 << 18;
/// The options that the parts of a plan may name in all, which bounds its memory.
const MOST_OPTIONS: usize = 1 << 25;
/// The random paths by which a part is weighed.
const PROBES: usize = 12;
/// A root with this many branches, and this many for each shard, is dealt out without probes. Each
/// would cost as much as the root is wide.
const WIDE_ROOT: usize = 4096;
const BRANCHES_PER_SHARD: usize = 32;
/// A part of more nodes than this will never be searched node by node, so there is no load to
/// balance, and its deep probes are not worth their time.
const ENDLESS: f64 = 1e18;

/// A positive float as its bits, which are ordered as it is, so that it can go in a heap.
type Weight = u64;

impl Shard {
    /// The parts of `whole` that fall to this shard, the heaviest last.
    pub(super) fn plan(
        self,
        matrix: &Matrix,
        whole: &Subproblem,
        limits: &Limits,
    ) -> Result<Vec<Subproblem>, Stop> {
        let Some(Piece {
            matrix: piece,
            options,
        }) = Pieces::largest_part(matrix)?
        else {
            return self.plan_tree(matrix, whole, limits);
        };
        // Cutting one piece alone leaves the others independent, to be counted one by one.
        let own = whole.restrict(&options);
        let extend = |whole: &[OptionId], added: &[OptionId]| {
            let added = added.iter().map(|option| options[option.index()]);
            whole.iter().copied().chain(added).collect()
        };
        let parts = self.plan_tree(&piece, &own, limits)?.into_iter();
        let parts = parts.map(|part| Subproblem {
            assumed: extend(&whole.assumed, &part.assumed[own.assumed.len()..]),
            forbidden: extend(&whole.forbidden, &part.forbidden[own.forbidden.len()..]),
            share: part.share,
        });
        Ok(parts.collect())
    }

    /// The same, without regard to pieces.
    fn plan_tree(
        self,
        matrix: &Matrix,
        whole: &Subproblem,
        limits: &Limits,
    ) -> Result<Vec<Subproblem>, Stop> {
        let mut prober = Prober::new(matrix, Engine::Auto, 0)?;
        let root = prober.branches(whole);
        if root.len() >= WIDE_ROOT.max(self.count() as usize * BRANCHES_PER_SHARD)
            && !matrix.has_multiplicities()
        {
            return Ok(alloc::vec![self.deal(whole, root)]);
        }
        let wanted = (self.count() as usize * PARTS_PER_SHARD).min(MOST_PARTS);
        // The heaviest part that is left goes to the shard with the least load.
        let mut loads: BinaryHeap<Reverse<(Weight, u32)>> =
            (0..self.count()).map(|shard| Reverse((0, shard))).collect();
        let mut own = Vec::new();
        for (weight, part) in split(matrix, prober, whole, wanted, limits)? {
            if let Some(mut lightest) = loads.peek_mut() {
                let Reverse((load, shard)) = &mut *lightest;
                *load = (f64::from_bits(*load) + weight).to_bits();
                if *shard == self.index() {
                    own.push(Subproblem {
                        share: weight,
                        ..part
                    });
                }
            }
        }
        let total: f64 = own.iter().map(|part| part.share).sum();
        own.iter_mut().for_each(|part| part.share /= total);
        own.reverse();
        Ok(own)
    }

    /// `whole` without the `branches` that fall to other shards. Each solution must have just one.
    fn deal(self, whole: &Subproblem, branches: &[Branch]) -> Subproblem {
        let (count, mut random) = (self.count() as usize, Random::new(0));
        let mut part = whole.clone();
        for round in branches.chunks(count) {
            // Starting each round anywhere keeps a pattern in the options from favouring a shard.
            let own = (self.index() as usize + random.below(count)) % count;
            let others = round.iter().enumerate().filter(|&(nth, _)| nth != own);
            part.forbidden
                .extend(others.filter_map(|(_, branch)| branch.option()));
        }
        part
    }
}

/// About `wanted` parts that make up `whole`, with their weights, the heaviest first.
fn split(
    matrix: &Matrix,
    mut prober: Prober,
    whole: &Subproblem,
    wanted: usize,
    limits: &Limits,
) -> Result<Vec<(f64, Subproblem)>, Stop> {
    let mut parts = alloc::vec![whole.clone()];
    let mut heaviest: BinaryHeap<(Weight, _)> =
        BinaryHeap::from([(weigh(&mut prober, whole).to_bits(), Reverse(0))]);
    // The parts that cannot be split, or only at too great a cost in memory.
    let mut leaves = Vec::new();
    let (exclusive, mut options_left) = (!matrix.has_multiplicities(), MOST_OPTIONS);
    while heaviest.len() + leaves.len() < wanted
        && let Some((weight, Reverse(nth))) = heaviest.pop()
    {
        limits.check()?;
        let parent = core::mem::take(&mut parts[nth]);
        let branches = prober.branches(&parent).to_vec();
        let excluded = if exclusive { 0 } else { branches.len() / 2 };
        let each = 1 + excluded + parent.assumed.len() + parent.forbidden.len();
        match options_left.checked_sub(each.saturating_mul(branches.len())) {
            Some(left) if !branches.is_empty() => options_left = left,
            _ => {
                leaves.push((weight, Reverse(nth)));
                parts[nth] = parent;
                continue;
            }
        }
        for nth in 0..branches.len() {
            limits.check()?;
            let mut part = parent.clone();
            part.descend(&branches, nth, exclusive);
            let above = f64::from_bits(weight);
            let weight = match above > ENDLESS || branches.len() >= WIDE_ROOT {
                true => above * Branch::share(&branches, nth..nth + 1),
                false => weigh(&mut prober, &part),
            };
            heaviest.push((weight.to_bits(), Reverse(parts.len())));
            parts.push(part);
        }
    }
    heaviest.extend(leaves);
    let heaviest = heaviest.into_sorted_vec().into_iter().rev();
    let weighed =
        heaviest.map(|(bits, nth)| (f64::from_bits(bits), core::mem::take(&mut parts[nth.0])));
    Ok(weighed.collect())
}

/// The estimated nodes of `part`, times the number of probes.
fn weigh(prober: &mut Prober, part: &Subproblem) -> f64 {
    let nodes: f64 = (0..PROBES).map(|_| prober.probe(part).nodes).sum();
    (1.0 + nodes).min(1e300)
}
