//! JSON and XML.

use quadrille::sudoku::read::{ErrorKind, PuzzleFormat, Reader};

use crate::{EASY, SOLVED, SPARSE, all_read_as, kinds, outcomes, read, rows};

/// The ways in which JSON holds one puzzle.
fn json_forms(puzzle: &str) -> Vec<String> {
    let list = |items: Vec<String>| format!("[{}]", items.join(","));
    let numbers = list(rows(puzzle, "[_,_,_,_,_,_,_,_,_]"));
    let strings = list(rows(puzzle, &list(vec!["\"_\"".into(); 9])));
    vec![
        format!("\"{puzzle}\""),
        format!("\"{}\"", rows(puzzle, "_________").join("\\n")),
        numbers.replace('.', "0"),
        numbers.replace('.', "null").replace(',', ",\n  "),
        strings.replace('.', ""),
        strings,
        list(rows(puzzle, "\"_________\"")),
        list(rows(puzzle, "_,_,_,_,_,_,_,_,_")).replace('.', "0"),
    ]
}

#[test]
fn json_values_lists_and_objects() {
    let one = [
        r#"{"puzzle": A}"#,
        r#"{"id": 7, "solution": S, "Board": A, "tags": ["easy", 1]}"#,
        r#"{"new": {"grids": [{"value": A, "solution": S}], "results": 1}}"#,
        r#"{"puzzle": "No. 7", "grid": A}"#,
        "// saved\n```json\n{\"givens\": A, \"board\": S}\n```",
        "[A]",
    ];
    let two = [
        "[A, Z]",
        "[{\"puzzle\": A},\n {\"puzzle\": Z}]",
        "{\"puzzle\": A}\n{\"puzzle\": Z}\n",
        r#"{"puzzles": [A, Z]}"#,
        r#"{"monday": A, "friday": Z}"#,
        r#"{"puzzle": A, "puzzle_2": Z, "solution_2": S}"#,
        r#"{"grid1": A, "grid": Z}"#,
        r#"{"puzzle1": A, "bonus": Z}"#,
    ];
    for ((first, second), solved) in json_forms(EASY)
        .iter()
        .zip(json_forms(SPARSE))
        .zip(json_forms(SOLVED))
    {
        let fill = |pattern: &str| {
            pattern
                .replace('A', first)
                .replace('Z', &second)
                .replace('S', &solved)
        };
        all_read_as(&[EASY], one.map(fill));
        all_read_as(&[EASY, SPARSE], two.map(fill));
        assert_eq!(
            outcomes(Reader::new(first.as_bytes()).format(PuzzleFormat::Json)),
            [EASY]
        );
    }
}

#[test]
fn a_bad_json_record_names_its_line_and_the_rest_go_on() {
    let good = format!(r#"{{"puzzle": "{EASY}"}}"#);
    let faults = [
        (
            good.replace("53", "5"),
            "80 cells make no grid; a 9x9 has 81",
        ),
        (
            format!(r#"{{"puzzle": "{}", "other": "{SOLVED}"}}"#, &EASY[1..]),
            "80 cells make no grid; a 9x9 has 81",
        ),
        (r#"{"id": 1}"#.into(), "this holds no puzzle"),
        (
            good.replace(':', " :: "),
            "this is not valid JSON: expected value",
        ),
    ];
    for (bad, cause) in faults {
        for text in [
            format!("{good}\n{bad}\n{good}"),
            format!("[{good},\r\n{bad},\r\n{good}]"),
        ] {
            assert_eq!(read(text), [EASY, &format!("line 2: {cause}"), EASY]);
        }
    }
    assert_eq!(
        read(format!("[{good},\n")),
        [EASY, "line 2: the JSON list is not closed"]
    );
    assert_eq!(
        read(format!("{}\n{good}", good.replace('}', "")))[1..],
        [EASY]
    );
}

#[test]
fn a_variant_in_another_programs_words_is_not_read_as_classic() {
    let object = |field: &str| format!("{{\"puzzle\": \"{EASY}\", {field}}}");
    let regions = format!("\"regions\": \"{SOLVED}\"");
    for field in [
        r#""Type": "Diagonal Sudoku""#,
        r#""windoku": true"#,
        &regions,
    ] {
        let text = object(field);
        assert_eq!(kinds(&text), [Some(ErrorKind::AmbiguousShape)], "{field}");
        let given = outcomes(Reader::new(text.as_bytes()).diagonal());
        assert_eq!(given == [EASY], field.contains("Diagonal"), "{field}");
    }
    all_read_as(
        &[EASY],
        [
            r#""type": "classic""#,
            r#""diagonal": false"#,
            r#""cages": []"#,
        ]
        .map(object),
    );
}

/// The layouts of `to_json` in pandas.
#[test]
fn a_data_frame_gives_no_solution_as_a_record() {
    let frame = |text: &str| {
        text.replace('P', &format!("{EASY:?}"))
            .replace('S', &format!("{SOLVED:?}"))
    };
    let read_rightly = [
        r#"[{"puzzle":P,"solution":S},{"puzzle":P,"solution":S}]"#,
        r#"{"puzzle":{"0":P,"1":P},"solution":{"0":S,"1":S}}"#,
        r#"{"0":{"puzzle":P,"solution":S},"1":{"puzzle":P,"solution":S}}"#,
        "[[P,S],[S,P]]",
    ];
    all_read_as(&[EASY; 2], read_rightly.map(frame));
    for split in [
        r#"{"columns":["puzzle","solution"],"data":[[P,S]]}"#,
        r#"{"columns":["id","quizzes","solutions"],"index":[0],"data":[[7,P,S]]}"#,
    ] {
        assert_eq!(kinds(frame(split)), [Some(ErrorKind::Malformed)]);
        assert!(read(frame(split))[0].contains("save the table as CSV"));
    }
}

#[test]
fn names_that_may_hold_a_puzzle_are_searched_once() {
    let nested = format!("{}7{}", r#"{"data":"#.repeat(32), "}".repeat(32));
    assert_eq!(read(nested), ["line 1: this holds no puzzle"]);
}

#[test]
fn the_nearest_title_counts_and_comes_before_a_name() {
    let own = format!(r#"{{"name":"Bob","title":"Monday","puzzle":"{EASY}"}}"#);
    let text = format!(r#"{{"name":"Week","puzzles":[{own},"{EASY}"]}}"#);
    let titles = Reader::new(text.as_bytes()).map(|record| record.unwrap().title.unwrap());
    assert_eq!(Vec::from_iter(titles), ["Monday", "Week"]);
}

#[test]
fn a_rule_among_json_rows_is_no_row() {
    let mut rows = rows(EASY, "\"_________\"");
    rows[3] = "\"=+=\"".into();
    let text = format!("{{\"rows\": [{}]}}", rows.join(","));
    assert_eq!(
        read(text),
        ["line 1: 8 rows of 9 cells make no square grid"]
    );
}

#[test]
fn open_sudoku_and_other_xml() {
    let zeros = EASY.replace('.', "0");
    let played = EASY
        .chars()
        .zip(SOLVED.chars())
        .map(|(given, digit)| format!("{digit}|-|{}|", u8::from(given == '.')));
    let played: String = played.collect();
    let texts = [
        format!("<opensudoku><name>{SOLVED}</name><game data='{zeros}'/></opensudoku>"),
        format!(
            "\u{feff}<?xml version=\"1.0\"?>\n<!-- <game data='{SOLVED}'/> -->\n<OpenSudoku>\n<GAME time='1'\n DATA=\"{zeros}\"></GAME></OpenSudoku>"
        ),
        format!(
            "<opensudoku version='2'><folder name='a &amp; b'><game data='version: 1&#10;{played}'/></folder></opensudoku>"
        ),
        format!(
            "<?xml version='1.0'?><set><puzzle>{EASY}</puzzle><solution>{SOLVED}</solution></set>"
        ),
    ];
    all_read_as(&[EASY], texts);
    let text = format!("<opensudoku>\n<game data='1234'/>\n<game data='{zeros}'/>\n");
    assert_eq!(
        read(text),
        [
            "line 2: \"1234\" is not a puzzle",
            EASY,
            "line 4: this is not valid XML, and the rest could not be followed: it is cut short"
        ]
    );
    assert_eq!(
        read("<?xml version='1.0'?><svg/>"),
        ["line 1: this holds no puzzle"]
    );
}
