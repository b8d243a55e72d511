//! `sudokut`, beyond the transcripts.

use std::fs;
use std::path::PathBuf;
use std::process::Stdio;

use snapbox::cmd::{Command, OutputAssert, cargo_bin};

use crate::classic::Walk;
use crate::puzzles::{AMBIGUOUS, BEYOND, POINTING, board, grid};

fn sudokut(options: &str) -> Command {
    Command::new(cargo_bin!("sudokut")).args(options.split_whitespace())
}

fn run(options: &str, sudoku: impl ToString) -> OutputAssert {
    sudokut(options).arg(sudoku.to_string()).assert()
}

fn text(output: OutputAssert) -> String {
    String::from_utf8(output.get_output().stdout.clone()).unwrap()
}

#[test]
fn any_other_symbol_is_a_blank() {
    let solution = format!("{}\n", board(POINTING).path().end);
    for blank in ["0", " ", "-", "x", "#", "é", "·"] {
        run("-q -r", POINTING.replace('.', blank))
            .success()
            .stdout_eq(&solution);
    }
    // This one looks like an option.
    let dashed = format!("-v{}", &POINTING[2..]);
    for options in ["-q -r", "-q -r --"] {
        run(options, &dashed).success().stdout_eq(&solution);
    }
}

#[test]
fn all_solutions_are_printed_unless_one_is_asked_for() {
    let all = text(run("", AMBIGUOUS).success());
    assert!(
        all.starts_with("Found 7 solutions\nSolution 1:\n+---") && all.contains("Solution 7:\n")
    );
    assert_eq!(all.lines().count(), 1 + 7 * 14);
    run("-o -r", AMBIGUOUS)
        .success()
        .stdout_eq("Found 1 solution\n3[..]8\n");
    run("-c -o -v 2", AMBIGUOUS)
        .success()
        .stdout_eq("Found 7 solutions\n");
}

#[test]
fn too_many_solutions_are_counted_but_not_printed() {
    run("", grid(""))
        .code(3)
        .stdout_eq("")
        .stderr_eq("sudokut: more than 100000 [..]-o[..]-c[..]\n");
    run("-c", grid(""))
        .success()
        .stdout_eq("Found 6670903752021072936960 solutions\n");
}

#[test]
fn a_wrong_sudoku_gets_no_solution_and_no_hint() {
    for options in ["", "-n", "-s"] {
        run(options, grid("12345678.........9"))
            .code(1)
            .stdout_eq("Found 0 solutions\n");
        run(options, grid("1........1"))
            .code(1)
            .stdout_eq("invalid column 1: multiple digit 1\n");
    }
    run("-t", grid("1.........1"))
        .code(1)
        .stdout_eq("invalid block 1: multiple digit 1\n");
    run("-t", "123")
        .code(1)
        .stderr_eq("sudokut: a sudoku string must have 81 characters, found 3\n");
    let error = "sudokut: string 2: invalid row 1: multiple digit 1\n";
    run(&format!("-d {POINTING}"), grid("11"))
        .code(1)
        .stdout_eq("")
        .stderr_eq(error);
}

#[test]
fn without_backtracking_the_solution_may_be_partial() {
    run("-n -r", BEYOND)
        .success()
        .stdout_eq("Partial solution, with [..] cells unsolved:\n[..].[..]\n");
    run("-n -r", POINTING)
        .success()
        .stdout_eq(text(run("-r", POINTING)));
    assert!(text(run("-v 2", BEYOND)).contains("\nNo more reductions: backtracking on "));
    assert!(text(run("-v 3", POINTING)).starts_with("candidates for cell (1,1): 2 6 8 9\n"));
}

#[test]
fn codes_have_their_aliases() {
    let sudoku = board(POINTING).path().end.to_string().replacen('1', ".", 1);
    for (code, alias, start) in [
        ("ns", "lc", "Naked single"),
        ("hs", "uc", "Hidden single in row 1"),
    ] {
        let output = text(run(&format!("-p {code}"), &sudoku));
        assert!(output.starts_with(start), "{output}");
        run(&format!("-p {alias}"), &sudoku)
            .success()
            .stdout_eq(output);
    }
    run("-p xw", sudoku)
        .success()
        .stdout_eq("No x-wing reduction found\n");
}

#[test]
fn a_file_has_comments_any_line_ending_and_bad_lines() {
    let home = PathBuf::from(env!("CARGO_TARGET_TMPDIR"));
    let spaced = POINTING.replace('.', " ");
    for ending in ["\n", "\r\n", "\r"] {
        let lines = ["\u{feff}# comment", "", &spaced, "12345", "  ", AMBIGUOUS];
        fs::write(home.join("sudokus.txt"), lines.join(ending)).unwrap();
        let command = sudokut("-c -f ~/sudokus.txt")
            .env("HOME", &home)
            .env("USERPROFILE", &home);
        command
            .assert()
            .code(1)
            .stdout_eq("Found 1 solution\nFound 7 solutions\n")
            .stderr_eq("sudokut: ~/sudokus.txt, line 4: [..]found 5\n");
    }
}

#[test]
fn help_and_version_may_be_abbreviated() {
    for option in ["-h", "-he", "-help", "--help"] {
        sudokut(option)
            .assert()
            .success()
            .stdout_eq("Usage:\n...\n");
    }
    for option in ["-v", "-ver", "-version", "--version"] {
        sudokut(option)
            .assert()
            .success()
            .stdout_eq("sudokut 0.2 (quadrille [..])\n");
    }
}

#[test]
fn wrong_usage_is_named() {
    for (options, message) in [
        ("", "required arguments"),
        ("-x 1", "unexpected argument '-x'"),
        ("-xyz", "unexpected argument '--xyz'"),
        ("-p zz 1", "unknown code"),
        ("-v 4 1", "4 is not in 0..=3"),
        ("-c -f", "a value is required for '-f"),
        ("-d 1", "2 values required"),
        ("1 -d 2 3", "cannot be used with"),
        ("1 2", "unexpected argument '2'"),
        ("-f missing.txt", "sudokut: missing.txt: "),
        ("-f .", "sudokut: ., line 1: "),
    ] {
        let refused = sudokut(options).assert().code(2).stdout_eq("");
        let said = String::from_utf8_lossy(&refused.get_output().stderr);
        assert!(said.contains(message), "{said}");
    }
}

#[test]
fn what_is_not_text_is_refused() {
    let read = |bytes: Vec<u8>| sudokut("-f -").stdin(bytes).assert().code(2);
    read(vec![b'1'; (1 << 20) + 1])
        .stderr_eq("[..]line 1: the line is longer than the limit of 1 MiB\n");
    read(vec![0; 100]).stderr_eq("[..]line 1: a NUL byte[..]\n");
    read(b"\n# caf\xe9".into()).stderr_eq("[..]line 2: [..] give --encoding\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_and_a_closed_pipe_is_not() {
    let run = |stdout: Stdio| {
        let mut command = std::process::Command::new(cargo_bin!("sudokut"));
        OutputAssert::new(command.arg(POINTING).stdout(stdout).output().unwrap())
    };
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    run(full.into())
        .code(2)
        .stderr_eq("sudokut: cannot write the output: [..]\n");
    let (_, writer) = std::io::pipe().unwrap();
    run(writer.into()).success().stderr_eq("");
}
