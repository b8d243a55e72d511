//! Files as other programs and people have saved them.

use std::fs;

use quadrille::sudoku::read::Reader;
use quadrille::sudoku::write::Format;
use quadrille::sudoku::{Cell, House, Puzzle, Record};

use crate::{common, read};

/// The marks of a classic `puzzle`, which keeps none if they are just what its givens leave.
fn marks(puzzle: &Puzzle) -> Vec<u32> {
    let grid = puzzle.to_grid().unwrap();
    let bit = |cell| grid.get(cell).map(|digit| 1 << (digit.get() - 1));
    let open = |cell: Cell| {
        let peers = cell.houses().into_iter().flat_map(House::cells);
        bit(cell).unwrap_or_else(|| {
            peers
                .filter_map(bit)
                .fold(0x1ff, |open, taken| open & !taken)
        })
    };
    puzzle.marks().map_or_else(
        || Cell::all().map(open).collect(),
        |marks| marks.iter().map(|set| set.bits()).collect(),
    )
}

#[test]
#[ignore = "reads the corpora"]
fn every_sample_gives_its_puzzles_and_marks() {
    let mut samples = 0;
    for entry in fs::read_dir(common::corpus_path("formats")).unwrap() {
        let path = entry.unwrap().path();
        let Ok(bytes) = fs::read(path.with_extension("")) else {
            continue;
        };
        let found = match path.extension().and_then(|end| end.to_str()) {
            Some("expected") => read(bytes),
            Some("candidates") => {
                let nine = |&marks: &u32| {
                    (1..=9).map(move |digit| {
                        if marks >> (digit - 1) & 1 == 1 {
                            char::from(b'0' + digit)
                        } else {
                            '.'
                        }
                    })
                };
                let puzzles = Reader::new(&bytes[..]).map(|record| record.unwrap().puzzle);
                puzzles
                    .map(|puzzle| marks(&puzzle).iter().flat_map(nine).collect())
                    .collect()
            }
            _ => continue,
        };
        assert_eq!(
            found,
            fs::read_to_string(&path)
                .unwrap()
                .lines()
                .collect::<Vec<_>>(),
            "{path:?}"
        );
        samples += 1;
    }
    assert!(samples >= 25);
}

#[test]
#[ignore = "reads the corpora"]
fn every_reported_file() {
    let mut files = 0;
    for entry in fs::read_dir(common::corpus_path("formats/reported")).unwrap() {
        let path = entry.unwrap().path();
        let Ok(expected) = fs::read_to_string(format!("{}.expected", path.display())) else {
            continue;
        };
        let spell = |record: Record| match path.file_stem().unwrap().to_str().unwrap() {
            "hodoku-deletions" | "wrong-entry" => {
                format!("{}\n", record.puzzle.solutions().next().unwrap())
            }
            _ => Format::Line.write(&record),
        };
        let expected = match path.file_stem().unwrap().to_str().unwrap() {
            "matrix" | "slash-comments" | "impossible-jigsaw" => continue,
            "jigsaw-drawn" => "invalid".into(),
            _ => expected.replace(", or with its rule", ""),
        };
        let records = Reader::new(fs::File::open(&path).unwrap());
        let found: String = records
            .map(|record| record.map_or("invalid\n".into(), spell))
            .collect();
        assert_eq!(found.trim(), expected.trim(), "{path:?}");
        files += 1;
    }
    assert!(files >= 38);
}
