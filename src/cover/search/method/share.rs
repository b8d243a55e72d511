//! How much of the work dynamic programming gets, beside a search.
//!
//! It differs from any search in that it can forecast its own end. So it first gets enough work to make
//! that forecast. If it then expects to finish sooner than the search does, it gets nearly all the work,
//! and otherwise a trickle, with which it improves its decomposition and its forecast.

use crate::cover::dynamic::{Dynamic, Prospect};
use crate::cover::model::Matrix;
use crate::cover::search::portfolio::Portfolio;
use crate::cover::search::scheduler::{Claim, furthest_behind};
use crate::cover::search::strategy::Goal;
use crate::cover::tuning::{Tuning, scaled};

/// How a search is getting on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outlook {
    pub effort: u64,
    /// The effort that it is likely to need before it ends.
    pub left: f64,
    /// Whether its problem is known to have a small width.
    pub is_narrow: bool,
}

impl Outlook {
    /// The outlook of a search that must go through all its work, and has done the share `progress`.
    pub fn exhaustive(effort: u64, progress: f64) -> Self {
        Self {
            effort,
            left: effort as f64 * (1.0 - progress) / progress.max(1e-30),
            is_narrow: false,
        }
    }

    /// The outlook of a search that may end at any moment, as by finding a solution.
    pub fn uncertain(effort: u64, tuning: &Tuning) -> Self {
        Self {
            effort,
            left: effort as f64 * tuning.expected_wait,
            is_narrow: false,
        }
    }

    pub fn of(race: &Portfolio, goal: Goal) -> Self {
        match goal {
            Goal::COUNT_ALL => Self::exhaustive(race.effort(), race.progress()),
            _ => Self::uncertain(race.effort(), race.resources.tuning),
        }
    }

    /// The memory for the tables, where `spare` bytes of the memo's cap are unused. The tables of tiny
    /// pieces are in proportion to the matrix, and so are allowed under any cap.
    pub fn table_bytes(self, matrix: &Matrix, spare: usize) -> usize {
        let own = matrix
            .entries
            .len()
            .saturating_mul(1 << 10)
            .saturating_add(1 << 20);
        spare.max(if self.is_narrow { own } else { 0 })
    }

    /// The effort with which a stage that may not pay is compared: that so far, or more if the search
    /// is far from its end.
    pub fn horizon(self, tuning: &Tuning) -> u64 {
        let effort = self.effort as f64;
        (self.left / tuning.expected_wait).clamp(effort, effort * tuning.furthest_horizon) as u64
    }
}

/// Whether `dynamic` is to have the next turn, rather than the search with this `outlook`.
pub(crate) fn is_due(
    dynamic: &Dynamic,
    matrix: &Matrix,
    outlook: Outlook,
    tuning: &Tuning,
) -> bool {
    let delay = scaled(tuning.planning_delay, matrix.entries.len());
    let (own, search) = match dynamic.prospect() {
        Prospect::Over => return false,
        Prospect::Unknown | Prospect::Effort(_) if outlook.is_narrow => return true,
        Prospect::Unknown => (
            Claim::new(dynamic.effort() + delay, tuning.planning_share),
            outlook.horizon(tuning),
        ),
        Prospect::Effort(left) if left * tuning.table_margin < outlook.left => (
            Claim::new(dynamic.effort(), tuning.leading_table_share),
            outlook.effort,
        ),
        Prospect::Effort(_) | Prospect::Poor => (
            Claim::new(dynamic.effort(), tuning.trailing_table_share),
            outlook.effort,
        ),
    };
    furthest_behind([(true, own), (false, Claim::new(search, 1.0))]) == Some(true)
}
