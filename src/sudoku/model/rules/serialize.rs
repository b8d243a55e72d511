//! A rule as serde writes it: a map of its `type` and the keys that it has.
//!
//! It is written out because the JSON reader needs it without serde's macros, and so that it reads
//! back from formats that do not describe themselves.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde_core::de::{Error, MapAccess, Unexpected, Visitor};
use serde_core::ser::SerializeMap;
use serde_core::{Deserialize, Deserializer, Serialize, Serializer};

use super::{CellName, Rule};

/// Declares each key that some rule has, with the type in which it is stored.
macro_rules! keys {
    ($($key:ident: $Stored:ty,)*) => {
        /// The keys of one rule.
        #[derive(Default)]
        pub(super) struct Keys {
            $(pub $key: Option<$Stored>,)*
        }

        impl Keys {
            fn present(&self) -> impl Iterator<Item = &'static str> {
                [$(self.$key.as_ref().map(|_| stringify!($key)),)*].into_iter().flatten()
            }

            fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
                $(self.$key.iter().try_for_each(|it| map.serialize_entry(stringify!($key), it))?;)*
                Ok(())
            }

            /// Reads the value of `key`, if some rule has that, and tells whether it is repeated.
            fn read<'de, A: MapAccess<'de>>(&mut self, key: &str, map: &mut A) -> Result<Option<bool>, A::Error> {
                Ok(match key {
                    $(stringify!($key) => Some(self.$key.replace(map.next_value()?).is_some()),)*
                    _ => None,
                })
            }
        }
    };
}

keys! {
    sum: Option<u32>,
    difference: u32,
    count: u32,
    values: Vec<u8>,
    allowed: Vec<Vec<u8>>,
    next: Vec<Vec<Option<u32>>>,
    accepting: Vec<u32>,
    cells: Vec<CellName>,
}

/// A field of a rule, which is stored as an `S`.
pub(super) trait Field<S>: Sized {
    /// `None` leaves its key out.
    fn store(&self) -> Option<S>;

    /// `None` if its key is needed and missing.
    fn load(stored: Option<S>) -> Result<Option<Self>, String>;
}

/// Declares how each type of field is stored, and how it is loaded.
macro_rules! fields {
    ($($Field:ty as $S:ty: |$own:ident| $store:expr, |$stored:ident| $load:expr;)*) => {$(
        impl Field<$S> for $Field {
            fn store(&self) -> Option<$S> {
                let $own = self;
                $store
            }

            fn load($stored: Option<$S>) -> Result<Option<Self>, String> {
                $load
            }
        }
    )*};
}

fields! {
    u32 as u32: |number| Some(*number), |stored| Ok(stored);
    u32 as Option<u32>: |sum| Some(Some(*sum)), |stored| Ok(stored.flatten());
    Option<u32> as Option<u32>: |sum| sum.map(Some), |stored| Ok(Some(stored.flatten()));
    Vec<(usize, usize)> as Vec<CellName>:
        |cells| Some(cells.iter().copied().map(CellName).collect()),
        |names| Ok(names.map(|names| names.iter().map(|name| name.0).collect()));
    [(usize, usize); 2] as Vec<CellName>:
        |cells| Some(cells.map(CellName).into()),
        |names| names.map(|names| match names[..] {
            [first, second] => Ok([first.0, second.0]),
            _ => Err(format!("has 2 cells, not {}", names.len())),
        }).transpose();
}

impl<T: Clone> Field<Self> for Vec<T> {
    fn store(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn load(stored: Option<Self>) -> Result<Option<Self>, String> {
        Ok(stored)
    }
}

/// Takes the field that is `stored` under `key`.
pub(super) fn take<S, F: Field<S>>(stored: &mut Option<S>, key: &str) -> Result<F, String> {
    F::load(stored.take())?.ok_or_else(|| format!("needs the key {key:?}"))
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keys = Keys::of(self);
        let mut map = serializer.serialize_map(Some(1 + keys.present().count()))?;
        map.serialize_entry("type", self.name())?;
        keys.write(&mut map)?;
        map.end()
    }
}

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Keys::default())
    }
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
                "type" => Some(name.replace(map.next_value()?).is_some()),
                _ => self.read(&key, &mut map)?,
            };
            match is_repeated {
                Some(true) => {
                    return Err(Error::custom(format!("a rule has the key {key:?} twice")));
                }
                Some(false) => {}
                // Reading on finds the type, and a rule that we lack is best refused by that.
                None => {
                    map.next_value::<serde_core::de::IgnoredAny>()?;
                    stranger.get_or_insert(key);
                }
            }
        }
        let name = name.ok_or_else(|| Error::custom("a rule needs the key \"type\""))?;
        let fault = |cause| Error::custom(format!("the rule {name:?} {cause}"));
        let rule = self.take_rule(&name).map_err(fault)?;
        match stranger.as_deref().or(self.present().next()) {
            Some(key) => Err(fault(format!("has no key {key:?}"))),
            None => Ok(rule),
        }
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
