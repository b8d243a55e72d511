//! A puzzle as a file holds it.

use alloc::string::String;

use super::{Alphabet, Puzzle};
use crate::sudoku::Grid;

/// A puzzle, with what a file says about it. Make one from a [`Puzzle`] or a [`Grid`] with `from`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Record {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The symbols in which it is written.
    pub alphabet: Alphabet,
    /// Its title, if it has one.
    pub title: Option<String>,
    /// The line on which it starts, from 1; 0 if it was not read from a file.
    pub line: u64,
    /// The rules as its setter put them in prose. No solver reads them.
    #[cfg_attr(feature = "serde", serde(default))]
    pub ruleset: Option<String>,
}

impl From<Puzzle> for Record {
    fn from(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            alphabet: Alphabet::default(),
            title: None,
            line: 0,
            ruleset: None,
        }
    }
}

impl From<Grid> for Record {
    fn from(grid: Grid) -> Self {
        Puzzle::from(grid).into()
    }
}

/// Whether `c` would break a line, command a terminal, reverse the text after it or be illegal in XML.
pub(crate) fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// `title` with a space in place of each unsafe character.
pub(crate) fn one_line(title: &str) -> String {
    title.replace(is_unsafe, " ")
}
