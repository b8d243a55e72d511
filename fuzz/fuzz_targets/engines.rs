//! The exact-cover strategies, their memo, their shards and the search for least cost agree with the
//! links, whose invariants are checked at every node.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use quadrille::cover::tuning::{Role, Tuning};
use quadrille::cover::{Builder, Engine, Problem, Search, Shard};
use quadrille::{Count, Limits};

type Fuzzed = Problem<u8, usize, u8>;

/// Runs of bytes between 255s: the first gives the items, and each of the others an option.
///
/// A `plain` problem has no colours or multiplicities, and so can be given to domain consistency.
fn problem(bytes: &[u8], plain: bool) -> Fuzzed {
    let mut runs = bytes.split(|&byte| byte == 255);
    let kinds = runs.next().unwrap_or_default();
    let kinds = &kinds[..kinds.len().min(64)];
    let mut builder = Builder::with_colours();
    for (item, &kind) in (0..).zip(kinds) {
        let (least, slack) = (u32::from(kind >> 2 & 3), u32::from(kind >> 4 & 3));
        match kind & 3 {
            0 => builder.secondary(item),
            1 if !plain => builder.primary_times(item, least..=least + slack),
            _ => builder.primary(item),
        }
        .unwrap();
    }
    for (nth, run) in runs.enumerate().filter(|_| !kinds.is_empty()) {
        let entries = run.iter().map(|&byte| {
            let item = (byte & 63) % kinds.len() as u8;
            let takes_colour = !plain && kinds[usize::from(item)] & 3 == 0;
            (
                item,
                Some(byte >> 6).filter(|&colour| colour > 0 && takes_colour),
            )
        });
        // A refused option must leave the builder fit for the next.
        if let Ok(option) = builder.coloured_option(nth, entries) {
            let cost = run.iter().fold(0_i64, |cost, &byte| {
                cost.wrapping_mul(-97).wrapping_add(byte.into())
            });
            builder.set_cost(option, cost >> (run[0] & 63)).unwrap();
        }
    }
    builder.build()
}

fn sorted<'p>(mut search: Search<'p, usize>) -> Vec<Vec<&'p usize>> {
    // A step limit ends the iterator, and the next one carries on.
    let mut solutions = Vec::new();
    while search
        .solutions()
        .any(|next| next.map(|solution| solutions.push(solution)).is_err())
    {}
    solutions.sort_unstable();
    solutions
}

fn links(problem: &Fuzzed) -> Search<'_, usize> {
    problem.search().engine(Engine::Links)
}

fn check_questions(problem: &Fuzzed, tuning: &'static Tuning) {
    let (mut listing, mut costs) = (links(problem), Vec::new());
    while let Some(solution) = listing.next_solution().unwrap() {
        costs.push(solution.cost());
    }
    costs.sort_unstable();
    costs.truncate(3);
    let mut cheapest = problem.search().tuning(tuning).cheapest(3);
    cheapest.finish().unwrap();
    let found = cheapest.solutions().map(|solution| solution.cost());
    assert_eq!(found.collect::<Vec<_>>(), costs);
    let (search, has_none) = (problem.search().tuning(tuning), costs.is_empty());
    assert_eq!(search.sample(2, 0).unwrap().is_empty(), has_none);
    assert_eq!(search.forced(), links(problem).forced());
    assert_eq!(search.forced().unwrap().is_none(), has_none);
    assert_eq!(search.why().unwrap().is_some(), has_none);
}

/// For each set of roles, the small thresholds and then the usual ones, with those roles in rotation.
static ROTATIONS: LazyLock<Vec<[Tuning; 2]>> = LazyLock::new(|| {
    let rotations = |set: usize| {
        [Tuning::SMALL, Tuning::DEFAULT].map(|tuning| Tuning {
            roles: Role::ALL.map(|role| set >> role as usize & 1 == 1),
            round_robin: true,
            quick_steps: [0, 0],
            ..tuning
        })
    };
    (0..1 << Role::ALL.len()).map(rotations).collect()
});

/// Each mix of presolve, pieces and dynamic programming, all eager to act on a tiny problem.
static STAGES: LazyLock<[Tuning; 8]> = LazyLock::new(|| {
    std::array::from_fn(|set| Tuning {
        presolve: set & 1 != 0,
        pieces: set & 2 != 0,
        dynamic_programming: set & 4 != 0,
        ..Tuning::SMALL
    })
});

/// The strategies and stages that `tuning` names take turns, and pause after so many `steps`.
fn check_roles(problem: &Fuzzed, tuning: &'static Tuning, steps: u64) {
    let limits = Limits::new().steps(steps);
    let mut search = problem.search().tuning(tuning).limits(limits);
    assert_eq!(sorted(search.clone()), sorted(links(problem)));
    if let Some((option, _)) = problem.options().next() {
        let mut with = links(problem);
        with.assume(option).unwrap();
        search.assume(option).unwrap();
        let counted = std::iter::repeat_with(|| search.count()).find(Result::is_ok);
        assert_eq!(counted, Some(with.count()));
    }
}

/// Two halves of a search add up to its `count`, though they run on different engines.
fn check_halves(problem: &Fuzzed, count: &Count) {
    if let Some((option, _)) = problem.options().last() {
        let (mut with, mut without) = (links(problem), problem.search());
        with.assume(option).unwrap();
        without.forbid(option).unwrap();
        assert_eq!(with.count().unwrap() + without.count().unwrap(), *count);
    }
    let [first, second] = [0, 1].map(|index| Shard::new(index, 2).unwrap());
    let first = links(problem).shard(first).count().unwrap();
    let second = problem.search().shard(second).count().unwrap();
    assert_eq!(first + second, *count);
}

fuzz_target!(|bytes: &[u8]| {
    let plain = bytes.len() % 3 == 0;
    let problem = problem(bytes, plain);
    #[cfg(fuzzing)]
    let problem = if plain { problem.advised() } else { problem };
    let Ok(count) = links(&problem).limits(Limits::new().steps(3000)).count() else {
        return;
    };
    assert_eq!(sorted(problem.search()), sorted(links(&problem)));
    assert_eq!(problem.count(), count);
    assert_eq!(problem.search().memo_bytes(1000).count().unwrap(), count);
    check_questions(&problem, &Tuning::DEFAULT);
    check_questions(&problem, &Tuning::SMALL);
    check_halves(&problem, &count);
    if let [.., roles, steps] = *bytes {
        let stages = &STAGES[usize::from(steps >> 5)];
        check_roles(&problem, stages, 1 + u64::from(steps & 7));
        check_questions(&problem, stages);
        for tuning in &ROTATIONS[usize::from(roles) % ROTATIONS.len()] {
            check_roles(&problem, tuning, 1 + u64::from(steps));
        }
    }
});
