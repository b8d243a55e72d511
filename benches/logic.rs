//! Rating puzzles in each range of the scale, and with a ceiling.

#![allow(missing_docs, reason = "criterion's macros write undocumented items")]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use quadrille::sudoku::Grid;
use quadrille::sudoku::logic::{Board, Rating, Technique};

fn rate(criterion: &mut Criterion) {
    let rows = include_str!("../tests/puzzles/rated.txt").lines();
    let grids: Vec<Grid> = rows.filter_map(|row| row.get(..81)?.parse().ok()).collect();
    let rating = |grid: &Grid, ceiling| {
        let board = Board::new(grid)
            .unwrap()
            .ceiling(Rating::from_tenths(ceiling));
        board.rate().rating().map_or(u8::MAX, Rating::tenths)
    };
    let mut group = criterion.benchmark_group("rate");
    for (name, range, ceiling) in [
        ("up to 4.4", 0..=44, 75),
        ("4.5 to 7.5", 45..=75, 75),
        ("above 7.5", 76..=u8::MAX, 75),
        ("giving up at 4.4", 45..=u8::MAX, 44),
    ] {
        let mut grids = grids.clone();
        grids.retain(|grid| range.contains(&rating(grid, 75)));
        group.throughput(Throughput::Elements(grids.len() as u64));
        group.bench_function(name, |bencher| {
            bencher.iter(|| grids.iter().map(|grid| rating(grid, ceiling)).max());
        });
    }
    group.finish();
}

fn rate_trees(criterion: &mut Criterion) {
    let board = |row: &str| Board::new(&row.parse().ok()?).ok();
    let rows = include_str!("../tests/puzzles/hard.txt").lines();
    let mut hard: Vec<Board> = rows.filter_map(board).collect();
    hard.retain(|board| board.rate().rating() > Some(Rating::from_tenths(75)));
    let inkala =
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let inkala = board(inkala).unwrap();
    let mut group = criterion.benchmark_group("trees");
    group.sample_size(10);
    group.bench_function("10.7", |bencher| bencher.iter(|| inkala.rate()));
    group.bench_function("all nested dynamic chains", |bencher| {
        bencher.iter(|| inkala.instances(Technique::NestedDynamicChain));
    });
    group.throughput(Throughput::Elements(hard.len() as u64));
    group.bench_function("7.6 to 9.0", |bencher| {
        bencher.iter(|| hard.iter().map(|board| board.rate().rating()).max());
    });
    group.finish();
}

criterion_group!(benches, rate, rate_trees);
criterion_main!(benches);
