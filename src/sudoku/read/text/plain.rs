//! The short cut for lists of classic puzzles, which reads them straight out of the buffer.
//!
//! It takes only lines whose meaning is beyond doubt, and leaves any other to the full parser.

use alloc::vec::Vec;

use super::notes::NOTES;
use super::table::Table;
use crate::json::entries;
use crate::sudoku::Grid;
use crate::sudoku::read::common::keys::{is_among, is_telling, words};

/// A puzzle, and the text after its line.
type Taken<'a> = Option<(Grid, &'a [u8])>;

/// Moves puzzles from `text` to `grids`, one a line, until that has `most`; returns their bytes.
pub fn take(text: &[u8], table: Option<&Table>, grids: &mut Vec<Grid>, most: usize) -> usize {
    let (mut rest, mut known) = (text, Vec::new());
    let is_json = text.starts_with(b"{");
    loop {
        if table.is_none() && !is_json {
            rest = bare_lines(rest, grids, most);
        }
        let next = match is_json {
            true => in_object(rest),
            false => among_fields(rest, table, &mut known),
        };
        let Some((grid, after)) = next.filter(|_| grids.len() < most) else {
            return text.len() - rest.len();
        };
        grids.push(grid);
        rest = after;
    }
}

/// The same for lines that have nothing but a puzzle; returns the text after them. As a function of
/// its own, this loop keeps its state in registers.
#[inline(never)]
fn bare_lines<'a>(mut text: &'a [u8], grids: &mut Vec<Grid>, most: usize) -> &'a [u8] {
    while let Some((line, after)) = text.split_first_chunk().filter(|_| grids.len() < most)
        && let [b'\n', after @ ..] | [b'\r', b'\n', after @ ..] = after
        && let Some(grid) = Grid::from_ascii(line)
    {
        grids.push(grid);
        text = after;
    }
    text
}

/// The puzzle of the first line, if that is a JSON object with only the commonest harmless keys.
#[inline(never)]
fn in_object(text: &[u8]) -> Taken<'_> {
    let (line, after) = text.split_at(memchr::memchr2(b'\n', b'\r', text)?);
    let (mut entries, mut puzzle) = (entries(str::from_utf8(line).ok()?)?, None);
    while let Some((key, json)) = entries.pop() {
        let is_number = json.bytes().all(|byte| matches!(byte, b'.' | b'0'..=b'9'));
        let is_word = || json.trim_matches('"').chars().all(char::is_alphanumeric);
        let is_label = || json.len() < 16 && (is_number || is_word() && is_harmless(json));
        match (&*key, json.as_bytes()) {
            _ if entries.iter().any(|other| other.0 == key) => return None,
            ("puzzle", [b'"', all @ .., b'"']) => puzzle = Grid::from_ascii(all.try_into().ok()?),
            ("shape", br#""3x3""#) | ("solution", _) => {}
            ("id" | "difficulty" | "level" | "rating" | "clues", _) if is_label() => {}
            _ => return None,
        }
    }
    puzzle.zip(after.strip_prefix(b"\n").or(after.strip_prefix(b"\r\n")))
}

/// Whether no word of `text` is a note or a switch, or names a rule or a cell.
fn is_harmless(text: &str) -> bool {
    !words(text).any(|word| is_among(NOTES, word) || is_among("x true", word) || is_telling(word))
}

/// The puzzle of the first line, if its other fields are solutions and short words such as numbers and
/// ratings. A few harmless words, such as the names of levels, are `known`, as they recur in every row.
#[inline(never)]
fn among_fields<'a>(text: &'a [u8], table: Option<&Table>, known: &mut Vec<&'a [u8]>) -> Taken<'a> {
    let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-');
    let (mut puzzle, mut rest) = (None, text);
    text.first().filter(is_in_word)?;
    loop {
        let (before, grid) = (&text[..text.len() - rest.len()], rest.first_chunk());
        let mut length = 81;
        if let Some(grid) = grid.and_then(Grid::from_ascii) {
            let is_solution = grid.given_count() == 81;
            // A map of jigsaw regions is full too, but has a digit twice in its first row.
            let first_row = rest[..9].iter().fold(0, |row, it| row | 1 << (it & 15));
            if is_solution && first_row != 0b11_1111_1110
                || table.is_some_and(|table| table.is_puzzle_after(before) == is_solution)
                || !is_solution && puzzle.replace(grid).is_some()
            {
                return None;
            }
        } else {
            // A longer word could be a small puzzle.
            length = rest.iter().take(15).take_while(is_in_word).count();
            let word = Some(&rest[..length]).filter(|word| !word.starts_with(b"."))?;
            // Numbers and hashes have no letter past `f`, and every word that matters has one.
            if word.iter().any(|byte| byte | 0x20 > b'f') && !known.contains(&word) {
                str::from_utf8(word).ok().filter(|it| is_harmless(it))?;
                known.extend((known.len() < 8).then_some(word));
            }
        }
        match &rest[length..] {
            [b'\n', after @ ..] | [b'\r', b'\n', after @ ..] => return Some((puzzle?, after)),
            [
                b' ' | b'\t' | b',' | b';' | b':' | b'=' | b'/' | b'#',
                after @ ..,
            ] => rest = after,
            _ => return None,
        }
    }
}
