//! Problems that no search finishes as they are written, and that their structure makes easy.

use std::collections::BTreeSet;
use std::time::Duration;

use quadrille::cover::tuning::Tuning;
use quadrille::cover::{Algorithm, Builder, Problem, Search};
use quadrille::{Count, Limits, Stop};

use crate::problems::{Classic, cells, problem, queens};

fn within<I, O, C>(problem: &Problem<I, O, C>, steps: u64) -> Search<'_, O> {
    problem.search().limits(Limits::new().steps(steps))
}

/// Tilings of a board by any number of these tiles, turned and flipped, with the cells in no useful order.
fn floor(rows: usize, columns: usize, tiles: &[&str]) -> Classic {
    let mut placements = BTreeSet::new();
    for (tile, turn) in tiles
        .iter()
        .flat_map(|tile| (0..8).map(move |turn| (tile, turn)))
    {
        let marks = (0_i32..)
            .zip(tile.split('/'))
            .flat_map(|(row, line)| line.match_indices('#').map(move |(at, _)| (row, at as i32)));
        let turned = marks.map(|(a, b)| if turn & 4 == 0 { (a, b) } else { (b, a) });
        let turned: Vec<_> = turned
            .map(|(a, b)| (a * (1 - (turn & 2)), b * (1 - 2 * (turn & 1))))
            .collect();
        for (row, column) in cells(rows, columns) {
            let cell = |&(down, across): &(i32, i32)| {
                let row = row
                    .checked_add_signed((down - turned[0].0) as isize)
                    .filter(|&row| row < rows)?;
                let column = column
                    .checked_add_signed((across - turned[0].1) as isize)
                    .filter(|&column| column < columns)?;
                Some(('c', (row * columns + column) * 7919 % 100_003))
            };
            placements.extend(turned.iter().map(cell).collect::<Option<BTreeSet<_>>>());
        }
    }
    problem("", placements.into_iter().map(Vec::from_iter))
}

#[test]
fn the_tetromino_tilings_of_a_chessboard_are_counted_along_a_frontier() {
    let board = floor(8, 8, &["####", "###/#..", "##./.##", "###/.#.", "##/##"]);
    let mut search = within(&board, 3_000_000);
    assert_eq!(search.count().unwrap(), 19_077_209_438);
    let summary = search.summary();
    assert_eq!(summary.algorithm, Some(Algorithm::DynamicProgramming));
    assert!(
        summary.width.is_some_and(|width| (16..32).contains(&width)),
        "{summary:?}"
    );
}

#[test]
fn a_board_with_no_tiling_is_refuted() {
    // 10 * 10 is not a multiple of 3.
    let board = floor(10, 10, &["##/#."]);
    assert!(within(&board, 1_000_000).next_solution().unwrap().is_none());
}

/// The matchings of a complete binary tree, in which a node may stay single.
fn tree_matchings(depth: u32) -> (Classic, Count) {
    let nodes = 1..1_usize << depth;
    let singles = nodes.clone().map(|node| vec![('v', node)]);
    let pairs = nodes.skip(1).map(|node| vec![('v', node), ('v', node / 2)]);
    // The matchings of a subtree, and those in which its root is not paired within it.
    let one = || Count::from(1_u64);
    let (all, _) = (1..depth).fold((one(), one()), |(all, free), _| {
        let unpaired = all.clone() * all.clone();
        (unpaired.clone() + Count::from(2_u64) * all * free, unpaired)
    });
    (problem("", singles.chain(pairs)), all)
}

#[test]
fn every_question_about_a_tree_is_answered_along_it() {
    let (tree, count) = tree_matchings(10);
    let search = within(&tree, 300_000);
    assert_eq!(search.clone().count(), Ok(count));
    assert_eq!(search.sample(20, 1).unwrap().len(), 20);
    let forced = search.forced().unwrap().unwrap();
    assert_eq!((forced.always, forced.never), (vec![], vec![]));
}

/// A look-up in the memo takes hundreds of times as long as a move here. If the search were charged for its
/// moves alone, it would take over 65,000 steps before the tables had their turn.
#[test]
fn dear_look_ups_bring_dynamic_programming_forward() {
    let (tree, count) = tree_matchings(13);
    assert_eq!(within(&tree, 35_000).count(), Ok(count));
}

#[test]
fn independent_items_are_priced_one_by_one() {
    let (mut builder, mut least, mut smallest_gap) = (Builder::new(), 0, i64::MAX);
    for item in 0..10_000_i64 {
        builder.primary(item).unwrap();
        let costs = [item * 7919 % 1009, 2000 + item * 31 % 97];
        for cost in costs {
            let option = builder.option((), [item]).unwrap();
            builder.set_cost(option, cost).unwrap();
        }
        least += costs[0];
        smallest_gap = smallest_gap.min(costs[1] - costs[0]);
    }
    let problem = builder.build();
    for wanted in [1, 2] {
        let mut cheapest = within(&problem, 200_000).cheapest(wanted);
        cheapest.finish().unwrap();
        let costs: Vec<_> = cheapest
            .solutions()
            .map(|solution| solution.cost())
            .collect();
        assert_eq!(
            costs,
            [least, least + smallest_gap].map(i128::from)[..wanted]
        );
    }
}

#[test]
fn alike_options_are_counted_whatever_the_seed() {
    let mut builder = Builder::new();
    builder.primary_times('a', 20..=20).unwrap();
    builder.secondary('b').unwrap();
    for nth in 0..47 {
        builder
            .option(nth, "ab".chars().take(if nth < 2 { 2 } else { 1 }))
            .unwrap();
    }
    let problem = builder.build();
    let choose =
        |among: u64, chosen| (0..chosen).fold(1, |ways, nth| ways * (among - nth) / (nth + 1));
    for seed in 0..3 {
        assert_eq!(
            within(&problem, 100_000).seed(seed).count().unwrap(),
            choose(45, 20) + 2 * choose(45, 19)
        );
    }
}

#[test]
fn repeated_and_slack_options_come_back_in_the_users_own_numbers() {
    // Ten queens, each option written three times, with the diagonals as primary items that have slack.
    let board = queens(10);
    let placements = board.options().flat_map(|(id, _)| [id; 3]);
    let placements = placements.map(|id| board.items_of(id).map(|(&item, _)| item).collect());
    let padded = problem(
        "",
        placements.chain(board.secondary_items().map(|&item| vec![item])),
    );
    let mut search = within(&padded, 200_000);
    assert_eq!(search.count().unwrap(), 724 * 3_u64.pow(10));
    assert!(search.summary().removed_options >= 200 + 38);
}

#[test]
fn a_piece_without_a_solution_does_not_wait_behind_a_hard_one() {
    // Thirty queens are too many to count, and three have no solution.
    let boards = [queens(30), queens(3)];
    let options = (0..).zip(&boards).flat_map(|(nth, board)| {
        let moved = move |(&(kind, line), _): (&(char, usize), _)| (kind, 100 * nth + line);
        board
            .options()
            .map(move |(id, _)| board.items_of(id).map(moved).collect())
    });
    let both = problem("/\\", options);
    assert_eq!(within(&both, 100_000).count().unwrap(), 0);
    assert!(within(&both, 100_000).sample(1, 0).unwrap().is_empty());
}

#[test]
fn slices_of_time_that_are_too_short_for_presolve_still_end_the_search() {
    // That is also too short to set up the planning of dynamic programming.
    let slice = || Limits::new().timeout(Duration::from_micros(50));
    let (tree, count) = tree_matchings(13);
    let mut search = tree.search();
    let counted = (0..50_000).find_map(|_| {
        search.set_limits(slice());
        search.count().ok()
    });
    assert_eq!(counted, Some(count));

    let forced = problem("", (0..20_000).map(|item| vec![('a', item)]));
    let mut cheapest = forced.search().cheapest(1);
    assert!((0..50_000).any(|_| {
        cheapest.set_limits(slice());
        cheapest.finish().is_ok()
    }));
}

/// Independent items, each with an option for each of these costs times its own factor.
fn menus(factors: &[i64], costs: std::ops::Range<i64>) -> Problem<usize, (), ()> {
    let mut builder = Builder::default();
    for (item, factor) in factors.iter().enumerate() {
        builder.primary(item).unwrap();
        for cost in costs.clone() {
            let option = builder.option((), [item]).unwrap();
            builder.set_cost(option, cost * factor).unwrap();
        }
    }
    builder.build()
}

#[test]
fn the_solutions_of_pieces_are_combined_in_order_of_cost() {
    let factors = [7, 0, -3];
    let mut all = vec![0];
    for factor in factors {
        let add = |sum| (0..25).map(move |cost| sum + i128::from(cost * factor));
        all = all.into_iter().flat_map(add).collect();
    }
    all.sort_unstable();
    let problem = menus(&factors, 0..25);
    for wanted in [2, 100, usize::MAX] {
        let mut cheapest = problem.search().cheapest(wanted);
        cheapest.finish().unwrap();
        assert_eq!(cheapest.summary().pieces, Some(3));
        let costs: Vec<_> = cheapest.solutions().map(|one| one.cost()).collect();
        assert_eq!(costs, all[..wanted.min(all.len())]);
        let distinct: BTreeSet<_> = cheapest
            .solutions()
            .map(|one| Vec::from_iter(one.ids()))
            .collect();
        assert_eq!(distinct.len(), costs.len());
    }
}

#[test]
fn more_combinations_of_pieces_than_fit_in_memory_are_an_error() {
    let problem = menus(&[1; 400], 0..14);
    let mut cheapest = problem.search().cheapest(usize::MAX);
    assert_eq!(cheapest.finish(), Err(Stop::Memory));
    assert_eq!(cheapest.best().map(|best| best.cost()), Some(0));
}

#[test]
fn presolve_compares_the_colours_of_very_long_options() {
    // The second option is the cheaper for `b`, but differs from the first in its last colour.
    const ITEMS: usize = 100_000;
    let names =
        |colour: &str| String::from_iter((1..ITEMS).rev().map(|nth| format!(" s{nth}{colour}")));
    let (items, red) = (names(""), names(":red"));
    let text = format!(
        "a b | s0{items}\na{red} s0:red |1\nb{red} s0:blue |2\nb s0:red{red} |4\nb{red} |8\n"
    );
    let problem = quadrille::cover::dlx::parse(&text).unwrap().problem;
    let mut cheapest = problem.search().cheapest(1);
    cheapest.finish().unwrap();
    assert_eq!(cheapest.best().map(|best| best.cost()), Some(5));
}

#[test]
fn a_count_that_follows_a_listing_from_tables_heeds_its_limit() {
    const EAGER: Tuning = Tuning {
        presolve: false,
        planning_delay: [0, 0],
        planning_share: 1000.0,
        trailing_table_share: 1000.0,
        ..Tuning::DEFAULT
    };
    // The search first takes two cells of one colour, and dynamic programming overtakes it there.
    let cell = |row, column| ('c', 20 * row + column);
    let choices = [vec![('a', 0), cell(0, 0), cell(7, 19)], vec![('a', 0)]];
    let across = cells(8, 19).map(|(row, at)| vec![cell(row, at), cell(row, at + 1)]);
    let down = cells(7, 20).map(|(row, at)| vec![cell(row, at), cell(row + 1, at)]);
    let board = problem("", choices.into_iter().chain(across).chain(down));
    let (total, mut search) = (board.count(), board.search().tuning(&EAGER));
    assert!(search.next_solution().unwrap().is_some());
    assert_eq!(
        search.summary().algorithm,
        Some(Algorithm::DynamicProgramming)
    );
    search.set_limits(Limits::new().steps(10));
    assert_eq!(search.count(), Err(Stop::Steps));
    assert!(search.next_solution().unwrap().is_some());
    search.set_limits(Limits::new());
    assert_eq!(search.count(), Ok(total));
}
