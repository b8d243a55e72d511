//! Patterns for the givens.

use core::fmt;
use core::str::FromStr;

use smallvec::{SmallVec, smallvec};

/// A set of cells that a symmetry maps onto each other, in reading order. They are either all given
/// or all blank.
pub(super) type Orbit = SmallVec<[usize; 8]>;

/// How the givens of a puzzle are laid out. It prints as, and parses from, a name such as
/// `quarter-turn`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Anywhere.
    #[default]
    None,
    /// The same after half a turn, as in most newspapers.
    Rotational,
    /// The same with left and right exchanged.
    Mirror,
    /// The same with rows and columns exchanged.
    Diagonal,
    /// The same after a quarter of a turn.
    QuarterTurn,
    /// The same however it is turned or mirrored.
    Full,
}

/// Each symmetry with its name, in the order of their declaration.
const NAMES: [(Symmetry, &str); 6] = [
    (Symmetry::None, "none"),
    (Symmetry::Rotational, "rotational"),
    (Symmetry::Mirror, "mirror"),
    (Symmetry::Diagonal, "diagonal"),
    (Symmetry::QuarterTurn, "quarter-turn"),
    (Symmetry::Full, "full"),
];

impl Symmetry {
    /// The orbit that holds `cell`.
    #[inline]
    pub(super) fn orbit(self, cell: usize, side: usize) -> Orbit {
        let mirror = |cell: usize| cell / side * side + (side - 1 - cell % side);
        let transpose = |cell: usize| cell % side * side + cell / side;
        let half_turn = |cell: usize| side * side - 1 - cell;
        let turns = |cell| {
            let turned = mirror(transpose(cell));
            [cell, turned, half_turn(cell), half_turn(turned)]
        };
        let mut orbit: Orbit = match self {
            Self::None => return smallvec![cell],
            Self::Rotational => smallvec![cell, half_turn(cell)],
            Self::Mirror => smallvec![cell, mirror(cell)],
            Self::Diagonal => smallvec![cell, transpose(cell)],
            Self::QuarterTurn => Orbit::from_slice(&turns(cell)),
            Self::Full => Orbit::from_slice([turns(cell), turns(mirror(cell))].as_flattened()),
        };
        orbit.sort_unstable();
        orbit.dedup();
        orbit
    }

    /// Every orbit, in the order of their first cells.
    pub(super) fn orbits(self, side: usize) -> impl Iterator<Item = Orbit> {
        (0..side * side)
            .filter_map(move |cell| Some(self.orbit(cell, side)).filter(|orbit| orbit[0] == cell))
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].1)
    }
}

/// Some text is not the name of a [`Symmetry`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a symmetry is none, rotational, mirror, diagonal, quarter-turn or full")]
#[non_exhaustive]
pub struct ParseSymmetryError;

impl FromStr for Symmetry {
    type Err = ParseSymmetryError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let found = NAMES
            .iter()
            .find(|(_, name)| text.eq_ignore_ascii_case(name));
        Ok(found.ok_or(ParseSymmetryError)?.0)
    }
}

#[cfg(feature = "serde")]
crate::as_text::serde_as_text!(Symmetry);
