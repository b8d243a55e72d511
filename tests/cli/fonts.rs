//! The fonts of a PDF, and titles in other scripts.

use std::fs;
use std::path::Path;

use crate::book::{feed, pdf, pdftotext};
use crate::{BLANK, EASY, command, run, save};

/// DejaVu Sans Mono has this symbol, and the built-in DejaVu Sans does not.
const APL: &str = "⍝";

/// The names of the fonts that `pdf` embeds, in alphabetical order.
fn embedded(pdf: &[u8]) -> Vec<String> {
    let pdf = String::from_utf8_lossy(pdf);
    let names = pdf.lines().filter(|line| line.contains("/FontName /"));
    let mut names = Vec::from_iter(names.filter_map(|line| Some(line.split_once('+')?.1.into())));
    assert_eq!(pdf.matches("/FontFile2").count(), names.len());
    names.sort();
    names
}

/// Makes a PDF of `input` on a system that has no fonts but `fonts`, which go in the folder `name`.
#[cfg(target_os = "linux")]
fn on_system(name: &str, fonts: &[&[u8]], arguments: &str, input: &str) -> std::process::Output {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&folder).unwrap();
    for (nth, font) in fonts.iter().enumerate() {
        fs::write(folder.join(format!("{nth}.ttf")), font).unwrap();
    }
    let config = folder.join("fonts.conf");
    let text = format!("<fontconfig><dir>{}</dir></fontconfig>", folder.display());
    fs::write(&config, text).unwrap();
    let mut command = command(&format!("{arguments} --format pdf"));
    feed(command.env("FONTCONFIG_FILE", config), input.as_bytes())
}

#[cfg(target_os = "linux")]
#[test]
fn european_titles_need_no_font_on_the_system() {
    let arguments = "convert --title Łódź,Среда,Ωμέγα";
    let book = on_system("no-fonts", &[], arguments, EASY).stdout;
    assert_eq!(embedded(&book), ["DejaVuSans", "DejaVuSans-Bold"]);
    assert!(book == pdf(arguments, EASY));
}

#[cfg(target_os = "linux")]
#[test]
fn the_plainest_font_of_the_system_shows_what_the_built_in_one_lacks() {
    let fonts = [dejavu::sans_mono::bold(), dejavu::sans_mono::regular()];
    let book = on_system(
        "mono",
        &fonts,
        "convert",
        &format!("# title: {APL}\n{EASY}"),
    );
    assert_eq!(
        embedded(&book.stdout),
        ["DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono"]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_title_that_no_font_has_is_refused_before_any_work() {
    // Work on the blank grid would leave a message, and making the puzzles would take minutes.
    let input = format!("{BLANK}\n# title: {APL}\n{EASY}\n");
    let generate = format!("generate --size 25 --count 1000 --title {APL}");
    for (arguments, place) in [("convert", "the title at line 3"), (&generate, "--title")] {
        let output = on_system("lacking", &[], arguments, &input);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        snapbox::assert_data_eq!(
            String::from_utf8(output.stderr).unwrap(),
            format!("quadrille: {place}: no font has [..]{APL}[..]--font FILE[..]\n")
        );
    }
}

#[test]
fn the_named_font_sets_all_the_text() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("mono.ttf");
    fs::write(path, dejavu::sans_mono::regular()).unwrap();
    let book = pdf(&format!("convert --font mono.ttf --title {APL}"), EASY);
    assert_eq!(embedded(&book), ["DejaVuSansMono"]);

    save("text.ttf", "no font");
    let (status, _, stderr) = run("convert --format pdf --font text.ttf", EASY);
    assert!(status == 2 && stderr.contains("not a TrueType"), "{stderr}");
}

#[test]
#[ignore = "runs pdftotext"]
fn a_viewer_reads_the_titles_as_text() {
    let western = r"Größe)Tj(\–“œuf”€ĀŁódźž,ΆΩςώ,АЕЁЖЯҐЂЌЎаеёжяґђќў,office";
    for title in [western, "שלום", "مرحبا", "q\u{323}\u{307}x"] {
        let text = pdftotext(&pdf(&format!("convert --title {title}"), EASY), "-nopgbrk");
        // Poppler puts right-to-left text back in reading order, between marks that say so.
        let text = text.replace(['\u{202b}', '\u{202c}'], "");
        assert_eq!(text.lines().next(), Some(title));
    }
}

#[test]
#[ignore = "runs pdftotext"]
fn a_long_title_fills_the_space_between_the_margins() {
    for letter in ["W", "Æ", "@", "Щ"] {
        let book = pdf(&format!("convert --title {}", letter.repeat(50)), EASY);
        let boxes = pdftotext(&book, "-bbox");
        let word = boxes.lines().find(|line| line.contains("<word "));
        let edges = word.unwrap().split('"').skip(1).step_by(4).take(2);
        let edges = edges.map(|points| (points.parse::<f64>().unwrap() * 25.4 / 72.0).round());
        assert_eq!(Vec::from_iter(edges), [15.0, 195.0], "{letter}");
    }
}

#[cfg(unix)]
#[test]
fn an_endless_font_is_refused() {
    let (status, _, stderr) = run("convert --format pdf --font /dev/zero", EASY);
    assert!(status == 2 && stderr.contains("200 MiB"), "{stderr}");
}
