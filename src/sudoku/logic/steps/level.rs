//! Difficulty in four words.

use core::fmt;
use core::str::FromStr;

use super::technique::{Technique, Techniques};

/// The easiest group of techniques that solves a puzzle of any shape. It prints as, and parses from,
/// its name in lower case.
///
/// It does not depend on the order of the steps, nor on how the puzzle is turned or labelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Naked and hidden singles.
    Easy,
    /// Also intersections: a value confined, in one house, to cells that all lie in another.
    Medium,
    /// Also subsets and fish of two to four.
    Hard,
    /// Anything more.
    Expert,
}

impl Technique {
    /// The lowest level that has it. Only those that every shape has are below `Expert`.
    pub(crate) const fn level(self) -> Level {
        use Technique::*;
        match self {
            FullHouse | HiddenSingle | NakedSingle => Level::Easy,
            Pointing | Claiming => Level::Medium,
            NakedPair | NakedTriple | NakedQuad | HiddenPair | HiddenTriple | HiddenQuad
            | XWing | Swordfish | Jellyfish => Level::Hard,
            _ => Level::Expert,
        }
    }
}

impl Level {
    /// The techniques of this level and those below it. `Expert` adds none to `Hard`, as only the
    /// classic grid has more.
    #[must_use]
    pub fn techniques(self) -> Techniques {
        let is_within = |technique: &Technique| technique.level() <= self.min(Self::Hard);
        Techniques::SCALE.iter().filter(is_within).collect()
    }

    const fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert"][self as usize]
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Some text is not the name of a [`Level`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level is easy, medium, hard or expert")]
#[non_exhaustive]
pub struct ParseLevelError;

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let all = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];
        let named = |level: &Self| text.eq_ignore_ascii_case(level.name());
        all.into_iter().find(named).ok_or(ParseLevelError)
    }
}

crate::as_text::serde_as_text!(Level);
