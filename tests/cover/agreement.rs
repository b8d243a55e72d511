//! Every way of searching, against brute force.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use quadrille::cover::tuning::Tuning;
use quadrille::cover::{Engine, Search, Shard};
use quadrille::{Count, Limits, Stop};

use crate::common::seeded;
use crate::model::model;

/// Most of these problems would otherwise end in the quick attempt, which has tests of its own.
const FULL: Tuning = Tuning {
    quick_steps: [0, 0],
    ..Tuning::DEFAULT
};

/// An engine, and the padding that makes `Auto` choose bitsets or links.
fn engine() -> impl Strategy<Value = (Engine, usize)> {
    select(&[(Engine::Links, 0), (Engine::Auto, 0), (Engine::Auto, 70)])
}

/// Calls `call` until it is done, a few steps at a time. A search that is interrupted this often
/// also calls in its threads early.
fn haltingly<'p, T>(
    search: &mut Search<'p, usize>,
    steps: u64,
    call: impl Fn(&mut Search<'p, usize>) -> Result<T, Stop>,
) -> T {
    loop {
        search.set_limits(Limits::new().steps(steps));
        match call(search) {
            Ok(done) => return done,
            Err(stop) => assert_eq!(stop, Stop::Steps),
        }
    }
}

/// The solutions yet to come, in order and without padding.
fn list(search: &mut Search<usize>, steps: u64) -> Vec<Vec<usize>> {
    let next = |search: &mut Search<usize>| {
        let solution = search.next_solution()?;
        Ok(solution.map(|found| {
            found
                .options()
                .copied()
                .filter(|&option| option < 100)
                .collect()
        }))
    };
    let mut solutions: Vec<_> = std::iter::from_fn(|| haltingly(search, steps, next)).collect();
    solutions.sort_unstable();
    solutions
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn engines_find_and_count_every_solution(model in model(), (engine, padding) in engine(), limit in 0..20_u64) {
        let (problem, expected) = (model.padded(padding), model.solutions());
        let count = expected.len() as u64;
        let search = || problem.search().tuning(&FULL).engine(engine);
        prop_assert_eq!(list(&mut search(), u64::MAX), expected);
        prop_assert_eq!(search().count()?, count);
        prop_assert_eq!(search().memo_bytes(500).count()?, count);
        prop_assert_eq!(search().count_up_to(limit)?, count.min(limit));
    }

    #[test]
    fn stopping_and_threads_lose_nothing(
        model in model(),
        (engine, padding) in engine(),
        threads in 1..4_usize,
        steps in 1..6_u64,
        first in 0..12_u64,
    ) {
        let (problem, expected) = (model.padded(padding), model.solutions());
        let count = expected.len() as u64;
        let mut search = problem.search().tuning(&FULL).engine(engine).threads(threads);
        prop_assert_eq!(list(&mut search, steps), expected);
        search.reset();
        for _ in 0..first {
            haltingly(&mut search, steps, |search| Ok(search.next_solution()?.is_some()));
        }
        prop_assert_eq!(search.found(), first.min(count));
        prop_assert_eq!(haltingly(&mut search, steps, |search| search.count_up_to(20)), count.min(20));
        prop_assert_eq!(haltingly(&mut search, steps, Search::count), count);
        prop_assert_eq!(search.progress(), 1.0);
    }

    #[test]
    fn assumptions_select_solutions(
        model in model(),
        (engine, padding) in engine(),
        picks in prop::collection::vec((any::<Index>(), any::<bool>()), 1..4),
    ) {
        let (problem, mut expected) = (model.padded(padding), model.solutions());
        let all = expected.len() as u64;
        let options: Vec<_> = problem.options().filter(|(_, option)| **option < 100).collect();
        let mut search = problem.search().tuning(&FULL).engine(engine);
        for (pick, wanted) in picks.into_iter().filter(|_| !options.is_empty()) {
            let &(id, option) = pick.get(&options);
            if wanted { search.assume(id)? } else { search.forbid(id)? }
            expected.retain(|solution| solution.contains(option) == wanted);
            prop_assert_eq!(search.clone().count()?, expected.len() as u64);
            prop_assert_eq!(&list(&mut search, u64::MAX), &expected);
        }
        search.reset();
        prop_assert_eq!(search.count()?, all);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn shards_add_up_on_any_mix_of_engines(
        model in model(),
        (_, padding) in engine(),
        machines in prop::collection::vec((engine(), 1..3_usize), 1..5),
    ) {
        let problem = model.padded(padding);
        let mut found = Vec::new();
        for (index, &((engine, _), threads)) in (0..).zip(&machines) {
            let shard = Shard::new(index, machines.len() as u32)?;
            let mut search = problem.search().shard(shard).engine(engine).threads(threads);
            let solutions = list(&mut search, 3);
            prop_assert_eq!(problem.search().shard(shard).count()?, solutions.len() as u64);
            found.extend(solutions);
        }
        found.sort_unstable();
        prop_assert_eq!(found, model.solutions());
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_counts_of_independent_problems_multiply(model in model(), threads in 1..3_usize, wanted: bool) {
        const COPIES: usize = 40;
        let (problem, mut solutions) = (model.repeated(COPIES).padded(0), model.solutions());
        let each = Count::from(solutions.len() as u64);
        let others: Count = std::iter::repeat_n(each, COPIES - 1).product();
        let mut search = problem.search().threads(threads);
        if let Some((id, _)) = problem.options().nth(COPIES / 2) {
            if wanted { search.assume(id)? } else { search.forbid(id)? }
            solutions.retain(|solution| solution.contains(&0) == wanted);
        }
        let count = others * Count::from(solutions.len() as u64);
        prop_assert_eq!(haltingly(&mut search, 20, Search::count), count);
    }
}
