//! What the first release wrote must open whole in every later one, so the files never change.
//!
//! `records.jsonl` has the serde form of some records, and a file for each format has their text.

use quadrille::cover::{self, dlx};
use quadrille::sudoku::generate::{Generated, Symmetry};
use quadrille::sudoku::logic::{Candidate, Difficulty, Rating, Technique, Techniques};
use quadrille::sudoku::*;
use quadrille::{Count, Estimate, Stop};

use crate::round_trip::{FORMATS, kept, read_back};

fn records() -> Vec<Record> {
    let lines = include_str!("released/records.jsonl").lines();
    let record = |line| {
        let record: Record = serde_json::from_str(line).unwrap();
        let again = serde_json::to_string(&record).unwrap();
        assert_eq!(again.replace(",\"ruleset\":null", ""), line);
        record
    };
    lines.map(record).collect()
}

#[test]
fn every_format_reads_whole_and_is_still_written_so() {
    let texts = [
        include_str!("released/line.txt"),
        include_str!("released/grid.txt"),
        include_str!("released/pencilmarks.txt"),
        include_str!("released/csv.txt"),
        include_str!("released/json.txt"),
    ];
    let records = records();
    for (format, text) in FORMATS.into_iter().zip(texts) {
        let expected = records.iter().map(|record| Ok(kept(record, format)));
        assert_eq!(read_back(text), Vec::from_iter(expected), "{format:?}");
        let written: String = records.iter().map(|record| format.write(record)).collect();
        assert_eq!(written, text);
    }
    let solved = read_back(include_str!("released/solved.txt"));
    assert!(solved.into_iter().eq(records.into_iter().take(4).map(Ok)));
}

#[test]
fn an_exact_cover_problem_reads_whole() {
    let text = include_str!("released/problem.dlx");
    let problem = dlx::parse(text).unwrap().problem;
    assert_eq!(problem.count(), 4);
    assert_eq!(dlx::to_string(&problem).unwrap(), text);
}

/// Each line has a type and a value of it.
#[test]
fn serde_forms_read_whole() {
    for line in include_str!("released/serde.txt").lines() {
        let (name, json) = line.split_once(' ').unwrap();
        macro_rules! written_again {
            ($($Type:ty),+) => {
                match name {
                    $(stringify!($Type) => serde_json::from_str::<$Type>(json).and_then(|it| serde_json::to_string(&it)),)+
                    _ => panic!("{name} is no type"),
                }
            };
        }
        let again = written_again! {
            Count, Estimate, Stop, cover::Engine, cover::Statistics, cover::OptionId, cover::Shard,
            cover::TreeEstimate, Alphabet, Backend, Candidates, Cell, Clash, Digit, DigitSet, Grid, House,
            Puzzle, Shape, SolveError, KernelStatistics, census::Choices, census::ScaledEstimate, Generated<Grid>,
            Symmetry, Candidate, Difficulty, Rating, Technique, Techniques, matrix::Constraint,
            matrix::Placement, read::PuzzleFormat, write::Format
        };
        assert_eq!(again.expect(line), json, "{name}");
    }
}
