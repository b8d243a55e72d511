//! How the bytes arrive, and how they are encoded, changes nothing.

use std::io::{self, Read};

use proptest::prelude::*;
use proptest::sample::select;
use quadrille::sudoku::Record;
use quadrille::sudoku::read::{Batch, Reader};

use crate::{EASY, SOLVED, SPARSE, common, grid, outcomes, read};

/// Gives at most so many bytes at a time.
pub struct Trickle<'a>(pub &'a [u8], pub usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(self.1 as u64).read(buffer)
    }
}

/// Records of many kinds, sound and not, with comments between.
fn mixture() -> impl Strategy<Value = String> {
    let pieces = vec![
        format!("{EASY}\n"),
        format!("{SPARSE}\n{}\n", EASY.replace('.', "0")),
        format!("{EASY},{SOLVED}\n"),
        format!("{SPARSE}\t7.2\n"),
        format!("{SPARSE} # No. 7\n{EASY} #type=killer\n"),
        format!("{SOLVED} {EASY}\n"),
        format!("{EASY} {SPARSE}\n"),
        format!("{EASY} shape=3x3+diagonal\n"),
        format!("{}\n", &EASY[1..]),
        format!("{{\"puzzle\":\n\"{EASY}\"}}\n"),
        format!("{{\"puzzle\":\"{EASY}\",\"shape\":\"3x3\"}}\n").repeat(3),
        format!("{{\"id\":7,\"level\":\"easy\",\"puzzle\":\"{SOLVED}\"}}\n").repeat(2),
        format!("{{\"puzzle\":\"{SPARSE}\",\"level\":\"killer\"}}\n"),
        format!("{{\"puzzle\":\"{SPARSE}\",\"level\":true}}\n"),
        format!("{{\"puzzle\":\"{SPARSE}\",\"puzzle\":\"{EASY}\"}}\n"),
        format!("{{\"puzzle\":\"{EASY}\",\"shape\":\"3x3+windoku\"}}\n"),
        "4...3.......6..2..........1....5....\n".into(),
        grid(EASY, "___ ___ ___") + "\n",
        "# 𝄞 comment\n".into(),
        "# shape=3x3+windoku\n".into(),
        "other,puzzle\n".into(),
        "puzzle,other\n".into(),
        format!("{SOLVED},{EASY}\n"),
        format!("1234123412341234,{EASY}\n"),
        format!("7; {EASY} ED=1.2/1.2\n"),
        format!("{EASY}1,{SOLVED}\n"),
        format!("{SPARSE},killer\n{SPARSE} r1c1 r1c2\n"),
        "Título\n".into(),
        "\n".into(),
    ];
    prop::collection::vec(select(pieces), 0..12).prop_map(|pieces| pieces.concat())
}

/// Mostly nine cells in a usual layout, and sometimes any others.
fn row_or_divider() -> impl Strategy<Value = String> {
    prop_oneof![
        12 => r"\| [.1-9] \. [.1-9] \| \. [.1-9] \. \| [.0-9] \. \. \|",
        4 => r"[.0-9]{3}[ |]?[.0-9]{3}[ |]?[.0-9]{3}",
        2 => r"[-+| ]{0,25}",
        1 => r"([.0-9][ |]{0,2}){7,10}",
    ]
}

/// The rows of a sheet or of pencil marks, now and then with a slip.
fn sheet_or_marks() -> impl Strategy<Value = Vec<String>> {
    let grid = |row: &'static str, slip: &'static str| {
        prop::collection::vec(prop_oneof![20 => row, 1 => slip], 9..11)
    };
    prop_oneof![
        grid(r"([.0-9]?,){8}[1-9]?", r"([.0-9x]{0,2}[,;]){7,9}|,{8}"),
        grid(r"([236]?\t\t){4}[1-9]?", r"([0-9]?\t){7,9}"),
        grid(
            r"(\|( 1?2?5(67)?9?\?? {0,2}){3} ){3}\|",
            r"(\|( [0-9]{1,3}){3} ){3}\|"
        ),
        grid(
            r"(\|( [1-9]   ){2} 12 ){3}\|",
            r"(\| [1-9]  [1-9]     [1-9]  ){3}\|"
        ),
    ]
}

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn encodings_line_ends_and_short_reads(text in mixture(), end in select(&["\n", "\r\n", "\r"]), step in 1..200_usize, mark in select(&["", "\u{feff}"])) {
        let other = format!("{mark}{}", text.replace('\n', end));
        let units = || "\u{feff}".encode_utf16().chain(other.trim_start_matches('\u{feff}').encode_utf16());
        let encodings: [Vec<u8>; 3] = [other.clone().into(), units().flat_map(u16::to_le_bytes).collect(), units().flat_map(u16::to_be_bytes).collect()];
        for bytes in encodings {
            prop_assert_eq!(outcomes(Reader::new(Trickle(&bytes, step))), read(&text));
        }
    }

    #[test]
    fn batches_hold_what_the_iterator_yields(text in mixture(), end in select(&["\n", "\r\n"]), step in 1..2000_usize, most in 1..6_usize) {
        let text = text.replace('\n', end);
        let mut reader = Reader::new(Trickle(text.as_bytes(), step));
        let (mut batch, mut found) = (Batch::default(), Vec::new());
        while reader.read_batch(&mut batch, most) {
            prop_assert!(batch.len() <= most);
            for (&grid, &line) in batch.grids.iter().zip(&batch.lines) {
                let mut record = Record::from(grid);
                record.line = line;
                found.push(Ok(record));
            }
            found.append(&mut batch.records);
            batch.clear();
        }
        prop_assert_eq!(found, Reader::new(text.as_bytes()).collect::<Vec<_>>());
    }

    /// A space of no width at the end of each line changes nothing, but keeps the lines from the short cut for rows.
    #[test]
    fn plain_rows_are_read_as_any_others(lines in prop_oneof![prop::collection::vec(row_or_divider(), 8..24), sheet_or_marks()]) {
        let records = |end| Vec::from_iter(Reader::new((lines.join(end) + end).as_bytes()));
        prop_assert_eq!(records("\n"), records("\u{200b}\n"));
    }

    #[test]
    fn no_text_makes_it_panic(text in "([0-9.,;|\t \n-]{0,40}[\\[\\]{}\"<=#?A-Gxé:]?){0,12}") {
        let lines = text.lines().count() as u64;
        for error in Reader::new(text.as_bytes()).filter_map(Result::err) {
            prop_assert!((1..=lines + 1).contains(&error.line()));
        }
    }
}

#[test]
fn a_whole_record_comes_before_the_next_read() {
    struct Stalled;
    impl Read for Stalled {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("the reader waited for more");
        }
    }
    let texts = [
        format!("{EASY}\n"),
        format!("{EASY}\r"),
        format!("1,{EASY}\r\n"),
        format!("{{\"puzzle\":\"{EASY}\"}}"),
        grid(EASY, "_________"),
    ];
    for text in texts {
        let mut batch = Batch::default();
        assert!(Reader::new(text.as_bytes().chain(Stalled)).read_batch(&mut batch, 100));
        assert_eq!(batch.grids, [EASY.parse().unwrap()]);
    }
}

#[test]
fn other_encodings_must_be_named() {
    let named = |label: &str| label.parse::<quadrille::Encoding>().unwrap();
    let bytes = [b"# a\nR\xe4tsel\n", EASY.as_bytes()].concat();
    assert_eq!(read(&bytes), ["line 2: this is not text in UTF-8"]);
    let mut reader = Reader::new(named("latin1").decode(&bytes[..]));
    assert_eq!(reader.next().unwrap().unwrap().title.unwrap(), "Rätsel");
    let wide = Vec::from_iter(EASY.encode_utf16().flat_map(u16::to_le_bytes));
    assert!(read(&wide)[0].contains("not text"));
    let reader = Reader::new(named("utf-16le").decode(&wide[..]));
    assert_eq!(outcomes(reader), [EASY]);
}
