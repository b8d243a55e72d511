//! Prints puzzles and solutions in the format that was asked for.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use clap::ValueEnum;
use clap::builder::styling::{AnsiColor, Style};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use quadrille::sudoku::book::{Paper, Sheet};
use quadrille::sudoku::write::{self, Format};
use quadrille::sudoku::{Alphabet, AutoSolver, Puzzle, Record, SolveError, ValueSet};
use quadrille::{Limits, Stop};

use super::answers::{Answers, Verdicts};
use super::drawing::{self, MOST_PUZZLES};
use super::pipeline::Pipeline;
use super::{fonts, output};
use crate::status::{Failure, Status};

/// The most steps to spend on solving a puzzle for a book, up to 9x9.
const EFFORT: u64 = 10_000_000;
/// The same for a larger grid, where a step costs far more. This many take some seconds.
const EFFORT_IF_LARGE: u64 = 500_000;
const BOOKS: &str = "Books (--format pdf, or svg with any of these)";

#[derive(clap::Args)]
pub struct OutputArgs {
    /// How to print [default: grid at a terminal, otherwise line]
    #[arg(long, ignore_case = true)]
    format: Option<OutputFormat>,

    /// A title for the pages of SVG or PDF, and for each puzzle in the other formats but line
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,

    /// A TrueType or OpenType font for the text of a PDF [default: DejaVu Sans, then the system's fonts]
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,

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
        if self.font.is_some() && !self.is_pdf() {
            return Err(Failure::usage("--font needs --format pdf"));
        }
        if format.is_none() {
            let font = self.font.as_deref().map(fonts::read).transpose()?;
            let mut drawing = drawing::lock();
            drawing.begin(
                font.into_iter().fold(self.sheet(), Sheet::font),
                self.is_pdf(),
            );
            drawing.check_title(self.title.as_deref(), "--title")?;
        }
        Ok(Printer {
            format,
            args: self,
            drawn: AtomicU64::new(0),
            lacks_solution: AtomicBool::new(false),
            lost_marks: Once::new(),
        })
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
    /// How many puzzles and further solutions are on the sheet.
    drawn: AtomicU64,
    /// Whether `--solutions` has left one out, because the search for it ran out of steps.
    lacks_solution: AtomicBool,
    lost_marks: Once,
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
            None => pipeline.for_drawing(),
        }
    }

    /// Refuses `count` puzzles if they are too many for the format.
    pub fn check_count(&self, count: u64) -> Result<(), Failure> {
        if self.format.is_none() && count > MOST_PUZZLES {
            return Err(Failure::usage(format_args!(
                "an SVG or PDF holds at most {MOST_PUZZLES} puzzles"
            )));
        }
        Ok(())
    }

    /// Prints or draws a puzzle as it is. A book has to solve it, which it does within `limits`.
    pub fn puzzle(
        &self,
        record: &Record,
        limits: &Limits,
        out: &mut Vec<u8>,
    ) -> Result<(), Failure> {
        let Some(format) = self.format else {
            return self.draw_unsolved(record, limits);
        };
        if record.puzzle.marks().is_some() && !format.keeps_marks() {
            let warn =
                || output::warn("pencil marks are left out; --format pencilmarks keeps them");
            self.lost_marks.call_once(warn);
        }
        let record = self.titled(record);
        let is_shown = format == Format::Grid && output::is_terminal();
        let caged = is_shown.then(|| write::caged_grid(&record, |_, symbol, text| *text += symbol));
        out.extend(
            caged
                .flatten()
                .unwrap_or_else(|| format.write(&record))
                .bytes(),
        );
        Ok(())
    }

    /// Prints or draws a puzzle with these `marks` in its cells.
    pub fn candidates(
        &self,
        record: &Record,
        marks: Vec<ValueSet>,
        limits: &Limits,
        out: &mut Vec<u8>,
    ) -> Result<(), Failure> {
        let Some(format) = self.format else {
            let mut record = record.clone();
            record.puzzle = record.puzzle.with_marks(marks).map_err(Failure::usage)?;
            return self.draw_unsolved(&record, limits);
        };
        out.extend(
            format
                .write_candidates(&self.titled(record), &marks)
                .bytes(),
        );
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
            Some(_) => self.puzzle(record, &Limits::new(), out),
            None => self.draw(record, solution, Which::Only),
        }
    }

    /// Prints or draws a `solution` of `record`.
    #[inline]
    pub fn solution(
        &self,
        record: &Record,
        solution: &Puzzle,
        which: Which,
        answers: &mut Answers,
    ) -> Result<(), Failure> {
        if self.prints_lines()
            && record.alphabet == Alphabet::FromOne
            && let Some(grid) = solution.to_grid()
        {
            answers.grid(&grid);
            return Ok(());
        }
        let solution = solution.clone();
        let Some(format) = self.format else {
            if self.args.solutions {
                return self.draw(record, solution, which);
            }
            self.make_room(record)?
                .sheet()
                .add_solved(record.clone(), solution);
            return Ok(());
        };
        let record = self.titled(record);
        let text = if format == Format::Grid && output::is_terminal() {
            in_colour(record.into_owned(), solution)
        } else {
            format.write_solution(&record, &solution)
        };
        answers.bytes().extend(text.bytes());
        Ok(())
    }

    /// Prints the SVG or PDF, if there is one. The status tells whether it has all that was asked for.
    pub fn finish(&self) -> Result<Status, Failure> {
        drawing::lock().print()?;
        Ok(match self.lacks_solution.load(Relaxed) {
            true => Status::Stopped,
            false => Status::Success,
        })
    }

    /// Draws a puzzle with its blanks, and leaves its `solution` for the back of a book.
    fn draw(&self, record: &Record, solution: Puzzle, which: Which) -> Result<(), Failure> {
        let mut drawing = self.make_room(record)?;
        let sheet = drawing.sheet();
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
    fn draw_unsolved(&self, record: &Record, limits: &Limits) -> Result<(), Failure> {
        if self.args.is_book() {
            let effort = match record.puzzle.shape().side() {
                ..=9 => EFFORT,
                10.. => EFFORT_IF_LARGE,
            };
            let mut solver = AutoSolver::new().limits(limits.clone().steps(effort));
            let cause = match solver.solve(&record.puzzle) {
                Ok(solution) => return self.draw(record, solution, Which::Only),
                Err(SolveError::Stopped(Stop::Steps)) => {
                    self.lacks_solution.store(self.args.solutions, Relaxed);
                    format!(
                        "it was not solved in {effort} steps; `quadrille solve` has no such limit"
                    )
                }
                Err(error) => error.to_string(),
            };
            let number = self.drawn.load(Relaxed) + 1;
            output::warn(format_args!(
                "puzzle {number} gets no level or solution: {cause}"
            ));
        }
        self.make_room(record)?.sheet().add(record.clone());
        Ok(limits.check()?)
    }

    fn titled<'r>(&self, record: &'r Record) -> Cow<'r, Record> {
        let mut record = Cow::Borrowed(record);
        if let Some(title) = &self.args.title {
            record.to_mut().title = Some(title.into());
        }
        record
    }

    /// The drawing, if it can take `record`.
    fn make_room(&self, record: &Record) -> Result<drawing::Lock, Failure> {
        self.check_count(self.drawn.fetch_add(1, Relaxed) + 1)?;
        drawing::check_record(record)?;
        Ok(drawing::lock())
    }
}

/// The framed `solution` of `record`, with the givens in bold and the rest in colour.
fn in_colour(mut record: Record, solution: Puzzle) -> String {
    let puzzle = std::mem::replace(&mut record.puzzle, solution);
    let paint = |cell: usize, symbol: &str, text: &mut String| {
        let style = match puzzle.values()[cell] {
            0 => AnsiColor::Cyan.on_default(),
            _ => Style::new().bold(),
        };
        *text += &output::paint(style, symbol);
    };
    let mut caged = record.clone();
    let with_rules = caged.puzzle.with_rules(puzzle.rules().to_vec());
    caged.puzzle = with_rules.expect("a solution has the shape of its puzzle");
    write::caged_grid(&caged, paint).unwrap_or_else(|| write::styled_grid(&record, paint))
}
