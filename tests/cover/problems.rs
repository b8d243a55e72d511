//! Classic problems, for the tests and the benchmarks.

#![allow(dead_code, reason = "the benchmarks use some of them")]

use quadrille::cover::tuning::Tuning;
use quadrille::cover::{Builder, Problem};

/// For tests of the searches and their memo, which dynamic programming would overtake.
pub const SEARCH_ONLY: Tuning = Tuning {
    dynamic_programming: false,
    symmetry: false,
    quick_steps: [0, 0],
    ..Tuning::DEFAULT
};

pub type Classic = Problem<(char, usize), usize>;

/// Items are a letter and a number, and the letters in `secondary` are secondary.
pub fn problem(secondary: &str, options: impl Iterator<Item = Vec<(char, usize)>>) -> Classic {
    let options: Vec<_> = options.collect();
    let mut items = options.concat();
    items.sort_unstable();
    items.dedup();
    let mut builder = Builder::new();
    for item in items {
        match secondary.contains(item.0) {
            true => builder.secondary(item).unwrap(),
            false => builder.primary(item).unwrap(),
        }
    }
    for (nth, items) in options.into_iter().enumerate() {
        builder.option(nth, items).unwrap();
    }
    builder.build()
}

pub fn cells(rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

pub fn queens(n: usize) -> Classic {
    let queen = |(r, c)| vec![('r', r), ('c', c), ('/', r + c), ('\\', n + r - c)];
    problem("/\\", cells(n, n).map(queen))
}

pub fn langford(n: usize) -> Classic {
    let pairs = cells(n, 2 * n).filter(|(digit, slot)| slot + digit + 2 < 2 * n);
    problem(
        "",
        pairs.map(|(digit, slot)| vec![('d', digit), ('s', slot), ('s', slot + digit + 2)]),
    )
}

/// Domino tilings, with the cells numbered in no useful order.
pub fn dominoes(rows: usize, columns: usize) -> Classic {
    let cell = |row, column| ('c', (row * columns + column) * 7919 % 100_003);
    let across = cells(rows, columns - 1).map(|(r, c)| vec![cell(r, c), cell(r, c + 1)]);
    let down = cells(rows - 1, columns).map(|(r, c)| vec![cell(r, c), cell(r + 1, c)]);
    problem("", across.chain(down))
}

/// `items` independent choices, each among `ways` options.
pub fn choices(items: usize, ways: usize) -> Classic {
    problem("", cells(items, ways).map(|(item, _)| vec![('c', item)]))
}

/// The partitions of a set into blocks.
pub fn partitions(n: usize) -> Classic {
    let block = |set: usize| {
        (0..n)
            .filter(|nth| set >> nth & 1 == 1)
            .map(|nth| ('e', nth))
            .collect()
    };
    problem("", (1..1 << n).map(block))
}
