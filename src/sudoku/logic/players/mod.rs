//! The techniques that players know by name, and that Sudoku Explainer does without.

mod sentence;

use super::geometry::{CellSet, Unit, UnitSet};
use super::step::{Pattern, Reason};
use super::{Technique, Techniques};
use crate::sudoku::{Cell, Digit, DigitSet};
pub(super) use sentence::chain as describe_chain;

/// The order in which players learn. Each technique comes before those that it is a case of.
const LEARNT: [Technique; 32] = {
    use Technique::*;
    [
        FullHouse,
        HiddenSingle,
        NakedSingle,
        Pointing,
        Claiming,
        NakedPair,
        HiddenPair,
        NakedTriple,
        HiddenTriple,
        NakedQuad,
        HiddenQuad,
        XWing,
        Swordfish,
        Skyscraper,
        TwoStringKite,
        XyWing,
        XyzWing,
        RemotePair,
        WWing,
        UniqueRectangle,
        Bug,
        SimpleColouring,
        EmptyRectangle,
        HiddenRectangle,
        Jellyfish,
        FinnedXWing,
        FinnedSwordfish,
        FinnedJellyfish,
        UniqueLoop,
        XyChain,
        SueDeCoq,
        AlsXz,
    ]
};

/// Whether any players' technique is `allowed`. Hints then follow their order, not the scale's.
pub(super) fn are_among(allowed: Techniques) -> bool {
    allowed & Techniques::PLAYERS != Techniques::EMPTY
}

/// Those of `allowed` that a hint tries before it goes through the scale.
pub(super) fn preferred(allowed: Techniques) -> impl Iterator<Item = Technique> {
    let order: &[_] = if are_among(allowed) { &LEARNT } else { &[] };
    let order = order.iter().copied();
    order.filter(move |&technique| allowed.contains(technique))
}

/// The parts of a pattern that is not a chain.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Figure {
    /// In the bases, the digit lies only in as many covers and in the fins, which share a box.
    FinnedFish {
        bases: UnitSet,
        covers: UnitSet,
        fins: CellSet,
    },
    /// In the box, the digit lies only on two lines that cross. `link` has two places for it, one
    /// of them on the `near` line; the other, `end`, is level with the removal on the `far` line.
    EmptyRectangle {
        block: Unit,
        near: Unit,
        far: Unit,
        link: Unit,
        end: Cell,
    },
    /// The digit is in all these cells of the pattern, or in all the others. The former is out of
    /// the question if two of them `clash` in a unit.
    Colour { cells: CellSet, clash: Option<Unit> },
    /// In the row and the column of `corner`, `locked` lies only in the rectangle.
    HiddenRectangle { corner: Cell, locked: Digit },
    /// Two sets, each with one digit more than it has cells. Only one can hold a restricted digit.
    AlmostLocked {
        sets: [Pattern; 2],
        restricted: DigitSet,
    },
    /// Some cells of a line and some of a box, each with the digits that they use up there.
    /// A digit that both have outside their common cells is used `twice`.
    SueDeCoq {
        parts: [(Unit, Pattern); 2],
        twice: DigitSet,
    },
}

impl From<Figure> for Reason {
    fn from(figure: Figure) -> Self {
        Self::Figure(figure.into())
    }
}

impl Figure {
    /// Two groups of units that it rests on. The former confine a digit to the latter.
    pub(super) fn units(self) -> [UnitSet; 2] {
        let of = UnitSet::of;
        match self {
            Self::FinnedFish { bases, covers, .. } => [bases, covers],
            Self::EmptyRectangle {
                block,
                near,
                far,
                link,
                ..
            } => [of(block) | of(link), of(near) | of(far)],
            Self::HiddenRectangle { corner, .. } => {
                let [_, row, column] = Unit::around(corner);
                [of(row), of(column)]
            }
            Self::SueDeCoq { parts, .. } => parts.map(|(unit, _)| of(unit)),
            Self::Colour { clash, .. } => [clash.map(of).unwrap_or_default(), UnitSet::default()],
            Self::AlmostLocked { .. } => Default::default(),
        }
    }
}
