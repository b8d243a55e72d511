//! Books, in PDF and in SVG.

use std::io::Write;
use std::process::Command;

use crate::{BLANK, EASY, command, run, succeed};

/// The PDF that `arguments` make of `input`.
fn pdf(arguments: &str, input: &str) -> Vec<u8> {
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
    output.stdout
}

/// The strings that a PDF shows, if they are plain ASCII.
fn pdf_texts(pdf: &str) -> Vec<&str> {
    pdf.lines()
        .filter_map(|line| line.strip_prefix('(')?.strip_suffix(") Tj"))
        .collect()
}

fn svg_texts(svg: &str) -> Vec<&str> {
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
fn what_a_book_cannot_have_is_refused() {
    for (arguments, input, cause) in [
        ("convert --format pdf --title 数独", EASY.into(), "'数'"),
        (
            "convert --format pdf",
            format!("# title: Среда\n{EASY}"),
            "--format svg keeps",
        ),
        (
            "convert --format pdf --per-page 3",
            EASY.into(),
            "1, 2, 4, 6",
        ),
        ("convert --solutions", EASY.into(), "--format pdf"),
    ] {
        let (status, stdout, stderr) = run(arguments, &input);
        assert_eq!((status, stdout.as_str()), (2, ""), "{arguments}");
        assert!(stderr.contains(cause), "{stderr}");
    }
}

#[test]
#[ignore = "runs pdftotext"]
fn a_viewer_reads_the_titles_as_text() {
    let title = r"Größe)Tj(\–“œuf”€";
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
