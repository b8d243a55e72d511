//! One cell as it is written, before the size and the alphabet give it a meaning.

use crate::sudoku::symbols::BLANK;

/// The symbols `0` to `9` and `A` to `Z` have the ranks 0 to 35.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Blank,
    /// One symbol, by its rank.
    Symbol(u8),
    /// One symbol that has brackets to itself, as in `(4)`.
    Bracketed(u8),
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
pub fn is_blank(c: char) -> bool {
    matches!(c, '.' | '-' | '_' | '*')
}

/// Whether `c` is a digit or a blank, as nearly all of a classic puzzle is.
pub fn is_plain(c: char) -> bool {
    c.is_ascii_digit() || is_blank(c) || matches!(c, 'x' | 'X')
}

/// Pencil marks without the signs that a forum post puts on the cells of a pattern, as in `*689`.
pub fn unflagged(word: &str) -> &str {
    let marks = word.trim_matches(|c| matches!(c, '*' | '#' | '^' | '@' | '-'));
    if marks.len() >= 2 { marks } else { word }
}

impl Token {
    pub fn of_char(c: char) -> Self {
        match c.to_digit(36) {
            Some(rank) => Self::Symbol(rank as u8),
            None if is_blank(c) => Self::Blank,
            None => Self::Bad(c),
        }
    }

    /// The cell that is the whole of `word`.
    pub fn of_word(word: &str) -> Self {
        let word = word.trim();
        match (word.as_bytes(), whole_number(word)) {
            (_, Some(number @ 0..=9)) => Self::Symbol(number),
            (_, Some(number)) => Self::Pair(number),
            ([] | b".." | b"--" | b"__" | b"**" | b"xx" | b"XX" | b"-1", _) => Self::Blank,
            // Python, R and their data frames write these for no value.
            (b"None" | b"NA" | b"NaN" | b"nan" | b"null", _) => Self::Blank,
            (&[only], _) => Self::of_char(only.into()),
            (b"-?", _) => Self::Marks(0),
            ([b'u', b'1'..=b'9'], _) => Self::Entered,
            ([.., b'?'], _) => set_of(&word[..word.len() - 1]).map_or_else(Self::Bad, Self::Marks),
            _ => set_of(unflagged(word)).map_or_else(Self::Bad, Self::Run),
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

    /// Whether it is a blank or one value, whatever the size of the grid.
    pub fn is_single(self) -> bool {
        matches!(self, Self::Blank | Self::Symbol(_) | Self::Pair(_))
    }

    /// What a message calls it.
    pub fn name(self) -> alloc::string::String {
        let symbol = |rank: u8| char::from_digit(rank.into(), 36).unwrap_or('?');
        match self {
            Self::Symbol(rank) | Self::Bracketed(rank) => {
                format!("{:?}", symbol(rank).to_ascii_uppercase())
            }
            Self::Pair(number) => format!("{number}"),
            Self::Bad(c) => format!("{c:?}"),
            _ => "the run of symbols".into(),
        }
    }

    /// The set of the ranks that it shows.
    pub fn ranks(self) -> u64 {
        match self {
            Self::Symbol(rank) | Self::Bracketed(rank) | Self::Pair(rank) => 1 << rank.min(BLANK),
            Self::Run(set) | Self::Marks(set) => set,
            _ => 1 << BLANK,
        }
    }
}

/// A number below 100, also as a spreadsheet may write it: `05`, `5.0`, `5,0` or `5.00E+00`.
fn whole_number(word: &str) -> Option<u8> {
    match word.as_bytes() {
        [b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9'] => word.parse().ok(),
        [_, b'.' | b',', .., b'0'] | [_, _, b'.' | b',', .., b'0'] | [.., b'+', _, _] => {
            let number: f64 = word.replace(',', ".").parse().ok()?;
            (0..100).find(|&whole| f64::from(whole) == number)
        }
        _ => None,
    }
}

/// The ranks of `symbols`, or the first character that is none or comes twice.
fn set_of(symbols: &str) -> Result<u64, char> {
    symbols.chars().try_fold(0, |set, c| match c.to_digit(36) {
        Some(rank) if set >> rank & 1 == 0 => Ok(set | 1 << rank),
        _ => Err(c),
    })
}
