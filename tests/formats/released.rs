//! What a release wrote must open whole in every later one, so the files never change.
//!
//! There is a folder for each version of the formats: commit 8259181 wrote the first, and 83c97f2 the
//! second, which added rules, costs and saved games. In each, `records.jsonl` has the serde form of
//! some records, and a file for each format has their text.

use quadrille::cover::{self, dlx};
use quadrille::sudoku::game::Game;
use quadrille::sudoku::generate::{Generated, Symmetry};
use quadrille::sudoku::logic::{Candidate, Difficulty, Rating, Technique, Techniques};
use quadrille::sudoku::*;
use quadrille::{Count, Estimate, Stop};

use crate::round_trip::{FORMATS, kept, read_back};

fn records() -> Vec<Record> {
    let lines = include_str!("released/1/records.jsonl").lines();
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
        include_str!("released/1/line.txt"),
        include_str!("released/1/grid.txt"),
        include_str!("released/1/pencilmarks.txt"),
        include_str!("released/1/csv.txt"),
        include_str!("released/1/json.txt"),
    ];
    let records = records();
    for (format, text) in FORMATS.into_iter().zip(texts) {
        let expected = records.iter().map(|record| Ok(kept(record, format)));
        assert_eq!(read_back(text), Vec::from_iter(expected), "{format:?}");
        let written: String = records.iter().map(|record| format.write(record)).collect();
        assert_eq!(written, text);
    }
    let solved = read_back(include_str!("released/1/solved.txt"));
    assert!(solved.into_iter().eq(records.into_iter().take(4).map(Ok)));
}

#[test]
fn an_exact_cover_problem_reads_whole() {
    let text = include_str!("released/1/problem.dlx");
    let problem = dlx::parse(text).unwrap().problem;
    assert_eq!(problem.count(), 4);
    assert_eq!(dlx::to_string(&problem).unwrap(), text);
}

/// Each line has a type and a value of it.
#[test]
fn serde_forms_read_whole() {
    for line in include_str!("released/1/serde.txt").lines() {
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

/// JSON without the spellings that say nothing: the `+rules` after a shape, and a `ruleset` of null.
fn meaning_of(json: &str) -> serde_json::Value {
    let json = json
        .replace("+rules\"", "\"")
        .replace(",\"ruleset\":null", "");
    serde_json::from_str(&json).unwrap()
}

#[test]
fn puzzles_with_rules_read_whole_from_every_format() {
    let record = |line| {
        let record: Record = serde_json::from_str(line).unwrap();
        assert_eq!(
            meaning_of(&serde_json::to_string(&record).unwrap()),
            meaning_of(line)
        );
        record
    };
    let records = Vec::from_iter(include_str!("released/2/records.jsonl").lines().map(record));
    assert_eq!(records[0].puzzle.rules().len(), 11);
    let texts = [
        include_str!("released/2/line.txt"),
        include_str!("released/2/grid.txt"),
        include_str!("released/2/pencilmarks.txt"),
        include_str!("released/2/csv.txt"),
        include_str!("released/2/json.txt"),
    ];
    for (format, text) in FORMATS.into_iter().zip(texts) {
        let read = read_back(text).into_iter().map(Result::unwrap);
        let read = read.map(|record| {
            (
                record.title,
                record.puzzle.values().to_vec(),
                record.puzzle.rules().to_vec(),
                record.puzzle.shape().clone(),
            )
        });
        let expected = records.iter().map(|record| {
            let puzzle = &record.puzzle;
            (
                kept(record, format).title,
                puzzle.values().to_vec(),
                puzzle.rules().to_vec(),
                puzzle.shape().clone(),
            )
        });
        assert_eq!(Vec::from_iter(read), Vec::from_iter(expected), "{format:?}");
    }
}

#[test]
fn a_problem_with_costs_reads_whole() {
    let text = include_str!("released/2/costs.dlx");
    let problem = dlx::parse(text).unwrap().problem;
    let costs = problem.options().map(|(option, _)| problem.cost(option));
    assert_eq!(Vec::from_iter(costs), [7, -2, 0, 9_000_000_000]);
    assert_eq!(dlx::to_string(&problem).unwrap(), text);
}

/// A classic game, a killer and a jigsaw. Each had six moves, of which two were undone.
#[test]
fn saved_games_open_with_their_moves_and_can_be_finished() {
    for line in include_str!("released/2/games.jsonl").lines() {
        let mut game: Game = serde_json::from_str(line).unwrap();
        assert_eq!(
            meaning_of(&serde_json::to_string(&game).unwrap()),
            meaning_of(line)
        );
        assert_eq!([(); 3].map(|()| game.redo()), [true, true, false]);
        while let Some(hint) = game.hint() {
            game.follow(&hint).unwrap();
        }
        assert!(game.is_finished());
    }
}
