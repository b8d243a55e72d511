//! The records that are ready, and the notes for the next one.
//!
//! Notes on a line of their own hold for the next grid, or for all the one-line puzzles and documents
//! that follow. They add to those before them, unless a record has used those.

use alloc::collections::VecDeque;
use alloc::string::String;

use super::caveats::Caveat;
use super::context::Context;
use super::draft::Item;
use crate::sudoku::Record;

/// What a record takes up.
#[derive(Clone, Copy, PartialEq)]
pub enum Span {
    Line,
    Grid,
    /// A value of JSON or XML.
    Value,
}

#[derive(Default)]
pub struct Queue {
    pub context: Context,
    pub ready: VecDeque<Item>,
    /// The title of the next record.
    pub title: Option<String>,
    /// What the latest record took up.
    pub latest: Option<Span>,
    /// The latest record, unless it was an error.
    pub latest_record: Option<Record>,
    /// The line of the latest notes, until a record uses them.
    pub unused_notes: Option<u64>,
}

impl Queue {
    /// Adds a record, which uses up the title and the notes.
    pub fn send(&mut self, span: Span, mut item: Item) {
        let title = self.title.take().filter(|_| span != Span::Value);
        if let (Some(title), Ok(found)) = (title, &mut item) {
            found.caveats.add(Caveat::Title(title));
        }
        self.latest_record = item.as_ref().ok().map(|found| found.record.clone());
        (self.latest, self.unused_notes) = (Some(span), None);
        self.ready.push_back(item);
    }

    /// Whether the latest record took up one line.
    pub fn is_listing(&self) -> bool {
        self.latest == Some(Span::Line)
    }
}
