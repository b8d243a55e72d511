//! Decides which subproblems fall to a shard.
//!
//! Each machine makes the same plan from the problem alone: it splits the part that random probes
//! find heaviest until there are many for each shard, deals them out, and keeps its own. If the
//! first choice already has thousands of branches, it deals those out as they are.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::shard::Shard;
use crate::cover::engine::Engine;
use crate::cover::model::{Branch, Matrix, OptionId, Subproblem};
use crate::cover::search::estimate::Prober;
use crate::cover::structure::{Piece, pieces};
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

/// A plan in the making. A limit only pauses it.
#[derive(Clone, Debug)]
pub(crate) struct Planner {
    shard: Shard,
    /// If the problem has several independent pieces, the largest. Cutting that one alone leaves the
    /// others independent, to be counted one by one.
    piece: Option<Piece>,
    prober: Prober,
    /// Every part so far. The first is the whole, and any other that has been split is left empty.
    parts: Vec<Subproblem>,
    /// How many of them have been weighed, and so are in one of the next two.
    weighed: usize,
    heaviest: BinaryHeap<(Weight, Reverse<usize>)>,
    /// The parts that cannot be split, or only at too great a cost in memory.
    leaves: Vec<(Weight, Reverse<usize>)>,
    /// How many more options the parts may name.
    room: usize,
}

impl Planner {
    pub fn new(matrix: &Matrix, whole: &Subproblem, shard: Shard) -> Result<Self, Stop> {
        let piece = pieces(matrix, 0)?.drain(1..).next_back();
        let matrix = piece.as_ref().map_or(matrix, |piece| &piece.matrix);
        let root = piece.as_ref().map(|piece| whole.restrict(&piece.options));
        Ok(Self {
            shard,
            prober: Prober::new(matrix, Engine::Auto, 0)?,
            piece,
            parts: Vec::from([root.unwrap_or_else(|| whole.clone())]),
            weighed: 0,
            heaviest: BinaryHeap::new(),
            leaves: Vec::new(),
            room: MOST_OPTIONS,
        })
    }

    /// The parts of `whole` that fall to its shard, the heaviest last.
    pub fn plan(
        &mut self,
        matrix: &Matrix,
        whole: &Subproblem,
        limits: &Limits,
    ) -> Result<Vec<Subproblem>, Stop> {
        let piece = self.piece.take();
        let matrix = piece.as_ref().map_or(matrix, |own| &own.matrix);
        let own = self.divide(matrix, limits);
        self.piece = piece;
        let (mut own, root) = (own?, &self.parts[0]);
        if let Some(Piece { options, .. }) = &self.piece {
            let extend = |whole: &[OptionId], added: &[OptionId]| {
                let added = added.iter().map(|option| options[option.index()]);
                whole.iter().copied().chain(added).collect()
            };
            for part in &mut own {
                part.assumed = extend(&whole.assumed, &part.assumed[root.assumed.len()..]);
                part.forbidden = extend(&whole.forbidden, &part.forbidden[root.forbidden.len()..]);
            }
        }
        Ok(own)
    }

    /// The same within the piece, whose `matrix` this is.
    fn divide(&mut self, matrix: &Matrix, limits: &Limits) -> Result<Vec<Subproblem>, Stop> {
        let (shards, exclusive) = (self.shard.count() as usize, !matrix.has_multiplicities());
        let branches = self.prober.branches(matrix, &self.parts[0]);
        if exclusive && branches.len() >= WIDE_ROOT.max(shards * BRANCHES_PER_SHARD) {
            return Ok(Vec::from([deal(self.shard, &self.parts[0], branches)]));
        }
        let wanted = (shards * PARTS_PER_SHARD).min(MOST_PARTS);
        loop {
            limits.check()?;
            if let Some(part) = self.parts.get(self.weighed) {
                let nodes = (0..PROBES).map(|_| self.prober.probe(matrix, part).nodes);
                let weight = (1.0 + nodes.sum::<f64>()).min(1e300);
                self.note_weight(weight);
            } else if self.heaviest.len() + self.leaves.len() < wanted
                && let Some((weight, Reverse(nth))) = self.heaviest.pop()
            {
                self.split(matrix, nth, weight, exclusive);
            } else {
                return Ok(self.balance());
            }
        }
    }

    /// Gives the next part that has no weight this one.
    fn note_weight(&mut self, weight: f64) {
        self.heaviest
            .push((weight.to_bits(), Reverse(self.weighed)));
        self.weighed += 1;
    }

    /// Replaces the `nth` part, which has this `weight`, by one for each of its branches.
    fn split(&mut self, matrix: &Matrix, nth: usize, weight: Weight, exclusive: bool) {
        let parent = self.parts[nth].clone();
        let branches = self.prober.branches(matrix, &parent).to_vec();
        let excluded = if exclusive { 0 } else { branches.len() / 2 };
        let each = 1 + excluded + parent.assumed.len() + parent.forbidden.len();
        match self.room.checked_sub(each.saturating_mul(branches.len())) {
            Some(room) if !branches.is_empty() => self.room = room,
            _ => return self.leaves.push((weight, Reverse(nth))),
        }
        if nth > 0 {
            self.parts[nth] = Subproblem::default();
        }
        let weight = f64::from_bits(weight);
        for nth in 0..branches.len() {
            let mut part = parent.clone();
            part.descend(&branches, nth, exclusive);
            self.parts.push(part);
            if weight > ENDLESS || branches.len() >= WIDE_ROOT {
                self.note_weight(weight * Branch::share(&branches, nth..nth + 1));
            }
        }
    }

    /// Gives the heaviest part that is left to the shard with the least load, until none is left.
    fn balance(&mut self) -> Vec<Subproblem> {
        self.heaviest.extend(self.leaves.drain(..));
        let shards = 0..self.shard.count();
        let mut loads = BinaryHeap::from_iter(shards.map(|index| Reverse((0, index))));
        let mut own = Vec::new();
        while let Some(((weight, Reverse(nth)), mut lightest)) =
            self.heaviest.pop().zip(loads.peek_mut())
        {
            let (Reverse((load, index)), share) = (&mut *lightest, f64::from_bits(weight));
            *load = (f64::from_bits(*load) + share).to_bits();
            if *index == self.shard.index() {
                let part = self.parts[nth].clone();
                own.push(Subproblem { share, ..part });
            }
        }
        let total: f64 = own.iter().map(|part| part.share).sum();
        own.iter_mut().for_each(|part| part.share /= total);
        own.reverse();
        own
    }
}

/// `whole` without the `branches` that fall to other shards. Each solution must have just one.
fn deal(shard: Shard, whole: &Subproblem, branches: &[Branch]) -> Subproblem {
    let (count, mut random, mut part) = (shard.count() as usize, Random::new(0), whole.clone());
    for round in branches.chunks(count) {
        // Starting each round anywhere keeps a pattern in the options from favouring a shard.
        let own = (shard.index() as usize + random.below(count)) % count;
        let others = round.iter().enumerate().filter(|&(nth, _)| nth != own);
        part.forbidden
            .extend(others.filter_map(|(_, it)| it.option()));
    }
    part
}
