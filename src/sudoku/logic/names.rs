//! From what people call techniques to the techniques.

use alloc::string::String;
use core::str::FromStr;

use super::Technique::{self, *};
use super::Techniques;

/// Other names in use. One that is here twice stands for both techniques.
const SYNONYMS: &[(&str, Technique)] = &[
    ("locked-candidates", Pointing),
    ("locked-candidates", Claiming),
    ("locked-candidates-type-1", Pointing),
    ("locked-candidates-type-2", Claiming),
    ("pointing-pair", Pointing),
    ("pointing-triple", Pointing),
    ("box-line-reduction", Claiming),
    ("naked-quadruple", NakedQuad),
    ("hidden-quadruple", HiddenQuad),
    ("y-wing", XyWing),
    ("bug+1", Bug),
    ("bivalue-universal-grave", Bug),
    ("x-chain", ForcingXChain),
    ("nishio-forcing-chain", Nishio),
    ("cell-forcing-chain", MultipleForcingChains),
    ("region-forcing-chain", MultipleForcingChains),
    ("kite", TwoStringKite),
    ("2-string-kite", TwoStringKite),
    ("simple-coloring", SimpleColouring),
    ("simple-colours", SimpleColouring),
    ("simple-colors", SimpleColouring),
    ("sashimi-x-wing", FinnedXWing),
    ("sashimi-swordfish", FinnedSwordfish),
    ("sashimi-jellyfish", FinnedJellyfish),
    ("hidden-unique-rectangle", HiddenRectangle),
];

impl Technique {
    /// Every name that parses, each with its technique: their own names, and then the synonyms.
    pub fn names() -> impl Iterator<Item = (&'static str, Self)> {
        let own = Techniques::ALL.iter().map(|each| (each.name(), each));
        own.chain(SYNONYMS.iter().copied())
    }
}

/// What matters in a name: not its case, its separators or a plural.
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
