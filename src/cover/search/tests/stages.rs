//! Presolve, pieces and dynamic programming, each alone and together, against the links.

use alloc::boxed::Box;
use alloc::vec::Vec;

use proptest::prelude::*;

use super::questions::{check_cheapest, is_uniform, priced};
use super::{haltingly, list, picks, problem};
use crate::cover::dynamic::{Dynamic, Finding, Walk, Wanted};
use crate::cover::model::testing::{seeded, structured_matrix};
use crate::cover::model::{Id, Matrix, OptionId, Problem, Subproblem};
use crate::cover::presolve::{Presolved, Purpose};
use crate::cover::search::strategy::SLICE;
use crate::cover::tuning::Tuning;
use crate::cover::{Algorithm, Engine, Search, Shard};
use crate::random::Random;
use crate::{Count, Limits};

const MOST: usize = 400;

/// Any mix of the stages, each as eager to act as it can be.
fn stages() -> impl Strategy<Value = &'static Tuning> {
    any::<[bool; 3]>().prop_map(|[presolve, pieces, dynamic_programming]| {
        &*Box::leak(Box::new(Tuning {
            presolve,
            pieces,
            dynamic_programming,
            ..Tuning::SMALL
        }))
    })
}

/// A search with some `picks`, and its solutions on the links unless there are too many.
fn narrowed<'p>(
    problem: &'p Problem<(), ()>,
    picks: &[(prop::sample::Index, bool)],
) -> Option<(Search<'p, ()>, Vec<Vec<OptionId>>)> {
    let mut search = problem.search();
    for &(pick, wanted) in picks {
        let option = OptionId::new(pick.index(problem.options.len()));
        if wanted {
            search.assume(option)
        } else {
            search.forbid(option)
        }
        .unwrap();
    }
    let expected = list(&mut search.clone().engine(Engine::Links), &[u64::MAX], MOST);
    (expected.len() < MOST).then_some((search, expected))
}

/// What dynamic programming finds by itself, unless it gives up.
fn find(matrix: &Matrix, root: &Subproblem, wanted: Wanted) -> Option<Finding> {
    let mut dynamic = Dynamic::new(wanted, &Tuning::SMALL);
    let problem = (matrix, core::slice::from_ref(root));
    (0..10_000).find_map(|_| {
        dynamic
            .advance(problem, SLICE, 1 << 26, &Limits::new())
            .unwrap()
    })
}

fn sorted(options: impl IntoIterator<Item = OptionId>) -> Vec<OptionId> {
    let mut options = Vec::from_iter(options);
    options.sort_unstable();
    options
}

proptest! {
    #![proptest_config(ProptestConfig { max_global_rejects: 10_000, ..seeded(400) })]

    #[test]
    fn a_circuit_has_just_the_solutions_that_the_links_find(seed: u64, picks in picks()) {
        let problem = problem(structured_matrix(seed));
        let Some((search, expected)) = narrowed(&problem, &picks) else { return Err(TestCaseError::reject("too many")) };
        let (matrix, root) = (&problem.matrix, search.driver.subproblem(&problem.matrix));
        let Some(Finding::Count(count)) = find(matrix, &root, Wanted::Count) else { panic!("no count") };
        prop_assert_eq!(count, expected.len() as u64);
        let Some(Finding::Circuit(circuit)) = find(matrix, &root, Wanted::Circuit) else { panic!("no circuit") };
        prop_assert_eq!(circuit.is_none(), expected.is_empty());
        let Some(circuit) = circuit else { return Ok(()) };
        prop_assert_eq!(circuit.count(matrix), expected.len() as u64);

        let all = OptionId::all(matrix.option_count());
        let always = all.clone().filter(|at| expected.iter().all(|solution| solution.contains(at)));
        let ever = all.filter(|at| expected.iter().any(|solution| solution.contains(at)));
        prop_assert_eq!(circuit.options_in_all_and_any().map(sorted), [sorted(always), sorted(ever)]);
        if expected.len() < 40 {
            let (mut draw, mut random) = (circuit.sampler(matrix, usize::MAX)?, Random::new(seed));
            let samples: Vec<_> = (0..40 * expected.len()).map(|_| sorted(draw(&mut random))).collect();
            prop_assert!(is_uniform(&samples, &expected));
        }
        let mut walk = Walk::new(circuit);
        let mut listed: Vec<_> = core::iter::from_fn(|| walk.next(0).map(sorted)).collect();
        listed.sort_unstable();
        prop_assert_eq!(listed, expected);
    }

    #[test]
    fn every_mix_of_stages_counts_and_lists_as_the_links_do(
        (seed, tuning, picks) in (any::<u64>(), stages(), picks()),
        threads in prop::sample::select(&[1, 1, 1, 2][..]),
        pauses in prop::collection::vec(1..12_u64, 1..4),
        (first, limit) in (0..6_usize, 0..40_u64),
    ) {
        let problem = problem(structured_matrix(seed));
        let Some((search, expected)) = narrowed(&problem, &picks) else { return Err(TestCaseError::reject("too many")) };
        let (mut search, count) = (search.tuning(tuning).threads(threads), expected.len() as u64);
        prop_assert_eq!(&list(&mut search.clone(), &pauses, usize::MAX), &expected);
        prop_assert_eq!(haltingly(&mut search.clone(), &pauses, Search::count), count);
        let shard = |nth| search.clone().shard(Shard::new(nth, 3).unwrap());
        let counts = [0, 1, 2].map(|nth| haltingly(&mut shard(nth), &pauses, Search::count));
        prop_assert_eq!(&counts[1], &(list(&mut shard(1), &pauses, usize::MAX).len() as u64));
        prop_assert_eq!(counts.into_iter().sum::<Count>(), count);

        // Each solution is handed out or counted once, however the two are mixed and stopped.
        let early = list(&mut search, &pauses, first);
        prop_assert_eq!(haltingly(&mut search, &pauses, |search| search.count_up_to(limit)), count.min(limit));
        for _ in 0..seed % 16 {
            _ = search.count();
        }
        let found = search.found().to_u64().unwrap();
        let late = list(&mut search, &pauses, usize::MAX);
        prop_assert_eq!(found + late.len() as u64, count);
        prop_assert!(late.iter().all(|solution| expected.contains(solution) && !early.contains(solution)));
        prop_assert!(late.windows(2).all(|pair| pair[0] != pair[1]));
        prop_assert_eq!(search.found(), count);
    }

    #[test]
    fn every_mix_of_stages_answers_questions_as_the_links_do(
        (seed, tuning, picks) in (any::<u64>(), stages(), picks()),
        count in prop::sample::select(&[1, 1, 3, 40][..]),
    ) {
        let problem = priced(problem(structured_matrix(seed)), seed);
        let Some((search, expected)) = narrowed(&problem, &picks) else { return Err(TestCaseError::reject("too many")) };
        let search = search.tuning(tuning);
        let plain = search.clone().engine(Engine::Links);
        prop_assert_eq!(search.forced()?, plain.forced()?);
        prop_assert_eq!(search.why()?.is_some(), expected.is_empty());
        if expected.len() < 40 {
            let samples = search.sample(40 * expected.len().max(1), seed)?;
            prop_assert!(samples.len() == 40 * expected.len() && (expected.is_empty() || is_uniform(&samples, &expected)));
        }
        check_cheapest(&problem, search, &expected, (count, &[7, 2]))?;
    }
}

/// Without this, the tests above might pass because no stage ever did anything.
#[test]
fn the_stages_act_on_these_problems() {
    let [
        mut solvable,
        mut taken,
        mut alike,
        mut items,
        mut pieces,
        mut tables,
    ] = [0; 6];
    for seed in 0..200 {
        let problem = problem(structured_matrix(seed));
        let mut search = problem.search().tuning(&Tuning::SMALL);
        if haltingly(&mut search, &[3], Search::count) == 0 {
            continue;
        }
        let (whole, limits) = (search.driver.subproblem(&problem.matrix), Limits::new());
        let presolved = Presolved::new(
            &problem.matrix,
            &whole,
            Purpose::Solutions,
            &Tuning::SMALL,
            &limits,
        )
        .unwrap();
        solvable += 1;
        taken += u32::from(!presolved.taken.is_empty());
        alike += u32::from(presolved.has_alike_options());
        items += u32::from(search.summary().removed_items > 0);
        pieces += u32::from(search.summary().pieces > Some(1));
        let mut search = problem.search().tuning(&Tuning {
            presolve: false,
            pieces: false,
            ..Tuning::SMALL
        });
        haltingly(&mut search, &[3], Search::count);
        tables += u32::from(search.summary().algorithm == Some(Algorithm::DynamicProgramming));
    }
    let all = [solvable, taken, alike, items, pieces, tables];
    assert!(all.iter().all(|&count| count >= 20), "{all:?}");
}
