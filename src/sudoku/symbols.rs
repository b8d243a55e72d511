//! How a file names its alphabet, and how to tell the alphabet of one that does not.
//!
//! A symbol's *rank* is its worth as a digit in base 36, so `7` has the rank 7 and `A` the rank 10.

use alloc::string::String;

use super::Alphabet;

/// The rank of `X`, which is a blank wherever it is no value.
pub(crate) const X: u8 = 33;
/// The rank that stands for a blank such as `.`.
pub(crate) const BLANK: u8 = 63;

impl Alphabet {
    /// Its first and last symbols in a grid of `side`, such as `0-F`, or all the letters of a word.
    pub(crate) fn name(self, side: usize) -> String {
        match self {
            Self::Word(_) => (1..=side as u8).map(|value| self.symbol(value)).collect(),
            _ => format!("{}-{}", self.symbol(1), self.symbol(side as u8)),
        }
    }

    /// The alphabet that has this [`name`](Self::name), or whose symbols `name` lists in order.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let symbols = String::from_iter(name.to_ascii_uppercase().matches(char::is_alphanumeric));
        let letters = symbols.bytes().filter(u8::is_ascii_uppercase);
        let word = Self::Word(letters.fold(0, |set, letter| set | 1 << (letter - b'A')));
        let spell = |it: &Self| String::from_iter((1..=25).map(|value| it.symbol(value)));
        let mut alphabets = [Self::FromOne, Self::FromZero, Self::Letters, word].into_iter();
        match name.as_bytes() {
            [_, b'-', _] => alphabets.find(|it| symbols.starts_with(it.symbol(1)) && *it != word),
            _ => alphabets.find(|it| symbols.len() >= 4 && spell(it).starts_with(&symbols)),
        }
    }

    /// The value of each rank in a grid of `side`. `0` and `X` are blanks where they are no value.
    pub(crate) fn meanings(self, side: usize) -> [Option<u8>; 36] {
        let mut meanings = [None; 36];
        meanings[0] = Some(0);
        meanings[usize::from(X)] = Some(0);
        for value in 1..=side as u8 {
            if let Some(rank) = self.symbol(value).to_digit(36) {
                meanings[rank as usize] = Some(value);
            }
        }
        meanings
    }

    /// The alphabet of a grid of `side` whose cells have these sets of ranks. `None` if `0` could be
    /// a blank as well as a value.
    pub(crate) fn guess(side: usize, cells: impl Iterator<Item = u64>) -> Option<Self> {
        let count = |(ranks, zeros), cell| (ranks | cell, zeros + usize::from(cell == 1));
        let (ranks, zeros): (u64, usize) = cells.fold((0, 0), count);
        let (has_digits, blanks) = (ranks & 0b11_1111_1110 != 0, ranks & (1 << BLANK | 1 << X));
        let (word, letters) = ((ranks >> 10) as u32, (ranks ^ blanks) >> 10);
        Some(match side {
            // Nine letters that are not A to I are those of a word.
            9 if !has_digits && word.count_ones() == 9 && letters >> 9 != 0 => Self::Word(word),
            _ if !has_digits && letters != 0 => Self::Letters,
            _ if side <= 9 || ranks & 1 == 0 => Self::FromOne,
            // As a value, 0 stands at most once in a row, and leaves no room for the symbol of `side`.
            _ if ranks >> side & 1 == 0 && zeros <= side => Self::FromZero,
            _ if blanks == 0 => Self::FromOne,
            _ => return None,
        })
    }
}
