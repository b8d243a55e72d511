//! `--output`, and what the program says to someone who has left something out.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{BLANK, EASY, SOLVED, command, run, save, succeed};

/// An empty folder of this `name`, but for a file `out` that holds `old`.
fn folder(name: &str, old: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("out"), old).unwrap();
    folder
}

/// The text of each file in `folder`, in the order of their names.
fn contents(folder: &Path) -> Vec<String> {
    let mut paths = Vec::from_iter(fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()));
    paths.sort();
    Vec::from_iter(paths.iter().map(|path| fs::read_to_string(path).unwrap()))
}

#[test]
fn every_command_writes_what_it_would_print() {
    let puzzle = "solve count hint explain rate candidates redundant convert canonical";
    let others = [
        ("solve --format svg", EASY),
        ("generate --seed 1", ""),
        ("grids --size 4", ""),
        ("cover --all", "a b\na\nb\n"),
        ("cover --all --limit 0", "a b\na\nb\n"),
        ("tile --first", "##\n\nI\n##\n"),
        ("completions bash", ""),
        ("man", ""),
    ];
    for (arguments, input) in puzzle.split(' ').map(|name| (name, EASY)).chain(others) {
        let folder = folder("every", "old");
        assert_eq!(succeed(&format!("{arguments} -o every/out"), input), "");
        assert_eq!(contents(&folder), [succeed(arguments, input)]);
    }
}

#[test]
fn a_failure_leaves_the_file_whole_and_keeps_the_work() {
    let solved = format!("{SOLVED}\n");
    for (arguments, input, status, kept) in [
        ("solve missing.txt", "", 2, None),
        ("cover --first", "a b\na\n", 1, None),
        ("solve - missing.txt", EASY, 2, Some(&*solved)),
        ("solve", BLANK, 1, Some("multiple\n")),
        (
            "solve --all --timeout 0.5 --size 25",
            &".".repeat(625),
            3,
            Some(""),
        ),
    ] {
        let folder = folder("failing", "old");
        let (code, _, stderr) = run(&format!("{arguments} --output failing/out"), input);
        let files = contents(&folder);
        assert_eq!((code, &*files[0]), (status, "old"), "{arguments}");
        // How much is found within a time limit depends on the machine.
        if status != 3 {
            assert_eq!(files.get(1).map(String::as_str), kept, "{arguments}");
        }
        assert_eq!(files.len() == 2, stderr.ends_with(".partial\n"), "{stderr}");
    }
}

#[test]
fn a_time_limit_still_makes_a_new_file() {
    let folder = folder("new", "old");
    let mut child = command("solve --timeout 1 -o new/solved").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::io::Write::write_all(&mut stdin, format!("{EASY}\n").as_bytes()).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(3));
    assert_eq!(contents(&folder), ["old", &format!("{SOLVED}\n")]);
}

#[test]
fn verdicts_among_answers_replace_the_file_unless_it_is_the_input() {
    let (input, output) = (format!("{EASY}\n123\n"), format!("{SOLVED}\ninvalid\n"));
    let mixed = folder("mixed", "old");
    assert_eq!(run("solve -o mixed/out", &input).0, 1);
    assert_eq!(contents(&mixed), [&*output]);

    let same = folder("same", &input);
    assert_eq!(run("solve same/out -o same/../same/out", "").0, 1);
    assert_eq!(contents(&same), [input, output]);
    let same = folder("same", EASY);
    succeed("solve same/out -o same/out", "");
    assert_eq!(contents(&same), [format!("{SOLVED}\n")]);
}

#[cfg(unix)]
#[test]
fn links_permissions_and_devices_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = folder("kept", "old");
    let mode = |name| {
        fs::metadata(folder.join(name))
            .unwrap()
            .permissions()
            .mode()
            & 0o777
    };
    let usual = mode("out");
    fs::set_permissions(folder.join("out"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("out", folder.join("link")).unwrap();
    succeed("solve -o kept/link", EASY);
    succeed("solve -o kept/new", EASY);
    assert!(folder.join("link").is_symlink());
    assert_eq!(contents(&folder), vec![format!("{SOLVED}\n"); 3]);
    assert_eq!((mode("out"), mode("new")), (0o640, usual));

    symlink("../kept/later", folder.join("dangling")).unwrap();
    succeed("solve -o kept/dangling", EASY);
    assert!(folder.join("dangling").is_symlink() && folder.join("later").is_file());
    symlink("loop", folder.join("loop")).unwrap();
    assert_eq!(run("solve -o kept/loop", EASY).0, 2);

    // A link to standard output does not replace the file that this is redirected to.
    symlink("/dev/stdout", folder.join("stdout")).unwrap();
    let log = fs::File::options().append(true).open(folder.join("out"));
    let mut program = command(&format!("solve {EASY} -o kept/stdout"));
    assert!(program.stdout(log.unwrap()).status().unwrap().success());
    let log = fs::read_to_string(folder.join("out")).unwrap();
    assert_eq!(log, format!("{SOLVED}\n{SOLVED}\n"));

    for path in ["-", "/dev/stdout", "/dev/fd/1"] {
        assert_eq!(succeed(&format!("solve -o {path}"), EASY).trim(), SOLVED);
    }
}

#[test]
fn a_file_that_cannot_be_written_is_refused_before_any_work() {
    for path in ["no-such-folder/out", "no-such-folder/", "."] {
        // Making these would take minutes.
        let (status, _, stderr) = run(&format!("generate --size 25 --count 1000 -o {path}"), "");
        let message = format!("quadrille: cannot write {path}: ");
        assert!(status == 2 && stderr.starts_with(&message), "{stderr}");
    }
}

#[test]
fn a_puzzle_or_a_file_without_a_command_suggests_solve() {
    save("forgotten.txt", EASY);
    for input in [EASY, "forgotten.txt", &EASY.replace(['.', '5'], "-")] {
        let (status, _, stderr) = run(input, "");
        assert!(
            status == 2 && stderr.contains("quadrille solve "),
            "{stderr}"
        );
    }
    assert!(run("rat", "").2.contains("'rate'"));
}

#[test]
fn help_wraps_at_the_width_of_the_terminal() {
    let help = command("generate --help").env("COLUMNS", "60").output();
    let help = String::from_utf8(help.unwrap().stdout).unwrap();
    assert!(help.contains("--killer") && help.lines().all(|line| line.len() <= 60));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "runs script"]
fn a_reader_at_a_terminal_says_that_it_waits() {
    for (arguments, waits) in [
        ("solve", true),
        ("cover", true),
        (&format!("solve {EASY}"), false),
    ] {
        let line = format!("'{}' {arguments}", env!("CARGO_BIN_EXE_quadrille"));
        let mut terminal = std::process::Command::new("script");
        let shown = terminal.args(["-qc", &line, "/dev/null"]).output().unwrap();
        let shown = String::from_utf8_lossy(&shown.stdout);
        assert_eq!(shown.contains("waiting for input"), waits, "{shown}");
    }
}
