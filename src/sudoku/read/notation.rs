//! The notations in which other programs put a puzzle on a line.

use alloc::vec::Vec;
use alloc::{format, vec};
use core::iter::repeat_n;

use super::draft::Context;
use super::error::excerpt;
use super::notes::Notes;
use super::token::{Token, is_plain};
use super::{Item, ReadError};
use crate::sudoku::Shape;

/// The cells of a line, or the part of it that is wrong.
type Cells<'a> = Result<Vec<Token>, &'a str>;
/// A notation gives `None` for a line that is not in it, and adds the line's rules to the notes.
type Notation = for<'a> fn(&'a str, &mut Notes) -> Option<Cells<'a>>;

const NOTATIONS: [Notation; 3] = [hodoku, solo, cell_list];

/// The puzzle in `line`, if that is in one of the notations.
pub(super) fn read(number: u64, line: &str, context: Context) -> Option<Item> {
    let mut notes = Notes::default();
    let cells = NOTATIONS
        .iter()
        .find_map(|notation| notation(line, &mut notes))?;
    notes.inherit(context.notes);
    let cells = cells.map_err(|part| {
        ReadError::malformed(number, format_args!("{} is out of place", excerpt(part)))
    });
    Some(cells.and_then(|cells| {
        Context {
            notes: &notes,
            ..context
        }
        .puzzle(number, cells)
    }))
}

/// HoDoKu's library: `:technique:digits:cells:deletions:...`. A `+` marks a placed digit, and the
/// deletion `436` takes 4 from r3c6.
fn hodoku<'a>(line: &'a str, _: &mut Notes) -> Option<Cells<'a>> {
    let mut fields = line.strip_prefix(':')?.split(':');
    fields.next()?.get(..4)?.parse::<u16>().ok()?;
    let cells = fields
        .nth(1)
        .unwrap_or_default()
        .chars()
        .filter(|&c| c != '+');
    let mut cells: Vec<Token> = cells.map(Token::of_char).collect();
    for deletion in fields.next().unwrap_or_default().split_whitespace() {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = deletion.as_bytes()
        else {
            return Some(Err(deletion));
        };
        let others = 0b11_1111_1110 & !(1 << (digit - b'0'));
        match cells.get_mut(usize::from(9 * (row - b'1') + column - b'1')) {
            Some(Token::Marks(marks)) => *marks &= others,
            Some(cell @ (Token::Blank | Token::Symbol(0))) => *cell = Token::Marks(others),
            _ => {}
        }
    }
    Some(Ok(cells))
}

/// A game ID of Simon Tatham's Solo, such as `3x3:9e5c8_1...`. A letter is a run of blanks, from
/// one for `a`. After the size, `x` adds the diagonals, `j` is a jigsaw and `k` a killer.
fn solo<'a>(line: &'a str, notes: &mut Notes) -> Option<Cells<'a>> {
    let (parameters, game) = line.rsplit('#').next()?.split_once(':')?;
    let size = parameters.trim_end_matches(char::is_lowercase);
    let (flags, grid) = (&parameters[size.len()..], game.split(',').next()?);
    let boxes = size.parse::<Shape>().ok();
    // A size may also stand before a puzzle with a character for each cell.
    let is_spelt = |part: &str| {
        part.len() >= 16 && part.chars().all(is_plain) && !part.contains('_')
            || boxes
                .as_ref()
                .is_some_and(|boxes| part.len() == boxes.side().pow(2))
    };
    let is_game = game
        .chars()
        .all(|c| matches!(c, '0'..='9' | 'a'..='z' | '_' | ','));
    let is_size = boxes.is_some() || flags.contains('j') && size.parse::<u8>().is_ok();
    if !is_size || !is_game || game.split(',').any(is_spelt) {
        return None;
    }
    if flags.contains(['j', 'k']) {
        notes.add_rule(|| format!("flag {flags:?}"), !flags.contains('k'));
    }
    let shape = boxes.filter(|_| !flags.contains('j'));
    notes.shape = shape.map(|shape| {
        Ok(if flags.contains('x') {
            shape.diagonal()
        } else {
            shape
        })
    });
    let mut cells = Vec::new();
    for piece in grid
        .split_inclusive(|c: char| !c.is_ascii_digit())
        .take(2 * 625)
    {
        let number = piece.trim_end_matches(|c: char| !c.is_ascii_digit());
        cells.extend((!number.is_empty()).then(|| Token::of_word(number)));
        let run = piece[number.len()..]
            .bytes()
            .next()
            .map_or(0, |letter| letter.saturating_sub(b'a' - 1));
        cells.extend(repeat_n(Token::Blank, run.into()));
    }
    Some(Ok(cells))
}

/// Interactive Sudoku Solver's constraints, each `.Name~argument~...`. Givens need no name:
/// `.~R1C1_5~R2C3_2_7` is a 5, and a cell with the marks 2 and 7.
fn cell_list<'a>(line: &'a str, notes: &mut Notes) -> Option<Cells<'a>> {
    let list = line
        .rsplit("?q=")
        .next()?
        .strip_prefix('.')
        .filter(|list| list.contains("~R"))?;
    let (mut side, mut givens) = (9, Vec::new());
    for constraint in list.split('.') {
        let (name, arguments) = constraint.split_once('~').unwrap_or((constraint, ""));
        let square = arguments
            .split_once('x')
            .filter(|(rows, columns)| rows == columns);
        match (name, square.and_then(|(rows, _)| rows.parse().ok())) {
            ("" | "Given", _) => givens.extend(arguments.split('~')),
            ("Shape", Some(rows @ 4..=16)) => side = rows,
            _ => notes.add_rule(
                || excerpt(name),
                ["Diagonal", "Windoku", "Jigsaw"].contains(&name),
            ),
        }
    }
    let mut cells = vec![Token::Blank; side * side];
    let mut place = |given: &str| {
        let index = |text: &str, radix| {
            usize::from_str_radix(text, radix)
                .ok()
                .filter(|at| (1..=side).contains(at))
        };
        let (cell, values) = given.strip_prefix('R')?.split_once('_')?;
        let (row, column) = cell.split_once('C')?;
        let set = values
            .split('_')
            .try_fold(0_u64, |set, value| Some(set | 1 << index(value, 10)?))?;
        cells[(index(row, 17)? - 1) * side + index(column, 17)? - 1] = Token::of_set(set);
        Some(())
    };
    let wrong = givens.into_iter().find(|given| place(given).is_none());
    Some(wrong.map_or(Ok(cells), Err))
}
