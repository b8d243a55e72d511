//! The SVG or PDF that a command is filling.
//!
//! A document can only be printed whole, so it waits here until the command is done. It is a global
//! so that any thread which ends the program at a time limit can print it first.

use std::fmt::Display;
use std::sync::{Mutex, MutexGuard, PoisonError};

use quadrille::sudoku::Record;
use quadrille::sudoku::book::Sheet;

use super::{fonts, output, watchdog};
use crate::status::Failure;

/// The most puzzles in one drawing. They wait in memory, as its height comes first in the file.
pub const MOST_PUZZLES: u64 = 1200;

static DRAWING: Mutex<Option<Drawing>> = Mutex::new(None);

struct Drawing {
    sheet: Sheet,
    is_pdf: bool,
}

/// The right to use the drawing. Other threads that need it wait until this is dropped.
pub struct Lock(MutexGuard<'static, Option<Drawing>>);

pub fn lock() -> Lock {
    Lock(DRAWING.lock().unwrap_or_else(PoisonError::into_inner))
}

/// Refuses a `record` whose title the drawing cannot show.
pub fn check_record(record: &Record) -> Result<(), Failure> {
    let place = format_args!("the title at line {}", record.line);
    lock().check_title(record.title.as_deref(), place)
}

impl Lock {
    pub fn begin(&mut self, sheet: Sheet, is_pdf: bool) {
        *self.0 = Some(Drawing { sheet, is_pdf });
    }

    pub fn sheet(&mut self) -> &mut Sheet {
        let drawing = self.0.as_mut();
        &mut drawing.expect("it is begun and not yet printed").sheet
    }

    /// Finds the fonts that a PDF needs for `title`, or refuses it, naming its `place`.
    pub fn check_title(&mut self, title: Option<&str>, place: impl Display) -> Result<(), Failure> {
        let (
            Some(title),
            Some(Drawing {
                sheet,
                is_pdf: true,
            }),
        ) = (title, &mut *self.0)
        else {
            return Ok(());
        };
        fonts::provide(sheet, title).map_err(|error| {
            Failure::usage(format_args!(
                "{place}: {error}; name a font that does with --font FILE, or use --format svg"
            ))
        })
    }

    /// Prints the drawing, unless there is none, it is empty or it is printed already.
    pub fn print(&mut self) -> Result<(), Failure> {
        match self.0.take().filter(|drawing| !drawing.sheet.is_empty()) {
            None => Ok(()),
            Some(Drawing {
                sheet,
                is_pdf: true,
            }) => output::print(watchdog::excuse(|| sheet.to_pdf()).map_err(Failure::usage)?),
            Some(Drawing { sheet, .. }) => output::print_streamed(sheet),
        }
    }
}
