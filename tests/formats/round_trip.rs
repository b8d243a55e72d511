//! What is written reads back.

use proptest::prelude::*;
use proptest::sample::select;
use quadrille::sudoku::ValueSet;
use quadrille::sudoku::read::Reader;
use quadrille::sudoku::write::Format;
use quadrille::sudoku::{Alphabet, Puzzle, Record, Shape};

use crate::{EASY, common};

pub const FORMATS: [Format; 5] = [
    Format::Line,
    Format::Grid,
    Format::Pencilmarks,
    Format::Csv,
    Format::Json,
];

fn shape() -> impl Strategy<Value = Shape> {
    let boxed = (2..=6_usize, 2..=6_usize).prop_filter_map("too large", |(rows, columns)| {
        Shape::with_boxes(rows, columns).ok()
    });
    let labels = |side: usize| {
        Just((0..side * side).map(|cell| cell % side).collect::<Vec<_>>()).prop_shuffle()
    };
    let jigsaw = (4..=17_usize)
        .prop_flat_map(labels)
        .prop_map(|labels| Shape::with_regions(&labels).unwrap());
    let usual = select(&[4, 6, 9, 9, 16]).prop_map(|side| Shape::with_side(side).unwrap());
    (prop_oneof![boxed, jigsaw, usual], 0..8).prop_map(|(shape, extra)| match extra {
        0 => shape.diagonal(),
        1 => shape.clone().windoku().unwrap_or(shape),
        _ => shape,
    })
}

/// Any values, clashing or not, from none to all, with or without marks and a title.
fn record() -> impl Strategy<Value = Record> {
    let parts = (shape(), select(&[0.0, 0.03, 0.4, 0.4, 1.0]), 0..3_usize).prop_flat_map(
        |(shape, filled, sparseness)| {
            let (side, cells) = (shape.side(), shape.side().pow(2));
            let value = (prop::bool::weighted(filled), 1..=side as u8)
                .prop_map(|(given, value)| value * u8::from(given));
            let marks = any::<[u32; 3]>().prop_map(move |sets| {
                sets[sparseness..]
                    .iter()
                    .fold(ValueSet::up_to(side), |all, &set| {
                        all & ValueSet::from_bits(set)
                    })
            });
            (
                Just(shape),
                prop::collection::vec(value, cells),
                prop::option::weighted(0.3, prop::collection::vec(marks, cells)),
            )
        },
    );
    let alphabet = select(&[
        Alphabet::FromOne,
        Alphabet::FromOne,
        Alphabet::FromZero,
        Alphabet::Letters,
    ]);
    let title = select(&[
        "Plain",
        "=1+2",
        "a, \"b\"; <c> & d",
        "shape=2x2",
        EASY,
        "数独",
    ]);
    (parts, alphabet, prop::option::of(title)).prop_map(
        |((shape, values, marks), alphabet, title)| {
            let puzzle = Puzzle::new(shape, values).unwrap();
            let mut record = Record::from(
                marks
                    .into_iter()
                    .try_fold(puzzle, Puzzle::with_marks)
                    .unwrap(),
            );
            (record.alphabet, record.title) = (alphabet, title.map(String::from));
            record
        },
    )
}

/// What `format` keeps of `record`.
pub fn kept(record: &Record, format: Format) -> Record {
    let mut record = record.clone();
    if !format.keeps_marks() {
        record.puzzle =
            Puzzle::new(record.puzzle.shape().clone(), record.puzzle.values().into()).unwrap();
    }
    record.title.take_if(|_| format == Format::Line);
    record
}

pub fn read_back(text: &str) -> Vec<Result<Record, String>> {
    let without_line = |mut record: Record| {
        record.line = 0;
        record
    };
    Reader::new(text.as_bytes())
        .map(|item| item.map(without_line).map_err(|error| error.to_string()))
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..common::seeded(400) })]

    #[test]
    fn write_then_read_is_the_identity(record in record()) {
        for format in FORMATS {
            let text = format.write(&record);
            let found = read_back(&text);
            prop_assert!(found == [Ok(kept(&record, format))], "{text}\n{found:?}");
        }
    }

    #[test]
    fn texts_can_be_joined(records in prop::collection::vec((record(), select(&FORMATS)), 2..4)) {
        let text: String = records.iter().map(|(record, format)| format.write(record)).collect();
        let expected: Vec<_> = records.iter().map(|(record, format)| Ok(kept(record, *format))).collect();
        let found = read_back(&text);
        prop_assert!(found == expected, "{text}\n{found:?}");
    }
}

/// Files that we have written must open in every later release, so these texts never change.
#[test]
fn the_formats_as_documented() {
    let shape = "jigsaw:1112133243324442+diagonal".parse().unwrap();
    let values = vec![1, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0];
    let mut record = Record::from(Puzzle::new(shape, values).unwrap());
    record.title = Some("=A1,\"x\"".into());
    let texts = FORMATS.map(|format| format.write(&record)).concat();
    snapbox::assert_data_eq!(&texts, snapbox::file!["written.txt"].raw());
    assert_eq!(
        read_back(&texts),
        FORMATS.map(|format| Ok(kept(&record, format)))
    );
}

#[cfg(feature = "book")]
#[test]
fn svg_has_every_symbol_and_keeps_titles_as_text() {
    let mut record = Record::from(EASY.parse::<quadrille::sudoku::Grid>().unwrap());
    record.title = Some("</text><script>\u{1}".into());
    let mut sheet = quadrille::sudoku::write::Sheet::new().title("A & B");
    sheet.add(record.clone());
    sheet.add_solved(
        record,
        crate::SOLVED
            .parse::<quadrille::sudoku::Grid>()
            .unwrap()
            .into(),
    );
    let svg = sheet.to_string();
    assert_eq!(svg.matches("</text>").count(), 1 + (1 + 30) + (1 + 81));
    assert_eq!(svg.matches("font-weight=\"bold\"").count(), 60);
    assert!(svg.contains(">A &amp; B<") && svg.contains(">&lt;/text&gt;&lt;script&gt; <"));
}

/// The padding of pencil marks can look like blanks that are spaces, and a full row like a heading. That
/// depends on the width of each column, so those vary here, on every small shape.
#[test]
fn padded_and_nearly_full_grids_read_back() {
    let shapes = "2x2 2x2 2x2 2x2+diagonal 2x3 3x2 2x4 4x2 3x3 2x5 3x4 4x3 jigsaw:1112133243324442 \
        jigsaw:1111222233334444 jigsaw:1234123412341234 jigsaw:1111222233443344 \
        jigsaw:1111122222333334444455555 jigsaw:1112211222333334445544555";
    let shapes = Vec::from_iter(shapes.split(' ').map(|it| it.parse::<Shape>().unwrap()));
    let alphabets = &[Alphabet::FromOne, Alphabet::FromZero, Alphabet::Letters];
    let parts = (select(shapes), select(alphabets), 1..7_usize, any::<u64>());
    proptest!(common::seeded(4000), |((shape, alphabet, widest, seed) in parts)| {
        let (side, mut state) = (shape.side(), seed);
        let mut below = |limit: usize| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 33) as usize % limit
        };
        // Boxes of one width are the likeliest to look evenly spaced.
        let period = [1, 2, 3, side][below(4)];
        let widths = Vec::from_iter((0..period).map(|_| 1 + below(widest)));
        let (mut values, mut marks) = (Vec::new(), Vec::new());
        for _ in 0..side {
            let (kind, shift) = (below(4), below(2) * below(side));
            for column in 0..side {
                let is_given = kind < 2 || kind == 2 && below(2) == 0;
                values.push(u8::from(is_given) * (1 + (column + shift) % side) as u8);
                let count = widths[column % period].saturating_sub(below(2) * below(3));
                let first = below(side);
                marks.push(ValueSet::from_iter((0..count).map(|nth| (1 + (first + nth) % side) as u8)));
            }
        }
        let mut record = Record::from(Puzzle::new(shape, values).unwrap().with_marks(marks).unwrap());
        record.alphabet = alphabet;
        for format in FORMATS {
            let text = format.write(&record);
            let found = read_back(&text);
            prop_assert!(found == [Ok(kept(&record, format))], "{text}\n{found:?}");
        }
    });
}
