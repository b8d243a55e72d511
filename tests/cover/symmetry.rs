//! Symmetry for speed and distinct solutions, against brute force and the published counts.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quadrille::cover::tuning::Tuning;
use quadrille::cover::{Builder, DistinctError, Engine, OptionId, Problem, Search, Shard};
use quadrille::{Count, Limits, Stop};

use crate::problems::{Classic, cells, dominoes, partitions, problem, queens};

/// Symmetry alone, as eager as it can be, so that no other stage answers first.
const EAGER: Tuning = Tuning {
    presolve: false,
    pieces: false,
    dynamic_programming: false,
    ..Tuning::SMALL
};
/// The items of a planted problem. Those from `PRIMARY` on are secondary, and have two colours.
const ITEMS: usize = 7;
const PRIMARY: usize = 5;

/// The entries of an option, ascending, and its cost.
type Row = (Vec<(usize, Option<usize>)>, i64);

/// A permutation of the items, and for each secondary one whether its colours are swapped.
#[derive(Clone, Debug)]
struct Move(Vec<usize>, [usize; 2]);

impl Move {
    fn apply(&self, (entries, cost): &Row) -> Row {
        let entry = |&(item, colour): &(usize, Option<usize>)| {
            (self.0[item], colour.map(|it| it ^ self.1[item - PRIMARY]))
        };
        let mut entries = Vec::from_iter(entries.iter().map(entry));
        entries.sort_unstable();
        (entries, *cost)
    }

    /// Every move, by brute force.
    fn all() -> Vec<Self> {
        let digits = |code: usize| Vec::from_iter((0..5).map(|nth| code / 5_usize.pow(nth) % 5));
        let orders = (0..3125)
            .map(digits)
            .filter(|it| BTreeSet::from_iter(it).len() == 5);
        let with = |order: Vec<usize>| {
            (0..8).map(move |bits| {
                let secondary = [PRIMARY + bits / 4, PRIMARY + 1 - bits / 4];
                Self([&order[..], &secondary].concat(), [bits & 1, bits >> 1 & 1])
            })
        };
        orders.flat_map(with).collect()
    }
}

#[derive(Clone, Debug)]
struct Planted {
    bounds: [(u32, u32); PRIMARY],
    rows: Vec<Row>,
}

/// Random options with all their images under one or two random moves, some of them in two copies.
fn planted() -> impl Strategy<Value = Planted> {
    let entry = (0..ITEMS, prop::option::of(0..2_usize));
    let row = (
        0..PRIMARY,
        prop::collection::vec(entry, 0..3),
        -1..3_i64,
        0..8,
    );
    let bounds =
        prop::sample::select(&[(1, 1), (1, 1), (1, 1), (1, 1), (0, 1), (1, 2), (2, 2)][..]);
    let moves = prop::collection::vec(prop::sample::select(Move::all()), 1..3);
    let parts = (
        prop::collection::vec(row, 2..6),
        moves,
        [bounds.clone(), bounds],
        0..2_i64,
    );
    parts.prop_flat_map(|(seeds, moves, bounds, price)| {
        let mut rows = Vec::new();
        for (first, entries, cost, copies) in seeds {
            let entries = entries.into_iter().chain([(first, None)]);
            let entries = entries.map(|(item, colour)| (item, colour.filter(|_| item >= PRIMARY)));
            let row = (Vec::from_iter(BTreeMap::from_iter(entries)), cost * price);
            let mut orbit = BTreeSet::from([row]);
            while let Some(new) = (orbit
                .iter()
                .flat_map(|row| moves.iter().map(|it| it.apply(row))))
            .find(|row| !orbit.contains(row))
            {
                orbit.insert(new);
            }
            rows.extend(orbit.iter().filter(|_| copies == 0).cloned());
            rows.extend(orbit);
        }
        rows.truncate(32);
        let is_fixed = |item| moves.iter().all(|it: &Move| it.0[item] == item);
        let bounds = std::array::from_fn(|item| bounds[usize::from(is_fixed(item))]);
        (Just(rows).prop_shuffle()).prop_map(move |rows| Planted { bounds, rows })
    })
}

impl Planted {
    fn problem(&self) -> Problem<usize, usize, usize> {
        let mut builder = Builder::with_colours();
        for (item, (least, most)) in self.bounds.into_iter().enumerate() {
            builder.primary_times(item, least..=most).unwrap();
        }
        (PRIMARY..ITEMS).for_each(|item| builder.secondary(item).unwrap());
        for (nth, (entries, cost)) in self.rows.iter().enumerate() {
            let option = builder.coloured_option(nth, entries.clone()).unwrap();
            builder.set_cost(option, *cost).unwrap();
        }
        builder.build()
    }

    /// The moves that are symmetries, if each option has a mark that it must keep.
    fn symmetries(&self, marks: &[u8]) -> Vec<Move> {
        let all = Vec::from_iter(0..self.rows.len());
        let identity = Move((0..ITEMS).collect(), [0, 0]);
        let (mut moves, own) = (Move::all(), self.image(&identity, &all, marks));
        moves.retain(|it| {
            (0..PRIMARY).all(|item| self.bounds[item] == self.bounds[it.0[item]])
                && self.image(it, &all, marks) == own
        });
        moves
    }

    fn image(&self, by: &Move, options: &[usize], marks: &[u8]) -> Vec<(Row, u8)> {
        let mut rows = Vec::from_iter(
            options
                .iter()
                .map(|&it| (by.apply(&self.rows[it]), marks[it])),
        );
        rows.sort_unstable();
        rows
    }
}

/// Calls `ask` until it gets past the limit on its steps.
fn haltingly<T>(mut ask: impl FnMut() -> Result<T, Stop>) -> T {
    loop {
        match ask() {
            Err(Stop::Steps) => {}
            answer => return answer.unwrap(),
        }
    }
}

/// `search` at the start of a call of one step, which is when it considers looking for symmetry.
fn paused<'s, 'p>(search: &'s mut Search<'p, usize>) -> &'s mut Search<'p, usize> {
    search.set_limits(Limits::new().steps(1));
    search
}

fn all_solutions(search: Search<usize>) -> Vec<Vec<usize>> {
    let mut search = search.engine(Engine::Links);
    let solutions = search.solutions();
    solutions
        .map(|it| it.unwrap().into_iter().copied().collect())
        .collect()
}

/// A search of `problem` in which the option that `pick` chooses is assumed or forbidden, and a mark for it.
fn narrowed(
    problem: &Problem<usize, usize, usize>,
    pick: (usize, u8),
) -> (Search<'_, usize>, Vec<u8>) {
    let ids: Vec<OptionId> = problem.options().map(|it| it.0).collect();
    let (mut search, mut marks) = (problem.search(), vec![0; ids.len()]);
    marks[pick.0 % ids.len()] = pick.1.saturating_sub(3);
    match pick.1 {
        4 => search.assume(ids[pick.0 % ids.len()]).unwrap(),
        5 => search.forbid(ids[pick.0 % ids.len()]).unwrap(),
        _ => {}
    }
    (search, marks)
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(28),
        failure_persistence: None,
        ..ProptestConfig::with_cases(cases)
    }
}

#[test]
fn planted_symmetry_changes_no_answer() {
    let used = std::cell::Cell::new([0; 3]);
    proptest!(seeded(600), |(planted in planted(), pick in (0..99_usize, 0..6_u8), limit in 1..30_u64, is_alone: bool)| {
        let problem = planted.problem();
        let (search, _) = narrowed(&problem, pick);
        let expected = all_solutions(search.clone());
        let tuning = if is_alone { &EAGER } else { &Tuning::SMALL };
        let search = search.tuning(tuning).limits(Limits::new().steps(1));
        let (count, mut counting, mut listing) = (expected.len() as u64, search.clone(), search.clone());
        if pick.0 % 2 == 0 {
            prop_assert_eq!(haltingly(|| paused(&mut counting).count_up_to(limit)), count.min(limit));
        }
        prop_assert_eq!(haltingly(|| paused(&mut counting).count()), count);
        prop_assert!(haltingly(|| counting.next_solution().map(|it| it.is_none())));
        let next = || haltingly(|| Ok(paused(&mut listing).next_solution()?.map(|it| it.cost())));
        let costs = Vec::from_iter(std::iter::from_fn(next));
        prop_assert_eq!(costs.len(), expected.len());

        let mut cheapest = search.cheapest(1);
        haltingly(|| cheapest.finish());
        prop_assert_eq!(cheapest.best().map(|it| it.cost()), costs.into_iter().min());
        prop_assert!(cheapest.best().is_none_or(|it| expected.contains(&it.options().copied().collect())));
        let summaries = [counting.summary(), listing.summary(), cheapest.summary()];
        used.set([0, 1, 2].map(|nth| used.get()[nth] + u32::from(summaries[nth].symmetries.is_some())));
    });
    assert!(used.get().iter().all(|&times| times > 50), "{used:?}");
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn distinct_solutions_are_the_classes_that_brute_force_finds(
        planted in planted(),
        pick in (0..99_usize, 0..6_u8),
    ) {
        let problem = planted.problem();
        let (search, marks) = narrowed(&problem, pick);
        let (moves, solutions) = (planted.symmetries(&marks), all_solutions(search.clone()));
        prop_assume!(moves.len() * solutions.len() < 20_000);
        let class = |solution: &Vec<usize>| moves.iter().map(|it| planted.image(it, solution, &marks)).min();
        let classes = Vec::from_iter(BTreeSet::from_iter(solutions.iter().map(class)));
        let actions = moves.iter().map(|it| Vec::from_iter(planted.rows.iter().map(|row| it.apply(row))));

        let search = search.tuning(&Tuning::SMALL).limits(Limits::new().steps(3));
        let mut distinct = search.clone().distinct()?;
        prop_assert_eq!(distinct.symmetries(), BTreeSet::from_iter(actions).len() as u64);
        let next = || haltingly(|| Ok(distinct.next_solution()?.map(|it| it.options().copied().collect())));
        let listed: Vec<Vec<usize>> = std::iter::from_fn(next).collect();
        prop_assert!(listed.iter().all(|it| solutions.contains(it)));
        let mut listed = Vec::from_iter(listed.iter().map(class));
        listed.sort_unstable();
        prop_assert_eq!(&listed, &classes);

        let count = |shard| {
            let mut distinct = search.clone().shard(shard).distinct().unwrap();
            haltingly(|| distinct.count())
        };
        prop_assert_eq!(count(Shard::WHOLE), classes.len() as u64);
        let shards = (0..2).map(|nth| count(Shard::new(nth, 2).unwrap()));
        prop_assert_eq!(shards.sum::<Count>(), classes.len() as u64);
    }
}

/// The problem in DLX `text`, with its items and options in a scrambled order.
#[cfg(feature = "cli")]
pub fn shuffled(text: &str) -> Problem<String, usize, String> {
    let scrambled = |words: Vec<&str>, between| {
        let mut words: Vec<_> = (1_u64..).zip(words).collect();
        words.sort_by_key(|(nth, _)| (nth * nth).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        Vec::from_iter(words.into_iter().map(|it| it.1)).join(between)
    };
    let (items, options) = text.split_once('\n').unwrap();
    let items = items
        .split(" | ")
        .map(|it| scrambled(it.split(' ').collect(), " "));
    let text =
        Vec::from_iter(items).join(" | ") + "\n" + &scrambled(options.lines().collect(), "\n");
    quadrille::cover::dlx::parse(&text).unwrap().problem
}

/// The order of the group and the number of classes, which a count and a listing must agree on.
pub fn classes<I, O, C>(problem: &Problem<I, O, C>) -> (u64, u64) {
    let mut distinct = problem.search().distinct().unwrap();
    let listed = distinct.solutions().count() as u64;
    assert_eq!(
        problem.search().distinct().unwrap().count().unwrap(),
        listed
    );
    (distinct.symmetries(), listed)
}

#[cfg(feature = "cli")]
#[test]
fn the_published_counts_of_queens_and_langford_pairs() {
    let classes = |problem: Classic| classes(&shuffled(&crate::command::text(&problem)));
    // A002562 and A014552 in the OEIS.
    for (n, count) in (4..).zip([1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233]) {
        assert_eq!(classes(queens(n)), (8, count), "{n} queens");
    }
    for (n, count) in [(4, 1), (5, 0), (7, 26), (8, 150), (11, 17_792)] {
        assert_eq!(
            classes(crate::problems::langford(n)),
            (2, count),
            "{n} pairs"
        );
    }
}

fn latin_squares(n: usize) -> Classic {
    let triples = cells(n * n, n).map(|(cell, value)| (cell / n, cell % n, value));
    problem(
        "",
        triples.map(|(r, c, v)| vec![('p', r * n + c), ('r', r * n + v), ('c', c * n + v)]),
    )
}

#[test]
fn large_groups_are_used_for_speed() {
    let squares = latin_squares(7);
    let mut search = squares.search().limits(Limits::new().steps(5_000_000));
    assert_eq!(search.count().unwrap(), 61_479_419_904_000);
    assert_eq!(search.summary().symmetries, Some(6 * 5040_u64.pow(3)));

    // No two rooks of 20 may share one of 19 files, and the relaxation is not allowed to say so.
    let pigeons = problem("h", cells(20, 19).map(|(p, h)| vec![('p', p), ('h', h)]));
    let mut tuning = Tuning::DEFAULT;
    tuning.roles[quadrille::cover::tuning::Role::Relaxed as usize] = false;
    tuning.dynamic_programming = false;
    let mut search = pigeons.search().tuning(Box::leak(Box::new(tuning)));
    assert!(search.next_solution().unwrap().is_none());
    assert_eq!(search.summary().symmetries, Some(u64::MAX));
}

#[test]
fn symmetry_saves_work_on_queens_and_costs_little_elsewhere() {
    const WITHOUT: Tuning = Tuning {
        symmetry: false,
        ..Tuning::DEFAULT
    };
    let ratio = |problem: &Classic, threads| {
        let [with, without] = [&Tuning::DEFAULT, &WITHOUT].map(|tuning| {
            let mut search = problem.search().tuning(tuning).threads(threads);
            (search.count().unwrap(), search.effort() as f64)
        });
        assert_eq!(with.0, without.0);
        with.1 / without.1
    };
    assert!(ratio(&queens(13), 1) < 0.33);
    assert!(ratio(&queens(13), 2) < 1.0);
    assert!(ratio(&dominoes(14, 14), 1) < 1.15);
    let board = cells(12, 12).filter(|&cell| cell != (0, 1));
    let queen = |(r, c)| vec![('r', r), ('c', c), ('/', r + c), ('\\', 12 + r - c)];
    assert!(ratio(&problem("/\\", board.map(queen)), 1) < 1.02);
}

#[test]
fn large_groups_have_their_classes_or_a_refusal() {
    // The main classes of Latin squares, and the partitions of the number 7.
    assert_eq!(classes(&latin_squares(4)), (6 * 24 * 24 * 24, 2));
    assert_eq!(classes(&partitions(7)), (5040, 15));
    let refusal = latin_squares(9).search().distinct().unwrap_err();
    assert!(matches!(
        refusal,
        DistinctError::TooManySymmetries { most: 46_028 }
    ));
}
