//! A set of the values of a puzzle of any shape.

use core::fmt;

use crate::ones::set_operators;

/// A set of values from 1 to 32, such as the pencil marks of a cell.
///
/// ```
/// use quadrille::sudoku::ValueSet;
///
/// let marks = ValueSet::up_to(4) - ValueSet::of(2);
/// assert_eq!(Vec::from_iter(marks.iter()), [1, 3, 4]);
/// assert_eq!(marks.bits(), 0b1101);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
#[must_use]
pub struct ValueSet(u32);

impl ValueSet {
    /// No values.
    pub const EMPTY: Self = Self(0);

    /// The set whose value 1 is the lowest bit of `bits`, and so on up.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The inverse of [`from_bits`](Self::from_bits).
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// The set of just `value`. It is empty for 0, which stands for a blank, and for a value above 32.
    pub const fn of(value: u8) -> Self {
        Self(1_u32.unbounded_shl((value as u32).wrapping_sub(1)))
    }

    /// The values from 1 to `last`.
    pub const fn up_to(last: usize) -> Self {
        Self(if last < 32 { (1 << last) - 1 } else { u32::MAX })
    }

    /// Whether it has `value`.
    pub const fn contains(self, value: u8) -> bool {
        self.0 & Self::of(value).0 != 0
    }

    /// How many values it has.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it has no value.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Its lowest value.
    pub fn lowest(self) -> Option<u8> {
        self.iter().next()
    }

    /// Its highest value.
    pub fn highest(self) -> Option<u8> {
        self.0.checked_ilog2().map(|bit| bit as u8 + 1)
    }

    /// Its values, ascending.
    pub fn iter(self) -> impl Iterator<Item = u8> + Clone {
        crate::ones::ones(self.0).map(|bit| bit as u8 + 1)
    }
}

impl FromIterator<u8> for ValueSet {
    fn from_iter<I: IntoIterator<Item = u8>>(values: I) -> Self {
        (values.into_iter()).fold(Self::EMPTY, |set, value| set | Self::of(value))
    }
}

set_operators!(ValueSet);

impl fmt::Debug for ValueSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
