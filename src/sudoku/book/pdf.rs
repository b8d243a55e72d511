//! A sheet as PDF, with the glyphs that it uses embedded.

use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use hashbrown::HashMap;
use krilla::color::rgb;
use krilla::geom::{self, PathBuilder, Transform};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::{self, Fill, LineCap, LineJoin, Paint, StrokeDash};
use krilla::surface::Surface;
use krilla::{Document, SerializeSettings};

use super::canvas::{Anchor, Canvas, Colour, DASHES, Pen, Point, Segment, Stroke, Type};
use super::typeset::{Run, Typesetter};
use super::{Font, Sheet};
use crate::sudoku::model::record::one_line;

/// The file is built in memory, and the pencil marks of one large grid can be 15,625 symbols.
const MOST_SYMBOLS: usize = 3_000_000;
const POINTS_PER_MILLIMETRE: f32 = 72.0 / 25.4;
/// The outline that makes a regular font look bold, as a share of the size of the type.
const EMBOLDENING: f64 = 0.03;

/// Why a [`Sheet`] cannot become a PDF.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PdfError {
    /// The grids have more than three million cells and pencil marks in all.
    #[error("a PDF holds at most {MOST_SYMBOLS} cells and pencil marks; make several")]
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

/// The fonts that were given to a sheet.
#[derive(Clone, Debug, Default)]
pub(super) struct Fonts {
    chosen: Option<Font>,
    fallbacks: Vec<Font>,
}

impl Fonts {
    fn typesetter<'a>(&'a self, built_in: &'a Font) -> Typesetter<'a> {
        Typesetter::new(self.chosen.iter().chain([built_in]).chain(&self.fallbacks))
    }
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
        let [regular, _] = Font::built_in();
        self.fonts
            .typesetter(&regular)
            .set(&one_line(title))
            .map(drop)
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
        if self.symbols() > MOST_SYMBOLS {
            return Err(PdfError::TooLarge);
        }
        let built_in = Font::built_in();
        let mut lines = Lines {
            typesetters: built_in.each_ref().map(|font| self.fonts.typesetter(font)),
            chosen: self.fonts.chosen.as_ref(),
            known: Default::default(),
            error: None,
        };
        let mut document = Document::new_with(SerializeSettings {
            xmp_metadata: false,
            enable_tagging: false,
            ..SerializeSettings::default()
        });
        if let Some(title) = &self.title {
            document.set_metadata(Metadata::new().title(one_line(title)));
        }
        let (scale, (width, height)) = (POINTS_PER_MILLIMETRE, self.page_size());
        let points = |length: f64| (100.0 * scale * length as f32).round() / 100.0;
        let paper = PageSettings::from_wh(points(width), points(height)).expect("it has an area");
        for page in self.pages() {
            let mut sheet = document.start_page_with(paper.clone());
            let mut canvas = Pdf {
                surface: sheet.surface(),
                lines: &mut lines,
            };
            canvas
                .surface
                .push_transform(&Transform::from_scale(scale, scale));
            self.draw(&mut canvas, &page)
                .expect("drawing in memory cannot fail");
            canvas.surface.pop();
            canvas.lines.error.take().map_or(Ok(()), Err)?;
        }
        document.finish().map_err(|_| PdfError::Embedding)
    }

    /// At least as many as the symbols in all the grids.
    fn symbols(&self) -> usize {
        let puzzles = self.puzzles.iter().map(|figure| &figure.record.puzzle);
        let marks = puzzles.flat_map(|puzzle| puzzle.marks()).flatten();
        let grids = self.puzzles.iter().chain(&self.solutions);
        let cells = grids.map(|figure| figure.record.puzzle.values().len());
        cells.chain(marks.map(|marks| marks.len())).sum()
    }
}

/// Sets each distinct line of text once. The arrays hold the regular weight and then the bold.
struct Lines<'a> {
    typesetters: [Typesetter<'a>; 2],
    /// The user's font, which comes in one weight only.
    chosen: Option<&'a Font>,
    known: [HashMap<String, Rc<[Run<'a>]>>; 2],
    /// Why the first line that could not be set was left empty.
    error: Option<PdfError>,
}

impl<'a> Lines<'a> {
    fn get(&mut self, text: &str, is_bold: bool) -> Rc<[Run<'a>]> {
        let weight = usize::from(is_bold);
        let runs = self.known[weight].entry_ref(text).or_insert_with(|| {
            let runs = self.typesetters[weight].set(text);
            let runs = runs.map_err(|error| self.error.get_or_insert(error));
            runs.unwrap_or_default().into()
        });
        Rc::clone(runs)
    }
}

/// One page.
struct Pdf<'s, 'a> {
    surface: Surface<'s>,
    lines: &'s mut Lines<'a>,
}

impl Pdf<'_, '_> {
    fn choose(&mut self, fill: Option<Colour>, pen: Option<Pen>) {
        self.surface.set_fill(fill.map(|colour| Fill {
            paint: paint(colour),
            ..Fill::default()
        }));
        self.surface.set_stroke(pen.map(stroke));
    }

    fn draw(&mut self, path: PathBuilder, fill: Option<Colour>, pen: Option<Pen>) -> fmt::Result {
        self.choose(fill, pen);
        if let Some(path) = path.finish() {
            self.surface.draw_path(&path);
        }
        Ok(())
    }
}

fn paint([red, green, blue]: Colour) -> Paint {
    rgb::Color::new(red, green, blue).into()
}

fn stroke(pen: Pen) -> paint::Stroke {
    let (line_cap, line_join) = match pen.style {
        Stroke::Plain | Stroke::Dashed => (LineCap::Butt, LineJoin::Miter),
        Stroke::Square => (LineCap::Square, LineJoin::Miter),
        Stroke::Round => (LineCap::Round, LineJoin::Round),
    };
    paint::Stroke {
        paint: paint(pen.colour),
        width: pen.width as f32,
        line_cap,
        line_join,
        dash: matches!(pen.style, Stroke::Dashed).then(|| StrokeDash {
            array: DASHES.map(f32::from).into(),
            offset: 0.0,
        }),
        ..paint::Stroke::default()
    }
}

fn width(runs: &[Run<'_>]) -> f32 {
    runs.iter().map(|run| run.width).sum()
}

impl Canvas for Pdf<'_, '_> {
    fn begin_grid(&mut self, (x, y): (f64, f64), scale: f64) -> fmt::Result {
        let [scale, x, y] = [scale, x, y].map(|entry| entry as f32);
        self.surface
            .push_transform(&Transform::from_row(scale, 0.0, 0.0, scale, x, y));
        Ok(())
    }

    fn end_grid(&mut self) -> fmt::Result {
        self.surface.pop();
        Ok(())
    }

    fn rectangle(&mut self, (x, y): Point, size: (usize, usize), fill: Colour) -> fmt::Result {
        let mut path = PathBuilder::new();
        let rectangle = geom::Rect::from_xywh(x as f32, y as f32, size.0 as f32, size.1 as f32);
        path.push_rect(rectangle.expect("its sides are finite and not negative"));
        self.draw(path, Some(fill), None)
    }

    fn circle(
        &mut self,
        (x, y): Point,
        radius: usize,
        fill: Option<Colour>,
        pen: Pen,
    ) -> fmt::Result {
        // Four cubic curves make a circle if their handles are this share of the radius.
        const HANDLE: f32 = 0.5523;
        let (x, y, mut dx, mut dy) = (x as f32, y as f32, radius as f32, 0.0);
        let mut path = PathBuilder::new();
        path.move_to(x + dx, y);
        for _ in 0..4 {
            let at = |out: f32, round: f32| (x + out * dx - round * dy, y + out * dy + round * dx);
            let [(x1, y1), (x2, y2), (x3, y3)] = [at(1.0, HANDLE), at(HANDLE, 1.0), at(0.0, 1.0)];
            path.cubic_to(x1, y1, x2, y2, x3, y3);
            (dx, dy) = (-dy, dx);
        }
        path.close();
        self.draw(path, fill, Some(pen))
    }

    fn path(&mut self, segments: &[Segment], pen: Pen) -> fmt::Result {
        let mut path = PathBuilder::new();
        for &segment in segments {
            match segment {
                Segment::Move((x, y)) => path.move_to(x as f32, y as f32),
                Segment::Line((x, y)) => path.line_to(x as f32, y as f32),
                Segment::Close => path.close(),
            }
        }
        self.draw(path, None, Some(pen))
    }

    fn width(&mut self, text: &str) -> f64 {
        width(&self.lines.get(text, false)).into()
    }

    fn text(&mut self, text: &str, (x, y): (f64, f64), style: Type) -> fmt::Result {
        let (runs, size) = (self.lines.get(text, style.is_bold), style.size as f32);
        let mut left = x as f32
            - match style.anchor {
                Anchor::Start => 0.0,
                Anchor::Middle => size * width(&runs) / 2.0,
                Anchor::End => size * width(&runs),
            };
        for run in &*runs {
            let is_chosen = self
                .lines
                .chosen
                .is_some_and(|font| core::ptr::eq(font, run.font));
            let outline = Stroke::Round.pen(EMBOLDENING * style.size, style.colour);
            self.choose(
                Some(style.colour),
                (style.is_bold && is_chosen).then_some(outline),
            );
            let (start, font) = (
                geom::Point::from_xy(left, y as f32),
                run.font.embedded.clone(),
            );
            self.surface
                .draw_glyphs(start, &run.glyphs, font, &run.text, size, false);
            left += size * run.width;
        }
        Ok(())
    }
}
