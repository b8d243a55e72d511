//! Which fractional option to branch on: the one that raises the bound most on both sides.
//!
//! This is reliability branching (Achterberg, Koch and Martin, 2005). What a branch did to the bound
//! is remembered as the option's *pseudocost*, and an option that has none yet is probed.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::Context;
use super::nodes::Decision;
use crate::cover::engine::Simplex;
use crate::cover::model::OptionId;

/// Some rises of the bound, each for a unit of change in an option's fraction.
#[derive(Clone, Copy, Debug, Default)]
struct Rises {
    sum: f64,
    count: u32,
}

impl Rises {
    fn mean(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / f64::from(self.count))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Pseudocosts {
    /// For leaving an option out, and for taking it.
    options: HashMap<OptionId, [Rises; 2]>,
    all: [Rises; 2],
}

impl Pseudocosts {
    /// Notes the `rise` that came of `decision`.
    pub fn record(&mut self, decision: Decision, rise: f64) {
        let Decision {
            option,
            take,
            value,
            ..
        } = decision;
        let change = if take { 1.0 - value } else { value };
        for sides in [self.options.entry(option).or_default(), &mut self.all] {
            let rises = &mut sides[usize::from(take)];
            rises.sum += rise.max(0.0) / change.max(0.01);
            rises.count = rises.count.saturating_add(1);
        }
    }

    /// The likely merit of `option` at the fraction `value`, and whether that is reliable.
    fn expect(&self, option: OptionId, value: f64, reliability: u32) -> (f64, bool) {
        let own = self.options.get(&option).copied().unwrap_or_default();
        let mean = |side: usize| own[side].mean().or(self.all[side].mean()).unwrap_or(1.0);
        let is_reliable = own.iter().all(|rises| rises.count >= reliability);
        (
            merit([mean(0) * value, mean(1) * (1.0 - value)]),
            is_reliable,
        )
    }

    /// The merit that `option` shows in a few pivots on each side, within `effort` each.
    fn probe(
        &mut self,
        context: Context,
        simplex: &mut Simplex,
        option: OptionId,
        effort: u64,
    ) -> f64 {
        merit([false, true].map(|take| {
            let cutoff = context.rough_cutoff();
            let Some(rise) = simplex.probe(option, f64::from(take), cutoff, effort) else {
                return f64::INFINITY;
            };
            self.record(Decision::new(simplex, option, take), rise);
            rise
        }))
    }

    /// The best of the `fractional` options to branch on, if there are any.
    pub fn choose(
        &mut self,
        context: Context,
        simplex: &mut Simplex,
        fractional: Vec<OptionId>,
    ) -> Option<OptionId> {
        let tuning = context.resources.tuning;
        let expect = |option| {
            (
                option,
                self.expect(option, simplex.value(option), tuning.reliability),
            )
        };
        let mut candidates: Vec<_> = fractional.into_iter().map(expect).collect();
        candidates.sort_by(|(_, a), (_, b)| b.0.total_cmp(&a.0));
        let effort = tuning.probe_pivots * simplex.effort / simplex.pivots.max(1);
        let (mut best, mut chosen, mut failures) = (0.0, None, 0);
        for (option, (mut merit, is_reliable)) in candidates {
            if !is_reliable && context.limits.check().is_ok() {
                merit = self.probe(context, simplex, option, effort);
                failures += 1;
            }
            if chosen.is_none() || merit > best {
                (best, chosen, failures) = (merit, Some(option), 0);
            }
            if failures >= tuning.lookahead || best == f64::INFINITY {
                break;
            }
        }
        chosen
    }
}

/// The merit of an option whose two branches raise the bound by so much.
fn merit([down, up]: [f64; 2]) -> f64 {
    down.max(1e-3) * up.max(1e-3)
}
