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
use core::mem;

use super::decomposition::Decomposition;
use super::fields::{FieldKind, Fields};
use crate::cover::model::{
    Allowance, BreadthFirst, Columns, Id, IdSet, IdVec, Item, ItemId, Lists, Matrix, OptionId,
    ranked,
};
use crate::cover::tuning::Tuning;
use crate::random::Random;

/// How far along the direction each item lies. None is negative, so they are ordered as their bits are.
type Positions = IdVec<ItemId, f64>;

/// Adds all the options to `plan`, or gives `None` to give up. The first `variant` follows the user's
/// order, and each of the others some direction of its own.
pub(super) fn decompose(
    (matrix, columns): (&Matrix, &Columns),
    variant: u64,
    plan: &mut Decomposition,
    allowance: &mut Allowance,
    tuning: &Tuning,
) -> Option<()> {
    let random = &mut Random::new(2 * variant);
    let (positions, pull) = match variant {
        0 => ((0..columns.len()).map(|item| item as f64).collect(), 1.0),
        _ => {
            allowance.spend((8 + tuning.sweep_smoothing) * matrix.entries.len())?;
            let slant = if variant > 1 {
                2.0 * random.fraction() - 1.0
            } else {
                0.0
            };
            let positions = direction((matrix, columns), slant.into(), random, tuning);
            let pull = 0.02 + random.fraction() * random.fraction();
            (positions, if variant > 1 { pull } else { 0.3 })
        }
    };
    allowance.spend(3 * matrix.entries.len() + 20 * matrix.items.len())?;
    let mut sweep = Sweep::new((matrix, columns), &positions);
    let (mut path, mut first) = (None, 0);
    // The first head that has options left. Each step takes one head, so the others keep their places.
    while let Some(next) = (first..sweep.left.len()).find(|&head| sweep.left[head] > 0) {
        first = next;
        let [near, far] = tuning.sweep_candidates;
        let mut choices = Vec::from_iter(sweep.candidates.iter().take(near).map(|&it| it as usize));
        if choices.is_empty() {
            // A part that is over in one step, as most are in a problem of many parts, needs no choice.
            let is_whole = sweep.growth(matrix, first, &plan.fields, allowance)? == 0.0;
            let heads = (first..sweep.left.len()).take(if is_whole { 1 } else { far });
            choices.extend(heads.filter(|&head| sweep.left[head] > 0));
        }
        let mut best = (f32::INFINITY, first);
        for &head in &choices {
            let lateness = pull * (head - choices[0]) as f32;
            let score = sweep.growth(matrix, head, &plan.fields, allowance)? + lateness;
            best = if score < best.0 { (score, head) } else { best };
        }
        let options = sweep.pass((matrix, columns), best.1, &plan.fields, allowance);
        let leaf = plan.leaf(matrix, &options)?;
        let node = path.map_or(Some(leaf), |path| plan.join(path, leaf))?;
        path = Some(node).filter(|&node| !plan.open[node].is_empty());
    }
    Some(())
}

/// The distance of each item from a far corner, plus `slant` times that from another, and smoothed.
fn direction(
    (matrix, columns): (&Matrix, &Columns),
    slant: f64,
    random: &mut Random,
    tuning: &Tuning,
) -> Positions {
    let mut positions: Positions = columns.iter().map(|_| columns.len() as f64).collect();
    let (mut search, mut seeds) = (
        BreadthFirst::default(),
        Vec::from_iter(ItemId::all(columns.len())),
    );
    for weight in [1.0, slant] {
        // A corner is the item that is reached last from a random one.
        random.shuffle(&mut seeds);
        search.run(matrix, columns, &seeds);
        seeds = search.reached.iter().rev().copied().collect();
        search.run(matrix, columns, &seeds);
        for (item, &depth) in search.depths.enumerate() {
            positions[item] += weight * f64::from(depth);
        }
    }
    for _ in 0..tuning.sweep_smoothing {
        let options = OptionId::all(matrix.option_count());
        let means: IdVec<OptionId, _> = options.map(|it| mean(matrix, it, &positions)).collect();
        for (item, options) in columns.iter() {
            let sum: f64 = options.iter().map(|&option| means[option]).sum();
            positions[item] = sum / options.len().max(1) as f64;
        }
    }
    positions
}

/// The mean position of the items of `option`.
fn mean(matrix: &Matrix, option: OptionId, positions: &Positions) -> f64 {
    let entries = matrix.option(option);
    entries.iter().map(|it| positions[it.item]).sum::<f64>() / entries.len() as f64
}

/// The heads are numbered along the direction.
#[derive(Default)]
struct Sweep {
    options_of: Lists<usize, OptionId>,
    heads_of: Lists<OptionId, u32>,
    /// How many options each head has ahead of the frontier.
    left: Vec<usize>,
    /// The options that are behind the frontier, and how many of them each item has.
    behind: IdSet<OptionId>,
    used: IdVec<ItemId, u32>,
    /// The heads beside the frontier, ascending, and all that have ever been there.
    candidates: Vec<u32>,
    reached: IdSet<usize>,
    /// While a head is weighed: how many of its options each item has, and the items that have any.
    added: IdVec<ItemId, u32>,
    touched: Vec<ItemId>,
}

impl Sweep {
    fn new((matrix, columns): (&Matrix, &Columns), positions: &Positions) -> Self {
        let is_head = |item: ItemId| {
            matches!(
                matrix.items[item],
                Item {
                    primary: true,
                    most: 1,
                    ..
                }
            )
        };
        let items = columns.iter().filter(|it| is_head(it.0));
        let mut heads = Vec::from_iter(items.map(|(item, options)| (positions[item], options)));
        // An option that has no item fit to be a head is a head by itself.
        let loners = (matrix.options()).filter(|it| !it.1.iter().any(|entry| is_head(entry.item)));
        let loners = Vec::from_iter(loners.map(|(option, _)| [option]));
        heads.extend(
            loners
                .iter()
                .map(|it| (mean(matrix, it[0], positions), &it[..])),
        );
        let mut sweep = Self::default();
        for (_, nth) in ranked(heads.iter().map(|head| head.0.to_bits())) {
            let (_, options) = heads[nth as usize];
            sweep.options_of.push(options.iter().copied());
            sweep.left.push(options.len());
        }
        let pairs = (sweep.options_of.iter())
            .flat_map(|(head, options)| options.iter().map(move |&it| (it, head as u32)));
        sweep.heads_of = Lists::grouped(matrix.option_count(), pairs);
        sweep.used.resize(columns.len(), 0);
        sweep.added.resize(columns.len(), 0);
        sweep
    }

    /// How much the remaining options of `head` add to the entropy of the frontier.
    fn growth(
        &mut self,
        matrix: &Matrix,
        head: usize,
        fields: &Fields,
        allowance: &mut Allowance,
    ) -> Option<f32> {
        let remaining = (self.options_of[head].iter()).filter(|&&it| !self.behind.contains(it));
        for entry in remaining.flat_map(|&option| matrix.option(option)) {
            (self.touched).extend((self.added[entry.item] == 0).then_some(entry.item));
            self.added[entry.item] += 1;
        }
        allowance.spend(4 + self.options_of[head].len() + 4 * self.touched.len())?;
        let growths = self.touched.drain(..).map(|item| {
            let (field, used) = (&fields.of[item], self.used[item]);
            field.entropy(used + mem::take(&mut self.added[item])) - field.entropy(used)
        });
        Some(growths.sum())
    }

    /// Moves the frontier past the remaining options of `head`, which it gives, and finds the heads that
    /// are then beside it.
    fn pass(
        &mut self,
        (matrix, columns): (&Matrix, &Columns),
        head: usize,
        fields: &Fields,
        allowance: &mut Allowance,
    ) -> Vec<OptionId> {
        let mut options = self.options_of[head].to_vec();
        options.retain(|&option| self.behind.insert(option));
        for &option in &options {
            (self.heads_of[option].iter()).for_each(|&head| self.left[head as usize] -= 1);
            for item in matrix.option(option).iter().map(|entry| entry.item) {
                self.used[item] += 1;
                if self.used[item] == 1 && fields.of[item].kind != FieldKind::Free {
                    let heads = columns[item].iter().flat_map(|&it| &self.heads_of[it]);
                    (self.candidates).extend(heads.filter(|&&it| self.reached.insert(it as usize)));
                    allowance.spend(3 * columns[item].len());
                }
            }
        }
        self.candidates.retain(|&head| self.left[head as usize] > 0);
        self.candidates.sort_unstable();
        allowance.spend(4 * self.candidates.len());
        options
    }
}
