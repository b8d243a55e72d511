//! Patterns for the givens.

use core::fmt;
use core::str::FromStr;

use smallvec::SmallVec;

/// A set of cells that a symmetry maps onto each other, in reading order. They are either all given
/// or all blank.
pub(super) type Orbit = SmallVec<[usize; 8]>;

/// How the givens of a puzzle are laid out. It prints as, and parses from, a name such as
/// `quarter-turn`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// The givens may be anywhere.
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

/// Each symmetry, in the order of the enum, with its name and the transformations that it includes.
/// A transformation is a number: 0 changes nothing, 1 is a half turn, 2 mirrors left and right, and
/// 3 mirrors top and bottom. Adding 4 transposes the result.
const NAMES: [(Symmetry, &str, &[usize]); 6] = [
    (Symmetry::None, "none", &[0]),
    (Symmetry::Rotational, "rotational", &[0, 1]),
    (Symmetry::Mirror, "mirror", &[0, 2]),
    (Symmetry::Diagonal, "diagonal", &[0, 4]),
    (Symmetry::QuarterTurn, "quarter-turn", &[0, 1, 6, 7]),
    (Symmetry::Full, "full", &[0, 1, 2, 3, 4, 5, 6, 7]),
];

impl Symmetry {
    /// The orbit that holds `cell`.
    pub(super) fn orbit(self, cell: usize, side: usize) -> Orbit {
        let (row, column) = (cell / side, cell % side);
        let (up, left) = (side - 1 - row, side - 1 - column);
        let upright = [(row, column), (up, left), (row, left), (up, column)];
        let image = |&nth: &usize| match upright[nth % 4] {
            (row, column) if nth < 4 => row * side + column,
            (row, column) => column * side + row,
        };
        let mut orbit = Orbit::from_iter(NAMES[self as usize].2.iter().map(image));
        orbit.sort_unstable();
        orbit.dedup();
        orbit
    }

    /// Every orbit, in the order of their first cells.
    pub(super) fn orbits(self, side: usize) -> impl Iterator<Item = Orbit> {
        let starting_at = move |cell| Some(self.orbit(cell, side)).filter(|orbit| orbit[0] == cell);
        (0..side * side).filter_map(starting_at)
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
        let found = NAMES.iter().find(|it| text.eq_ignore_ascii_case(it.1));
        Ok(found.ok_or(ParseSymmetryError)?.0)
    }
}

crate::as_text::serde_as_text!(Symmetry);
