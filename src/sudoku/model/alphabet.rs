//! The symbols that stand for values.

use crate::ones::ones;

const ALL_LETTERS: u32 = (1 << 26) - 1;

/// The symbols in which the values of a grid are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Alphabet {
    /// `1` to `9`, then letters: `1` to `G` for a side of 16.
    #[default]
    FromOne,
    /// `0` to `9`, then letters: `0` to `F` for a side of 16.
    FromZero,
    /// Letters alone: `A` to `P` for a side of 16.
    Letters,
    /// The letters of a word puzzle, as a set in which bit 0 is `A`. They stand for the values in
    /// alphabetical order.
    Word(u32),
}

impl Alphabet {
    /// The symbol of `value`: `.` for 0, which is a blank, and `?` for what no grid holds.
    pub fn symbol(self, value: u8) -> char {
        let Some(index) = value.checked_sub(1).map(usize::from) else {
            return '.';
        };
        let symbol = match self {
            Self::FromOne => b"123456789ABCDEFGHIJKLMNOP".get(index).copied(),
            Self::FromZero => b"0123456789ABCDEFGHIJKLMNO".get(index).copied(),
            Self::Letters => b"ABCDEFGHIJKLMNOPQRSTUVWXY".get(index).copied(),
            Self::Word(set) => ones(set & ALL_LETTERS).nth(index).map(|it| b'A' + it as u8),
        };
        symbol.map_or('?', char::from)
    }

    /// The value, from 1, that `symbol` stands for in either letter case.
    pub fn value(self, symbol: char) -> Option<u8> {
        let rank = symbol.to_digit(36)? as u8;
        let value = match self {
            Self::FromOne => rank,
            Self::FromZero => rank + 1,
            Self::Letters => rank.checked_sub(9)?,
            Self::Word(_) => (1..=25).find(|&it| self.symbol(it).eq_ignore_ascii_case(&symbol))?,
        };
        (1..=25).contains(&value).then_some(value)
    }
}
