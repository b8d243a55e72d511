//! Counts a symmetric problem case by case, beside the plain search.
//!
//! Once a search proves to be long, a [`Scout`] looks for symmetries. If there are any, orbital branching
//! makes [`Cases`], which a driver of their own counts one after another. A case that proves to be long
//! is looked at in the same way, and cut into further cases.
//!
//! Cases share no memo and no tables, so they can be slower than the plain search. That therefore goes
//! on with a share of the work, and the first of the two to finish has the count. The cases hand out no
//! solutions. All that they can tell a listing is that there is none.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::Driver;
use crate::cover::model::{Allowance, Matrix, Retry, Subproblem};
use crate::cover::search::method::Outlook;
use crate::cover::search::strategy::{Goal, Resources, Status, Turn, Work};
use crate::cover::search::summary::Algorithm;
use crate::cover::symmetry::{Branching, Case, Group, WHOLE_CASE, remainder};
use crate::cover::tuning::{Tuning, scaled};
use crate::{Count, Stop};

/// What the plain search gains by, and cases cannot share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(super) enum Saving {
    Little,
    Memo,
    Tables,
    Pieces,
}

/// Decides when to look for the symmetries of one problem, and looks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scout {
    /// The allowance that last ran out. It is the greatest number once there is no more to find.
    failed: u64,
    /// Whether it looks at a case, whose search is dropped if that is cut up.
    is_nested: bool,
    /// Whether symmetries are expected, and the effort that may be spent on them at once.
    is_hopeful: bool,
    credit: u64,
    retry: Retry,
    pub work: Work,
}

/// What a [`Scout`] has found.
pub(super) struct Split {
    matrix: Matrix,
    order: u64,
    cases: Vec<Case>,
    effort: u64,
}

impl Scout {
    /// Looks no more, and takes over the work of the `cases` that are dropped.
    pub fn give_up(&mut self, cases: Option<&Cases>) {
        self.failed = u64::MAX;
        self.work = self.work + cases.map(Cases::work).unwrap_or_default();
    }

    /// Looks at the problem of `search`, if that has become long enough to pay for it. Cases may weigh
    /// fractions only if it `can_divide`.
    pub fn look(
        &mut self,
        search: &mut Driver,
        turn: Turn,
        can_divide: bool,
    ) -> Result<Option<Split>, Stop> {
        let (tuning, entries) = (search.resources().tuning, turn.matrix.entries.len());
        if self.failed == u64::MAX {
            return Ok(None);
        }
        let least = scaled(tuning.least_symmetry_effort, entries).max(4 * self.failed);
        let share = tuning.symmetry_share[usize::from(self.is_hopeful)];
        let effort = search.plain_work().effort;
        // This comes first because it is cheap, and most calls end here.
        if self.credit == 0 && effort as f64 * tuning.furthest_horizon * share < least as f64 {
            return Ok(None);
        }
        let outlook = search.outlook(turn.goal);
        let (effort, saving) = (effort as f64, search.saving());
        let left = if turn.goal == Goal::COUNT_ALL {
            outlook.left
        } else {
            0.0
        };
        let mut most = ((effort + left).min(effort * tuning.furthest_horizon) * share) as u64;
        if saving > Saving::Memo || saving == Saving::Memo && self.is_nested {
            most /= tuning.saving_delay;
        }
        let credit = core::mem::take(&mut self.credit);
        if credit == 0 && most < least {
            return Ok(None);
        }
        let limits = self.retry.begin(turn.limits)?;
        let mut allowance = Allowance::new(most.max(credit), &limits);
        allowance.spend(entries);
        let (matrix, _) = remainder(turn.matrix, &search.whole)?.unwrap_or_default();
        let reward = tuning.symmetry_reward[usize::from(saving != Saving::Little)];
        let reward = allowance.most.saturating_mul(reward);
        // A large group takes long to find, and a memo may well finish the search before that.
        let (largest, patience) = tuning.quick_group;
        let is_early = effort < scaled(patience, entries) as f64;
        let largest = if saving != Saving::Little && is_early && credit == 0 {
            largest
        } else {
            u64::MAX
        };
        let group = Group::find((&matrix, &[]), largest, &mut allowance, reward);
        limits.check()?;
        self.retry = Retry::default();
        self.failed = group.as_ref().map_or(most.max(credit), |_| u64::MAX);
        let (order, cases) = match group {
            Some(group) if group.order > 1 => {
                // Branching on orbits of options makes many cases, which would share no memo.
                let can_divide = can_divide && saving == Saving::Little;
                let affordable = outlook.left / scaled(tuning.case_effort, entries) as f64;
                let most = (affordable as usize).min(tuning.most_cases) * usize::from(can_divide);
                let mut branching = Branching::new(&matrix, &group, &mut allowance);
                (group.order, branching.cases(most, tuning))
            }
            _ => (1, Vec::new()),
        };
        let effort = allowance.spent;
        self.work = self.work + Work::of_one_step(effort);
        Ok((!cases.is_empty()).then_some(Split {
            matrix,
            order,
            cases,
            effort,
        }))
    }
}

/// A case with its place among all the others.
#[derive(Clone, Debug)]
struct Task {
    /// The problem that it is a case of, until it starts. From then on, its own.
    matrix: Arc<Matrix>,
    subproblem: Subproblem,
    /// What each of its solutions adds to [`Cases::sum`].
    weight: Count,
    scout: Scout,
}

#[derive(Clone, Debug)]
pub(super) struct Cases {
    /// The order of the whole problem's group.
    pub order: u64,
    /// Whether its group is small and has made so few cases that they lose little by having a memo each.
    are_few: bool,
    /// The cases to come, the next last.
    waiting: Vec<Task>,
    current: Option<Task>,
    search: Driver,
    /// [`WHOLE_CASE`] times the solutions that the finished cases stand for, and their share of the work.
    sum: Count,
    finished_share: f64,
    /// The work on all but the current case.
    done: Work,
    /// The effort and algorithm of the case that took longest.
    heaviest: (u64, Option<Algorithm>),
    /// There are known to be this many solutions.
    at_least: u64,
    /// The number of solutions, once that has ended the search.
    pub total: Option<Count>,
}

impl Cases {
    pub fn new(split: Split, resources: Resources) -> Self {
        let mut cases = Self {
            order: split.order,
            are_few: split.order <= resources.tuning.small_group && split.cases.len() <= 3,
            waiting: Vec::new(),
            current: None,
            search: Driver::default(),
            sum: Count::ZERO,
            finished_share: 0.0,
            done: Work::default(),
            heaviest: (0, None),
            at_least: 0,
            total: None,
        };
        cases.search.restart().resources = Resources {
            memo_bytes: resources.memo_bytes / 2,
            ..resources
        };
        cases.add(split, &WHOLE_CASE.into(), 1.0);
        cases
    }

    /// Adds the cases of a problem that has this `weight` and `share`.
    fn add(&mut self, split: Split, weight: &Count, share: f64) {
        let (matrix, is_alone) = (Arc::new(split.matrix), split.cases.len() == 1);
        let shares: f64 = split.cases.iter().map(|case| case.subproblem.share).sum();
        for mut case in split.cases.into_iter().rev() {
            case.subproblem.share *= share / shares;
            self.waiting.push(Task {
                matrix: Arc::clone(&matrix),
                subproblem: case.subproblem,
                weight: Count(&weight.0 * case.weight / WHOLE_CASE),
                scout: Scout {
                    is_nested: true,
                    is_hopeful: case.is_symmetric,
                    // An only case is as hard as the problem that it came from, so it need not prove that.
                    credit: 2 * split.effort * u64::from(is_alone && case.is_symmetric),
                    ..Scout::default()
                },
            });
        }
    }

    fn are_counted(&self) -> bool {
        self.waiting.is_empty() && self.current.is_none()
    }

    /// Whether the cases have ended the search for `goal`. They end a listing only if it is empty.
    pub fn settle(&mut self, goal: Goal) -> bool {
        if self.total.is_none() && self.are_counted() && (goal != Goal::List || self.sum == 0) {
            self.total = Some(Count(&self.sum.0 / WHOLE_CASE));
        }
        self.total.is_some()
    }

    /// Whether the cases are to have the next turn, rather than the `plain` search.
    pub fn is_due(&mut self, plain: &mut Driver, goal: Goal, tuning: &Tuning) -> bool {
        let own = Outlook::exhaustive(self.work().effort, self.progress());
        let is_small = self.order <= tuning.small_group;
        let share = match limit_of(goal) {
            Some(limit) if limit <= self.at_least || goal == Goal::List && plain.found() != 0 => {
                0.0
            }
            Some(_) => tuning.refuting_case_share,
            None => match plain.saving() {
                // Each case would need tables about as large as those of the whole.
                Saving::Tables if is_small => tuning.case_shares[2],
                // So if a case has tables, the plain search gets the work to plan its own.
                _ if is_small && !self.waiting.is_empty() && self.has_tables() => 1.0,
                Saving::Little => tuning.case_shares[0],
                Saving::Memo if self.are_few => tuning.case_shares[1],
                _ if own.left < plain.outlook(goal).left => tuning.case_shares[1],
                _ => tuning.case_shares[2],
            },
        };
        !self.are_counted() && (own.effort as f64) < share * plain.plain_work().effort as f64
    }

    fn has_tables(&mut self) -> bool {
        self.current.is_some() && self.search.saving() == Saving::Tables
    }

    /// Works on the current case for one turn, or starts the next.
    pub fn advance(&mut self, turn: Turn) -> Result<(), Stop> {
        let Some(task) = &mut self.current else {
            return self.start_next(turn.goal);
        };
        // The case need only make up what the others have left of the limit.
        let limit = limit_of(turn.goal).map(|limit| {
            let wanted = (Count::from(limit) * WHOLE_CASE.into()).max(self.sum.clone());
            let own = (wanted.0 - &self.sum.0 + &task.weight.0 - 1_u32) / &task.weight.0;
            Count(own).to_u64().unwrap_or(u64::MAX)
        });
        let (matrix, goal) = (&*task.matrix, Goal::Count { limit });
        let own = Turn {
            matrix,
            goal,
            ..turn
        };
        let split = match self.search.status(matrix, goal) {
            Status::Searching => {
                let can_divide = Count(&task.weight.0 % WHOLE_CASE) == 0;
                match task.scout.look(&mut self.search, own, can_divide)? {
                    None => return self.search.advance(own, true).map(|_| ()),
                    split => split,
                }
            }
            Status::Reached => {
                self.at_least = limit_of(turn.goal).unwrap_or(0);
                return Ok(());
            }
            Status::Exhausted => None,
        };
        let (weight, share) = (task.weight.clone(), task.subproblem.share);
        (self.done, self.current) = (self.work(), None);
        if let Some(split) = split {
            self.add(split, &weight, share);
            return Ok(());
        }
        self.sum += weight * self.search.found();
        self.finished_share += share;
        if self.search.work().effort >= self.heaviest.0 {
            self.heaviest = (self.search.work().effort, self.search.summary().algorithm);
        }
        Ok(())
    }

    fn start_next(&mut self, goal: Goal) -> Result<(), Stop> {
        let Some(task) = self.waiting.last() else {
            return Ok(());
        };
        self.done = self.done + Work::of_one_step(2 * task.matrix.entries.len() as u64);
        match remainder(&task.matrix, &task.subproblem)? {
            Some((matrix, _)) => {
                let limit = limit_of(goal);
                self.search.restart();
                self.search.start(&matrix, Goal::Count { limit })?;
                self.current = Some(Task {
                    matrix: Arc::new(matrix),
                    ..task.clone()
                });
            }
            None => self.finished_share += task.subproblem.share,
        }
        self.waiting.pop();
        Ok(())
    }

    pub fn work(&self) -> Work {
        let current = (self.current.iter()).map(|task| task.scout.work + self.search.work());
        self.done + current.sum()
    }

    pub fn progress(&self) -> f64 {
        let current = self.current.as_ref().map(|task| task.subproblem.share);
        (self.finished_share + current.map_or(0.0, |share| share * self.search.progress())).min(1.0)
    }

    pub fn algorithm(&self) -> Option<Algorithm> {
        self.heaviest.1
    }

    pub fn has_outgrown_memo(&self) -> bool {
        self.search.has_outgrown_memo()
    }
}

/// The number of solutions past which the cases are of no use for `goal`.
fn limit_of(goal: Goal) -> Option<u64> {
    match goal {
        Goal::List => Some(1),
        Goal::Count { limit } => limit,
    }
}
