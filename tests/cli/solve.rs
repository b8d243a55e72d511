//! `quadrille solve`

use std::collections::BTreeSet;

use crate::{BLANK, EASY, SOLVED, run, save, succeed};

/// One record of each verdict, and the verdicts.
fn verdicts() -> (String, String) {
    let (none, clash) = (EASY.replacen('.', "1", 1), EASY.replacen('.', "5", 1));
    let input = format!(
        "# four kinds\r\n{EASY}\r\n\r\n{none}\n{clash}\n{BLANK}\n12345\n{}\n",
        EASY.replace('.', "0")
    );
    (
        input,
        format!("{SOLVED}\nnone\ninvalid\nmultiple\ninvalid\n{SOLVED}\n"),
    )
}

#[test]
fn each_record_gets_its_verdict_from_both_engines() {
    let (input, output) = verdicts();
    let messages = "\
quadrille: standard input, line 5: 5 is given twice in row 1, at r1c1 and r1c3
quadrille: standard input, line 7: 5 cells make no grid; a 9x9 has 81
";
    assert_eq!(run("solve", &input), (1, output.clone(), messages.into()));
    let (status, stdout, stderr) = run("solve --engine links", &input);
    assert_eq!((status, stdout, stderr.lines().count()), (1, output, 2));
}

#[test]
fn threads_keep_the_order_of_a_long_input() {
    let (input, output) = verdicts();
    let plain = format!("{EASY}\n{BLANK}\n{SOLVED}\n").repeat(4000);
    let solved = format!("{SOLVED}\nmultiple\n{SOLVED}\n").repeat(4000);
    let input = format!("{plain}{}{plain}", input.repeat(500));
    save("long.txt", &input);
    let expected = run("solve --threads 1 long.txt", "");
    assert!(expected.1 == format!("{solved}{}{solved}", output.repeat(500)));
    assert!(run("solve --threads 5 long.txt", "") == expected);
    assert!(run("solve --threads 2", &input).1 == expected.1);
}

#[test]
fn inputs_are_strings_files_or_standard_input() {
    save("one.txt", EASY);
    let dashes = format!("-{}", EASY[1..].replace('.', "-"));
    let output = succeed(
        &format!("solve {EASY} one.txt - {dashes} --threads 1"),
        EASY,
    );
    assert_eq!(output, format!("{SOLVED}\n").repeat(4));
    let (status, stdout, stderr) = run("solve missing.txt . one.txt", "");
    assert_eq!((status, stdout), (2, format!("{SOLVED}\n")));
    assert!(
        stderr.starts_with("quadrille: missing.txt: ") && stderr.contains("quadrille: .: "),
        "{stderr}"
    );
    assert_eq!(run(&format!("solve {}", &EASY[2..]), "").0, 1);
}

#[test]
fn any_all_and_limit() {
    for engine in ["auto", "links"] {
        let solve = |options: &str, input: &str| {
            succeed(&format!("solve --engine {engine} {options}"), input)
        };
        let any = solve("--any", BLANK);
        assert_eq!(succeed("solve", &any), any);
        let distinct = |text: String| {
            (
                text.lines().count(),
                text.lines().collect::<BTreeSet<_>>().len(),
            )
        };
        assert_eq!(distinct(solve("--all --limit 700", BLANK)), (700, 700));
        assert_eq!(distinct(solve("--all", &BLANK[..16])), (288, 288));
        assert_eq!(solve("--limit 5", EASY), format!("{SOLVED}\n"));
    }
    assert_eq!(run("solve --all", &EASY.replacen('.', "1", 1)).1, "none\n");
}

#[test]
fn variants_alphabets_and_marks() {
    let puzzle = "1..4.1..........";

    assert_eq!(run("solve", "123...1.........").1, "multiple\n");
    assert_eq!(
        succeed("solve --diagonal", "123...1........."),
        "1234341243212143\n"
    );
    assert_eq!(run("solve --diagonal", puzzle).1, "invalid\n");
    assert_eq!(
        succeed("solve", "ABC...A......... shape=2x2+diagonal"),
        "ABCDCDABDCBABADC\n"
    );
    // Two marks in each cell and no given: only the marks rule out the other solutions.
    let marks = |digit: char| {
        ('1'..='9').map(move |mark| {
            if mark == digit || mark == '1' {
                mark
            } else {
                '.'
            }
        })
    };
    let sukaku: String = SOLVED.chars().flat_map(marks).collect();
    for options in ["", "--any", "--all", "--engine links"] {
        assert_eq!(
            succeed(&format!("solve {options}"), &sukaku),
            format!("{SOLVED}\n")
        );
    }
}

#[test]
fn other_formats_show_the_solution() {
    for format in ["grid", "csv", "pencilmarks"] {
        assert_eq!(
            succeed(
                "convert",
                &succeed(&format!("solve --format {format}"), EASY)
            ),
            format!("{SOLVED}\n")
        );
    }
    let json = run("solve --format json", &format!("{EASY}\n{BLANK}\n12")).1;
    let solved = format!(r#"{{"puzzle":"{EASY}","shape":"3x3","solution":"{SOLVED}"}}"#);
    assert_eq!(
        json.lines().collect::<Vec<_>>(),
        [
            &solved,
            r#"{"verdict":"multiple"}"#,
            r#"{"verdict":"invalid"}"#
        ]
    );
    let (status, svg, stderr) = run("solve --format svg", &format!("{BLANK}\n{EASY}"));
    assert!(
        svg.starts_with("<?xml")
            && svg.ends_with("</svg>\n")
            && stderr.contains("line 1: not drawn")
    );
    assert_eq!((status, svg.matches("<text").count()), (1, 81));
}

#[test]
fn wrong_usage_is_status_2() {
    let options = [
        "--any --all",
        "--limit 0",
        "--timeout soon",
        "--threads 99999",
        "--size 99",
        "--boxes 1x9",
        "--size 9 --boxes 2x3",
        "--regions 1122",
    ];
    for options in options {
        let (status, stdout, _) = run(&format!("solve {options}"), EASY);
        assert_eq!((status, stdout.as_str()), (2, ""), "{options}");
    }
}

#[test]
fn every_backend_can_be_named_and_reports_its_work() {
    let names = Vec::from_iter(quadrille::sudoku::Backend::available().map(|b| b.to_string()));
    let version = succeed("--version", "");
    assert_eq!(
        version.lines().nth(1),
        Some(&*format!("backend: {}", names[0]))
    );
    let input = format!("{EASY}\n{BLANK}\n");
    for name in &names {
        for mode in ["", "--limit 2"] {
            let (_, stdout, stats) = run(&format!("solve --stats --backend {name} {mode}"), &input);
            assert!(stdout.starts_with(SOLVED));
            assert!(stats.starts_with("quadrille: 2 puzzles in "), "{stats}");
            assert!(
                stats.ends_with(&format!(" a puzzle), backend {name}\n")),
                "{stats}"
            );
            assert!(!stats.contains(" 0 guesses"), "{stats}");
        }
    }
    let (_, _, stats) = run("solve --stats --engine links", &input);
    assert!(!stats.contains(" 0 guesses"), "{stats}");
    let (_, _, stats) = run("solve --stats --engine links", "1.....2..3.....4");
    assert!(stats.contains(" steps of exact cover"), "{stats}");
    let (status, _, message) = run("solve --backend mmx", EASY);
    assert!(
        status == 2 && message.contains(&names.join(", ")),
        "{message}"
    );
}

#[test]
fn statistics_in_json_add_up_the_guesses_of_each_puzzle() {
    let input = format!("{EASY}\n\n{BLANK}\n");
    let reports = |options: &str| -> Vec<serde_json::Value> {
        let stderr = run(&format!("solve {options}"), &input).2;
        Vec::from_iter(stderr.lines().map(|it| serde_json::from_str(it).unwrap()))
    };
    for options in ["--stats=json", "--stats --format json"] {
        let [total] = &reports(options)[..] else {
            panic!("{options}")
        };
        assert!(total["puzzles"] == 2 && total["seconds"].is_f64() && total["backend"].is_string());
    }
    let [easy, blank, total] = &reports("--stats=json --guesses")[..] else {
        panic!()
    };
    assert!(easy["line"] == 1 && easy["guesses"] == 0 && blank["line"] == 3);
    assert!(blank["guesses"] != 0 && blank["guesses"] == total["guesses"]);
    let in_words = run("solve --stats=text --format json", EASY).2;
    assert!(in_words.starts_with("quadrille: 1 puzzle in "));
}
