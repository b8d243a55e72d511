//! Killer cages and other rules: each is kept, or its puzzle is refused.

use quadrille::sudoku::read::{ErrorKind, Reader};
use quadrille::sudoku::{Puzzle, Record, Rule, Shape, write};

use crate::notations::{f_puzzle, reads_as};
use crate::round_trip::FORMATS;
use crate::{EASY, SPARSE, common, kinds, read};

fn blank(side: usize) -> Puzzle {
    Puzzle::new(Shape::with_side(side).unwrap(), vec![0; side * side]).unwrap()
}

pub fn puzzles(text: &str) -> Vec<Puzzle> {
    Reader::new(text.as_bytes())
        .map(|record| record.unwrap().puzzle)
        .collect()
}

fn one_of_each() -> Vec<Rule> {
    let (line, two) = (vec![(0, 0), (0, 1), (1, 1)], [(2, 2), (2, 3)]);
    let cells = || line.clone();
    vec![
        Rule::Cage {
            cells: cells(),
            sum: Some(7),
        },
        Rule::Cage {
            cells: cells(),
            sum: None,
        },
        Rule::Thermo { cells: cells() },
        Rule::Arrow { cells: cells() },
        Rule::Renban { cells: cells() },
        Rule::Whisper {
            cells: cells(),
            difference: 2,
        },
        Rule::WhiteDot { cells: two },
        Rule::BlackDot { cells: two },
        Rule::X { cells: two },
        Rule::V { cells: two },
        Rule::AllDotsGiven,
        Rule::AntiKnight,
        Rule::AntiKing,
        Rule::NonConsecutive,
        Rule::Table {
            cells: cells(),
            allowed: vec![vec![1, 2, 3]],
        },
    ]
}

#[test]
fn rules_read_back_from_every_format_and_stay_with_their_puzzle() {
    let large = Rule::Table {
        cells: vec![(0, 0)],
        allowed: vec![vec![1]; 300_000],
    };
    for (side, rules) in [
        (4, one_of_each()),
        (9, one_of_each()),
        (16, one_of_each()),
        (9, vec![large]),
    ] {
        let list = [blank(side).with_rules(rules).unwrap(), blank(9)];
        for format in FORMATS {
            let text = list
                .clone()
                .map(|puzzle| format.write(&Record::from(puzzle)))
                .concat();
            assert!(puzzles(&text) == list, "{format:?}, side {side}");
        }
    }
}

/// Checks that `text` is one error of this `kind` that says `words`, and spares the puzzle after it.
#[track_caller]
pub fn is_refused(text: &str, kind: ErrorKind, words: &str) {
    let text = format!("{text}\n{EASY}");
    assert_eq!(
        kinds(&text),
        [Some(kind), None],
        "{text}\n{:?}",
        read(&text)
    );
    assert!(read(&text)[0].contains(words), "{text}\n{:?}", read(&text));
}

#[test]
fn a_sheet_with_rules_and_no_givens() {
    let puzzle = blank(9).with_rules([Rule::AntiKing]).unwrap();
    let sheet = write::Format::Csv.write(&puzzle.clone().into());
    assert_eq!(puzzles(&sheet.replace(",\n", ",,\n")), [puzzle]);
    is_refused(&sheet[..sheet.len() - 20], ErrorKind::Malformed, "7 rows");
}

pub const BLANK: &str = "................";

#[test]
fn a_word_for_the_kind_is_no_further_rule() {
    let object = |kind| {
        format!(r#"{{"puzzle":"{BLANK}","type":"{kind}","rules":[{{"type":"anti-king"}}]}}"#)
    };
    reads_as(&object("Anti-King Sudoku"), BLANK, "2x2", &["anti-king"]);
    is_refused(&object("sandwich"), ErrorKind::UnknownRule, "sandwich");
}

#[test]
fn our_own_rules_say_which_is_wrong() {
    let (unknown, malformed) = (ErrorKind::UnknownRule, ErrorKind::Malformed);
    for (rule, kind, words) in [
        (
            r#"{"type":"zipper","row":1}"#,
            unknown,
            r#"rule 2: the rule "zipper" is not"#,
        ),
        (
            r#"{"type":"cage"}"#,
            malformed,
            r#"rule 2: the rule "cage" needs the key "cells""#,
        ),
        (
            r#"{"type":"cage","cells":["r5c1"]}"#,
            malformed,
            "rule 2 (cage at r5c1): r5c1 is outside",
        ),
        (
            r#"{"type":"x","cells":["r1c1","r1c1"]}"#,
            malformed,
            "r1c1 is in it twice",
        ),
        (
            &[r#"{"type":"anti-king"}"#; 3000].join(","),
            malformed,
            "at most 2000 rules",
        ),
    ] {
        let rules = format!(r#"[{{"type":"anti-king"}},{rule}]"#);
        is_refused(
            &format!(r#"{{"puzzle":"{BLANK}","rules":{rules}}}"#),
            kind,
            words,
        );
        is_refused(&format!("{BLANK} rules={rules}"), kind, words);
    }
    let line =
        format!(r#"{SPARSE} rules=[{{"type":"cage","cells":["r1c1"]}},{{"type":"anti-king"}}]"#);
    for length in "rules=".len() + 82..line.len() {
        assert!(
            matches!(kinds(&line[..length])[..], [Some(_)]),
            "{}",
            &line[..length]
        );
    }
}

#[test]
fn only_ignore_rules_drops_a_rule() {
    let object = |field| format!(r#"{{"puzzle":"{BLANK}",{field}}}"#);
    let fault = |mut reader: Reader<&[u8]>| reader.next().unwrap().err().map(|error| error.kind());
    let (boxes, unknown) = (
        || Shape::with_side(4).unwrap(),
        Some(ErrorKind::UnknownRule),
    );
    let fields = [
        r#""rules":["anti-knight"]"#,
        r#""cages":[[1,2,3],[4,5,6]]"#,
        r#""sandwich":[1,2]"#,
        r#""type":"killer""#,
    ];
    for text in fields.map(object) {
        let reader = || Reader::new(text.as_bytes());
        assert_eq!(fault(reader()), unknown, "{text}");
        assert_eq!(fault(reader().diagonal()), unknown, "{text}");
        assert_eq!(fault(reader().shape(boxes())), unknown, "{text}");
        assert_eq!(fault(reader().ignore_rules()), None, "{text}");
    }
    for text in [
        object(r#""rules":[{"type":"zipper"}]"#),
        f_puzzle(r#""negative":["ratio"]"#),
        "2x2k:p,aa_a_,3_7a".into(),
    ] {
        assert_eq!(
            fault(Reader::new(text.as_bytes()).shape(boxes())),
            unknown,
            "{text}"
        );
        assert_eq!(
            fault(Reader::new(text.as_bytes()).ignore_rules()),
            None,
            "{text}"
        );
    }
}

#[test]
fn a_doubtful_rule_is_not_guessed_at() {
    let object = |field| format!(r#"{{"puzzle":"{BLANK}",{field}}}"#);
    for (text, words) in [
        (
            object(r#""rules":[{"type":"anti-king"}],"rules":[]"#),
            "\"rules\" twice",
        ),
        (object(r#""rules":[{}]"#), "needs the key"),
        (f_puzzle(r#""antiking":true,"antiking":false"#), "twice"),
        (
            f_puzzle(r#""killercage":[{"cells":["R1C1"],"value":"1","value":"2"}]"#),
            "\"value\" twice",
        ),
    ] {
        is_refused(&text, ErrorKind::Malformed, words);
    }
    for (text, words) in [
        (f_puzzle(r#""antiknight":0"#), "antiknight 0"),
        (f_puzzle(r#""diagonal+":"false""#), "diagonal+ false"),
        (".AntiKnight~foo".into(), "AntiKnight~foo"),
    ] {
        is_refused(&text, ErrorKind::UnknownRule, words);
    }
}

#[test]
#[ignore = "reads the corpora"]
fn every_variant_keeps_its_rules() {
    let lines = common::corpus_lines("puzzles/variants.jsonl");
    assert_eq!(lines.len(), 58);
    for line in lines {
        let record = Reader::new(line.as_bytes()).next().unwrap().unwrap();
        assert_eq!(
            record.puzzle.rules().len(),
            line.matches("\"type\"").count()
        );
        for format in FORMATS {
            assert_eq!(
                puzzles(&format.write(&record)),
                std::slice::from_ref(&record.puzzle)
            );
        }
    }
}

#[test]
fn no_rule_is_dropped() {
    for text in [
        format!("type,puzzle\nkiller,{EASY}"),
        format!(r#"{{"puzzle": "{EASY}", "meta": {{"variant": "killer"}}}}"#),
        format!(r#"{{"puzzle": "{EASY}", "variant": "killer"}}"#),
        format!(r#"{{"puzzle": "{EASY}", "shape": "3x3", "killerCages": [[1]]}}"#),
        format!("<puzzle type='killer'>{EASY}</puzzle>"),
        format!("<set><info><variant>killer</variant></info><puzzle>{EASY}</puzzle></set>"),
        format!("id,start,variant\n1,{EASY},killer"),
        format!("puzzle,mode\n{EASY},killer"),
        format!("\"puzzle\", \"type\"\n\"{EASY}\", \"killer\""),
        format!(r#"{{"puzzle": "{EASY}", "tags": ["hard", "killer"]}}"#),
        format!(r#"{{"puzzle": "{EASY}", "extra_rules": ["killer"]}}"#),
        format!("Type: killer\n{EASY}"),
        format!("{EASY} type=killer"),
    ] {
        assert_eq!(kinds(&text), [Some(ErrorKind::UnknownRule)], "{text}");
        assert!(read(&text)[0].contains("killer"));
    }
    let classic = "Fill the grid so that every row, column and 3x3 box contains the digits 1 to 9.";
    assert_eq!(
        read(format!(r#"{{"puzzle": "{EASY}", "rules": "{classic}"}}"#)),
        [EASY]
    );
    for field in [r#""isX": true"#, r#""layout": "aaabaccbdccbdddb""#] {
        let text = format!(r#"{{"puzzle": "1..4..........2.", {field}}}"#);
        assert_eq!(kinds(text), [Some(ErrorKind::AmbiguousShape)], "{field}");
    }
    let drawn = "| 1   . . | 4 |\n| . | . . | . |\n| . | . . | . |\n| .   . 2 | . |";
    assert_eq!(kinds(drawn), [Some(ErrorKind::MissingRegions)]);
    for (text, shape) in [
        (
            format!("# shape = 3x3+diagonal\n# symbols=1-9\n{EASY}\n.1.......\n{EASY}"),
            "3x3+diagonal",
        ),
        (
            format!("# shape=3x3+diagonal\n[\"{EASY}\", \"{SPARSE}\"]"),
            "3x3+diagonal",
        ),
        (
            "1..4..........2. aaabaccbdccbdddb".into(),
            "jigsaw:1112133243324442",
        ),
    ] {
        let last = Reader::new(text.as_bytes()).last().unwrap().unwrap();
        assert_eq!(last.puzzle.shape().to_string(), shape);
    }
}

#[test]
fn a_little_killer_needs_no_cages() {
    let is_read = |variant: &str| {
        let rules = r#"[{"type":"sum","sum":3,"cells":["r1c2","r2c1"]}]"#;
        let json = format!(r#"{{"variant":"{variant}","puzzle":"{EASY}","rules":{rules}}}"#);
        kinds(&json) == [None]
    };
    assert!(is_read("Little Killer"));
    assert!(!is_read("killer"));
    assert!(!is_read("little killer, killer"));
}
