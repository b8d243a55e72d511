//! Searches too large for brute force: limits, threads, shards, estimates and huge counts.

use std::collections::HashSet;
use std::time::Duration;

use quadrille::cover::{Builder, Engine, Shard};
use quadrille::{Cancel, Count, Limits, Progress, Stop};

use crate::problems::{
    SEARCH_ONLY, cells, choices, dominoes, langford, partitions, problem, queens,
};

const ENGINES: [Engine; 2] = [Engine::Auto, Engine::Links];

fn power(base: u64, exponent: usize) -> Count {
    std::iter::repeat_n(Count::from(base), exponent).product()
}

#[test]
fn known_counts_on_every_engine_and_on_threads() {
    let known = [
        (queens(10), 724),
        (langford(8), 300),
        (dominoes(6, 6), 6728),
        (partitions(9), 21_147),
    ];
    for (problem, count) in known {
        for (engine, threads) in ENGINES
            .into_iter()
            .flat_map(|engine| [(engine, 1), (engine, 3)])
        {
            let mut search = problem.search().engine(engine).threads(threads);
            assert_eq!(search.clone().count().unwrap(), count);
            let mut solutions: Vec<_> = search.solutions().map(Result::unwrap).collect();
            assert_eq!(solutions.len() as u64, count);
            solutions.sort_unstable();
            solutions.dedup();
            assert_eq!(solutions.len() as u64, count);
        }
    }
}

#[test]
fn thousands_of_dense_options_are_counted() {
    assert_eq!(partitions(13).count(), 27_644_437);
}

#[test]
fn the_order_of_solutions_is_the_same_each_time() {
    let problem = langford(8);
    for engine in ENGINES {
        let mut search = problem.search().engine(engine);
        let first: Vec<_> = search.solutions().collect();
        let work = search.statistics();
        search.reset();
        assert!(search.solutions().eq(first));
        assert_eq!(search.statistics(), work);
    }
}

#[test]
fn counts_do_not_wrap() {
    let quick = Limits::new().steps(1_000_000);
    for (items, ways) in [(200, 2), (64, 2), (20, 10), (2000, 3)] {
        let problem = choices(items, ways);
        for threads in [1, 2] {
            let mut search = problem.search().threads(threads).limits(quick.clone());
            assert_eq!(search.clone().count_up_to(u64::MAX), Ok(u64::MAX));
            assert_eq!(search.count(), Ok(power(ways as u64, items)));
        }
    }
}

#[test]
fn independent_choices_take_linear_work() {
    let problem = choices(30_000, 2);
    for threads in [1, 2] {
        let limits = Limits::new().steps(10 * 30_000);
        let mut search = problem.search().threads(threads).limits(limits);
        assert_eq!(search.count(), Ok(power(2, 30_000)));
        assert_eq!(search.count_up_to(u64::MAX), Ok(u64::MAX));
        assert!(search.next_solution().unwrap().is_none());
    }
}

#[test]
fn a_stopped_product_can_be_listed_and_resumed() {
    // Three hundred separate boards of six queens, each with four solutions.
    let queen = |board: usize, (r, c): (usize, usize)| {
        [('r', r), ('c', c), ('/', r + c), ('\\', 6 + r - c)]
            .map(|(kind, line)| (kind, 20 * board + line))
    };
    let options =
        (0..300).flat_map(|board| cells(6, 6).map(move |cell| queen(board, cell).to_vec()));
    let problem = problem("/\\", options);
    let gauge = Progress::new();
    let limits = Limits::new().steps(30_000).progress(&gauge);
    let mut search = problem.search().limits(limits);
    assert_eq!(search.count(), Err(Stop::Steps));
    assert!((30_000..30_100).contains(&search.statistics().nodes));
    assert!(gauge.fraction() < 1.0, "{gauge:?}");
    let found = search.found();
    search.set_limits(Limits::new());
    assert_eq!(search.next_solution().unwrap().unwrap().ids().len(), 1800);
    assert_eq!(search.found(), found + Count::from(1_u64));
    search.set_limits(Limits::new().timeout(Duration::ZERO));
    assert_eq!(search.count(), Err(Stop::Deadline));
    search.set_limits(Limits::new().steps(1));
    let count = (0..200_000).find_map(|_| search.count().ok());
    assert_eq!((count, search.progress()), (Some(power(4, 300)), 1.0));
}

#[test]
fn a_wide_root_is_dealt_out_evenly() {
    let problem = choices(2, 100_000);
    let shard = |index| problem.search().shard(Shard::new(index, 4).unwrap());
    let firsts = (0..4).map(|index| shard(index).solutions().next().unwrap().unwrap());
    assert_eq!(firsts.collect::<HashSet<_>>().len(), 4);
    assert_eq!(shard(1).count().unwrap(), 25_000 * 100_000);

    let problem = choices(1, 5003);
    let mut found = Vec::new();
    for (index, engine) in (0..7).zip(ENGINES.into_iter().cycle()) {
        let shard = Shard::new(index, 7).unwrap();
        let mut search = problem.search().shard(shard).engine(engine);
        found.extend(search.solutions().map(|solution| *solution.unwrap()[0]));
        assert!(matches!(search.found().to_u64(), Some(714 | 715)));
    }
    found.sort_unstable();
    assert!(found.into_iter().eq(0..5003));
}

#[test]
fn tilings_are_counted_from_the_memo_in_any_order_of_items() {
    let problem = dominoes(14, 14);
    let mut search = problem.search().limits(Limits::new().steps(1_000_000));
    assert_eq!(
        search.count().unwrap().to_string(),
        "112202208776036178000000"
    );
}

#[test]
fn a_memo_that_is_too_small_thins_out() {
    let problem = dominoes(14, 14);
    let [roomy, cramped] = [16 << 20, 4 << 20].map(|bytes| {
        let limits = Limits::new().steps(2_000_000);
        let mut search = problem
            .search()
            .tuning(&SEARCH_ONLY)
            .memo_bytes(bytes)
            .limits(limits);
        (search.count().unwrap(), search.statistics().nodes)
    });
    assert!(roomy.0 == cramped.0 && roomy.1 < cramped.1);
}

#[test]
fn depth_is_limited_by_memory_alone() {
    for ways in [1, 2] {
        let problem = choices(100_000, ways);
        assert_eq!(problem.first_solution().unwrap().len(), 100_000);
    }
}

#[test]
fn an_item_may_take_very_many_options() {
    let subsets = |options: u32, least: u32| {
        let mut builder = Builder::new();
        builder.primary_times('a', least..).unwrap();
        (0..options).for_each(|option| _ = builder.option(option, ['a']).unwrap());
        builder.build()
    };
    for (engine, threads) in [(Engine::Auto, 1), (Engine::Links, 1), (Engine::Links, 2)] {
        let problem = subsets(19, 2);
        let mut search = problem.search().engine(engine).threads(threads);
        assert_eq!(search.count().unwrap(), (1 << 19) - 1 - 19);
    }
    assert_eq!(subsets(80, 0).count(), power(2, 80));
    for options in [60_000, 200_000] {
        assert!(subsets(options, 50_000).first_solution().unwrap().len() >= 50_000);
    }
}

#[test]
fn each_limit_is_its_own_outcome_and_can_be_resumed() {
    let problem = queens(11);
    let cancel = Cancel::new();
    cancel.cancel();
    for (engine, threads) in [(Engine::Auto, 1), (Engine::Auto, 2), (Engine::Links, 1)] {
        let gauge = Progress::new();
        let limits = Limits::new().steps(45_000).progress(&gauge);
        let mut search = problem
            .search()
            .tuning(&crate::problems::SEARCH_ONLY)
            .engine(engine)
            .threads(threads)
            .limits(limits);
        assert_eq!(search.count(), Err(Stop::Steps));
        assert!((45_000..45_100).contains(&search.statistics().nodes));
        assert!(
            (0.2..0.9).contains(&search.progress()),
            "{}",
            search.progress()
        );
        assert!((gauge.fraction() - search.progress()).abs() < 1e-6);
        let found = search.found();
        assert!(found > Count::ZERO);

        search.set_limits(Limits::new().timeout(Duration::ZERO));
        assert_eq!(search.count(), Err(Stop::Deadline));
        search.set_limits(Limits::new().cancel(&cancel));
        assert_eq!(search.count(), Err(Stop::Cancelled));
        assert_eq!(search.found(), found);
        assert_eq!(search.solutions().last(), Some(Err(Stop::Cancelled)));

        search.set_limits(Limits::new());
        assert_eq!(search.count().unwrap(), 2680);
    }
}

#[test]
fn another_thread_can_cancel_an_endless_search() {
    let problem = queens(40);
    for threads in [1, 2] {
        let (cancel, gauge) = (Cancel::new(), Progress::new());
        let limits = Limits::new().cancel(&cancel).progress(&gauge);
        std::thread::scope(|scope| {
            let search = scope.spawn(|| problem.search().threads(threads).limits(limits).count());
            std::thread::sleep(Duration::from_millis(30));
            cancel.cancel();
            assert_eq!(search.join().unwrap(), Err(Stop::Cancelled));
        });
    }
}

#[test]
fn shards_are_balanced() {
    for (problem, count) in [(queens(12), 14_200), (langford(11), 35_584)] {
        let (counts, nodes): (Vec<Count>, Vec<u64>) = (0..5)
            .map(|index| {
                let mut search = problem.search().shard(Shard::new(index, 5).unwrap());
                (search.count().unwrap(), search.statistics().nodes)
            })
            .unzip();
        assert_eq!(counts.into_iter().sum::<Count>(), count);
        let mean = nodes.iter().sum::<u64>() / 5;
        assert!(
            nodes.iter().all(|&shard| shard < mean * 11 / 10),
            "{nodes:?}"
        );
    }
}

#[test]
fn a_deadline_only_pauses_the_plan_of_shards() {
    let problem = queens(9);
    let shard = || problem.search().shard(Shard::new(3, 40).unwrap());
    let mut search = shard();
    let count = (0..100_000).find_map(|_| {
        search.set_limits(Limits::new().timeout(Duration::from_micros(200)));
        search.count().ok()
    });
    assert_eq!(count, shard().count().ok());
}

#[test]
fn a_shard_is_written_from_one() {
    assert_eq!(Shard::new(2, 8).unwrap().to_string(), "3/8");
    for text in ["0/4", "5/4", "1/0", "1", "1/2/3", "-1/2", "1/65537", ""] {
        assert!(text.parse::<Shard>().is_err(), "{text}");
    }
}

#[test]
fn estimates_fall_within_their_errors() {
    let problem = queens(10);
    for engine in ENGINES {
        let mut search = problem.search().engine(engine);
        let tree = search.estimate(20_000, 1).unwrap();
        assert_eq!(search.estimate(20_000, 1), Ok(tree));
        assert_ne!(search.estimate(20_000, 2), Ok(tree));
        assert!((tree.solutions.mean - 724.0).abs() < 4.0 * tree.solutions.standard_error);
        assert!(tree.solutions.standard_error < 30.0);
        assert_eq!(search.solutions().count(), 724);
        let ratio = tree.nodes.mean / search.statistics().nodes as f64;
        assert!((0.8..1.25).contains(&ratio), "{ratio}");
    }
}

#[test]
fn estimates_allow_for_multiplicities_and_overflow() {
    let mut builder = Builder::new();
    builder.primary_times('a', 2..=3).unwrap();
    (0..8).for_each(|option| _ = builder.option(option, ['a']).unwrap());
    let problem = builder.build();
    for engine in ENGINES {
        let solutions = problem
            .search()
            .engine(engine)
            .estimate(5000, 0)
            .unwrap()
            .solutions;
        assert!((solutions.mean - (28.0 + 56.0)).abs() < 4.0 * solutions.standard_error);
    }
    let huge = choices(1100, 2).search().estimate(3, 0).unwrap();
    assert_eq!(huge.solutions.mean, f64::INFINITY);
}

#[test]
fn threads_share_one_memo() {
    let problem = dominoes(14, 14);
    let quick = Limits::new().steps(1_500_000);
    let mut search = problem
        .search()
        .threads(32)
        .memo_bytes(32 << 20)
        .limits(quick);
    assert_eq!(search.count().unwrap(), problem.count());
}

#[test]
fn a_workspace_carries_nothing_over() {
    let (first, second) = (queens(6), langford(7));
    let mut search = first.search().limits(Limits::new().steps(5));
    search.forbid(first.options().next().unwrap().0).unwrap();
    assert_eq!(search.count(), Err(Stop::Steps));
    let mut search = second.search_in(search.into_workspace());
    assert_eq!(search.found(), 0);
    assert!(search.solutions().eq(second.search().solutions()));
}

#[test]
fn an_owning_iterator_carries_on_the_search() {
    let problem = langford(7);
    let expected: Vec<Vec<_>> = (problem.solutions().skip(1))
        .map(|solution| solution.into_iter().copied().collect())
        .collect();
    let mut search = problem.search();
    search.next_solution().unwrap();
    let stopped = search.clone().limits(Limits::new().steps(0));
    assert!(stopped.into_solutions().eq([Err(Stop::Steps)]));
    let rest = search.into_solutions();
    drop(problem);
    assert_eq!(rest.collect::<Result<Vec<_>, _>>(), Ok(expected));
}
