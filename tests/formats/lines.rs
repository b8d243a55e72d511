//! A puzzle on each line.

use quadrille::sudoku::read::{ErrorKind, PuzzleFormat, Reader};
use quadrille::sudoku::{Alphabet, Shape};

use crate::{EASY, SOLVED, SPARSE, all_read_as, kinds, large, outcomes, read, rows};

#[test]
fn every_kind_of_blank() {
    all_read_as(
        &[EASY],
        ["0", "-", "_", "*", "x", "X", "·"].map(|blank| EASY.replace('.', blank)),
    );
    all_read_as(
        &[EASY],
        [EASY.replacen('.', "0", 9), EASY.replace("...", "…")],
    );
}

#[test]
fn fields_and_notes_around_the_puzzle() {
    let patterns = [
        "  P  ",
        "P # easy, 30 givens",
        "P#note",
        "P:1:S",
        "S,P",
        "P S",
        "P\t1.2\t-",
        "00015097c6c3 P  7.2",
        "1234123412341234 P",
        "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08,P",
        "123e4567-e89b-12d3-a456-426614174000;P;hard",
        "17. P ED=1.2/1.2/1.2",
        "No. 5: P (Monday)",
        "\"P\",\"S\"",
        "`P`",
        "[1] P",
        "<puzzle>P</puzzle>",
        "https://example.org/play?bd=P&lang=en",
        "| 1 | P | easy |",
        "Easy\n====\nP",
        "2024-01-15\nP",
        "P\nDifficulty: easy",
        "---------------------------------------------------------------------------------\nP",
    ];
    for puzzle in [EASY.into(), EASY.replace('.', "0")] {
        let line = |pattern: &str| pattern.replace('S', SOLVED).replace('P', &puzzle);
        all_read_as(&[EASY], patterns.map(line));
    }
    let linked = format!("{SOLVED} https://example.org/the-hardest-t6539-1200.html");
    all_read_as(&[SOLVED], [SOLVED.into(), format!("7,{SOLVED}"), linked]);
}

#[test]
fn a_line_with_gaps_between_its_cells() {
    for puzzle in [EASY, SPARSE, SOLVED] {
        let (rows, cells) = (
            rows(puzzle, "_________"),
            puzzle.chars().map(String::from).collect::<Vec<_>>(),
        );
        let by_rows = [" ", "/", "|", ","].map(|gap| rows.join(gap));
        let by_cells = [" ", ",", ", ", "\t", ";"].map(|gap| cells.join(gap));
        all_read_as(&[puzzle], by_rows.into_iter().chain(by_cells));
        all_read_as(&[puzzle], [cells.join(",").replace('.', "")]);
    }
    all_read_as(
        &[EASY],
        [format!(
            "Puzzle 1: {} easy",
            rows(EASY, "_________").join(" ")
        )],
    );
}

#[test]
fn a_header_names_the_column() {
    let tables = [
        format!("id,Solution,PUZZLE\n1,{SOLVED},{EASY}\n2,{SOLVED},{SPARSE}"),
        format!("progress;puzzle\n{SPARSE};{EASY}\n;;\n{EASY};{SPARSE};"),
        format!("Export\n\n\"note\",\"quizzes\"\n\"a, b\",{EASY}\n\"c\"\"\",\"{SPARSE}\""),
        format!("Sudoku, easy\n{EASY}\n{SPARSE}"),
    ];
    all_read_as(&[EASY, SPARSE], tables);
    let empty = format!("puzzle,solution\n,{SOLVED}\n{EASY},");
    assert_eq!(read(empty), ["line 2: the puzzle's field is empty", EASY]);
}

#[test]
fn a_bad_record_names_its_line_and_the_rest_go_on() {
    let faults = [
        (
            EASY[..80].to_string(),
            "80 cells make no grid; a 9x9 has 81",
        ),
        (format!("{EASY}1"), "82 cells make no grid; a 9x9 has 81"),
        (
            format!("{},{SOLVED}", &EASY[1..]),
            "80 cells make no grid; a 9x9 has 81",
        ),
        (
            EASY.replacen('.', "?", 1),
            "'?' at r1c3 is out of place in a grid of 1-9",
        ),
        (
            EASY.replacen('6', "a", 1),
            "'A' at r2c1 is out of place in a grid of 1-9",
        ),
        (
            EASY.replacen('.', "é", 1),
            "'é' at r1c3 is out of place in a grid of 1-9",
        ),
        (
            format!("{} {}", &EASY[..16], ".".repeat(63)),
            "63 cells make no grid; a 9x9 has 81",
        ),
        ("123".into(), "3 cells make no grid; a 9x9 has 81"),
        ("123456789".into(), "9 cells make no grid; a 9x9 has 81"),
        ("not a puzzle".into(), "\"not a puzzle\" is not a puzzle"),
        (
            "\0\u{1}\u{2}x".into(),
            "\"\\0\\u{1}\\u{2}x\" is not a puzzle",
        ),
    ];
    for (line, cause) in faults {
        let text = format!("{EASY}\n# comment\n\n{line}\n{SPARSE}\n");
        assert_eq!(read(text), [EASY, &format!("line 4: {cause}"), SPARSE]);
    }
}

#[test]
fn words_alone_are_an_error_but_nothing_is_not() {
    assert_eq!(
        read("hello\nworld"),
        ["line 1: found no puzzle in or after \"hello\""]
    );
    all_read_as(
        &[],
        ["", "\n\n", "# only a comment", "\u{feff}"].map(String::from),
    );
}

#[test]
fn titles_may_stand_between_lines_if_one_came_first() {
    let text = format!("Easy\n{EASY}\nHard\n{SPARSE}");
    let titles: Vec<_> = Reader::new(text.as_bytes())
        .map(|record| record.unwrap().title.unwrap())
        .collect();
    assert_eq!(titles, ["Easy", "Hard"]);
    let cut_short = format!(
        "Easy\n{EASY}\nHard: {}",
        rows(EASY, "_________")[..8].join(" ")
    );
    assert_eq!(kinds(cut_short), [None, Some(ErrorKind::Malformed)]);
}

#[test]
fn two_puzzles_on_a_line_are_ambiguous() {
    let line = format!("{EASY} {SPARSE}");
    assert_eq!(kinds(&line), [Some(ErrorKind::AmbiguousField)]);
    assert_eq!(
        outcomes(Reader::new(line.as_bytes()).format(PuzzleFormat::Line)),
        [EASY]
    );
    assert_eq!(
        read(format!("{EASY} {}", EASY.replacen('.', "4", 1))),
        [EASY]
    );
}

#[test]
fn sixteen_cells_are_a_small_puzzle_or_a_row() {
    let (repeating, sparse) = ("1..4..1..1..4..1", "1....2....3....4");
    assert_eq!(read(sparse), [sparse]);
    assert_eq!(
        read(format!("{sparse}\n{repeating}\n{sparse}")),
        [sparse, repeating, sparse]
    );
    assert_eq!(read(format!("{repeating}\n").repeat(16)), [repeating; 16]);
    let either = format!("{sparse}\n").repeat(16);
    assert_eq!(kinds(&either), [Some(ErrorKind::AmbiguousSize)]);
    assert_eq!(
        outcomes(Reader::new(either.as_bytes()).side(4)),
        [sparse; 16]
    );
    assert_eq!(
        outcomes(Reader::new(either.as_bytes()).side(16)),
        [sparse.repeat(16)]
    );
}

#[test]
fn alphabets_are_told_by_their_symbols() {
    for (symbols, blanks) in [
        ("123456789ABCDEFG", ".0x"),
        ("0123456789ABCDEF", ".-x"),
        ("ABCDEFGHIJKLMNOP", ".0*"),
    ] {
        let lines = blanks.chars().map(|blank| large(symbols, blank));
        all_read_as(
            &[&large(symbols, '.')],
            lines.flat_map(|line| [line.to_lowercase(), line]),
        );
    }
    let both = large("123456789ABCDEFG", '0').replacen('0', ".", 1);
    assert_eq!(kinds(&both), [Some(ErrorKind::AmbiguousSymbols)]);
    let settled = Reader::new(both.as_bytes()).alphabet(Alphabet::FromOne);
    assert_eq!(outcomes(settled), [large("123456789ABCDEFG", '.')]);
}

#[test]
fn a_sukaku_is_all_marks() {
    let line = format!("1.3.....9....5....{}", "123456789".repeat(79));
    let puzzle = Reader::new(line.as_bytes()).next().unwrap().unwrap().puzzle;
    assert_eq!(puzzle.values()[..3], [0, 5, 0]);
    assert_eq!(
        puzzle.marks().unwrap()[..3],
        [0b1_0000_0101, 0b1_0000, 0x1ff].map(quadrille::sudoku::ValueSet::from_bits)
    );
    assert_eq!(
        kinds(line.replacen("1.3", "3.1", 1)),
        [Some(ErrorKind::Malformed)]
    );
}

#[test]
fn shapes_come_from_notes_and_from_the_caller() {
    let shapes = |reader: Reader<&[u8]>| -> Vec<String> {
        reader
            .map(|item| item.map_or_else(|e| e.cause().into(), |r| r.puzzle.shape().to_string()))
            .collect()
    };
    let text = format!("{EASY} shape=3x3+windoku\n{EASY}\n# shape=3x3+diagonal\n{EASY}\n{EASY}");
    assert_eq!(
        shapes(Reader::new(text.as_bytes())),
        ["3x3+windoku", "3x3", "3x3+diagonal", "3x3+diagonal"]
    );
    assert_eq!(
        shapes(Reader::new(text.as_bytes()).diagonal())[..2],
        ["3x3+diagonal+windoku", "3x3+diagonal"]
    );
    let text = format!(
        "{0}\n{0} shape=2x3\n{EASY}\n{0} shape=round",
        ".".repeat(36)
    );
    let found = shapes(Reader::new(text.as_bytes()).shape(Shape::with_boxes(3, 2).unwrap()));
    assert_eq!(
        found[..3],
        [
            "3x2",
            "the puzzle has the shape 2x3, not 3x2",
            "expected a 6x6 grid, found 9x9"
        ]
    );
    assert!(found[3].starts_with("a shape is written like"));
    assert_eq!(kinds(".".repeat(49)), [Some(ErrorKind::MissingRegions)]);
}

#[test]
fn the_column_with_the_givens_wins_over_a_solution_or_a_game() {
    let played = EASY.replacen('.', "4", 1);
    let tables = [
        ("grid,clues", [SOLVED, EASY]),
        ("masked,board", [EASY, SOLVED]),
        ("board,initial", [&played, EASY]),
        // Any other name may be that of a harder version.
        ("puzzle,harder", [EASY, &EASY.replace('5', ".")]),
    ];
    let table = |(header, fields): (&str, [&str; 2])| {
        format!("{header}\n{}", (fields.join(",") + "\n").repeat(3))
    };
    all_read_as(&[EASY; 3], tables.map(table));
    assert_eq!(
        read(format!("grid,progress,clues\n{SOLVED},{played},{EASY}")),
        [EASY]
    );
}

#[test]
fn numbered_columns_of_puzzles_lose_none_in_silence() {
    for header in [
        "puzzle,puzzle_2",
        "puzzle.1,puzzle",
        "Grid,Grid",
        "puzzle,Puzzle 2",
        "easy_puzzle,hard_puzzle",
    ] {
        let text = format!("{header}\n{EASY},{SPARSE}\n");
        assert_eq!(kinds(text), [Some(ErrorKind::AmbiguousField)], "{header}");
    }
    // The column of ids is no second column of puzzles.
    assert_eq!(
        read(format!("Puzzle #,Puzzle\n7,\"{}\"", EASY.replace('.', " "))),
        [EASY]
    );
}
