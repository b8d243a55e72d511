//! The `quadrille` program: `solve`, `convert`, and what all commands share.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod book;
mod convert;
mod corpora;
mod fonts;
mod output;
mod pictures;
mod process;
mod setter;
mod solve;
mod timeouts;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{fs, thread};

const EASY: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const BLANK: &str =
    ".................................................................................";

/// The program with the space-separated `arguments`, and pipes all round.
fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quadrille"));
    command
        .args(arguments.split_whitespace())
        .current_dir(env!("CARGO_TARGET_TMPDIR"));
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// The exit status, standard output and standard error of a run on `input`.
fn run(arguments: &str, input: &str) -> (i32, String, String) {
    let mut child = command(arguments).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        // The program may end without reading it all.
        scope.spawn(move || stdin.write_all(input.as_bytes()).is_ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

/// Standard output of a run that has nothing to complain of.
#[track_caller]
fn succeed(arguments: &str, input: &str) -> String {
    let (status, stdout, stderr) = run(arguments, input);
    assert_eq!((status, stderr.as_str()), (0, ""), "{arguments}");
    stdout
}

/// Makes a file that the program finds by `name`.
fn save(name: &str, text: &str) {
    fs::write(PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name), text).unwrap();
}
