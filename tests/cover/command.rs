//! `quadrille cover`

use quadrille::cover::dlx;
use snapbox::cmd::{Command, OutputAssert, cargo_bin};

use crate::problems::{Classic, dominoes, queens};

const SMALL: &str = "a 1:2|b | x\na b x:red\nb x:red\nb x:blue\n";

pub fn cover(args: &str, input: &str) -> OutputAssert {
    Command::new(cargo_bin!("quadrille"))
        .arg("cover")
        .args(args.split(' '))
        .stdin(input)
        .assert()
}

fn lines(run: &OutputAssert) -> Vec<&str> {
    let mut lines: Vec<_> = str::from_utf8(&run.get_output().stdout)
        .unwrap()
        .lines()
        .collect();
    lines.sort_unstable();
    lines
}

pub fn queens_text(n: usize) -> String {
    text(&queens(n))
}

pub fn text(problem: &Classic) -> String {
    let name = |(line, nth): &(char, usize)| format!("{line}{nth} ");
    let mut text: String = problem
        .primary_items()
        .map(|(item, _)| name(item))
        .collect();
    text += "| ";
    text.extend(problem.secondary_items().map(name));
    for (option, _) in problem.options() {
        text += "\n";
        text.extend(problem.items_of(option).map(|(item, _)| name(item)));
    }
    assert_eq!(
        dlx::parse(&text).unwrap().problem.options().len(),
        problem.options().len()
    );
    text
}

#[test]
fn it_counts_and_lists() {
    for args in [
        "-",
        "--count -",
        "--count --engine links --threads 2",
        "--limit 5",
    ] {
        cover(args, SMALL).success().stdout_eq("2\n").stderr_eq("");
    }
    cover("--count --limit 1", SMALL).success().stdout_eq("1\n");
    assert_eq!(lines(&cover("--all", SMALL).success()), ["1", "1 2"]);
    assert_eq!(
        lines(&cover("--all --format options", SMALL)),
        ["a b x:red", "a b x:red | b x:red"]
    );
    assert_eq!(lines(&cover("--first", SMALL).success()).len(), 1);
    assert_eq!(lines(&cover("--all --limit 7", &queens_text(8))).len(), 7);
    assert_eq!(
        lines(&cover("--all --threads 2", &queens_text(11))).len(),
        2680
    );
    cover("--all", "0:1|a\n").success().stdout_eq("\n");
}

#[test]
fn no_solution_is_status_1_only_when_one_was_asked_for() {
    cover("--count", "a b\na\n").success().stdout_eq("0\n");
    for args in ["--first", "--all"] {
        cover(args, "a b\na\n")
            .code(1)
            .stdout_eq("")
            .stderr_eq("quadrille: the problem has no solution\n");
    }
}

#[test]
fn bad_input_is_status_2() {
    let unknown =
        "quadrille: standard input: line 3: item \"c\" is not declared; --input-format [..]\n";
    cover("--count", "a b\na\nc\n")
        .code(2)
        .stdout_eq("")
        .stderr_eq(unknown);
    cover("no-such-file", "")
        .code(2)
        .stderr_eq("quadrille: no-such-file: [..]\n");
    for args in [
        "--count --all",
        "--shard 0/2",
        "--estimate --first",
        "--first --limit 2",
        ".",
    ] {
        cover(args, SMALL).code(2).stdout_eq("");
    }
}

#[test]
fn a_dropped_option_is_a_warning() {
    let warning =
        "quadrille: standard input: line 2: the option has no primary item, and is dropped\n";
    cover("--first", "a | x\nx\na\n")
        .success()
        .stdout_eq("2\n")
        .stderr_eq(warning);
}

#[test]
fn a_timeout_is_status_3_and_prints_no_count() {
    let messages =
        "quadrille: [..] solutions so far, [..]\nquadrille: the time limit was reached\n";
    cover("--count --timeout 0.1", &queens_text(30))
        .code(3)
        .stdout_eq("")
        .stderr_eq(messages);
}

#[test]
fn an_estimate_has_its_error() {
    let run = cover("--estimate --seed 3", &queens_text(10)).success();
    let text = String::from_utf8(run.get_output().stdout.clone()).unwrap();
    let solutions: f64 = text.split(' ').next().unwrap().parse().unwrap();
    assert!((600.0..850.0).contains(&solutions), "{text}");
    run.stdout_eq("[..] solutions\n[..] nodes\n");
}

#[test]
fn an_estimate_that_finds_nothing_does_not_claim_to_be_exact() {
    cover("--estimate", &queens_text(3))
        .success()
        .stdout_eq("0 ± inf solutions\n[..] nodes\n")
        .stderr_eq("quadrille: no sample reached a solution[..]\n");
}

#[test]
fn a_deep_problem_is_read_and_solved() {
    let items: Vec<String> = (0..100_000).map(|item| format!("i{item}")).collect();
    let identity = items.join(" ") + "\n" + &items.join("\n");
    cover("--count", &identity).success().stdout_eq("1\n");
}

#[test]
fn a_count_that_outgrows_its_memo_says_so() {
    let board = text(&dominoes(14, 14));
    let warning =
        |run: OutputAssert| String::from_utf8_lossy(&run.get_output().stderr).contains("--memo");
    assert!(!warning(cover("--count", &board).success()));
    assert!(warning(
        cover("--count --threads 1 --memo 1 --timeout 2", &board).code(3)
    ));
}

#[test]
fn the_statistics_name_the_structure_and_the_method() {
    let board = text(&dominoes(16, 16));
    let run = cover("--count --threads 1 --stats", &board).success();
    let said = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(
        said.contains("width: 1") && said.ends_with("method: dynamic programming\n"),
        "{said}"
    );

    let run = cover("--count --threads 1 --stats --format json", &board).success();
    let report: serde_json::Value = serde_json::from_slice(&run.get_output().stderr).unwrap();
    assert_eq!(
        (&report["pieces"], &report["algorithm"]),
        (&1.into(), &"dynamic-programming".into())
    );
    assert!(
        report["seconds"].is_f64()
            && report["nodes"].is_u64()
            && report["removed_options"].is_u64()
    );
}
