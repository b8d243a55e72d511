//! Cages, lines and dots, in SVG and in PDF.

use serde_json::{Value, json};

use crate::book::svg_texts;
use crate::succeed;

/// An empty 4x4 with `rules`.
fn puzzle(rules: &[Value]) -> String {
    json!({"puzzle": ".".repeat(16), "rules": rules}).to_string()
}

fn svg(rules: &[Value]) -> String {
    succeed("convert --format svg", &puzzle(rules))
}

fn rule(name: &str, cells: &str) -> Value {
    json!({"type": name, "cells": Vec::from_iter(cells.split_whitespace())})
}

fn cage(sum: u32, cells: &str) -> Value {
    let mut cage = rule("cage", cells);
    cage["sum"] = sum.into();
    cage
}

/// The data of each path that has `attribute`.
fn paths<'a>(svg: &'a str, attribute: &str) -> Vec<&'a str> {
    let lines = svg.lines().filter(|line| line.contains(attribute));
    lines
        .filter_map(|line| line.split_once(" d=\"")?.1.strip_suffix("\"/>"))
        .collect()
}

#[test]
fn a_cage_is_outlined_inside_its_cells_with_its_sum_in_the_first() {
    let svg = svg(&[
        cage(7, "r2c2 r2c1 r1c2"),
        cage(3, "r2c2"),
        rule("cage", "r4c4"),
    ]);
    assert_eq!(
        paths(&svg, "dasharray"),
        [
            "M191 191L9 191L9 109L109 109L109 9L191 9Z",
            "M185 115L185 185L115 185L115 115Z",
            "M391 309L391 391L309 391L309 309Z"
        ]
    );
    assert_eq!(svg_texts(&svg), ["7", "3"]);
    assert!(svg.contains(r#"<text x="106" y="27""#));
}

#[test]
fn a_cage_with_a_hole_has_two_outlines() {
    let ring = cage(40, "r1c1 r1c2 r1c3 r2c1 r2c3 r3c1 r3c2 r3c3");
    let puzzle = json!({"puzzle": ".".repeat(81), "rules": [ring]});
    let svg = succeed("convert --format svg", &puzzle.to_string());
    assert_eq!(
        paths(&svg, "dasharray"),
        ["M291 9L291 291L9 291L9 9ZM91 91L91 209L209 209L209 91Z"]
    );
}

#[test]
fn an_arrow_runs_from_its_circle_to_its_head() {
    let svg = svg(&[rule("arrow", "r1c1 r1c2 r2c2"), rule("thermo", "r4c1 r3c2")]);
    assert_eq!(
        paths(&svg, "round"),
        [
            "M50 350L150 250",
            "M88 50L150 50L150 150L150 186M137 171L150 186L163 171"
        ]
    );
    assert!(svg.contains(r#"cx="50" cy="50" r="38" fill="none""#));
    assert!(svg.contains(r##"cx="50" cy="350" r="38" fill="#cccccc""##));
}

#[test]
fn dots_on_one_border_do_not_hide_each_other() {
    let svg = svg(&[
        rule("black-dot", "r1c1 r1c2"),
        rule("white-dot", "r1c2 r1c1"),
    ]);
    assert!(svg.contains(r##"cx="100" cy="50" r="11" fill="#000000""##));
    assert!(svg.contains(r##"cx="100" cy="80" r="11" fill="#ffffff""##));
}

#[test]
fn what_has_no_picture_is_named() {
    let rules = [
        json!({"type": "anti-knight"}),
        json!({"type": "anti-knight"}),
        cage(5, "r1c1 r2c2"),
        rule("thermo", "r1c1 r1c3"),
        rule("v", "r1c1 r4c4"),
        json!({"type": "whisper", "difference": 2, "cells": ["r3c1", "r3c2"]}),
        rule("x", "r4c1 r4c2"),
    ];
    let svg = svg(&rules);
    let texts = svg_texts(&svg);
    assert_eq!(
        texts.join("; "),
        "X; anti-knight; cage of 5: r1c1 r2c2; thermo: r1c1 r1c3; v: r1c1 r4c4; whisper of 2: r3c1 r3c2"
    );
    assert!(!svg.contains("dasharray") && !svg.contains("<circle"));
}

/// `SNAPSHOTS=overwrite` draws them again.
#[test]
fn the_pictures_in_the_manual_are_what_the_program_draws() {
    for example in include_str!("../../docs/rules/examples.jsonl").lines() {
        let puzzle: Value = serde_json::from_str(example).unwrap();
        let name = puzzle["rules"][0]["type"].as_str().unwrap();
        let path = format!("{}/docs/rules/{name}.svg", env!("CARGO_MANIFEST_DIR"));
        let picture = snapbox::Data::read_from(path.as_ref(), None).raw();
        snapbox::assert_data_eq!(succeed("convert --format svg", example), picture);
        succeed("solve --any", example);
    }
}

#[test]
fn the_lines_of_notes_have_one_size() {
    let apart = |row| rule("thermo", &format!("r{row}c1 r{row}c3 r{row}c2 r{row}c4"));
    let mut rules = Vec::from_iter((1..=4).map(apart));
    rules.push(json!({"type": "anti-king"}));
    let svg = svg(&rules);
    let sizes = svg
        .lines()
        .filter_map(|line| line.split_once("font-size=\"")?.1.split_once('"'));
    let sizes = Vec::from_iter(sizes.map(|(size, _)| size.parse::<f64>().unwrap()));
    assert_eq!(sizes.len(), 3);
    assert!(
        sizes.iter().all(|size| (size / sizes[0] - 1.0).abs() < 0.1),
        "{sizes:?}"
    );
}
