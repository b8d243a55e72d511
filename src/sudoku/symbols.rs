//! How a file names its alphabet, and how to tell the alphabet of one that does not.
//!
//! A symbol's rank is its worth as a digit in base 36.

use super::Alphabet;

impl Alphabet {
    /// Its first and last symbols in a grid of `side`, such as `0-F`.
    pub(crate) fn range(self, side: usize) -> alloc::string::String {
        alloc::format!("{}-{}", self.symbol(1), self.symbol(side as u8))
    }

    /// The alphabet of a [`range`](Self::range).
    pub(crate) fn from_range(range: &str) -> Option<Self> {
        match range.as_bytes() {
            [b'1', b'-', _] => Some(Self::FromOne),
            [b'0', b'-', _] => Some(Self::FromZero),
            [b'A' | b'a', b'-', _] => Some(Self::Letters),
            _ => None,
        }
    }

    /// The value of each rank in a grid of `side`. `0` and `X` are blanks where they are no value.
    pub(crate) fn meanings(self, side: usize) -> [Option<u8>; 36] {
        let mut meanings = [None; 36];
        (meanings[0], meanings[X]) = (Some(0), Some(0));
        let first = match self {
            Self::FromZero => 0,
            Self::FromOne => 1,
            Self::Letters => 10,
        };
        for (meaning, value) in meanings[first..first + side].iter_mut().zip(1..) {
            *meaning = Some(value);
        }
        meanings
    }
}

/// The rank of `X`.
const X: usize = 33;

/// Counts the symbols of a grid, to tell its alphabet.
#[derive(Default)]
pub(crate) struct SymbolsSeen {
    /// The ranks that occur.
    ranks: u64,
    zeros: usize,
    has_blanks: bool,
    zero_is_a_mark: bool,
}

impl SymbolsSeen {
    pub(crate) fn add(&mut self, rank: u8) {
        self.ranks |= 1 << rank.min(63);
        self.zeros += usize::from(rank == 0);
    }

    pub(crate) fn add_blank(&mut self) {
        self.has_blanks = true;
    }

    pub(crate) fn add_marks(&mut self, ranks: u64) {
        self.ranks |= ranks;
        self.zero_is_a_mark |= ranks & 1 != 0;
    }

    /// The alphabet of a grid of `side`, unless `0` could be a blank as well as a value.
    pub(crate) fn alphabet(&self, side: usize) -> Option<Alphabet> {
        let digits = self.ranks & 0b11_1111_1110;
        let letters = self.ranks >> 10 & !(1 << (X - 10));
        if digits == 0 && letters != 0 {
            return Some(Alphabet::Letters);
        }
        if side > 9 && self.zero_is_a_mark {
            return Some(Alphabet::FromZero);
        }
        if side <= 9 || self.zeros == 0 {
            return Some(Alphabet::FromOne);
        }
        if self.ranks >> side & 1 == 0 && self.zeros <= side {
            return Some(Alphabet::FromZero);
        }
        (!self.has_blanks && self.ranks >> X & 1 == 0).then_some(Alphabet::FromOne)
    }
}
