//! Notes in plain text, such as `shape=3x3+diagonal` or `Type: killer`.

use alloc::string::String;

use serde_json::Deserializer;

use crate::sudoku::Shape;
use crate::sudoku::read::Context;
use crate::sudoku::read::keys::{Key, is_among, is_sudoku_x, rule_named, words};

/// The notes that text may have, as `name=value`.
pub(super) const NOTES: [&str; 6] = ["shape", "symbols", "rules", "ruleset", "variant", "type"];
/// What may stand around a note.
const GAPS: [char; 8] = [' ', '\t', ',', ';', '"', '#', '(', ')'];
/// Only so many names of notes are looked at on a line, as each may cost a pass over the rest.
const MOST: usize = 32;

/// Whether `text` opens with a note. Further on in a comment, one may be only quoted.
pub(super) fn opens(text: &str, context: &Context) -> bool {
    let name = text.split(['=', ':']).next().unwrap_or_default();
    known(name.trim_matches(GAPS)).is_some() && take(text, &mut context.fresh()).is_some()
}

/// Gives `context` each note in `text`. Returns the rest of the text, if there was one.
pub(super) fn take(text: &str, context: &mut Context) -> Option<String> {
    let (mut rest, mut taken, mut searched, mut count) = (String::new(), 0, 0, 0);
    while let Some(length) = memchr::memchr2(b'=', b':', &text.as_bytes()[searched..]) {
        let (start, sign) = (searched, searched + length);
        searched = sign + 1;
        let before = text[start..sign].trim_end();
        let word = before.rsplit(GAPS).next().unwrap_or_default();
        let Some(name) = known(word).filter(|_| count < MOST) else {
            continue;
        };
        count += 1;
        let after = text[searched..].trim_start_matches([' ', '\t', '"']);
        // The prose that we write is a JSON string.
        let mut strings = Deserializer::from_str(&text[searched..]).into_iter::<String>();
        if let Some(Ok(prose)) = strings.next().filter(|_| name == "ruleset") {
            context.field(name, &prose);
            searched += strings.byte_offset();
        } else if let Some(value) = value(name, text.as_bytes()[sign], after) {
            match name {
                // The prose may be on the next lines.
                "rules" if value.is_empty() && text[sign..].starts_with(':') => {
                    context.caveats.doubt(name)
                }
                _ if value != "[]" && !value.contains(char::is_alphanumeric) => context.lose(name),
                "shape" => context.field(name, &value.replace(' ', "")),
                _ => context.field(name, value),
            }
            searched = text.len() - after.len() + value.len();
        } else {
            continue;
        }
        rest += &text[taken..start + before.len() - word.len()];
        taken = searched;
    }
    (taken > 0).then(|| rest + &text[taken..])
}

/// The rule that a line of YAML or TOML such as `antiknight: true` or `cages:` names.
pub(super) fn rule_switched_on(line: &str) -> Option<&str> {
    let (name, value) = line.split_once([':', '='])?;
    let (name, value) = (name.trim(), value.trim());
    let is_on = value.is_empty() || is_among("true yes", value) || value.starts_with("[[");
    (is_on && !name.contains(' ') && matches!(Key::of(name), Key::Rule(_))).then_some(name)
}

fn known(word: &str) -> Option<&'static str> {
    NOTES.into_iter().find(|it| it.eq_ignore_ascii_case(word))
}

/// The value that `text` begins with, if that makes a note of the `name` and `sign` before it.
/// A title may have a colon too, and a type is often only a level.
fn value<'a>(name: &str, sign: u8, text: &'a str) -> Option<&'a str> {
    let is_past_words = |c: char| !c.is_alphabetic() && c != ' ' && c != '-';
    let value = match (name, sign) {
        ("shape", _) | (_, b'=') => list_or_word(text),
        ("rules" | "ruleset", _) => text,
        _ => text.split(is_past_words).next()?,
    };
    let is_note = match (name, sign) {
        ("type", _) => is_sudoku_x(value) || words(value).any(|word| rule_named(word).is_some()),
        ("shape", b':') => value.replace(' ', "").parse::<Shape>().is_ok(),
        ("symbols", b':') => false,
        _ => true,
    };
    is_note.then_some(value)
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
