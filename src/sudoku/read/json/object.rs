//! The entries of a JSON object, in which a repeated key must not hide a puzzle or a rule.

use alloc::string::String;
use alloc::vec::Vec;
use core::{fmt, mem};

use hashbrown::DefaultHashBuilder;
use indexmap::IndexSet;
use serde_core::Deserializer as _;
use serde_core::de::{MapAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use crate::sudoku::read::ErrorKind;
use crate::sudoku::read::context::Context;
use crate::sudoku::read::error::excerpt;
use crate::sudoku::read::names::{REMARKS, is_among};

/// A key and its value.
pub(super) type Entry<'a> = (&'a str, &'a RawValue);

#[derive(Default)]
pub(super) struct Object<'a> {
    keys: IndexSet<String, DefaultHashBuilder>,
    values: Vec<&'a RawValue>,
    /// A key that has two different values, and is no remark such as `_comment`.
    repeated: Option<String>,
}

/// The object in `json`. Any other value has no entries.
#[cfg_attr(not(optimized), inline)]
pub(super) fn read(json: &str) -> Object<'_> {
    let object = Deserializer::from_str(json).deserialize_map(Object::default());
    object.unwrap_or_default()
}

/// Refuses the puzzles of `context` if a key is repeated at any depth. `json` has been parsed
/// whole, which bounds that depth.
#[cfg_attr(not(optimized), inline)]
pub fn check_keys(json: &str, context: &mut Context) {
    let object = read(json);
    object.check(context);
    let list: Vec<&RawValue> = serde_json::from_str(json).unwrap_or_default();
    let values = object.values.into_iter().chain(list).map(RawValue::get);
    for value in values.filter(|value| value.contains('{')) {
        check_keys(value, context);
    }
}

impl Object<'_> {
    /// Its entries, in the order of the text.
    pub fn entries(&self) -> Vec<Entry<'_>> {
        let keys = self.keys.iter().map(|key| key.trim());
        keys.zip(self.values.iter().copied()).collect()
    }

    /// Refuses the puzzles of `context` if a key is repeated.
    pub fn check(&self, context: &mut Context) {
        if let Some(key) = self.repeated.as_deref().map(excerpt) {
            context.refuse(
                ErrorKind::Malformed,
                format_args!("it has the key {key} twice"),
            );
        }
    }
}

impl<'a> Visitor<'a> for Object<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry::<String, &RawValue>()? {
            let (at, is_new) = self.keys.insert_full(key);
            let key = &self.keys[at];
            if is_new {
                self.values.push(value);
            } else if mem::replace(&mut self.values[at], value).get() != value.get()
                && (key.starts_with(char::is_alphanumeric) && !is_among(REMARKS, key))
            {
                self.repeated = Some(key.clone());
            }
        }
        Ok(self)
    }
}
