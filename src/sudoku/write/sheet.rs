//! Puzzles laid out on pages.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Result;

use super::canvas::{Anchor, Canvas, Type};
use super::figure::{self, BLACK};
use super::one_line;
use crate::sudoku::logic::{Level, PuzzleBoard};
use crate::sudoku::{Puzzle, Record};

// Lengths on the page are in millimetres.
/// The page when no paper is named. It fits on both A4 and US Letter.
const ANY_PAPER: (f64, f64) = (210.0, 279.0);
const MARGIN: f64 = 15.0;
const GUTTER: f64 = 8.0;
const HEADING: f64 = 12.0;
const CAPTION: f64 = 6.0;
/// The width that a caption leaves for the level.
const LEVEL: f64 = 16.0;

/// The size of a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 millimetres.
    A4,
    /// US Letter: 8.5 by 11 inches.
    Letter,
}

/// Pages of puzzles or their solutions, which `Display` writes as one SVG drawing.
///
/// One puzzle fills the width of a page; up to six share it, fewer if they are large. More make
/// the drawing longer by whole pages.
///
/// ```
/// use quadrille::sudoku::write::Sheet;
/// use quadrille::sudoku::{Grid, Record};
///
/// let mut sheet = Sheet::new().title("Fish & chips");
/// sheet.add(Record::from(Grid::EMPTY));
/// assert!(sheet.to_string().contains("Fish &amp; chips"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    title: Option<String>,
    paper: Option<Paper>,
    per_page: Option<usize>,
    has_answers: bool,
    entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    record: Record,
    /// What is drawn in the blanks.
    filling: Option<Puzzle>,
    /// The level, and the solution for the back of a book.
    answer: Option<(Level, Puzzle)>,
}

/// A grid as it stands on a page.
struct Figure<'a> {
    number: usize,
    record: &'a Record,
    filling: Option<&'a Puzzle>,
    level: Option<Level>,
}

/// A run of pages with one heading and one arrangement.
struct Section<'a> {
    heading: Option<String>,
    columns: usize,
    rows: usize,
    figures: Vec<Figure<'a>>,
}

impl Sheet {
    /// An empty sheet.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts `title` at the head of each page.
    #[must_use]
    pub fn title(mut self, title: &str) -> Self {
        self.title = Some(title.into());
        self
    }

    /// Makes it a book: whole pages of `paper`, on which the puzzles and the pages are numbered.
    /// With `answers`, the solutions from [`add_graded`](Self::add_graded) follow on further pages.
    #[must_use]
    pub fn book(mut self, paper: Paper, answers: bool) -> Self {
        (self.paper, self.has_answers) = (Some(paper), answers);
        self
    }

    /// Puts 1, 2, 4 or 6 puzzles on a page: the most of those that is not above `puzzles`.
    #[must_use]
    pub fn per_page(mut self, puzzles: usize) -> Self {
        self.per_page = Some(puzzles);
        self
    }

    /// Adds a puzzle, with its pencil marks and under its own title, if it has them.
    pub fn add(&mut self, record: Record) {
        self.entries.push(Entry {
            record,
            filling: None,
            answer: None,
        });
    }

    /// Adds a puzzle with its blanks filled from `solution`, in lighter type than the givens.
    pub fn add_solved(&mut self, record: Record, solution: Puzzle) {
        self.entries.push(Entry {
            record,
            filling: Some(solution),
            answer: None,
        });
    }

    /// Adds a puzzle that has `solution` and no other. A [`book`](Self::book) shows its level.
    pub fn add_graded(&mut self, record: Record, solution: Puzzle) {
        let answer = Some((PuzzleBoard::known_unique(&record.puzzle).level(), solution));
        self.entries.push(Entry {
            record,
            filling: None,
            answer,
        });
    }

    /// How many puzzles it has.
    #[must_use]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether it has none.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Draws every page. Like the canvas, this is not part of the library's interface.
    #[doc(hidden)]
    pub fn draw(&self, canvas: &mut dyn Canvas) -> Result {
        let ((width, height), mut page) = (self.page_size(), 0);
        for section in self.sections() {
            let layout = Layout::new(&section, width, height);
            for figures in section.pages() {
                canvas.page(width, height)?;
                page += 1;
                if let Some(heading) = &section.heading {
                    let at = (width / 2.0, MARGIN + 6.0);
                    label(
                        canvas,
                        heading,
                        at,
                        Anchor::Middle,
                        7.0,
                        width - 2.0 * MARGIN,
                    )?;
                }
                for (place, figure) in figures.iter().enumerate() {
                    let corner = layout.corner(place % section.columns, place / section.columns);
                    self.caption(canvas, figure, corner, layout.size)?;
                    figure::draw(canvas, figure.record, figure.filling, corner, layout.size)?;
                }
                if self.paper.is_some() {
                    let at = (width / 2.0, height - MARGIN + 7.0);
                    label(canvas, &page.to_string(), at, Anchor::Middle, 3.5, width)?;
                }
            }
        }
        Ok(())
    }

    /// The width and height of all the pages in a column. A lone puzzle has no page around it,
    /// unless it is in a book.
    pub(super) fn extent(&self) -> (f64, f64) {
        let ((width, height), sections) = (self.page_size(), self.sections());
        if self.is_empty() || self.len() == 1 && self.paper.is_none() {
            let layout = Layout::new(&sections[0], width, height);
            return (width, layout.corner(0, 0).1 + layout.size + MARGIN);
        }
        let pages: usize = sections.iter().map(|section| section.pages().len()).sum();
        (width, (10.0 * height * pages as f64).round() / 10.0)
    }

    fn page_size(&self) -> (f64, f64) {
        match self.paper {
            Some(Paper::A4) => (210.0, 297.0),
            Some(Paper::Letter) => (215.9, 279.4),
            None => ANY_PAPER,
        }
    }

    /// The puzzles, and the answers.
    fn sections(&self) -> [Section<'_>; 2] {
        let (mut puzzles, mut answers, mut side) = (Vec::new(), Vec::new(), 0);
        for (
            number,
            Entry {
                record,
                filling,
                answer,
            },
        ) in (1..).zip(&self.entries)
        {
            let level = answer.as_ref().map(|&(level, _)| level);
            puzzles.push(Figure {
                number,
                record,
                filling: filling.as_ref(),
                level,
            });
            if let (true, Some((_, solution))) = (self.has_answers, answer) {
                answers.push(Figure {
                    number,
                    record,
                    filling: Some(solution),
                    level,
                });
            }
            side = side.max(record.puzzle.shape().side());
        }
        let per_page = self.per_page.unwrap_or(match (self.len(), side) {
            (..=1, _) | (_, 17..) => 1,
            (2, _) | (_, 13..) => 2,
            (..=4, _) => 4,
            _ => 6,
        });
        let (columns, rows) = match per_page {
            ..=1 => (1, 1),
            2 | 3 => (1, 2),
            4 | 5 => (2, 2),
            6.. => (2, 3),
        };
        let puzzles = Section {
            heading: self.title.clone(),
            columns,
            rows,
            figures: puzzles,
        };
        // Nobody writes in an answer, so it can be smaller.
        let (columns, rows) = match side {
            ..=9 => (3, 4),
            10..=16 => (2, 3),
            17.. => (1, 2),
        };
        [
            puzzles,
            Section {
                heading: Some("Solutions".into()),
                columns,
                rows,
                figures: answers,
            },
        ]
    }

    /// What stands above a grid of `size` with its top left at `corner`.
    fn caption(
        &self,
        canvas: &mut dyn Canvas,
        figure: &Figure<'_>,
        (x, y): (f64, f64),
        size: f64,
    ) -> Result {
        let (title, number, y) = (figure.record.title.as_deref(), figure.number, y - 2.0);
        if self.paper.is_none() {
            return title.map_or(Ok(()), |title| {
                label(
                    canvas,
                    title,
                    (x + size / 2.0, y),
                    Anchor::Middle,
                    4.0,
                    size,
                )
            });
        }
        let name = title.map_or_else(|| number.to_string(), |title| format!("{number}. {title}"));
        label(canvas, &name, (x, y), Anchor::Start, 4.0, size - LEVEL)?;
        figure.level.map_or(Ok(()), |level| {
            label(
                canvas,
                &level.to_string(),
                (x + size, y),
                Anchor::End,
                4.0,
                LEVEL,
            )
        })
    }
}

impl<'a> Section<'a> {
    fn pages(&self) -> impl ExactSizeIterator<Item = &[Figure<'a>]> {
        self.figures.chunks(self.columns * self.rows)
    }
}

/// Where the grids of a section go on each page.
struct Layout {
    top: f64,
    /// From one grid to the next.
    across: f64,
    down: f64,
    size: f64,
}

impl Layout {
    fn new(section: &Section<'_>, width: f64, height: f64) -> Self {
        let top = MARGIN + section.heading.as_ref().map_or(0.0, |_| HEADING);
        let across = (width - 2.0 * MARGIN + GUTTER) / section.columns as f64;
        let down = (height - MARGIN - top + GUTTER) / section.rows as f64;
        let size = (across - GUTTER).min(down - GUTTER - CAPTION);
        Self {
            top,
            across,
            down,
            size,
        }
    }

    fn corner(&self, column: usize, row: usize) -> (f64, f64) {
        let middle = MARGIN - GUTTER / 2.0 + (column as f64 + 0.5) * self.across;
        (
            middle - self.size / 2.0,
            self.top + row as f64 * self.down + CAPTION,
        )
    }
}

/// `text` in type of `size`, or as much smaller as fits `width`.
fn label(
    canvas: &mut dyn Canvas,
    text: &str,
    at: (f64, f64),
    anchor: Anchor,
    size: f64,
    width: f64,
) -> Result {
    let ems: f64 = text
        .chars()
        .map(|c| if c.is_ascii() { 0.6 } else { 1.0 })
        .sum();
    let style = Type {
        size: size.min(width / ems),
        is_bold: false,
        colour: BLACK,
        anchor,
    };
    canvas.text(&one_line(text), at, style)
}
