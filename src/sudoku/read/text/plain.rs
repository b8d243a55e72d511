//! The short cut for lists of classic puzzles, which reads them straight out of the buffer.
//!
//! It takes only lines whose meaning is beyond doubt, and leaves any other to the full parser.

use alloc::vec::Vec;

use super::notes::NOTES;
use super::table::Table;
use crate::sudoku::Grid;
use crate::sudoku::read::keys::{self, words};

/// Moves puzzles from `text` to `grids`, one a line, until that has `most`; returns their bytes.
pub fn take(text: &[u8], table: Option<&Table>, grids: &mut Vec<Grid>, most: usize) -> usize {
    let (mut rest, mut harmless) = (text, Vec::new());
    while grids.len() < most {
        if table.is_none()
            && let Some((line, [b'\n', after @ ..] | [b'\r', b'\n', after @ ..])) =
                rest.split_first_chunk()
            && let Some(grid) = Grid::from_ascii(line)
        {
            grids.push(grid);
            rest = after;
        } else if let Some((grid, after)) = among_fields(rest, table, &mut harmless) {
            grids.push(grid);
            rest = after;
        } else {
            break;
        }
    }
    text.len() - rest.len()
}

/// The puzzle of the first line, and the text after that line, if its other fields are solutions
/// and short words such as numbers and ratings. A few `harmless` words, such as the names of levels,
/// are remembered, as they recur in every row.
#[inline(never)]
fn among_fields<'a>(
    text: &'a [u8],
    table: Option<&Table>,
    harmless: &mut Vec<&'a [u8]>,
) -> Option<(Grid, &'a [u8])> {
    /// A longer word could be a small puzzle.
    const SHORT: usize = 15;
    let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-');
    let is_gap = |byte: &u8| matches!(byte, b' ' | b'\t' | b',' | b';' | b':' | b'=' | b'/' | b'#');
    let (mut puzzle, mut rest) = (None, text);
    text.first().filter(is_in_word)?;
    loop {
        if let Some((word, after)) = rest.split_first_chunk()
            && let Some(grid) = Grid::from_ascii(word)
        {
            let before = &text[..text.len() - rest.len()];
            let is_solution = grid.given_count() == 81;
            // A map of jigsaw regions is full too, but has a digit twice in its first row.
            let first_row = word[..9].iter().fold(0, |row, it| row | 1 << (it & 15));
            if is_solution && first_row != 0b11_1111_1110
                || table.is_some_and(|table| table.is_puzzle_after(before) == is_solution)
                || !is_solution && puzzle.replace(grid).is_some()
            {
                return None;
            }
            rest = after;
        } else {
            let word;
            (word, rest) = rest.split_at(rest.iter().take(SHORT).take_while(is_in_word).count());
            // Numbers and hashes have no letter past `f`, and every telling word has one.
            let has_letters = word.iter().any(|byte| byte | 0x20 > b'f');
            let is_new = has_letters && !harmless.contains(&word);
            if word.starts_with(b".") || is_new && is_telling(word) {
                return None;
            } else if is_new && harmless.len() < 8 {
                harmless.push(word);
            }
        }
        match rest {
            [b'\n', after @ ..] | [b'\r', b'\n', after @ ..] => return Some((puzzle?, after)),
            [gap, after @ ..] if is_gap(gap) => rest = after,
            _ => return None,
        }
    }
}

/// Whether `word` is a note, or names a rule or a cell.
fn is_telling(word: &[u8]) -> bool {
    let word = str::from_utf8(word).unwrap_or_default();
    NOTES.iter().any(|note| note.eq_ignore_ascii_case(word)) || words(word).any(keys::is_telling)
}
