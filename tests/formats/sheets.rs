//! Grids saved from a spreadsheet, where a blank is an empty field.

use quadrille::sudoku::read::{ErrorKind, Reader};

use crate::{EASY, SPARSE, all_read_as, grid, kinds, read};

#[test]
fn sheets_with_empty_cells() {
    for (puzzle, delimiter) in [EASY, SPARSE]
        .into_iter()
        .flat_map(|puzzle| [",", ";", "\t"].map(|d| (puzzle, d)))
    {
        let sheet = |pattern: &str| grid(puzzle, pattern).replace('.', "");
        let plain = sheet("_,_,_,_,_,_,_,_,_");
        let numbered = |first: usize| {
            plain
                .lines()
                .zip(first..)
                .map(|(row, n)| format!("{n},{row}\n"))
                .collect::<String>()
        };
        let texts = [
            plain.clone(),
            format!("My puzzle,,,,,,,,\n{plain}"),
            format!("sep=,\nc1,c2,c3,c4,c5,c6,c7,c8,c9\n{plain}"),
            format!("A,B,C,D,E,F,G,H,I\n{plain}"),
            format!("0,1,2,3,4,5,6,7,8\n{plain}"),
            format!(",0,1,2,3,4,5,6,7,8\n{}", numbered(0)),
            numbered(1),
            plain.replace('5', "5.0"),
            plain.replace('2', "2.00E+00"),
        ];
        all_read_as(&[puzzle], texts.map(|text| text.replace(',', delimiter)));
        all_read_as(
            &[puzzle; 3],
            ["", "\n", ",,,,,,,,\n"].map(|gap| [&*plain; 3].join(gap).replace(',', delimiter)),
        );
    }
    for puzzle in [EASY, SPARSE] {
        assert_eq!(
            read(grid(puzzle, "_|_|_|_|_|_|_|_|_").replace('.', "")),
            [puzzle]
        );
    }
    let offset = grid(EASY, ",,_,_,_,_,_,_,_,_,_,,,").replace('.', "");
    let spare = ",".repeat(13) + "\n";
    let square = grid(EASY, ",_,_,_,_,_,_,_,_,_").replace('.', "") + ",,,,,,,,,\n";
    all_read_as(
        &[EASY],
        [format!("{spare}{offset}{}", spare.repeat(9)), square],
    );
}

#[test]
fn a_sheet_that_could_lie_in_two_places_is_refused() {
    let plain = grid(SPARSE, "_,_,_,_,_,_,_,_,_").replace('.', "");
    for text in [plain.replace('\n', ",\n"), plain + ",,,,,,,,\n"] {
        assert_eq!(kinds(&text), [Some(ErrorKind::Malformed)], "{text}");
    }
}

/// `puzzle` as a sheet, with so many empty rows and columns before and after it.
fn sheet_with_margins(puzzle: &str, [top, bottom, left, right]: [usize; 4]) -> String {
    let side = puzzle.len().isqrt();
    let row = ",".repeat(left) + &vec!["_"; side].join(",") + &",".repeat(right);
    let empty = row.replace('_', "") + "\n";
    empty.repeat(top) + &grid(puzzle, &row).replace('.', "") + &empty.repeat(bottom)
}

#[test]
fn empty_rows_and_columns_do_not_make_a_larger_grid() {
    for puzzle in [
        "1..4..1..1..4.2.",
        "..2..64......5..1....5...4....6..13.",
        EASY,
    ] {
        let margins = [
            [1, 0, 1, 0],
            [2, 0, 2, 0],
            [1, 1, 1, 1],
            [3, 0, 3, 0],
            [2, 1, 2, 1],
        ];
        all_read_as(&[puzzle], margins.map(|it| sheet_with_margins(puzzle, it)));
    }
}

#[test]
fn a_small_sheet_with_no_clear_place_is_not_read_as_a_larger_one() {
    let has_empty_edge = "...2.5.......2.6....1.4...2.6..14...";
    let sheet = sheet_with_margins(has_empty_edge, [1; 4]);
    assert_eq!(kinds(sheet), [Some(ErrorKind::Malformed)]);
}

#[test]
fn a_sparse_sheet_keeps_its_size() {
    let corner = format!("{:.<81}", "12.......34");
    all_read_as(&[&corner], [sheet_with_margins(&corner, [0; 4])]);
}

#[test]
fn an_empty_row_of_a_small_sheet_is_not_taken_for_a_gap_between_bands() {
    let puzzle = ".32..4.......23.";
    assert_eq!(read(sheet_with_margins(puzzle, [0; 4])), [puzzle]);
    for (puzzle, margins) in [(puzzle, [0, 1, 0, 0]), ("43.2....2..4...1", [0, 0, 0, 1])] {
        let unclear = read(sheet_with_margins(puzzle, margins));
        assert_eq!(unclear.len(), 1);
        assert!(unclear[0].contains("remove any empty rows"), "{unclear:?}");
    }
    assert_eq!(
        read("1,,,,4\n,,,1,\n,,,,\n,1,,,\n4,,,2,\n"),
        ["1..4..1..1..4.2."]
    );
}

#[test]
fn a_title_loses_the_empty_fields_that_a_spreadsheet_puts_after_it() {
    for (line, title) in [
        ("Monday,,,", "Monday"),
        ("Monday;;;", "Monday"),
        ("Well,", "Well,"),
    ] {
        let text = format!("# title: {line}\n1,,,\n,,2,\n,3,,\n,,,4\n");
        let record = Reader::new(text.as_bytes()).next().unwrap().unwrap();
        assert_eq!(record.title.as_deref(), Some(title));
    }
}
