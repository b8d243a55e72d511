//! A rule as serde writes it: a map of its `type` and the keys that it has.
//!
//! It is written out because the JSON reader needs it without serde's macros, and so that it reads
//! back from formats that do not describe themselves.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde_core::de::{Error, MapAccess, Unexpected, Visitor};
use serde_core::ser::SerializeMap;
use serde_core::{Deserialize, Deserializer, Serialize, Serializer};

use super::{CellName, Rule};

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cells: Vec<_> = self.cells().iter().copied().map(CellName).collect();
        let has_detail = matches!(
            self,
            Self::Cage { sum: Some(_), .. } | Self::Whisper { .. } | Self::Table { .. }
        );
        let keys = 1 + usize::from(has_detail) + usize::from(!cells.is_empty());
        let mut map = serializer.serialize_map(Some(keys))?;
        map.serialize_entry("type", self.name())?;
        match self {
            Self::Cage {
                sum: sum @ Some(_), ..
            } => map.serialize_entry("sum", sum)?,
            Self::Whisper { difference, .. } => map.serialize_entry("difference", difference)?,
            Self::Table { allowed, .. } => map.serialize_entry("allowed", allowed)?,
            _ => {}
        }
        if !cells.is_empty() {
            map.serialize_entry("cells", &cells)?;
        }
        map.end()
    }
}

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Keys::default())
    }
}

/// The keys of a rule that have been read, and not yet used.
#[derive(Default)]
struct Keys {
    cells: Option<Vec<CellName>>,
    sum: Option<Option<u32>>,
    difference: Option<u32>,
    allowed: Option<Vec<Vec<u8>>>,
}

impl<'de> Visitor<'de> for Keys {
    type Value = Rule;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a rule such as {"type":"cage","sum":3,"cells":["r1c1","r1c2"]}"#)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Rule, A::Error> {
        let (mut name, mut stranger) = (None::<String>, None);
        while let Some(key) = map.next_key::<String>()? {
            let is_repeated = match key.as_str() {
                "type" => name.replace(map.next_value()?).is_some(),
                "cells" => self.cells.replace(map.next_value()?).is_some(),
                "sum" => self.sum.replace(map.next_value()?).is_some(),
                "difference" => self.difference.replace(map.next_value()?).is_some(),
                "allowed" => self.allowed.replace(map.next_value()?).is_some(),
                // Reading on finds the type, and a rule that we lack is best refused by that.
                _ => {
                    map.next_value::<serde_core::de::IgnoredAny>()?;
                    stranger.get_or_insert(key);
                    continue;
                }
            };
            if is_repeated {
                return Err(Error::custom(format!("a rule has the key {key:?} twice")));
            }
        }
        let name = name.ok_or_else(|| Error::custom("a rule needs the key \"type\""))?;
        let rule = self.take_rule(&name).map_err(Error::custom)?;
        match stranger.as_deref().or(self.unused()) {
            Some(key) => Err(Error::custom(format!(
                "the rule {name:?} has no key {key:?}"
            ))),
            None => Ok(rule),
        }
    }
}

impl Keys {
    fn take_rule(&mut self, name: &str) -> Result<Rule, String> {
        let missing = |key| format!("the rule {name:?} needs the key {key:?}");
        let mut cells = || match self.cells.take() {
            Some(cells) => Ok(Vec::from_iter(cells.into_iter().map(|cell| cell.0))),
            None => Err(missing("cells")),
        };
        let two = |cells: Vec<_>| {
            let found = cells.len();
            (cells.try_into()).map_err(|_| format!("the rule {name:?} has 2 cells, not {found}"))
        };
        Ok(match name {
            "cage" => Rule::Cage {
                cells: cells()?,
                sum: self.sum.take().flatten(),
            },
            "thermo" => Rule::Thermo { cells: cells()? },
            "arrow" => Rule::Arrow { cells: cells()? },
            "renban" => Rule::Renban { cells: cells()? },
            "whisper" => Rule::Whisper {
                cells: cells()?,
                difference: self
                    .difference
                    .take()
                    .ok_or_else(|| missing("difference"))?,
            },
            "white-dot" => Rule::WhiteDot {
                cells: two(cells()?)?,
            },
            "black-dot" => Rule::BlackDot {
                cells: two(cells()?)?,
            },
            "x" => Rule::X {
                cells: two(cells()?)?,
            },
            "v" => Rule::V {
                cells: two(cells()?)?,
            },
            "all-dots-given" => Rule::AllDotsGiven,
            "anti-knight" => Rule::AntiKnight,
            "anti-king" => Rule::AntiKing,
            "non-consecutive" => Rule::NonConsecutive,
            "table" => Rule::Table {
                cells: cells()?,
                allowed: self.allowed.take().ok_or_else(|| missing("allowed"))?,
            },
            _ => return Err(format!("the rule {name:?} is not supported")),
        })
    }

    fn unused(&self) -> Option<&'static str> {
        (self.cells.as_ref().map(|_| "cells"))
            .or(self.sum.map(|_| "sum"))
            .or(self.difference.map(|_| "difference"))
            .or(self.allowed.as_ref().map(|_| "allowed"))
    }
}

impl Serialize for CellName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for CellName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let number = |text: &str| text.parse::<usize>().ok()?.checked_sub(1);
        let numbers = name.trim().strip_prefix(['r', 'R']);
        numbers
            .and_then(|numbers| numbers.split_once(['c', 'C']))
            .and_then(|(row, column)| number(row).zip(number(column)))
            .map(Self)
            .ok_or_else(|| Error::invalid_value(Unexpected::Str(&name), &"a cell such as r1c1"))
    }
}
