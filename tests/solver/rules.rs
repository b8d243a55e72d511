//! Killer Sudoku and the other variants, against brute force.

use quadrille::cover::Engine;
use quadrille::sudoku::matrix::{self, Placement};
use quadrille::sudoku::{AutoSolver, Puzzle, PuzzleError, Rule, Shape, SolveError};

use crate::common::plain_rules::{KINDS, Maker, grids, keeps, keeps_in};

pub fn blank(shape: &str, rules: impl IntoIterator<Item = Rule>) -> Result<Puzzle, PuzzleError> {
    let shape: Shape = shape.parse().unwrap();
    Puzzle::new(shape.clone(), vec![0; shape.side().pow(2)])?.with_rules(rules)
}

fn cage(sum: u32, cells: &[(usize, usize)]) -> Rule {
    Rule::Cage {
        cells: cells.to_vec(),
        sum: Some(sum),
    }
}

/// Compares `cases` sets of rules on each small shape with brute force. Some must have solutions.
fn agree(cases: u8, make: impl Fn(&mut Maker) -> Vec<Rule>) {
    let mut solvable = 0;
    for (shape, start, grids) in &*SMALL {
        for seed in 0..cases {
            let mut maker = Maker::new(grids, seed).of_shape(shape);
            let rules = make(&mut maker);
            let mut givens = start.clone();
            givens.resize(maker.grid.len(), 0);
            let puzzle = Puzzle::new(shape.clone(), givens).unwrap();
            let puzzle = puzzle.with_rules(rules.clone()).unwrap();
            let expected: Vec<_> = grids
                .iter()
                .filter(|grid| keeps_in(shape, grid, &rules))
                .collect();
            for engine in [Engine::Auto, Engine::Links] {
                let count = AutoSolver::new().engine(engine).count(&puzzle).unwrap();
                assert_eq!(count, expected.len() as u64, "{puzzle:?}");
            }
            for solution in puzzle.solutions().take(20) {
                assert!(
                    expected.iter().any(|grid| *grid == solution.values()),
                    "{puzzle:?}"
                );
            }
            for grid in grids
                .iter()
                .step_by(grids.len() / 20)
                .chain(expected.first().copied())
            {
                let filled = Puzzle::new(shape.clone(), grid.clone()).unwrap();
                let filled = filled.with_rules(rules.clone()).unwrap();
                assert_eq!(
                    filled.check().is_ok(),
                    keeps_in(shape, grid, &rules),
                    "{filled:?}"
                );
                assert_eq!(
                    filled.count(),
                    u64::from(keeps_in(shape, grid, &rules)),
                    "{filled:?}"
                );
            }
            solvable += usize::from(!expected.is_empty());
        }
    }
    assert!(solvable > 0);
}

/// A shape, its first cells, and all the grids that begin so.
type Family = (Shape, Vec<u8>, Vec<Vec<u8>>);

pub static SMALL: std::sync::LazyLock<[Family; 6]> = std::sync::LazyLock::new(|| {
    [
        ("2x2", &[][..]),
        ("2x2+diagonal", &[]),
        ("jigsaw:1112133243324442", &[]),
        ("2x3", &[1, 3, 5, 2, 4, 6, 4, 6]),
        ("2x3", &[2, 4, 6, 1, 3, 5, 5, 1]),
        ("3x2+diagonal", &[3]),
    ]
    .map(|(shape, start)| {
        let shape: Shape = shape.parse().unwrap();
        let grids = grids(&shape, start);
        (shape, start.to_vec(), grids)
    })
});

#[test]
fn each_rule_alone_counts_as_brute_force_does() {
    for kind in 0..KINDS {
        agree(if matches!(kind, 11..=16) { 1 } else { 3 }, |maker| {
            maker.rule(kind)
        });
    }
}

#[test]
fn mixed_rules_count_as_brute_force_does() {
    agree(20, |maker| {
        let kinds: Vec<_> = (0..2 + maker.below(4))
            .map(|_| maker.below(KINDS))
            .collect();
        kinds
            .into_iter()
            .flat_map(|kind| maker.rule(kind))
            .collect()
    });
}

#[test]
fn killers_with_gaps_overlaps_and_wrong_sums_count_as_brute_force_does() {
    agree(30, |maker| {
        let mut cages = maker.killer(5);
        for _ in 0..maker.below(4) {
            cages.swap_remove(maker.below(cages.len().min(3)));
            cages.extend(maker.killer(3).into_iter().take(maker.below(2)));
        }
        if let (0, Rule::Cage { sum: Some(sum), .. }) = (maker.below(5), &mut cages[0]) {
            *sum += 1;
        }
        cages
    });
}

#[test]
fn little_killers_count_as_brute_force_does() {
    agree(10, |maker| {
        let count = 2 + maker.below(6);
        let mut sums = maker.little_killers(count);
        if let (0, Rule::Sum { sum, .. }) = (maker.below(5), &mut sums[0]) {
            *sum += 1;
        }
        sums
    });
}

#[test]
fn an_automaton_is_minimised_and_one_with_too_many_states_is_refused() {
    let row = (0..9).map(|column| (0, column));
    // The state is the whole sum, though only its parity matters.
    let add = |sum: &u32, value: u8| Some(sum + u32::from(value));
    let even = Rule::automaton(row.clone(), 9, 0, add, |sum| sum % 2 == 0).unwrap();
    assert!(matches!(&even, Rule::Automaton { next, .. } if next.len() == 1 + 8 * 2 + 1));
    assert_eq!(
        blank("3x3", [even]).unwrap().solve(),
        Err(SolveError::NoSolution)
    );

    let append = |number: &u64, value: u8| Some(number * 10 + u64::from(value));
    let error = Rule::automaton(row, 9, 0, append, |_| true).unwrap_err();
    assert!(
        error.to_string().contains("at most 55555 states"),
        "{error}"
    );
    let never = Rule::automaton([(0, 0)], 4, (), |_, _| None, |_| true).unwrap();
    assert_eq!(blank("2x2", [never]).unwrap().count(), 0);
}

#[test]
fn many_long_rules_on_a_large_grid_are_refused() {
    let row = Vec::from_iter((0..25).map(|column| (0, column)));
    let all = Vec::from_iter((0..625).map(|at| (at / 25, at % 25)));
    for rule in [
        Rule::Sum {
            cells: all.clone(),
            sum: 8125,
        },
        Rule::Between { cells: all },
        Rule::Sandwich {
            cells: row.clone(),
            sum: 150,
        },
        Rule::XSum {
            cells: row.clone(),
            sum: 150,
        },
        Rule::Quad {
            cells: row.clone(),
            values: (1..=25).collect(),
        },
        Rule::Skyscraper {
            cells: row,
            count: 9,
        },
    ] {
        let times = 5000 / rule.cells().len();
        let error = blank("5x5", vec![rule; times]).unwrap_err().to_string();
        assert!(error.contains("at most 20000 states"), "{error}");
    }
}

#[test]
fn an_impossible_rule_has_no_solution_and_is_no_error() {
    let cells = vec![(0, 0), (0, 1)];
    for rule in [
        cage(0, &cells),
        cage(2, &cells),
        cage(18, &cells),
        cage(u32::MAX, &cells),
        Rule::Whisper {
            cells: cells.clone(),
            difference: u32::MAX,
        },
        Rule::Sum {
            cells: cells.clone(),
            sum: u32::MAX,
        },
        Rule::XSum {
            cells: cells.clone(),
            sum: u32::MAX,
        },
        Rule::Skyscraper {
            cells: cells.clone(),
            count: 0,
        },
        Rule::Quad {
            cells: cells.clone(),
            values: vec![1, 2, 3],
        },
        Rule::Sandwich {
            cells: (0..9).map(|row| (row, 0)).collect(),
            sum: 1,
        },
        Rule::Table {
            cells,
            allowed: vec![],
        },
        Rule::Arrow {
            cells: (0..81).map(|at| (at / 9, at % 9)).collect(),
        },
    ] {
        let puzzle = blank("3x3", [rule]).unwrap();
        assert_eq!(puzzle.solve(), Err(SolveError::NoSolution));
    }
}

#[test]
fn a_cage_with_too_many_sets_to_list_is_still_added_up() {
    let value = |at: usize| ((at % 25 + at / 25 * 5 + at / 125) % 25 + 1) as u8;
    let mut givens: Vec<_> = (0..625).map(value).collect();
    givens[..50].fill(0);
    let open = Puzzle::new(Shape::with_side(25).unwrap(), givens).unwrap();
    let cells: Vec<_> = (0..25).step_by(2).map(|column| (0, column)).collect();
    let kept = |rule: &Rule, grid: &Puzzle| keeps(grid.values(), std::slice::from_ref(rule));
    for rule in (150..190).map(|sum| cage(sum, &cells)) {
        let expected = open.solutions().filter(|grid| kept(&rule, grid)).count();
        let puzzle = open.clone().with_rules([rule]).unwrap();
        assert_eq!(puzzle.count(), expected as u64);
    }
}

#[test]
fn a_malformed_rule_says_which_and_why() {
    let row: Vec<_> = (0..5).map(|at| (at / 4, at % 4)).collect();
    let table = |allowed| Rule::Table {
        cells: row[..2].to_vec(),
        allowed,
    };
    for (rule, message) in [
        (
            cage(3, &[(0, 0), (0, 4)]),
            "(cage at r1c1): r1c5 is outside the grid",
        ),
        (
            cage(3, &[(1, 1), (1, 1)]),
            "(cage at r2c2): r2c2 is in it twice",
        ),
        (
            Rule::Sandwich {
                cells: row[1..].to_vec(),
                sum: 0,
            },
            "a whole row or column",
        ),
        (
            Rule::Quad {
                cells: row.clone(),
                values: vec![5],
            },
            "each from 1 to 4",
        ),
        (
            Rule::Automaton {
                cells: row.clone(),
                next: vec![],
                accepting: vec![],
            },
            "it has no state 0",
        ),
        (
            Rule::Automaton {
                cells: row.clone(),
                next: vec![vec![Some(1); 4]],
                accepting: vec![0],
            },
            "it has no state 1",
        ),
        (
            Rule::Automaton {
                cells: row.clone(),
                next: vec![vec![None; 3]],
                accepting: vec![0],
            },
            "state 0 needs a next state",
        ),
        (cage(3, &[]), "(cage): it needs at least 1 cell"),
        (
            Rule::Arrow {
                cells: vec![(0, 0)],
            },
            "(arrow at r1c1): it needs at least 2 cells",
        ),
        (
            Rule::Thermo { cells: row.clone() },
            "5 cells must all differ, and the grid has only 4",
        ),
        (
            Rule::V {
                cells: [(0, 0), (usize::MAX, 0)],
            },
            "c1 is outside the grid",
        ),
        (
            table(vec![vec![1, 2], vec![1]]),
            "combination 2 needs a value from 1 to 4",
        ),
        (
            table(vec![vec![0, 2]]),
            "combination 1 needs a value from 1 to 4",
        ),
    ] {
        let error = blank("2x2", [Rule::AntiKing, rule])
            .unwrap_err()
            .to_string();
        assert!(
            error.starts_with("rule 2 (") && error.contains(message),
            "{error}"
        );
    }
    let cells = vec![(0, 0), (0, 1), (1, 1), (0, 0)];
    assert!(
        blank(
            "2x2",
            [Rule::Whisper {
                cells,
                difference: 1
            }]
        )
        .is_ok()
    );
}

#[test]
fn rules_past_a_limit_are_refused() {
    let row: Vec<_> = (0..4).map(|column| (0, column)).collect();
    let allowed = vec![vec![1; 4]; 100_000];
    for (rule, message) in [
        (
            Rule::AntiKnight,
            "rule 2001 (anti-knight): a puzzle may have at most 2000 rules",
        ),
        (Rule::Thermo { cells: row.clone() }, "at most 5000 cells"),
        (cage(10, &row), "at most 1250 cells"),
    ] {
        let error = blank("2x2", std::iter::repeat(rule))
            .unwrap_err()
            .to_string();
        assert!(error.contains(message), "{error}");
    }
    let tables = vec![
        Rule::Table {
            cells: row,
            allowed
        };
        3
    ];
    let error = blank("2x2", tables).unwrap_err().to_string();
    assert!(error.contains("at most 1000000 values"), "{error}");
}

#[test]
fn the_classic_methods_leave_a_puzzle_with_rules_alone() {
    let classic = Puzzle::from(crate::common::sample("ordinary", 1)[0]);
    let wrong = u32::from(classic.solve().unwrap().values()[0]) % 9 + 1;
    let puzzle = classic
        .clone()
        .with_rules([cage(wrong, &[(0, 0)])])
        .unwrap();
    assert_eq!((puzzle.to_grid(), puzzle.to_candidates()), (None, None));
    let answers: Vec<_> = AutoSolver::new()
        .solve_batch(&[puzzle.clone(), classic.clone()])
        .collect();
    assert_eq!(answers, [Err(SolveError::NoSolution), classic.solve()]);
    assert_eq!(puzzle.with_rules([]), Ok(classic));
}

#[test]
fn the_public_matrix_has_the_rules() {
    let rules = [cage(3, &[(0, 0), (0, 1)])];
    let problem = matrix::build(&blank("2x2", rules).unwrap()).unwrap();
    assert_eq!(problem.count(), 288 / 6);
    let solution = problem.first_solution().unwrap();
    let placed = solution
        .iter()
        .filter(|&&&option| option != Placement::NONE);
    assert_eq!(placed.count(), 16);
}

#[cfg(feature = "serde")]
mod stored {
    use serde_json::{Value, from_str, from_value, json, to_value};

    use super::*;

    #[test]
    fn rules_read_back_and_a_puzzle_without_them_is_written_as_ever() {
        let plain = json!({"shape": "2x2", "values": vec![0; 16], "marks": null});
        assert_eq!(to_value(blank("2x2", []).unwrap()).unwrap(), plain);
        let stored = json!({"type": "cage", "sum": 3, "cells": ["r1c1", "r2c1"]});
        assert_eq!(to_value(cage(3, &[(0, 0), (1, 0)])).unwrap(), stored);

        let mut maker = Maker::new(&SMALL[0].2, 0);
        let puzzle = blank("2x2", (0..KINDS).flat_map(|kind| maker.rule(kind))).unwrap();
        let named = to_value(&puzzle).unwrap();
        let unnamed = ["shape", "values", "marks", "rules"].map(|key| named[key].clone());
        assert_eq!(from_value::<Puzzle>(named).unwrap(), puzzle);
        assert_eq!(from_value::<Puzzle>(json!(unnamed)).unwrap(), puzzle);
        assert!(from_value::<Puzzle>(json!(["2x2", vec![0; 16], null])).is_ok());
    }

    #[test]
    fn a_stored_shape_that_ends_in_rules_still_opens() {
        let puzzle = blank("2x2+diagonal", [Rule::AntiKnight]).unwrap();
        let mut named = to_value(&puzzle).unwrap();
        assert_eq!(named["shape"], "2x2+diagonal");
        named["shape"] = "2x2+diagonal+rules".into();
        let unnamed = ["shape", "values", "marks", "rules"].map(|key| named[key].clone());
        assert_eq!(from_value::<Puzzle>(named).unwrap(), puzzle);
        assert_eq!(from_value::<Puzzle>(json!(unnamed)).unwrap(), puzzle);
        assert!(from_value::<Puzzle>(json!(unnamed[..3])).is_err());
    }

    #[test]
    fn a_rule_that_is_not_understood_is_refused_by_name() {
        for (text, message) in [
            (
                r#"{"side":1,"type":"zipper"}"#,
                r#""zipper" is not supported"#,
            ),
            (
                r#"{"type":"cage","total":3,"cells":[]}"#,
                r#""cage" has no key "total""#,
            ),
            (
                r#"{"type":"thermo","sum":3,"cells":[]}"#,
                r#""thermo" has no key "sum""#,
            ),
            (
                r#"{"type":"whisper","cells":[]}"#,
                r#"needs the key "difference""#,
            ),
            (r#"{"type":"x","cells":["r1c1"]}"#, "has 2 cells, not 1"),
            (
                r#"{"type":"arrow","cells":["r0c1"]}"#,
                "expected a cell such as r1c1",
            ),
        ] {
            let error = from_str::<Rule>(text).unwrap_err().to_string();
            assert!(error.contains(message), "{error}");
        }
    }

    #[test]
    #[ignore = "reads the corpora"]
    fn the_published_variants_have_their_solutions_and_no_others() {
        let [puzzles, answers] = ["jsonl", "tsv"]
            .map(|ending| crate::common::corpus_lines(&format!("puzzles/variants.{ending}")));
        assert_eq!(puzzles.len(), answers.len());
        for (puzzle, answer) in puzzles.iter().zip(&answers) {
            let answer: Vec<_> = answer.split('\t').collect();
            // These take seconds unless the build is optimised in full.
            if cfg!(debug_assertions) && answer[1].parse::<f64>().unwrap() > 100.0 {
                continue;
            }
            let mut stored: Value = from_str(puzzle).unwrap();
            let givens = stored["puzzle"].as_str().unwrap().chars();
            stored["values"] = givens
                .map(|given| given.to_digit(10).unwrap_or(0))
                .collect();
            let solution = from_value::<Puzzle>(stored).unwrap().solve();
            assert_eq!(solution.unwrap().to_string(), answer[0], "{}", answer[3]);
        }
    }
}

#[cfg(feature = "fpuzzles")]
#[test]
#[ignore = "reads the corpora"]
fn published_strings_and_links_have_their_solutions_and_no_others() {
    for name in ["more-rules", "more-links"] {
        for line in crate::common::corpus_lines(&format!("puzzles/{name}.tsv")) {
            let fields = Vec::from_iter(line.split('\t'));
            let mut reader = quadrille::sudoku::read::Reader::new(fields[0].as_bytes());
            let solution = reader.next().unwrap().unwrap().puzzle.solve();
            assert_eq!(solution.unwrap().to_string(), fields[1], "{}", fields[3]);
        }
    }
}
