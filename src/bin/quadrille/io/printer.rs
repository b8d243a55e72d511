//! Prints puzzles and solutions in the format that was asked for.

use std::borrow::Cow;
use std::fmt::Display;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use clap::ValueEnum;
use clap::builder::styling::{AnsiColor, Style};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use quadrille::Limits;
use quadrille::sudoku::write::{self, Format, Paper, Sheet};
use quadrille::sudoku::{AutoSolver, Puzzle, Record};

use super::answers::Verdicts;
use super::output;
use super::pipeline::Pipeline;
use crate::status::Failure;

/// The most puzzles in one drawing. They wait in memory, as its height comes first in the file.
const LARGEST_SHEET: u64 = 1200;
/// The most steps to spend on solving a puzzle for a book.
const EFFORT: u64 = 10_000_000;
const BOOKS: &str = "Books (--format pdf, or svg with any of these)";

#[derive(clap::Args)]
pub struct OutputArgs {
    /// How to print [default: grid at a terminal, otherwise line]
    #[arg(long, ignore_case = true)]
    format: Option<OutputFormat>,

    /// A title for the pages of SVG or PDF, and for each puzzle in the other formats but line
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,

    /// The size of the pages [default: a4]
    #[arg(long, ignore_case = true, help_heading = BOOKS)]
    paper: Option<PaperSize>,

    /// How many puzzles a page of a book has [default: as many as suit their size]
    #[arg(long, value_name = "N", help_heading = BOOKS, value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|n| n.parse::<usize>()))]
    per_page: Option<usize>,

    /// End a book with the solutions
    #[arg(long, help_heading = BOOKS)]
    solutions: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum PaperSize {
    A4,
    Letter,
}

#[derive(Clone, Copy, ValueEnum)]
enum OutputFormat {
    Line,
    Grid,
    Pencilmarks,
    Csv,
    Json,
    Svg,
    Pdf,
}

impl OutputArgs {
    pub fn printer(&self) -> Result<Printer<'_>, Failure> {
        let usual = if output::is_terminal() {
            OutputFormat::Grid
        } else {
            OutputFormat::Line
        };
        let format = match self.format.unwrap_or(usual) {
            OutputFormat::Line => Some(Format::Line),
            OutputFormat::Grid => Some(Format::Grid),
            OutputFormat::Pencilmarks => Some(Format::Pencilmarks),
            OutputFormat::Csv => Some(Format::Csv),
            OutputFormat::Json => Some(Format::Json),
            OutputFormat::Svg | OutputFormat::Pdf => None,
        };
        if format.is_some() && self.is_book() {
            return Err(Failure::usage(
                "--paper, --per-page and --solutions need --format pdf or svg",
            ));
        }
        if self.is_pdf() && output::is_terminal() {
            return Err(Failure::usage(
                "a PDF is not for the terminal; add `> book.pdf`",
            ));
        }
        let printer = Printer {
            format,
            args: self,
            sheet: Mutex::new(self.sheet()),
            drawn: AtomicU64::new(0),
            lost_marks: Once::new(),
            rare_letters: Once::new(),
        };
        printer.check_letters(self.title.as_deref(), "--title");
        Ok(printer)
    }

    fn is_pdf(&self) -> bool {
        matches!(self.format, Some(OutputFormat::Pdf))
    }

    fn is_book(&self) -> bool {
        self.is_pdf() || self.paper.is_some() || self.per_page.is_some() || self.solutions
    }

    fn sheet(&self) -> Sheet {
        let sheet = self
            .title
            .as_deref()
            .into_iter()
            .fold(Sheet::new(), Sheet::title);
        let sheet = self.per_page.into_iter().fold(sheet, Sheet::per_page);
        match self.paper {
            _ if !self.is_book() => sheet,
            Some(PaperSize::Letter) => sheet.book(Paper::Letter),
            Some(PaperSize::A4) | None => sheet.book(Paper::A4),
        }
    }
}

/// Adds text to a buffer of output, or draws on a sheet that [`finish`](Self::finish) prints.
pub struct Printer<'a> {
    /// `None` for SVG and PDF.
    format: Option<Format>,
    args: &'a OutputArgs,
    sheet: Mutex<Sheet>,
    /// How many puzzles and further solutions are on the sheet.
    drawn: AtomicU64,
    lost_marks: Once,
    rare_letters: Once,
}

/// Which of the solutions of its puzzle one is.
#[derive(Clone, Copy)]
pub enum Which {
    Only,
    /// There may be others.
    First,
    Further,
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

    /// Refuses `count` puzzles if they are too many for the format.
    pub fn check_count(&self, count: u64) -> Result<(), Failure> {
        if self.format.is_none() && count > LARGEST_SHEET {
            return Err(Failure::usage(format_args!(
                "an SVG or PDF holds at most {LARGEST_SHEET} puzzles"
            )));
        }
        Ok(())
    }

    pub fn puzzle(&self, record: &Record, out: &mut Vec<u8>) -> Result<(), Failure> {
        let Some(format) = self.format else {
            return self.draw_unsolved(record);
        };
        if record.puzzle.marks().is_some() && !format.keeps_marks() {
            let warn =
                || output::warn("pencil marks are left out; --format pencilmarks keeps them");
            self.lost_marks.call_once(warn);
        }
        out.extend(format.write(&self.titled(record)).bytes());
        Ok(())
    }

    /// [`puzzle`](Self::puzzle), for one that is known to have `solution` and no other.
    pub fn proved(
        &self,
        record: &Record,
        solution: Puzzle,
        out: &mut Vec<u8>,
    ) -> Result<(), Failure> {
        match self.format {
            Some(_) => self.puzzle(record, out),
            None => self.draw(record, solution, Which::Only),
        }
    }

    pub fn solution(
        &self,
        record: &Record,
        solution: Puzzle,
        which: Which,
        out: &mut Vec<u8>,
    ) -> Result<(), Failure> {
        let Some(format) = self.format else {
            if self.args.solutions {
                return self.draw(record, solution, which);
            }
            self.sheet(record)?.add_solved(record.clone(), solution);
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
        } else if self.args.is_pdf() {
            output::print(sheet.to_pdf().map_err(Failure::usage)?)
        } else {
            output::print_streamed(&*sheet)
        }
    }

    /// Draws a puzzle with its blanks, and leaves its `solution` for the back of a book.
    fn draw(&self, record: &Record, solution: Puzzle, which: Which) -> Result<(), Failure> {
        let mut sheet = self.sheet(record)?;
        match which {
            Which::Only if self.args.is_book() => sheet.add_with_level(record.clone()),
            Which::Only | Which::First => sheet.add(record.clone()),
            Which::Further => {}
        }
        if self.args.solutions {
            sheet.append_solution(solution);
        }
        Ok(())
    }

    /// Draws a puzzle that the command has not solved. A book needs that for the level.
    fn draw_unsolved(&self, record: &Record) -> Result<(), Failure> {
        if self.args.is_book() {
            let mut solver = AutoSolver::new().limits(Limits::new().steps(EFFORT));
            match solver.solve(&record.puzzle) {
                Ok(solution) => return self.draw(record, solution, Which::Only),
                Err(error) => {
                    let number = self.drawn.load(Relaxed) + 1;
                    output::warn(format_args!(
                        "puzzle {number} gets no level or solution: {error}"
                    ));
                }
            }
        }
        self.sheet(record)?.add(record.clone());
        Ok(())
    }

    fn titled<'r>(&self, record: &'r Record) -> Cow<'r, Record> {
        let mut record = Cow::Borrowed(record);
        if let Some(title) = &self.args.title {
            record.to_mut().title = Some(title.into());
        }
        record
    }

    /// The sheet, if it can take `record`.
    fn sheet(&self, record: &Record) -> Result<MutexGuard<'_, Sheet>, Failure> {
        self.check_count(self.drawn.fetch_add(1, Relaxed) + 1)?;
        let place = format_args!("the title at line {}", record.line);
        self.check_letters(record.title.as_deref(), place);
        Ok(self.sheet.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Warns of the first title with a character that a PDF viewer need not have.
    fn check_letters(&self, title: Option<&str>, place: impl Display) {
        let is_rare = |title| encoding_rs::WINDOWS_1252.encode(title).2;
        if self.args.is_pdf() && title.is_some_and(is_rare) {
            self.rare_letters.call_once(|| {
                output::warn(format_args!("{place} is not all Western European, and some PDF viewers will leave gaps in such titles; --format svg shows any script"));
            });
        }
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
