//! The parts of a JSON list or object, for both readers of files.
//!
//! The parts stay as text until they are wanted. That takes little memory, tells their lines, and
//! keeps a key that is repeated.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::iter::from_fn;

use serde_core::Deserializer as _;
use serde_core::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// An entry of an object with its key, or an element of a list with none.
pub(crate) type Part<'a> = (Option<String>, &'a RawValue);

/// The first parts of the list or object `json`, up to `most` of them, in the order of the text.
pub(crate) fn parts(json: &str, most: usize) -> serde_json::Result<Vec<Part<'_>>> {
    let mut parser = serde_json::Deserializer::from_str(json);
    let parts = parser.deserialize_any(Parts(most))?;
    parser.end().map(|()| parts)
}

/// A key, which is empty in a list, and the JSON of its value.
pub(crate) type Entry<'a> = (String, &'a str);

/// The most records in a document of puzzles, and so the most entries worth reading in any part of one.
pub(crate) const MOST_RECORDS: usize = 250_000;

/// The entries of `json`, if it is a list or an object, but only one more than [`MOST_RECORDS`].
pub(crate) fn entries(json: &str) -> Option<Vec<Entry<'_>>> {
    let parts = (json.starts_with(['[', '{'])).then(|| parts(json, MOST_RECORDS + 1).ok())??;
    let entries = (parts.into_iter()).map(|(key, value)| (key.unwrap_or_default(), value.get()));
    Some(entries.collect())
}

/// The text of a JSON string, nothing for `null`, and any other value as it stands.
pub(crate) fn scalar(json: &str) -> Cow<'_, str> {
    match json {
        "null" => "".into(),
        _ if !json.starts_with('"') => json.into(),
        _ if !json.contains('\\') => json[1..json.len() - 1].into(),
        _ => serde_json::from_str(json).map_or(json.into(), Cow::Owned),
    }
}

struct Parts(usize);

impl<'a> Visitor<'a> for Parts {
    type Value = Vec<Part<'a>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let elements = from_fn(|| list.next_element().transpose()).take(self.0);
        let parts: Result<Vec<_>, _> = elements.map(|value| Ok((None, value?))).collect();
        parts.and_then(|parts| IgnoredAny.visit_seq(list).and(Ok(parts)))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let entries = from_fn(|| map.next_entry().transpose()).take(self.0);
        let entries = entries.map(|entry| entry.map(|(key, value)| (Some(key), value)));
        let parts: Result<Vec<_>, _> = entries.collect();
        parts.and_then(|parts| IgnoredAny.visit_map(map).and(Ok(parts)))
    }
}
