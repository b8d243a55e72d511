//! Parses the names of techniques, however they are spelt.

use alloc::string::String;
use core::str::FromStr;

use super::technique::{Technique, Techniques};

/// A name in lower case, without its separators or a plural ending.
fn letters(name: &str) -> impl Iterator<Item = u8> {
    let name = name.strip_suffix(['s', 'S']).unwrap_or(name);
    let letters = name.bytes().filter(|byte| !b"-_/ ".contains(byte));
    letters.map(|byte| byte.to_ascii_lowercase())
}

/// The techniques that `text` names.
fn named(text: &str) -> impl Iterator<Item = Technique> {
    Technique::names().filter_map(|(name, each)| letters(name).eq(letters(text)).then_some(each))
}

/// Some text is not the name of a [`Technique`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{found:?} is not a technique; they are {}", Techniques::ALL)]
#[non_exhaustive]
pub struct ParseTechniqueError {
    /// The text.
    pub found: String,
}

impl FromStr for Technique {
    type Err = ParseTechniqueError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let first = named(text).next();
        first.ok_or_else(|| ParseTechniqueError { found: text.into() })
    }
}

impl FromStr for Techniques {
    type Err = ParseTechniqueError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut names = text.split_terminator(',').map(str::trim);
        names.try_fold(Self::EMPTY, |all, name| {
            name.parse::<Technique>()?;
            Ok(all | named(name).collect())
        })
    }
}
