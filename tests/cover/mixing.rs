//! Long random series of calls on one search, many of which a limit stops and nobody resumes.

use std::collections::BTreeSet;

use quadrille::cover::tuning::Tuning;
use quadrille::cover::{Engine, Problem, Search, Shard, Workspace};
use quadrille::{Cancel, Count, Limits, Stop};

use crate::problems::{Classic, cells, choices, dominoes, langford, partitions, problem, queens};
use crate::random::{Random, Spec};

const CASES: u64 = 500;
/// Problems with more solutions than this are passed over.
const MOST: usize = 3000;

/// A short quick attempt, after which every other method is eager to take over.
const EAGER: Tuning = Tuning {
    quick_steps: [30, 0],
    ..Tuning::SMALL
};

/// The same, where the tables get nearly all the work.
const TABLES: Tuning = Tuning {
    quick_steps: [30, 0],
    ..crate::stages::TABLES
};

/// The same, where every strategy takes turns, and any of the other methods may take a listing over.
const ROTATING: Tuning = Tuning {
    round_robin: true,
    plentiful_effort: 1,
    winning_list: 40,
    ..EAGER
};

const TUNINGS: [&Tuning; 4] = [&Tuning::DEFAULT, &EAGER, &TABLES, &ROTATING];

/// No limit, a flag that is raised already, or a budget of steps.
fn limits(random: &mut Random) -> Limits {
    let cancel = Cancel::new();
    cancel.cancel();
    match random.below(10) {
        0..=2 => Limits::new(),
        3 => Limits::new().cancel(&cancel),
        scale => Limits::new().steps(random.below(1 << (2 * scale - 7)) as u64),
    }
}

fn next(search: &mut Search<usize>) -> Result<Option<Vec<usize>>, Stop> {
    let solution = search.next_solution()?;
    Ok(solution.map(|it| it.options().copied().collect()))
}

/// Makes random calls, and then lists the rest. `unlisted` has all the solutions of the search.
fn check_calls(
    search: &mut Search<usize>,
    mut unlisted: BTreeSet<Vec<usize>>,
    random: &mut Random,
) {
    let total = unlisted.len() as u64;
    let found = |search: &Search<usize>| search.found().to_u64().unwrap();
    assert_eq!((found(search), search.progress()), (0, 0.0));
    assert_eq!(search.summary(), Default::default());
    for _ in 0..random.below(40) {
        let before = found(search);
        search.set_limits(limits(random));
        match random.below(8) {
            0 => {
                search.set_limits(Limits::new().steps(random.below(30) as u64));
                if let Ok(count) = search.count() {
                    assert_eq!((count, found(search)), (total.into(), total));
                }
            }
            1 | 2 => {
                let limit = (before + random.below(12) as u64).saturating_sub(2);
                if let Ok(count) = search.count_up_to(limit) {
                    assert_eq!(count, total.min(limit));
                    assert!(found(search) >= count);
                }
            }
            _ => match next(search) {
                Ok(Some(solution)) => {
                    assert!(unlisted.remove(&solution));
                    assert_eq!(found(search), before + 1);
                }
                Ok(None) => assert_eq!((before, found(search)), (total, total)),
                Err(_) => assert_eq!(found(search), before),
            },
        }
        assert!((before..=total).contains(&found(search)));
        assert!((0.0..=1.0).contains(&search.progress()));
    }
    search.set_limits(Limits::new());
    assert_eq!(search.clone().count(), Ok(total.into()));
    for _ in found(search)..total {
        assert!(unlisted.remove(&next(search).unwrap().unwrap()));
    }
    assert_eq!(next(search), Ok(None));
    assert_eq!((found(search), search.progress()), (total, 1.0));
}

/// The same for the distinct solutions.
fn check_distinct_calls(search: Search<usize>, random: &mut Random) {
    let Ok(mut plain) = search.clone().engine(Engine::Links).distinct() else {
        return;
    };
    let mut unlisted: BTreeSet<_> = plain.solutions().map(Result::unwrap).collect();
    let (total, mut distinct) = (unlisted.len() as u64, search.distinct().unwrap());
    for _ in 0..random.below(20) {
        let before = distinct.found().to_u64().unwrap();
        distinct.set_limits(limits(random));
        match random.below(8) {
            0 => assert!(distinct.count().ok().is_none_or(|count| count == total)),
            1 => {
                let count = distinct.count_up_to(before + 2).ok();
                assert!(count.is_none_or(|count| count == total.min(before + 2)));
            }
            _ => match distinct
                .next_solution()
                .map(|next| next.map(|it| it.options().collect()))
            {
                Ok(Some(solution)) => assert!(unlisted.remove::<Vec<_>>(&solution)),
                Err(_) => assert_eq!(distinct.found(), before),
                Ok(None) => assert_eq!(before, total),
            },
        }
    }
    distinct.set_limits(Limits::new());
    let found = distinct.found();
    let rest: Vec<_> = distinct.solutions().map(Result::unwrap).collect();
    assert!(rest.iter().all(|solution| unlisted.remove(solution)));
    assert_eq!(found + Count::from(rest.len() as u64), total);
    assert_eq!(distinct.count(), Ok(total.into()));
}

/// Checks a search with random settings in the memory of the last one, twice over.
fn check<I, C>(problem: &Problem<I, usize, C>, workspace: &mut Workspace, seed: u64) {
    println!("seed {seed}");
    let random = &mut Random(seed);
    let mut search = problem.search_in(std::mem::take(workspace));
    search = search.tuning(TUNINGS[random.below(TUNINGS.len())]);
    search = match random.below(10) {
        0 => search.shard(Shard::new(random.below(2) as u32, 2).unwrap()),
        1 => search.seed(seed),
        2 => search.memo_bytes(random.below(50_000)),
        3 | 4 => search.threads(2),
        _ => search,
    };
    let options = Vec::from_iter(problem.options().map(|(id, _)| id));
    for _ in 0..2 {
        search.reset();
        for _ in 0..random.below(3).min(options.len()) {
            let option = options[random.below(options.len())];
            match random.below(3) {
                0 => search.assume(option).unwrap(),
                _ => search.forbid(option).unwrap(),
            }
        }
        let mut plain = search.clone().engine(Engine::Links);
        let all = std::iter::from_fn(|| next(&mut plain).unwrap());
        let all = BTreeSet::from_iter(all.take(MOST));
        if all.len() < MOST {
            check_calls(&mut search, all, random);
            if random.below(8) == 0 {
                check_distinct_calls(search.clone(), random);
            }
        }
    }
    *workspace = search.into_workspace();
}

/// Three separate boards of five queens.
fn boards() -> Classic {
    let queen = |(board, cell): (usize, usize)| {
        let (r, c) = (cell / 5, cell % 5);
        let lines = [('r', r), ('c', c), ('/', r + c), ('\\', 5 + r - c)];
        Vec::from(lines.map(|(kind, line)| (kind, 20 * board + line)))
    };
    problem("/\\", cells(3, 25).map(queen))
}

#[test]
fn any_calls_go_through_the_solutions_of_a_classic_problem_once() {
    let problems = [
        queens(3),
        queens(7),
        queens(9),
        langford(6),
        langford(8),
        dominoes(4, 7),
        dominoes(3, 5),
        partitions(6),
        choices(0, 0),
        choices(5, 3),
        boards(),
    ];
    let mut workspace = Workspace::default();
    for (seed, problem) in (0..CASES).zip(problems.iter().cycle()) {
        check(problem, &mut workspace, seed);
    }
}

#[test]
fn any_calls_go_through_the_solutions_of_a_random_problem_once() {
    let mut workspace = Workspace::default();
    for seed in 0..CASES {
        let spec = match seed % 4 {
            0 => Spec::small(seed),
            1 => Spec::large(seed, 20).at_times_advised(seed),
            _ => Spec::structured(seed),
        };
        check(&spec.problem(), &mut workspace, seed);
    }
}
