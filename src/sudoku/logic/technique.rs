//! The techniques by name, and sets of them.

use core::fmt;
use core::ops::BitOr;

use super::Rating;
use crate::ones::{ones, set_operators};

macro_rules! techniques {
    ($($(#[$doc:meta])* $Variant:ident = $tenths:literal, $name:literal, $title:literal;)*) => {
        /// A way to make progress without guessing.
        ///
        /// It prints as, and parses from, a name such as `x-wing`. Parsing ignores case,
        /// separators and plurals, and knows the usual synonyms, such as `y-wing`.
        /// `locked-candidates` is pointing here, and in a set of [`Techniques`] claiming too.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $($(#[$doc])* $Variant,)*
        }

        const CATALOGUE: &[Entry] = &[$(Entry {
            technique: Technique::$Variant,
            rating: Rating::from_tenths($tenths),
            name: $name,
            title: $title,
        },)*];
    };
}

struct Entry {
    technique: Technique,
    rating: Rating,
    name: &'static str,
    title: &'static str,
}

// Those of the scale in the order in which they are tried, then those of players, and those for rules.
techniques! {
    /// The last empty cell of a house.
    FullHouse = 10, "full-house", "Full house";
    /// A digit with one place left in a box (1.2) or a line (1.5).
    HiddenSingle = 12, "hidden-single", "Hidden single";
    /// Pointing that yields a hidden single at once.
    DirectPointing = 17, "direct-pointing", "Direct pointing";
    /// Claiming that yields a hidden single at once.
    DirectClaiming = 19, "direct-claiming", "Direct claiming";
    /// A hidden pair that yields a hidden single at once.
    DirectHiddenPair = 20, "direct-hidden-pair", "Direct hidden pair";
    /// A cell with one candidate left.
    NakedSingle = 23, "naked-single", "Naked single";
    /// A hidden triple that yields a hidden single at once.
    DirectHiddenTriple = 25, "direct-hidden-triple", "Direct hidden triple";
    /// A box confines a digit to one line.
    Pointing = 26, "pointing", "Pointing";
    /// A line confines a digit to one box.
    Claiming = 28, "claiming", "Claiming";
    /// Two boxes confine a digit to two lines. It is claiming, seen from the other side.
    BlockToBlock = 28, "block-to-block", "Block to block";
    /// Two cells of a house with two digits between them.
    NakedPair = 30, "naked-pair", "Naked pair";
    /// Two lines confine a digit to two crossing lines.
    XWing = 32, "x-wing", "X-wing";
    /// Two digits with two places in a house between them.
    HiddenPair = 34, "hidden-pair", "Hidden pair";
    /// Three cells of a house with three digits between them.
    NakedTriple = 36, "naked-triple", "Naked triple";
    /// Three lines confine a digit to three crossing lines.
    Swordfish = 38, "swordfish", "Swordfish";
    /// Three digits with three places in a house between them.
    HiddenTriple = 40, "hidden-triple", "Hidden triple";
    /// A cell `xy` that sees cells `xz` and `yz`.
    XyWing = 42, "xy-wing", "XY-wing";
    /// A cell `xyz` that sees cells `xz` and `yz`.
    XyzWing = 44, "xyz-wing", "XYZ-wing";
    /// Four cells that must not be left with two digits that could be swapped; types 1 to 4.
    UniqueRectangle = 45, "unique-rectangle", "Unique rectangle";
    /// The same with six cells or more.
    UniqueLoop = 46, "unique-loop", "Unique loop";
    /// Four cells of a house with four digits between them.
    NakedQuad = 50, "naked-quad", "Naked quad";
    /// Four lines confine a digit to four crossing lines.
    Jellyfish = 52, "jellyfish", "Jellyfish";
    /// Four digits with four places in a house between them.
    HiddenQuad = 54, "hidden-quad", "Hidden quad";
    /// A bivalue universal grave: the grid must not be left with two of everything; types 1 to 4.
    Bug = 56, "bug", "BUG";
    /// No combination of digits for two cells may leave a cell that sees both without one.
    AlignedPairExclusion = 62, "aligned-pair-exclusion", "Aligned pair exclusion";
    /// A closed chain on one digit.
    XCycle = 65, "x-cycle", "X-cycle";
    /// A closed chain through cells with two candidates.
    YCycle = 65, "y-cycle", "Y-cycle";
    /// A chain on one digit that contradicts its own premise.
    ForcingXChain = 66, "forcing-x-chain", "Forcing X-chain";
    /// A closed chain with links of both kinds.
    XyCycle = 70, "xy-cycle", "XY-cycle";
    /// A chain with links of both kinds that contradicts its own premise.
    ForcingChain = 70, "forcing-chain", "Forcing chain";
    /// Aligned exclusion with three cells.
    AlignedTripleExclusion = 75, "aligned-triple-exclusion", "Aligned triple exclusion";
    /// An assumption about one digit leaves it no place in some house.
    Nishio = 76, "nishio", "Nishio";
    /// Chains from every candidate of a cell, or every place of a digit in a house, agree.
    MultipleForcingChains = 80, "multiple-forcing-chains", "Multiple forcing chains";
    /// Chains that may use what they have already removed agree, or one contradicts itself.
    DynamicForcingChain = 85, "dynamic-forcing-chain", "Dynamic forcing chain";
    /// Dynamic chains with locked candidates, pairs and X-wings inside them.
    DynamicForcingChainPlus = 90, "dynamic-forcing-chain-plus", "Dynamic forcing chain plus";
    /// The same with forcing chains inside them too.
    NestedForcingChain = 95, "nested-forcing-chain", "Nested forcing chain";
    /// The same with multiple forcing chains inside them too.
    NestedMultipleChains = 100, "nested-multiple-chains", "Nested multiple chains";
    /// The same with dynamic forcing chains inside them.
    NestedDynamicChain = 105, "nested-dynamic-chain", "Nested dynamic chain";
    /// The same with nested forcing chains inside them too.
    DoublyNestedChain = 110, "doubly-nested-chain", "Doubly nested chain";

    /// Two parallel lines with two places each for a digit, one pair of which is level.
    Skyscraper = 66, "skyscraper", "Skyscraper";
    /// A row and a column with two places each for a digit, one pair of which shares a box.
    TwoStringKite = 66, "two-string-kite", "Two-string kite";
    /// A box that confines a digit to a row and a column, and a line with two places for it.
    EmptyRectangle = 75, "empty-rectangle", "Empty rectangle";
    /// Two cells `xy` that between them see both places for `x` in a house.
    WWing = 70, "w-wing", "W-wing";
    /// A chain of four, six or more cells `xy`.
    RemotePair = 70, "remote-pair", "Remote pair";
    /// A chain of cells with two candidates, which starts and ends on one digit.
    XyChain = 70, "xy-chain", "XY-chain";
    /// Two colours for the places of a digit that strong links join.
    SimpleColouring = 66, "simple-colouring", "Simple colouring";
    /// An X-wing but for some more places in one box; sashimi too.
    FinnedXWing = 75, "finned-x-wing", "Finned X-wing";
    /// A swordfish but for some more places in one box; sashimi too.
    FinnedSwordfish = 75, "finned-swordfish", "Finned swordfish";
    /// A jellyfish but for some more places in one box; sashimi too.
    FinnedJellyfish = 75, "finned-jellyfish", "Finned jellyfish";
    /// A unique rectangle that confines one of its digits in the row and the column of a corner.
    HiddenRectangle = 45, "hidden-rectangle", "Hidden rectangle";
    /// Two almost locked sets, only one of which can hold some digit of both.
    AlsXz = 75, "als-xz", "ALS-XZ";
    /// Cells of a line and of a box, around where they meet, that use up all their digits.
    SueDeCoq = 75, "sue-de-coq", "Sue de Coq";

    /// No way to keep some [rule](crate::sudoku::Rule) has a candidate.
    Rule = 12, "rule", "Rule";
    /// A cage must hold a digit, and confines it to one house.
    CagePointing = 26, "cage-pointing", "Cage pointing";
    /// The sums of cages and of houses give that of the cells that stick in or out.
    InniesAndOuties = 26, "innies-and-outies", "Innies and outies";
}

impl Technique {
    const COUNT: usize = CATALOGUE.len();

    /// The name that it prints as, such as `x-wing`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        CATALOGUE[self as usize].name
    }

    /// The rating of its easiest form. That of a [`Step`](super::Step) may be higher.
    ///
    /// One that is not on the [scale](Techniques::SCALE) has that of its nearest kin there.
    #[must_use]
    pub const fn rating(self) -> Rating {
        CATALOGUE[self as usize].rating
    }

    /// Whether it holds only for a puzzle that has one solution.
    #[must_use]
    pub const fn assumes_uniqueness(self) -> bool {
        matches!(
            self,
            Self::UniqueRectangle | Self::UniqueLoop | Self::Bug | Self::HiddenRectangle
        )
    }

    /// How many cells, digits or lines a subset or a fish has. It is 1 for any other technique.
    pub(super) const fn size(self) -> usize {
        use Technique::*;
        match self {
            NakedPair | HiddenPair | DirectHiddenPair | XWing | FinnedXWing => 2,
            NakedTriple | HiddenTriple | DirectHiddenTriple | Swordfish | FinnedSwordfish => 3,
            NakedQuad | HiddenQuad | Jellyfish | FinnedJellyfish => 4,
            _ => 1,
        }
    }

    /// The name at the start of a sentence.
    pub(super) const fn title(self) -> &'static str {
        CATALOGUE[self as usize].title
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A set of [`Technique`]s. It prints as, and parses from, their names with commas between.
///
/// ```
/// use quadrille::sudoku::logic::{Technique, Techniques};
///
/// let singles: Techniques = "hidden-single, naked-single".parse()?;
/// assert_eq!(singles, Techniques::from([Technique::HiddenSingle, Technique::NakedSingle]));
/// assert!(!(Techniques::ALL - singles).contains(Technique::NakedSingle));
/// # Ok::<(), quadrille::sudoku::logic::ParseTechniqueError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Techniques(u64);

impl Techniques {
    /// No technique.
    pub const EMPTY: Self = Self(0);
    /// Every technique: those of the [scale](Self::SCALE), of [players](Self::PLAYERS) and for
    /// [rules](Self::RULES).
    pub const ALL: Self = Self::first(Technique::COUNT);
    /// The techniques of Sudoku Explainer's scale, however hard.
    pub const SCALE: Self = Self::first(Technique::Skyscraper as usize);
    /// The techniques that players know by name and the scale does without, such as the skyscraper.
    ///
    /// A board that is [allowed](super::Board::allow) any of them gives hints in the order in which
    /// players learn.
    pub const PLAYERS: Self = Self(Self::first(Technique::Rule as usize).0 & !Self::SCALE.0);
    /// The techniques for a puzzle with [rules](crate::sudoku::Rule). A classic one has no use for them.
    pub const RULES: Self = Self(Self::ALL.0 & !Self::SCALE.0 & !Self::PLAYERS.0);

    const fn first(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    /// Whether `technique` is in the set.
    #[must_use]
    pub const fn contains(self, technique: Technique) -> bool {
        self.0 >> technique as u32 & 1 != 0
    }

    /// The techniques of the scale, easiest first, then those of players, and those for rules.
    pub fn iter(self) -> impl Iterator<Item = Technique> + Clone {
        ones(self.0).map(|index| CATALOGUE[index].technique)
    }

    /// Those of the scale whose easiest form rates `ceiling` or less.
    pub(super) fn up_to(ceiling: Rating) -> Self {
        let scale = &CATALOGUE[..Technique::Skyscraper as usize];
        Self::first(scale.partition_point(|entry| entry.rating <= ceiling))
    }
}

impl From<Technique> for Techniques {
    fn from(technique: Technique) -> Self {
        Self(1 << technique as u32)
    }
}

impl<const N: usize> From<[Technique; N]> for Techniques {
    fn from(techniques: [Technique; N]) -> Self {
        techniques.into_iter().collect()
    }
}

impl FromIterator<Technique> for Techniques {
    fn from_iter<I: IntoIterator<Item = Technique>>(techniques: I) -> Self {
        let sets = techniques.into_iter().map(Self::from);
        sets.fold(Self::EMPTY, BitOr::bitor)
    }
}

set_operators!(Techniques);

impl fmt::Display for Techniques {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().enumerate().try_for_each(|(nth, technique)| {
            write!(f, "{}{technique}", if nth == 0 { "" } else { ", " })
        })
    }
}

impl fmt::Debug for Techniques {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(feature = "serde")]
crate::as_text::serde_as_text!(Technique);
#[cfg(feature = "serde")]
crate::as_text::serde_as_text!(Techniques);
