//! What the tests of the strategies, the stages and the questions share.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use quadrille::cover::tuning::{Role, Tuning};
use quadrille::cover::{Engine, OptionId, Search};
use quadrille::{Limits, Stop};

use crate::random::{Numbered, Spec};

/// Each is the places of its options, ascending.
pub type Solutions = Vec<Vec<usize>>;

/// Some options, each to be assumed or forbidden.
pub fn picks() -> impl Strategy<Value = Vec<(Index, bool)>> {
    prop::collection::vec(any::<(Index, bool)>(), 0..3)
}

/// A search with those `picks`.
pub fn narrowed<'p>(problem: &'p Numbered, picks: &[(Index, bool)]) -> Search<'p, usize> {
    let (mut search, options) = (problem.search(), Vec::from_iter(problem.options()));
    for (pick, is_wanted) in picks {
        match is_wanted {
            true => search.assume(pick.get(&options).0).unwrap(),
            false => search.forbid(pick.get(&options).0).unwrap(),
        }
    }
    search
}

/// The solutions with those `picks`.
pub fn by_brute_force(spec: &Spec, picks: &[(Index, bool)]) -> Solutions {
    let (mut solutions, options) = (spec.brute_force(), spec.problem().options().len());
    for &(pick, is_wanted) in picks {
        solutions.retain(|solution| solution.contains(&pick.index(options)) == is_wanted);
    }
    solutions
}

/// The solutions of `search` on the links, unless there are `most` or more.
pub fn by_the_links(search: &Search<usize>, most: usize) -> Result<Solutions, TestCaseError> {
    let solutions = list(&mut search.clone().engine(Engine::Links), &[u64::MAX], most);
    prop_assume!(solutions.len() < most);
    Ok(solutions)
}

pub fn places(problem: &Numbered, options: &[OptionId]) -> Vec<usize> {
    options.iter().map(|&option| problem[option]).collect()
}

/// The usual thresholds, or those that tiny problems cross.
pub fn thresholds() -> impl Strategy<Value = &'static Tuning> {
    prop_oneof![1 => Just(&Tuning::DEFAULT), 3 => Just(&Tuning::SMALL)]
}

/// One role alone, or any mix of them, in rotation.
pub fn roles() -> impl Strategy<Value = &'static Tuning> {
    let alone = select(&Role::ALL[..]).prop_map(|one| Role::ALL.map(|role| role == one));
    (
        thresholds(),
        prop_oneof![alone, any::<[bool; Role::ALL.len()]>()],
    )
        .prop_map(|(tuning, roles)| {
            &*Box::leak(Box::new(Tuning {
                roles,
                round_robin: true,
                ..*tuning
            }))
        })
}

/// Calls `call` until it is done, with pauses after each number of steps in `pauses` in turn.
pub fn haltingly<'p, T>(
    search: &mut Search<'p, usize>,
    pauses: &[u64],
    call: impl Fn(&mut Search<'p, usize>) -> Result<T, Stop>,
) -> T {
    let mut attempts = pauses.iter().cycle().map(|&steps| {
        search.set_limits(Limits::new().steps(steps));
        call(search)
    });
    attempts
        .find(|done| !matches!(done, Err(Stop::Steps)))
        .unwrap()
        .unwrap()
}

/// Up to `most` more solutions, sorted.
pub fn list(search: &mut Search<usize>, pauses: &[u64], most: usize) -> Solutions {
    let next = |search: &mut Search<usize>| {
        Ok(search
            .next_solution()?
            .map(|s| s.options().copied().collect()))
    };
    let solutions = std::iter::from_fn(|| haltingly(search, pauses, next));
    let mut solutions: Vec<_> = solutions.take(most).collect();
    solutions.sort_unstable();
    solutions
}

/// Each solution is handed out or counted once, however the two are mixed and stopped.
pub fn check_mixing(
    mut search: Search<usize>,
    expected: &Solutions,
    pauses: &[u64],
    (first, limit, stopped_counts): (usize, u64, u64),
) -> Result<(), TestCaseError> {
    let (count, early) = (expected.len() as u64, list(&mut search, pauses, first));
    prop_assert_eq!(search.found(), early.len() as u64);
    prop_assert_eq!(
        haltingly(&mut search, pauses, |search| search.count_up_to(limit)),
        count.min(limit)
    );
    (0..stopped_counts).for_each(|_| _ = search.count());
    let found = search.found().to_u64().unwrap();
    let late = list(&mut search, pauses, usize::MAX);
    prop_assert_eq!(found + late.len() as u64, count);
    prop_assert!(
        late.iter()
            .all(|solution| expected.contains(solution) && !early.contains(solution))
    );
    prop_assert!(late.windows(2).all(|pair| pair[0] != pair[1]));
    prop_assert_eq!(search.found(), count);
    Ok(())
}

pub fn check_forced(
    problem: &Numbered,
    search: &Search<usize>,
    expected: &Solutions,
) -> Result<(), TestCaseError> {
    let all = 0..problem.options().len();
    let always = all
        .clone()
        .filter(|at| expected.iter().all(|solution| solution.contains(at)));
    let never = all.filter(|at| !expected.iter().any(|solution| solution.contains(at)));
    let forced = search
        .forced()?
        .map(|it| [it.always, it.never].map(|ids| places(problem, &ids)));
    prop_assert_eq!(
        forced,
        (!expected.is_empty()).then(|| [always.collect(), never.collect()])
    );
    Ok(())
}

/// Pauses after each number of steps in `pauses` in turn, and holds the bound to the truth each time.
pub fn check_cheapest(
    problem: &Numbered,
    search: Search<usize>,
    expected: &Solutions,
    (count, pauses): (usize, &[u64]),
) -> Result<(), TestCaseError> {
    let each = Vec::from_iter(
        problem
            .options()
            .map(|(id, _)| i128::from(problem.cost(id))),
    );
    let cost = |options: &Vec<usize>| options.iter().map(|&at| each[at]).sum();
    let mut costs: Vec<i128> = expected.iter().map(cost).collect();
    costs.sort_unstable();
    costs.truncate(count);
    let (mut cheapest, mut watched) = (search.cheapest(count), None);
    for &steps in pauses.iter().cycle() {
        if let Some(&least) = costs.first() {
            prop_assert!(cheapest.lower_bound().is_some_and(|bound| bound <= least));
        }
        cheapest.set_limits(Limits::new().steps(steps));
        match cheapest.improve() {
            Ok(Some(better)) => {
                let last = watched.replace(better.cost());
                prop_assert!(last.is_none_or(|last| better.cost() < last));
            }
            Ok(None) => break,
            Err(stop) => prop_assert_eq!(stop, Stop::Steps),
        }
    }
    prop_assert_eq!(watched, costs.first().copied());
    prop_assert_eq!(cheapest.lower_bound(), watched);
    prop_assert_eq!(
        Vec::from_iter(cheapest.solutions().map(|found| found.cost())),
        costs
    );
    let found = Vec::from_iter(
        cheapest
            .solutions()
            .map(|found| found.options().copied().collect::<Vec<_>>()),
    );
    prop_assert!(found.iter().all(|options| expected.contains(options)));
    prop_assert!(found.windows(2).all(|pair| pair[0] != pair[1]));
    Ok(())
}

/// Whether `samples` could be uniform over `solutions`: their chi-squared is within five deviations.
pub fn is_uniform(problem: &Numbered, samples: &[Vec<OptionId>], solutions: &Solutions) -> bool {
    let mut tally: BTreeMap<_, _> = solutions.iter().map(|solution| (solution, 0.0)).collect();
    for sample in samples {
        *tally
            .get_mut(&places(problem, sample))
            .expect("a sample is a solution") += 1.0;
    }
    let (freedom, mean) = (
        solutions.len() as f64 - 1.0,
        samples.len() as f64 / solutions.len() as f64,
    );
    let chi_squared: f64 = tally
        .values()
        .map(|seen| (seen - mean) * (seen - mean) / mean)
        .sum();
    chi_squared <= freedom + 5.0 * (2.0 * freedom).sqrt() + 5.0
}
