//! From what people call techniques to the techniques.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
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

fn names() -> impl Iterator<Item = (&'static str, Technique)> {
    let own = Techniques::ALL
        .iter()
        .map(|technique| (technique.name(), technique));
    own.chain(SYNONYMS.iter().copied())
}

/// What matters in a name: not its case, its separators or a plural.
fn letters(name: &str) -> impl Iterator<Item = u8> {
    let name = name.strip_suffix(['s', 'S']).unwrap_or(name);
    let letters = name.bytes().filter(|byte| !b"-_/ ".contains(byte));
    letters.map(|byte| byte.to_ascii_lowercase())
}

/// The techniques that `text` names.
fn named(text: &str) -> impl Iterator<Item = Technique> {
    names().filter_map(|(name, technique)| letters(name).eq(letters(text)).then_some(technique))
}

/// The name that `text` is a slip for, if one is near and no other is as near.
fn nearest(text: &str) -> Option<&'static str> {
    // Enough to be far from every name.
    let typed = Vec::from_iter(letters(text).take(64));
    let (mut least, mut nearest) = (typed.len() / 3, Vec::new());
    for (name, technique) in names() {
        let distance = distance(&typed, name);
        if distance < least {
            least = distance;
            nearest.clear();
        }
        if distance == least {
            nearest.push((name, technique));
        }
    }
    let &(name, technique) = nearest.first()?;
    let is_rival = |&(called, other): &_| other != technique && called != name;
    (!nearest.iter().any(is_rival)).then_some(name)
}

/// How many letters must be added, dropped, changed or swapped with the next to turn `a` into `name`.
fn distance(a: &[u8], name: &str) -> usize {
    let b = Vec::from_iter(letters(name));
    // The distances to each start of `b`, from the start of `a` so far and from one letter less.
    let (mut last, mut before) = (Vec::from_iter(0..=b.len()), Vec::new());
    for i in 0..a.len() {
        let mut row = alloc::vec![i + 1];
        for j in 0..b.len() {
            let mut least = (last[j] + usize::from(a[i] != b[j])).min(last[j + 1].min(row[j]) + 1);
            if i > 0 && j > 0 && (a[i], a[i - 1]) == (b[j - 1], b[j]) {
                least = least.min(1 + before[j - 1]);
            }
            row.push(least);
        }
        before = core::mem::replace(&mut last, row);
    }
    last[b.len()]
}

/// Some text is not the name of a [`Technique`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseTechniqueError {
    /// The text.
    pub found: String,
}

impl fmt::Display for ParseTechniqueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is not a technique; ", self.found)?;
        match nearest(&self.found) {
            Some(name) => write!(f, "did you mean {name}?"),
            None => write!(f, "they are {}", Techniques::ALL),
        }
    }
}

impl core::error::Error for ParseTechniqueError {}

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
