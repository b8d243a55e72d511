//! The table of techniques, and sets of them.

use alloc::vec::Vec;
use core::fmt;
use core::ops::BitOr;

use super::rating::Rating;
use crate::ones::{ones, set_operators};

macro_rules! techniques {
    ($($(#[$doc:meta])* $Variant:ident = $tenths:literal, $title:literal, $names:expr;)*) => {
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
            title: $title,
            names: &$names,
        },)*];
    };
}

struct Entry {
    technique: Technique,
    rating: Rating,
    title: &'static str,
    /// Its own name, and then its synonyms. A synonym of two techniques stands for both.
    names: &'static [&'static str],
}

// Each row has a rating in tenths, a title and names. The techniques of the scale come first, in
// the order in which they are tried. Those of players follow, and then those for rules.
techniques! {
    /// The last empty cell of a house.
    FullHouse = 10, "Full house", ["full-house"];
    /// A digit with one place left in a box (1.2) or a line (1.5).
    HiddenSingle = 12, "Hidden single", ["hidden-single"];
    /// Pointing that yields a hidden single at once.
    DirectPointing = 17, "Direct pointing", ["direct-pointing"];
    /// Claiming that yields a hidden single at once.
    DirectClaiming = 19, "Direct claiming", ["direct-claiming"];
    /// A hidden pair that yields a hidden single at once.
    DirectHiddenPair = 20, "Direct hidden pair", ["direct-hidden-pair"];
    /// A cell with one candidate left.
    NakedSingle = 23, "Naked single", ["naked-single"];
    /// A hidden triple that yields a hidden single at once.
    DirectHiddenTriple = 25, "Direct hidden triple", ["direct-hidden-triple"];
    /// A box confines a digit to one line.
    Pointing = 26, "Pointing",
        ["pointing", "locked-candidates", "locked-candidates-type-1", "pointing-pair", "pointing-triple"];
    /// A line confines a digit to one box.
    Claiming = 28, "Claiming",
        ["claiming", "locked-candidates", "locked-candidates-type-2", "box-line-reduction"];
    /// Two boxes confine a digit to two lines. It is claiming, seen from the other side.
    BlockToBlock = 28, "Block to block", ["block-to-block"];
    /// Two cells of a house with two digits between them.
    NakedPair = 30, "Naked pair", ["naked-pair"];
    /// Two lines confine a digit to two crossing lines.
    XWing = 32, "X-wing", ["x-wing"];
    /// Two digits with two places in a house between them.
    HiddenPair = 34, "Hidden pair", ["hidden-pair"];
    /// Three cells of a house with three digits between them.
    NakedTriple = 36, "Naked triple", ["naked-triple"];
    /// Three lines confine a digit to three crossing lines.
    Swordfish = 38, "Swordfish", ["swordfish"];
    /// Three digits with three places in a house between them.
    HiddenTriple = 40, "Hidden triple", ["hidden-triple"];
    /// A cell `xy` that sees cells `xz` and `yz`.
    XyWing = 42, "XY-wing", ["xy-wing", "y-wing"];
    /// A cell `xyz` that sees cells `xz` and `yz`.
    XyzWing = 44, "XYZ-wing", ["xyz-wing"];
    /// Four cells that must not be left with two digits that could be swapped; types 1 to 4.
    UniqueRectangle = 45, "Unique rectangle", ["unique-rectangle"];
    /// The same with six cells or more.
    UniqueLoop = 46, "Unique loop", ["unique-loop"];
    /// Four cells of a house with four digits between them.
    NakedQuad = 50, "Naked quad", ["naked-quad", "naked-quadruple"];
    /// Four lines confine a digit to four crossing lines.
    Jellyfish = 52, "Jellyfish", ["jellyfish"];
    /// Four digits with four places in a house between them.
    HiddenQuad = 54, "Hidden quad", ["hidden-quad", "hidden-quadruple"];
    /// A bivalue universal grave: the grid must not be left with two of everything; types 1 to 4.
    Bug = 56, "BUG", ["bug", "bug+1", "bivalue-universal-grave"];
    /// No combination of digits for two cells may leave a cell that sees both without one.
    AlignedPairExclusion = 62, "Aligned pair exclusion", ["aligned-pair-exclusion"];
    /// A closed chain on one digit.
    XCycle = 65, "X-cycle", ["x-cycle"];
    /// A closed chain through cells with two candidates.
    YCycle = 65, "Y-cycle", ["y-cycle"];
    /// A chain on one digit that contradicts its own premise.
    ForcingXChain = 66, "Forcing X-chain", ["forcing-x-chain", "x-chain"];
    /// A closed chain with links of both kinds.
    XyCycle = 70, "XY-cycle", ["xy-cycle"];
    /// A chain with links of both kinds that contradicts its own premise.
    ForcingChain = 70, "Forcing chain", ["forcing-chain"];
    /// Aligned exclusion with three cells.
    AlignedTripleExclusion = 75, "Aligned triple exclusion", ["aligned-triple-exclusion"];
    /// An assumption about one digit leaves it no place in some house.
    Nishio = 76, "Nishio", ["nishio", "nishio-forcing-chain"];
    /// Chains from every candidate of a cell, or every place of a digit in a house, agree.
    MultipleForcingChains = 80, "Multiple forcing chains",
        ["multiple-forcing-chains", "cell-forcing-chain", "region-forcing-chain"];
    /// Chains that may use what they have already removed agree, or one contradicts itself.
    DynamicForcingChain = 85, "Dynamic forcing chain", ["dynamic-forcing-chain"];
    /// Dynamic chains with locked candidates, pairs and X-wings inside them.
    DynamicForcingChainPlus = 90, "Dynamic forcing chain plus", ["dynamic-forcing-chain-plus"];
    /// The same with forcing chains inside them too.
    NestedForcingChain = 95, "Nested forcing chain", ["nested-forcing-chain"];
    /// The same with multiple forcing chains inside them too.
    NestedMultipleChains = 100, "Nested multiple chains", ["nested-multiple-chains"];
    /// The same with dynamic forcing chains inside them.
    NestedDynamicChain = 105, "Nested dynamic chain", ["nested-dynamic-chain"];
    /// The same with nested forcing chains inside them too.
    DoublyNestedChain = 110, "Doubly nested chain", ["doubly-nested-chain"];

    /// Two parallel lines with two places each for a digit, one pair of which is level.
    Skyscraper = 66, "Skyscraper", ["skyscraper"];
    /// A row and a column with two places each for a digit, one pair of which shares a box.
    TwoStringKite = 66, "Two-string kite", ["two-string-kite", "kite", "2-string-kite"];
    /// A box that confines a digit to a row and a column, and a line with two places for it.
    EmptyRectangle = 75, "Empty rectangle", ["empty-rectangle"];
    /// Two cells `xy` that between them see both places for `x` in a house.
    WWing = 70, "W-wing", ["w-wing"];
    /// A chain of four, six or more cells `xy`.
    RemotePair = 70, "Remote pair", ["remote-pair"];
    /// A chain of cells with two candidates, which starts and ends on one digit.
    XyChain = 70, "XY-chain", ["xy-chain"];
    /// Two colours for the places of a digit that strong links join.
    SimpleColouring = 66, "Simple colouring",
        ["simple-colouring", "simple-coloring", "simple-colours", "simple-colors"];
    /// An X-wing but for some more places in one box; sashimi too.
    FinnedXWing = 75, "Finned X-wing", ["finned-x-wing", "sashimi-x-wing"];
    /// A swordfish but for some more places in one box; sashimi too.
    FinnedSwordfish = 75, "Finned swordfish", ["finned-swordfish", "sashimi-swordfish"];
    /// A jellyfish but for some more places in one box; sashimi too.
    FinnedJellyfish = 75, "Finned jellyfish", ["finned-jellyfish", "sashimi-jellyfish"];
    /// A unique rectangle that confines one of its digits in the row and the column of a corner.
    HiddenRectangle = 45, "Hidden rectangle", ["hidden-rectangle", "hidden-unique-rectangle"];
    /// Two almost locked sets, only one of which can hold some digit of both.
    AlsXz = 75, "ALS-XZ", ["als-xz"];
    /// Cells of a line and of a box, around where they meet, that use up all their digits.
    SueDeCoq = 75, "Sue de Coq", ["sue-de-coq"];

    /// No way to keep some [rule](crate::sudoku::Rule) has a candidate.
    Rule = 12, "Rule", ["rule"];
    /// A cage must hold a digit, and confines it to one house.
    CagePointing = 26, "Cage pointing", ["cage-pointing"];
    /// The sums of cages and of houses give that of the cells that stick in or out.
    InniesAndOuties = 26, "Innies and outies", ["innies-and-outies"];
}

impl Technique {
    pub(crate) const COUNT: usize = CATALOGUE.len();

    /// The name that it prints as, such as `x-wing`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        CATALOGUE[self as usize].names[0]
    }

    /// Every name that parses, each with its technique. Synonyms follow a technique's own name.
    pub fn names() -> impl Iterator<Item = (&'static str, Self)> {
        let entries = CATALOGUE.iter();
        entries.flat_map(|entry| entry.names.iter().map(|&name| (name, entry.technique)))
    }

    /// The rating of its easiest form. That of a [`Step`](super::Step) may be higher.
    ///
    /// One that is not on the [scale](Techniques::SCALE) has the rating of the most similar one there.
    #[must_use]
    pub const fn rating(self) -> Rating {
        CATALOGUE[self as usize].rating
    }

    /// Whether it holds only for a puzzle that has one solution.
    #[must_use]
    pub const fn assumes_uniqueness(self) -> bool {
        use Technique::*;
        matches!(self, UniqueRectangle | UniqueLoop | Bug | HiddenRectangle)
    }

    /// How many cells, digits or lines a subset or a fish has. It is 1 for any other technique.
    pub(crate) const fn size(self) -> usize {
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
    /// A board that is [allowed](crate::sudoku::logic::Board::allow) any of them gives hints in the order in which
    /// players learn.
    pub const PLAYERS: Self = Self(Self::first(Technique::Rule as usize).0 & !Self::SCALE.0);
    /// The techniques for a puzzle with [rules](crate::sudoku::Rule). A classic one has no use for them.
    pub const RULES: Self = Self(Self::ALL.0 & !Self::SCALE.0 & !Self::PLAYERS.0);

    /// The techniques past 7.5, whose steps are trees of forcing chains.
    pub(crate) const TREES: Self = Self(Self::SCALE.0 & !Self::first(Technique::Nishio as usize).0);

    const fn first(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    /// Whether `technique` is in the set.
    #[must_use]
    pub const fn contains(self, technique: Technique) -> bool {
        self.0 >> technique as u32 & 1 != 0
    }

    /// Whether all of `others` are in the set.
    pub(crate) fn includes(self, others: impl Into<Self>) -> bool {
        others.into() - self == Self::EMPTY
    }

    /// The techniques of the scale, easiest first, then those of players, and those for rules.
    pub fn iter(self) -> impl Iterator<Item = Technique> + Clone {
        ones(self.0).map(|index| CATALOGUE[index].technique)
    }

    /// Those of the scale whose easiest form rates `ceiling` or less.
    pub(crate) fn up_to(ceiling: Rating) -> Self {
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
        f.write_str(&Vec::from_iter(self.iter().map(Technique::name)).join(", "))
    }
}

impl fmt::Debug for Techniques {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

crate::as_text::serde_as_text!(Technique);
crate::as_text::serde_as_text!(Techniques);
