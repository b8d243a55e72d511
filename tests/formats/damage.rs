//! Whatever stands where a record belongs gives exactly one outcome.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use quadrille::sudoku::read::{ErrorKind, Reader};
use quadrille::sudoku::write::Format;
use quadrille::sudoku::{Grid, Record};

use crate::streaming::Trickle;
use crate::{EASY, SOLVED, SPARSE, all_read_as, common, grid, kinds, outcomes, read, rows};

/// What comes before the records, each record with `P` for its puzzle, and what comes after.
const FILES: [[&str; 3]; 8] = [
    ["", "P\n", ""],
    ["", "P,S\n", ""],
    ["id,puzzle,solution\n", "7,P,S\n", ""],
    ["solution;name;quiz\n", "S;#1;\"P\"\n", ""],
    ["", "{\"puzzle\":\"P\",\"result\":\"S\"}\n", ""],
    ["[", "\"P\",", "]"],
    ["<set>", "<puzzle>P</puzzle>\n", "</set>"],
    ["<opensudoku>", "<game data='P'/>", "</opensudoku>"],
];

/// Checks that only the record at `damaged` is an error, however the bytes arrive.
fn check(text: &str, grids: &[Grid], damaged: usize, step: usize) -> Result<(), TestCaseError> {
    let mut found = read(text);
    prop_assert_eq!(
        &outcomes(Reader::new(Trickle(text.as_bytes(), step))),
        &found
    );
    let is_refused = found
        .get(damaged)
        .is_some_and(|outcome| outcome.starts_with("line "));
    prop_assert!(is_refused, "{text}\n{found:?}");
    found[damaged] = grids[damaged].to_string();
    prop_assert!(
        found.iter().cloned().eq(grids.iter().map(Grid::to_string)),
        "{text}\n{found:?}"
    );
    Ok(())
}

proptest! {
    #![proptest_config(common::seeded(400))]

    #[test]
    fn a_puzzle_cut_emptied_or_rounded(
        [head, record, tail] in select(&FILES),
        damaged in 0..4_usize,
        length in prop_oneof![0..81_usize, select(&[0, 16, 36, 64])],
        is_rounded: bool,
        step in 1..200_usize,
    ) {
        prop_assume!(length > 0 || record != "P\n");
        // Before its first record, a list cannot tell `53,` from the number of a line.
        prop_assume!(damaged > 0 || record != "P,S\n" || !(1..16).contains(&length));
        let grids = common::sample("ordinary", 4);
        let mut puzzles: Vec<String> = grids.iter().map(Grid::to_string).collect();
        puzzles[damaged].truncate(length);
        if is_rounded {
            puzzles[damaged] = "4.30021E+78".into();
        }
        let records = puzzles.iter().map(|puzzle| record.replace('S', SOLVED).replace('P', puzzle));
        let text = format!("{head}{}{tail}", records.collect::<String>());
        check(&text.replace(",]", "]"), &grids, damaged, step)?;
    }

    #[test]
    fn a_written_record_cut(
        format in select(&[Format::Grid, Format::Pencilmarks, Format::Json]),
        damaged in 0..3_usize,
        cut: Index,
        step in 1..200_usize,
    ) {
        let grids = common::sample("ordinary", 3);
        let mut texts: Vec<String> = grids.iter().map(|&grid| format.write(&Record::from(grid))).collect();
        // From its first cell to the start of its last row.
        let text = &texts[damaged];
        let first = text.find(|c: char| c.is_alphanumeric() || c == '.').unwrap() + 1;
        let last = text.rfind("\n|").unwrap_or(text.len() - 2);
        texts[damaged] = format!("{}\n\n", &text[..first + cut.index(last - first)]);
        check(&texts.concat(), &grids, damaged, step)?;
    }
}

#[test]
fn a_small_puzzle_beside_large_ones_is_told_from_a_cut_line() {
    let (four, six) = ("1......2..4..3..", "..3.1.56.32..542.32.645..12.45.4.1..");
    let list = [four, EASY, four, SPARSE, six, four, EASY];
    assert_eq!(read(list.join("\n")), list);
    let (cut, bad) = (
        "4...3.......6..2..........1....5....",
        Some(ErrorKind::Malformed),
    );
    assert_eq!(kinds(format!("{EASY}\n{cut}\n{EASY}")), [None, bad, None]);
    all_read_as(
        &[four],
        [format!("3f2a9c1e-77aa-4b1c-9d2e-000000000001,{four}")],
    );
    assert_eq!(kinds(format!("{cut}\n{EASY}\n{cut}")), [bad, None, bad]);
    all_read_as(&[cut, cut], [format!("{cut}\n{cut}")]);
    all_read_as(&[EASY, cut], [format!("{EASY}\n{cut} shape=2x3")]);
}

#[test]
fn bad_json_costs_only_its_own_record() {
    let good = format!(r#"{{"id": 1, "puzzle": "{EASY}"}}"#);
    let cuts = (1..good.len()).map(|length| good[..length].to_string());
    for bad in cuts.chain([
        good.replace(':', "::"),
        good.replace("1,", "1"),
        "oops".into(),
    ]) {
        for between in [",", ",\n", ",\n  "] {
            let text = format!("[{}]", [&*good, &bad, &good].join(between));
            assert_eq!(
                kinds(&text),
                [None, Some(ErrorKind::Malformed), None],
                "{text}"
            );
        }
    }
}

#[test]
fn a_solution_is_not_taken_for_its_puzzle() {
    for text in [
        format!(",{SOLVED}"),
        format!("{SOLVED} #N/A"),
        format!("<set><sudoku><grid>#N/A</grid><solution>{SOLVED}</solution></sudoku></set>"),
    ] {
        assert_eq!(kinds(&text), [Some(ErrorKind::Malformed)], "{text}");
    }
    let nested =
        format!("<set><grid>{EASY}</grid><solution><grid>{SOLVED}</grid></solution></set>");
    all_read_as(
        &[EASY],
        [
            nested,
            format!(r#"{{"grid": "{SOLVED}", "initial": "{EASY}"}}"#),
            format!(r#"{{"full": "{SOLVED}", "masked": "{EASY}"}}"#),
        ],
    );
}

#[test]
fn rows_that_are_square_by_accident_are_no_puzzle() {
    let mut sheet = rows(EASY, "_,_,_,_,_,_,_,_,_,");
    sheet.insert(4, sheet[4].clone());
    assert_eq!(kinds(sheet.join("\n")), [Some(ErrorKind::Malformed)]);
    let crosses = sheet.join("\n").replace('.', "x");
    assert_eq!(kinds(crosses), [Some(ErrorKind::Malformed)]);
    // A first row that counts up is no heading, where the rest would make a smaller grid.
    for start in [
        "123456...4..........3",
        "12345678.4.9",
        "12345678.4",
        "123456789.........1",
    ] {
        let puzzle = format!("{start:.<81}");
        let sheet = rows(&puzzle, "_,_,_,_,_,_,_,_,_").join("\n");
        all_read_as(&[&puzzle], [sheet.replace('.', "")]);
    }
    let doubtful = format!("{:.<81}", "123456789......7..12");
    let sheet = rows(&doubtful, "_,_,_,_,_,_,_,_,_")
        .join("\n")
        .replace('.', "");
    // The first release wrote it so.
    all_read_as(&[&doubtful], [format!("{sheet}\n\n"), sheet]);
    // What we write leaves no such doubt.
    let clashing = format!("123456789{}", &EASY[9..]);
    let record = Record::from(clashing.parse::<Grid>().unwrap());
    let formats = [Format::Grid, Format::Pencilmarks, Format::Csv];
    all_read_as(&[&clashing], formats.map(|format| format.write(&record)));
}

#[test]
fn a_note_counts_however_it_is_typed() {
    for text in [
        format!("# shape=3x3 + diagonal\n{EASY}"),
        format!("# Shape: 3x3+diagonal (Monday's)\n{EASY}"),
        format!("{EASY} shape: 3x3+diagonal"),
        format!("{EASY} #shape=3x3+diagonal"),
        format!("{EASY} (shape=\"3x3+diagonal\")"),
        format!("# shape=3x3+diagonal\n9 3 3\n{}", grid(EASY, "_________")),
        format!("# shape=3x3+diagonal\n{EASY}\n53..7....\n6..195...\n.98....6.\n{EASY}"),
    ] {
        let last = Reader::new(text.as_bytes()).last().unwrap().unwrap();
        assert_eq!(last.puzzle.shape().to_string(), "3x3+diagonal", "{text}");
    }
    all_read_as(
        &[EASY],
        [
            format!("# use shape=2x2 for small ones\n{EASY}"),
            format!("Shape: round\nType: minimal\n{EASY} type=17"),
            format!(r#"{{"puzzle": "{EASY}", "hyperlink": "a", "diagonalSymmetry": true}}"#),
            format!(r#"{{"puzzle": "{EASY}", "tags": ["x-wing"], "region": "Europe"}}"#),
        ],
    );
}

#[test]
fn a_band_that_lost_a_row_borrows_none_from_the_next_grid() {
    let banded = |mut rows: Vec<String>, lost: usize| {
        rows.iter_mut()
            .skip(2)
            .step_by(3)
            .for_each(|row| row.push('\n'));
        (0..9)
            .filter(|&at| at != lost)
            .map(|at| rows[at].clone() + "\n")
            .collect::<String>()
    };
    let next = common::sample("ordinary", 1)[0].to_string();
    for lost in [0, 4, 7] {
        let text = banded(rows(EASY, "___ ___ ___"), lost) + &banded(rows(&next, "___ ___ ___"), 9);
        assert_eq!(
            read(text),
            ["line 1: 8 rows of 9 cells make no square grid", &next]
        );
    }
}

#[test]
fn a_heading_is_no_row_however_late_the_last_row_is() {
    let text = format!("1 2 3 4 5 6 7 8 9\n{}", grid(EASY, "_ _ _ _ _ _ _ _ _"));
    assert_eq!(outcomes(Reader::new(Trickle(text.as_bytes(), 18))), [EASY]);
}

#[test]
fn a_lost_record_is_an_error_in_its_place() {
    let (bad, bare) = (Some(ErrorKind::Malformed), grid(EASY, "_________"));
    for text in [
        format!("Mine\n{EASY}\n#N/A"),
        format!("Mine\n{EASY}\nErr:502"),
        format!("Mine\n{EASY}\n#WERT! # second"),
        format!("Mine\n{EASY}\nNone"),
        format!("{EASY}\n{}~R1C1~R2C2~R3C3~R4C4: see,grid", &EASY[..26]),
        format!("id,puzzle\n1,{EASY}\n2,\"53, see, grid\""),
        format!("id,puzzle\n1,{EASY}\n2,\"53 | id | puzzle | grid\""),
        format!("No. 1: {EASY}\nNo. 2: 53..7"),
        format!("Grid 1\n{bare}Grid 2\n"),
        format!("{bare}\n# shape=3x3+diagonal\n"),
        format!("id,puzzle_string,level\n1,{EASY},easy\n2,,hard"),
        format!("<opensudoku><game data='{EASY}'/><game id='2'/></opensudoku>"),
        format!("1 1..4..1..1..4..1 {0}\n2 {0}", "1234341221434321"),
        format!("{bare}{}", &bare[..40]),
        format!("Mine\n{EASY}\n1..4..........7. shape=2x2+diagonal"),
        format!("Mine\n{EASY}\n1..4.... shape=2x2+diagonal"),
        format!(r#"{{"easy": "{EASY}", "hard": "{}"}}"#, &SPARSE[1..]),
        format!(r#"{{"a": {{"puzzle": "{EASY}"}}, "b": {{"puzzle": ""}}}}"#),
    ] {
        assert_eq!(kinds(&text), [None, bad], "{text}");
    }
    assert_eq!(kinds(format!("Grid 1\nGrid 2\n{bare}")), [bad, None]);
    all_read_as(&[EASY], [format!("Book 1\nGrid 1\n{bare}The end")]);
    assert_eq!(kinds(format!("5 3 0 0 7\n\n{bare}")), [bad, None]);
    let object = format!(r#"{{"puzzle": "{EASY}"}}"#);
    for text in [
        format!(r#"{{"a": "{EASY}", "b": 4.3e78, "c": "{EASY}"}}"#),
        format!("[{object},,{object}]"),
        format!("[\n  {object},\n  ,\n  {object}\n]"),
        format!("Grid 1\n{bare}Grid 2\nGrid 3\n{bare}"),
        format!("{object}\nnull\n{object}"),
        format!("{object}\nBad gateway\n{object}"),
    ] {
        assert_eq!(kinds(&text), [None, bad, None], "{text}");
    }
    assert!(read(&EASY[..36])[0].contains("out of place"));
    assert!(read("4.3E+78")[0].contains("a spreadsheet has rounded"));
    assert!(
        read(("30,".repeat(35) + "0\n").repeat(36))
            .concat()
            .ends_with("up to 25x25")
    );
}

#[test]
fn a_cut_puzzle_is_no_name_in_source_code() {
    for rest in [" board = [", "n=[[", " row={}", " a=(1, 2)", " x = [] # y"] {
        let text = format!("{EASY}\n{}{}{rest}\n{EASY}", &EASY[..41], "z".repeat(99));
        let expected = [None, Some(ErrorKind::Malformed), None];
        assert_eq!(kinds(&text), expected, "{text}");
    }
}

#[test]
fn a_curly_quote_ends_no_field() {
    for quote in ['“', '”', '＂'] {
        let row = format!("7,\"{EASY}\"\n");
        let text = format!("id,puzzle\n{row}7,\"53q{quote}: ,?:q{quote}: ,?:;,z\"\n{row}");
        let expected = [None, Some(ErrorKind::Malformed), None];
        assert_eq!(kinds(&text), expected, "{text}");
        let table = |name: &str| format!("name,puzzle,variant\n\"{name}\",{EASY},killer");
        let named = table(&format!("The {quote}hard, long{quote} one"));
        assert_eq!(read(named), read(table("Hard")));
    }
}

#[test]
fn a_damaged_first_record_is_no_title() {
    let bad = Some(ErrorKind::Malformed);
    for record in ["00a7f3 P  7.2", "a17,P,easy", "7\tP\teasy", "P:1:S"] {
        for left in ["", "53..7", "null", "#N/A"] {
            let lines = [left, EASY].map(|puzzle| record.replace('P', puzzle).replace('S', SOLVED));
            assert_eq!(kinds(lines.join("\n")), [bad, None], "{lines:?}");
        }
    }
    let zeros = EASY.replace('.', "0");
    for left in ["", "N/A", "00300", "530070000"] {
        let text = format!("1,{left},hard\n2,{zeros},easy");
        assert_eq!(kinds(&text), [bad, None], "{text}");
    }
    assert_eq!(
        kinds(format!("null\n{}", grid(EASY, "_________"))),
        [bad, None]
    );
    all_read_as(
        &[EASY],
        [
            format!("100 puzzles\n1 {EASY}"),
            format!("top95\n{EASY} 7.2"),
            format!("Set 2.0\nSet {EASY}"),
            format!("Set3 2024-01-05\n1 {EASY}"),
            format!("Easy 01.02.2024\nEasy {EASY}"),
            format!("Easy 01.02.2024\nEasy {zeros}"),
            format!("10000 easy\n{zeros} easy"),
            format!("Very hard\n{EASY} Very hard"),
            format!("col1,col2\n1,{EASY},3"),
            format!("#NOTE!: mine\n{EASY}"),
            format!("puzzle,#CLUES?\n{EASY},30"),
            format!("1 0 30 5\n{}", grid(EASY, "_ _ _ _ _ _ _ _ _")),
            format!("\"id\", \"puzzle\", \"next\"\n\"1\", \"{EASY}\", \"{SPARSE}\""),
        ],
    );
}

#[test]
fn a_sheet_that_lost_a_row_borrows_none_across_an_empty_one() {
    let sheet = rows(&EASY.replace('.', "0"), "_,_,_,_,_,_,_,_,_");
    let sheets = [&sheet[1..], &sheet, &sheet].map(|rows| rows.join("\n"));
    assert_eq!(
        read(sheets.join("\n,,,,,,,,\n")),
        ["line 1: 8 rows of 9 cells make no square grid", EASY, EASY]
    );
}

#[test]
fn a_damaged_row_is_not_taken_for_a_new_header() {
    for damaged in ["53..puzzle", "53..,puzzle,", "..7 grid"] {
        let text = format!("id,puzzle\n1,{EASY}\n2,\"{damaged}\"\nid,puzzle\n3,{EASY}\n");
        let are_read = Reader::new(text.as_bytes()).map(|record| record.is_ok());
        assert_eq!(Vec::from_iter(are_read), [true, false, true], "{damaged}");
    }
}
