//! The notations for rules take any text, however it arrives, and a line of them gives an outcome and
//! spares the next. The rules that they give read back from every format.

#![no_main]

use std::io::Read;

use quadrille::sudoku::read::Reader;
use quadrille::sudoku::write::Format;

const NEXT: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/// For each notation: what comes before the text, what comes after it, and its words.
const NOTATIONS: [[&str; 3]; 6] = [
    [
        r#"{"puzzle":"1...............","rules":[{"type":"#,
        "}]}",
        r#""cage" "thermo" "arrow" "renban" "whisper" "white-dot" "x" "table" "anti-king" "all-dots-given"
        },{"type": ,"cells":["r1c1" ,"r1c2" ,"r4c4" ] ,"sum":3 ,"difference":2 ,"allowed":[[1,2]]"#,
    ],
    [
        ".",
        "",
        "Shape~4x4 .Shape~ .Cage~9 .Thermo .Arrow .Renban .Whisper .WhiteDot .X .AllDifferent .AntiKing \
        .StrictKropki .Diagonal~1 .Diagonal~-1 .Windoku .NoBoxes .Jigsaw~0001022132213331 ~R1C1 ~R1C2 ~R2C2 _1",
    ],
    [
        "2x2::k:",
        "",
        "0: 768: 1025: 2818:2818:2818:2818: 0:0:0:0:0:0:",
    ],
    ["", "", "2x2 3x3 :d:k: : j k x a b p 1_ ,"],
    [
        r#"{"size":4,"grid":[[{},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{"#,
        "}",
        r#""value":1 ,"given":true "region":0 "givenPencilMarks":[1,2] }]] ,"killercage":[{ ,"thermometer":[{
        ,"arrow":[{ ,"whispers":[{ ,"ratio":[{ ,"xv":[{ ,"line":[{ "cells":["R1C1" "lines":[["R1C1" ,"R1C2" ] }]
        ,"value":"X" ,"value":"2" ,"negative":["ratio"] ,"nonconsecutive":true ,"diagonal+":true ,"ruleset":"a" ,"other":[1]"#,
    ],
    [
        "?load=N4Ig",
        "",
        "zglgXgpiBcAWANCA5gJwgEwQbT2AF9ljSSzKi %2B AAAA",
    ],
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else {
        return;
    };
    let [before, after, words] = NOTATIONS[usize::from(choice) % NOTATIONS.len()];
    let words: Vec<&str> = words.split_whitespace().collect();
    // A byte past ASCII stands for a word, so that a few changes make a rule.
    let mut text = String::from(before);
    for &byte in bytes {
        match byte.checked_sub(128) {
            Some(word) => text += words[usize::from(word) % words.len()],
            None => text.push(byte.into()),
        }
    }
    text += after;

    let file = format!("{NEXT}\n{text}\n\n{NEXT}\n");
    let items: Vec<_> = Reader::new(file.as_bytes()).collect();
    let (early, late) = file
        .as_bytes()
        .split_at(usize::from(choice) * file.len() / 255);
    assert!(Reader::new(early.chain(late)).eq(items.iter().cloned()));
    // JSON and links show by their opening that a record stands here.
    if before.starts_with(['{', '?']) && !text.contains(['\n', '\r']) {
        let last = items.last().unwrap().as_ref();
        let is_spared = last.is_ok_and(|last| last.puzzle.to_string() == NEXT) && items.len() > 2;
        assert!(
            is_spared || last.is_err_and(|error| error.is_fatal()),
            "{file}\n{items:?}"
        );
    }

    for record in items.into_iter().flatten().filter(|it| it.line > 1).take(2) {
        for format in [
            Format::Line,
            Format::Grid,
            Format::Pencilmarks,
            Format::Csv,
            Format::Json,
        ] {
            // Without its marks, a puzzle with prose may have several solutions, and be refused.
            if record.ruleset.is_some() && record.puzzle.marks().is_some() && !format.keeps_marks()
            {
                continue;
            }
            let text = format.write(&record);
            let again: Result<Vec<_>, _> = Reader::new(text.as_bytes()).collect();
            let [again] = &again.expect(&text)[..] else {
                panic!("{text}");
            };
            assert_eq!(again.puzzle.rules(), record.puzzle.rules(), "{text}");
            assert_eq!(again.ruleset, record.ruleset, "{text}");
            assert_eq!(again.puzzle.shape(), record.puzzle.shape(), "{text}");
            assert_eq!(again.puzzle.values(), record.puzzle.values(), "{text}");
        }
    }
});
