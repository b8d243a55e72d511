//! Chooses the item to branch on: the one with the fewest branches for its *failure weight*.
//!
//! A wide problem often has a small contradiction in one corner. Going by the fewest options alone,
//! a search finds it again under every choice made elsewhere. So the items that take part in a dead
//! end gain weight, which draws the search to them. This is dom/wdeg (Boussemart, Hemery, Lecoutre
//! and Sais, 2004).

use fearless_simd::Level;
use libm::sqrtf;

use super::backend::dispatch;
use super::scan::{self, CHUNK};
use crate::cover::model::{Id, IdSet, IdVec, ItemId, refill};
use crate::cover::tuning::Tuning;
use crate::random::Random;

/// When a failure counts for this much, everything is scaled down by it, to stay within a float.
const RESCALE: f32 = 1e6;
/// How many chunks are scored before an item that is no worse than the last choice is good enough.
const ENOUGH: usize = 4;

/// An item to branch on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Choice {
    pub item: ItemId,
    pub surplus: i32,
}

/// How failures add up to a weight.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Weighting {
    /// Their sum, in which old ones fade. In a wide problem, the hard corner moves as the search does.
    #[default]
    Fading,
    /// The fourth root of their number. In a dense problem every move bears on every item, and a
    /// sharper weight only overrules good choices.
    Mild,
    /// Their sum, in which none fades, and those of a [favoured](Weights::favour) item count more.
    Lasting,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Weights {
    /// One over each weight, so that a score is a product and not a quotient.
    inverse: IdVec<ItemId, f32>,
    /// What the next failure adds to a weight.
    bump: f32,
    weighting: Weighting,
    favoured: IdSet<ItemId>,
    /// If not, all the weights are held at one.
    pub(super) enabled: bool,
    tuning: &'static Tuning,
}

impl Weights {
    pub(super) fn load(&mut self, items: usize, weighting: Weighting, tuning: &'static Tuning) {
        self.weighting = weighting;
        self.tuning = tuning;
        refill(&mut self.inverse, items, 1.0);
        self.bump = 0.5;
        self.favoured.clear();
    }

    /// Makes `item` weigh more than others that have failed as often.
    pub(super) fn favour(&mut self, item: ItemId) {
        self.favoured.insert(item);
        self.inverse[item] = 1.0 / self.tuning.favoured_weight;
    }

    pub fn enable(&mut self, enabled: bool) {
        if self.enabled && !enabled {
            self.inverse.fill(1.0);
        }
        self.enabled = enabled;
    }

    /// Changes each weight a little, which breaks ties at random.
    pub fn shake(&mut self, random: &mut Random) {
        for inverse in self.inverse.iter_mut() {
            *inverse *= 1.0 + (random.fraction() - 0.5) * 0.02;
        }
    }

    /// Notes a failure, with the `items` that forced the moves on the way to it.
    #[inline]
    pub(super) fn blame(&mut self, items: &[ItemId]) {
        if !self.enabled {
            return;
        }
        for &item in items {
            let old = self.inverse[item];
            self.inverse[item] /= match self.weighting {
                Weighting::Fading => 1.0 + old * self.bump,
                Weighting::Lasting if !self.favoured.contains(item) => 1.0 + old,
                Weighting::Lasting => 1.0 + old * self.tuning.favoured_weight,
                Weighting::Mild => sqrtf(sqrtf(1.0 + (old * old) * (old * old) * self.bump)),
            };
        }
        if let Weighting::Fading = self.weighting {
            self.bump *= self.tuning.weight_growth;
        }
        if self.bump > RESCALE {
            self.bump /= RESCALE;
            for inverse in self.inverse.iter_mut() {
                *inverse = (*inverse * RESCALE).min(RESCALE);
            }
        }
    }

    /// The needy item with the lowest score, and the first of equals.
    ///
    /// Of very many items, only those near the `last` choice are scored, if they offer as good a
    /// one. Otherwise a deep search would take quadratic time.
    pub(super) fn choose(&self, level: Level, surplus: &[i32], last: Choice) -> Option<Choice> {
        let (first, chunks) = (last.item.index() / CHUNK, surplus.len().div_ceil(CHUNK));
        let mut best: Option<(u32, usize)> = None;
        for (seen, chunk) in (first..chunks).chain(0..first).enumerate() {
            if seen >= ENOUGH && best.is_some_and(|(_, item)| surplus[item] <= last.surplus) {
                break;
            }
            let items = chunk * CHUNK..surplus.len().min((chunk + 1) * CHUNK);
            let (surplus, inverse) = (&surplus[items.clone()], &self.inverse.as_slice()[items]);
            let lowest = dispatch!(level, simd => scan::lowest_score(simd, surplus, inverse));
            let rival = lowest.map(|(score, nth)| (score, chunk * CHUNK + nth));
            best = best.into_iter().chain(rival).min();
        }
        let item = ItemId::new(best?.1);
        let surplus = surplus[item.index()];
        Some(Choice { item, surplus })
    }
}
