//! Searches on which plain depth-first search stalls. Each must end within a number of steps.

use std::collections::HashSet;

use quadrille::cover::tuning::{Role, Tuning};
use quadrille::cover::{Builder, Engine, Problem, Search, Shard};
use quadrille::{Count, Limits, Stop};

use crate::problems::{Classic, cells, choices, dominoes, problem, queens};

fn within<I, O>(problem: &Problem<I, O>, steps: u64) -> Search<'_, O> {
    problem.search().limits(Limits::new().steps(steps))
}

/// Takes `wanted` solutions, and checks that they differ and that each meets the definition.
#[track_caller]
fn assert_finds<I: Eq + std::hash::Hash, O>(
    problem: &Problem<I, O>,
    mut search: Search<O>,
    wanted: usize,
) {
    let mut seen = HashSet::new();
    for _ in 0..wanted {
        let solution: Vec<_> = search.next_solution().unwrap().unwrap().ids().collect();
        let covered: Vec<_> = solution
            .iter()
            .flat_map(|&id| problem.items_of(id))
            .collect();
        let times = |item| covered.iter().filter(|entry| entry.0 == item).count() as u32;
        assert!(
            problem
                .primary_items()
                .all(|(item, range)| range.contains(&times(item)))
        );
        assert!(problem.secondary_items().all(|item| times(item) <= 1));
        assert!(seen.insert(solution));
    }
}

/// Four weeks of three shifts, with quotas, five shifts a week at most, and rest after a night.
fn rota(people: usize) -> Problem<(char, usize, usize), ()> {
    let (mut builder, crew) = (Builder::new(), people as u32 / 5);
    for (day, shift) in cells(28, 3) {
        builder
            .primary_times(('s', day, shift), crew..=crew)
            .unwrap();
    }
    for person in 0..people {
        builder.primary_times(('a', person, 0), 16..=17).unwrap();
        builder.primary_times(('n', person, 0), 5..=6).unwrap();
        (0..4).for_each(|week| builder.primary_times(('w', person, week), ..=5).unwrap());
        for (day, kind) in (0..29).flat_map(|day| [(day, 'd'), (day, 'r')]) {
            builder.secondary((kind, person, day)).unwrap();
        }
        for (day, shift) in cells(28, 3).filter(|(day, _)| (3 * day + person) % 7 != 0) {
            let mut items = vec![('s', day, shift), ('a', person, 0), ('w', person, day / 7)];
            items.extend([('d', person, day), ('r', person, day + shift / 2)]);
            items.extend((shift == 2).then_some(('n', person, 0)));
            builder.option((), items).unwrap();
        }
    }
    builder.build()
}

/// The 3-colourings of a random graph.
fn colouring(vertices: usize, edges: usize) -> Classic {
    let mut below = numbers(1);
    let edges: Vec<_> = (0..edges)
        .map(|_| [below(vertices), below(vertices)])
        .collect();
    let option = |(vertex, colour)| {
        let own = (0..edges.len()).filter(|&edge| edges[edge].contains(&vertex));
        own.map(|edge| ('e', 3 * edge + colour))
            .chain([('v', vertex)])
            .collect()
    };
    problem("e", cells(vertices, 3).map(option))
}

/// Numbers below a bound, the same for the same `seed`.
fn numbers(mut seed: u64) -> impl FnMut(usize) -> usize {
    move |bound| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % bound
    }
}

/// The start times of a random job shop, in which each job visits each machine for up to `longest` hours.
fn job_shop(jobs: usize, machines: usize, longest: usize, deadline: usize, seed: u64) -> Classic {
    let (mut below, mut options) = (numbers(seed), Vec::new());
    for job in 0..jobs {
        let mut route: Vec<_> = (0..machines).map(|at| (at, 1 + below(longest))).collect();
        (1..machines).for_each(|nth| route.swap(nth, below(nth + 1)));
        let waits = deadline.saturating_sub(route.iter().map(|stop| stop.1).sum());
        let mut earliest = 0;
        for (nth, (machine, hours)) in route.into_iter().enumerate() {
            let task = job * machines + nth;
            for wait in 0..=waits {
                let busy = (earliest + wait..)
                    .take(hours)
                    .map(|hour| ('m', hour * machines + machine));
                // A task must have waited as long as the one before it.
                let after = (wait..waits).map(|more| ('o', task * deadline + more));
                let before = (0..wait).map(|less| ('o', (task + 1) * deadline + less));
                let order = after
                    .filter(|_| nth > 0)
                    .chain(before.filter(|_| nth + 1 < machines));
                options.push([('t', task)].into_iter().chain(busy).chain(order).collect());
            }
            earliest += hours;
        }
    }
    problem("mo", options.into_iter())
}

/// The nonogram of a random picture, with an option for each way to fill a line.
fn nonogram(side: usize, seed: u64) -> Problem<(char, usize), (), bool> {
    let (mut below, mut builder) = (numbers(seed), Builder::with_colours());
    let picture: Vec<_> = (0..side * side).map(|_| below(20) < 9).collect();
    (0..side * side).for_each(|cell| builder.secondary(('c', cell)).unwrap());
    let clue = |line: &[bool]| -> Vec<_> {
        let runs = line.split(|&is_black| !is_black).map(<[_]>::len);
        runs.filter(|&run| run > 0).collect()
    };
    for (line, way) in cells(side, 2) {
        let own: Vec<_> = (0..side)
            .map(|at| [line * side + at, at * side + line][way])
            .collect();
        let wanted = clue(&own.iter().map(|&cell| picture[cell]).collect::<Vec<_>>());
        builder.primary(('l', 2 * line + way)).unwrap();
        let patterns =
            (0..1 << side).map(|bits| (0..side).map(|at| bits >> at & 1 == 1).collect::<Vec<_>>());
        for pattern in patterns.filter(|pattern| clue(pattern) == wanted) {
            let colours = own
                .iter()
                .zip(pattern)
                .map(|(&cell, is_black)| (('c', cell), Some(is_black)));
            builder
                .coloured_option(
                    (),
                    [(('l', 2 * line + way), None)].into_iter().chain(colours),
                )
                .unwrap();
        }
    }
    builder.build()
}

/// A tuning in which `role` searches alone.
fn alone(role: Role) -> &'static Tuning {
    Box::leak(Box::new(Tuning {
        roles: Role::ALL.map(|each| each == role),
        round_robin: true,
        presolve: false,
        dynamic_programming: false,
        quick_steps: [0, 0],
        ..Tuning::DEFAULT
    }))
}

/// Monomers and dimers on a path, which has Fibonacci's number of them.
fn path(length: usize) -> (Classic, Count) {
    let pieces = cells(length, 2).filter(|(cell, more)| cell + more < length);
    let options = pieces.map(|(cell, more)| (cell..=cell + more).map(|cell| ('c', cell)).collect());
    let step = |(a, b): (Count, Count), _| (b.clone(), a + b);
    (
        problem("", options),
        (0..length).fold((Count::ZERO, 1_u64.into()), step).1,
    )
}

#[test]
fn restarts_find_solutions_past_a_bad_first_choice() {
    let (board, rota) = (queens(120), rota(20));
    for threads in [1, 3] {
        assert_finds(&board, within(&board, 500_000).threads(threads), 3);
        assert_finds(&rota, within(&rota, 2_000_000).threads(threads), 3);
    }
    assert_eq!(within(&rota, 2_000_000).count_up_to(2), Ok(2));
    assert_eq!(within(&rota, 2_000_000).count_up_to(5000), Ok(5000));
}

#[test]
fn a_listing_goes_on_after_the_race_without_a_repeat() {
    let board = queens(120);
    let mut search = within(&board, 2_000_000);
    let solutions: HashSet<_> = search.solutions().take(3000).map(Result::unwrap).collect();
    assert_eq!((solutions.len(), search.found()), (3000, 3000_u64.into()));
}

#[test]
fn learning_refutes_a_colouring_and_repeats_itself() {
    let graph = colouring(250, 620);
    let [first, again] = [(); 2].map(|()| {
        let mut search = within(&graph, 300_000);
        assert_eq!(search.count_up_to(1), Ok(0));
        search.statistics()
    });
    assert_eq!(first, again);
}

#[test]
fn learning_schedules_a_job_shop_or_refutes_its_deadline() {
    let [tight, loose] = [70, 85].map(|deadline| job_shop(10, 10, 9, deadline, 1));
    assert_eq!(within(&tight, 200_000).count_up_to(1), Ok(0));
    assert_finds(&loose, within(&loose, 200_000), 2);
}

/// The first options fill item 0, which rules out all those of item 1 at once.
#[test]
fn a_conflict_with_a_large_multiplicity_is_analysed_in_linear_work() {
    let (mut builder, times) = (quadrille::cover::Builder::new(), 3000);
    builder.primary_times(0, times..=times).unwrap();
    builder.primary_times(1, 1..=times).unwrap();
    for nth in 0..2 * times {
        builder.option(nth, 0..=nth / times).unwrap();
    }
    let problem = builder.build();
    let mut search = problem.search().tuning(alone(Role::Learning));
    assert!(search.next_solution().unwrap().is_some());
    let updates = search.statistics().updates;
    assert!(updates < 300 * u64::from(times), "{updates}");
}

#[test]
fn groups_of_start_times_keep_every_schedule() {
    // In the second shape, the options of a task take more than one word of a set.
    for (jobs, machines, longest, deadline) in [(3, 3, 3, 10), (2, 1, 30, 85)] {
        let counts = (0..6).map(|seed| {
            let shop = job_shop(jobs, machines, longest, deadline, seed);
            let count = shop.search().engine(Engine::Links).count().unwrap();
            assert_eq!(
                shop.search().tuning(alone(Role::Learning)).count().unwrap(),
                count
            );
            count
        });
        assert!(counts.sum::<Count>() > 100);
    }
}

#[test]
fn supports_and_consistency_settle_a_nonogram_with_few_decisions() {
    for seed in 0..3 {
        let puzzle = nonogram(12, seed);
        let count = puzzle.search().engine(Engine::Links).count();
        for role in [Role::Learning, Role::Consistent] {
            let search = puzzle.search().tuning(alone(role));
            assert_eq!(
                search.limits(Limits::new().steps(400)).count(),
                count,
                "{role:?}"
            );
        }
    }
}

#[test]
fn dead_ends_are_remembered_when_one_solution_is_wanted() {
    let pigeons = problem(
        "h",
        cells(14, 13).map(|(bird, hole)| vec![('p', bird), ('h', hole)]),
    );
    assert!(
        within(&pigeons, 1_000_000)
            .next_solution()
            .unwrap()
            .is_none()
    );

    let board = dominoes(12, 12);
    let corners = [0, 143 * 7919 % 100_003].map(|cell| ('c', cell));
    let items = |(id, _)| board.items_of(id).map(|entry| *entry.0).collect::<Vec<_>>();
    let spares_corners = |items: &Vec<_>| !corners.iter().any(|corner| items.contains(corner));
    let mutilated = problem("", board.options().map(items).filter(spares_corners));
    assert_eq!(mutilated.items().len(), 142);
    assert!(
        within(&mutilated, 1_000_000)
            .next_solution()
            .unwrap()
            .is_none()
    );
}

#[test]
fn a_long_path_is_counted_on_any_number_of_threads() {
    for (length, threads) in [(5000, 16), (18_000, 1)] {
        let (problem, count) = path(length);
        assert_eq!(
            within(&problem, 1_000_000).threads(threads).count(),
            Ok(count)
        );
    }
}

#[test]
fn a_search_says_when_its_memo_holds_it_back() {
    let board = dominoes(14, 14);
    for (bytes, short) in [(1 << 20, true), (64 << 20, false)] {
        let mut search = within(&board, 1_000_000).memo_bytes(bytes);
        assert_eq!(search.count().err(), short.then_some(Stop::Steps));
        assert_eq!(search.has_outgrown_memo(), short);
    }
}

#[test]
fn estimates_and_shards_allow_for_an_item_that_takes_many_options() {
    let mut builder = Builder::new();
    builder.primary_times('a', 0..=100).unwrap();
    for side in ['x', 'y'] {
        builder.secondary(side).unwrap();
        (0..150).for_each(|option| _ = builder.option(option, ['a', side]).unwrap());
    }
    let (problem, count) = (builder.build(), 151.0 * 151.0);
    let estimate = problem.search().estimate(2000, 1).unwrap().solutions;
    assert!((estimate.mean - count).abs() < 0.05 * count);
    let halves = [0, 1].map(|nth| problem.search().shard(Shard::new(nth, 2).unwrap()).count());
    assert_eq!(
        halves
            .map(|half| half.unwrap().to_f64())
            .iter()
            .sum::<f64>(),
        count
    );
}

#[test]
fn shards_leave_large_pieces_independent() {
    let board = queens(7);
    let copy = |(copy, nth)| {
        let items = board.items_of(board.options().nth(nth).unwrap().0);
        items
            .map(|(&(line, at), _)| (line, 10 * at + copy))
            .collect()
    };
    let boards = problem("/\\", cells(10, 49).map(copy));
    let shard = |nth| within(&boards, 50_000).shard(Shard::new(nth, 4).unwrap());
    let total: Count = (0..4).map(|nth| shard(nth).count().unwrap()).sum();
    assert_eq!(total, 40_u64.pow(10));
}

#[test]
fn the_subsets_of_one_item_take_linear_work() {
    let mut builder = Builder::new();
    builder.primary_times('a', ..=2000).unwrap();
    (0..2000).for_each(|option| _ = builder.option(option, ['a']).unwrap());
    let subsets: Count = std::iter::repeat_n(Count::from(2_u64), 2000).product();
    assert_eq!(within(&builder.build(), 50_000).count(), Ok(subsets));
}

#[test]
fn shards_and_limited_counts_multiply_independent_pieces() {
    let switches = choices(2000, 2);
    let shard = |nth| {
        within(&switches, 50_000)
            .memo_bytes(0)
            .shard(Shard::new(nth, 3).unwrap())
    };
    let total: Count = (0..3).map(|nth| shard(nth).count().unwrap()).sum();
    assert_eq!(total, switches.count());

    let mut search = within(&switches, 50_000).memo_bytes(0);
    assert_eq!(search.count_up_to(u64::MAX), Ok(u64::MAX));
}

#[test]
fn too_few_to_go_round_is_seen_however_many_they_are() {
    // Each pigeon needs a hole of its own, and there is one hole too few.
    let perches = cells(61, 60).map(|(pigeon, hole)| vec![('p', pigeon), ('h', hole)]);
    let pigeons = problem("h", perches);
    let mut search = pigeons.search().limits(Limits::new().steps(2_000_000));
    assert_eq!(search.count_up_to(1), Ok(0));
}
