//! Presolve, pieces and dynamic programming, each alone and together, against the links.

use proptest::prelude::*;
use proptest::sample::select;
use quadrille::Count;
use quadrille::cover::tuning::Tuning;
use quadrille::cover::{Algorithm, Search, Shard};

use crate::checks::{
    by_the_links, check_cheapest, check_forced, check_mixing, haltingly, is_uniform, list,
    narrowed, picks,
};
use crate::common::seeded;
use crate::random::Spec;

const MOST: usize = 400;

/// Dynamic programming alone, which gets all the work from the first pause of any count or listing.
pub const TABLES: Tuning = Tuning {
    presolve: false,
    pieces: false,
    symmetry: false,
    plentiful_effort: 1,
    planning_share: 1e9,
    leading_table_share: [1e9; 2],
    trailing_table_share: 1e9,
    ..Tuning::SMALL
};

/// Any mix of the stages, each eager to act.
fn stages() -> impl Strategy<Value = &'static Tuning> {
    any::<[bool; 4]>().prop_map(|[presolve, pieces, dynamic_programming, tables_lead]| {
        &*Box::leak(Box::new(Tuning {
            presolve,
            pieces,
            dynamic_programming,
            ..if tables_lead { TABLES } else { Tuning::SMALL }
        }))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { max_global_rejects: 10_000, ..seeded(600) })]

    #[test]
    fn every_mix_of_stages_counts_and_lists_as_the_links_do(
        (seed, tuning, picks) in (any::<u64>(), stages(), picks()),
        threads in select(&[1, 1, 1, 2][..]),
        pauses in prop::collection::vec(1..12_u64, 1..4),
        (first, limit) in (0..6_usize, 0..40_u64),
    ) {
        let problem = Spec::structured(seed).problem();
        let search = narrowed(&problem, &picks);
        let expected = by_the_links(&search, MOST)?;
        let (search, count) = (search.tuning(tuning).threads(threads), expected.len() as u64);
        prop_assert_eq!(&list(&mut search.clone(), &pauses, usize::MAX), &expected);
        prop_assert_eq!(haltingly(&mut search.clone(), &pauses, Search::count), count);
        let shard = |nth| search.clone().shard(Shard::new(nth, 3).unwrap());
        let counts = [0, 1, 2].map(|nth| haltingly(&mut shard(nth), &pauses, Search::count));
        prop_assert_eq!(&counts[1], &(list(&mut shard(1), &pauses, usize::MAX).len() as u64));
        prop_assert_eq!(counts.into_iter().sum::<Count>(), count);
        check_mixing(search, &expected, &pauses, (first, limit, seed % 16))?;
    }

    #[test]
    fn every_mix_of_stages_answers_questions_as_the_links_do(
        (seed, tuning, picks) in (any::<u64>(), stages(), picks()),
        count in select(&[1, 1, 3, 40][..]),
    ) {
        let problem = Spec::structured(seed).priced(seed).problem();
        let search = narrowed(&problem, &picks);
        let (expected, search) = (by_the_links(&search, MOST)?, search.tuning(tuning));
        check_forced(&problem, &search, &expected)?;
        prop_assert_eq!(search.why()?.is_some(), expected.is_empty());
        if expected.len() < 40 {
            let samples = search.sample(40 * expected.len().max(1), seed)?;
            prop_assert_eq!(samples.len(), 40 * expected.len());
            prop_assert!(expected.is_empty() || is_uniform(&problem, &samples, &expected));
        }
        check_cheapest(&problem, search, &expected, (count, &[7, 2]))?;
    }
}

/// Without this, the tests above might pass because no stage ever did anything.
#[test]
fn the_stages_act_on_these_problems() {
    let mut acted = [0; 6];
    for seed in 0..200 {
        let problem = Spec::structured(seed).problem();
        let [mut all, mut counting, mut listing] =
            [&Tuning::SMALL, &TABLES, &TABLES].map(|it| problem.search().tuning(it));
        if haltingly(&mut all, &[3], Search::count) == 0 {
            continue;
        }
        haltingly(&mut counting, &[3], Search::count);
        list(&mut listing, &[3], MOST);
        let mut cheapest = problem.search().tuning(&TABLES).cheapest(3);
        cheapest.finish().unwrap();
        let is_by_tables = |algorithm| algorithm == Some(Algorithm::DynamicProgramming);
        let signs = [
            all.summary().removed_options > 0,
            all.summary().removed_items > 0,
            all.summary().pieces > Some(1),
            is_by_tables(counting.summary().algorithm),
            is_by_tables(listing.summary().algorithm),
            is_by_tables(cheapest.summary().algorithm),
        ];
        (0..6).for_each(|nth| acted[nth] += u32::from(signs[nth]));
    }
    assert!(acted.iter().all(|&count| count >= 20), "{acted:?}");
}
