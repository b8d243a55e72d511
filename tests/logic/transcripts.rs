//! The programs print what the manuals say that they do.

use std::fs;
use std::process::Command;

use crate::common::corpus_path;
use crate::puzzles::INKALA;

fn output(command_line: &str) -> String {
    let mut words = command_line.split_whitespace();
    let program = match words.next() {
        Some("sudokut") => env!("CARGO_BIN_EXE_sudokut"),
        Some("quadrille") => env!("CARGO_BIN_EXE_quadrille"),
        _ => panic!("no such program: {command_line}"),
    };
    String::from_utf8(Command::new(program).args(words).output().unwrap().stdout).unwrap()
}

#[test]
fn of_our_pages() {
    for page in "hints techniques sudokut counting".split(' ') {
        let text =
            fs::read_to_string(format!("{}/docs/{page}.md", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let blocks = text
            .split("```console")
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap());
        let transcripts: Vec<&str> = blocks
            .flat_map(|block| block.split("\n$ ").skip(1))
            .collect();
        assert!(!transcripts.is_empty());
        for transcript in transcripts {
            let (command_line, expected) = transcript.split_once('\n').unwrap();
            assert_eq!(
                output(command_line).trim_end(),
                expected.trim_end(),
                "{command_line}"
            );
        }
    }
}

#[test]
fn of_the_excerpt_from_a_nested_chain() {
    let page = include_str!("../../docs/techniques.md");
    let excerpt = page.split("```text\n").nth(1).unwrap();
    let excerpt = excerpt.split("```").next().unwrap();
    assert!(output(&format!("quadrille explain {INKALA}")).contains(excerpt));
}

#[test]
#[ignore = "reads the corpora"]
fn of_the_manual_of_sudokut() {
    let manual = fs::read_to_string(corpus_path("reference/sudokut-0.2.txt")).unwrap();
    let transcripts: Vec<&str> = manual.split("\nshell> ").skip(1).collect();
    assert_eq!(transcripts.len(), 10);
    for transcript in transcripts {
        let arguments = if transcript.starts_with("sudokut -diff") {
            2
        } else {
            1
        };
        let command_line: String = transcript.split_inclusive('\n').take(arguments).collect();
        // Nothing marks the end of a transcript but the start of the next paragraph.
        let rest = &transcript[command_line.len()..];
        let paragraphs = [
            "You can",
            "Unless the",
            "If the",
            "Note that",
            "The returned",
            "Here is",
            "Both",
        ];
        let end = paragraphs.iter().filter_map(|start| rest.find(start)).min();
        let expected = &rest[..end.unwrap_or(rest.len())];
        assert_eq!(
            output(&command_line).trim_end(),
            expected.trim_end(),
            "{command_line}"
        );
    }
}
