//! The matrix of a puzzle with any rules has just the solutions that a plain check of them keeps.

#![no_main]

#[expect(dead_code, reason = "the rules come from the fuzzer, not from a maker")]
#[path = "../../tests/common/plain_rules.rs"]
mod plain_rules;

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use quadrille::sudoku::{Puzzle, Rule, Shape};

/// Shapes, each with first values that leave it few enough grids to try them all.
const STARTS: [(&str, &[u8]); 5] = [
    ("2x2", &[]),
    ("2x2+diagonal", &[]),
    ("2x2+windoku", &[]),
    ("jigsaw:1112133243324442", &[]),
    ("2x3", &[1, 2, 3, 4, 5, 6, 4, 5, 6, 1, 2, 3]),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok((puzzle, start)) = puzzle(&mut Unstructured::new(bytes)) else {
        return;
    };
    let mut expected = plain_rules::grids(puzzle.shape(), start);
    expected.retain(|grid| plain_rules::keeps_in(puzzle.shape(), grid, puzzle.rules()));
    let mut found = Vec::from_iter(puzzle.solutions().map(|grid| grid.values().to_vec()));
    found.sort_unstable();
    assert_eq!(found, expected, "{puzzle:?}");
    assert_eq!(puzzle.count(), expected.len() as u64, "{puzzle:?}");
});

/// A puzzle with up to six rules, and the values that it starts with.
fn puzzle(bytes: &mut Unstructured) -> Result<(Puzzle, &'static [u8])> {
    let &(shape, start) = bytes.choose(&STARTS)?;
    let shape: Shape = shape.parse().unwrap();
    let (side, mut values) = (shape.side(), start.to_vec());
    values.resize(side * side, 0);
    let mut puzzle = Puzzle::new(shape, values).unwrap();
    for _ in 0..bytes.int_in_range(1..=6)? {
        let rules = [puzzle.rules(), &[rule(bytes, side)?]].concat();
        // A malformed rule, such as one that names a cell twice, is refused and left out.
        puzzle = puzzle.clone().with_rules(rules).unwrap_or(puzzle);
    }
    Ok((puzzle, start))
}

fn rule(bytes: &mut Unstructured, side: usize) -> Result<Rule> {
    let length = bytes.int_in_range(1..=side + 2)?;
    let mut cell = || {
        bytes
            .choose_index(side * side)
            .map(|at| (at / side, at % side))
    };
    let two = [cell()?, cell()?];
    let cells: Vec<_> = (0..length).map(|_| cell()).collect::<Result<_>>()?;
    let line = Vec::from_iter((0..side).map(|row| (row, two[0].1)));
    let number = bytes.int_in_range(0..=22)?;
    Ok(match bytes.choose_index(plain_rules::KINDS)? {
        0 => Rule::Cage {
            cells,
            sum: Some(number),
        },
        1 => Rule::Cage { cells, sum: None },
        2 => Rule::Thermo { cells },
        3 => Rule::Arrow { cells },
        4 => Rule::Renban { cells },
        5 => Rule::Whisper {
            cells,
            difference: number % 7,
        },
        6 => Rule::WhiteDot { cells: two },
        7 => Rule::BlackDot { cells: two },
        8 => Rule::X { cells: two },
        9 => Rule::V { cells: two },
        10 => {
            let row = |_| {
                (0..length)
                    .map(|_| bytes.int_in_range(1..=side as u8))
                    .collect()
            };
            let allowed = (0..number).map(row).collect::<Result<_>>()?;
            Rule::Table { cells, allowed }
        }
        11 => Rule::AllDotsGiven,
        12 => Rule::AntiKnight,
        13 => Rule::AntiKing,
        14 => Rule::NonConsecutive,
        15 => Rule::DisjointGroups,
        16 => Rule::AllXvGiven,
        17 => Rule::Sum { cells, sum: number },
        18 => Rule::Sandwich {
            cells: line,
            sum: number,
        },
        19 => Rule::XSum {
            cells: if length == 1 { line } else { cells },
            sum: number,
        },
        20 => Rule::Skyscraper {
            cells: if length == 1 { line } else { cells },
            count: number % 7,
        },
        21 => Rule::Palindrome { cells },
        22 => Rule::Between { cells },
        23 => Rule::RegionSum { cells },
        24 => Rule::Entropic { cells },
        25 => Rule::Modular { cells },
        26 => Rule::Quad {
            cells,
            values: bytes
                .bytes(number as usize % 5)?
                .iter()
                .map(|it| it % 8)
                .collect(),
        },
        27 => Rule::Odd { cells },
        28 => Rule::Even { cells },
        29 => Rule::Greater { cells },
        _ => {
            // State 3 does not exist, and so is refused.
            let mut state = |_| {
                bytes
                    .int_in_range(0..=40)
                    .map(|it: u32| (it < 31).then_some(it / 10))
            };
            let next = (0..3).map(|_| (0..side).map(&mut state).collect());
            Rule::Automaton {
                cells,
                next: next.collect::<Result<_>>()?,
                accepting: vec![number % 3],
            }
        }
    })
}
