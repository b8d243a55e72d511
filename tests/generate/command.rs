use std::io::{BufRead, BufReader};
use std::process::Stdio;

use quadrille::sudoku::generate::{Generator, Symmetry};
use quadrille::sudoku::logic::{Level, Rating, Technique};
use snapbox::cmd::{Command, OutputAssert, cargo_bin};

use crate::{NO_GRID, shape};

fn run(arguments: &str) -> OutputAssert {
    let command = Command::new(cargo_bin!("quadrille")).arg("generate");
    command.args(arguments.split_whitespace()).assert()
}

fn stdout(run: &OutputAssert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn lines(generator: &Generator, name: &str, count: u64) -> String {
    let made = generator.puzzles(&shape(name), count);
    made.map(|made| format!("{}\n", made.unwrap().puzzle))
        .collect()
}

#[test]
fn it_prints_what_the_library_makes() {
    let (any, tenths) = (|| Generator::new(5), Rating::from_tenths);
    let cases = [
        ("", any(), "3x3", 1),
        ("--count 0", any(), "3x3", 0),
        ("--count 2000 --threads 3", any(), "3x3", 2000),
        (
            "--symmetry Mirror",
            any().symmetry(Symmetry::Mirror),
            "3x3",
            1,
        ),
        (
            "--count 4 --rating 3.0..4.2",
            any().rating(tenths(30)..=tenths(42)),
            "3x3",
            4,
        ),
        (
            "--rating 3..=4.2",
            any().rating(tenths(30)..=tenths(42)),
            "3x3",
            1,
        ),
        (
            "--rating 2.8",
            any().rating(tenths(28)..=tenths(28)),
            "3x3",
            1,
        ),
        ("--rating ..1.2", any().rating(..=tenths(12)), "3x3", 1),
        ("--rating 7.6..", any().rating(tenths(76)..), "3x3", 1),
        (
            "--technique x-wing",
            any().technique(Technique::XWing),
            "3x3",
            1,
        ),
        (
            "--level Medium --givens 30..32 --symmetry quarter-turn",
            any()
                .level(Level::Medium)
                .givens(30..=32)
                .symmetry(Symmetry::QuarterTurn),
            "3x3",
            1,
        ),
        ("--size 16 --count 2", any(), "4x4", 2),
        ("--boxes 3x2 --diagonal", any(), "3x2+diagonal", 1),
    ];
    for (arguments, generator, name, count) in cases {
        let printed = run(&format!("--seed 5 {arguments}"))
            .success()
            .stderr_eq("");
        let printed = stdout(&printed).replace(&format!(" shape={name}"), "");
        assert_eq!(printed, lines(&generator, name, count), "{arguments}");
    }
}

#[test]
fn a_drawn_seed_is_reported_and_gives_the_puzzles_again() {
    let first = run("--count 3").success();
    let message = String::from_utf8(first.get_output().stderr.clone()).unwrap();
    let seed = message.strip_prefix("quadrille: seed ").unwrap();
    assert_eq!(
        stdout(&first),
        stdout(&run(&format!("--count 3 --seed {seed}")))
    );
    assert_ne!(stdout(&first), stdout(&run("--count 3")));
}

#[test]
fn solve_takes_what_it_prints() {
    let solution = Generator::new(5)
        .puzzle(&shape("3x3+windoku"))
        .unwrap()
        .solution;
    for format in ["line", "grid", "csv", "json"] {
        let puzzle = stdout(&run(&format!("--seed 5 --windoku --format {format}")));
        let solve = Command::new(cargo_bin!("quadrille")).args(["solve", "--windoku"]);
        solve
            .stdin(puzzle)
            .assert()
            .success()
            .stdout_eq(format!("{solution}\n"));
    }
    let sheet = stdout(&run("--count 4 --format svg --title Week").success());
    assert!(sheet.contains("Week") && sheet.matches("</svg>").count() == 1);
}

#[test]
fn random_regions_go_with_their_puzzles() {
    let puzzles =
        stdout(&run("--seed 1 --count 3 --size 7 --regions random --level medium").success());
    assert_eq!(puzzles.matches(" shape=jigsaw:").count(), 3);
    let rate = || Command::new(cargo_bin!("quadrille")).args(["rate", "--level"]);
    rate()
        .stdin(&puzzles)
        .assert()
        .success()
        .stdout_eq("medium\n".repeat(3));
    let refused = rate()
        .args(["--regions", "random"])
        .stdin(&puzzles)
        .assert();
    refused.code(2).stderr_eq("[..]only generate[..]\n");
}

#[test]
fn killers_read_back_with_their_level() {
    let killers =
        stdout(&run("--seed 1 --count 3 --killer --regions random --level hard").success());
    let rate = || Command::new(cargo_bin!("quadrille")).args(["rate", "--level"]);
    rate()
        .stdin(&killers)
        .assert()
        .success()
        .stdout_eq("hard\n".repeat(3));
    let thermo =
        r#"{"puzzle":"1.....2..3.....4","rules":[{"type":"thermo","cells":["r1c1","r1c2"]}]}"#;
    rate().stdin(thermo).assert().success().stdout_eq("easy\n");
}

#[test]
fn a_request_that_cannot_be_met_says_why() {
    let regions = format!("--regions {}", NO_GRID.strip_prefix("jigsaw:").unwrap());
    let cases = [
        ("--rating 4.4..3", "as in 3.0..4.4"),
        ("--rating hard", "such as 3.0..4.4"),
        ("--rating 1..1e9", "such as 3.0..4.4"),
        ("--rating 12..13", "from 1.0 to 11.9"),
        ("--rating 9..11 --ceiling 7.5", "or to the ceiling"),
        ("--technique nishio --ceiling 7.5", "see --ceiling"),
        ("--ceiling 8", "--rating ..8.0"),
        ("--ceiling 3", "--rating ..3.0"),
        ("--ceiling 7.4 --rating 2..", "--rating ..7.4"),
        ("--rating ..3 --technique swordfish", "rated from 3.8"),
        ("--technique guess", "x-wing"),
        ("--size 6 --rating 2", "classic"),
        ("--size 7", "jigsaw"),
        ("--symmetry spiral", "rotational"),
        ("--level evil", "easy, medium, hard or expert"),
        (
            "--size 4 --level medium",
            "no puzzle of this shape is medium",
        ),
        ("--level medium --rating 5.0..", "rated from 1.7 to 2.8"),
        ("--killer --rating 3..", "without cages"),
        ("--killer --size 25", "up to size 16"),
        ("--killer --level hard --givens 81", "at most 75 givens"),
        ("--givens 16", "number of givens"),
        ("--givens 40..30", "as in 30..40"),
        ("--givens many", "such as 30..35"),
        ("--regions random --rating 2", "classic"),
        (&regions, "no grid"),
    ];
    for (arguments, cause) in cases {
        let refused = run(arguments).code(2).stdout_eq("");
        let message = String::from_utf8_lossy(&refused.get_output().stderr);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn limits_end_it_with_status_3_and_whole_lines() {
    run("--seed 1 --rating 5.4 --attempts 100")
        .code(3)
        .stdout_eq("")
        .stderr_eq("[..]100 puzzles[..]--attempts\n");
    let stopped = stdout(&run("--seed 1 --count 1000000000000 --threads 1 --timeout 0.2").code(3));
    assert_eq!(
        stopped,
        lines(&Generator::new(1), "3x3", stopped.lines().count() as u64)
    );
}

#[test]
fn an_endless_run_streams_and_ends_quietly_with_its_reader() {
    let mut child = std::process::Command::new(cargo_bin!("quadrille"))
        .args(["generate", "--seed", "1", "--count", &u64::MAX.to_string()])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.take().unwrap())
        .read_line(&mut line)
        .unwrap();
    assert_eq!(line, lines(&Generator::new(1), "3x3", 1));
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty());
}
