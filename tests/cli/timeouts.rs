//! `--timeout` with stalled and slow readers, and with documents that are printed at the end.

use std::io::{self, Read, Write};
use std::process::Child;
use std::thread::sleep;
use std::time::Duration;

use crate::book::{hard_killer, pdf};
use crate::{BLANK, EASY, command, run, save, succeed};

/// The exit status of `child`. The bound only turns a hang into a failure.
fn status(child: &mut Child) -> Option<i32> {
    for _ in 0..6000 {
        if let Some(status) = child.try_wait().unwrap() {
            return status.code();
        }
        sleep(Duration::from_millis(20));
    }
    child.kill().unwrap();
    panic!("the program did not end");
}

/// A problem with 2 to the power of `items` solutions.
fn free_choices(items: usize) -> String {
    let names = Vec::from_iter((0..items).map(|item| format!("item{item}")));
    let options = names.iter().map(|name| format!("{name}\n{name}\n"));
    names.join(" ") + "\n" + &String::from_iter(options)
}

#[test]
fn every_command_that_searches_has_a_time_limit() {
    for name in "solve count grids cover hint explain rate generate convert canonical".split(' ') {
        assert!(
            succeed(&format!("{name} --help"), "").contains("--timeout"),
            "{name}"
        );
    }
}

#[test]
fn a_stalled_reader_neither_holds_off_the_time_limit_nor_gets_half_a_line() {
    save("stalled.txt", &format!("{EASY}\n").repeat(5000));
    save("stalled.dlx", &free_choices(40));
    let commands = [
        &format!("solve --all {BLANK}"),
        "convert stalled.txt",
        "explain stalled.txt",
        "generate --seed 1 --count 1000000",
        "cover --all stalled.dlx",
        "cover --sample 5000 stalled.dlx",
    ];
    let start = |arguments| {
        command(&format!("{arguments} --timeout 0.5"))
            .spawn()
            .unwrap()
    };
    for (mut child, arguments) in commands.map(start).into_iter().zip(commands) {
        assert_eq!(status(&mut child), Some(3), "{arguments}");
        let output = child.wait_with_output().unwrap();
        assert!(
            output.stdout.last().is_none_or(|&last| last == b'\n'),
            "{arguments}"
        );
        assert!(
            output.stderr.ends_with(b"the time limit was reached\n"),
            "{arguments}"
        );
    }
}

#[test]
fn messages_to_a_stalled_reader_do_not_hold_off_the_time_limit() {
    save("invalid.txt", &format!("55{}\n", &EASY[2..]).repeat(5000));
    let (_reader, writer) = io::pipe().unwrap();
    let mut command = command("solve --timeout 0.3 invalid.txt");
    command.stdout(writer.try_clone().unwrap()).stderr(writer);
    assert_eq!(status(&mut command.spawn().unwrap()), Some(3));
}

#[test]
fn a_slow_reader_gets_all_that_was_found_in_time() {
    save("slow.dlx", &free_choices(11));
    let arguments = "cover --cheapest --limit 2048 --format options slow.dlx";
    let mut child = command(&format!("{arguments} --timeout 2"))
        .spawn()
        .unwrap();
    let (mut stdout, mut text) = (child.stdout.take().unwrap(), String::new());
    // At this pace the writing goes on until well after the deadline.
    while (&mut stdout).take(1500).read_to_string(&mut text).unwrap() > 0 {
        if child.try_wait().unwrap().is_none() {
            sleep(Duration::from_millis(50));
        }
    }
    assert_eq!((status(&mut child), text.lines().count()), (Some(0), 2048));
}

#[test]
fn a_time_limit_prints_the_puzzles_that_were_drawn() {
    // One waits for more input, and the other is in a search, when the time runs out.
    for (name, rest) in [("convert", String::new()), ("solve", hard_killer() + "\n")] {
        let svg = succeed(&format!("{name} --format svg"), EASY).into_bytes();
        for (format, whole) in [("svg", svg), ("pdf", pdf(name, EASY))] {
            let mut child = command(&format!("{name} --format {format} --timeout 1"))
                .spawn()
                .unwrap();
            let mut stdin = child.stdin.take().unwrap();
            write!(stdin, "{EASY}\n{rest}").unwrap();
            let output = child.wait_with_output().unwrap();
            assert_eq!(output.status.code(), Some(3), "{name} {format}");
            assert!(output.stdout == whole, "{name} {format}");
        }
    }
}

#[test]
fn a_book_keeps_the_puzzle_that_it_was_solving_at_the_time_limit() {
    let (status, svg, _) = run(
        "convert --format svg --solutions --timeout 0.5",
        &hard_killer(),
    );
    assert_eq!((status, svg.matches("<g ").count()), (3, 1));
    assert!(svg.ends_with("</svg>\n"));
}

#[test]
fn the_instances_that_were_found_in_time_are_marked_as_partial() {
    let inkala =
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    save("endless-hints.txt", &format!("{inkala}\n").repeat(10_000));
    for (format, mark) in [
        ("text", "\nstopped\n"),
        ("json", "],\"verdict\":\"stopped\"}\n"),
    ] {
        let options = format!("--format {format} --threads 1 --timeout 0.3");
        // The deadline may also fall between two puzzles, where nothing is partial.
        let is_marked = (0..50).any(|_| {
            let (status, stdout, _) = run(
                &format!("hint --all nested-forcing-chain {options} endless-hints.txt"),
                "",
            );
            assert!(status == 3 && stdout.matches("stopped").count() <= 1);
            format!("\n{stdout}").ends_with(mark)
        });
        assert!(is_marked, "{format}");
    }
}
