//! Shares the work among the contenders.
//!
//! No strategy wins on every problem, and no formula on the size of a problem picks the winner. So
//! the contenders are compared at equal effort, and the *leader* gets most of the work. The others
//! get enough to be compared again later, and more while the leader seems to be getting nowhere.
//! Everything here goes by counts of work, so a search on one thread repeats itself exactly.
//!
//! | word | meaning |
//! |---|---|
//! | tree | a contender that searches depth first, and so knows its progress |
//! | milestone | a record of that progress, made each time that its effort doubles |
//! | trial | the small share that lets a contender be compared with the leader |
//! | share | the effort that a contender is owed, where a leader that is not in doubt is owed 1 |
//! | advantage | how much faster a tree is than the weighted one, at equal effort |
//! | doubt | from 0, if the leader is on its way to the end, to 1, if it is getting nowhere |
//! | hope | how good a contender looks so far, which sets the length of its trial |
//! | success | how fast it meets solutions, beside the leader |
//!
//! No answer depends on any number in this file, named or not. They were tuned on some forty
//! families of problems.

use super::contender::{Contender, Role};
use crate::cover::engine::{DENSE, Learner, width};
use crate::cover::model::Matrix;
use crate::cover::search::strategy::{Goal, Report};

/// Solutions are *plentiful* if each takes less effort than this. No strategy finds them much faster.
const PLENTIFUL: u64 = 2000;
/// A leader that has done less than this share of its tree is in doubt.
const LITTLE_PROGRESS: f64 = 0.004;
/// A change of leader wastes work, so the tree that has done the most is taken to be this much faster.
const HEAD_START: f64 = 1.5;
/// Short trials are rough, so the tree that is best on most such problems is taken to be this much faster.
const FAVOUR: f64 = 3.0;
/// Beside a leader that is trusted, the others get their share divided by this.
const TRUST: f64 = 16.0;
/// Solutions come in clusters, so a tree that has met more than this times those of another is just lucky.
const LUCK: f64 = 8.0;
/// Learning earns a full share when it traces its conflicts to this many literals for each decision.
const FEW_LITERALS: f64 = 4.5;
/// A search of this much effort, a fifth of a second or so, is long: it favours learning in full.
const LONG_SEARCH: f64 = 2e7;
/// The relaxation gets this fraction of what all the others get, while the leader is getting nowhere.
const RELAXED: f64 = 0.1;
/// The effort that any contender costs to set up, apart from that for each entry.
const SETTING_UP: u64 = 30_000;
/// All the contenders together may hold this many entries.
const MOST_ENTRIES: usize = 1 << 23;

pub(super) struct Schedule<'a> {
    contenders: &'a [Contender],
    pub leader: &'a Contender,
    goal: Goal,
    /// The effort of them all.
    total: f64,
    /// From 0, if the leader is on its way to the end, to 1.
    doubt: f64,
}

impl<'a> Schedule<'a> {
    pub fn new(contenders: &'a [Contender], goal: Goal) -> Self {
        let leader = leader(contenders);
        Self {
            contenders,
            leader,
            goal,
            total: contenders
                .iter()
                .map(|each| each.report.effort as f64)
                .sum(),
            doubt: doubt(leader, goal),
        }
    }

    /// How much of the work `role` deserves, where a leader that is not in doubt deserves 1.
    pub fn share(&self, role: Role) -> f64 {
        let (own, doubt) = (find(self.contenders, role), self.doubt);
        let plentiful = is_plentiful(self.leader.report);
        // The effort of a trial grows as the square root of the total, and so comes to cost little.
        let trial = |effort: f64| {
            let effort = if plentiful { effort / 32.0 } else { effort };
            self.hope(own) * (libm::sqrt(effort / self.total).min(0.5) + 0.01) + 0.04 * doubt
        };
        // The likelier a strategy is to win by far, the longer its trial.
        let share = match role {
            Role::Steady if own.is_some_and(memo_pays) => trial(64e3) + 2.0 * doubt,
            Role::Steady | Role::Weighted => trial(64e3),
            Role::OtherEngine => trial(16e3),
            Role::TwoWay => trial(4e3),
            // Its business is whether there is any solution at all.
            Role::Relaxed if self.contenders.iter().any(|each| each.report.met > 0) => 0.0,
            Role::Relaxed => {
                let others = Role::ALL.into_iter().filter(|&other| other != role);
                RELAXED * doubt * others.map(|other| self.share(other)).sum::<f64>()
            }
            _ if plentiful => 0.0,
            Role::Greedy | Role::Restarts if self.goal == Goal::COUNT_ALL => 0.0,
            // The more solutions a caller has asked for, the likelier it is to want them all.
            Role::Greedy | Role::Restarts => {
                let eagerness = 8.0 / (self.leader.report.met as f64 + 8.0);
                self.success(own, eagerness) * (0.3 + 0.7 * doubt)
            }
            Role::Learning => {
                let success = self.success(own, 1.0);
                trial(16e3) + success * success * self.worth_of_learning(own) * (0.5 + doubt)
            }
        };
        match role == self.leader.role {
            false if is_trusted(self.leader) => share / TRUST,
            true if is_trusted(self.leader) => 1.0,
            true => share.max(1.0 - 0.6 * doubt),
            false => share,
        }
    }

    /// The effort of `role` over its share. The lowest goes next, and an infinite one never.
    pub fn served(&self, role: Role, matrix: &Matrix) -> f64 {
        let (own, entries) = (find(self.contenders, role), matrix.entries.len());
        // What an entry costs in memory, where the links pay 1, and in effort to load.
        let (memory, loading) = match role {
            Role::Learning => (3, 8),
            Role::Relaxed => (2, 24),
            _ => (1, 2),
        };
        let is_barred = || {
            let too_wide = role == Role::OtherEngine && width(matrix) > 8.0 * DENSE;
            too_wide || (self.contenders.len() + memory) * entries > MOST_ENTRIES
        };
        let loading = SETTING_UP + entries as u64 * loading;
        match own {
            None if is_barred() => f64::INFINITY,
            _ => (loading + own.map_or(0, |own| own.report.effort)) as f64 / self.share(role),
        }
    }

    /// The share that the clauses of the learning contender have earned, from 0 to 8.
    fn worth_of_learning(&self, own: Option<&Contender>) -> f64 {
        let learner = own.and_then(Contender::learner);
        let blame = learner.and_then(Learner::blame_per_decision);
        // What a clause rules out falls off steeply with its length.
        let brevity = blame.map_or(0.0, |blame| FEW_LITERALS / blame);
        // Clauses add up, where luck does not. But a count must also visit every solution.
        let age = match self.goal == Goal::COUNT_ALL {
            true => 0.0,
            false => (self.total / LONG_SEARCH).min(1.0),
        };
        (brevity * brevity * brevity * brevity * (1.0 + 3.0 * age)).min(6.0 + 2.0 * age)
    }

    /// From 1, for a contender that may well be as good as the leader, down to 0.2.
    fn hope(&self, own: Option<&Contender>) -> f64 {
        let weighted = find(self.contenders, Role::Weighted);
        let behind = || match own?.learner() {
            Some(learner) => Some(FEW_LITERALS / learner.blame_per_decision()?),
            None => Some(advantage(own?, weighted?)? / advantage(self.leader, weighted?)?),
        };
        match memo_pays(self.leader) && is_plentiful(self.leader.report) {
            true => 0.2,
            false => behind().map_or(1.0, |ratio| ratio.clamp(0.2, 1.0)),
        }
    }

    /// How fast a contender meets solutions beside the leader, times `scale` and up to 1, once the
    /// leader has a few.
    fn success(&self, own: Option<&Contender>, scale: f64) -> f64 {
        let rate = |report: Report| (report.met as f64 + 1.0) / (report.effort as f64 + 1e5);
        let own = own.map(|own| own.report).unwrap_or_default();
        match self.leader.report.met {
            ..4 => 1.0,
            _ => (scale * rate(own) / rate(self.leader.report)).min(1.0),
        }
    }
}

pub(super) fn is_plentiful(report: Report) -> bool {
    report.met > 2 + report.effort / PLENTIFUL
}

/// The tree that has done best against the weighted one; the first, until there is a comparison.
pub(super) fn leader(contenders: &[Contender]) -> &Contender {
    if is_trusted(&contenders[0]) {
        return &contenders[0];
    }
    let weighted = find(contenders, Role::Weighted);
    let rated = contenders
        .iter()
        .filter_map(|each| Some((advantage(each, weighted?)?, each)));
    let most = rated.clone().map(|(_, each)| each.report.effort).max();
    // Weights are no use on a dense problem whose search lives on its memo, or seldom fails.
    let first = &contenders[0];
    let favoured =
        match first.role == Role::Steady && (memo_pays(first) || is_plentiful(first.report)) {
            true => &[Role::Steady][..],
            false => &[Role::Weighted, Role::OtherEngine],
        };
    let factor = |applies: bool, factor: f64| if applies { factor } else { 1.0 };
    let speed = |&(advantage, each): &(f64, &Contender)| {
        advantage
            * factor(Some(each.report.effort) == most, HEAD_START)
            * factor(favoured.contains(&each.role), FAVOUR)
    };
    let best = rated.max_by(|a, b| speed(a).total_cmp(&speed(b)));
    best.map_or(&contenders[0], |(_, each)| each)
}

/// How much faster `contender` was than `weighted`, at the last milestone that both have passed.
fn advantage(contender: &Contender, weighted: &Contender) -> Option<f64> {
    contender.tree()?;
    let is_alike = !weighted.is_consistent();
    let (own, other) = contender
        .milestones
        .iter()
        .zip(&weighted.milestones)
        .next_back()?;
    let progress = (own.progress + 1e-15) / (other.progress + 1e-15);
    let (own, other) = (own.report, other.report);
    let solutions = (own.met as f64 + 8.0) / (other.met as f64 + 8.0);
    let solutions = solutions.clamp(1.0 / LUCK, LUCK);
    let ratio = match contender.role {
        // The two trees are about as large, but are searched in different orders.
        Role::OtherEngine if is_alike => {
            own.statistics.nodes as f64 / other.statistics.nodes as f64
        }
        // Every tree has the same solutions, so they are a second measure where there are enough.
        _ if own.met.max(other.met) >= 32 => libm::sqrt(progress * solutions),
        Role::Greedy | Role::Restarts => return None,
        _ => progress,
    };
    Some(ratio * other.effort as f64 / own.effort as f64)
}

fn doubt(leader: &Contender, goal: Goal) -> f64 {
    let about =
        |progress: f64| (LITTLE_PROGRESS * LITTLE_PROGRESS / (progress * progress)).min(1.0);
    match leader.milestones[..] {
        _ if is_plentiful(leader.report) => 0.0,
        [] => 0.5,
        [only] => about(only.progress),
        [.., before, last] => {
            // Progress can leap past a few small branches and then stall. An uneven tree does that
            // for a while, so a stall counts in full only after this much effort.
            let patience = if goal == Goal::COUNT_ALL { 1e8 } else { 2e6 };
            let stall = about(last.progress - before.progress);
            about(last.progress).max(stall.min(last.report.effort as f64 / patience))
        }
    }
}

/// Domain consistency runs only where the maker of the matrix asked for it, and is taken on trust
/// while solutions are scarce.
fn is_trusted(contender: &Contender) -> bool {
    contender.is_consistent() && contender.report.met < 4
}

fn memo_pays(contender: &Contender) -> bool {
    let saved = contender
        .tree()
        .map_or(0, |tree| tree.workers[0].memo.saved());
    saved > contender.report.effort / 2
}

fn find(contenders: &[Contender], role: Role) -> Option<&Contender> {
    contenders.iter().find(|each| each.role == role)
}
