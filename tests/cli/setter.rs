//! `candidates` and `redundant`, and the clues that conflict.

use crate::{run, succeed};

#[test]
fn candidates_are_a_line_of_words_or_marks_in_json() {
    let thermo = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3";
    assert!(succeed("candidates", thermo).starts_with("12 23 34 1234 "));
    let json = succeed("candidates --format json", thermo);
    assert!(
        json.contains(r#""marks":["12","23","34","1234","#),
        "{json}"
    );
    assert_eq!(succeed("count", &json), succeed("count", thermo));
    // The marks are there even where they rule nothing out.
    assert!(succeed("candidates --format json", ".Shape~4x4").contains(r#""marks":["1234","#));
}

#[test]
fn redundant_names_givens_and_rules() {
    let puzzles = ".Shape~4x4.~R1C1_1.Sum~1~R1C1";
    assert_eq!(
        succeed("redundant", puzzles),
        "given r1c1, rule 1 (sum at r1c1)\n"
    );
    assert_eq!(succeed("redundant", ".Shape~4x4.~R1C1_1"), "minimal\n");
}

#[test]
fn the_clues_that_conflict_are_named() {
    let puzzle = ".Shape~4x4.~R4C4_1.Thermo~R1C1~R1C2~R1C3.Cage~3~R1C3~R2C3";
    for command in ["solve", "candidates", "redundant"] {
        let (status, stdout, stderr) = run(command, puzzle);
        assert_eq!((status, stdout.as_str()), (1, "none\n"));
        let names = "these conflict: rule 1 (thermo at r1c1), rule 2 (cage at r1c3)\n";
        assert!(stderr.ends_with(names), "{stderr}");
    }
}
