//! Finds a path decomposition, by moving a frontier across the problem.
//!
//! Each step takes all the remaining options of one *head*: a primary item that can take only one
//! of them, such as a cell of a board. It is the head beside the frontier that enlarges the frontier
//! least, with a *pull* towards the heads that come early along some direction. Without the pull, the
//! frontier would creep along the edges of a board. This is the idea of Sloan's ordering (1986).
//!
//! The direction is either the order in which the user gave the items, or the distance from a far
//! corner of the problem, smoothed until its level lines run straight across.

use alloc::vec::Vec;

use super::{Attempt, FieldKind};
use crate::cover::model::{Columns, Entry, Id, IdSet, IdVec, Item, ItemId, Matrix, OptionId};

/// The first `variant` follows the user's order, and each of the others some direction of its own.
pub(super) fn decompose(attempt: &mut Attempt, variant: u64) -> Option<()> {
    let (positions, pull) = match variant {
        0 => (
            ItemId::all(attempt.matrix.items.len())
                .map(|item| item.0.into())
                .collect(),
            1.0,
        ),
        1 => (direction(attempt, 0.0)?, 0.3),
        _ => {
            let slant = 2.0 * attempt.random.fraction() - 1.0;
            (
                direction(attempt, slant.into())?,
                0.02 + attempt.random.fraction() * attempt.random.fraction(),
            )
        }
    };
    Sweep::new(attempt, &positions, pull)?.run(attempt)
}

/// A position for each item: its distance from a far corner, plus `slant` times that from another.
fn direction(attempt: &mut Attempt, slant: f64) -> Option<IdVec<ItemId, f64>> {
    let (matrix, columns) = (attempt.matrix, attempt.columns);
    let mut positions = distances_from_a_corner(attempt)?;
    if slant != 0.0 {
        let others = distances_from_a_corner(attempt)?;
        positions
            .iter_mut()
            .zip(others.iter())
            .for_each(|(own, other)| *own += slant * other);
    }
    let mut means: IdVec<OptionId, f64> = IdVec::default();
    for _ in 0..attempt.tuning.sweep_smoothing {
        attempt.spend(matrix.entries.len())?;
        means.clear();
        means.extend(
            matrix
                .options()
                .map(|(_, entries)| mean_position(&positions, entries)),
        );
        for item in ItemId::all(positions.len()) {
            let sum: f64 = columns[item].iter().map(|&option| means[option]).sum();
            positions[item] = sum / columns[item].len().max(1) as f64;
        }
    }
    Some(positions)
}

fn mean_position(positions: &IdVec<ItemId, f64>, entries: &[Entry]) -> f64 {
    entries
        .iter()
        .map(|entry| positions[entry.item])
        .sum::<f64>()
        / entries.len() as f64
}

/// The distance of each item from the one in its part that is furthest from a random item.
fn distances_from_a_corner(attempt: &mut Attempt) -> Option<IdVec<ItemId, f64>> {
    let (matrix, columns) = (attempt.matrix, attempt.columns);
    let mut starts: Vec<_> = ItemId::all(matrix.items.len()).collect();
    attempt.random.shuffle(&mut starts);
    let mut distances: IdVec<ItemId, f64> = starts.iter().map(|_| 0.0).collect();
    // The second breadth-first search starts from the items that the first reached last.
    for _ in 0..2 {
        attempt.spend(2 * matrix.entries.len())?;
        let (mut seen_items, mut seen_options) = (IdSet::default(), IdSet::default());
        let (mut reached, mut next) = (Vec::new(), 0);
        for &start in starts.iter().rev() {
            if seen_items.insert(start) {
                distances[start] = 0.0;
                reached.push(start);
            }
            while let Some(&item) = reached.get(next) {
                next += 1;
                let options = columns[item]
                    .iter()
                    .filter(|&&option| seen_options.insert(option));
                for entry in options.flat_map(|&option| matrix.option(option)) {
                    if seen_items.insert(entry.item) {
                        distances[entry.item] = distances[item] + 1.0;
                        reached.push(entry.item);
                    }
                }
            }
        }
        starts = reached;
    }
    Some(distances)
}

struct Sweep {
    /// The heads of each option, numbered along the direction. An option that has no item fit to be
    /// a head is a head by itself.
    heads: Matrix,
    options_of: Columns,
    pull: f32,
    /// The options that are behind the frontier, and how many of them each item has.
    behind: IdSet<OptionId>,
    used: IdVec<ItemId, u32>,
    /// The heads beside the frontier, ascending, and all that have ever been there.
    candidates: Vec<ItemId>,
    reached: IdSet<ItemId>,
    /// While a head is weighed: how many of its options each item has, and the items that have any.
    added: IdVec<ItemId, u32>,
    touched: Vec<ItemId>,
}

impl Sweep {
    fn new(attempt: &mut Attempt, positions: &IdVec<ItemId, f64>, pull: f32) -> Option<Self> {
        let matrix = attempt.matrix;
        attempt.spend(3 * matrix.entries.len() + 20 * matrix.items.len())?;
        let is_head =
            |entry: &&Entry| matrix.items[entry.item].primary && matrix.items[entry.item].most == 1;
        let (mut heads, mut positions) = (Matrix::default(), positions.clone());
        for (_, entries) in matrix.options() {
            heads.entries.extend(entries.iter().filter(is_head));
            if !entries.iter().any(|entry| is_head(&entry)) {
                heads
                    .entries
                    .push(Entry::plain(ItemId::new(positions.len())));
                let position = mean_position(&positions, entries);
                positions.push(position);
            }
            heads.end_option();
        }
        let mut order: Vec<_> = ItemId::all(positions.len()).collect();
        order.sort_by(|&a, &b| positions[a].total_cmp(&positions[b]));
        let mut numbers: IdVec<ItemId, Option<ItemId>> = order.iter().map(|_| None).collect();
        heads
            .entries
            .iter()
            .for_each(|entry| numbers[entry.item] = Some(entry.item));
        for head in order {
            if let Some(number) = &mut numbers[head] {
                *number = ItemId::new(heads.items.len());
                heads.items.push(Item::ONCE);
            }
        }
        for entry in &mut heads.entries {
            entry.item = numbers[entry.item]?;
        }
        let mut options_of = Columns::default();
        options_of.load(&heads).ok()?;
        Some(Self {
            heads,
            options_of,
            pull,
            behind: IdSet::default(),
            used: matrix.items.iter().map(|_| 0).collect(),
            candidates: Vec::new(),
            reached: IdSet::default(),
            added: matrix.items.iter().map(|_| 0).collect(),
            touched: Vec::new(),
        })
    }

    fn run(mut self, attempt: &mut Attempt) -> Option<()> {
        let [candidates, first_candidates] = attempt.tuning.sweep_candidates;
        let (mut first, mut options) = (0, Vec::new());
        while first < self.heads.items.len() {
            if self.remaining(ItemId::new(first)).next().is_none() {
                first += 1;
                continue;
            }
            // A part that is over in one step, as most are in a problem of many parts, needs no choice.
            let is_whole_part = self.growth(attempt, ItemId::new(first))? == Some(0.0);
            let last = if is_whole_part {
                first + 1
            } else {
                first + first_candidates
            };
            let mut choices =
                Vec::from_iter((first..last.min(self.heads.items.len())).map(ItemId::new));
            let mut path = None;
            while let Some(head) = self.choose(attempt, &choices)? {
                options.clear();
                options.extend(self.remaining(head));
                let leaf = attempt.decomposition.leaf(attempt.matrix, &options)?;
                path = Some(match path {
                    Some(path) => attempt.decomposition.join(path, leaf)?,
                    None => leaf,
                });
                self.pass(attempt, &options)?;
                choices.clear();
                choices.extend(self.candidates.iter().take(candidates));
            }
            attempt.decomposition.add_root(path?);
        }
        Some(())
    }

    fn remaining(&self, head: ItemId) -> impl Iterator<Item = OptionId> {
        let options = self.options_of[head].iter().copied();
        options.filter(|&option| !self.behind.contains(option))
    }

    /// The best of the heads in `choices` that have options left, if any has.
    fn choose(&mut self, attempt: &mut Attempt, choices: &[ItemId]) -> Option<Option<ItemId>> {
        let (mut least, mut best) = (f32::INFINITY, None);
        for &head in choices {
            let lateness = self.pull * (head.0 - choices[0].0) as f32;
            if let Some(growth) = self.growth(attempt, head)?
                && growth + lateness < least
            {
                (least, best) = (growth + lateness, Some(head));
            }
        }
        Some(best)
    }

    /// How much the remaining options of `head`, if it has any, add to the entropy of the frontier.
    fn growth(&mut self, attempt: &mut Attempt, head: ItemId) -> Option<Option<f32>> {
        for &option in self.options_of[head]
            .iter()
            .filter(|&&option| !self.behind.contains(option))
        {
            for entry in attempt.matrix.option(option) {
                self.touched
                    .extend((self.added[entry.item] == 0).then_some(entry.item));
                self.added[entry.item] += 1;
            }
        }
        attempt.spend(4 + self.options_of[head].len() + 4 * self.touched.len())?;
        let growths = self.touched.drain(..).map(|item| {
            let (field, used) = (&attempt.decomposition.fields.of[item], self.used[item]);
            field.entropy(used + core::mem::take(&mut self.added[item])) - field.entropy(used)
        });
        Some(growths.reduce(|sum, growth| sum + growth))
    }

    /// Moves the frontier past `options`, and finds the heads that are then beside it.
    fn pass(&mut self, attempt: &mut Attempt, options: &[OptionId]) -> Option<()> {
        self.behind.extend(options.iter().copied());
        for entry in options
            .iter()
            .flat_map(|&option| attempt.matrix.option(option))
        {
            self.used[entry.item] += 1;
            if self.used[entry.item] > 1
                || attempt.decomposition.fields.of[entry.item].kind == FieldKind::Free
            {
                continue;
            }
            for &option in &attempt.columns[entry.item] {
                let heads = self.heads.option(option).iter().map(|entry| entry.item);
                self.candidates
                    .extend(heads.filter(|&head| self.reached.insert(head)));
            }
            attempt.spend(3 * attempt.columns[entry.item].len())?;
        }
        let mut candidates = core::mem::take(&mut self.candidates);
        candidates.retain(|&head| self.remaining(head).next().is_some());
        candidates.sort_unstable();
        self.candidates = candidates;
        attempt.spend(4 * self.candidates.len())
    }
}
