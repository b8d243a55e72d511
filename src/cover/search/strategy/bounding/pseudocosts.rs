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

/// A pseudocost is trusted once it is the mean of this many rises.
const RELIABLE: f64 = 2.0;
/// Probing ends after this many options in a row that are no better than the best.
const LOOKAHEAD: usize = 4;
/// A probe gets the effort of about this many pivots.
const PROBE_PIVOTS: u64 = 15;

/// The sum of some rises of the bound for each unit of change, and how many they were.
#[derive(Clone, Copy, Debug, Default)]
struct Rises(f64, f64);

#[derive(Clone, Debug, Default)]
pub(super) struct Pseudocosts {
    /// For leaving an option out, and for taking it.
    options: HashMap<OptionId, [Rises; 2]>,
    all: [Rises; 2],
}

impl Pseudocosts {
    /// Notes the `rise` that came of a decision.
    pub fn record(
        &mut self,
        Decision {
            option,
            take,
            value,
        }: Decision,
        rise: f64,
    ) {
        let change = if take { 1.0 - value } else { value };
        for rises in [self.options.entry(option).or_default(), &mut self.all] {
            let Rises(sum, count) = &mut rises[usize::from(take)];
            (*sum, *count) = (*sum + rise.max(0.0) / change.max(0.01), *count + 1.0);
        }
    }

    /// The likely rises, and whether they can be trusted.
    fn expect(&self, option: OptionId, value: f64) -> ([f64; 2], bool) {
        let own = self.options.get(&option).copied().unwrap_or_default();
        let mean = |side: usize| match (own[side], self.all[side]) {
            (Rises(_, 0.0), Rises(_, 0.0)) => 1.0,
            (Rises(_, 0.0), Rises(sum, count)) | (Rises(sum, count), _) => sum / count,
        };
        let is_reliable = own.iter().all(|rises| rises.1 >= RELIABLE);
        ([mean(0) * value, mean(1) * (1.0 - value)], is_reliable)
    }

    /// The best of the `fractional` options to branch on, if there are any.
    pub fn choose(
        &mut self,
        context: Context,
        simplex: &mut Simplex,
        fractional: &[OptionId],
    ) -> Option<OptionId> {
        let score = |[down, up]: [f64; 2]| down.max(1e-3) * up.max(1e-3);
        let expected = |&option: &OptionId| {
            let (rises, is_reliable) = self.expect(option, simplex.value(option));
            (score(rises), is_reliable, option)
        };
        let mut candidates: Vec<_> = fractional.iter().map(expected).collect();
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
        let effort = PROBE_PIVOTS * simplex.effort / simplex.pivots.max(1);
        let (mut best, mut chosen, mut failures) = (0.0, None, 0);
        for (mut merit, is_reliable, option) in candidates {
            if !is_reliable && context.limits.check().is_ok() {
                let value = simplex.value(option);
                merit = score([false, true].map(|take| {
                    let branch = (option, f64::from(take));
                    let rise = simplex.probe(context.lp, branch, context.rough_cutoff(), effort);
                    rise.inspect(|&rise| {
                        self.record(
                            Decision {
                                option,
                                take,
                                value,
                            },
                            rise,
                        )
                    })
                    .unwrap_or(f64::INFINITY)
                }));
                failures += 1;
            }
            if chosen.is_none() || merit > best {
                (best, chosen, failures) = (merit, Some(option), 0);
            }
            if failures >= LOOKAHEAD || best == f64::INFINITY {
                break;
            }
        }
        chosen
    }
}
