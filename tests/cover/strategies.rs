//! Each strategy of the race, and each method for the least cost, alone and in every mix. They are held
//! to brute force, and past its reach to the links.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use quadrille::Count;
use quadrille::cover::tuning::Tuning;
use quadrille::cover::{Engine, Search, Shard};

use crate::checks::{
    by_brute_force, by_the_links, check_cheapest, check_forced, check_mixing, haltingly,
    is_uniform, list, narrowed, picks, roles, thresholds,
};
use crate::common::seeded;
use crate::random::Spec;

/// The methods by their merit, or some of them in rotation. The last proves nothing, so is never alone.
fn methods() -> impl Strategy<Value = &'static Tuning> {
    let rotation = (thresholds(), 1..8_u8, any::<bool>()).prop_map(|(tuning, exact, near)| {
        let methods = [exact & 1 != 0, exact & 2 != 0, exact & 4 != 0, near];
        &*Box::leak(Box::new(Tuning {
            methods,
            round_robin: true,
            quick_steps: [0, 0],
            ..*tuning
        }))
    });
    prop_oneof![thresholds(), rotation]
}

fn engine() -> impl Strategy<Value = Engine> {
    select(&[Engine::Links, Engine::Auto][..])
}

fn threads() -> impl Strategy<Value = usize> {
    select(&[1, 1, 2, 3][..])
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn every_role_agrees_with_brute_force(
        (seed, roles, threads) in (any::<u64>(), roles(), threads()),
        (pauses, picks) in (vec(1..6_u64, 1..5), picks()),
        (first, limit) in (0..8_usize, 0..12_u64),
    ) {
        let spec = Spec::small(seed).at_times_advised(seed);
        let (problem, expected) = (spec.problem(), by_brute_force(&spec, &picks));
        let mut search = narrowed(&problem, &picks).tuning(roles).threads(threads);
        if seed % 4 == 0 {
            search = search.seed(seed);
        }
        let count = expected.len() as u64;
        prop_assert_eq!(&list(&mut search.clone(), &pauses, usize::MAX), &expected);
        prop_assert_eq!(haltingly(&mut search.clone(), &pauses, Search::count), count);

        let shard = |nth| search.clone().shard(Shard::new(nth, 2).unwrap());
        let counts = [0, 1].map(|nth| haltingly(&mut shard(nth), &pauses, Search::count));
        prop_assert_eq!(counts.into_iter().sum::<Count>(), count);
        check_mixing(search, &expected, &pauses, (first, limit, 0))?;
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_cheapest_agree_with_brute_force(
        (seed, engine, threads) in (any::<u64>(), engine(), threads()),
        (methods, picks) in (methods(), picks()),
        (count, pauses) in (select(&[1, 1, 2, 5, 5000][..]), vec(1..30_u64, 1..4)),
    ) {
        let spec = Spec::small(seed).priced(seed);
        let (problem, expected) = (spec.problem(), by_brute_force(&spec, &picks));
        let search = narrowed(&problem, &picks).engine(engine).tuning(methods).threads(threads);
        check_cheapest(&problem, search, &expected, (count, &pauses))?;
    }

    #[test]
    fn forced_options_and_cores_agree_with_brute_force(seed: u64, picks in picks(), roles in roles(), tuning in thresholds()) {
        let spec = Spec::small(seed);
        let (problem, expected) = (spec.problem(), by_brute_force(&spec, &picks));
        let search = narrowed(&problem, &picks);
        check_forced(&problem, &search.clone().tuning(roles), &expected)?;

        let Some(core) = search.tuning(tuning).why()? else {
            prop_assert!(!expected.is_empty());
            return Ok(());
        };
        prop_assert_eq!(core.stopped, None);
        let core = Vec::from_iter(core.items.iter().map(|&nth| problem.items()[nth]));
        for spared in core.iter().map(Some).chain([None]) {
            let mut eased = spec.clone();
            for (item, times) in eased.items.iter_mut().enumerate() {
                let is_needed = core.contains(&item) && spared != Some(&item);
                *times = times.map(|(least, most)| (least * u32::from(is_needed), most));
            }
            prop_assert_eq!(by_brute_force(&eased, &picks).is_empty(), spared.is_none());
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_role_agrees_with_the_links(seed: u64, items in 16..44_usize, roles in roles(), pauses in vec(1..200_u64, 1..5)) {
        let problem = Spec::large(seed, items).at_times_advised(seed).problem();
        let mut search = problem.search().tuning(roles);
        let expected = by_the_links(&search, 2000)?;
        prop_assert_eq!(haltingly(&mut search.clone(), &pauses, Search::count), expected.len() as u64);
        prop_assert_eq!(list(&mut search, &pauses, usize::MAX), expected);
    }

    #[test]
    fn the_cheapest_agree_with_the_links(
        (seed, engine, items) in (any::<u64>(), engine(), 16..36_usize),
        (methods, count) in (methods(), select(&[1, 1, 4][..])),
    ) {
        let problem = Spec::large(seed, items).priced(seed).problem();
        let expected = by_the_links(&problem.search(), 5000)?;
        let search = problem.search().engine(engine).tuning(methods);
        check_cheapest(&problem, search, &expected, (count, &[50, 3]))?;
    }

    /// Many in one call repeat solutions, and few in each of many calls go through the reservoir.
    #[test]
    fn samples_are_uniform(seed: u64, picks in picks(), tuning in thresholds()) {
        let spec = Spec::small(seed);
        let (problem, expected) = (spec.problem(), by_brute_force(&spec, &picks));
        let search = narrowed(&problem, &picks).tuning(tuning);
        let many = search.sample(40 * expected.len().max(1), seed)?;
        prop_assert_eq!(many.len(), 40 * expected.len());
        prop_assume!((1..30).contains(&expected.len()));
        let few = Vec::from_iter((0..10 * expected.len() as u64).flat_map(|seed| search.sample(3, seed).unwrap()));
        prop_assert!(is_uniform(&problem, &many, &expected) && is_uniform(&problem, &few, &expected));
    }
}
