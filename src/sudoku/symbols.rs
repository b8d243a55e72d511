//! How a file names its alphabet, and how to tell the alphabet of one that does not.
//!
//! A symbol's rank is its worth as a digit in base 36.

use alloc::string::String;

use super::Alphabet;

impl Alphabet {
    /// Its first and last symbols in a grid of `side`, such as `0-F`, or all the letters of a word.
    pub(crate) fn name(self, side: usize) -> String {
        match self {
            Self::Word(_) => (1..=side as u8).map(|value| self.symbol(value)).collect(),
            _ => alloc::format!("{}-{}", self.symbol(1), self.symbol(side as u8)),
        }
    }

    /// The alphabet that has this [`name`](Self::name), or whose symbols `name` lists in order.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let symbols = name
            .replace(|c: char| !c.is_alphanumeric(), "")
            .to_ascii_uppercase();
        let letters = symbols.bytes().filter(u8::is_ascii_uppercase);
        let word = Self::Word(letters.fold(0, |set, letter| set | 1 << (letter - b'A')));
        let is_range = matches!(name.as_bytes(), [_, b'-', _]);
        let fits = |alphabet: &Self| match is_range {
            true => symbols.starts_with(alphabet.symbol(1)) && *alphabet != word,
            false => {
                symbols.len() >= 4
                    && (1..=26)
                        .zip(symbols.chars())
                        .all(|(value, c)| alphabet.symbol(value) == c)
            }
        };
        [Self::FromOne, Self::FromZero, Self::Letters, word]
            .into_iter()
            .find(fits)
    }

    /// The value of each rank in a grid of `side`. `0` and `X` are blanks where they are no value.
    pub(crate) fn meanings(self, side: usize) -> [Option<u8>; 36] {
        let mut meanings = [None; 36];
        (meanings[0], meanings[X]) = (Some(0), Some(0));
        for value in 1..=side as u8 {
            if let Some(rank) = self.symbol(value).to_digit(36) {
                meanings[rank as usize] = Some(value);
            }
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
        // Nine letters that are not A to I are those of a word.
        let word = (self.ranks >> 10) as u32;
        if side == 9 && digits == 0 && word.count_ones() == 9 && letters >> 9 != 0 {
            return Some(Alphabet::Word(word));
        }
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
