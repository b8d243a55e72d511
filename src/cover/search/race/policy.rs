//! Decides what share of the work each strategy in the race deserves.
//!
//! No strategy wins on every problem, and no formula on the size of a problem picks the winner. So
//! the strategies are compared at equal effort, and the best gets most of the work. The others get
//! enough to be compared again later, and more while the best seems to be getting nowhere.
//!
//! The policy is a pure function of what the strategies have reported and of the [`Tuning`]. It never
//! reads a clock, so a search on one thread repeats itself exactly.
//!
//! | term | meaning |
//! |---|---|
//! | tree | a strategy that searches depth first, and so can estimate its progress |
//! | milestone | a record of that progress, made each time that the tree's effort doubles |
//! | leader | the tree that has been fastest so far. Its share is 1 |
//! | trial | the small share that lets another strategy be compared with the leader |
//! | stagnation | from 0, if the leader is on its way to the end, to 1, if it makes no progress |

#[cfg(test)]
mod tests;

use core::iter::zip;

use smallvec::SmallVec;

use crate::cover::search::strategy::{Goal, Report, Work};
use crate::cover::tuning::{Role, Tuning};

/// Where a strategy stood when its effort passed a power of two.
#[derive(Clone, Copy, Debug)]
pub(super) struct Milestone {
    pub work: Work,
    /// The share of its tree that it had searched.
    pub progress: f64,
}

/// All that the policy knows about a strategy.
#[derive(Clone, Debug)]
pub(super) struct Record {
    pub role: Role,
    /// As of its latest turn.
    pub report: Report,
    /// A short search allocates nothing for them.
    pub milestones: SmallVec<[Milestone; 4]>,
}

pub(super) struct Policy<'a> {
    /// The strategies that have started, in the order in which they did.
    records: SmallVec<[&'a Record; Role::ALL.len()]>,
    pub leader: &'a Record,
    goal: Goal,
    /// Whether the problem has colours, which only learning and domain consistency reason about.
    has_colours: bool,
    tuning: &'a Tuning,
}

impl<'a> Policy<'a> {
    /// The first of the `records` must be that of the tree that started the race.
    pub fn new(
        records: impl Iterator<Item = &'a Record>,
        goal: Goal,
        has_colours: bool,
        tuning: &'a Tuning,
    ) -> Self {
        let records: SmallVec<_> = records.collect();
        let mut policy = Self {
            leader: records[0],
            records,
            goal,
            has_colours,
            tuning,
        };
        policy.leader = policy.fastest_tree().unwrap_or(policy.leader);
        policy
    }

    /// How much of the work `role` deserves, whether or not it has started.
    pub fn share(&self, role: Role) -> f64 {
        let bias = self.tuning.consistency_bias;
        match role {
            _ if !self.tuning.roles[role as usize] => 0.0,
            _ if role == self.leader.role => 1.0,
            _ if self.is_advised(self.leader) => self.rival_share(role) / bias,
            _ => self.rival_share(role),
        }
    }

    /// The share of `role` if it is not the leader.
    fn rival_share(&self, role: Role) -> f64 {
        let (tuning, stagnation, leader) = (self.tuning, self.stagnation(), self.leader.report);
        let own = self.find(role).map(|own| own.report).unwrap_or_default();
        let raised = |[share, bonus]: [f64; 2]| share + bonus * stagnation;
        match role {
            Role::Steady | Role::Weighted => self.trial(role, tuning.main_trial),
            Role::OtherEngine | Role::Consistent => self.trial(role, tuning.side_trial),
            // The relaxation helps only to decide whether there is any solution at all.
            Role::Relaxed if self.most_met() > 0 => 0.0,
            Role::Relaxed => {
                let others = Role::ALL.into_iter().filter(|&other| other != role);
                let others: f64 = others.map(|other| self.share(other)).sum();
                // It often decides that at its root, so it gets more at first.
                stagnation * (tuning.relaxed_share * others + self.trial(role, tuning.main_trial))
            }
            // The remaining strategies are good at finding solutions that are rare.
            _ if is_plentiful(&leader, tuning) => 0.0,
            Role::Greedy | Role::Restarts if self.goal == Goal::COUNT_ALL => 0.0,
            Role::Greedy | Role::Restarts => {
                // The more solutions a caller has asked for, the likelier it is to want them all.
                let halving = tuning.first_solution_halving;
                let scale = halving / (leader.met as f64 + halving);
                self.solution_rate(own, scale) * raised(tuning.first_solution_share)
            }
            Role::Learning => {
                let rate = self.solution_rate(own, 1.0);
                let earned = raised(self.by_goal(tuning.learning_share));
                let rescue = stagnation * self.by_goal(tuning.rescue_share);
                let mut share = (earned * self.merit(own)).max(rescue * self.promise(own));
                if self.is_counting_solutions() {
                    share /= tuning.counting_learning_divisor;
                }
                self.trial(role, tuning.side_trial) + rate * rate * share
            }
        }
    }

    /// The share of a trial. Its effort grows as the square root of the total, so it comes to cost little.
    fn trial(&self, role: Role, mut length: f64) -> f64 {
        let tuning = self.tuning;
        if is_plentiful(&self.leader.report, tuning) {
            length /= tuning.plentiful_trial_divisor;
        } else if self.is_counting_solutions() {
            length /= tuning.counting_trial_divisor;
        }
        let share = libm::sqrt(length / self.total_effort()).min(tuning.most_trial_share);
        let speed = self.relative_speed(role).unwrap_or(1.0);
        speed.clamp(tuning.least_relative_speed, 1.0) * (share + tuning.least_trial_share)
    }

    /// How fast `role` is, where the leader's speed is 1. `None` until that can be told.
    fn relative_speed(&self, role: Role) -> Option<f64> {
        let own = self.find(role)?;
        match own.report.literals_per_decision {
            Some(literals) => Some(self.tuning.few_literals / literals),
            None => Some(self.speed(own)? / self.speed(self.leader)?),
        }
    }

    /// Short learnt clauses prune far more than long ones, so the merit of learning falls steeply with their length.
    fn merit(&self, own: Report) -> f64 {
        let tuning = self.tuning;
        let literals = own.literals_per_decision;
        let brevity = literals.map_or(0.0, |literals| tuning.few_literals / literals);
        // Learnt clauses accumulate, so learning improves in a long search. That hardly helps a full
        // count, which must also visit every solution.
        let age = (self.total_effort() / tuning.long_search).min(self.by_goal([1.0, 0.0]));
        let merit = brevity * brevity * brevity * brevity * (1.0 + tuning.long_search_bonus * age);
        let cap = tuning.most_learning_merit[0] + tuning.most_learning_merit[1] * age;
        // A conflict that involves very many decisions teaches little, however few literals each gives.
        let focus = (tuning.much_glue / own.glue).min(1.0);
        merit.min(cap) * focus * focus
    }

    /// From 0 to 1: how likely learning is to succeed where the trees stagnate. Long clauses may
    /// still prune much if they span few decisions, as when each decision settles many options.
    fn promise(&self, own: Report) -> f64 {
        let tuning = self.tuning;
        let focus = (tuning.little_glue / own.glue).min(1.0);
        let promise = own.literals_per_decision.map_or(
            tuning.untried_promise[usize::from(self.has_colours)],
            |_| focus * focus * focus,
        );
        promise * (self.total_effort() / tuning.rescue_effort).min(1.0)
    }

    /// How fast a strategy meets solutions relative to the leader, times `scale`, and at most 1.
    fn solution_rate(&self, own: Report, scale: f64) -> f64 {
        let smoothing = self.tuning.rate_smoothing;
        let rate = |it: Report| (it.met as f64 + 1.0) / (it.work.effort as f64 + smoothing);
        match self.leader.report.met < self.tuning.few_solutions {
            true => 1.0,
            false => (scale * rate(own) / rate(self.leader.report)).min(1.0),
        }
    }

    /// The tree that is to lead. `None` if there is no reason to replace the first.
    fn fastest_tree(&self) -> Option<&'a Record> {
        let (first, tuning) = (self.records[0], self.tuning);
        if self.records.len() == 1 || self.is_advised(first) {
            return None;
        }
        // Short trials are noisy, and a change of leader wastes the work so far. So the trees that usually
        // win are taken to be faster than they seem. Failure weights are of little use to a search that
        // meets solutions, and of none if it relies on its memo or seldom fails.
        let has_solutions = self.most_met() >= tuning.few_solutions;
        let memo_pays = first.report.saved > first.report.work.effort / 2;
        let needs_weights = !(memo_pays || is_plentiful(&first.report, tuning));
        let bias = |role| match role {
            // Domain consistency was advised for a search with few solutions, and this has more.
            _ if first.report.is_consistent => 1.0,
            _ if role == first.role => tuning.prior_bias[usize::from(has_solutions)],
            Role::Weighted if needs_weights => tuning.prior_bias[0],
            _ => 1.0,
        };
        let rate = |&each: &&'a Record| Some((self.speed(each)? * bias(each.role), each));
        let rated = self.records.iter().filter_map(rate);
        Some(rated.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    /// How much faster a tree was than the weighted one, at the last milestone that both have passed.
    fn speed(&self, record: &Record) -> Option<f64> {
        let weighted = self.find(Role::Weighted)?;
        let (own, other) = zip(&record.milestones, &weighted.milestones).next_back()?;
        let ratio = match record.role {
            // The two trees are about as large, but are searched in different orders.
            Role::OtherEngine if !weighted.report.is_consistent => {
                own.work.statistics.nodes as f64 / other.work.statistics.nodes as f64
            }
            // Progress that is too small for a float counts as equal.
            Role::Weighted | Role::Steady | Role::OtherEngine | Role::Consistent => {
                (own.progress + 1e-15) / (other.progress + 1e-15)
            }
            // These have no tree, or order its branches so that their progress is misleading.
            Role::Greedy | Role::Restarts | Role::Learning | Role::Relaxed => return None,
        };
        Some(ratio * other.work.effort as f64 / own.work.effort as f64)
    }

    fn stagnation(&self) -> f64 {
        let (tuning, little) = (self.tuning, self.tuning.little_progress);
        let given = |progress: f64| (little * little / (progress * progress)).min(1.0);
        match self.leader.milestones[..] {
            _ if is_plentiful(&self.leader.report, tuning) => 0.0,
            [] => tuning.initial_stagnation,
            [only] => given(only.progress),
            [.., before, last] => {
                // Progress can leap past a few small branches and then stall. Any uneven tree does
                // that for a while, so a stall counts for more as it goes on.
                let age = last.work.effort as f64 / self.by_goal(tuning.stall_effort);
                given(last.progress).max(given(last.progress - before.progress).min(age))
            }
        }
    }

    /// If the maker of the matrix advised domain consistency, the first tree keeps it. That advice is
    /// followed without a comparison while solutions are scarce.
    fn is_advised(&self, record: &Record) -> bool {
        record.report.is_consistent
            && record.role != Role::Consistent
            && record.report.met < self.tuning.few_solutions
    }

    /// Whether this is a full count that is known to have solutions. Every strategy must then visit them
    /// all, so a rival seldom wins by much.
    fn is_counting_solutions(&self) -> bool {
        self.goal == Goal::COUNT_ALL && self.most_met() >= self.tuning.few_solutions
    }

    /// The second of these values in a full count, and otherwise the first.
    fn by_goal<T: Copy>(&self, values: [T; 2]) -> T {
        values[usize::from(self.goal == Goal::COUNT_ALL)]
    }

    fn most_met(&self) -> u64 {
        let met = self.records.iter().map(|each| each.report.met);
        met.fold(0, u64::max)
    }

    fn total_effort(&self) -> f64 {
        let efforts = self.records.iter().map(|each| each.report.work.effort);
        efforts.sum::<u64>() as f64
    }

    fn find(&self, role: Role) -> Option<&'a Record> {
        self.records.iter().copied().find(|each| each.role == role)
    }
}

/// Whether solutions come so fast that no strategy would find them much faster.
pub(super) fn is_plentiful(report: &Report, tuning: &Tuning) -> bool {
    report.met > 2 + report.work.effort / tuning.plentiful_effort
}
