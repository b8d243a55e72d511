//! The parts of a JSON value. They stay as text until they are wanted, which keeps their lines and
//! takes little memory.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde_core::Deserializer as _;
use serde_core::de::{MapAccess, SeqAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use crate::sudoku::read::ErrorKind;
use crate::sudoku::read::context::Context;
use crate::sudoku::read::error::excerpt;
use crate::sudoku::read::keys::Key;

/// An entry of an object with its key, or an element of a list with none.
pub type Part<'a> = (Option<String>, &'a RawValue);

/// The parts of `json` in the order of the text, if it is a list or an object.
pub fn parts(json: &str) -> Option<Vec<Part<'_>>> {
    let mut parser = (json.starts_with(['[', '{'])).then(|| Deserializer::from_str(json))?;
    let parts = parser.deserialize_any(Parts).ok();
    parts.filter(|_| parser.end().is_ok())
}

/// The text of a string, nothing for `null`, and the JSON of any other value.
pub fn scalar(value: &RawValue) -> Cow<'_, str> {
    match value.get() {
        "null" => "".into(),
        json if !json.starts_with('"') => json.into(),
        json if !json.contains('\\') => json[1..json.len() - 1].into(),
        json => serde_json::from_str(json).map_or(json.into(), Cow::Owned),
    }
}

/// Refuses the puzzles of `context` if a key among `parts` has two values, as one could hide a rule.
pub fn check_keys(parts: &[Part], context: &mut Context) {
    let keyed = (parts.iter()).filter_map(|(key, value)| Some((key.as_deref()?, value.get())));
    let mut entries = Vec::from_iter(keyed);
    entries.sort_unstable();
    for pair in entries.windows(2) {
        let (key, is_repeated) = (pair[0].0, pair[0].0 == pair[1].0 && pair[0] != pair[1]);
        if is_repeated && key.starts_with(char::is_alphanumeric) && Key::of(key) != Key::Remark {
            let cause = format_args!("it has the key {} twice", excerpt(key));
            context.refuse(ErrorKind::Malformed, cause);
        }
    }
}

struct Parts;

impl<'a> Visitor<'a> for Parts {
    type Value = Vec<Part<'a>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let elements = core::iter::from_fn(|| list.next_element().transpose());
        elements.map(|value| Ok((None, value?))).collect()
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let entries = core::iter::from_fn(|| map.next_entry().transpose());
        (entries.map(|entry| entry.map(|(key, value)| (Some(key), value)))).collect()
    }
}
