//! Counts a symmetric problem case by case, beside the plain search.
//!
//! Orbital branching cuts the problem into cases, each of which stands for several that look the same.
//! They are counted one after another. A case that proves to be long is looked at for symmetries in its
//! turn, and is replaced by its own cases.
//!
//! Cases share no memo and no tables, so they can be slower than the plain search. That therefore goes
//! on with a share of the work, and the first of the two to finish has the count.

use alloc::sync::Arc;
use alloc::vec::Vec;

use num_bigint::BigUint;

use super::Methods;
use super::scout::{Saving, Scout};
use crate::cover::model::{Matrix, Subproblem};
use crate::cover::search::meter::Meter;
use crate::cover::search::strategy::{Goal, Resources, Status};
use crate::cover::search::tables::Outlook;
use crate::cover::symmetry::{Case, WHOLE_CASE, remainder};
use crate::{Count, Stop};

/// A problem, cut into cases by its symmetries.
pub(super) struct Split {
    pub matrix: Matrix,
    /// The order of its group.
    pub order: u64,
    pub cases: Vec<Case>,
    /// The effort of finding them.
    pub effort: u64,
}

/// A case with its place among all the others.
#[derive(Clone, Debug)]
struct Task {
    /// The problem that it is a case of.
    parent: Arc<Matrix>,
    subproblem: Subproblem,
    /// What each of its solutions adds to [`Cases::sum`].
    weight: BigUint,
    scout: Scout,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cases {
    resources: Resources,
    /// Whether the group of the whole problem is small, and whether it has also made so few cases that
    /// they lose little by having a memo each.
    is_small: bool,
    are_few: bool,
    /// The cases that are yet to be finished, the next last.
    tasks: Vec<Task>,
    /// The problem of that one, once its search has begun.
    matrix: Option<Matrix>,
    pub search: Methods,
    /// [`WHOLE_CASE`] times the solutions that the finished cases stand for, and their share of the work.
    sum: BigUint,
    finished_share: f64,
    effort: u64,
    /// There are known to be this many solutions.
    at_least: u64,
}

impl Cases {
    pub fn new(split: Split, resources: Resources, meter: &mut Meter) -> Self {
        meter.summary.symmetries = Some(split.order);
        let is_small = split.order <= resources.tuning.small_group;
        let mut cases = Self {
            resources: resources.shared_by(2),
            is_small,
            are_few: is_small && split.cases.len() <= 3,
            ..Self::default()
        };
        cases.add(split, &WHOLE_CASE.into(), 1.0);
        cases
    }

    /// Adds the cases of a problem that has this `weight` and `share`.
    fn add(&mut self, split: Split, weight: &BigUint, share: f64) {
        let (parent, is_alone) = (Arc::new(split.matrix), split.cases.len() == 1);
        let shares: f64 = split.cases.iter().map(|case| case.subproblem.share).sum();
        for mut case in split.cases.into_iter().rev() {
            case.subproblem.share *= share / shares;
            self.tasks.push(Task {
                parent: Arc::clone(&parent),
                subproblem: case.subproblem,
                weight: weight * case.weight / WHOLE_CASE,
                scout: Scout {
                    failed: 0,
                    is_nested: true,
                    is_hopeful: case.is_symmetric,
                    // An only case is as hard as the problem that it came from, so it need not prove that.
                    credit: 2 * split.effort * u64::from(is_alone && case.is_symmetric),
                },
            });
        }
    }

    /// The number of solutions, if that ends the search for `goal`. It ends only an empty listing.
    pub fn total(&self, goal: Goal) -> Option<Count> {
        let ends = self.tasks.is_empty() && (goal != Goal::List || self.sum == BigUint::ZERO);
        ends.then(|| Count(&self.sum / WHOLE_CASE))
    }

    /// Whether the cases are to have the next turn, rather than the `plain` search.
    pub fn is_due(&mut self, plain: &mut Methods, goal: Goal) -> bool {
        let (tuning, effort) = (self.resources.tuning, plain.others.effort);
        let [leading, gaining, trailing] = tuning.case_shares;
        let own_left = Outlook::exhaustive(self.effort, self.progress()).left;
        let plain_left = Outlook::exhaustive(effort, plain.plain_progress()).left;
        let has_tables = self.tasks.len() > 1 && self.search.saving() == Saving::Tables;
        let share = match goal.limit() {
            Some(limit) if limit <= self.at_least => 0.0,
            Some(_) => tuning.refuting_case_share,
            None => match plain.saving() {
                // Each case would need tables about as large as those of the whole.
                Saving::Tables if self.is_small => trailing,
                // So if a case has tables, the plain search gets the work to plan its own.
                _ if self.is_small && has_tables => 1.0,
                Saving::Little => leading,
                Saving::Memo if self.are_few => gaining,
                _ if own_left < plain_left => gaining,
                _ => trailing,
            },
        };
        // They lose any lead once they have taken twice what the plain search expects to need.
        let allowed = (share * effort as f64).min(2.0 * (effort as f64 + plain_left));
        !self.tasks.is_empty() && (self.effort as f64) < allowed
    }

    /// Works on the next case for one turn.
    pub fn advance(&mut self, goal: Goal, meter: &mut Meter) -> Result<(), Stop> {
        let (before, mut summary) = (meter.work.effort, meter.summary);
        let outcome = self.count(goal.limit(), meter);
        self.effort += meter.work.effort - before;
        // The structure of one case says nothing of the whole problem.
        summary.algorithm = meter.summary.algorithm;
        meter.summary = summary;
        outcome
    }

    fn count(&mut self, limit: Option<u64>, meter: &mut Meter) -> Result<(), Stop> {
        let task = self.tasks.last().expect("only unfinished cases are due");
        let Some(matrix) = &self.matrix else {
            meter.step(2 * task.parent.entries.len() as u64)?;
            self.matrix = remainder(&task.parent, &task.subproblem)?.map(|(matrix, _)| matrix);
            self.search.start(&[Subproblem::whole()], self.resources);
            self.search.others.scout = Some(task.scout);
            if self.matrix.is_none() {
                self.finish(None);
            }
            return Ok(());
        };
        // The case need only make up what the others have left of the limit.
        let own = limit.map(|limit| {
            let wanted = (BigUint::from(limit) * WHOLE_CASE).max(self.sum.clone());
            let own = (wanted - &self.sum + &task.weight - 1_u32) / &task.weight;
            own.try_into().unwrap_or(u64::MAX)
        });
        let (search, goal) = (&mut self.search, Goal::Count { limit: own });
        let can_divide = &task.weight % WHOLE_CASE == BigUint::ZERO;
        match search.status(goal) {
            Status::Searching => match search.look_for_cases(matrix, goal, can_divide, meter)? {
                None => search.take_plain_turn(matrix, goal, meter)?,
                split => self.finish(split),
            },
            Status::Reached => self.at_least = limit.unwrap_or(0),
            Status::Exhausted => self.finish(None),
        }
        Ok(())
    }

    /// Replaces the next case by those that it is `split` into, or else by its count.
    fn finish(&mut self, split: Option<Split>) {
        let task = self.tasks.pop().expect("only unfinished cases are due");
        if let Some(split) = split {
            self.add(split, &task.weight, task.subproblem.share);
        } else {
            self.sum += task.weight * self.search.found().0;
            self.finished_share += task.subproblem.share;
        }
        self.matrix = None;
        self.search.forget();
    }

    pub fn progress(&self) -> f64 {
        let share = self.tasks.last().map_or(0.0, |task| task.subproblem.share);
        (self.finished_share + share * self.search.progress()).min(1.0)
    }
}
