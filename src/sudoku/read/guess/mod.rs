//! **Guesswork.** Grids that people type or paste follow no specification, so every rule here is a
//! judgement of what is likeliest. Where two readings are likely, the record is refused.
//!
//! `words` tells cells from prose, `row` cuts a line into cells, `block` gathers rows until they
//! end, and `layout` finds the grids among them. This file undoes what editors do to text.

mod block;
mod layout;
mod row;
mod words;

use alloc::borrow::Cow;
use alloc::string::String;

pub(super) use block::{Block, Span};
pub(super) use row::Row;
pub(super) use words::*;

/// Whether any byte of `text` `is_wanted`. It does not stop early, so the compiler vectorises it.
#[inline]
pub(super) fn has_byte(text: &str, is_wanted: impl Fn(u8) -> bool) -> bool {
    text.bytes().fold(false, |has, byte| has | is_wanted(byte))
}

/// `line` with ASCII in place of the characters that stand for spaces, blanks, digits and frames.
pub(super) fn to_ascii(line: &str) -> Cow<'_, str> {
    if !has_byte(line, |byte| !matches!(byte, b'\t' | b' '..=b'~')) {
        return Cow::Borrowed(line);
    }
    let mut ascii = String::with_capacity(line.len());
    for c in line.chars() {
        match c {
            // Byte-order marks, characters of no width, and the end-of-file mark of DOS.
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => {}
            '…' => ascii += "...",
            _ => ascii.push(match c {
                '·' | '•' | '∙' | '⋅' | '・' | '□' => '.',
                '‐'..='―' | '−' => '-',
                '×' => 'x',
                // Curly quotes are text, and must not end a field of a table.
                '‘' | '’' | '“' | '”' | '＂' => '\'',
                // Thick bars stay apart from thin ones, as they may be the walls of a jigsaw.
                '┃' | '║' | '‖' => '!',
                _ if "│┆┇┊┋╎╏¦".contains(c) => '|',
                '─'..='╿' => '+',
                '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
                _ if c.is_whitespace() && c != '\t' => ' ',
                _ => c,
            }),
        }
    }
    Cow::Owned(ascii)
}
