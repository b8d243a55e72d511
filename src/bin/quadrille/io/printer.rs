//! Prints puzzles and solutions in the format that was asked for.

use std::borrow::Cow;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use clap::ValueEnum;
use clap::builder::styling::{AnsiColor, Style};
use quadrille::sudoku::write::{Format, Sheet};
use quadrille::sudoku::{Puzzle, Record};

use crate::io::output;
use crate::io::pipeline::Pipeline;
use crate::status::Failure;

/// The most puzzles in one drawing, which is held in memory until the last has come.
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
            Some(format) => pipeline.json(format == Format::Json),
            None => pipeline.threads(1).drawing(),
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
        let symbols = || {
            solution
                .values()
                .iter()
                .map(|&value| record.alphabet.symbol(value))
        };
        let text = match self.format {
            None => {
                self.sheet()?.add_solved(record.clone(), solution);
                return Ok(());
            }
            Some(Format::Line) => symbols().chain(['\n']).collect(),
            Some(Format::Json) => {
                let object = Format::Json.write(&self.titled(record));
                let members = object.strip_suffix("}\n").unwrap_or(&object);
                format!(
                    "{members},\"solution\":\"{}\"}}\n",
                    symbols().collect::<String>()
                )
            }
            Some(format) => {
                let mut solved = self.titled(record).into_owned();
                solved.puzzle = solution;
                let text = format.write(&solved);
                if format == Format::Grid && output::has_colour() {
                    colour(&text, &record.puzzle)
                } else {
                    text
                }
            }
        };
        out.extend(text.bytes());
        Ok(())
    }

    pub fn finish(&self) -> Result<(), Failure> {
        let sheet = self.sheet.lock().unwrap_or_else(PoisonError::into_inner);
        if sheet.is_empty() {
            Ok(())
        } else {
            output::print(sheet.to_string())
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

/// The framed `solution` of `puzzle`, with the givens in bold and the rest in colour.
fn colour(solution: &str, puzzle: &Puzzle) -> String {
    let mut givens = puzzle.values().iter();
    let mut text = String::new();
    for line in solution.split_inclusive('\n') {
        for c in line.chars() {
            match (line.starts_with('|') && c.is_alphanumeric()).then(|| givens.next()) {
                None => text.push(c),
                Some(Some(0)) => text += &output::paint(AnsiColor::Cyan.on_default(), c),
                Some(_) => text += &output::paint(Style::new().bold(), c),
            }
        }
    }
    text
}
