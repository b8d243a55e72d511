//! Finds a path decomposition, by moving a frontier across the problem.
//!
//! Each step takes all the remaining options of one *head*: a primary item that can take only one
//! of them, such as a cell of a board. The heads are put in order along some direction. Of the first few
//! that are left, a step takes the one that enlarges the frontier least, with a *pull* towards the
//! earliest. Without the pull, the frontier would creep along the edges of a board. This is the idea of
//! Sloan's ordering (1986).
//!
//! The direction is either the order in which the user gave the items, or the distance from a far
//! corner of the problem, smoothed until its level lines run straight across.

use alloc::vec::Vec;
use core::mem;

use super::planner::Attempt;
use crate::cover::model::{BreadthFirst, Entry, Id, IdSet, IdVec, ItemId, OptionId, ranked};

/// How far along the direction each item lies. None is negative, so they are ordered as their bits are.
type Positions = IdVec<ItemId, f64>;

impl Attempt<'_> {
    /// The first `variant` follows the user's order, and each of the others some direction of its own.
    pub fn sweep(&mut self, variant: u64) -> Option<()> {
        let [slant, one, other] = [(); 3].map(|()| self.random.fraction());
        let (positions, pull) = match variant {
            0 => (self.columns.iter().map(|it| it.0.0.into()).collect(), 1.0),
            1 => (self.direction(0.0), 0.3),
            _ => (self.direction(2.0 * slant - 1.0), 0.02 + one * other),
        };
        let effort = 3 * self.matrix.entries.len() + 20 * positions.len();
        self.allowance.spend(effort)?;
        let (mut heads, mut next) = (self.heads(&positions).into_iter(), Vec::new());
        let (mut behind, mut path) = (IdSet::default(), None);
        // For each item, its options behind the frontier, and those of the head that is being weighed.
        let mut uses: IdVec<ItemId, _> = IdVec::filled(positions.len(), [0, 0]);
        while heads.len() + next.len() > 0 {
            let wanted = self.tuning.sweep_candidates - next.len();
            next.extend(heads.by_ref().take(wanted));
            next.retain_mut(|options: &mut Vec<OptionId>| {
                options.retain(|&option| !behind.contains(option));
                !options.is_empty()
            });
            let mut best = (f32::INFINITY, None);
            for (nth, options) in next.iter().enumerate() {
                let score = self.growth(options, &mut uses)? + pull * nth as f32;
                if score < best.0 {
                    best = (score, Some(options));
                }
            }
            let Some(options) = best.1 else { continue };
            let leaf = self.plan.leaf(self.matrix, options)?;
            let node = path.map_or(Some(leaf), |path| self.plan.join(path, leaf))?;
            path = Some(node).filter(|&node| !self.plan.open[node].is_empty());
            behind.extend(options.iter().copied());
            (self.plan.open[node].iter()).for_each(|&(item, used)| uses[item][0] = used);
        }
        Some(())
    }

    /// The distance of each item from a far corner, plus `slant` times that from another, and smoothed.
    fn direction(&mut self, slant: f32) -> Positions {
        let (matrix, columns, rounds) = (self.matrix, self.columns, self.tuning.sweep_smoothing);
        self.allowance.spend((8 + rounds) * matrix.entries.len());
        let mut positions = Positions::filled(columns.len(), columns.len() as f64);
        let mut seeds = Vec::from_iter(ItemId::all(columns.len()));
        let mut search = BreadthFirst::default();
        for weight in [1.0, f64::from(slant)] {
            // A corner is the item that is reached last from a random one.
            self.random.shuffle(&mut seeds);
            search.run(matrix, columns, &seeds);
            seeds = search.reached.iter().rev().copied().collect();
            search.run(matrix, columns, &seeds);
            for (item, &depth) in search.depths.enumerate() {
                positions[item] += weight * f64::from(depth);
            }
        }
        for _ in 0..rounds {
            let means = Vec::from_iter(matrix.options().map(|(_, own)| mean(own, &positions)));
            for (item, options) in columns.iter() {
                let sum: f64 = options.iter().map(|option| means[option.index()]).sum();
                positions[item] = sum / options.len().max(1) as f64;
            }
        }
        positions
    }

    /// The options of each head, in the order of their `positions`. An option that has no item fit to
    /// be a head is a head by itself.
    fn heads(&self, positions: &Positions) -> Vec<Vec<OptionId>> {
        let (matrix, mut heads) = (self.matrix, Vec::new());
        let is_head = |item: ItemId| matrix.items[item].primary && matrix.items[item].most == 1;
        for (item, options) in self.columns.iter().filter(|it| is_head(it.0)) {
            heads.push((positions[item], options.to_vec()));
        }
        for (option, entries) in matrix.options() {
            if !entries.iter().any(|entry| is_head(entry.item)) {
                heads.push((mean(entries, positions), Vec::from([option])));
            }
        }
        let order = ranked(heads.len(), &mut |nth| heads[nth].0.to_bits());
        let take = |&(_, nth): &(u64, usize)| mem::take(&mut heads[nth].1);
        order.iter().map(take).collect()
    }

    /// How much `options` would add to the entropy of the frontier.
    fn growth(&mut self, options: &[OptionId], uses: &mut IdVec<ItemId, [u32; 2]>) -> Option<f32> {
        let entries = options.iter().flat_map(|&it| self.matrix.option(it));
        entries.clone().for_each(|entry| uses[entry.item][1] += 1);
        let (mut growth, mut effort) = (0.0, 4 + options.len());
        for entry in entries {
            if let [used, added @ (1..)] = uses[entry.item] {
                let field = &self.plan.fields[entry.item];
                growth += field.entropy(used + added) - field.entropy(used);
                uses[entry.item][1] = 0;
                effort += 4;
            }
        }
        self.allowance.spend(effort).map(|()| growth)
    }
}

fn mean(entries: &[Entry], positions: &Positions) -> f64 {
    entries.iter().map(|it| positions[it.item]).sum::<f64>() / entries.len() as f64
}
