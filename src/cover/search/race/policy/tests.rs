//! The policy on made-up records: each signal moves the shares in the direction that is documented.

use super::*;
use Role::{Greedy, Learning, Relaxed, Steady, Weighted};

const EFFORT: u64 = 1 << 24;

/// A strategy that has made this `progress` and `met` so many solutions, in [`EFFORT`].
fn record(role: Role, progress: f64, met: u64) -> Record {
    let work = Work::of_effort(EFFORT);
    let mut record = Record {
        role,
        report: Report::default(),
        milestones: [Milestone { work, progress }].into_iter().collect(),
    };
    record.report.work = work;
    record.report.met = met;
    record
}

fn policy(records: &[Record], goal: Goal) -> Policy<'_> {
    Policy::new(records.iter(), goal, false, &Tuning::DEFAULT)
}

#[test]
fn only_a_far_faster_tree_takes_the_lead_and_no_tree_is_starved() {
    for (progress, leader) in [(0.0, Steady), (0.015, Steady), (0.5, Weighted)] {
        let records = [record(Steady, 0.01, 9), record(Weighted, progress, 9)];
        let policy = policy(&records, Goal::COUNT_ALL);
        assert_eq!(policy.leader.role, leader);
        for tree in [Steady, Weighted, Role::OtherEngine, Role::Consistent] {
            let expected = if tree == leader { 1.0..1.1 } else { 0.001..0.1 };
            assert!(expected.contains(&policy.share(tree)), "{tree:?}");
        }
    }
}

#[test]
fn stagnation_raises_the_rescuers_and_plentiful_solutions_stop_them() {
    for role in [Greedy, Role::Restarts, Learning, Relaxed] {
        let share = |done, met| policy(&[record(Steady, done, met)], Goal::List).share(role);
        assert!(share(0.5, 0) > 0.0, "{role:?}");
        assert!(share(1e-9, 0) > 2.0 * share(0.5, 0), "{role:?}");
        assert_eq!(share(1e-9, EFFORT), 0.0, "{role:?}");
    }
    let stagnant = [record(Steady, 1e-9, 1)];
    assert_eq!(policy(&stagnant, Goal::COUNT_ALL).share(Greedy), 0.0);
    assert_eq!(policy(&stagnant, Goal::List).share(Relaxed), 0.0);
}

#[test]
fn learning_gets_less_for_long_clauses_for_much_glue_and_in_a_full_count() {
    let share = |literals, glue, goal| {
        let mut records = [record(Steady, 1e-9, 0), record(Learning, 0.0, 0)];
        records[1].report.literals_per_decision = Some(literals);
        records[1].report.glue = glue;
        policy(&records, goal).share(Learning)
    };
    let best = share(3.0, 20.0, Goal::List);
    assert!(best > 1.0);
    assert!(share(30.0, 20.0, Goal::List) < best / 10.0);
    assert!(share(3.0, 200.0, Goal::List) < best / 10.0);
    assert!(share(3.0, 20.0, Goal::COUNT_ALL) < best);
}
