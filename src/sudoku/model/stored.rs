//! A puzzle as serde writes it: `shape`, `values`, `marks` and, only if it has some, `rules`.
//!
//! A binary format such as bincode stores neither the names of the fields nor their number. Only
//! there, the text of the shape ends in `+rules` to say that a fourth field follows. The ending is
//! accepted from every format, since stored puzzles have it.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Puzzle, Rule, ValueSet};

const HAS_RULES: &str = "+rules";

/// The fields as they are stored, which may not make a valid puzzle.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Puzzle")]
struct Unchecked {
    shape: String,
    values: Vec<u8>,
    marks: Option<Vec<ValueSet>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rules: Vec<Rule>,
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_marked = !self.rules().is_empty() && !serializer.is_human_readable();
        let fields = Unchecked {
            shape: self.shape().to_string() + if is_marked { HAS_RULES } else { "" },
            values: self.values().into(),
            marks: self.marks().map(Vec::from),
            rules: self.rules().into(),
        };
        fields.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = &["shape", "values", "marks", "rules"];
        let is_binary = !deserializer.is_human_readable();
        let parts = deserializer.deserialize_struct("Puzzle", fields, Fields { is_binary })?;
        let shape = parts.shape.strip_suffix(HAS_RULES).unwrap_or(&parts.shape);
        Self::new(shape.parse().map_err(Error::custom)?, parts.values)
            .and_then(|puzzle| parts.marks.into_iter().try_fold(puzzle, Self::with_marks))
            .and_then(|puzzle| puzzle.with_rules(parts.rules))
            .map_err(Error::custom)
    }
}

/// Reads the fields.
struct Fields {
    is_binary: bool,
}

impl<'de> Visitor<'de> for Fields {
    type Value = Unchecked;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a puzzle")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Unchecked, A::Error> {
        Unchecked::deserialize(MapAccessDeserializer::new(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Unchecked, A::Error> {
        let missing = Error::missing_field;
        let shape: String = fields.next_element()?.ok_or_else(|| missing("shape"))?;
        Ok(Unchecked {
            values: fields.next_element()?.ok_or_else(|| missing("values"))?,
            marks: fields.next_element()?.ok_or_else(|| missing("marks"))?,
            rules: match shape.ends_with(HAS_RULES) {
                true => fields.next_element()?.ok_or_else(|| missing("rules"))?,
                false if self.is_binary => Vec::new(),
                false => fields.next_element()?.unwrap_or_default(),
            },
            shape,
        })
    }
}
