//! Where the grids of a [`Sheet`] go on its pages, and what is written around them. Lengths are in
//! millimetres.

use alloc::string::ToString;
use alloc::vec::Vec;

use super::cages;
use super::canvas::Anchor::{self, End, Middle, Start};
use super::canvas::{BLACK, Canvas, DIGIT_WIDTH, Element, Type};
use super::figure::Figure;
use super::sheet::{Paper, Sheet};

const MARGIN: f64 = 15.0;
const GUTTER: f64 = 8.0;
const HEADING: f64 = 12.0;
const CAPTION: f64 = 6.0;
/// The width that a caption leaves for the level.
const LEVEL: f64 = 16.0;
/// The height of a line of notes under a grid, over the width of the grid.
const NOTE: f64 = 0.05;

/// What stands on one page.
#[derive(Clone, Copy)]
pub(super) struct Page<'a> {
    heading: Option<&'a str>,
    figures: &'a [Figure],
    /// The columns and rows of grids.
    table: (usize, usize),
    /// The height of a grid with its notes, over its width. It is the same throughout a section.
    aspect: f64,
}

impl Sheet {
    /// The pages of puzzles, and then those of solutions. An empty sheet has one page, as viewers
    /// refuse a file with none.
    pub(super) fn pages(&self) -> Vec<Page<'_>> {
        let [of_puzzles, of_solutions] = self.tables();
        let sections = [
            (self.title.as_deref(), &self.puzzles, of_puzzles),
            (Some("Solutions"), &self.solutions, of_solutions),
        ];
        let mut pages = Vec::new();
        for (heading, figures, table @ (columns, rows)) in sections {
            let notes = figures.iter().map(|figure| figure.notes.len()).max();
            let blank = (pages.is_empty() && self.is_empty()).then_some(&[][..]);
            let contents = figures.chunks(columns * rows).chain(blank);
            pages.extend(contents.map(|figures| Page {
                heading,
                figures,
                table,
                aspect: 1.0 + NOTE * notes.unwrap_or(0) as f64,
            }));
        }
        pages
    }

    /// The columns and rows on a page of puzzles, and on a page of solutions.
    fn tables(&self) -> [(usize, usize); 2] {
        let puzzles = || self.puzzles.iter().map(|figure| &figure.record.puzzle);
        let side = puzzles().fold(0, |side, puzzle| side.max(puzzle.shape().side()));
        // The sums of cages are in small type, so killers need more room.
        let most = match (side, puzzles().any(cages::has_any)) {
            _ if self.len() <= 1 => 1,
            (17.., _) | (13.., true) => 1,
            (13.., false) | (10.., true) => 2,
            (7.., true) => 4,
            _ => 6,
        };
        let usual = self.len().next_multiple_of(2).min(most);
        let of_puzzles = match self.per_page.unwrap_or(usual) {
            ..=1 => (1, 1),
            2 | 3 => (1, 2),
            4 | 5 => (2, 2),
            6.. => (2, 3),
        };
        // Nobody writes in a solution, so it can be smaller.
        match side {
            ..=9 => [of_puzzles, (3, 4)],
            10..=16 => [of_puzzles, (2, 3)],
            17.. => [of_puzzles, (1, 2)],
        }
    }

    pub(super) fn page_size(&self) -> (f64, f64) {
        match self.paper {
            Some(Paper::A4) => (210.0, 297.0),
            Some(Paper::Letter) => (215.9, 279.4),
            // This fits on both.
            None => (210.0, 279.0),
        }
    }

    /// The height of all the `pages` in a column. A lone puzzle has no page around it, unless it is
    /// in a book.
    pub(super) fn height(&self, pages: &[Page<'_>]) -> f64 {
        if self.len() <= 1 && self.solutions.is_empty() && self.paper.is_none() {
            let ((_, top), size) = self.place(&pages[0], 0);
            return top + (size * pages[0].aspect).round() + MARGIN;
        }
        (10.0 * self.page_size().1 * pages.len() as f64).round() / 10.0
    }

    /// The top left and the size of the `nth` grid on `page`, in reading order.
    fn place(&self, page: &Page<'_>, nth: usize) -> ((f64, f64), f64) {
        let ((width, height), (columns, rows)) = (self.page_size(), page.table);
        let top = MARGIN + page.heading.map_or(0.0, |_| HEADING);
        // These are the distances from one grid to the next.
        let across = (width - 2.0 * MARGIN + GUTTER) / columns as f64;
        let down = (height - MARGIN - top + GUTTER) / rows as f64;
        let size = (across - GUTTER).min((down - GUTTER - CAPTION) / page.aspect);
        let middle = MARGIN - GUTTER / 2.0 + ((nth % columns) as f64 + 0.5) * across;
        let y = top + (nth / columns) as f64 * down + CAPTION;
        ((middle - size / 2.0, y), size)
    }

    /// Draws the `page` that has this `number`.
    pub(super) fn draw(&self, page: &Page<'_>, number: usize) -> Canvas {
        let ((width, height), mut canvas) = (self.page_size(), Canvas::new());
        let (middle, room) = (width / 2.0, width - 2.0 * MARGIN);
        if let Some(heading) = page.heading {
            canvas.push(label(heading, (middle, MARGIN + 6.0), Middle, 7.0, room));
        }
        for (nth, figure) in page.figures.iter().enumerate() {
            let ((x, y), size) = self.place(page, nth);
            self.caption(&mut canvas, figure, (x, y - 2.0), size);
            figure.draw(&mut canvas, (x, y), size);
            // The lines of notes shrink together, so that the longest fits.
            let widths = (figure.notes.iter()).map(|line| DIGIT_WIDTH * line.len() as f64);
            let type_size = widths.fold(0.75 * NOTE * size, |most, width| most.min(size / width));
            for (nth, line) in (1..).zip(&figure.notes) {
                let at = (x + size / 2.0, y + size * (1.0 + NOTE * f64::from(nth)));
                canvas.push(label(line, at, Middle, type_size, size));
            }
        }
        if self.paper.is_some() {
            let at = (middle, height - MARGIN + 7.0);
            canvas.push(label(&number.to_string(), at, Middle, 3.5, room));
        }
        canvas
    }

    /// Writes the number, title and level of `figure` on a line of `width` that begins at `(x, y)`.
    fn caption(&self, canvas: &mut Canvas, figure: &Figure, (x, y): (f64, f64), width: f64) {
        let mut put = |text: &str, x, anchor, room| {
            canvas.push(label(text, (x, y), anchor, 4.0, room));
        };
        let (number, room) = (figure.number, width - LEVEL);
        match (self.paper, &figure.record.title) {
            (None, None) => {}
            (None, Some(title)) => {
                let room = width - figure.level.map_or(0.0, |_| 2.0 * LEVEL);
                put(title, x + width / 2.0, Middle, room);
            }
            (Some(_), None) => put(&number.to_string(), x, Start, room),
            (Some(_), Some(title)) => put(&format!("{number}. {title}"), x, Start, room),
        }
        if let Some(level) = figure.level {
            put(&level.to_string(), x + width, End, LEVEL);
        }
    }
}

/// `text` in type of `size`, or as much smaller as fits `room`.
fn label(text: &str, at: (f64, f64), anchor: Anchor, size: f64, room: f64) -> Element {
    let style = Type::new(size, BLACK).within(room, anchor);
    Element::Text(text.into(), at, style)
}
