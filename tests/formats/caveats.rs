//! What is not understood is refused, unless it cannot change the answer.

use quadrille::sudoku::read::{ErrorKind, Reader};
use quadrille::sudoku::{Alphabet, Record, Shape};

use crate::notations::{f_puzzle, reads_as};
use crate::round_trip::{FORMATS, kept, read_back};
use crate::rules::{BLANK, is_refused};
use crate::{EASY, SOLVED, SPARSE, all_read_as, grid, kinds, outcomes, read};

const UNKNOWN: ErrorKind = ErrorKind::UnknownRule;

fn object(puzzle: &str, fields: &str) -> String {
    format!(r#"{{"puzzle":"{puzzle}",{fields}}}"#)
}

fn record(text: &str) -> Record {
    let mut record = Reader::new(text.as_bytes()).next().unwrap().unwrap();
    record.line = 0;
    record
}

#[test]
fn plain_metadata_is_passed_over_whatever_the_solutions() {
    let fields = r#""id":7,"title":"Killer queen","author":"S. King","type":"daily","level":"easy",
        "variant":"classic","rating":1.2,"seen":false,"cages":[],"url":"https://example.org/7""#;
    let texts = [
        object(SPARSE, fields),
        format!("id,puzzle,source,solved\n7,{SPARSE},https://example.org/7,true"),
        format!(
            "<set><author>Me</author><puzzle level='2'>{SPARSE}</puzzle><history><move/></history></set>"
        ),
        format!("{SPARSE} https://example.org/7"),
    ];
    all_read_as(&[SPARSE], texts);
}

#[test]
fn what_names_a_rule_or_lists_cells_is_refused_by_name() {
    for (key, value) in [
        ("blackKropki", "[[0,1]]"),
        ("anti_knight", "true"),
        ("paths", r#"[["R1C3","R1C4"]]"#),
        ("shaded", "[[0,2],[0,3]]"),
        ("groups", r#"[{"cells":[2,3],"total":10}]"#),
        ("extras", r#""[{\"at\":\"r1c3\"}]""#),
        ("meta", r#"{"kind":"sandwich"}"#),
    ] {
        let text = object(EASY, &format!("\"{key}\":{value}"));
        is_refused(&text, UNKNOWN, key);
        assert_eq!(
            outcomes(Reader::new(text.as_bytes()).ignore_rules()),
            [EASY]
        );
    }
    is_refused(
        &format!("id,puzzle,path\n1,{EASY},r1c3 r1c4"),
        UNKNOWN,
        "path",
    );
}

#[test]
fn what_might_be_a_rule_needs_one_solution() {
    let none = EASY.replacen('.', "1", 1);
    for (key, value) in [
        ("ruleset", r#""Grey cells are prime.""#),
        ("variant", r#""argyle""#),
        ("toroidal", "true"),
        ("weights", "[1,2,3]"),
        ("extra", r#"{"a":1}"#),
    ] {
        let field = format!("\"{key}\":{value}");
        let own = |solution: &str| object(EASY, &format!(r#"{field},"solution":"{solution}""#));
        all_read_as(&[EASY], [object(EASY, &field), own(SOLVED)]);
        is_refused(&object(SPARSE, &field), UNKNOWN, key);
        is_refused(&object(&none, &field), UNKNOWN, "no solution");
        is_refused(&own(&SOLVED.replacen("46", "64", 1)), UNKNOWN, "file's own");
    }
    for text in [
        format!("puzzle,rules\n{SPARSE},Grey cells are prime"),
        format!("<set><puzzle>{SPARSE}</puzzle><shading><at>3</at></shading></set>"),
        format!("<set><puzzle>{SPARSE}</puzzle><line from='3' to='4'/></set>"),
        format!("https://example.org/play?bd={SPARSE}&more=1"),
        f_puzzle(r#""title":"A""#).replacen("{}", r##"{"c":"#A8A8A8"}"##, 1),
    ] {
        assert_eq!(kinds(&text), [Some(UNKNOWN)], "{text}");
    }
}

#[test]
fn a_sentence_about_rules_is_prose_wherever_it_stands() {
    let sentence = "Digits on grey cells must be prime.";
    let texts = |puzzle: &str| {
        let grid = grid(puzzle, "_________");
        [
            format!("Rules: primes on grey\n{grid}"),
            format!("# Rules: primes on grey\n{puzzle}"),
            format!("Rules:\nPrimes on grey\n\n{grid}"),
            format!("{sentence}\nMonday\n{grid}"),
            format!("Note: {sentence}\n{puzzle}"),
            object(puzzle, &format!(r#""title":"{sentence}""#)),
            object(puzzle, &format!(r#""comment":"{sentence}""#)),
        ]
    };
    all_read_as(&[EASY], texts(EASY));
    for text in texts(SPARSE) {
        assert_eq!(kinds(&text), [Some(UNKNOWN)], "{text}");
    }
    assert_eq!(record(&texts(EASY)[0]).ruleset.unwrap(), "primes on grey");
    all_read_as(
        &[SPARSE],
        [format!("Rules: classic\nKiller queen\n{SPARSE}")],
    );
    // Under the last puzzle, it can only be about that one.
    all_read_as(&[EASY], [format!("{EASY}\nRules: {sentence}")]);
    let under = format!("{SPARSE}\nRules: {sentence}");
    assert_eq!(kinds(under), [None, Some(ErrorKind::Malformed)]);
}

#[test]
fn the_size_of_the_boxes_is_never_passed_over() {
    let blank = ".".repeat(36);
    for fields in [
        r#""box_width":2,"box_height":3"#,
        r#""boxSize":[3,2]"#,
        r#""blockRows":"3""#,
    ] {
        let text = object(&blank, fields);
        assert_eq!(kinds(&text), [Some(ErrorKind::AmbiguousShape)], "{text}");
        let told = Reader::new(text.as_bytes()).shape(Shape::with_boxes(3, 2).unwrap());
        assert_eq!(outcomes(told), [&*blank]);
    }
    all_read_as(
        &[&blank],
        [object(&blank, r#""box_width":3,"box_height":2"#)],
    );
    all_read_as(&[SPARSE], [object(SPARSE, r#""boxSize":3"#)]);
}

#[test]
fn prose_letters_and_titles_read_back_and_stay_text() {
    let prose =
        r#""ruleset":"=1 “Normal” rules…\n\"shape=2x2\", [a] # \u001b\u009b https://example.org/""#;
    let letter = |c: char| {
        c.to_digit(10)
            .map_or(c, |at| b" ACDEKMRXZ"[at as usize].into())
    };
    let word: String = EASY.chars().map(letter).collect();
    let record = record(&object(
        &word,
        &format!(r#"{prose},"title":"{}""#, "long ".repeat(99) + "one"),
    ));
    assert_eq!(record.title.as_ref().unwrap().len(), 498);
    assert!(
        record
            .ruleset
            .as_ref()
            .unwrap()
            .starts_with("=1 “Normal” rules…\n")
    );
    for format in FORMATS {
        let text = format.write(&record);
        assert_eq!(read_back(&text), [Ok(kept(&record, format))], "{text}");
        assert!(
            text.contains('Z') && !text.contains(['\u{1b}', '\u{9b}']),
            "{text}"
        );
    }
    let long = format!(r#""title":"{}""#, "a".repeat(70_000));
    is_refused(&object(EASY, &long), ErrorKind::Malformed, "64 KiB");
}

#[test]
fn a_known_key_with_a_bad_value_is_an_error() {
    for field in [
        r#""marks":"123""#,
        r#""marks":[null]"#,
        r#""shape":[2,3]"#,
        r#""symbols":"?!x""#,
    ] {
        assert_eq!(
            kinds(object(BLANK, field)),
            [Some(ErrorKind::Malformed)],
            "{field}"
        );
    }
    let marks = format!(r#""marks":[{}"34"]"#, "[1,2],".repeat(15));
    assert_eq!(
        record(&object(BLANK, &marks)).puzzle.marks().unwrap()[14..],
        [0b11, 0b1100].map(quadrille::sudoku::ValueSet::from_bits)
    );
}

#[test]
fn a_link_that_is_not_read_is_no_title() {
    for link in [
        "https://example.org/p/abc123",
        "example.org/abc",
        "Try http://example.org today",
    ] {
        is_refused(link, ErrorKind::Malformed, "link");
    }
    for line in ["ERROR", "No. 1: 53..7 (easy)", "cage 3 r1c1 r1c2"] {
        is_refused(line, ErrorKind::Malformed, "not a puzzle");
    }
}

/// Checks that each text is read if its puzzle has one solution, and is refused if it has several.
#[track_caller]
fn are_doubts(texts: impl Fn(&str) -> Vec<String>) {
    all_read_as(&[EASY], texts(EASY));
    for text in texts(SPARSE) {
        assert_eq!(kinds(&text), [Some(UNKNOWN)], "{text}");
        let bare = Reader::new(text.as_bytes()).ignore_rules();
        assert_eq!(outcomes(bare), [SPARSE], "{text}");
    }
}

#[test]
fn any_number_of_unknown_lists_is_one_doubt() {
    let lists = Vec::from_iter((0..200).map(|nth| format!(r#""list{nth}":[1,2,3]"#)));
    are_doubts(|puzzle| vec![object(puzzle, &lists.join(","))]);
}

#[test]
fn an_unknown_kind_of_puzzle_is_a_doubt() {
    are_doubts(|puzzle| {
        let keys = ["type", "variant", "kind", "gameMode", "puzzle_type"];
        let mut texts = Vec::from(keys.map(|key| object(puzzle, &format!(r#""{key}":"argyle""#))));
        texts.extend([
            format!("id,type,puzzle\n1,argyle,{puzzle}"),
            format!("<set><puzzle type='Argyle Sudoku'>{puzzle}</puzzle></set>"),
            format!("Type: argyle\n{}", grid(puzzle, "_________")),
            format!("{puzzle} kind=argyle"),
        ]);
        texts
    });
    let kinds = ["Classic 9x9", "standard", "very hard", "2"];
    let typed = |kind| object(SPARSE, &format!(r#""type":"{kind}""#));
    all_read_as(&[SPARSE], kinds.map(typed));
}

#[test]
fn a_key_of_yaml_or_toml_that_names_a_rule_is_refused() {
    for key in ["antiknight: true", "anti_king = true", "cages:"] {
        assert_eq!(
            kinds(format!("{key}\npuzzle: {EASY}")),
            [Some(UNKNOWN)],
            "{key}"
        );
    }
    let harmless = ["antiknight: false", "Killer: Monday", "Even harder:"];
    all_read_as(&[SPARSE], harmless.map(|line| format!("{line}\n{SPARSE}")));
}

#[test]
fn prose_is_a_doubt_by_where_it_stands() {
    // No word of it is on any list.
    let prose = "Primzahlen auf grauen Feldern";
    are_doubts(|puzzle| {
        let keys = ["ruleset", "rules", "instructions", "description", "notes"];
        let mut texts = Vec::from(keys.map(|key| object(puzzle, &format!(r#""{key}":"{prose}""#))));
        texts.extend(keys.map(|key| format!("{key}: {prose}\n{puzzle}")));
        texts.extend(keys.map(|key| format!("puzzle,{key}\n{puzzle},{prose}")));
        texts.extend(keys.map(|key| format!("<a><{key}>{prose}</{key}><grid>{puzzle}</grid></a>")));
        texts
    });
    let labels = ["Monday", "No. 12", "very hard classic 9x9"];
    let described = |text| object(SPARSE, &format!(r#""description":"{text}""#));
    all_read_as(&[SPARSE], labels.map(described));
}

#[test]
fn a_ksudoku_game_may_have_no_givens() {
    let game = |cage: &str| {
        let values = "_".repeat(16);
        format!(
            "<ksudoku><game><puzzle><graph order='4' type='custom'><sudokugroups withblocks='1'/>\
            {cage}</graph><values>{values}</values></puzzle></game></ksudoku>"
        )
    };
    all_read_as(&[&".".repeat(16)], [game("")]);
    let killer = game("<cage operator='4' value='3' size='2'>0 1</cage>");
    assert_eq!(kinds(killer), [Some(UNKNOWN)]);
}

#[test]
fn ksudoku_runs_down_the_columns_and_has_cliques() {
    let file = |cliques: &[&str]| {
        let cliques = cliques.join("</clique><clique>");
        format!(
            "<ksudoku><game><puzzle><graph order='4' type='custom'><sudokugroups withblocks='0'/>\
            <clique>{cliques}</clique></graph><values>bc_____________e</values></puzzle></game></ksudoku>"
        )
    };
    let regions = [
        "0 4 8 1",
        "12 13 14 15",
        "5 9 6 10",
        "2 3 7 11",
        "0 1 2 3",
        "0 7",
    ];
    let (cells, shape) = ("1...2..........4", "jigsaw:1112133243324442");
    reads_as(&file(&regions), cells, shape, &["cage r1c1 r4c2"]);
    assert!(read(file(&regions[1..4]))[0].contains("clique"));
}

#[test]
fn a_ksudoku_variant_that_is_only_named_is_refused() {
    let file = |kind: &str| {
        format!(
            "<ksudoku><game><puzzle><graph order='4' type='sudoku' specific-type='{kind}'/>\
            <values>bc_____________e</values></puzzle></game></ksudoku>"
        )
    };
    all_read_as(&["1...2..........4"], [file("Plain")]);
    assert_eq!(kinds(file("XSudoku")), [Some(ErrorKind::AmbiguousShape)]);
}

#[test]
fn a_map_under_a_grid_gives_its_regions() {
    let (givens, map) = (
        grid("1..4..........2.", "_ _ _ _"),
        grid("1112133243324442", "_ _ _ _"),
    );
    let shape: Shape = "jigsaw:1112133243324442".parse().unwrap();
    for between in ["", "\n", "\nRegions\n"] {
        let text = format!("{givens}{between}{map}\n").repeat(2);
        let shapes = Reader::new(text.as_bytes()).map(|it| it.unwrap().puzzle.shape().clone());
        assert_eq!(
            Vec::from_iter(shapes),
            [shape.clone(), shape.clone()],
            "{text}"
        );
    }
}

#[test]
fn a_digit_lost_between_commas_is_no_blank() {
    let sheet = grid(&EASY.replace('.', "0"), "_,_,_,_,_,_,_,_,_");
    assert!(read(sheet.replacen('9', "", 1))[0].contains("empty field"));
    all_read_as(&[EASY], [format!("9 3 3 0\n{}", sheet.replace(',', " "))]);
}

#[test]
fn a_list_of_cages_is_one_error() {
    let cages = "1,1,1,2,7\n1,3,1,4,1,5,21\n2,1,3,1,9\n2,2,4\n4,1,5,1,11\n".repeat(6);
    assert_eq!(kinds(cages), [Some(ErrorKind::Malformed)]);
}

#[test]
fn a_line_that_names_a_variant_or_cells_may_hold_a_rule() {
    let (open, unique) = (grid(SPARSE, "_________"), grid(EASY, "_________"));
    for line in [
        "Sudoku X",
        "Anti-knight",
        "Constraints: two extra houses",
        "A1 + A2 = 7",
        "r1c1 is even",
    ] {
        assert_eq!(kinds(format!("{line}\n{open}")), [Some(UNKNOWN)], "{line}");
        assert_eq!(
            kinds(format!("{open}{line}\n")),
            [None, Some(ErrorKind::Malformed)],
            "{line}"
        );
        all_read_as(
            &[EASY],
            [format!("{line}\n{unique}"), format!("{unique}{line}\n")],
        );
    }
    let switched = kinds(format!("{unique}Diagonal: on\n"));
    assert_eq!(switched, [None, Some(ErrorKind::Malformed)]);
    let harmless = ["Easy Sudoku", "Even harder", "Author: S. King", "Paper: A4"];
    all_read_as(
        &[SPARSE],
        harmless.map(|line| format!("{line}\n{open}{line}\n")),
    );
}

#[test]
fn values_that_may_count_from_zero_are_refused() {
    let lower = |c: char| c.to_digit(10).map(|digit| digit - 1);
    let cells = Vec::from_iter(EASY.chars().map(lower));
    let flat = serde_json::to_string(&cells).unwrap();
    let nested = serde_json::to_string(&Vec::from_iter(cells.chunks(9))).unwrap();
    for text in [flat, nested.replace("null", "-1"), nested] {
        assert_eq!(kinds(&text), [Some(ErrorKind::AmbiguousSymbols)], "{text}");
        let mut reader = Reader::new(text.as_bytes()).alphabet(Alphabet::FromZero);
        assert_eq!(reader.next().unwrap().unwrap().puzzle.to_string(), EASY);
    }
}

#[test]
fn columns_blocks_and_masks_are_not_taken_for_rows() {
    for key in ["columns", "cols", "blocks", "mask"] {
        let found = read(format!(r#"{{"{key}":"{EASY}","solution":"{SOLVED}"}}"#));
        assert!(found[0].ends_with("give the rows of the puzzle"), "{key}");
        assert_eq!(
            read(format!(r#"{{"{key}":"{SPARSE}","rows":"{EASY}"}}"#)),
            [EASY]
        );
    }
}

#[test]
fn a_game_in_play_gives_the_puzzle_that_it_began_with() {
    let (game, blank) = (EASY.replacen('.', "1", 1), ".".repeat(81));
    let texts = [
        format!(r#"{{"board":"{game}","initial":"{EASY}"}}"#),
        format!(r#"{{"originalGrid":"{EASY}","grid":"{game}"}}"#),
        format!(r#"{{"current":"{game}","start":"{EASY}","end":"{SOLVED}"}}"#),
        object(EASY, &format!(r#""initial":"{blank}""#)),
        object(EASY, &format!(r#""original":"{SPARSE}""#)),
    ];
    all_read_as(&[EASY], texts);
}

#[test]
fn a_switch_or_marks_in_a_table_or_xml_may_hold_a_rule() {
    let texts = |puzzle: &str| {
        [
            format!("puzzle,twist\n{puzzle},TRUE\n"),
            format!("puzzle,marks\n{puzzle},1 2 34 34 1234 12 12 3\n"),
            format!("<sudoku twist='true'><puzzle>{puzzle}</puzzle></sudoku>"),
        ]
    };
    all_read_as(&[EASY], texts(EASY));
    for text in texts(SPARSE) {
        assert_eq!(kinds(&text), [Some(ErrorKind::UnknownRule)], "{text}");
    }
}

#[test]
fn what_editors_and_spreadsheets_add_drops_no_rule() {
    let puzzles =
        |text: &str| Vec::from_iter(Reader::new(text.as_bytes()).map(|it| it.unwrap().puzzle));
    let noted = "# shape = 2x2+diagonal\n................\n";
    assert!(puzzles(noted)[0].shape().is_diagonal());
    assert_eq!(puzzles(&noted.replace(' ', "\u{a0}")), puzzles(noted));

    let caged = puzzles(".Shape~4x4\n.Cage~7~R1C1~R1C2\n");
    assert_eq!(Vec::from_iter(caged.iter().map(|it| it.rules().len())), [1]);
    assert_eq!(puzzles("\".Shape~4x4\"\n\".Cage~7~R1C1~R1C2\"\n"), caged);
    assert_eq!(puzzles(".Shape~4x4,,\n.Cage~7~R1C1~R1C2,,\n"), caged);
}

#[test]
fn our_own_title_reads_back_even_if_it_sounds_like_a_rule() {
    let title = "Every cell is a little world";
    let record = record(&format!("# title: {title}\n{}", grid(SPARSE, "_________")));
    assert_eq!(record.title.as_deref(), Some(title));
    for format in FORMATS {
        let text = format.write(&record);
        assert_eq!(read_back(&text), [Ok(kept(&record, format))], "{text}");
    }
}
