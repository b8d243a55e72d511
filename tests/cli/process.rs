//! Slow input, time limits, closed pipes, full disks and signals.

use std::io::{BufRead, BufReader, Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::{BLANK, EASY, SOLVED, command, run};

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    for options in ["--threads 1", "--threads 3", "--engine links"] {
        // The time limit turns a hang into a failure.
        let mut child = command(&format!("solve --timeout 120 {options}"))
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for (line, answer) in [
            (EASY, SOLVED),
            ("123", "invalid"),
            (BLANK, "multiple"),
            (EASY, SOLVED),
        ] {
            writeln!(stdin, "{line}").unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), answer);
        }
        drop(stdin);
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }
}

#[test]
fn a_time_limit_ends_endless_work_on_a_whole_line() {
    let large = ".".repeat(625);
    for (options, puzzle) in [("", BLANK), ("--engine links", BLANK), ("", &large)] {
        let (status, stdout, stderr) = run(&format!("solve --all --timeout 0.1 {options}"), puzzle);
        assert_eq!(
            (status, stderr.as_str()),
            (3, "quadrille: the time limit was reached\n")
        );
        assert!(
            stdout
                .split_inclusive('\n')
                .all(|line| line.len() == puzzle.len() + 1)
        );
    }
}

#[test]
fn a_time_limit_ends_endless_input_and_silent_input() {
    for lines in [format!("{EASY}\n").repeat(1000), String::new()] {
        let mut child = command("solve --timeout 0.1")
            .stdout(std::process::Stdio::null())
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        while !lines.is_empty() && stdin.write_all(lines.as_bytes()).is_ok() {}
        assert_eq!(child.wait().unwrap().code(), Some(3));
    }
}

#[test]
fn a_stalled_reader_holds_up_the_input() {
    let mut child = command("solve --threads 2 --timeout 120").spawn().unwrap();
    let (mut stdin, sent) = (child.stdin.take().unwrap(), AtomicUsize::new(0));
    let thousand = format!("{EASY}\n").repeat(1000);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while stdin.write_all(thousand.as_bytes()).is_ok() {
                sent.fetch_add(thousand.len(), Relaxed);
            }
        });
        let mut before = 0;
        while before == 0 || sent.load(Relaxed) > before && before < 16 << 20 {
            before = sent.load(Relaxed);
            std::thread::sleep(std::time::Duration::from_millis(200));
        }
        drop(child.stdout.take());
    });
    assert_eq!(child.wait().unwrap().code(), Some(0));
    assert!(sent.into_inner() < 16 << 20);
}

#[test]
fn a_closed_pipe_is_quiet() {
    let mut child = command(&format!("solve --all {BLANK}")).spawn().unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 82])
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_status_2_whatever_was_to_be_printed() {
    let sudokut = |option| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_sudokut"));
        command.arg(option);
        command
    };
    let (one, many) = (
        format!("solve {EASY}"),
        format!("solve --threads 2 {EASY} {EASY}"),
    );
    let help = [
        "--help",
        "-h",
        "help",
        "solve --help",
        "help solve",
        "--version",
    ];
    let others = [&one, &many, "man", "man solve", "completions bash"];
    let commands = help.into_iter().chain(others).map(command);
    for mut command in commands.chain(["--help", "-version", EASY].map(sudokut)) {
        let full = std::fs::File::create("/dev/full").unwrap();
        let output = command.stdout(full).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2), "{command:?}");
        assert!(message.contains(": cannot write the output: "), "{message}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_endless_line_is_status_2() {
    let message = "quadrille: /dev/zero: line 1: the line is longer than the limit of 1 MiB\n";
    assert_eq!(
        run("solve /dev/zero", ""),
        (2, String::new(), message.into())
    );
}

/// Starts endless output, and interrupts it once the pipe is full and a write is under way.
#[cfg(unix)]
fn interrupted() -> (std::process::Child, Vec<u8>) {
    let mut child = command(&format!("solve --all {BLANK}")).spawn().unwrap();
    let mut lines = vec![0; 82];
    child
        .stdout
        .as_mut()
        .unwrap()
        .read_exact(&mut lines)
        .unwrap();
    std::thread::sleep(std::time::Duration::from_millis(100));
    // The program treats the two alike, but a test run in the background inherits an ignored SIGINT.
    let kill = format!("kill -TERM {}", child.id());
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
    (child, lines)
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_whole_lines_but_does_not_wait_for_a_stalled_reader() {
    use std::os::unix::process::ExitStatusExt;

    let (mut child, mut lines) = interrupted();
    child
        .stdout
        .take()
        .unwrap()
        .read_to_end(&mut lines)
        .unwrap();
    assert_eq!(
        (child.wait().unwrap().signal(), lines.len() % 82),
        (Some(15), 0)
    );
    assert_eq!(interrupted().0.wait().unwrap().signal(), Some(15));
}

#[cfg(unix)]
#[test]
fn an_ignored_signal_stays_ignored() {
    use std::process::{Command, Stdio};

    let programs = [
        (env!("CARGO_BIN_EXE_quadrille"), "solve"),
        (env!("CARGO_BIN_EXE_sudokut"), "-r -f -"),
    ];
    for (program, arguments) in programs {
        let script = format!("trap '' INT TERM; exec \"$0\" {arguments}");
        let mut child = Command::new("sh")
            .args(["-c", &script, program])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        for signal in ["INT", "TERM", "INT"] {
            // An answer shows that the program has started, and has survived so far.
            writeln!(stdin, "{EASY}").unwrap();
            assert!(
                lines.any(|line| line.unwrap().contains(SOLVED)),
                "{program}"
            );
            let kill = format!("kill -{signal} {}", child.id());
            assert!(
                Command::new("sh")
                    .args(["-c", &kill])
                    .status()
                    .unwrap()
                    .success()
            );
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
        drop(stdin);
        assert_eq!(child.wait().unwrap().code(), Some(0), "{program}");
    }
}
