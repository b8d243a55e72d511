//! A row on each line.

use quadrille::sudoku::read::{ErrorKind, PuzzleFormat, Reader};

use crate::{EASY, SOLVED, SPARSE, all_read_as, grid, kinds, large, outcomes, read, rows};

/// A grid with `rule` between its bands, and `edge` above and below it.
fn framed(rows: &[String], rule: &str, edge: &str) -> String {
    let bands: Vec<String> = rows
        .chunks(rows.len().isqrt())
        .map(|band| band.join("\n") + "\n")
        .collect();
    format!("{edge}{}{edge}", bands.join(rule))
}

#[test]
fn spacings_frames_and_blanks() {
    let styles = [
        ("_________", "", ""),
        ("_________", "\n", ""),
        ("\t___ ___ ___ ", "\n\n", ""),
        ("_ _ _  _ _ _  _ _ _", "", ""),
        ("_\t_\t_\t\t_\t_\t_\t\t_\t_\t_", "\n", ""),
        ("_ _ _\t_ _ _\t_ _ _", "", ""),
        ("___|___|___", "---+---+---\n", ""),
        ("___|___|___", "---|---|---\n", ""),
        ("___!___!___", "---!---!---\n", ""),
        ("___|___|___", "-----------\n", ""),
        ("_________", "---------\n", "---------\n"),
        ("_ _ _ | _ _ _ | _ _ _", "- - - + - - - + - - -\n", ""),
        ("_ _ _ | _ _ _ | _ _ _", "- - - - - - - - - - -\n", ""),
        (
            "| _ _ _ | _ _ _ | _ _ _ |",
            "|-------+-------+-------|\n",
            "*-----------------------*\n",
        ),
        (
            "| _ _ _ | _ _ _ | _ _ _ |",
            ":-------+-------+-------:\n",
            ".-------.-------.-------.\n",
        ),
        (
            "|| _ | _ | _ || _ | _ | _ || _ | _ | _ ||",
            "=====\n",
            "#####\n",
        ),
        (
            "║ _ │ _ │ _ ║ _ │ _ │ _ ║ _ │ _ │ _ ║",
            "╠═══╪═══╬═══╣\n",
            "╔═══╤═══╦═══╗\n",
        ),
        (
            "_\u{a0}_\u{a0}_\u{a0}_\u{a0}_\u{a0}_\u{a0}_\u{a0}_\u{a0}_",
            "",
            "```\n",
        ),
        ("_,_,_,_,_,_,_,_,_", "", ""),
        ("_, _, _,  _, _, _,  _, _, _,", "\n", ""),
        (
            "\"_\";\"_\";\"_\";\"_\";\"_\";\"_\";\"_\";\"_\";\"_\"",
            "",
            "",
        ),
        ("  {_,_,_,_,_,_,_,_,_}, // row", "", ""),
        ("  ['_', '_', '_', '_', '_', '_', '_', '_', '_'],", "", ""),
        (" [_ _ _ _ _ _ _ _ _]", "", ""),
        ("\"_________\",", "", ""),
    ];
    for puzzle in [EASY, SPARSE, SOLVED] {
        for blank in [".", "0", "-", "_", "*", "x"] {
            let style = |(pattern, rule, edge)| {
                framed(&rows(&puzzle.replace('.', blank), pattern), rule, edge)
            };
            all_read_as(&[puzzle], styles.map(style));
            all_read_as(
                &[puzzle; 2],
                styles.map(style).map(|text| format!("{text}\n{text}")),
            );
            all_read_as(
                &[puzzle; 2],
                styles
                    .map(style)
                    .map(|text| format!("Grid 01\n{text}Grid 02\n{text}")),
            );
        }
    }
}

#[test]
fn blanks_that_are_only_space() {
    let rule = "+-------+-------+-------+\n";
    let patterns = [
        "| _ _ _ | _ _ _ | _ _ _ |",
        "|___|___|___|",
        "| _  _  _ | _  _  _ | _  _  _ |",
        "| _ | _ | _ | _ | _ | _ | _ | _ | _ |",
    ];
    for puzzle in [EASY, SPARSE] {
        let spaced = puzzle.replace('.', " ");
        all_read_as(
            &[puzzle],
            patterns.map(|pattern| framed(&rows(&spaced, pattern), rule, rule)),
        );
    }
    let markdown = format!(
        "{}|\n{}|\n{}",
        "|   ".repeat(9),
        "|:-:".repeat(9),
        grid(&EASY.replace('.', " "), patterns[3])
    );
    assert_eq!(read(markdown), [EASY]);
}

#[test]
fn titles_labels_and_source_code() {
    let bare = grid(EASY, "_________");
    let titles = [
        "SUDOKU",
        "Difficult",
        "Grid 0001",
        "No. 1234",
        "1",
        "12.",
        "2024",
        "Puzzle #3 - 01/02/2024",
        "Easy\n---------",
        "数独",
        "[Easy]",
        "DAILY SUDOKU NUMBER 12",
    ];
    all_read_as(
        &[EASY; 2],
        titles.map(|title| format!("{title}\n{bare}{title}\n{bare}")),
    );
    all_read_as(
        &[EASY; 2],
        titles.map(|title| format!("{title}\n\n{bare}\n{title}\n\n{bare}")),
    );
    let labelled = rows(EASY, "| _ _ _ | _ _ _ | _ _ _ |")
        .into_iter()
        .zip("ABCDEFGHJ".chars());
    let labelled: Vec<String> = labelled
        .map(|(row, label)| format!("{label} {row}"))
        .collect();
    let lists = rows(&EASY.replace('.', "0"), "[_,_,_,_,_,_,_,_,_]");
    let texts = [
        format!(
            "    1 2 3   4 5 6   7 8 9\n{}",
            framed(&labelled, "  +---+\n", "  +---+\n")
        ),
        format!("1 2 3 4 5 6 7 8 9\n{bare}"),
        format!("board = [{}]", lists.join(",\n         ")),
        format!("board = [{}]", lists.join(",")),
        format!("[\n{},\n]", lists.join(",\n")),
        format!(
            "int grid[9][9] = {{\n{}\n}};",
            lists.join(",\n").replace('[', "{").replace(']', "}")
        ),
        lists.join("\n"),
    ];
    all_read_as(&[EASY], texts);
}

#[test]
fn saved_games_give_only_their_puzzle() {
    let (puzzle, state) = (grid(EASY, "_________"), grid(SOLVED, "_________"));
    let texts = [
        format!(
            "#A Someone\n#B 01-02-2003\n[Puzzle]\n{puzzle}[State]\n{state}[PencilMarks]\n,29,29,145,,,,,\n"
        ),
        format!("[STATE]\n{state}[PUZZLE]\n{puzzle}"),
        format!("{puzzle}\nI001\nI171\nI265\nI521\nE420346\n"),
    ];
    all_read_as(&[EASY], texts);
}

#[test]
fn large_grids() {
    for symbols in ["123456789ABCDEFG", "0123456789ABCDEF", "ABCDEFGHIJKLMNOP"] {
        for puzzle in [
            large(symbols, '.'),
            ".".repeat(80) + &large(symbols, '.')[80..],
        ] {
            let patterns = [
                "_".repeat(16),
                "____ ".repeat(4),
                "_ ".repeat(16),
                "| _ _ _ _ ".repeat(4) + "|",
                ["_"; 16].join(","),
            ];
            let texts = patterns.iter().flat_map(|pattern| {
                ["", "\n", "--+--\n"].map(|rule| framed(&rows(&puzzle, pattern), rule, ""))
            });
            all_read_as(
                &[&puzzle],
                texts.flat_map(|text| {
                    [
                        text.to_lowercase(),
                        text.replace('.', "-"),
                        format!("Hexadoku\n{text}"),
                    ]
                }),
            );
        }
    }
    let puzzle = large("123456789ABCDEFG", '.');
    for (blank, gap) in [
        ("0", " "),
        ("00", " "),
        (".", "\t"),
        ("--", "  "),
        ("", ","),
        ("0", ", "),
        ("", "\t"),
    ] {
        let number = |c: char| {
            c.to_digit(17)
                .map_or(blank.into(), |number| number.to_string())
        };
        let cells: Vec<String> = puzzle.chars().map(number).collect();
        let text: String = cells.chunks(16).map(|row| row.join(gap) + "\n").collect();
        all_read_as(&[&puzzle], [text, cells.join(gap)]);
    }
}

#[test]
fn small_grids() {
    let six = "1..4..45..2..3.5..5..2.1..26..6.5..2";
    all_read_as(
        &[six],
        ["______", "___|___", "_ _ _ _ _ _", "_,_,_,_,_,_"].map(|pattern| grid(six, pattern)),
    );
    for (pattern, shape) in [
        ("______", "2x3"),
        ("___|___", "2x3"),
        ("| _ _ | _ _ | _ _ |", "3x2"),
        ("_|_|_|_|_|_", "2x3"),
    ] {
        let record = Reader::new(grid(six, pattern).as_bytes())
            .next()
            .unwrap()
            .unwrap();
        assert_eq!(record.puzzle.shape().to_string(), shape);
    }
    let four = "1..4..1..1..4..1";
    all_read_as(
        &[four],
        ["____", "__ __", "_ _ | _ _", "_;_;_;_"].map(|pattern| grid(four, pattern)),
    );
}

#[test]
fn a_faulty_grid_is_one_error_and_shifts_no_other() {
    let good = rows(EASY, "_________");
    let with = |row: usize, text: &str| [&good[..row], &[text.into()], &good[row + 1..]].concat();
    let faults = [
        (
            good[..8].to_vec(),
            r#"line 2: 8 rows of 9 cells make no square grid; "Title" was read as their title"#,
        ),
        (
            [&good[..], &good[..1]].concat(),
            "line 2: 10 rows of 9 cells make no square grid",
        ),
        (
            with(0, "53..7..."),
            "line 2: this row has 8 cells, where the others have 9",
        ),
        (
            with(4, "4..8.3..1."),
            "line 6: this row has 10 cells, where the others have 9",
        ),
        (
            with(8, "....8..7q"),
            "line 10: 'Q' at r9c9 is out of place in a grid of 1-9",
        ),
    ];
    for (rows, error) in faults {
        for between in ["\n", "Next\n", "# next\n"] {
            let text = format!(
                "Title\n{}\n{between}{}",
                rows.join("\n"),
                grid(SPARSE, "_________")
            );
            assert_eq!(read(text), [error, SPARSE]);
        }
    }
}

#[test]
fn pencil_marks() {
    let text = "1 23 23 4\n234 234 1 23\n23 1 4 23?\n4 3? 23 1\n";
    let puzzle = Reader::new(text.as_bytes()).next().unwrap().unwrap().puzzle;
    assert_eq!(puzzle.to_string(), "1..4..1..14.4..1");
    assert_eq!(
        puzzle.marks().unwrap()[12..],
        [0b1000, 0b100, 0b110, 0b1].map(quadrille::sudoku::ValueSet::from_bits)
    );

    let slip = grid(EASY, "_,_,_,_,_,_,_,_,_").replacen('.', "12", 1);
    assert_eq!(kinds(&slip), [Some(ErrorKind::AmbiguousMarks)]);
    assert_eq!(
        outcomes(Reader::new(slip.as_bytes()).format(PuzzleFormat::Pencilmarks)),
        [EASY]
    );
}

#[test]
fn grids_without_a_break_may_go_on_for_ever() {
    assert_eq!(read(grid(EASY, "_________").repeat(300)), [EASY; 300]);
    let sheets = grid(SPARSE, "_,_,_,_,_,_,_,_,_")
        .replace('.', "")
        .repeat(300);
    assert_eq!(read(sheets), [SPARSE; 300]);
    let sheets = (grid(EASY, "_,_,_,_,_,_,_,_,_").replace('.', "") + ",,,,,,,,\n").repeat(300);
    assert_eq!(read(sheets), [EASY; 300]);
    let framed = framed(
        &rows(EASY, "|___|___|___|"),
        "|---|---|---|\n",
        "-------------\n",
    )
    .repeat(300);
    assert_eq!(read(framed), [EASY; 300]);
}

#[test]
fn headings_titles_and_legends_are_no_cells() {
    let (bare, spaced) = (grid(EASY, "_________"), EASY.replace('.', " "));
    let labelled = |pattern| -> String {
        let rows = rows(&spaced, pattern).into_iter().zip('A'..);
        rows.map(|(row, label)| row.replace('L', &label.to_string()) + "\n")
            .collect()
    };
    let markdown = labelled("| L | _ | _ | _ | _ | _ | _ | _ | _ | _ |");
    let lists = rows(&EASY.replace('.', "0"), "[_, _, _, _, _, _, _, _, _]").join(",\n       ");
    all_read_as(
        &[EASY],
        [
            format!("2024-01-01 12:30:00\n{bare}"),
            format!("Seed 1234123412341234 (hard)\n{bare}"),
            format!("9,3,3\n{}", grid(EASY, "_,_,_,_,_,_,_,_,_")),
            format!("123456789\n---------\n{}", bare.replace('.', "-")),
            format!(
                "|   | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n{}|\n{markdown}",
                "|---".repeat(10)
            ),
            format!(
                ",1,2,3,4,5,6,7,8,9,,\n{}",
                labelled("L,_,_,_,_,_,_,_,_,_,,")
            ),
            grid(EASY, "| _ _ _ | _ _ _ | _ _ _ |").replacen("|\n", "| Score: 30\n", 1),
            format!("array([{lists}])"),
        ],
    );
}

#[test]
fn bare_bars_part_cells_though_a_row_looks_framed() {
    let spaced = grid(&EASY.replace('.', " "), "_|_|_|_|_|_|_|_|_");
    assert_eq!(read(spaced), [EASY]);
}

#[test]
fn a_row_between_tabs_is_no_size() {
    let puzzle = format!("6.2...3..{}", &SPARSE[9..]);
    let sheet = grid(&puzzle, &["_"; 9].join("\t")).replace('.', "");
    all_read_as(&[&puzzle], [sheet.replace('\n', "\u{200b}\n"), sheet]);
    let six = "6.2.3.45..2..3.5..5..2.1..26..6.5..2";
    assert_eq!(
        read(grid(six, &["_"; 6].join("\t")).replace('.', "")),
        [six]
    );
}

#[test]
fn matrices_as_python_and_r_save_them() {
    let names = String::from_iter((1..=9).map(|column| format!(",\"V{column}\"")));
    for puzzle in [EASY, SPARSE] {
        let numbered = rows(puzzle, "_,_,_,_,_,_,_,_,_").into_iter().zip(1..);
        let numbered = String::from_iter(numbered.map(|(row, n)| format!("\"{n}\",{row}\n")));
        let texts = [
            grid(puzzle, "[_, _, _, _, _, _, _, _, _],").replace('.', "None"),
            grid(puzzle, "_ _ _ _ _ _ _ _ _").replace('.', "nan"),
            format!("\"\"{names}\n{}", numbered.replace('.', "NA")),
        ];
        all_read_as(&[puzzle], texts);
    }
    // Among zeros, such a word has lost a digit.
    let lost = grid(&EASY.replace('.', "0"), "_,_,_,_,_,_,_,_,_").replacen('7', "NaN", 1);
    assert_eq!(kinds(lost), [Some(ErrorKind::Malformed)]);
}

#[test]
fn thick_bars_among_thin_ones_show_the_boxes() {
    let text = grid(
        "1..4..45..2..3.5..5..2.1..26..6.5..2",
        "║ _ │ _ ║ _ │ _ ║ _ │ _ ║",
    );
    let record = Reader::new(text.as_bytes()).next().unwrap().unwrap();
    assert_eq!(record.puzzle.shape().to_string(), "3x2");
}

#[test]
fn an_id_before_81_fields_is_no_cell() {
    let fields = Vec::from_iter(SPARSE.matches(|_| true)).join(",");
    assert_eq!(read(format!("{fields},")), [SPARSE]);
    let text = format!("7,{}", fields.replace('.', ""));
    assert_eq!(kinds(text), [Some(ErrorKind::Malformed)]);
}

#[test]
fn values_in_brackets_beside_bare_ones_may_be_a_players() {
    let error =
        "line 1: '4' at r1c3 is in brackets, so it may be a player's entry; write the givens alone";
    let played = EASY.replacen('.', "e", 1);
    let framed = grid(&played, "| _ _ _ | _ _ _ | _ _ _ |");
    let layouts = [
        grid(&played, "_________"),
        grid(&played, "_,_,_,_,_,_,_,_,_"),
        framed.replace('.', " "),
        framed,
    ];
    for entry in ["(4)", "[4]", "{4}"] {
        all_read_as(&[error], layouts.iter().map(|it| it.replace('e', entry)));
    }

    assert_eq!(
        read(grid(&played, "_ _ _ _ _ _ _ _ _").replace('e', "( 4 )")),
        [error]
    );

    // Brackets around every value, around labels, or among pencil marks set no values apart.
    let plain = grid(EASY, "_ _ _ _ _ _ _ _ _");
    let labelled = (1..).zip(plain.lines());
    let labelled = String::from_iter(labelled.map(|(n, row)| format!("({n}) {row}\n")));
    all_read_as(&[EASY], [grid(EASY, &"[_]".repeat(9)), labelled]);
    let marks = "1 {23} {23} 4\n{234} {234} 1 {23}\n{23} 1 4 {23}\n4 {3} {23} 1\n";
    assert_eq!(read(marks), ["1..4..1..14.43.1"]);
}

#[test]
fn cells_with_a_hash_for_a_blank_are_no_comment() {
    let hashed = SPARSE.replace('.', "#");
    for pattern in ["_________", "_ _ _ | _ _ _ | _ _ _", "_,_,_,_,_,_,_,_,_"] {
        let outcome = read(grid(&hashed, pattern));
        assert!(
            outcome.len() == 1 && outcome[0].contains("'#'"),
            "{outcome:?}"
        );
    }
    let error = "line 2: '#' at r1c1 is out of place in a grid of 1-9";
    let lines = [
        format!("{hashed} hard"),
        format!("\"{hashed}\",2.5"),
        hashed,
    ];
    all_read_as(
        &[EASY, error, EASY],
        lines.map(|it| format!("{EASY}\n{it}\n{EASY}")),
    );
    assert_eq!(
        read(format!("{EASY} ## 1\n{EASY} ## 2").replace('.', "0")),
        [EASY; 2]
    );

    let comments = [
        "#########",
        "### 195 ###",
        "#1 #2 #3",
        "## 1 ## 2024 ##",
        &format!("#{SPARSE}"),
    ];
    all_read_as(
        &[EASY],
        comments.map(|it| format!("{it}\n{}", grid(EASY, "_________"))),
    );
}

#[test]
fn a_first_row_that_passes_for_a_title_is_named() {
    let sheet = grid(EASY, "_,_,_,_,_,_,_,_,_")
        .replace('.', "")
        .replacen("5,3,,,7", ",oops,,,", 1);
    let error = r#"line 2: 8 rows of 9 cells make no square grid; "oops" was read as their title"#;
    assert_eq!(read(sheet), [error]);
}
