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

/// All the parts of `json`, if it is a list or an object.
pub(crate) fn all_parts(json: &str) -> Option<Vec<Part<'_>>> {
    (json.starts_with(['[', '{'])).then(|| parts(json, usize::MAX).ok())?
}

/// The text of a string, nothing for `null`, and the JSON of any other value.
pub(crate) fn scalar(value: &RawValue) -> Cow<'_, str> {
    match value.get() {
        "null" => "".into(),
        json if !json.starts_with('"') => json.into(),
        json if !json.contains('\\') => json[1..json.len() - 1].into(),
        json => serde_json::from_str(json).map_or(json.into(), Cow::Owned),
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
