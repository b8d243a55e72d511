//! A sheet as PDF.
//!
//! No font is embedded. Text is set in Helvetica, which every viewer has for the characters of
//! Windows-1252. Any other character is asked for by its glyph name, so it is text in any viewer,
//! and shows in those that find a glyph for it.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use hashbrown::DefaultHashBuilder;
use indexmap::IndexSet;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str, TextStr};

use super::canvas::{Anchor, Canvas, Colour, DASHES, Pen, Point, Segment, Stroke, Type};
use super::{Sheet, helvetica};

/// The file is built in memory, and pencil marks on large grids take half a megabyte for each.
const LARGEST: usize = 128 << 20;
const POINTS_PER_MILLIMETRE: f32 = 72.0 / 25.4;
/// The first two fonts, regular and bold. Each later one holds [`CODES`] other characters.
const FACES: [Name; 2] = [Name(b"Helvetica"), Name(b"Helvetica-Bold")];
/// From 32 on, a viewer that lacks a glyph may show the ASCII character of its code.
const CODES: usize = 32;

/// A [`Sheet`] would make a PDF of more than 128 MiB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a PDF holds at most {} MiB; make several", LARGEST >> 20)]
#[non_exhaustive]
pub struct PdfTooLarge;

impl Sheet {
    /// The same pages as a PDF file. It needs the `pdf` feature. Unless the sheet is a
    /// [`book`](Self::book), they are 210 by 279 millimetres, which fits on A4 and on US Letter.
    ///
    /// Titles are text in any script, but the file embeds no font: whether a character outside
    /// Windows-1252 shows depends on the viewer.
    ///
    /// ```
    /// use quadrille::sudoku::book::{Paper, Sheet};
    /// use quadrille::sudoku::{Grid, Record};
    ///
    /// let mut book = Sheet::new().book(Paper::A4);
    /// book.add(Record::from(Grid::EMPTY));
    /// let pdf = book.to_pdf()?; // for `std::fs::write`
    /// assert!(pdf.starts_with(b"%PDF-"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the file would pass 128 MiB.
    pub fn to_pdf(&self) -> Result<Vec<u8>, PdfTooLarge> {
        let mut next = Ref::new(1);
        let mut book = Book {
            pdf: Pdf::new(),
            tree: next.bump(),
            next,
            pages: Vec::new(),
            content: Content::new(),
            others: IndexSet::default(),
        };
        let ((width, height), canvas) = (self.page_size(), &mut book);
        let drawn = match self.is_empty() {
            // Viewers refuse a file without a page.
            true => canvas.page(width, height),
            false => self.draw(canvas),
        };
        drawn.map_err(|fmt::Error| PdfTooLarge)?;
        Ok(book.finish(self.title.as_deref()))
    }
}

struct Book {
    pdf: Pdf,
    next: Ref,
    tree: Ref,
    /// Each page, and the stream of its content.
    pages: Vec<(Ref, Ref)>,
    /// What has been drawn on the last page.
    content: Content,
    /// The characters so far that are not in Windows-1252.
    others: IndexSet<char, DefaultHashBuilder>,
}

impl Book {
    fn finish(mut self, title: Option<&str>) -> Vec<u8> {
        self.end_page();
        let fonts = self.write_fonts();
        let names = Vec::from_iter((0..fonts.len()).map(font_name));
        self.pdf
            .pages(self.tree)
            .count(self.pages.len() as i32)
            .kids(self.pages.iter().map(|&(page, _)| page))
            .resources()
            .fonts()
            .pairs(as_names(&names).zip(fonts));
        self.pdf.catalog(self.next.bump()).pages(self.tree);
        if let Some(title) = title {
            self.pdf
                .document_info(self.next.bump())
                .title(TextStr(title));
        }
        self.pdf.finish()
    }

    fn write_fonts(&mut self) -> Vec<Ref> {
        let others = Vec::from_iter(self.others.iter().copied());
        let count = FACES.len() + others.len().div_ceil(CODES);
        let fonts = Vec::from_iter((0..count).map(|_| self.next.bump()));
        for (&font, face) in fonts.iter().zip(FACES) {
            self.pdf
                .type1_font(font)
                .base_font(face)
                .encoding_predefined(Name(b"WinAnsiEncoding"));
        }
        for (&font, characters) in fonts[FACES.len()..].iter().zip(others.chunks(CODES)) {
            let glyphs = Vec::from_iter(characters.iter().copied().map(helvetica::glyph_name));
            self.pdf
                .type1_font(font)
                .base_font(FACES[0])
                .first_char(0)
                .last_char((characters.len() - 1) as u8)
                .widths(characters.iter().map(|&c| helvetica::width(c).into()))
                .encoding_custom()
                .differences()
                .consecutive(0, as_names(&glyphs));
        }
        fonts
    }

    /// The font that has `c`, and its code there.
    fn glyph(&mut self, c: char, is_bold: bool) -> (usize, u8) {
        if let Some(code) = helvetica::code(c) {
            return (is_bold.into(), code);
        }
        let (nth, _) = self.others.insert_full(c);
        (FACES.len() + nth / CODES, (nth % CODES) as u8)
    }

    fn end_page(&mut self) {
        let content = core::mem::replace(&mut self.content, Content::new());
        if let Some(&(_, stream)) = self.pages.last() {
            self.pdf.stream(stream, &content.finish());
        }
    }

    fn pen(&mut self, pen: Pen) -> &mut Content {
        let [red, green, blue] = fractions(pen.colour);
        let (cap, join, dashes) = match pen.style {
            Stroke::Plain => (LineCapStyle::ButtCap, LineJoinStyle::MiterJoin, &[][..]),
            Stroke::Square => (
                LineCapStyle::ProjectingSquareCap,
                LineJoinStyle::MiterJoin,
                &[][..],
            ),
            Stroke::Round => (LineCapStyle::RoundCap, LineJoinStyle::RoundJoin, &[][..]),
            Stroke::Dashed => (LineCapStyle::ButtCap, LineJoinStyle::MiterJoin, &DASHES[..]),
        };
        self.content
            .set_stroke_rgb(red, green, blue)
            .set_line_width(pen.width as f32)
            .set_line_cap(cap)
            .set_line_join(join)
            .set_dash_pattern(dashes.iter().map(|&length| length.into()), 0.0)
    }

    fn fill(&mut self, colour: Colour) -> &mut Content {
        let [red, green, blue] = fractions(colour);
        self.content.set_fill_rgb(red, green, blue)
    }
}

fn font_name(font: usize) -> String {
    format!("F{font}")
}

fn as_names(names: &[String]) -> impl Iterator<Item = Name<'_>> {
    names.iter().map(|name| Name(name.as_bytes()))
}

fn fractions(colour: Colour) -> [f32; 3] {
    colour.map(|part| (f32::from(part) / 2.55).round() / 100.0)
}

impl Canvas for Book {
    fn page(&mut self, width: f64, height: f64) -> fmt::Result {
        self.end_page();
        let (page, stream, scale) = (self.next.bump(), self.next.bump(), POINTS_PER_MILLIMETRE);
        let [width, height] =
            [width, height].map(|length| (100.0 * scale * length as f32).round() / 100.0);
        self.pdf
            .page(page)
            .parent(self.tree)
            .media_box(Rect::new(0.0, 0.0, width, height))
            .contents(stream);
        self.pages.push((page, stream));
        // PDF measures upwards from the bottom, in points.
        self.content
            .transform([scale, 0.0, 0.0, -scale, 0.0, height]);
        (self.pdf.len() < LARGEST).then_some(()).ok_or(fmt::Error)
    }

    fn begin_grid(&mut self, (x, y): (f64, f64), scale: f64) -> fmt::Result {
        self.content
            .save_state()
            .transform([scale, 0.0, 0.0, scale, x, y].map(|entry| entry as f32));
        Ok(())
    }

    fn end_grid(&mut self) -> fmt::Result {
        self.content.restore_state();
        Ok(())
    }

    fn rectangle(
        &mut self,
        (x, y): Point,
        (width, height): (usize, usize),
        fill: Colour,
    ) -> fmt::Result {
        self.fill(fill)
            .rect(x as f32, y as f32, width as f32, height as f32)
            .fill_nonzero();
        Ok(())
    }

    fn circle(
        &mut self,
        (x, y): Point,
        radius: usize,
        fill: Option<Colour>,
        pen: Pen,
    ) -> fmt::Result {
        if let Some(fill) = fill {
            self.fill(fill);
        }
        // Four cubic curves make a circle if their handles are this share of the radius.
        const HANDLE: f32 = 0.5523;
        let (x, y, mut dx, mut dy) = (x as f32, y as f32, radius as f32, 0.0);
        let content = self.pen(pen).move_to(x + dx, y);
        for _ in 0..4 {
            let at = |out: f32, round: f32| (x + out * dx - round * dy, y + out * dy + round * dx);
            let [(x1, y1), (x2, y2), (x3, y3)] = [at(1.0, HANDLE), at(HANDLE, 1.0), at(0.0, 1.0)];
            content.cubic_to(x1, y1, x2, y2, x3, y3);
            (dx, dy) = (-dy, dx);
        }
        match fill {
            Some(_) => content.close_fill_nonzero_and_stroke(),
            None => content.close_and_stroke(),
        };
        Ok(())
    }

    fn path(&mut self, segments: &[Segment], pen: Pen) -> fmt::Result {
        let content = self.pen(pen);
        let (mut x, mut y) = (0, 0);
        for &segment in segments {
            match segment {
                Segment::Move(to) | Segment::Line(to) => (x, y) = to,
                Segment::Horizontal(to) => x = to,
                Segment::Vertical(to) => y = to,
                Segment::Right(by) => x += by,
                Segment::Down(by) => y += by,
                Segment::Close => {}
            }
            match segment {
                Segment::Move(_) => content.move_to(x as f32, y as f32),
                Segment::Close => content.close_path(),
                _ => content.line_to(x as f32, y as f32),
            };
        }
        content.stroke();
        Ok(())
    }

    fn text(&mut self, text: &str, (x, y): (f64, f64), style: Type) -> fmt::Result {
        let width = style.size * helvetica::ems(text);
        let left = match style.anchor {
            Anchor::Start => x,
            Anchor::Middle => x - width / 2.0,
            Anchor::End => x - width,
        };
        let glyphs = Vec::from_iter(text.chars().map(|c| self.glyph(c, style.is_bold)));
        let content = self.fill(style.colour).begin_text();
        content.set_text_matrix([1.0, 0.0, 0.0, -1.0, left as f32, y as f32]);
        for run in glyphs.chunk_by(|(font, _), (next, _)| font == next) {
            content
                .set_font(Name(font_name(run[0].0).as_bytes()), style.size as f32)
                .show(Str(&Vec::from_iter(run.iter().map(|&(_, code)| code))));
        }
        content.end_text();
        Ok(())
    }
}
