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

/// The cells of a full row are padded to the width of the longest marks, which can look like blanks.
#[test]
fn pencil_marks_with_a_full_row_read_back_at_any_width() {
    for side in [4, 6, 8, 9] {
        for widest in 2..=side {
            let mut values = Vec::from_iter(1..=side as u8);
            values.resize(side * side, 0);
            let mut marks = vec![ValueSet::up_to(widest); side * side];
            (0..side).for_each(|cell| marks[cell] = ValueSet::of(values[cell]));
            let puzzle = Puzzle::new(Shape::with_side(side).unwrap(), values).unwrap();
            let record = Record::from(puzzle.with_marks(marks).unwrap());
            let text = Format::Pencilmarks.write(&record);
            assert_eq!(read_back(&text), [Ok(record)], "{text}");
        }
    }
}

#[test]
fn a_row_of_4x4_pencil_marks_reads_back_whatever_their_lengths() {
    for lengths in 0..81 {
        let mut marks = vec![ValueSet::up_to(3); 16];
        for (own, place) in marks.iter_mut().zip([1, 3, 9, 27]) {
            *own = ValueSet::up_to(1 + lengths / place % 3);
        }
        let value = |marks: &ValueSet| u8::from(marks.len() == 1);
        let puzzle = Puzzle::new(
            Shape::with_side(4).unwrap(),
            marks.iter().map(value).collect(),
        );
        let text = Format::Pencilmarks.write(&puzzle.unwrap().with_marks(marks).unwrap().into());
        let again = read_back(&text).remove(0).expect(&text);
        assert_eq!(Format::Pencilmarks.write(&again), text);
    }
}
