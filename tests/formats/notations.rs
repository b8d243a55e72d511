//! The notations of other programs.

use quadrille::sudoku::read::{ErrorKind, PuzzleFormat, Reader};

use crate::rules::{BLANK, is_refused, puzzles};
use crate::{EASY, SOLVED, all_read_as, grid, read};

/// Checks that `text` is the puzzle that our JSON gives with these `cells`, `shape` and `rules`.
#[track_caller]
pub fn reads_as(text: &str, cells: &str, shape: &str, rules: &[&str]) {
    let rule = |words: &&str| {
        let (name, cells) = words.split_once(' ').unwrap_or((words, ""));
        let (name, number) = name.split_once('=').unwrap_or((name, ""));
        let mut keys = format!(r#""type":"{name}""#);
        if !number.is_empty() {
            let key = match name {
                "whisper" => "difference",
                "skyscraper" => "count",
                "quad" => "values",
                _ => "sum",
            };
            keys += &format!(r#","{key}":{number}"#);
        }
        if !cells.is_empty() {
            keys += &format!(r#","cells":{:?}"#, Vec::from_iter(cells.split(' ')));
        }
        format!("{{{keys}}}")
    };
    let rules = Vec::from_iter(rules.iter().map(rule)).join(",");
    let ours = format!(r#"{{"puzzle":"{cells}","shape":"{shape}","rules":[{rules}]}}"#);
    assert_eq!(puzzles(text), puzzles(&ours), "{text}");
}

#[test]
fn outside_clues_and_lines_of_interactive_sudoku_solver() {
    let text = ".LittleKiller~5~R3C1.LittleKiller~9~R1C4.LittleKiller~4~R2C4.LittleKiller~3~R4C3\
        .Sandwich~0~C2.XSum~R1~~7.Skyscraper~C1~2~3.Quad~R3C3~1~1.GreaterThan~R1C2~R1C1~R2C2\
        .Modular~3~R1C1~R1C2.Entropic~R2C1~R2C2.Sum~4~R1C1~R4C4.StrictXV.DisjointSets.Shape~4x4";
    let rules = [
        "sum=5 r3c1 r4c2",
        "sum=9 r1c4 r2c3 r3c2 r4c1",
        "sum=4 r2c4 r1c3",
        "sum=3 r4c3 r3c4",
        "sandwich=0 r1c2 r2c2 r3c2 r4c2",
        "x-sum=7 r1c4 r1c3 r1c2 r1c1",
        "skyscraper=2 r1c1 r2c1 r3c1 r4c1",
        "skyscraper=3 r4c1 r3c1 r2c1 r1c1",
        "quad=[1,1] r3c3 r3c4 r4c3 r4c4",
        "greater r1c2 r1c1",
        "greater r1c2 r2c2",
        "modular r1c1 r1c2",
        "entropic r2c1 r2c2",
        "sum=4 r1c1 r4c4",
        "all-xv-given",
        "disjoint-groups",
    ];
    reads_as(text, BLANK, "2x2", &rules);
    for text in [".LittleKiller~5~R2C2", ".Sandwich~5~R10"] {
        is_refused(text, ErrorKind::UnknownRule, &text[1..]);
    }
}

#[test]
fn interactive_sudoku_solver() {
    let text = ".Shape~4x4.~R1C1_1~R4C4_2.Cage~7~R1C2~R1C3.Cage~0~R2C1~R3C2.Thermo~R2C1~R2C2\
        .Arrow~R3C1~R3C2~R3C3.Renban~R4C1~R4C2.Whisper~2~R1C4~R2C4.Whisper~R3C4~R4C4\
        .WhiteDot~R1C1~R1C2~R2C1.BlackDot~R2C2~R2C3.X~R3C1~R4C1.V~R3C3~R4C3\
        .StrictKropki.AntiKnight.AntiKing.AntiConsecutive.Diagonal~1.Diagonal~-1.Windoku";
    let rules = [
        "cage=7 r1c2 r1c3",
        "cage r2c1 r3c2",
        "thermo r2c1 r2c2",
        "arrow r3c1 r3c2 r3c3",
        "renban r4c1 r4c2",
        "whisper=2 r1c4 r2c4",
        "whisper=5 r3c4 r4c4",
        "white-dot r1c1 r1c2",
        "white-dot r1c1 r2c1",
        "black-dot r2c2 r2c3",
        "x r3c1 r4c1",
        "v r3c3 r4c3",
        "all-dots-given",
        "anti-knight",
        "anti-king",
        "non-consecutive",
    ];
    let link = format!(
        "https://example.org/?mode=all&q={}#top",
        text.replace('~', "%7E")
    );
    for text in [
        text,
        &link,
        &text.replace('.', " ."),
        &text.replace('.', "\n# next\n."),
        &format!("[{text:?}]"),
    ] {
        reads_as(text, "1..............2", "2x2+diagonal+windoku", &rules);
    }
    let jigsaw = ".Shape~4x4.NoBoxes.Jigsaw~0001022132213331.Diagonal~1";
    reads_as(
        jigsaw,
        BLANK,
        "jigsaw:1112133243324442",
        &["cage r1c4 r2c3 r3c2 r4c1"],
    );
    reads_as(
        "name,puzzle\nfirst,.Shape~4x4.AntiKing",
        BLANK,
        "2x2",
        &["anti-king"],
    );
    reads_as(".AntiKnight", &".".repeat(81), "3x3", &["anti-knight"]);
    reads_as(
        ".Shape~16x16.~RcCc_16.V~RgCf~RgCg",
        &format!("{:.<187}G{:.<68}", "", ""),
        "4x4",
        &["v r16c15 r16c16"],
    );
    let by_lines = Reader::new(&b".AntiKing\n.AntiKnight"[..]).format(PuzzleFormat::Line);
    assert_eq!(by_lines.flatten().count(), 2);

    for (text, name) in [
        (".~R1C1_5.Zipper~R1C1~R1C2", "Zipper"),
        (".AntiTaxicab", "AntiTaxicab"),
        (".Modular~4~R1C1~R1C2", "Modular~4"),
        (".Sum~0_=_1_-1~R1C1~R2C4", "Sum~0_="),
        (".Cage~R1C1~R1C2", "Cage~R1C1~R1C2"),
        (".Cage~10~R1C1~R1", "Cage~10~R1C1~R1"),
        (".X~R1C1~R2C2", "X~R1C1~R2C2"),
        (".Shape~4x6", "Shape~4x6"),
        (".Shape~9x9~0-8", "0-8"),
    ] {
        is_refused(text, ErrorKind::UnknownRule, name);
    }
    for (text, words) in [
        (
            ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4~R2C4",
            "rule 1 (thermo at r1c1): its 5 cells",
        ),
        (".Arrow~R1C1~RaC1", "r10c1 is outside"),
        (".~R1C1_10", "\"R1C1_10\" is out of place"),
        (".Shape~99x99", "not 99"),
    ] {
        is_refused(text, ErrorKind::Malformed, words);
    }
}

#[test]
fn constraints_on_several_lines() {
    let (shape, cage, givens) = (".Shape~4x4", ".Cage~3~R1C1~R1C2", ".~R3C1_2.~R4C4_1");
    for text in [
        format!("{shape}\n{cage}\n{givens}"),
        format!("{shape}{cage}\n.AntiKing"),
    ] {
        assert_eq!(puzzles(&text), puzzles(&text.replace('\n', "")));
    }
    // Lines are a list only if each has one solution by itself.
    let given =
        |(at, c): (usize, char)| (c != '.').then(|| format!("~R{}C{}_{c}", at / 9 + 1, at % 9 + 1));
    let whole = format!(
        ".{}\n",
        String::from_iter(EASY.char_indices().filter_map(given))
    );
    assert_eq!(read(whole.repeat(3)), [EASY; 3]);
    for text in [
        format!("{cage}{givens}\n{givens}"),
        format!("{cage}.Cage~3~R2C1\n~R2C2"),
    ] {
        is_refused(&text, ErrorKind::AmbiguousLines, "one puzzle or several");
    }
    is_refused(
        &format!("{shape}\n.Or\n{cage}\n{cage}\n.End"),
        ErrorKind::UnknownRule,
        "\"Or\"",
    );
    reads_as(
        "https://example.org/?q=.Shape%7e4x4.AntiKing",
        BLANK,
        "2x2",
        &["anti-king"],
    );
}

#[test]
fn a_notation_and_what_stands_beside_it_both_count() {
    let (unknown, malformed) = (ErrorKind::UnknownRule, ErrorKind::Malformed);
    is_refused(
        "2x2x:1b4b1b1b4b1 shape=2x2+windoku",
        malformed,
        "two shapes",
    );
    for (header, row) in [
        ("", "P .AntiKnight"),
        ("", ".AntiKnight P"),
        ("id,puzzle,iss\n", "1,P,.AntiKnight"),
    ] {
        let row = row.replace('P', EASY);
        is_refused(&format!("{header}{row}"), unknown, "AntiKnight");
        // Later lines may take the short cut for plain lists.
        let plain = format!("{}\n", row.replace(".AntiKnight", "7")).repeat(3);
        let outcomes = crate::read(format!("{header}{plain}{row}\n"));
        assert_eq!(outcomes[..3], [EASY; 3]);
        assert!(outcomes[3].contains("AntiKnight"), "{row}");
    }
    assert_eq!(
        puzzles("Mine\n.~R1C1_5\n.AntiKnight."),
        puzzles(".~R1C1_5.AntiKnight")
    );
}

#[test]
fn killer_codes() {
    let code = format!("768:768:0:1027:{}2574:2574:2574:2574:", "0:".repeat(8));
    let cages = [
        "cage=3 r1c1 r1c2",
        "cage=4 r1c4",
        "cage=10 r4c1 r4c2 r4c3 r4c4",
    ];
    reads_as(&format!("2x2::k:{code}"), BLANK, "2x2", &cages);
    reads_as(
        &format!("Code: 2x2:d:k:{}", code.trim_end_matches(':')),
        BLANK,
        "2x2+diagonal",
        &cages,
    );
    is_refused(&format!("2x2:w:k:{code}"), ErrorKind::UnknownRule, "\"w\"");
    for (text, words) in [
        (
            format!("3x3::k:{code}"),
            "16 numbers that end in a colon, not 81",
        ),
        (format!("2x2::k:{}", &code[..code.len() - 2]), "15 numbers"),
        (
            format!("2x2::k:{}", code.replacen("768", "512", 1)),
            "768 gives its cage a second sum",
        ),
    ] {
        is_refused(&text, ErrorKind::Malformed, words);
    }
}

/// A 4x4 of f-puzzles with a given, a player's entry, and these further `keys`.
pub fn f_puzzle(keys: &str) -> String {
    let rows = ",[{},{},{},{}]".repeat(3);
    format!(
        r#"{{"size":4,"grid":[[{{"value":1,"given":true}},{{"value":2}},{{}},{{}}]{rows}],{keys}}}"#
    )
}

#[test]
fn f_puzzles() {
    let (cells, two) = ("1...............", r#"["R1C1","R1C2"]"#);
    for (keys, rules) in [
        (
            r#""killercage":[{"cells":@,"value":"3"},{"cells":@}]"#,
            &["cage=3 r1c1 r1c2", "cage r1c1 r1c2"][..],
        ),
        (
            r#""thermometer":[{"lines":[@]}],"antiking":false,"odd":[]"#,
            &["thermo r1c1 r1c2"],
        ),
        (
            r#""arrow":[{"cells":["R1C1"],"lines":[@,["R1C1","R2C1"]]}]"#,
            &["arrow r1c1 r1c2", "arrow r1c1 r2c1"],
        ),
        (
            r#""renban":[{"lines":[@]}],"line":[{"lines":[@]}]"#,
            &["renban r1c1 r1c2"],
        ),
        (r#""whispers":[{"lines":[@]}]"#, &["whisper=2 r1c1 r1c2"]),
        (
            r#""ratio":[{"cells":@}],"xv":[{"cells":@,"value":"V"}]"#,
            &["black-dot r1c1 r1c2", "v r1c1 r1c2"],
        ),
        (
            r#""difference":[{"cells":@}],"negative":["ratio"],"nonconsecutive":true"#,
            &["white-dot r1c1 r1c2", "all-dots-given"],
        ),
        (
            r#""antiknight":true,"nonconsecutive":true"#,
            &["anti-knight", "non-consecutive"],
        ),
        (
            r#""sandwichsum":[{"cell":"R0C1","value":"0"},{"cell":"R0C2"}],"xsum":[{"cell":"R2C5","value":"7"}]"#,
            &[
                "sandwich=0 r1c1 r2c1 r3c1 r4c1",
                "x-sum=7 r2c4 r2c3 r2c2 r2c1",
            ],
        ),
        (
            r#""littlekillersum":[{"cell":"R5C2","direction":"UR","value":"5"}],"skyscraper":[{"cell":"R1C0","value":2}]"#,
            &["sum=5 r4c3 r3c4", "skyscraper=2 r1c1 r1c2 r1c3 r1c4"],
        ),
        (
            r#""maximum":[{"cell":"R1C1"},{"cell":"R1C2"}],"minimum":[{"cell":"R4C4"}]"#,
            &[
                "greater r1c1 r2c1",
                "greater r1c2 r1c3",
                "greater r1c2 r2c2",
                "greater r3c4 r4c4",
                "greater r4c3 r4c4",
            ],
        ),
        (
            r#""disjointgroups":true,"even":[{"cell":"R2C2"}],"negative":["xv"],"quadruple":[{"cells":@,"values":[1,2]}]"#,
            &[
                "disjoint-groups",
                "even r2c2",
                "all-xv-given",
                "quad=[1,2] r1c1 r1c2",
            ],
        ),
        (
            r#""modularline":[{"lines":[@]}],"line":[{"lines":[["R1C2","R1C1"]]}],"palindrome":[{"lines":[@]}]"#,
            &["modular r1c1 r1c2", "palindrome r1c1 r1c2"],
        ),
        (r#""diagonal-":true"#, &["cage r1c1 r2c2 r3c3 r4c4"]),
    ] {
        reads_as(&f_puzzle(&keys.replace('@', two)), cells, "2x2", rules);
    }
    let both = f_puzzle(r#""diagonal+":true,"diagonal-":true"#);
    let moved = both.replacen(
        "2},{},{}],[{},{}",
        r#"2},{"region":0},{}],[{},{"region":1}"#,
        1,
    );
    reads_as(&moved, cells, "jigsaw:1112122233443344+diagonal", &[]);

    let (unknown, malformed) = (ErrorKind::UnknownRule, ErrorKind::Malformed);
    for (keys, kind, words) in [
        (r#""clone":[{"cells":@}]"#, unknown, "\"clone\""),
        (
            r#""sandwichsum":[{"cell":"R1C1","value":"5"}]"#,
            unknown,
            "sandwichsum {cell:R1C1",
        ),
        (
            r#""littlekillersum":[{"cell":"R0C1","direction":"UL","value":"5"}]"#,
            unknown,
            "littlekillersum {cell:R0C1",
        ),
        (
            r#""ratio":[{"cells":@,"value":"3"}]"#,
            unknown,
            "ratio {cells",
        ),
        (r#""negative":["ratio"]"#, unknown, "negative ratio"),
        (
            r#""nonconsecutive":true,"difference":[{"cells":@}]"#,
            unknown,
            "nonconsecutive",
        ),
        (
            r#""arrow":[{"cells":@,"lines":[]}]"#,
            unknown,
            "arrow {cells",
        ),
        (r#""line":[{"lines":[@]}]"#, unknown, "drawing \"line\""),
        (r#""text":[{"cell":"R1C1"}]"#, unknown, "drawing \"text\""),
        (r#""cage":{"cells":@}"#, unknown, "drawing \"cage\""),
        (r#""killercage":[{"cells":@,"sum":3}]"#, unknown, "sum:3"),
        (
            r#""killercage":[{"cells":@,"value":"<9"}]"#,
            unknown,
            "killercage {cells",
        ),
        (
            r#""thermometer":[{"lines":[["R1C1","R1C5"]]}]"#,
            malformed,
            "r1c5 is outside",
        ),
    ] {
        is_refused(&f_puzzle(&keys.replace('@', two)), kind, words);
    }
    let unmarked = f_puzzle(r#""title":"A""#).replace(r#","given":true"#, "");
    is_refused(&unmarked, malformed, "marked as given");
    let numeric = f_puzzle(r#""title":"A""#).replace("true", "1");
    is_refused(&numeric, malformed, "given");
}

#[cfg(feature = "fpuzzles")]
#[test]
fn f_puzzles_links() {
    let json = f_puzzle(r#""title":"Über","killercage":[{"cells":["R1C1","R1C2"],"value":"3"}]"#);
    let packed = lz_str::compress_to_base64(&*json);
    let escaped = packed
        .replace('+', "%2B")
        .replace('/', "%2f")
        .replace('=', "%3D");
    for link in [
        packed.clone(),
        format!("https://example.org/?load={packed}&solve"),
        format!("https://example.org/fpuzzles{escaped}"),
    ] {
        reads_as(&link, "1...............", "2x2", &["cage=3 r1c1 r1c2"]);
    }
    is_refused(
        &packed[..packed.len() / 2],
        ErrorKind::Malformed,
        "cut short",
    );
    is_refused(
        &format!("{packed}{}", "A".repeat(20_000)),
        ErrorKind::Malformed,
        "limit of 16384",
    );
    let bomb = lz_str::compress_to_base64(&*f_puzzle(
        &format!(r#""title":"{:1$}""#, "", 60_000).replace(' ', &" ".repeat(18)),
    ));
    is_refused(&bomb, ErrorKind::Malformed, "limit of 1 MiB");
}

#[test]
fn other_programs_notations() {
    let small = [
        "2x2:1b4b1b1b4b1",
        ".Shape~4x4.~R1C1_1~R1C4_4~R2C3_1~R3C2_1~R4C1_4~R4C4_1",
        "<puzzle><values>b__e__b__b__e__b</values></puzzle>",
    ];
    all_read_as(&["1..4..1..1..4..1"], small.map(String::from));
    let (bare, spaced) = (grid(EASY, "_________"), EASY.replace('.', " "));
    let marked = grid(EASY, "| _ _ _ _ _ _ _ _ _ |").replace('.', "124");
    let saved = |blank: &str| -> String {
        EASY.chars()
            .map(|c| {
                if c == '.' {
                    blank.into()
                } else {
                    format!("{c}|0|0|")
                }
            })
            .collect()
    };
    let word = |c: char| {
        c.to_digit(10)
            .map_or(c, |digit| b" AEGILNRST"[digit as usize].into())
    };
    all_read_as(
        &[EASY],
        [
            format!("9 3 3\n123456789\n\n{bare}"),
            format!("Puzzle 1000200030004001\n{bare}"),
            format!(r#"{{"grid": "{spaced}"}}"#),
            format!("<set><puzzle>&#53;{}</puzzle></set>", &EASY[1..]),
            format!(
                "<opensudoku><game data='version: 2 {}'/></opensudoku>",
                saved("0|6||1|")
            ),
            format!(
                "{}  {SOLVED}",
                grid(EASY, "_,_,_,_,_,_,_,_,_")
                    .trim()
                    .replace('\n', ",")
                    .replace('.', "124")
            ),
            marked
                .replacen("124", "#124", 1)
                .replacen(" 124", " *124", 1),
            marked.replace("|\n", "|    q - quit\n"),
        ],
    );
    let letters = |text: &str| String::from_iter(text.chars().map(word));
    assert_eq!(read(letters(&bare)), [letters(EASY)]);
    assert_eq!(read(format!("[Puzzle]\n{bare}[Easy]\n{bare}")), [EASY; 2]);
    let puzzle = |text: String| Reader::new(text.as_bytes()).next().unwrap().unwrap().puzzle;
    assert_eq!(
        puzzle(format!(":0000:x:+{EASY}:113::")).marks().unwrap()[2].bits() & 1,
        0
    );
    assert_eq!(puzzle(marked.replacen("124", "u1", 1)).marks(), None);
}
