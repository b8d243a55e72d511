//! Books, in PDF and in SVG.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::{BLANK, EASY, SOLVED, command, run, succeed};

/// Two solutions, which exchange a rectangle of 1s and 3s.
const TWOFOLD: &str =
    "53467891267219534819834256785976.42.42685.79.713924856961537284287419635345286179";

/// The PDF that `arguments` make of `input`.
pub fn pdf(arguments: &str, input: &str) -> Vec<u8> {
    let output = feed(
        &mut command(&format!("{arguments} --format pdf")),
        input.as_bytes(),
    );
    assert!(output.status.success() && output.stdout.starts_with(b"%PDF-"));
    output.stdout
}

/// The result of `command` on an `input` that it reads whole before it prints much.
pub fn feed(command: &mut Command, input: &[u8]) -> std::process::Output {
    let mut child = command.spawn().unwrap();
    // It may end without reading it all.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap()
}

/// What `pdftotext` prints for `pdf` with this `option`.
pub fn pdftotext(pdf: &[u8], option: &str) -> String {
    let mut command = Command::new("pdftotext");
    command
        .args([option, "-", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let output = feed(&mut command, pdf);
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    String::from_utf8(output.stdout).unwrap()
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
fn a_book_shows_numbers_levels_and_solutions() {
    let arguments = "generate --seed 1 --count 11 --level medium --solutions --title Week";
    let svg = succeed(&format!("{arguments} --format svg"), "");
    let texts = svg_texts(&svg);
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
    let book = succeed("convert --solutions --format svg", &killers);
    let shown = svg_texts(&book).concat();
    assert_eq!(shown.matches("medium").count(), 6);
    assert!(
        succeed("solve", &killers)
            .lines()
            .all(|solution| shown.contains(solution))
    );
    assert_eq!(
        book.matches("dasharray").count(),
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
#[ignore = "runs pdftotext"]
fn pdf_and_svg_show_the_same_text() {
    let rules = r#"{"puzzle":"1...............","rules":[{"type":"anti-knight"}]}"#;
    let input = succeed("generate --seed 1 --count 7 --killer", "") + rules;
    let arguments = "convert --solutions --title Week";
    let (_, svg, _) = run(&format!("{arguments} --format svg"), &input);
    let shown = pdftotext(&pdf(arguments, &input), "-raw");
    assert_eq!(
        String::from_iter(shown.split_whitespace()),
        svg_texts(&svg).concat()
    );
}

#[test]
fn control_characters_in_titles_become_spaces() {
    let puzzle = |title| format!(r#"{{"puzzle":"{EASY}","title":"{title}"}}"#);
    let book = |format, heading, title| {
        let mut command = command("convert --format");
        let output = feed(
            command.args([format, "--title", heading]),
            puzzle(title).as_bytes(),
        );
        assert!(output.status.success());
        output.stdout
    };
    for format in ["svg", "pdf"] {
        let raw = book(format, "a\u{1b}b\u{9b}c\nd", r"e\u0007f\u007fg\u2028h");
        assert!(raw == book(format, "a b c d", "e f g h"), "{format}");
    }
}

#[test]
fn a_pdf_of_too_many_pencil_marks_is_refused() {
    use quadrille::sudoku::book::{PdfError, Sheet};
    use quadrille::sudoku::{Puzzle, Shape};

    let blank = Puzzle::new(Shape::with_side(25).unwrap(), vec![0; 625]).unwrap();
    let marked = blank
        .with_marks(vec![quadrille::sudoku::ValueSet::up_to(24); 625])
        .unwrap();
    let mut sheet = Sheet::new();
    (0..200).for_each(|_| sheet.add(marked.clone().into()));
    assert_eq!(sheet.to_pdf(), Err(PdfError::TooLarge));
}

#[test]
fn a_pdf_of_too_many_rules_is_refused() {
    use quadrille::sudoku::book::{PdfError, Sheet};
    use quadrille::sudoku::{Puzzle, Rule, Shape};

    let cells = Vec::from_iter((0..81).map(|cell| (cell / 9, cell % 9)));
    // The first kind is drawn, and the second is spelt out under the grid.
    let drawn = vec![
        Rule::Odd {
            cells: cells.clone()
        };
        60
    ];
    let spelt = (0..40).map(|skip| Rule::Palindrome {
        cells: cells[skip..].to_vec(),
    });
    for (rules, copies) in [(drawn, 700), (spelt.collect(), 300)] {
        let blank = Puzzle::new(Shape::classic(), vec![0; 81]).unwrap();
        let (puzzle, mut sheet) = (blank.with_rules(rules).unwrap(), Sheet::new());
        (0..copies).for_each(|_| sheet.add(puzzle.clone().into()));
        assert_eq!(sheet.to_pdf(), Err(PdfError::TooLarge));
    }
}

#[test]
fn a_long_title_is_drawn_whole_or_refused() {
    let longest = "é".repeat(2000);
    let input = format!("# title: {longest}\n{EASY}");
    let svg = succeed(&format!("convert --format svg --title {longest}"), &input);
    assert_eq!(svg_texts(&svg)[..2], [&longest, &longest]);
    pdf(&format!("convert --title {longest}"), &input);

    for format in ["svg", "pdf"] {
        let arguments = format!("convert --format {format}");
        let input = format!("# title: {longest}s\n{EASY}");
        let output = feed(&mut command(&arguments), input.as_bytes());
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        snapbox::assert_data_eq!(
            String::from_utf8(output.stderr).unwrap(),
            "quadrille: the title at line [..] has at most 2000 characters\n"
        );
    }
}

#[test]
fn a_pdf_of_too_many_letters_is_refused() {
    use quadrille::sudoku::book::{PdfError, Sheet};

    let mut sheet = Sheet::new().title(&"w".repeat(3_000_000));
    sheet.add(quadrille::sudoku::Puzzle::from(quadrille::sudoku::Grid::EMPTY).into());
    assert_eq!(sheet.to_pdf(), Err(PdfError::TooLarge));
}

/// A 16x16 killer with scattered cages of eight cells and no givens, which a search does not settle soon.
pub fn hard_killer() -> String {
    let value = |row: usize, column: usize| (row % 4 * 4 + row / 4 + column) * 7 % 16 + 1;
    let cages = (0..32).map(|cage| {
        let cells = (0..8).map(|nth| (cage / 16 * 8 + nth, (cage + 3 * nth) % 16));
        let sum: usize = cells.clone().map(|(row, column)| value(row, column)).sum();
        let cells = cells.map(|(row, column)| format!("r{}c{}", row + 1, column + 1));
        serde_json::json!({"type": "cage", "sum": sum, "cells": Vec::from_iter(cells)})
    });
    serde_json::json!({"puzzle": ".".repeat(256), "rules": Vec::from_iter(cages)}).to_string()
}

#[test]
fn a_book_gives_up_on_the_solution_of_a_hard_puzzle() {
    let input = format!("{}\n{EASY}\n", hard_killer());
    let (status, svg, stderr) = run("convert --format svg --solutions", &input);
    snapbox::assert_data_eq!(
        stderr,
        "[..]puzzle 1 gets no level or solution: it was not solved in 500000 steps[..]\n"
    );
    assert_eq!((status, svg.matches("<g ").count()), (3, 3));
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
        ("convert --format svg --font a.ttf", EASY, "--format pdf"),
        (
            "convert --format pdf --font absent.ttf",
            EASY,
            "--font absent.ttf: ",
        ),
    ] {
        let (status, stdout, stderr) = run(arguments, input);
        assert_eq!((status, stdout.as_str()), (2, ""), "{arguments}");
        assert!(stderr.contains(cause), "{stderr}");
    }
}
