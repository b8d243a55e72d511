//! Prints puzzles and solutions in the format that was asked for.

use std::borrow::Cow;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use clap::ValueEnum;
use clap::builder::styling::{AnsiColor, Style};
use quadrille::sudoku::write::{self, Format, Sheet};
use quadrille::sudoku::{Puzzle, Record};

use super::answers::Verdicts;
use super::output;
use super::pipeline::Pipeline;
use crate::status::Failure;

/// The most puzzles in one drawing. They wait in memory, as its height comes first in the file.
const LARGEST_SHEET: usize = 1200;

#[derive(clap::Args)]
pub struct OutputArgs {
    /// How to print [default: grid at a terminal, otherwise line]
    #[arg(long, ignore_case = true)]
    format: Option<OutputFormat>,

    /// A title for the sheet in SVG, and for each puzzle in the other formats but line
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum OutputFormat {
    Line,
    Grid,
    Pencilmarks,
    Csv,
    Json,
    Svg,
}

impl OutputArgs {
    pub fn printer(&self) -> Printer<'_> {
        let usual = if output::is_terminal() {
            OutputFormat::Grid
        } else {
            OutputFormat::Line
        };
        let sheet = self
            .title
            .iter()
            .fold(Sheet::new(), |sheet, title| sheet.title(title));
        Printer {
            format: match self.format.unwrap_or(usual) {
                OutputFormat::Line => Some(Format::Line),
                OutputFormat::Grid => Some(Format::Grid),
                OutputFormat::Pencilmarks => Some(Format::Pencilmarks),
                OutputFormat::Csv => Some(Format::Csv),
                OutputFormat::Json => Some(Format::Json),
                OutputFormat::Svg => None,
            },
            title: self.title.as_deref(),
            sheet: Mutex::new(sheet),
            lost_marks: Once::new(),
        }
    }
}

/// Adds text to a buffer of output, or draws on a sheet that [`finish`](Self::finish) prints.
pub struct Printer<'a> {
    /// `None` for SVG.
    format: Option<Format>,
    title: Option<&'a str>,
    sheet: Mutex<Sheet>,
    lost_marks: Once,
}

impl Printer<'_> {
    /// Whether a classic grid prints as its 81 characters and no more.
    pub fn prints_lines(&self) -> bool {
        self.format == Some(Format::Line)
    }

    /// Sets `pipeline` up so that its verdicts and its order suit the format.
    pub fn adapt<'p>(&self, pipeline: Pipeline<'p>) -> Pipeline<'p> {
        match self.format {
            Some(Format::Json) => pipeline.verdicts(Verdicts::Json),
            Some(_) => pipeline,
            None => pipeline.threads(1).verdicts(Verdicts::Messages),
        }
    }

    pub fn puzzle(&self, record: &Record, out: &mut Vec<u8>) -> Result<(), Failure> {
        let Some(format) = self.format else {
            self.sheet()?.add(record.clone());
            return Ok(());
        };
        if record.puzzle.marks().is_some() && !format.keeps_marks() {
            let warn =
                || output::warn("pencil marks are left out; --format pencilmarks keeps them");
            self.lost_marks.call_once(warn);
        }
        out.extend(format.write(&self.titled(record)).bytes());
        Ok(())
    }

    pub fn solution(
        &self,
        record: &Record,
        solution: Puzzle,
        out: &mut Vec<u8>,
    ) -> Result<(), Failure> {
        let Some(format) = self.format else {
            self.sheet()?.add_solved(record.clone(), solution);
            return Ok(());
        };
        let record = self.titled(record);
        let text = if format == Format::Grid && output::is_terminal() {
            in_colour(record.into_owned(), solution)
        } else {
            format.write_solution(&record, &solution)
        };
        out.extend(text.bytes());
        Ok(())
    }

    pub fn finish(&self) -> Result<(), Failure> {
        let sheet = self.sheet.lock().unwrap_or_else(PoisonError::into_inner);
        if sheet.is_empty() {
            Ok(())
        } else {
            output::print_streamed(&*sheet)
        }
    }

    fn titled<'r>(&self, record: &'r Record) -> Cow<'r, Record> {
        let mut record = Cow::Borrowed(record);
        if let Some(title) = self.title {
            record.to_mut().title = Some(title.into());
        }
        record
    }

    /// The sheet, if it has room for one more.
    fn sheet(&self) -> Result<MutexGuard<'_, Sheet>, Failure> {
        let sheet = self.sheet.lock().unwrap_or_else(PoisonError::into_inner);
        if sheet.len() == LARGEST_SHEET {
            return Err(Failure::usage(format_args!(
                "an SVG holds at most {LARGEST_SHEET} puzzles"
            )));
        }
        Ok(sheet)
    }
}

/// The framed `solution` of `record`, with the givens in bold and the rest in colour.
fn in_colour(mut record: Record, solution: Puzzle) -> String {
    let puzzle = std::mem::replace(&mut record.puzzle, solution);
    write::styled_grid(&record, |cell, symbol, text| {
        let style = match puzzle.values()[cell] {
            0 => AnsiColor::Cyan.on_default(),
            _ => Style::new().bold(),
        };
        *text += &output::paint(style, symbol);
    })
}
