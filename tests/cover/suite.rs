//! The suite of benchmark problems, and shards under GNU parallel.

use std::fs;
use std::path::Path;

use quadrille::Limits;
use quadrille::cover::dlx;
use snapbox::cmd::{Command, cargo_bin};

use crate::command::queens_text;
use crate::common::corpus_path;

#[test]
#[ignore = "reads the corpora"]
fn every_count_of_the_suite_is_reached() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cover-suite");
    Command::new("python3")
        .arg(corpus_path("cover/make.py"))
        .arg(&folder)
        .assert()
        .success();
    let files: Vec<_> = fs::read_dir(folder).unwrap().collect();
    assert!(files.len() >= 17);
    for file in files {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        let count = dlx::parse(&text)
            .unwrap()
            .problem
            .search()
            .threads(2)
            .count()
            .unwrap();
        let title = text.lines().next().unwrap();
        assert!(
            title.ends_with(&format!(": {count} solutions")),
            "{title}, but counted {count}"
        );
    }
}

/// The fields of each row of a table of answers.
fn answers(name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(corpus_path(name)).unwrap();
    let rows = text.lines().filter(|line| !line.starts_with('#'));
    rows.map(|row| row.split('\t').map(String::from).collect())
        .collect()
}

#[test]
#[ignore = "reads the corpora"]
fn every_count_of_knuths_benchmarks_is_reached() {
    let rows = answers("cover/knuth.tsv");
    assert!(rows.len() >= 18);
    for row in rows {
        let file = fs::File::open(corpus_path(&format!("cover/{}.dlx", row[0]))).unwrap();
        assert_eq!(
            dlx::read(file).unwrap().problem.count().to_string(),
            row[1],
            "{}",
            row[0]
        );
    }
}

#[test]
#[ignore = "reads the corpora"]
fn the_hard_searches_are_answered() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cover-hard");
    Command::new("python3")
        .arg(corpus_path("cover/hard.py"))
        .arg(&folder)
        .assert()
        .success();
    let mut rows = answers("cover/hard.tsv");
    rows.retain(|row| row[1] == "2");
    assert!(rows.len() >= 13);
    for row in rows {
        let text = fs::read_to_string(folder.join(format!("{}.2.dlx", row[0]))).unwrap();
        let most = if text.lines().next().unwrap().ends_with("--first") {
            1
        } else {
            u64::MAX
        };
        let problem = dlx::parse(&text).unwrap().problem;
        let mut search = problem.search().limits(Limits::new().steps(20_000_000));
        assert_eq!(
            search.count_up_to(most).unwrap().to_string(),
            row[2],
            "{}",
            row[0]
        );
    }
}

#[test]
#[ignore = "runs GNU parallel"]
fn shards_under_gnu_parallel_add_up() {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("queens-12.dlx");
    fs::write(&file, queens_text(12)).unwrap();
    let run = Command::new("parallel")
        .arg("--quote")
        .arg(cargo_bin!("quadrille"))
        .args(["cover", "--count", "--threads", "1", "--shard", "{}/8"])
        .arg(file)
        .arg(":::")
        .args((1..=8).map(|shard| shard.to_string()))
        .assert()
        .success();
    let lines = str::from_utf8(&run.get_output().stdout).unwrap().lines();
    let counts: Vec<u64> = lines.map(|line| line.parse().unwrap()).collect();
    assert_eq!((counts.len(), counts.iter().sum()), (8, 14_200));
}
