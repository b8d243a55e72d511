//! Books, in PDF and in SVG.

use std::io::Write;
use std::process::Command;

use crate::{BLANK, EASY, SOLVED, command, run, succeed};

/// Two solutions, which exchange a rectangle of 1s and 3s.
const TWOFOLD: &str =
    "53467891267219534819834256785976.42.42685.79.713924856961537284287419635345286179";

/// The PDF that `arguments` make of `input`.
pub fn pdf(arguments: &str, input: &str) -> Vec<u8> {
    pdf_and_messages(arguments, input).0
}

fn pdf_and_messages(arguments: &str, input: &str) -> (Vec<u8>, String) {
    let mut child = command(&format!("{arguments} --format pdf"))
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stdout.starts_with(b"%PDF-"));
    (output.stdout, String::from_utf8(output.stderr).unwrap())
}

/// The strings that a PDF shows, if they are plain ASCII.
pub fn pdf_texts(pdf: &str) -> Vec<&str> {
    pdf.lines()
        .filter_map(|line| line.strip_prefix('(')?.strip_suffix(") Tj"))
        .collect()
}

pub fn svg_texts(svg: &str) -> Vec<&str> {
    svg.lines()
        .filter_map(|line| Some(line.strip_suffix("</text>")?.split_once('>')?.1))
        .collect()
}

#[test]
fn a_book_has_real_pages() {
    const A4: &str = "/MediaBox [0 0 595.28 841.89]";
    for (options, size, pages) in [
        ("", A4, 3),
        ("--per-page 1 --paper letter", "/MediaBox [0 0 612 792]", 13),
        ("--per-page 2", A4, 7),
        ("--per-page 4 --solutions", A4, 4 + 2),
    ] {
        let pdf = pdf(&format!("generate --seed 1 --count 13 {options}"), "");
        assert_eq!(
            String::from_utf8_lossy(&pdf).matches(size).count(),
            pages,
            "{options}"
        );
    }
}

#[test]
fn pdf_and_svg_show_the_same_numbers_levels_and_solutions() {
    let arguments = "generate --seed 1 --count 11 --level medium --solutions --title Week";
    let (pdf, svg) = (
        pdf(arguments, ""),
        succeed(&format!("{arguments} --format svg"), ""),
    );
    let texts = svg_texts(&svg);
    assert_eq!(pdf_texts(&String::from_utf8_lossy(&pdf)), texts);
    let count = |text| texts.iter().filter(|&&shown| shown == text).count();
    assert_eq!(
        ["Week", "Solutions", "medium", "11"].map(count),
        [2, 1, 22, 2]
    );
    let puzzles = succeed("generate --seed 1 --count 11 --level medium", "");
    let solutions = succeed("solve", &puzzles);
    assert!(
        solutions
            .lines()
            .all(|solution| texts.concat().contains(solution))
    );
}

#[test]
fn a_book_of_killers_is_the_same_from_generate_and_from_a_file() {
    let generate = "generate --seed 1 --count 3 --killer --level medium";
    let killers = succeed(generate, "");
    let book = pdf(&format!("{generate} --solutions"), "");
    assert!(
        book == pdf("convert --solutions", &killers) && book == pdf("solve --solutions", &killers)
    );
    let book = String::from_utf8_lossy(&book);
    let shown = pdf_texts(&book).concat();
    assert_eq!(shown.matches("medium").count(), 6);
    assert!(
        succeed("solve", &killers)
            .lines()
            .all(|solution| shown.contains(solution))
    );
    assert_eq!(
        book.matches("[8 6] 0 d").count(),
        killers.matches("cage").count()
    );
}

#[test]
fn killers_get_more_room() {
    for (options, pages) in [("", 1), ("--killer", 2), ("--killer --size 6", 1)] {
        let pdf = pdf(&format!("generate --seed 1 --count 6 {options}"), "");
        let found = String::from_utf8_lossy(&pdf).matches("/MediaBox").count();
        assert_eq!(found, pages, "{options}");
    }
}

#[test]
fn an_empty_book_has_a_page() {
    let pdf = quadrille::sudoku::write::Sheet::new().to_pdf().unwrap();
    assert!(String::from_utf8_lossy(&pdf).contains("/Count 1"));
}

#[test]
fn a_puzzle_without_one_solution_is_drawn_without_a_level() {
    let (status, svg, stderr) = run(
        "convert --format svg --solutions",
        &format!("{BLANK}\n{EASY}\n"),
    );
    assert_eq!(
        (status, svg_texts(&svg)[..3].join(" ")),
        (0, "1 2 easy".into())
    );
    assert!(
        stderr.contains("puzzle 1 gets no level or solution") && stderr.contains("more than one")
    );
}

#[test]
fn every_solution_that_solve_finds_is_at_the_back() {
    let input = format!("{TWOFOLD}\n{EASY}\n");
    for (options, solutions) in [("--all", 3), ("--limit 2", 3), ("--any", 2)] {
        let svg = succeed(&format!("solve {options} --format svg --solutions"), &input);
        let shown = svg_texts(&svg).concat();
        let (_, back) = shown.split_once("Solutions").unwrap();
        let found = succeed(&format!("solve {options}"), &input);
        assert_eq!(
            found.lines().filter(|line| back.contains(line)).count(),
            solutions
        );
        assert!(back.contains(&format!("2{SOLVED}")) && !shown.contains("easy"));
        assert_eq!(svg.matches("<g ").count(), 2 + solutions, "{options}");
    }
}

#[test]
fn a_title_stays_within_the_margins() {
    for (letter, ems) in [("W", 0.944), ("Æ", 1.0), ("@", 1.015), ("Ö", 0.778)] {
        let pdf = pdf(&format!("convert --title {}", letter.repeat(50)), EASY);
        let pdf = String::from_utf8_lossy(&pdf);
        let operand = |operator, nth| -> f64 {
            let line = pdf.lines().find(|line| line.ends_with(operator)).unwrap();
            line.split(' ').nth(nth).unwrap().parse().unwrap()
        };
        let (left, width) = (operand(" Tm", 4), 50.0 * ems * operand(" Tf", 1));
        assert!(
            left > 14.9 && (left + width / 2.0 - 105.0).abs() < 0.1,
            "{letter}"
        );
    }
}

#[test]
fn a_title_in_another_script_costs_only_a_warning() {
    let input = format!("{EASY}\n# title: Среда\n{EASY}\n# title: 数独\n{EASY}\n");
    let (pdf, messages) = pdf_and_messages("convert", &input);
    let pdf = String::from_utf8_lossy(&pdf);
    assert_eq!(pdf.matches("(easy)").count(), 3);
    assert!(pdf.contains("/afii10035 /afii10082") && pdf.contains("/uni6570"));
    snapbox::assert_data_eq!(messages, "[..]the title at line 3 [..]--format svg[..]\n");
}

/// The file is what the first release wrote.
#[test]
fn the_spelling_of_svg_stays() {
    let puzzles = r#"{"puzzle":"1..4..........2.","shape":"jigsaw:1112133243324442","title":"A title that is a good deal too long for the little grid below it, and so has to shrink","marks":["1","23","23","4","23","1234","1234","13","1234","12","1234","1234","34","134","2","13"]}
{"puzzle":".23.............","shape":"2x2+diagonal+windoku"}
{"puzzle":"1.....2..3.....4"}"#;
    let sheets = succeed("convert --format svg --title Week", puzzles)
        + &succeed("solve --format svg", "1.....2..3.....4");
    assert_eq!(sheets, include_str!("sheets.svg.txt"));
}

#[test]
fn what_a_book_cannot_have_is_refused() {
    for (arguments, input, cause) in [
        // Making these would take minutes.
        (
            "generate --count 1201 --size 25 --format pdf",
            "",
            "at most 1200",
        ),
        (
            "solve --all --format svg --solutions",
            BLANK,
            "at most 1200",
        ),
        ("convert --format pdf --per-page 3", EASY, "1, 2, 4, 6"),
        ("convert --solutions", EASY, "--format pdf"),
    ] {
        let (status, stdout, stderr) = run(arguments, input);
        assert_eq!((status, stdout.as_str()), (2, ""), "{arguments}");
        assert!(stderr.contains(cause), "{stderr}");
    }
}

#[test]
#[ignore = "runs pdftotext"]
fn a_viewer_reads_the_titles_as_text() {
    let title = r"Größe)Tj(\–“œuf”€ĀŁódźž,ΆΩςώ,АЕЁЖЯҐЂЌЎаеёжяґђќў,数独🙂";
    let path = format!("{}/book.pdf", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, pdf(&format!("convert --title {title}"), EASY)).unwrap();
    let output = Command::new("pdftotext")
        .args([&path, "-"])
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert_eq!(
        String::from_utf8_lossy(&output.stdout).lines().next(),
        Some(title)
    );
}
