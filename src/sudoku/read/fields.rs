//! A whole puzzle as one word of a line, perhaps among other fields.

use smallvec::SmallVec;

use super::draft::{Draft, Notes};
use super::sink::Sink;
use super::token::{Token, is_blank, is_plain};
use super::{ErrorKind, Format, Item, ReadError, Settings};
use crate::sudoku::Record;
use crate::sudoku::model::shape::side_of;

/// The characters of a Sukaku: nine for each cell.
const SUKAKU: usize = 729;
/// The cells of the smallest grid.
const SHORTEST: usize = 16;
/// A word this long is no row of a grid.
const LONG: usize = 26;
/// A line with more long words than this is a row of pencil marks, or a grid in rows.
const MOST_WORDS: usize = 8;

fn is_separator(c: char) -> bool {
    matches!(
        c,
        ' ' | '\t' | ',' | ';' | ':' | '|' | '"' | '\'' | '`' | '=' | '#' | '/' | '&'
    ) || matches!(c, '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>')
}

pub(super) fn has_long_word(line: &str) -> bool {
    line.split(is_separator)
        .any(|word| word.len() >= SHORTEST && is_mostly_plain(word))
}

/// The puzzle in `line`, if one of its words is a puzzle or is plainly meant as one.
pub(super) fn read(number: u64, line: &str, sink: &Sink) -> Option<Item> {
    let settings = &sink.settings;
    if settings.wants_rows() && line.trim().len() != SUKAKU {
        return None;
    }
    let only_lines = settings.format == Some(Format::Line);
    let mut notes = sink.notes.clone();
    let mut words: SmallVec<[&str; 8]> = if line.contains('=') {
        let parts = line
            .split([' ', '\t', ',', ';', '"'])
            .filter(|part| !notes.take_rule(part));
        parts
            .flat_map(|part| part.split(is_separator))
            .filter(|word| !word.is_empty())
            .collect()
    } else {
        line.split(is_separator)
            .filter(|word| !word.is_empty())
            .collect()
    };
    let (side, is_alone) = (
        notes.side(settings),
        words.len() == 1 && !line.contains('='),
    );
    words.retain(|word| word.len() >= SHORTEST && (only_lines || !is_rule(word)));
    if words.len() > MOST_WORDS {
        return None;
    }
    // Alone, 16 or 25 cells may be one row of a larger grid.
    words.retain(|word| match word.len() {
        LONG.. => true,
        length if side.is_some() => side == side_of(length),
        length => length == SHORTEST && (!is_alone || only_lines),
    });
    let read = |word| read_word(number, word, notes.clone(), settings);

    let mut best: Option<Record> = None;
    let mut broken = None;
    for word in words {
        let is_settled = |best: &Record| {
            has_blanks(best) && cells(best) >= word.len() && (only_lines || is_full(word))
        };
        if best.as_ref().is_some_and(is_settled) {
            continue;
        }
        let rank = |record: &Record| (cells(record), has_blanks(record));
        match (read(word), &best) {
            (Ok(record), Some(first))
                if rank(&record) == rank(first)
                    && has_blanks(first)
                    && !extends(&record, first) =>
            {
                let cause = "the line has two puzzles, and no header says which to take";
                return Some(Err(ReadError::new(
                    number,
                    ErrorKind::AmbiguousField,
                    cause,
                )));
            }
            (Ok(record), Some(first)) if rank(&record) <= rank(first) => {}
            (Ok(record), _) => best = Some(record),
            (Err(error), _) if is_meant(word, is_alone) => {
                broken = broken.or(Some((word.len(), error)))
            }
            (Err(_), _) => {}
        }
    }
    // Neither its solution nor a piece of it may pass for a broken puzzle.
    let outweighs =
        |best: &Record, length| has_blanks(best) && cells(best) >= usize::max(length, 81);
    match (best, broken) {
        (Some(best), Some((length, _))) if outweighs(&best, length) => Some(Ok(best)),
        (_, Some((_, error))) => Some(Err(error)),
        (best, None) => best.map(Ok),
    }
}

fn read_word(number: u64, word: &str, notes: Notes, settings: &Settings) -> Item {
    let draft = if word.len() == SUKAKU && word.is_ascii() {
        Draft::from_cells(
            number,
            word.as_bytes().chunks(9).map(Token::of_nine_marks),
            notes,
        )
    } else {
        Draft::from_cells(number, word.chars().map(Token::of_char), notes)
    };
    draft?.resolve(settings)
}

fn cells(record: &Record) -> usize {
    record.puzzle.values().len()
}

fn has_blanks(record: &Record) -> bool {
    record.puzzle.values().contains(&0)
}

/// Whether `word` is strokes alone, which make a rule whatever their number.
fn is_rule(word: &str) -> bool {
    !word.contains(char::is_alphanumeric) && word.contains(|c| c != '.' && c != '?')
}

fn is_full(word: &str) -> bool {
    word.bytes().all(|byte| matches!(byte, b'1'..=b'9'))
}

fn is_mostly_plain(word: &str) -> bool {
    10 * word.matches(is_plain).count() >= 9 * word.len()
        || 4 * word.matches(is_blank).count() >= word.len()
}

/// Whether `word` is more like a broken puzzle than like a hash, a name or a row.
fn is_meant(word: &str, is_alone: bool) -> bool {
    let is_long_name =
        word.len() < 64 && word.matches(char::is_alphabetic).count() * 2 > word.len();
    word.len() >= LONG && !is_long_name && (is_alone || is_mostly_plain(word))
}

/// Whether `later` has every given of `first`, as a game in progress has.
fn extends(later: &Record, first: &Record) -> bool {
    let mut pairs = first.puzzle.values().iter().zip(later.puzzle.values());
    pairs.all(|(&given, &value)| given == 0 || given == value)
}
