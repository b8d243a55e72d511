//! Problems that no search finishes as they are written, and that their structure makes easy.

use std::collections::BTreeSet;

use quadrille::cover::{Algorithm, Builder, Problem, Search};
use quadrille::{Count, Limits};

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
        (least, smallest_gap) = (least + costs[0], smallest_gap.min(costs[1] - costs[0]));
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
