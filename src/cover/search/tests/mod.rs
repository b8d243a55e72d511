//! What cannot be tested from outside: each strategy by itself, and each set of vector instructions.
//! The invariants of the links are checked at every node of these searches.

mod questions;
mod stages;

use alloc::boxed::Box;
use alloc::vec::Vec;

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::sample::Index;

use super::strategy::{BranchOrder, Goal, SolutionList, Strategy as _, Tree, Turn};
use super::{Search, Shard};
use crate::cover::count::Store;
use crate::cover::engine::{Engine, EngineKind, EngineState, Setup, Statistics};
use crate::cover::model::testing::{advised, brute_force, random_matrix, seeded, small_matrix};
use crate::cover::model::{Id, Matrix, OptionId, Problem, Subproblem};
use crate::cover::tuning::{Role, Tuning};
use crate::{Count, Limits, Stop};

fn levels() -> Vec<Level> {
    let best = Level::try_detect().unwrap_or(Level::baseline());
    let mut levels = alloc::vec![Level::baseline(), best];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        best.as_avx2()
            .map(Level::Avx2)
            .into_iter()
            .chain(best.as_sse4_2().map(Level::Sse4_2)),
    );
    levels.dedup_by_key(|level| core::mem::discriminant(level));
    levels
}

/// The solutions within `nodes` in order, and the work that they took.
fn first_steps(
    matrix: &Matrix,
    setup: Setup,
    level: Level,
    nodes: u64,
) -> (Vec<Vec<OptionId>>, Statistics) {
    let mut tree = Tree::default();
    tree.workers[0].state = EngineState::on(level);
    tree.load(matrix, setup, None).unwrap();
    assert_eq!(tree.state().setup(), setup);
    tree.start(&[Subproblem::whole()], BranchOrder::Given);
    let (mut found, mut store, limits) = (SolutionList::default(), Store::default(), Limits::new());
    while !tree.report().exhausted
        && let left @ 1.. = nodes.saturating_sub(tree.report().statistics.nodes)
    {
        let turn = Turn::of(matrix, Goal::List, &limits, left);
        tree.advance(turn, store.own(), &mut found);
    }
    let mut solutions = Vec::new();
    found.retain(|solution| {
        solutions.push(solution.to_vec());
        true
    });
    (solutions, tree.report().statistics)
}

/// For one `seed` in three, `matrix` is made fit for domain consistency.
fn at_times_advised(seed: u64, matrix: Matrix) -> Matrix {
    match seed % 3 {
        0 => advised(matrix),
        _ => matrix,
    }
}

fn problem(matrix: Matrix) -> Problem<(), ()> {
    Problem {
        options: alloc::vec![(); matrix.option_count()],
        matrix,
        ..Problem::empty()
    }
}

/// Some options, each to be assumed or forbidden.
fn picks() -> impl Strategy<Value = Vec<(Index, bool)>> {
    prop::collection::vec(any::<(Index, bool)>(), 0..3)
}

/// A search with those `picks`, and its solutions by brute force.
fn narrowed<'p>(
    problem: &'p Problem<(), ()>,
    picks: &[(Index, bool)],
) -> (Search<'p, ()>, Vec<Vec<OptionId>>) {
    let (mut search, mut expected) = (problem.search(), brute_force(&problem.matrix));
    for &(pick, wanted) in picks {
        let option = OptionId::new(pick.index(problem.options.len()));
        if wanted {
            search.assume(option)
        } else {
            search.forbid(option)
        }
        .unwrap();
        expected.retain(|solution| solution.contains(&option) == wanted);
    }
    (search, expected)
}

/// The usual thresholds, or those that tiny problems cross.
fn thresholds() -> impl Strategy<Value = &'static Tuning> {
    prop_oneof![1 => Just(&Tuning::DEFAULT), 3 => Just(&Tuning::SMALL)]
}

/// One role alone, or any mix of them, in rotation.
fn roles() -> impl Strategy<Value = &'static Tuning> {
    let alone =
        prop::sample::select(&Role::ALL[..]).prop_map(|one| Role::ALL.map(|role| role == one));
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
fn haltingly<'p, T>(
    search: &mut Search<'p, ()>,
    pauses: &[u64],
    call: impl Fn(&mut Search<'p, ()>) -> Result<T, Stop>,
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
fn list(search: &mut Search<()>, pauses: &[u64], most: usize) -> Vec<Vec<OptionId>> {
    let next = |search: &mut Search<()>| Ok(search.next_solution()?.map(|s| s.ids().collect()));
    let solutions = core::iter::from_fn(|| haltingly(search, pauses, next));
    let mut solutions: Vec<_> = solutions.take(most).collect();
    solutions.sort_unstable();
    solutions
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn every_backend_takes_the_same_steps(seed: u64, items in 8..300_u32, options in 1..7000_usize, weighted: bool, tuning in thresholds()) {
        let matrix = random_matrix(seed, items, options);
        for kind in [EngineKind::Links, EngineKind::Bitsets, EngineKind::Consistent] {
            let matrix = if kind == EngineKind::Consistent { advised(matrix.clone()) } else { matrix.clone() };
            let setup = Setup { kind, weighted, tuning, ..Setup::default() };
            let plain = first_steps(&matrix, setup, Level::baseline(), 300);
            for level in levels() {
                prop_assert_eq!(&first_steps(&matrix, setup, level, 300), &plain);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_role_agrees_with_the_links_past_the_reach_of_brute_force(
        seed: u64,
        items in 16..44_u32,
        roles in roles(),
        pauses in prop::collection::vec(1..200_u64, 1..5),
    ) {
        let problem = problem(at_times_advised(seed, random_matrix(seed, items, 70 + items as usize)));
        let expected = list(&mut problem.search().engine(Engine::Links), &[u64::MAX], 2000);
        prop_assume!(expected.len() < 2000);
        let mut search = problem.search().tuning(roles);
        prop_assert_eq!(haltingly(&mut search.clone(), &pauses, Search::count), expected.len() as u64);
        prop_assert_eq!(list(&mut search, &pauses, usize::MAX), expected);
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn every_role_agrees_with_brute_force(
        seed: u64,
        roles in roles(),
        threads in prop::sample::select(&[1, 1, 2, 3][..]),
        pauses in prop::collection::vec(1..6_u64, 1..5),
        picks in picks(),
        (first, limit) in (0..8_usize, 0..12_u64),
    ) {
        let problem = problem(at_times_advised(seed, small_matrix(seed)));
        let (search, expected) = narrowed(&problem, &picks);
        let mut search = search.tuning(roles).threads(threads);
        if seed % 4 == 0 {
            search = search.seed(seed);
        }
        let count = expected.len() as u64;
        prop_assert_eq!(&list(&mut search.clone(), &pauses, usize::MAX), &expected);
        prop_assert_eq!(haltingly(&mut search.clone(), &pauses, Search::count), count);

        let shard = |nth| search.clone().shard(Shard::new(nth, 2).unwrap());
        let counts = [0, 1].map(|nth| haltingly(&mut shard(nth), &pauses, Search::count));
        prop_assert_eq!(counts.into_iter().sum::<Count>(), count);

        // Each solution is handed out or counted once, however the two are mixed.
        let early = list(&mut search, &pauses, first);
        prop_assert_eq!(search.found(), early.len() as u64);
        prop_assert_eq!(haltingly(&mut search, &pauses, |search| search.count_up_to(limit)), count.min(limit));
        let found = search.found().to_u64().unwrap();
        let late = list(&mut search, &pauses, usize::MAX);
        prop_assert_eq!(found + late.len() as u64, count);
        prop_assert!(late.iter().all(|solution| expected.contains(solution) && !early.contains(solution)));
        prop_assert_eq!(search.found(), count);
    }
}
