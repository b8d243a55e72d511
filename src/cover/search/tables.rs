//! Dynamic programming beside a search, and how much of the work it gets.
//!
//! It differs from any search in that it can forecast its own end. So it first gets enough work to make
//! that forecast. If it then expects to finish sooner than the search does, it gets nearly all the work,
//! and otherwise a trickle, with which it improves its decomposition and its forecast.

use super::meter::Meter;
use super::strategy::{Goal, Resources, Work};
use crate::Stop;
use crate::cover::dynamic::{Dynamic, Finding, Prospect, Wanted};
use crate::cover::model::{Matrix, Subproblem};
use crate::cover::tuning::{Tuning, scaled};

/// How a search is getting on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outlook {
    pub effort: u64,
    /// The effort that it is likely to need before it ends.
    pub left: f64,
}

impl Outlook {
    /// The outlook of a search that must go through all its work, and has done the share `progress`.
    pub fn exhaustive(effort: u64, progress: f64) -> Self {
        let left = effort as f64 * (1.0 - progress) / progress.max(1e-30);
        Self { effort, left }
    }

    /// The outlook of a search that may end at any moment, as by finding a solution.
    pub fn uncertain(effort: u64, tuning: &Tuning) -> Self {
        let left = effort as f64 * tuning.expected_wait;
        Self { effort, left }
    }

    /// The effort with which a stage that may not pay is compared: that so far, or more if the search
    /// is far from its end.
    pub fn horizon(self, tuning: &Tuning) -> u64 {
        let effort = self.effort as f64;
        (self.left / tuning.expected_wait).clamp(effort, effort * tuning.furthest_horizon) as u64
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Tables {
    pub dynamic: Dynamic,
    resources: Resources,
    /// Whether the problem is known to have a small width, so that no search need be tried.
    is_narrow: bool,
    /// The least effort in all that it has ever forecast.
    promised: f64,
    /// Whether the search beside it has no solution yet, and so may at any moment prove that there is none.
    pub may_be_refuted: bool,
    /// Whether the memo of that search has found hardly any subproblem twice.
    pub is_memo_idle: bool,
    /// The memory that the search beside it leaves of the cap. It starts as half.
    pub spare_bytes: usize,
}

impl Tables {
    pub fn new(wanted: Wanted, is_narrow: bool, resources: Resources) -> Self {
        Self {
            dynamic: Dynamic::new(wanted, resources.tuning),
            resources,
            is_narrow,
            may_be_refuted: false,
            is_memo_idle: false,
            promised: f64::INFINITY,
            spare_bytes: resources.memo_bytes / 2,
        }
    }

    /// Takes one turn. It has a finding at most once, and is never due again after that.
    pub fn advance(
        &mut self,
        problem: (&Matrix, &[Subproblem]),
        meter: &mut Meter,
    ) -> Result<Option<Finding>, Stop> {
        let (turn, bytes) = (meter.turn(problem.0, Goal::List)?, self.bytes(problem.0));
        let dynamic = &mut self.dynamic;
        let (before, width) = (Work::of_updates(dynamic.statistics), dynamic.width);
        let finding = dynamic.advance(problem, turn.work, bytes, turn.limits);
        meter.spend(Work::of_updates(dynamic.statistics) - before);
        if let Prospect::Effort(left) = dynamic.prospect {
            self.promised = self.promised.min(dynamic.statistics.updates as f64 + left);
        }
        // Each decomposition replaces a worse one, but several pieces have the width of the widest.
        let others = meter.summary.width.filter(|&widest| Some(widest) != width);
        meter.summary.width = others.max(dynamic.width);
        finding
    }

    /// The memory that it may take. The tables of tiny pieces are in proportion to the matrix, and so
    /// are allowed under any cap.
    fn bytes(&self, matrix: &Matrix) -> usize {
        let own = (matrix.entries.len() + 1024).saturating_mul(1024);
        self.spare_bytes.max(if self.is_narrow { own } else { 0 })
    }

    /// Whether it is to have the next turn, rather than a search with this `outlook`.
    pub fn is_due(&self, matrix: &Matrix, outlook: Outlook) -> bool {
        let (tuning, effort) = (self.resources.tuning, self.dynamic.statistics.updates);
        let margin = tuning.table_margin[usize::from(self.is_memo_idle)];
        let share = match self.dynamic.prospect {
            _ if !self.resources.allows_dynamic_programming() => return false,
            Prospect::Over => return false,
            // Tables that the memo has crowded out need a turn in which to be dropped.
            _ if self.dynamic.bytes() > self.bytes(matrix) => return true,
            Prospect::Unknown | Prospect::Effort(_) if self.is_narrow => return true,
            Prospect::Unknown => {
                let charged = effort + scaled(tuning.planning_delay, matrix.entries.len());
                return charged as f64 <= tuning.planning_share * outlook.horizon(tuning) as f64;
            }
            Prospect::Effort(left) if left * margin < outlook.left => {
                let is_overdue = effort as f64 > tuning.overdue_factor * self.promised;
                tuning.leading_table_share[usize::from(is_overdue && self.may_be_refuted)]
            }
            Prospect::Effort(_) => tuning.trailing_table_share,
        };
        effort as f64 <= share * outlook.effort as f64
    }
}
