//! One cell as it is written, before the size and the alphabet give it a meaning.

use super::keys::is_among;

/// The symbols `0` to `9` and `A` to `Z` have the ranks 0 to 35.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token {
    Blank,
    /// One symbol, by its rank.
    Symbol(u8),
    /// Two digits: a number, or two pencil marks.
    Pair(u8),
    /// Several symbols, as a set of ranks.
    Run(u64),
    /// A set of ranks that is declared to be pencil marks.
    Marks(u64),
    /// A digit that a player has entered, as SudoCue saves it.
    Entered,
    /// No cell at all, because of this character.
    Bad(char),
}

/// Whether `c` is a blank in every alphabet. `0` and `x` are blanks only where they are no value.
pub(super) fn is_blank(c: char) -> bool {
    matches!(c, '.' | '-' | '_' | '*')
}

/// Whether `c` is a digit or a blank, as nearly all of a classic puzzle is.
pub(super) fn is_plain(c: char) -> bool {
    c.is_ascii_digit() || is_blank(c) || matches!(c, 'x' | 'X')
}

/// Whether `word` is what a spreadsheet makes of a long row of digits, such as `4.3E+78`.
pub(super) fn is_rounded(word: &str) -> bool {
    let digits = word.trim_end_matches(|c: char| c.is_ascii_digit());
    matches!(digits.as_bytes(), [b'0'..=b'9', .., b'E' | b'e', b'+'])
        && (word[digits.len()..].parse()).is_ok_and(|exponent: u16| exponent >= 11)
}

/// Whether `word` is a spreadsheet's error, such as `#N/A` or `#VALUE!`, in any language.
pub(super) fn is_error_value(word: &str) -> bool {
    let code = word.strip_prefix('#').unwrap_or_default();
    let is_name = code.len() > 3 && !code.contains(|c: char| c.is_lowercase() || c == ' ');
    is_among("N/A N/D NV", code)
        || is_name && code.ends_with(['!', '?'])
        || word.starts_with("Err:")
}

/// Whether `word` is what a spreadsheet or a program writes for a value that it has lost.
pub(super) fn is_lost(word: &str) -> bool {
    let names = "n/a na nan null none undefined error \"\"";
    is_among(names, word) || is_error_value(word) || is_rounded(word)
}

/// Pencil marks without the signs that a forum post puts on the cells of a pattern.
pub(super) fn unflagged(word: &str) -> &str {
    let marks = word.trim_matches(['*', '#', '^', '@', '-']);
    if marks.len() >= 2 { marks } else { word }
}

impl Token {
    /// The letter that is a blank wherever it is no value.
    pub const X: Self = Self::Symbol(33);

    pub fn of_char(c: char) -> Self {
        match c.to_digit(36) {
            Some(rank) => Self::Symbol(rank as u8),
            None if is_blank(c) => Self::Blank,
            None => Self::Bad(c),
        }
    }

    /// Whether it is a blank or one value, whatever the size of the grid.
    pub fn is_single(self) -> bool {
        matches!(self, Self::Blank | Self::Symbol(_) | Self::Pair(_))
    }

    /// The cell that is the whole of `word`.
    pub fn of_word(word: &str) -> Self {
        let word = word.trim();
        match word.as_bytes() {
            [] | b".." | b"--" | b"__" | b"**" | b"xx" | b"XX" | b"-1" => Self::Blank,
            &[only] => Self::of_char(only.into()),
            &[b'0', ones @ b'0'..=b'9'] => Self::Symbol(ones - b'0'),
            &[tens @ b'1'..=b'9', ones @ b'0'..=b'9'] => {
                Self::Pair((tens - b'0') * 10 + ones - b'0')
            }
            b"-?" => Self::Marks(0),
            [b'u', b'1'..=b'9'] => Self::Entered,
            [_, .., b'?'] => set_of(&word[..word.len() - 1]).map_or_else(Self::Bad, Self::Marks),
            _ => match whole_number(word) {
                Some(number @ 0..=9) => Self::Symbol(number),
                Some(number) => Self::Pair(number),
                None => set_of(unflagged(word)).map_or_else(Self::Bad, Self::Run),
            },
        }
    }

    /// The cell of a 729-character line: the nine digits, each in its place or blanked out.
    pub fn of_nine_marks(marks: &[u8]) -> Self {
        let add = |set: u64, (digit, &mark): (u8, &u8)| match Self::of_char(mark.into()) {
            Self::Blank | Self::Symbol(0) => Ok(set),
            Self::Symbol(rank) if rank == digit => Ok(set | 1 << rank),
            _ => Err(char::from(mark)),
        };
        ((1..).zip(marks).try_fold(0, add)).map_or_else(Self::Bad, Self::of_set)
    }

    /// The cell that may hold just the ranks in `set`. One alone is a given.
    pub fn of_set(set: u64) -> Self {
        match set.count_ones() {
            1 => Self::Symbol(set.ilog2() as u8),
            _ => Self::Marks(set),
        }
    }
}

/// A small whole number as a spreadsheet may write it: `5.0`, `5,0` or `5.00E+00`.
fn whole_number(word: &str) -> Option<u8> {
    let has_fraction = matches!(word.find(['.', ',']), Some(1 | 2)) && word.ends_with('0');
    let is_number = has_fraction || word.contains("E+") || word.contains("e+");
    let number: f64 = is_number.then(|| word.replace(',', ".").parse().ok())??;
    (0..100).find(|&whole| f64::from(whole) == number)
}

/// The ranks of `symbols`, or the first character that is none or comes twice.
fn set_of(symbols: &str) -> Result<u64, char> {
    symbols.chars().try_fold(0, |set, c| match c.to_digit(36) {
        Some(rank) if set >> rank & 1 == 0 => Ok(set | 1 << rank),
        _ => Err(c),
    })
}
