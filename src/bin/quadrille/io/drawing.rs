//! The SVG or PDF that a command is filling, and the end of the program, at which it is printed.
//!
//! A document can only be printed whole, so it waits here until the command is done. It is a global
//! so that any thread which ends the program at a time limit can print it first.

use std::fmt::{Display, Write};
use std::sync::{LazyLock, Mutex};

use anyhow::{Result, bail};
use quadrille::Stop;
use quadrille::sudoku::Record;
use quadrille::sudoku::book::Sheet;

use super::status::Status;
use super::{fonts, output, watchdog};

/// The most puzzles in one drawing. They wait in memory, as its height comes first in the file.
pub const MOST_PUZZLES: u64 = 1200;
/// The most characters in a title. Long before that, it has shrunk too far to be read.
const LONGEST_TITLE: usize = 2000;

static DRAWING: LazyLock<Mutex<Drawing>> = LazyLock::new(Mutex::default);

#[derive(Default)]
struct Drawing {
    sheet: Sheet,
    is_pdf: bool,
    /// How many puzzles and further solutions are on the sheet.
    count: u64,
}

pub fn begin(sheet: Sheet, is_pdf: bool) {
    let mut drawing = DRAWING.lock().unwrap();
    drawing.sheet = sheet;
    drawing.is_pdf = is_pdf;
}

/// Refuses `count` puzzles if they are too many.
pub fn check_count(count: u64) -> Result<()> {
    if count > MOST_PUZZLES {
        bail!("an SVG or PDF holds at most {MOST_PUZZLES} puzzles");
    }
    Ok(())
}

/// Finds the fonts that a PDF needs for `title`. If there are none, or the title is too long for a
/// drawing, it is refused, naming its `place`.
pub fn check_title(title: Option<&str>, place: impl Display) -> Result<()> {
    if title.is_some_and(|title| title.chars().count() > LONGEST_TITLE) {
        bail!("{place}: a title in an SVG or PDF has at most {LONGEST_TITLE} characters");
    }
    let mut drawing = DRAWING.lock().unwrap();
    if let Some(title) = title.filter(|_| drawing.is_pdf)
        && let Err(error) = fonts::provide(&mut drawing.sheet, title)
    {
        bail!("{place}: {error}; name a font that does with --font FILE, or use --format svg");
    }
    Ok(())
}

/// Refuses a `record` whose title the drawing cannot show.
pub fn check_record(record: &Record) -> Result<()> {
    let place = format_args!("the title at line {}", record.line);
    check_title(record.title.as_deref(), place)
}

/// Has `draw` put `record` on the sheet, if the sheet can take it. Returns the text to print for it,
/// which is empty.
pub fn add(record: &Record, draw: impl FnOnce(&mut Sheet, Record)) -> Result<String> {
    check_record(record)?;
    let mut drawing = DRAWING.lock().unwrap();
    drawing.count += 1;
    check_count(drawing.count)?;
    draw(&mut drawing.sheet, record.clone());
    Ok(String::new())
}

/// Ends the program with the `outcome` of its command, from any thread. If the command is done or
/// has reached a limit, what it has drawn is printed first.
pub fn finish(outcome: Result<()>) -> ! {
    // The lock is kept to the end, so that no other thread goes on as if nothing were missing.
    let Drawing { sheet, is_pdf, .. } = &*DRAWING.lock().unwrap();
    let message = outcome.as_ref().err().map(|error| format!("{error:#}"));
    let status = match outcome {
        Ok(()) => Status::Success.raise(),
        Err(error) if error.is::<Stop>() => Status::Stopped,
        Err(_) => output::exit(Status::Error, message),
    };
    match is_pdf {
        _ if sheet.is_empty() => {}
        false => _ = write!(output::Buffer::default(), "{sheet}"),
        true => match watchdog::excuse(|| sheet.to_pdf()) {
            Ok(pdf) => output::print(pdf),
            Err(error) => output::exit(Status::Error, Some(error.to_string())),
        },
    }
    output::exit(status, message)
}
