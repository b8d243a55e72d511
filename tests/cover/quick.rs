//! The quick attempt at a small problem, and its handover to the full search, against the plain links.

use std::collections::BTreeSet;

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use quadrille::cover::tuning::Tuning;
use quadrille::cover::{Algorithm, Builder, Engine, Problem, Search};
use quadrille::{Limits, Stop};

use crate::common::seeded;
use crate::problems::{dominoes, queens};

type Plain = Problem<usize, usize>;

/// Problems with one planted solution and often many more. The `forced` items have one option each,
/// and 70 of them make a problem too large for machine words.
fn problem() -> impl Strategy<Value = Plain> {
    let options = (1..6_usize).prop_flat_map(|width| vec(btree_set(0..20_usize, 1..=width), 0..45));
    (options, 0..17_usize, select(&[0, 44, 70])).prop_map(|(options, primary, forced)| {
        let mut builder = Builder::new();
        for item in 0..20 + forced {
            match (primary..20).contains(&item) {
                true => builder.secondary(item).unwrap(),
                false => builder.primary(item).unwrap(),
            }
        }
        let planted = Vec::from_iter(0..primary);
        let planted = planted
            .chunks(3)
            .map(|items| items.iter().copied().collect());
        let forced = (20..20 + forced).map(|item| BTreeSet::from([item]));
        let all = options.into_iter().chain(planted).chain(forced);
        for (nth, items) in all.enumerate() {
            // The builder refuses those that have no primary item.
            _ = builder.option(nth, items);
        }
        builder.build()
    })
}

/// Tunings whose attempts run out of steps at once, soon, later and never.
fn tuning() -> impl Strategy<Value = &'static Tuning> {
    const fn with(steps: u64) -> Tuning {
        let quick_steps = [steps, 0];
        Tuning {
            quick_steps,
            ..Tuning::DEFAULT
        }
    }
    static TUNINGS: [Tuning; 6] = [
        with(0),
        with(12),
        with(60),
        with(120),
        with(500),
        with(1 << 30),
    ];
    (0..TUNINGS.len()).prop_map(|nth| &TUNINGS[nth])
}

/// Calls `call` until it is done, with a budget of `steps` each time.
fn resumed<'p, T>(
    search: &mut Search<'p, usize>,
    steps: u64,
    call: impl Fn(&mut Search<'p, usize>) -> Result<T, Stop>,
) -> T {
    search.set_limits(Limits::new().steps(steps));
    loop {
        match call(search) {
            Err(stop) => assert_eq!(stop, Stop::Steps),
            Ok(done) => return done,
        }
    }
}

fn next(search: &mut Search<usize>, steps: u64) -> Option<Vec<usize>> {
    resumed(search, steps, |search| {
        Ok(search
            .next_solution()?
            .map(|it| it.options().copied().collect()))
    })
}

fn rest(search: &mut Search<usize>, steps: u64) -> Vec<Vec<usize>> {
    std::iter::from_fn(|| next(search, steps)).collect()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_series_of_calls_goes_through_each_solution_once(
        problem in problem(),
        tuning in tuning(),
        picks in vec((any::<Index>(), any::<bool>()), 0..3),
        // A count up to so many more, or else the next solution.
        calls in vec(prop::option::weighted(0.3, 0..6_u64), 0..12),
        steps in select(&[3, 40, u64::MAX]),
    ) {
        let (mut plain, mut search) = (problem.search().engine(Engine::Links), problem.search().tuning(tuning));
        let options = Vec::from_iter(problem.options().map(|(id, _)| id));
        for (pick, is_assumed) in picks.into_iter().filter(|_| !options.is_empty()) {
            let id = *pick.get(&options);
            for search in [&mut plain, &mut search] {
                if is_assumed { search.assume(id)? } else { search.forbid(id)? }
            }
        }
        let total = plain.clone().count_up_to(3000)?;
        prop_assume!(total < 3000);
        let mut unlisted = BTreeSet::from_iter(rest(&mut plain, u64::MAX));
        prop_assert_eq!(rest(&mut search.clone(), steps), rest(&mut search.clone(), u64::MAX));

        for call in calls {
            let found = search.found().to_u64().unwrap();
            if let Some(more) = call {
                let counted = resumed(&mut search, steps, |search| search.count_up_to(found + more));
                prop_assert_eq!(counted, total.min(found + more));
                prop_assert!(search.found() >= counted);
            } else if let Some(solution) = next(&mut search, steps) {
                prop_assert!(unlisted.remove(&solution));
                prop_assert_eq!(search.found(), found + 1);
            } else {
                prop_assert_eq!(found, total);
            }
        }
        let (mut counting, found) = (search.clone(), search.found().to_u64().unwrap());
        prop_assert_eq!(resumed(&mut counting, steps, Search::count), total);
        prop_assert_eq!(next(&mut counting, steps), None);
        let last = rest(&mut search, steps);
        prop_assert_eq!(found + last.len() as u64, total);
        prop_assert!(last.iter().all(|solution| unlisted.remove(solution)));
        prop_assert_eq!((search.progress(), counting.progress()), (1.0, 1.0));
    }
}

#[test]
fn a_small_problem_ends_in_the_attempt_and_a_long_one_goes_on() {
    // Only an attempt makes one update for each step.
    for (side, count, algorithm) in [(6, 4, Algorithm::Bitsets), (12, 1, Algorithm::DancingLinks)] {
        let problem = queens(side);
        let mut search = problem.search();
        assert_eq!(search.count_up_to(count), Ok(count));
        assert_eq!(search.summary().algorithm, Some(algorithm));
        assert_eq!(search.statistics().nodes, search.statistics().updates);
    }
    let problem = dominoes(8, 8);
    let mut search = problem.search();
    assert!(search.next_solution().unwrap().is_some());
    assert_eq!(search.count().unwrap(), 12_988_816);
    assert!(search.statistics().nodes < 100_000);
}

#[test]
fn limits_hold_for_a_small_problem() {
    let problem = queens(6);
    let cancel = quadrille::Cancel::new();
    cancel.cancel();
    for (limits, stop) in [
        (Limits::new().steps(5), Stop::Steps),
        (Limits::new().cancel(&cancel), Stop::Cancelled),
    ] {
        let search = problem.search().limits(limits);
        assert_eq!(search.clone().count(), Err(stop));
        assert_eq!(search.clone().next_solution().err(), Some(stop));
    }
}
