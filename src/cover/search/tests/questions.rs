//! The cheapest solutions, samples, forced options and cores, against brute force and the links.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use proptest::prelude::*;

use super::{list, narrowed, picks, problem, roles, thresholds};
use crate::cover::model::testing::{random_matrix, seeded, small_matrix};
use crate::cover::model::{Id, OptionId, Problem};
use crate::cover::tuning::Tuning;
use crate::cover::{Engine, Search};
use crate::random::Random;
use crate::{Limits, Stop};

type Solutions = [Vec<OptionId>];

/// Costs that tie, that are negative, that share a factor, or that are too large for a float.
pub(super) fn priced(mut problem: Problem<(), ()>, seed: u64) -> Problem<(), ()> {
    let mut random = Random::new(!seed);
    let kind = random.below(6);
    let mut cost = || match (kind, random.below(100) as i64) {
        (0, _) => 1,
        (1, roll) => roll,
        (2, roll) => 6 * (roll % 7 - 3),
        (3, roll) => [i64::MIN + roll, i64::MAX - roll, roll][roll as usize % 3],
        (4, roll) => (1 << 60) + roll,
        (_, roll) => -roll,
    };
    problem.costs = problem.options.iter().map(|()| cost()).collect();
    problem
}

/// Pauses after each number of steps in `pauses` in turn, and holds the bound to the truth each time.
pub(super) fn check_cheapest(
    problem: &Problem<(), ()>,
    search: Search<()>,
    expected: &Solutions,
    (count, pauses): (usize, &[u64]),
) -> Result<(), TestCaseError> {
    let cost = |options: &Vec<_>| options.iter().map(|&at| i128::from(problem.cost(at))).sum();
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
            .map(|found| found.ids().collect::<Vec<_>>()),
    );
    prop_assert!(found.iter().all(|options| expected.contains(options)));
    prop_assert!(found.windows(2).all(|pair| pair[0] != pair[1]));
    Ok(())
}

/// The methods by their merit, or some of them in rotation. The last proves nothing, so is never alone.
fn methods() -> impl Strategy<Value = &'static Tuning> {
    let rotation = (thresholds(), 1..8_u8, any::<bool>()).prop_map(|(tuning, exact, near)| {
        let methods = [exact & 1 != 0, exact & 2 != 0, exact & 4 != 0, near];
        &*Box::leak(Box::new(Tuning {
            methods,
            round_robin: true,
            ..*tuning
        }))
    });
    prop_oneof![thresholds(), rotation]
}

fn with<'p>(search: Search<'p, ()>, methods: &'static Tuning, links: bool) -> Search<'p, ()> {
    search
        .engine(if links { Engine::Links } else { Engine::Auto })
        .tuning(methods)
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_cheapest_agree_with_brute_force(
        (seed, links) in any::<(u64, bool)>(),
        (methods, picks) in (methods(), picks()),
        threads in prop::sample::select(&[1, 1, 2, 3][..]),
        count in prop::sample::select(&[1, 1, 2, 5, 5000][..]),
        pauses in prop::collection::vec(1..30_u64, 1..4),
    ) {
        let problem = priced(problem(small_matrix(seed)), seed);
        let (search, expected) = narrowed(&problem, &picks);
        let search = with(search, methods, links).threads(threads);
        check_cheapest(&problem, search, &expected, (count, &pauses))?;
    }

    #[test]
    fn forced_options_and_cores_agree_with_brute_force(seed: u64, picks in picks(), roles in roles(), tuning in thresholds()) {
        let mut problem = problem(small_matrix(seed));
        let (search, expected) = narrowed(&problem, &picks);
        let all = OptionId::all(problem.options.len());
        let always = all.clone().filter(|at| expected.iter().all(|solution| solution.contains(at)));
        let never = all.filter(|at| !expected.iter().any(|solution| solution.contains(at)));
        let forced = search.clone().tuning(roles).forced()?.map(|forced| (forced.always, forced.never));
        prop_assert_eq!(forced, (!expected.is_empty()).then(|| (always.collect(), never.collect())));

        let Some(core) = search.tuning(tuning).why()? else {
            prop_assert!(!expected.is_empty());
            return Ok(());
        };
        prop_assert_eq!(core.stopped, None);
        let items = problem.matrix.items.to_vec();
        for spared in core.items.iter().map(Some).chain([None]) {
            for (nth, item) in problem.matrix.items.iter_mut().enumerate() {
                let is_needed = core.items.contains(&nth) && spared != Some(&nth);
                item.least = if is_needed { items[nth].least } else { 0 };
            }
            prop_assert_eq!(narrowed(&problem, &picks).1.is_empty(), spared.is_none());
        }
    }
}

/// Whether `samples` could be uniform over `solutions`: their chi-squared is within five deviations.
pub(super) fn is_uniform(samples: &Solutions, solutions: &Solutions) -> bool {
    let mut tally: BTreeMap<_, _> = solutions.iter().map(|solution| (solution, 0.0)).collect();
    for sample in samples {
        *tally.get_mut(sample).expect("a sample is a solution") += 1.0;
    }
    let (freedom, mean) = (
        solutions.len() as f64 - 1.0,
        samples.len() as f64 / solutions.len() as f64,
    );
    let chi_squared: f64 = tally
        .values()
        .map(|seen| (seen - mean) * (seen - mean) / mean)
        .sum();
    chi_squared <= freedom + 5.0 * libm::sqrt(2.0 * freedom) + 5.0
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_cheapest_agree_with_the_links_past_the_reach_of_brute_force(
        (seed, links) in any::<(u64, bool)>(),
        items in 16..36_u32,
        methods in methods(),
        count in prop::sample::select(&[1, 1, 4][..]),
    ) {
        let problem = priced(problem(random_matrix(seed, items, 70 + items as usize)), seed);
        let expected = list(&mut problem.search().engine(Engine::Links), &[u64::MAX], 5000);
        prop_assume!(expected.len() < 5000);
        let search = with(problem.search(), methods, links);
        check_cheapest(&problem, search, &expected, (count, &[50, 3]))?;
    }

    /// Many in one call repeat solutions, and few in each of many calls go through the reservoir.
    #[test]
    fn samples_are_uniform(seed: u64, picks in picks(), tuning in thresholds()) {
        let problem = problem(small_matrix(seed));
        let (search, expected) = narrowed(&problem, &picks);
        let search = search.tuning(tuning);
        let many = search.sample(40 * expected.len().max(1), seed)?;
        prop_assert_eq!(many.len(), 40 * expected.len());
        prop_assume!((1..30).contains(&expected.len()));
        let few = (0..10 * expected.len() as u64).flat_map(|seed| search.sample(3, seed).unwrap());
        prop_assert!(is_uniform(&many, &expected) && is_uniform(&few.collect::<Vec<_>>(), &expected));
    }
}
