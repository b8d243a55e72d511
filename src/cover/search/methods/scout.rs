//! Decides when a search is long enough to look for the symmetries of its problem, looks, and gives
//! turns to the cases that it finds.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::Methods;
use super::cases::{Cases, Split};
use crate::Stop;
use crate::cover::dynamic::Prospect;
use crate::cover::model::{Allowance, Matrix};
use crate::cover::search::meter::Meter;
use crate::cover::search::strategy::{Goal, Status};
use crate::cover::symmetry::{Group, remainder};
use crate::cover::tuning::scaled;

/// What the plain search gains by, and cases cannot share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(super) enum Saving {
    Little,
    Memo,
    Tables,
    Pieces,
}

/// What is known about the symmetries of a problem before they have been found.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scout {
    /// The effort of the last look, which was too little.
    pub failed: u64,
    /// Whether the problem is a case, whose search is dropped if it is cut up.
    pub is_nested: bool,
    /// Whether symmetries are expected.
    pub is_hopeful: bool,
    /// The effort that the first look may take without waiting for the search to prove long.
    pub credit: u64,
}

impl Methods {
    /// Spends the turn on the cases, or on finding them. False if neither is due.
    pub(super) fn use_symmetry(
        &mut self,
        matrix: &Matrix,
        goal: Goal,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        // The cases hand out no solutions. All that they can tell a listing is that there is none.
        if self.others.effort == 0 || goal == Goal::List && self.race.has_solution() {
            return Ok(false);
        }
        let Some(mut cases) = self.others.cases.take() else {
            let split = self.look_for_cases(matrix, goal, true, meter)?;
            let cases = split.map(|split| Cases::new(split, self.race.resources, meter));
            self.others.cases = cases.map(Box::new);
            return Ok(self.others.cases.is_some());
        };
        let is_due = cases.is_due(self, goal);
        let cases = self.others.cases.insert(cases);
        if let Some(total) = cases.total(goal) {
            self.note_count(total, Status::Exhausted);
        } else if is_due {
            cases.advance(goal, meter)?;
        }
        Ok(is_due || self.others.is_counted_out)
    }

    /// What the plain search of a count gains by.
    pub(super) fn saving(&mut self) -> Saving {
        if let Some(parts) = &self.others.parts {
            let product = self.others.product.as_mut();
            let only = product.filter(|_| parts.parts.len() == 1);
            return only.map_or(Saving::Pieces, |only| only.search.saving());
        }
        // Where the memo does nearly all the work, the tables usually do better still, so they are given
        // time to make their forecast.
        let prospect = self.others.tables.as_ref().map(|it| it.dynamic.prospect);
        let has_forecast = prospect.is_some_and(|it| it != Prospect::Unknown);
        let is_planning = !has_forecast && self.race.depends_on_memo();
        if is_planning || self.plain_progress() > self.race.progress() {
            return Saving::Tables;
        }
        (self.race.remembering_tree()).map_or(Saving::Little, |_| Saving::Memo)
    }

    /// Looks for symmetries, if the search has become long enough to pay for it. The cases may have
    /// fractions for weights only if it `can_divide`.
    pub(super) fn look_for_cases(
        &mut self,
        matrix: &Matrix,
        goal: Goal,
        can_divide: bool,
        meter: &mut Meter,
    ) -> Result<Option<Split>, Stop> {
        // A matrix that comes with advice would lose it.
        let may_look = matrix.leading.is_none() && !self.has_head_start(matrix);
        let Some(scout) = self.others.scout.filter(|_| may_look) else {
            return Ok(None);
        };
        let (tuning, entries) = (self.race.resources.tuning, matrix.entries.len());
        let (effort, saving) = (self.others.effort as f64, self.saving());
        let outlook = self.outlook(goal, self.others.effort, self.plain_progress());
        let left = f64::from(goal == Goal::COUNT_ALL) * outlook.left;
        let share = tuning.symmetry_share[usize::from(scout.is_hopeful)];
        let mut most = ((effort + left).min(effort * tuning.furthest_horizon) * share) as u64;
        if saving > Saving::Memo || saving == Saving::Memo && scout.is_nested {
            most /= tuning.saving_delay;
        }
        let least = scaled(tuning.least_symmetry_effort, entries).max(4 * scout.failed);
        if scout.credit == 0 && most <= least {
            return Ok(None);
        }

        let (limits, most) = (meter.begin_stage()?, most.max(scout.credit));
        let mut allowance = Allowance::new(most, &limits);
        allowance.spend(entries);
        let (matrix, _) = remainder(matrix, &self.race.roots[0])?.unwrap_or_default();
        let is_saving = saving != Saving::Little;
        let reward = most.saturating_mul(tuning.symmetry_reward[usize::from(is_saving)]);
        // A large group takes long to find, and a memo may well finish the search before that.
        let (quick, patience) = tuning.quick_group;
        let is_hurried =
            is_saving && scout.credit == 0 && effort < scaled(patience, entries) as f64;
        let largest = if is_hurried { quick } else { u64::MAX };
        let group = Group::find((&matrix, &[]), largest, &mut allowance, reward);
        limits.check()?;
        self.others.scout = group.is_none().then_some(Scout {
            failed: most,
            credit: 0,
            ..scout
        });
        let (mut order, mut cases) = (1, Vec::new());
        if let Some(group) = group.filter(|group| group.order > 1) {
            // Branching on orbits of options makes many cases, which would share no memo.
            let affordable = outlook.left / scaled(tuning.case_effort, entries) as f64;
            let most = (affordable as usize).min(tuning.most_cases);
            let most = if can_divide && !is_saving { most } else { 0 };
            cases = group.cases(&matrix, most, &mut allowance, tuning)?;
            order = group.order;
        }
        meter.end_stage(allowance.spent);
        Ok((!cases.is_empty()).then_some(Split {
            matrix,
            order,
            cases,
            effort: allowance.spent,
        }))
    }
}
