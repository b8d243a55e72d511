//! Where the grids of a [`Sheet`] go on its pages, and what is written around them.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Result;

use super::canvas::{Anchor, BLACK, Canvas, Type};
use super::sheet::{Figure, Paper, Sheet};
use super::{cages, figure};
use crate::sudoku::model::record::one_line;

// Lengths on the page are in millimetres.
/// The page when no paper is named. It fits on both A4 and US Letter.
const ANY_PAPER: (f64, f64) = (210.0, 279.0);
const MARGIN: f64 = 15.0;
const GUTTER: f64 = 8.0;
const HEADING: f64 = 12.0;
const CAPTION: f64 = 6.0;
/// The width that a caption leaves for the level.
const LEVEL: f64 = 16.0;

/// The height of a line of notes under a grid, over the width of the grid.
const NOTE: f64 = 0.05;
/// How many letters make a line of notes. Past three lines, the type shrinks.
const NOTE_LETTERS: usize = 48;

/// A run of pages with one heading and one arrangement.
struct Section<'a> {
    heading: Option<&'a str>,
    columns: usize,
    rows: usize,
    figures: &'a [Figure],
}

/// What stands on one page.
pub(super) struct Page<'a> {
    /// From 1.
    number: usize,
    heading: Option<&'a str>,
    layout: Layout,
    figures: &'a [Figure],
}

impl Sheet {
    /// The pages in order. An empty sheet has one, as viewers refuse a file with none.
    pub(super) fn pages(&self) -> Vec<Page<'_>> {
        let ((width, height), mut pages) = (self.page_size(), Vec::new());
        for section in self.sections() {
            let layout = Layout::new(&section, width, height);
            let blank = (pages.is_empty() && self.is_empty()).then_some(&[][..]);
            for figures in section
                .figures
                .chunks(section.columns * section.rows)
                .chain(blank)
            {
                pages.push(Page {
                    number: pages.len() + 1,
                    heading: section.heading,
                    layout,
                    figures,
                });
            }
        }
        pages
    }

    /// Draws one of its pages.
    pub(super) fn draw(&self, canvas: &mut dyn Canvas, page: &Page<'_>) -> Result {
        let ((width, height), layout) = (self.page_size(), page.layout);
        if let Some(heading) = page.heading {
            let (at, room) = ((width / 2.0, MARGIN + 6.0), width - 2.0 * MARGIN);
            label(canvas, heading, at, Anchor::Middle, 7.0, room)?;
        }
        for (place, figure) in page.figures.iter().enumerate() {
            let corner = layout.corner(place);
            self.caption(canvas, figure, corner, layout.size)?;
            figure.draw(canvas, corner, layout.size)?;
        }
        if self.paper.is_some() {
            let at = (width / 2.0, height - MARGIN + 7.0);
            label(
                canvas,
                &page.number.to_string(),
                at,
                Anchor::Middle,
                3.5,
                width,
            )?;
        }
        Ok(())
    }

    /// The width and height of all the pages in a column. A lone puzzle has no page around it,
    /// unless it is in a book.
    pub(super) fn extent(&self) -> (f64, f64) {
        let ((width, height), pages) = (self.page_size(), self.pages());
        if self.len() <= 1 && self.solutions.is_empty() && self.paper.is_none() {
            let layout = pages[0].layout;
            return (width, layout.corner(0).1 + layout.height.round() + MARGIN);
        }
        (width, (10.0 * height * pages.len() as f64).round() / 10.0)
    }

    pub(super) fn page_size(&self) -> (f64, f64) {
        match self.paper {
            Some(Paper::A4) => (210.0, 297.0),
            Some(Paper::Letter) => (215.9, 279.4),
            None => ANY_PAPER,
        }
    }

    /// The puzzles, and the solutions after them.
    fn sections(&self) -> [Section<'_>; 2] {
        let puzzles = self.puzzles.iter().map(|figure| &figure.record.puzzle);
        let side = (puzzles.clone()).fold(0, |side, puzzle| side.max(puzzle.shape().side()));
        // The sums of cages are in small type.
        let most = match (side, puzzles.clone().any(cages::has_any)) {
            (17.., _) | (13.., true) => 1,
            (13.., false) | (10.., true) => 2,
            (7.., true) => 4,
            _ => 6,
        };
        let enough = if self.len() > 1 {
            self.len().next_multiple_of(2)
        } else {
            1
        };
        let (columns, rows) = match self.per_page.unwrap_or(enough.min(most)) {
            ..=1 => (1, 1),
            2 | 3 => (1, 2),
            4 | 5 => (2, 2),
            6.. => (2, 3),
        };
        let puzzles = Section {
            heading: self.title.as_deref(),
            columns,
            rows,
            figures: &self.puzzles,
        };
        // Nobody writes in a solution, so it can be smaller.
        let (columns, rows) = match side {
            ..=9 => (3, 4),
            10..=16 => (2, 3),
            17.. => (1, 2),
        };
        let solutions = Section {
            heading: Some("Solutions"),
            columns,
            rows,
            figures: &self.solutions,
        };
        [puzzles, solutions]
    }

    /// What stands above a grid of `size` with its top left at `corner`.
    fn caption(
        &self,
        canvas: &mut dyn Canvas,
        figure: &Figure,
        (x, y): (f64, f64),
        size: f64,
    ) -> Result {
        let (title, number, y) = (figure.record.title.as_deref(), figure.number, y - 2.0);
        let mut put = |text: &str, x, anchor, room| label(canvas, text, (x, y), anchor, 4.0, room);
        match (self.paper, title) {
            (None, None) => {}
            (None, Some(title)) => {
                let room = size - figure.level.map_or(0.0, |_| 2.0 * LEVEL);
                put(title, x + size / 2.0, Anchor::Middle, room)?;
            }
            (Some(_), None) => put(&number.to_string(), x, Anchor::Start, size - LEVEL)?,
            (Some(_), Some(title)) => {
                put(
                    &format!("{number}. {title}"),
                    x,
                    Anchor::Start,
                    size - LEVEL,
                )?;
            }
        }
        if let Some(level) = figure.level {
            put(&level.to_string(), x + size, Anchor::End, LEVEL)?;
        }
        Ok(())
    }
}

impl Figure {
    /// The grid, of `size` and with its top left at `corner`, and the notes under it.
    fn draw(&self, canvas: &mut dyn Canvas, corner @ (x, y): (f64, f64), size: f64) -> Result {
        figure::draw(canvas, &self.record, self.filling.as_ref(), corner, size)?;
        (1..).zip(&self.notes).try_for_each(|(nth, line)| {
            let at = (x + size / 2.0, y + size * (1.0 + NOTE * f64::from(nth)));
            label(canvas, line, at, Anchor::Middle, 0.75 * NOTE * size, size)
        })
    }
}

/// Where the grids of a section go on each page.
#[derive(Clone, Copy)]
struct Layout {
    columns: usize,
    top: f64,
    /// From one grid to the next.
    across: f64,
    down: f64,
    size: f64,
    /// That of a grid with its notes.
    height: f64,
}

impl Layout {
    fn new(section: &Section<'_>, width: f64, height: f64) -> Self {
        let top = MARGIN + section.heading.map_or(0.0, |_| HEADING);
        let across = (width - 2.0 * MARGIN + GUTTER) / section.columns as f64;
        let down = (height - MARGIN - top + GUTTER) / section.rows as f64;
        let notes = section
            .figures
            .iter()
            .map(|figure| figure.notes.len())
            .max();
        let aspect = 1.0 + NOTE * notes.unwrap_or(0) as f64;
        let size = (across - GUTTER).min((down - GUTTER - CAPTION) / aspect);
        Self {
            columns: section.columns,
            top,
            across,
            down,
            size,
            height: size * aspect,
        }
    }

    /// The top left of the grid at this `place` on the page, in reading order.
    fn corner(&self, place: usize) -> (f64, f64) {
        let (column, row) = (place % self.columns, place / self.columns);
        let middle = MARGIN - GUTTER / 2.0 + (column as f64 + 0.5) * self.across;
        (
            middle - self.size / 2.0,
            self.top + row as f64 * self.down + CAPTION,
        )
    }
}

/// `notes` as the lines under a grid.
pub(super) fn in_lines(notes: &[String]) -> Vec<String> {
    let letters: usize = notes.iter().map(|note| note.len() + 2).sum();
    let lines = letters.div_ceil(NOTE_LETTERS).clamp(1, 3);
    let lines = notes.chunks(notes.len().div_ceil(lines).max(1));
    lines.map(|line| line.join("; ")).collect()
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
    let text = one_line(text);
    let style = Type {
        size: size.min(width / canvas.width(&text)),
        is_bold: false,
        colour: BLACK,
        anchor,
    };
    canvas.text(&text, at, style)
}
