//! The program on the public puzzle sets.

use crate::{command, common, run};

#[test]
#[ignore = "reads the corpora"]
fn the_verdicts_of_puzzles_that_broke_other_solvers() {
    let lines = common::corpus_lines("puzzles/verdicts.txt");
    let expected: String = lines
        .iter()
        .map(|line| format!("{}\n", &line[82..]))
        .collect();
    for engine in ["auto", "links"] {
        assert_eq!(
            run(&format!("solve --engine {engine}"), &lines.join("\n")).1,
            expected
        );
    }
}

#[test]
#[ignore = "reads the corpora"]
fn both_engines_print_the_same() {
    for name in [
        "17-clue",
        "top1465",
        "hardest-1106",
        "multi-solution",
        "tdoku-tests",
    ] {
        let text =
            std::fs::read_to_string(common::corpus_path(&format!("puzzles/{name}.txt"))).unwrap();
        let (auto, links) = (run("solve", &text), run("solve --engine links", &text));
        assert!((auto.0, &auto.1) == (links.0, &links.1), "{name}");
        let records = common::corpus_lines(&format!("puzzles/{name}.txt"));
        assert_eq!(auto.1.lines().count(), records.len());
    }
}

/// Each row has a file, arguments, whether it must be read or refused, and a word of the refusal.
#[test]
#[ignore = "reads the corpora"]
fn files_that_other_programs_wrote_are_read_or_clearly_refused() {
    let mut cases = 0;
    for line in common::corpus_lines("inputs/cases.tsv") {
        let [name, arguments, outcome, word] = Vec::from_iter(line.split('\t'))[..] else {
            continue;
        };
        if arguments.starts_with("cover") {
            continue;
        }
        let path = common::corpus_path(&format!("inputs/{name}"));
        let output = command(arguments).arg(&path).output().unwrap();
        let expected = std::fs::read(format!("{}.expected", path.display())).ok();
        let message = String::from_utf8_lossy(&output.stderr).replace(name, "");
        let is_read = outcome != "refuse" && expected.as_ref() == Some(&output.stdout);
        let is_refused = outcome != "read"
            && !output.status.success()
            && matches!(&output.stdout[..], b"" | b"invalid\n")
            && (word == "-" || message.contains(word))
            && message.matches("quadrille:").count() == 1;
        assert!(is_read || is_refused, "{name}: {output:?}");
        cases += 1;
    }
    assert!(cases >= 37);
}
