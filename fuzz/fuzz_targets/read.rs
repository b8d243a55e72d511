//! The puzzle reader takes any bytes, its short cut agrees with it, and what it finds reads back.

#![no_main]

use std::io::Read;

use quadrille::sudoku::Record;
use quadrille::sudoku::read::{Batch, Format, Reader};
use quadrille::sudoku::write::{self, Sheet};

/// A reader of `text`, with the setting that `choice` picks.
fn reader<R: Read>(choice: u8, text: R) -> Reader<R> {
    let reader = Reader::new(text);
    match choice {
        0 => reader.format(Format::Line),
        1 => reader.format(Format::Grid),
        2 => reader.format(Format::Pencilmarks),
        3 => reader.format(Format::Json),
        4 => reader.format(Format::Xml),
        5..=9 => reader.side(usize::from(choice) - 1).windoku(),
        _ => reader,
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(&choice) = bytes.first() else {
        return;
    };
    // A text file is a seed as it stands.
    let text = &bytes[usize::from(choice < 10)..];
    let items: Vec<_> = reader(choice, text).collect();

    // A pause in the input changes nothing.
    let (early, late) = text.split_at(usize::from(choice) * text.len() / 255);
    assert!(reader(choice, early.chain(late)).eq(items.iter().cloned()));

    let (mut batches, mut batch, mut found) = (reader(choice, text), Batch::default(), Vec::new());
    while batches.read_batch(&mut batch, 3) {
        for (&grid, &line) in batch.grids.iter().zip(&batch.lines) {
            let mut record = Record::from(grid);
            record.line = line;
            found.push(Ok(record));
        }
        found.append(&mut batch.records);
        batch.clear();
    }
    assert_eq!(found, items);

    for record in items.into_iter().flatten().take(3) {
        for format in [
            write::Format::Pencilmarks,
            write::Format::Csv,
            write::Format::Json,
        ] {
            let text = format.write(&record);
            let again = Reader::new(text.as_bytes()).map(|item| item.map(|again| again.puzzle));
            assert_eq!(
                again.collect::<Vec<_>>(),
                [Ok(record.puzzle.clone())],
                "{text}"
            );
        }
        let mut sheet = Sheet::new();
        sheet.add(record);
        assert!(sheet.to_string().ends_with("</svg>\n"));
    }
});
