//! Lines of Interactive Sudoku Solver's constraints, which may be one puzzle or a list of them.

use alloc::string::String;

use super::line;
use crate::sudoku::read::common::{Context, ErrorKind, Item, ReadError, source, words};

/// The lines of one puzzle, as far as they have come.
pub struct Constraints {
    first: u64,
    text: String,
    /// The first line has several constraints or givens, so it may be a puzzle by itself.
    opens_whole: bool,
    /// It stands directly under another puzzle, of which it may be the rest.
    follows: bool,
    is_unclear: bool,
}

impl Constraints {
    /// `line` as the start of a puzzle, if it is constraints.
    pub fn starting(first: u64, line: &str, follows: bool) -> Option<Self> {
        words::is_constraints(line).then(|| Self {
            first,
            text: line.into(),
            opens_whole: is_whole(line),
            follows: follows && !line.starts_with(".Shape"),
            is_unclear: false,
        })
    }

    /// Adds `line`, unless it is no part of this puzzle.
    pub fn join(&mut self, line: &str, context: &Context) -> bool {
        if !words::is_constraints(line) {
            // An editor may have wrapped the text in the middle of a constraint.
            let is_rest = line.contains('~') && !line.contains([' ', '/', '{']);
            self.is_unclear |= is_rest;
            return is_rest;
        }
        let may_be_next = is_whole(line) && self.opens_whole && !self.is_unclear;
        if is_whole(line) && line.starts_with(".Shape") && self.text.contains(".Shape")
            || may_be_next && (self.follows || self.read(context).is_ok_and(|it| it.is_proper()))
        {
            return false;
        }
        self.is_unclear |= may_be_next;
        // Past this length it is past the limits on rules too.
        if self.text.len() <= source::LONGEST_LINE {
            self.text += line;
        }
        true
    }

    /// The outcome, once no more lines belong to it.
    pub fn finish(self, context: &Context) -> Item {
        let item = self.read(context);
        if self.is_unclear || self.follows && item.as_ref().is_ok_and(|it| !it.is_proper()) {
            let cause = "these lines of constraints could be one puzzle or several";
            return Err(ReadError::new(self.first, ErrorKind::AmbiguousLines, cause));
        }
        item
    }

    fn read(&self, context: &Context) -> Item {
        let refusal = || Err(ReadError::not_a_puzzle(self.first, &self.text));
        line::read(self.first, &self.text, context).unwrap_or_else(refusal)
    }
}

/// Whether `line` has several constraints or givens.
fn is_whole(line: &str) -> bool {
    let has_givens = line.starts_with(".~") && line[2..].contains('~');
    has_givens || line[1..].trim_end_matches('.').contains('.')
}
