//! The puzzle reader takes any bytes, however they arrive. Its short cut agrees with it, what it finds
//! reads back, and a record with any damage gives one outcome and spares its neighbours.

#![no_main]

use std::io::Read;

use quadrille::sudoku::Record;
use quadrille::sudoku::book::Sheet;
use quadrille::sudoku::read::{Batch, PuzzleFormat, Reader};
use quadrille::sudoku::write;

/// A reader of `text`, with the setting that `choice` picks.
fn reader<R: Read>(choice: u8, text: R) -> Reader<R> {
    let reader = Reader::new(text);
    match choice {
        0 => reader.format(PuzzleFormat::Line),
        1 => reader.format(PuzzleFormat::Grid),
        2 => reader.format(PuzzleFormat::Pencilmarks),
        3 => reader.format(PuzzleFormat::Json),
        4 => reader.format(PuzzleFormat::Xml),
        5..=9 => reader.side(usize::from(choice) - 1).windoku(),
        10 => reader.ignore_rules(),
        _ => reader,
    }
}

/// What comes before the records, each record with `P` for its puzzle, and what comes after.
const FILES: [[&str; 3]; 4] = [
    ["", "P\n", ""],
    ["id,puzzle\n", "7,\"P\"\n", ""],
    ["", "{\"puzzle\":\"P\"}\n", ""],
    ["<?xml?><set>", "<puzzle>P</puzzle>", "</set>"],
];

/// Cuts the second of three puzzles to `length`, and puts `text` after it.
fn check_damage(length: usize, text: &[u8]) {
    const PUZZLE: &str =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    // The others could end the record.
    let is_inside = |c: &char| !c.is_control() && !"\"\\<&".contains(*c);
    let mut damaged = String::from(&PUZZLE[..length]);
    damaged.extend(String::from_utf8_lossy(text).chars().filter(is_inside));
    // In a bare list, a short start with words after it may be a remark.
    for [head, record, tail] in &FILES[usize::from(length < 26)..] {
        let records = [PUZZLE, &damaged, PUZZLE].map(|puzzle| record.replace('P', puzzle));
        let file = format!("{head}{}{tail}", records.concat());
        let items: Vec<_> = Reader::new(file.as_bytes()).collect();
        let [Ok(first), _, Ok(last)] = &items[..] else {
            panic!("{file}\n{items:?}");
        };
        assert_eq!(first.puzzle.to_string(), PUZZLE);
        assert_eq!(last.puzzle, first.puzzle, "{file}");
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(&choice) = bytes.first() else {
        return;
    };
    // A text file is a seed as it stands.
    let text = &bytes[usize::from(choice < 12)..];
    let items: Vec<_> = reader(choice, text).collect();

    check_damage(1 + usize::from(choice) % 81, &text[..text.len().min(200)]);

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
            let again = Reader::new(text.as_bytes())
                .map(|item| item.map(|again| (again.puzzle, again.ruleset)));
            assert_eq!(
                again.collect::<Vec<_>>(),
                [Ok((record.puzzle.clone(), record.ruleset.clone()))],
                "{text}"
            );
        }
        let mut sheet = Sheet::new();
        sheet.add(record);
        assert!(sheet.to_string().ends_with("</svg>\n"));
    }
});
