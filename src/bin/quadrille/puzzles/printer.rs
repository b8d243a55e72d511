//! Prints puzzles and solutions in the format that was asked for.
//!
//! Each method returns the text to print. For SVG and PDF it adds to the [`drawing`] instead, and
//! returns an empty text.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Once;

use anyhow::{Context, Result, bail};
use clap::builder::styling::{AnsiColor, Style};
use quadrille::Stop;
use quadrille::sudoku::book::{Paper, Sheet};
use quadrille::sudoku::write::{self, Format};
use quadrille::sudoku::{AutoSolver, Puzzle, Record, SolveError, ValueSet};

use crate::args::{Medium, one_of};
use crate::io::status::Status;
use crate::io::{drawing, fonts, output, watchdog};

/// The most steps to spend on solving a puzzle for a book, up to 9x9.
const EFFORT: u64 = 10_000_000;
/// The same for a larger grid, where a step costs far more. This many take some seconds.
const EFFORT_IF_LARGE: u64 = 500_000;
const BOOKS: &str = "Books (--format pdf, or svg with any of these)";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Text(Format),
    Svg,
    Pdf,
}

const KINDS: &[(&str, Kind)] = &[
    ("line", Kind::Text(Format::Line)),
    ("grid", Kind::Text(Format::Grid)),
    ("pencilmarks", Kind::Text(Format::Pencilmarks)),
    ("csv", Kind::Text(Format::Csv)),
    ("json", Kind::Text(Format::Json)),
    ("svg", Kind::Svg),
    ("pdf", Kind::Pdf),
];

#[derive(clap::Args)]
pub struct Printer {
    /// How to print [default: grid at a terminal, otherwise line]
    #[arg(long, ignore_case = true, value_parser = one_of(KINDS))]
    format: Option<Kind>,

    /// A title for the pages of SVG or PDF, and for each puzzle in the other formats but line
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,

    /// A TrueType or OpenType font for the text of a PDF [default: DejaVu Sans, then the system's fonts]
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,

    /// The size of the pages [default: a4]
    #[arg(long, ignore_case = true, help_heading = BOOKS, value_parser = one_of(&[("a4", Paper::A4), ("letter", Paper::Letter)]))]
    paper: Option<Paper>,

    /// How many puzzles a page of a book has [default: as many as suit their size]
    #[arg(long, value_name = "N", help_heading = BOOKS, value_parser = one_of(&[("1", 1_usize), ("2", 2), ("4", 4), ("6", 6)]))]
    per_page: Option<usize>,

    /// End a book with the solutions
    #[arg(long, help_heading = BOOKS)]
    solutions: bool,
}

/// Which of the solutions of its puzzle one is.
#[derive(Clone, Copy)]
pub enum Which {
    Only,
    /// There may be others.
    First,
    Further,
}

impl Printer {
    /// Checks the options, and begins the drawing if there is to be one. Call it first.
    pub fn begin(&self) -> Result<Medium> {
        let is_pdf = self.format == Some(Kind::Pdf);
        match self.text_format() {
            Some(_) if self.is_book() => {
                bail!("--paper, --per-page and --solutions need --format pdf or svg")
            }
            _ if self.font.is_some() && !is_pdf => bail!("--font needs --format pdf"),
            Some(Format::Json) => return Ok(Medium::Json),
            Some(_) => return Ok(Medium::Text),
            None if is_pdf && output::is_terminal() => {
                bail!("a PDF is not for the terminal; add `-o book.pdf`")
            }
            None => {}
        }
        let title = self.title.as_deref();
        let mut sheet = title.into_iter().fold(Sheet::new(), Sheet::title);
        sheet = self.per_page.into_iter().fold(sheet, Sheet::per_page);
        if self.is_book() {
            sheet = sheet.book(self.paper.unwrap_or(Paper::A4));
        }
        if let Some(path) = &self.font {
            sheet = sheet.font(fonts::read(path).context(format!("--font {}", path.display()))?);
        }
        drawing::begin(sheet, is_pdf);
        drawing::check_title(title, "--title")?;
        Ok(Medium::Drawing)
    }

    /// `None` for SVG and PDF.
    fn text_format(&self) -> Option<Format> {
        match self.format {
            None if output::is_terminal() => Some(Format::Grid),
            None => Some(Format::Line),
            Some(Kind::Text(format)) => Some(format),
            Some(Kind::Svg | Kind::Pdf) => None,
        }
    }

    fn is_book(&self) -> bool {
        let has_pages = self.paper.is_some() || self.per_page.is_some() || self.solutions;
        has_pages || self.format == Some(Kind::Pdf)
    }

    /// Whether a classic grid prints as its 81 characters and no more.
    pub fn prints_lines(&self) -> bool {
        self.text_format() == Some(Format::Line)
    }

    /// A puzzle as it is.
    pub fn puzzle(&self, record: &Record) -> Result<String> {
        static LOST_MARKS: Once = Once::new();
        let Some(format) = self.text_format() else {
            return self.draw_unsolved(record);
        };
        if record.puzzle.marks().is_some() && !format.keeps_marks() {
            let warning = "pencil marks are left out; --format pencilmarks keeps them";
            LOST_MARKS.call_once(|| output::warn(warning));
        }
        let record = self.titled(record);
        let is_shown = format == Format::Grid && output::is_terminal();
        let caged = is_shown.then(|| write::caged_grid(&record, |_, symbol, text| *text += symbol));
        Ok(caged.flatten().unwrap_or_else(|| format.write(&record)))
    }

    /// A puzzle that is known to have `solution` and no other.
    pub fn proved(&self, record: &Record, solution: Puzzle) -> Result<String> {
        match self.text_format() {
            Some(_) => self.puzzle(record),
            None => self.draw(record, solution, Which::Only),
        }
    }

    /// A puzzle with these `marks` in its cells.
    pub fn candidates(&self, record: &Record, marks: Vec<ValueSet>) -> Result<String> {
        if let Some(format) = self.text_format() {
            return Ok(format.write_candidates(&self.titled(record), &marks));
        }
        let mut record = record.clone();
        record.puzzle = record.puzzle.with_marks(marks)?;
        self.draw_unsolved(&record)
    }

    /// A `solution` of `record`.
    pub fn solution(&self, record: &Record, solution: &Puzzle, which: Which) -> Result<String> {
        match self.text_format() {
            Some(Format::Grid) if output::is_terminal() => {
                in_colour(self.titled(record).into_owned(), solution.clone())
            }
            Some(format) => Ok(format.write_solution(&self.titled(record), solution)),
            None if self.solutions => self.draw(record, solution.clone(), which),
            None => drawing::add(record, |sheet, it| sheet.add_solved(it, solution.clone())),
        }
    }

    /// Draws a puzzle with its blanks, and leaves its `solution` for the back of a book.
    fn draw(&self, record: &Record, solution: Puzzle, which: Which) -> Result<String> {
        drawing::add(record, |sheet, record| {
            match which {
                Which::Only if self.is_book() => sheet.add_with_level(record),
                Which::Only | Which::First => sheet.add(record),
                Which::Further => {}
            }
            if self.solutions {
                sheet.append_solution(solution);
            }
        })
    }

    /// Draws a puzzle that the command has not solved. A book has to solve it for the level.
    fn draw_unsolved(&self, record: &Record) -> Result<String> {
        let is_large = record.puzzle.shape().side() > 9;
        let effort = if is_large { EFFORT_IF_LARGE } else { EFFORT };
        let mut solver = AutoSolver::new().limits(watchdog::limits().steps(effort));
        let cause = match self.is_book().then(|| solver.solve(&record.puzzle)) {
            None => return drawing::add(record, Sheet::add),
            Some(Ok(solution)) => return self.draw(record, solution, Which::Only),
            Some(Err(SolveError::Stopped(Stop::Steps))) => {
                if self.solutions {
                    Status::Stopped.raise();
                }
                format!("it was not solved in {effort} steps; `quadrille solve` has no such limit")
            }
            Some(Err(error)) => error.to_string(),
        };
        drawing::add(record, |sheet, record| {
            sheet.add(record);
            output::warn(format!(
                "puzzle {} gets no level or solution: {cause}",
                sheet.len()
            ));
        })?;
        Ok(watchdog::limits().check().map(|()| String::new())?)
    }

    fn titled<'r>(&self, record: &'r Record) -> Cow<'r, Record> {
        let mut record = Cow::Borrowed(record);
        if let Some(title) = &self.title {
            record.to_mut().title = Some(title.into());
        }
        record
    }
}

/// The framed `solution` of `record`, with the givens in bold and the rest in colour.
fn in_colour(mut record: Record, solution: Puzzle) -> Result<String> {
    let puzzle = std::mem::replace(&mut record.puzzle, solution);
    let paint = |cell: usize, symbol: &str, text: &mut String| {
        *text += &match puzzle.values()[cell] {
            0 => output::paint(AnsiColor::Cyan.on_default(), symbol),
            _ => output::paint(Style::new().bold(), symbol),
        };
    };
    let mut caged = record.clone();
    caged.puzzle = caged.puzzle.with_rules(puzzle.rules().to_vec())?;
    Ok(write::caged_grid(&caged, paint).unwrap_or_else(|| write::styled_grid(&record, paint)))
}
