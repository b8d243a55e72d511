//! Which fractional option to branch on: the one that raises the bound most on both sides.
//!
//! This is reliability branching (Achterberg, Koch and Martin, 2005). What a branch did to the bound
//! is remembered as the option's *pseudocost*, and an option that has none yet is probed.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::context::Context;
use crate::cover::engine::{Simplex, ascending};
use crate::cover::model::OptionId;

/// For leaving an option out and for taking it: the sum of some rises of the bound, each for a unit of
/// change in the option's fraction, and their number.
type Rises = [(f64, f64); 2];

#[derive(Clone, Debug, Default)]
pub(super) struct Pseudocosts {
    options: HashMap<OptionId, Rises>,
    all: Rises,
}

impl Pseudocosts {
    /// Notes the `rise` that came of a decision on `option`, whose fraction was `value`.
    pub fn record(&mut self, option: OptionId, value: f64, take: bool, rise: f64) {
        let change = (f64::from(take) - value).abs().max(0.01);
        for rises in [self.options.entry(option).or_default(), &mut self.all] {
            let (sum, count) = rises[usize::from(take)];
            rises[usize::from(take)] = (sum + rise.max(0.0) / change, count + 1.0);
        }
    }

    /// The likely merit of `option` at the fraction `value`, and whether both its sides have been seen.
    fn expect(&self, option: OptionId, value: f64) -> (f64, bool) {
        let own = self.options.get(&option).copied().unwrap_or_default();
        let mean = |(sum, count): (f64, f64)| (count > 0.0).then(|| sum / count);
        let [down, up] = [0, 1].map(|side| mean(own[side]).or(mean(self.all[side])).unwrap_or(1.0));
        let is_reliable = own.iter().all(|&(_, count)| count > 0.0);
        (merit([down * value, up * (1.0 - value)]), is_reliable)
    }

    /// The best of the fractional `options` to branch on, if there are any.
    pub fn choose(
        &mut self,
        context: Context,
        simplex: &mut Simplex,
        options: &[OptionId],
    ) -> Option<OptionId> {
        let (tuning, cutoff) = (context.resources.tuning, context.rough_cutoff());
        let expect = |&option: &OptionId| (option, self.expect(option, simplex.value(option)));
        let candidates: Vec<_> = options.iter().map(expect).collect();
        let effort = tuning.probe_pivots * simplex.effort / simplex.pivots.max(1);
        let (mut best, mut chosen, mut failures) = (0.0, None, 0);
        for (option, (mut own, is_reliable)) in ascending(&candidates, |(_, (merit, _))| -merit) {
            if !is_reliable && context.limits.check().is_ok() {
                own = merit([false, true].map(|take| {
                    let rise = simplex.probe(option, f64::from(take), cutoff, effort);
                    rise.inspect(|&rise| self.record(option, simplex.value(option), take, rise));
                    rise.unwrap_or(f64::INFINITY)
                }));
                failures += 1;
            }
            if chosen.is_none() || own > best {
                best = own;
                chosen = Some(option);
                failures = 0;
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
