//! A sheet as PDF, with the glyphs that it uses embedded.

use alloc::string::String;
use alloc::vec::Vec;

use hashbrown::HashMap;
use krilla::color::rgb;
use krilla::geom::{PathBuilder, Point, Rect, Transform};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::{self, Fill, LineCap, LineJoin, StrokeDash};
use krilla::surface::Surface;
use krilla::{Document, SerializeSettings};

use super::canvas::{self, Colour, DASHES, Element, Pen, Stroke, Type};
use super::figure::Figure;
use super::font::Font;
use super::sheet::Sheet;
use super::typeset::{Run, Typesetter};
use crate::sudoku::model::record::one_line;

/// The file is built in memory, and the pencil marks of one large grid can be 15,625 symbols.
const MOST_SYMBOLS: usize = 3_000_000;
const POINTS_PER_MILLIMETRE: f64 = 72.0 / 25.4;
/// The outline that makes a regular font look bold, as a share of the size of the type.
const EMBOLDENING: f64 = 0.03;

/// Why a [`Sheet`] cannot become a PDF.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PdfError {
    /// The grids have more than three million symbols in all. Each cell, pencil mark and cell of a
    /// drawn rule counts as one, and so does each byte of a title or of the notes under a grid.
    #[error("a PDF holds at most {MOST_SYMBOLS} cells, marks, clues and letters; make several")]
    TooLarge,
    /// None of the sheet's fonts can show a word of some title.
    #[error("no font has all the characters of {word:?}")]
    #[non_exhaustive]
    NoFont {
        /// The first such word.
        word: String,
    },
    /// One of the sheet's fonts is damaged, or cannot be embedded for another reason.
    #[error("a font cannot be embedded")]
    Embedding,
}

impl Sheet {
    /// Sets the text of a PDF in `font`. Words that it lacks are set in the built-in DejaVu Sans.
    #[must_use]
    pub fn font(mut self, font: Font) -> Self {
        self.fonts.chosen = Some(font);
        self
    }

    /// Adds a `font` for the words of a PDF that neither the built-in font nor an earlier one has.
    pub fn add_fallback_font(&mut self, font: Font) {
        self.fonts.fallbacks.push(font);
    }

    /// Tells whether a PDF could show `title`, before any work is spent on the puzzles.
    ///
    /// # Errors
    ///
    /// [`PdfError::NoFont`] if it could not.
    pub fn check_title(&self, title: &str) -> Result<(), PdfError> {
        let runs = Typesetter::new(self.fonts.all(false)).set(&one_line(title));
        runs.map(drop).map_err(|word| PdfError::NoFont { word })
    }

    /// The same pages as a PDF file. It needs the `pdf` feature. Unless the sheet is a
    /// [`book`](Self::book), they are 210 by 279 millimetres, which fits on A4 and on US Letter.
    ///
    /// The file embeds its fonts. The built-in one has the Latin, Greek, Cyrillic, Armenian,
    /// Georgian, Hebrew and Arabic alphabets; for other scripts, give the sheet a
    /// [`font`](Self::font). The same sheet always gives the same bytes.
    ///
    /// ```
    /// use quadrille::sudoku::book::{Paper, Sheet};
    /// use quadrille::sudoku::{Grid, Record};
    ///
    /// let mut book = Sheet::new().book(Paper::A4).title("Łódź");
    /// book.add(Record::from(Grid::EMPTY));
    /// let pdf = book.to_pdf()?; // for `std::fs::write`
    /// assert!(pdf.starts_with(b"%PDF-"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no font can show some title, a font is damaged, or the sheet is too large.
    pub fn to_pdf(&self) -> Result<Vec<u8>, PdfError> {
        let figures = self.puzzles.iter().chain(&self.solutions);
        let headings = self.pages().len() * self.title.as_ref().map_or(0, String::len);
        if headings + figures.map(symbols).sum::<usize>() > MOST_SYMBOLS {
            return Err(PdfError::TooLarge);
        }
        let mut painter = Painter {
            typesetters: [false, true].map(|is_bold| Typesetter::new(self.fonts.all(is_bold))),
            chosen: self.fonts.chosen.as_ref(),
            known: HashMap::new(),
        };
        let mut document = Document::new_with(SerializeSettings {
            xmp_metadata: false,
            enable_tagging: false,
            ..SerializeSettings::default()
        });
        if let Some(title) = &self.title {
            document.set_metadata(Metadata::new().title(title.clone()));
        }
        let (width, height) = self.page_size();
        let points = |length: f64| (100.0 * POINTS_PER_MILLIMETRE * length).round() as f32 / 100.0;
        let paper = PageSettings::from_wh(points(width), points(height)).expect("it has an area");
        for (number, page) in (1..).zip(self.pages()) {
            let whole = Element::Group((0.0, 0.0), POINTS_PER_MILLIMETRE, self.draw(&page, number));
            let mut page = document.start_page_with(paper.clone());
            let drawn = painter.draw(&mut page.surface(), whole);
            drawn.map_err(|word| PdfError::NoFont { word })?;
        }
        document.finish().map_err(|_| PdfError::Embedding)
    }
}

/// About how many symbols it takes to draw `figure`.
fn symbols(figure: &Figure) -> usize {
    let puzzle = &figure.record.puzzle;
    let marks = puzzle.marks().filter(|_| figure.filling.is_none());
    let marks = marks.into_iter().flatten().map(|marks| marks.len());
    let clues = puzzle.rules().iter().map(|rule| rule.cells().len());
    let texts = figure.notes.iter().chain(&figure.record.title);
    let letters = texts.map(String::len);
    puzzle.values().len() + marks.chain(clues).chain(letters).sum::<usize>()
}

/// Draws elements, and shapes each distinct line of text once.
struct Painter<'a> {
    /// For the regular weight, and for the bold.
    typesetters: [Typesetter<'a>; 2],
    chosen: Option<&'a Font>,
    /// The runs of each line so far, by its text and whether it is bold.
    known: HashMap<(String, bool), Result<Vec<Run<'a>>, String>>,
}

impl Painter<'_> {
    /// The error is a word that no font has.
    fn draw(&mut self, surface: &mut Surface<'_>, element: Element) -> Result<(), String> {
        let mut path = PathBuilder::new();
        match element {
            Element::Group((x, y), scale, elements) => {
                let [scale, x, y] = [scale, x, y].map(|entry| entry as f32);
                surface.push_transform(&Transform::from_row(scale, 0.0, 0.0, scale, x, y));
                let drawn = (elements.into_iter()).try_for_each(|it| self.draw(surface, it));
                surface.pop();
                drawn?;
            }
            Element::Text(text, at, style) => self.write(surface, text, at, style)?,
            Element::Rectangle((x, y), (width, height), fill) => {
                let rectangle = Rect::from_xywh(x as f32, y as f32, width as f32, height as f32);
                path.push_rect(rectangle.expect("its sides are finite and not negative"));
                choose(surface, Some(fill), None);
            }
            Element::Circle((x, y), radius, fill, pen) => {
                circle(&mut path, x as f32, y as f32, radius as f32);
                choose(surface, fill, Some(pen));
            }
            Element::Path(polylines, pen) => {
                for (corners, is_closed) in polylines.iter().map(|line| canvas::corners(line)) {
                    path.move_to(corners[0].0 as f32, corners[0].1 as f32);
                    (corners[1..].iter()).for_each(|&(x, y)| path.line_to(x as f32, y as f32));
                    if is_closed {
                        path.close();
                    }
                }
                choose(surface, None, Some(pen));
            }
        }
        if let Some(path) = path.finish() {
            surface.draw_path(&path);
        }
        Ok(())
    }

    fn write(
        &mut self,
        surface: &mut Surface<'_>,
        text: String,
        (x, y): (f64, f64),
        style: Type,
    ) -> Result<(), String> {
        let typesetter = &self.typesetters[usize::from(style.is_bold)];
        let runs = self.known.entry((text, style.is_bold));
        let runs = runs.or_insert_with_key(|(text, _)| typesetter.set(text));
        let runs = runs.as_ref().map_err(|word| word.clone())?;
        let width: f32 = runs.iter().map(|run| run.width).sum();
        let size = (style.size as f32).min(style.room as f32 / width);
        let mut left = x as f32 - f32::from(style.anchor as u8) * size * width / 2.0;
        for run in runs {
            // The user's font has no bold weight, so an outline stands in for it.
            let is_chosen = (self.chosen).is_some_and(|font| core::ptr::eq(font, run.font));
            let outline = Pen(Stroke::Round, EMBOLDENING * style.size, style.colour);
            let outline = (style.is_bold && is_chosen).then_some(outline);
            choose(surface, Some(style.colour), outline);
            let (start, font) = (Point::from_xy(left, y as f32), run.font.embedded.clone());
            surface.draw_glyphs(start, &run.glyphs, font, &run.text, size, false);
            left += size * run.width;
        }
        Ok(())
    }
}

/// Four cubic curves make a circle if their handles are `HANDLE` times as long as its radius.
fn circle(path: &mut PathBuilder, x: f32, y: f32, radius: f32) {
    const HANDLE: f32 = 0.5523;
    path.move_to(x + radius, y);
    for (dx, dy) in [(radius, 0.0), (0.0, radius), (-radius, 0.0), (0.0, -radius)] {
        let at = |out: f32, round: f32| (x + out * dx - round * dy, y + out * dy + round * dx);
        let [(x1, y1), (x2, y2), (x3, y3)] = [at(1.0, HANDLE), at(HANDLE, 1.0), at(0.0, 1.0)];
        path.cubic_to(x1, y1, x2, y2, x3, y3);
    }
    path.close();
}

/// Sets the `fill` and the `pen` for what is drawn next.
fn choose(surface: &mut Surface<'_>, fill: Option<Colour>, pen: Option<Pen>) {
    let paint = |[red, green, blue]: Colour| rgb::Color::new(red, green, blue).into();
    surface.set_fill(fill.map(|colour| Fill {
        paint: paint(colour),
        ..Fill::default()
    }));
    surface.set_stroke(pen.map(|Pen(style, width, colour)| {
        let (line_cap, line_join) = match style {
            Stroke::Plain | Stroke::Dashed => (LineCap::Butt, LineJoin::Miter),
            Stroke::Square => (LineCap::Square, LineJoin::Miter),
            Stroke::Round => (LineCap::Round, LineJoin::Round),
        };
        paint::Stroke {
            paint: paint(colour),
            width: width as f32,
            line_cap,
            line_join,
            dash: (style == Stroke::Dashed).then(|| StrokeDash {
                array: DASHES.map(f32::from).into(),
                offset: 0.0,
            }),
            ..paint::Stroke::default()
        }
    }));
}
