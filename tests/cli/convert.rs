//! `quadrille convert`, and the commands that describe the program.

use crate::{EASY, command, run, save, succeed};

#[test]
fn givens_are_printed_even_if_they_clash() {
    let clash = EASY.replacen('.', "5", 1);
    assert_eq!(succeed("convert", &clash.replace('.', "0")), clash + "\n");
}

#[test]
fn a_variant_keeps_its_shape_through_every_format() {
    save(
        "regions.txt",
        "# a map\na a a b\na c c b\nd c c b\nd d d b\n",
    );
    let line = "1..4..1..1...... shape=jigsaw:1112133243324442+diagonal\n";
    for format in ["line", "grid", "pencilmarks", "csv", "json"] {
        let text = succeed(
            &format!("convert --regions regions.txt --diagonal --format {format}"),
            &line[..16],
        );
        assert_eq!(succeed("convert", &text), line);
    }
}

#[test]
fn arguments_that_begin_with_dashes_stay_as_typed() {
    let convert = |arguments: &[&str]| {
        let output = command("convert").args(arguments).output().unwrap();
        assert!(output.status.success(), "{arguments:?}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    let puzzle = "-234341221434321";
    for title in [
        "-- WEEK 12 --",
        "---- WEEK 12 ----",
        "--",
        "--title",
        puzzle,
    ] {
        assert_eq!(
            convert(&["--format", "json", "--title", title, "--diagonal", puzzle]),
            format!(r#"{{"puzzle":".234341221434321","shape":"2x2+diagonal","title":"{title}"}}"#)
                + "\n"
        );
    }
    assert_eq!(
        convert(&["--regions", "----\n1112\n1332\n4332\n4442\n----", puzzle]),
        ".234341221434321 shape=jigsaw:1112133243324442\n"
    );
    let name = "-PUZZLES_OF_WEEK_12";
    save(name, EASY);
    assert_eq!(convert(&[name, "--", name]), format!("{EASY}\n").repeat(2));
}

#[test]
fn an_ambiguity_names_the_option_that_settles_it() {
    let rows = "1....2....3....4\n".repeat(16);
    let (status, stdout, stderr) = run("convert", &rows);
    assert_eq!((status, stdout.as_str()), (1, "invalid\n"));
    assert!(
        stderr.ends_with("say which with --size 16 or --size 4\n"),
        "{stderr}"
    );
    assert_eq!(succeed("convert --size 4", &rows), rows);
}

#[test]
fn lost_marks_are_mentioned_once() {
    let sukaku = ("12.......".repeat(81) + "\n").repeat(2);
    let (status, _, stderr) = run("convert", &sukaku);
    assert_eq!(
        (status, stderr.matches("--format pencilmarks").count()),
        (0, 1)
    );
}

#[test]
fn a_sheet_has_a_limit() {
    let (status, stdout, stderr) = run("convert --format svg", &format!("{EASY}\n").repeat(1201));
    assert_eq!((status, stdout.as_str()), (2, ""));
    assert!(stderr.contains("at most 1200"));
}

#[test]
fn every_command_has_a_summary_examples_completions_and_a_manual_page() {
    let help = succeed("--help", "");
    let list = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let list: Vec<_> = list
        .map_while(|line| line.trim().split_once(' '))
        .filter(|(name, _)| *name != "help")
        .collect();
    assert!(list.len() >= 11, "{help}");
    let script = succeed("completions fish", "");
    assert!(script.contains("input-format"));
    for (name, _) in list {
        assert!(
            succeed(&format!("{name} --help"), "").contains("Examples:"),
            "{name}"
        );
        assert!(succeed(&format!("man {name}"), "").contains(&format!(".TH quadrille-{name} 1")));
        assert!(script.contains(name));
    }
}
