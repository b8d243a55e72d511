//! Makes a smaller problem with the same solutions, and the map that takes them back.
//!
//! | reduction | example | in |
//! |---|---|---|
//! | a *forced* option is taken | the only option of an item | [`reducer`] |
//! | a *blocked* option is removed | one that takes an item that all the options of another need | [`items`] |
//! | an item that adds nothing is removed | one that has the same options as another | [`items`] |
//! | *alike* options become one, with a weight | a square tile in each of its four rotations | [`options`] |
//! | a *slack* option is left implicit | one that covers a single item, to say that it stays empty | [`options`] |
//!
//! Assumptions are used up on the way, so the result is a whole problem, with nothing assumed or
//! forbidden.
//!
//! Knuth's DLX-PRE also tries each option, to see whether it leaves some item without any. That costs
//! as much as a move of a search, and on our benchmarks it took more time than it saved.

mod items;
mod options;
mod presolved;
mod reducer;

pub(super) use self::presolved::{Presolved, Purpose};
use self::reducer::Reducer;
use super::model::{Allowance, Footprint, Item, Matrix, Subproblem};
use super::tuning::{Tuning, scaled};
use crate::{Limits, Stop};

impl Presolved {
    /// Presolves what `subproblem` leaves of `matrix`.
    pub fn new(
        matrix: &Matrix,
        subproblem: &Subproblem,
        purpose: Purpose,
        tuning: &Tuning,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        Footprint::PRESOLVE.check(matrix)?;
        let effort = match purpose {
            Purpose::Cheapest { .. } => tuning.priced_presolve_effort,
            _ => tuning.presolve_effort,
        };
        let allowance = Allowance::new(scaled(effort, matrix.entries.len()), limits);
        let mut reducer = Reducer::new(matrix, Self::unchanged(matrix, purpose), allowance);
        let outcome = (reducer.assume(subproblem))
            .and_then(|()| reducer.remove_blocked_options())
            .and_then(|()| reducer.remove_needless_items());
        limits.check()?;
        let mut presolved = Self::default();
        if outcome.is_ok() {
            if let Purpose::Solutions | Purpose::Cheapest { wanted: 1, .. } = purpose {
                reducer.merge_alike_options()?;
            }
            if !matches!(purpose, Purpose::Options) {
                reducer.fold_slack_options();
            }
            presolved = reducer.remainder()?;
        } else {
            // An item without options is the smallest problem that has no solution.
            presolved.matrix.items.push(Item::ONCE);
        }
        presolved.effort = 12 * matrix.entries.len() as u64 + reducer.allowance.spent;
        Ok(presolved)
    }
}
