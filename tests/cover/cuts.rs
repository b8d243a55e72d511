//! The least cost with cutting planes, colours in the relaxation and restarts, against the links.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use quadrille::cover::tuning::Tuning;
use quadrille::cover::{Builder, Engine, Problem};
use quadrille::{Limits, Stop};

use crate::random::Random;

type Priced = Problem<usize, usize, u8>;

/// Some forty options, each on two or three of thirteen primary items, and many with a colour too.
/// It comes with the cost of each.
fn graph() -> impl Strategy<Value = (Priced, Vec<i64>)> {
    let item = prop_oneof![8 => Just(1..=1), 2 => Just(0..=1), 1 => Just(1..=3), 1 => Just(2..=2)];
    let colour = prop::option::weighted(0.4, (13..16_usize, prop::option::weighted(0.9, 0..2_u8)));
    let option = (vec(0..13_usize, 2..4), colour, -10..30_i64);
    (vec(item, 13), vec(option, 40..56)).prop_map(|(items, options)| {
        let mut builder = Builder::with_colours();
        for (item, times) in items.into_iter().enumerate() {
            builder.primary_times(item, times).unwrap();
        }
        (13..16).for_each(|item| builder.secondary(item).unwrap());
        let mut costs = Vec::new();
        for (nth, (mut items, colour, cost)) in options.into_iter().enumerate() {
            items.sort_unstable();
            items.dedup();
            let entries = items.into_iter().map(|item| (item, None)).chain(colour);
            let option = builder.coloured_option(nth, entries).unwrap();
            builder.set_cost(option, cost).unwrap();
            costs.push(cost);
        }
        (builder.build(), costs)
    })
}

/// Only the `methods` that are named, and the kinds of cut that have a bit in `kinds`.
fn tuning(methods: [bool; 4], kinds: u8) -> &'static Tuning {
    Box::leak(Box::new(Tuning {
        methods,
        dynamic_programming: false,
        clique_cuts: kinds & 1 != 0,
        zero_half_cuts: kinds & 2 != 0,
        round_robin: true,
        ..Tuning::SMALL
    }))
}

const BOUNDING: [bool; 4] = [true, false, false, false];

/// The costs of the `wanted` cheapest solutions, and the steps that it took to prove them.
fn cheapest(problem: &Priced, tuning: &'static Tuning, wanted: usize) -> (Vec<i128>, u64) {
    let mut search = problem.search().tuning(tuning).cheapest(wanted);
    search.finish().unwrap();
    let costs = search.solutions().map(|solution| solution.cost()).collect();
    (costs, search.statistics().nodes)
}

#[test]
fn each_kind_of_cut_alone_and_all_together_find_the_cheapest_that_the_links_list() {
    let mut tunings = [0, 1, 2, 3].map(|kinds| tuning(BOUNDING, kinds)).to_vec();
    tunings.push(tuning([true, true, false, true], 3));
    let (mut runner, mut acted) = (TestRunner::deterministic(), [0; 5]);
    for case in 0..150 {
        let (problem, costs) = graph().new_tree(&mut runner).unwrap().current();
        let (mut links, mut listed) = (problem.search().engine(Engine::Links), Vec::new());
        while let Some(solution) = links.next_solution().unwrap() {
            listed.push(solution.options().map(|&nth| i128::from(costs[nth])).sum());
        }
        listed.sort_unstable();
        let wanted = [1, 1, 5][case % 3];
        listed.truncate(wanted);
        let (_, without_cuts) = cheapest(&problem, tunings[0], wanted);
        for (&tuning, acted) in tunings.iter().zip(&mut acted) {
            let (found, steps) = cheapest(&problem, tuning, wanted);
            assert_eq!(found, listed, "case {case}, {tuning:?}");
            // A search repeats itself, so only a cut can change its steps.
            *acted += usize::from(steps != without_cuts);
        }
    }
    assert!(
        acted[0] == 0 && acted[1..].iter().all(|&cases| cases >= 30),
        "{acted:?}"
    );
}

/// Thirteen options, each on two of five primary items of every kind, and most with a colour too.
fn small_graph() -> impl Strategy<Value = (Priced, Vec<i64>)> {
    let item = prop::sample::select(vec![0..=1, 0..=1, 1..=1, 1..=2, 1..=9, 0..=2]);
    let colour = prop::option::weighted(0.67, (5..7_usize, prop::option::weighted(0.75, 0..2_u8)));
    let option = (0..5_usize, 1..5_usize, colour, -14..6_i64);
    (vec(item, 5), vec(option, 13)).prop_map(|(items, options)| {
        let (mut builder, mut costs) = (Builder::with_colours(), Vec::new());
        for (item, times) in items.into_iter().enumerate() {
            builder.primary_times(item, times).unwrap();
        }
        (5..7).for_each(|item| builder.secondary(item).unwrap());
        for (nth, (first, step, colour, cost)) in options.into_iter().enumerate() {
            let ends = [(first, None), ((first + step) % 5, None)];
            let entries = ends.into_iter().chain(colour);
            let option = builder.coloured_option(nth, entries).unwrap();
            builder.set_cost(option, cost).unwrap();
            costs.push(cost);
        }
        (builder.build(), costs)
    })
}

/// A row that some wanted solution broke would lose it. To want all the solutions tries every row against
/// every one, and to want half of them has options fixed at the root, as in a real search.
#[test]
fn every_kind_of_cut_holds_for_every_solution_that_is_wanted() {
    let tunings = [0, 1, 2, 3].map(|kinds| tuning(BOUNDING, kinds));
    let (mut runner, mut acted) = (TestRunner::deterministic(), [0; 4]);
    for case in 0..600 {
        let (problem, costs) = small_graph().new_tree(&mut runner).unwrap().current();
        let (mut links, mut listed) = (problem.search().engine(Engine::Links), Vec::new());
        while let Some(solution) = links.next_solution().unwrap() {
            listed.push(solution.options().map(|&nth| i128::from(costs[nth])).sum());
        }
        listed.sort_unstable();
        listed.truncate(listed.len().div_ceil(1 + case % 2));
        let runs = tunings.map(|tuning| cheapest(&problem, tuning, listed.len().max(1)));
        for ((found, steps), acted) in runs.iter().zip(&mut acted) {
            assert_eq!(found, &listed, "case {case}");
            *acted += usize::from(*steps != runs[0].1);
        }
    }
    assert!(acted[1..].iter().all(|&cases| cases >= 15), "{acted:?}");
}

/// Without cuts, the search would try two ways to round each triangle, in every combination.
#[test]
fn odd_cycles_are_closed_at_the_root() {
    let mut builder = Builder::with_colours();
    (0..120).for_each(|point| builder.primary(point).unwrap());
    for point in 0..120 {
        let (near, far) = (point / 3 * 3 + (point + 1) % 3, (point + 3) % 120);
        for (other, cost) in [(near, 1), (far, 10)] {
            let option = builder
                .coloured_option(point, [(point, None), (other, None)])
                .unwrap();
            builder.set_cost(option, cost).unwrap();
        }
    }
    let (costs, steps) = cheapest(&builder.build(), tuning(BOUNDING, 2), 1);
    assert_eq!(costs, [40 + 20 * 10]);
    assert!(steps < 2000, "{steps}");
}

/// Site `s` costs 25 to open, and is 3 further from a shop for each step between them.
#[test]
fn the_relaxation_knows_that_a_shop_needs_an_open_site() {
    let mut builder = Builder::with_colours();
    (0..84).for_each(|item| builder.primary(item).unwrap());
    for site in 0..42 {
        builder.secondary(100 + site).unwrap();
        let shops = (0..42_usize).map(|shop| (42 + shop, 1, 3 * shop.abs_diff(site) as i64));
        for (item, colour, cost) in shops.chain([(site, 0, 0), (site, 1, 25)]) {
            let entries = [(item, None), (100 + site, Some(colour))];
            let option = builder.coloured_option(item, entries).unwrap();
            builder.set_cost(option, cost).unwrap();
        }
    }
    // A site that serves a run of `n` shops from its middle costs 25 + 3 * floor(n * n / 4).
    let mut least = vec![0];
    for shops in 1..=42_usize {
        let runs = (1..=shops).map(|n| least[shops - n] + 25 + 3 * (n * n / 4) as i128);
        least.push(runs.min().unwrap());
    }
    let (costs, steps) = cheapest(&builder.build(), tuning(BOUNDING, 0), 1);
    assert_eq!(costs, [least[42]]);
    assert!(steps < 5000, "{steps}");
}

/// Shifts that meet the demand of twelve hours, each listed one to three times. It comes with their costs.
fn shifts() -> impl Strategy<Value = (Priced, Vec<i64>)> {
    let shift = (vec(0..12_usize, 4..8), 10..30_i64, 1..4_usize);
    (vec(1..3_u32, 12), vec(shift, 8..10)).prop_map(|(demands, shifts)| {
        let (mut builder, mut costs) = (Builder::with_colours(), Vec::new());
        for (hour, demand) in demands.into_iter().enumerate() {
            builder.primary_times(hour, demand..=demand + 4).unwrap();
        }
        for (mut hours, cost, copies) in shifts {
            hours.sort_unstable();
            hours.dedup();
            for _ in 0..copies {
                let entries = hours.iter().map(|&hour| (hour, None));
                let option = builder.coloured_option(costs.len(), entries).unwrap();
                builder.set_cost(option, cost).unwrap();
                costs.push(cost);
            }
        }
        (builder.build(), costs)
    })
}

#[test]
fn branching_on_copies_together_keeps_the_cheapest() {
    let (mut runner, mut solved) = (TestRunner::deterministic(), 0);
    for case in 0..120 {
        let (problem, costs) = shifts().new_tree(&mut runner).unwrap().current();
        let (mut links, mut listed) = (problem.search().engine(Engine::Links), Vec::new());
        while let Some(solution) = links.next_solution().unwrap() {
            listed.push(solution.options().map(|&nth| i128::from(costs[nth])).sum());
        }
        listed.sort_unstable();
        solved += usize::from(!listed.is_empty());
        let wanted = [1, 1, 4][case % 3];
        listed.truncate(wanted);
        for kinds in [0, 3] {
            let (found, _) = cheapest(&problem, tuning(BOUNDING, kinds), wanted);
            assert_eq!(found, listed, "case {case}");
        }
    }
    assert!(solved > 40, "{solved}");
}

/// Three items want an odd number of options each, so pairs alone cannot do, and the root is fractional.
/// To look through the copies for each free option would take a minute.
#[test]
fn a_branching_on_very_many_copies_takes_linear_time() {
    let (mut builder, copies) = (Builder::with_colours(), 60_000);
    for item in 0..3 {
        let times = copies + 1;
        builder.primary_times(item, times..=times).unwrap();
    }
    for item in 0..3 {
        let alone = builder.coloured_option(item, [(item, None)]).unwrap();
        builder.set_cost(alone, 7 + item as i64).unwrap();
        for _ in 0..copies {
            let ends = [(item, None), ((item + 1) % 3, None)];
            let pair = builder.coloured_option(item, ends).unwrap();
            builder.set_cost(pair, 2).unwrap();
        }
    }
    let (costs, _) = cheapest(&builder.build(), tuning(BOUNDING, 3), 1);
    assert_eq!(costs, [3 * i128::from(copies) + 9]);
}

/// The basis of a dense problem fills in as it is factorised, which takes cubic time. Limits are looked at
/// between turns, so no turn may hold the whole of that, whether it is solving a node or starting on one.
#[test]
fn a_long_factorisation_is_spread_over_many_turns() {
    const ITEMS: usize = 400;
    let (mut builder, mut random) = (Builder::new(), Random(1));
    for item in 0..ITEMS {
        builder.primary(item).unwrap();
        let alone = builder.option((), [item]).unwrap();
        builder.set_cost(alone, 1000).unwrap();
    }
    for _ in 0..4 * ITEMS {
        let items = (0..ITEMS).filter(|_| random.below(15) == 0);
        let option = builder.option((), items).unwrap();
        builder.set_cost(option, random.below(1000) as i64).unwrap();
    }
    let problem = builder.build();
    let tuning = Box::leak(Box::new(Tuning {
        // Probes look at the clock themselves, so they may take longer.
        probe_pivots: 0,
        ..tuning(BOUNDING, 0).clone()
    }));
    let mut cheapest = problem.search().tuning(tuning).cheapest(1);
    cheapest.set_limits(Limits::new().steps(1));
    let mut turns = Vec::new();
    while cheapest.effort() < 600_000_000 {
        let before = cheapest.effort();
        assert_eq!(cheapest.finish(), Err(Stop::Steps));
        turns.push(cheapest.effort() - before);
        assert!(cheapest.lower_bound().unwrap() <= 1000 * ITEMS as i128);
    }
    let (long, longest) = (
        turns.iter().filter(|&&it| it > 4_000_000),
        turns.iter().max(),
    );
    assert!(
        long.count() > 3 && longest < Some(&12_000_000),
        "{longest:?}"
    );
}
