//! The suite of benchmark problems, and shards under GNU parallel.

use std::fs;
use std::path::{Path, PathBuf};

use quadrille::Limits;
use quadrille::cover::dlx;
use snapbox::cmd::{Command, cargo_bin};

use crate::command::{cover, queens_text};
use crate::common::corpus_path;

/// The folder of problems that a script among the corpora writes.
fn written_by(script: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("cover-{script}"));
    let script = corpus_path(&format!("cover/{script}.py"));
    Command::new("python3")
        .arg("-B")
        .args([&script, &folder])
        .assert()
        .success();
    folder
}

#[test]
#[ignore = "reads the corpora"]
fn every_count_of_the_suite_is_reached() {
    let folder = written_by("make");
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
    let folder = written_by("hard");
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
#[ignore = "reads the corpora"]
fn every_least_cost_is_reached() {
    let folder = written_by("costs");
    let rows = answers("cover/costs.tsv");
    assert!(rows.len() >= 32);
    for row in rows {
        let name = format!("{}.dlx", row[0]);
        let file = fs::File::open(folder.join(&name))
            .or_else(|_| fs::File::open(corpus_path("cover").join(name)));
        let problem = dlx::read(file.unwrap()).unwrap().problem;
        let mut cheapest = problem
            .search()
            .limits(Limits::new().steps(3_000_000))
            .cheapest(1);
        assert_eq!(cheapest.finish(), Ok(()), "{}", row[0]);
        assert_eq!(
            cheapest.best().unwrap().cost().to_string(),
            row[1],
            "{}",
            row[0]
        );
    }
}

#[test]
#[ignore = "runs GNU parallel"]
fn shards_under_gnu_parallel_add_up_unless_one_is_killed() {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("queens-12.dlx");
    fs::write(&file, queens_text(12)).unwrap();
    let recipe = |killed: u32| {
        let shard = r#""$0" cover --count --threads 1 --shard $2/8 --format json "$1""#;
        let run = Command::new("parallel")
            .args([
                "--quote",
                "sh",
                "-c",
                &format!("[ $2 = {killed} ] && kill -9 $$; {shard}"),
            ])
            .args([cargo_bin!("quadrille"), &file])
            .arg(":::")
            .args((1..=8).map(|shard| shard.to_string()));
        cover(
            "--merge -",
            str::from_utf8(&run.output().unwrap().stdout).unwrap(),
        )
    };
    recipe(0).success().stdout_eq("14200\n");
    recipe(5)
        .code(2)
        .stdout_eq("")
        .stderr_eq("quadrille: shard 5/8 is missing\n");
}

#[test]
#[ignore = "reads the corpora"]
fn every_network_is_counted() {
    let rows = answers("cover/public.tsv");
    let networks = rows.iter().filter(|row| row[1] == "count");
    assert!(networks.clone().count() >= 5);
    for row in networks {
        let text = fs::read_to_string(corpus_path(&format!("cover/{}", row[0]))).unwrap();
        let problem = dlx::parse(&text).unwrap().problem;
        let count = problem
            .search()
            .limits(Limits::new().steps(2_000_000))
            .count();
        assert_eq!(
            count.map(|count| count.to_string()).as_ref(),
            Ok(&row[2]),
            "{}",
            row[0]
        );
    }
}
