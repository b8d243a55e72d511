//! Keeps track of lines of words, to notice a puzzle that is missing from under its title.

use alloc::format;
use alloc::string::String;

use crate::sudoku::read::ReadError;
use crate::sudoku::read::error::excerpt;

struct Words {
    line: u64,
    text: String,
}

impl Words {
    /// Whether the two differ only in a number, as `Grid 1` and `Grid 2` do.
    fn is_sibling(&self, other: &Self) -> bool {
        let stem = |text: &str| text.replace(char::is_numeric, "");
        self.text != other.text && stem(&self.text) == stem(&other.text)
    }

    fn without_puzzle(self) -> ReadError {
        let cause = format!("there is no puzzle under {}", excerpt(&self.text));
        ReadError::malformed(self.line, cause)
    }
}

#[derive(Default)]
pub(super) struct Titles {
    /// The first line of words, if it came before any record.
    opening: Option<Words>,
    /// The latest title, until a record follows it.
    waiting: Option<Words>,
}

impl Titles {
    /// Whether the input began with words. If not, words among its records are out of place.
    pub fn are_expected(&self) -> bool {
        self.opening.is_some()
    }

    /// Takes a line of words that comes before any record.
    pub fn open_with(&mut self, line: u64, text: &str) {
        let text = text.into();
        self.opening.get_or_insert(Words { line, text });
    }

    /// Takes a title. If its sibling is still waiting, that has lost its puzzle.
    pub fn add(&mut self, line: u64, text: &str) -> Option<ReadError> {
        let text = text.into();
        let title = Words { line, text };
        let lost = self.waiting.take().filter(|old| old.is_sibling(&title));
        self.waiting = Some(title);
        lost.map(Words::without_puzzle)
    }

    /// Something has come for the latest title to stand above.
    pub fn use_up(&mut self) {
        self.waiting = None;
    }

    /// The latest title as a bad record, unless titles are expected.
    pub fn stray(&self) -> Option<ReadError> {
        let title = self.waiting.as_ref().filter(|_| !self.are_expected())?;
        Some(ReadError::not_a_puzzle(title.line, &title.text))
    }

    /// The input has ended, with records or without.
    pub fn finish(&mut self, has_records: bool) -> Option<ReadError> {
        let opening = self.opening.take()?;
        if has_records {
            let lost = self.waiting.take().filter(|last| last.is_sibling(&opening));
            return lost.map(Words::without_puzzle);
        }
        let cause = format!("found no puzzle in or after {}", excerpt(&opening.text));
        Some(ReadError::malformed(opening.line, cause))
    }
}
