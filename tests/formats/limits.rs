//! Input past the limits is refused after a bounded part of it.

use std::io::{self, Read};

use quadrille::sudoku::read::{ErrorKind, Reader};

use crate::{EASY, kinds, read};

/// The kind of the last error in `opening` followed by `byte` without end.
fn endless(opening: &str, byte: u8) -> ErrorKind {
    let reader = Reader::new(opening.as_bytes().chain(io::repeat(byte)));
    reader.last().unwrap().unwrap_err().kind()
}

#[test]
fn endless_lines_and_documents() {
    for (opening, byte) in [
        ("", b'1'),
        ("", 0),
        ("# ", b'a'),
        ("", b'['),
        ("{\"a\": \"", b'x'),
        ("<?xml ?>", b'\n'),
    ] {
        assert_eq!(
            endless(opening, byte),
            ErrorKind::Limit,
            "{opening:?} then {byte}"
        );
    }
}

#[test]
fn deep_nesting() {
    let nested = |depth: usize| {
        format!(
            "{}\"{EASY}\"{}",
            "{\"puzzle\":".repeat(depth),
            "}".repeat(depth)
        )
    };
    assert_eq!(read(nested(32)), [EASY]);
    assert_eq!(kinds(nested(33)), [Some(ErrorKind::Limit)]);
    // Each line is a broken record, whose fault shows only at the end of the input.
    let left_open = format!("{{\"{}\":[\n", "a".repeat(1000)).repeat(300);
    assert_eq!(kinds(left_open).last(), Some(&Some(ErrorKind::Limit)));
    assert_eq!(
        kinds(format!("<?xml ?>{}", "<a>".repeat(100_000))),
        [Some(ErrorKind::Limit)]
    );
}

#[test]
fn a_document_of_too_many_records() {
    let text = format!(
        "<opensudoku>{}</opensudoku>",
        "<game data=''/>".repeat(250_001)
    );
    assert_eq!(kinds(text), [Some(ErrorKind::Limit)]);
}

#[test]
fn binary_files_are_not_text() {
    let noise = (0..100_000_u32).map(|n| (n.wrapping_mul(2_654_435_761) >> 13) as u8);
    for bytes in [
        b"PK\x03\x04\x14\0\x06\0".to_vec(),
        [b"abc".to_vec(), noise.collect()].concat(),
    ] {
        assert_eq!(kinds(bytes).last(), Some(&Some(ErrorKind::NotText)));
    }
}

#[test]
fn a_failing_input_keeps_the_records_before_it() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::TimedOut.into())
        }
    }
    let line = format!("{EASY}\n");
    let items: Vec<_> = Reader::new(line.as_bytes().chain(Failing)).collect();
    let [Ok(_), Err(error)] = &items[..] else {
        panic!("{items:?}")
    };
    assert_eq!(
        (error.kind(), error.line()),
        (ErrorKind::Io(io::ErrorKind::TimedOut), 2)
    );
    assert!(error.is_fatal());
}

#[test]
fn a_batch_holds_few_large_records() {
    let title = "w".repeat(60_000);
    let text = format!("{{\"title\":\"{title}\",\"puzzle\":\"{EASY}\"}}\n").repeat(100);
    let (mut reader, mut batch) = (Reader::new(text.as_bytes()), Default::default());
    let mut total = 0;
    while reader.read_batch(&mut batch, 4096) {
        assert!(batch.len() < 20, "{}", batch.len());
        total += batch.records.iter().flatten().count();
        batch.clear();
    }
    assert_eq!(total, 100);
}

#[test]
fn very_wide_rows_do_not_pile_up() {
    let text = format!("{}\n", "1 ".repeat(8000)).repeat(200);
    let mut rest = text.as_bytes();
    let error = Reader::new(&mut rest).next().unwrap().unwrap_err();
    assert!(error.to_string().contains("rows of 8000 cells"), "{error}");
    assert!(rest.len() > text.len() / 2);
}
