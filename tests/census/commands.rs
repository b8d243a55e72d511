use snapbox::cmd::{Command, OutputAssert, cargo_bin};

use crate::{ALL_GRIDS, HARD, SPARSE, grid};

const UNIQUE: &str =
    "...3..8..64.8...5.875.....15...7.2.6....9....2.9.8...54.....769.2...8.13..7..5...";

fn run(arguments: &str, input: &str) -> OutputAssert {
    let command = Command::new(cargo_bin!("quadrille"));
    command.args(arguments.split(' ')).stdin(input).assert()
}

#[test]
fn count_answers_each_puzzle_in_order() {
    let (clash, stuck) = (grid("11"), grid("12345678.........9"));
    let input = format!("{UNIQUE}\n{SPARSE}\n{clash}\n{stuck}\n{UNIQUE}\n");
    run("count", &input)
        .code(1)
        .stdout_eq("1\n14501271\ninvalid\n0\n1\n")
        .stderr_eq("[..]line 3[..]row 1[..]\n");
}

#[test]
fn count_stops_at_the_limit() {
    let input = format!("{UNIQUE}\n{SPARSE}\n{HARD}\n");
    run("count --limit 2", &input)
        .success()
        .stdout_eq("1\n2\n2\n");
    run("count --limit 20000000", &input)
        .success()
        .stdout_eq("1\n14501271\n20000000\n");
    run("count --limit 0", "").code(2);
}

#[test]
fn count_takes_other_sizes_and_variants() {
    run("count", "1234............\n")
        .success()
        .stdout_eq("12\n");
    run("count --limit 5", "1234............\n")
        .success()
        .stdout_eq("5\n");
    run("count --diagonal", "1234............\n")
        .success()
        .stdout_eq("2\n");
    run("count", &".".repeat(64))
        .success()
        .stdout_eq("29136487207403520\n");
}

#[test]
fn count_heeds_pencil_marks() {
    let marks = |line: &str, first: &str| {
        let cell = |given: char| match given {
            '.' => "123456789".into(),
            _ => "123456789".replace(|digit| digit != given, "."),
        };
        let rest: String = line.chars().skip(1).map(cell).collect();
        format!("{first}{rest}\n")
    };
    // The first cell of `UNIQUE` is 1 or 9. That of `SPARSE` has a 3 and a 2 in its box.
    let input = [
        marks(UNIQUE, "1.......9"),
        marks(UNIQUE, ".2345678."),
        marks(SPARSE, "1..456789"),
    ];
    run("count", &input.concat())
        .success()
        .stdout_eq("1\n0\n14501271\n");
}

#[test]
fn a_timeout_gives_a_lower_bound() {
    run("count --threads 1 --timeout 0.3", HARD)
        .code(3)
        .stdout_eq("at least [..]\n")
        .stderr_eq("[..]time limit[..]\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_blank_variant_is_counted_on_the_threads_asked_for() {
    // With rows for regions these are the Latin squares of order 9, which are slow to count.
    let regions = String::from_iter(('1'..='9').flat_map(|row| [row; 9]));
    let mut child = std::process::Command::new(cargo_bin!("quadrille"))
        .args([
            "count",
            "--threads",
            "8",
            "--timeout",
            "20",
            "--regions",
            &regions,
        ])
        .arg(".".repeat(81))
        .spawn()
        .unwrap();
    let (tasks, mut threads) = (format!("/proc/{}/task", child.id()), 0);
    while threads < 8 && child.try_wait().unwrap().is_none() {
        threads = std::fs::read_dir(&tasks).map_or(0, Iterator::count);
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(threads >= 8);
}

#[test]
fn count_estimates() {
    let input = format!("{UNIQUE}\n{SPARSE}\n{}\n", grid("1..2..3"));
    run("count --estimate --samples 8", &input)
        .success()
        .stdout_eq("1 ± 0\n14501271 ± 0\n1.[..]e19 ± 0.[..]e19\n");
    run("count --estimate", "1234............\n")
        .success()
        .stdout_eq("12 ± 0\n");
    run("count --estimate --samples 500", &format!("{:.<64}", "1"))
        .success()
        .stdout_eq("[..]e15 ± [..]e15\n");
}

#[test]
fn only_a_proof_gives_zero_with_no_error() {
    run("count --estimate", &grid("12345678.........9").to_string())
        .success()
        .stdout_eq("0 ± 0\n");
    run("grids --size 25 --diagonal --estimate --samples 2", "")
        .success()
        .stdout_eq("0 ± inf\n")
        .stderr_eq("[..]no sample reached a solution[..]\n");
}

#[test]
fn only_a_poor_estimate_gets_a_warning() {
    run("count --estimate --samples 100", &format!("{:.<256}", "1"))
        .success()
        .stderr_eq("[..]line 1: [..]may be far too low\n");
    run("grids --estimate --samples 2000", "")
        .success()
        .stderr_eq("");
}

#[test]
fn grids_prints_the_number() {
    run("grids", "")
        .success()
        .stdout_eq(format!("{ALL_GRIDS}\n"));
    run("grids --size 6", "").success().stdout_eq("28200960\n");
    run("grids --size 6 --distinct", "")
        .success()
        .stdout_eq("49\n");
    run("grids --size 16 --estimate --samples 50", "")
        .success()
        .stdout_eq("[..]e98 ± [..]e98\n");
}

#[test]
fn grids_refuses_what_it_cannot_count() {
    for arguments in ["--size 10", "--size 16 --distinct", "--diagonal"] {
        run(&format!("grids {arguments}"), "")
            .code(2)
            .stdout_eq("")
            .stderr_eq("[..]--estimate[..]\n");
    }
    run("grids --size 7", "").code(2);
    run("grids --bounds --distinct", "").code(2);
}

#[test]
#[cfg(unix)]
fn a_long_file_of_regions_is_refused_and_not_cut_short() {
    let map = |comment| format!("aabb\naabb\nccdd\nccdd\n{}\n", "#".repeat(comment));
    run("grids --regions /dev/stdin", &map(65_515))
        .success()
        .stdout_eq("288\n");
    run("grids --regions /dev/stdin", &map(65_516))
        .code(2)
        .stderr_eq("[..]longer than the limit of 64 KiB\n...");
}

#[test]
fn grids_shows_the_bounds() {
    run("grids --size 4 --bounds", "").success().stdout_eq(
        "\
Choices in each cell, by row
...
Choices in each cell, by column
...
Choices in each cell, by box
...
Choices in each cell, the fewest of the three
  4 3  2 1
  2 1  2 1

  2 2  2 1
  1 1  1 1

Upper bound from no rule, 4^16
  4294967296
  about 4.29 x 10^9, 1.49 x 10^7 times the number of grids

Upper bound from one rule, (4!)^4
  331776
  about 3.32 x 10^5, 1.15 x 10^3 times the number of grids

Upper bound from the fewest choices
  768
  about 7.68 x 10^2, 2.67 x 10^0 times the number of grids

Number of grids
  288
  about 2.88 x 10^2
",
    );
}
