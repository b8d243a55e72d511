//! Notes in plain text, such as `shape=3x3+diagonal` or `Type: killer`.

use alloc::string::String;

use serde_json::Deserializer;

use crate::sudoku::Shape;
use crate::sudoku::read::common::Context;
use crate::sudoku::read::common::keys::{self, Key, is_among};

/// The names of notes.
pub const NOTES: &str = "shape symbols rules ruleset instructions variant type kind";
/// What may stand around a note.
const GAPS: [char; 9] = [' ', '\u{a0}', '\t', ',', ';', '"', '#', '(', ')'];
/// Only so many names of notes are looked at on a line, as each may cost a pass over the rest.
const MOST: usize = 32;

/// Whether `text` opens with a note. Further on in a comment, one may be only quoted.
pub fn opens(text: &str) -> bool {
    let name = text.split(['=', ':']).next().unwrap_or_default();
    is_among(NOTES, name.trim_matches(GAPS)) && take(text, &mut Context::default()).is_some()
}

/// Gives `context` each note in `text`. Returns the rest of the text, if there was one.
pub fn take(text: &str, context: &mut Context) -> Option<String> {
    let (mut rest, mut taken, mut searched, mut count) = (String::new(), 0, 0, 0);
    while let Some(length) = memchr::memchr2(b'=', b':', &text.as_bytes()[searched..]) {
        let (before, after) = text[searched..].split_at(length);
        let name = before.trim_end().rsplit(GAPS).next().unwrap_or_default();
        let start = searched + before.trim_end().len() - name.len();
        count += usize::from(is_among(NOTES, name));
        searched += length + 1;
        if (count <= MOST && is_among(NOTES, name))
            && let Some(unread) = note(&name.to_lowercase(), after, context)
        {
            rest += &text[taken..start];
            taken = text.len() - unread.len();
            searched = taken;
        }
    }
    (taken > 0).then(|| rest + &text[taken..])
}

/// Gives `context` the note with this `name`, if `text` is a sign and a value for it, and returns the
/// text after that value. A title may have a colon too, and a type is often only a level.
fn note<'a>(name: &str, text: &'a str, context: &mut Context) -> Option<&'a str> {
    let (has_colon, text) = (text.starts_with(':'), &text[1..]);
    // The prose that we write is a JSON string.
    let mut strings = Deserializer::from_str(text).into_iter::<String>();
    if let Some(Ok(prose)) = strings.next().filter(|_| name == "ruleset") {
        context.field(name, &prose);
        return Some(&text[strings.byte_offset()..]);
    }
    let text = text.trim_start_matches([' ', '\u{a0}', '\t', '"']);
    let value = match Key::of(name) {
        _ if name == "shape" || !has_colon => list_or_word(text),
        Key::Prose => text,
        _ => (text.split(|c: char| !c.is_alphabetic() && c != ' ' && c != '-')).next()?,
    };
    let shape = value.replace(' ', "");
    let is_level = keys::has_only_labels(value) && keys::rules_named(value).is_empty();
    let is_lost = value != "[]" && !value.contains(char::is_alphanumeric);
    match name {
        "type" | "kind" if is_level => return None,
        "shape" | "symbols" if has_colon && shape.parse::<Shape>().is_err() => return None,
        // The prose may be on the next lines.
        "rules" | "instructions" if has_colon && value.is_empty() => context.caveats.doubt(name),
        _ if is_lost => (context.caveats).refuse(format_args!("its {name:?} has no value")),
        _ => context.field(name, if name == "shape" { &shape } else { value }),
    }
    Some(&text[value.len()..])
}

/// The list or the word that `text` begins with. A word may have a space beside a `+`.
fn list_or_word(text: &str) -> &str {
    let is_joined = |at: usize| text[..at].ends_with('+') || text[at..].starts_with(" +");
    let mut gaps = text.match_indices(GAPS).map(|(at, _)| at);
    let end = match text.starts_with('[') {
        true => text.rfind(']').map(|last| last + 1),
        false => gaps.find(|&at| !is_joined(at)),
    };
    &text[..end.unwrap_or(text.len())]
}
