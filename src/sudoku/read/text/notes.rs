//! Notes in plain text, such as `shape=3x3+diagonal` or `Type: killer`.

use alloc::string::String;

use crate::sudoku::Shape;
use crate::sudoku::read::context::Context;
use crate::sudoku::read::names::{self, NOTES};

/// What may stand around a note.
pub(super) const GAPS: [char; 8] = [' ', '\t', ',', ';', '"', '#', '(', ')'];

/// Gives `context` each note in `text`. Returns the rest of the text, if there was one.
pub(super) fn take(text: &str, context: &mut Context) -> Option<String> {
    let (mut rest, mut taken, mut searched) = (String::new(), 0, 0);
    while let Some(offset) = memchr::memchr2(b'=', b':', &text.as_bytes()[searched..]) {
        let (before, sign) = (text[searched..][..offset].trim_end(), searched + offset);
        let name = before.rsplit(GAPS).next().unwrap_or_default();
        let start = searched + before.len() - name.len();
        searched = sign + 1;
        let Some(name) = NOTES.iter().find(|note| note.eq_ignore_ascii_case(name)) else {
            continue;
        };
        let after = text[searched..].trim_start_matches([' ', '\t', '"']);
        let value = match text.as_bytes()[sign] {
            b'=' => value(after),
            _ => value_in_prose(name, after),
        };
        // A title may have a colon too, and a type is often a level.
        let is_note = match (*name, text.as_bytes()[sign]) {
            ("type", _) | ("rules", b':') => names::labelled(value).is_some(),
            ("shape", b':') => value.replace(' ', "").parse::<Shape>().is_ok(),
            ("symbols", b':') => false,
            _ => true,
        };
        if is_note {
            match value {
                _ if value != "[]" && !value.contains(char::is_alphanumeric) => context.lose(name),
                _ if *name == "shape" => context.field(name, &value.replace(' ', "")),
                _ => context.field(name, value),
            }
            rest += &text[taken..start];
            taken = text.len() - after.len() + value.len();
            searched = taken;
        }
    }
    (taken > 0).then(|| rest + &text[taken..])
}

/// The list or the word that `text` begins with. A word may have a space beside a `+`.
fn value(text: &str) -> &str {
    let is_joined = |at: usize| text[..at].ends_with('+') || text[at..].starts_with(" +");
    let mut gaps = text.match_indices(GAPS).map(|(at, _)| at);
    let end = match text.starts_with('[') {
        true => text.rfind(']').map(|last| last + 1),
        false => gaps.find(|&at| !is_joined(at)),
    };
    &text[..end.unwrap_or(text.len())]
}

/// The value after `name` and a colon, which for a kind of puzzle may be several words.
fn value_in_prose<'a>(name: &str, text: &'a str) -> &'a str {
    /// Room for the map of the largest jigsaw. It bounds the work on a line full of colons.
    const LONGEST: usize = 700;
    let text = text.get(..LONGEST).unwrap_or(text);
    let is_past = |c: char| !c.is_alphabetic() && c != ' ' && c != '-';
    match name {
        "shape" => value(text),
        _ => text.split(is_past).next().unwrap_or_default(),
    }
}
