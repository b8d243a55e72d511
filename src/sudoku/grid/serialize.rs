//! Serde support for the parts of a classic grid. Reading checks what the constructors check.
//!
//! A digit is a number, and a set of digits a list. Cells and houses are written as they print.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Candidates, Cell, Digit, DigitSet, House};

macro_rules! serde_by_name {
    ($Type:ident, $expected:literal) => {
        impl Serialize for $Type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $Type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let name = String::deserialize(deserializer)?;
                let found = Self::all().find(|each| each.to_string() == name);
                found.ok_or_else(|| Error::invalid_value(Unexpected::Str(&name), &$expected))
            }
        }
    };
}

serde_by_name!(Cell, "a cell from r1c1 to r9c9");
serde_by_name!(House, "a house such as \"row 1\"");

impl<'de> Deserialize<'de> for Digit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = u8::deserialize(deserializer)?;
        let found = Unexpected::Unsigned(value.into());
        Self::new(value).ok_or_else(|| Error::invalid_value(found, &"a digit from 1 to 9"))
    }
}

impl Serialize for DigitSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Some formats need the length first, which the iterator does not know.
        serializer.collect_seq(self.iter().collect::<Vec<_>>())
    }
}

impl<'de> Deserialize<'de> for DigitSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<Digit>::deserialize(deserializer).map(Self::from_iter)
    }
}

impl Serialize for Candidates {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0)
    }
}

impl<'de> Deserialize<'de> for Candidates {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let sets = Vec::<DigitSet>::deserialize(deserializer)?;
        let refuse = |sets: Vec<_>| Error::invalid_length(sets.len(), &"81 sets of digits");
        sets.try_into().map(Self).map_err(refuse)
    }
}
