//! Guards the speed of the engines by their counts of work, which are the same on every machine.

use quadrille::cover::tuning::{Role, Tuning};
use quadrille::cover::{Builder, Engine, Statistics};
use quadrille::sudoku::matrix;

use crate::common::sample;
use crate::problems::{SEARCH_ONLY, cells, dominoes, langford, problem, queens};

/// Fails if the work grows, and also if it shrinks by a tenth: the figures should then follow.
#[track_caller]
fn assert_near(done: (u64, u64), recorded: (u64, u64)) {
    let near = |done, recorded| (recorded * 9 / 10..=recorded).contains(&done);
    assert!(
        near(done.0, recorded.0) && near(done.1, recorded.1),
        "nodes and updates: {done:?}"
    );
}

fn pair(done: Statistics) -> (u64, u64) {
    (done.nodes, done.updates)
}

fn counting(problem: &crate::problems::Classic, engine: Engine) -> (u64, u64) {
    let mut search = problem.search().tuning(&SEARCH_ONLY).engine(engine);
    search.count().unwrap();
    pair(search.statistics())
}

#[test]
fn the_links_on_queens() {
    assert_near(counting(&queens(10), Engine::Links), (16_339, 239_487));
}

#[test]
fn the_bitsets_on_langford_pairs() {
    assert_near(counting(&langford(11), Engine::Auto), (486_036, 6_802_040));
}

#[test]
fn the_memo_on_dominoes() {
    assert_near(counting(&dominoes(12, 12), Engine::Auto), (35_371, 118_898));
}

#[test]
fn the_links_on_hard_sudoku() {
    let total = sample("hard", 100).into_iter().fold((0, 0), |total, grid| {
        let problem = matrix::build(&grid.into()).unwrap();
        let mut search = problem.search().engine(Engine::Links);
        assert_eq!(search.solutions().count(), 1);
        let done = pair(search.statistics());
        (total.0 + done.0, total.1 + done.1)
    });
    assert_near(total, (23_801, 308_271));
}

/// One pivot of the simplex method passes half of all the options, and must not scan them for each.
#[test]
fn choosing_the_cheaper_half_takes_linear_work() {
    let mut builder = Builder::new();
    builder.primary_times("chosen", 20_000..=20_000).unwrap();
    for nth in 0..40_000 {
        let option = builder.option(nth, ["chosen"]).unwrap();
        builder.set_cost(option, nth * 7919 % 40_000).unwrap();
    }
    let problem = builder.build();
    let mut cheapest = problem.search().cheapest(1);
    cheapest.finish().unwrap();
    assert_eq!(cheapest.best().unwrap().cost(), (0..20_000).sum());
    let work = cheapest.statistics();
    assert!(work.updates < 500 * 40_000, "{work:?}");
}

/// Completions of a Latin square that are orthogonal to it, with the first row fixed.
fn mates(rows: &[&str]) -> crate::problems::Classic {
    let n = rows.len();
    let placements = cells(n * n, n).map(|(cell, value)| (cell / n, cell % n, value));
    let option = |(row, column, value): (usize, usize, usize)| {
        let given = usize::from(rows[row].as_bytes()[column] - b'0');
        let lines = [
            ('p', row * n + column),
            ('r', row * n + value),
            ('c', column * n + value),
            ('s', given * n + value),
        ];
        (row > 0 || value == column).then(|| lines.to_vec())
    };
    problem("", placements.filter_map(option))
}

/// The rivals of a count that is getting on must stay cheap, however short clause learning's clauses are.
#[test]
fn a_race_loses_little_to_the_tree_that_starts_it() {
    let square = [
        "380716452",
        "501234678",
        "012587364",
        "647358120",
        "276143805",
        "853472016",
        "738065241",
        "164820537",
        "425601783",
    ];
    let cases = [
        (mates(&square), Role::Weighted),
        (queens(12), Role::Steady),
        (langford(11), Role::Steady),
    ];
    for (problem, first) in cases {
        let roles = Role::ALL.map(|role| role == first);
        let alone = &*Box::leak(Box::new(Tuning {
            roles,
            ..SEARCH_ONLY
        }));
        let [racing, alone] = [&SEARCH_ONLY, alone].map(|tuning| {
            let mut search = problem.search().tuning(tuning);
            (search.count().unwrap(), search.effort())
        });
        assert_eq!(racing.0, alone.0);
        assert!(2 * racing.1 < 3 * alone.1, "{racing:?} {alone:?}");
    }
}

/// The memo finishes the small board before another method could be set up, and no method gains on queens
/// that has to merge equal subproblems.
#[test]
fn methods_that_cannot_win_take_little_from_the_race() {
    const NO_SYMMETRY: Tuning = Tuning {
        symmetry: false,
        ..Tuning::DEFAULT
    };
    for (problem, tuning) in [
        (dominoes(10, 10), &Tuning::DEFAULT),
        (queens(13), &NO_SYMMETRY),
    ] {
        let [all, alone] = [tuning, &SEARCH_ONLY].map(|tuning| {
            let mut search = problem.search().tuning(tuning);
            (search.count().unwrap(), search.effort())
        });
        assert_eq!(all.0, alone.0);
        assert!(all.1 < alone.1 + alone.1 / 10, "{all:?} {alone:?}");
    }
}

#[test]
fn an_item_in_no_option_ends_a_large_search_before_it_is_set_up() {
    for (times, solutions) in [(1..=1, 0), (0..=1, 20_000)] {
        let mut builder = Builder::new();
        builder.primary("chosen").unwrap();
        builder.primary_times("forgotten", times).unwrap();
        for nth in 0..20_000 {
            builder.option(nth, ["chosen"]).unwrap();
        }
        let problem = builder.build();
        let mut search = problem.search();
        assert_eq!(search.count().unwrap(), solutions);
        assert_eq!(search.effort() == 0, solutions == 0);
    }
}
