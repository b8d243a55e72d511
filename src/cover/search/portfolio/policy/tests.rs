//! The policy on made-up records.

use super::*;

/// A tree that has come to `effort` and `progress` at an even pace, and has `met` solutions.
fn tree(role: Role, effort: u64, progress: f64, met: u64) -> Record {
    let after = |spent: u64| Milestone {
        report: Report {
            effort: spent,
            met: met * spent / effort,
            ..Report::default()
        },
        progress: progress * spent as f64 / effort as f64,
    };
    let efforts = (0..).map(|nth| Tuning::DEFAULT.first_milestone << nth);
    Record {
        role,
        report: after(effort).report,
        milestones: efforts.take_while(|&at| at <= effort).map(after).collect(),
    }
}

fn policy(records: &[Record], goal: Goal) -> Policy<'_> {
    Policy::new(records.iter(), goal, &Tuning::DEFAULT)
}

fn rivals_share(policy: &Policy) -> f64 {
    let rivals = Role::ALL
        .into_iter()
        .filter(|&role| role != policy.leader.role);
    rivals.map(|role| policy.share(role)).sum()
}

#[test]
fn the_lead_changes_only_for_a_clearly_faster_tree() {
    let leader = |progress| {
        let records = [
            tree(Role::Weighted, 1 << 22, 0.04, 0),
            tree(Role::Steady, 1 << 20, progress, 0),
        ];
        policy(&records, Goal::COUNT_ALL).leader.role
    };
    assert_eq!([0.012, 0.2].map(leader), [Role::Weighted, Role::Steady]);
}

#[test]
fn trials_cost_less_as_a_healthy_count_goes_on() {
    let cost = |effort| {
        rivals_share(&policy(
            &[tree(Role::Weighted, effort, 0.5, 9)],
            Goal::COUNT_ALL,
        ))
    };
    assert!(cost(1 << 20) > 2.0 * cost(1 << 26) && cost(1 << 30) < 0.1);
}

#[test]
fn a_stagnating_leader_gives_way_to_every_rival() {
    let [healthy, stuck] = [0.5, 1e-9].map(|progress| [tree(Role::Weighted, 1 << 24, progress, 0)]);
    let (healthy, stuck) = (policy(&healthy, Goal::List), policy(&stuck, Goal::List));
    for role in Role::ALL {
        assert_eq!(
            stuck.share(role) > healthy.share(role),
            role != Role::Weighted,
            "{role:?}"
        );
    }
}

#[test]
fn searches_for_rare_solutions_sit_out_when_they_cannot_help() {
    let [rare, plentiful] = [1, 1 << 20].map(|met| [tree(Role::Steady, 1 << 22, 1e-9, met)]);
    assert!(policy(&rare, Goal::List).share(Role::Restarts) > 0.0);
    assert_eq!(policy(&rare, Goal::List).share(Role::Relaxed), 0.0);
    assert_eq!(policy(&rare, Goal::COUNT_ALL).share(Role::Restarts), 0.0);
    for role in [Role::Greedy, Role::Restarts, Role::Learning] {
        assert_eq!(policy(&plentiful, Goal::List).share(role), 0.0);
    }
}

#[test]
fn learning_gets_most_of_the_work_if_its_clauses_are_short_or_the_trees_stagnate() {
    let share = |progress, literals, glue| {
        let mut learning = tree(Role::Learning, 1 << 16, 0.0, 0);
        learning.report.literals_per_decision = Some(literals);
        learning.report.glue = glue;
        let records = [tree(Role::Weighted, 1 << 22, progress, 0), learning];
        policy(&records, Goal::List).share(Role::Learning)
    };
    assert!(share(0.1, 2.0, 6.0) > 2.0 && share(0.1, 40.0, 6.0) < 0.1);
    assert!(share(1e-9, 40.0, 6.0) > 5.0 && share(1e-9, 40.0, 30.0) < 0.5);
    // Clauses that span hundreds of decisions are no use, however few literals each decision gives.
    assert!(share(1e-9, 1.0, 250.0) < 0.5);
}

#[test]
fn learning_is_tried_sooner_on_colours() {
    let records = [tree(Role::Weighted, 1 << 22, 1e-9, 0)];
    let mut policy = policy(&records, Goal::List);
    let plain = policy.share(Role::Learning);
    policy.has_colours = true;
    assert!(policy.share(Role::Learning) > 3.0 * plain);
}

#[test]
fn advice_to_keep_consistency_holds_until_solutions_come() {
    let leader = |met| {
        let mut first = tree(Role::Weighted, 1 << 22, 1e-6, met);
        first.report.is_consistent = true;
        policy(&[first, tree(Role::Steady, 1 << 20, 0.5, 0)], Goal::List)
            .leader
            .role
    };
    assert_eq!([0, 10].map(leader), [Role::Weighted, Role::Steady]);
}

#[test]
fn a_role_that_is_off_has_no_share() {
    let (records, mut tuning) = ([tree(Role::Weighted, 1 << 22, 1e-9, 0)], Tuning::DEFAULT);
    tuning.roles[Role::Restarts as usize] = false;
    let policy = Policy::new(records.iter(), Goal::List, &tuning);
    assert!(policy.share(Role::Restarts) == 0.0 && policy.share(Role::Greedy) > 0.0);
}
